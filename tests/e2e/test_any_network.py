"""Conversations that must go the same way on every network."""

import random

import pytest

DAY = 24 * 3600 * 1000


def on(*networks):
    return pytest.mark.parametrize("network", networks, indirect=True)


# These are long, and the tests of each cipher play whole games through a kill.
unencrypted = on("prosody", "matrix", "ngircd")
# ngIRCd has no accounts, and IRC has no archive, edits or replies.
with_accounts = on("prosody", "omemo", "matrix", "megolm", "inspircd")
with_archive = on("prosody", "matrix")
with_message_ids = on("prosody", "omemo", "matrix", "megolm")


@pytest.fixture
def chance(request, chance):
    """Under stock flood limits each board is slow, and this seed ends a game within 36 moves."""
    slow = request.node.callspec.params["network"] == "ngircd"
    return random.Random(34706) if slow else chance


def let_days_pass(network, days):
    network.stop()
    network.daemon.change("UPDATE game SET due = due - ?", days * DAY)
    network.start()


@unencrypted
def test_two_people_finish_a_game_while_a_third_watches(network, alice, bob, carol, chance):
    table = network.table(alice, bob, carol)
    table.begin(alice, bob)
    board = table.ask(alice, "!move 42")
    assert "X played 42" in board
    assert board.legal == list(range(54, 63))
    carol.say(table.room, "ooh, 55 looks good")
    assert "carol: you are watching #1; it is bob's move" in table.ask(carol, "!move 55")
    carol.say(table.room, "!weather Oslo")
    ending = table.play_out(board, bob, alice, chance)
    network.check_board_again(table, carol, ending)
    assert table.unread() == []


@unencrypted
def test_one_person_finishes_a_game_against_the_bot(network, alice, chance):
    network.start()
    chat = alice.direct()
    # Talk that came before any command would be answered with the welcome.
    assert alice.unread(chat) == []
    assert "not a command" in alice.ask(chat, "40 minutes, brb")
    board = alice.ask(chat, "play")
    played = []
    while not board.is_over:
        played.append(chance.choice(board.legal))
        board = alice.ask(chat, str(played[-1]))
    assert network.daemon.moves()[::2] == played
    assert alice.unread(chat) == []


def test_interleaved_games_keep_their_own_moves(network, alice, bob, carol):
    dave = network.person("dave")
    table = network.table(alice, bob, carol, dave)
    table.begin(alice, bob)
    table.begin(carol, dave)
    for person, cell in [(alice, 40), (carol, 4), (dave, 37), (bob, 36), (carol, 9), (alice, 0)]:
        table.ask(person, f"!{cell}")
    assert network.daemon.moves(1) == [40, 36, 0]
    assert network.daemon.moves(2) == [4, 37, 9]


def test_a_move_notifies_the_player_on_turn_and_nobody_else(network, alice, bob):
    table = network.table(alice, bob)
    table.begin(alice, bob)
    table.ask(bob, "!name The Rook")
    board = table.ask(alice, "!move 40")
    assert network.notifies(board, bob)
    assert not network.notifies(board, alice)
    assert "alice" not in board


@with_accounts
def test_someone_absent_accepts_later_and_an_unanswered_challenge_expires(
    network, alice, bob, carol
):
    table = network.table(alice, carol)
    table.ask(alice, f"!challenge {network.address(bob)}")
    table.ask(alice, "!challenge carol")
    let_days_pass(network, 0.4)
    assert "#1 alice (X) v bob" in bob.ask(bob.direct(), "!accept")
    assert "#1 alice (X) v bob" in table.hear()
    let_days_pass(network, 0.7)
    assert "#2 has expired" in table.ask(carol, "!accept")
    assert "no such challenge" in table.hear()


def test_a_game_without_first_moves_can_be_cancelled_and_does_not_stay(network, alice, bob):
    table = network.table(alice, bob)
    table.begin(alice, bob)
    assert "#1 is cancelled, with no result" in table.ask(bob, "!cancel")
    table.begin(alice, bob)
    table.ask(alice, "!40")
    let_days_pass(network, 4)
    assert "#2 is cancelled, with no result: O made no first move" in table.ask(alice, "!games")


@with_accounts
def test_a_player_goes_on_from_another_device(network, alice, bob):
    table = network.table(alice, bob)
    table.begin(alice, bob)
    table.ask(alice, "!40")
    table.people[1] = phone = network.another_device(bob, table.room)
    assert "O played 36" in table.ask(phone, "!36")


