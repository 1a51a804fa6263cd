"""A change is drawn over several turns of the event loop, and no turn shows half of it."""

import pytest
from PySide6.QtWidgets import QApplication

from ui.plots.cost import CostCurve
from ui.shell import curtain


def on_screen(app):
    return app.window.screen().grabWindow(app.window.winId()).toImage()


@pytest.mark.parametrize("chosen", [{"miss_cost": 200}, {"view": "policies.compare"}, {"view": "ranking.roc"}])
def test_the_screen_goes_from_the_old_picture_to_the_new_with_none_between(app, chosen):
    seen = [on_screen(app)]
    app.store.change(**chosen)
    for _ in range(60):
        QApplication.processEvents()
        if (now := on_screen(app)) != seen[-1]:
            seen.append(now)
    assert len(seen) == 2
    assert seen[-1] == app.window.grab().toImage().convertToFormat(seen[-1].format())


def test_changes_without_a_pause_are_still_painted(app, monkeypatch):
    monkeypatch.setattr(curtain, "PATIENCE_S", 0)
    before = on_screen(app)
    for cost in range(100, 104):
        app.store.change(miss_cost=cost)
        QApplication.processEvents()
    assert on_screen(app) != before


def test_an_error_in_a_chart_does_not_freeze_the_window(app, qtbot, monkeypatch):
    before = on_screen(app)
    monkeypatch.setattr(CostCurve, "prepare", lambda _: 1 / 0)
    with qtbot.captureExceptions() as errors:
        app.store.change(miss_cost=200)
        app.settle()
    assert [kind for kind, *_ in errors] == [ZeroDivisionError]
    assert on_screen(app) != before
