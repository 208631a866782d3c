"""What !top, !stats and !history cost with 1,000 finished games stored, and with 100,000."""

import argparse
import json
import random
import sqlite3
import statistics
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

from daemon import ROOT, UTTTD

SIZES = (1000, 100000)
COMMANDS = ("!top", "!stats", "!stats p1", "!history")
BATCH = 20
# Just enough for a game to be rated.
MOVES = (40, 36, 0, 1, 9, 4, 37, 10, 11, 18)


def line(who, text):
    return json.dumps({"from": who, "room": "club", "text": text}) + "\n"


def command_line(folder, games):
    config = folder / f"{games}.conf"
    config.write_text(f"[bot]\ndatabase = {games}.db\ncommands_per_minute = 0\n")
    return [UTTTD, "--console", "--json", "--config", config]


def fill(command, games):
    """All in one room, with a player for every twenty games. The asker, p0, is in every third."""
    chance = random.Random(1)
    lines = []
    for game in range(games):
        x, o = (f"p{number}" for number in chance.sample(range(1, games // 20), 2))
        x = "p0" if game % 3 == 0 else x
        lines += [line(x, f"!challenge {o}"), line(o, "!accept")]
        lines += [line((x, o)[ply % 2], f"!{cell}") for ply, cell in enumerate(MOVES)]
        lines.append(line(chance.choice([x, o]), "!resign"))
    subprocess.run(command, input="".join(lines), text=True, stdout=subprocess.DEVNULL, check=True)


def seconds(bot, text):
    start = time.perf_counter()
    bot.stdin.write(line("p0", text) * BATCH)
    bot.stdin.flush()
    replies = [json.loads(bot.stdout.readline())["text"] for _ in range(BATCH)]
    assert replies[-1].count("\n") >= 1, replies[-1]
    return (time.perf_counter() - start) / BATCH


parser = argparse.ArgumentParser()
parser.add_argument("--folder", default="build", help="where the databases are kept")
with tempfile.TemporaryDirectory(dir=ROOT / parser.parse_args().folder) as name:
    commands = [command_line(Path(name), games) for games in SIZES]
    for command, games in zip(commands, SIZES, strict=True):
        fill(command, games)
        with closing(sqlite3.connect(f"{name}/{games}.db")) as db:
            assert db.execute("SELECT count(ended) FROM game").fetchone() == (games,)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen(commands[0], **pipes) as few,
        subprocess.Popen(commands[1], **pipes) as many,
    ):
        print(f"{'ms each':12}{SIZES[0]:>8}{SIZES[1]:>8}{'ratio':>8}")
        for text in COMMANDS:
            rounds = [(seconds(few, text), seconds(many, text)) for _ in range(100)]
            small, large = (1000 * statistics.median(times) for times in zip(*rounds, strict=True))
            print(f"{text:12}{small:8.3f}{large:8.3f}{large / small:8.2f}")
