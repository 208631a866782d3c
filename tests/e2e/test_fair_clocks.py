"""A player is charged only for time in which they could see the position and the bot could take
their move, and nothing that a player controls stops their own clock."""

import re
import time

import pytest

from faults import WallClock, frozen
from test_any_network import on

MINUTE, HOUR, DAY = 60, 3600, 86400
SHORT_CLOCK = "0.1+0"
# Longer than that clock.
OUTAGE_SECONDS = 7.5

everywhere = on("prosody", "matrix", "inspircd")


def begin(table, x, o, clock):
    """Makes the first moves, which are free, so that X's clock is running. X can play 0, O then 1,
    and X then 9."""
    table.ask(x, f"!challenge {o.name} {clock}")
    table.ask(o, "!accept")
    table.ask(x, "!40")
    table.ask(o, "!36")


def play(table, person, cell):
    person.say(table.room, f"!move {cell}")
    return await_move(table, person, cell)


def await_move(table, listener, cell):
    while f"played {cell}." not in (message := listener.hear(table.room)):
        assert "on time" not in message
    return message


def seconds_left(board, side):
    minutes, seconds = re.search(rf"\b{side} (\d+):([\d.]*\d)", board.text).groups()
    return MINUTE * int(minutes) + float(seconds)


def await_flag(daemon):
    daemon.wait_until(lambda: daemon.query("SELECT 1 FROM game WHERE ending = 7"), 15)


@everywhere
def test_a_step_of_the_wall_clock_neither_takes_time_nor_gives_any(network, alice, bob):
    clock = WallClock(network.daemon)
    table = network.table(alice, bob)
    begin(table, alice, bob, "5+0")
    for person, side, cell, step in [(alice, "X", 0, 10 * MINUTE), (bob, "O", 1, -20 * MINUTE)]:
        network.daemon.await_empty_outbox()
        clock.step(step)
        time.sleep(2)
        assert 290 <= seconds_left(play(table, person, cell), side) <= 298


@everywhere
def test_a_flag_still_falls_after_a_step_back(network, alice, bob):
    clock = WallClock(network.daemon)
    begin(network.table(alice, bob), alice, bob, "0.05+0")
    clock.step(-40 * DAY)
    await_flag(network.daemon)


@everywhere
def test_a_step_of_forty_days_ends_no_untimed_game_and_no_challenge(network, alice, bob, carol):
    clock = WallClock(network.daemon)
    table = network.table(alice, bob, carol)
    begin(table, alice, bob, "")
    table.ask(bob, "!challenge carol")
    clock.step(40 * DAY)
    assert "#2 bob (X) v carol (O)" in table.ask(carol, "!accept")
    assert "#1 X played 0" in table.ask(alice, "!0")


@everywhere
def test_a_move_made_at_once_while_the_daemon_is_stopped_is_in_time(network, alice, bob):
    table = network.table(alice, bob)
    begin(table, alice, bob, SHORT_CLOCK)
    network.daemon.await_empty_outbox()
    with frozen(network.daemon):
        alice.say(table.room, "!0")
        time.sleep(OUTAGE_SECONDS)
    assert seconds_left(await_move(table, alice, 0), "X") > 3


@everywhere
def test_a_move_made_at_once_while_the_disk_is_full_costs_no_game(network, alice, bob):
    table = network.table(alice, bob)
    begin(table, alice, bob, SHORT_CLOCK)
    network.daemon.await_empty_outbox()
    with network.daemon.full_disk():
        alice.say(table.room, "!0")
        network.daemon.await_log("cannot write to the database")
        time.sleep(OUTAGE_SECONDS)
    # Matrix brings the move again. Elsewhere it is lost, and she is shown her board again.
    board = alice.hear_until(table.room, " played ")[-1]
    if "played 36" in board:
        board = play(table, alice, 0)
    assert "X played 0" in board
    assert seconds_left(board, "X") > 2


@on("irc")
def test_a_disk_that_fills_just_as_a_board_arrives_costs_no_game(network, alice, bob):
    """The board's receipt cannot be stored either."""
    table = network.table(alice, bob)
    begin(table, alice, bob, SHORT_CLOCK)
    network.daemon.await_empty_outbox()
    # The bot waits a moment before it stores a receipt.
    play(table, alice, 0)
    with network.daemon.full_disk():
        bob.hear_until(table.room, "X played 0")
        assert "could not save" in bob.ask(table.room, "!1")
    await_move(table, bob, 0)
    assert seconds_left(play(table, bob, 1), "O") > 2


