"""The web board: a crowd of spectators beside a bare Node.js broadcaster, XMPP behind that crowd,
taps while Synapse holds the bot back, and the size of the page."""

import argparse
import gzip
import http.client
import json
import os
import random
import re
import resource
import socket
import statistics
import struct
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from match import Game
from measure import BLOCK, Subject
from xmpp_stage import open_network

from daemon import ROOT, Daemon
from matrix_network import MatrixNetwork
from people import PATIENCE, Table
from playground.process import Process, free_port
from playground.synapse import Synapse
from web_site import WebSite, key_in

SO_TIMESTAMPNS = 35
# For so long after a move nothing is read, which leaves the cores to the server.
QUIET_SECONDS = 0.1
PLIES = 2 * BLOCK
BUSY_GAMES, BUSY_ROUNDS, ROUND_SECONDS = 10, 25, 3


class Reader:
    """An event stream. The kernel stamps what arrives, so it does not matter when it is read."""

    def __init__(self, port, game, headers):
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
        self.socket.sendall(
            f"GET /api/games/{game}/events HTTP/1.1\r\nHost: 127.0.0.1\r\n{lines}\r\n".encode()
        )
        self.await_event(b"")

    def await_event(self, part):
        """The next event with that part, and when it came. If more came behind it, as a heartbeat
        may, the stamp is of that, and the time is None."""
        data = b""
        while True:
            more, notes, _, _ = self.socket.recvmsg(65536, socket.CMSG_SPACE(16))
            assert more, data
            data += more
            body = re.sub(rb"(?:^|\r\n)[0-9A-Fa-f]+\r\n", b"", data).removesuffix(b"\r\n")
            for event in re.finditer(rb"data: .*\n\n", body):
                if part in event[0] and data.endswith(b"\r\n"):
                    if event.end() < len(body) or not notes:
                        return event[0], None
                    seconds, nanoseconds = struct.unpack("qq", notes[0][2])
                    return event[0], seconds + nanoseconds / 1e9

    def close(self):
        self.socket.close()


def long_game(seed):
    """The first moves of a random game that goes on after them."""
    chance, game = random.Random(seed), Game()
    while len(game.moves) < PLIES:
        game.play(chance.choice(game.legal()))
        game = game if game.score is None else Game()
    return game.moves


