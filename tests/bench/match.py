"""Plays two engines against each other from paired random openings, and rates the first."""

import argparse
import math
import random
import shlex
import statistics
import subprocess
import sys
import time

LINES = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]


def has_line(mask):
    return any(mask & line == line for line in LINES)


class Game:
    """The rules once more, so that no engine referees its own games."""

    def __init__(self):
        self.moves = []
        self.marks = [[0] * 9, [0] * 9]
        self.won = [0, 0]
        self.closed = 0
        self.score = None  # For X.

    def legal(self):
        boards = [board for board in range(9) if not self.closed >> board & 1]
        if self.moves and self.moves[-1] % 9 in boards:
            boards = [self.moves[-1] % 9]
        cells = [9 * board + square for board in boards for square in range(9)]
        return [cell for cell in cells if cell not in self.moves]

    def play(self, cell):
        side, (board, square) = len(self.moves) % 2, divmod(cell, 9)
        self.moves.append(cell)
        self.marks[side][board] |= 1 << square
        if has_line(self.marks[side][board]):
            self.won[side] |= 1 << board
            self.closed |= 1 << board
        elif self.marks[0][board] | self.marks[1][board] == 0o777:
            self.closed |= 1 << board
        if has_line(self.won[side]):
            self.score = 1 - side
        elif self.closed == 0o777:
            self.score = 0.5


class Engine:
    """From a command line, or from the name of one of utttd's levels."""

    def __init__(self, name, utttd):
        is_level = name.isalpha()
        self.name = name
        self.times = []
        self.process = subprocess.Popen(
            [utttd, "--engine"] if is_level else shlex.split(name),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        # The answer shows that it has finished starting.
        self.ask((f"level {name}\n" if is_level else "") + "perft 0", "nodes")

    def ask(self, commands, answer):
        print(commands, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if line.startswith(answer):
                return int(line.split()[1])
            if line.startswith("error"):
                sys.exit(f"{self.name} said: {line.strip()}")
        sys.exit(f"{self.name} ended without an answer")

    def choose(self, moves, ms):
        start = time.perf_counter()
        cell = self.ask(f"position {' '.join(map(str, moves))}\ngo {ms}", "bestmove")
        self.times.append(1000 * (time.perf_counter() - start))
        return cell

    def quit(self):
        self.process.communicate("quit\n")


def play(engines, opening, ms):
    game = Game()
    for cell in opening:
        game.play(cell)
    while game.score is None:
        engine = engines[len(game.moves) % 2]
        cell = engine.choose(game.moves, ms)
        if cell not in game.legal():
            sys.exit(f"{engine.name} played {cell}, which is illegal after {game.moves}")
        game.play(cell)
    return game


def random_opening(chance, plies):
    game = Game()
    for _ in range(plies):
        game.play(chance.choice(game.legal()))
    return game.moves


def elo(share):
    if 0 < share < 1:
        return 400 * math.log10(share / (1 - share))
    return math.copysign(math.inf, share - 0.5)


def interval(pairs):
    """95%, by Wilson's formula. A pair is one sample, since its games share an opening."""
    mean, variance = statistics.fmean(pairs), statistics.pvariance(pairs)
    # As many coin tosses as would leave the mean this uncertain.
    tosses = len(pairs) * (mean * (1 - mean) / variance if variance > 0 else 1)
    pull = 1.96**2 / tosses
    half = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4)
    return [min(max((mean + pull / 2 + side * half) / (1 + pull), 0), 1) for side in (-1, 1)]


def summary(scores):
    pairs = [(a + b) / 2 for a, b in zip(scores[::2], scores[1::2], strict=True)]
    mean, (low, high) = statistics.fmean(pairs), interval(pairs)
    return (
        f"{scores.count(1)}-{scores.count(0.5)}-{scores.count(0)}"
        f"  {mean:.1%} [{low:.1%}, {high:.1%}]"
        f"  Elo {elo(mean):+.0f} [{elo(low):+.0f}, {elo(high):+.0f}]"
    )


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs=2, metavar="ENGINE", help="a level, or a command line")
    parser.add_argument("--pairs", type=int, default=100, help="openings, each played twice")
    parser.add_argument("--ms", type=int, default=100, help="time for each move")
    parser.add_argument("--plies", type=int, default=4, choices=range(13), metavar="0..12")
    parser.add_argument("--seed", type=int, default=1, help="of the openings")
    parser.add_argument("--utttd", default="build/release/utttd", help="what plays the levels")
    parser.add_argument("--open-spiel", action="store_true", help="have it check every game")
    options = parser.parse_args()
    if options.pairs < 1 or options.ms < 1:
        parser.error("--pairs and --ms must be at least 1")
    return options


def main():
    options = parse_options()
    if options.open_spiel:
        from spiel import check_game
    first, second = (Engine(name, options.utttd) for name in options.engines)
    chance = random.Random(options.seed)
    scores = []
    for pair in range(1, options.pairs + 1):
        opening = random_opening(chance, options.plies)
        games = [play(order, opening, options.ms) for order in ((first, second), (second, first))]
        scores += [games[0].score, 1 - games[1].score]
        for game in games if options.open_spiel else []:
            check_game(game.moves, game.score)
        if pair % 25 == 0 and pair < options.pairs:
            print(summary(scores), file=sys.stderr)
    for engine in (first, second):
        engine.quit()
        mean, most = statistics.fmean(engine.times), max(engine.times)
        print(f"{engine.name}: {mean:.1f} ms a move, at most {most:.1f}")
    if options.open_spiel:
        print(f"OpenSpiel agrees on every move and result of the {len(scores)} games.")
    print(summary(scores))


if __name__ == "__main__":
    main()