@on("prosody", "matrix", "irc", "inspircd")
def test_a_board_that_a_mute_holds_starts_no_clock(network, alice, bob, carol):
    table = network.table(carol, alice, bob)
    begin(table, alice, bob, SHORT_CLOCK)
    network.mute(carol, table.room, sparing=[alice, bob])
    alice.say(table.room, "!0")
    time.sleep(OUTAGE_SECONDS)
    network.unmute(carol, table.room)
    await_move(table, bob, 0)
    assert seconds_left(play(table, bob, 1), "O") > 3


@everywhere
@pytest.mark.parametrize("how", ["mute", "kick"])
def test_a_player_who_silences_the_bot_on_their_turn_loses_on_time(network, alice, bob, how):
    begin(table := network.table(alice, bob), alice, bob, SHORT_CLOCK)
    getattr(network, how)(alice, table.room)
    await_flag(network.daemon)


@everywhere
def test_a_player_who_mutes_the_bot_before_their_board_comes_loses_on_time(network, alice, bob):
    table = network.table(bob, alice)
    begin(table, alice, bob, SHORT_CLOCK)
    network.mute(bob, table.room, sparing=[alice])
    alice.say(table.room, "!0")
    await_flag(network.daemon)
    assert network.daemon.moves() == [40, 36, 0]


@on("matrix")
def test_under_stock_limits_a_refusal_is_urgent_and_nothing_starves(network, alice, bob, carol):
    """The server allows a message in 5 s, and two other games want every one of them."""
    dave = network.person("dave")
    table = network.table(alice, bob)
    others = {person: network.table(person).room for person in (carol, dave)}
    boards = {person: person.ask(room, "!play") for person, room in others.items()}
    begin(table, alice, bob, "1+0")
    network.limit_the_bot()
    network.spend_the_bots_burst(table.room)

    def answer_boards():
        for person, room in others.items():
            if board := boards.pop(person, None):
                person.say(room, f"!{board.legal[0]}")
            boards[person] = next((m for m in person.take_unread(room) if " played " in m), None)

    answer_boards()
    network.daemon.wait_until(lambda: all(len(network.daemon.moves(game)) == 2 for game in (1, 2)))
    bob.say(table.room, "!help")
    alice.say(table.room, "!move 80")
    start, waits, heard = time.monotonic(), {}, []
    while len(waits) < 3 and time.monotonic() - start < 90:
        answer_boards()
        heard += alice.take_unread(table.room)
        for part in ("alice: 80", "!help more", "My server limits"):
            if any(part in message for message in heard):
                waits.setdefault(part, time.monotonic() - start)
        if "alice: 80" in waits and len(network.daemon.moves(3)) == 2:
            alice.say(table.room, "!0")
            network.daemon.await_moves([40, 36, 0], 3)
        time.sleep(0.2)
    print(waits)
    assert waits["alice: 80"] < 30
    assert waits["!help more"] < 75
    assert sum("My server limits" in message for message in heard) == 1


@everywhere
def test_a_clocked_game_stays_in_a_room_that_turns_to_results(network, alice, bob):
    table = network.table(alice, bob)
    begin(table, alice, bob, "1+0")
    assert "finished here" in table.ask(alice, "!set boards results")
    assert "X played 0" in table.ask(alice, "!0")
    assert "O played 1" in table.ask(bob, "!1")


@everywhere
def test_a_player_is_warned_once_of_a_low_clock(network, alice, bob):
    table = network.table(alice, bob)
    begin(table, alice, bob, "0.15+0")
    assert re.search(r"alice: you have \d seconds? left in #1", table.hear().text)
    table.ask(alice, "!0")
    table.ask(bob, "!1")
    assert "bob (O) wins on time" in table.hear()


@everywhere
def test_a_daily_reminder_goes_to_the_direct_chat_of_a_player_who_has_left(network, alice, bob):
    table = network.table(bob, alice, **network.showing_addresses)
    alice.ask(alice.direct(), "games")
    begin(table, alice, bob, "1d")
    network.stop()
    network.leave(alice, table.room)
    network.daemon.change("UPDATE uptime SET served = served + ?", 20 * HOUR * 1000)
    network.daemon.change("UPDATE game SET due = due - ?", 20 * HOUR * 1000)
    network.start()
    # Daily deadlines are looked at once a minute, and before each command.
    alice.say(alice.direct(), "rules")
    bob.ask(table.room, "!games")
    alice.hear_until(alice.direct(), "still your move in #1")
