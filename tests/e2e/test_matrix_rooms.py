"""Getting into Matrix rooms and out of them."""

import pytest

from people import Table


@pytest.fixture
def network(matrix):
    return matrix


def test_a_configured_room_is_created_and_people_can_get_in(network):
    alias = f"#games{network.suffix}:localhost"
    network.configure_room(alias)
    network.start()
    alice = network.person("alice")
    room = alice.request("POST", "/join/{}", alias)["room_id"]
    assert "#1 alice (X)" in alice.ask(room, "!play")
    assert "commands here now begin" in alice.ask(room, "!set prefix ?")
    alice.act(room, "leave")
    network.daemon.finish()
    network.start()
    alice.act(room, "join")
    assert "X played 40" in alice.ask(room, "?40")


@pytest.mark.parametrize("kind", ["matrix", "megolm"])
def test_old_commands_get_no_answer(request, kind):
    network = request.getfixturevalue(kind)
    alice = network.person("alice")
    network.start()
    room = alice.create()
    for _ in range(12):
        alice.say(room, "!play")
    alice.act(room, "invite", network.bot)
    alice.await_membership(room, network.bot)
    assert alice.unread(room) == []
    assert "#1" in alice.ask(room, "!play")

    alice.act(room, "kick", network.bot)
    alice.await_membership(room, network.bot, "leave")
    alice.say(room, "!resign")
    alice.act(room, "invite", network.bot)
    alice.await_membership(room, network.bot)
    assert "#1 X played 40" in alice.ask(room, "!40")
    assert not network.daemon.query("SELECT 1 FROM account_state WHERE key LIKE 'parked:%'")


def test_a_first_start_on_a_used_account_answers_nothing_old(network):
    alice = network.person("alice")
    room = alice.create()
    network.bot_session.request("POST", "/join/{}", room)
    alice.say(room, "!play")
    network.start()
    assert alice.unread(room) == []


@pytest.mark.parametrize("kind", ["matrix", "megolm"])
def test_a_direct_chats_first_message_is_served(request, kind):
    network = request.getfixturevalue(kind)
    alice = network.person("alice")
    network.start()
    network.daemon.finish()
    chat = alice.open_chat()
    alice.await_membership(chat, network.bot, "invite")
    alice.say(chat, "play")
    network.start()
    assert "#1 alice (X)" in alice.hear(chat)


def test_a_join_that_is_refused_at_first_is_tried_again(network, meddler):
    alice = network.person("alice")
    refusal = 403, {"errcode": "M_FORBIDDEN"}
    meddler.rules["/join/"] = lambda ask: refusal if meddler.count("/join/") <= 3 else ask()
    table = network.table(alice)
    assert "#1" in table.ask(alice, "!play")
    assert meddler.count("/join/") == 4


def test_an_invitation_outlasts_a_kill(network, meddler):
    alice = network.person("alice")
    meddler.rules["/join/"] = meddler.hang
    network.start()
    chat = alice.open_chat()
    network.daemon.wait_until(lambda: meddler.count("/join/"))
    network.daemon.kill()
    meddler.rules.clear()
    network.start()
    alice.await_membership(chat, network.bot)


def test_an_invitation_to_an_empty_room_is_declined_once(network, meddler):
    alice = network.person("alice")
    alice.act(alice.open_chat(), "leave")
    network.start()
    network.daemon.await_log("giving up until the bot is invited again")
    network.daemon.wait_until(
        lambda: not network.daemon.query("SELECT 1 FROM account_state WHERE key LIKE 'room:%'")
    )
    network.daemon.finish()
    network.start()
    assert "rooms" not in network.bot_session.request("GET", "/sync")
    assert alice.unread(alice.direct()) == []
    assert (meddler.count("/join/"), meddler.count("/leave")) == (2, 1)


