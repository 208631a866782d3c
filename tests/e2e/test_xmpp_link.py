"""Logging in, bad links, and rate limits."""

import re
import resource
import sqlite3
import time
from contextlib import closing

import pytest

from daemon import run
from faults import Relay, ScriptedServer, frozen
from playground.certificates import make_certificates
from xmpp_servers import DEBIAN_LIMITS

STREAM = (
    "<stream:stream xmlns='jabber:client' xmlns:stream='http://etherx.jabber.org/streams' id='1'"
    " version='1.0'><stream:features>{}</stream:features>"
)
TLS = "xmlns='urn:ietf:params:xml:ns:xmpp-tls'"
PLAIN = (
    "<mechanisms xmlns='urn:ietf:params:xml:ns:xmpp-sasl'><mechanism>PLAIN</mechanism></mechanisms>"
)


@pytest.fixture
def relay(prosody):
    with Relay(prosody.server.port) as relay:
        prosody.options["port"] = relay.port
        yield relay


def only_log_line(daemon, part):
    daemon.start()
    daemon.await_log(part)
    return daemon.only_log_line()


def test_a_wrong_password_is_explained(xmpp):
    xmpp.options["password"] = "hunter2"
    line = only_log_line(xmpp.daemon, "refused the password")
    assert "check jid and password" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("password", ["mc²go", "ba\u0308r\u00a0x"])
def test_a_password_that_saslprep_changes_works_by_scram(prosody, password):
    prosody.server.register(prosody.bot, password)
    prosody.options["password"] = password
    prosody.daemon.start()
    prosody.daemon.await_log("online as")
    assert "error" not in prosody.daemon.log()


def test_such_a_password_also_works_where_the_server_compares_bytes(make_xmpp):
    only_plain = 'disable_sasl_mechanisms = { "SCRAM-SHA-1", "SCRAM-SHA-256", "DIGEST-MD5" }'
    prosody = make_xmpp(modules=["fussy_login"], settings=f'fussy_login = "prepared"\n{only_plain}')
    prosody.server.register(prosody.bot, "mc²go")
    prosody.options["password"] = "mc²go"
    prosody.daemon.start()
    prosody.daemon.await_log("online as")
    assert "error" not in prosody.daemon.log()
    assert prosody.server.log().count("refused PLAIN") == 1


@pytest.mark.parametrize("server", ["prosody", "ejabberd"])
def test_a_login_that_fell_back_to_another_mechanism_is_soon_made_again(request, make_xmpp, server):
    """On ejabberd it falls back only with libstrophe 0.13 or later."""
    if server == "prosody":
        network = make_xmpp(modules=["fussy_login"], settings='fussy_login = "first"')
    else:
        network = request.getfixturevalue("ejabberd")
    with Relay(network.server.port) as relay:
        network.options["port"] = relay.port
        network.start()
        relay.cut()
        network.daemon.await_log("online as", 2)
    assert "password" not in network.daemon.log()
    assert server == "ejabberd" or network.server.log().count("refused SCRAM") >= 2


def test_an_untrusted_certificate_is_explained_once(prosody, relay):
    del prosody.options["ca_file"]
    assert "set ca_file" in only_log_line(prosody.daemon, "is not trusted")
    prosody.daemon.wait_until(lambda: relay.visits >= 3)
    assert "is not trusted" in prosody.daemon.only_log_line()


def test_a_certificate_for_another_name_is_refused(prosody):
    prosody.server.stop()
    make_certificates(prosody.server.folder / "certs", ["elsewhere.test"])
    prosody.server.start()
    assert "mismatch" in only_log_line(prosody.daemon, "is not trusted")


def test_the_password_is_never_sent_without_tls(prosody):
    with ScriptedServer(STREAM.format(PLAIN)) as server:
        prosody.options["port"] = server.port
        only_log_line(prosody.daemon, "offers no TLS")
        assert b"<stream:stream" in server.received
        assert b"auth" not in server.received


ODD = {
    "huge tag": "<a b='" + "x" * 5_000_000 + "'/>",
    "huge depth": "<a>" * 900_000 + "</a>" * 900_000,
    "brackets that are no tags": "<a b='/>' c=\"'>\"><![CDATA[</a>]>]]><!--><a> --></a> \n",
    "broken": "<a><b:c/>&nothing;</a>",
}


@pytest.mark.parametrize("kind", ODD)
def test_the_stream_is_read_on_after_any_stanza(prosody, kind):
    opening, features = STREAM.format(f"<starttls {TLS}/>").split("<stream:features>")
    with ScriptedServer(f"{opening}{ODD[kind]}<stream:features>{features}") as server:
        prosody.options["port"] = server.port
        prosody.daemon.start()
        prosody.daemon.wait_until(lambda: b"<starttls" in server.received)
        assert server.visits == 1


def test_a_server_of_another_kind_is_given_up(prosody):
    with ScriptedServer("HTTP/1.1 400 Bad Request\r\n\r\n") as server:
        prosody.options["port"] = server.port
        only_log_line(prosody.daemon, "is not XMPP; check host and port")


