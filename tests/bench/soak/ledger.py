"""The checks: one game as its players sent and heard it, under rules that are not the daemon's."""

from match import Game

from .boards import SIDES, marks_of

# As the database has them.
RESULTS = {1: 1, 2: 0, 3: 0.5}
# As a boardUpdate has them.
SCORES = {"X": 1, "O": 0, "draw": 0.5, None: None}


class Breach(Exception):
    """A promise was broken."""


def replay(moves):
    game = Game()
    for cell in moves:
        game.play(cell)
    return game


class Ledger:
    def __init__(self, bot_side=None):
        self.bot_side = bot_side
        self.game = Game()
        self.sent = {}  # The cell for each ply.
        self.tokens = {}  # Of the messages that showed a side a ply.
        self.spare = [0, 0]  # Boards that each side may hear again, since someone asked for them.
        self.repeats = 0

    def note_sent(self, cell):
        self.sent[len(self.game.moves)] = cell

    def note_asked(self):
        self.spare = [count + 1 for count in self.spare]

    def _extend(self, side, cell):
        ply = len(self.game.moves)
        if side != ply % 2 or self.game.score is not None or cell not in self.game.legal():
            raise Breach(f"{cell} was announced, and cannot follow {self.game.moves}")
        if side != self.bot_side and self.sent.get(ply) != cell:
            raise Breach(f"{cell} was announced as move {ply + 1}, and nobody sent it")
        self.game.play(cell)

    def _count(self, side, ply, token):
        """A message may be sent twice. A second one of its own means that the move was, too."""
        tokens = self.tokens.setdefault((side, ply), set())
        if token in tokens:
            self.repeats += 1
        elif tokens and self.spare[side] == 0:
            raise Breach(f"move {ply} was announced twice")
        elif tokens:
            self.spare[side] -= 1
        tokens.add(token)

    def hear(self, listener, board, token):
        """Returns how many moves the board shows. A client may get an old one after a newer."""
        for side, cell in board.played:
            if cell not in self.game.moves:
                self._extend(side, cell)
        ply = self.game.moves.index(board.played[-1][1]) + 1 if board.played else 0
        then = replay(self.game.moves[:ply])
        told = [(index % 2, cell) for index, cell in enumerate(then.moves)]
        if board.played != told[ply - len(board.played) :] or board.marks != marks_of(then):
            raise Breach(f"a board does not show the announced moves {then.moves}")
        if board.score != then.score:
            raise Breach(f"X was said to score {board.score}, not {then.score}, by {then.moves}")
        self._count(listener, ply, token)
        return ply

    def note_confirmed(self, ply):
        """The answer to a tap says that its move is stored."""
        if len(self.game.moves) == ply:
            self._extend(ply % 2, self.sent[ply])

    def see(self, update, shown=0):
        """Takes a boardUpdate from a page that has shown so many moves, and returns the new count."""
        moves = update["moves"]
        if len(moves) < shown:
            raise Breach(f"a page went back from {shown} moves to {moves}")
        if moves[: len(self.game.moves)] != self.game.moves[: len(moves)]:
            raise Breach(f"a page shows {moves}, but {self.game.moves} were announced")
        for ply in range(len(self.game.moves), len(moves)):
            self._extend(ply % 2, moves[ply])
        marks = [SIDES[moves.index(cell) % 2] if cell in moves else "." for cell in range(81)]
        if update["board"] != marks:
            raise Breach(f"a page's board does not show its moves {moves}")
        if SCORES[update["result"]] != replay(moves).score:
            raise Breach(f"a page gives the result {update['result']} for {moves}")
        if update.get("step", len(moves)) != len(moves):
            raise Breach(
                f"a page is at step {update['step']} after {moves}: a move was taken twice"
            )
        return len(moves)

    def check_kept(self, stored):
        """The daemon may have stored more than has been heard, but nothing less or else."""
        if stored[: len(self.game.moves)] != self.game.moves:
            raise Breach(f"{self.game.moves} were announced, but {stored} are stored")

    def check_finished(self, stored, result):
        if self.game.score is None:
            raise Breach(f"it did not finish, after {self.game.moves}")
        if stored != self.game.moves or RESULTS.get(result) != self.game.score:
            raise Breach(f"it ended {self.game.moves}, but is stored as {stored}, result {result}")
