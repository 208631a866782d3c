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
#define SAY_UNPROVEN_CODE SAY_WAS_AWAY " Whisper the code to me." SAY_SEAT_EXPOSED
#define SAY_EDIT_TOO_LATE "that command was already carried out, and an edit cannot change it."
#define SAY_OVERTAKEN "a command of yours reached me only after a later one, so I left it out."
#define SAY_ENCRYPTED \
    "I cannot read encrypted messages. Turn off encryption for this chat, then send " PREFIX "hel" \
    "p."
#define SAY_OTHER_CIPHER \
    "I cannot read that kind of encryption here. In a direct chat or a private group, choose " \
    "OMEMO; " \
    "elsewhere, turn encryption off."
#define SAY_DAMAGED "I could not decrypt your message. If it was for me, please send it again."
#define SAY_ENCRYPTED_FOR_GOOD \
    "I cannot read encrypted messages here. Invite me to a room without encryption to play."
#define SAY_KEY_MISSING \
    "I was not given the key to your message, so I cannot read it. If it was for me, send it " \
    "again; " \
    "if that fails too, let your client share keys with unverified sessions."
#define SAY_NOT_SAVED \
    "I could not save the last command, so it has not taken effect. It still may, if the network " \
    "brings it to me again: look at the game before you repeat it."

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
#define SAY_NOT_BEGUN "game " GAME " has not begun: the challenge is waiting for " PREFIX "accept."
#define SAY_ALREADY_OVER \
    "game " GAME " is over. " PREFIX "play or " PREFIX "challenge starts another."
#define SAY_CALLED_OFF "game " GAME " was called off, with no result."
#define SAY_ELSEWHERE "game " GAME " is played elsewhere. Write there, or to me directly."
#define SAY_NAME_TO_END \
    "your game " GAME " is played elsewhere. To end it from here, write " PREFIX "%s " GAME
#define SAY_WHICH "which one, %s? Name it, as in " PREFIX "%s " GAME
#define SAY_WHICH_MOVE \
    "it is your move in %s. Name the game, as in " PREFIX "move " GAME " %d, or reply to its " \
    "board."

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
#define SAY_CHALLENGE_WHOM \
    "name someone by address, as in " PREFIX "challenge ann@example.org, or " PREFIX \
    "play against me."
#define SAY_NOBODY_CALLED "nobody here is called %s.%s Someone absent is challenged by address."
#define SAY_NEAREST " Nearest: %s."
#define SAY_NAME_AMBIGUOUS "more than one person is called that: %s. %s"
#define SAY_WRITE_EXACTLY "Write the name exactly."
#define SAY_MENTION_ONE "Mention one, or write their address."
#define SAY_NOT_YOURSELF "you cannot challenge yourself. " PREFIX "play starts a game against me."
#define SAY_OPTIONS_CLASH "choose one side (x, o or toss) and at most one level."
#define SAY_NO_SUCH_LEVEL "I do not play at that level. Levels: %s."
#define SAY_NO_CLOCKS "games here have no clock. Leave it out."
#define SAY_LEVEL_IS_FOR_BOT "a level is for games against me. Leave it out, or leave out the name."
#define SAY_ALREADY_CHALLENGED \
    "that challenge stands already, as " GAME ". " PREFIX "cancel ends it."
#define SAY_TOO_MANY_GAMES \
    "you have %d games and challenges open, which is the limit. Finish or " PREFIX "cancel one."
#define SAY_NO_CHALLENGE "no such challenge is waiting for you. " PREFIX "challenge makes one."
#define SAY_NO_CHALLENGE_TO_NICK \
    "no such challenge is waiting for you here. This room hides addresses, so answer one to your " \
    "address in a direct message to me."
#define SAY_OTHER_CHALLENGE "no such challenge is waiting for you, but %s's is: " PREFIX "%s " GAME
#define SAY_NOTHING_TO_CANCEL "you have no such challenge or new game to cancel."
#define SAY_TOO_LATE_TO_CANCEL "both sides have moved in " GAME ". " PREFIX "resign gives it up."
#define SAY_DECLINED "%s: your challenge " GAME " was declined."
#define SAY_CANCELLED GAME " is cancelled, with no result."
#define SAY_CHALLENGE_EXPIRED GAME " has expired: nobody accepted it within a day."
#define SAY_NEVER_BEGAN GAME " is cancelled, with no result: %c made no first move in three days."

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
#define SAY_PAIRING " %s (X) v %s (O)."
#define SAY_PLAYED " %c played %d"
#define SAY_TOOK_BOARD " and took the %s board"
#define SAY_FILLED_BOARD " and drew the %s board"
#define SAY_RESIGNED " %c resigned."
#define SAY_TURN_OPENING "%s: your move, anywhere. Try " PREFIX "move %d"
#define SAY_TURN_FORCED "%s: your move in the %s board, e.g. " PREFIX "move %d"
#define SAY_TURN_FREE "%s: your move in any open board, e.g. " PREFIX "move %d"
#define SAY_THINKING "I am thinking."
#define SAY_RULE_OPENING \
    "Your cell picks the next board: a top-left cell sends O to the top-left one."
