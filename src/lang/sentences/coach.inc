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
SENTENCE(SAY_HINT_THREATENS, "It also makes two in a row in the {board} board.")
SENTENCE(SAY_WOULD_ALLOW_WIN, "Not {cell}: that would let {side} win the game at once.")
SENTENCE(SAY_WOULD_FREE_TO_TAKE,
    "Not {cell}: that would give {side} a free move, to take the {board} board.")
SENTENCE(SAY_WOULD_SEND_TO_TAKE,
    "Not {cell}: that would send {side} to the {board} board, which {side} could take.")
SENTENCE(SAY_WOULD_GIVE_FREE_MOVE, "Not {cell}: that would give {side} a free move.")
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
SENTENCE(SAY_OWN_MISTAKES, "What cost you most:")
SENTENCE(SAY_NO_OWN_MISTAKE, "None of your moves cost you much.")
SENTENCE(SAY_OPPONENTS_MISTAKE, "What cost your opponent most:")
SENTENCE(SAY_NO_TURNING_POINT, "No single move cost either side much.")

/* Why a move was a mistake. "It" is that move, and {side} is the opponent. */
SENTENCE(SAY_MISSED_WIN, "It missed {other_cell}, which would have won the game.")
SENTENCE(SAY_ALLOWED_WIN, "It let {side} win the game at once, with {cell}.")
SENTENCE(SAY_MISSED_BOARD, "It missed {other_cell}, which would have taken the {board} board.")
SENTENCE(SAY_FREED_TO_TAKE, "It gave {side} a free move, and {side} could take the {board} board.")
SENTENCE(SAY_SENT_TO_TAKE, "It sent {side} to the {board} board, which {side} could take.")
SENTENCE(SAY_GAVE_FREE_MOVE, "It gave {side} a free move.")
SENTENCE(SAY_MISSED_BLOCK,
    "It missed {other_cell}, which would have blocked {side} in the {board} board.")
SENTENCE(SAY_TRAPPED,
    "It let {side} play {cell}, after which every answer gives away a board or a free move.")
SENTENCE(SAY_SENT_TO_BLOCK,
    "It sent {side} to the {board} board, where {side} could block two in a row.")
SENTENCE(SAY_MISSED_THREAT,
    "It missed {other_cell}, which would have made two in a row in the {board} board.")
SENTENCE(SAY_SENT_TO_THREATEN,
    "It sent {side} to the {board} board, where {side} could make two in a row.")
SENTENCE(SAY_ALLOWED_FORCED_WIN, "After it, {side} could force a win.")

/* The board before a mistake */
SENTENCE(SAY_BEFORE_MISTAKE, "{game} before move {move}, {side} to play.")
SENTENCE(SAY_LABEL_MISTAKE, "{game} before move {move}")
/* TRANSLATORS: {mark} and {text} are the signs that the board has on the two cells. */
SENTENCE(SAY_MARKS, "{mark} {cell} was played, {text} {other_cell} was better.")
SENTENCE(SAY_MARKS_IN_PICTURE,
    "The struck-out {cell} was played, and the green {other_cell} was better.")
/* TRANSLATORS: {text} is some of the reasons above. */
SENTENCE(SAY_WHY_NOT, "Why not {cell}? {text}")
SENTENCE(SAY_WORDS_PLAYED, "Played: {cell}, the {square} cell of the {board} board.")
SENTENCE(SAY_WORDS_BETTER, "Better: {cell}, the {square} cell of the {board} board.")
SENTENCE(SAY_RETRY_IT, "Try it again: {prefix}retry {game}")
SENTENCE(SAY_RETRY_MOVE, "Try it yourself: {prefix}retry {game} {move}")

/* Retrying */
SENTENCE(SAY_TERMS_RETRY, "from move {move} of {game}")
SENTENCE(SAY_NOTHING_TO_RETRY,
    "I find no costly move to retry in {game}. You can name any move, as in {prefix}retry {game} 1")
SENTENCE(SAY_RETRY_BETTER,
    "{cell} is better than {other_cell}: it puts your chances at {to}%, not {from}%.")
SENTENCE(SAY_RETRY_WORSE,
    "{cell} is worse than {other_cell}: it puts your chances at {to}%, not {from}%.")
SENTENCE(SAY_RETRY_ALIKE, "{cell} is no better than {other_cell}: your chances are about {to}% again.")
SENTENCE(SAY_RETRY_SAME, "{cell} is the same move as before, with your chances at {to}%.")
SENTENCE(SAY_RETRY_BEST, "It is the best that I can find.")
SENTENCE(SAY_RETRY_AGAIN, "I would play {cell}. Play on, or {prefix}undo to try again.")

