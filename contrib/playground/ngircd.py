"""A private ngIRCd."""

import subprocess
from pathlib import Path

from .certificates import make_certificates
from .process import Process, free_port, is_listening

CONFIG = """\
[Global]
Name = irc.localhost
Info = utttd playground
Listen = 127.0.0.1
Ports = {plain_port}
MotdPhrase = A private server
{password}
[Limits]
MaxConnectionsIP = 0
{limits}
[Options]
DNS = no
Ident = no
PAM = no
IncludeDir = {folder}/certs
[SSL]
CertFile = {certificates.certificate}
KeyFile = {certificates.key}
Ports = {port}
DHFile = {folder}/dh.pem
"""

# Group ffdhe2048. Without a file of these, ngIRCd spends seconds on making its own.
DH_COMMAND = "openssl genpkey -genparam -algorithm DH -pkeyopt group:ffdhe2048 -out"


class Ngircd(Process):
    """Has TLS on `port`, and no accounts. Its flood limits are the stock ones, or none."""

    def __init__(
        self, folder: Path, flood_limits: bool = True, password: str = "", host: str = "localhost"
    ):
        self.port = free_port()
        self.plain_port = free_port()
        certificates = make_certificates(folder / "certs", [host])
        self.authority = certificates.authority
        subprocess.run([*DH_COMMAND.split(), folder / "dh.pem"], check=True, capture_output=True)
        config = folder / "ngircd.conf"
        config.write_text(
            CONFIG.format(
                folder=folder,
                port=self.port,
                plain_port=self.plain_port,
                certificates=certificates,
                password=f"Password = {password}" if password else "",
                limits="" if flood_limits else "MaxPenaltyTime = 0",
            )
        )
        # Started by root, it becomes nobody, and so would not be told of our death. This passes
        # that on, as it does any signal but SIGKILL.
        keeper = ["setpriv", "--pdeathsig", "TERM", "timeout", "0"]
        super().__init__([*keeper, "ngircd", "-n", "-f", config], folder / "ngircd.log")

    def start(self) -> None:
        super().start()
        self.wait_until(lambda: is_listening(self.port))
