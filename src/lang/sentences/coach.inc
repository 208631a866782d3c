/* Hints, reviews and puzzles. */

/* The coach */
SENTENCE(SAY_STILL_STUDYING, "I am still working on your last one.")
PLURAL(SAY_TOO_MANY_QUESTIONS,
    "{count} of those is waiting for me, which is the limit. Ask again in a minute.",
    "{count} of those are waiting for me, which is the limit. Ask again in a minute.")
SENTENCE(SAY_NO_HINTS_WHEN_RATED,
    "game {game} is rated, so nobody gets a hint. {prefix}review goes over it afterwards.")
SENTENCE(SAY_COPY_OF_RATED,
    "a rated game stands at a position from that one, so I give no opinion until it moves on.")
SENTENCE(SAY_HINT_ON_YOUR_TURN, "ask for a hint when it is your move.")
SENTENCE(SAY_ONLY_MOVE, "in {game}, {cell} is your only move.")
SENTENCE(SAY_HINT_DRAWS, "in {game}, try {cell}. It draws the game.")
SENTENCE(SAY_HINT_FREES, "in {game}, try {cell}. It lets {side} choose a board.")
SENTENCE(SAY_HINT_SENDS, "in {game}, try {cell}. It sends {side} to the {other_board} board.")
SENTENCE(SAY_HINT_TAKES_AND_WINS,
    "in {game}, try {cell}. It takes the {board} board and wins the game.")
SENTENCE(SAY_HINT_TAKES_AND_DRAWS,
    "in {game}, try {cell}. It takes the {board} board and draws the game.")
SENTENCE(SAY_HINT_TAKES_AND_FREES,
    "in {game}, try {cell}. It takes the {board} board and lets {side} choose a board.")
SENTENCE(SAY_HINT_TAKES_AND_SENDS,
    "in {game}, try {cell}. It takes the {board} board and sends {side} to the {other_board} "
    "board.")
SENTENCE(SAY_HINT_BLOCKS_AND_DRAWS,
    "in {game}, try {cell}. It blocks {side} in the {board} board and draws the game.")
SENTENCE(SAY_HINT_BLOCKS_AND_FREES,
    "in {game}, try {cell}. It blocks {side} in the {board} board and lets {side} choose a board.")
SENTENCE(SAY_HINT_BLOCKS_AND_SENDS,
    "in {game}, try {cell}. It blocks {side} in the {board} board and sends {side} to the "
    "{other_board} board.")
SENTENCE(SAY_SURE_WIN, "You can force a win.")
SENTENCE(SAY_SURE_DRAW, "Best play ends in a draw.")
SENTENCE(SAY_SURE_LOSS, "You lose against best play, but your opponent may miss it.")
SENTENCE(SAY_FAR_AHEAD, "You are well ahead.")
SENTENCE(SAY_AHEAD, "You are ahead.")
SENTENCE(SAY_EVEN, "The game is about even.")
SENTENCE(SAY_BEHIND, "You are behind.")
SENTENCE(SAY_FAR_BEHIND, "You are well behind.")
SENTENCE(SAY_REVIEW_WHEN_OVER, "game {game} is not over yet. Ask again when it is.")
SENTENCE(SAY_TOO_SHORT_TO_REVIEW, "game {game} ended before both sides had moved.")
PLURAL(SAY_REVIEW,
    "Review of {game}, {text}.\n"
    "X's chances over its {count} move:",
    "Review of {game}, {text}.\n"
    "X's chances over its {count} moves:")
SENTENCE(SAY_TURNING_POINT, "Move {move}: {side} played {cell} and fell from {from}% to {to}%.")
SENTENCE(SAY_WOULD_HAVE_WON, "{cell} forced a win.")
SENTENCE(SAY_WAS_BETTER, "{cell} was better.")
SENTENCE(SAY_ENDED_EARLY, "The game ended early, with {side}'s chances at {to}%.")
SENTENCE(SAY_SEE_THE_TURN, "Before move {move}: {prefix}replay {game} {from}")
SENTENCE(SAY_NO_TURNING_POINT, "No single move cost either side much.")
PLURAL(SAY_PUZZLE_TASK,
    "Puzzle: {side} wins in {count} move",
    "Puzzle: {side} wins in {count} moves")
SENTENCE(SAY_PUZZLE_LENGTHS,
    "after {prefix}puzzle, write easy, medium, hard or expert, or a number of moves from {from} "
    "to {to}.")
SENTENCE(SAY_PUZZLE_WRONG,
    "{cell} lets the win slip. Try another, take a {prefix}hint, or {prefix}resign to see how.")
SENTENCE(SAY_PUZZLE_WIN_NOW, "{cell} does not win the game, and another move does. Try again.")
SENTENCE(SAY_PUZZLE_HINT, "in {game}, the winning move is {cell}.")
SENTENCE(SAY_PUZZLE_LEFT, "Moves left: {count}.")
SENTENCE(SAY_PUZZLE_BESIDE_A_GAME,
    "you have a game here too, so add {game} to the puzzle's moves. {prefix}cancel {game} puts it "
    "away.")
SENTENCE(SAY_PUZZLE_GIVEN_UP, "Puzzle given up.")
SENTENCE(SAY_PUZZLE_SOLVED, "Solved!")
SENTENCE(SAY_PUZZLE_SOLUTION, "The solution: {list}.")
SENTENCE(SAY_SIDE_CELL, "{side} {cell}")
SENTENCE(SAY_PUZZLE_ANOTHER, "{prefix}puzzle sets another.")
SENTENCE(SAY_NOT_IN_A_PUZZLE,
    "not in a puzzle. {prefix}hint gives the next move, and {prefix}resign the solution.")
SENTENCE(SAY_IS_A_PUZZLE, "{game} is a puzzle. {prefix}puzzle sets another.")
SENTENCE(SAY_PUZZLES, "Puzzles: {won} solved, {lost} given up")

/* The course of a game in words */
SENTENCE(SAY_CHANCES, "{from}% at the start, {to}% at the end.")
SENTENCE(SAY_CHANCES_WITH_STEPS, "{from}% at the start, {list}, {to}% at the end.")
SENTENCE(SAY_CHANCE_AFTER, "{to}% after move {move}")
