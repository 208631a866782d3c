"""The players' clock. It counts faults, so that games and faults keep step on any machine."""

import random
import threading
import time

# A fault, and each move that was waiting for its round, falls at random within this time.
ROUND_SECONDS = 1.2


class Pace:
    def __init__(self, rounds):
        self.rounds = rounds
        self.round = -1
        self.calm_since = time.monotonic()
        self.is_over = False
        self._change = threading.Condition()

    def advance(self):
        with self._change:
            self.round += 1
            self._change.notify_all()

    def end(self):
        with self._change:
            self.is_over = True
            self._change.notify_all()

    def await_share(self, share):
        """Returns at some moment in that round, or at once if it is past."""
        due = int(share * self.rounds)
        with self._change:
            self._change.wait_for(lambda: self.round >= due or self.is_over)
            is_late = self.round > due
        time.sleep(0 if is_late else random.uniform(0, ROUND_SECONDS))
