"""XMPP, where everyone has OMEMO and every room is a private group."""

from omemo_people import OmemoPerson
from people import Table
from xmpp_network import XmppNetwork


class OmemoNetwork(XmppNetwork):
    person_class = OmemoPerson

    def await_ready(self):
        super().await_ready()
        self.daemon.await_log("OMEMO fingerprint")

    def await_rest(self):
        """Until the bot has nothing left to write: it replaces a spent key after a pause."""
        keys = "SELECT count(*) FROM account_state WHERE key LIKE 'omemo-one-time:%'"
        self.daemon.await_empty_outbox()
        self.daemon.wait_until(lambda: self.daemon.query(keys) == [(100,)])

    def second_device(self, person):
        return self._connect(person.jid, person.name)

    def admit(self, room, owner, jid, affiliation="member"):
        owner.administer(room, f"jid='{jid}' affiliation='{affiliation}'")

    def table(self, owner, *others, room=None, **options):
        room = room or self.new_room()
        owner.create(room, **{"membersonly": 1, "whois": "anyone", **options})
        self.admit(room, owner, self.bot)
        for person in others:
            self.admit(room, owner, person.jid)
            person.join(room)
        self.configure_room(room)
        self.daemon.finish()
        self.start()
        return Table(room, [owner, *others])
