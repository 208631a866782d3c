"""People who play through a relay bot, on real servers."""

import pytest

from test_any_network import on


def list_as_relay(network, entry):
    network.options["relays"] = entry


@on("prosody", "matrix", "inspircd", "irc")
def test_a_listed_relay_speaks_for_others_and_nobody_else_does(network, alice, request):
    relay = network.person("relay")
    has_accounts = request.node.callspec.params["network"] != "irc"
    list_as_relay(network, network.address(relay) if has_accounts else "relay")
    table = network.table(alice, relay, **network.showing_addresses)
    assert "casual" in table.ask(relay, "[discord] <dana> !challenge alice")
    table.ask(alice, "!accept")
    alice.say(table.room, "[discord] <dana> !0")
    assert table.unread() == []
    assert "X played 40" in table.ask(relay, "[discord] <d\u200bana> !40")
    assert "dana" in table.ask(alice, "!36")
    assert "X played 0" in table.ask(relay, "[discord] <dana> !0")


def test_on_matrix_an_answer_through_a_bridge_is_no_notice(matrix):
    relay = matrix.person("relay")
    list_as_relay(matrix, relay.user)
    table = matrix.table(relay)
    assert table.ask(relay, "<dana> !rules").raw["content"]["msgtype"] == "m.text"


@pytest.mark.parametrize("logged_in", [True, False])
def test_where_irc_has_accounts_the_relays_nick_proves_nothing(inspircd, logged_in):
    alice = inspircd.person("alice")
    relay = inspircd.person("relay") if logged_in else inspircd.guest("relay")
    list_as_relay(inspircd, "Relay")
    table = inspircd.table(alice, relay)
    relay.say(table.room, "<\x0304dana\x03> !play")
    relay.say(table.room, "!help rules")
    assert len(alice.hear_until(table.room, "Usage: !rules")) == 1 + logged_in
    assert ("is not taken for it" in inspircd.daemon.log()) != logged_in
