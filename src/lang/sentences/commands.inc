/* Answers that any command may get, and those to admins. */

/* Any command */
SENTENCE(SAY_UNCLEAR,
    "that is not a command, so nothing happened. {prefix}play starts a game, {prefix}move 42 "
    "moves, {prefix}help lists the rest.")
SENTENCE(SAY_DOUBTFUL,
    "I took that for talk, so nothing happened. The command is {prefix}{command}")
SENTENCE(SAY_COMMAND_BURIED,
    "a command counts only at the start of a message, so send {prefix}{command} again by itself.")
SENTENCE(SAY_SECOND_COMMAND,
    "I take one command from a message, so send {prefix}{command} again by itself.")
SENTENCE(SAY_DID_YOU_MEAN, "there is no such command. Did you mean {prefix}{command}?")
SENTENCE(SAY_TWO_COMMANDS, "that could mean {list}. Send the one that you mean.")
SENTENCE(SAY_USAGE, "that is written {prefix}{command}")
PLURAL(SAY_TOO_LONG,
    "that is too long for a command: the limit is {count} character.",
    "that is too long for a command: the limit is {count} characters.")
PLURAL(SAY_TOO_FAST,
    "that is over {count} command a minute. Moves still work; give the rest a moment.",
    "that is over {count} commands a minute. Moves still work; give the rest a moment.")
SENTENCE(SAY_NOT_ALLOWED, "this bot is private: its operator has not allowed your address.")
SENTENCE(SAY_UNPROVEN,
    "I was away when you wrote and cannot tell that it was you. Please send it again.")
SENTENCE(SAY_UNPROVEN_CODE,
    "I was away when you wrote and cannot tell that it was you. Send the code again, privately. "
    "Do it now: until then, anyone who saw it here can take your seats.")
SENTENCE(SAY_EDIT_TOO_LATE, "that command was already carried out, and an edit cannot change it.")
SENTENCE(SAY_OVERTAKEN, "a command of yours reached me only after a later one, so I left it out.")
SENTENCE(SAY_ENCRYPTED,
    "I cannot read encrypted messages. Turn off encryption for this chat, then send {prefix}help.")
SENTENCE(SAY_OTHER_CIPHER,
    "I cannot read that kind of encryption here. In a direct chat or a private group, choose "
    "OMEMO; elsewhere, turn encryption off.")
SENTENCE(SAY_DAMAGED, "I could not decrypt your message. If it was for me, please send it again.")
SENTENCE(SAY_ENCRYPTED_FOR_GOOD,
    "I cannot read encrypted messages here. Invite me to a room without encryption to play.")
SENTENCE(SAY_KEY_MISSING,
    "I was not given the key to your message, so I cannot read it. If it was for me, send it "
    "again; if that fails too, let your client share keys with unverified sessions.")
SENTENCE(SAY_NOT_SAVED,
    "I could not save the last command, so it has not taken effect. It still may, if the network "
    "brings it to me again: look at the game before you repeat it.")
SENTENCE(SAY_WAS_NOT_SAVED,
    "For a while I could not save commands. Now I can again: look at the game before you repeat "
    "one.")
SENTENCE(SAY_SERVER_IS_SLOW,
    "My server limits how fast I may send, so my answers can be late. Your clock starts only when "
    "your board has arrived.")
PLURAL(SAY_BACKLOG,
    "{count} of my messages is waiting to get through here. Until it has, only moves work, and "
    "what ends a game or quietens this chat.",
    "{count} of my messages are waiting to get through here. Until they have, only moves work, "
    "and what ends a game or quietens this chat.")

/* Finding a game */
SENTENCE(SAY_NO_SUCH_GAME, "there is no game {game} to see here. {prefix}games lists them.")
SENTENCE(SAY_GAME_DAMAGED,
    "{game} is damaged in my database, so I have set it aside for my operator. {prefix}play or "
    "{prefix}challenge starts another.")
SENTENCE(SAY_NO_SUCH_NUMBER, "no game has that number. {prefix}games lists them.")
SENTENCE(SAY_NO_GAME,
    "you have no game here. {prefix}play starts one against me, {prefix}challenge one against a "
    "person.")
SENTENCE(SAY_WATCHING,
    "you are watching {game}; it is {name}'s move. {prefix}challenge starts a game of your own.")
SENTENCE(SAY_WATCHING_BY_NICK,
    "you are watching {game}; it is {name}'s move. If you play it in a direct chat with me, go on "
    "there: this room hides addresses.")
SENTENCE(SAY_NOT_YOURS, "you are not playing in {game}.")
SENTENCE(SAY_PROVE_SEAT,
    "this room cannot show me that you are the {name} of {game}. Whisper me {direct_prefix}seat "
    "and the code that I gave you.")