#define SAY_RULE_FORCED "%d is a %s cell, so it sends you to the %s board."
#define SAY_RULE_FREE "%d sends you to the %s board, but that is closed, so you choose."
#define SAY_EMOJI_LEGEND "Green is the last move, yellow is free."
#define SAY_TEXT_LEGEND "The star marks the last move."
#define SAY_WON "%s (%c) wins with three boards in a row. Good game, %s!"
#define SAY_WON_BY_RESIGNATION "%s (%c) wins by resignation. Good game, %s!"
#define SAY_DRAWN "It is a draw: every board is closed. Good game, %s and %s!"

/* Lists */
#define SAY_NO_GAMES "no game is on here. " PREFIX "play or " PREFIX "challenge starts one."
#define SAY_GAMES_HERE "Games here:"
#define SAY_GAMES_ELSEWHERE "Yours elsewhere:"
#define SAY_GAME_RUNNING GAME " %s v %s, move %d, %c to play"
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
#define SAY_SEAT_NOT_NEEDED "you need no code: this chat proves who you are."
#define SAY_SEAT_BY_ADDRESS \
    "you need no code: I know your address, so a direct chat reaches your games."
#define SAY_SEAT_HOW "whisper me %sseat and the code that I gave you when you began to play."
#define SAY_SEAT_WHISPERED \
    "I am whispering you a new code, and the old one no longer works. If none comes, this room " \
    "forbids whispers: ask a moderator."
#define SAY_SEAT_WRONG "that is not a seat code of mine, or it has been used. Try the newest one."
#define SAY_SEAT_ELSEWHERE \
    "that code works only in the room where I gave it. Whisper it to me through that room."
#define SAY_SEAT_EXPOSED " Do it now: until then, anyone who saw it here can take your seats."
#define SAY_SEAT_OPPONENT "that code is your opponent's, and you cannot hold both seats."
#define SAY_SEAT_RESTORED "your seats are yours again, and that code is spent. Open: %s."
#define SAY_NONE "none"

/* Settings and names */
#define SAY_SETTINGS "Settings here (change one with " PREFIX "set style text):"
#define SAY_NO_SUCH_SETTING "the settings are style, prefix and state. " PREFIX "set shows them."
#define SAY_STYLES "the styles are %s, as in " PREFIX "set style text"
#define SAY_STYLE_SET "boards here are now in the %s style."
#define SAY_BAD_PREFIX \
    "a prefix is up to 8 ASCII characters that end in a mark, such as ? or u! but not # or >"
#define SAY_PREFIX_SET "commands here now begin with that, as in " PREFIX "help"
#define SAY_MODERATORS_ONLY "only this room's moderators can change that."
#define SAY_ON_OR_OFF "that is " PREFIX "set state on or " PREFIX "set state off"
#define SAY_STATE_ALWAYS "boards here always carry their state."
#define SAY_STATE_ON "boards here now carry their state as JSON, for programs."
#define SAY_STATE_OFF "boards here no longer carry their state as JSON."
#define SAY_NAMESAKE "%s 2"
#define SAY_ALSO_KNOWN_AS "%s (%s)"
#define SAY_YOUR_NAME "you are shown as %s. " PREFIX "name and a new name changes that."
#define SAY_NAME_SET "you are now shown as %s."
#define SAY_NAME_TAKEN "that name is someone else's. Choose another."
#define SAY_BAD_NAME "a name has 1 to %d visible characters."

/* Help */
#define SAY_HELP "Ultimate Tic-Tac-Toe"
#define SAY_HELP_MORE PREFIX "help move: more on one"
#define SAY_HELP_DIRECT "Here the " PREFIX " is optional."
#define SAY_HELP_COMMAND "Usage: " PREFIX "%s\n%s"
#define SAY_HELP_ENCRYPTION \
    "Where you encrypt, so do I. I trust your devices unseen; you can check mine against these:"
#define SAY_FINGERPRINT "\n%s\n%s"
#define SAY_NO_ENCRYPTION "I have no encryption keys: my operator's build or server does without."
#define SAY_HELP_NO_SUCH "there is no such command; the nearest is " PREFIX "%s."
#define SAY_RULES \
    "Nine small boards make one big board.\n" \
    "• Three in a row wins a small board.\n" \
    "• Three won boards in a row win the game.\n" \
    "• The cell you play picks your opponent's board: a top-left cell sends them to the " \
    "top-left board.\n" \
    "• A won or full board is closed. Sent there, you may play in any open board.\n" \
    "• If all boards close with no row, it is a draw.\n" \
    "X starts, anywhere. " PREFIX "play starts a game against me."
