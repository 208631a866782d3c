"""Moves through Prosody, beside a slixmpp echo bot."""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from measure import REPLY, compare, options

from daemon import ROOT, Daemon
from people import Table
from playground.process import Process
from playground.prosody import Prosody
from xmpp_network import XmppNetwork
from xmpp_servers import ProsodyForTests

settings = options(moves=2000)
with ExitStack() as stack:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=ROOT / settings.folder)))
    server = ProsodyForTests(folder / "prosody")
    stack.callback(server.stop)
    server.start()
    network = XmppNetwork(server, Daemon(folder / "bot"))
    network.daemon.env = None
    stack.callback(network.close)
    stack.callback(network.daemon.finish)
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

    compare(network.daemon, table, echo, Table(room, [alice, bob]), settings, (0.7, 0.7, 1.25))
