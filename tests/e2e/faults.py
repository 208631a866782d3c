"""Bad links and bad servers, on loopback."""

import contextlib
import os
import signal
import socket
import threading
from pathlib import Path


@contextlib.contextmanager
def frozen(process):
    """What is sent to it meanwhile reaches it all at once."""
    process.child.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, process.child.pid, os.WSTOPPED)
    try:
        yield
    finally:
        process.child.send_signal(signal.SIGCONT)


class WallClock:
    """Sets a program's wall clock, through libfaketime, while its monotonic clock runs on. It must
    be made before the program is started."""

    def __init__(self, process):
        self.file = process.log_path.with_name("faketime")
        self.offset = 0
        self.step(0)
        process.env = {
            **process.env,
            "LD_PRELOAD": str(next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))),
            "DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_TIMESTAMP_FILE": str(self.file),
            "FAKETIME_NO_CACHE": "1",
            # The sanitizer wants to be the first library.
            "ASAN_OPTIONS": process.env.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        }

    def step(self, seconds):
        self.offset += seconds
        draft = self.file.with_suffix(".new")
        draft.write_text(f"{self.offset:+d}\n")
        draft.replace(self.file)


class Listener:
    def __init__(self):
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.port = self.socket.getsockname()[1]
        self.peers = []
        self.visits = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                peer = self.socket.accept()[0]
                self.peers.append(peer)
                self.visits += 1
                self._in_background(self.serve, peer)

    def _in_background(self, work, *arguments):
        def run():
            with contextlib.suppress(OSError):
                work(*arguments)

        threading.Thread(target=run, daemon=True).start()

    def cut(self):
        peers, self.peers = self.peers, []
        for peer in peers:
            with contextlib.suppress(OSError), peer:
                peer.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.shutdown(socket.SHUT_RDWR)
        self.socket.close()
        self.cut()


class Relay(Listener):
    """Passes bytes between the bot and a server. It can lose either direction until cut."""

    def __init__(self, server_port):
        self.server_port = server_port
        self.losing = set()
        self._turn = threading.Lock()
        super().__init__()

    def serve(self, bot):
        self.losing = losing = set()
        server = socket.create_connection(("127.0.0.1", self.server_port))
        self.peers.append(server)
        self.server, self.withheld = server, b""
        self._in_background(self._copy, server, bot, "to bot", losing)
        self._copy(bot, server, "from bot", losing)

    def release(self):
        """Gives the server what the bot has sent it in vain, and all that follows."""
        with self._turn:
            self.server.sendall(self.withheld)
            self.losing.remove("from bot")

    def _copy(self, source, sink, direction, losing):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(65536):
            with self._turn:
                is_lost = direction in losing
                if is_lost and sink is self.server:
                    self.withheld += data
            if not is_lost:
                sink.sendall(data)
        if not losing:
            sink.shutdown(socket.SHUT_WR)


class ScriptedServer(Listener):
    """Answers each read with the next of its lines, and then falls silent."""

    def __init__(self, *lines):
        self.lines = lines
        self.received = b""
        super().__init__()

    def serve(self, bot):
        lines = list(self.lines)
        while data := bot.recv(65536):
            self.received += data
            if lines:
                bot.sendall(lines.pop(0).encode())
            if b"</stream:stream>" in data:
                bot.shutdown(socket.SHUT_RDWR)


class Tunnel(Relay):
    """An HTTPS proxy that leads to one server on loopback, whatever it is asked for."""

    def __init__(self, server_port):
        self.asked = []
        super().__init__(server_port)

    def serve(self, bot):
        self.asked.append(bot.recv(65536).split()[1].decode())
        bot.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        super().serve(bot)
