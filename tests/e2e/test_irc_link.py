"""Getting onto IRC and staying there, and what the operator is told when that fails."""

import hashlib
import ssl

import pytest

from daemon import ENVIRONMENT, run
from faults import Relay, ScriptedServer
from irc_servers import Inspircd
from playground.certificates import make_certificates
from playground.process import free_port


def check(network):
    network.daemon.write_config()
    return run("--config", network.daemon.config, "--check", "--connect")


def expect_fault(network, advice):
    """The check and the log say the same, in one line."""
    result = check(network)
    assert result.returncode == 78
    assert advice in result.stdout
    network.daemon.start()
    network.daemon.await_log(advice)
    assert advice in network.daemon.only_log_line()
    assert "hunter2" not in network.daemon.log() + result.stdout + result.stderr
    network.daemon.finish()


def test_a_certificate_must_be_trusted(irc, tmp_path):
    del irc.options["ca_file"]
    expect_fault(irc, "is not from a trusted authority; if you trust its issuer, name that in ca_f")
    irc.options["ca_file"] = make_certificates(tmp_path / "other", ["localhost"]).authority
    expect_fault(irc, "is not from a trusted authority")


def test_a_certificate_for_another_name_is_refused(make_irc):
    expect_fault(make_irc(host="other.test"), "is for another name; set host to a name that it has")


def test_a_wrong_port_is_explained(irc):
    irc.options.update(port=free_port())
    expect_fault(irc, "); check host and port")
    irc.options.update(port=irc.server.port, tls="no")
    expect_fault(irc, "if the port needs TLS, set tls = yes")
    with ScriptedServer(":irc.localhost NOTICE * :Hello, there\r\n") as plain:
        irc.options.update(port=plain.port, tls="yes")
        expect_fault(irc, "check that the port is one for TLS")
    with ScriptedServer() as silent:
        irc.options.update(port=silent.port, timeout_seconds=3)
        expect_fault(irc, "no TLS handshake from localhost")


def test_an_endless_line_is_left_out_and_the_next_is_read(irc):
    with ScriptedServer("PING :" + "x" * 100_000 + " PING :tail\r\n\0\r\nPING :next\n") as server:
        irc.options.update(port=server.port, tls="no")
        irc.daemon.start()
        irc.daemon.wait_until(lambda: b"PONG :next" in server.received)
        assert server.received.count(b"PONG") == 1


def test_a_missing_tls_module_is_named(irc, tmp_path, monkeypatch):
    monkeypatch.setitem(ENVIRONMENT, "GIO_MODULE_DIR", str(tmp_path))
    expect_fault(irc, "install glib-networking")


def test_a_server_password(make_irc):
    irc = make_irc(flood_limits=False, password="open sesame")
    irc.options["password"] = "hunter2"
    expect_fault(irc, "check password")
    irc.options["account"] = "ultra"
    expect_fault(irc, "offers no SASL")
    del irc.options["account"]
    irc.options["password"] = "open sesame"
    assert check(irc).returncode == 0


def test_an_account_password(inspircd):
    inspircd.register_bot()
    inspircd.options["password"] = "hunter2"
    expect_fault(inspircd, "check account and password")
    inspircd.options["password"] = "secret"
    result = check(inspircd)
    assert result.returncode == 0
    assert "logged in to the account ultra, over verified TLS" in result.stdout
    assert "known by their account, as in ann@irc.localhost" in result.stdout


def register_nick(network, *commands):
    owner = network.guest("ultra")
    owner.command("PRIVMSG NickServ :REGISTER secret a@localhost.test", " 900 ")
    for command, answer in commands:
        owner.command(f"PRIVMSG NickServ :{command}", answer)
    owner.quit()


def test_a_login_by_nickserv_comes_before_the_channels(make_irc):
    network = make_irc(Inspircd, owned_nicks=True)
    register_nick(network)
    network.options.update(login="nickserv", password="hunter2", account="ultra")
    expect_fault(network, "NickServ refused the login as ultra; check account and password")
    network.options.update(password="secret", realname="Games, run by alice")
    alice = network.guest("alice")
    alice.command("PRIVMSG NickServ :REGISTER secret a@localhost.test", " 900 ")
    network.table(alice, modes="+R")
    assert alice.command("WHOIS ultra", " 311 ").endswith(":Games, run by alice")
    assert "online as ultra2, logged in to the account ultra" in check(network).stdout
    assert "secret" not in network.daemon.log()


