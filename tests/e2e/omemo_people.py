"""Test people who encrypt, with slixmpp-omemo: an implementation that shares no code with ours."""

import asyncio
import base64
import copy
from xml.etree import ElementTree

import slixmpp
from oldmemo import Oldmemo
from omemo.storage import Just, Nothing, Storage
from slixmpp.plugins import register_plugin
from slixmpp_omemo import XEP_0384

from people import LOOP, call
from xmpp_people import MUC, XmppPerson

OMEMO = "eu.siacs.conversations.axolotl"
PUBSUB = "http://jabber.org/protocol/pubsub"


async def keep_spent_key(backend, session):
    """One time in a hundred, the bot and another member choose the same one-time key at once."""
    return False


Oldmemo.delete_pre_key = keep_spent_key


class Memory(Storage):
    def __init__(self):
        super().__init__(disable_cache=True)
        self.values = {}

    async def _load(self, key):
        return Just(self.values[key]) if key in self.values else Nothing()

    async def _store(self, key, value):
        self.values[key] = value

    async def _delete(self, key):
        self.values.pop(key, None)


class TrustingOmemo(XEP_0384):
    storage = property(lambda self: self.xmpp.memory)
    _btbv_enabled = True

    async def _prompt_manual_trust(self, manually_trusted, identifier):
        raise AssertionError("nobody verifies")


register_plugin(TrustingOmemo)


def recipients(xml):
    return {int(key.get("rid")) for key in xml.iter(f"{{{OMEMO}}}key")}


def part(element, name):
    return element.find(f".//{{{OMEMO}}}{name}")


def flip(element, index):
    data = bytearray(base64.b64decode(element.text))
    data[index] ^= 1
    element.text = base64.b64encode(data).decode()


def fetch(person, jid, node):
    """The content of an OMEMO node."""
    query = f"<pubsub xmlns='{PUBSUB}'><items node='{OMEMO}.{node}'/></pubsub>"
    return person.request(jid, query, "get").find(f".//{{{PUBSUB}}}item/*")


def publish(person, node, xml):
    item = f"<publish node='{OMEMO}.{node}'><item id='current'>{xml}</item></publish>"
    reply = person.request(person.jid, f"<pubsub xmlns='{PUBSUB}'>{item}</pubsub>")
    assert reply.get("type") == "result", ElementTree.tostring(reply)


class OmemoPerson(XmppPerson):
    """Encrypts all that say() sends. A message that was encrypted is heard with its `raw` intact."""

    def __init__(self, server, jid, bot):
        self.real_jids = {}
        self.failures = []
        super().__init__(server, jid, bot)

    def _prepare_client(self):
        self.client.memory = Memory()
        self.client.register_plugin("xep_0384")
        self.omemo = self.client["xep_0384"]
        self.inbox = asyncio.Queue()
        # The library loses a turn of the ratchet if it encrypts and decrypts at once.
        self.ratchet = asyncio.Lock()
        self.reader = LOOP.create_task(self._read())

    async def _connect(self, server):
        await super()._connect(server)
        self.manager = await self.omemo.get_session_manager()
        self.device = (await self.manager.get_own_device_information())[0].device_id

    def _on_stanza(self, stanza):
        self.inbox.put_nowait(stanza)

    async def _read(self):
        while stanza := await self.inbox.get():
            item = stanza.xml.find(f"{{{MUC}#user}}x/{{{MUC}#user}}item[@jid]")
            if stanza.name == "presence" and item is not None:
                self.real_jids[stanza.xml.get("from")] = item.get("jid").split("/")[0]
            sealed = stanza.xml.find(f"{{{OMEMO}}}encrypted") is not None
            self.take(stanza.xml, await self.decrypt(stanza.xml) if sealed else None)

    async def decrypt(self, xml):
        sender = xml.get("from")
        sender = self.real_jids.get(sender, sender.split("/")[0])
        if sender == self.jid or self.device not in recipients(xml):
            return ""
        direct = slixmpp.Message(self.client, copy.deepcopy(xml), stype="chat", sfrom=sender)
        try:
            async with self.ratchet:
                return (await self.omemo.decrypt_message(direct))[0]["body"]
        except Exception as error:
            print(f"{self.name} cannot decrypt from {sender}: {error!r}")
            self.failures.append((sender, error))
            return ""

    def seal(self, place, text):
        """The encrypted element for a message."""
        here = {jid for name, jid in self.real_jids.items() if name.startswith(f"{place}/")}
        others = here - {self.jid} if place in self.rooms else set()

        async def encrypt():
            message = self.client.make_message(self.bot, text, mtype="chat")
            jids = {slixmpp.JID(jid) for jid in {self.bot, *others}}
            async with self.ratchet:
                return (await self.omemo.encrypt_message(message, jids))[0]

        return call(encrypt()).xml.find(f"{{{OMEMO}}}encrypted")

    def await_empty_message(self, since=0):
        """Of the bot's. It may bring a new session, and this client then drops the old one."""
        self.await_stanza(
            lambda xml: recipients(xml) == {self.device} and part(xml, "payload") is None, since
        )

    def post(self, place, element, **how):
        extra = ElementTree.tostring(element, encoding="unicode")
        return self.say_in_clear(place, "This is encrypted.", extra, **how)

    def say(self, place, text, **how):
        return self.post(place, self.seal(place, text), **how)

    def say_in_clear(self, *what, **how):
        return super().say(*what, **how)

    def disconnect(self):
        async def stop():
            self.reader.cancel()
            await self.manager.shutdown()

        call(stop())
        super().disconnect()
