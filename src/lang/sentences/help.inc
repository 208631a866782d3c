/* The rules, the topics of help, and the help on each command. */

/* The welcome */
SENTENCE(SAY_WELCOME,
    "Hello! I host Ultimate Tic-Tac-Toe: nine small boards in one. Win three boards in a row. The "
    "cell you play picks your opponent's next board.")
SENTENCE(SAY_WELCOME_DIRECT,
    "Type learn for a short lesson, play to play me, challenge for a friend, or help.")
SENTENCE(SAY_WELCOME_ROOM,
    "Type {prefix}challenge to play someone here, {prefix}play to play me, {prefix}learn for a "
    "short lesson, or {prefix}help.")
SENTENCE(SAY_WELCOME_PICTURES, "For boards as pictures: {prefix}set image")
SENTENCE(SAY_WELCOME_LANGUAGES, "Other languages: {prefix}set language")

/* An invitation that led nowhere */
SENTENCE(SAY_ROOM_FOR_MEMBERS,
    "I could not enter {text}: it is for members only. Make me a member, then invite me again.")
SENTENCE(SAY_ROOM_CLOSED,
    "I could not enter {text}. Check its address, password and bans, then invite me again.")

/* Answers to everyday words. In a direct chat, {prefix} is empty in these. */
SENTENCE(SAY_HELLO, "Hello!")
SENTENCE(SAY_GOOD_GAME, "Good game!")
SENTENCE(SAY_MY_PLEASURE, "My pleasure!")
SENTENCE(SAY_NOW_NOTHING,
    "Type {prefix}play to play me, {prefix}challenge to play a person, or {prefix}help.")
SENTENCE(SAY_NOW_AFTER_A_GAME,
    "Type {prefix}rematch for another, or {prefix}review to see how it went.")
SENTENCE(SAY_NOW_NOTHING_ASKED, "Nothing is waiting for your answer.")
SENTENCE(SAY_NOW_CHALLENGED,
    "You have a challenge from {name} ({game}): type {prefix}accept or {prefix}decline.")
SENTENCE(SAY_NOW_OFFERED_DRAW,
    "You are offered a draw in {game}: type {prefix}accept or {prefix}decline.")
SENTENCE(SAY_NOW_OFFERED_UNDO,
    "You are asked for a takeback in {game}: type {prefix}accept or {prefix}decline.")
SENTENCE(SAY_NOW_YOUR_MOVE, "It is your move in {game}: type {prefix}board to see it.")
SENTENCE(SAY_NOW_THEIR_MOVE, "Game {game} is waiting for your opponent's move.")
SENTENCE(SAY_NOW_UNANSWERED,
    "Your challenge {game} has no answer yet. Type {prefix}play to play me meanwhile.")
PLURAL(SAY_NOW_MORE,
    "Type {prefix}games to see {count} more.",
    "Type {prefix}games to see {count} more.")
SENTENCE(SAY_FORGET_IN_FULL, "Nothing is erased unless you type it in full: {prefix}forget yes")

/* Help */
SENTENCE(SAY_HELP, "Ultimate Tic-Tac-Toe")
SENTENCE(SAY_HELP_MORE, "{prefix}help more, {prefix}help move")
SENTENCE(SAY_HELP_EXTRAS, "More commands")
SENTENCE(SAY_HELP_TOPICS, "{prefix}help levels, clock or rating")
SENTENCE(SAY_HELP_LEVELS,
    "Add a level, as in {prefix}play easy\n"
    "random: any legal move\n"
    "easy: like a beginner\n"
    "medium: like a casual player\n"
    "hard: like a club player\n"
    "expert: as well as I can\n"
    "With none, I play {text}. Games against me are not rated.")
SENTENCE(SAY_HELP_CLOCK,
    "Add a clock to {prefix}play or {prefix}challenge; by default there is none.\n"
    "5+3: 5 minutes each, plus 3 seconds a move. Run out and you lose.\n"
    "2d: 2 days a move. I remind you once; after that your opponent may {prefix}claim.\n"
    "Clocks start once both sides have moved, and stop while I am away or your board is held up.")
SENTENCE(SAY_HELP_RATING,
    "Games between people are rated, unless you add casual or they end before each side has made "
    "5 moves. Ratings are Glicko-2 and start at 1500. A ? marks one that is still unsure, for want "
    "of recent games. Opponents who have played few other people take you no higher than 1800. See "
    "{prefix}stats and {prefix}top.")
