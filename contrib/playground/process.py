"""Child processes that never outlive us."""

import ctypes
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

PR_SET_PDEATHSIG = 1
LIBC = ctypes.CDLL(None)


class StartError(Exception):
    """A program did not come up."""


def free_port() -> int:
    """It stays bound while we run, so that the kernel gives it to nobody else before its server has
    started. A server can bind it too, since nothing listens there."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = int(holder.getsockname()[1])
    holder.detach()
    return port


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Process:
    """A program whose output goes to a log file. It can be started again once it has stopped."""

    def __init__(
        self, command: Sequence[str | Path], log: Path, env: Mapping[str, str] | None = None
    ):
        self.command = [str(word) for word in command]
        self.log_path = log
        self.env = env
        self.child: subprocess.Popen[bytes] | None = None
        self.log_start = 0

    def start(self) -> None:
        with self.log_path.open("ab") as log:
            self.log_start = log.tell()
            self.child = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=self.env,
                cwd=self.log_path.parent,
                # Ctrl-C is for us: we stop the children in the right order.
                start_new_session=True,
                preexec_fn=lambda: LIBC.prctl(PR_SET_PDEATHSIG, signal.SIGKILL),
            )

    def log(self) -> str:
        """What it has written since it was last started."""
        return self.log_path.read_bytes()[self.log_start :].decode(errors="replace")

    def wait_until(self, ready: Callable[[], bool], seconds: float = 60) -> None:
        deadline = time.monotonic() + seconds
        while not ready():
            if self.child is None or self.child.poll() is not None or time.monotonic() > deadline:
                raise StartError(f"{self.command[0]} did not get ready. Its log:\n{self.log()}")
            time.sleep(0.02)

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int | None:
        """Returns its exit status, or None if it was not running."""
        child, self.child = self.child, None
        if child is None:
            return None
        child.send_signal(how)
        try:
            return child.wait(10)
        except subprocess.TimeoutExpired:
            child.kill()
            return child.wait()
