"""A private Prosody."""

from collections.abc import Sequence
from pathlib import Path

from .certificates import make_certificates
from .process import Process, free_port, is_listening

CONFIG = """\
run_as_root = true
pidfile = "{folder}/prosody.pid"
data_path = "{folder}/data"
certificates = "{folder}/certs"
log = {{ warn = "*console" }}
interfaces = {{ "127.0.0.1" }}
c2s_ports = {{ {port} }}
http_ports = {{}}
https_ports = {{ {https_port} }}
https_interfaces = {{ "127.0.0.1" }}
https_ssl = {{ certificate = "{certificates.certificate}", key = "{certificates.key}" }}
network_settings = {{ nagle = false }}
authentication = "internal_plain"
ssl = {{ certificate = "{certificates.certificate}", key = "{certificates.key}" }}
modules_enabled = {{ "disco", "roster", "saslauth", "tls", "ping", "time", "version", {modules} }}
modules_disabled = {{ "s2s" }}
{settings}

VirtualHost "localhost"
VirtualHost "other.test"

Component "rooms.localhost" "muc"
    modules_enabled = {{ {room_modules} }}

Component "rooms.other.test" "muc"
"""

UPLOADS = """
Component "upload.localhost" "http_file_share"
    http_host = "127.0.0.1"
"""


def _lua_list(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _file_name(name: str) -> str:
    return "".join(c if c.isalnum() else f"%{ord(c):02x}" for c in name)


class Prosody(Process):
    """Serves localhost, and other.test, whose rooms keep no archive. Uploads go over https."""

    domain = "localhost"
    rooms = "rooms.localhost"

    def __init__(
        self,
        folder: Path,
        modules: Sequence[str] = ("pep", "carbons", "mam"),
        settings: str = "",
        room_modules: Sequence[str] = ("muc_mam",),
        uploads: bool = True,
    ):
        self.folder = folder
        self.port = free_port()
        self.https_port = free_port() if uploads else None
        certificates = make_certificates(folder / "certs", [self.domain, self.rooms, "other.test"])
        self.authority = certificates.authority
        (folder / "data").mkdir()
        config = folder / "prosody.cfg.lua"
        config.write_text(
            CONFIG.format(
                folder=folder,
                port=self.port,
                https_port=self.https_port or "",
                certificates=certificates,
                modules=_lua_list(modules),
                settings=settings,
                room_modules=_lua_list(room_modules),
            )
            + (UPLOADS if uploads else "")
        )
        super().__init__(["prosody", "-F", "--config", config], folder / "prosody.log")

    def start(self) -> None:
        super().start()
        self.wait_until(lambda: is_listening(self.port))
        self.wait_until(lambda: self.https_port is None or is_listening(self.https_port))

    def register(self, jid: str, password: str) -> None:
        user, domain = jid.split("@")
        accounts = self.folder / "data" / _file_name(domain) / "accounts"
        accounts.mkdir(parents=True, exist_ok=True)
        (accounts / f"{_file_name(user)}.dat").write_text(
            f"return {{ password = [==[{password}]==] }}"
        )
