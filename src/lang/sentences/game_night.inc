/* Seeks, tournaments, games that a room plays together, and tables of points. */

SENTENCE(SAY_SECONDS, "{count} s")

/* Seeks */
SENTENCE(SAY_NO_CLOCK, "no clock")
SENTENCE(SAY_SEEKING,
    "you play the next person who seeks the same ({terms}) within {span}.")
SENTENCE(SAY_OTHERS_WAIT, "Also waiting:")
SENTENCE(SAY_WAITING, "• {name} ({terms}): {prefix}{command}")
SENTENCE(SAY_SEEK_FOR_ONLOOKERS, "Anyone here can take it with {prefix}{command}")
SENTENCE(SAY_SEEK_MEANWHILE,
    "Type {prefix}play to play me meanwhile, or {prefix}seek off to stop waiting.")
SENTENCE(SAY_SEEK_EXPIRED,
    "nobody came, so your seek has ended. Type {prefix}{command} to wait again, or {prefix}notify "
    "on to hear when someone else does.")
SENTENCE(SAY_SEEK_CAME_LATE,
    "your seek reached me too late. If you are still there, send it again.")
SENTENCE(SAY_SEEK_WITHDRAWN, "you are no longer waiting for an opponent.")
SENTENCE(SAY_NOT_SEEKING, "you are not waiting for an opponent. {prefix}seek finds you one.")
SENTENCE(SAY_SOMEONE_WAITS,
    "Someone is waiting for a game: {name} ({terms}). Type {prefix}{command} to play, or "
    "{prefix}notify off to hear no more of these.")
SENTENCE(SAY_NOTIFY_ON,
    "I will tell you privately when someone is waiting for a game, at most once in {span}. "
    "{prefix}notify off stops that.")
SENTENCE(SAY_NOTIFY_OFF,
    "I will not tell you when someone is waiting for a game. {prefix}notify on changes that.")
SENTENCE(SAY_NOTIFY_NEEDS_CHAT,
    "I cannot reach you privately from here. Send me notify on in a direct chat.")

/* Signing up for a tournament */
SENTENCE(SAY_TOURNAMENT_OPENED, "A tournament by {name}: everyone plays everyone ({terms}).")
SENTENCE(SAY_TOURNAMENT_OPENED_DOUBLE,
    "A tournament by {name}: everyone plays everyone twice ({terms}).")
SENTENCE(SAY_HOW_TO_JOIN, "To play, type {prefix}join")
SENTENCE(SAY_HOW_TO_JOIN_OR_REACT, "To play, type {prefix}join or put 👍 on this.")
SENTENCE(SAY_HOW_TO_START,
    "{name} plays too, and types {prefix}tournament start once {count} or more are in.")
SENTENCE(SAY_TOURNAMENT_PAGE, "Table and live boards: {link}")
PLURAL(SAY_JOINED,
    "Signed up: {name}. That makes {count} player.",
    "Signed up: {name}. That makes {count} players.")
SENTENCE(SAY_JOINED_AGAIN, "Back in the tournament from the next round: {name}.")
SENTENCE(SAY_LEFT_TOURNAMENT, "No longer in the tournament: {name}.")
SENTENCE(SAY_YOU_ARE_IN, "you are in the tournament.")
SENTENCE(SAY_YOU_ARE_OUT, "you have left the tournament.")
SENTENCE(SAY_SIGNED_UP, "Signed up: {list}.")
SENTENCE(SAY_STILL_OPEN, "Others can still {prefix}join. It begins with {prefix}tournament start")
SENTENCE(SAY_IN_ALREADY, "you are in the tournament already. {prefix}standings shows who else is.")
SENTENCE(SAY_NOT_IN_TOURNAMENT, "you are not in the tournament.")
SENTENCE(SAY_TOURNAMENT_FULL, "the tournament is full: it has its {count} players.")
SENTENCE(SAY_TOO_LATE_TO_JOIN, "it is too late to join: the tournament's games are already set.")
SENTENCE(SAY_JOIN_IN_ITS_ROOM, "only people in the tournament's room can join it.")
SENTENCE(SAY_NO_TOURNAMENT, "no tournament is on here. {prefix}tournament opens one.")
SENTENCE(SAY_NO_TOURNAMENT_NEAR,
    "no such tournament is on in a room of yours. Open one there with {prefix}tournament")
