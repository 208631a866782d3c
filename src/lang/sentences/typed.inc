/* The words that people type. A translation of one is a list, and lang/typed.h reads each of its
 * items as the English word. */

/* TRANSLATORS: From here on, each translation is a list of what people may type for the English
 * word, with commas between the items. Case and accents do not matter. The first item is the one
 * that the bot teaches: it must be one word, and your sentences must use it. The English word always
 * works, so list it only if it is to be taught. If you list a word for two commands, the bot asks
 * which is meant. In a direct chat a command needs no prefix, so do not give resign, draw, cancel,
 * decline, leave, block, end, claim or forget a word that people also say in passing. */
TYPED(COMMAND, TYPED_COMMAND_PLAY, "play")
TYPED(COMMAND, TYPED_COMMAND_CHALLENGE, "challenge")
TYPED(COMMAND, TYPED_COMMAND_ACCEPT, "accept")
TYPED(COMMAND, TYPED_COMMAND_DECLINE, "decline")
TYPED(COMMAND, TYPED_COMMAND_CANCEL, "cancel")
TYPED(COMMAND, TYPED_COMMAND_SEEK, "seek")
TYPED(COMMAND, TYPED_COMMAND_NOTIFY, "notify")
TYPED(COMMAND, TYPED_COMMAND_TOURNAMENT, "tournament")
TYPED(COMMAND, TYPED_COMMAND_JOIN, "join")
TYPED(COMMAND, TYPED_COMMAND_LEAVE, "leave")
TYPED(COMMAND, TYPED_COMMAND_STANDINGS, "standings")
TYPED(COMMAND, TYPED_COMMAND_MOVE, "move")
TYPED(COMMAND, TYPED_COMMAND_BOARD, "board")
TYPED(COMMAND, TYPED_COMMAND_GAMES, "games")
TYPED(COMMAND, TYPED_COMMAND_RESIGN, "resign")
TYPED(COMMAND, TYPED_COMMAND_DRAW, "draw")
TYPED(COMMAND, TYPED_COMMAND_UNDO, "undo")
TYPED(COMMAND, TYPED_COMMAND_REMATCH, "rematch")
TYPED(COMMAND, TYPED_COMMAND_SET, "set")
TYPED(COMMAND, TYPED_COMMAND_HINT, "hint")
TYPED(COMMAND, TYPED_COMMAND_REVIEW, "review")
TYPED(COMMAND, TYPED_COMMAND_RETRY, "retry")
TYPED(COMMAND, TYPED_COMMAND_AHEAD, "ahead")
TYPED(COMMAND, TYPED_COMMAND_LEARN, "learn")
TYPED(COMMAND, TYPED_COMMAND_PUZZLE, "puzzle")
TYPED(COMMAND, TYPED_COMMAND_WEB, "web")
TYPED(COMMAND, TYPED_COMMAND_CLAIM, "claim")
TYPED(COMMAND, TYPED_COMMAND_WATCH, "watch")
TYPED(COMMAND, TYPED_COMMAND_UNWATCH, "unwatch")
TYPED(COMMAND, TYPED_COMMAND_OPEN, "open")
TYPED(COMMAND, TYPED_COMMAND_SAY, "say")
TYPED(COMMAND, TYPED_COMMAND_MUTE, "mute")
TYPED(COMMAND, TYPED_COMMAND_UNMUTE, "unmute")
TYPED(COMMAND, TYPED_COMMAND_BLOCK, "block")
TYPED(COMMAND, TYPED_COMMAND_UNBLOCK, "unblock")
TYPED(COMMAND, TYPED_COMMAND_END, "end")
TYPED(COMMAND, TYPED_COMMAND_STATS, "stats")
TYPED(COMMAND, TYPED_COMMAND_TOP, "top")
TYPED(COMMAND, TYPED_COMMAND_HISTORY, "history")
TYPED(COMMAND, TYPED_COMMAND_REPLAY, "replay")
TYPED(COMMAND, TYPED_COMMAND_EXPORT, "export")
TYPED(COMMAND, TYPED_COMMAND_LINK, "link")
TYPED(COMMAND, TYPED_COMMAND_FORGET, "forget")
TYPED(COMMAND, TYPED_COMMAND_NAME, "name")
TYPED(COMMAND, TYPED_COMMAND_SEAT, "seat")
TYPED(COMMAND, TYPED_COMMAND_RULES, "rules")
TYPED(COMMAND, TYPED_COMMAND_HELP, "help")

/* TRANSLATORS: Directions, for moves. "top left" is read word by word, so list whatever joins the
 * two with the second, as in "a la izquierda". Give no compass letters: the board shows the English
 * ones. */
TYPED(DIRECTION, TYPED_DIRECTION_TOP, "top")
TYPED(DIRECTION, TYPED_DIRECTION_LEFT, "left")
TYPED(DIRECTION, TYPED_DIRECTION_CENTRE, "centre")
TYPED(DIRECTION, TYPED_DIRECTION_RIGHT, "right")
TYPED(DIRECTION, TYPED_DIRECTION_BOTTOM, "bottom")
/* TRANSLATORS: Only single words, such as the points of the compass. */
TYPED(DIRECTION, TYPED_DIRECTION_TOP_LEFT, "top-left")
TYPED(DIRECTION, TYPED_DIRECTION_TOP_RIGHT, "top-right")
TYPED(DIRECTION, TYPED_DIRECTION_BOTTOM_LEFT, "bottom-left")
TYPED(DIRECTION, TYPED_DIRECTION_BOTTOM_RIGHT, "bottom-right")

/* TRANSLATORS: What may follow a command. Each item is one word, and has only one of these meanings.
 * First come the levels and the terms of a game. */
