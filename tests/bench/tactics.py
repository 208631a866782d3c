"""How many of a table's forced wins an engine finds, each with no memory of the others."""

import argparse
import csv
import sys

from match import Engine

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("engine", nargs="?", default="expert", help="a level, or a command line")
parser.add_argument("--ms", type=int, default=100)
parser.add_argument("--table", default="tests/data/tactics.tsv")
parser.add_argument("--utttd", default="build/release/utttd", help="what plays the levels")
options = parser.parse_args()

with open(options.table) as table:
    rows = list(csv.DictReader(table, delimiter="\t"))
found = 0
for line, row in enumerate(rows, 2):
    engine = Engine(options.engine, options.utttd)
    cell = engine.choose(row["moves"].split(), options.ms)
    engine.quit()
    if cell == int(row["winning_move"]):
        found += 1
    else:
        print(
            f"line {line}: {cell} for {row['winning_move']}, a win in {row['plies_to_win']} plies"
        )
print(f"{found} of {len(rows)} found at {options.ms} ms")
sys.exit(found < len(rows))
