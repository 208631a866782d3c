"""A private Synapse."""

import base64
import hmac
import json
import secrets
from pathlib import Path

from .certificates import make_certificates
from .matrix_api import Json, Session
from .process import Process, free_port, is_listening

PYTHON = Path(__file__).resolve().parents[2] / "build/venv/synapse/bin/python"
LOG_CONFIG = {
    "version": 1,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"level": "ERROR", "handlers": ["console"]},
}
UNLIMITED = {"per_second": 10000, "burst_count": 10000}


class Synapse(Process):
    """Serves localhost, with and without TLS, and talks to no other server.

    Messages are limited as they are by default, for each account until lift_limit().
    """

    domain = "localhost"

    def __init__(self, folder: Path, settings: Json | None = None):
        self.port, self.tls_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.tls_url = f"https://127.0.0.1:{self.tls_port}"
        self.secret = secrets.token_hex(16)
        self.admin: Session | None = None
        certificates = make_certificates(folder / "certs", [self.domain])
        self.authority = certificates.authority
        seed = base64.b64encode(secrets.token_bytes(32)).decode().rstrip("=")
        (folder / "signing.key").write_text(f"ed25519 a_play {seed}\n")
        (folder / "log.json").write_text(json.dumps(LOG_CONFIG))
        listener = {
            "type": "http",
            "bind_addresses": ["127.0.0.1"],
            "resources": [{"names": ["client"]}],
        }
        config = {
            "server_name": self.domain,
            "public_baseurl": self.tls_url,
            "listeners": [
                {**listener, "port": self.tls_port, "tls": True},
                {**listener, "port": self.port},
            ],
            "tls_certificate_path": str(certificates.certificate),
            "tls_private_key_path": str(certificates.key),
            "database": {"name": "sqlite3", "args": {"database": "synapse.db"}},
            "media_store_path": "media",
            "signing_key_path": "signing.key",
            "log_config": "log.json",
            "macaroon_secret_key": secrets.token_hex(16),
            "registration_shared_secret": self.secret,
            "report_stats": False,
            "trusted_key_servers": [],
            "federation_domain_whitelist": [],
            "send_federation": False,
            "presence": {"enabled": False},
            "bcrypt_rounds": 4,
            # Everyone here logs in from one address.
            "rc_login": {"address": UNLIMITED},
            **(settings or {}),
        }
        (folder / "synapse.json").write_text(json.dumps(config))
        command = ["-m", "synapse.app.homeserver", "-c", str(folder / "synapse.json")]
        super().__init__([PYTHON, *command], folder / "synapse.log")

    def start(self) -> None:
        super().start()
        self.wait_until(lambda: is_listening(self.port), 120)
        self.admin = self.admin or self.register("admin", secrets.token_hex(16), admin=True)

    def register(self, user: str, password: str, name: str = "", admin: bool = False) -> Session:
        stranger, path = Session(self.url), "/_synapse/admin/v1/register"
        nonce = stranger.request("GET", path)["nonce"]
        signed = "\0".join([nonce, user, password, "admin" if admin else "notadmin"])
        body = {
            "nonce": nonce,
            "username": user,
            "password": password,
            "displayname": name or user,
            "admin": admin,
            "mac": hmac.new(self.secret.encode(), signed.encode(), "sha1").hexdigest(),
        }
        return stranger.adopt(stranger.request("POST", path, body=body))

    def administer(self, method: str, path: str, *ids: str, body: Json | None = None) -> Json:
        assert self.admin is not None
        return self.admin.request(method, "/_synapse/admin" + path, *ids, body=body)

    def lift_limit(self, user: str) -> None:
        body = {"messages_per_second": 0, "burst_count": 0}
        self.administer("POST", "/v1/users/{}/override_ratelimit", user, body=body)
