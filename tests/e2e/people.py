"""What a test person is on every network: someone who says things and reads the bot's answers."""

import asyncio
import re
import threading
from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Any

from daemon import ROOT

PATIENCE = 40
# How the bot's welcome begins.
WELCOME = re.search(
    r'SENTENCE\(SAY_WELCOME,\s*"([^"{\\]+)', (ROOT / "src/lang/sentences/help.inc").read_text()
)[1]
# The clients' own thread.
LOOP = asyncio.new_event_loop()
threading.Thread(target=LOOP.run_forever, daemon=True).start()


def call(coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, LOOP).result(PATIENCE)


def emoji_squares(text):
    """The emoji of each cell of a board, by the cell's number; None if the text has no such board."""
    rows = re.findall(r"^(?:[❌❎🔵🟢⬜🟨🟥🟦⬛🚫🌟]\ufe0f?\s{0,2}?){9}", text, re.MULTILINE)
    if len(rows) != 9:
        return None
    grid = [re.sub(r"[\s\ufe0f]", "", row) for row in rows]
    places = [(divmod(board, 3), divmod(square, 3)) for board in range(9) for square in range(9)]
    return [grid[3 * band + row][3 * stack + column] for (band, stack), (row, column) in places]


@dataclass
class Heard:
    text: str
    id: str
    state: dict | None
    raw: Any

    def __contains__(self, part):
        return part in self.text

    @property
    def is_over(self):
        return "Good game" in self.text

    @property
    def legal(self):
        """The cells that the board offers, read as a person would read them."""
        squares = emoji_squares(self.text)
        if squares:
            return [cell for cell, square in enumerate(squares) if square == "🟨"]
        lines = self.text.split("\n")
        offers = [line for line in lines if line.startswith("Free in")]
        if not offers:
            offers = [line for line in lines if not re.search("[a-z]", line)]
        numbers = set()
        for first, last in re.findall(r"(\d+)(?: to (\d+))?", " ".join(offers)):
            numbers.update(range(int(first), int(last or first) + 1))
        return sorted(numbers)


class Person:
    """A network's subclass adds say(place, text), and calls deliver() for each bot message.

    A welcome comes when it will, so it is set aside: hear() passes over it.
    """

    def __init__(self, name):
        self.name = name
        self._unread = defaultdict(deque)
        self.welcomes = defaultdict(list)
        self._arrival = threading.Condition()

    def deliver(self, place, heard):
        if not heard.text.startswith(WELCOME):
            self.receive(place, heard)
            return
        with self._arrival:
            self.welcomes[place].append(heard)
            self._arrival.notify_all()

    def await_welcome(self, place):
        with self._arrival:
            arrived = self._arrival.wait_for(lambda: self.welcomes[place], PATIENCE)
            assert arrived, f"{self.name} was not welcomed in {place}"
            return self.welcomes[place][0]

    def receive(self, place, heard):
        with self._arrival:
            self._unread[place].append(heard)
            self._arrival.notify_all()

    def hear(self, place, patience=PATIENCE):
        with self._arrival:
            arrived = self._arrival.wait_for(lambda: self._unread[place], patience)
            assert arrived, f"{self.name} heard nothing in {place}"
            return self._unread[place].popleft()

    def take_unread(self, place):
        """What has come so far, without waiting."""
        with self._arrival:
            return list(self._unread.pop(place, []))

    def hear_until(self, place, part):
        """The bot's messages, up to the first that has this part."""
        messages = [self.hear(place)]
        while part not in messages[-1]:
            messages.append(self.hear(place))
        return messages

    def ask(self, place, text, **how):
        self.say(place, text, **how)
        return self.hear(place)

    def unread(self, place):
        """All that the bot has to say here before it answers a new command."""
        self.say(place, "!help rules")
        return self.hear_until(place, "Usage: !rules")[:-1]


class Table:
    """A room in which everyone present must hear each of the bot's messages."""

    def __init__(self, room, people):
        self.room = room
        self.people = list(people)

    def hear(self):
        heard = [person.hear(self.room) for person in self.people]
        assert len({message.text for message in heard}) == 1
        return heard[0]

    def ask(self, person, text, **how):
        person.say(self.room, text, **how)
        return self.hear()

    def unread(self):
        self.people[0].say(self.room, "!help rules")
        messages = []
        while "Usage: !rules" not in (message := self.hear()):
            messages.append(message)
        return messages

    def begin(self, x, o):
        assert "challenges you" in self.ask(x, f"!challenge {o.name}")
        return self.ask(o, "!accept")

    def play_out(self, board, first, second, chance):
        """Makes random moves, read from the boards, to the end of the room's first game."""
        while not board.is_over:
            cell = chance.choice(board.legal)
            board = self.ask(first, f"!move {cell}")
            assert f"played {cell}" in board
            first, second = second, first
        assert "Too many boards?" in self.hear()
        return board
