"""Olm and Megolm, against matrix-js-sdk trusting only cross-signed devices."""

import pytest

from daemon import ROOT
from matrix_people import ENCRYPTION
from people import Table

NO_SHIELD = 0


@pytest.fixture
def network(megolm):
    return megolm


@pytest.fixture
def alice(network):
    return network.person("alice")


@pytest.fixture
def chat(network, alice):
    """A direct chat with a game in it."""
    network.start()
    alice.ask(alice.direct(), "play")
    return alice.direct()


def session_of(message):
    return message.raw["wire"]["content"]["session_id"]


def on_the_wire(person, room, sender):
    events = person.request("GET", "/rooms/{}/messages?dir=f&limit=1000", room)["chunk"]
    return [event for event in events if event["sender"] == sender and "state_key" not in event]


@pytest.mark.parametrize("in_room", [False, True])
def test_a_whole_game_through_a_kill_rotations_and_a_new_device(network, alice, chance, in_room):
    if in_room:
        table = network.table(alice, network.person("bob"), preset="private_chat")
        board = table.begin(*table.people)
    else:
        network.start()
        table = Table(alice.direct(), [alice])
        board = table.ask(alice, "play")
    boards = [board]
    while not boards[-1].is_over:
        count = len(boards)
        if count == 3:
            network.daemon.kill()
        elif count == 5:
            table.people[0].rotate(table.room)
        elif count == 7:
            table.people[0] = network.another_device(alice)
        elif count == 9:
            sooner = {**ENCRYPTION["content"], "rotation_period_msgs": 4}
            alice.set_state(table.room, ENCRYPTION["type"], sooner)
        cell = chance.choice(boards[-1].legal)
        table.people[(count - 1) % len(table.people)].say(table.room, f"!{cell}")
        if count == 3:
            network.start()
        boards.append(table.hear())
        assert f"played {cell}" in boards[-1]

    assert boards[-1].state["moves"] == network.daemon.moves()
    assert {board.raw["shield"] for board in boards} == {NO_SHIELD}
    sessions = [session_of(board) for board in boards]
    assert len(set(sessions[3:9])) == 1
    assert max(map(sessions.count, sessions[9:])) == 4
    for event in on_the_wire(alice, table.room, network.bot):
        assert event["type"] == "m.room.encrypted"
        assert set(event["content"]) == {
            "algorithm",
            "ciphertext",
            "session_id",
            "sender_key",
            "device_id",
        }


def test_whoever_leaves_does_not_get_the_next_key(network, alice):
    bob = network.person("bob")
    table = network.table(alice, bob, preset="private_chat")
    old = session_of(table.ask(alice, "!play"))
    assert session_of(table.ask(alice, "!board")) == old
    bob.disconnect()
    alice.act(table.room, "kick", bob.user)
    alice.await_membership(table.room, bob.user, "leave")
    assert session_of(alice.ask(table.room, "!40")) != old
    assert "to_device" not in bob.request("GET", "/sync")


def test_a_device_that_is_logged_out_ends_a_key(network, alice, chat):
    phone = network.another_device(alice)
    old = session_of(phone.ask(chat, "board"))
    alice.request("POST", "/logout")
    assert session_of(phone.ask(chat, "board")) != old


def test_a_room_that_turns_encryption_on(network, alice):
    table = network.table(alice, encrypted=False)
    assert table.ask(alice, "!play").raw["wire"]["type"] == "m.room.message"
    alice.set_state(table.room, **{"kind": ENCRYPTION["type"], "content": ENCRYPTION["content"]})
    plain_move = {"msgtype": "m.text", "body": "!40"}
    alice.post(table.room, plain_move)
    assert table.hear().raw["wire"]["type"] == "m.room.encrypted"


def test_a_move_waits_for_its_key_over_a_kill(network, meddler, alice, chat):
    held = []

    def withhold(ask):
        status, answer = ask()
        held.extend(answer.pop("to_device", {}).get("events", []))
        return status, answer

    def release(ask):
        status, answer = ask()
        return status, {**answer, "to_device": {"events": held}}

    network.daemon.finish()
    meddler.rules["/sync"] = withhold
    network.start()
    alice.rotate(chat)
    alice.say(chat, "40")
    network.daemon.wait_until(
        lambda: network.daemon.query("SELECT 1 FROM account_state WHERE key LIKE 'parked:%'")
    )
    network.daemon.kill()
    # Only a bot that has just started asks for this.
    meddler.rules = {"full_state": release}
    network.start()
    assert "X played 40" in alice.hear(chat)


