"""A bot that may not speak in a room keeps its messages, and knows who has silenced it."""

import hashlib
import time

import pytest

from live_console import await_true
from test_any_network import on
from test_forgetting import traces

MUTED = "the bot may not speak there"


def silencers(daemon):
    return list(daemon.stored("silencer:").values())


def digest(network, person):
    """What is stored in place of the identity, which ends in the address, of someone who played."""
    keys = [key for (key,) in network.daemon.query("SELECT key FROM identity")]
    (identity,) = [key for key in keys if key.endswith(network.address(person))]
    return hashlib.sha256(identity.encode()).hexdigest()[:32]


@on("prosody", "ejabberd", "matrix", "megolm", "irc", "inspircd")
def test_a_board_waits_until_the_bot_may_speak_and_holds_up_no_other_room(network):
    alice, bob = network.person("alice"), network.person("bob")
    table = network.table(alice)
    other = network.invite(bob, "other")
    network.daemon.await_log(f"joined {other}")
    table.ask(alice, "!play")
    network.mute(alice, table.room)
    alice.say(table.room, "!40")
    network.daemon.wait_until(network.daemon.moves)
    network.daemon.await_log(MUTED)
    assert "#2 bob (X)" in bob.ask(other, "!play")
    network.unmute(alice, table.room)
    assert "X played 40" in alice.hear(table.room, patience=10)
    assert table.unread() == []
    assert network.daemon.log().count(MUTED) == 1
    assert silencers(network.daemon) == []


@on("matrix", "inspircd")
def test_a_held_board_and_who_muted_the_bot_outlast_a_kill(network):
    alice = network.person("alice")
    table = network.table(alice)
    table.ask(alice, "!play")
    network.mute(alice, table.room)
    alice.say(table.room, "!40")
    network.daemon.wait_until(lambda: len(network.daemon.moves()) == 2)
    network.daemon.kill()
    network.start()
    network.daemon.await_log(MUTED)
    assert silencers(network.daemon) == [digest(network, alice)]
    network.unmute(alice, table.room)
    assert "X played 40" in table.hear()


def test_a_moderated_xmpp_room_holds_a_board_through_a_kill(prosody):
    alice = prosody.person("alice")
    table = prosody.table(alice, whois="anyone")
    table.ask(alice, "!play")
    alice.configure(table.room, moderatedroom=1)
    prosody.mute(alice, table.room)
    alice.say(table.room, "!40")
    prosody.daemon.wait_until(lambda: len(prosody.daemon.moves()) == 2)
    prosody.daemon.kill()
    prosody.start()
    prosody.unmute(alice, table.room)
    assert "X played 40" in table.hear()


@on("prosody", "matrix", "inspircd")
@pytest.mark.parametrize("how", ["mute", "kick"])
def test_the_bot_knows_who_has_silenced_it(network, how):
    alice = network.person("alice")
    network.start()
    room = network.invite(alice, "den")
    network.daemon.await_log(f"joined {room}")
    alice.ask(room, "!play")
    getattr(network, how)(alice, room)
    network.daemon.wait_until(lambda: silencers(network.daemon))
    assert silencers(network.daemon) == [digest(network, alice)]


@on("prosody", "matrix", "inspircd")
def test_whoever_has_silenced_the_bot_can_be_forgotten(network):
    zelda, daemon = network.person("zelda"), network.daemon
    network.start()
    room = network.invite(zelda, "den")
    daemon.await_log(f"joined {room}")
    zelda.ask(room, "!play")
    network.kick(zelda, room)
    daemon.wait_until(lambda: silencers(daemon))
    zelda.say(zelda.direct(), "forget")
    zelda.say(zelda.direct(), "forget yes")
    zelda.hear_until(zelda.direct(), "I have forgotten you")
    await_true(lambda: not traces(daemon, ["zelda"]))


@pytest.mark.parametrize(
    ("network", "mode"),
    [("irc", "b ultra!*@*"), ("inspircd", "b m:ultra!*@*"), ("inspircd", "b R:ultra")],
    indirect=["network"],
)
def test_a_ban_or_a_quiet_on_the_bot_holds_its_board(network, mode):
    alice = network.person("alice")
    table = network.table(alice)
    coloured = table.ask(alice, "!play")
    alice.mode(table.room, f"+{mode}")
    alice.say(table.room, "!40")
    network.daemon.await_log(MUTED)
    network.daemon.wait_until(lambda: silencers(network.daemon))
    alice.mode(table.room, f"-{mode}")
    board = alice.hear(table.room, patience=4)
    assert "X played 40" in board
    assert "\x03" in coloured.raw[0]
    assert "\x03" in board.raw[0]


def test_a_forbidden_word_is_no_mute(inspircd):
    alice = inspircd.person("alice")
    table = inspircd.table(alice)
    alice.mode(table.room, "+g *Usage*")
    assert table.ask(alice, "!help rules").text == "…"
    inspircd.daemon.await_log("refused for what it says")
    assert "#1 alice (X)" in table.ask(alice, "!play")


@on("matrix")
def test_a_muted_room_costs_the_server_no_request(network, meddler):
    alice = network.person("alice")
    table = network.table(alice, power_level_content_override={"events_default": 50})
    alice.say(table.room, "!play")
    network.daemon.wait_until(lambda: network.daemon.query("SELECT 1 FROM outbox"))
    time.sleep(2)
    assert meddler.count("/send/") == 0


def test_a_direct_chat_that_mutes_the_bot_has_its_messages_dropped(matrix):
    alice = matrix.person("alice")
    matrix.start()
    chat = alice.create("private_chat", invite=[matrix.bot], is_direct=True)
    alice.await_membership(chat, matrix.bot)
    matrix.mute(alice, chat)
    alice.say(chat, "play")
    matrix.daemon.await_log("and is dropped")
    matrix.daemon.await_empty_outbox()
