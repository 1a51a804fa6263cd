import queue
import threading
from unittest import mock

import pytest
from PySide6.QtCore import QObject

from engine.progress import Cancelled, unwatched
from engine.text.errors import InputError
from engine.text.sentences import Text
from ui.state.worker import Worker, in_turn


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


def test_work_pauses_between_steps_while_it_must_and_can_be_cancelled_there():
    answers, reports = iter([True, True, False]), []
    job = in_turn(lambda progress: progress("Step", None) or list(answers), lambda: next(answers))
    assert job(lambda doing, _share: reports.append(doing)) == []
    assert reports == ["Step"] * 3

    cancel_while_paused = mock.Mock(side_effect=[None, Cancelled])
    with pytest.raises(Cancelled):
        in_turn(lambda progress: progress("Step", None), lambda: True)(cancel_while_paused)


def refuse():
    raise InputError("too_late", Text("Too late."))


@pytest.mark.parametrize("outcome", [lambda: "stale", refuse], ids=["result", "refusal"])
@pytest.mark.parametrize("is_replaced", [True, False], ids=["replaced", "cancelled"])
def test_what_unwanted_work_sends_late_is_dropped(qtbot, qapp, outcome, is_replaced):
    owner, threads, heard = QObject(), queue.Queue(), []
    worker = Worker(owner)
    worker.progressed.connect(lambda doing, _share: heard.append(doing))

    def stale(progress):
        progress("Stale", None)
        threads.put(threading.current_thread())
        return outcome()

    worker.start(stale, heard.append, heard.append)
    threads.get(timeout=10).join()  # all that it sends now waits in Qt's queue
    if is_replaced:
        worker.start(lambda _: "fresh", heard.append, heard.append)
        qtbot.waitUntil(lambda: not worker.is_busy)
    else:
        worker.cancel()
        qapp.processEvents()
    worker.stop()
    assert heard == ["fresh"] * is_replaced
