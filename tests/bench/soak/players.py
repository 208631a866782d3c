"""What the people of one game do: they open it, move when a board calls them, and wait."""

import re
import threading
import time
from dataclasses import dataclass
from functools import partial
from typing import Any

from people import Heard
from web_site import key_in

from .boards import read_board
from .ledger import Breach, Ledger
from .pages import Page, enter_game, tap

COMPASS = ["nw", "n", "ne", "w", "c", "e", "sw", "s", "se"]
ARROWS = ["↖️", "⬆️", "↗️", "⬅️", "⏺️", "➡️", "↙️", "⬇️", "↘️"]
# A number can be played only once in any case. A direction that is taken twice is two moves.
FORMS = ["number", "reply", "direction", "reaction"]

# The faults last for the opening and so many moves, which most games do not reach.
OPENING_STEPS = 2
STEPS = OPENING_STEPS + 66
PAUSES = 24
SILENCE_SECONDS = 45
NUDGES_MAX = 3


@dataclass
class Seat:
    """Nobody has two games in one place, so all that is said to them there is about this one."""

    person: Any  # None for a guest.
    place: str | None
    is_direct: bool
    browser: Any = None
    tapping: float = 0  # The share of their moves that they make in the browser.
    page: Page | None = None
    ply: int = -1  # Of the newest board heard.
    board: Heard | None = None
    is_called: bool = False
    refusal: str | None = None

    def say(self, text, **how):
        self.person.say(self.place, text, **how)


class Abandoned(Exception):
    """The game's verdict is in, or the run is over."""


