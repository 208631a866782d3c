"""One soak: plays the games, deals the faults, and gathers the verdicts."""

import math
import random
import time
from collections import Counter

from .havoc import KILL, Havoc
from .pace import ROUND_SECONDS, Pace

# A restart would mend a bot that is stuck. So it must get over every other fault, and this share of
# the kills, before the next one comes. The rest may strike it while it is catching up.
KILLS_TO_GET_OVER = 0.25


class Soak:
    def __init__(self, stage, faults, progress=lambda line: None):
        self.daemon, self.matches, self.progress = stage.daemon, stage.matches, progress
        self.chance = random.Random(stage.seed)
        self.havoc = Havoc(stage, self.chance, self._check_nothing_is_lost)
        self.deck = self.havoc.deal(faults)
        self.pace = Pace(faults)
        self.breaches = []
        self.running = []  # The games that were on at each fault.
        self.struck_busy = 0  # Faults that came while someone was waiting for the bot.
        self.moves_amid_faults = 0

    @property
    def moves(self):
        return sum(len(match.ledger.game.moves) for match in self.matches)

    @property
    def nudges(self):
        return Counter(f"{match.kind}: {cause}" for match in self.matches for cause in match.nudges)

    def _stored(self):
        rows = self.daemon.query("SELECT id, moves, result FROM game")
        return {number: (list(moves), result) for number, moves, result in rows}

    def _check_nothing_is_lost(self):
        """Each stream is first read to its end, so that all that it was sent counts."""
        pages = [page for match in self.matches for page in match.pages]
        while any(page.stream and page.is_alive() for page in pages):
            time.sleep(0.01)
        stored = self._stored()
        for match in self.matches:
            match.check(self._check_kept, match, stored)

    @staticmethod
    def _check_kept(match, stored):
        match.ledger.check_kept(stored.get(match.number, ([], 0))[0])

    def _diagnose(self, match):
        """The daemon's word on why a game is silent. No check relies on it."""
        if self.daemon.query("SELECT 1 FROM outbox WHERE game = ?", match.number):
            return "a board is held in the outbox"
        if match.number is None or not any(seat.board or seat.page for seat in match.people):
            return "the challenge, its acceptance or an answer to them went missing"
        if len(self._stored()[match.number][0]) <= max(match.ledger.sent, default=-1):
            return "the bot has not taken a move that its server has"
        return "a board has left the outbox, and was not heard"

    def _await(self, ready):
        self.daemon.wait_until(ready, math.inf)

    def _await_answers(self):
        now = time.monotonic()
        self._await(lambda: all((match.waiting_since or now) >= now for match in self.matches))

    def _round(self, kind):
        self.pace.advance()
        time.sleep(self.chance.uniform(0, ROUND_SECONDS))
        self.running.append(sum(match.is_alive() and bool(match.number) for match in self.matches))
        self.struck_busy += any(match.waiting_since for match in self.matches)
        self.moves_amid_faults = self.moves
        self.pace.calm_since = math.inf
        self.havoc.strike(kind)
        self.pace.calm_since = time.monotonic()
        if self.chance.random() < KILLS_TO_GET_OVER or kind != KILL:
            self._await_answers()

    def _judge(self):
        if not any(match.breach for match in self.matches):
            self.daemon.await_empty_outbox()
        self.daemon.finish()
        stored = self._stored()
        for match in self.matches:
            match.check(match.ledger.check_finished, *stored.pop(match.number, ([], 0)))
            if match.breach:
                self.breaches.append(f"#{match.number} ({match.kind}): {match.breach}")
        self.breaches += [f"#{number} is a game that nobody heard of" for number in stored]

    def run(self):
        start, told = time.monotonic(), Counter()
        for match in self.matches:
            match.begin(self.pace, self._diagnose)
        try:
            for count, kind in enumerate(self.deck, 1):
                self._round(kind)
                self.progress(
                    f"{time.monotonic() - start:4.0f} s  fault {count:3}  {kind:22}"
                    f"{self.running[-1]:4} games on {self.moves:6} moves"
                    f"{self.nudges.total():4} nudges"
                    f"{sum(bool(match.breach) for match in self.matches):4} breaches"
                )
                for cause in self.nudges - told:
                    self.progress(f"nudge in {cause}")
                told = self.nudges
            self.pace.advance()
            self._await(lambda: not any(match.is_alive() for match in self.matches))
        finally:
            self.pace.end()
        self._judge()
        self.seconds = time.monotonic() - start
