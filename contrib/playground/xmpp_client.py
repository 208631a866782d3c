"""A line-based XMPP client for one room."""

import asyncio
import logging
import sys
from pathlib import Path

# Before the import, which warns that an optional speed-up is missing.
logging.getLogger("slixmpp").setLevel(logging.CRITICAL)

import slixmpp  # noqa: E402

from .terminal import converse, show  # noqa: E402

BOT = "ultra"


class XmppRoom:
    def __init__(self, jid: str, password: str, room: str, authority: Path):
        self.room = room
        self.nick = jid.split("@")[0]
        self.client = slixmpp.ClientXMPP(jid, password)
        self.client.ca_certs = authority
        for plugin in ("xep_0045", "xep_0199"):
            self.client.register_plugin(plugin)
        self.client.add_event_handler("groupchat_message", self._on_message)

    def _on_message(self, message: slixmpp.Message) -> None:
        # A terminal has shown what its user typed already.
        if message["mucnick"] != self.nick or not sys.stdin.isatty():
            show(message["mucnick"], message["body"])

    async def join(self, port: int) -> None:
        # Debian 13's slixmpp takes the two apart, and would try TLS from the first byte.
        if hasattr(self.client, "enable_direct_tls"):
            self.client.enable_direct_tls = False
            self.client.connect("127.0.0.1", port)
        else:
            self.client.connect(("127.0.0.1", port))
        await self.client.wait_until("session_start", 30)
        # Unless the sender is named, slixmpp 1.10 does not notice that it has joined.
        sender = {"pfrom": self.client.boundjid}
        await self.client["xep_0045"].join_muc_wait(
            self.room, self.nick, maxstanzas=0, presence_options=sender, timeout=30
        )

    async def say(self, text: str) -> None:
        self.client.send_message(self.room, text, mtype="groupchat")

    async def settle(self) -> None:
        # The bot may answer the first ping while its reply waits for the disk, but not the second.
        for _ in range(2):
            await self.client["xep_0199"].send_ping(f"{self.room}/{BOT}", timeout=30)


async def chat(jid: str, password: str, room: str, port: int, authority: Path) -> None:
    visit = XmppRoom(jid, password, room, authority)
    await visit.join(port)
    talking = asyncio.ensure_future(converse(visit))
    await asyncio.wait([talking, visit.client.disconnected], return_when=asyncio.FIRST_COMPLETED)
    if talking.done():
        talking.result()
        await visit.client.disconnect()
    else:
        print("The server has stopped.", file=sys.stderr)
