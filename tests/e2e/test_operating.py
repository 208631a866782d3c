"""Signals, the service manager, backups, admins and a full disk."""

import signal
import socket
import sqlite3
import stat
import threading
from contextlib import closing

import pytest

from daemon import run
from people import PATIENCE, Table

unencrypted = pytest.mark.parametrize("network", ["prosody", "matrix"], indirect=True)


def reload(daemon, sign="reloaded"):
    count = daemon.log().count(sign)
    daemon.write_config()
    daemon.child.send_signal(signal.SIGHUP)
    daemon.await_log(sign, count + 1)


@pytest.mark.parametrize("abstract", [False, True])
def test_the_service_manager_is_kept_informed(daemon, tmp_path, abstract):
    name = str(tmp_path / "manager")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("\0" * abstract + name)
        manager.settimeout(PATIENCE)
        daemon.env = {
            **daemon.env,
            "NOTIFY_SOCKET": "@" * abstract + name,
            "WATCHDOG_USEC": "900000",
        }

        def news():
            while (state := manager.recv(100)) == b"WATCHDOG=1":
                pass
            return state

        daemon.start()
        assert manager.recv(100) == b"READY=1"
        assert manager.recv(100) == manager.recv(100) == b"WATCHDOG=1"
        reload(daemon)
        assert [news(), news()] == [b"RELOADING=1", b"READY=1"]
        daemon.finish()
        assert news() == b"STOPPING=1"


@unencrypted
def test_a_reload_changes_rooms_and_limits_unless_the_file_is_bad(network):
    alice, bob, daemon = network.person("alice"), network.person("bob"), network.daemon
    old, new = network.open_room(alice), network.open_room(alice)
    network.configure_room(old)
    network.start()
    assert "#1" in alice.ask(old, "!play")

    network.options["rooms"] = new
    daemon.sections["bot"]["prefx"] = "?"
    reload(daemon, "was not reloaded")
    assert "prefx: unknown key" in daemon.log()
    assert "X played 40" in alice.ask(old, "!40")

    del daemon.sections["bot"]["prefx"]
    daemon.sections["bot"] |= {"commands_per_minute": 1, "prefix": "?", "database": "other.db"}
    network.options["timeout_seconds"] = 31
    reload(daemon)
    daemon.await_log(f"joined {new}")
    network.await_departure(alice, old)
    assert "e.g. ?move c se" in alice.ask(new, "?play")
    assert "Nine small" in bob.ask(bob.direct(), "rules")
    assert "over 1 command a minute" in bob.ask(bob.direct(), "rules")
    assert "database has changed, which takes a restart" in daemon.log()
    assert "timeout_seconds has changed, which takes a restart" in daemon.log()
    assert daemon.log().count("online as") == 1


def test_a_room_that_a_reload_names_by_another_address_is_kept(matrix):
    alice, name = matrix.person("alice"), f"club{matrix.suffix}"
    room = alice.create("private_chat", room_alias_name=name, invite=[matrix.bot])
    matrix.configure_room(room)
    matrix.start()
    matrix.options["rooms"] = f"#{name}:{matrix.bot.split(':', 1)[1]}"
    reload(matrix.daemon)
    matrix.daemon.await_log(f"joined #{name}")
    assert "#1" in alice.ask(room, "!play")
    assert "leaving" not in matrix.daemon.log()


@unencrypted
def test_an_admin_ignores_a_person_and_leaves_rooms(network):
    alice, bob, daemon = network.person("alice"), network.person("bob"), network.daemon
    daemon.sections["bot"]["admins"] = network.address(alice)
    here, there = network.open_room(alice), network.open_room(alice)
    network.configure_room(here)
    network.configure_room(there)
    network.start()
    table, chat = Table(here, [alice]), alice.direct()
    assert "for the admins" in bob.ask(bob.direct(), "admin")
    assert f"{network.bot}: online" in alice.ask(chat, "admin")

    assert "now ignore" in alice.ask(chat, f"admin ignore {network.address(bob)}")
    bob.say(bob.direct(), "play")
    assert "#1" in table.ask(alice, "!play")
    assert "I return at the next reload" in alice.ask(chat, f"admin leave {there}")
    network.await_departure(alice, there)
    alice.say(here, "!admin leave")
    network.await_departure(alice, here)
    assert daemon.query("SELECT count(*) FROM game") == [(1,)]

    reload(daemon)
    daemon.await_log(f"joined {here}", 2)
    assert "X played 40" in table.ask(alice, "!40")


