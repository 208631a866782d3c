/* The words of the web page, whose scripts ask for them by their names without SAY_PAGE_. None may be
 * a plural. */

/* Everywhere */
SENTENCE(SAY_PAGE_TITLE, "Ultimate Tic-Tac-Toe")
SENTENCE(SAY_PAGE_TITLE_YOUR_MOVE, "● Your move · {text}")
SENTENCE(SAY_PAGE_NEEDS_SCRIPT, "This page needs JavaScript. You can play in your chat without it.")
SENTENCE(SAY_PAGE_LOST, "No connection. Trying again…")
SENTENCE(SAY_PAGE_NO_ANSWER, "The server did not answer. Look at the game before you try again.")
SENTENCE(SAY_PAGE_REFUSED, "That cannot be done just now.")
SENTENCE(SAY_PAGE_RULES,
    "Three in a row takes a small board, and three boards in a row win. The cell that you pick "
    "sends your opponent to the matching board.")
/* TRANSLATORS: The nine boards, and the nine cells of each. Keep the order and the commas. */
SENTENCE(SAY_PAGE_SQUARES,
    "top-left, top, top-right, left-hand, centre, right-hand, bottom-left, bottom, bottom-right")
SENTENCE(SAY_PAGE_PAIRING, "{name} v {other}")
SENTENCE(SAY_PAGE_EMPTY_SEAT, "Free seat")
SENTENCE(SAY_PAGE_RATED, "Rated")
SENTENCE(SAY_PAGE_CASUAL, "Casual")
SENTENCE(SAY_PAGE_PUZZLE, "Puzzle")
SENTENCE(SAY_PAGE_LEVEL_RANDOM, "Random")
SENTENCE(SAY_PAGE_LEVEL_EASY, "Easy")
SENTENCE(SAY_PAGE_LEVEL_MEDIUM, "Medium")
SENTENCE(SAY_PAGE_LEVEL_HARD, "Hard")
SENTENCE(SAY_PAGE_LEVEL_EXPERT, "Expert")

/* Signing in */
SENTENCE(SAY_PAGE_SIGN_IN_HEADING, "Play in this browser")
SENTENCE(SAY_PAGE_SIGN_IN_WHY,
    "This link works once. After that, this browser plays as you in all your games.")
SENTENCE(SAY_PAGE_SIGN_IN, "Sign in")
SENTENCE(SAY_PAGE_SIGN_IN_HOW,
    "Do you play with the bot in a chat? Send it {prefix}web, and it gives you a link that signs "
    "you in.")
SENTENCE(SAY_PAGE_SIGN_OUT, "Sign out")
SENTENCE(SAY_PAGE_SURE_LEAVE, "A guest cannot come back, and your open games will end. Sign out?")
SENTENCE(SAY_PAGE_GUEST_NAME, "Your name")
SENTENCE(SAY_PAGE_PLAY_AS_GUEST, "Play as a guest")

/* The lobby */
SENTENCE(SAY_PAGE_LOBBY, "Lobby")
SENTENCE(SAY_PAGE_TO_LOBBY, "Go to the lobby")
SENTENCE(SAY_PAGE_WELCOME, "Nine boards, one game")
SENTENCE(SAY_PAGE_YOUR_GAMES, "Your games")
SENTENCE(SAY_PAGE_LIVE_GAMES, "Being played now")
SENTENCE(SAY_PAGE_FINISHED_GAMES, "Your last games")
SENTENCE(SAY_PAGE_NEW_GAME, "New game")
SENTENCE(SAY_PAGE_OPPONENT, "Opponent")
SENTENCE(SAY_PAGE_THE_BOT, "The bot")
SENTENCE(SAY_PAGE_A_FRIEND, "A friend")
SENTENCE(SAY_PAGE_LEVEL, "Level")
SENTENCE(SAY_PAGE_CLOCK, "Clock")
SENTENCE(SAY_PAGE_NO_CLOCK, "None")
SENTENCE(SAY_PAGE_TWO_DAYS, "2 days")
SENTENCE(SAY_PAGE_SIDE, "Your side")
SENTENCE(SAY_PAGE_SIDE_X, "X, first")
SENTENCE(SAY_PAGE_SIDE_TOSS, "Coin toss")
SENTENCE(SAY_PAGE_SIDE_O, "O, second")
SENTENCE(SAY_PAGE_STAKES, "Stakes")
SENTENCE(SAY_PAGE_PLAY, "Play")
SENTENCE(SAY_PAGE_MAKE_LINK, "Make a link to pass on")

