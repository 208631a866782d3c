"""Faults that could cost a game on time, thrown at short clocks whose players answer promptly.

Each fault meets a new game in every room. A clock is shorter than an outage, so a player who is
charged for one loses."""

import contextlib
import queue
import random
import re
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from faults import WallClock, frozen
from people import PATIENCE
from web_site import WebSite

from .ledger import Breach, replay
from .pages import BROKEN, Page, tap

CLOCK = "0.15+1"
OUTAGE_SECONDS = 12
THINKING_SECONDS = (0.6, 1.0)
# A fault falls at random within this time after the clocks have started.
LEAD_SECONDS = 2
MOVES_AFTER_FAULT = 4
STEPS = [600, -600, 40 * 86400, -40 * 86400]


def shows_move(message, cell):
    return re.search(rf"played {cell}\b", message.text)


class Tapper(threading.Thread):
    """O, playing one game on its page. They look at no chat, and try again when the page says so."""

    def __init__(self, room, seed):
        super().__init__(daemon=True)
        self.room, self.chance = room, random.Random(seed)
        self.events = queue.SimpleQueue()
        # A stall may outlast the daemon's patience with a connection. The page then makes another.
        self.page = Page(room.browser, room.game, lambda _, e: self.events.put(e), lambda _: None)
        self.error = None
        self.page.start()
        self.start()

    def _move(self, update):
        browser, step = self.room.browser, update["step"]
        with contextlib.suppress(*BROKEN):
            browser.post(f"/api/games/{self.room.game}/shown", step=step)
        time.sleep(self.chance.uniform(*self.room.thinking))
        cell = self.chance.choice(replay(update["moves"]).legal())
        self.room.recent.append(f"(the page sent {cell})")
        tap(browser, self.room.game, step, cell)
        self.room.taps += 1

    def run(self):
        answered = len(self.room.played) - 1
        try:
            while event := self.events.get():
                if event.get("turn") == "O" and event["step"] > answered:
                    answered = event["step"]
                    self._move(event)
        except Breach as breach:
            self.error = breach

    def finish(self):
        self.page.close()
        self.events.put(None)
        self.join()
        if self.error:
            raise self.error


class Room:
    """Two players, and a moderator who takes no part in the games."""

    def __init__(self, network, site, number, chance):
        self.network, self.chance = network, chance
        self.moderator, *self.players = (
            network.person(f"{name}{number}") for name in ("mod", "ann", "ben")
        )
        self.address = network.invite(self.moderator, f"clocks{number}")
        network.daemon.await_log(f"joined {self.address}")
        for player in self.players:
            network.enter(player, self.address)
        o = self.players[1]
        o.say(o.direct(), "!web")
        self.browser = site.member(o.hear_until(o.direct(), "/#")[-1].text)
        self.thinking = THINKING_SECONDS
        self.recent = deque(maxlen=5)  # What was last sent and heard, to explain a breach.
        self.moves = self.repeats = self.taps = 0
        self.least_left = float("inf")

    def _hear(self):
        message = self.moderator.hear(self.address)
        self.recent.append(message.text.splitlines()[-1])
        if "on time" in message:
            raise Breach(f"a player lost on time: {' / '.join(self.recent)}")
        for minutes, seconds in re.findall(r"\b[XO] (\d+):([\d.]*\d)", message.text):
            self.least_left = min(self.least_left, 60 * int(minutes) + float(seconds))
        return message

    def _command(self, player, text, answer):
        player.say(self.address, text)
        while answer not in (message := self._hear()):
            pass
        return message

    def open(self):
        """Stops before O's first move, so that no clock runs while other rooms open."""
        x, o = self.players
        self._command(x, f"!challenge {o.name} {CLOCK}", "challenges you")
        self.game = int(re.search(r"#(\d+)", self._command(o, "!accept", "(X) v ").text)[1])
        self._command(x, "!move 40", "played 40.")

    def _tapped_in(self, message):
        """The cell, if the message shows a move of O's that is news."""
        found = re.search(r"O played (\d+)", message.text)
        return int(found[1]) if found and int(found[1]) not in self.played else None

    def _note(self, board, cell):
        self.board = board
        self.played.append(cell)
        self.moves += 1

    def _move(self):
        """A player sends a move again only when the bot shows them their board again. The board
        that shows it may be passed over, if it has been answered on the page."""
        player, cell = self.players[len(self.played) % 2], self.chance.choice(self.board.legal)
        time.sleep(self.chance.uniform(*self.thinking))
        player.say(self.address, f"!move {cell}")
        self.recent.append(f"({player.name} sent {cell})")
        while not shows_move(message := self._hear(), cell) and self._tapped_in(message) is None:
            if shows_move(message, self.played[-1]):
                self.repeats += 1
                player.say(self.address, f"!move {cell}")
        self._note(message, cell)

    def _await_tap(self):
        message = self.board
        while (cell := self._tapped_in(message)) is None:
            message = self._hear()
        self._note(message, cell)

    def _play_through(self, fault_is_over, on_page):
        """A game against a page stops on X's turn, so that no tap is under way."""
        to_go = MOVES_AFTER_FAULT
        while to_go > 0 and not self.board.is_over:
            to_go -= fault_is_over.is_set() * (1 + on_page)
            self._move()
            if on_page and replay(self.played).score is None:
                self._await_tap()

    def play(self, clocks_run, fault_is_over, on_page):
        self.board, self.played = self._command(self.players[1], "!move 36", "played 36."), [40, 36]
        with contextlib.ExitStack() as stack:
            if on_page:
                stack.callback(Tapper(self, self.chance.random()).finish)
            clocks_run.release()
            self._play_through(fault_is_over, on_page)
        if not self.board.is_over:
            self._command(self.players[0], "!resign", "Good game")


