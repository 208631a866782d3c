/* The words around a board, and the board in words. */

/* Boards */
SENTENCE(SAY_PAIRING, "{name} (X) v {other} (O)")
SENTENCE(SAY_PAIRING_WITH_TERMS, "{name} (X) v {other} (O), {terms}")
/* TRANSLATORS: {text} is who plays whom, or the task of a puzzle. */
SENTENCE(SAY_INTRODUCTION, "{game} {text}.")
SENTENCE(SAY_PLAYED, "{side} played {cell}.")
SENTENCE(SAY_TOOK_BOARD, "{side} played {cell} and took the {board} board.")
SENTENCE(SAY_FILLED_BOARD, "{side} played {cell} and drew the {board} board.")
SENTENCE(SAY_RESIGNED, "{side} resigned.")
/* TRANSLATORS: {mark} is X or O, as a letter or an emoji. {command} is a move, just as it is to be
 * typed. Phones wrap these at about 36 characters, so keep them short. */
SENTENCE(SAY_TURN_OPENING, "your move as {mark}, anywhere")
SENTENCE(SAY_TURN_FORCED, "your move in the {board} board as {mark}")
SENTENCE(SAY_TURN_FREE, "your move in any open board as {mark}")
SENTENCE(SAY_WITH_NUMBER, "{text}, e.g. {command}")
SENTENCE(SAY_WITH_NAMES, "{text}. Board, then cell, e.g. {command}")
SENTENCE(SAY_BOARD_THEN_CELL, "Board, then cell, e.g. {command}")
SENTENCE(SAY_NAME_AND_MARK, "{name} ({mark})")
SENTENCE(SAY_THINKING, "I am thinking.")
SENTENCE(SAY_RULE_OPENING, "Win three boards in a row. Your cell picks the next board.")
SENTENCE(SAY_GOAL, "Win three boards in a row.")
SENTENCE(SAY_RULE_FORCED, "{cell} is a {square} cell, so it sends you to the {board} board.")
SENTENCE(SAY_RULE_FREE, "{cell} sends you to a closed board, so you choose.")
SENTENCE(SAY_COMPACT_LEGEND,
    "The capital is the last move, and numbers on top are those of the * cells. {prefix}board "
    "sends a square board.")
SENTENCE(SAY_EMOJI_LEGEND, "Green is the last move, yellow is free.")
SENTENCE(SAY_TEXT_LEGEND, "The star marks the last move.")
SENTENCE(SAY_WON_BY_A_ROW, "{name} ({side}) wins with three boards in a row.")
SENTENCE(SAY_WON_BY_RESIGNATION, "{name} ({side}) wins by resignation.")
SENTENCE(SAY_WON_ON_TIME, "{name} ({side}) wins on time.")
SENTENCE(SAY_WON_BY_CLAIM, "{name} ({side}) wins by claim.")
SENTENCE(SAY_DRAWN, "It is a draw.")
SENTENCE(SAY_DRAWN_ALL_CLOSED, "It is a draw: every board is closed.")
SENTENCE(SAY_GOOD_GAME_TO_ONE, "Good game, {name}!")
SENTENCE(SAY_GOOD_GAME_TO_BOTH, "Good game, {name} and {other}!")
SENTENCE(SAY_OUT_OF_TIME, "{side} ran out of time.")
SENTENCE(SAY_STAYED_AWAY, "{side} made no move for a week.")
SENTENCE(SAY_DRAW_AGREED, "The players agreed to a draw.")
SENTENCE(SAY_TOOK_BACK, "{side} took back a move.")
SENTENCE(SAY_TO_MOVE_FORCED, "{name} to move in the {board} board.")
SENTENCE(SAY_TO_MOVE_FREE, "{name} to move, in any open board.")
SENTENCE(SAY_SIDE_WON, "{side} won.")
SENTENCE(SAY_A_DRAW, "A draw.")
SENTENCE(SAY_BOARD_IN_PRIVATE, "I am sending you {game} privately.")

/* The nine boards, and the nine cells of each. The order matters. */
/* TRANSLATORS: These fill each {board}, {other_board} and {square}, so use a form that needs no
 * gender or case, such as "oben links". Put top or bottom first. People must be able to type each
 * one as a move, with the words that you give for directions. */
SENTENCE(SAY_TOP_LEFT, "top-left")
SENTENCE(SAY_TOP_SQUARE, "top")
SENTENCE(SAY_TOP_RIGHT, "top-right")
SENTENCE(SAY_LEFT_SQUARE, "left")
SENTENCE(SAY_CENTRE_SQUARE, "centre")
SENTENCE(SAY_RIGHT_SQUARE, "right")
SENTENCE(SAY_BOTTOM_LEFT, "bottom-left")
SENTENCE(SAY_BOTTOM_SQUARE, "bottom")
SENTENCE(SAY_BOTTOM_RIGHT, "bottom-right")
/* TRANSLATORS: In place of "left" and "right" for a board, since "the right board" would read as
 * "the correct board". */
SENTENCE(SAY_LEFT_BOARD, "left-hand")
SENTENCE(SAY_RIGHT_BOARD, "right-hand")

/* In a picture, where a line has room for about 35 characters */
SENTENCE(SAY_LABEL_TURN, "{side} to move")
SENTENCE(SAY_LABEL_RESIGNATION, "{side} won by resignation.")
SENTENCE(SAY_LABEL_ON_TIME, "{side} won on time.")
SENTENCE(SAY_LABEL_CLAIM, "{side} won by claim.")
SENTENCE(SAY_LABEL_RATING, "{text} ({gain})")
SENTENCE(SAY_LABEL_DURATION, "{duration} left")
SENTENCE(SAY_LABEL_REVIEW, "Review of {game}: chances by move")

/* The board in words */
SENTENCE(SAY_WORDS_OPEN, "{board} board: {text}")
SENTENCE(SAY_WORDS_MARKS, "{side} at {list}.")
SENTENCE(SAY_WORDS_DRAWN, "{board} board: drawn.")
SENTENCE(SAY_WORDS_WON, "{board} board: won by {side}.")
SENTENCE(SAY_WORDS_ALL_EMPTY, "All nine boards are empty.")
SENTENCE(SAY_WORDS_EMPTY, "Empty boards: {list}.")
SENTENCE(SAY_WORDS_ALL_FREE, "Free in the {board} board: {from} to {to}.")
SENTENCE(SAY_WORDS_FREE, "Free in the {board} board: {list}.")
SENTENCE(SAY_WORDS_CELL, "{cell} {square}")
