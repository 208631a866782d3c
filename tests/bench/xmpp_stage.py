"""A private Prosody and the bot's account on it, for the benchmarks that play through XMPP."""

import tempfile
from pathlib import Path

from daemon import ROOT, Daemon
from xmpp_network import XmppNetwork
from xmpp_servers import ProsodyForTests


def open_network(stack, within="build", uploads=False):
    """Returns it with its folder. Both last as long as the stack."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=ROOT / within)))
    server = ProsodyForTests(folder / "prosody", uploads=uploads)
    stack.callback(server.stop)
    server.start()
    network = XmppNetwork(server, Daemon(folder / "bot"))
    # The tests' environment turns GLib's own allocator off.
    network.daemon.env = None
    stack.callback(network.close)
    stack.callback(network.daemon.finish)
    return network, folder
