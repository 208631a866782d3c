/* Accounts, seat codes, settings and names. */

/* Linking and forgetting */
PLURAL(SAY_LINK_CODE,
    "Within {count} minute, send me the line below from your other account, in a direct chat. The "
    "two then become one player, for good. Show it to nobody: whoever sends it can play as "
    "you.\n"
    "{direct_prefix}link {code}",
    "Within {count} minutes, send me the line below from your other account, in a direct chat. "
    "The two then become one player, for good. Show it to nobody: whoever sends it can play as "
    "you.\n"
    "{direct_prefix}link {code}")
SENTENCE(SAY_LINK_HOW,
    "that is not a code. Write {prefix}link by itself to get one, and send that from your other "
    "account.")
SENTENCE(SAY_LINK_IN_PRIVATE,
    "accounts are linked in a direct chat with me, where nobody else sees the code.")
SENTENCE(SAY_LINK_EXPOSED,
    "accounts are linked in a direct chat with me, where nobody else sees the code. Others have "
    "seen that code, so it no longer works.")
SENTENCE(SAY_LINK_FLEETING,
    "this room cannot prove who you are. Write to me from your account itself.")
SENTENCE(SAY_LINK_LOG_IN, "a nick does not prove who you are. Log in to an account first.")
SENTENCE(SAY_LINK_WRONG,
    "that is not a link code of mine, or it is used or too old. Send {prefix}link from your other "
    "account for a new one.")
SENTENCE(SAY_LINK_SAME, "that code is from this same player. Send it from your other account.")
SENTENCE(SAY_LINK_OPPONENTS, "these two accounts are opponents in {game}. End that first.")
SENTENCE(SAY_LINKED,
    "you and {list} are now one player, with the same games and rating.\n"
    "If that is not you, someone else can now play as you, and see your private games. Only "
    "{prefix}forget stops that, and it erases you both.")
SENTENCE(SAY_LINKED_ELSEWHERE,
    "You sent a link code in another chat: you and {list} are now one player.\n"
    "If that is not you, someone else can now play as you, and see your private games. Only "
    "{prefix}forget stops that, and it erases you both.")
SENTENCE(SAY_LINK_USED,
    "Your link code was used: you and {list} are now one player.\n"
    "If that is not you, someone else can now play as you, and see your private games. Only "
    "{prefix}forget stops that, and it erases you both.")
PLURAL(SAY_CONFIRM_FORGET,
    "this resigns your games, and erases your name, linked accounts, rating and settings for "
    "good. To go on, write {prefix}forget yes within {count} minute.",
    "this resigns your games, and erases your name, linked accounts, rating and settings for "
    "good. To go on, write {prefix}forget yes within {count} minutes.")
SENTENCE(SAY_NOT_FORGOTTEN,
    "nothing is erased. To have me erase all that I know of you, write {prefix}forget by itself.")
SENTENCE(SAY_FORGOTTEN, "done: I have forgotten you. Your next command starts afresh.")
SENTENCE(SAY_FORMER_PLAYER, "a former player")

/* Blocking */
SENTENCE(SAY_BLOCKED,
    "you have blocked {name}: no challenge or talk of theirs will reach you. {prefix}unblock and "
    "that name undoes it.")
SENTENCE(SAY_BLOCKED_AN_ENTRANT,
    "You are both in a tournament, so you forfeit any game against them that has yet to begin.")
SENTENCE(SAY_BLOCK_WHOM, "nobody has challenged you here lately. Add a name, as in {prefix}block bob")
SENTENCE(SAY_BLOCK_UNKNOWN,
    "nobody of that name is here, or has lately played you or written to you. Give their address.")
SENTENCE(SAY_BLOCK_ADDRESS_IN_PRIVATE,
    "this room hides addresses. Give a nick here, or send me {prefix}{command} and the address in a "
    "direct chat.")
SENTENCE(SAY_BLOCK_THE_BOT, "I write only about your own games and commands, so I am never blocked.")
SENTENCE(SAY_BLOCK_YOURSELF, "that is you. Name someone else.")
PLURAL(SAY_TOO_MANY_BLOCKS,
    "you have blocked {count} person, which is the limit. {prefix}unblock one first.",
    "you have blocked {count} people, which is the limit. {prefix}unblock one first.")