SENTENCE(SAY_HELP_TOGETHER,
    "Usage: {prefix}play together [LEVEL] [TIME]\n"
    "The room plays me. Anyone's move is a vote, and their last one counts. I count 30 s after the "
    "first vote, or after the TIME given; sooner once all who voted last turn are in. A tie goes "
    "to the cell named first. To {prefix}resign takes a majority. It is unrated, with no hints.")
SENTENCE(SAY_HELP_DIRECT, "Here the {prefix} is optional.")
SENTENCE(SAY_HELP_COMMAND, "Usage: {prefix}{command}")
SENTENCE(SAY_HELP_ENCRYPTION,
    "Where you encrypt, so do I. I trust your devices unseen; you can check mine against these:")
SENTENCE(SAY_NO_ENCRYPTION,
    "I have no encryption keys: my operator's build or server does without.")
SENTENCE(SAY_HELP_NEAREST, "there is no such command; the nearest is {prefix}{command}.")
SENTENCE(SAY_HELP_NO_SUCH,
    "I have no help on that. {prefix}help lists the commands, and {prefix}rules explains the "
    "game.")
SENTENCE(SAY_RULES,
    "Nine small boards make one big board.\n"
    "• Three in a row wins a small board.\n"
    "• Three won boards in a row win the game.\n"
    "• The cell you play picks your opponent's board: a top-left cell sends them to the top-left "
    "board.\n"
    "• A won or full board is closed. Sent there, you may play in any open board.\n"
    "• If all boards close with no row, it is a draw.\n"
    "X starts, anywhere. Try {prefix}learn for a lesson, or {prefix}play.")

/* Each command: how it is written, its line in the list, and its explanation. */
SENTENCE(SAY_USAGE_PLAY, "play [LEVEL] [x|o|toss] [CLOCK]")
SENTENCE(SAY_SUMMARY_PLAY, "{prefix}play, {prefix}play hard: against me")
SENTENCE(SAY_DETAILS_PLAY,
    "Starts a game against me. You are X and move first, unless you add o or toss. With a name, "
    "it is the same as {prefix}challenge. See {prefix}help levels, {prefix}help clock and "
    "{prefix}help together.")

SENTENCE(SAY_USAGE_CHALLENGE, "challenge [NAME] [x|o|toss] [CLOCK] [casual]")
SENTENCE(SAY_SUMMARY_CHALLENGE, "{prefix}challenge bob: against bob")
SENTENCE(SAY_DETAILS_CHALLENGE,
    "Challenges someone in this room, or anyone if you give no name. Name someone absent by their "
    "address. In a direct chat with no name, you get a code for a friend on any network. You are "
    "X and move first, unless you add o or toss. It is rated unless casual. A challenge stands "
    "for a day. See {prefix}help clock.")

SENTENCE(SAY_USAGE_ACCEPT, "accept [NAME|#7|CODE]")
SENTENCE(SAY_SUMMARY_ACCEPT, "{prefix}accept, {prefix}decline, {prefix}cancel")
SENTENCE(SAY_DETAILS_ACCEPT,
    "Takes a challenge or an offer. If several wait, add a name or the game's number. A friend's "
    "code works in any chat that I am in.")

SENTENCE(SAY_USAGE_DECLINE, "decline [NAME|#7|CODE]")
SENTENCE(SAY_DETAILS_DECLINE, "Turns down a challenge or an offer that was made to you.")

SENTENCE(SAY_USAGE_CANCEL, "cancel [NAME|#7]")
SENTENCE(SAY_DETAILS_CANCEL,
    "Withdraws your challenge or offer, or ends a game with no result before both sides have "
    "moved.")

SENTENCE(SAY_USAGE_SEEK, "seek [CLOCK] [casual]")
SENTENCE(SAY_SUMMARY_SEEK, "{prefix}seek, {prefix}tournament: find players")
SENTENCE(SAY_DETAILS_SEEK,
    "Pairs you with the next person who wants the same, in any chat, and shows who is waiting. You "
    "play from here; they may play from a room, where others watch. It stands for a day, or 5 "
    "minutes with a clock such as 5+3. {prefix}seek off ends it. See also {prefix}notify.")

SENTENCE(SAY_USAGE_NOTIFY, "notify on|off")
SENTENCE(SAY_DETAILS_NOTIFY,
    "Tells you privately when someone is waiting for a game, at most once in 4 hours.")

