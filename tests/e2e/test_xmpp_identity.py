"""Who may move a piece, on a server with occupant ids and on one without."""

import os
import shutil
import subprocess

import pytest

from daemon import ROOT, run
from people import Table
from xmpp_people import MUC


@pytest.fixture
def game(xmpp):
    """Bob is on turn, in a room that hides everyone's JID from the bot."""
    alice, bob, mallory = (xmpp.person(name) for name in ("alice", "bob", "mallory"))
    table = xmpp.table(alice, bob, mallory)
    table.begin(alice, bob)
    table.ask(alice, "!40")
    return table, alice, bob, mallory


def code_of(person, room):
    return person.hear(f"{room}/ultra").text.split("\n")[-1]


def test_a_seat_follows_a_rename_and_not_the_nick(game):
    table, alice, bob, mallory = game
    bob.rename(table.room, "robert")
    mallory.rename(table.room, "bob")
    assert "played" not in table.ask(mallory, "!36")
    assert "O played 37" in table.ask(bob, "!37")
    assert "robert: your move" in table.ask(alice, "!9")


def test_a_command_resent_after_a_rename_counts_once(xmpp):
    alice, bob = xmpp.person("alice"), xmpp.person("bob")
    table = xmpp.table(alice, bob)
    sent = alice.say(table.room, "!play")
    table.hear()
    alice.rename(table.room, "alicia")
    alice.say(table.room, "!play", id=sent)
    assert "#2 bob (X)" in table.ask(bob, "!play", id=sent)


def test_a_newcomer_with_a_leavers_nick_cannot_move(xmpp, game):
    table, _, bob, mallory = game
    bob.leave(table.room)
    table.people.remove(bob)
    mallory.leave(table.room)
    mallory.join(table.room, "bob")
    table.ask(mallory, "!36")
    table.ask(mallory, "!resign")
    assert xmpp.daemon.query("SELECT moves, result FROM game") == [(bytes([40]), 0)]


def test_claims_inside_a_message_prove_nothing(xmpp, game):
    table, _, bob, mallory = game
    bob.say(table.room, "hello")
    said = mallory.await_stanza(lambda xml: xml.findtext("{jabber:client}body") == "hello")
    stamp = said.find("{urn:xmpp:occupant-id:0}occupant-id")
    mallory.say(
        table.room,
        "!36",
        f"<x xmlns='{MUC}#user'><item jid='{bob.jid}'/></x>"
        f"<occupant-id xmlns='urn:xmpp:occupant-id:0' id='{'x' if stamp is None else stamp.get('id')}'/>",
    )
    assert "mallory: you are watching" in table.hear()


def test_an_attribute_in_a_namespace_is_not_the_sender(xmpp):
    bob, mallory = xmpp.person("bob"), xmpp.person("mallory")
    xmpp.start()
    bob.ask(xmpp.bot, "play")
    # A server writes attributes in any order, so several are needed for one to come last.
    claims = " ".join(f"xmlns:n{n}='urn:n{n}' n{n}:from='{bob.jid}/x'" for n in range(20))
    mallory.send(f"<message type='chat' to='{xmpp.bot}' {claims}><body>resign</body></message>")
    assert "You have no game here" in mallory.hear(xmpp.bot)
    assert bob.unread(xmpp.bot) == []


def test_two_who_whisper_are_two_people(xmpp):
    alice, bob = xmpp.person("alice"), xmpp.person("bob")
    whisper = f"{xmpp.table(alice, bob).room}/ultra"
    assert "#1 alice (X)" in alice.ask(whisper, "play")
    assert "You have no game here" in bob.ask(whisper, "resign")
    assert "no game #1" in bob.ask(whisper, "resign #1")
    alice.say(whisper, "40")
    assert "X played 40" in alice.hear_until(whisper, "played")[-1]


