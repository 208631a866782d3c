"""Logging in to Matrix, and a homeserver that is slow, down or senseless."""

import itertools
import threading
from contextlib import closing

import pytest

from daemon import ENVIRONMENT, run
from faults import Relay, Tunnel, frozen
from matrix_meddler import Meddler
from playground.process import free_port
from playground.synapse import Synapse

# Legal in this order, from the start.
OPENING = [40, 36, 0, 4, 37, 9]


@pytest.fixture
def network(matrix):
    return matrix


@pytest.fixture
def alice(network):
    return network.person("alice")


def use_token(network, tmp_path):
    (tmp_path / "token").write_text(network.bot_session.token + "\n")
    del network.options["password"]
    network.options["token_file"] = tmp_path / "token"


def test_the_login_is_kept_and_no_secret_is_logged(network, meddler):
    for _ in range(3):
        network.start()
        network.daemon.kill()
    assert meddler.count("/login") == 1
    assert len(network.bot_devices()) == 1
    assert network.daemon.database.stat().st_mode & 0o777 == 0o600
    log = network.daemon.log_path.read_text()
    assert "secret" not in log
    assert "syt_" not in log


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"password": "wrong"}, "check user and password"),
        ({"ca_file": None}, "set ca_file"),
        ({"homeserver": "closed"}, "check homeserver"),
    ],
)
def test_a_failed_login_says_what_to_do(network, change, advice):
    network.options.update(change)
    if network.options["ca_file"] is None:
        del network.options["ca_file"]
    if network.options["homeserver"] == "closed":
        network.options["homeserver"] = f"http://127.0.0.1:{free_port()}"
    network.daemon.start()
    network.daemon.await_log(advice)
    check = run("--config", network.daemon.config, "--check", "--connect")
    assert (check.returncode, advice in check.stdout) == (78, True)
    assert advice in network.daemon.only_log_line()


def test_a_check_tries_each_room_and_leaves_no_device(network, alice):
    network.configure_room(alice.create(encrypted=True) + "?via=localhost")
    network.daemon.write_config()
    check = run("--config", network.daemon.config, "--check", "--connect")
    assert (check.returncode, "joined; it is encrypted" in check.stdout) == (0, True)
    network.configure_room(alice.create("private_chat"))
    network.daemon.write_config()
    check = run("--config", network.daemon.config, "--check", "--connect")
    assert (check.returncode, "invite the bot" in check.stdout) == (78, True)
    assert len(network.bot_session.request("GET", "/devices")["devices"]) == 1


def test_the_homeserver_is_discovered(network, alice):
    del network.options["homeserver"]
    with Tunnel(network.server.tls_port) as tunnel:
        plain = {key: value for key, value in ENVIRONMENT.items() if "proxy" not in key.lower()}
        network.daemon.env = {**plain, "https_proxy": f"http://127.0.0.1:{tunnel.port}"}
        network.start()
        assert "#1" in alice.ask(alice.direct(), "play")
        assert tunnel.asked[:2] == ["localhost:443", f"127.0.0.1:{network.server.tls_port}"]


def test_a_dead_token_from_a_file_is_explained_without_spinning(network, meddler, alice, tmp_path):
    use_token(network, tmp_path)
    network.start()
    alice.ask(alice.direct(), "play")
    network.bot_session.request("POST", "/logout")
    alice.say(alice.direct(), "40")
    network.daemon.await_log("put a new one in token_file")
    # A request may have been under way beside the one that was refused.
    alice.say(alice.direct(), "talk")
    requests = len(meddler.paths)
    for number in range(20):
        alice.say(alice.direct(), f"talk {number}")
    assert len(meddler.paths) == requests


