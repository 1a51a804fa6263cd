"""Prints measured figures beside their targets."""


class Targets:
    def __init__(self):
        self.missed = 0

    def at_least(self, what, value, target):
        self._show(value >= target, f"{what}: {value:.2f} (at least {target})")

    def at_most(self, what, value, target):
        self._show(value <= target, f"{what}: {value:.2f} (at most {target})")

    def _show(self, is_met, text):
        self.missed += not is_met
        print("met   " if is_met else "MISSED", text, flush=True)
