"""The program under test."""

import os
import re
import resource
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

from playground.process import Process

ROOT = Path(__file__).resolve().parents[2]
UTTTD = Path(os.environ.get("UTTTD", ROOT / "build/sanitized/utttd")).resolve()
# GLib's own allocator would hide leaks from the sanitizer.
ENVIRONMENT = {**os.environ, "G_SLICE": "always-malloc", "G_DEBUG": "fatal-warnings"}
ENVIRONMENT["LSAN_OPTIONS"] = f"suppressions={ROOT}/tests/data/leaks.supp:print_suppressions=0"
# What a check says of a config without a network.
UNREACHABLE = (
    "utttd: warning: the config names no network, so nobody can reach the bot; "
    "add [xmpp], [matrix] or [irc]\n"
)


def assert_no_report(log):
    assert "Sanitizer" not in log, log
    assert "runtime error" not in log, log


def run(*arguments, text="", program=UTTTD):
    result = subprocess.run(
        [program, *arguments],
        input=text,
        capture_output=True,
        env=ENVIRONMENT,
        timeout=60,
        encoding="utf-8",
        errors="surrogateescape",
    )
    assert_no_report(result.stderr)
    return result


class Daemon(Process):
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.config = folder / "utttd.conf"
        self.database = folder / "games.db"
        self.sections = {"bot": {"database": self.database, "commands_per_minute": 0}}
        super().__init__([UTTTD, "--config", self.config], folder / "utttd.log", ENVIRONMENT)

    def write_config(self):
        self.config.write_text(
            "".join(
                f"[{title}]\n" + "".join(f"{key} = {value}\n" for key, value in keys.items())
                for title, keys in self.sections.items()
            )
        )

    def start(self):
        self.write_config()
        super().start()

    def only_log_line(self):
        """The one line of this run's log, apart from those with which a start begins."""
        log = re.sub(r"(?m)^\S+ utttd: (starting|created a new database).*\n", "", self.log())
        assert log.count("\n") == 1, log
        return log

    def await_log(self, text, count=1):
        self.wait_until(lambda: self.log().count(text) >= count, 40)

    def kill(self):
        assert self.stop(signal.SIGKILL) == -signal.SIGKILL, self.log()

    def finish(self):
        """Stops it, and fails unless it was in good health."""
        assert self.stop() in (0, None), self.log()
        if self.log_path.exists():
            assert_no_report(self.log_path.read_text())

    def query(self, sql, *arguments):
        with closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)) as db:
            return db.execute(sql, arguments).fetchall()

    def stored(self, prefix):
        """The accounts' own records whose keys begin like this."""
        return dict(
            self.query("SELECT key, value FROM account_state WHERE key LIKE ?", f"{prefix}%")
        )

    def moves(self, game=1):
        return list(self.query("SELECT moves FROM game WHERE id = ?", game)[0][0])

    def await_moves(self, moves, game=1):
        self.wait_until(lambda: self.moves(game) == moves, 40)

    def change(self, sql, *arguments):
        """Edits the database, once the daemon has been stopped."""
        self.finish()
        with closing(sqlite3.connect(self.database)) as db, db:
            assert db.execute(sql, arguments).rowcount > 0

    @contextmanager
    def full_disk(self):
        """The log stays writable, since it is shorter than the database's journal."""
        size = self.log_path.stat().st_size + 2000
        resource.prlimit(self.child.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
        yield
        resource.prlimit(self.child.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)

    def await_empty_outbox(self):
        self.wait_until(lambda: not self.query("SELECT 1 FROM outbox"))