/* A game */
SENTENCE(SAY_PAGE_MISSING, "There is no game to show")
SENTENCE(SAY_PAGE_MISSING_WHY,
    "The link may be cut short, or the game may be private. If it is yours, send the bot "
    "{prefix}web to sign in.")
SENTENCE(SAY_PAGE_YOURS_TO_PLAY, "Is this your game? Send the bot {prefix}web to move here.")
SENTENCE(SAY_PAGE_BOT, "bot")
SENTENCE(SAY_PAGE_RATING, "Rating")
SENTENCE(SAY_PAGE_UNSURE_RATING, "Rating, still unsure after so few games")
/* TRANSLATORS: A clock, with days and hours. */
SENTENCE(SAY_PAGE_DAYS_LEFT, "{count}d {total}h")
SENTENCE(SAY_PAGE_YOUR_MOVE_FORCED, "Your move, in the {board} board")
SENTENCE(SAY_PAGE_YOUR_MOVE_FREE, "Your move, in any lit board")
SENTENCE(SAY_PAGE_TO_MOVE, "{name} to move")
SENTENCE(SAY_PAGE_YOU_WON, "You won!")
SENTENCE(SAY_PAGE_WON, "{name} won.")
SENTENCE(SAY_PAGE_BY_A_ROW, "Three boards in a row.")
SENTENCE(SAY_PAGE_BY_RESIGNATION, "{other} resigned.")
SENTENCE(SAY_PAGE_BY_TIME, "{other} ran out of time.")
SENTENCE(SAY_PAGE_BY_CLAIM, "{other} stayed away.")
SENTENCE(SAY_PAGE_DRAWN, "A draw: every board is closed.")
SENTENCE(SAY_PAGE_AGREED, "A draw, by agreement.")
SENTENCE(SAY_PAGE_NO_RESULT, "This game was called off.")
SENTENCE(SAY_PAGE_CONFIRM_MOVES,
    "Tap twice to move. The first tap shows where the cell sends your opponent.")

/* The board, for screen readers */
SENTENCE(SAY_PAGE_BOARD,
    "The nine boards. The arrow keys go from cell to cell, and Enter plays one.")
SENTENCE(SAY_PAGE_BOARD_OPEN, "{board} board")
SENTENCE(SAY_PAGE_BOARD_WON, "{board} board, won by {side}")
SENTENCE(SAY_PAGE_BOARD_DRAWN, "{board} board, drawn")
SENTENCE(SAY_PAGE_CELL_TAKEN, "{square}, {cell}: {side}")
SENTENCE(SAY_PAGE_CELL_EMPTY, "{square}, {cell}: empty")
SENTENCE(SAY_PAGE_CELL_SENDS,
    "{square}, {cell}: free. It sends your opponent to the {square} board.")
SENTENCE(SAY_PAGE_CELL_FREES, "{square}, {cell}: free. It lets your opponent choose a board.")

/* Challenges and offers */
SENTENCE(SAY_PAGE_CHALLENGE_WAITS, "Your challenge is waiting for an answer")
SENTENCE(SAY_PAGE_CHALLENGES_YOU, "{name} challenges you")
SENTENCE(SAY_PAGE_NOT_BEGUN, "This game has not begun")
SENTENCE(SAY_PAGE_TOSS, "A coin toss decides the sides.")
SENTENCE(SAY_PAGE_SHARE, "Pass this link on. The first to accept plays you.")
SENTENCE(SAY_PAGE_LINK, "The link to this challenge")
SENTENCE(SAY_PAGE_COPY, "Copy")
SENTENCE(SAY_PAGE_COPIED, "The link is copied.")
SENTENCE(SAY_PAGE_ACCEPT_IN_CHAT,
    "To play from your chat account, send the bot: {prefix}accept {code}")
