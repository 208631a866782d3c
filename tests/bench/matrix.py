"""Moves through Synapse, beside a matrix-nio echo bot; then ten games under stock limits."""

import itertools
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from measure import REPLY, compare, options

from daemon import ROOT, Daemon
from matrix_network import MatrixNetwork
from people import Table
from playground.process import Process
from playground.synapse import Synapse

OPENING = [40, 36, 0, 4, 37, 9, 1, 10, 11, 18]


def beside_echo(network, people, folder, stack):
    table = network.table(*people)
    room = people[0].create()
    people[1].act(room, "join")
    peer = network.account("echo").user
    arguments = [network.server.tls_url, peer, room, network.server.authority, REPLY]
    echo = Process(
        [sys.executable, ROOT / "tests/bench/matrix_echo.py", *arguments], folder / "echo.log"
    )
    stack.callback(echo.stop)
    echo.start()
    echo.wait_until(lambda: "joined" in echo.log())
    for person in people:
        person.await_membership(room, peer)
        person.bots.add(peer)
    compare(network.daemon, table, echo, Table(room, people), settings)


def under_stock_limits(network, people):
    """Each of ten games gets a move every 3 s, whether or not its board has come."""
    tables, games = [], []
    # The bot declines an invitation from someone who has five rooms without a game.
    for _ in range(10):
        tables.append(network.table(*people))
        games.append(tables[-1].begin(*people).state["game"])
    network.limit_the_bot()
    start = time.monotonic()
    for ply, (cell, person) in enumerate(zip(OPENING, itertools.cycle(people), strict=False)):
        time.sleep(max(0, start + 3 * ply - time.monotonic()))
        for table in tables:
            person.say(table.room, f"!move {cell}")
    end = time.monotonic()
    boards = 0
    for table in tables:
        boards += 1
        while people[0].hear(table.room, 120).state["moves"] != OPENING:
            boards += 1
    stored = sum(len(network.daemon.moves(game)) for game in games)
    print(
        f"stock limits: {stored} of {10 * len(OPENING)} moves stored, {boards} boards sent, "
        f"every room had its latest {time.monotonic() - end:.0f} s after the last move"
    )


settings = options(moves=500)
with ExitStack() as stack:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=ROOT / settings.folder)))
    server = Synapse(folder / "synapse")
    stack.callback(server.stop)
    server.start()
    network = MatrixNetwork(server, Daemon(folder / "bot"))
    network.daemon.env = None
    stack.callback(network.close)
    stack.callback(network.daemon.finish)
    people = [network.person("alice"), network.person("bob")]
    beside_echo(network, people, folder, stack)
    under_stock_limits(network, people)
