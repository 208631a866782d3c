"""Who plays where: the people, rooms and direct chats for a mix of games."""

import itertools
import random
from collections import Counter
from contextlib import ExitStack

from matrix_network import MatrixNetwork
from matrix_strict import StrictClients
from people import PATIENCE
from web_site import WebSite
from xmpp_network import XmppNetwork

from .clients import MatrixClient, MegolmClient, OmemoClient, XmppClient
from .players import Match, Seat
from .wire import Wire

# In a hundred games. Synapse could not keep up with more.
MIX = {
    "XMPP room": 58,
    "XMPP direct, bot": 11,
    "XMPP direct, two chats": 9,
    "OMEMO room": 2,
    "OMEMO direct, bot": 1,
    "Matrix room": 6,
    "Matrix direct, bot": 3,
    "Megolm room": 1,
    "XMPP and Matrix": 5,
    "Guest, bot": 2,
    "Two guests": 2,
}
GAMES_TO_A_ROOM = {"XMPP": 4, "OMEMO": 2, "Matrix": 2, "Megolm": 2}
# Of the games in rooms.
ONE_IN_SO_MANY_IS_THE_BOTS = 4
LEVELS = ["random", "easy"]
# For the seats of plain XMPP and Matrix in turn: the share of their moves that are tapped on a page.
TAPPING = [1, 0, 0, 0.5, 0, 0, 0]
ONE_IN_SO_MANY_IS_WATCHED = 3


def share_out(games):
    """One of each kind first, and then each where it is most lacking."""
    mix = Counter()
    for _ in range(games):
        mix[min(MIX, key=lambda kind: (mix[kind] / MIX[kind], -MIX[kind]))] += 1
    return mix


