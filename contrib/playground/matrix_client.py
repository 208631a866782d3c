"""A line-based Matrix client for one unencrypted room."""

import asyncio
import contextlib
import secrets
import sys
import threading

from .matrix_api import Json, MatrixError, Session, log_in
from .terminal import converse, show

BOT = "ultra"
ANSWER_SECONDS = 10


class MatrixRoom:
    def __init__(self, session: Session, alias: str):
        self.session = session
        self.id: str = session.request("POST", "/join/{}", alias)["room_id"]
        self.since: str = session.request("GET", "/sync")["next_batch"]
        self.settled = asyncio.Event()
        self.stopped = asyncio.Event()
        self.awaits_bot = False

    def _take(self, event: Json) -> None:
        name = event["sender"][1:].split(":")[0]
        is_own = event["sender"] == self.session.user
        text = event["content"].get("body")
        if event["type"] != "m.room.message" or not isinstance(text, str):
            return
        # A terminal has shown what its user typed already.
        if not is_own or not sys.stdin.isatty():
            show(name, text)
        if name == BOT if self.awaits_bot else is_own:
            self.settled.set()

    def listen(self, loop: asyncio.AbstractEventLoop) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has ended.
            with contextlib.suppress(OSError, MatrixError):
                while True:
                    news = self.session.request("GET", "/sync?timeout=30000&since={}", self.since)
                    self.since = news["next_batch"]
                    room = news.get("rooms", {}).get("join", {}).get(self.id, {})
                    for event in room.get("timeline", {}).get("events", []):
                        loop.call_soon_threadsafe(self._take, event)
            loop.call_soon_threadsafe(self.stopped.set)

    async def say(self, text: str) -> None:
        self.settled.clear()
        self.awaits_bot = text.startswith(("!", BOT))
        path, body = "/rooms/{}/send/m.room.message/{}", {"msgtype": "m.text", "body": text}
        try:
            self.session.request("PUT", path, self.id, secrets.token_hex(8), body=body)
        except MatrixError as error:
            print(f"Not sent: {error}", file=sys.stderr)
            self.settled.set()

    async def settle(self) -> None:
        # Matrix has no way to ask whether an answer is coming, and some commands get none.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.settled.wait(), ANSWER_SECONDS)


async def chat(url: str, user: str, password: str, alias: str) -> None:
    visit = MatrixRoom(log_in(url, user, password), alias)
    threading.Thread(target=visit.listen, args=[asyncio.get_running_loop()], daemon=True).start()
    talking = asyncio.ensure_future(converse(visit))
    stopped = asyncio.ensure_future(visit.stopped.wait())
    await asyncio.wait([talking, stopped], return_when=asyncio.FIRST_COMPLETED)
    if talking.done():
        talking.result()
    else:
        print("The server has stopped.", file=sys.stderr)