def test_a_whispered_challenge_is_whispered_on_and_can_be_accepted_aloud(xmpp):
    alice, bob = xmpp.person("alice"), xmpp.person("bob")
    table = xmpp.table(alice, bob)
    whisper = f"{table.room}/ultra"
    alice.say(whisper, "challenge bob o")
    assert "alice challenges you" in bob.hear(whisper)
    assert "play it in whispers" in table.ask(bob, "!accept")
    bob.say(whisper, "40")
    assert "X played 40" in alice.hear_until(whisper, "played")[-1]
    assert table.unread() == []


@pytest.mark.parametrize(
    ("whois", "where", "who"),
    [
        ("anyone", "here or in a direct message", "alice (alice@localhost)"),
        ("moderators", "This room hides addresses", "alice (a nick in a room)"),
    ],
)
def test_a_challenge_by_address_suits_what_the_room_shows(prosody, whois, where, who):
    alice, bob = prosody.person("alice"), prosody.person("bob")
    table = prosody.table(alice, whois=whois)
    bob.ask(prosody.bot, "rules")
    assert where in table.ask(alice, f"!challenge {bob.jid}")
    assert f"{who} challenges you" in bob.hear(prosody.bot)


def test_real_jids_make_a_room_and_a_direct_chat_one_player(xmpp):
    alice, bob = xmpp.person("alice"), xmpp.person("bob")
    table = xmpp.table(alice, bob, whois="anyone")
    table.begin(alice, bob)
    xmpp.stop()
    xmpp.start()
    assert "X played 40" in alice.ask(xmpp.bot, "40")
    assert "X played 40" in table.hear()
    bob.leave(table.room)
    bob.join(table.room, "back")
    assert "O played 36" in table.ask(bob, "!36")
    assert bob.unread(f"{table.room}/ultra") == []


def test_accepting_from_a_direct_chat_does_not_show_an_address_to_the_room(prosody):
    alice, bob = prosody.person("alice"), prosody.person("bob")
    bob.name = "masked"
    table = prosody.table(alice, bob, whois="anyone")
    table.ask(alice, "!challenge masked")
    bob.leave(table.room)
    bob.say(prosody.bot, "accept")
    assert "#1 alice (X) v masked (O)" in alice.hear(table.room)


def test_a_seat_is_kept_when_the_room_begins_to_show_jids(xmpp, game):
    table, alice, bob, _ = game
    alice.create(table.room, whois="anyone")
    bob.rename(table.room, "bob")
    assert "O played 36" in table.ask(bob, "!36")
    table.ask(alice, "!0")
    assert "O played 1" in bob.ask(xmpp.bot, "1")


def test_an_occupant_id_outlasts_leaving(prosody):
    alice, bob = prosody.person("alice"), prosody.person("bob")
    table = prosody.table(alice, bob)
    table.begin(bob, alice)
    bob.leave(table.room)
    bob.join(table.room, "someone else")
    assert "X played 40" in table.ask(bob, "!40")
    assert bob.unread(f"{table.room}/ultra") == []


def test_a_code_outlasts_a_temporary_room_and_its_occupant_ids(prosody):
    alice = prosody.person("alice")
    room = prosody.table(alice, persistentroom=0).room
    alice.ask(room, "!play")
    code = code_of(alice, room)
    prosody.daemon.finish()
    prosody.server.stop()
    prosody.server.start()
    prosody.start()
    alice = prosody.another_device(alice, room)
    assert "Whisper me !seat" in alice.ask(room, "!40")
    assert "yours again" in alice.ask(f"{room}/ultra", code)
    assert "X played 40" in alice.ask(room, "!40")


def test_no_code_is_made_for_someone_whose_address_is_known(prosody):
    alice = prosody.person("alice")
    table = prosody.table(alice, persistentroom=0, whois="anyone")
    table.ask(alice, "!rules")
    prosody.daemon.finish()
    alice.create(table.room, persistentroom=0, whois="moderators")
    prosody.start()
    table.ask(alice, "!play")
    assert "I know your address" in table.ask(alice, "!seat")
    assert alice.unread(f"{table.room}/ultra") == []
    assert "X played 40" in alice.ask(prosody.bot, "40")


