"""IRC channels: getting in, what is said there, and how much the bot says."""

import re
import socket

import pytest

from irc_people import COLOUR, COMPASS
from irc_servers import Znc
from people import PATIENCE
from test_operating import reload


@pytest.fixture
def alice(irc):
    return irc.person("alice")


def test_a_refusing_channel_is_explained_once_and_an_invitation_opens_it(irc, alice):
    for room, mode in [("#keyed", "+k sesame"), ("#wrong", "+k other"), ("#shut", "+i")]:
        alice.join(room)
        alice.mode(room, mode)
    irc.configure_room("#Keyed")
    irc.options.update(rooms="#Keyed, #wrong, #shut", room_keys="#keyed sesame, #wrong hunter2")
    irc.start()
    irc.daemon.await_log("Wrong channel key): put its key in room_keys")
    irc.daemon.await_log("Invited users only): invite the bot")
    alice.ask("#keyed", "!play")
    alice.send("INVITE ultra #shut")
    irc.daemon.await_log("joined #shut")
    assert "no game #1 to see here" in irc.person("bob").ask("ultra", "board #1")
    assert irc.daemon.log().count("warning") == 2
    assert not re.search("sesame|hunter2|other", irc.daemon.log())


def test_a_channel_that_the_bot_is_forwarded_to_is_named_and_left(inspircd):
    alice = inspircd.guest("alice")
    alice.join("#spill")
    alice.join("#games")
    alice.mode("#games", "+lL 1 #spill")
    inspircd.options["rooms"] = "#games"
    inspircd.daemon.start()
    alice.await_line("^:ultra!.* PART :?#spill")
    assert "#games: sent the bot on to #spill" in inspircd.daemon.log()


def test_nicks_with_marks_in_them_are_called_bare(irc):
    one, other = irc.guest("rob[m]", user="one"), irc.guest("rob|away", user="other")
    table = irc.table(one, other)
    assert table.ask(one, "!challenge rob|away").text.startswith("rob|away: rob[m] challenges")
    assert irc.notifies(table.ask(other, "!accept"), one)
    assert irc.notifies(table.ask(one, "!40"), other)


def test_an_invited_channel_is_kept_through_a_restart_but_not_a_kick(irc, alice):
    alice.join("#den")
    irc.start()
    alice.send("INVITE ultra #den")
    irc.daemon.await_log("joined #den")
    alice.mode("#den", "+k sesame")
    alice.ask("#den", "!play")
    alice.hear("codes")
    irc.kill()
    irc.start()
    irc.daemon.await_log("joined #den")
    alice.send("KICK #den ultra")
    irc.daemon.await_log("forgotten until an invitation")
    irc.daemon.wait_until(lambda: not irc.daemon.stored("channel:"))
    alice.mode("#den", "-k sesame")
    alice.send("INVITE ultra #den")
    irc.daemon.await_log("joined #den", 2)
    assert "#1 X played 40" in alice.ask("#den", "!40")


def test_a_reload_changes_the_channels_and_keeps_the_seats(irc, alice):
    irc.table(alice).ask(alice, "!play")
    alice.join("#club")
    irc.options["rooms"] = "#club"
    reload(irc.daemon)
    alice.await_line("^:ultra!.* PART #games")
    irc.daemon.await_log("joined #club")
    irc.options["rooms"] = "#club, #GAMES"
    reload(irc.daemon)
    irc.daemon.await_log("joined #GAMES")
    assert "#1 X played 40" in alice.ask("#games", "!40")


def test_allow_keeps_out_strangers_but_not_those_in_a_channel(irc, alice):
    irc.daemon.sections["bot"]["allow"] = "example.org"
    mallory = irc.person("mallory")
    irc.table(alice)
    mallory.join("#den")
    mallory.send("INVITE ultra #den")
    irc.daemon.await_log("ignored an invitation to #den: mallory is not in allow")
    assert "bot is private" in mallory.ask("ultra", "play")
    assert "#1 alice (X)" in alice.ask("ultra", "play")


def test_no_answer_takes_more_than_five_lines_of_a_channel(irc, alice):
    irc.daemon.sections["bot"]["style"] = "emoji"
    bob = irc.person("bob")
    table = irc.table(alice, bob)
    table.begin(alice, bob)
    assert "would flood this room" in table.ask(bob, "!set style text")
    assert "react" not in table.ask(bob, "!help move")
    commands = "40,play 5+3,play,games,help,help more,help move,help set,rules,set,resign #1,stats"
    for command in [
        *commands.split(","),
        "top",
        "history",
        "replay #1",
        "export #1",
        "cancel #2",
        "cancel #3",
        "puzzle",
        "board",
    ]:
        alice.say(table.room, f"!{command}")
        lines = [line for message in table.unread() for line in message.raw]
        assert 1 <= len(lines) <= 5, command


