/* Everything that the bot says, but for each command's help, which is in the command table.
 *
 * A reply begins in lower case, since in a room it follows the sender's name. No message may begin
 * with a command, or another bot would run it. */
#pragma once

#include <inttypes.h>

/* Stands for the place's own prefix. Cleaned text holds no control characters, so no user can write
 * one. */
#define PREFIX "\001"
#define GAME "#%" PRId64

/* Any command */
#define SAY_UNCLEAR \
    "that is not a command, so nothing happened. " PREFIX "play starts a game, " PREFIX \
    "move 42 moves, " PREFIX "help lists the rest."
#define SAY_DOUBTFUL "I took that for talk, so nothing happened. The command is " PREFIX "%s"
#define SAY_DID_YOU_MEAN "there is no such command. Did you mean " PREFIX "%s?"
#define SAY_USAGE "that is written " PREFIX "%s"
#define SAY_TOO_LONG "that is too long for a command: the limit is %d characters."
#define SAY_TOO_FAST "that is over %d commands a minute. Moves still work; give the rest a moment."
#define SAY_NOT_ALLOWED "this bot is private: its operator has not allowed your address."
#define SAY_WAS_AWAY "I was away when you wrote and cannot tell that it was you."
#define SAY_UNPROVEN SAY_WAS_AWAY " Please send it again."
#define SAY_UNPROVEN_CODE SAY_WAS_AWAY " Send the code again, privately." SAY_SEAT_EXPOSED
#define SAY_EDIT_TOO_LATE "that command was already carried out, and an edit cannot change it."
#define SAY_OVERTAKEN "a command of yours reached me only after a later one, so I left it out."
#define SAY_ENCRYPTED \
    "I cannot read encrypted messages. Turn off encryption for this chat, " \
    "then send " PREFIX "help."
#define SAY_OTHER_CIPHER \
    "I cannot read that kind of encryption here. In a direct chat or a private group, " \
    "choose OMEMO; elsewhere, turn encryption off."
#define SAY_DAMAGED "I could not decrypt your message. If it was for me, please send it again."
#define SAY_ENCRYPTED_FOR_GOOD \
    "I cannot read encrypted messages here. Invite me to a room without encryption to play."
#define SAY_KEY_MISSING \
    "I was not given the key to your message, so I cannot read it. If it was for me, " \
    "send it again; if that fails too, let your client share keys with unverified sessions."
#define SAY_NOT_SAVED \
    "I could not save the last command, so it has not taken effect. It still may, if the network " \
    "brings it to me again: look at the game before you repeat it."
#define SAY_WAS_NOT_SAVED \
    "For a while I could not save commands. Now I can again: look at the game before you repeat " \
    "one."
#define SAY_BACKLOG \
    "%d of my messages are waiting to get through here. Until they have, only moves work."

/* Finding a game */
#define SAY_NO_SUCH_GAME "there is no game " GAME " to see here. " PREFIX "games lists them."
#define SAY_NO_SUCH_NUMBER "no game has that number. " PREFIX "games lists them."
#define SAY_NO_GAME \
    "you have no game here. " PREFIX "play starts one against me, " PREFIX \
    "challenge one against a person."
#define SAY_WATCHING \
    "you are watching " GAME "; it is %s's move. " PREFIX "challenge starts a game of your own."
#define SAY_WATCHING_BY_NICK \
    "you are watching " GAME "; it is %s's move. If you play it in a direct chat with me, go on " \
    "there: this room hides addresses."
#define SAY_NOT_YOURS "you are not playing in " GAME "."
#define SAY_PROVE_SEAT \
    "this room cannot show me that you are the %s of " GAME ". Whisper me " \
    "%sseat and the code that I gave you."
#define SAY_PROVE_NICK \
    "a nick does not prove that you are the %s of " GAME ". Send me %sseat and the code that I " \
    "gave you, privately."
#define SAY_HAD_A_GAME " To get back one from before, send " PREFIX "seat and your code."
#define SAY_NOT_BEGUN "game " GAME " has not begun: the challenge is waiting for " PREFIX "accept."
#define SAY_ALREADY_OVER \
    "game " GAME " is over. " PREFIX "play or " PREFIX "challenge starts another."
#define SAY_CALLED_OFF "game " GAME " was called off, with no result."
#define SAY_ELSEWHERE "game " GAME " is played elsewhere. Write there, or to me directly."
#define SAY_NAME_TO_END \
    "your game " GAME " is played elsewhere. To end it from here, write " PREFIX "%s " GAME
