"""What the operator sees: the log, systemd's status line, /healthz and /metrics."""

import http.client
import re
import signal
import socket
import subprocess

import pytest

from browser import installed
from daemon import run
from faults import WallClock
from live_console import await_true
from people import PATIENCE
from playground.process import free_port

TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ "


class Monitor:
    def __init__(self, daemon):
        self.port = free_port()
        daemon.sections["monitor"] = {"listen": f"127.0.0.1:{self.port}"}

    def get(self, path):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()

    def figures(self):
        samples = re.findall(r"^utttd_(.*) (\S+)$", self.get("/metrics")[1], re.MULTILINE)
        return {name: float(value) for name, value in samples}


@pytest.fixture
def monitor(daemon):
    return Monitor(daemon)


@pytest.mark.parametrize("stream", [None, "own", "another"])
def test_the_log_has_a_start_a_stop_and_times_unless_it_is_the_journal(daemon, stream):
    daemon.log_path.touch()
    status = daemon.log_path.stat()
    if stream:
        number = status.st_ino + (stream != "own")
        daemon.env = {**daemon.env, "JOURNAL_STREAM": f"{status.st_dev}:{number}"}
    daemon.start()
    daemon.await_log("nobody can reach")
    daemon.finish()
    time, lines = "" if stream == "own" else TIME, daemon.log().splitlines()
    version = run("--version").stdout.strip()
    assert re.fullmatch(
        f"{time}utttd: starting {version}, with the database {daemon.database}", lines[0]
    )
    assert re.fullmatch(f"{time}utttd: stopped", lines[-1])


@pytest.mark.parametrize(
    ("sections", "warns"),
    [
        ({}, True),
        ({"web": {}, "monitor": {}}, True),
        ({"web": {"guests": "yes"}}, False),
        ({"irc": {"host": "127.0.0.1", "nick": "ultra"}}, False),
    ],
)
def test_the_check_warns_if_nobody_can_reach_the_bot(daemon, sections, warns):
    daemon.sections |= sections
    daemon.write_config()
    result = run("--config", daemon.config, "--check")
    assert (result.returncode, "nobody can reach" in result.stderr) == (0, warns)


def test_commands_that_are_too_old_are_logged_once(prosody):
    alice = prosody.person("alice")
    prosody.start()
    delay = "<delay xmlns='urn:xmpp:delay' stamp='2020-01-01T00:00:00Z'/>"
    for text, lines in [("nice weather today", 0), ("play", 1), ("play", 1)]:
        alice.send(f"<message type='chat' to='{prosody.bot}'><body>{text}</body>{delay}</message>")
        assert alice.unread(alice.direct()) == []
        assert prosody.daemon.log().count("more than 14 days old") == lines


def test_the_status_line_and_the_health_follow_an_account_and_the_database(
    prosody, monitor, tmp_path
):
    daemon, alice = prosody.daemon, prosody.person("alice")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(tmp_path / "manager"))
        manager.settimeout(PATIENCE)
        daemon.env = {**daemon.env, "NOTIFY_SOCKET": str(tmp_path / "manager")}

        def next_status():
            while not (news := manager.recv(200).decode()).startswith("STATUS="):
                pass
            return news.removeprefix("STATUS=")

        prosody.start()
        assert [next_status(), next_status()] == ["[xmpp] offline", "[xmpp] online"]
        with daemon.full_disk():
            assert "could not save" in alice.ask(alice.direct(), "play")
            assert monitor.get("/healthz") == (503, "the database is failing\n")
            assert monitor.figures()["database_failing"] == 1
            assert next_status() == "The database is failing, [xmpp] online"
        alice.ask(alice.direct(), "play")
        assert monitor.get("/healthz") == (200, "ok\n")
        assert next_status() == "[xmpp] online"
        prosody.server.stop(signal.SIGKILL)
        assert next_status() == "[xmpp] offline"
        assert monitor.get("/healthz")[0] == 200


def test_an_account_that_stays_offline_fails_the_health_check(daemon, monitor):
    """The bot's clocks run a hundred times too fast."""
    daemon.sections["irc libera"] = {"host": "127.0.0.1", "port": free_port(), "nick": "ultra"}
    WallClock(daemon).file.write_text("+0 x100\n")
    del daemon.env["DONT_FAKE_MONOTONIC"]
    daemon.start()
    daemon.await_log("[monitor] listening")
    await_true(lambda: monitor.get("/healthz")[0] == 503)
    assert re.fullmatch(
        r"\[irc libera\] has been offline for \d+ minutes\n", monitor.get("/healthz")[1]
    )


def test_the_metrics_are_sound_and_name_nobody(site, monitor, make_xmpp):
    prosody = make_xmpp(title='xmpp a"b\\c')
    account = '{account="xmpp a\\"b\\\\c"}'
    zelda = prosody.person("zelda")
    table = prosody.table(zelda)
    table.ask(zelda, "!play")
    table.ask(zelda, "!move 99")
    site.visitor().watch()
    guest = site.guest("Quokka")
    prosody.daemon.await_empty_outbox()
    figures = monitor.figures()
    wanted = {
        f"account_online{account}": 1,
        f"queue_messages{account}": 0,
        'commands_total{outcome="done"}': 1,
        'commands_total{outcome="refused"}': 1,
        **dict.fromkeys(["games_open", "games_total", "browsers", "guests"], 1),
        **dict.fromkeys(["searches", "commit_failures_total"], 0),
    }
    assert {name: figures[name] for name in wanted} == wanted
    assert figures["commit_duration_seconds_count"] >= 3

    code = re.search(r"accept \S+-\w+", zelda.ask(zelda.direct(), "challenge").text)[0]
    prosody.server.stop(signal.SIGKILL)
    guest.do(code)
    await_true(lambda: monitor.figures()[f"queue_age_seconds{account}"] > 0.2)
    assert monitor.figures()[f"queue_messages{account}"] >= 1

    text = monitor.get("/metrics")[1]
    assert not re.search("zelda|Quokka|ultra|localhost|@", text)
    check = subprocess.run(
        [installed("promtool"), "check", "metrics"], input=text, text=True, capture_output=True
    )
    assert (check.returncode, check.stdout + check.stderr) == (0, "")
    assert site.visitor().get("/metrics").status == monitor.get("/api/lobby")[0] == 404