@pytest.mark.parametrize("by_sasl", [True, False])
def test_a_login_by_certificate(make_irc, tmp_path, by_sasl):
    network = make_irc(Inspircd, owned_nicks=True, sasl_external=by_sasl)
    own = make_certificates(tmp_path / "own", ["ultra"])
    both = tmp_path / "bot.pem"
    both.write_text(own.certificate.read_text() + own.key.read_text())
    network.options.update(login="certificate", certificate_file=own.certificate)
    if by_sasl:
        expect_fault(network, "must hold a certificate and its key")
        network.options["certificate_file"] = both
        expect_fault(network, "the certificate was refused")
    network.options["certificate_file"] = both
    digest = hashlib.sha256(ssl.PEM_cert_to_DER_cert(own.certificate.read_text())).hexdigest()
    register_nick(network, (f"CERT ADD {digest}", "Added fingerprint"))
    assert "logged in to the account ultra" in check(network).stdout


def test_the_check_tries_each_channel_beside_a_running_bot(irc):
    alice = irc.person("alice")
    irc.table(alice)
    alice.join("#shut")
    alice.mode("#shut", "+i")
    irc.options["rooms"] = "#games, #shut"
    result = check(irc)
    assert result.returncode == 78
    assert "#games: joined" in result.stdout
    assert "#shut: FAILED: refused the bot (Cannot join channel (+i)" in result.stdout
    assert "seat codes only" in result.stdout
    assert "#1 alice (X) v ultra (O)" in alice.ask("#games", "!play")
    assert "lost" not in irc.daemon.log()


def test_the_bot_plays_under_another_nick_until_its_own_is_free(irc):
    alice, squatter = irc.person("alice"), irc.guest("ULTRA")
    squatter.join("#games")
    assert "#1 alice (X) v ultra2 (O)" in irc.table(alice).ask(alice, "ultra2: play")
    squatter.quit()
    alice.await_line("^:ultra2!.* NICK :?ultra$")
    assert "X played 40" in alice.ask("#games", "ultra: 40")


@pytest.mark.parametrize("direction", ["from bot", "to bot"])
def test_a_dead_link_is_noticed_and_the_board_gets_through(inspircd, direction):
    alice = inspircd.person("alice")
    with Relay(inspircd.server.port) as relay:
        inspircd.options.update(port=relay.port, ping_seconds=1, timeout_seconds=2)
        table = inspircd.table(alice)
        table.ask(alice, "!play")
        inspircd.daemon.await_empty_outbox()
        relay.losing.add(direction)
        if direction == "from bot":
            alice.say(table.room, "!40")
        inspircd.daemon.await_log("the server stopped answering")
        inspircd.daemon.await_log("joined #games", 2)
        if direction == "to bot":
            alice.say(table.room, "!40")
        assert "X played 40" in table.hear()
        assert table.unread() == []


def test_a_game_outlasts_a_restart_of_the_server(irc):
    alice = irc.person("alice")
    irc.table(alice).ask(alice, "!play")
    code = alice.hear("codes").text.rpartition(": ")[2]
    irc.daemon.await_empty_outbox()
    irc.server.stop()
    irc.server.start()
    irc.daemon.await_log("joined #games", 2)
    alice = irc.person("alice")
    alice.join("#games")
    assert "Open: #1" in alice.ask("ultra", code)
    assert "X played 40" in alice.ask("#games", "!40")


def test_stock_flood_limits_never_disconnect_the_bot(make_irc):
    """Unpaced, these answers would be more than the 8 kB that InspIRCd lets pile up."""
    network = make_irc(Inspircd, flood_limits=True)
    people = [network.guest(f"guest{number}") for number in range(4)]
    network.start()
    for person in people:
        for _ in range(6):
            person.say("ultra", "rules")
    for person in [*people, people[0]]:
        person.hear_until("ultra", "Nine small boards")
    assert "error" not in network.daemon.log()