#define SAY_WHICH "which one, %s? Name it, as in " PREFIX "%s " GAME
#define SAY_WHICH_MOVE "it is your move in %s. Name the game, as in " PREFIX "move " GAME " %d%s"
#define SAY_OR_REPLY ", or reply to its board."

/* Challenges */
#define SAY_CHALLENGED "%s: %s challenges you (game " GAME ", %s). %s"
#define SAY_ANSWER PREFIX "accept or " PREFIX "decline"
#define SAY_ANSWER_ANYWHERE SAY_ANSWER ", here or in a direct message to me (there, just the word)"
#define SAY_ANSWER_DIRECTLY \
    "This room hides addresses, so write accept or decline to me in a direct message"
#define SAY_ONLY_A_NICK "a nick in a room"
#define SAY_CHALLENGED_ANYONE "%s challenges anyone (game " GAME ", %s). " PREFIX "accept to play"
#define SAY_CHALLENGE_WAITS \
    "your challenge to %s (game " GAME ") stands for a day. They take it by sending me " \
    "the word accept."
#define SAY_CANNOT_ANSWER "that address could not answer: this bot's operator has not allowed it."
#define SAY_BEGUN_IN_WHISPERS \
    "game " GAME " has begun. It is private, so play it in whispers to me."
#define SAY_YOU_PLAY_X "you play X"
#define SAY_YOU_PLAY_O "you play O"
#define SAY_SIDES_BY_TOSS "sides by coin toss"
#define SAY_NOBODY_CALLED "nobody here is called %s.%s Someone absent is challenged by address."
#define SAY_NO_SUCH_LEVEL "nobody here is called %s, and it is not a level. Choose %s."
#define SAY_NEAREST " Nearest: %s."
#define SAY_NAME_AMBIGUOUS "more than one person is called that: %s. %s"
#define SAY_WRITE_EXACTLY "Write the name exactly."
#define SAY_MENTION_ONE "Mention the one that you mean."
#define SAY_NOT_YOURSELF "you cannot challenge yourself. " PREFIX "play starts a game against me."
#define SAY_OPTIONS_CLASH "choose one side (x, o or toss), and at most one clock and one level."
#define SAY_LEVEL_IS_FOR_BOT "a level is for games against me. Leave it out, or leave out the name."
#define SAY_ALREADY_CHALLENGED \
    "that challenge stands already, as " GAME ". " PREFIX "cancel ends it."
#define SAY_TOO_MANY_GAMES \
    "you have %d games and challenges open, which is the limit. Finish or " PREFIX "cancel one."
#define SAY_NO_CHALLENGE \
    "no such challenge or offer is waiting for you. " PREFIX "challenge makes one."
#define SAY_NO_CHALLENGE_TO_NICK \
    "no such challenge is waiting for you here. This room hides addresses, so answer one to your " \
    "address in a direct message to me."
#define SAY_OTHER_CHALLENGE "no such challenge is waiting for you, but %s's is: " PREFIX "%s " GAME
#define SAY_NOTHING_TO_CANCEL "you have no such challenge, offer or new game to cancel."
#define SAY_TOO_LATE_TO_CANCEL "both sides have moved in " GAME ". " PREFIX "resign gives it up."
#define SAY_DECLINED "your challenge " GAME " was declined."
#define SAY_CANCELLED GAME " is cancelled, with no result."
#define SAY_CHALLENGE_EXPIRED GAME " has expired: nobody accepted it within a day."
#define SAY_NEVER_BEGAN GAME " is cancelled, with no result: %c made no first move in three days."
#define SAY_CHALLENGE_CODE \
    "Your challenge (game " GAME \
    "%s) stands for a day. Have a friend send me this, from any chat that I am in:\n%saccept %s"
#define SAY_CODE_WRONG \
    "that code is not mine, or its challenge was taken or has lapsed. Ask for a new one."
#define SAY_TAKEN_IN_A_ROOM \
    "your code for " GAME \
    " was taken in a room. Everyone there sees the game, and what you " PREFIX "say."
#define SAY_CODE_HOLDER "whoever has the code"
#define SAY_CODE_IS_OWN \
    "that is your own code for " GAME ". Pass it to a friend, or " PREFIX "cancel it."
#define SAY_CASUAL "casual"

/* Offers */
#define SAY_A_DRAW_OFFER "a draw"
#define SAY_A_TAKEBACK "a takeback"
#define SAY_OFFERED \
    "your opponent asks for %s in " GAME ". " PREFIX "accept, " PREFIX "decline, or play on."
#define SAY_OFFER_STANDS \
    "your request for %s in " GAME " stands until it is answered or someone moves."