SENTENCE(SAY_WHICH_TOURNAMENT,
    "more than one of your rooms has a tournament, so send that in the room that you mean.")
SENTENCE(SAY_TOURNAMENT_IS_FOR_ROOMS,
    "a tournament needs a room, so open it in one. Here, {prefix}seek finds you an opponent.")
SENTENCE(SAY_TOURNAMENT_IS_OPEN,
    "a tournament is open here already. {prefix}join it, or see {prefix}standings.")
SENTENCE(SAY_TOURNAMENT_RUNS, "the tournament is under way. {prefix}standings shows it.")
SENTENCE(SAY_ONLY_THE_OPENER,
    "only whoever opened the tournament, or a moderator in its room, can do that.")
SENTENCE(SAY_ONLY_THE_OPENER_BY_SEAT,
    "only whoever opened the tournament, or a moderator in its room, can do that. If that was you "
    "before a reconnect, send me {direct_prefix}seat and your code, privately.")
SENTENCE(SAY_ENTRANT_HAS_YOUR_NAME,
    "your name is on the list already. If that was you before a reconnect, send me "
    "{direct_prefix}seat and your code, privately, to be one player again.")
SENTENCE(SAY_TOO_FEW_ENTRANTS,
    "a tournament needs at least {count} players, and this one has {total}. Others can "
    "{prefix}join.")
SENTENCE(SAY_TOURNAMENT_CANCELLED, "The tournament is cancelled.")
SENTENCE(SAY_TOURNAMENT_EXPIRED, "The tournament is cancelled, since nobody started it.")
SENTENCE(SAY_ITS_GAMES_GO_ON, "Games in which both sides have moved go on as ordinary ones.")

/* Playing it */
SENTENCE(SAY_TERMS_TOURNAMENT, "tournament")
SENTENCE(SAY_ROUND, "Round {count} of {total}:")
SENTENCE(SAY_ALL_GAMES_BEGIN, "All of the tournament's games begin now.")
SENTENCE(SAY_TOURNAMENT_GAME, "{game} {name} (X) v {other} (O)")
PLURAL(SAY_MANY_GAMES_RUN,
    "{count} game is running. {prefix}games lists yours.",
    "{count} games are running. {prefix}games lists yours.")
SENTENCE(SAY_BYE, "{name} has this round off.")
SENTENCE(SAY_OPPONENT_HAS_LEFT, "{name} has this round off, since {other} has left.")
SENTENCE(SAY_WALKOVER, "{name} and {other} do not play. The point goes to {name}.")
SENTENCE(SAY_NOT_PLAYED, "{name} and {other} do not play, and neither scores.")
SENTENCE(SAY_SHOW_UP, "You can also move here. Whoever makes no first move in {span} forfeits.")
SENTENCE(SAY_TIME_TO_SHOW_UP, "{side} has {span} for a first move.")
SENTENCE(SAY_FORFEITED, "{side} did not play.")
SENTENCE(SAY_WON_BY_FORFEIT, "{name} ({side}) wins by forfeit.")
SENTENCE(SAY_RESULT_WON, "{game} {name} beat {other}.")
SENTENCE(SAY_RESULT_DRAWN, "{game} {name} and {other} drew.")
SENTENCE(SAY_RESULT_FORFEITED, "{game} {name} wins by forfeit: {other} did not play.")
SENTENCE(SAY_RESULT_VOID, "{game} has no result, so neither {name} nor {other} scores.")
SENTENCE(SAY_WITHDRAWN, "I have withdrawn {name}.")
SENTENCE(SAY_WITHDRAWN_FOR_NOW,
    "I have withdrawn {name}, who can {prefix}join again while rounds remain.")
