/* Challenges, offers, clocks, moves and watching. */

/* Challenges */
SENTENCE(SAY_CHALLENGED, "{name}: {other} challenges you (game {game}, {terms}).")
SENTENCE(SAY_ANSWER, "{prefix}accept or {prefix}decline")
SENTENCE(SAY_ANSWER_OR_PLAY_ON, "{prefix}accept, {prefix}decline, or play on.")
SENTENCE(SAY_ANSWER_IN_A_WORD, "Answer yes or no.")
SENTENCE(SAY_ANSWER_ANYWHERE,
    "{prefix}accept or {prefix}decline, here or in a direct message to me (there, just the word)")
SENTENCE(SAY_ANSWER_DIRECTLY,
    "This room hides addresses, so write accept or decline to me in a direct message")
SENTENCE(SAY_ONLY_A_NICK, "{name} (a nick in a room)")
SENTENCE(SAY_CHALLENGED_ANYONE,
    "{name} challenges anyone (game {game}, {terms}). {prefix}accept to play")
SENTENCE(SAY_CHALLENGE_WAITS,
    "your challenge to {name} (game {game}) stands for a day. They take it by sending me the word "
    "accept.")
SENTENCE(SAY_CHALLENGE_UNTOLD,
    "your challenge to {name} (game {game}) stands for a day. I could not tell them, so ask them "
    "yourself to send me the word accept.")
SENTENCE(SAY_NOT_TOLD_DIRECTLY, "I could not tell them directly, so let them know if they are not here.")
SENTENCE(SAY_CANNOT_ANSWER,
    "that address could not answer: this bot's operator has not allowed it.")
SENTENCE(SAY_BEGUN_IN_WHISPERS,
    "game {game} has begun. It is private, so play it in whispers to me.")
/* TRANSLATORS: A bracket may follow. Do not end on the letter: clients draw "X)" as a face. */
SENTENCE(SAY_YOU_PLAY_X, "you play X and go first")
SENTENCE(SAY_YOU_PLAY_O, "you play O and go second")
SENTENCE(SAY_SIDES_BY_TOSS, "sides by coin toss")
SENTENCE(SAY_NOBODY_CALLED,
    "nobody here is called {name}. Someone absent is challenged by address.")
SENTENCE(SAY_NOBODY_CALLED_BUT,
    "nobody here is called {name}. Nearest: {list}. Someone absent is challenged by address.")
SENTENCE(SAY_NO_SUCH_LEVEL, "nobody here is called {name}, and it is not a level. Choose {list}.")
SENTENCE(SAY_NAMES_ALIKE, "more than one person is called that: {list}. Write the name exactly.")
SENTENCE(SAY_NAMESAKES,
    "more than one person is called that: {list}. Mention the one that you mean.")
SENTENCE(SAY_NOT_YOURSELF, "you cannot challenge yourself. {prefix}play starts a game against me.")
SENTENCE(SAY_OPTIONS_CLASH, "choose one side (x, o or toss), and at most one clock and one level.")
SENTENCE(SAY_LEVEL_IS_FOR_BOT,
    "a level is for games against me. Leave it out, or leave out the name.")
SENTENCE(SAY_ALREADY_CHALLENGED,
    "that challenge stands already, as {game}. {prefix}cancel ends it.")
PLURAL(SAY_TOO_MANY_GAMES,
    "you have {count} game or challenge open, which is the limit. Finish or {prefix}cancel one.",
    "you have {count} games and challenges open, which is the limit. Finish or {prefix}cancel "
    "one.")
SENTENCE(SAY_NO_CHALLENGE,
    "no such challenge or offer is waiting for you. {prefix}challenge makes one.")
SENTENCE(SAY_NO_CHALLENGE_TO_NICK,
    "no such challenge is waiting for you here. This room hides addresses, so answer one to your "
    "address in a direct message to me.")
SENTENCE(SAY_OTHER_CHALLENGE,
    "no such challenge is waiting for you, but {name}'s is: {prefix}{command} {game}")