#define SAY_ANSWER_FIRST \
    "your opponent has asked for %s in " GAME ". " PREFIX "accept or " PREFIX "decline that " \
    "first."
#define SAY_OFFER_DECLINED "your request for %s in " GAME " was declined."
#define SAY_OFFER_WITHDRAWN "the request for %s in " GAME " is withdrawn."
#define SAY_GAME_GOES_ON "then " GAME " goes on."
#define SAY_DECLINED_ALREADY \
    "you have asked for that already. You can ask again after the next move."
#define SAY_OFFER_IS_NEWER \
    "the request that stands now is for %s in " GAME ", and came after your answer. Answer again."
#define SAY_BOT_PLAYS_ON "no, thank you: I think that I am winning. Play on, or " PREFIX "resign."
#define SAY_NOTHING_TO_UNDO "you have no move to take back in " GAME "."
#define SAY_DONE "done."
#define SAY_REMATCH_OFFERED \
    "%s offers a rematch (game " GAME ", %s). " PREFIX "accept or " PREFIX "decline"
#define SAY_REMATCH_STANDS \
    "your offer of a rematch stands, as " GAME ". " PREFIX "cancel withdraws it."
#define SAY_REMATCH_IS_ON "the rematch is on already, as " GAME "."
#define SAY_REMATCH_DECLINED \
    "you have offered that rematch already. " PREFIX "challenge starts another game."
#define SAY_OPPONENT_GONE \
    "that opponent is no longer a player. " PREFIX "challenge starts another game."
#define SAY_NO_FINISHED_GAME \
    "you have no finished game here. " PREFIX "play or " PREFIX "challenge starts one."
#define SAY_NOT_OVER "game " GAME " is not over yet."

/* Clocks */
#define SAY_BAD_CLOCK \
    "a clock is up to 180 minutes plus up to 180 seconds a move, as in 5+3 or 0.5+0; or from an " \
    "hour to 14 days a move, as in 2d."
#define SAY_CLOCK "Clock:"
#define SAY_ENDED_ON_TIME "game " GAME " has just ended on time. " PREFIX "rematch offers another."
#define SAY_REMINDER "it is still your move in " GAME ", and you have %s left."
#define SAY_MAY_CLAIM \
    "your opponent is out of time in " GAME ". Until they move, you can win with " PREFIX \
    "claim " GAME
#define SAY_ABANDONED GAME " has ended with no result: nobody moved for 30 days."
#define SAY_NOTHING_TO_CLAIM "you are not waiting for anyone in " GAME "."
#define SAY_CANCEL_INSTEAD \
    "not both sides have moved in " GAME ". " PREFIX "cancel ends it with no result."
#define SAY_CLOCK_DECIDES "there is no need: " GAME " ends by itself when a clock runs out."
#define SAY_TOO_SOON_TO_CLAIM \
    "you can claim " GAME " in %s, if your opponent has not moved by then."
#define SAY_OUT_OF_TOUCH \
    "I am not sure that I have all your opponent's messages, so a move may be on its way. Try " \
    "again soon."

/* Moves */
#define SAY_NOT_YOUR_TURN "it is %s's move in " GAME ", not yours."
#define SAY_NOT_YOUR_TURN_ANYWHERE "it is not your move in %s."
#define SAY_WHICH_CELL "which cell? %s"
#define SAY_NOT_A_MOVE \
    "a move is a cell's number (" PREFIX "move %d) or a direction (" PREFIX "move %s). %s"
#define SAY_TWO_CELLS "that names more than one cell; send just one. %s"
#define SAY_OUT_OF_RANGE "cells are numbered 0 to 80. %s"
#define SAY_NEEDS_BOARD \
    "you may play in any open board, so name the board and then the cell (" PREFIX \
    "move %s %s), or give its number."
#define SAY_TWO_READINGS "that could mean %d or %d; send the number."
#define SAY_OLD_BOARD "that answers an old board. " PREFIX "board shows the present one."
#define SAY_CAME_LATE \
    "a move of yours reached me only after the game had gone on, so I left it out."
#define SAY_EARLY_DIRECTION "that direction was sent before the present board; send it again. %s"
#define SAY_TAKEN "%d is taken. %s"
#define SAY_WRONG_BOARD "%d is in the %s board, and you were sent to the %s one. %s"
#define SAY_BOARD_CLOSED "%d is in the %s board, which is closed. %s"
#define SAY_FREE_IN "Free in the %s board:"
#define SAY_FREE "Free:"

