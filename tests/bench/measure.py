"""Measures utttd and an echo bot in one run, in alternating blocks."""

import argparse
import random
import re
import statistics
import time
from pathlib import Path

BLOCK = 25
# What the echo bot answers with: as many bytes as a board in mid-game.
REPLY = "\n".join(["⬜⬜⬜  ⬜⬜⬜  ⬜⬜⬜"] * 9) + "\n" + "x" * 130


def options(moves):
    parser = argparse.ArgumentParser()
    parser.add_argument("--moves", type=int, default=moves)
    parser.add_argument("--idle", type=int, default=240, help="seconds to count wake-ups for")
    # Not /tmp, which may be in memory, where a commit costs nothing.
    parser.add_argument("--folder", default="build", help="where the database is kept")
    return parser.parse_args()


class Subject:
    def __init__(self, process):
        self.folder = Path(f"/proc/{process.child.pid}")
        self.trips = []
        self.cpu = 0

    def _sum(self, file, pattern):
        tasks = self.folder.glob("task/*")
        return sum(int(re.search(pattern, (task / file).read_text())[1]) for task in tasks)

    def cpu_seconds(self):
        return self._sum("schedstat", r"(\d+)") / 1e9

    def wake_ups(self):
        return self._sum("status", r"\nvoluntary_ctxt_switches:\s+(\d+)")

    def megabytes(self):
        return int(re.search(r"VmRSS:\s+(\d+)", (self.folder / "status").read_text())[1]) / 1024

    def block(self, step):
        """Starting a game costs CPU too, which is charged to the moves."""
        before = self.cpu_seconds()
        self.trips += [step() for _ in range(BLOCK)]
        time.sleep(0.2)
        self.cpu += self.cpu_seconds() - before


def timed(person, room, text):
    start = time.perf_counter()
    person.say(room, text)
    reply = person.hear(room)
    return time.perf_counter() - start, reply


class Match:
    """Two people who play random games in a room, a move for each step."""

    def __init__(self, table):
        self.table = table
        self.chance = random.Random(1)
        self.board = None
        self.finished = 0

    def step(self):
        if self.board is None or self.board.is_over:
            self.order = list(self.table.people)
            self.board = self.table.begin(*self.order)
        mover, other = self.order
        cell = self.chance.choice(self.board.legal)
        seconds, self.board = timed(mover, self.table.room, f"!move {cell}")
        assert f"played {cell}" in other.hear(self.table.room)
        self.order.reverse()
        self.finished += self.board.is_over
        if self.board.is_over and self.finished == 1:
            assert "Too many boards?" in self.table.hear()
        return seconds


def compare(bot_process, table, echo_process, echo_table, settings):
    bot, echo, match = Subject(bot_process), Subject(echo_process), Match(table)

    def echo_step():
        seconds, _ = timed(echo_table.people[0], echo_table.room, "!move 40")
        echo_table.people[1].hear(echo_table.room)
        return seconds

    for _ in range(settings.moves // BLOCK):
        bot.block(match.step)
        echo.block(echo_step)

    figures = {
        "CPU per move, ms": lambda subject: 1000 * subject.cpu / len(subject.trips),
        "resident memory, MiB": Subject.megabytes,
        "median round trip, ms": lambda subject: 1000 * statistics.median(subject.trips),
    }
    print(f"{len(bot.trips)} moves{'utttd':>22}{'echo':>8}{'ratio':>8}")
    for name, figure in figures.items():
        ours, theirs = figure(bot), figure(echo)
        print(f"{name:24}{ours:8.2f}{theirs:8.2f}{ours / theirs:8.2f}", flush=True)

    if settings.idle:
        before = bot.wake_ups(), echo.wake_ups()
        time.sleep(settings.idle)
        ours, theirs = bot.wake_ups() - before[0], echo.wake_ups() - before[1]
        print(
            f"{'idle wake-ups in 10 s':24}{10 * ours / settings.idle:8.2f}{10 * theirs / settings.idle:8.2f}"
        )