TYPED(OPTION, TYPED_OPTION_RANDOM, "random")
TYPED(OPTION, TYPED_OPTION_EASY, "easy")
TYPED(OPTION, TYPED_OPTION_MEDIUM, "medium")
TYPED(OPTION, TYPED_OPTION_HARD, "hard")
TYPED(OPTION, TYPED_OPTION_EXPERT, "expert")
TYPED(OPTION, TYPED_OPTION_X, "x")
TYPED(OPTION, TYPED_OPTION_O, "o")
TYPED(OPTION, TYPED_OPTION_TOSS, "toss")
TYPED(OPTION, TYPED_OPTION_CASUAL, "casual")
TYPED(OPTION, TYPED_OPTION_RATED, "rated")
TYPED(OPTION, TYPED_OPTION_DOUBLE, "double")
TYPED(OPTION, TYPED_OPTION_TOGETHER, "together")
/* TRANSLATORS: Any word that may stand beside an opponent's name, and means nothing more. */
TYPED(OPTION, TYPED_OPTION_AGAINST, "against")
TYPED(OPTION, TYPED_OPTION_BULLET, "bullet")
TYPED(OPTION, TYPED_OPTION_BLITZ, "blitz")
TYPED(OPTION, TYPED_OPTION_RAPID, "rapid")
TYPED(OPTION, TYPED_OPTION_DAILY, "daily")
/* TRANSLATORS: As in "tournament start", "top week", "web logout", "stats me", "retry move 12". */
TYPED(OPTION, TYPED_OPTION_START, "start")
TYPED(OPTION, TYPED_OPTION_WEEK, "week")
TYPED(OPTION, TYPED_OPTION_MONTH, "month")
TYPED(OPTION, TYPED_OPTION_LOGOUT, "logout")
TYPED(OPTION, TYPED_OPTION_ME, "me")
TYPED(OPTION, TYPED_OPTION_MOVE, "move")
TYPED(OPTION, TYPED_OPTION_ON, "on")
TYPED(OPTION, TYPED_OPTION_OFF, "off")
/* TRANSLATORS: Only the plain word, since "forget yes" erases a player. */
TYPED(OPTION, TYPED_OPTION_YES, "yes")
TYPED(OPTION, TYPED_OPTION_NO, "no")
/* TRANSLATORS: The topics of help. */
TYPED(OPTION, TYPED_OPTION_MORE, "more")
TYPED(OPTION, TYPED_OPTION_LEVELS, "levels")
TYPED(OPTION, TYPED_OPTION_CLOCK, "clock")
TYPED(OPTION, TYPED_OPTION_RATING, "rating")
TYPED(OPTION, TYPED_OPTION_ENCRYPTION, "encryption")
/* TRANSLATORS: The settings, and their values. */
TYPED(OPTION, TYPED_OPTION_STYLE, "style")
TYPED(OPTION, TYPED_OPTION_LANGUAGE, "language")
TYPED(OPTION, TYPED_OPTION_BOARDS, "boards")
TYPED(OPTION, TYPED_OPTION_BARE, "bare")
TYPED(OPTION, TYPED_OPTION_BUTTONS, "buttons")
TYPED(OPTION, TYPED_OPTION_PREFIX, "prefix")
TYPED(OPTION, TYPED_OPTION_STATE, "state")
TYPED(OPTION, TYPED_OPTION_LOCK, "lock")
TYPED(OPTION, TYPED_OPTION_LISTED, "listed")
TYPED(OPTION, TYPED_OPTION_COMPACT, "compact")
TYPED(OPTION, TYPED_OPTION_EMOJI, "emoji")
TYPED(OPTION, TYPED_OPTION_IMAGE, "image")
TYPED(OPTION, TYPED_OPTION_TEXT, "text")
TYPED(OPTION, TYPED_OPTION_WORDS, "words")
TYPED(OPTION, TYPED_OPTION_ALL, "all")
TYPED(OPTION, TYPED_OPTION_EDIT, "edit")
TYPED(OPTION, TYPED_OPTION_THREAD, "thread")
TYPED(OPTION, TYPED_OPTION_RESULTS, "results")

/* TRANSLATORS: After a number, as in "5 minutes". Give every form and abbreviation. */
TYPED(UNIT, TYPED_UNIT_SECONDS, "seconds")
TYPED(UNIT, TYPED_UNIT_MINUTES, "minutes")
TYPED(UNIT, TYPED_UNIT_HOURS, "hours")
TYPED(UNIT, TYPED_UNIT_DAYS, "days")

/* TRANSLATORS: Whole messages that people say to the bot, in all their common forms. These may have
 * several words. "how" stands for every way to ask how the game is played. */
TYPED(REMARK, TYPED_REMARK_HELLO, "hello")
TYPED(REMARK, TYPED_REMARK_HOW, "how")
TYPED(REMARK, TYPED_REMARK_LETS_PLAY, "lets play")
TYPED(REMARK, TYPED_REMARK_AGAIN, "again")
TYPED(REMARK, TYPED_REMARK_TEACH_ME, "teach me")
TYPED(REMARK, TYPED_REMARK_WHO_IS_AHEAD, "who is ahead")
TYPED(REMARK, TYPED_REMARK_GOOD_GAME, "good game")
TYPED(REMARK, TYPED_REMARK_THANKS, "thanks")
TYPED(REMARK, TYPED_REMARK_YES, "yes")
TYPED(REMARK, TYPED_REMARK_NO, "no")
/* TRANSLATORS: People say this of anything, so it answers only the message that it replies to. */
TYPED(REMARK, TYPED_REMARK_OKAY, "okay")

/* TRANSLATORS: What may end a command without changing it: please, thanks, good luck. */
TYPED(COURTESY, TYPED_COURTESY_PLEASE, "please")