/* Boards */
#define SAY_PAIRING "%s (X) v %s (O)%s"
#define SAY_PLAYED " %c played %d"
#define SAY_TOOK_BOARD " and took the %s board"
#define SAY_FILLED_BOARD " and drew the %s board"
#define SAY_RESIGNED " %c resigned."
#define SAY_TURN_OPENING "your move, anywhere. Try " PREFIX "move %s"
#define SAY_TURN_FORCED "your move in the %s board, e.g. " PREFIX "move %s"
#define SAY_TURN_FREE "your move in any open board, e.g. " PREFIX "move %s"
#define SAY_BOARD_THEN_CELL "%s %s (board, then cell)"
#define SAY_THINKING "I am thinking."
#define SAY_RULE_OPENING \
    "Your cell picks the next board: a top-left cell sends O to the top-left one."
#define SAY_RULE_FORCED "%d is a %s cell, so it sends you to the %s board."
#define SAY_RULE_FREE "%d sends you to the %s board, but that is closed, so you choose."
#define SAY_COMPACT_LEGEND "The capital is the last move. " PREFIX "board sends a square board."
#define SAY_EMOJI_LEGEND "Green is the last move, yellow is free."
#define SAY_TEXT_LEGEND "The star marks the last move."
#define SAY_WON "%s (%c) wins %s. Good game, %s!"
#define SAY_DRAWN "It is a draw%s. Good game, %s and %s!"
#define SAY_BY_A_ROW "with three boards in a row"
#define SAY_BY_RESIGNATION "by resignation"
#define SAY_ON_TIME "on time"
#define SAY_BY_CLAIM "by claim"
#define SAY_ALL_CLOSED ": every board is closed"
#define SAY_OUT_OF_TIME " %c ran out of time."
#define SAY_STAYED_AWAY " %c made no move for a week."
#define SAY_DRAW_AGREED " The players agreed to a draw."
#define SAY_TOOK_BACK " %c took back a move."
#define SAY_TO_MOVE_FORCED "%s to move in the %s board."
#define SAY_TO_MOVE_FREE "%s to move, in any open board."
#define SAY_SIDE_WON "%c won."
#define SAY_A_DRAW "A draw."
#define SAY_BEGUN_IN_PRIVATE \
    GAME " %s has begun. Only its result comes here: play it with me directly, and if no board " \
         "reaches you there, send me the word board."
#define SAY_BOARD_IN_PRIVATE "I am sending you " GAME " privately."
#define SAY_MOVE_IN_PRIVATE "this room shows only results. Send me your move directly."

/* Watching and talking */
#define SAY_WATCH_WHICH "which game? Name it, as in " PREFIX "watch #7"
#define SAY_OVER_TO_WATCH "game " GAME " is over. " PREFIX "replay shows it."
#define SAY_SHOWN_ALREADY "game " GAME " is shown here already. " PREFIX "board shows it again."
#define SAY_TOO_MANY_WATCHERS \
    "game " GAME " is shown in %d places, which is the limit. " PREFIX "board shows it once."
#define SAY_RESULT_WILL_COME "the result of " GAME " will come here."
#define SAY_PLAYED_HERE \
    "that game is played here, not watched. " PREFIX "set boards can show less of it."
#define SAY_NOT_WATCHING "no such game is being watched here."
#define SAY_UNWATCHED "game " GAME " is no longer shown here."
#define SAY_OPENED "game " GAME " is open: anyone can " PREFIX "watch " GAME
#define SAY_ASKED_TO_OPEN \
    "your opponent would let anyone watch " GAME ". To agree, write " PREFIX "open " GAME
#define SAY_OPENS_ONCE_AGREED "game " GAME " opens once your opponent agrees."
#define SAY_AS_PLAYER "%s (%c)"
#define SAY_AS_SPECTATOR "%s (watching)"
#define SAY_SAID GAME " %s says: %s"
#define SAY_PASSED_ON "passed on to the other chats of " GAME "."
#define SAY_SAY_WHAT "write " PREFIX "say and up to %d characters."
#define SAY_NOBODY_ELSEWHERE \
    "no such game here is followed anywhere else, so there is nobody to tell."
#define SAY_WATCH_FIRST "only those who follow " GAME " can talk there. " PREFIX "watch it first."
#define SAY_MUTED \
    "this chat no longer hears what people " PREFIX "say elsewhere. " PREFIX "unmute undoes that."
#define SAY_UNMUTED "this chat hears again what people " PREFIX "say elsewhere."

