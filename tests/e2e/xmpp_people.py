"""Test people on XMPP: slixmpp clients, driven from the test's thread."""

import json
import uuid
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

import slixmpp
from slixmpp.xmlstream.handler import Callback
from slixmpp.xmlstream.matcher import MatchXPath

from people import LOOP, PATIENCE, Heard, Person, call

MUC = "http://jabber.org/protocol/muc"
EJABBERD_FIELDS = ("mam", "allow_private_messages")


class XmppPerson(Person):
    """A place is a room's JID, the bot's JID, or ROOM/NICK for whispers."""

    def __init__(self, server, jid, bot):
        super().__init__(jid.split("@")[0])
        self.jid = jid
        self.bot = bot
        self.bot_nick = "ultra"
        self.rooms = set()
        self.stanzas = []
        self.reactions = {}
        call(self._connect(server))

    async def _connect(self, server):
        self.client = slixmpp.ClientXMPP(self.jid, "secret")
        self.client.ca_certs = server.authority
        self._prepare_client()
        for kind in ("message", "presence"):
            matcher = MatchXPath("{jabber:client}" + kind)
            self.client.register_handler(Callback(kind, matcher, self._on_stanza))
        self.client.connect(("127.0.0.1", server.port))
        await self.client.wait_until("session_start", PATIENCE)
        self.client.send_presence()

    def _prepare_client(self):
        pass

    def _on_stanza(self, stanza):
        self.take(stanza.xml)

    def take(self, xml, decrypted=None):
        # In one step, so that whoever has heard a message finds it among the stanzas.
        with self._arrival:
            self.stanzas.append(xml)
            self._read_body(xml, decrypted)
            self._arrival.notify_all()

    def _read_body(self, xml, decrypted):
        sender = xml.get("from", "")
        bare, _, nick = sender.partition("/")
        body = xml.findtext("{jabber:client}body") if decrypted is None else decrypted
        if body and xml.get("type") != "error" and (bare == self.bot or nick == self.bot_nick):
            whisper = bare != self.bot and xml.get("type") != "groupchat"
            archived = xml.find(f"{{urn:xmpp:sid:0}}stanza-id[@by='{bare}']")
            state = xml.findtext("{urn:xmpp:json:0}json")
            name = (xml if archived is None else archived).get("id")
            self.deliver(
                sender if whisper else bare, Heard(body, name, state and json.loads(state), xml)
            )

    def await_stanza(self, test, since=0):
        with self._arrival:
            found = self._arrival.wait_for(
                lambda: list(filter(test, self.stanzas[since:])), PATIENCE
            )
        assert found, f"{self.name} waited in vain for a stanza"
        return found[0]

    def send(self, xml):
        LOOP.call_soon_threadsafe(self.client.send_raw, xml)

    def request(self, to, payload, kind="set"):
        """The reply's XML, be it a result or an error."""

        async def ask():
            iq = self.client.make_iq(ito=to, itype=kind, id=uuid.uuid4().hex)
            iq.append(ElementTree.fromstring(payload))
            try:
                return (await iq.send()).xml
            except slixmpp.exceptions.IqError as error:
                return error.iq.xml

        return call(ask())

    def direct(self):
        return self.bot

    def say(self, place, text, extra="", id=None, reply_to=None, edits=None):
        """Returns the message's id, once the server has it."""
        id = id or str(uuid.uuid4())
        if reply_to:
            extra += f"<reply xmlns='urn:xmpp:reply:0' id='{reply_to.id}'/>"
        if edits:
            extra += f"<replace xmlns='urn:xmpp:message-correct:0' id='{edits}'/>"
        return self._message(place, id, f"<body>{escape(text)}</body>{extra}")

    def react(self, place, message, *emoji):
        """Sends them with all that this person has put on the message before, as clients do."""
        chosen = self.reactions.setdefault(message.id, [])
        chosen.extend(emoji)
        items = "".join(f"<reaction>{item}</reaction>" for item in chosen)
        self._message(
            place,
            str(uuid.uuid4()),
            f"<reactions xmlns='urn:xmpp:reactions:0' id='{message.id}'>{items}</reactions>"
            "<store xmlns='urn:xmpp:hints'/>",
        )

    def _message(self, place, id, children):
        since = len(self.stanzas)
        kind = "groupchat" if place in self.rooms else "chat"
        self.send(f"<message type='{kind}' to={quoteattr(place)} id='{id}'>{children}</message>")
        if kind == "groupchat":
            self.await_stanza(lambda xml: xml.get("id") == id, since)
        else:
            self.request(self.jid.split("@")[1], "<ping xmlns='urn:xmpp:ping'/>", "get")
        return id

    def _presence(self, room, nick, attributes="", children=""):
        since = len(self.stanzas)
        address = f"{room}/{nick}"
        self.send(f"<presence to={quoteattr(address)} {attributes}>{children}</presence>")
        answer = self.await_stanza(
            lambda xml: xml.tag.endswith("presence") and xml.get("from") == address, since
        )
        assert answer.get("type") != "error", ElementTree.tostring(answer)

    def join(self, room, nick=None, password=""):
        self.name = nick or self.name
        self.rooms.add(room)
        secret = password and f"<password>{password}</password>"
        self._presence(
            room, self.name, children=f"<x xmlns='{MUC}'><history maxchars='0'/>{secret}</x>"
        )

    def rename(self, room, nick):
        self.name = nick
        self._presence(room, nick)

    def leave(self, room):
        self._presence(room, self.name, "type='unavailable'")

    def create(self, room, **options):
        self.join(room)
        self.configure(room, **{"persistentroom": 1, **options})

    def configure(self, room, **options):
        fields = "".join(
            f"<field var='{key if key in EJABBERD_FIELDS else 'muc#roomconfig_' + key}'><value>{value}</value></field>"
            for key, value in options.items()
        )
        reply = self.request(
            room,
            f"<query xmlns='{MUC}#owner'><x xmlns='jabber:x:data' type='submit'>"
            f"<field var='FORM_TYPE'><value>{MUC}#roomconfig</value></field>{fields}</x></query>",
        )
        assert reply.get("type") == "result", ElementTree.tostring(reply)

    def administer(self, room, item):
        reply = self.request(room, f"<query xmlns='{MUC}#admin'><item {item}/></query>")
        assert reply.get("type") == "result", ElementTree.tostring(reply)

    def invite(self, room):
        self.send(
            f"<message to='{room}'><x xmlns='{MUC}#user'><invite to='{self.bot}'/></x></message>"
        )

    def disconnect(self):
        async def abort():
            self.client.abort()
            self.client._run_out_filters.cancel()

        call(abort())
