"""The live tables of the window, as their room changes."""

import numpy as np

from engine.source import Source
from ui.widgets.table import LiveTable


def test_the_head_of_a_table_never_lies_over_its_first_row(launch):
    app = launch(Source(example="lending", chosen={"view": "segments.table"}))
    (table,) = app.all(LiveTable)
    head, heights, dice = table.horizontalHeader(), set(), np.random.default_rng(0)
    for _ in range(100):
        table.setFixedSize(int(dice.integers(400, 900)), int(dice.integers(120, 200)))
        app.pump()
        assert head.height() == head.sizeHint().height()
        assert head.geometry().bottom() < table.viewport().y()
        heights.add(head.height())
    assert max(heights) > min(heights) + 8
