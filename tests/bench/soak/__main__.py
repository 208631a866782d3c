"""Plays many games through Prosody and Synapse amid random faults, and checks what was heard.
Then throws faults at short clocks, on IRC too, and checks that no prompt player loses on time."""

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
from irc_network import IrcNetwork
from irc_servers import Inspircd
from matrix_network import MatrixNetwork
from playground.synapse import Synapse
from xmpp_network import XmppNetwork
from xmpp_servers import LAZY_COLLECTOR, ProsodyForTests

from .clocks import ClockSoak
from .run import Soak
from .stage import Stage, share_out

CLOCKED_ROOMS_EACH = 3


def parse_options():
    parser = argparse.ArgumentParser(prog="tests/bench/run soak", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the faults and the people's moves")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--clock-faults", type=int, default=12, help="thrown at clocked games")
    options = parser.parse_args()
    if min(options.games, options.faults, options.clock_faults) < 1:
        parser.error("--games, --faults and --clock-faults must be at least 1")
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
    pages = [page for match in matches for page in match.pages]
    print(f"{sum(match.taps for match in matches):6} moves were tapped on a page")
    print(f"{sum(match.taps_repeated for match in matches):6} of those were sent again")
    print(f"{len(pages):6} pages, {sum(page.connections for page in pages)} streams")
    print(f"{sum(match.updates for match in matches):6} positions on those")
    print(f"{max(match.longest_wait for match in matches):6.0f} seconds was the longest wait")
    tally("boards heard again", Counter(m.kind for m in matches for _ in range(m.ledger.repeats)))
    tally("nudges", soak.nudges)
    print(f"{len(soak.breaches):6} breaches", *soak.breaches, sep="\n")


def report_clocks(soak):
    rooms = soak.rooms
    print(f"\n{soak.seconds:6.0f} seconds with clocks")
    tally("faults", Counter(soak.struck))
    print(f"{len(rooms) * len(soak.struck):6} clocked games")
    print(f"{sum(room.moves for room in rooms):6} timed moves")
    print(f"{sum(room.taps for room in rooms):6} of them tapped on a page")
    print(f"{sum(room.repeats for room in rooms):6} sent again, when the bot repeated a board")
    print(f"{min(room.least_left for room in rooms):6.1f} seconds was the least on any clock")
    print(f"{len(soak.breaches):6} breaches", *soak.breaches, sep="\n")


def show(line):
    print(line, flush=True)


def soak_games(servers, folder, options):
    with Stage(*servers, Daemon(folder / "bot"), options.seed) as stage:
        stage.callback(stage.daemon.stop)
        stage.set(share_out(options.games))
        soak = Soak(stage, options.faults, show)
        soak.run()
    return soak


def soak_clocks(synapse, folder, options):
    daemon = Daemon(folder / "clocked-bot")
    prosody, inspircd = ProsodyForTests(folder / "clocked-prosody"), Inspircd(folder / "inspircd")
    with ExitStack() as stack:
        for server in (prosody, inspircd):
            stack.callback(server.stop)
            server.start()
        networks = [
            XmppNetwork(prosody, daemon),
            MatrixNetwork(synapse, daemon),
            IrcNetwork(inspircd, daemon),
        ]
        for network in networks:
            stack.callback(network.close)
        stack.callback(daemon.finish)
        soak = ClockSoak(networks, CLOCKED_ROOMS_EACH, options.seed, show)
        soak.run(options.clock_faults)
    return soak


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
        soak = soak_games(servers, folder, options)
        clocks = soak_clocks(servers[1], folder, options)
    report(soak)
    report_clocks(clocks)
    breaches = soak.breaches + clocks.breaches
    if not breaches and not soak.nudges:
        shutil.rmtree(folder)
    return bool(breaches)


sys.exit(main())
