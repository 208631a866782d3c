"""A Synapse, the bot, and people, as one test sees them."""

from matrix_people import NioPerson
from matrix_strict import StrictClients, StrictPerson
from network import Network
from people import Table
from playground.matrix_api import log_in


class MatrixNetwork(Network):
    """Tests share a server, so each has accounts of its own."""

    def __init__(self, server, daemon, encrypted=False):
        super().__init__(server, daemon)
        self.strict = StrictClients() if encrypted else None
        self.bot_session = self.account("ultra")
        self.bot = self.bot_session.user
        self.options = daemon.sections["matrix"] = {
            "user": self.bot,
            "password": "secret",
            "homeserver": server.tls_url,
            "ca_file": server.authority,
        }

    def account(self, name, user=None):
        session = self.server.register(f"{user or name}.{self.suffix}", "secret", name)
        self.server.lift_limit(session.user)
        return session

    def limit_the_bot(self):
        self.server.administer("DELETE", "/v1/users/{}/override_ratelimit", self.bot)

    def spend_the_bots_burst(self, room):
        """What the stock limit allows at once goes on events that nobody reads."""
        for number in range(10):
            self.bot_session.request(
                "PUT", "/rooms/{}/send/org.example.filler/{}", room, str(number)
            )

    def bot_devices(self):
        """The ids of those that have keys."""
        query = {"device_keys": {self.bot: []}}
        return list(
            self.server.admin.request("POST", "/keys/query", body=query)["device_keys"][self.bot]
        )

    def _connect(self, name, session, sibling=None):
        self.people.append(
            StrictPerson(name, session, self.bot, self.strict, sibling)
            if self.strict
            else NioPerson(name, session, self.bot)
        )
        return self.people[-1]

    def person(self, name, user=None):
        return self._connect(name, self.account(name, user))

    def another_device(self, person, *rooms):
        """The person's connection breaks, and they go on from a second one."""
        device = self._connect(person.name, log_in(self.server.url, person.user, "secret"), person)
        person.disconnect()
        return device

    def address(self, person):
        return person.user

    def notifies(self, message, person):
        """Whether the person's phone would ring: the server says so, where it can read."""
        if self.strict:
            content = message.raw["content"]
            called = content["m.mentions"].get("user_ids", [])
            return content["msgtype"] != "m.notice" and person.user in called
        highlights = person.request("GET", "/notifications?only=highlight")["notifications"]
        return message.id in [item["event"]["event_id"] for item in highlights]

    def _set_bots_level(self, moderator, room, level):
        levels = moderator.request("GET", "/rooms/{}/state/m.room.power_levels", room)
        levels["users"][self.bot] = level
        moderator.set_state(room, "m.room.power_levels", levels)

    def mute(self, moderator, room, sparing=()):
        self._set_bots_level(moderator, room, -1)

    def unmute(self, moderator, room):
        self._set_bots_level(moderator, room, 0)

    def kick(self, moderator, room):
        moderator.act(room, "kick", self.bot)

    def ban(self, moderator, room, person):
        moderator.act(room, "ban", person.user)

    def let_back(self, moderator, room, person):
        moderator.act(room, "unban", person.user)

    def enter(self, person, room):
        person.act(room, "join")

    def leave(self, person, room):
        person.act(room, "leave")

    def invite(self, person, name):
        """Invites the bot to a new room, and returns that."""
        return person.create(name=name, invite=[self.bot])

    def open_room(self, person):
        return person.create()

    def await_departure(self, person, room):
        person.await_membership(room, self.bot, "leave")

    def table(self, *people, **options):
        """Starts the bot if need be, and invites it to a new room of the first person's."""
        room = people[0].create(**options)
        for person in people[1:]:
            if options.get("preset") == "private_chat":
                people[0].act(room, "invite", person.user)
            person.act(room, "join")
        if self.daemon.child is None:
            self.start()
        people[0].act(room, "invite", self.bot)
        for person in people:
            person.await_membership(room, self.bot)
        return Table(room, people)

    def close(self):
        if self.strict:
            self.strict.close()
        else:
            super().close()
