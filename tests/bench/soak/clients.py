"""Clients that outlast their server, as a phone's does: they reconnect, catch up and send again.

Each hands the bot's messages in a place to listeners[place], and returns from say() only once the
server has the message.
"""

import asyncio
import contextlib
import http.client
import json
import queue
import threading
import time
import uuid
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

import slixmpp
from slixmpp.exceptions import XMPPError

from matrix_people import MatrixPerson
from matrix_strict import StrictPerson
from omemo_people import OmemoPerson
from people import LOOP
from playground.matrix_api import MatrixError
from playground.process import is_listening
from xmpp_people import MUC, XmppPerson

MAM = "urn:xmpp:mam:2"
RSM = "http://jabber.org/protocol/rsm"
SID = "urn:xmpp:sid:0"
PING = "<ping xmlns='urn:xmpp:ping'/>"
RETRY_SECONDS = 0.2
# So that a server that never comes back fails the run, and does not hang it.
GIVE_UP_SECONDS = 600
NONE = {"not_types": ["*"]}
FILTER = {
    "presence": NONE,
    "account_data": NONE,
    "room": {"ephemeral": NONE, "account_data": NONE, "timeline": {"limit": 500}},
}


class Listening:
    def __init__(self, *arguments):
        self.listeners = {}
        self.sign_in_links = queue.SimpleQueue()
        super().__init__(*arguments)

    def receive(self, place, heard):
        if "signs your browser in" in heard:
            self.sign_in_links.put(heard.text)
        elif "link that signs you in" not in heard:
            self.listeners[place](heard)

    def token(self, heard):
        """What a message has in common with a repeat of itself, and with no other."""
        return heard.id


class Reconnecting(Listening):
    """For XmppPerson and its kin."""

    def __init__(self, *arguments):
        self.online = asyncio.Event()
        self.cursors = {}
        self.archived = set()
        super().__init__(*arguments)

    def token(self, heard):
        return heard.raw.find(f"{{{SID}}}origin-id").get("id")

    def deliver(self, place, heard):
        # Only setting up needs them, and they would add up to gigabytes.
        self.stanzas.clear()
        super().deliver(place, heard)

    async def _connect(self, server):
        await super()._connect(server)
        self.client.requested_jid = slixmpp.JID(self.client.boundjid)
        self.client.add_event_handler("disconnected", lambda _: self.online.clear())
        self.lost = self.client.disconnected
        self.online.set()
        self.keeper = LOOP.create_task(self._stay_online(server.port))

    async def _stay_online(self, port):
        while True:
            await asyncio.wait([self.lost])
            while not is_listening(port):
                await asyncio.sleep(RETRY_SECONDS)
            self.lost = self.client.disconnected
            with contextlib.suppress(ConnectionError):
                started = asyncio.ensure_future(self.client.wait_until("session_start", None))
                self.client.connect(("127.0.0.1", port))
                await self._unless_lost(started)
                await self._catch_up()
                self.online.set()

    async def _unless_lost(self, future):
        await asyncio.wait([future, self.lost], return_when=asyncio.FIRST_COMPLETED)
        if self.lost.done():
            if not future.cancel():
                future.exception()
            raise ConnectionError
        return future.result()

    async def _ask(self, to, kind, payload):
        iq = self.client.make_iq(ito=to, itype=kind, id=uuid.uuid4().hex)
        iq.append(ElementTree.fromstring(payload))
        try:
            return (await self._unless_lost(iq.send())).xml
        except XMPPError as error:
            # A server that is shutting down refuses things before it hangs up.
            self.client.abort()
            raise ConnectionError from error

    async def _catch_up(self):
        self.client.send_presence()
        for room in self.rooms:
            self.client.send_raw(
                f"<presence to='{room}/{self.name}'>"
                f"<x xmlns='{MUC}'><history maxchars='0'/></x></presence>"
            )
        for place in self.listeners:
            archive = place if place in self.rooms else self.jid
            complete = False
            while not complete:
                after = f"<after>{self.cursors[archive]}</after>" if archive in self.cursors else ""
                query = (
                    f"<query xmlns='{MAM}'><set xmlns='{RSM}'><max>50</max>{after}</set></query>"
                )
                reply = await self._ask(archive, "set", query)
                complete = reply.find(f"{{{MAM}}}fin").get("complete") == "true"

    def _on_stanza(self, stanza):
        xml = stanza.xml
        if (result := xml.find(f"{{{MAM}}}result")) is not None:
            mark = {"by": xml.get("from") or self.jid, "id": result.get("id")}
            xml = result.find("*/{jabber:client}message")
            ElementTree.SubElement(xml, f"{{{SID}}}stanza-id", mark)
            stanza = slixmpp.Message(self.client, xml)
        if (mark := xml.find(f"{{{SID}}}stanza-id")) is not None:
            if result is not None or self.online.is_set():
                self.cursors[mark.get("by")] = mark.get("id")
            if mark.get("id") in self.archived:
                return
            self.archived.add(mark.get("id"))
        super()._on_stanza(stanza)

    def _message(self, place, id, children):
        """If the link breaks before the server has answered, the same stanza goes again."""
        kind, witness = ("chat", self.jid.split("@")[1])
        if place in self.rooms:
            kind, witness = "groupchat", f"{place}/{self.name}"

        async def send():
            while True:
                await self.online.wait()
                self.client.send_raw(
                    f"<message type='{kind}' to={quoteattr(place)} id='{id}'>{children}"
                    f"<origin-id xmlns='{SID}' id='{id}'/></message>"
                )
                with contextlib.suppress(ConnectionError):
                    return await self._ask(witness, "get", PING)
                await asyncio.sleep(RETRY_SECONDS)

        asyncio.run_coroutine_threadsafe(send(), LOOP).result(GIVE_UP_SECONDS)
        return id

    def disconnect(self):
        LOOP.call_soon_threadsafe(self.keeper.cancel)
        super().disconnect()