class Match(threading.Thread):
    """`seats` are X's and O's, with None for the bot's."""

    def __init__(self, kind, seats, level, chance):
        super().__init__(daemon=True)
        self.kind, self.seats, self.level, self.chance = kind, seats, level, chance
        self.ledger = Ledger(seats.index(None) if None in seats else None)
        self.people = [seat for seat in seats if seat]
        self.number = None
        self.acceptance = None
        self.key = None
        self.spectator = None  # The browser of someone who is given the key.
        self.pages = []
        self.taps = self.taps_repeated = self.updates = 0
        self.breach = None
        self.nudges = []
        self.waiting_since = None
        self.longest_wait = 0
        self.news = threading.Condition()
        for side, seat in enumerate(seats):
            if seat and seat.person:
                seat.person.listeners[seat.place] = lambda heard, side=side: self._hear(side, heard)

    def begin(self, pace, diagnose):
        """Moves come in spurts, which are spread over the faults."""
        self.pace, self.diagnose = pace, diagnose
        pauses = sorted(self.chance.sample(range(1, STEPS), PAUSES))
        self.rounds = {
            step: (step + self.chance.uniform(0, 2)) / (STEPS + 2) for step in [0, *pauses]
        }
        self.start()

    def check(self, test, *arguments):
        """The first breach ends the game, since all else would follow from it."""
        with self.news:
            try:
                test(*arguments)
            except Breach as breach:
                self.breach = self.breach or str(breach)
            self.news.notify_all()

    def _hear(self, side, heard):
        self.check(self._take, side, heard)

    def _learn_number(self, number):
        if self.number not in (None, number):
            raise Breach(f"one command opened a second game, #{number}")
        self.number = number

    def _take(self, side, heard):
        seat = self.seats[side]
        name = seat.person.name
        if board := read_board(heard.text):
            if name in board.players:
                self._learn_number(board.number)
            if board.number == self.number:
                self.key = key_in(heard.text) if "/games/" in heard else self.key
                ply = self.ledger.hear(side, board, seat.person.token(heard))
                if ply >= seat.ply:
                    seat.ply, seat.board, seat.is_called = ply, heard, board.calls == name
        elif not seat.is_direct and not re.search(rf"\b{name}\b", heard.text):
            return
        elif challenge := re.search(r"(?:challenges you|Your challenge) \(game #(\d+)", heard.text):
            self._learn_number(int(challenge[1]))
            code = re.search(r"!accept (\S+)", heard.text) if seat.is_direct else None
            self.acceptance = f"!accept {code[1]}" if code else f"!accept #{self.number}"
        elif "send it again" in heard.text and self._has_move_under_way(side):
            seat.refusal = re.sub(rf"^{name}: |\. Free.*", "", heard.text).lower()
        else:
            raise Breach(f"{name} was told: {heard.text}")

    def _see(self, page, event):
        """A message may come late, so its board need not be the newest."""
        if event["type"] == "boardUpdate":
            page.ply = self.ledger.see(event, page.ply)
            self.updates += 1
        elif event.get("state", {}).get("game") == self.number:
            self.ledger.see(event["state"])

    def _complain(self, breach):
        with self.news:
            self.breach = self.breach or str(breach)
            self.news.notify_all()

    def _open_page(self, browser):
        page = Page(browser, self.number, partial(self.check, self._see), self._complain)
        self.pages.append(page)
        page.start()
        return page

    def _open_pages(self):
        for seat in self.people:
            seat.page = seat.browser and self._open_page(seat.browser)
        if self.spectator and self.key:
            self.spectator.headers["X-Game-Key"] = self.key
            self._open_page(self.spectator)

    def _await_page(self, page, ply):
        self._await("a move, on a page", lambda: page.ply >= ply, lambda: None)

    def _has_move_under_way(self, side):
        ply = len(self.ledger.game.moves)
        return ply % 2 == side and ply in self.ledger.sent

    def _wait(self, ready):
        """False after a long silence in which nothing was broken."""
        since = time.monotonic()
        with self.news:
            while not ready() and not self.breach and not self.pace.is_over:
                if time.monotonic() - max(since, self.pace.calm_since) > SILENCE_SECONDS:
                    return False
                self.news.wait(1)
        if self.breach or self.pace.is_over:
            raise Abandoned
        return True

    def _await(self, what, ready, nudge):
        self.waiting_since = time.monotonic()
        for _ in range(NUDGES_MAX):
            if self._wait(ready):
                self.longest_wait = max(self.longest_wait, time.monotonic() - self.waiting_since)
                self.waiting_since = None
                return
            self.nudges.append(f"silence after {what}: {self.diagnose(self)}")
            nudge()
        raise Breach(f"it did not finish: no answer to {NUDGES_MAX} nudges")

    def _command(self, seat, text, done):
        seat.say(text)
        self._await(text.split()[0], done, lambda: seat.say(text))

    def _ask_for_board(self, seat):
        with self.news:
            self.ledger.note_asked()
        seat.say(f"!board #{self.number}")

    def _await_board(self, seat, ply):
        def is_there():
            return seat.ply >= ply and (seat.is_called or self.ledger.game.score is not None)

        if seat.person:
            self._await("the other side's move", is_there, lambda: self._ask_for_board(seat))
        else:
            self._await_page(seat.page, ply)

    def _think(self, *steps):
        for step in steps:
            if step in self.rounds:
                self.pace.await_share(self.rounds[step])

    def _open_as_guests(self, opening):
        game = enter_game(self.people[0].browser, opening)
        self.number, self.key = game["game"], game["key"]
        if not self.level:
            self._think(1)
            enter_game(self.people[1].browser, f"!accept {self.key}")

    def _open(self):
        first = self.people[0]
        against_bot = f"!play {'x' if self.seats[0] else 'o'} {self.level}"
        self._think(0)
        if not first.person:
            self._open_as_guests(against_bot if self.level else "!challenge")
            return
        if self.level:
            self._command(first, against_bot, lambda: self.number)
            return
        second = self.people[1]
        whom = "" if first.is_direct else second.person.name
        self._command(first, f"!challenge {whom}", lambda: self.acceptance)
        self._think(1)
        self._command(second, self.acceptance, lambda: first.board or second.board)

    def _send(self, seat, cell, form):
        if form == "direction":
            seat.say(f"!move {COMPASS[cell % 9]}")
        elif form == "reaction":
            seat.person.react(seat.place, seat.board, ARROWS[cell % 9])
        else:
            seat.say(f"!move {cell}", reply_to=seat.board if form == "reply" else None)

    def _move(self, seat, ply):
        game = self.ledger.game
        with self.news:
            cell, form = self.chance.choice(game.legal()), self.chance.choice(FORMS)
            self.ledger.note_sent(cell)
            is_free = not game.moves or game.closed >> game.moves[-1] % 9 & 1
        form = "number" if is_free and form in ("direction", "reaction") else form
        self._send(seat, cell, form)

        def is_answered():
            return len(game.moves) > ply or seat.refusal

        def nudge():
            old = seat.board
            self._ask_for_board(seat)
            if self._wait(lambda: seat.board is not old) and not is_answered():
                seat.say(f"!move {cell}")

        for _ in range(NUDGES_MAX):
            self._await(f"a {form}", is_answered, nudge)
            if not seat.refusal:
                return
            self.nudges.append(f"a {form} was refused: {seat.refusal}")
            seat.refusal = None
            seat.say(f"!move {cell}")
        raise Breach(f"it did not finish: {cell} was refused {NUDGES_MAX} times")

    def _tap(self, seat, ply):
        with self.news:
            cell = self.chance.choice(self.ledger.game.legal())
            self.ledger.note_sent(cell)
        self.waiting_since = time.monotonic()
        self.taps_repeated += tap(seat.browser, self.number, ply, cell) > 0
        self.waiting_since = None
        self.taps += 1
        self.check(self.ledger.note_confirmed, ply)

    def _take_turn(self, seat, ply):
        """Someone who taps does not wait for the chat's board."""
        taps = self.chance.random() < seat.tapping
        if taps:
            self._await_page(seat.page, ply)
        else:
            self._await_board(seat, ply)
        self._think(*range(OPENING_STEPS + ply - bool(self.level), OPENING_STEPS + ply + 1))
        (self._tap if taps else self._move)(seat, ply)

    def _await_the_bot(self, ply):
        seat = self.people[0]
        if seat.page:
            self._await_page(seat.page, ply + 1)
        else:
            self._await_board(seat, ply + 1)

    def _play(self):
        game = self.ledger.game
        self._open()
        self._open_pages()
        while True:
            with self.news:
                ply, is_over = len(game.moves), game.score is not None
            if is_over:
                break
            if seat := self.seats[ply % 2]:
                self._take_turn(seat, ply)
            else:
                self._await_the_bot(ply)
        for seat in self.people:
            self._await_board(seat, len(game.moves))
        for page in self.pages:
            self._await_page(page, len(game.moves))

    def run(self):
        try:
            self._play()
        except Abandoned:
            pass
        except Breach as breach:
            self.breach = self.breach or str(breach)
        except Exception as error:
            self.breach = self.breach or f"a player's client failed: {error!r}"
            raise
        finally:
            self.waiting_since = None
            for page in self.pages:
                page.close()
