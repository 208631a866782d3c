"""Checks the translations named, or all of them, for what msgfmt cannot know.

The words that people type must each have one meaning, and a sentence must teach the same commands
as the English one does.
"""

import gettext
import io
import re
import subprocess
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from sentences import ENTRY, STRING

TYPED = re.compile(r'^TYPED\((\w+), (\w+), "(.*)"\)', re.MULTILINE)
TAUGHT = re.compile(r"\{(?:direct_)?prefix\}([^\W\d_][\w-]*)")
ENGLISH_ONLY = {"m": "move", "admin": "admin", "uttt": "uttt"}


def key(text: str) -> str:
    """As the bot compares words."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c))


def load(path: Path) -> gettext.GNUTranslations:
    """Exits if msgfmt finds a fault, such as arguments that differ from the English ones."""
    done = subprocess.run(["msgfmt", "-c", "-o", "-", path], stdout=subprocess.PIPE, check=False)
    if done.returncode != 0:
        sys.exit(f"{path} has errors")
    return gettext.GNUTranslations(io.BytesIO(done.stdout))


class Translation:
    def __init__(self, path: Path, catalogue: str) -> None:
        self.po = load(path)
        self.catalogue = catalogue
        self.typed = [
            (kind, english, self.po.pgettext(name, english).split(", "))
            for kind, name, english in TYPED.findall(catalogue)
        ]
        # By a word's kind and key, the English words that it stands for.
        self.meanings: dict[tuple[str, str], set[str]] = defaultdict(set)
        for kind, english, items in self.typed:
            for item in [english, *items]:
                self.meanings[kind, key(item)].add(english)

    def word_faults(self) -> Iterator[str]:
        for kind, english, items in self.typed:
            for item in items:
                meanings = self.meanings[kind, key(item)]
                # The bot can ask which command is meant, but must never teach such a word.
                may_ask = kind == "COMMAND" and item != items[0] and key(item) not in meanings
                if not re.fullmatch(r"\w+(?:[ '-]\w+)*", item):
                    yield f"{english}: {item!r} is not made of words"
                elif len(meanings) > 1 and not may_ask:
                    yield f"{item!r} would mean {' and '.join(sorted(meanings))}"
                elif " " in item and (kind == "OPTION" or (kind == "COMMAND" and item == items[0])):
                    yield f"{english}: {item!r} must be one word"
                elif kind == "DIRECTION" and item != "top" and self.command(item):
                    yield f"{item!r} would be a direction and a command"

    def command(self, word: str) -> str:
        meanings = self.meanings.get(("COMMAND", key(word)), set())
        return ENGLISH_ONLY.get(word, " or ".join(sorted(meanings)))

    def taught(self, text: str) -> set[str]:
        return {self.command(word) or word for word in TAUGHT.findall(text)}

    def forms(self) -> Iterator[tuple[str, str, str]]:
        """The name, the English and the translation of each form of each sentence."""
        for name, strings in ENTRY.findall(self.catalogue):
            parts = re.findall(rf"(?:{STRING}\s*)+", strings)
            texts = [
                re.sub(r'"\s*"', "", part.strip())[1:-1].replace("\\n", "\n") for part in parts
            ]
            if len(texts) == 1:
                yield name, texts[0], self.po.pgettext(name, texts[0])
            else:
                for form in {self.po.npgettext(name, texts[0], texts[1], n) for n in range(30)}:
                    yield name, texts[1], form

    def sentence_faults(self) -> Iterator[str]:
        for name, english, text in self.forms():
            is_usage = name.startswith("SAY_USAGE_")
            if self.taught(english) != self.taught(text):
                yield f"{name} must teach {sorted(self.taught(english))}"
            elif is_usage and self.command(text.split()[0]) != english.split()[0]:
                yield f"{name} must begin with its command"
            elif text.startswith("{prefix}") and not english.startswith("{prefix}"):
                yield f"{name} must not begin with a command, or another bot would run it"
            elif re.search(r"\{link\}.", text):
                yield f"{name} must have nothing after its link"
            elif name == "SAY_PAGE_SQUARES" and len(text.split(", ")) != len(english.split(", ")):
                yield f"{name} must list nine names"


def faults(paths: list[Path]) -> Iterator[str]:
    catalogue = "".join(path.read_text() for path in Path("src/lang/sentences").glob("*.inc"))
    for path in paths:
        translation = Translation(path, catalogue)
        for fault in [*translation.word_faults(), *translation.sentence_faults()]:
            yield f"{path}: {fault}"


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:]]
    sys.exit("\n".join(faults(named or sorted(Path("po").glob("*.po")))) or 0)
