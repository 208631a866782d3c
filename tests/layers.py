"""Checks that the code keeps to its layers, in its includes and in the calls between its objects.

A "call" is any symbol that one object file needs and another defines, so the use of a variable or
of a function's address counts too. All paths here are relative to the source folder.
"""

import argparse
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

BELOW_HOST = "base game ai render lang model store chat"
# Each folder, and the others that it may use. A name stands for the files directly in that folder.
LAYERS = {
    "base": "",
    "game": "",
    "lang": "base game",
    "ai": "game",
    "render": "base game lang",
    "model": "base game",
    "store": "base game model",
    "http": "base",
    "chat": "base http",
    "chat/console": "base http chat",
    "chat/irc": "base http chat",
    "chat/matrix": "base http chat",
    "chat/xmpp": "base http chat",
    "host/core": BELOW_HOST,
    "host/outbox": f"{BELOW_HOST} host/core",
    "host/voice": f"{BELOW_HOST} host/core host/outbox",
    "host/club": f"{BELOW_HOST} host/core host/outbox host/voice",
    "host/command": f"{BELOW_HOST} host/core host/outbox host/voice host/club",
    "host": f"{BELOW_HOST} host/core host/outbox host/voice host/club host/command",
    "web": f"{BELOW_HOST} http host host/core host/outbox host/voice host/club",
    "monitor": f"{BELOW_HOST} http host host/core web",
}
# These files may use everything, and no layer may use them.
WIRING = {"main.c", "service.c", "service.h"}
# These folders belong to the layer of the folder that holds them.
SUBFOLDERS = {
    "ai/engine",
    "lang/sentences",
    "render/picture",
    "chat/matrix/e2ee",
    "chat/xmpp/omemo",
    "chat/xmpp/stream",
}
# No other layer may use a file whose path begins like this.
PRIVATE = (
    "ai/engine/",
    "store/connection.h",
    "store/file.h",
    "store/schema.h",
    "store/sql.h",
    "store/sweeper.h",
)

# The most files under a folder that may all reach each other by calls.
CIRCLE_MAX = {"host": 3, "chat/xmpp": 8}
LOOSE_HOST_FILES_MAX = 8
# Text that may appear only in the files whose paths begin like this.
CONFINED = {
    "Request": (r"\bRequest\b", ("host/command/", "host/intake.c", "host/intake.h")),
    "the body of struct Host": (r"\bstruct\s+Host\s*\{", ("host/host.c",)),
}


class Use(NamedTuple):
    user: Path
    used: Path
    how: str


def layer_of(file: Path) -> str | None:
    """None for the wiring, and for a folder that the table does not know."""
    folder = str(file.parent.parent if str(file.parent) in SUBFOLDERS else file.parent)
    return folder if folder in LAYERS else None


def read_includes(source: Path, texts: dict[Path, str]) -> Iterator[Use]:
    for file, text in texts.items():
        for mark, name in re.findall(r'^\s*#\s*include\s*(["<])([^">]+)', text, re.MULTILINE):
            # The compiler looks beside the file first, but only for a name in quotes.
            folders = [source / file.parent, source] if mark == '"' else [source]
            found = [folder / name for folder in folders if (folder / name).is_file()]
            if found:
                yield Use(file, found[0].resolve().relative_to(source), "includes")


def read_calls(objects: dict[Path, Path]) -> Iterator[Use]:
    definers = defaultdict(list)
    needs = []
    for file, compiled in objects.items():
        listing = subprocess.check_output(["nm", "-P", "-g", compiled], text=True)
        for symbol, kind, *_ in map(str.split, listing.splitlines()):
            if kind in "Uvw":
                needs.append((file, symbol))
            else:
                definers[symbol].append(file)
    for file, symbol in needs:
        for definer in definers[symbol]:
            yield Use(file, definer, f"uses {symbol} from")


def check_folders(files: list[Path]) -> Iterator[str]:
    for file in files:
        if layer_of(file) is None and str(file) not in WIRING:
            yield f"{file} is in no layer: move it, or add its folder to the table"
    loose = [file for file in files if str(file.parent) == "host"]
    if len(loose) > LOOSE_HOST_FILES_MAX:
        yield f"host has {len(loose)} loose files, and may have {LOOSE_HOST_FILES_MAX}"


def check_uses(uses: list[Use]) -> Iterator[str]:
    for user, used, how in uses:
        layer = layer_of(user)
        if layer is None or layer == layer_of(used):
            continue
        if layer_of(used) not in LAYERS[layer].split() or str(used).startswith(PRIVATE):
            yield f"{user} {how} {used}, which {layer} may not use"


def reach(start: Path, callees: dict[Path, set[Path]]) -> set[Path]:
    reached, waiting = {start}, [start]
    while waiting:
        new = callees.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached


def check_circles(calls: list[Use]) -> Iterator[str]:
    callees = defaultdict(set)
    for call in calls:
        callees[call.user].add(call.used)
    reaches = {file: reach(file, callees) for file in callees}
    circles = {
        tuple(sorted(other for other in reached if file in reaches.get(other, ())))
        for file, reached in reaches.items()
    }
    for folder, limit in CIRCLE_MAX.items():
        for circle in sorted(circles):
            inside = [str(file) for file in circle if file.is_relative_to(folder)]
            if len(inside) > limit:
                yield (
                    f"{folder} has a circle of calls through {len(inside)} files, "
                    f"and may have {limit}: {' '.join(inside)}"
                )


def check_confined(texts: dict[Path, str]) -> Iterator[str]:
    for name, (pattern, homes) in CONFINED.items():
        for file, text in texts.items():
            if re.search(pattern, text) and not str(file).startswith(homes):
                yield f"{file} has {name}, which belongs only in {' or '.join(homes)}"


def find_faults(source: Path, build: Path) -> Iterator[str]:
    paths = sorted(path for path in source.rglob("*") if path.suffix in (".c", ".h", ".inc"))
    texts = {path.relative_to(source): path.read_text(encoding="utf-8") for path in paths}

    # Going by the sources passes over the objects that removed ones have left behind.
    objects = {}
    for file in (file for file in texts if file.suffix == ".c"):
        if (compiled := build / file.with_suffix(".o")).exists():
            objects[file] = compiled
        elif file.name != "none.c":  # It is built only when an optional library is missing.
            yield f"{file} has no object in {build}, so its calls cannot be checked"
    calls = list(read_calls(objects))

    yield from check_folders(list(texts))
    yield from check_uses([*read_includes(source, texts), *calls])
    yield from check_circles(calls)
    yield from check_confined(texts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the source folder, such as src")
    parser.add_argument("build", type=Path, help="its objects, such as build/sanitized/src")
    options = parser.parse_args()

    faults = list(find_faults(options.source.resolve(strict=True), options.build))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
