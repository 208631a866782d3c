"""Conversations under OMEMO, against slixmpp-omemo."""

import re
from xml.etree import ElementTree

import pytest

from daemon import ROOT, run
from omemo_network import OmemoNetwork
from omemo_people import OMEMO, flip, part, publish, recipients
from people import Table, call
from xmpp_people import XmppPerson


@pytest.fixture
def alice(omemo):
    return omemo.person("alice")


@pytest.fixture
def bob(omemo):
    return omemo.person("bob")


@pytest.fixture
def chat(omemo, alice):
    """A direct chat with a game in it."""
    omemo.start()
    alice.ask(omemo.bot, "play")
    return omemo.bot


@pytest.fixture(params=["prosody", "ejabberd"])
def either(request, daemon):
    if request.param == "prosody":
        yield request.getfixturevalue("omemo")
        return
    network = OmemoNetwork(request.getfixturevalue("ejabberd_server"), daemon)
    yield network
    network.close()


def is_sealed(message):
    return message.raw.find(f"{{{OMEMO}}}encrypted") is not None


@pytest.mark.parametrize("in_room", [False, True])
def test_a_whole_game_through_a_kill_a_second_device_and_a_latecomer(omemo, alice, chance, in_room):
    if in_room:
        table = omemo.table(alice, omemo.person("bob"), omemo.person("carol"))
        table.ask(alice, "!set state on")
        boards = [table.begin(*table.people[:2])]
    else:
        omemo.start()
        table = Table(omemo.bot, [alice])
        table.ask(alice, "set state on")
        boards = [table.ask(alice, "play")]
    movers = table.people[:2]
    while not boards[-1].is_over:
        count = len(boards)
        if count == 3:
            omemo.daemon.await_empty_outbox()
            omemo.daemon.kill()
        elif count == 6:
            phone = omemo.second_device(alice)
            if in_room:
                phone.join(table.room)
            table.people.append(phone)
        elif count == 9:
            movers[0] = phone
        elif count == 12 and in_room:
            table.people.append(omemo.person("dave"))
            omemo.admit(table.room, alice, table.people[-1].jid)
            table.people[-1].join(table.room)
        cell = chance.choice(boards[-1].legal)
        movers[(count - 1) % len(movers)].say(table.room, f"!{cell}")
        if count == 3:
            omemo.start()
        boards.append(table.hear())
        assert f"played {cell}" in boards[-1]
        if count >= 6:
            assert {alice.device, phone.device} <= recipients(boards[-1].raw)

    assert len(boards) > 13
    for board in boards:
        wire = ElementTree.tostring(board.raw, encoding="unicode")
        assert is_sealed(board)
        assert not re.search("boardUpdate|played |your move|⬜", wire)
    assert [
        sender for person in omemo.people for sender, _ in person.failures if sender == omemo.bot
    ] == []


def test_absent_members_can_read_and_removed_ones_cannot(either):
    alice, bob, carol = map(either.person, ["alice", "bob", "carol"])
    table = either.table(alice, bob, carol)
    carol.leave(table.room)
    table.people.remove(carol)
    board = table.ask(alice, "!play")
    assert recipients(board.raw) == {alice.device, bob.device, carol.device}
    board.raw.set("from", either.bot)
    assert call(carol.decrypt(board.raw)) == board.text

    either.admit(table.room, alice, carol.jid, "none")
    assert recipients(table.ask(alice, "!board").raw) == {alice.device, bob.device}
    either.admit(table.room, alice, bob.jid, "none")
    assert recipients(alice.ask(table.room, "!board").raw) == {alice.device}
    either.admit(table.room, alice, carol.jid)
    assert recipients(alice.ask(table.room, "!board").raw) == {alice.device, carol.device}


def test_a_member_removed_while_the_room_was_open_cannot_read(omemo, alice, bob):
    table = omemo.table(alice, bob)
    table.ask(alice, "!play")
    alice.configure(table.room, membersonly=0)
    omemo.daemon.await_log("no longer encrypted")
    omemo.admit(table.room, alice, bob.jid, "outcast")
    alice.configure(table.room, membersonly=1)
    alice.say_in_clear(table.room, "!games")
    alice.hear(table.room)
    assert recipients(alice.ask(table.room, "!board").raw) == {alice.device}


def test_a_move_from_someone_who_has_left_is_proved_by_its_key(either):
    alice, bob = map(either.person, ["alice", "bob"])
    table = either.table(alice, bob, mam=1)
    table.begin(alice, bob)
    either.daemon.finish()
    alice.say(table.room, "!40")
    stolen = alice.seal(table.room, "!resign")
    alice.leave(table.room)
    claim = f"<x xmlns='http://jabber.org/protocol/muc#user'><item jid='{alice.jid}'/></x>"
    bob.say_in_clear(table.room, "x", claim + ElementTree.tostring(stolen, encoding="unicode"))
    bob.leave(table.room)
    either.start()
    bob.join(table.room)
    bob.say(table.room, "!36")
    either.daemon.await_moves([40, 36])


