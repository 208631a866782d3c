/* Rooms that keep their games out of sight, and moving by a tap. */

/* Where a game is played */
SENTENCE(SAY_PLAY_BY_INVITATION, "Accept my invitation to a direct chat, and play there.")
SENTENCE(SAY_PLAY_IN_DIRECT_CHAT, "Your board is in your direct chat with me. Play there.")
SENTENCE(SAY_PLAY_IN_WHISPERS,
    "Your board comes as a private message through this room. Play by answering it.")
SENTENCE(SAY_PLAY_BY_PRIVATE_MESSAGE, "Your board comes in a private message. Play there.")
SENTENCE(SAY_PLAY_ON_REQUEST, "Send me the word board in a direct chat, and play there.")
SENTENCE(SAY_PLAY_IN_THREAD, "The board is in this message's thread. Play there.")
SENTENCE(SAY_ONLY_THE_RESULT, "Only the result comes here, but {prefix}board {game} shows the game.")
/* TRANSLATORS: {text} is one of the sentences above. */
SENTENCE(SAY_OPPONENT_BANNED, "your opponent is banned here, so {game} goes on in private. {text}")

/* The settings */
SENTENCE(SAY_QUIETER_WAY,
    "Too many boards? A moderator can send {prefix}set boards results to move games into private "
    "chats.")
SENTENCE(SAY_QUIETER_WAYS,
    "Too many boards? A moderator can send {prefix}set boards results to move games into private "
    "chats, or {prefix}set boards thread to give each a thread.")
SENTENCE(SAY_BOARDS_THREAD,
    "each new game here now gets a thread. Only its start and result come to the room.")
SENTENCE(SAY_NO_THREADS,
    "I cannot open threads on this network. {prefix}set boards results also keeps a room quiet.")

/* Buttons */
SENTENCE(SAY_BUTTONS_ON, "I now put the legal arrows under each board. Tap one to move. On a free move, tap a board and then a cell.")
SENTENCE(SAY_BUTTONS_LATER,
    "buttons are on, but I leave them out while the server limits how fast I send. You can still "
    "react with an arrow.")
SENTENCE(SAY_BUTTONS_OFF, "I no longer put arrows under the boards.")
SENTENCE(SAY_NO_BUTTONS, "this network has no reactions, so it cannot have buttons.")
SENTENCE(SAY_NOW_THE_CELL,
    "{name}: which cell of the {board} board in {game}? Put its arrow on this message.")
SENTENCE(SAY_TAPPED_CLOSED_BOARD, "the {board} board is closed. Choose an open one.")