def test_games_and_challenges_outlast_a_kill(network, alice, bob, carol):
    table = network.table(alice, bob, carol)
    table.begin(alice, bob)
    table.ask(alice, "!40")
    table.ask(bob, "!challenge carol")
    network.kill()
    network.start()
    assert "O played 36" in table.ask(bob, "!36")
    assert "#2 bob (X) v carol (O)" in table.ask(carol, "!accept")


@with_archive
def test_moves_sent_while_the_bot_is_down_are_played_once(network, alice, bob):
    table = network.table(alice, bob)
    table.begin(alice, bob)
    alice.ask(alice.direct(), "play")
    network.daemon.kill()
    alice.say(table.room, "!move 40")
    for number in range(120):
        bob.say(table.room, f"talk {number}")
    bob.say(table.room, "!move 36")
    alice.say(alice.direct(), "80")
    network.start()
    assert "O played 36" in alice.hear_until(table.room, "O played")[-1]
    assert "X played 80" in alice.hear(alice.direct())
    network.daemon.kill()
    network.start()
    assert alice.unread(table.room) == alice.unread(alice.direct()) == []
    assert network.daemon.moves() == [40, 36]


def test_a_spectator_cannot_fill_the_room(network, alice, bob, carol):
    table = network.table(alice, bob, carol)
    table.begin(alice, bob)
    for cell in range(10):
        carol.say(table.room, f"!move {cell}")
    assert len(table.unread()) == 1


@unencrypted
def test_a_whole_game_in_words(network, alice, bob, chance):
    table = network.table(alice, bob)
    table.ask(alice, "!set style words")
    ending = table.play_out(table.begin(alice, bob), alice, bob, chance)
    assert ending.text.replace("\n… ", " ").isascii()
    assert "|" not in ending


@with_message_ids
def test_only_a_refused_move_can_be_corrected(network, alice, bob):
    table = network.table(alice, bob)
    table.begin(alice, bob)
    played = alice.say(table.room, "!move 40")
    table.hear()
    refused = bob.say(table.room, "!move 40")
    assert "40 is taken" in table.hear()
    assert "O played 36" in table.ask(bob, "!move 36", edits=refused)
    assert "an edit cannot change it" in table.ask(alice, "!move 0", edits=played)
    assert network.daemon.moves() == [40, 36]


@with_message_ids
def test_a_reply_picks_the_game_and_must_be_to_its_latest_board(network, alice, bob):
    table = network.table(alice, bob)
    first = table.ask(alice, "!play")
    table.ask(alice, "!play")
    assert "Name the game" in table.ask(alice, "!40")
    board = table.ask(alice, "!40", reply_to=first)
    assert "#1 X played 40" in board
    assert "old board" in table.ask(alice, f"!{board.legal[0]}", reply_to=first)


def test_only_moderators_change_the_prefix(network, alice, bob):
    table = network.table(alice, bob)
    assert "only this room's moderators" in table.ask(bob, "!set prefix ?")
    table.ask(alice, "!set prefix ?")
    assert "e.g. ?move " in table.ask(bob, "?play")


@unencrypted
def test_a_moderator_ends_a_game_and_locks_the_style(network, alice, bob, carol):
    table = network.table(alice, bob, carol)
    table.begin(bob, carol)
    assert "only this room's moderators can end" in table.ask(bob, "!end #1")
    assert "#1 was ended by a moderator" in table.ask(alice, "!end #1")
    assert "only moderators can now change" in table.ask(alice, "!set lock on")
    assert "only this room's moderators" in table.ask(bob, "!set style words")


@unencrypted
def test_a_block_stops_challenges_until_it_is_lifted(network, alice, bob):
    table = network.table(alice, bob)
    table.ask(bob, "!challenge alice")
    assert "your challenge #1 was declined" in table.ask(alice, "!block")
    assert "you have blocked bob" in table.hear()
    assert "alice takes no games from you" in table.ask(bob, "!challenge alice")
    assert "bob is no longer blocked" in table.ask(alice, "!unblock bob")
    table.begin(bob, alice)


@on("prosody", "matrix")
def test_a_loop_of_challenges_brings_few_direct_messages(network, alice, bob):
    network.start()
    alice.ask(alice.direct(), "rules")
    for attempt in range(5):
        answer = bob.ask(bob.direct(), f"challenge {network.address(alice)}")
        assert ("could not tell them" in answer) == (attempt >= 3)
        bob.ask(bob.direct(), "cancel")
    assert len(alice.unread(alice.direct())) == 6
    assert "You have blocked bob" in alice.ask(alice.direct(), "block")
    assert "takes no games" in bob.ask(bob.direct(), f"challenge {network.address(alice)}")