@pytest.mark.parametrize("sent", [True, False])
def test_a_kill_right_after_a_move_leaves_one_move_and_one_reply(network, meddler, alice, sent):
    table = network.table(alice)
    table.ask(alice, "!play")
    network.daemon.await_empty_outbox()
    before = meddler.count("/send/")
    meddler.rules["/send/"] = lambda ask: meddler.hang(sent and ask())
    meddler.rules["/sync"] = lambda ask: (
        meddler.hang() if meddler.count("/send/") > before else ask()
    )
    alice.say(table.room, "!40")
    network.daemon.wait_until(lambda: meddler.count("/send/") > before)
    board = table.hear() if sent else None
    network.daemon.kill()
    meddler.rules.clear()
    network.start()
    board = board or table.hear()
    assert board.state["moves"] == network.daemon.moves()
    assert table.unread() == []
    assert len(table.ask(alice, f"!{board.legal[0]}").state["moves"]) == 4


def test_a_direction_counts_although_its_board_was_acknowledged_after_it(network, meddler, alice):
    answered, acknowledged = threading.Event(), threading.Event()

    def acknowledge_late(ask):
        reply = ask()
        answered.wait()
        return reply

    def echo_later_still(ask):
        if "X played 40" not in str(reply := ask()):
            return reply
        acknowledged.wait()
        return ask()

    meddler.rules["/sync"] = echo_later_still
    table = network.table(alice)
    table.ask(alice, "!play")
    network.daemon.await_empty_outbox()
    meddler.rules["/send/"] = acknowledge_late
    cell = table.ask(alice, "!40").legal[0]
    alice.say(table.room, "!move nw")
    answered.set()
    network.daemon.await_empty_outbox()
    acknowledged.set()
    assert f"X played {cell}" in table.hear()


def test_under_stock_limits_each_game_gets_its_latest_board(network, meddler, alice):
    bob = network.person("bob")
    tables = [network.table(alice, bob) for _ in range(5)]
    for table in tables:
        table.begin(alice, bob)
    network.daemon.await_empty_outbox()
    network.limit_the_bot()
    network.spend_the_bots_burst(tables[0].room)
    for cell, person in zip(OPENING, itertools.cycle([alice, bob]), strict=False):
        for table in tables:
            person.say(table.room, f"!{cell}")
            if (cell, table) == (40, tables[0]):
                network.daemon.await_log("override_ratelimit")
                # However long the moves take, nothing gets through meanwhile. If the fifth board
                # did, the refusal would rightly come before the sixth.
                meddler.rules["/send/"] = lambda _: (429, b"Slow down", ("Retry-After", "1"))
            if cell == 37:
                bob.say(table.room, "!move 99")
    for game in range(1, 6):
        network.daemon.await_moves(OPENING, game)
    meddler.rules.clear()
    heard = [alice.hear_until(table.room, "O played 9") for table in tables]
    assert all(message.state for messages in heard for message in messages)
    assert sum(map(len, heard)) < 30
    assert network.daemon.log().count("override_ratelimit") == 1


def test_a_wait_that_the_server_asks_for_holds_for_all_rooms(network, meddler, alice):
    table = network.table(alice)
    chat = alice.direct()
    for place in (table.room, chat):
        alice.await_welcome(place)
    meddler.rules["/send/"] = lambda _: (429, b"Slow down", ("Retry-After", "600"))
    welcomes = meddler.count("/send/")
    alice.say(table.room, "!play")
    network.daemon.await_log("override_ratelimit")
    alice.say(chat, "play")
    for number in range(20):
        alice.say(table.room, f"talk {number}")
    network.daemon.wait_until(lambda: network.daemon.query("SELECT count(*) FROM game") == [(2,)])
    assert meddler.count("/send/") == welcomes + 1


@pytest.mark.parametrize("fault", ["down", "slow", "nonsense"])
def test_xmpp_goes_on_while_synapse_is(network, meddler, prosody, alice, fault):
    ann = prosody.person("ann")
    network.options["timeout_seconds"] = 2
    network.start()
    prosody.await_ready()
    chat = alice.direct()
    alice.ask(chat, "play")
    meddler.rules["/"] = {
        "down": lambda _: (503, b""),
        "slow": meddler.hang,
        "nonsense": lambda _: (200, b"[" * 100000),
    }[fault]
    before = len(meddler.paths)
    alice.say(chat, "40")
    board = ann.ask(ann.direct(), "play")
    while len(meddler.paths) == before or not board.is_over:
        board = ann.ask(ann.direct(), "play" if board.is_over else str(board.legal[0]))
    meddler.rules.clear()
    meddler.closed.set()
    assert "X played 40" in alice.hear(chat)


