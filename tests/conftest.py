import os
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis.configuration import set_hypothesis_home_dir

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, on cores that other tests need
set_hypothesis_home_dir(Path(__file__).parent / "__pycache__" / "hypothesis")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.ui.shaking")
