"""Requests to a homeserver on loopback."""

import json
import urllib.error
import urllib.request
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

Json = dict[str, Any]
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class MatrixError(Exception):
    """The server refused a request."""


@dataclass
class Session:
    base: str
    token: str = ""
    user: str = ""
    device: str = ""

    def request(self, method: str, path: str, *ids: str, body: Json | None = None) -> Json:
        """Each {} in the path stands for one of the ids. /_matrix/client/v3 goes without saying."""
        path = path.format(*(quote(name, safe="") for name in ids))
        request = urllib.request.Request(
            self.base + (path if path.startswith("/_") else "/_matrix/client/v3" + path),
            None if method == "GET" else json.dumps(body or {}).encode(),
            {"Authorization": f"Bearer {self.token}"} if self.token else {},
            method=method,
        )
        try:
            with OPENER.open(request, timeout=90) as reply:
                return dict(json.load(reply))
        except urllib.error.HTTPError as error:
            raise MatrixError(f"{method} {path}: {error.code} {error.read().decode()}") from None

    def adopt(self, login: Json) -> "Session":
        return Session(self.base, login["access_token"], login["user_id"], login["device_id"])


def credentials(user: str, password: str) -> Json:
    identifier = {"type": "m.id.user", "user": user}
    return {"type": "m.login.password", "identifier": identifier, "password": password}


def log_in(base: str, user: str, password: str) -> Session:
    stranger = Session(base)
    return stranger.adopt(stranger.request("POST", "/login", body=credentials(user, password)))
