"""All of the bot's connections to one server, so that they can be broken together."""

import contextlib
import socket

from faults import Listener


class Wire(Listener):
    def __init__(self, server_port):
        self.server_port = server_port
        self.deaf = set()
        self.ends = {"to bot": set(), "from bot": set()}
        super().__init__()

    def lose(self, direction):
        """Until they are cut, the present connections drop all that goes this way."""
        self.deaf |= self.ends[direction].copy()

    def serve(self, bot):
        with bot, socket.create_connection(("127.0.0.1", self.server_port)) as server:
            self.peers.append(server)
            self._in_background(self._copy, server, bot, "to bot")
            self._copy(bot, server, "from bot")

    def _copy(self, source, sink, direction):
        self.ends[direction].add(sink)
        try:
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if sink not in self.deaf:
                    sink.sendall(data)
        finally:
            self.ends[direction].discard(sink)
            with contextlib.suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)