def spread(port, body, headers, readers, ply):
    """Posts a move. Returns its event, and the seconds until the last reader had it, or None."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.connect()
        time.sleep(0.01)
        start = time.time()
        connection.request("POST", "/api/command", body, headers)
        time.sleep(QUIET_SECONDS)
        answer = json.load(connection.getresponse())
    assert answer.get("ok"), answer
    events, times = zip(*(r.await_event(b'"step":%d,' % (ply + 1)) for r in readers), strict=True)
    return events[0], None if None in times else max(times) - start


class PageGame:
    """A game in a room, whose two players tap their moves."""

    def __init__(self, site, table, players, seed):
        board = table.begin(*table.people)
        self.site, self.table, self.players = site, table, players
        self.number, self.key = int(re.match(r"#(\d+)", board.text)[1]), key_in(board.text)
        self.moves, self.ply = long_game(seed), 0

    def tap(self, readers):
        ply, self.ply = self.ply, self.ply + 1
        body = json.dumps({"text": f"!move #{self.number} {self.moves[ply]}"}).encode()
        return spread(self.site.port, body, self.players[ply % 2].headers, readers, ply)


def sign_in(site, people):
    for person in people:
        person.say(person.direct(), "!web")
    return [site.member(person.hear_until(person.direct(), "/#")[-1].text) for person in people]


def milliseconds(trips, percentile):
    known = [trip for trip in trips if trip is not None]
    return 1000 * statistics.quantiles(known, n=100, method="inclusive")[percentile - 1]


def print_table(title, names, rows):
    print(f"\n{title:40}{names[0]:>9}{names[1]:>9}{'ratio':>8}")
    for name, (first, second) in rows.items():
        print(f"{name:40}{first:9.2f}{second:9.2f}{first / second:8.2f}")
    print(f"load {os.getloadavg()[0]:.1f}", flush=True)


def weigh_page(site, game):
    """Each file is compressed by itself, as a proxy would do it."""
    names = [file.name for file in (ROOT / "src/web/page").iterdir() if file.suffix != ".html"]
    answers = [site.visitor().get(f"/page/{name}") for name in names]
    answers.append(site.visitor().get(f"/games/{game}"))
    assert {answer.status for answer in answers} == {200}
    plain = sum(len(answer.body) for answer in answers)
    packed = sum(len(gzip.compress(answer.body, 6)) for answer in answers)
    print(
        f"\nthe page: {len(answers)} files, {plain / 1000:.1f} kB, {packed / 1000:.1f} kB by gzip"
    )


class Crowd:
    """The same number of spectators on utttd and on Node.js."""

    def __init__(self, stack, size):
        self.network, folder = open_network(stack)
        self.site, self.size = WebSite(self.network.daemon), size
        self.network.daemon.command[:0] = ["prlimit", "--nofile=1024:"]
        people = self.network.person("alice"), self.network.person("bob")
        self.table = self.network.table(*people, whois="anyone")
        self.players = sign_in(self.site, self.table.people)
        self.port = free_port()
        script = ROOT / "tests/bench/web_broadcaster.mjs"
        node = Process(["node", script, str(self.port)], folder / "node.log")
        stack.callback(node.stop)
        node.start()
        node.wait_until(lambda: "listening" in node.log())
        self.subjects = Subject(self.network.daemon), Subject(node)
        self.empty = [subject.megabytes() for subject in self.subjects]
        self.ours, self.theirs, self.events = [], [], []
        self.repeated = 0
        stack.callback(self._disperse)

    def _disperse(self):
        for reader in self.ours + self.theirs:
            reader.close()

    def _gather(self, game):
        """Those of the last game go first, and utttd takes a second to notice that."""
        self._disperse()
        time.sleep(2)
        key = {"X-Game-Key": game.key}
        self.ours = [Reader(self.site.port, game.number, key) for _ in range(self.size)]
        self.theirs = [Reader(self.port, game.number, key) for _ in range(self.size)]

    def _tap(self):
        event, seconds = self.game.tap(self.ours)
        self.events.append(event)
        self.table.hear()
        return seconds

    def _repeat(self):
        """Node.js sends the very events that utttd has just sent."""
        count, self.repeated = self.repeated, self.repeated + 1
        return spread(self.port, self.events[count], {}, self.theirs, count % PLIES)[1]

    def play(self, seed):
        if self.ours:
            self.table.ask(self.table.people[0], "!resign")
            self.table.unread()
        self.game = PageGame(self.site, self.table, self.players, seed)
        self._gather(self.game)
        for _ in range(PLIES // BLOCK):
            self.subjects[0].block(self._tap)
            self.subjects[1].block(self._repeat)

    def report(self):
        both = self.subjects
        print_table(
            f"{self.size} spectators, {len(self.events)} moves",
            ("utttd", "Node.js"),
            {
                "to the last spectator, median, ms": [milliseconds(s.trips, 50) for s in both],
                "95th percentile, ms": [milliseconds(s.trips, 95) for s in both],
                "CPU per move, ms": [1000 * s.cpu / len(s.trips) for s in both],
                "resident memory, MiB": [s.megabytes() for s in both],
                "before the spectators came, MiB": self.empty,
            },
        )
        print(
            f"the median event has {statistics.median(map(len, self.events)):.0f} bytes; "
            f"{sum(s.trips.count(None) for s in both)} moves met a heartbeat, and were not timed"
        )

    def restart_prosody(self):
        """The move after that is typed in the room, and must reach every spectator."""
        network, room, game = self.network, self.table.room, Game()
        network.server.stop()
        network.server.start()
        start = time.monotonic()
        network.daemon.await_log(f"joined {room}", 2)
        seconds = time.monotonic() - start
        for cell in self.game.moves:
            game.play(cell)
        cell = game.legal()[0]
        alice = network.another_device(self.table.people[0], room)
        alice.say(room, f"!move {cell}")
        alice.hear_until(room, f"played {cell}")
        for reader in self.ours:
            reader.await_event(b'"step":%d,' % (PLIES + 1))
        files = len(list((self.subjects[0].folder / "fd").iterdir()))
        print(
            f"\nwith {files} files open, and a soft limit of 1024 at its start, the bot was back in "
            f"its room {seconds:.1f} s after Prosody; a move there reached all {len(self.ours)}"
        )


def crowd_beside_node(options):
    with ExitStack() as stack:
        crowd = Crowd(stack, options.spectators)
        for seed in range(options.games):
            crowd.play(seed)
        crowd.report()
        crowd.restart_prosody()
        weigh_page(crowd.site, crowd.game.number)


class MatrixBot:
    """A daemon of its own, with games in Matrix rooms whose players each have a page open."""

    def __init__(self, stack, server, folder, games):
        self.network = network = MatrixNetwork(server, Daemon(folder))
        network.daemon.env = None
        stack.callback(network.close)
        stack.callback(network.daemon.finish)
        site = WebSite(network.daemon)
        people = [network.person("alice"), network.person("bob")]
        tables = [Table(people[0].create(), people) for _ in range(games)]
        for table in tables:
            people[1].act(table.room, "join")
            network.configure_room(table.room)
        network.start()
        players = sign_in(site, people)
        self.games = [PageGame(site, table, players, seed) for seed, table in enumerate(tables)]
        self.pages = {
            game: [
                stack.enter_context(closing(Reader(site.port, game.number, player.headers)))
                for player in players
            ]
            for game in self.games
        }
        self.trips = []

    def tap(self, index):
        game = self.games[index]
        self.trips.append(game.tap([self.pages[game][1 - game.ply % 2]])[1])


def taps_under_stock_limits():
    """The idle bot has one game and no limit, so it has nothing left to do when a tap comes."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=ROOT / "build")))
        server = Synapse(folder / "synapse")
        stack.callback(server.stop)
        server.start()
        busy = MatrixBot(stack, server, folder / "busy", BUSY_GAMES)
        idle = MatrixBot(stack, server, folder / "idle", 1)
        busy.network.limit_the_bot()
        half = BUSY_GAMES // 2
        turns = [(busy, index) for index in range(BUSY_GAMES)]
        turns = [*turns[:half], (idle, 0), *turns[half:], (idle, 0)]
        start = time.monotonic()
        for count, (bot, index) in enumerate(turns * BUSY_ROUNDS):
            time.sleep(max(0, start + count * ROUND_SECONDS / len(turns) - time.monotonic()))
            bot.tap(index)
        print_table(
            "from a tap to the opponent's page",
            (f"{BUSY_GAMES} games", "idle"),
            {
                "median, ms": [milliseconds(bot.trips, 50) for bot in (busy, idle)],
                "95th percentile, ms": [milliseconds(bot.trips, 95) for bot in (busy, idle)],
            },
        )
        boards = sum(len(g.table.people[0].take_unread(g.table.room)) for g in busy.games)
        print(f"Synapse let {boards} boards through for the {len(busy.trips)} moves of those games")


def main():
    parser = argparse.ArgumentParser(prog="tests/bench/run web", description=__doc__)
    parser.add_argument("--spectators", type=int, default=2000)
    parser.add_argument("--games", type=int, default=4, help=f"that they watch, of {PLIES} moves")
    parser.add_argument("--only", choices=["crowd", "matrix"])
    options = parser.parse_args()
    if min(options.spectators, options.games) < 1:
        parser.error("--spectators and --games must be at least 1")
    resource.setrlimit(resource.RLIMIT_NOFILE, resource.getrlimit(resource.RLIMIT_NOFILE)[1:] * 2)
    if options.only != "matrix":
        crowd_beside_node(options)
    if options.only != "crowd":
        taps_under_stock_limits()


main()