SENTENCE(SAY_NO_TAKEBACKS_IN_TOURNAMENT, "there are no takebacks in a tournament.")
SENTENCE(SAY_NO_HINTS_IN_TOURNAMENT,
    "there are no hints in a tournament. {prefix}review goes over {game} afterwards.")
SENTENCE(SAY_NO_CANCELLING_IN_TOURNAMENT,
    "{game} is a tournament game, which its players cannot cancel. You can {prefix}resign it, or "
    "{prefix}leave the tournament.")
SENTENCE(SAY_REMATCH_AFTER_TOURNAMENT,
    "a rematch must wait until the tournament is over. Its next round starts by itself.")

/* Tables */
SENTENCE(SAY_TABLE_AFTER_ROUND, "Points after round {count} of {total}:")
SENTENCE(SAY_TABLE_IN_ROUND, "Points so far, in round {count} of {total}:")
SENTENCE(SAY_TABLE_SO_FAR, "Points so far:")
SENTENCE(SAY_TABLE_FINAL, "Final points:")
SENTENCE(SAY_TABLE_AT_CANCELLING, "Points when it was cancelled:")
/* TRANSLATORS: A rank, a name, the points, and the number of games. */
SENTENCE(SAY_TABLE_LINE, "{count}. {name} {text} of {total}")
SENTENCE(SAY_TABLE_TIEBREAK, "(tiebreak {text})")
SENTENCE(SAY_TABLE_HAS_LEFT, "(left)")
SENTENCE(SAY_TABLE_LEFT_OUT, "Dropped out early, so their games do not count: {list}.")
SENTENCE(SAY_NUMBERED_NAMESAKE, "{name} {count}")
PLURAL(SAY_TOURNAMENT_WON,
    "🏆 {list} wins the tournament!",
    "🏆 {list} win the tournament together!")
SENTENCE(SAY_NOBODY_WON, "The tournament is over, with no winner.")
SENTENCE(SAY_TOURNAMENTS_WON, "Tournaments won: {count}")
SENTENCE(SAY_TOP_POINTS, "Points here in the last {count} days:")
SENTENCE(SAY_NO_POINTS,
    "no game between people has been finished here in the last {count} days. {prefix}challenge "
    "starts one.")

/* A room against the bot */
/* TRANSLATORS: It stands where a player's name would. */
SENTENCE(SAY_EVERYONE, "everyone")
SENTENCE(SAY_VOTE_FORCED, "vote for a move in the {board} board as {mark}")
SENTENCE(SAY_VOTE_FREE, "vote for a move in any open board as {mark}")
SENTENCE(SAY_HOW_TO_VOTE, "I count {span} after the first vote.")
SENTENCE(SAY_VOTES, "Votes: {list}.")
SENTENCE(SAY_VOTES_FOR, "{count} for {cell}")
SENTENCE(SAY_VOTES_TO_RESIGN, "{count} to resign")
SENTENCE(SAY_VOTES_FOR_OTHERS, "{count} for others")
SENTENCE(SAY_TOO_FEW_TO_RESIGN, "Too few voted to resign {game}. Vote for a move.")
SENTENCE(SAY_VOTE_COUNTED, "your vote in {game} is counted.")
SENTENCE(SAY_VOTE_CAME_LATE, "that vote came after its turn was over.")
SENTENCE(SAY_ONLY_VOTES,
    "the room plays {game} by vote, with no hints, draws or takebacks. Vote for a cell, or to "
    "{prefix}resign.")
SENTENCE(SAY_ONLY_ITS_ROOM_VOTES, "only the people in its room can vote in {game}.")
SENTENCE(SAY_TOGETHER_HOW,
    "add only a level and a time for each vote, from 1 s to a day, as in {prefix}play together "
    "easy 45s")
SENTENCE(SAY_TOGETHER_IS_FOR_ROOMS,
    "playing together is for a room. Here, {prefix}play starts a game of your own.")
SENTENCE(SAY_TOGETHER_ALREADY,
    "this room is playing me already, in {game}. {prefix}board {game} shows it.")
SENTENCE(SAY_TOGETHER_AGAIN, "that was the room's game. {prefix}play together starts another.")
