"""The image of contrib/Containerfile, run by buildah. tests/packaging builds it and runs this."""

import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from daemon import Daemon


def buildah(*arguments):
    return subprocess.check_output(["buildah", *arguments], text=True).strip()


class Contained(Daemon):
    """Starts what the image says, with a config, a secret and one volume."""

    def __init__(self, folder):
        super().__init__(folder)
        self.image = json.loads(buildah("inspect", "--type", "image", "utttd"))["Docker"]["config"]
        self.container = buildah("from", "--pull-never", "utttd")
        # Otherwise buildah mounts a volume of its own over ours.
        buildah("config", "--volume", "/var/lib/utttd-", self.container)
        self.etc, self.secrets, volume = (folder / name for name in ("etc", "secrets", "volume"))
        for each in (self.etc, self.secrets, volume):
            each.mkdir()
        os.chown(volume, 10001, 10001)
        self.config, self.database = self.etc / "utttd.conf", volume / "games.db"
        self.sections = {"bot": {"database": "/var/lib/utttd/games.db"}, "monitor": {}}
        mounts = [f"{self.etc}:/etc/utttd:ro", f"{self.secrets}:/run/secrets:ro"]
        mounts.append(f"{volume}:/var/lib/utttd")
        self.command = ["buildah", "run", *(f"--volume={mount}" for mount in mounts)]
        self.command += [self.container, "--", *self.image["Entrypoint"]]
        self.env = None

    def process(self):
        """The one that has our config file, wherever it has been given its own root."""
        found = subprocess.check_output(["pgrep", "-x", "utttd"], text=True).split()
        configs = {int(pid): Path(f"/proc/{pid}/root/etc/utttd/utttd.conf") for pid in found}
        [pid] = [
            pid for pid, path in configs.items() if path.exists() and path.samefile(self.config)
        ]
        return pid

    def health(self):
        """Runs in a container of its own, which shares the network."""
        other = buildah("from", "--pull-never", "utttd")
        command = ["buildah", "run", other, "--", *self.image["Healthcheck"]["Test"][1:]]
        result = subprocess.run(command, capture_output=True, text=True)
        buildah("rm", other)
        return result.returncode == 0, result.stdout

    def finish(self):
        if self.child:
            os.kill(self.process(), signal.SIGTERM)
            assert self.child.wait(30) == 0
            self.child = None


@pytest.fixture
def daemon(tmp_path):
    daemon = Contained(tmp_path / "bot")
    yield daemon
    daemon.finish()
    buildah("rm", daemon.container)


def test_it_plays_without_root_and_keeps_its_games_in_the_volume(prosody, daemon):
    (daemon.secrets / "xmpp-password").write_text(prosody.options.pop("password"))
    shutil.copy(prosody.options["ca_file"], daemon.etc / "ca.pem")
    prosody.options |= {"password_file": "xmpp-password", "ca_file": "ca.pem"}
    assert list(daemon.image["Volumes"]) == ["/var/lib/utttd"]
    assert daemon.health() == (False, "")

    alice = prosody.person("alice")
    table = prosody.table(alice)
    table.ask(alice, "!play")
    assert daemon.health() == (True, "ok\n")
    with open(f"/proc/{daemon.process()}/status") as status:
        assert re.search(r"^Uid:(\s10001){4}$", status.read(), re.MULTILINE)
    prosody.stop()
    prosody.start()
    assert "O played" in table.ask(alice, "!move 40")
