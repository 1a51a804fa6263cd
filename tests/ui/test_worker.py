import threading

import pytest

from engine.progress import Cancelled, unwatched
from ui.worker import in_turn


def cancelled(_doing, _share):
    raise Cancelled


def test_work_waits_its_turn_and_can_be_cancelled_meanwhile():
    started, release, ran = threading.Event(), threading.Event(), []
    first = threading.Thread(target=in_turn(lambda _: (started.set(), release.wait())), args=[unwatched])
    first.start()
    started.wait()
    try:
        with pytest.raises(Cancelled):
            in_turn(ran.append)(cancelled)
    finally:
        release.set()
        first.join()
    assert not ran
    assert in_turn(lambda _: "done")(unwatched) == "done"


def test_work_that_fails_gives_up_its_turn():
    with pytest.raises(ZeroDivisionError):
        in_turn(lambda _: 1 / 0)(unwatched)
    assert in_turn(lambda _: "done")(cancelled) == "done"
