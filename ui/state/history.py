"""Undo and redo, as lists of whole states."""

from collections import deque
from typing import Generic, TypeVar

STEPS = 500
State = TypeVar("State")


class History(Generic[State]):
    def __init__(self) -> None:
        self.past: deque[State] = deque(maxlen=STEPS)
        self.future: deque[State] = deque(maxlen=STEPS)
        self._gesture: object = None

    def record(self, before: State, gesture: object = None) -> bool:
        """Whether it starts a step. Changes in a row that name the same `gesture`, such as a drag's moves, are one."""
        if is_new := not self.continues(gesture):
            self.past.append(before)
        self.future.clear()
        self._gesture = gesture
        return is_new

    def continues(self, gesture: object) -> bool:
        return gesture is not None and gesture == self._gesture

    def step(self, back: bool, leaving: State) -> None:
        taken, given = (self.past, self.future) if back else (self.future, self.past)
        if taken:
            taken.pop()
        given.append(leaving)
        self._gesture = None