class ClockSoak:
    def __init__(self, networks, rooms_each, seed, progress=lambda line: None):
        """Starts the daemon that the networks share."""
        self.daemon, self.progress = networks[0].daemon, progress
        self.chance = random.Random(seed)
        self.wall_clock = WallClock(self.daemon)
        self.faults = {
            "step of the wall clock": self._step,
            "stall of the daemon": lambda: self._outage(frozen(self.daemon)),
            "full disk": lambda: self._outage(self.daemon.full_disk()),
            "mute in every room": self._mute,
        }
        site = WebSite(self.daemon)
        networks[-1].start()
        for network in networks:
            network.await_ready()
        self.rooms = [
            Room(network, site, number, random.Random(self.chance.random()))
            for network in networks
            for number in range(rooms_each)
        ]
        self.struck, self.breaches = [], []

    def _step(self):
        """Every size and direction, so that the clock ends where it began."""
        for step in self.chance.sample(STEPS, len(STEPS)):
            self.wall_clock.step(step)
            time.sleep(self.chance.uniform(0.3, 1.2))

    def _outage(self, trouble):
        with trouble:
            time.sleep(OUTAGE_SECONDS)

    def _mute(self):
        for room in self.rooms:
            room.network.mute(room.moderator, room.address, sparing=room.players)
        time.sleep(OUTAGE_SECONDS)
        for room in self.rooms:
            room.network.unmute(room.moderator, room.address)

    def _round(self, kind, threads):
        clocks_run, fault_is_over = threading.Semaphore(0), threading.Event()
        list(threads.map(Room.open, self.rooms))
        # O is on a page in every second room. That shifts, so that each fault meets both kinds.
        shift = len(self.struck) + len(self.struck) // len(self.faults)
        games = [
            threads.submit(room.play, clocks_run, fault_is_over, (index + shift) % 2 == 1)
            for index, room in enumerate(self.rooms)
        ]
        try:
            for _ in self.rooms:
                assert clocks_run.acquire(timeout=PATIENCE), "a game did not start"
            time.sleep(self.chance.uniform(0, LEAD_SECONDS))
            self.faults[kind]()
        finally:
            fault_is_over.set()
        self.struck.append(kind)
        for room, game in zip(self.rooms, games, strict=True):
            if error := game.exception():
                self.breaches.append(f"{room.address}, after a {kind}: {error}")

    def run(self, count):
        """Each kind of fault in turn. The first round with a breach is the last."""
        start, kinds = time.monotonic(), list(self.faults)
        with ThreadPoolExecutor(len(self.rooms)) as threads:
            while len(self.struck) < count and not self.breaches:
                self._round(kinds[len(self.struck) % len(kinds)], threads)
                self.progress(
                    f"{time.monotonic() - start:4.0f} s  fault {len(self.struck):3}  {self.struck[-1]}"
                )
        self.seconds = time.monotonic() - start
