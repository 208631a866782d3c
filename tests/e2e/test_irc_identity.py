"""Whose a seat is on IRC: an account's, or a nick's for as long as it stays connected."""

import pytest

from irc_servers import RelayingServer


def begin(network, alice, bob):
    table = network.table(alice, bob)
    table.begin(alice, bob)
    table.ask(alice, "!40")
    return table


def come_as(network, table, nick, **how):
    person = network.guest(nick, **how)
    person.join(table.room)
    table.people[1:] = [person]
    return person


def test_a_seat_follows_a_rename_and_not_the_old_nick(irc):
    alice, bob = irc.person("alice"), irc.person("bob")
    table = begin(irc, alice, bob)
    bob.rename("robert")
    impostor = irc.guest("bob")
    impostor.join(table.room)
    assert "nick does not prove that you are the bob" in table.ask(impostor, "!36")
    table.ask(bob, "!36")
    assert irc.notifies(table.ask(alice, "!0"), bob)


def test_after_a_quit_only_the_code_brings_a_seat_back(irc):
    alice, bob = irc.person("alice"), irc.person("bob")
    table = begin(irc, alice, bob)
    bob.hear("codes")
    bob.quit()
    again = come_as(irc, table, "bob")
    assert "Send me !seat and the code" in table.ask(again, "!36")
    assert "send !seat and your code" in again.ask("ultra", "36")
    assert "Open: #1" in again.ask("ultra", bob.code)
    assert again.code != bob.code
    assert "O played 36" in table.ask(again, "!36")
    assert "has been used" in alice.ask("ultra", bob.code)


def test_a_private_game_outside_any_channel(irc):
    irc.start()
    alice = irc.person("alice")
    alice.ask("ultra", "play")
    assert "X played 40" in alice.ask("ultra", "40")
    alice.quit()
    other = irc.guest("alice", user="other")
    assert "no game here" in other.ask("ultra", "resign")
    assert "Open: #1" in other.ask("ultra", alice.code)
    board = other.ask("ultra", "board")
    assert "#1 alice (X) v ultra (O). X played 40" in board
    assert f"X played {board.legal[0]}" in other.ask("ultra", str(board.legal[0]))


def test_a_private_challenge_reaches_someone_in_a_channel(irc):
    alice, bob, carol = irc.person("alice"), irc.person("Bob"), irc.person("carol")
    table = irc.table(alice, bob, carol)
    assert "stands for a day" in alice.ask("ultra", "challenge bob")
    assert "alice challenges you" in bob.hear("ultra")
    bob.ask("ultra", "accept")
    assert "Your move" in alice.hear("ultra")
    assert "no game is on here" in table.ask(carol, "!games")


def test_a_seat_belongs_to_the_account_and_not_to_its_nick(inspircd):
    alice, bob = inspircd.person("alice"), inspircd.person("bob")
    table = begin(inspircd, alice, bob)
    bob.quit()
    impostor = come_as(inspircd, table, "bob")
    assert "you are watching #1" in table.ask(impostor, "!36")
    inspircd.kill()
    inspircd.start()
    phone = come_as(inspircd, table, "phone")
    phone.log_in("bob")
    assert "O played 36" in table.ask(phone, "!36")
    table.ask(alice, "!0")
    phone.log_out()
    assert "you are watching #1" in table.ask(phone, "!1")
    assert alice.code is bob.code is None


def test_a_guest_who_logs_in_keeps_the_seat_for_that_account_alone(inspircd):
    alice, bob = inspircd.person("alice"), inspircd.guest("bob")
    table = begin(inspircd, alice, bob)
    bob.hear("codes")
    bob.register("robert")
    assert "O played 36" in table.ask(bob, "!36")
    bob.log_out()
    bob.register("other")
    assert "you are watching #1" in table.ask(bob, "!resign")
    assert "not a seat code of mine" in bob.ask("ultra", bob.code)


def test_private_boards_follow_a_guest_who_has_logged_in_and_reconnected(inspircd):
    alice, bob = inspircd.person("alice"), inspircd.guest("bob")
    table = inspircd.table(alice, bob)
    table.ask(alice, "!set boards results")
    table.begin(alice, bob)
    bob.hear("ultra")
    bob.register("bob")
    bob.ask("ultra", "games")
    phone = inspircd.another_device(bob)
    phone.ask("ultra", "games")
    alice.say("ultra", "40")
    assert "X played 40" in phone.hear("ultra")