SENTENCE(SAY_USAGE_TOURNAMENT, "tournament [CLOCK] [double] [casual]")
SENTENCE(SAY_SUMMARY_TOURNAMENT, "{prefix}tournament, {prefix}play together")
SENTENCE(SAY_DETAILS_TOURNAMENT,
    "Opens one in this room for 3 to 16, with you in it. Everyone plays everyone, twice if double. "
    "People {prefix}join, and you or a moderator send {prefix}tournament start or "
    "{prefix}tournament cancel.\n"
    "With 5+3, the default, each round starts by itself. With a clock such as 2d, all games start "
    "at once. Boards come privately. There are no takebacks, and whoever does not show up is "
    "withdrawn. See also {prefix}standings and {prefix}leave.")

SENTENCE(SAY_USAGE_JOIN, "join")
SENTENCE(SAY_DETAILS_JOIN,
    "Signs you up for this room's tournament, or brings you back into one that you have left.")

SENTENCE(SAY_USAGE_LEAVE, "leave")
SENTENCE(SAY_DETAILS_LEAVE,
    "Takes you out of the tournament. You lose the games that you have running. Unless you have "
    "played half of your games, none of them counts.")

SENTENCE(SAY_USAGE_STANDINGS, "standings")
SENTENCE(SAY_DETAILS_STANDINGS,
    "Shows the tournament's table. A win is 1 point and a draw ½. The tiebreak adds up the points "
    "of those whom you beat, and half of those with whom you drew.")

SENTENCE(SAY_USAGE_MOVE, "move [#7] CELL")
SENTENCE(SAY_SUMMARY_MOVE, "{prefix}move 42 or {prefix}42: play a cell")
SENTENCE(SAY_DETAILS_MOVE,
    "Each board shows the numbers of the cells you may play.\n"
    "By number: {prefix}move 42, {prefix}m 42, {prefix}42\n"
    "By direction: {prefix}move sw, {prefix}move bottom left, {prefix}move ↙️\n"
    "With a free choice, board then cell: {prefix}move c sw\n"
    "In several games, add #7.")
SENTENCE(SAY_TAPPING_MOVE, "Or reply to the board, or react to it with an arrow; ⏺️ is the centre.")

SENTENCE(SAY_USAGE_BOARD, "board [#7]")
SENTENCE(SAY_SUMMARY_BOARD, "{prefix}board: show it again")
SENTENCE(SAY_DETAILS_BOARD,
    "Shows your game, or the latest one here. With a number, shows any game that is not private, "
    "finished ones too.")

SENTENCE(SAY_USAGE_GAMES, "games")
SENTENCE(SAY_SUMMARY_GAMES, "{prefix}games: what is being played")
SENTENCE(SAY_DETAILS_GAMES, "Lists the games and challenges here, and yours everywhere.")

SENTENCE(SAY_USAGE_RESIGN, "resign [#7]")
SENTENCE(SAY_SUMMARY_RESIGN, "{prefix}resign, {prefix}draw, {prefix}undo, {prefix}rematch")
SENTENCE(SAY_DETAILS_RESIGN,
    "Gives up your game: your opponent wins. No rating changes until each side has made 5 moves. "
    "Before both have moved, {prefix}cancel ends it with no result at all.")

SENTENCE(SAY_USAGE_DRAW, "draw [#7]")
SENTENCE(SAY_DETAILS_DRAW,
    "Offers a draw, or takes one that is offered. An offer lasts until it is answered or someone "
    "moves. I agree at once, unless I am winning.")

SENTENCE(SAY_USAGE_UNDO, "undo [#7]")
SENTENCE(SAY_DETAILS_UNDO,
    "Asks to take back your last move, and any reply to it. I agree at once. Time is not given "
    "back.")

SENTENCE(SAY_USAGE_REMATCH, "rematch [#7]")
SENTENCE(SAY_DETAILS_REMATCH,
    "Offers your last opponent another game on the same terms, with sides swapped; or takes their "
    "offer.")

SENTENCE(SAY_USAGE_SET, "set [SETTING VALUE]")
SENTENCE(SAY_SUMMARY_SET, "{prefix}set style, {prefix}set language")
SENTENCE(SAY_DETAILS_SET,
    "In a room, all but the first two are for moderators.\n"
    "• style: {list} (for screen readers)\n"
    "• language: such as en or es\n"
    "• boards: all, edit (in place), thread, or results (play in private)\n"
    "• bare: on lets 42 alone be a move\n"
    "• buttons: on adds arrows to tap\n"
    "• prefix: how commands begin\n"
    "• state: on adds JSON, for programs\n"
    "• lock: on locks the first two")