SENTENCE(SAY_PROVE_NICK,
    "a nick does not prove that you are the {name} of {game}. Send me {direct_prefix}seat and the "
    "code that I gave you, privately.")
SENTENCE(SAY_NO_GAME_OR_LOST_SEAT,
    "you have no game here. {prefix}play starts one against me, {prefix}challenge one against a "
    "person. To get back one from before, send {prefix}seat and your code.")
SENTENCE(SAY_NOT_BEGUN, "game {game} has not begun: the challenge is waiting for {prefix}accept.")
SENTENCE(SAY_ALREADY_OVER, "game {game} is over. {prefix}play or {prefix}challenge starts another.")
SENTENCE(SAY_CALLED_OFF, "game {game} was called off, with no result.")
SENTENCE(SAY_ELSEWHERE, "game {game} is played elsewhere. Write there, or to me directly.")
SENTENCE(SAY_NAME_TO_END,
    "your game {game} is played elsewhere. To end it from here, write {prefix}{command} {game}")
SENTENCE(SAY_WHICH, "which one, {list}? Name it, as in {prefix}{command} {game}")
SENTENCE(SAY_WHICH_MOVE,
    "it is your move in {list}. Name the game, as in {prefix}{game} {cell}")
SENTENCE(SAY_WHICH_MOVE_OR_REPLY,
    "it is your move in {list}. Name the game, as in {prefix}{game} {cell}, or reply to its "
    "board.")

/* Admins */
SENTENCE(SAY_ADMINS_ONLY, "that is for the admins whom my operator has named.")
SENTENCE(SAY_ADMIN_UNSEEN,
    "this room does not show me who you are. An admin can ask in a direct chat.")
SENTENCE(SAY_ADMIN_ACTIONS,
    "the actions are status, leave, end, ignore and unignore. {prefix}help admin explains them.")
SENTENCE(SAY_END_WHICH, "name one game, as in {prefix}admin end #7")
SENTENCE(SAY_STATUS_UPTIME, "{text}, up for {duration}")
SENTENCE(SAY_STATUS_GAMES, "Games: {count} open of {total}")
SENTENCE(SAY_STATUS_PLAYERS, "Players: {count}")
SENTENCE(SAY_STATUS_SEARCHES, "Searches: {count}")
SENTENCE(SAY_STATUS_DATABASE, "Database: {text}")
SENTENCE(SAY_ACCOUNT_ONLINE, "{name}: online, {count} unsent")
SENTENCE(SAY_ACCOUNT_OFFLINE, "{name}: offline, {count} unsent")
SENTENCE(SAY_IGNORED, "Ignored: {list}")
SENTENCE(SAY_ENDED_BY_ADMIN, "{game} was ended by an admin, with no result.")
SENTENCE(SAY_NOT_IN_THAT_ROOM, "I am in no such room. Give its address, or ask in the room itself.")
SENTENCE(SAY_LEFT, "I am leaving it. Its games are kept, and an invitation brings me back.")
SENTENCE(SAY_LEFT_FOR_NOW,
    "I am leaving it. It is among the config's rooms, so I return at the next reload or restart.")
SENTENCE(SAY_WHOM_TO_IGNORE, "I see nobody of that name here. Mention them, or give their address.")
SENTENCE(SAY_ADMINS_ARE_HEARD, "an admin cannot be ignored.")
SENTENCE(SAY_IGNORING, "I now ignore {name} everywhere. {prefix}admin unignore undoes that.")
SENTENCE(SAY_NOT_IGNORED,
    "I ignore nobody of that name. {prefix}admin, in a direct chat, lists those I do.")

/* Names, lists and times within other sentences */
SENTENCE(SAY_TO_PERSON, "{name}: {text}")
SENTENCE(SAY_GAME_NUMBER, "{game}")
SENTENCE(SAY_CELL_NUMBER, "{cell}")
SENTENCE(SAY_SQUARE_NAME, "{square}")
SENTENCE(SAY_COMMAND, "{prefix}{command}")
SENTENCE(SAY_LIST_AND, "{list} and {text}")
SENTENCE(SAY_LIST_OR, "{list} or {text}")
PLURAL(SAY_LIST_AND_MORE,
    "{list} and {count} more",
    "{list} and {count} more")
/* TRANSLATORS: These fill each {duration} and {span}, after "in", "for" and "within" alike. Where
 * your language would inflect them, use abbreviations. */
SENTENCE(SAY_MINUTES, "{count} min")
SENTENCE(SAY_HOURS, "{count} h")
PLURAL(SAY_DAYS,
    "{count} day",
    "{count} days")
PLURAL(SAY_DAYS_AND_HOURS,
    "{count} day {total} h",
    "{count} days {total} h")
