"""Games that are played in private or in a thread, and buttons under a board."""

import time

import pytest

from omemo_people import OMEMO
from xmpp_network import XmppNetwork

NW, CENTRE = "\u2196\ufe0f", "\u23fa\ufe0f"
REACTIONS = "{urn:xmpp:reactions:0}"


def only(*names):
    return pytest.mark.parametrize("network", names, indirect=True)


def seat(network, setting, **options):
    alice, bob = network.person("alice"), network.person("bob")
    table = network.table(alice, bob, **options)
    table.ask(alice, f"!set {setting}")
    return table, alice, bob


def await_invitation(network, person):
    network.daemon.wait_until(person.invitations, 40)
    [(room, state)] = person.invitations().items()
    assert any(event["content"].get("is_direct") for event in state)
    encrypted = any(event["type"] == "m.room.encryption" for event in state)
    assert encrypted == person.encrypts
    return room


def accept_invitation(network, person):
    room = await_invitation(network, person)
    person.act(room, "join")
    return room


def is_sealed(message):
    return message.raw.find(f"{{{OMEMO}}}encrypted") is not None


@only("matrix", "megolm")
def test_matrix_invites_each_player_once_and_has_the_board_waiting(network):
    table, alice, bob = seat(network, "boards results")
    assert "Accept my invitation" in table.begin(alice, bob)
    hers = accept_invitation(network, alice)
    assert "alice: your move" in alice.hear(hers)
    assert "X played 40" in alice.ask(hers, "40")

    await_invitation(network, bob)
    network.kill()
    network.start()
    his = accept_invitation(network, bob)
    board = bob.hear(his)
    assert "X played 40" in board
    assert network.notifies(board, bob)

    bob.say(table.room, "!40")
    refusal = bob.hear(his)
    assert "40 is taken" in refusal
    assert refusal.raw["content"]["msgtype"] == "m.text"
    assert network.notifies(refusal, bob)
    bob.say(his, "resign")
    result = table.hear()
    assert result.is_over
    assert network.notifies(result, alice)
    assert network.notifies(result, bob)

    # A chat is used again, unless its person has left it.
    bob.act(his, "leave")
    network.daemon.wait_until(lambda: f"room:{his}" not in network.daemon.stored("room:"), 40)
    table.begin(alice, bob)
    alice.hear_until(hers, "#2 alice (X) v bob (O)")
    assert "#2" in bob.hear(accept_invitation(network, bob))
    assert alice.invitations() == {}


@only("matrix")
def test_the_opponent_of_a_banned_player_is_invited_to_the_board(network):
    alice, bob = network.person("alice"), network.person("bob")
    table = network.table(alice, bob)
    table.begin(alice, bob)
    table.ask(alice, "!40")
    alice.act(table.room, "ban", bob.user)
    bob.say(bob.direct(), "36")
    assert "Accept my invitation" in alice.hear(table.room)
    assert "O played 36" in alice.hear(accept_invitation(network, alice))


@only("megolm")
def test_a_plain_chat_does_not_stand_in_for_an_encrypted_room(network):
    table, alice, _ = seat(network, "boards results")
    alice.await_membership(alice.open_chat(encrypted=False), network.bot)
    table.ask(alice, "!play")
    chat = accept_invitation(network, alice)
    assert alice.hear(chat).raw["wire"]["type"] == "m.room.encrypted"
    alice.say(chat, "resign")
    assert network.notifies(table.hear(), alice)


@only("matrix")
def test_a_chat_is_made_once_through_a_lost_answer_and_a_failed_commit(network, meddler):
    def lose_the_answer(forward):
        forward()
        return 502, {}

    table, alice, _ = seat(network, "boards results")
    meddler.rules["/createRoom"] = lose_the_answer
    network.daemon.await_empty_outbox()
    with network.daemon.full_disk():
        alice.say(table.room, "!play")
        network.daemon.await_log("cannot write to the database")
        assert meddler.count("/createRoom") == 0
    chat = await_invitation(network, alice)
    network.kill()
    network.start()
    alice.act(chat, "join")
    assert "your move" in alice.hear(chat)
    assert network.daemon.stored("opening:") == {}
    assert meddler.count("/createRoom") == 1


@only("megolm")
def test_an_unanswered_invitation_holds_a_clock_for_a_minute_at_most(network):
    def is_running():
        return network.daemon.query("SELECT turn_stage FROM game") == [(1,)]

    table, alice, _ = seat(network, "boards results")
    table.ask(alice, "!play random 5+0")
    chat = await_invitation(network, alice)
    alice.say(table.room, "!40")
    network.daemon.wait_until(lambda: len(network.daemon.moves()) == 2)
    time.sleep(1)
    assert not is_running()

    network.daemon.change(
        "UPDATE account_state SET value = json_set(value, '$.invited', ?)"
        " WHERE key LIKE 'opening:%' AND value NOT LIKE '%user%'",
        int(time.time() - 57) * 1000,
    )
    network.start()
    network.daemon.wait_until(is_running, 15)
    alice.act(chat, "join")
    assert "X played 40" in alice.hear(chat)


