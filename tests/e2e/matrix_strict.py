"""Test people who encrypt, with matrix-js-sdk: an implementation that shares no code with ours."""

import json
import queue
import subprocess
import threading
from pathlib import Path

from daemon import ROOT
from matrix_people import MatrixPerson
from people import PATIENCE


class StrictClients:
    """One Node.js process for all of a test's devices."""

    def __init__(self, log=None):
        self.people = {}
        self.answers = queue.Queue()
        self.node = subprocess.Popen(
            ["node", Path(__file__).with_suffix(".mjs"), ROOT / "build/node"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
        )
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in map(json.loads, self.node.stdout):
            if "event" in line:
                self.people[line["device"]].take(line["room"], line["event"])
            else:
                self.answers.put(line)

    def do(self, operation, **arguments):
        print(json.dumps({"operation": operation, **arguments}), file=self.node.stdin, flush=True)
        answer = self.answers.get(timeout=PATIENCE)
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def close(self):
        self.node.terminate()
        self.node.wait()


class StrictPerson(MatrixPerson):
    encrypts = True

    def __init__(self, name, session, bot, clients, sibling=None):
        super().__init__(name, session, bot)
        self.clients = clients
        clients.people[session.device] = self
        self._do(
            "start",
            base=session.base,
            user=session.user,
            token=session.token,
            sibling=sibling and sibling.session.device,
        )

    def _do(self, operation, **arguments):
        return self.clients.do(operation, device=self.session.device, **arguments)

    def send(self, room, content, kind="m.room.message"):
        return self._do("send", room=room, content=content, kind=kind)

    def rotate(self, room):
        self._do("rotate", room=room)

    def disconnect(self):
        self._do("pause")
