"""A line-based IRC client for one channel."""

import asyncio
import contextlib
import re
import sys

from .terminal import converse, show

BOT = "ultra"
COLOUR = re.compile(r"\x03(\d\d?(,\d\d?)?)?")
# A line has 512 bytes, and a server hangs up on a longer one.
TEXT_BYTES = 400


class Channel:
    def __init__(self, nick: str, name: str, writer: asyncio.StreamWriter):
        self.nick = nick
        self.name = name
        self.writer = writer
        self.joined = asyncio.Event()
        self.answered = asyncio.Event()

    def send(self, line: str) -> None:
        self.writer.write(f"{line}\r\n".encode())

    def _take(self, line: str) -> None:
        head, _, text = line.partition(" :")
        words = head.split()
        sender = words.pop(0)[1:].split("!")[0] if head.startswith(":") else ""
        if words[0] == "PING":
            self.send(f"PONG :{text}")
        elif words[0] == "001":
            self.send(f"JOIN {self.name}")
        elif words[0] == "366":
            self.joined.set()
        elif words[0] == "433":
            sys.exit(f"{self.nick} is there already.")
        elif words[0] == "PRIVMSG":
            show(sender if words[1] == self.name else f"{sender}, privately", COLOUR.sub("", text))
            if sender == BOT:
                self.answered.set()

    async def listen(self, reader: asyncio.StreamReader) -> None:
        while line := await reader.readline():
            self._take(line.decode(errors="replace").rstrip("\r\n"))

    async def say(self, text: str) -> None:
        await self.joined.wait()
        self.answered.clear()
        if not sys.stdin.isatty():
            show(self.nick, text)
        text = text.encode()[:TEXT_BYTES].decode(errors="ignore")
        private = text.removeprefix(f"/msg {BOT} ")
        self.send(f"PRIVMSG {self.name if private == text else BOT} :{private}")

    async def settle(self) -> None:
        # Nothing marks the end of an answer, or that none will come, but silence.
        patience = 10.0
        with contextlib.suppress(TimeoutError):
            while await asyncio.wait_for(self.answered.wait(), patience):
                self.answered.clear()
                patience = 0.5


async def chat(nick: str, password: str, name: str, port: int) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    channel = Channel(nick, name, writer)
    for line in (f"PASS {password}", f"NICK {nick}", f"USER {nick} 0 * :{nick}"):
        channel.send(line)
    listening = asyncio.ensure_future(channel.listen(reader))
    talking = asyncio.ensure_future(converse(channel))
    await asyncio.wait([listening, talking], return_when=asyncio.FIRST_COMPLETED)
    if talking.done():
        talking.result()
    else:
        print("The server has stopped.", file=sys.stderr)
    writer.close()