SENTENCE(SAY_PAGE_ACCEPT, "Accept")
SENTENCE(SAY_PAGE_DECLINE, "Decline")
SENTENCE(SAY_PAGE_WITHDRAW, "Withdraw")
SENTENCE(SAY_PAGE_CANCEL_CHALLENGE, "Cancel the challenge")
SENTENCE(SAY_PAGE_CANCEL_GAME, "Call off")
SENTENCE(SAY_PAGE_TAKEBACK, "Take back")
SENTENCE(SAY_PAGE_DRAW, "Draw")
SENTENCE(SAY_PAGE_RESIGN, "Resign")
SENTENCE(SAY_PAGE_CLAIM, "Claim the win")
SENTENCE(SAY_PAGE_REMATCH, "Rematch")
SENTENCE(SAY_PAGE_TO_REMATCH, "Go to the rematch")
SENTENCE(SAY_PAGE_SURE_DRAW, "Offer a draw?")
SENTENCE(SAY_PAGE_SURE_CANCEL, "Call this game off, with no result?")
SENTENCE(SAY_PAGE_SURE_RESIGN, "Resign this game?")
SENTENCE(SAY_PAGE_YES, "Yes")
SENTENCE(SAY_PAGE_NO, "No")
SENTENCE(SAY_PAGE_ASKS_DRAW, "{name} offers a draw.")
SENTENCE(SAY_PAGE_ASKS_TAKEBACK, "{name} asks to take a move back.")
SENTENCE(SAY_PAGE_ASKS_REMATCH, "{name} offers a rematch.")
SENTENCE(SAY_PAGE_YOU_ASK_DRAW, "You have offered a draw.")
SENTENCE(SAY_PAGE_YOU_ASK_TAKEBACK, "You have asked to take a move back.")
SENTENCE(SAY_PAGE_YOU_ASK_REMATCH, "You have offered a rematch.")
SENTENCE(SAY_PAGE_OFFER_OFF, "The offer is off, and the game goes on.")
SENTENCE(SAY_PAGE_REMATCH_OFF, "The rematch is off.")
SENTENCE(SAY_PAGE_TAKEN_BACK, "A move was taken back.")

/* Looking back */
SENTENCE(SAY_PAGE_MOVES, "Moves")
SENTENCE(SAY_PAGE_FIRST, "To the start")
SENTENCE(SAY_PAGE_BACK, "One move back")
SENTENCE(SAY_PAGE_FORWARD, "One move forward")
SENTENCE(SAY_PAGE_LATEST, "To the latest move")
SENTENCE(SAY_PAGE_START, "Before the first move")
SENTENCE(SAY_PAGE_PLAYED, "Move {move}: {side} played {square} in the {board} board.")
SENTENCE(SAY_PAGE_TOOK_BOARD, "Move {move}: {side} played {square} and took the {board} board.")
SENTENCE(SAY_PAGE_REVIEW, "Review")
SENTENCE(SAY_PAGE_REVIEWING, "The bot is going through the game…")
SENTENCE(SAY_PAGE_GRAPH,
    "A graph of each side's chances after each move. The turning points follow it.")
SENTENCE(SAY_PAGE_MISTAKE, "Move {move}: {name}'s chances fell from {from}% to {to}%.")
SENTENCE(SAY_PAGE_NO_MISTAKE, "No single move turned this game.")
SENTENCE(SAY_PAGE_BETTER, "The dotted ring marks a better move.")

/* Talk */
SENTENCE(SAY_PAGE_TALK, "Talk")
SENTENCE(SAY_PAGE_TALK_HERE, "Say something")
SENTENCE(SAY_PAGE_SEND, "Send")
SENTENCE(SAY_PAGE_WATCHING, "watching")
SENTENCE(SAY_PAGE_SAID, "{name}: {text}")
