"""Stands between the bot and Synapse, for faults that Synapse cannot be made to show."""

import contextlib
import json
import threading
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        meddler = self.server.meddler
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {"Authorization": self.headers.get("Authorization", "")}
        meddler.paths.append(self.path)

        def forward():
            with contextlib.closing(HTTPConnection("127.0.0.1", meddler.server_port)) as link:
                link.request(
                    self.command, self.path, body, headers if any(headers.values()) else {}
                )
                reply = link.getresponse()
                return reply.status, json.load(reply)

        rules = [rule for part, rule in list(meddler.rules.items()) if part in self.path]
        with contextlib.suppress(OSError, HTTPException):
            status, reply, *more = rules[0](forward) if rules else forward()
            self.send_response(status)
            for header in more:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(reply if isinstance(reply, bytes) else json.dumps(reply).encode())

    do_GET = do_POST = do_PUT = answer

    def log_message(self, *_):
        pass


class Meddler:
    """`rules` maps part of a path to a function. That is given a way to ask the real server, and
    returns a status, a body and any headers."""

    def __init__(self, server_port):
        self.server_port = server_port
        self.rules = {}
        self.paths = []
        self.closed = threading.Event()
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.http.meddler = self
        self.url = f"http://127.0.0.1:{self.http.server_port}"
        threading.Thread(target=self.http.serve_forever, args=[0.05], daemon=True).start()

    def count(self, part):
        return sum(part in path for path in self.paths)

    def hang(self, _=None):
        self.closed.wait()
        raise OSError

    def close(self):
        self.closed.set()
        self.http.shutdown()
        self.http.server_close()