def test_a_device_that_is_not_listed_yet_is_answered(either):
    alice = either.person("alice")
    either.start()
    sealed = alice.seal(either.bot, "play")
    alice.disconnect()
    same = XmppPerson(either.server, alice.jid, either.bot)
    either.people.append(same)
    publish(same, "devicelist", f"<list xmlns='{OMEMO}'/>")
    answer = same.ask(either.bot, "x", extra=ElementTree.tostring(sealed, encoding="unicode"))
    assert recipients(answer.raw) == {alice.device}


def test_a_direct_chat_is_answered_in_kind(omemo, alice, chat):
    alice.say_in_clear(chat, "board")
    assert not is_sealed(alice.hear(chat))
    assert is_sealed(alice.ask(chat, "board"))


def test_a_whisper_is_answered_in_kind(omemo, alice):
    whisper = f"{omemo.table(alice).room}/ultra"
    assert is_sealed(alice.ask(whisper, "play"))
    alice.say_in_clear(whisper, "board")
    assert not is_sealed(alice.hear(whisper))


def test_a_room_stays_encrypted_until_it_is_opened(omemo, alice):
    table = omemo.table(alice)

    def answer_to_plain_text():
        alice.say_in_clear(table.room, "!games")
        return table.hear()

    assert not is_sealed(answer_to_plain_text())
    alice.say(table.room, "just talk")
    assert is_sealed(answer_to_plain_text())
    omemo.daemon.await_empty_outbox()
    omemo.daemon.kill()
    omemo.start()
    assert is_sealed(answer_to_plain_text())
    alice.configure(table.room, membersonly=0)
    omemo.daemon.await_log("no longer encrypted")
    assert not is_sealed(answer_to_plain_text())
    assert "elsewhere, turn encryption off" in table.ask(alice, "!games")


def test_a_room_can_be_made_private_while_the_bot_is_in_it(either):
    alice = either.person("alice")
    table = either.table(alice, whois="moderators")
    alice.say_in_clear(table.room, "!play")
    table.hear()
    alice.configure(table.room, whois="anyone")
    for _ in range(2):  # The bot asks the room two things, one after the other.
        alice.say_in_clear(table.room, "!games")
        table.hear()
    board = table.ask(alice, "!40")
    assert "X played 40" in board
    assert is_sealed(board)


def test_a_bot_that_has_lost_omemo_does_not_fall_back_to_clear_text(omemo, alice):
    table = omemo.table(alice)
    table.ask(alice, "!play")
    omemo.stop()
    omemo.daemon.command[0] = str(ROOT / "build/bare/utttd")
    omemo.daemon.start()
    omemo.daemon.await_log(f"joined {table.room}")
    alice.say_in_clear(table.room, "!board")
    omemo.daemon.await_log("dropped a message that must be encrypted")
    alice.configure(table.room, membersonly=0)
    omemo.daemon.await_log("no longer encrypted")
    alice.say_in_clear(table.room, "!40")
    assert "X played 40" in table.hear()


def test_a_whisper_stays_encrypted_when_its_room_is_opened(omemo, alice, bob):
    table = omemo.table(alice, bob)
    whisper = f"{table.room}/ultra"
    table.ask(alice, "!games")
    alice.ask(whisper, f"challenge {bob.name}")
    assert is_sealed(bob.hear(whisper))
    alice.configure(table.room, membersonly=0)
    omemo.daemon.await_log("no longer encrypted")
    bob.say_in_clear(whisper, "accept")
    assert is_sealed(alice.hear(whisper))


def test_a_member_without_keys_stops_nobody_and_reads_nothing(omemo, alice):
    table = omemo.table(alice)
    keyless = XmppPerson(omemo.server, omemo.server.account("keyless"), omemo.bot)
    omemo.people.append(keyless)
    omemo.admit(table.room, alice, keyless.jid)
    sealed = alice.seal(table.room, "!play")
    keyless.join(table.room)
    alice.post(table.room, sealed)
    assert "#1 alice (X)" in alice.hear(table.room)
    assert keyless.hear(table.room).text == "This message is encrypted with OMEMO."


def test_a_foreign_room_is_served_but_cannot_give_someone_a_key_or_a_device(omemo, alice):
    omemo.start()
    room = "friends@rooms.other.test"
    alice.create(room, membersonly=1, whois="anyone")
    alice.invite(room)
    omemo.daemon.wait_until(
        lambda: omemo.daemon.query("SELECT 1 FROM account_state WHERE key LIKE 'omemo-identity:%'")
    )
    assert "#1 alice (X)" in alice.ask(room, "!play")
    stranger = omemo.person("stranger").seal(omemo.bot, "!resign")
    part(stranger, "header").set("sid", str(alice.device))
    since = len(alice.stanzas)
    alice.post(room, stranger)
    assert "could not decrypt" in alice.hear(room)
    alice.await_empty_message(since)
    assert "X played 40" in alice.ask(room, "!40")

    phone = omemo.second_device(alice)
    phone.ask(omemo.bot, "games")
    sealed = phone.seal(omemo.bot, "!board")
    phone.disconnect()
    publish(alice, "devicelist", f"<list xmlns='{OMEMO}'><device id='{alice.device}'/></list>")
    alice.post(room, sealed)
    assert recipients(alice.hear(room).raw) == {alice.device}


