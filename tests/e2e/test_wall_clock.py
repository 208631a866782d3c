"""The bot's wall clock is stepped, and its server's is not. Commands keep their true age."""

import time

import pytest

from faults import Relay, WallClock
from test_any_network import on

DAY = 24 * 3600
steps = pytest.mark.parametrize("step", [40 * DAY, -40 * DAY])


def age_of_last_command(daemon, clock):
    """In seconds, as the bot has it."""
    [(sent,)] = daemon.query("SELECT max(time) FROM seen")
    return time.time() + clock.offset - sent / 1000


@on("prosody", "omemo", "matrix", "megolm", "inspircd")
def test_live_commands_are_played_after_every_step(network):
    clock = WallClock(network.daemon)
    alice, bob = network.person("alice"), network.person("bob")
    table = network.table(alice, bob)
    board = table.begin(alice, bob)
    for ply, step in enumerate([600, -1200, 40 * DAY, -80 * DAY]):
        clock.step(step)
        cell = board.legal[-1]
        board = table.ask([alice, bob][ply % 2], f"!move {cell}")
        assert f"played {cell}" in board


@on("prosody", "matrix")
@steps
def test_a_command_sent_while_the_bot_was_down_keeps_its_age(network, step):
    clock = WallClock(network.daemon)
    alice = network.person("alice")
    table = network.table(alice)
    alice.say(table.room, "the archive is not empty")
    network.stop()
    alice.say(table.room, "!play")
    sent = time.monotonic()
    time.sleep(3)
    clock.step(step)
    network.start()
    assert "#1 alice (X)" in table.hear()
    assert age_of_last_command(network.daemon, clock) == pytest.approx(
        time.monotonic() - sent, abs=2.5
    )


@steps
def test_a_server_that_does_not_tell_its_time_is_caught_up_on_after_a_step(ejabberd, step):
    clock = WallClock(ejabberd.daemon)
    alice = ejabberd.person("alice")
    with Relay(ejabberd.server.port) as relay:
        ejabberd.options["port"] = relay.port
        ejabberd.start()
        clock.step(step)
        alice.ask(ejabberd.bot, "rules")
        relay.losing.add("to bot")
        alice.say(ejabberd.bot, "play")
        relay.cut()
        assert "#1 alice" in alice.hear_until(ejabberd.bot, "#1")[-1]
