"""What the quickstart needs of each network: a server with accounts, and a way into its room."""

from collections.abc import Coroutine
from dataclasses import dataclass
from pathlib import Path

from .matrix_api import Json
from .ngircd import Ngircd
from .process import Process
from .prosody import Prosody
from .synapse import Synapse

PEOPLE = ("alice", "bob", "carol")


@dataclass
class Venue:
    server: Process
    title: str
    room: str
    section: str  # Of the bot's config file.
    directions: str  # For a friend's own client.
    login: Json  # What visit() needs.
    is_greeted: bool = True  # The bot welcomes the room.


def open_xmpp(folder: Path, password: str, bot_password: str) -> Venue:
    server = Prosody(folder)
    room = f"games@{server.rooms}"
    server.register("ultra@localhost", bot_password)
    for name in PEOPLE:
        server.register(f"{name}@localhost", password)
    server.start()
    return Venue(
        server,
        "Prosody",
        room,
        f"[xmpp]\njid = ultra@localhost\npassword = {bot_password}\nrooms = {room}\n"
        f"host = 127.0.0.1\nport = {server.port}\nca_file = {server.authority}\n",
        f"any XMPP client: bob@localhost (or carol), password {password},\n"
        f"    server 127.0.0.1, port {server.port}, certificate authority {server.authority}",
        {"room": room, "password": password, "port": server.port, "ca": str(server.authority)},
    )


def open_matrix(folder: Path, password: str, bot_password: str) -> Venue:
    server = Synapse(folder, {"public_baseurl": None})
    room = "#games:localhost"
    server.start()
    for name in ("ultra", *PEOPLE):
        server.lift_limit(server.register(name, password if name in PEOPLE else bot_password).user)
    return Venue(
        server,
        "Synapse",
        room,
        f"[matrix]\nuser = @ultra:localhost\npassword = {bot_password}\nrooms = {room}\n"
        f"homeserver = {server.url}\n",
        f"any Matrix client: @bob:localhost (or carol), password {password},\n"
        f"    homeserver {server.url}",
        {"room": room, "password": password, "url": server.url},
    )


def open_irc(folder: Path, password: str, _bot_password: str) -> Venue:
    server = Ngircd(folder, flood_limits=False, password=password)
    room = "#games"
    server.start()
    return Venue(
        server,
        "ngIRCd",
        room,
        f"[irc]\nhost = localhost\nport = {server.port}\nca_file = {server.authority}\n"
        f"nick = ultra\npassword = {password}\nrooms = {room}\n",
        f"any IRC client: server 127.0.0.1, port {server.plain_port} without TLS,\n"
        f"    server password {password}",
        {"channel": room, "password": password, "port": server.plain_port},
        is_greeted=False,
    )


OPENERS = {"xmpp": open_xmpp, "matrix": open_matrix, "irc": open_irc}


def visit(login: Json, name: str) -> Coroutine[None, None, None]:
    # Each client is imported only here, so that no network needs another's libraries.
    if "channel" in login:
        from . import irc_client

        return irc_client.chat(name, login["password"], login["channel"], login["port"])
    if "url" in login:
        from . import matrix_client

        return matrix_client.chat(login["url"], name, login["password"], login["room"])

    from . import xmpp_client

    return xmpp_client.chat(
        f"{name}@localhost", login["password"], login["room"], login["port"], Path(login["ca"])
    )
