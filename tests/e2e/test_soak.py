"""A short soak, and proof that its checks can fail. `tests/bench/run soak` is the long one."""

import json
from dataclasses import replace

import pytest
from match import Game
from soak.boards import read_board
from soak.clocks import ClockSoak
from soak.ledger import Breach, Ledger
from soak.run import Soak
from soak.stage import Stage

from daemon import run

MIX = {
    "XMPP room": 6,
    "XMPP direct, bot": 1,
    "XMPP direct, two chats": 1,
    "OMEMO direct, bot": 1,
    "Matrix direct, bot": 1,
    "XMPP and Matrix": 1,
    "Guest, bot": 1,
    "Two guests": 1,
}


def test_games_outlast_every_kind_of_fault(prosody, synapse, daemon):
    with Stage(prosody.server, synapse, daemon, seed=1) as stage:
        stage.set(MIX)
        soak = Soak(stage, faults=10, progress=print)
        soak.run()
    assert soak.breaches == []
    # On a slow machine the bot may doubt that a direction came after its board, and say so.
    assert [cause for cause in soak.nudges if "before the present board" not in cause] == []
    assert len(set(soak.deck)) == 5
    assert {match.kind for match in soak.matches if match.taps} >= {"XMPP room", "Two guests"}
    assert any(page.browser is match.spectator for match in soak.matches for page in match.pages)


@pytest.mark.slow
def test_no_prompt_player_loses_on_time(prosody, matrix, inspircd):
    soak = ClockSoak([prosody, matrix, inspircd], rooms_each=1, seed=1, progress=print)
    soak.run(4)
    assert soak.breaches == []
    assert len(set(soak.struck)) == 4
    assert all(room.taps for room in soak.rooms)


def test_the_soak_notices_a_loss_on_time(prosody):
    soak = ClockSoak([prosody], rooms_each=1, seed=1)
    soak.rooms[0].thinking = (10, 10)
    soak.run(1)
    assert ["lost on time" in breach for breach in soak.breaches] == [True]


@pytest.fixture
def story(chance):
    """A whole game, and the board after each move."""
    game = Game()
    while game.score is None:
        game.play(chance.choice(game.legal()))
    lines = ["ann: !set style emoji", "ann: !challenge bob", "bob: !accept"]
    lines += [f"{['ann', 'bob'][ply % 2]}: !{cell}" for ply, cell in enumerate(game.moves)]
    script = [dict(zip(("from", "text"), line.split(": "), strict=True)) for line in lines]
    text = "".join(json.dumps({**line, "room": "lobby"}) + "\n" for line in script)
    said = run("--console", "--json", text=text).stdout.splitlines()
    return game, [read_board(json.loads(line)["text"]) for line in said[3:]]


def heard_until(story, plies):
    game, boards = story
    ledger = Ledger()
    for ply in range(plies):
        ledger.note_sent(game.moves[ply])
        ledger.hear(0, boards[ply], f"message {ply}")
    return ledger


def test_the_soak_notices_a_move_that_is_lost(story):
    game, boards = story
    ledger = heard_until(story, 10)
    with pytest.raises(Breach, match="are stored"):
        ledger.check_kept(game.moves[:9])
    ledger.note_sent(game.moves[10])
    boards[10].marks[game.moves[3]] = "."
    with pytest.raises(Breach, match="does not show the announced moves"):
        ledger.hear(0, boards[10], "next")


def test_the_soak_tells_a_move_that_is_played_twice_from_a_message_that_is_sent_twice(story):
    ledger, last = heard_until(story, 10), story[1][9]
    ledger.hear(0, last, "message 9")
    assert ledger.repeats == 1
    with pytest.raises(Breach, match="announced twice"):
        ledger.hear(0, last, "another")


def test_the_soak_notices_a_move_that_nobody_sent_or_that_is_not_legal(story):
    game, boards = story
    with pytest.raises(Breach, match="nobody sent it"):
        heard_until(story, 10).hear(0, boards[10], "next")
    ledger = heard_until(story, 1)
    stray = next(cell for cell in range(81) if cell not in [*ledger.game.legal(), game.moves[0]])
    ledger.note_sent(stray)
    with pytest.raises(Breach, match="cannot follow"):
        ledger.hear(0, replace(boards[1], played=[(1, stray)]), "next")


def update_of(moves, **changes):
    board = ["XO"[moves.index(cell) % 2] if cell in moves else "." for cell in range(81)]
    return {"moves": moves, "board": board, "result": None, "step": len(moves), **changes}


def test_the_soak_holds_a_page_to_the_same_checks(story):
    moves, ledger = story[0].moves, heard_until(story, 10)
    with pytest.raises(Breach, match="nobody sent it"):
        ledger.see(update_of(moves[:11]))
    ledger.note_sent(moves[10])
    assert ledger.see(update_of(moves[:11]), 10) == 11
    with pytest.raises(Breach, match="are stored"):
        ledger.check_kept(moves[:10])
    for update, complaint in [
        (update_of(moves[:10]), "went back"),
        (update_of([*moves[:10], moves[11]]), "were announced"),
        (update_of(moves[:11], board=["."] * 81), "does not show its moves"),
        (update_of(moves[:11], result="X"), "gives the result"),
        (update_of(moves[:11], step=12), "taken twice"),
    ]:
        with pytest.raises(Breach, match=complaint):
            ledger.see(update, 11)


def test_the_soak_notices_a_wrong_result_or_none(story):
    game, boards = story
    ledger = heard_until(story, len(boards) - 1)
    with pytest.raises(Breach, match="did not finish"):
        ledger.check_finished(game.moves[:-1], 0)
    ledger.note_sent(game.moves[-1])
    with pytest.raises(Breach, match="was said to score"):
        ledger.hear(0, replace(boards[-1], score=(game.score + 0.5) % 1), "last")
    with pytest.raises(Breach, match="is stored as"):
        ledger.check_finished(game.moves, 0)
