"""The engine's protocol, the match runner, and the coach through real servers."""

import re
import subprocess
import sys

import pytest

from daemon import ENVIRONMENT, ROOT, UTTTD, run
from people import PATIENCE
from pictures import hear_picture, size_of

TACTIC = (ROOT / "tests/data/tactics.tsv").read_text().splitlines()[1].split("\t")[0]


def answers(*lines):
    result = run("--engine", text="\n".join(lines))
    assert result.returncode == 0, result.stderr
    return [line for line in result.stdout.splitlines() if not line.startswith("info ")]


def test_the_protocol():
    lines = ["perft 3", "", "position 40\r", "perft 1", f"position  {TACTIC}", "go 60000"]
    lines += ["level HARD", "go 0", "perft 0", "quit", "go 1"]
    assert answers(*lines) == ["nodes 6336", "nodes 8", "bestmove 49", "bestmove 49", "nodes 1"]


def test_the_protocol_names_what_is_wrong_and_goes_on():
    faults = {
        "position 40 40": "move 2 is a cell that is taken",
        "go 5": "the last position was refused",
        "position 40 0": "move 2 is not in the forced board",
        "position 81": "move 1 is not a number from 0 to 80",
        "position 4\0": "move 1 is not a number",
        "go -1": "give milliseconds",
        "go 1 2": "give milliseconds",
        "perft": "give a depth",
        "level god": "random, easy, medium, hard or expert",
        "dance": "the commands are",
        "position" + " " * 2000: "at most 1024 bytes",
    }
    *errors, last = answers(*faults, "position", "perft 1")
    for error, cause in zip(errors, faults.values(), strict=True):
        assert error.startswith("error ")
        assert cause in error
    assert last == "nodes 81"
    assert run("--engine", "--console").returncode == 2


def test_a_match_rates_the_first_engine():
    command = [
        sys.executable,
        "-B",
        ROOT / "tests/bench/match.py",
        "--utttd",
        UTTTD,
        "--pairs",
        "3",
    ]
    result = subprocess.run(
        [*command, "random", "hard"], capture_output=True, text=True, env=ENVIRONMENT, check=True
    )
    assert result.stdout.endswith("0-0-6  0.0% [0.0%, 56.2%]  Elo -inf [-inf, +43]\n")


@pytest.mark.parametrize("network", ["prosody", "matrix"], indirect=True)
def test_a_lesson_from_the_expert_through_a_kill(network, chance):
    alice, bot = network.person("alice"), network.daemon
    bot.sections["bot"]["thinking_ms"] = 60000
    network.start()
    chat = alice.direct()
    alice.ask(chat, "play expert")
    alice.say(chat, "40")
    assert "I am thinking" in alice.ask(chat, "board")
    bot.await_empty_outbox()
    bot.kill()
    bot.sections["bot"]["thinking_ms"] = 20
    network.start()

    board = alice.hear(chat)
    assert "X played 40. O played" in board
    assert int(re.search(r"try (\d+)", alice.ask(chat, "hint").text)[1]) in board.legal
    while not board.is_over:
        board = alice.ask(chat, str(chance.choice(board.legal)))
    assert "(X) wins" not in board
    alice.say(chat, "review")
    # It is millions of nodes, on a thread that gives way to everything else on the machine.
    review = alice.hear(chat, 10 * PATIENCE)
    assert re.search(r"chances over its \d+ moves:\n[▁-█]{19}[▁▄]\n", review.text)
    assert "Try it again" in alice.hear(chat)

    assert "wins in 2 moves" in alice.ask(chat, "puzzle")
    for _ in range(2):
        board = alice.ask(chat, re.search(r"is (\d+)", alice.ask(chat, "hint").text)[1])
    assert "Solved!" in board


def test_a_review_as_a_plot(matrix):
    alice = matrix.person("alice")
    matrix.start()
    chat = alice.direct()
    for text in ("play", "40", "resign", "set style image"):
        alice.ask(chat, text)
    alice.say(chat, "review")
    picture = hear_picture(matrix, alice, chat)
    # The plot, and the labels that name the game and its players.
    assert size_of(picture.png) == (720, 400 + 156)
    assert "% at the start" in picture.description
