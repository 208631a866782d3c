"""contrib/quickstart's second half: a private server, the bot, and a seat in its room."""

import asyncio
import contextlib
import json
import secrets
import signal
import sys
import tempfile
from pathlib import Path

from . import xmpp_client
from .process import Process, StartError
from .prosody import Prosody

ROOM = f"games@{Prosody.rooms}"
PEOPLE = ("alice", "bob", "carol")

BOT_CONFIG = """\
[bot]
database = games.db
commands_per_minute = 0

[xmpp]
jid = ultra@localhost
password = {password}
rooms = {room}
host = 127.0.0.1
port = {server.port}
ca_file = {server.authority}
"""

WELCOME = """\
You are alice, in {room} on a private Prosody. All of it is erased when you leave.
A friend on this machine joins with
    contrib/quickstart --join {folder} bob
or with any XMPP client: bob@localhost (or carol), password {password},
    server 127.0.0.1, port {server.port}, certificate authority {server.authority}
Type !play to play the bot, !challenge bob, or !help. Ctrl-D leaves.
"""


def join(folder: Path, name: str) -> None:
    if name not in PEOPLE or not (folder / "login.json").exists():
        sys.exit(f"Give the folder of a running quickstart, and one of: {', '.join(PEOPLE)}.")
    login = json.loads((folder / "login.json").read_text())
    asyncio.run(
        xmpp_client.chat(
            f"{name}@localhost", login["password"], ROOM, login["port"], Path(login["authority"])
        )
    )


def host(utttd: Path) -> None:
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="utttd-")))
        password, bot_password = secrets.token_hex(4), secrets.token_hex(16)
        server = Prosody(folder)
        server.register("ultra@localhost", bot_password)
        for name in PEOPLE:
            server.register(f"{name}@localhost", password)
        stack.callback(server.stop)
        server.start()

        config = folder / "utttd.conf"
        config.write_text(BOT_CONFIG.format(password=bot_password, room=ROOM, server=server))
        bot = Process([utttd, "--config", config], folder / "utttd.log")
        stack.callback(bot.stop)
        bot.start()
        bot.wait_until(lambda: f"joined {ROOM}" in bot.log())

        login = {"password": password, "port": server.port, "authority": str(server.authority)}
        (folder / "login.json").write_text(json.dumps(login))
        print(
            WELCOME.format(room=ROOM, folder=folder, password=password, server=server), flush=True
        )
        join(folder, "alice")


def main() -> None:
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        if sys.argv[1] == "--join":
            join(Path(sys.argv[2]), sys.argv[3])
        else:
            host(Path(sys.argv[1]))
    except (KeyboardInterrupt, BrokenPipeError):
        pass
    except (StartError, FileNotFoundError) as error:
        sys.exit(str(error))


main()
