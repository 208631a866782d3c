"""Browsers that outlast the daemon, as the page does: they ask again, and watch again."""

import contextlib
import http.client
import json
import socket
import threading
import time

from .clients import GIVE_UP_SECONDS, RETRY_SECONDS
from .ledger import Breach

BROKEN = (OSError, http.client.HTTPException)
CONFLICT, UNAVAILABLE = 409, 503


def attempts():
    """Counts them, with a pause before each but the first."""
    deadline, count = time.monotonic() + GIVE_UP_SECONDS, 0
    while time.monotonic() < deadline:
        yield count
        count += 1
        time.sleep(RETRY_SECONDS)
    raise Breach("the web board did not come back")


def command(browser, text, **meant_for):
    """The status of the answer; None if there was none, so that the command may or may not have
    been taken. A command that is refused is a breach."""
    try:
        answer = browser.post("/api/command", text=text, **meant_for)
    except BROKEN:
        return None
    if answer.status not in (CONFLICT, UNAVAILABLE) and not answer.json.get("ok"):
        raise Breach(f"a page's {text} was answered {answer.status} {answer.body.decode()}")
    return answer.status


def tap(browser, number, step, cell):
    """Returns once the move is stored, with how often it was sent again. The step keeps a move
    that has been taken from being taken once more."""
    may_be_taken = False
    for repeats in attempts():
        status = command(browser, f"!move #{number} {cell}", game=number, step=step)
        if status == CONFLICT and not may_be_taken:
            raise Breach(f"the page showed step {step}, but the game had moved on")
        if status in (200, CONFLICT):
            return repeats
        may_be_taken |= status is None


def enter_game(browser, text):
    """Returns the game that the command gives to someone who had none. After a silence, the lobby
    tells whether it must be sent again."""
    is_taken = False
    for _ in attempts():
        with contextlib.suppress(*BROKEN):
            if games := browser.lobby()["open"]:
                if len(games) > 1:
                    raise Breach(f"one {text} opened a second game")
                return games[0]
            if is_taken:
                raise Breach(f"a page's {text} was confirmed, and then lost")
            is_taken = command(browser, text) == 200


class Page(threading.Thread):
    """Hands each event of a game to `take`, and `complain` a Breach if its stream goes wrong."""

    def __init__(self, browser, number, take, complain):
        super().__init__(daemon=True)
        self.browser, self.number, self.take, self.complain = browser, number, take, complain
        self.stream = None
        self.is_closed = False
        self.connections = 0
        self.ply = -1  # Of the newest position that it has shown.

    def _read(self):
        daemon = self.browser.site.daemon
        process = daemon.child
        self.stream = self.browser.watch(self.number)
        self.connections += 1
        with contextlib.suppress(*BROKEN):
            while not self.is_closed and (line := self.stream.response.readline()).endswith(b"\n"):
                if line.startswith(b"data: "):
                    self.take(self, json.loads(line.removeprefix(b"data: ")))
        stream, self.stream = self.stream, None
        stream.close()
        if process and process is daemon.child and not self.is_closed:
            self.complain(Breach("a stream ended, though the daemon did not"))

    def run(self):
        try:
            while not self.is_closed:
                with contextlib.suppress(*BROKEN):
                    self._read()
                time.sleep(RETRY_SECONDS)
        except Exception as error:
            self.complain(Breach(f"a page failed: {error!r}"))

    def close(self):
        self.is_closed = True
        if (stream := self.stream) and (link := stream.connection.sock):
            with contextlib.suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)