def test_a_ciphertext_counts_once(network, alice):
    table = network.table(alice)
    table.ask(alice, "!play")
    sealed = on_the_wire(alice, table.room, alice.user)[-1]["content"]
    damaged = {**sealed, "ciphertext": sealed["ciphertext"][:-20]}
    for content in [sealed, damaged, {**sealed, "ciphertext": 5}]:
        alice.post(table.room, content, "m.room.encrypted")
    assert ["alice: I could not decrypt" in message for message in table.unread()] == [True]
    assert network.daemon.query("SELECT count(*) FROM game") == [(1,)]


def test_a_withheld_key_gets_one_explanation_in_the_clear(network, alice, chat):
    sealed = {**ENCRYPTION["content"], "session_id": "unknown", "ciphertext": "AAAA"}
    notice = {**sealed, "room_id": chat, "code": "m.unverified"}
    alice.request(
        "PUT",
        "/sendToDevice/m.room_key.withheld/1",
        body={"messages": {network.bot: {"*": notice}}},
    )
    for _ in range(3):
        alice.post(chat, sealed, "m.room.encrypted")
    [explanation] = alice.unread(chat)
    assert "not given the key" in explanation
    assert explanation.raw["wire"]["type"] == "m.room.message"


def test_a_broken_session_is_repaired(network, alice, chat):
    network.daemon.change("DELETE FROM account_state WHERE key LIKE 'olm:%'")
    network.start()
    alice.rotate(chat)
    alice.say(chat, "40")
    network.daemon.await_log("starting a new session with that device")
    assert "send it again" in alice.hear(chat)
    assert "X played 40" in alice.ask(chat, "40")


def test_one_time_keys_are_topped_up_and_the_fallback_serves_meanwhile(network, alice):
    network.start()
    network.daemon.finish()
    [device] = network.bot_devices()

    def claim():
        wanted = {"one_time_keys": {network.bot: {device: "signed_curve25519"}}}
        keys = alice.request("POST", "/keys/claim", body=wanted)["one_time_keys"]
        return next(iter(keys[network.bot][device].values()))

    assert ["fallback" in claim() for _ in range(51)] == [False] * 50 + [True]
    used = claim()
    chat = alice.open_chat()
    alice.await_membership(chat, network.bot, "invite")
    alice.say(chat, "play")
    network.start()
    assert "#1" in alice.hear(chat)
    assert "X played 40" in alice.ask(chat, "40")
    network.daemon.finish()
    keys = [claim() for _ in range(51)]
    assert ["fallback" in key for key in keys] == [False] * 50 + [True]
    assert keys[-1] != used


@pytest.mark.parametrize("lost", ["key = 'identity'", "key != 'login'"])
def test_with_its_keys_lost_the_bot_takes_a_new_device(network, alice, chat, lost):
    [old] = network.bot_devices()
    network.daemon.change(f"DELETE FROM account_state WHERE {lost}")
    network.start()
    assert "takes a new device" in network.daemon.log()
    assert old not in network.bot_devices()
    board = alice.ask(chat, "!40")
    # Her client may not have heard of the new device yet.
    if "not given the key" in board:
        board = alice.ask(chat, "!40")
    assert ("X played 40" in board, board.raw["shield"]) == (True, NO_SHIELD)


def test_with_its_keys_lost_and_only_a_token_the_bot_gives_advice(network, alice, tmp_path):
    (tmp_path / "token").write_text(network.bot_session.token)
    del network.options["password"]
    network.options["token_file"] = tmp_path / "token"
    network.start()
    assert alice.ask(alice.direct(), "play").raw["shield"] == NO_SHIELD
    network.daemon.change("DELETE FROM account_state")
    network.start()
    assert "put a token from a new login in token_file" in network.daemon.log()
    assert "cannot read encrypted" in alice.ask(alice.direct(), "40")


def test_a_build_without_libolm_explains_itself_and_says_nothing_else(network, alice):
    network.daemon.command[0] = str(ROOT / "build/bare/utttd")
    sealed = network.table(alice)
    plain = network.table(alice, encrypted=False)
    assert "Invite me to a room without encryption" in sealed.ask(alice, "!play")
    alice.say(sealed.room, "!play")
    alice.post(sealed.room, {"msgtype": "m.text", "body": "!play"})
    assert "(X) v ultra" in plain.ask(alice, "!play")
    network.daemon.await_empty_outbox()
    assert len(on_the_wire(alice, sealed.room, network.bot)) == 1
    assert network.daemon.query("SELECT count(*) FROM game") == [(1,)]
