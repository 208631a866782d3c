"""Moves through Prosody, beside a slixmpp echo bot."""

import sys
from contextlib import ExitStack

from measure import REPLY, compare, options
from xmpp_stage import open_network

from daemon import ROOT
from people import Table
from playground.process import Process
from playground.prosody import Prosody

settings = options(moves=2000)
with ExitStack() as stack:
    network, folder = open_network(stack, settings.folder)
    server = network.server
    alice, bob = network.person("alice"), network.person("bob")
    table = network.table(alice, bob)

    room = f"echo@{Prosody.rooms}"
    alice.create(room)
    bob.join(room)
    arguments = [server.account("echo"), room, str(server.port), server.authority, REPLY]
    echo = Process(
        [sys.executable, ROOT / "tests/bench/xmpp_echo.py", *arguments], folder / "echo.log"
    )
    stack.callback(echo.stop)
    echo.start()
    echo.wait_until(lambda: "joined" in echo.log())

    compare(network.daemon, table, echo, Table(room, [alice, bob]), settings)
