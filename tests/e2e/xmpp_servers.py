"""The XMPP servers that tests start, all on loopback."""

import itertools
import os
from pathlib import Path

from playground.certificates import make_certificates
from playground.process import Process, free_port, is_listening
from playground.prosody import Prosody

DEBIAN_LIMITS = 'limits = { c2s = { rate = "10kb/s" } }'
# By default Prosody collects garbage almost without pause, which doubles the work of starting,
# and of reading a whole archive for each query.
LAZY_COLLECTOR = 'gc = { mode = "incremental", threshold = 400, speed = 100 }'

EJABBERD_CONFIG = """\
hosts: [localhost]
loglevel: warning
certfiles: ["{certificates.certificate}", "{certificates.key}"]
ca_file: "{certificates.authority}"
acme: {{auto: false}}
s2s_access: none
listen:
  - {{port: {port}, ip: 127.0.0.1, module: ejabberd_c2s, starttls_required: true, shaper: c2s_shaper}}
acl: {{bot: {{user_glob: "ultra*"}}}}
shaper: {{debian: {{rate: 3000, burst_size: 20000}}}}
shaper_rules: {{c2s_shaper: {{debian: bot}}}}
modules:
  mod_caps: {{}}
  mod_disco: {{}}
  mod_mam: {{default: always}}
  mod_muc: {{hosts: [rooms.localhost]}}
  mod_offline: {{}}
  mod_ping: {{}}
  mod_pubsub: {{plugins: [flat, pep]}}
  mod_roster: {{}}
  mod_version: {{}}
"""


class ProsodyForTests(Prosody):
    def __init__(self, folder, modules=("mam",), settings="", pep=True, uploads=False):
        super().__init__(
            folder,
            (*modules, "pep") if pep else modules,
            f'plugin_paths = {{ "{Path(__file__).parent}" }}\n{settings}',
            ("muc_mam", "quirks"),
            uploads,
        )

    def account(self, name, domain="localhost"):
        self.register(f"{name}@{domain}", "secret")
        return f"{name}@{domain}"


class Ejabberd(Process):
    """Has no occupant ids, and holds the bot to Debian's rate limit. Tests share one."""

    rooms = "rooms.localhost"
    NAMES = ("ultra", "alice", "bob", "carol", "mallory")
    ACCOUNTS_PER_NAME = 30

    def __init__(self, folder):
        self.port = free_port()
        self.used = {name: itertools.count(1) for name in self.NAMES}
        certificates = make_certificates(folder / "certs", ["localhost", self.rooms])
        self.authority = certificates.authority
        config = folder / "ejabberd.yml"
        config.write_text(EJABBERD_CONFIG.format(certificates=certificates, port=self.port))
        names = ", ".join(f'"{name}"' for name in self.NAMES)
        register = (
            '[ejabberd_auth:try_register(list_to_binary(Name ++ integer_to_list(N)), <<"localhost">>,'
            f' <<"secret">>) || Name <- [{names}], N <- lists:seq(1, {self.ACCOUNTS_PER_NAME})],'
            ' io:format("registered~n")'
        )
        libraries = next(Path("/usr/lib").glob("*/ejabberd-*")).parent
        # With no node name, Erlang opens no ports of its own.
        super().__init__(
            [
                "erl",
                "-noinput",
                "+sbwt",
                "none",
                "-mnesia",
                "dir",
                f'"{folder}/db"',
                "-s",
                "ejabberd",
                "-eval",
                register,
            ],
            folder / "console.log",
            {
                **os.environ,
                "EJABBERD_CONFIG_PATH": str(config),
                "EJABBERD_LOG_PATH": str(folder / "ejabberd.log"),
                "ERL_LIBS": str(libraries),
            },
        )

    def start(self):
        super().start()
        self.wait_until(lambda: "registered" in self.log() and is_listening(self.port))

    def account(self, name):
        return f"{name}{next(self.used[name])}@localhost"
