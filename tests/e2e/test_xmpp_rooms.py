"""Getting into rooms, and staying in them."""

import pytest

from people import Table
from xmpp_people import MUC


@pytest.fixture
def alice(prosody):
    return prosody.person("alice")


def test_an_absent_room_is_created_and_open(xmpp):
    room = xmpp.new_room()
    xmpp.configure_room(room)
    xmpp.start()
    alice = xmpp.person("alice")
    alice.join(room)
    assert "#1 alice (X) v ultra (O)" in alice.ask(room, "!play")
    assert "?help" in alice.ask(room, "!set prefix ?")


def test_the_bot_returns_after_a_server_restart(prosody, alice):
    table = prosody.table(alice)
    table.ask(alice, "!play")
    prosody.server.stop()
    prosody.server.start()
    prosody.daemon.await_log("joined", 2)
    alice = prosody.another_device(alice, table.room)
    assert "X played 40" in alice.ask(table.room, "!40")


def test_a_self_ping_finds_that_the_room_has_forgotten_the_bot(prosody, alice):
    prosody.options["ping_seconds"] = 1
    table = prosody.table(alice)
    table.ask(alice, "!play")
    alice.say(table.room, "forget the bot")
    assert "X played 40" in table.ask(alice, "!40")
    assert "dropped from the room" in prosody.daemon.log()


def test_a_board_that_bounces_is_sent_again_after_rejoining(prosody, alice):
    table = prosody.table(alice, whois="anyone")
    table.ask(alice, "!play")
    alice.say(table.room, "forget the bot")
    alice.ask(prosody.bot, "40")
    assert "X played 40" in table.hear()


def test_a_late_answer_to_an_old_self_ping_costs_no_board(prosody, alice):
    prosody.options["ping_seconds"] = 1
    table = prosody.table(alice, room=prosody.new_room("stale"))
    prosody.server.wait_until(lambda: "kept back a pong" in prosody.server.log())
    assert "#1 alice (X)" in table.ask(alice, "!play")
    assert "dropped from the room" in prosody.daemon.log()


def test_old_commands_do_not_run(prosody, alice):
    room = prosody.new_room("replay")
    alice.create(room)
    alice.say(room, "!play")
    late = prosody.person("bob")
    late.join(room)
    assert late.await_stanza(lambda xml: xml.findtext("{jabber:client}body") == "!play") is not None
    prosody.configure_room(room)
    for _ in range(2):
        prosody.start()
        assert alice.unread(room) == []
        prosody.daemon.finish()


def test_a_taken_nick_is_varied(xmpp):
    alice = xmpp.person("alice")
    alice.name, alice.bot_nick = "ultra", "ultra2"
    table = xmpp.table(alice)
    assert "#1 ultra (X) v ultra2 (O)" in table.ask(alice, "ultra2: play")
    assert table.unread() == []


def test_a_rewritten_nick_is_followed(prosody, alice):
    alice.bot_nick = "Ultra Bot"
    table = prosody.table(alice, room=prosody.new_room("rewrite"))
    assert "v Ultra Bot (O)" in table.ask(alice, "ultra bot: play")
    assert table.unread() == []
    prosody.daemon.await_empty_outbox()


def test_an_invitation_is_remembered_until_a_kick_and_games_outlast_both(xmpp):
    alice = xmpp.person("alice")
    room = xmpp.new_room()
    xmpp.start()
    alice.create(room, membersonly=1, whois="anyone", passwordprotectedroom=1, roomsecret="sesame")
    alice.invite(room)
    xmpp.daemon.await_log(f"joined {room}")
    alice.ask(room, "!play")
    xmpp.stop()
    xmpp.start()
    xmpp.daemon.await_log(f"joined {room}")

    alice.administer(room, "nick='ultra' role='none'")
    xmpp.daemon.await_log("the bot was removed")
    xmpp.daemon.finish()
    assert xmpp.daemon.query("SELECT key FROM account_state WHERE key LIKE 'room:%'") == []
    xmpp.start()
    alice.ask(xmpp.bot, "rules")  # The server may not have seen the bot's presence until now.
    alice.send(
        f"<message to='{xmpp.bot}'><x xmlns='jabber:x:conference' jid='{room}' password='sesame'/></message>"
    )
    xmpp.daemon.await_log(f"joined {room}")
    assert "X played 40" in alice.ask(room, "!40")
    assert "sesame" not in xmpp.daemon.log_path.read_text()
    assert "no game #1" in xmpp.person("bob").ask(xmpp.bot, "board #1")