class Stage(ExitStack):
    """People have games in several places, but only one in each."""

    def __init__(self, prosody, synapse, daemon, seed):
        super().__init__()
        self.daemon, self.seed = daemon, seed
        self.xmpp, self.matrix = XmppNetwork(prosody, daemon), MatrixNetwork(synapse, daemon)
        self.callback(self.xmpp.close)
        self.callback(self.matrix.close)
        self.xmpp_wire = self.enter_context(Wire(prosody.port))
        self.matrix_wire = self.enter_context(Wire(synapse.tls_port))
        self.xmpp.options["port"] = self.xmpp_wire.port
        self.matrix.options["homeserver"] = f"https://127.0.0.1:{self.matrix_wire.port}"
        self.site = WebSite(daemon, guests="yes")
        self.people = {client: [] for client in GAMES_TO_A_ROOM}
        self.in_direct_chats = Counter()
        self.strict = None
        self.invitations = []
        self.matches = []

    def _connect(self, client, name):
        if client in ("XMPP", "OMEMO"):
            self.xmpp.person_class = XmppClient if client == "XMPP" else OmemoClient
            return self.xmpp.person(name)
        arguments = name, self.matrix.account(name), self.matrix.bot
        if client == "Megolm" and not self.strict:
            log = self.enter_context(self.daemon.log_path.with_name("megolm.log").open("w"))
            self.strict = StrictClients(log)
            self.callback(self.strict.close)
        self.matrix.people.append(
            MegolmClient(*arguments, self.strict)
            if client == "Megolm"
            else MatrixClient(*arguments)
        )
        return self.matrix.people[-1]

    def _some(self, client, count):
        """At least so many people."""
        people = self.people[client]
        while len(people) < count:
            people.append(self._connect(client, f"{client.lower()}{len(people) + 1}"))
        return people

    def _add(self, kind, seats):
        chance = random.Random(f"{self.seed} {len(self.matches)}")
        level = chance.choice(LEVELS) if len(seats) == 1 else None
        seats = chance.sample([*seats, None], 2) if level else seats
        self.matches.append(Match(kind, seats, level, chance))

    def _direct(self, client):
        self.in_direct_chats[client] += 1
        count = self.in_direct_chats[client]
        person = self._some(client, count)[count - 1]
        return Seat(person, person.direct(), True)

    def _xmpp_room(self, client, owner, guests):
        """Half of the plain ones hide addresses, and a third have the bot by invitation."""
        index = len(self.xmpp.rooms) + len(self.invitations)
        room = f"games{index}@{self.xmpp.server.rooms}"
        if client == "OMEMO":
            owner.create(room, membersonly=1, whois="anyone")
            for jid in [self.xmpp.bot, *(guest.jid for guest in guests)]:
                owner.administer(room, f"jid='{jid}' affiliation='member'")
        else:
            owner.create(room, whois="anyone" if index % 2 else "moderators")
        for guest in guests:
            guest.join(room)
        if index % 3 == 1:
            self.invitations.append((owner, room))
        else:
            self.xmpp.configure_room(room)
        return room

    def _matrix_room(self, owner, guests):
        room = owner.create()
        for guest in guests:
            guest.act(room, "join")
        self.matrix.configure_room(room)
        return room

    def _fill_rooms(self, kind, games):
        client = kind.split()[0]
        sizes = [2 - (game % ONE_IN_SO_MANY_IS_THE_BOTS == 1) for game in range(games)]
        for first in range(0, games, GAMES_TO_A_ROOM[client]):
            here = sizes[first : first + GAMES_TO_A_ROOM[client]]
            everyone = self._some(client, sum(here))
            people = sorted(everyone, key=lambda person: len(person.listeners))[: sum(here)]
            if client in ("XMPP", "OMEMO"):
                room = self._xmpp_room(client, people[0], people[1:])
            else:
                room = self._matrix_room(people[0], people[1:])
            seats = (Seat(person, room, False) for person in people)
            for size in here:
                self._add(kind, list(itertools.islice(seats, size)))

    def _open_direct_chats(self, kind, games):
        for game in range(games):
            if kind == "XMPP and Matrix":
                clients = ["XMPP", "Matrix"] if game % 2 else ["Matrix", "XMPP"]
            else:
                clients = kind.split()[:1] * (1 if kind.endswith("bot") else 2)
            self._add(kind, [self._direct(client) for client in clients])

    def _admit_guests(self, kind, games):
        for _ in range(games):
            names = ["Gus"] if kind.endswith("bot") else ["Gus", "Ida"]
            self._add(kind, [Seat(None, None, True, self.site.guest(name), 1) for name in names])

    def _sign_in(self, seat):
        """An XMPP room may know its people by nick alone, so they ask there."""
        person = seat.person
        person.say(seat.place if type(person) is XmppClient else person.direct(), "!web")
        seat.browser = self.site.member(person.sign_in_links.get(timeout=PATIENCE))

    def _hand_out_browsers(self):
        seats = [seat for match in self.matches for seat in match.people]
        plain = [seat for seat in seats if type(seat.person) in (XmppClient, MatrixClient)]
        for seat, share in zip(plain, itertools.cycle(TAPPING), strict=False):
            seat.tapping = share
            if share:
                self._sign_in(seat)
        for match in self.matches[::ONE_IN_SO_MANY_IS_WATCHED]:
            match.spectator = self.site.visitor()

    def _start(self):
        self.daemon.finish()
        self.xmpp.start()
        self.matrix.await_ready()
        self.daemon.await_log("OMEMO fingerprint")

    def set(self, mix):
        """Leaves the daemon running in every place, and no game begun."""
        self._start()
        for kind, games in mix.items():
            if "guest" in kind.lower():
                self._admit_guests(kind, games)
            elif not kind.endswith("room"):
                self._open_direct_chats(kind, games)
        for kind, games in mix.items():
            if kind.endswith("room"):
                self._fill_rooms(kind, games)
        self._start()
        for owner, room in self.invitations:
            owner.invite(room)
            self.daemon.await_log(f"joined {room}")
        for person in self.matrix.people:
            for room in person.listeners:
                person.await_membership(room, self.matrix.bot)
        self._hand_out_browsers()