SENTENCE(SAY_UNBLOCKED, "{name} is no longer blocked.")
SENTENCE(SAY_UNBLOCK_WHOM,
    "name someone whom you have blocked. In a direct chat, {prefix}unblock by itself lists them.")
SENTENCE(SAY_UNBLOCK_WHICH, "name one of those whom you have blocked: {list}.")
SENTENCE(SAY_NOBODY_BLOCKED, "you have blocked nobody.")
SENTENCE(SAY_BLOCKED_BY, "{name} takes no games from you. {prefix}play starts one against me.")
SENTENCE(SAY_BLOCKED_BY_YOU, "you have blocked {name}. {prefix}unblock them first.")

/* Seats */
SENTENCE(SAY_NOT_THROUGH_A_BRIDGE,
    "I cannot reach you privately through a bridge, so I can give you no code or sign-in link.")
SENTENCE(SAY_SEAT_CODE,
    "The room cannot prove to me who you are once you or I leave it. To get your games back then, "
    "whisper me this, and show it to nobody:\n"
    "{prefix}seat {code}")
SENTENCE(SAY_SEAT_CODE_FOR_NICK,
    "You are not logged in to an account, so I know you only until you or I disconnect. To get "
    "your games back then, send me this privately, and show it to nobody:\n"
    "{prefix}seat {code}")
SENTENCE(SAY_SHUT_OUT,
    "my private message did not reach you, since your user mode (+g or +R) refuses it. Lift that "
    "or /accept {name}, and then write to me privately. Until then {prefix}board shows your game "
    "here.")
SENTENCE(SAY_SHUT_OUT_WITH_CODE,
    "my private message did not reach you, since your user mode (+g or +R) refuses it. It had the "
    "code that gets your games back after you disconnect. Lift the mode or /accept {name}, and "
    "then ask for a new one with {prefix}seat. Until then {prefix}board shows your game "
    "here.")
SENTENCE(SAY_SEAT_NOT_NEEDED, "you need no code: this chat proves who you are.")
SENTENCE(SAY_SEAT_BY_ADDRESS,
    "you need no code: I know your address, so a direct chat reaches your games.")
SENTENCE(SAY_SEAT_HOW,
    "whisper me {direct_prefix}seat and the code that I gave you when you began to play.")
SENTENCE(SAY_SEAT_HOW_FOR_NICK,
    "send me {direct_prefix}seat and the code that I gave you, privately.")
SENTENCE(SAY_SEAT_SENT, "I am sending you a new code privately, and the old one no longer works.")
SENTENCE(SAY_SEAT_WHISPERED,
    "I am whispering you a new code, and the old one no longer works. If none comes, this room "
    "forbids whispers: ask a moderator.")
SENTENCE(SAY_SEAT_WRONG,
    "that is not a seat code of mine, or it has been used. Try the newest one.")
SENTENCE(SAY_SEAT_ELSEWHERE,
    "that code works only where I gave it. If that was in a room, send it to me privately through "
    "that room.")
SENTENCE(SAY_SEAT_ELSEWHERE_AND_EXPOSED,
    "that code works only where I gave it. If that was in a room, send it to me privately through "
    "that room. Do it now: until then, anyone who saw it here can take your seats.")
SENTENCE(SAY_SEAT_OPPONENT, "that code is your opponent's, and you cannot hold both seats.")
SENTENCE(SAY_SEAT_RESTORED, "your seats are yours again, and that code is spent. Open: {list}.")
SENTENCE(SAY_SEAT_RESTORED_NO_GAMES,
    "your seats are yours again, and that code is spent. Open: none.")

/* Settings and names */
SENTENCE(SAY_SETTINGS, "Settings here (change one with {prefix}set style text):")
SENTENCE(SAY_NO_SUCH_SETTING,
    "the settings are style, language, boards, bare, buttons, prefix, state and lock. {prefix}set "
    "shows them. The styles are {list}, as in {prefix}set style text")
