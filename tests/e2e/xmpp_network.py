"""An XMPP server, the bot, and people, as one test sees them."""

import re
from typing import ClassVar

from network import Network
from people import Table
from xmpp_people import XmppPerson


class XmppNetwork(Network):
    person_class = XmppPerson
    showing_addresses: ClassVar = {"whois": "anyone"}

    def __init__(self, server, daemon, title="xmpp"):
        super().__init__(server, daemon)
        self.bot = server.account("ultra")
        self.options = daemon.sections[title] = {
            "jid": self.bot,
            "password": "secret",
            "nick": "ultra",
            "host": "127.0.0.1",
            "port": server.port,
            "ca_file": server.authority,
        }

    def _connect(self, jid, name):
        person = self.person_class(self.server, jid, self.bot)
        person.name = name
        self.people.append(person)
        return person

    def person(self, name, **where):
        return self._connect(self.server.account(name, **where), name)

    def another_device(self, person, *rooms):
        """The person's connection breaks, and they go on from a second one."""
        person.disconnect()
        device = self._connect(person.jid, person.name)
        for room in rooms:
            device.join(room)
        return device

    def address(self, person):
        return person.jid

    def notifies(self, message, person):
        edits = message.raw.find("{urn:xmpp:message-correct:0}replace") is not None
        return re.search(rf"\b{person.name}\b", message.text) and not edits

    def new_room(self, name="games"):
        return f"{name}{len(self.rooms)}{self.suffix}@{self.server.rooms}"

    def mute(self, moderator, room, sparing=()):
        moderator.administer(room, "nick='ultra' role='visitor'")

    def unmute(self, moderator, room):
        moderator.administer(room, "nick='ultra' role='participant'")

    def kick(self, moderator, room):
        moderator.administer(room, "nick='ultra' role='none'")

    def ban(self, moderator, room, person):
        moderator.administer(room, f"jid='{person.jid}' affiliation='outcast'")

    def let_back(self, moderator, room, person):
        moderator.administer(room, f"jid='{person.jid}' affiliation='none'")
        person.join(room)

    def enter(self, person, room):
        person.join(room)

    def leave(self, person, room):
        person.leave(room)

    def invite(self, person, name, whois="anyone"):
        """Invites the bot to a new room, and returns that."""
        room = self.new_room(f"{name}x")
        person.create(room, whois=whois)
        person.invite(room)
        return room

    def open_room(self, person):
        room = self.new_room(f"open{len(person.rooms)}x")
        person.create(room, whois="anyone")
        return room

    def await_departure(self, person, room):
        gone = {"from": f"{room}/ultra", "type": "unavailable"}
        person.await_stanza(lambda xml: gone.items() <= xml.attrib.items())

    def table(self, *people, room=None, **options):
        """Starts the bot in a new room of the first person's, where it is a plain participant."""
        room = room or self.new_room()
        people[0].create(room, **options)
        for person in people[1:]:
            person.join(room)
        self.configure_room(room)
        self.daemon.finish()
        self.start()
        return Table(room, people)
