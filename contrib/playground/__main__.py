"""contrib/quickstart's second half: a private server, the bot, and a seat in its room."""

import asyncio
import contextlib
import json
import secrets
import signal
import sqlite3
import sys
import tempfile
from pathlib import Path

from .process import Process, StartError, free_port
from .venues import OPENERS, PEOPLE, visit

BOT_SECTION = "[bot]\ndatabase = games.db\ncommands_per_minute = 0\n"
WEB_SECTION = "[web]\nlisten = 127.0.0.1:{port}\nguests = yes\n"

WELCOME = """\
You are alice, in {venue.room} on a private {venue.title}. All of it is erased when you leave.
A friend on this machine joins with
    contrib/quickstart --join {folder} bob
or with {venue.directions}
The web board is at http://127.0.0.1:{port}/ for guests, and !web signs you in there.
Type !play to play the bot, !challenge bob, or !help. Ctrl-D leaves.
"""


def join(folder: Path, name: str) -> None:
    if name not in PEOPLE or not (folder / "login.json").exists():
        sys.exit(f"Give the folder of a running quickstart, and one of: {', '.join(PEOPLE)}.")
    asyncio.run(visit(json.loads((folder / "login.json").read_text()), name))


def has_greeted(database: Path) -> bool:
    query = "SELECT EXISTS (SELECT 1 FROM place) AND NOT EXISTS (SELECT 1 FROM outbox)"
    with contextlib.closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as db:
        return bool(db.execute(query).fetchone()[0])


def host(network: str, utttd: Path) -> None:
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="utttd-")))
        venue = OPENERS[network](folder, secrets.token_hex(4), secrets.token_hex(16))
        stack.callback(venue.server.stop)

        config = folder / "utttd.conf"
        port = free_port()
        config.write_text(BOT_SECTION + WEB_SECTION.format(port=port) + venue.section)
        bot = Process([utttd, "--config", config], folder / "utttd.log")
        stack.callback(bot.stop)
        bot.start()
        bot.wait_until(lambda: f"joined {venue.room}" in bot.log())
        # A client that waits for an answer would take a late welcome for it.
        bot.wait_until(lambda: not venue.is_greeted or has_greeted(folder / "games.db"))

        (folder / "login.json").write_text(json.dumps(venue.login))
        print(WELCOME.format(venue=venue, folder=folder, port=port), flush=True)
        join(folder, "alice")


def main() -> None:
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        if sys.argv[1] == "--join":
            join(Path(sys.argv[2]), sys.argv[3])
        else:
            host(sys.argv[1], Path(sys.argv[2]))
    except (KeyboardInterrupt, BrokenPipeError):
        pass
    except (StartError, FileNotFoundError) as error:
        sys.exit(str(error))


main()