def test_a_stanza_too_deep_for_the_stack_is_read(prosody):
    with ScriptedServer(STREAM.format(PLAIN + "<a>" * 300_000 + "</a>" * 300_000)) as server:
        prosody.options["port"] = server.port
        only_log_line(prosody.daemon, "offers no TLS")


def test_a_silent_server_is_retried_and_holds_up_nobody(prosody):
    with ScriptedServer(STREAM.format(f"<starttls {TLS}/>"), f"<proceed {TLS}/>") as silent:
        stuck = {"jid": "stuck@localhost", "port": silent.port}
        prosody.daemon.sections["xmpp hasty"] = {**prosody.options, **stuck, "timeout_seconds": 1}
        stuck["jid"] = "patient@localhost"
        prosody.daemon.sections["xmpp patient"] = {
            **prosody.options,
            **stuck,
            "timeout_seconds": 600,
        }
        prosody.start()
        assert "#1" in prosody.person("alice").ask(prosody.bot, "play")
        prosody.daemon.await_log("[xmpp hasty] the login timed out")
        prosody.daemon.wait_until(lambda: silent.visits >= 3)
        prosody.daemon.finish()


def test_the_server_may_come_up_later_and_be_named(prosody):
    prosody.server.stop()
    prosody.options["host"] = "localhost"
    only_log_line(prosody.daemon, "check host and port")
    prosody.server.start()
    prosody.await_ready()


def test_after_a_cut_only_the_latest_board_arrives(prosody, relay):
    alice, bob = prosody.person("alice"), prosody.person("bob")
    table = prosody.table(alice, bob)
    table.begin(alice, bob)
    relay.losing.add("from bot")
    for person, cell in [(alice, 40), (bob, 36), (alice, 0)]:
        person.say(table.room, f"!{cell}")
    prosody.daemon.wait_until(lambda: len(prosody.daemon.moves()) == 3)
    relay.cut()
    assert "X played 0" in table.hear()
    prosody.daemon.await_empty_outbox()
    assert table.unread() == []


def test_what_arrived_without_a_receipt_is_not_repeated(prosody, relay):
    alice = prosody.person("alice")
    table = prosody.table(alice, whois="anyone")
    table.ask(alice, "!play")
    prosody.daemon.await_empty_outbox()
    relay.losing.add("from bot")
    alice.say(prosody.bot, "40")
    prosody.daemon.wait_until(prosody.daemon.moves)
    relay.losing.add("to bot")
    relay.release()
    table.hear()
    alice.hear(prosody.bot)
    relay.cut()
    prosody.daemon.await_empty_outbox()
    assert table.unread() == alice.unread(prosody.bot) == []


def test_a_dead_link_is_noticed_and_what_it_swallowed_is_played(prosody, relay):
    prosody.options.update(ping_seconds=1, timeout_seconds=3)
    prosody.start()
    alice = prosody.person("alice")
    alice.ask(prosody.bot, "play")
    prosody.daemon.await_empty_outbox()
    relay.losing.update({"from bot", "to bot"})
    assert "X played 40" in alice.ask(prosody.bot, "40")
    assert "stopped answering" in prosody.daemon.log()


def test_a_command_that_was_not_saved_may_come_again_as_its_sender_is_told(prosody):
    alice = prosody.person("alice")
    table = prosody.table(alice)
    table.ask(alice, "!play")
    prosody.daemon.await_empty_outbox()
    resource.prlimit(prosody.daemon.child.pid, resource.RLIMIT_FSIZE, (0, 0))
    assert "has not taken effect. It still may" in table.ask(alice, "!40")
    prosody.daemon.kill()
    assert prosody.daemon.moves() == []
    prosody.start()
    assert "X played 40" in table.hear()


def test_a_room_that_says_wait_is_tried_again_but_not_for_ever(prosody):
    prosody.options["ping_seconds"] = 1
    alice = prosody.person("alice")
    table = prosody.table(alice, room=prosody.new_room("busy"))
    # The welcome has to wait too, and the count of tries starts again when it gets through.
    alice.await_welcome(table.room)
    prosody.daemon.await_empty_outbox()
    assert prosody.server.log().count("told the bot to wait") == 2
    alice.say(table.room, "!rules")
    prosody.daemon.await_log("(resource-constraint) and is dropped")
    prosody.daemon.await_empty_outbox()
    assert prosody.server.log().count("told the bot to wait") == 2 + 12
    assert prosody.daemon.log().count("will be sent again") == 1


def test_messages_that_had_to_wait_arrive(prosody):
    alice = prosody.person("alice")
    table = prosody.table(alice, room=prosody.new_room("busy"))
    assert "#1 alice (X)" in table.ask(alice, "!play")
    assert "X played 40" in table.ask(alice, "!40")
    assert prosody.daemon.log().count("bounced") == 1


def test_a_direct_message_outlasts_an_outage_between_servers(prosody):
    prosody.start()
    far = prosody.person("far", domain="other.test")
    assert "#1 far (X)" in far.ask(prosody.bot, "play")
    assert far.unread(prosody.bot) == []
    assert (
        prosody.daemon.log().count("far@other.test: a message bounced (remote-server-timeout)") == 1
    )