/* Ratings and finished games */
#define SAY_UNSURE "?"
#define SAY_UNSURE_MEANS "A ? means few recent games."
#define SAY_TOO_SHORT_TO_RATE "Not rated: it ended before both sides had moved."
#define SAY_RATINGS "Ratings:"
#define SAY_NEW_RATING "%s %c %" PRId64 "%s (%+" PRId64 ")"
#define SAY_STATS "Rating of %s: %s"
#define SAY_UNRATED "none yet"
#define SAY_TALLY "Against %s: %" PRId64 " won, %" PRId64 " lost"
#define SAY_TALLY_DRAWN ", %" PRId64 " drawn"
#define SAY_PEOPLE "people"
#define SAY_THE_BOT "the bot"
#define SAY_NO_RESULTS "No finished games."
#define SAY_NO_SUCH_PLAYER \
    "I know no player called %s here.%s Mention them, or write the name as " PREFIX "top shows " \
    "it."
#define SAY_HAS_NOT_PLAYED "I have no games of %s yet."
#define SAY_BOT_HAS_NO_RECORD \
    "I have no rating or record of my own. Your " PREFIX "%s has your games against me."
#define SAY_TOP "Best ratings here:"
#define SAY_RANK "%u. %s %s"
#define SAY_NOBODY_RATED "nobody has finished a rated game here. " PREFIX "challenge starts one."
#define SAY_TOP_IS_FOR_ROOMS \
    "no rated game has been finished in this chat. Ask in a room for its list, or see your " \
    "own " PREFIX "stats."
#define SAY_HISTORY "Last games of %s:"
#define SAY_NO_HISTORY "I have no finished game of %s to show here."
#define SAY_NO_HISTORY_BEFORE "I have no game of %s from before " GAME " to show here."
#define SAY_ALL_HIDDEN "None of the last %d can be seen here."
#define SAY_BEAT "beat"
#define SAY_LOST_TO "lost to"
#define SAY_DREW_WITH "drew with"
#define SAY_OLDER "Older: " PREFIX "history " GAME "%s%s"
#define SAY_NOTHING_FINISHED \
    "no game has been finished here yet (puzzles do not count). For one from elsewhere, give its " \
    "number: " PREFIX "%s #7"
#define SAY_REPLAY "Replay " GAME
#define SAY_PASTED "Pasted record"
#define SAY_MOVE_OF "Move %d of %d."
#define SAY_BEFORE_ANY_MOVE "Before any move."
#define SAY_NO_RESULT "It has no result, or none yet."
#define SAY_MOVES "Moves:"
#define SAY_NEXT_MOVE "Next: " PREFIX "replay " GAME " %d"
#define SAY_FIRST_MOVE "From the start: " PREFIX "replay " GAME " 1"
#define SAY_ADD_A_NUMBER "A number after the record shows that move."
#define SAY_NO_SUCH_MOVE "that game goes only as far as move %d."
#define SAY_SHEET_FORM \
    "that is not a game's record as " PREFIX "export writes one. " PREFIX "help lists what I do."
#define SAY_SHEET_ILLEGAL "move %d of that record is not legal."
#define SAY_SHEET_RESULT \
    "that record's result is not X, O, draw or none, or does not fit its moves."

/* The coach */
#define SAY_STILL_STUDYING "I am still working on your last one."
#define SAY_TOO_MANY_QUESTIONS \
    "%d of those are waiting for me, which is the limit. Ask again in a minute."
#define SAY_NO_HINTS_WHEN_RATED \
    "game " GAME " is rated, so nobody gets a hint. " PREFIX "review goes over it afterwards."
#define SAY_COPY_OF_RATED \
    "a rated game stands at a position from that one, so I give no opinion until it moves on."
