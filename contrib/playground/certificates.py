"""A throw-away certificate authority, and a server certificate from it."""

import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Certificates:
    authority: Path
    certificate: Path
    key: Path


def _request(*arguments: str | Path) -> None:
    # Tests set the bot's clock back, so where they can run, a certificate is valid in the past too.
    command = ["faketime", "-f", "-1y"] if shutil.which("faketime") else []
    command += ["openssl", "req", "-x509", "-days", "730", "-nodes", "-newkey", "ec"]
    command += ["-pkeyopt", "ec_paramgen_curve:prime256v1", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True, stdin=subprocess.DEVNULL)


def make_certificates(folder: Path, hosts: Sequence[str]) -> Certificates:
    folder.mkdir(parents=True, exist_ok=True)
    made = Certificates(folder / "ca.pem", folder / "server.crt", folder / "server.key")
    authority_key = folder / "ca.key"
    names = ",".join([*(f"DNS:{host}" for host in hosts), "IP:127.0.0.1"])
    _request(
        *("-subj", "/CN=utttd playground", "-keyout", authority_key, "-out", made.authority),
        *("-addext", "keyUsage=critical,keyCertSign"),
    )
    _request(
        *("-subj", f"/CN={hosts[0]}", "-keyout", made.key, "-out", made.certificate),
        *("-CA", made.authority, "-CAkey", authority_key),
        *("-addext", f"subjectAltName={names}", "-addext", "basicConstraints=CA:FALSE"),
    )
    # Someone who has trusted the authority must not be open to whoever finds its key.
    authority_key.unlink()
    return made
