"""The faults. Each returns once whatever it stopped has been started again."""

import signal
import time

from .clients import GIVE_UP_SECONDS, MegolmClient, OmemoClient

KILL = "kill -9 of the daemon"
OUTAGE_SECONDS = 0.5


class Havoc:
    def __init__(self, stage, chance, inspect):
        """`inspect` is called while the daemon is dead."""
        self.stage, self.chance, self.inspect = stage, chance, inspect
        # With how many in a hundred they are. The rest are kills.
        self.others = {
            "restart of Prosody": (3, self._restart_prosody),
            "restart of Synapse": (2, lambda: self._restart(stage.matrix, MegolmClient.sending)),
            "cut from Prosody": (7, lambda: self._cut(stage.xmpp_wire)),
            "cut from Synapse": (7, lambda: self._cut(stage.matrix_wire)),
        }

    def deal(self, count):
        """Every kind comes up, if there are enough for kills to be the most."""
        deck = [
            kind
            for kind, (share, _) in self.others.items()
            for _ in range(max(share * count // 100, count > 2 * len(self.others)))
        ]
        deck += [KILL] * (count - len(deck))
        self.chance.shuffle(deck)
        return deck

    def strike(self, kind):
        (self._kill if kind == KILL else self.others[kind][1])()

    def _linger(self):
        time.sleep(self.chance.uniform(0, OUTAGE_SECONDS))

    def _kill(self):
        self.stage.daemon.kill()
        self._linger()
        self.inspect()
        self.stage.daemon.start()

    def _restart(self, network, lock):
        with lock:
            network.server.stop(self.chance.choice([signal.SIGTERM, signal.SIGKILL]))
            self._linger()
            network.server.start()

    def _restart_prosody(self):
        """While people's own clients are catching up, their silence is not the bot's."""
        network = self.stage.xmpp
        self._restart(network, OmemoClient.sealing)
        network.server.wait_until(
            lambda: all(person.online.is_set() for person in network.people), GIVE_UP_SECONDS
        )

    def _cut(self, wire):
        """What was under way is lost in one direction, or in both."""
        for direction in self.chance.choice([["to bot"], ["from bot"], ["to bot", "from bot"]]):
            wire.lose(direction)
        self._linger()
        wire.cut()