SENTENCE(SAY_USAGE_HINT, "hint [#7]")
SENTENCE(SAY_SUMMARY_HINT, "{prefix}hint, {prefix}review, {prefix}retry, {prefix}puzzle")
SENTENCE(SAY_DETAILS_HINT,
    "Suggests a move on your turn, and says how you stand. It works against me, in casual games "
    "and in puzzles, but never in a rated game. If you are only watching, it says who is ahead.")

SENTENCE(SAY_USAGE_REVIEW, "review [#7]")
SENTENCE(SAY_DETAILS_REVIEW,
    "Goes over a finished game, by default your last: how the chances went, the moves that cost "
    "you most and why, and the board before the worst. A draw counts as half a win, so 50% is even.")

SENTENCE(SAY_USAGE_RETRY, "retry [#7] [MOVE]")
SENTENCE(SAY_DETAILS_RETRY,
    "Lets you play on against me from just before your worst move in a finished game, or before "
    "the move with that number. I say whether your new move is better. It is not rated.")

SENTENCE(SAY_USAGE_AHEAD, "ahead [#7]")
SENTENCE(SAY_DETAILS_AHEAD,
    "Says who is ahead in a casual game or one against me, and names no move. It never works in a "
    "rated game or a tournament.")

SENTENCE(SAY_USAGE_LEARN, "learn")
SENTENCE(SAY_DETAILS_LEARN,
    "Teaches the game in six moves, which take about two minutes. {prefix}hint helps if you are stuck.")

SENTENCE(SAY_USAGE_PUZZLE, "puzzle [LEVEL]")
SENTENCE(SAY_DETAILS_PUZZLE,
    "Sets you a position with a forced win, to play out as in a game. They get longer as you "
    "solve them. To choose, add easy, medium, hard, expert or a number of moves. {prefix}hint "
    "gives the next move, and {prefix}resign the rest.")

SENTENCE(SAY_USAGE_CLAIM, "claim [#7]")
SENTENCE(SAY_SUMMARY_CLAIM, "{prefix}claim: win if they stay away")
SENTENCE(SAY_DETAILS_CLAIM,
    "Wins a game whose other player is out of time on a clock such as 2d, or has not moved for 7 "
    "days in a game with no clock. After 30 days with no move, a game ends with no result.")

SENTENCE(SAY_USAGE_WATCH, "watch #7")
SENTENCE(SAY_SUMMARY_WATCH, "{prefix}watch #7, {prefix}unwatch, {prefix}open")
SENTENCE(SAY_DETAILS_WATCH,
    "Shows a game here from now on, wherever it is played. Watch your own in a direct chat to "
    "play it from there. In a room, for moderators.")

SENTENCE(SAY_USAGE_UNWATCH, "unwatch [#7]")
SENTENCE(SAY_DETAILS_UNWATCH,
    "Stops showing a game that is only watched here. In a room, for moderators.")

SENTENCE(SAY_USAGE_OPEN, "open [#7]")
SENTENCE(SAY_DETAILS_OPEN,
    "Lets anyone find and watch a game, once both players have said so.")

SENTENCE(SAY_USAGE_SAY, "say [#7] TEXT")
SENTENCE(SAY_SUMMARY_SAY, "{prefix}say hi: to a game's other chats")
SENTENCE(SAY_DETAILS_SAY,
    "Passes your words, under your name, to the game's other rooms and chats. {prefix}mute stops "
    "such talk here.")

SENTENCE(SAY_USAGE_MUTE, "mute")
SENTENCE(SAY_DETAILS_MUTE,
    "Stops passing on to this chat what people {prefix}say elsewhere, in every game. "
    "{prefix}unmute undoes it.")

SENTENCE(SAY_USAGE_UNMUTE, "unmute")
SENTENCE(SAY_DETAILS_UNMUTE,
    "Lets this chat hear again what people {prefix}say elsewhere. In a room, for moderators.")

SENTENCE(SAY_USAGE_BLOCK, "block [NAME|ADDRESS]")
SENTENCE(SAY_SUMMARY_BLOCK, "{prefix}block bob, {prefix}unblock, {prefix}mute")
SENTENCE(SAY_DETAILS_BLOCK,
    "Stops someone's challenges and what they {prefix}say from reaching you; with no name, whoever "
    "last challenged you. I never pair you two, so in a tournament you forfeit that game. Games "
    "that have begun go on. In a room that hides addresses, block the nick there too.")

SENTENCE(SAY_USAGE_UNBLOCK, "unblock NAME")
SENTENCE(SAY_DETAILS_UNBLOCK,
    "Undoes a {prefix}block. With no name, in a direct chat, it lists whom you have blocked.")

