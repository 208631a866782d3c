/* Ratings, lists and finished games. */

/* Ratings and finished games */
SENTENCE(SAY_SURE_RATING, "{rating}")
SENTENCE(SAY_UNSURE_RATING, "{rating}?")
SENTENCE(SAY_UNSURE_MEANS, "A ? means few recent games.")
SENTENCE(SAY_TOO_EARLY_TO_RATE, "Not rated: it ended before both sides had moved.")
PLURAL(SAY_TOO_SHORT_TO_RATE,
    "Not rated: it ended before each side had made {count} move.",
    "Not rated: it ended before each side had made {count} moves.")
SENTENCE(SAY_GAIN_CAPPED_IN_SHORT, "The gain of {side} is capped.")
SENTENCE(SAY_GAIN_CAPPED,
    "{side} can gain no more from opponents who have played few other people.")
SENTENCE(SAY_RATINGS, "Ratings: {list}")
SENTENCE(SAY_NEW_RATING, "{side} {text} ({gain})")
SENTENCE(SAY_STATS, "Rating of {name}: {text}")
SENTENCE(SAY_STATS_UNRATED, "Rating of {name}: none yet")
SENTENCE(SAY_TALLY, "Against {name}: {won} won, {lost} lost")
SENTENCE(SAY_TALLY_WITH_DRAWS, "Against {name}: {won} won, {lost} lost, {drawn} drawn")
SENTENCE(SAY_PEOPLE, "people")
SENTENCE(SAY_THE_BOT, "the bot")
SENTENCE(SAY_NO_RESULTS, "No finished games.")
SENTENCE(SAY_NO_SUCH_PLAYER,
    "I know no player called {name} here. Mention them, or write the name as {prefix}top shows "
    "it.")
SENTENCE(SAY_NO_SUCH_PLAYER_BUT,
    "I know no player called {name} here. Nearest: {list}. Mention them, or write the name as "
    "{prefix}top shows it.")
SENTENCE(SAY_HAS_NOT_PLAYED, "I have no games of {name} yet.")
SENTENCE(SAY_BOT_HAS_NO_RECORD,
    "I have no rating or record of my own. Your {prefix}{command} has your games against me.")
SENTENCE(SAY_TOP, "Best ratings here:")
SENTENCE(SAY_RANK, "{count}. {name} {text}")
SENTENCE(SAY_RANKED_ASKER, "{name} (you)")
SENTENCE(SAY_RANKED_NAMESAKES, "More than one player has gone by {name}.")
SENTENCE(SAY_RANKED_NICKS,
    "{name} is listed more than once because a nick that reconnects without logging in is a new "
    "player to me. Send me {direct_prefix}seat and your code, privately, to be one again.")
SENTENCE(SAY_NOBODY_RATED, "nobody has finished a rated game here. {prefix}challenge starts one.")
SENTENCE(SAY_TOP_IS_FOR_ROOMS,
    "no rated game has been finished in this chat. Ask in a room for its list, or see your own "
    "{prefix}stats.")
SENTENCE(SAY_HISTORY, "Last games of {name}:")
SENTENCE(SAY_NO_HISTORY, "I have no finished game of {name} to show here.")
SENTENCE(SAY_NO_HISTORY_BEFORE, "I have no game of {name} from before {game} to show here.")
SENTENCE(SAY_ALL_HIDDEN, "None of the last {count} can be seen here.")
SENTENCE(SAY_BEAT, "{game} beat {name}, {date}")
SENTENCE(SAY_LOST_TO, "{game} lost to {name}, {date}")
SENTENCE(SAY_DREW_WITH, "{game} drew with {name}, {date}")
SENTENCE(SAY_NAME_AND_GAIN, "{name} ({gain})")
SENTENCE(SAY_OLDER, "Older: {prefix}history {game}")
SENTENCE(SAY_OLDER_OF, "Older: {prefix}history {game} {name}")
SENTENCE(SAY_NOTHING_FINISHED,
    "no game has been finished here yet (puzzles do not count). For one from elsewhere, give its "
    "number: {prefix}{command} #7")
SENTENCE(SAY_REPLAY, "Replay {game}, {name} (X) v {other} (O).")
SENTENCE(SAY_PASTED, "Pasted record, {name} (X) v {other} (O).")
SENTENCE(SAY_REPLAY_UNNAMED, "Replay {game}.")
SENTENCE(SAY_PASTED_UNNAMED, "Pasted record.")
SENTENCE(SAY_MOVE_OF, "Move {move} of {total}.")
SENTENCE(SAY_BEFORE_ANY_MOVE, "Before any move.")
SENTENCE(SAY_NO_RESULT, "It has no result, or none yet.")
SENTENCE(SAY_MOVES, "Moves: {list}")
SENTENCE(SAY_MOVES_BY_EXPORT, "Moves: {prefix}export {game}")
SENTENCE(SAY_NEXT_MOVE, "Next: {prefix}replay {game} {move}")
SENTENCE(SAY_FIRST_MOVE, "From the start: {prefix}replay {game} 1")
SENTENCE(SAY_ADD_A_NUMBER, "A number after the record shows that move.")
SENTENCE(SAY_NO_SUCH_MOVE, "that game goes only as far as move {move}.")
SENTENCE(SAY_RECORD_MALFORMED,
    "that is not a game's record as {prefix}export writes one. {prefix}help lists what I do.")
SENTENCE(SAY_RECORD_ILLEGAL, "move {move} of that record is not legal.")
SENTENCE(SAY_RECORD_RESULT,
    "that record's result is not X, O, draw or none, or does not fit its moves.")

/* Lists */
SENTENCE(SAY_NO_GAMES, "no game is on here. {prefix}play or {prefix}challenge starts one.")
SENTENCE(SAY_GAMES_HERE, "Games here:")
SENTENCE(SAY_GAMES_ELSEWHERE, "Yours elsewhere:")
SENTENCE(SAY_GAME_RUNNING, "{game} {name} v {other}, move {move}, {side} to play")
SENTENCE(SAY_GAME_PUZZLE, "{game} a puzzle for {name}")
SENTENCE(SAY_GAME_PRIVATE, "{game} (private)")
SENTENCE(SAY_GAME_OFFERED, "{game} {name} challenges {other}")
/* TRANSLATORS: {text} is a line in the list of games. */
SENTENCE(SAY_GAME_YOUR_MOVE, "{text} (you)")
SENTENCE(SAY_ANYONE, "anyone")
PLURAL(SAY_AND_MORE,
    "and {count} more",
    "and {count} more")
