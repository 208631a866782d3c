"""What a server, the bot's account on it, and its people have in common on every network."""

import uuid
from typing import ClassVar


class Network:
    """A subclass sets `bot` and `options`, and adds person() and table()."""

    # What table() needs for a room in which the bot knows people as it does in a direct chat.
    showing_addresses: ClassVar = {}

    def __init__(self, server, daemon):
        self.server = server
        self.daemon = daemon
        self.suffix = uuid.uuid4().hex[:6]
        self.people = []
        self.rooms = []

    def configure_room(self, room):
        self.rooms.append(room)
        self.options["rooms"] = ", ".join(self.rooms)

    def start(self):
        self.daemon.start()
        self.await_ready()

    def await_ready(self):
        self.daemon.await_log(f"online as {self.bot}")
        for room in self.rooms:
            self.daemon.await_log(f"joined {room}")

    def stop(self):
        """The bot waits only seconds for its receipts, and may repeat what has none."""
        self.daemon.await_empty_outbox()
        self.daemon.finish()

    def kill(self):
        self.daemon.kill()

    def check_board_again(self, table, person, board):
        again = table.ask(person, "!board")
        assert "alice (X) v bob (O)" in again
        assert sorted(again.text.split("\n")[1:]) == sorted(board.text.split("\n")[1:])

    def close(self):
        for person in self.people:
            person.disconnect()
