"""Databases that a release wrote are migrated whole, or not at all, and play on."""

import itertools
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from daemon import ROOT, UNREACHABLE, run
from live_console import LiveConsole, edit

DATABASES = ROOT / "tests/databases"
# The sanitizers make a start slow, and the test of kills has hundreds.
QUICK_BUILD = ROOT / "build/release/utttd"
RELEASED = sorted(path.name for path in DATABASES.glob("*.db"))


def restore(daemon, name):
    for path in daemon.database.parent.glob("games.db*"):
        path.unlink()
    shutil.copyfile(DATABASES / name, daemon.database)
    daemon.write_config()


def columns_of(daemon):
    tables = daemon.query(
        """SELECT t.name, group_concat(c.name) FROM sqlite_master t, pragma_table_info(t.name) c
           WHERE t.type = 'table' GROUP BY t.name"""
    )
    return dict(tables)


def rows_of(daemon, columns):
    return {table: daemon.query(f"SELECT {names} FROM {table}") for table, names in columns.items()}


def format_of(database):
    with closing(sqlite3.connect(database)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def start_and_stop(daemon):
    daemon.start()
    daemon.await_log("names no network")
    daemon.finish()
    return daemon.log()


@pytest.mark.parametrize("name", RELEASED)
def test_only_the_bot_migrates_and_it_says_so(daemon, tmp_path, name):
    restore(daemon, name)
    check = run("--config", daemon.config, "--check")
    assert check.returncode == 0
    assert check.stderr.removeprefix(UNREACHABLE).count("\n") == 1
    assert "the next start will migrate it" in check.stderr
    assert run("--config", daemon.config, "--backup", tmp_path / "copy.db").returncode == 0
    assert daemon.database.read_bytes() == (DATABASES / name).read_bytes()
    assert format_of(tmp_path / "copy.db") == 1

    assert f"migrating the database {daemon.database} from format 1 to " in start_and_stop(daemon)
    assert "migrating" not in start_and_stop(daemon)
    assert run("--config", daemon.config, "--check").stderr == UNREACHABLE


def test_a_check_names_a_damaged_game_before_the_migration(daemon):
    restore(daemon, "format-1.db")
    edit(daemon.database, "UPDATE game SET moves = x'a8' WHERE id = 2")
    assert "game #2 is damaged" in run("--config", daemon.config, "--check").stderr
    assert format_of(daemon.database) == 1


def test_a_migration_that_fails_leaves_the_old_format(daemon):
    restore(daemon, "format-1.db")
    edit(daemon.database, "ALTER TABLE place ADD COLUMN locked")
    columns = columns_of(daemon)
    for flag, status in [("--check", 78), ("--console", 1)]:
        result = run("--config", daemon.config, flag)
        assert (result.returncode, "duplicate column" in result.stderr) == (status, True)
    assert (format_of(daemon.database), columns_of(daemon)) == (1, columns)


def is_killed_at(daemon, call, number):
    """Runs a console with no input, and kills it as it makes a system call for the Nth time."""
    inject = ["-e", f"trace={call}", "-e", f"inject={call}:signal=KILL:when={number}"]
    result = subprocess.run(
        ["strace", *inject, QUICK_BUILD, "--console", "--config", daemon.config],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=60,
    )
    assert result.returncode in (0, -signal.SIGKILL), result.stderr
    return result.returncode != 0


# A running bot's database has a -wal, and one that was restored from a backup has a -journal.
@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
@pytest.mark.parametrize(
    "call", [pytest.param("pwrite64", marks=pytest.mark.slow), "fdatasync", "ftruncate", "unlink"]
)
def test_a_kill_at_any_point_of_the_migration_loses_nothing(daemon, journal, call):
    def prepare():
        restore(daemon, "format-1-matrix.db")
        edit(daemon.database, f"PRAGMA journal_mode = {journal}")

    daemon.command[0] = QUICK_BUILD
    prepare()
    columns = columns_of(daemon)
    rows = rows_of(daemon, columns)
    start_and_stop(daemon)
    migrated = columns_of(daemon)
    had_to_migrate_again = set()
    for number in itertools.count(1):
        prepare()
        if not is_killed_at(daemon, call, number):
            break
        had_to_migrate_again.add("migrating" in start_and_stop(daemon))
        assert daemon.query("PRAGMA integrity_check") == [("ok",)]
        assert (columns_of(daemon), rows_of(daemon, columns)) == (migrated, rows)
    assert had_to_migrate_again
    if call == "pwrite64":
        assert had_to_migrate_again == {True, False}


def test_talk_that_a_release_queued_is_forgotten_with_its_speaker(daemon):
    restore(daemon, "format-1-matrix.db")
    edit(daemon.database, "UPDATE identity SET key = 'console:bob' WHERE key LIKE '%bob%'")
    with LiveConsole(daemon) as bot:
        assert daemon.query("SELECT 1 FROM outbox WHERE text LIKE '%marmalade%'")
        bot.ask("bob", "forget")
        assert "forgotten" in bot.ask("bob", "forget yes")
    assert b"marmalade" not in daemon.database.read_bytes()


def test_an_encrypted_matrix_game_of_the_first_format_plays_on(megolm):
    """The server on which it began is gone. So its people meet in a new room, which takes the old
    one's place in the database."""
    daemon, megolm.suffix = megolm.daemon, "first"
    megolm.bot_session = megolm.account("ultra")
    megolm.bot = megolm.options["user"] = megolm.bot_session.user
    alice, bob = megolm.person("alice"), megolm.person("bob")
    room = alice.create("private_chat", invite=[bob.user, megolm.bot])
    bob.act(room, "join")
    megolm.bot_session.request("POST", "/rooms/{}/join", room, body={})
    alice.await_membership(room, megolm.bot)
    restore(daemon, "format-1-matrix.db")
    [(old,)] = daemon.query("SELECT address FROM place WHERE NOT direct")
    edit(
        daemon.database,
        f"""UPDATE place SET address = '{room}' WHERE address = '{old}';
            UPDATE account_state SET key = 'room:{room}' WHERE key = 'room:{old}';
            DELETE FROM account_state WHERE key = 'sync'""",
    )
    megolm.start()

    board, talk = alice.hear(room), alice.hear(room)
    assert "#1 X played 0" in board
    assert "says: “a marmalade of a move”" in talk
    assert board.raw["wire"]["type"] == "m.room.encrypted"
    bob.hear_until(room, "marmalade")
    assert "O played 1" in bob.ask(room, "!1")
    assert daemon.moves() == [40, 36, 0, 1]
    keys = alice.request("POST", "/keys/query", body={"device_keys": {megolm.bot: []}})
    [(device, published)] = keys["device_keys"][megolm.bot].items()
    assert published["keys"][f"ed25519:{device}"] == "Vq8TUypAGqcXoEI/tPkml8ebkBdKrl6g+UPXcXXGcXE"
    assert [*keys["master_keys"][megolm.bot]["keys"].values()] == [
        "A8CLej1Ldpgxk/BsCSJzbe86OzCUOlgDqcPpBAvrq1w"
    ]
