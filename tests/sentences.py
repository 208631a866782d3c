"""Checks the catalogue against the C code and the page, as a compiler checks printf formats.

Every sentence must be used, and a call that names a sentence must give each of its arguments.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

NAME = re.compile(r"\bSAY_[A-Z_]+\b")
STRING = r'"(?:\\.|[^"\\])*"'
ENTRY = re.compile(rf"(?:SENTENCE|PLURAL)\((\w+),((?:\s*,?\s*{STRING})+)\)")
CALL = re.compile(
    r"\b(?:PHRASE|lang_text|prose_add|say|say_to_followers|announce_to_side"
    r"|request_reply|request_refuse|request_refuse_once)\("
)
PAGE_CALL = re.compile(r'\bsay\(\s*"(\w+)"')


def read_catalogue(source: Path) -> dict[str, set[str]]:
    """The arguments that a caller must give for each sentence."""
    text = "".join(path.read_text() for path in sorted(source.glob("lang/sentences/*.inc")))
    return {
        name: set(re.findall(r"\{(\w*)\}", words)) - {"prefix"}
        for name, words in ENTRY.findall(text)
    }


def calls(code: str) -> Iterator[tuple[int, str]]:
    """The line and the arguments of each call that words a sentence."""
    for match in CALL.finditer(code):
        end, depth = match.end(), 1
        while depth > 0:
            depth += {"(": 1, ")": -1}.get(code[end], 0)
            end += 1
        yield code.count("\n", 0, match.start()) + 1, code[match.end() : end]


def page_calls(source: Path) -> Iterator[tuple[str, str]]:
    """Where the page's scripts ask for a sentence, and its name."""
    for path in sorted(source.glob("web/page/*.js")):
        code = path.read_text()
        for match in PAGE_CALL.finditer(code):
            line = code.count("\n", 0, match.start()) + 1
            yield f"{path}:{line}", f"SAY_PAGE_{match[1]}"


def faults(source: Path) -> Iterator[str]:
    catalogue = read_catalogue(source)
    names = list(catalogue)
    # These are found by counting on from the first.
    first_square = names.index("SAY_TOP_LEFT")
    used = set(names[first_square : first_square + 9])

    for path in sorted(source.rglob("*.c")):
        code = re.sub(STRING, '""', path.read_text())
        used.update(NAME.findall(code))
        for line, arguments in calls(code):
            given = set(re.findall(r"\.(\w+) =", arguments))
            for name in NAME.findall(arguments):
                for missing in sorted(catalogue.get(name, set()) - given):
                    yield f"{path}:{line}: {name} needs .{missing}"
    for where, name in page_calls(source):
        used.add(name)
        if name not in catalogue:
            yield f"{where}: {name} is not in the catalogue"
    for name in names:
        if name not in used:
            yield f"{name} is in the catalogue, but nothing says it"


if __name__ == "__main__":
    found = list(faults(Path("src")))
    sys.exit("\n".join(found) or 0)