/* TRANSLATORS: {text} is some of the sentences that follow. */
SENTENCE(SAY_WHICH_TO_ANSWER, "which one, {list}? {text} Name it, as in {prefix}{command} {game}")
SENTENCE(SAY_CHOICE_NEW, "{game} is {name}'s challenge of just now ({terms}).")
SENTENCE(SAY_CHOICE_OLD, "{game} is {name}'s challenge of {duration} ago ({terms}).")
SENTENCE(SAY_CHOICE_DRAW, "In {game}, {name} asks for a draw.")
SENTENCE(SAY_CHOICE_UNDO, "In {game}, {name} asks for a takeback.")
SENTENCE(SAY_CHOICE_WHISPERED, "{game} was put to you in private.")
SENTENCE(SAY_NOTHING_TO_CANCEL, "you have no such challenge, offer or new game to cancel.")
SENTENCE(SAY_TOO_LATE_TO_CANCEL, "both sides have moved in {game}. {prefix}resign gives it up.")
SENTENCE(SAY_DECLINED, "your challenge {game} was declined.")
SENTENCE(SAY_CANCELLED, "{game} is cancelled, with no result.")
SENTENCE(SAY_CHALLENGE_EXPIRED, "{game} has expired: nobody accepted it within a day.")
SENTENCE(SAY_NEVER_BEGAN,
    "{game} is cancelled, with no result: {side} made no first move in three days.")
SENTENCE(SAY_CHALLENGE_CODE,
    "Your challenge (game {game}) stands for a day. Have a friend send me this, from any chat "
    "that I am in:\n"
    "{direct_prefix}accept {code}")
SENTENCE(SAY_CHALLENGE_CODE_WITH_TERMS,
    "Your challenge (game {game}, {terms}) stands for a day. Have a friend send me this, from any "
    "chat that I am in:\n"
    "{direct_prefix}accept {code}")
SENTENCE(SAY_CODE_WRONG,
    "that code is not mine, or its challenge was taken or has lapsed. Ask for a new one.")
SENTENCE(SAY_TAKEN_IN_A_ROOM,
    "your code for {game} was taken in a room. Everyone there sees the game, and what you "
    "{prefix}say.")
SENTENCE(SAY_CODE_HOLDER, "whoever has the code")
SENTENCE(SAY_CODE_IS_OWN,
    "that is your own code for {game}. Pass it to a friend, or {prefix}cancel it.")
SENTENCE(SAY_CASUAL, "casual")

/* Offers */
SENTENCE(SAY_DRAW_OFFERED,
    "your opponent asks for a draw in {game}.")
SENTENCE(SAY_UNDO_OFFERED,
    "your opponent asks for a takeback in {game}.")
SENTENCE(SAY_DRAW_STANDS,
    "your request for a draw in {game} stands until it is answered or someone moves.")
SENTENCE(SAY_UNDO_STANDS,
    "your request for a takeback in {game} stands until it is answered or someone moves.")
SENTENCE(SAY_ANSWER_DRAW_FIRST,
    "your opponent has asked for a draw in {game}. {prefix}accept or {prefix}decline that first.")
SENTENCE(SAY_ANSWER_UNDO_FIRST,
    "your opponent has asked for a takeback in {game}. {prefix}accept or {prefix}decline that "
    "first.")
SENTENCE(SAY_DRAW_DECLINED, "your request for a draw in {game} was declined.")
SENTENCE(SAY_UNDO_DECLINED, "your request for a takeback in {game} was declined.")
SENTENCE(SAY_DRAW_WITHDRAWN, "the request for a draw in {game} is withdrawn.")
SENTENCE(SAY_UNDO_WITHDRAWN, "the request for a takeback in {game} is withdrawn.")
SENTENCE(SAY_GAME_GOES_ON, "then {game} goes on.")
SENTENCE(SAY_DECLINED_ALREADY,
    "you have asked for that already. You can ask again after the next move.")
SENTENCE(SAY_DRAW_IS_NEWER,
    "the request that stands now is for a draw in {game}, and came after your answer. Answer "
    "again.")
SENTENCE(SAY_UNDO_IS_NEWER,
    "the request that stands now is for a takeback in {game}, and came after your answer. Answer "
    "again.")
SENTENCE(SAY_BOT_PLAYS_ON, "no, thank you: I think that I am winning. Play on, or {prefix}resign.")
SENTENCE(SAY_NOTHING_TO_UNDO, "you have no move to take back in {game}.")
SENTENCE(SAY_DONE, "done.")
SENTENCE(SAY_REMATCH_OFFERED,
    "{name} offers a rematch (game {game}, {terms}).")
