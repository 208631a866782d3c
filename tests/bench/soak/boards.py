"""Reads a board message as a person would: from its words and emoji, not from its JSON."""

import re
from dataclasses import dataclass

from people import emoji_squares

# A won board is drawn as one large mark, with black gaps.
GLYPHS = dict(zip("❌❎🔵🟢⬜🟨🟥🟦⬛", "XXOO..xo ", strict=True))
SIDES = "XO"


@dataclass
class Board:
    number: int
    players: tuple[str, ...]  # Named only at the start, and in answer to !board.
    played: list[tuple[int, int]]  # Side and cell.
    marks: list[str]  # By cell number.
    calls: str | None
    score: float | None  # For X.


def _score(text):
    if winner := re.search(r"\(([XO])\) wins with three boards", text):
        return 1 - SIDES.index(winner[1])
    return 0.5 if "It is a draw" in text else None


def read_board(text):
    """None for any other message."""
    number, squares = re.match(r"#(\d+) ", text), emoji_squares(text)
    if not number or not squares:
        return None
    players = re.search(r"(\w+) \(X\) v (\w+) \(O\)", text)
    played = re.findall(r"([XO]) played (\d+)", text)
    calls = re.search(r"(\w+): your move", text)
    return Board(
        int(number[1]),
        players.groups() if players else (),
        [(SIDES.index(side), int(cell)) for side, cell in played],
        [GLYPHS[square] for square in squares],
        calls and calls[1],
        _score(text),
    )


def marks_of(game):
    """What read_board() must find in a board of this game."""

    def mark(cell):
        board, square = divmod(cell, 9)
        if cell not in game.moves[-1:]:
            if game.won[0] >> board & 1:
                return "x" if square % 2 == 0 else " "
            if game.won[1] >> board & 1:
                return "o" if square != 4 else " "
        return SIDES[game.moves.index(cell) % 2] if cell in game.moves else "."

    return [mark(cell) for cell in range(81)]
