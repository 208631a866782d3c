"""An IRC network that has accounts, a bouncer, and a mock of a server with RELAYMSG."""

import hashlib
import os
import queue
import shutil
import tempfile
from pathlib import Path

from faults import Listener
from people import PATIENCE
from playground.certificates import make_certificates
from playground.process import Process, free_port, is_listening

MODULES = """cap sasl services_account spanningtree ssl_gnutls ircv3 ircv3_accounttag ircv3_batch
    ircv3_servertime botmode blockcolor chanhistory banexception chanfilter muteban callerid
    redirect sslinfo"""
# Debian's, where a client that has too much unread input is disconnected.
STOCK_LIMITS = 'threshold="10" recvq="8192"'
NO_LIMITS = 'threshold="100000" commandrate="1000000" recvq="100000"'

INSPIRCD_CONFIG = """\
<server name="irc.localhost" description="test" network="Test" id="001">
<admin name="test" nick="test" email="test@localhost">
<dns server="127.0.0.1">
<path datadir="{folder}" logdir="{folder}">
<sslprofile name="tls" provider="gnutls" requestclientcert="yes" hash="sha256"
    certfile="{certificates.certificate}" keyfile="{certificates.key}" dhfile="{folder}/none">
<bind address="127.0.0.1" port="{port}" type="clients" sslprofile="tls">
<bind address="127.0.0.1" port="{link_port}" type="servers">
<connect allow="*" resolvehostnames="no" localmax="100" globalmax="100" {limits}>
<link name="services.localhost" ipaddr="127.0.0.1" port="{link_port}" allowmask="127.0.0.1"
    sendpass="link" recvpass="link">
<uline server="services.localhost">
<sasl target="services.localhost">
<chanhistory prefixmsg="no" bots="yes">
"""

ATHEME_CONFIG = """\
loadmodule "modules/protocol/inspircd";
loadmodule "modules/backend/opensex";
loadmodule "modules/nickserv/main";
loadmodule "modules/nickserv/{login_command}";
loadmodule "modules/nickserv/cert";
loadmodule "modules/nickserv/logout";
loadmodule "modules/nickserv/register";
loadmodule "modules/saslserv/main";
loadmodule "modules/saslserv/plain";
loadmodule "modules/saslserv/{second_mechanism}";
serverinfo {{
    name = "services.localhost"; desc = "test"; numeric = "00A"; recontime = 10; netname = "Test";
    hidehostsuffix = "users.localhost"; adminname = "test"; adminemail = "test@localhost.test";
    maxlogins = 5; maxusers = 100; auth = none; casemapping = rfc1459;
}};
uplink "irc.localhost" {{ host = "127.0.0.1"; port = {link_port}; password = "link"; }};
nickserv {{
    nick = "NickServ"; user = "NickServ"; host = "services.localhost"; real = "test";
    {nick_ownership}
}};
saslserv {{ nick = "SaslServ"; user = "SaslServ"; host = "services.localhost"; real = "test"; }};
general {{ flood_msgs = 0; ratelimit_uses = 0; }};
"""

ZNC_CONFIG = """\
Version = 1.8.2
<Listener plain>
    Host = 127.0.0.1
    Port = {port}
    IPv6 = false
    AllowWeb = false
</Listener>
<User ultra>
    Pass = sha256#{digest}#salt#
    Nick = ultra
    AutoClearChanBuffer = false
    AutoClearQueryBuffer = false
    <Network test>
        Server = 127.0.0.1 {server_port}
        FloodRate = -1
    </Network>
</User>
"""


class Znc(Process):
    """Replays all that it has heard to each client that connects."""

    def __init__(self, server_port):
        self.port = free_port()
        # It objects to being root, and nobody else can enter root's test folders.
        self.folder = Path(tempfile.mkdtemp(prefix="utttd-znc-"))
        config = self.folder / "configs/znc.conf"
        config.parent.mkdir()
        digest = hashlib.sha256(b"secretsalt").hexdigest()
        config.write_text(ZNC_CONFIG.format(port=self.port, digest=digest, server_port=server_port))
        command = ["znc", "--foreground", "--datadir", self.folder]
        if os.getuid() == 0:
            for path in (self.folder, config.parent, config):
                shutil.chown(path, "nobody")
            command = ["setpriv", "--reuid", "nobody", "--pdeathsig", "keep", *command]
        super().__init__(command, self.folder / "znc.log")

    def __enter__(self):
        self.start()
        self.wait_until(lambda: is_listening(self.port))
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Inspircd(Process):
    """InspIRCd, with Atheme for its services. With `owned_nicks`, an account is a nick."""

    def __init__(self, folder, flood_limits=False, owned_nicks=False, sasl_external=True):
        self.port = free_port()
        certificates = make_certificates(folder / "certs", ["localhost"])
        self.authority = certificates.authority
        values = {"folder": folder, "port": self.port, "link_port": free_port()}
        values.update(certificates=certificates, limits=STOCK_LIMITS if flood_limits else NO_LIMITS)
        values.update(
            login_command="identify" if owned_nicks else "login",
            nick_ownership="" if owned_nicks else "no_nick_ownership;",
            second_mechanism="external" if sasl_external else "authcookie",
        )
        modules = "".join(f'<module name="{name}">\n' for name in MODULES.split())
        (folder / "inspircd.conf").write_text(modules + INSPIRCD_CONFIG.format(**values))
        (folder / "atheme.conf").write_text(ATHEME_CONFIG.format(**values))
        flags = ["--nofork", "--nopid", "--runasroot", "--config", folder / "inspircd.conf"]
        super().__init__(["inspircd", *flags], folder / "inspircd.log")
        files = {"-c": "atheme.conf", "-l": "atheme.log", "-p": "atheme.pid", "-D": "."}
        flags = [word for flag, name in files.items() for word in (flag, folder / name)]
        self.services = Process(["atheme-services", "-n", *flags], folder / "services.log")

    def start(self):
        super().start()
        self.wait_until(lambda: is_listening(self.port))
        self.services.start()
        self.services.wait_until(lambda: "finished synching" in self.services.log())

    def stop(self):
        self.services.stop()
        return super().stop()


class RelayingServer(Listener):
    """As much of Ergo as it takes to relay lines into #games, where both bridges are operators."""

    def __init__(self):
        self.said = queue.Queue()
        self.targets = set()
        self.bot = None
        super().__init__()

    def serve(self, bot):
        self.bot = bot
        answers = {
            "CAP LS": "CAP * LS :draft/relaymsg=/",
            "CAP REQ :draft/relaymsg": "CAP * ACK :draft/relaymsg",
            "CAP END": "001 ultra :Welcome",
            "JOIN": ":ultra!u@h JOIN #games\r\n353 ultra = #games :ultra @bridge @impostor",
        }
        with bot.makefile(encoding="utf-8") as lines:
            for line in lines:
                verb, _, rest = line.strip().partition(" ")
                if verb == "PING":
                    self.send(f"PONG irc.localhost {rest}")
                elif verb == "PRIVMSG":
                    self.targets.add(rest.split()[0])
                    self.said.put(rest)
                for start, answer in answers.items():
                    if line.startswith(start):
                        self.send(answer)

    def send(self, line):
        self.bot.sendall(f"{line}\r\n".encode())

    def ask(self, nick, text, wanted, bridge="bridge"):
        self.send(f"@draft/relaymsg={bridge} :{nick}!~u@cloak.irc PRIVMSG #games :{text}")
        while wanted not in self.said.get(timeout=PATIENCE):
            pass