def test_an_account_can_be_an_admin(inspircd):
    inspircd.daemon.sections["bot"]["admins"] = "Carol@irc.localhost"
    alice, carol = inspircd.person("alice"), inspircd.guest("carol")
    table = inspircd.table(alice, carol)
    assert "moderators" in table.ask(carol, "!set prefix ?")
    carol.register("carol")
    assert "as in ?help" in table.ask(carol, "!set prefix ?")
    carol.say(table.room, "?admin leave")
    alice.await_line("^:ultra!.* PART :?#games")


@pytest.mark.parametrize("mode", ["g", "R"])
def test_someone_who_refuses_private_messages_is_told_in_the_channel(inspircd, mode):
    bob = inspircd.guest("bob")
    bob.command(f"MODE bob +{mode}", " MODE bob ")
    bob.join("#games")
    inspircd.configure_room("#games")
    inspircd.daemon.start()
    inspircd.await_ready()
    bob.say("#games", "!play")
    bob.hear_until("#games", "bob: my private message did not reach you")
    assert len(bob.ask("#games", "!board").raw) == 5
    assert inspircd.daemon.query("SELECT 1 FROM player WHERE seat_code IS NOT NULL") == []

    bob.command(f"MODE bob -{mode}", " MODE bob ")
    assert "I am sending you a new code" in bob.ask("#games", "!seat")
    bob.hear("codes")
    bob.command(f"MODE bob +{mode}", " MODE bob ")
    assert "I am sending you #1 privately" in bob.ask("#games", "!board")
    assert "and then write to me privately" in bob.hear("#games")
    assert "Open: #1" in bob.ask("#games", bob.code)


def test_in_a_quiet_channel_they_can_play_by_asking_for_the_board(inspircd):
    alice, bob = inspircd.person("alice"), inspircd.person("bob")
    bob.command("MODE bob +g", " MODE bob ")
    table = inspircd.table(alice, bob)
    table.ask(alice, "!set boards results")
    table.begin(bob, alice)
    bob.hear_until(table.room, "did not reach you")
    assert 40 in bob.ask(table.room, "!board").legal
    bob.say(table.room, "!40")
    alice.hear_until("ultra", "X played 40")
    bob.send("ACCEPT ultra")
    bob.ask("ultra", "games")
    alice.say("ultra", "36")
    bob.hear_until("ultra", "O played 36")


def test_a_nick_that_is_ranked_twice_is_explained_and_its_code_joins_the_two(irc):
    alice, ben = irc.person("alice"), irc.person("ben")
    table = irc.table(alice, ben)

    def lose(person):
        table.begin(alice, person)
        for ply, cell in enumerate([40, 36, 0, 1, 9, 4, 37, 10, 11, 18]):
            irc.daemon.await_empty_outbox()
            table.ask([alice, person][ply % 2], f"!{cell}")
        table.ask(person, "!resign")

    lose(ben)
    ben.hear("codes")
    ben.quit()
    again = come_as(irc, table, "ben")
    lose(again)
    top = table.ask(again, "!top")
    assert "ben (you)" in top
    assert "ben is listed more than once" in top
    again.ask("ultra", ben.code)
    assert table.ask(again, "!top").text.count("ben") == 1


def test_people_who_speak_by_relaymsg_play_unrated_and_keep_their_seats(daemon):
    with RelayingServer() as server:
        daemon.sections["irc"] = {
            "host": "127.0.0.1",
            "port": server.port,
            "tls": "no",
            "nick": "ultra",
            "rooms": "#games",
        }
        daemon.start()
        daemon.await_log("joined #games")
        server.ask("erin/tg", "!games", "no game is on")
        server.ask("dana/tg", "!challenge erin/tg", "casual")
        server.ask("erin/tg", "!accept", "Your move")
        server.ask("dana/tg", "!40", "X played 40")
        server.ask("erin/tg", "!36", "you are watching #1", bridge="impostor")
        server.ask("erin/tg", "!set prefix ?", "moderators")
        daemon.await_empty_outbox()
        daemon.finish()
        daemon.start()
        daemon.await_log("joined #games")
        server.ask("erin/tg", "!36", "O played 36")
        server.ask("dana/tg", "!board", "O played 36")
        assert server.targets == {"#games"}
        daemon.finish()