def test_an_answer_to_a_board_shows_that_it_has_arrived(prosody):
    prosody.start()
    far = prosody.person("unpinged", domain="other.test")
    far.ask(prosody.bot, "play")
    board = far.ask(prosody.bot, "40")
    far.react(prosody.bot, board, "↖️")
    cell, board = board.legal[0], far.hear(prosody.bot)
    assert f"X played {cell}" in board
    direction = ["nw", "n", "ne", "w", "c", "e", "sw", "s", "se"][board.legal[0] % 9]
    assert f"X played {board.legal[0]}" in far.ask(prosody.bot, f"m {direction}", reply_to=board)


def test_a_move_in_time_counts_although_a_later_direct_message_is_read_first(prosody):
    alice, bob = prosody.person("alice"), prosody.person("bob")
    table = prosody.table(alice, bob)
    table.begin(alice, bob)
    prosody.daemon.finish()
    alice.say(table.room, "!40")
    # The archive's stamps are in whole seconds.
    due = int(time.time()) + 1
    with closing(sqlite3.connect(prosody.daemon.database)) as db, db:
        db.execute("UPDATE game SET due = ?", (1000 * due,))
    prosody.server.wait_until(lambda: time.time() > due)
    bob.say(prosody.bot, "rules")
    prosody.start()
    assert "X played 40" in table.hear()


def test_direct_messages_that_come_while_the_bot_logs_in_are_all_taken_in_order(prosody):
    alice = prosody.person("alice")
    prosody.start()
    alice.ask(prosody.bot, "rules")
    prosody.daemon.finish()
    for number in range(1, 121):
        alice.say(prosody.bot, f"board #{number}")
    prosody.daemon.start()
    # Beyond 250 unsent answers, the bot would refuse the rest.
    while "online as" not in prosody.daemon.log() and number < 240:
        number += 1
        alice.say(prosody.bot, f"board #{number}")
        time.sleep(0.01)
    answers = [re.search(r"#(\d+)", answer.text)[1] for answer in alice.unread(prosody.bot)]
    assert answers == [str(asked) for asked in range(1, number + 1)]


def test_offline_messages_serve_where_there_is_no_archive(make_xmpp):
    prosody = make_xmpp(modules=())
    alice = prosody.person("alice")
    alice.say(prosody.bot, "play")
    alice.say(prosody.bot, "c c")
    prosody.start()
    assert "#1 alice (X)" in alice.hear(prosody.bot)
    assert "sent before the present board" in alice.hear(prosody.bot)


@pytest.fixture(params=["prosody", "ejabberd"])
def limited(request, make_xmpp):
    if request.param == "prosody":
        return make_xmpp(modules=("mam", "limits"), settings=DEBIAN_LIMITS)
    return request.getfixturevalue("ejabberd")


def test_a_busy_room_does_not_hold_up_a_quiet_one(limited):
    alice = limited.person("alice")
    busy, quiet = limited.table(alice), limited.table(alice)
    with frozen(limited.daemon):
        alice.send(f"<message type='groupchat' to='{busy.room}'><body>!play</body></message>" * 39)
        alice.say(busy.room, "!play")
        alice.say(quiet.room, "!rules")
    answer = quiet.hear()
    boards = busy.people[0].hear_until(busy.room, "#40 ")
    assert len(boards) == 40
    overtaken = sum(
        alice.stanzas.index(board.raw) > alice.stanzas.index(answer.raw) for board in boards
    )
    assert overtaken > 30


def test_check_connect_reports_rooms_and_limits(limited):
    alice = limited.person("alice")
    table = limited.table(alice, whois="anyone")
    result = run("--config", limited.daemon.config, "--check", "--connect")
    assert result.returncode == 0, result.stdout
    assert f"{table.room}: joined; players are known by their address" in result.stdout
    assert "rate limit: about" in result.stdout
    assert "#1" in table.ask(alice, "!play"), "the running bot is undisturbed"


def test_check_connect_reports_failures(prosody):
    closed, absent = prosody.new_room("closed"), prosody.new_room("absent")
    prosody.person("alice").create(closed, membersonly=1)
    prosody.options["rooms"] = f"{closed}, {absent}, games@localhost"
    prosody.daemon.sections["xmpp b"] = {**prosody.options, "jid": "nobody@localhost", "rooms": ""}
    prosody.daemon.write_config()
    result = run("--config", prosody.daemon.config, "--check", "--connect")
    assert result.returncode == 78
    assert f"{closed}: FAILED (registration-required): it is for members only" in result.stdout
    assert f"{absent}: does not exist yet" in result.stdout
    assert "localhost is no group chat service" in result.stdout
    assert "[xmpp b] FAILED: the server refused the password" in result.stdout


def test_a_message_between_the_archive_and_presence_is_not_lost(prosody):
    early = prosody.person("early")
    prosody.start()
    assert "#1 early (X)" in early.hear(prosody.bot)
    assert early.unread(prosody.bot) == []