#define SAY_HINT_ON_YOUR_TURN "ask for a hint when it is your move."
#define SAY_ONLY_MOVE "in " GAME ", %d is your only move."
#define SAY_HINT "in " GAME ", try %d. It"
#define SAY_IT_TAKES " takes the %s board and"
#define SAY_IT_BLOCKS " blocks %c in the %s board and"
#define SAY_IT_WINS " wins the game"
#define SAY_IT_DRAWS " draws the game"
#define SAY_IT_FREES " lets %c choose a board"
#define SAY_IT_SENDS " sends %c to the %s board"
#define SAY_SURE_WIN "You can force a win."
#define SAY_SURE_DRAW "Best play ends in a draw."
#define SAY_SURE_LOSS "You lose against best play, but your opponent may miss it."
#define SAY_FAR_AHEAD "You are well ahead."
#define SAY_AHEAD "You are ahead."
#define SAY_EVEN "The game is about even."
#define SAY_BEHIND "You are behind."
#define SAY_FAR_BEHIND "You are well behind."
#define SAY_REVIEW_WHEN_OVER "game " GAME " is not over yet. Ask again when it is."
#define SAY_TOO_SHORT_TO_REVIEW "game " GAME " ended before both sides had moved."
#define SAY_REVIEW "Review of " GAME ", %s.\nX's chances over its %d moves:"
#define SAY_TURNING_POINT "Move %d: %c played %d and fell from %d%% to %d%%. "
#define SAY_WOULD_HAVE_WON "%d forced a win."
#define SAY_WAS_BETTER "%d was better."
#define SAY_ENDED_EARLY "The game ended early, with %c's chances at %d%%.\n"
#define SAY_SEE_THE_TURN "Before move %d: " PREFIX "replay " GAME " %d"
#define SAY_NO_TURNING_POINT "No single move cost either side much."
#define SAY_PUZZLE_TASK "Puzzle: %c wins in %d moves"
#define SAY_PUZZLE_LENGTHS \
    "after " PREFIX \
    "puzzle, write easy, medium, hard or expert, or a number of moves from %d to %d."
#define SAY_PUZZLE_WRONG \
    "%d lets the win slip. Try another, take a " PREFIX "hint, or " PREFIX "resign to see how."
#define SAY_PUZZLE_WIN_NOW "%d does not win the game, and another move does. Try again."
#define SAY_PUZZLE_HINT "in " GAME ", the winning move is %d."
#define SAY_PUZZLE_LEFT " Moves left: %d."
#define SAY_PUZZLE_BESIDE_A_GAME \
    "you have a game here too, so add " GAME " to the puzzle's moves. " PREFIX "cancel " GAME \
    " puts it away."
#define SAY_PUZZLE_GIVEN_UP " Puzzle given up."
#define SAY_PUZZLE_SOLVED "Solved!"
#define SAY_PUZZLE_SOLUTION "The solution:"
#define SAY_PUZZLE_ANOTHER " " PREFIX "puzzle sets another."
#define SAY_NOT_IN_A_PUZZLE \
    "not in a puzzle. " PREFIX "hint gives the next move, and " PREFIX "resign the solution."
#define SAY_IS_A_PUZZLE GAME " is a puzzle. " PREFIX "puzzle sets another."
#define SAY_PUZZLES "Puzzles: %" PRId64 " solved, %" PRId64 " given up"

/* Linking and forgetting */
#define SAY_LINK_CODE \
    "Within %d minutes, send me the line below from your other account, in a direct chat. The " \
    "two " \
    "then become one player, for good. Show it to nobody: whoever sends it can play as " \
    "you.\n%slink %s"
#define SAY_LINK_HOW \
    "that is not a code. Write " PREFIX \
    "link by itself to get one, and send that from your other account."
#define SAY_LINK_IN_PRIVATE \
    "accounts are linked in a direct chat with me, where nobody else sees the code."
#define SAY_LINK_EXPOSED " Others have seen that code, so it no longer works."
#define SAY_LINK_FLEETING \
    "this room cannot prove who you are. Write to me from your account itself."
#define SAY_LINK_LOG_IN "a nick does not prove who you are. Log in to an account first."
#define SAY_LINK_WRONG \
    "that is not a link code of mine, or it is used or too old. Send " PREFIX \
    "link from your other account for a new one."
#define SAY_LINK_SAME "that code is from this same player. Send it from your other account."
#define SAY_LINK_OPPONENTS "these two accounts are opponents in " GAME ". End that first."
#define SAY_LINK_WARNING \
    "\nIf that is not you, someone else can now play as you, and see your private games. " \
    "Only " PREFIX "forget stops that, and it erases you both."
#define SAY_LINKED "you and %s are now one player, with the same games and rating." SAY_LINK_WARNING
#define SAY_LINKED_ELSEWHERE \
    "You sent a link code in another chat: you and %s are now one player." SAY_LINK_WARNING
#define SAY_LINK_USED "Your link code was used: you and %s are now one player." SAY_LINK_WARNING
#define SAY_CONFIRM_FORGET \
    "this resigns your games, and erases your name, linked accounts, rating and settings for " \
    "good. To go on, write " PREFIX "forget yes within %d minutes."
#define SAY_NOT_FORGOTTEN \
    "nothing is erased. To have me erase all that I know of you, write " PREFIX "forget by " \
    "itself."
#define SAY_FORGOTTEN "done: I have forgotten you. Your next command starts afresh."
#define SAY_FORMER_PLAYER "a former player"