def test_an_invitation_that_came_while_the_bot_was_down_is_followed(prosody, alice):
    room = prosody.new_room()
    alice.create(room)
    alice.invite(room)
    alice.say(room, "it has been invited")
    prosody.start()
    prosody.daemon.await_log(f"joined {room}")


def test_a_room_that_has_vanished_is_not_made_again_for_an_old_invitation(xmpp):
    alice = xmpp.person("alice")
    room = xmpp.new_room()
    xmpp.start()
    alice.create(room, membersonly=1, persistentroom=0)
    alice.invite(room)
    xmpp.daemon.await_log(f"joined {room}")
    alice.ask(room, "!play")
    since = len(alice.stanzas)
    xmpp.daemon.finish()
    alice.await_stanza(lambda xml: xml.get("type") == "unavailable", since)
    alice.leave(room)
    xmpp.start()
    xmpp.daemon.await_log("no longer exists")
    xmpp.daemon.finish()
    assert "joined" not in xmpp.daemon.log()
    assert xmpp.daemon.query("SELECT key FROM account_state WHERE key LIKE 'room:%'") == []


@pytest.mark.parametrize("listed_first", [True, False])
def test_a_room_taken_off_the_list_is_left_whatever_invitations_there_were(
    prosody, alice, listed_first
):
    room = prosody.new_room()
    alice.create(room, passwordprotectedroom=1, roomsecret="sesame")
    prosody.options["rooms"] = room if listed_first else ""
    prosody.start()
    if listed_first:
        prosody.daemon.await_log("it needs a password")
    alice.invite(room)
    prosody.daemon.await_log(f"joined {room}")
    prosody.daemon.finish()

    prosody.options["rooms"] = room
    prosody.start()
    prosody.daemon.await_log(f"joined {room}")
    prosody.daemon.finish()

    prosody.options["rooms"] = ""
    prosody.start()
    alice.ask(prosody.bot, "rules")
    assert room not in prosody.daemon.log()
    assert prosody.daemon.query("SELECT key FROM account_state WHERE key LIKE 'room:%'") == []


def test_a_room_that_is_listed_again_is_not_caught_up_on(prosody, alice):
    table = prosody.table(alice)
    table.ask(alice, "!play")
    prosody.stop()
    prosody.options["rooms"] = ""
    prosody.daemon.start()
    alice.ask(prosody.bot, "rules")
    alice.say(table.room, "!40")
    prosody.daemon.finish()
    prosody.options["rooms"] = table.room
    prosody.start()
    assert table.unread() == []


def test_the_operator_limits_who_may_invite_and_write(prosody, alice):
    prosody.daemon.sections["bot"]["allow"] = "localhost"
    prosody.start()
    stranger = prosody.person("sam", domain="other.test")
    stranger.create("theirs@rooms.other.test")
    stranger.invite("theirs@rooms.other.test")
    prosody.daemon.await_log("ignored an invitation to theirs@")
    assert "This bot is private" in stranger.ask(prosody.bot, "play")
    room = prosody.new_room()
    alice.create(room)
    alice.invite(room)
    prosody.daemon.await_log(f"joined {room}")
    assert "joined theirs" not in prosody.daemon.log()


def test_an_invitation_to_a_persons_address_does_not_silence_them(prosody, alice):
    prosody.start()
    prosody.person("mallory").send(
        f"<message to='{prosody.bot}'><x xmlns='jabber:x:conference' jid='{alice.jid}'/></message>"
    )
    prosody.daemon.await_log("invited to alice")
    assert "#1 alice (X)" in alice.ask(prosody.bot, "play")


