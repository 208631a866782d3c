"""The keyboard and screen of a line-based chat client, for any network."""

import asyncio
import sys
import threading
import unicodedata
from typing import Protocol


class Room(Protocol):
    async def say(self, text: str) -> None: ...

    async def settle(self) -> None:
        """Returns once the bot's answer to what was said, if it has one, has been shown."""


def show(name: str, text: str) -> None:
    """Prints a message, without the control characters that could drive the terminal."""
    lines = [line for line in text.split("\n") if line != "```"]
    body = "\n".join([f"<{name}> {lines[0]}", *(f"  {line}".rstrip() for line in lines[1:])])
    print("".join(c for c in body if c == "\n" or unicodedata.category(c) != "Cc"), flush=True)


async def converse(room: Room) -> None:
    """Sends each line of standard input, until that ends."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str] = asyncio.Queue()

    def read() -> None:
        # Unbuffered, since Python cannot exit while a thread holds a buffer's lock.
        with open(0, "rb", buffering=0, closefd=False) as keyboard:
            for line in keyboard:
                loop.call_soon_threadsafe(lines.put_nowait, line.decode(errors="replace"))
        loop.call_soon_threadsafe(lines.put_nowait, "")

    threading.Thread(target=read, daemon=True).start()
    while line := await lines.get():
        text = "".join(c for c in line if unicodedata.category(c) != "Cc").strip()
        if text == "/quit":
            break
        if text:
            await room.say(text)
            if not sys.stdin.isatty():
                await room.settle()
