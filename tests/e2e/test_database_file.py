"""A database file that is cut, spoilt, deleted or replaced."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from daemon import UNREACHABLE, run
from live_console import LiveConsole, await_true

PAGE = 2048


def wal_of(daemon):
    return daemon.database.with_name("games.db-wal")


def contents(daemon):
    """The -shm file is only an index of the -wal, which each reader may rebuild."""
    files = daemon.database.parent.glob("games.db*")
    return {path.name: path.read_bytes() for path in files if not path.name.endswith("-shm")}


def fill(daemon, then_kill):
    """Makes 200 games. After a kill, a few more pages are in the -wal."""
    daemon.write_config()
    run("--console", "--config", daemon.config, text="".join(f"p{n}: !play\n" for n in range(200)))
    if then_kill:
        with LiveConsole(daemon) as bot:
            assert "X played 40" in bot.ask("p0", "!40", "lobby")
            bot.child.kill()
        assert wal_of(daemon).stat().st_size > 0


def expect_refusal(daemon, tmp_path, cause):
    before = contents(daemon)
    for flags, status in [(["--check"], 78), (["--console"], 1), (["--backup", tmp_path / "c"], 1)]:
        result = run("--config", daemon.config, *flags)
        assert (result.returncode, result.stdout) == (status, "")
        assert f"database {daemon.database}: {cause}" in result.stderr
        assert contents(daemon) == before


@pytest.mark.parametrize("then_kill", [False, True])
@pytest.mark.parametrize("kept", [0.5, 0.9, 0.001])
def test_a_file_that_is_cut_short_is_refused(daemon, tmp_path, kept, then_kill):
    fill(daemon, then_kill)
    os.truncate(daemon.database, int(daemon.database.stat().st_size * kept))
    expect_refusal(daemon, tmp_path, "cut short")


def test_a_file_that_lacks_one_byte_or_all_is_refused(daemon, tmp_path):
    fill(daemon, then_kill=True)
    os.truncate(daemon.database, 0)
    expect_refusal(daemon, tmp_path, "it is empty, but its -wal file is not")
    wal_of(daemon).unlink()
    fill(daemon, then_kill=False)
    os.truncate(daemon.database, daemon.database.stat().st_size - 1)
    expect_refusal(daemon, tmp_path, "cut short")


@pytest.mark.parametrize("only_in_wal", [False, True])
def test_a_newer_format_is_refused(daemon, tmp_path, only_in_wal):
    fill(daemon, then_kill=False)
    with closing(sqlite3.connect(daemon.database)) as db:
        db.execute("PRAGMA user_version = 999")
        files = contents(daemon)
    for name in files if only_in_wal else []:
        daemon.database.with_name(name).write_bytes(files[name])
    expect_refusal(daemon, tmp_path, "written by a newer utttd (format 999;")


@pytest.mark.parametrize("table", ["game", "game_due", "rating", "sqlite_master"])
def test_a_check_finds_a_spoilt_page(daemon, table):
    fill(daemon, then_kill=False)
    with closing(sqlite3.connect(daemon.database)) as db:
        [(page,)] = db.execute("SELECT max(pageno) FROM dbstat WHERE name IN (?, ?)",
                               (table, table.replace("master", "schema")))  # fmt: skip
    with daemon.database.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\x55" * PAGE)
    result = run("--config", daemon.config, "--check")
    assert (result.returncode, result.stdout) == (78, "")
    assert str(daemon.database) in result.stderr


@pytest.mark.parametrize("then_kill", [False, True])
def test_a_check_changes_nothing(daemon, then_kill):
    fill(daemon, then_kill)
    before = contents(daemon)
    result = run("--config", daemon.config, "--check")
    assert (result.returncode, result.stderr) == (0, UNREACHABLE)
    assert contents(daemon) == before


def test_a_new_database_is_logged_once(daemon):
    daemon.write_config()
    logs = [run("--console", "--config", daemon.config).stderr for _ in range(2)]
    assert logs == [f"utttd: created a new database, {daemon.database}\n", ""]


def replace(path, other):
    shutil.copy(other, path.with_name("new"))
    path.with_name("new").replace(path)


# Each is what happens to the files, and how many of its moves game 1 has after a restart.
MISHAPS = {
    "deleted": (lambda db, wal, backup: db.unlink(), None),
    "folder emptied": (lambda db, *_: [path.unlink() for path in db.parent.glob("games*")], None),
    "replaced": (lambda db, wal, backup: replace(db, backup), 0),
    "overwritten": (lambda db, wal, backup: shutil.copy(backup, db), None),
    "cut": (lambda db, wal, backup: os.truncate(db, PAGE), None),
    "-wal deleted": (lambda db, wal, backup: wal.unlink(), 2),
    "-wal renamed": (lambda db, wal, backup: wal.rename(wal.with_name("old")), 2),
    "-wal replaced": (lambda db, wal, backup: replace(wal, wal), 2),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_no_move_is_announced_once_the_file_is_gone(daemon, tmp_path, mishap):
    happen, moves = MISHAPS[mishap]
    with LiveConsole(daemon) as bot:
        bot.ask("ann", "play")
        assert run("--config", daemon.config, "--backup", tmp_path / "copy.db").returncode == 0
        assert "X played 40" in bot.ask("ann", "40")
        await_true(lambda: not daemon.query("SELECT 1 FROM outbox"))
        happen(daemon.database, wal_of(daemon), tmp_path / "copy.db")
        for _ in range(2):
            assert "could not save" in bot.ask("ann", "resign")
    assert bot.status == 1
    assert bot.log.count(f"cannot write to the database: {daemon.database}") == 1
    if moves is not None:
        assert len(daemon.moves()) == moves
        assert run("--config", daemon.config, "--check").returncode == 0


@pytest.mark.parametrize("suffix", ["", "-wal"])
def test_what_was_announced_outlasts_a_rename_and_a_kill(daemon, suffix):
    old = daemon.database.with_name("old")
    with LiveConsole(daemon) as bot:
        bot.ask("ann", "play")
        assert "X played 40" in bot.ask("ann", "40")
        daemon.database.with_name("games.db" + suffix).rename(old)
        assert "could not save" in bot.ask("ann", "resign")
        bot.child.kill()
    daemon.database = daemon.database if suffix else old
    assert daemon.moves()[0] == 40


def test_the_bot_goes_on_once_its_file_is_put_back(prosody):
    alice, daemon = prosody.person("alice"), prosody.daemon
    prosody.start()
    alice.ask(alice.direct(), "play")
    daemon.await_empty_outbox()
    away = daemon.database.rename(daemon.database.with_name("away"))
    assert "could not save" in alice.ask(alice.direct(), "40")
    away.rename(daemon.database)
    assert "X played 41" in alice.ask(alice.direct(), "41")
    assert daemon.moves()[0] == 41


def test_another_program_may_rebuild_the_file_under_the_bot(daemon):
    fill(daemon, then_kill=False)
    with LiveConsole(daemon) as bot:
        bot.ask("ann", "play")
        with closing(sqlite3.connect(daemon.database)) as db:
            db.executescript("DELETE FROM shown; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        assert "X played 40" in bot.ask("ann", "40")
    assert bot.status == 0