def invite_directly(person, room):
    person.send(
        f"<message to='{person.bot}'><x xmlns='jabber:x:conference' jid='{room}'/></message>"
    )


def test_an_invitation_may_come_before_the_membership(prosody, alice):
    room = prosody.new_room()
    alice.create(room, membersonly=1)
    prosody.start()
    invite_directly(alice, room)
    prosody.daemon.await_log("make the bot a member")
    alice.administer(room, f"jid='{prosody.bot}' affiliation='member'")
    alice.await_welcome(room)
    assert alice.unread(prosody.bot) == []


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"membersonly": 1}, "Make me a member"),
        ({"passwordprotectedroom": 1, "roomsecret": "sesame"}, "Check its address, password"),
    ],
)
def test_whoever_invited_the_bot_in_vain_is_told(prosody, alice, options, advice):
    room = prosody.new_room()
    alice.create(room, **options)
    prosody.start()
    invite_directly(alice, room)
    explanation = alice.hear(prosody.bot, 60)
    assert room in explanation
    assert advice in explanation


def test_a_refusal_is_explained_once_and_can_be_mended_from_the_room(prosody, alice):
    room = prosody.new_room()
    alice.create(room, membersonly=1)
    prosody.configure_room(room)
    prosody.daemon.start()
    prosody.daemon.await_log("make the bot a member")
    alice.administer(room, f"jid='{prosody.bot}' affiliation='member'")
    prosody.await_ready()
    assert prosody.daemon.log().count("warning") == 1


def test_a_kicked_bot_returns_to_a_configured_room_but_a_banned_one_does_not(prosody, alice):
    table = prosody.table(alice)
    table.ask(alice, "!play")
    alice.administer(table.room, "nick='ultra' role='none'")
    assert "X played 40" in table.ask(alice, "!40")
    alice.administer(table.room, f"jid='{prosody.bot}' affiliation='outcast'")
    prosody.daemon.await_log("the bot was removed")


def test_a_destroyed_room_is_not_made_again(xmpp):
    alice = xmpp.person("alice")
    table = xmpp.table(alice)
    alice.request(table.room, f"<query xmlns='{MUC}#owner'><destroy/></query>")
    xmpp.daemon.await_log("the room was destroyed")
    assert "#1" in alice.ask(xmpp.bot, "play")
    assert xmpp.daemon.log().count("joined") == 1


def test_boards_wait_until_the_bot_is_given_voice(prosody, alice):
    table = prosody.table(alice, moderatedroom=1)
    assert "a moderator must give it voice" in prosody.daemon.log()
    alice.say(table.room, "!play")
    alice.administer(table.room, "nick='ultra' role='participant'")
    assert "#1 alice (X)" in table.hear()


def test_several_accounts_and_rooms(make_xmpp):
    home, work = make_xmpp(), make_xmpp("xmpp work")
    work.bot = work.options["jid"] = work.server.account("referee")
    tables = [
        (network.table(person), person)
        for network, person in [
            (home, home.person("alice")),
            (home, home.person("bob")),
            (work, work.person("carol")),
        ]
    ]
    home.await_ready()
    for number, (table, person) in enumerate(tables, 1):
        assert f"#{number} {person.name} (X)" in table.ask(person, "!play")


def test_a_room_without_an_archive_is_served(prosody, alice):
    table = Table("plain@rooms.other.test", [alice])
    prosody.table(alice, room=table.room)
    board = table.ask(alice, "!play")
    played = alice.say(table.room, "!40", id="1", reply_to=board)
    board = table.hear()
    assert "an edit cannot" in table.ask(alice, f"!{board.legal[0]}", id="2", edits=played)
    # A client that counts its ids from 1 again is not repeating itself.
    assert "X played" in table.ask(alice, f"!{board.legal[0]}", id="1")