/* Lists */
#define SAY_NO_GAMES "no game is on here. " PREFIX "play or " PREFIX "challenge starts one."
#define SAY_GAMES_HERE "Games here:"
#define SAY_GAMES_ELSEWHERE "Yours elsewhere:"
#define SAY_GAME_RUNNING GAME " %s v %s, move %d, %c to play"
#define SAY_GAME_PUZZLE GAME " a puzzle for %s"
#define SAY_GAME_PRIVATE GAME " (private)"
#define SAY_GAME_OFFERED GAME " %s challenges %s"
#define SAY_GAME_YOUR_MOVE " (you)"
#define SAY_ANYONE "anyone"
#define SAY_AND "and"
#define SAY_OR "or"
#define SAY_AND_MORE "and %" PRId64 " more"

/* Seats */
#define SAY_SEAT_CODE \
    "The room cannot prove to me who you are once you or I leave it. To get your games back " \
    "then, whisper me this, and show it to nobody:\n" PREFIX "seat %s"
#define SAY_SEAT_CODE_FOR_NICK \
    "You are not logged in to an account, so I know you only until you or I disconnect. To get " \
    "your games back then, send me this privately, and show it to nobody:\n" PREFIX "seat %s"
#define SAY_SEAT_NOT_NEEDED "you need no code: this chat proves who you are."
#define SAY_SEAT_BY_ADDRESS \
    "you need no code: I know your address, so a direct chat reaches your games."
#define SAY_SEAT_HOW "whisper me %sseat and the code that I gave you when you began to play."
#define SAY_SEAT_HOW_FOR_NICK "send me %sseat and the code that I gave you, privately."
#define SAY_SEAT_SENT "I am sending you a new code privately, and the old one no longer works."
#define SAY_SEAT_WHISPERED \
    "I am whispering you a new code, and the old one no longer works. If none comes, this room " \
    "forbids whispers: ask a moderator."
#define SAY_SEAT_WRONG "that is not a seat code of mine, or it has been used. Try the newest one."
#define SAY_SEAT_ELSEWHERE \
    "that code works only where I gave it. If that was in a room, send it to me privately " \
    "through that room."
#define SAY_SEAT_EXPOSED " Do it now: until then, anyone who saw it here can take your seats."
#define SAY_SEAT_OPPONENT "that code is your opponent's, and you cannot hold both seats."
#define SAY_SEAT_RESTORED "your seats are yours again, and that code is spent. Open: %s."
#define SAY_NONE "none"

/* Settings and names */
#define SAY_SETTINGS "Settings here (change one with " PREFIX "set style text):"
#define SAY_NO_SUCH_SETTING \
    "the settings are style, boards, prefix and state. " PREFIX "set shows them."
#define SAY_STYLES "the styles are %s, as in " PREFIX "set style text"
#define SAY_STYLE_FLOODS \
    "that style would flood this room. Choose compact or words here, or any in a direct chat."
#define SAY_STYLE_SET "boards here are now in the %s style."
#define SAY_NO_PICTURES "I cannot send pictures here, so boards will come as emoji."
#define SAY_BAD_PREFIX \
    "a prefix is up to 8 ASCII characters that end in a mark, such as ? or u! but not # or >"
#define SAY_PREFIX_SET "commands here now begin with that, as in " PREFIX "help"
#define SAY_MODERATORS_ONLY "only this room's moderators can change that."
#define SAY_ON_OR_OFF "that is " PREFIX "set state on or " PREFIX "set state off"
#define SAY_STATE_ALWAYS "boards here always carry their state."
#define SAY_STATE_NEVER "this network cannot carry a board's state."
#define SAY_STATE_ON "boards here now carry their state as JSON, for programs."
#define SAY_STATE_OFF "boards here no longer carry their state as JSON."
#define SAY_BOARDS_CHOICES "that is " PREFIX "set boards all, edit or results"
#define SAY_BOARDS_ALL "every move here now brings a new board."
#define SAY_BOARDS_EDIT \
    "each game here now has one board, which I edit, and a line for each turn. " PREFIX \
    "board brings it down."
#define SAY_BOARDS_RESULTS \
    "games here are now played with me directly. Only their start and result come here."
#define SAY_CANNOT_EDIT "this network cannot edit messages, so every move still brings a new board."
#define SAY_RESULTS_ARE_FOR_ROOMS "that is for rooms. Here, choose all or edit."
#define SAY_NAMESAKE "%s 2"
#define SAY_ALSO_KNOWN_AS "%s (%s)"
#define SAY_YOUR_NAME "you are shown as %s. " PREFIX "name and a new name changes that."
#define SAY_NAME_SET "you are now shown as %s."
#define SAY_NAME_TAKEN "that name is someone else's. Choose another."
#define SAY_NAME_RESERVED "I use those words myself where a name would stand. Choose others."
#define SAY_BAD_NAME "a name has 1 to %d visible characters."

