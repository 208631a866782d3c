"""Plays many games through Prosody and Synapse amid random faults, and checks what was heard."""

import argparse
import logging
import shutil
import signal
import statistics
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from daemon import ROOT, Daemon
from playground.synapse import Synapse
from xmpp_servers import ProsodyForTests

from .run import Soak
from .stage import Stage, share_out

# Prosody reads a whole archive for each query. Collecting garbage less often halves that work.
LAZY_COLLECTOR = 'gc = { mode = "incremental", threshold = 400, speed = 100 }'


def parse_options():
    parser = argparse.ArgumentParser(prog="tests/bench/run soak", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the faults and the people's moves")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--faults", type=int, default=200)
    options = parser.parse_args()
    if options.games < 1 or options.faults < 1:
        parser.error("--games and --faults must be at least 1")
    return options


def tally(title, counts):
    print(f"{counts.total():6} {title}")
    for name, count in counts.most_common():
        print(f"{count:12} {name}")


def report(soak):
    matches = soak.matches
    print(f"\n{soak.seconds:6.0f} seconds")
    tally("games", Counter(match.kind for match in matches))
    print(f"{sum(bool(match.level) for match in matches):6} of them against the bot")
    print(f"{sum(match.ledger.game.score is not None for match in matches):6} finished")
    print(
        f"{max(soak.running):6} on at once; at the median fault, {statistics.median_low(soak.running)}"
    )
    tally("faults", Counter(soak.deck))
    print(f"{soak.struck_busy:6} of them while someone was waiting for the bot")
    print(f"{soak.moves:6} moves, {soak.moves_amid_faults} of them before the last fault")
    print(f"{max(match.longest_wait for match in matches):6.0f} seconds was the longest wait")
    tally("boards heard again", Counter(m.kind for m in matches for _ in range(m.ledger.repeats)))
    tally("nudges", soak.nudges)
    print(f"{len(soak.breaches):6} breaches", *soak.breaches, sep="\n")


def main():
    options = parse_options()
    logging.disable(logging.WARNING)
    folder = Path(tempfile.mkdtemp(prefix="soak-", dir=ROOT / "build"))
    print(f"Logs and databases are in {folder}, and stay there after a breach or a nudge.")
    with ExitStack() as stack:
        prosody = ProsodyForTests(folder / "prosody", settings=LAZY_COLLECTOR)
        servers = prosody, Synapse(folder / "synapse")
        for server in servers:
            stack.callback(server.stop, signal.SIGKILL)
            server.start()
        stage = stack.enter_context(Stage(*servers, Daemon(folder / "bot"), options.seed))
        stack.callback(stage.daemon.stop)
        stage.set(share_out(options.games))
        soak = Soak(stage, options.faults, lambda line: print(line, flush=True))
        soak.run()
    report(soak)
    if not soak.breaches and not soak.nudges:
        shutil.rmtree(folder)
    return bool(soak.breaches)


sys.exit(main())