def test_the_operator_can_limit_who_invites(network):
    alice, bob = network.person("alice"), network.person("bob")
    network.daemon.sections["bot"]["allow"] = alice.user
    table = network.table(alice, bob)
    bob.await_membership(bob.open_chat(), network.bot, "leave")
    network.daemon.await_log(f"by {bob.user}: not in allow")
    assert "#1 bob (X)" in table.ask(bob, "!play")
    assert "#2 alice (X)" in alice.ask(alice.direct(), "play")


def test_the_bot_leaves_a_room_that_everyone_has_left(network):
    alice = network.person("alice")
    table = network.table(alice)
    table.ask(alice, "!play")
    alice.act(table.room, "leave")
    network.daemon.wait_until(
        lambda: not network.bot_session.request("GET", "/joined_rooms")["joined_rooms"]
    )
    assert "#1 X played 40" in alice.ask(alice.direct(), "40")


def test_a_room_that_emptied_while_the_bot_was_down_is_left(network):
    network.configure_room(f"#games{network.suffix}:localhost")
    alice = network.person("alice")
    table = network.table(alice)
    network.daemon.finish()
    alice.act(table.room, "leave")
    network.start()
    network.daemon.await_log(f"out of {table.room}")
    assert len(network.bot_session.request("GET", "/joined_rooms")["joined_rooms"]) == 1


def test_nothing_runs_in_a_room_whose_invitation_was_withdrawn(network):
    alice = network.person("alice")
    table = network.table(alice)
    network.daemon.finish()
    room = alice.create()
    alice.set_state(room, "m.room.history_visibility", {"history_visibility": "world_readable"})
    alice.act(room, "invite", network.bot)
    alice.say(room, "!play")
    alice.act(room, "kick", network.bot)
    network.start()
    assert "#1 alice" in table.ask(alice, "!play")


def test_state_is_fetched_only_if_it_is_read_and_no_change_is_missed(network, meddler):
    alice, bob = network.person("alice"), network.person("bob")
    table = network.table(alice, bob)
    network.daemon.finish()
    alice.set_state(table.room, "org.example.junk", {"a": "x"})
    alice.set_state(table.room, "m.room.power_levels", {"users": {bob.user: 50}})
    alice.say(table.room, "!play")
    alice.say(table.room, "talk")
    types = set()

    def flood(ask):
        status, answer = ask()
        [part] = answer["rooms"]["join"].values()
        if len(part["timeline"]["events"]) > 1:
            return status, b" " * (65 << 20)
        del meddler.rules["/sync"]
        types.update(event["type"] for event in part["state"]["events"])
        return status, answer

    meddler.rules["/sync"] = flood
    network.start()
    assert "#1 alice" in table.hear()
    assert "commands here now begin" in table.ask(bob, "!set prefix ?")
    read = ["create", "member", "power_levels", "join_rules", "history_visibility"]
    assert types == {f"m.room.{name}" for name in read}


def test_moves_made_before_a_kick_are_played_and_a_reaction_far_back_too(network):
    alice, bob = network.person("alice"), network.person("bob")
    table = network.table(alice, bob)
    table.begin(alice, bob)
    board = table.ask(alice, "!40")
    network.stop()
    bob.react(table.room, board, "↖️")
    alice.say(table.room, "!0")
    for number in range(120):
        alice.say(table.room, f"talk {number}")
    bob.say(table.room, "!4")
    alice.act(table.room, "kick", network.bot)
    network.start()
    network.daemon.await_moves([40, 36, 0, 4])
    alice.act(table.room, "invite", network.bot)
    assert "O played 4" in table.hear()


def test_a_configured_room_that_refuses_the_bot_is_named_once(network, meddler):
    alice = network.person("alice")
    room = alice.create("private_chat")
    network.configure_room(room)
    network.daemon.start()
    network.daemon.wait_until(lambda: meddler.count("/join/") >= 3)
    assert network.daemon.log().count("invite the bot, or check rooms") == 1
    alice.act(room, "invite", network.bot)
    alice.await_membership(room, network.bot)
    assert "#1" in alice.ask(room, "!play")