def test_a_quiet_channel_has_its_games_played_in_private(irc, alice):
    bob = irc.person("bob")
    table = irc.table(alice, bob)
    table.ask(alice, "!set boards results")
    assert "Your board comes in a private message" in table.begin(alice, bob)
    alice.hear("ultra")
    alice.ask("ultra", "40")
    assert irc.notifies(bob.hear_until("ultra", "X played 40")[-1], bob)
    bob.say("ultra", "resign")
    ending = table.hear()
    assert ending.is_over
    assert irc.notifies(ending, alice)


def test_a_move_is_made_from_the_names_on_the_board(irc, alice):
    bob = irc.person("bob")
    table = irc.table(alice, bob)
    board = table.begin(alice, bob)
    for ply, cell in enumerate([0, 1, 9, 4, 36, 7, 63, 44]):
        assert cell in board.legal
        irc.daemon.await_empty_outbox()
        board = table.ask([alice, bob][ply % 2], f"!move {COMPASS[cell // 9]} {COMPASS[cell % 9]}")
    assert irc.daemon.moves() == [0, 1, 9, 4, 36, 7, 63, 44]


def test_typed_colours_and_latin_1_are_read_and_never_come_back(irc, alice):
    table = irc.table(alice)
    table.ask(alice, "!play")
    assert "X played 4." in table.ask(alice, "\x02!move\x02 \x0304,014\x03")
    alice.send(b"PRIVMSG #games :!name Ren\xe9e")
    assert "shown as Renée" in table.hear()
    answer = table.ask(alice, "!challenge \x01ACTION \x0304red\x0f\u2028QUIT")
    assert "nobody here is called ACTION red QUIT" in answer.raw[0]
    alice.say(table.room, "\x01ACTION !help\x01")
    alice.say("ultra", "\x01VERSION\x01")
    alice.send("NOTICE ultra :help")
    assert table.unread() == alice.unread("ultra") == []


def test_long_text_is_split_between_characters_and_arrives_whole(irc, matrix, alice):
    bob = matrix.person("bob")
    irc.start()
    matrix.await_ready()
    code = alice.ask("ultra", "challenge").text.rpartition(": ")[2]
    bob.ask(bob.direct(), code)
    alice.hear("ultra")
    bob.say(bob.direct(), "!say " + "🎲é" * 100 + "\nQUIT")
    lines = [message.text for message in alice.hear_until("ultra", "QUIT")]
    assert len(lines) > 1
    assert "🎲é" * 100 + " QUIT”" in "".join(line.removeprefix("… ") for line in lines)
    assert max(len(line.encode()) for line in alice.lines) <= 510


def test_colours_are_left_out_where_they_are_forbidden(inspircd):
    alice = inspircd.person("alice")
    table = inspircd.table(alice)
    coloured = table.ask(alice, "!play")
    alice.mode(table.room, "+c")
    plain = table.ask(alice, "!play")
    assert all(COLOUR.search(line) for line in coloured.raw[:4])
    assert plain.raw[:4] == coloured.text.split("\n")[:4]


def test_a_channel_history_runs_no_command(inspircd):
    alice = inspircd.person("alice")
    alice.join("#games")
    alice.mode("#games", "+H 10:1h")
    alice.say("#games", "!play")
    bob = inspircd.person("bob")
    table = inspircd.table(bob)
    bob.await_line("PRIVMSG #games :!play")
    assert table.unread() == []


def test_what_a_bouncer_replays_runs_no_command(irc, alice):
    with Znc(irc.server.plain_port) as znc:
        irc.options.update(port=znc.port, tls="no", password="ultra/test:secret")
        table = irc.table(alice)
        assert "#1 alice" in table.ask(alice, "!play")
        alice.hear("codes")
        irc.stop()
        alice.say(table.room, "!play")
        alice.say("ultra", "play")
        # Once the bouncer has answered this, it holds the two lines before.
        alice.command("PRIVMSG ultra :\x01VERSION\x01", "NOTICE alice")
        irc.start()
        assert table.unread() == alice.unread("ultra") == []
        irc.daemon.finish()

        # It does replay them, since it was told to keep them.
        visitor = socket.create_connection(("127.0.0.1", znc.port), PATIENCE)
        with visitor, visitor.makefile() as lines:
            visitor.sendall(b"PASS ultra/test:secret\r\nNICK ultra\r\nUSER ultra 0 * :u\r\n")
            assert any(re.search("PRIVMSG #games :.*!play", line) for line in lines)


def test_an_irc_user_finishes_a_game_against_a_matrix_user(irc, matrix, alice, chance):
    bob = matrix.person("bob")
    table = irc.table(alice)
    matrix.await_ready()
    places = {alice: table.room, bob: bob.direct()}
    alice.say(table.room, bob.ask(places[bob], "challenge").text.split("\n")[-1])
    bob.hear(places[bob])
    mover, other, played = bob, alice, []
    while not (boards := {who: who.hear(place) for who, place in places.items()})[bob].is_over:
        assert boards[alice].legal == boards[bob].legal
        assert len(boards[alice].raw) == 5
        assert irc.notifies(boards[alice], alice) == (mover is alice)
        played.append(chance.choice(boards[mover].legal))
        mover.say(places[mover], f"!{played[-1]}")
        mover, other = other, mover
    assert boards[alice].is_over
    assert irc.daemon.moves() == played
