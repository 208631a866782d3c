"""The web board of the program under test, and visitors who use its routes without a browser."""

import http.client
import json
import re
import socket
from dataclasses import dataclass
from typing import Any

from people import PATIENCE
from playground.process import free_port


def game_link(text):
    """The first link to a game in a text."""
    return re.search(r"https?://\S+/games/\d+\S*", text)[0]


def key_in(text):
    return game_link(text).partition("#")[2]


def sign_in_link(text):
    return re.search(r"https?://\S+/#\w+", text)[0]


@dataclass
class Answer:
    status: int
    headers: Any
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Stream:
    """A game's server-sent events."""

    def __init__(self, connection, response):
        self.connection, self.response = connection, response

    def next(self):
        """The next event, or None at the end of the stream."""
        for line in self.response:
            if line.startswith(b"data: "):
                return json.loads(line[6:])
        return None

    def until(self, kind="boardUpdate", **members):
        """All events up to the first of that type that has these members."""
        events = []
        while not events or not {"type": kind, **members}.items() <= events[-1].items():
            events.append(self.next())
            assert events[-1] is not None, events
        return events

    def close(self):
        self.response.close()
        self.connection.close()


class Visitor:
    """Keeps the cookie that it is given, and passes on the key and the headers that it was made with."""

    def __init__(self, site, key=None, **headers):
        self.site = site
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if key:
            self.headers["X-Game-Key"] = key

    def _send(self, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.site.port, timeout=PATIENCE)
        connection.request(method, path, body, {**self.headers, **dict(headers)})
        return connection, connection.getresponse()

    def request(self, method, path, body=None, headers=()):
        connection, response = self._send(method, path, body, headers)
        answer = Answer(response.status, response.headers, response.read())
        connection.close()
        if cookie := response.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        return answer

    def get(self, path, **headers):
        return self.request("GET", path, headers=headers)

    def post(self, path, headers=(), **members):
        return self.request("POST", path, json.dumps(members), headers)

    def command(self, text, **members):
        answer = self.post("/api/command", text=text, **members)
        assert answer.status == 200, answer.body
        return answer.json

    def do(self, text):
        answer = self.command(text)
        assert answer["ok"], answer
        return answer

    def refusal(self, text):
        answer = self.command(text)
        assert not answer["ok"], answer
        return answer["messages"][0]["text"]

    def game(self, number=1):
        answer = self.get(f"/api/games/{number}")
        assert answer.status == 200, answer.body
        return answer.json

    def sees(self, number=1):
        return self.get(f"/api/games/{number}").status == 200

    def lobby(self):
        return self.get("/api/lobby").json

    def watch(self, number=1):
        connection, response = self._send("GET", f"/api/games/{number}/events")
        assert response.status == 200, response.read()
        self.site.streams.append(Stream(connection, response))
        return self.site.streams[-1]


class WebSite:
    """Gives a daemon's config a [web] section."""

    def __init__(self, daemon, **keys):
        self.daemon, self.port, self.streams = daemon, free_port(), []
        self.options = daemon.sections["web"] = {"listen": f"127.0.0.1:{self.port}", **keys}

    @property
    def url(self):
        return self.options.get("url", f"http://127.0.0.1:{self.port}")

    def start(self):
        self.daemon.start()
        self.daemon.await_log("[web] listening")

    def visitor(self, key=None, **headers):
        return Visitor(self, key, **headers)

    def guest(self, name):
        visitor = self.visitor()
        assert visitor.post("/api/session", guest=name).status == 200
        return visitor

    def member(self, text):
        """Signs in by the link that a text has."""
        visitor = self.visitor()
        token = sign_in_link(text).partition("#")[2]
        assert visitor.post("/api/session", token=token).status == 200
        return visitor

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), PATIENCE)

    def close(self):
        for stream in self.streams:
            stream.close()