@pytest.mark.parametrize("network", ["prosody", "matrix", "megolm"], indirect=True)
def test_a_full_disk_is_told_of_once_and_recovered_from(network):
    alice, daemon = network.person("alice"), network.daemon
    network.start()
    chat = alice.direct()
    alice.ask(chat, "play")
    # By now, the one-time key that her first message took has been replaced.
    alice.ask(chat, "board")
    daemon.await_empty_outbox()
    redelivers = "matrix" in daemon.sections
    with daemon.full_disk():
        assert "could not save the last command" in alice.ask(chat, "40")
        daemon.await_log("online as", 1 + redelivers)
        assert daemon.moves() == []
    assert "X played 40" in (alice.hear(chat) if redelivers else alice.ask(chat, "40"))
    assert alice.unread(chat) == []
    daemon.await_log("the database works again")
    assert daemon.log().count("cannot write to the database") == 1


@pytest.mark.parametrize("network", ["matrix"], indirect=True)
def test_everyone_is_told_of_a_full_disk_though_a_receipt_failed_first(network, meddler):
    people, daemon = [network.person("alice"), network.person("bob")], network.daemon
    is_full = threading.Event()
    network.start()
    people[0].ask(people[0].direct(), "play")
    people[1].ask(people[1].direct(), "stats")  # Or a welcome might be the message held back.
    daemon.await_empty_outbox()
    sent = meddler.count("/send/")

    def hold_back_the_receipt(forward):
        answer = forward()
        if meddler.count("/send/") > sent:
            is_full.wait(PATIENCE)
        return answer

    meddler.rules |= {"/send/": hold_back_the_receipt, "/sync": hold_back_the_receipt}
    people[1].ask(people[1].direct(), "play")
    with daemon.full_disk():
        is_full.set()
        daemon.await_log("cannot write to the database")
        for person in people:
            assert "could not save the last command" in person.ask(person.direct(), "40")


def test_sigterm_ends_the_daemon_though_its_server_has_stalled(prosody):
    alice = prosody.person("alice")
    prosody.daemon.sections["bot"]["thinking_ms"] = 1000
    prosody.start()
    alice.say(alice.direct(), "play expert o")
    prosody.daemon.wait_until(lambda: prosody.daemon.query("SELECT 1 FROM game"))
    prosody.server.child.send_signal(signal.SIGSTOP)
    prosody.daemon.wait_until(lambda: prosody.daemon.moves())
    assert prosody.daemon.stop() == 0
    prosody.server.child.send_signal(signal.SIGCONT)
    prosody.start()
    assert "X played" in alice.hear(alice.direct())


def test_a_backup_of_a_running_bot_can_take_its_place(prosody, tmp_path):
    alice, daemon, copy = prosody.person("alice"), prosody.daemon, tmp_path / "it's a copy.db"
    prosody.start()
    alice.ask(alice.direct(), "play")
    for text in ("board", "40"):
        board = alice.ask(alice.direct(), text)
        daemon.await_empty_outbox()
        result = run("--config", daemon.config, "--backup", copy)
        assert (result.returncode, result.stderr) == (0, "")
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert [path.name for path in tmp_path.glob("it's*")] == [copy.name]
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    daemon.finish()
    copy.replace(daemon.database)
    prosody.start()
    assert alice.ask(alice.direct(), "board").legal == board.legal


@pytest.mark.parametrize("network", ["omemo", "megolm"], indirect=True)
def test_an_encrypted_game_goes_on_from_an_old_backup(network, tmp_path):
    alice, daemon, copy = network.person("alice"), network.daemon, tmp_path / "copy.db"
    sessions = "SELECT 1 FROM account_state WHERE key GLOB 'olm:*' OR key GLOB 'omemo-session:*'"
    network.start()
    chat = alice.direct()
    alice.ask(chat, "play")
    daemon.await_empty_outbox()
    assert run("--config", daemon.config, "--backup", copy).returncode == 0
    assert daemon.query(sessions)
    daemon.finish()
    copy.replace(daemon.database)
    assert not daemon.query(sessions)

    network.start()
    board = alice.ask(chat, "40")
    assert "X played 40" in (alice.ask(chat, "40") if "send it again" in board else board)


def test_a_backup_destroys_nothing(daemon, tmp_path):
    def refusal(copy):
        result = run("--config", daemon.config, "--backup", copy)
        assert result.returncode == 1
        return result.stderr

    daemon.write_config()
    assert "No such file" in refusal(tmp_path / "copy.db")
    assert not daemon.database.exists()
    run("--config", daemon.config, "--console", text="play\n")
    (tmp_path / "link").symlink_to(daemon.database)
    assert "the database itself" in refusal(tmp_path / "link")
    assert "no earlier backup" in refusal(daemon.config)
    assert "no earlier backup" in refusal(tmp_path)
    assert "No such file" in refusal(tmp_path / "no/folder.db")
    assert "keeps such names" in refusal(f"{daemon.database}-wal")
    (tmp_path / "busy.db-wal").touch()
    assert "may be in use" in refusal(tmp_path / "busy.db")
    assert run("--backup", tmp_path / "copy.db").returncode == 2
