import os
import random
import signal

import pytest

from browser import PHONE
from daemon import ENVIRONMENT, Daemon
from irc_network import IrcNetwork
from irc_servers import Inspircd
from live_console import LiveConsole, await_true
from matrix_meddler import Meddler
from matrix_network import MatrixNetwork
from omemo_network import OmemoNetwork
from playground.ngircd import Ngircd
from playground.synapse import Synapse
from web_page import WebPage
from web_site import WebSite
from xmpp_network import XmppNetwork
from xmpp_servers import LAZY_COLLECTOR, Ejabberd, ProsodyForTests

# Every server here has an authority of its own. Reading the system's would slow each login down.
os.environ["SSL_CERT_FILE"] = ENVIRONMENT["SSL_CERT_FILE"] = os.devnull


def pytest_collection_modifyitems(items):
    """A test that runs on every network leaves its encrypted runs to `tests/run --all`. Each cipher
    has tests of its own."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if parameters.get("network") in ("omemo", "megolm"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def chance():
    return random.Random(81)


@pytest.fixture
def daemon(tmp_path):
    daemon = Daemon(tmp_path / "bot")
    yield daemon
    if daemon.log_path.exists():
        print(daemon.log_path.read_text())
    daemon.finish()


@pytest.fixture
def site(daemon):
    """The web board, with guests. The test starts the daemon."""
    site = WebSite(daemon, guests="yes")
    yield site
    site.close()


@pytest.fixture
def bot(site):
    """A console, beside which the web board runs."""
    with LiveConsole(site.daemon) as bot:
        await_true(lambda: "[web] listening" in bot.log)
        yield bot
    assert bot.status == 0


@pytest.fixture
def browse():
    pages = []

    def browse(size=PHONE, **how):
        pages.append(WebPage(size, **how))
        return pages[-1]

    yield browse
    for page in pages:
        page.close()


@pytest.fixture
def make_xmpp(tmp_path, daemon):
    """Makes a network on a Prosody of its own."""
    networks = []

    def make(title="xmpp", kind=XmppNetwork, settings="", **how):
        folder = tmp_path / f"prosody{len(networks)}"
        server = ProsodyForTests(folder, settings=f"{LAZY_COLLECTOR}\n{settings}", **how)
        networks.append(kind(server, daemon, title))
        server.start()
        return networks[-1]

    yield make
    for network in networks:
        network.close()
        network.server.stop(signal.SIGKILL)


@pytest.fixture
def prosody(make_xmpp):
    return make_xmpp()


@pytest.fixture
def omemo(make_xmpp):
    return make_xmpp(kind=OmemoNetwork)


@pytest.fixture(scope="session")
def ejabberd_server(tmp_path_factory):
    server = Ejabberd(tmp_path_factory.mktemp("ejabberd"))
    server.start()
    yield server
    server.stop(signal.SIGKILL)


@pytest.fixture
def ejabberd(ejabberd_server, daemon):
    network = XmppNetwork(ejabberd_server, daemon)
    yield network
    network.close()


@pytest.fixture(params=["prosody", "ejabberd"])
def xmpp(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def synapse(tmp_path_factory):
    # Its life is short, so it may spend memory to save time.
    server = Synapse(tmp_path_factory.mktemp("synapse"), {"gc_thresholds": [50000, 20, 100]})
    server.start()
    yield server
    server.stop(signal.SIGKILL)


@pytest.fixture
def make_matrix(request, daemon):
    networks = []

    def make(server=None, **how):
        networks.append(MatrixNetwork(server or request.getfixturevalue("synapse"), daemon, **how))
        return networks[-1]

    yield make
    for network in networks:
        network.close()


@pytest.fixture
def matrix(make_matrix):
    return make_matrix()


@pytest.fixture
def megolm(make_matrix):
    """Matrix, where every room is encrypted."""
    return make_matrix(encrypted=True)


@pytest.fixture
def meddler(network):
    meddler = Meddler(network.server.port)
    network.options["homeserver"] = meddler.url
    yield meddler
    meddler.close()


@pytest.fixture
def make_irc(tmp_path, daemon):
    """Makes a network on a server of its own."""
    networks = []

    def make(kind=Ngircd, **how):
        server = kind(tmp_path / f"ircd{len(networks)}", **how)
        networks.append(IrcNetwork(server, daemon))
        server.start()
        return networks[-1]

    yield make
    for network in networks:
        network.close()
        network.server.stop()


@pytest.fixture
def ngircd(make_irc):
    """With its stock flood limits, so a board takes two seconds."""
    return make_irc()


@pytest.fixture
def irc(make_irc):
    return make_irc(flood_limits=False)


@pytest.fixture
def inspircd(make_irc):
    """With services, where the bot and every person have an account."""
    return make_irc(Inspircd)


@pytest.fixture(params=["prosody", "omemo", "matrix", "megolm", "ngircd"])
def network(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def alice(network):
    return network.person("alice")


@pytest.fixture
def bob(network):
    return network.person("bob")


@pytest.fixture
def carol(network):
    return network.person("carol")
