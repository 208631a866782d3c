"""Someone who is banned from a room cannot go on posting there through the bot."""

import pytest

from test_any_network import on


@pytest.fixture
def mallory(network):
    return network.person("mallory")


def begin(network, alice, mallory, **how):
    """Alice plays in the room, and Mallory, who is there too, in a direct chat."""
    table = network.table(alice, mallory, **how)
    code = mallory.ask(mallory.direct(), "challenge").text.split()[-1]
    assert "#1 mallory" in table.ask(alice, f"!accept {code}")
    return table.room


def gets_through(mallory, alice, room):
    """Whether what Mallory says in a direct chat is passed on to the room."""
    mallory.say(mallory.direct(), "!say boo")
    mallory.hear_until(mallory.direct(), "other chats of #1")
    return any("boo" in message for message in alice.unread(room))


@on("prosody", "ejabberd", "matrix", "inspircd")
def test_a_ban_keeps_talk_out_through_a_restart_and_until_it_is_lifted(network, alice, mallory):
    room = begin(network, alice, mallory, **network.showing_addresses)
    assert gets_through(mallory, alice, room)
    network.ban(alice, room, mallory)
    alice.unread(room)
    assert not gets_through(mallory, alice, room)
    network.stop()
    network.start()
    assert not gets_through(mallory, alice, room)
    network.let_back(alice, room, mallory)
    alice.unread(room)
    assert gets_through(mallory, alice, room)


@on("inspircd")
def test_an_irc_ban_by_account_counts_and_so_does_an_exception(network, alice, mallory):
    room = begin(network, alice, mallory)
    alice.mode(room, "+b R:mallory")
    assert not gets_through(mallory, alice, room)
    alice.mode(room, "+e mallory!*@*")
    assert gets_through(mallory, alice, room)


@on("prosody")
def test_an_xmpp_admin_learns_of_bans_that_came_and_went_unseen(network, alice, mallory):
    room = begin(network, alice, mallory, whois="anyone")
    alice.administer(room, f"jid='{network.bot}' affiliation='admin'")
    for affiliation in ("outcast", "none"):
        network.stop()
        alice.administer(room, f"jid='{mallory.jid}' affiliation='{affiliation}'")
        network.start()
        alice.unread(room)
        assert gets_through(mallory, alice, room) == (affiliation == "none")