@pytest.mark.parametrize(
    ("nonsense", "paths"),
    [
        (b"<html>\xff\0", ["/versions", "/device_signing", "/signatures", "/sendToDevice"]),
        (b'{"next_batch": "s1', ["/login", "/sync", "/join", "/send/"]),
        ({"next_batch": 5, "versions": {}, "user_id": []}, ["/versions", "/login", "/sync"]),
        ({}, ["/keys/upload", "/keys/query", "/keys/claim", "/join", "/send/"]),
    ],
)
def test_any_answer_may_be_nonsense(make_matrix, synapse, nonsense, paths):
    network = make_matrix(encrypted=True)
    with closing(Meddler(synapse.port)) as meddler:
        network.options["homeserver"] = meddler.url
        for path in paths:
            lies = itertools.cycle([True, False, False, False, False])
            meddler.rules[path] = lambda ask, lies=lies: (200, nonsense) if next(lies) else ask()
        alice = network.person("alice")
        network.start()
        # In the clear, so that the bot is the first to need keys.
        alice.post(alice.direct(), {"msgtype": "m.text", "body": "play"})
        assert "#1" in alice.hear(alice.direct())
        assert "X played 40" in alice.ask(alice.direct(), "40")
        assert all(map(meddler.count, paths))


def test_a_waiting_reply_goes_out_after_an_outage_with_no_news(network, meddler, alice):
    table = network.table(alice)
    meddler.rules["/send/"] = lambda _: (502, b"")
    alice.say(table.room, "!play")
    network.daemon.wait_until(lambda: meddler.count("/send/"))
    meddler.rules["/sync"] = lambda _: (502, b"")
    alice.say(table.room, "talk")
    network.daemon.await_log("cannot sync")
    meddler.rules.clear()
    assert "#1" in table.hear()
    network.daemon.wait_until(lambda: meddler.count("timeout=0"))


def test_matrix_goes_on_while_xmpp_is_silent_or_down(network, prosody, alice):
    with Relay(prosody.server.port) as relay:
        prosody.options["port"] = relay.port
        network.start()
        prosody.await_ready()
        chat = alice.direct()
        relay.losing.update({"to bot", "from bot"})
        board = alice.ask(chat, "play")
        prosody.server.stop()
        relay.cut()
        while relay.visits < 3 and not board.is_over:
            board = alice.ask(chat, str(board.legal[0]))
        assert board.state["moves"] == network.daemon.moves()


def test_a_restart_of_synapse_and_an_expired_token_lose_nothing(make_matrix, tmp_path):
    server = Synapse(tmp_path / "synapse")
    server.start()
    try:
        network = make_matrix(server, encrypted=True)
        alice = network.person("alice")
        network.start()
        chat = alice.direct()
        alice.ask(chat, "play")
        network.daemon.await_empty_outbox()
        server.stop()
        network.daemon.await_log("cannot sync")
        server.start()
        board = alice.ask(chat, "40")
        devices = network.bot_devices()
        network.daemon.await_empty_outbox()
        # The logout takes the bot's device away, and her client would then give it no key.
        with frozen(network.daemon):
            alice.post(chat, {"msgtype": "m.notice", "body": "This answers its waiting sync."})
            alice.say(chat, str(board.legal[0]))
            network.bot_session.request("POST", "/logout/all")
        assert f"X played {board.legal[0]}" in alice.hear(chat)
        assert "logs in again" in network.daemon.log()
        assert network.bot_devices() == devices
    finally:
        server.stop()