/* Who is ahead */
SENTENCE(SAY_LEADS, "after move {move} of {game}, {name} ({side}) is ahead, at about {to}%.")
SENTENCE(SAY_LEADS_CLEARLY,
    "after move {move} of {game}, {name} ({side}) is well ahead, at about {to}%.")
SENTENCE(SAY_LEADS_BY_FORCE,
    "after move {move} of {game}, {name} ({side}) is ahead, and can force a win.")
SENTENCE(SAY_NOBODY_LEADS, "after move {move} of {game}, nobody is ahead: it is about even.")
SENTENCE(SAY_LEADS_TO_A_DRAW,
    "after move {move} of {game}, nobody is ahead: best play ends in a draw.")
SENTENCE(SAY_NO_LEAD_WHEN_RATED,
    "game {game} is rated, so I give no opinion on it. {prefix}review goes over it afterwards.")
SENTENCE(SAY_OVER_SO_REVIEW, "game {game} is over. {prefix}review {game} shows how it went.")

/* After a result */
SENTENCE(SAY_NEXT_REVIEW_OR_REMATCH, "Next: {prefix}review or {prefix}rematch")
SENTENCE(SAY_NEXT_REMATCH, "Next: {prefix}rematch")
SENTENCE(SAY_NEXT_IN_TOURNAMENT, "Next: {prefix}review or {prefix}standings")
SENTENCE(SAY_NEXT_TOGETHER, "Next: {prefix}review or {prefix}play together")

/* The lesson. The learner is X, and "I" am O. Its tasks are in page.inc, since the page shows them
 * too. Keep all of these short, so that a board and its words fit a phone. */
SENTENCE(SAY_LESSON_TYPE_IT, "The numbers are its free cells. Type one.")
SENTENCE(SAY_LESSON_TYPE_IT_IN_ROOM, "The numbers are its free cells. Type {prefix} and one.")
/* TRANSLATORS: e is the compass name of the right-hand board. Keep it, and c. */
SENTENCE(SAY_LESSON_NAME_IT, "Type e, then the cell, such as n, c or sw.")
SENTENCE(SAY_LESSON_NAME_IT_IN_ROOM, "Type {prefix}move e, then the cell: n, c, sw…")
SENTENCE(SAY_LESSON_TOOK, "It is yours!")
SENTENCE(SAY_LESSON_SENT, "Just so!")
SENTENCE(SAY_LESSON_TOOK_TWO, "That makes two!")
SENTENCE(SAY_LESSON_BLOCKED, "Blocked!")
SENTENCE(SAY_LESSON_KEPT_SAFE, "Well seen!")
SENTENCE(SAY_LESSON_WON, "You win! That is the whole game.")
SENTENCE(SAY_LESSON_DONE, "Ready for a real one? Type {prefix}play easy")
SENTENCE(SAY_LESSON_STOPPED, "We stop the lesson here.")
SENTENCE(SAY_LESSON_AGAIN, "Type {prefix}learn to start it again, or {prefix}play for a game.")
/* TRANSLATORS: {text} is one of the four sentences that follow. */
SENTENCE(SAY_TRY_AGAIN, "not quite. {text} Try again, or take a {prefix}hint.")
SENTENCE(SAY_TRY_TO_TAKE, "Look for two of your marks in a line in the {board} board, and add the third.")
SENTENCE(SAY_TRY_TO_SEND,
    "{cell} would send me to the {other_board} board. For the {board} board, play the {square} cell.")
SENTENCE(SAY_TRY_TO_BLOCK,
    "Look for two of my marks in a line in the {board} board, and play the third cell yourself.")
SENTENCE(SAY_TRY_TO_KEEP_SAFE,
    "{cell} would send me to the {other_board} board, where I have two in a line and would take it.")
SENTENCE(SAY_LESSON_HINT, "in {game}, the move is {cell}.")
SENTENCE(SAY_LESSON_BESIDE_A_GAME,
    "you have a game here too, so add {game} to the lesson's moves. {prefix}cancel {game} puts it "
    "away.")
SENTENCE(SAY_NOT_IN_THE_LESSON, "not in the lesson. {prefix}hint gives the move, and {prefix}cancel ends it.")
SENTENCE(SAY_GAME_LESSON, "{game} a lesson for {name}")

/* Puzzles */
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
