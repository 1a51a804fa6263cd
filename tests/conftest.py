import os
from pathlib import Path

from hypothesis import settings
from hypothesis.configuration import set_hypothesis_home_dir

os.environ["QT_QPA_PLATFORM"] = "offscreen"
set_hypothesis_home_dir(Path(__file__).parent / "__pycache__" / "hypothesis")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
