"""OpenSpiel as a referee and, run as a program, its MCTS bot behind the engine protocol."""

import random
import sys

import pyspiel

GAME = pyspiel.load_game("ultimate_tic_tac_toe")
# Those of OpenSpiel's own example, but for the clock in place of a count of simulations.
UCT_C, ROLLOUTS, MEMORY_MB = 2.0, 1, 1000


def chooses_board(state):
    """There, a free move is two actions: the board, and then the square."""
    return state.action_to_string(state.legal_actions()[0]).startswith("Choose")


def replay(moves):
    state = GAME.new_initial_state()
    for ply, cell in enumerate(moves):
        board, square = divmod(cell, 9)
        assert not state.is_terminal(), f"OpenSpiel ends {moves} after {ply} moves"
        if chooses_board(state):
            assert board in state.legal_actions(), f"OpenSpiel forbids move {ply + 1} of {moves}"
            state.apply_action(board)
        is_legal = (
            state.current_player() == ply % 2
            and square in state.legal_actions()
            and state.action_to_string(square).startswith(f"Local board {board}:")
        )
        assert is_legal, f"OpenSpiel forbids move {ply + 1} of {moves}"
        state.apply_action(square)
    return state


def check_game(moves, score):
    state = replay(moves)
    assert state.is_terminal(), f"OpenSpiel plays on after {moves}"
    assert state.returns()[0] == 2 * score - 1, f"OpenSpiel gives {moves} another result"


def choose(moves, ms):
    state, seed = replay(moves), random.getrandbits(31)
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, seed)
    bot = pyspiel.MCTSBot(
        GAME, evaluator, UCT_C, 10**9, MEMORY_MB, True, seed, False, max_wall_clock_time=ms / 1000
    )
    root = bot.mcts_search(state)
    best = root.best_child()
    if not chooses_board(state):
        return 9 * (moves[-1] % 9) + best.action
    if best.children:
        return 9 * best.action + best.best_child().action
    return 9 * best.action + random.choice(state.child(best.action).legal_actions())


def serve():
    moves = []
    for line in sys.stdin:
        match line.split():
            case ["position", *cells]:
                moves = [int(cell) for cell in cells]
            case ["go", ms]:
                print("bestmove", choose(moves, int(ms)), flush=True)
            case ["perft", "0"]:
                print("nodes 1", flush=True)
            case ["quit"]:
                return
            case _:
                print("error the commands are position, go, perft 0 and quit", flush=True)


if __name__ == "__main__":
    serve()
