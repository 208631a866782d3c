"""Who is greeted, and that nobody is greeted twice."""

import pytest

from people import Table

ENCRYPTED = "m.room.encrypted"


def count_welcomes(person, place):
    """Once the bot has said all that it has to say there."""
    assert person.unread(place) == []
    return len(person.welcomes[place])


def forget_places(network):
    """A release without the welcome has no record of a room that never gave a command."""
    network.stop()
    network.daemon.change("DELETE FROM place")


def invited_table(network, person):
    room = network.new_room()
    person.create(room)
    network.start()
    person.invite(room)
    network.daemon.await_log(f"joined {room}")
    return Table(room, [person])


def test_a_new_contact_is_greeted_once(xmpp):
    alice = xmpp.person("alice")
    xmpp.start()
    alice.send(f"<presence type='subscribe' to='{xmpp.bot}'/>")
    assert "learn for a short lesson, play to play me" in alice.await_welcome(xmpp.bot)
    xmpp.stop()
    xmpp.start()
    for kind in ("unsubscribe", "subscribe"):
        alice.send(f"<presence type='{kind}' to='{xmpp.bot}'/>")
    assert count_welcomes(alice, xmpp.bot) == 1


def test_a_contact_who_is_not_allowed_is_not_greeted(prosody):
    alice, mallory = prosody.person("alice"), prosody.person("mallory")
    prosody.daemon.sections["bot"]["allow"] = alice.jid
    prosody.start()
    mallory.send(f"<presence type='subscribe' to='{prosody.bot}'/>")
    mallory.request(prosody.bot, "<ping xmlns='urn:xmpp:ping'/>", "get")
    alice.send(f"<presence type='subscribe' to='{prosody.bot}'/>")
    alice.await_welcome(prosody.bot)
    assert prosody.daemon.query("SELECT address FROM place") == [(f"chat:{alice.jid}",)]


@pytest.mark.parametrize("how", ["configured", "invited"])
def test_an_xmpp_room_is_greeted_once(prosody, how):
    alice = prosody.person("alice")
    table = prosody.table(alice) if how == "configured" else invited_table(prosody, alice)
    assert "Type !challenge" in alice.await_welcome(table.room)

    forget_places(prosody)
    prosody.start()
    prosody.daemon.await_log(f"joined {table.room}")
    assert prosody.daemon.query("SELECT 1 FROM place") == []

    # As an earlier release leaves the database.
    prosody.daemon.change("DELETE FROM account_state WHERE key LIKE 'entered:%'")
    prosody.start()
    prosody.daemon.await_log(f"joined {table.room}")
    assert count_welcomes(alice, table.room) == 1


def test_an_xmpp_room_that_is_configured_later_is_greeted(prosody):
    alice = prosody.person("alice")
    prosody.start()
    assert "Type !challenge" in alice.await_welcome(prosody.table(alice).room)


@pytest.mark.parametrize("kind", ["matrix", "megolm"])
def test_a_matrix_room_and_a_direct_chat_are_greeted_once(request, kind):
    network = request.getfixturevalue(kind)
    alice = network.person("alice")
    room, chat = network.table(alice).room, alice.direct()
    welcomes = alice.await_welcome(room), alice.await_welcome(chat)
    assert "Type !challenge" in welcomes[0]
    assert "learn for a short lesson, play to play me" in welcomes[1]
    if kind == "megolm":
        assert [welcome.raw["wire"]["type"] for welcome in welcomes] == [ENCRYPTED] * 2

    forget_places(network)
    network.start()
    assert (count_welcomes(alice, room), count_welcomes(alice, chat)) == (1, 1)


def test_a_configured_matrix_room_is_not_greeted_again_after_a_kick(matrix):
    alice = matrix.person("alice")
    room = alice.create()
    matrix.configure_room(room)
    matrix.start()
    alice.await_welcome(room)
    forget_places(matrix)
    matrix.start()
    alice.act(room, "kick", matrix.bot)
    matrix.daemon.await_log(f"joined {room}", 2)
    assert count_welcomes(alice, room) == 1


@pytest.mark.parametrize("kind", ["matrix", "megolm"])
def test_a_command_right_after_the_invitation_is_answered_below_the_welcome(request, kind):
    network = request.getfixturevalue(kind)
    alice = network.person("alice")
    network.start()
    network.stop()
    chat = alice.open_chat()
    alice.await_membership(chat, network.bot, "invite")
    alice.say(chat, "rules")
    network.start()
    assert "Nine small boards" in alice.hear(chat)
    assert len(alice.welcomes[chat]) == 1


def test_on_irc_only_a_channel_that_invited_the_bot_is_greeted(irc):
    alice = irc.person("alice")
    configured = irc.table(alice).room
    alice.join("#invited")
    alice.link.invite(irc.bot, "#invited")
    assert "Type !challenge" in alice.await_welcome("#invited")

    forget_places(irc)
    irc.start()
    irc.daemon.await_log("joined #invited")
    assert (count_welcomes(alice, configured), count_welcomes(alice, "#invited")) == (0, 1)