DAMAGE = {
    "payload": lambda sealed, key: flip(part(sealed, "payload"), 0),
    "iv": lambda sealed, key: setattr(part(sealed, "iv"), "text", "AAAA"),
    "key": lambda sealed, key: flip(key, -1),
    "short key": lambda sealed, key: setattr(key, "text", "Mw=="),
    "empty key": lambda sealed, key: setattr(key, "text", ""),
    "kind": lambda sealed, key: key.set("prekey", "true"),
    "sender": lambda sealed, key: part(sealed, "header").set("sid", "-1"),
    "recipient": lambda sealed, key: key.set("rid", "1"),
}


def test_damaged_messages_are_explained_and_harm_nothing(omemo, alice, bob, chat):
    bob.ask(chat, "play")
    for name, damage in DAMAGE.items():
        sealed = alice.seal(chat, "resign")
        damage(sealed, part(sealed, "key"))
        since = len(alice.stanzas)
        alice.post(chat, sealed)
        explanation = alice.hear(chat)
        if name == "key":
            alice.await_empty_message(since)
        assert "send it again" in explanation, name
        assert not is_sealed(explanation)
        assert "#1 alice (X)" in alice.ask(chat, "board"), name
    assert omemo.daemon.log().count("starting a new session") == 1
    assert "#2 X played 40" in bob.ask(chat, "40")


def test_a_repeated_ciphertext_counts_once(omemo, alice, chat):
    sealed = alice.seal(chat, "play")
    alice.post(chat, sealed)
    alice.post(chat, sealed)
    assert len(alice.unread(chat)) == 1


def test_a_failed_commit_sends_nothing_that_turned_the_ratchet(omemo, alice, chat):
    omemo.await_rest()
    with omemo.daemon.full_disk():
        alice.say(chat, "41")
        omemo.daemon.await_log("cannot write to the database")
    assert "X played 40" in alice.ask(chat, "40")
    assert "For a while I could not save" in alice.hear(chat)
    assert alice.unread(chat) == alice.failures == []


def test_a_failed_commit_leaves_no_member_out(omemo, alice, bob):
    table = omemo.table(alice, bob)
    alice.say(table.room, "just talk")
    omemo.daemon.wait_until(
        lambda: omemo.daemon.query("SELECT 1 FROM account_state WHERE key LIKE 'encrypted:%'")
    )
    omemo.await_rest()
    with omemo.daemon.full_disk():
        alice.say(table.room, "!play")
        omemo.daemon.await_log("cannot write to the database")
    assert recipients(alice.ask(table.room, "!play").raw) == {alice.device, bob.device}


@pytest.mark.parametrize("lacking", ["libomemo-c", "PEP"])
def test_without_the_means_the_bot_explains_itself(make_xmpp, lacking):
    network = make_xmpp(pep=lacking != "PEP")
    if lacking == "libomemo-c":
        network.daemon.command[0] = str(ROOT / "build/bare/utttd")
    alice = network.person("alice")
    network.start()
    sealed = f"<encrypted xmlns='{OMEMO}'><header sid='1'/><payload>AA==</payload></encrypted>"
    assert "Turn off encryption" in alice.ask(network.bot, "play", extra=sealed)
    assert "no encryption keys" in alice.ask(network.bot, "help encryption")
    if lacking == "PEP":
        assert network.daemon.log().count("the server has no PEP") == 1
        assert "has no PEP" in run("--config", network.daemon.config, "--check", "--connect").stdout


def react_as_converse(person, place, text, emoji):
    quotation = " ".join(text.split())[:80]
    sealed = ElementTree.tostring(
        person.seal(place, f"> {quotation}…\n{emoji}"), encoding="unicode"
    )
    person.send(f"<message type='chat' to='{place}'>{sealed}</message>")


def test_a_quotation_finds_its_board_even_after_a_restart(omemo, alice):
    omemo.start()
    first = alice.ask(omemo.bot, "play")
    alice.ask(omemo.bot, "play")
    quotation = "".join(f"> {line}\n" for line in f"ultra:\n{first.text[:80]}…".split("\n"))
    board = alice.ask(omemo.bot, f"{quotation}36")
    assert "#1 X played 36" in board
    omemo.stop()
    omemo.start()

    react_as_converse(alice, omemo.bot, "Something that the bot never said", "↘️")
    react_as_converse(alice, omemo.bot, board.text, "👍🏽")
    assert alice.unread(omemo.bot) == []
    # Each reaction repeats the earlier ones on its message.
    react_as_converse(alice, omemo.bot, board.text, "👍🏽↘️")
    assert "#1 X played" in alice.hear(omemo.bot)
    react_as_converse(alice, omemo.bot, board.text, "👍🏽↘️🎉")
    assert alice.unread(omemo.bot) == []
    assert [cell % 9 for cell in omemo.daemon.moves(1)[::2]] == [0, 8]
