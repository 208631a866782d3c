"""Homeservers that are not a plain Synapse on loopback."""

from contextlib import closing

import pytest

from daemon import ENVIRONMENT
from faults import Relay
from matrix_meddler import Meddler
from matrix_servers import Http2Proxy, SynapseUnderMas, sync_as_continuwuity
from playground.certificates import make_certificates


@pytest.fixture
def network(matrix):
    return matrix


@pytest.fixture
def nginx(meddler, tmp_path):
    proxy = Http2Proxy(tmp_path / "nginx", meddler.url)
    proxy.start()
    yield proxy
    proxy.stop()


def test_a_quiet_room_is_served_after_a_restart_on_continuwuity(megolm):
    with closing(Meddler(megolm.server.port)) as meddler:
        megolm.options["homeserver"] = meddler.url
        meddler.rules["/sync"] = sync_as_continuwuity
        alice, bob = megolm.person("alice"), megolm.person("bob")
        table = megolm.table(alice, bob)
        table.begin(alice, bob)
        # News from elsewhere takes the bot's token past the room's last event.
        alice.ask(alice.direct(), "rules")
        megolm.stop()
        megolm.start()
        assert "X played 40" in table.ask(alice, "!40")
        assert "commands here now begin" not in table.ask(bob, "!set prefix ?")
        assert any(path.endswith("/state") for path in meddler.paths)
        megolm.stop()


def test_a_dead_http2_connection_is_not_used_again(network, meddler, nginx, alice):
    with Relay(nginx.port) as relay:
        url = f"https://127.0.0.1:{relay.port}"
        network.options.update(homeserver=url, ca_file=nginx.authority, timeout_seconds=3)
        table = network.table(alice)

        def die_on_the_first_board(_):
            del meddler.rules["/send/"]
            relay.losing.update({"to bot", "from bot"})
            return 502, b""

        alice.await_welcome(table.room)
        network.daemon.await_empty_outbox()
        meddler.rules["/send/"] = die_on_the_first_board
        visits = relay.visits
        assert "#1" in table.ask(alice, "!play")
        assert relay.visits > visits
        assert "HTTP/2" in nginx.requests()
        network.daemon.finish()


@pytest.mark.parametrize("signer", ["the system", "ca_file"])
def test_ca_file_adds_to_the_systems_authorities(network, tmp_path, signer):
    right, other = network.server.authority, make_certificates(tmp_path, ["other"]).authority
    system, network.options["ca_file"] = (
        (right, other) if signer == "the system" else (other, right)
    )
    network.daemon.env = {**ENVIRONMENT, "SSL_CERT_FILE": str(system)}
    network.daemon.start()
    network.daemon.await_log("[matrix]")
    assert "online as" in network.daemon.log()


def test_an_alias_on_a_server_that_cannot_be_reached_is_named_in_the_log(network, alice):
    # This Synapse talks to no other server, so it looks nothing up.
    network.options["rooms"] = "#games:exmaple.test"
    table = network.table(alice)
    network.daemon.await_log("#games:exmaple.test: cannot be looked up (HTTP 502")
    assert '"Failed to fetch alias"' in network.daemon.log()
    alice.act(table.room, "leave")
    network.daemon.await_log(f"out of {table.room}")


def test_under_mas_the_keys_are_replaced_once_a_person_approves(daemon, tmp_path):
    with SynapseUnderMas(tmp_path / "synapse") as server:
        client, bot = server.session("ultra", "CLIENT"), server.session("ultra", "BOT")
        key = "A" * 43
        master = {"user_id": bot.user, "usage": ["master"], "keys": {f"ed25519:{key}": key}}
        client.request("POST", "/keys/device_signing/upload", body={"master_key": master})
        (tmp_path / "token").write_text(bot.token)
        daemon.sections["matrix"] = {
            "user": bot.user,
            "token_file": tmp_path / "token",
            "homeserver": server.url,
        }
        daemon.start()
        daemon.await_log("online as")
        assert "at https://mas.test/me?action=org.matrix.cross_signing_reset " in daemon.log()
        server.as_service("allow_cross_signing_reset", localpart="ultra")
        daemon.await_log("the bot's device is cross-signed")
        keys = client.request("POST", "/keys/query", body={"device_keys": {bot.user: []}})
        [signing_key] = keys["self_signing_keys"][bot.user]["keys"]
        assert signing_key in keys["device_keys"][bot.user]["BOT"]["signatures"][bot.user]
        assert daemon.log().count("warning") == 1
        daemon.finish()
