"""The installed service, under a real systemd in a container. tests/packaging runs this."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from daemon import ROOT, Daemon
from omemo_network import OmemoNetwork
from pictures import hear_picture
from playground.process import Process

WORK = ROOT / "build/packaging"
(PACKAGE,) = (ROOT / "build/deb").glob("utttd_*.deb")
DATABASE = "/var/lib/utttd/games.db"
INSTALL = {
    "package": (f"dpkg -i /mnt/deb/{PACKAGE.name}", "/etc/utttd"),
    "make": (
        "cp -R /mnt/stage/usr/local /usr"
        " && systemd-sysusers utttd.conf && systemd-tmpfiles --create utttd.conf",
        "/usr/local/etc/utttd",
    ),
}


class Container(Process):
    """Shares our loopback, and forgets every change when it stops."""

    def __init__(self, log):
        command = ["systemd-nspawn", "--boot", "--directory", WORK / "root", "--volatile=overlay"]
        command += ["--register=no", "--keep-unit", "--link-journal=no", "--console=passive"]
        command += [f"--bind-ro={PACKAGE.parent}:/mnt/deb", f"--bind-ro={WORK}/stage:/mnt/stage"]
        super().__init__(command, log)

    def start(self):
        super().start()
        self.wait_until(lambda: self.find_init() and self.path("/run/systemd/private").exists())
        self.attempt("systemctl is-system-running --wait")

    def find_init(self):
        found = subprocess.run(
            ["pgrep", "-x", "-P", str(self.child.pid), "systemd"], capture_output=True, text=True
        )
        self.init = found.stdout.strip()
        return self.init

    def path(self, inside):
        return Path(f"/proc/{self.init}/root{inside}")

    def attempt(self, script):
        return subprocess.run(
            ["nsenter", "--all", "--target", self.init, "sh", "-ec", script],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={"PATH": "/usr/local/bin:/usr/bin:/usr/sbin", "LANG": "C.UTF-8"},
            text=True,
            timeout=120,
        )

    def run(self, script):
        result = self.attempt(script)
        assert result.returncode == 0, result.stdout
        return result.stdout.strip()


class Service(Daemon):
    """Takes the place of the daemon for the test networks."""

    def __init__(self, folder, box, etc):
        super().__init__(folder)
        self.box = box
        self.etc = etc
        self.command = ["utttd.service"]
        self.config = box.path(f"{etc}/utttd.conf")
        self.sections["bot"]["database"] = DATABASE

    def write_config(self):
        for title, keys in self.sections.items():
            if os.path.isabs(keys.get("ca_file", "")):
                shutil.copyfile(keys["ca_file"], self.config.with_name(f"{title}.pem"))
                keys["ca_file"] = f"{title}.pem"
        super().write_config()

    def override(self, line):
        folder = "/etc/systemd/system/utttd.service.d"
        self.box.run(f"mkdir -p {folder}; printf '[Service]\n{line}\n' >>{folder}/test.conf")
        self.box.run("systemctl daemon-reload")

    def show(self, name):
        return self.box.run(f"systemctl show --value --property {name} utttd")

    def log(self):
        run = self.show("InvocationID")
        return self.box.attempt(f"journalctl --output cat _SYSTEMD_INVOCATION_ID={run}").stdout

    def start(self):
        self.write_config()
        self.box.run("systemctl enable --now utttd")
        self.child = self.box.child

    def finish(self):
        if self.child:
            self.box.run("systemctl stop utttd")
            assert self.show("Result") == "success"
            self.child = None

    def await_restart(self):
        self.wait_until(lambda: self.show("NRestarts") == "1" and self.is_running())

    def is_running(self):
        return self.show("SubState") == "running"


@pytest.fixture
def box(tmp_path):
    box = Container(tmp_path / "container.log")
    box.start()
    yield box
    print(box.attempt("journalctl --unit utttd").stdout)
    box.stop()


@pytest.fixture
def daemon(request, tmp_path, box):
    script, etc = INSTALL[getattr(request, "param", "package")]
    box.run(script)
    return Service(tmp_path / "bot", box, etc)


either_way = pytest.mark.parametrize("daemon", INSTALL, indirect=True)


@either_way
def test_installing_starts_nothing_and_shows_no_password(daemon, box):
    assert daemon.show("UnitFileState") == "disabled"
    assert daemon.show("ExecMainStartTimestampMonotonic") == "0"
    nobody = "setpriv --reuid nobody --regid nogroup --clear-groups"
    assert "Permission denied" in box.attempt(f"{nobody} cat {daemon.etc}/utttd.conf").stdout
    assert "O played" in box.run(f"cd /usr; printf 'play\n40\n' | {nobody} utttd --console")


def test_the_sandbox_forbids_nothing_that_a_game_needs(network, daemon, box):
    daemon.override("SystemCallErrorNumber=kill")
    alice = network.person("alice")
    table = network.table(alice)
    table.ask(alice, "!play expert")
    assert "O played" in table.ask(alice, "!move 40")
    niceness = box.run(f"cut -d' ' -f19 /proc/{daemon.show('MainPID')}/task/*/stat")
    assert len(set(niceness.split())) == 2
    box.run("systemctl reload utttd")
    daemon.await_log("reloaded")
    assert daemon.show("NRestarts") == "0"
    assert "WARNING" not in daemon.log()
    daemon.finish()


def test_the_sandbox_allows_pictures(make_xmpp, daemon):
    daemon.override("SystemCallErrorNumber=kill")
    daemon.sections["bot"]["style"] = "image"
    network = make_xmpp(kind=OmemoNetwork, uploads=True)
    alice = network.person("alice")
    network.start()
    chat = alice.direct()
    alice.say(chat, "play")
    hear_picture(network, alice, chat)
    daemon.finish()


def test_the_sandbox_allows_the_web_board(site, daemon):
    daemon.override("SystemCallErrorNumber=kill")
    site.start()
    ann = site.guest("Ann")
    ann.do("!play")
    stream = ann.watch()
    ann.do("!move 40")
    assert stream.until(step=2)[-1]["moves"][0] == 40
    assert ann.get("/games/1.png").body.startswith(b"\x89PNG")
    assert "room for only" not in daemon.log()
    daemon.finish()


@either_way
def test_a_reload_reads_the_file_in_place(daemon, prosody, box):
    alice = prosody.person("alice")
    table = prosody.table(alice)
    pid = daemon.show("MainPID")
    second = prosody.new_room()
    prosody.configure_room(second)
    daemon.config.unlink()
    daemon.write_config()
    box.run("systemctl reload utttd")
    daemon.await_log(f"joined {second}")

    daemon.config.write_text("[bot]\nprefx = ?\n")
    box.run("systemctl reload utttd")
    daemon.await_log("prefx: unknown key")
    assert "Usage: !rules" in table.ask(alice, "!help rules")
    assert daemon.show("MainPID") == pid


def test_a_password_comes_as_a_credential(daemon, prosody, box):
    secret = f"{daemon.etc}/xmpp-password"
    box.run(f"umask 077; echo {prosody.options.pop('password')} >{secret}")
    prosody.options["password_file"] = "xmpp-password"
    daemon.override(f"LoadCredential=xmpp-password:{secret}")
    prosody.start()
    box.run("systemctl reload utttd")
    daemon.await_log(f"reloaded {daemon.etc}")
    box.run(f"utttd --config {daemon.etc}/utttd.conf --check --connect")


def test_a_bad_config_is_not_retried(daemon, box):
    daemon.override("RestartSec=0")
    daemon.config.write_text("[bot]\nprefx = ?\n")
    assert box.attempt("systemctl start utttd").returncode != 0
    time.sleep(1)
    state = [daemon.show(name) for name in ("ActiveState", "ExecMainStatus", "NRestarts")]
    assert state == ["failed", "78", "0"]


def test_a_crash_is_followed_by_a_restart(daemon, box):
    daemon.override("RestartSec=0")
    daemon.start()
    box.run("systemctl kill --signal KILL utttd")
    daemon.await_restart()


def test_the_watchdog_spares_an_idle_bot_and_restarts_a_hung_one(daemon, box):
    daemon.override("RestartSec=0\nWatchdogSec=2\nTimeoutAbortSec=1")
    daemon.start()
    time.sleep(5)
    assert daemon.show("NRestarts") == "0"
    box.run("systemctl kill --signal STOP utttd")
    daemon.await_restart()


def test_a_backup_is_made_and_restored(daemon, prosody, box):
    alice = prosody.person("alice")
    table = prosody.table(alice)
    table.ask(alice, "!play")
    box.run(f"utttd --config {daemon.etc}/utttd.conf --backup /root/games.db")
    daemon.finish()
    box.run("mv /var/lib/private/utttd /var/lib/private/utttd.old")
    box.run("install -D -m 600 /root/games.db /var/lib/private/utttd/games.db")
    prosody.start()
    assert "O played" in table.ask(alice, "!move 40")


def test_the_package_is_upgraded_and_purged(daemon, box):
    install, _ = INSTALL["package"]
    box.run(install)
    assert daemon.show("ExecMainStartTimestampMonotonic") == "0"

    daemon.start()
    pid, config = daemon.show("MainPID"), daemon.config.read_text()
    box.run(install)
    assert daemon.is_running()
    assert daemon.show("MainPID") != pid
    assert daemon.config.read_text() == config

    box.run("dpkg --purge utttd")
    assert not daemon.is_running()
    assert box.run("find /etc /usr -name 'utttd*'") == ""
    box.run(f"test -s {DATABASE}")
