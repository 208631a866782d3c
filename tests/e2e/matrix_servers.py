"""Homeservers that differ from a plain Synapse, each made of a real one and something in front."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

from browser import installed
from playground.certificates import make_certificates
from playground.matrix_api import Session
from playground.process import Process, free_port, is_listening
from playground.synapse import Synapse
from web_proxies import NGINX

HTTP2 = """server {{
listen 127.0.0.1:{port} ssl http2;
ssl_certificate {tls.certificate}; ssl_certificate_key {tls.key};
location / {{ proxy_pass {backend}; }}
}}"""


def sync_as_continuwuity(ask):
    """A meddler's rule for /sync. A room with no new events is left out, whatever was asked for."""
    status, answer = ask()
    joined = answer.get("rooms", {}).get("join", {})
    for room in [room for room, part in joined.items() if not part["timeline"]["events"]]:
        del joined[room]
    return status, answer


class Http2Proxy(Process):
    """nginx, which speaks HTTP/2 to the bot."""

    def __init__(self, folder, backend):
        self.port = free_port()
        tls = make_certificates(folder, ["localhost"])
        self.authority = tls.authority
        config = folder / "config"
        config.write_text(
            NGINX.format(snippet=HTTP2.format(port=self.port, tls=tls, backend=backend))
        )
        command = [installed("nginx"), "-p", folder, "-c", config, "-e", "stderr"]
        super().__init__(command, folder / "log")

    def start(self):
        super().start()
        self.wait_until(lambda: is_listening(self.port))

    def requests(self):
        return self.log_path.with_name("access.log").read_text()


class AuthenticationService(BaseHTTPRequestHandler):
    """The two things that Synapse asks of MAS. A token is a user's name and a device's."""

    def answer(self, body):
        data = json.dumps(body).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        self.answer(
            {"issuer": "https://mas.test/", "account_management_uri": "https://mas.test/me"}
        )

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        user, device = form["token"][0].split("-")
        scope = "urn:matrix:client:api:*"
        self.answer({"active": True, "scope": scope, "username": user, "device_id": device})

    def log_message(self, *_):
        pass


class SynapseUnderMas(Synapse):
    """A real Synapse that leaves logins to a mock of the Matrix Authentication Service."""

    def __init__(self, folder):
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), AuthenticationService)
        endpoint = f"http://127.0.0.1:{self.http.server_port}"
        service = {"enabled": True, "endpoint": endpoint, "secret": "shared"}
        super().__init__(folder, {"matrix_authentication_service": service})
        self.env = {key: value for key, value in os.environ.items() if "proxy" not in key.lower()}

    def __enter__(self):
        threading.Thread(target=self.http.serve_forever, args=[0.05], daemon=True).start()
        Process.start(self)
        self.wait_until(lambda: is_listening(self.port), 120)
        return self

    def __exit__(self, *_):
        self.stop()
        self.http.shutdown()
        self.http.server_close()

    def as_service(self, action, **body):
        Session(self.url, "shared").request("POST", f"/_synapse/mas/{action}", body=body)

    def session(self, name, device):
        self.as_service("provision_user", localpart=name, set_displayname=name)
        self.as_service("upsert_device", localpart=name, device_id=device)
        return Session(self.url, f"{name}-{device}", f"@{name}:{self.domain}", device)
