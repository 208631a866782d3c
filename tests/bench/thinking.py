"""How long !board takes through Prosody while 50 expert games think, and while none does."""

import statistics
import time
from contextlib import ExitStack

from measure import Subject, timed
from xmpp_stage import open_network

GAMES, ROUNDS, IDLE_TRIPS = 50, 10, 100


def trip(table):
    seconds, reply = timed(table.people[0], table.room, "!board")
    assert reply.legal, reply.text
    time.sleep(0.005)
    return seconds


def crowd(daemon, table, rival):
    """The bot is X in each new game, so it has to think. Returns the trips that it overlapped."""
    waiting = "SELECT count(*) FROM game WHERE level = 'expert' AND length(moves) = 0"
    start, trips = time.perf_counter(), []
    for _ in range(GAMES):
        rival.say(rival.direct(), "play expert o")
    daemon.wait_until(lambda: daemon.query(waiting)[0][0] > GAMES // 2)
    while daemon.query(waiting)[0][0] > 0:
        trips.append(trip(table))
    for _ in range(GAMES):
        assert "X played" in rival.hear(rival.direct())
    return trips, time.perf_counter() - start


with ExitStack() as stack:
    network, _ = open_network(stack)
    table = network.table(network.person("alice"))
    table.ask(table.people[0], "!play")
    before = Subject(network.daemon).megabytes()

    idle, busy, waits = [], [], []
    for number in range(ROUNDS):
        idle += [trip(table) for _ in range(IDLE_TRIPS)]
        trips, wait = crowd(network.daemon, table, network.person(f"rival{number}"))
        busy += trips
        waits.append(wait)

    print(f"{'ms':16}{'idle':>8}{'thinking':>10}{'ratio':>8}")
    for name, index in (("median", 9), ("95th percentile", 18)):
        calm, loaded = (1000 * statistics.quantiles(trips, n=20)[index] for trips in (idle, busy))
        print(f"{name:16}{calm:8.2f}{loaded:10.2f}{loaded / calm:8.2f}")
    print(f"{len(busy)} trips while thinking; all {GAMES} moves in {max(waits):.1f} s at most")
    print(f"resident memory {before:.1f} MiB, then {Subject(network.daemon).megabytes():.1f} MiB")