@only("prosody", "omemo")
def test_xmpp_writes_to_the_addresses_that_a_room_shows(network):
    table, alice, bob = seat(network, "boards results", whois="anyone")
    start = table.begin(alice, bob)
    assert "in your direct chat with me" in start
    boards = [alice.hear(network.bot), bob.hear(network.bot)]
    # A move in the clear does not bring the game out in the clear.
    getattr(alice, "say_in_clear", alice.say)(network.bot, "40")
    boards += [alice.hear(network.bot), bob.hear(network.bot)]
    assert "bob: your move" in boards[-1]
    assert {is_sealed(board) for board in boards} == {is_sealed(start)}
    bob.say(network.bot, "resign")
    assert table.hear().is_over


def test_a_room_that_hides_addresses_whispers_and_has_no_threads(prosody):
    table, alice, bob = seat(prosody, "boards results")
    whisper = f"{table.room}/ultra"
    assert "cannot open threads" in table.ask(alice, "!set boards thread")
    assert "private message through this room" in table.begin(alice, bob)
    assert "your move" in alice.hear(whisper)
    alice.say(whisper, "40")
    assert "bob: your move" in bob.hear_until(whisper, "X played 40")[-1]
    assert table.unread() == []


def test_irc_has_neither_threads_nor_buttons(irc):
    alice = irc.person("alice")
    table = irc.table(alice)
    assert "cannot open threads" in table.ask(alice, "!set boards thread")
    assert "has no reactions" in table.ask(alice, "!set buttons on")


def thread_of(message):
    content = message.raw.get("wire", message.raw)["content"]
    return content.get("m.relates_to", {}).get("event_id")


@only("matrix", "megolm")
def test_a_game_in_a_thread(network):
    table, alice, bob = seat(network, "boards thread")
    start = table.begin(alice, bob)
    inside = [table.hear(), table.ask(alice, "!40", thread=start.id), table.ask(bob, "!40")]
    inside.append(table.ask(bob, "!resign", thread=start.id))
    result = table.hear()
    assert "40 is taken" in inside[2]
    assert {thread_of(message) for message in inside} == {start.id}
    assert thread_of(start) is None
    assert thread_of(result) is None
    assert result.is_over
    assert network.notifies(result, alice)
    assert network.notifies(result, bob)


def buttons_under(network, person, message):
    if isinstance(network, XmppNetwork):
        path = f"{REACTIONS}reactions[@id='{message.id}']/{REACTIONS}reaction"
        return [item.text for stanza in person.stanzas for item in stanza.findall(path)]
    relations = [
        event.get("content", {}).get("m.relates_to", {})
        for event in person.events
        if event["sender"] == network.bot
    ]
    return [each["key"] for each in relations if each.get("event_id") == message.id]


def tap(network, person, place, message, arrow, count):
    network.daemon.wait_until(lambda: len(buttons_under(network, person, message)) == count, 40)
    assert arrow in buttons_under(network, person, message)
    person.react(place, message, arrow)


@only("prosody", "omemo", "matrix", "megolm")
def test_a_free_move_is_two_taps_and_any_other_is_one(network):
    table, alice, bob = seat(network, "buttons on")
    tap(network, alice, table.room, table.begin(alice, bob), CENTRE, 9)
    question = table.hear()
    assert "which cell of the centre board" in question
    tap(network, alice, table.room, question, CENTRE, 9)
    tap(network, bob, table.room, table.hear(), NW, 8)
    assert "O played 36" in table.hear()
    assert table.unread() == []
    assert network.daemon.moves() == [40, 36]


@only("matrix")
def test_under_a_rate_limit_buttons_stand_back_and_every_edited_move_calls(network, meddler):
    table, alice, bob = seat(network, "buttons on")
    table.ask(alice, "!set boards edit")
    table.ask(alice, "!challenge bob")
    network.limit_the_bot()
    table.ask(bob, "!accept")
    table.ask(alice, "!40")
    table.hear()
    network.daemon.await_log("limits how fast")
    tried = meddler.count("/m.reaction/")
    for mover, other, cell in [(bob, alice, 36), (alice, bob, 0)]:
        mover.say(table.room, f"!{cell}")
        board = other.hear_until(table.room, f"played {cell}")[-1]
        assert board.legal
        assert network.notifies(board, other)
    assert meddler.count("/m.reaction/") == tried