class XmppClient(Reconnecting, XmppPerson):
    pass


class OmemoClient(Reconnecting, OmemoPerson):
    # Whoever restarts Prosody holds this too: slixmpp-omemo asks the server for device lists each
    # time, and would wait for minutes for an answer that was lost.
    sealing = threading.Lock()

    def seal(self, place, text):
        with self.sealing:
            asyncio.run_coroutine_threadsafe(self.online.wait(), LOOP).result(GIVE_UP_SECONDS)
            return super().seal(place, text)


class MatrixClient(Listening, MatrixPerson):
    """Not matrix-nio, which would take much of the CPU that Synapse needs."""

    def __init__(self, name, session, bot):
        super().__init__(name, session, bot)
        self.gone = False
        threading.Thread(target=self._sync, daemon=True).start()

    def _insist(self, *request, **how):
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while not self.gone:
            try:
                return self.request(*request, **how)
            except (OSError, http.client.HTTPException, MatrixError):
                if time.monotonic() > deadline:
                    raise
            time.sleep(RETRY_SECONDS)
        return None

    def _sync(self):
        path, since = "/sync?filter={}", []
        while news := self._insist("GET", path, json.dumps(FILTER), *since):
            path, since = "/sync?filter={}&since={}&timeout=30000", [news["next_batch"]]
            for room, part in news.get("rooms", {}).get("join", {}).items():
                for event in [*part["state"]["events"], *part["timeline"]["events"]]:
                    self.take(room, event)

    def send(self, room, content, kind="m.room.message"):
        self._insist("PUT", "/rooms/{}/send/{}/{}", room, kind, uuid.uuid4().hex, body=content)

    def disconnect(self):
        self.gone = True


class MegolmClient(Listening, StrictPerson):
    # All share one pipe. Whoever restarts Synapse holds this too: matrix-js-sdk would give up on a
    # message without knowing whether it had arrived.
    sending = threading.Lock()

    def send(self, room, content, kind="m.room.message"):
        with self.sending:
            return super().send(room, content, kind)

    def disconnect(self):
        pass
