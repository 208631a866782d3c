"""Many open games through the console, beside a loop that commits one row at a time."""

import argparse
import json
import os
import random
import sqlite3
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

from match import Game

SIZES, PLIES, ROUNDS, PLAIN_ROWS = (1000, 10000), 10, 3, 3000


def line(game, side, text):
    return json.dumps({"from": f"{'xo'[side]}{game}", "room": f"room{game}", "text": text}) + "\n"


def script(games, plies):
    """Each game has a room and players of its own, and the games move in a new order each round."""
    chance = random.Random(1)
    boards = dict(enumerate(Game() for _ in range(games)))
    for game in boards:
        yield line(game, 0, f"!challenge o{game}")
        yield line(game, 1, "!accept")
    for ply in range(plies):
        running = [game for game, board in boards.items() if board.score is None]
        for game in chance.sample(running, len(running)):
            boards[game].play(chance.choice(boards[game].legal()))
            yield line(game, ply % 2, f"!move {boards[game].moves[-1]}")


def memory(pid, kind):
    status = dict(row.split(":") for row in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status[kind].split()[0]) * 1024 / 1e6


def console(folder):
    folder.mkdir(exist_ok=True)
    (folder / "conf").write_text("[bot]\ndatabase = games.db\ncommands_per_minute = 0\n")
    command = [options.utttd, "--console", "--json", "--config", folder / "conf"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def feed(bot, lines, answer):
    """Returns once each line has had its one reply, and fails unless so many hold the answer."""
    data = "".join(lines).encode()
    writer = threading.Thread(target=lambda: (bot.stdin.write(data), bot.stdin.flush()))
    writer.start()
    found = sum(answer in bot.stdout.readline() for _ in lines)
    writer.join()
    return found


def play(folder, lines):
    start = time.perf_counter()
    with console(folder) as bot:
        assert feed(bot, lines, b" played ") == sum("!move" in text for text in lines)
        peak = memory(bot.pid, "VmHWM")
    return time.perf_counter() - start, peak


def restart(folder):
    start = time.perf_counter()
    with console(folder) as bot:
        assert feed(bot, [line(0, 0, "!rules")], b"Nine small") == 1
    return time.perf_counter() - start


def plain_rate(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        db.execute("CREATE TABLE move (id INTEGER PRIMARY KEY, game, cell)")
        start = time.perf_counter()
        for row in range(PLAIN_ROWS):
            db.execute("INSERT INTO move (game, cell) VALUES (?, 40)", (row,))
        return PLAIN_ROWS / (time.perf_counter() - start)


def report(name, figure):
    print(f"{name:64}{figure:8.2f}", flush=True)


def compare_sizes(folder):
    scripts = [list(script(games, PLIES)) for games in SIZES]
    rounds = []
    for number in range(ROUNDS):
        os.sync()
        few, _ = play(folder / f"few{number}", scripts[0])
        many, peak = play(folder / f"many{number}", scripts[1])
        rounds.append((few, many, peak, plain_rate(folder / f"plain{number}.db")))
    few, many, peak, plain = map(statistics.median, zip(*rounds, strict=True))
    rate = len(scripts[1]) / many
    report(f"10,000 games in {many:.2f} s, over 1,000 in {few:.2f} s", many / few)
    report("cost of a command with 10,000 games, over with 1,000", len(scripts[0]) / few / rate)
    report("peak memory with 10,000 games, MB", peak)
    report(f"{rate:.0f} commands a second, over {plain:.0f} plain commits", rate / plain)

    pairs = [(restart(folder / "many0"), restart(folder / "empty")) for _ in range(21)]
    full, empty = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    report(f"restart with them in {full:.1f} ms, over empty in {empty:.1f} ms", full / empty)


def endure(folder):
    """The same 1,000 pairs play whole games again and again."""
    lines = list(script(1000, 81))
    moves, sizes = 0, []
    with console(folder) as bot:
        while moves < options.moves:
            moves += feed(bot, lines, b" played ")
            sizes.append((moves, memory(bot.pid, "VmRSS")))
    print("MB after so many moves:", ", ".join(f"{size:.1f} {count}" for count, size in sizes))
    report(f"memory after {moves} moves, over after {sizes[0][0]}", sizes[-1][1] / sizes[0][1])


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--folder", default="build", help="where the databases are kept")
parser.add_argument("--moves", type=int, default=1000000, help="over which memory is watched")
parser.add_argument("--utttd", default="build/release/utttd")
options = parser.parse_args()
with tempfile.TemporaryDirectory(dir=options.folder) as name:
    compare_sizes(Path(name))
    if options.moves > 0:
        endure(Path(name) / "long")