def test_a_whispered_code_reclaims_a_seat(ejabberd):
    alice, bob = ejabberd.person("alice"), ejabberd.person("bob")
    table = ejabberd.table(alice, bob, mam=1)
    whisper = f"{table.room}/ultra"
    table.begin(bob, alice)
    code = code_of(bob, table.room)
    bob.leave(table.room)
    bob.join(table.room)
    assert "Whisper me !seat" in table.ask(bob, "!40")
    bob.say(whisper, code)
    code, spent = code_of(bob, table.room), code
    assert "X played 40" in table.ask(bob, "!40")

    # The bot's own absence breaks the chain too, and the archive proves nobody.
    ejabberd.daemon.kill()
    alice.say(table.room, "!36")
    ejabberd.start()
    assert "cannot tell that it was you" in table.hear()
    assert "through that room" in bob.ask(ejabberd.bot, code)
    assert "not a seat code" in bob.ask(whisper, spent)
    assert "yours again" in bob.ask(whisper, code)
    assert "yours again" in alice.ask(whisper, code_of(alice, table.room))
    assert "O played 37" in table.ask(alice, "!37")
    assert code.split()[1] not in ejabberd.daemon.log_path.read_text()


def test_a_room_that_forbids_whispers_is_explained(ejabberd):
    alice = ejabberd.person("alice")
    table = ejabberd.table(alice, allow_private_messages=0)
    table.ask(alice, "!play")
    ejabberd.daemon.await_log("players get no seat codes")
    assert "If none comes, this room forbids whispers" in table.ask(alice, "!seat")
    ejabberd.daemon.await_empty_outbox()
    assert ejabberd.daemon.log().count("bounced") == 1


def test_a_strange_nick_gets_its_replies(xmpp):
    alice, bob = xmpp.person("alice"), xmpp.person("bob")
    bob.name = "a b@c/d <&'>"
    table = xmpp.table(alice, bob)
    assert "“a b@c/d <&'>”: your move" in table.ask(bob, "!play")
    assert "challenges you" in table.ask(alice, f"!challenge {bob.name}")
    bob.say(f"{table.room}/ultra", "rules")
    assert bob.hear_until(f"{table.room}/ultra", "Nine small boards")


def test_a_strangers_room_cannot_vouch_for_our_users(prosody):
    alice = prosody.person("alice")
    prosody.start()
    alice.ask(prosody.bot, "play")
    room = "foreign@rooms.other.test"
    alice.create(room, whois="anyone")
    alice.invite(room)
    prosody.daemon.await_log(f"joined {room}")
    assert "You have no game here" in alice.ask(f"{room}/ultra", "resign")
    assert "#2 alice (X)" in Table(room, [alice]).ask(alice, "!play")


@pytest.fixture(scope="module")
def unfiltered(tmp_path_factory):
    """The program, linked so that it exports no symbols. libstrophe then calls expat directly."""
    build = ROOT / "build/sanitized"
    # Several test processes may link it at once.
    suffix = f"-unfiltered{os.getpid()}"
    options = [f"EXEEXT={suffix}", "LDFLAGS=-Wl,--exclude-libs,ALL"]
    subprocess.run(["make", "-s", "-C", build, f"utttd{suffix}", *options], check=True)
    return shutil.move(build / f"utttd{suffix}", tmp_path_factory.mktemp("unfiltered"))


@pytest.mark.parametrize("flags", [[], ["--check"], ["--check", "--connect"]])
def test_xmpp_is_refused_where_senders_could_be_forged(prosody, unfiltered, flags):
    prosody.daemon.write_config()
    result = run("--config", prosody.daemon.config, *flags, program=unfiltered)
    assert result.returncode == 78
    assert "users could pose as one another" in result.stderr
    assert run("--config", prosody.daemon.config, "--check").returncode == 0


def test_a_config_without_xmpp_needs_no_filter(irc, unfiltered):
    irc.daemon.write_config()
    assert run("--config", irc.daemon.config, "--check", program=unfiltered).returncode == 0