SENTENCE(SAY_REMATCH_STANDS,
    "your offer of a rematch stands, as {game}. {prefix}cancel withdraws it.")
SENTENCE(SAY_REMATCH_UNTOLD,
    "I could not tell your opponent of a rematch. They can still offer you one.")
SENTENCE(SAY_OPPONENT_NOT_TOLD,
    "that is done in {game}, but I have not told your opponent, who has had many requests this hour.")
SENTENCE(SAY_REMATCH_IS_ON, "the rematch is on already, as {game}.")
SENTENCE(SAY_REMATCH_DECLINED,
    "you have offered that rematch already. {prefix}challenge starts another game.")
SENTENCE(SAY_OPPONENT_GONE,
    "that opponent is no longer a player. {prefix}challenge starts another game.")
SENTENCE(SAY_NO_FINISHED_GAME,
    "you have no finished game here. {prefix}play or {prefix}challenge starts one.")
SENTENCE(SAY_NOT_OVER, "game {game} is not over yet.")

/* Clocks */
SENTENCE(SAY_BAD_CLOCK,
    "a clock is up to 180 minutes plus up to 180 seconds a move, as in 5+3 or 0.5+0; or from an "
    "hour to 14 days a move, as in 2d.")
SENTENCE(SAY_CLOCK, "Clock: {list}.")
SENTENCE(SAY_SIDE_TIME, "{side} {text}")
SENTENCE(SAY_SIDE_DURATION, "{side} {duration}")
SENTENCE(SAY_ENDED_ON_TIME, "game {game} has just ended on time. {prefix}rematch offers another.")
SENTENCE(SAY_REMINDER, "it is still your move in {game}, and you have {duration} left.")
PLURAL(SAY_LOW_CLOCK,
    "{name}: you have {count} second left in {game}.",
    "{name}: you have {count} seconds left in {game}.")
SENTENCE(SAY_MAY_CLAIM,
    "your opponent is out of time in {game}. Until they move, you can win with {prefix}claim "
    "{game}")
SENTENCE(SAY_ABANDONED, "{game} has ended with no result: nobody moved for 30 days.")
SENTENCE(SAY_NOTHING_TO_CLAIM, "you are not waiting for anyone in {game}.")
SENTENCE(SAY_CANCEL_INSTEAD,
    "not both sides have moved in {game}. {prefix}cancel ends it with no result.")
SENTENCE(SAY_CLOCK_DECIDES, "there is no need: {game} ends by itself when a clock runs out.")
SENTENCE(SAY_TOO_SOON_TO_CLAIM,
    "you can claim {game} in {duration}, if your opponent has not moved by then.")
SENTENCE(SAY_OUT_OF_TOUCH,
    "I am not sure that I have all your opponent's messages, so a move may be on its way. Try "
    "again soon.")

/* Moves */
SENTENCE(SAY_NOT_YOUR_TURN, "it is {name}'s move in {game}, not yours.")
SENTENCE(SAY_NOT_YOUR_TURN_ANYWHERE, "it is not your move in {list}.")
SENTENCE(SAY_WHICH_CELL, "which cell? {text}")
SENTENCE(SAY_NOT_A_MOVE,
    "a move is a cell's number ({prefix}move {cell}) or a direction ({prefix}move {command}). "
    "{text}")
SENTENCE(SAY_TWO_CELLS, "that names more than one cell; send just one. {text}")
SENTENCE(SAY_ROW_AND_COLUMN,
    "that looks like a row and a column, but each cell has one number. {text}")
SENTENCE(SAY_SQUARE_OR_PAIR,
    "that could mean {cell}, or the {square} cell of any open board; send the number.")
SENTENCE(SAY_BARE_NUMBER, "to play {cell} here, type {prefix}{cell}")
SENTENCE(SAY_BARE_NUMBER_OR_REPLY,
    "to play {cell} here, type {prefix}{cell}, or send the number as a reply to the board.")
SENTENCE(SAY_OUT_OF_RANGE, "cells are numbered 0 to 80. {text}")
SENTENCE(SAY_NEEDS_BOARD,
    "you may play in any open board, so name the board and then the cell ({prefix}move "
    "{command}), or give its number.")
