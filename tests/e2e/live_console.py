"""The program as a console on a daemon's database, to be spoken to while a test meddles."""

import json
import sqlite3
import subprocess
import time
from contextlib import closing

from daemon import ENVIRONMENT, UTTTD, assert_no_report
from people import PATIENCE


def edit(database, sql):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(sql)


def await_true(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class LiveConsole:
    """Use it in a `with`, after which it has its `status` and its `log`."""

    def __init__(self, daemon):
        daemon.write_config()
        self.errors = daemon.config.with_name("console.log")
        with self.errors.open("w") as errors:
            self.child = subprocess.Popen(
                [UTTTD, "--console", "--json", "--config", daemon.config],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=ENVIRONMENT,
                encoding="utf-8",
            )

    def _write(self, *lines):
        for who, text, room in lines:
            line = {"from": who, "text": text, **({"room": room} if room else {})}
            print(json.dumps(line), file=self.child.stdin)
        self.child.stdin.flush()

    def _read(self):
        return json.loads(self.child.stdout.readline())

    def ask(self, who, text, room=None):
        """All that the bot says in any place, as one text. A second command marks its end."""
        self._write((who, text, room), ("usher", "help rules", None))
        texts = []
        while (message := self._read()).get("to") != "usher":
            texts.append(message["text"])
        return "\n".join(texts)

    def begin(self, x, o, room, terms=""):
        """Starts a game, in which each side then moves once."""
        for who, text in [(x, f"!challenge {o} {terms}"), (o, "!accept"), (x, "!40"), (o, "!36")]:
            answer = self.ask(who, text, room)
        assert "O played 36" in answer

    @property
    def log(self):
        return self.errors.read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.communicate(timeout=PATIENCE)
        self.status = self.child.returncode
        assert_no_report(self.log)