SENTENCE(SAY_USAGE_END, "end #7")
SENTENCE(SAY_SUMMARY_END, "{prefix}end #7: for moderators")
SENTENCE(SAY_DETAILS_END,
    "For a room's moderators. Ends a game or challenge of this room with no result, or stops one "
    "from elsewhere coming here. It does not work on a rated game of your own.")

SENTENCE(SAY_USAGE_STATS, "stats [NAME]")
SENTENCE(SAY_SUMMARY_STATS, "{prefix}stats, {prefix}top, {prefix}history")
SENTENCE(SAY_DETAILS_STATS,
    "Shows your rating and results, and how you stand against recent opponents. With a name: that "
    "player's, and how they stand against you.")

SENTENCE(SAY_USAGE_TOP, "top [week|month]")
SENTENCE(SAY_DETAILS_TOP,
    "Lists the ten best ratings of those who have had a rated game here. With week or month, it "
    "lists the points won here in the last 7 or 30 days: casual games count, and forfeits do not. "
    "See {prefix}help rating.")

SENTENCE(SAY_USAGE_HISTORY, "history [#7] [NAME]")
SENTENCE(SAY_DETAILS_HISTORY,
    "Lists your last finished games, or someone's. With a number, those from before that game.")

SENTENCE(SAY_USAGE_REPLAY, "replay #7 [MOVE]")
SENTENCE(SAY_SUMMARY_REPLAY, "{prefix}replay #7 12, {prefix}export #7")
SENTENCE(SAY_DETAILS_REPLAY,
    "Shows a game as it stood after so many moves; with no second number, its end and all its "
    "moves. It also takes a record from {prefix}export.")

SENTENCE(SAY_USAGE_EXPORT, "export #7")
SENTENCE(SAY_DETAILS_EXPORT,
    "Gives a game as one line of text. Send me that line, here or on any utttd, to replay it.")

SENTENCE(SAY_USAGE_UTTT, "uttt 1 ... moves=40,36 [MOVE]")
SENTENCE(SAY_DETAILS_UTTT,
    "A record from {prefix}export begins with this word. Send me the whole line, and I replay it.")

SENTENCE(SAY_USAGE_LINK, "link [CODE]")
SENTENCE(SAY_SUMMARY_LINK, "{prefix}link: join your two accounts")
SENTENCE(SAY_DETAILS_LINK,
    "Makes two accounts one player, for good, with the same games and rating. Ask for a code in a "
    "direct chat from one, and send it from the other. Never send a code that someone else gave "
    "you: they could then play as you.")

SENTENCE(SAY_USAGE_FORGET, "forget [yes]")
SENTENCE(SAY_SUMMARY_FORGET, "{prefix}forget: erase yourself")
SENTENCE(SAY_DETAILS_FORGET,
    "Erases your name, accounts, rating and settings, after asking. Your games stay in your "
    "opponents' histories, without your name. The keys of encrypted chats stay until they expire.")

SENTENCE(SAY_USAGE_NAME, "name NAME")
SENTENCE(SAY_SUMMARY_NAME, "{prefix}name Ann: how you are shown")
SENTENCE(SAY_DETAILS_NAME,
    "Sets the name shown for you in every game. It cannot look like someone else's. People still "
    "challenge you by your name in the room.")

SENTENCE(SAY_USAGE_SEAT, "seat [CODE]")
SENTENCE(SAY_SUMMARY_SEAT, "{prefix}seat CODE: reclaim a game")
SENTENCE(SAY_DETAILS_SEAT,
    "Where I cannot be sure who you are once you leave, I send you a code privately. Send it back "
    "the same way to get your games again. With no code, I give you a new one.")

SENTENCE(SAY_USAGE_ADMIN, "admin [ACTION]")
SENTENCE(SAY_DETAILS_ADMIN,
    "For the admins in my config.\n"
    "status: how I am\n"
    "leave [ROOM]: this one, or another\n"
    "end #7: any game, with no result\n"
    "ignore NAME: their commands and invitations; an address does too\n"
    "unignore NAME: hear them again")

SENTENCE(SAY_USAGE_RULES, "rules")
SENTENCE(SAY_SUMMARY_RULES, "{prefix}learn, {prefix}rules: how to play")
SENTENCE(SAY_DETAILS_RULES, "Explains the game.")

SENTENCE(SAY_USAGE_HELP, "help [COMMAND]")
SENTENCE(SAY_DETAILS_HELP,
    "Lists the commands, or explains one. Other topics: more, levels, clock, rating, together, "
    "encryption.")