SENTENCE(SAY_TWO_READINGS, "that could mean {cell} or {other_cell}; send the number.")
SENTENCE(SAY_OLD_BOARD, "that answers an old board. {prefix}board shows the present one.")
SENTENCE(SAY_CAME_LATE,
    "a move of yours reached me only after the game had gone on, so I left it out.")
SENTENCE(SAY_EARLY_DIRECTION,
    "that direction was sent before the present board; send it again. {text}")
SENTENCE(SAY_TAKEN, "{cell} is taken. {text}")
SENTENCE(SAY_WRONG_BOARD,
    "{cell} is in the {board} board, and you were sent to the {other_board} one. {text}")
SENTENCE(SAY_BOARD_CLOSED, "{cell} is in the {board} board, which is closed. {text}")
SENTENCE(SAY_FREE_IN, "Free in the {board} board: {list}")
SENTENCE(SAY_FREE, "Free: {list}")

/* Watching and talking */
SENTENCE(SAY_WATCH_WHICH, "which game? Name it, as in {prefix}watch #7")
SENTENCE(SAY_OVER_TO_WATCH, "game {game} is over. {prefix}replay shows it.")
SENTENCE(SAY_SHOWN_ALREADY, "game {game} is shown here already. {prefix}board shows it again.")
PLURAL(SAY_TOO_MANY_WATCHERS,
    "game {game} is shown in {count} place, which is the limit. {prefix}board shows it once.",
    "game {game} is shown in {count} places, which is the limit. {prefix}board shows it once.")
SENTENCE(SAY_RESULT_WILL_COME, "the result of {game} will come here.")
SENTENCE(SAY_PLAYED_HERE,
    "that game is played here, not watched. {prefix}set boards can show less of it.")
SENTENCE(SAY_NOT_WATCHING, "no such game is being watched here.")
SENTENCE(SAY_UNWATCHED, "game {game} is no longer shown here.")
SENTENCE(SAY_END_IS_FOR_ROOMS,
    "that is for a room's moderators. Here, use {prefix}resign, {prefix}cancel or "
    "{prefix}unwatch.")
SENTENCE(SAY_END_IS_FOR_MODERATORS,
    "only this room's moderators can end a game. A player can {prefix}resign or {prefix}cancel.")
SENTENCE(SAY_NOT_SHOWN_HERE, "no such game is shown here. {prefix}games lists those that are.")
SENTENCE(SAY_OWN_GAME_TO_END,
    "{game} is a rated game of your own. You can {prefix}resign it, or ask another moderator.")
SENTENCE(SAY_MAY_BE_OWN_GAME,
    "{game} is rated, and this room hides whether you play it from a direct chat. Ask an admin, or "
    "quieten it with {prefix}set boards results")
SENTENCE(SAY_ENDED_BY_MODERATOR, "{game} was ended by a moderator of its room, with no result.")
SENTENCE(SAY_SENT_AWAY,
    "a moderator has stopped {game} from coming here. It goes on in private. {text}")
SENTENCE(SAY_OPENED, "game {game} is open: anyone can {prefix}watch {game}")
SENTENCE(SAY_ASKED_TO_OPEN,
    "your opponent would let anyone watch {game}. To agree, write {prefix}open {game}")
SENTENCE(SAY_OPENS_ONCE_AGREED, "game {game} opens once your opponent agrees.")
SENTENCE(SAY_AS_PLAYER, "{name} ({side})")
SENTENCE(SAY_AS_SPECTATOR, "{name} (watching)")
SENTENCE(SAY_SAID, "{game} {name} says: {text}")
SENTENCE(SAY_PASSED_ON, "passed on to the other chats of {game}.")
SENTENCE(SAY_NOT_ALL_PASSED_ON,
    "that did not reach every chat of {game}: one has too much to read already. Try again later.")
PLURAL(SAY_SAY_WHAT,
    "write {prefix}say and up to {count} character.",
    "write {prefix}say and up to {count} characters.")
SENTENCE(SAY_NOBODY_ELSEWHERE,
    "no such game here is followed anywhere else, so there is nobody to tell.")
SENTENCE(SAY_WATCH_FIRST, "only those who follow {game} can talk there. {prefix}watch it first.")
SENTENCE(SAY_MUTED,
    "this chat no longer hears what people {prefix}say elsewhere. {prefix}unmute undoes that.")
SENTENCE(SAY_UNMUTED, "this chat hears again what people {prefix}say elsewhere.")