def test_a_room_whose_id_names_no_server(network):
    alice, bob = network.person("alice"), network.person("bob")
    table = network.table(alice, bob, room_version="12")
    assert ":" not in table.room
    assert "only this room's moderators" in table.ask(bob, "!set prefix ?")
    table.ask(alice, "!set prefix ?")
    assert "#1 bob (X)" in table.ask(bob, "?play")


@pytest.mark.parametrize("preset", ["public_chat", "private_chat"])
def test_a_game_goes_on_in_an_upgraded_room(network, preset):
    alice, bob = network.person("alice"), network.person("bob")
    table = network.table(alice, bob, preset=preset, room_version="10")
    table.ask(alice, "!set style text")
    table.begin(alice, bob)
    table.ask(alice, "!40")
    upgrade = alice.request("POST", "/rooms/{}/upgrade", table.room, body={"new_version": "12"})
    table = Table(upgrade["replacement_room"], [alice, bob])
    if preset == "private_chat":
        network.daemon.await_log("if that is private, the bot must be invited")
        alice.act(table.room, "invite", network.bot)
        alice.act(table.room, "invite", bob.user)
    bob.act(table.room, "join")
    bob.await_membership(table.room, network.bot)
    assert "*O" in table.ask(bob, "!36")
    network.daemon.kill()
    network.start()
    assert "#1 X played 0" in table.ask(alice, "!0")


def test_a_room_configured_by_id_stays_configured_after_an_upgrade(network):
    alice = network.person("alice")
    old = alice.create(room_version="10")
    network.configure_room(old)
    network.start()
    upgrade = alice.request("POST", "/rooms/{}/upgrade", old, body={"new_version": "11"})
    room = upgrade["replacement_room"]
    alice.await_membership(room, network.bot)
    alice.ask(room, "!play")
    network.daemon.finish()
    alice.act(room, "kick", network.bot)
    network.start()
    assert "#1 X played 40" in alice.ask(room, "!40")


def test_a_tombstone_leads_only_to_a_true_successor(network):
    alice, bob = network.person("alice"), network.person("bob")
    network.daemon.sections["bot"]["allow"] = alice.user
    table = network.table(alice)
    other = bob.create()
    alice.set_state(table.room, "m.room.tombstone", {"replacement_room": other})
    bob.await_membership(other, network.bot, "leave")
    assert "#1 alice" in table.ask(alice, "!play")
    network.daemon.finish()
    network.start()
    assert "X played 40" in table.ask(alice, "!40")
    assert "was upgraded" not in network.daemon.log()


def test_an_invitation_revives_a_room_whose_successor_is_out_of_reach(network):
    alice = network.person("alice")
    table = network.table(alice)
    alice.set_state(table.room, "m.room.tombstone", {"replacement_room": "!none:localhost"})
    network.daemon.await_log("was upgraded")
    alice.act(table.room, "kick", network.bot)
    alice.await_membership(table.room, network.bot, "leave")
    alice.act(table.room, "invite", network.bot)
    alice.await_membership(table.room, network.bot)
    assert "#1 alice" in table.ask(alice, "!play")


def test_a_room_cannot_claim_to_follow_another(network):
    alice, bob = network.person("alice"), network.person("bob")
    private = network.table(alice, preset="private_chat")
    private.ask(alice, "!play")
    forged = {"predecessor": {"room_id": private.room, "event_id": "$none"}}
    table = network.table(bob, creation_content=forged)
    assert "no game #1 to see here" in table.ask(bob, "!board #1")


def test_a_direct_chat_becomes_a_room_when_a_third_person_comes(network):
    alice, bob = network.person("alice"), network.person("bob")
    network.start()
    chat = alice.direct()
    alice.ask(chat, "play")
    alice.act(chat, "invite", bob.user)
    bob.act(chat, "join")
    alice.say(chat, "hello bob")
    assert "X played 40" in alice.ask(chat, "!40")