/* Admins */
#define SAY_ADMINS_ONLY "that is for the admins whom my operator has named."
#define SAY_ADMIN_UNSEEN \
    "this room does not show me who you are. An admin can ask in a direct chat."
#define SAY_ADMIN_ACTIONS \
    "the actions are status, leave, end, ignore and unignore. " PREFIX "help admin explains them."
#define SAY_END_WHICH "name one game, as in " PREFIX "admin end #7"
#define SAY_STATUS \
    "%s, up for %s\nGames: %" PRId64 " open of %" PRId64 "\nPlayers: %" PRId64 \
    "\nSearches: %u\nDatabase: %s"
#define SAY_ACCOUNT_STATUS "%s: %s, %" PRId64 " unsent"
#define SAY_ONLINE "online"
#define SAY_OFFLINE "offline"
#define SAY_IGNORED "Ignored:"
#define SAY_ENDED_BY_ADMIN GAME " was ended by an admin, with no result."
#define SAY_NOT_IN_THAT_ROOM "I am in no such room. Give its address, or ask in the room itself."
#define SAY_LEFT "I am leaving it. Its games are kept, and an invitation brings me back."
#define SAY_LEFT_FOR_NOW \
    "I am leaving it. It is among the config's rooms, so I return at the next reload or restart."
#define SAY_WHOM_TO_IGNORE "I see nobody of that name here. Mention them, or give their address."
#define SAY_ADMINS_ARE_HEARD "an admin cannot be ignored."
#define SAY_IGNORING "I now ignore %s everywhere. " PREFIX "admin unignore undoes that."
#define SAY_NOT_IGNORED \
    "I ignore nobody of that name. " PREFIX "admin, in a direct chat, lists those I do."

/* Help */
#define SAY_HELP "Ultimate Tic-Tac-Toe"
#define SAY_HELP_MORE PREFIX "help more, " PREFIX "help move"
#define SAY_HELP_EXTRAS "More commands"
#define SAY_HELP_TOPICS PREFIX "help levels, clock or rating"
#define SAY_HELP_LEVELS \
    "Add a level, as in " PREFIX "play easy\n" \
    "random: any legal move\n" \
    "easy: like a beginner\n" \
    "medium: like a casual player\n" \
    "hard: like a club player\n" \
    "expert: as well as I can\n" \
    "With none, I play %s. Games against me are not rated."
#define SAY_HELP_CLOCK \
    "Add a clock to " PREFIX "play or " PREFIX \
    "challenge; by default there is none.\n5+3: 5 minutes each, plus 3 seconds a move. Run out " \
    "and you lose.\n2d: 2 days a move. I remind you once; after that your opponent may " PREFIX \
    "claim.\nClocks start once both sides have moved, and stop while I am away or your board is " \
    "held up."
#define SAY_HELP_RATING \
    "Games between people are rated, unless you add casual or they end before both sides have " \
    "moved. Ratings are Glicko-2 and start at 1500. A ? marks one that is still unsure, for " \
    "want of recent games. See " PREFIX "stats and " PREFIX "top."
#define SAY_HELP_DIRECT "Here the " PREFIX " is optional."
#define SAY_HELP_COMMAND "Usage: " PREFIX "%s\n%s"
#define SAY_HELP_ENCRYPTION \
    "Where you encrypt, so do I. I trust your devices unseen; you can check mine against these:"
#define SAY_FINGERPRINT "\n%s\n%s"
#define SAY_NO_ENCRYPTION "I have no encryption keys: my operator's build or server does without."
#define SAY_HELP_NEAREST "there is no such command; the nearest is " PREFIX "%s."
#define SAY_HELP_NO_SUCH \
    "I have no help on that. " PREFIX "help lists the commands, and " PREFIX \
    "rules explains the game."
#define SAY_RULES \
    "Nine small boards make one big board.\n" \
    "• Three in a row wins a small board.\n" \
    "• Three won boards in a row win the game.\n" \
    "• The cell you play picks your opponent's board: a top-left cell sends them to the " \
    "top-left board.\n" \
    "• A won or full board is closed. Sent there, you may play in any open board.\n" \
    "• If all boards close with no row, it is a draw.\n" \
    "X starts, anywhere. " PREFIX "play starts a game against me."