SENTENCE(SAY_STYLES, "the styles are {list}, as in {prefix}set style text")
SENTENCE(SAY_STYLE_FLOODS,
    "that style would flood this room. Choose compact or words here, or any in a direct chat.")
SENTENCE(SAY_STYLE_SET, "boards here are now in the {text} style.")
SENTENCE(SAY_STYLE_PICTURED,
    "boards here are now in the image style. If your app does not show them, {prefix}set emoji "
    "brings the text back.")
SENTENCE(SAY_NO_PICTURES, "I cannot send pictures here, so boards will come as emoji.")
SENTENCE(SAY_LANGUAGES, "I speak {list}. Choose one, as in {prefix}set language {code}")
/* TRANSLATORS: Name your own language here and in the next, in place of English. */
SENTENCE(SAY_LANGUAGE_SET, "I now speak English here.")
/* TRANSLATORS: For someone who writes your language in a chat that is set to another. */
SENTENCE(SAY_LANGUAGE_OFFERED, "I speak English too. To choose it, send {prefix}set language {code}")
/* TRANSLATORS: Said when your language is chosen. If a person made the translation, say that. */
SENTENCE(SAY_TRANSLATED,
    "A language model made this translation. The English commands work too.")
SENTENCE(SAY_BAD_PREFIX,
    "a prefix is up to 8 ASCII characters that end in a mark, such as ? or u! but not # or >")
SENTENCE(SAY_PREFIX_SET, "commands here now begin with that, as in {prefix}help")
SENTENCE(SAY_MODERATORS_ONLY, "only this room's moderators can change that.")
SENTENCE(SAY_ON_OR_OFF, "that is {prefix}set {text} on or {prefix}set {text} off")
SENTENCE(SAY_SETTING_IS_FOR_ROOMS, "that setting is for rooms, and is not needed here.")
SENTENCE(SAY_BARE_ON, "the player on turn can now move here with just a cell, as in 42.")
SENTENCE(SAY_BARE_OFF, "moves here need the prefix again, as in {prefix}42, or a reply to the board.")
SENTENCE(SAY_LOCKED, "only moderators can now change this room's style and language.")
SENTENCE(SAY_UNLOCKED, "anyone can now change this room's style and language.")
SENTENCE(SAY_STATE_ALWAYS, "boards here always carry their state.")
SENTENCE(SAY_STATE_NEVER, "this network cannot carry a board's state.")
SENTENCE(SAY_STATE_ON, "boards here now carry their state as JSON, for programs.")
SENTENCE(SAY_STATE_OFF, "boards here no longer carry their state as JSON.")
SENTENCE(SAY_BOARDS_CHOICES, "that is {prefix}set boards all, edit, thread or results")
SENTENCE(SAY_BOARDS_ALL, "every move here now brings a new board.")
SENTENCE(SAY_BOARDS_EDIT,
    "each game here now has one board, which I edit, and a line for each turn. A fresh board "
    "comes when it has scrolled up.")
SENTENCE(SAY_BOARDS_RESULTS,
    "I now send players their boards in private. Only the start and the result come here.")
SENTENCE(SAY_BOARDS_RESULTS_LATER,
    "I now send players their boards in private. Only the start and the result come here, but games "
    "that are on a clock now are finished here.")
SENTENCE(SAY_CANNOT_EDIT,
    "this network cannot edit messages, so every move still brings a new board.")
SENTENCE(SAY_RESULTS_ARE_FOR_ROOMS, "that is for rooms. Here, choose all or edit.")
SENTENCE(SAY_NAMESAKE, "{name} 2")
SENTENCE(SAY_ALSO_KNOWN_AS, "{name} ({other})")
SENTENCE(SAY_YOUR_NAME, "you are shown as {name}. {prefix}name and a new name changes that.")
SENTENCE(SAY_NAME_SET, "you are now shown as {name}.")
SENTENCE(SAY_NAME_TAKEN, "that name is someone else's. Choose one that does not look like it.")
SENTENCE(SAY_NAME_RESERVED, "I use those words myself where a name would stand. Choose others.")
PLURAL(SAY_BAD_NAME,
    "a name has 1 to {count} visible character.",
    "a name has 1 to {count} visible characters.")
