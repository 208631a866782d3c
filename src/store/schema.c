#include "store/schema.h"

/* A released step never changes: add another. Times are milliseconds since the Unix epoch. */
static const char *const steps[] = {
    "CREATE TABLE player ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  name TEXT,"
    "  name_key TEXT,"
    "  seat_code TEXT," /* A hash. */
    "  seat_room TEXT," /* The address of the room in which the code works. */
    "  link_code TEXT," /* A hash. */
    "  link_due INTEGER,"
    "  forget_due INTEGER," /* Until when a confirmation is awaited. */
    "  has_address INTEGER NOT NULL DEFAULT 0,"
    "  practice INTEGER NOT NULL DEFAULT 0);"
    "CREATE UNIQUE INDEX player_name ON player (name_key) WHERE name_key IS NOT NULL;"
    "CREATE UNIQUE INDEX player_seat_code ON player (seat_code) WHERE seat_code IS NOT NULL;"
    "CREATE UNIQUE INDEX player_link_code ON player (link_code) WHERE link_code IS NOT NULL;"

    "CREATE TABLE identity ("
    "  key TEXT PRIMARY KEY,"
    "  player INTEGER NOT NULL REFERENCES player,"
    "  label_key TEXT" /* The name last seen with it, which nobody else may choose. */
    ") WITHOUT ROWID;"
    "CREATE INDEX identity_player ON identity (player);"

    "CREATE TABLE place ("
    "  id INTEGER PRIMARY KEY,"
    "  account TEXT NOT NULL,"
    "  address TEXT NOT NULL,"
    "  direct INTEGER NOT NULL,"
    "  player INTEGER REFERENCES player," /* The person in a direct place. */
    "  identity TEXT,"                    /* Theirs on this network. */
    "  room TEXT," /* For a whisper, the address of the room that it goes through. */
    "  style TEXT,"
    "  prefix TEXT,"
    "  wants_state INTEGER NOT NULL DEFAULT 0,"
    "  boards INTEGER NOT NULL DEFAULT 0,"
    "  muted INTEGER NOT NULL DEFAULT 0,"
    "  erasing INTEGER NOT NULL DEFAULT 0," /* Once its messages are gone. */
    "  explained INTEGER,"                  /* When it was last told that a cipher is of no use. */
    "  UNIQUE (account, address));"
    "CREATE INDEX place_player ON place (player) WHERE player IS NOT NULL;"
    "CREATE INDEX place_erasing ON place (id) WHERE erasing;"

    /* A challenge is a game that has not begun. The seats are columns, so that one index finds a
     * player's open games however many are finished. */
    "CREATE TABLE game ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  status INTEGER NOT NULL,"
    "  home INTEGER NOT NULL REFERENCES place,"
    "  private INTEGER NOT NULL,"
    "  casual INTEGER NOT NULL,"
    "  toss INTEGER NOT NULL,"
    "  challenger INTEGER NOT NULL,"
    "  level TEXT,"              /* Of the bot, which holds the seat that has no player. */
    "  code TEXT,"               /* A hash of what a friend types to take the free seat. */
    "  opened INTEGER NOT NULL," /* A bit for each side that has agreed to spectators. */
    "  x_player INTEGER REFERENCES player, x_identity TEXT, x_label TEXT,"
    "  x_place INTEGER REFERENCES place, x_rating INTEGER, x_gain INTEGER, x_unsure INTEGER,"
    "  o_player INTEGER REFERENCES player, o_identity TEXT, o_label TEXT,"
    "  o_place INTEGER REFERENCES place, o_rating INTEGER, o_gain INTEGER, o_unsure INTEGER,"
    "  moves BLOB NOT NULL," /* A byte for each cell played. */
    "  puzzle BLOB,"         /* The same, to the end of its solution. */
    "  step INTEGER NOT NULL,"
    "  offer INTEGER NOT NULL, offerer INTEGER NOT NULL, offered INTEGER,"
    "  spent_offers INTEGER NOT NULL,"
    "  base INTEGER, increment INTEGER, per_move INTEGER, x_left INTEGER, o_left INTEGER,"
    "  turn_place INTEGER REFERENCES place, turn_began INTEGER, turn_stage INTEGER NOT NULL,"
    "  result INTEGER NOT NULL,"
    "  ending INTEGER NOT NULL,"
    "  rematch INTEGER REFERENCES game,"
    "  created INTEGER NOT NULL,"
    "  updated INTEGER NOT NULL,"
    "  ended INTEGER," /* Only with a result, and not for a puzzle. */
    "  due INTEGER);"
    "CREATE INDEX game_x ON game (x_player, status, ended);"
    "CREATE INDEX game_o ON game (o_player, status, ended);"
    "CREATE UNIQUE INDEX game_code ON game (code) WHERE code IS NOT NULL;"
    "CREATE INDEX game_live ON game (status) WHERE base IS NOT NULL;"
    "CREATE INDEX game_due ON game (due) WHERE due IS NOT NULL;"
    "CREATE INDEX game_bot ON game (status) WHERE level IS NOT NULL;"

    "CREATE TABLE follow ("
    "  game INTEGER NOT NULL REFERENCES game,"
    "  place INTEGER NOT NULL REFERENCES place,"
    "  player INTEGER REFERENCES player," /* Set if it lasts only while they play from there. */
    "  status INTEGER NOT NULL,"          /* The game's. */
    "  thread TEXT,"
    "  public INTEGER NOT NULL,"
    "  PRIMARY KEY (game, place)"
    ") WITHOUT ROWID;"
    "CREATE INDEX follow_place ON follow (place, status);"

    /* What the engine has yet to answer. The asker's name is the one in that place. */
    "CREATE TABLE question ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  kind INTEGER NOT NULL,"
    "  game INTEGER NOT NULL REFERENCES game,"
    "  step INTEGER NOT NULL,"
    "  player INTEGER NOT NULL REFERENCES player,"
    "  name TEXT NOT NULL,"
    "  place INTEGER NOT NULL REFERENCES place,"
    "  thread TEXT);"

    "CREATE TABLE outbox ("
    "  id INTEGER PRIMARY KEY,"
    "  place INTEGER NOT NULL REFERENCES place,"
    "  token TEXT NOT NULL,"
    "  game INTEGER REFERENCES game," /* With the step, on a board or a turn notice. */
    "  step INTEGER NOT NULL,"
    "  is_notice INTEGER NOT NULL,"
    "  starts_clock INTEGER NOT NULL,"
    "  replaces TEXT, replaces_token TEXT,"
    "  scene BLOB," /* A board or a chart; host/outbox/drawing.c has the format. */
    "  heading TEXT,"
    "  figure TEXT,"
    "  text TEXT NOT NULL,"
    "  monospace INTEGER NOT NULL,"
    "  state TEXT,"
    "  mention TEXT,"
    "  thread TEXT,"
    "  in_clear INTEGER NOT NULL,"
    "  created INTEGER NOT NULL);"
    "CREATE INDEX outbox_place ON outbox (place);"

    /* Boards that were delivered. */
    "CREATE TABLE shown ("
    "  game INTEGER NOT NULL REFERENCES game,"
    "  step INTEGER NOT NULL,"
    "  place INTEGER NOT NULL REFERENCES place,"
    "  message TEXT NOT NULL,"
    "  token TEXT," /* Only for a message that a later board could replace. */
    "  time INTEGER NOT NULL,"
    "  PRIMARY KEY (place, game, step, message)"
    ") WITHOUT ROWID;"

    /* Commands that were handled, and other messages that may come again or be edited. */
    "CREATE TABLE seen ("
    "  place INTEGER NOT NULL REFERENCES place,"
    "  message TEXT NOT NULL,"
    "  sender TEXT,"
    "  handle TEXT,"
    "  edits TEXT,"
    "  thread TEXT,"
    "  reply_to TEXT,"
    "  took_effect INTEGER NOT NULL,"
    "  time INTEGER NOT NULL,"
    "  PRIMARY KEY (place, message)"
    ") WITHOUT ROWID;"

    /* Who was told of an unreadable message, and has sent no readable one since. */
    "CREATE TABLE told ("
    "  place INTEGER NOT NULL REFERENCES place,"
    "  sender TEXT NOT NULL,"
    "  time INTEGER NOT NULL,"
    "  PRIMARY KEY (place, sender)"
    ") WITHOUT ROWID;"

    "CREATE TABLE ignored ("
    "  identity TEXT PRIMARY KEY,"
    "  label TEXT NOT NULL COLLATE NOCASE"
    ") WITHOUT ROWID;"

    "CREATE TABLE rating ("
    "  player INTEGER PRIMARY KEY REFERENCES player,"
    "  value REAL NOT NULL,"
    "  deviation REAL NOT NULL,"
    "  volatility REAL NOT NULL,"
    "  time INTEGER NOT NULL);"

    "CREATE TABLE tally ("
    "  player INTEGER NOT NULL REFERENCES player,"
    "  opponent INTEGER NOT NULL," /* A player, 0 for the bot, -1 for all people, -2 for puzzles. */
    "  wins INTEGER NOT NULL,"
    "  losses INTEGER NOT NULL,"
    "  draws INTEGER NOT NULL,"
    "  PRIMARY KEY (player, opponent)"
    ") WITHOUT ROWID;"

    /* Who has had a rated game in a place. The copy of the rating keeps them in order. */
    "CREATE TABLE standing ("
    "  player INTEGER NOT NULL REFERENCES player,"
    "  place INTEGER NOT NULL REFERENCES place,"
    "  label TEXT NOT NULL,"
    "  label_key TEXT NOT NULL,"
    "  rating REAL NOT NULL,"
    "  PRIMARY KEY (player, place)"
    ") WITHOUT ROWID;"
    "CREATE INDEX standing_rating ON standing (place, rating);"
    "CREATE INDEX standing_label ON standing (place, label_key);"

    /* For how long each account has been within players' reach. Turns are timed by this. */
    "CREATE TABLE uptime (account TEXT PRIMARY KEY, served INTEGER NOT NULL) WITHOUT ROWID;"

    "CREATE TABLE account_state ("
    "  account TEXT NOT NULL,"
    "  key TEXT NOT NULL,"
    "  value TEXT NOT NULL,"
    "  PRIMARY KEY (account, key)"
    ") WITHOUT ROWID;",

    /* Format 2 */

    /* On relayed talk, the player who said it. It is -1 where format 1 did not record who. */
    "ALTER TABLE outbox ADD COLUMN speaker INTEGER;"
    "UPDATE outbox SET speaker = -1 WHERE game IS NULL AND text GLOB '#[0-9]* says: “*”';"
    /* Has a row while the file may still hold bytes of someone who was erased. */
    "CREATE TABLE unswept (id INTEGER PRIMARY KEY);"
    /* A bit for each side that has been warned of its live clock. */
    "ALTER TABLE game ADD COLUMN warned INTEGER NOT NULL DEFAULT 0;"
    /* The same for having been told that a bare number is no move. */
    "ALTER TABLE game ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;"
    /* The game, and which of its challenge and offers, that a message asks about. */
    "ALTER TABLE outbox ADD COLUMN about INTEGER REFERENCES game;"
    "ALTER TABLE outbox ADD COLUMN question INTEGER;"
    /* Delivered messages that are no boards. */
    "CREATE TABLE said ("
    "  place INTEGER NOT NULL REFERENCES place,"
    "  message TEXT NOT NULL,"
    "  game INTEGER REFERENCES game, question INTEGER,"
    "  time INTEGER NOT NULL,"
    "  PRIMARY KEY (place, message)"
    ") WITHOUT ROWID;"
    /* If set, it holds for this game in place of the place's own setting. */
    "ALTER TABLE follow ADD COLUMN boards INTEGER;"
    /* The skeletons of names, as in base/lookalikes.h. They are NULL until they are first needed.
     */
    "ALTER TABLE player ADD COLUMN name_look TEXT;"
    "ALTER TABLE player ADD COLUMN name_lower_look TEXT;"
    "ALTER TABLE identity ADD COLUMN label_look TEXT;"
    "CREATE INDEX player_look ON player (name_look) WHERE name IS NOT NULL;"
    "CREATE INDEX player_lower_look ON player (name_lower_look) WHERE name IS NOT NULL;"
    "CREATE INDEX identity_look ON identity (label_look) WHERE label_key IS NOT NULL;"
    /* A bit for each side whose gain in rating was held back. */
    "ALTER TABLE game ADD COLUMN capped INTEGER NOT NULL DEFAULT 0;"
    /* Who will not hear from whom. store/acquaintances.h explains marks, rooms and labels. */
    "CREATE TABLE block ("
    "  player INTEGER NOT NULL REFERENCES player,"
    "  blocked INTEGER REFERENCES player," /* NULL if they are not, or no longer, a player. */
    "  mark TEXT NOT NULL,"
    "  room TEXT NOT NULL,"
    "  label TEXT NOT NULL,"
    "  PRIMARY KEY (player, mark, room, label)"
    ") WITHOUT ROWID;"
    /* Who has lately challenged a player, or had talk passed on to them. */
    "CREATE TABLE acquaintance ("
    "  player INTEGER NOT NULL REFERENCES player,"
    "  sender INTEGER REFERENCES player,"
    "  mark TEXT NOT NULL,"
    "  room TEXT NOT NULL,"
    "  label TEXT NOT NULL,"
    "  shown_in INTEGER NOT NULL," /* The id of a room, or 0. */
    "  is_challenge INTEGER NOT NULL,"
    "  time INTEGER NOT NULL,"
    "  UNIQUE (player, mark, room, label, shown_in, is_challenge));"
    /* The direct messages that others have lately caused a player. */
    "CREATE TABLE nudge ("
    "  player INTEGER NOT NULL REFERENCES player,"
    "  sender INTEGER REFERENCES player,"
    "  mark TEXT NOT NULL,"
    "  kind INTEGER NOT NULL,"
    "  time INTEGER NOT NULL);"
    "CREATE INDEX nudge_player ON nudge (player, kind, time);"
    /* Set if the place gets a player's boards in place of a quiet room. */
    "ALTER TABLE follow ADD COLUMN stands_in INTEGER NOT NULL DEFAULT 0;"
    /* model/message.h explains these. */
    "ALTER TABLE outbox ADD COLUMN other_mention TEXT;"
    "ALTER TABLE outbox ADD COLUMN secret INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE outbox ADD COLUMN opens_thread INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE outbox ADD COLUMN buttons INTEGER NOT NULL DEFAULT 0;"
    /* If the message asks for a cell of one board: that board, counted from 1. */
    "ALTER TABLE outbox ADD COLUMN asked_board INTEGER;"
    "ALTER TABLE shown ADD COLUMN asked_board INTEGER;"
    /* A bit for each thing that a place is told only once. */
    "ALTER TABLE place ADD COLUMN told INTEGER NOT NULL DEFAULT 0;"
    /* A place that the bot already knows needs no welcome. */
    "UPDATE place SET told = 2;"
    "ALTER TABLE place ADD COLUMN bare INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE place ADD COLUMN buttons INTEGER NOT NULL DEFAULT 0;"
    /* Only moderators may change its style. */
    "ALTER TABLE place ADD COLUMN locked INTEGER NOT NULL DEFAULT 0;"
    /* model/place.h and model/game.h explain these. */
    "ALTER TABLE place ADD COLUMN listed INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE game ADD COLUMN listed INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE game ADD COLUMN page_key TEXT;"
    "CREATE INDEX game_published ON game (status) WHERE listed = 3 OR opened = 3;"
    /* Browsers that are signed in, and sign-in links that are yet to be used. */
    "CREATE TABLE session ("
    "  hash TEXT NOT NULL UNIQUE,"
    "  kind INTEGER NOT NULL,"
    "  identity TEXT NOT NULL REFERENCES identity,"
    "  name TEXT NOT NULL,"
    "  used INTEGER NOT NULL);"
    "CREATE INDEX session_identity ON session (identity);"
    "CREATE INDEX session_used ON session (kind, used);"
    /* What people have said with !say, for the games' pages. store/talk.h explains it. */
    "CREATE TABLE talk ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  game INTEGER NOT NULL REFERENCES game,"
    "  speaker INTEGER NOT NULL REFERENCES player,"
    "  name TEXT NOT NULL,"
    "  text TEXT NOT NULL,"
    "  is_masked INTEGER NOT NULL DEFAULT 0,"
    "  is_published INTEGER NOT NULL DEFAULT 0,"
    "  time INTEGER NOT NULL);"
    "CREATE INDEX talk_game ON talk (game);"
    /* Work that is to be done at a time. store/timers.h has the kinds. */
    "CREATE TABLE timer ("
    "  kind INTEGER NOT NULL,"
    "  subject INTEGER NOT NULL,"
    "  due INTEGER NOT NULL,"
    "  PRIMARY KEY (kind, subject)"
    ") WITHOUT ROWID;"
    "CREATE INDEX timer_due ON timer (due);"
    /* model/tournament.h explains these three. */
    "CREATE TABLE tournament ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  status INTEGER NOT NULL,"
    "  room INTEGER NOT NULL REFERENCES place,"
    "  thread TEXT,"
    "  opener INTEGER REFERENCES player,"
    "  base INTEGER, increment INTEGER, per_move INTEGER,"
    "  twice INTEGER NOT NULL DEFAULT 0, casual INTEGER NOT NULL DEFAULT 0,"
    "  private INTEGER NOT NULL DEFAULT 0, anonymous INTEGER NOT NULL DEFAULT 0,"
    "  listed INTEGER NOT NULL DEFAULT 0,"
    "  page_key TEXT NOT NULL);"
    "CREATE INDEX tournament_room ON tournament (room);"
    "CREATE INDEX tournament_status ON tournament (status);"
    "CREATE TABLE entrant ("
    "  tournament INTEGER NOT NULL REFERENCES tournament,"
    "  number INTEGER NOT NULL,"
    "  player INTEGER REFERENCES player, identity TEXT, label TEXT,"
    "  unrated INTEGER NOT NULL DEFAULT 0,"
    "  has_left INTEGER NOT NULL DEFAULT 0,"
    "  has_won INTEGER NOT NULL DEFAULT 0,"
    "  PRIMARY KEY (tournament, number)"
    ") WITHOUT ROWID;"
    "CREATE INDEX entrant_player ON entrant (player);"
    /* Those that have begun. The number is the place in the order of the Berger table. */
    "CREATE TABLE pairing ("
    "  tournament INTEGER NOT NULL REFERENCES tournament,"
    "  number INTEGER NOT NULL,"
    "  state INTEGER NOT NULL,"
    "  result INTEGER NOT NULL,"
    "  game INTEGER REFERENCES game,"
    "  PRIMARY KEY (tournament, number)"
    ") WITHOUT ROWID;"
    "ALTER TABLE game ADD COLUMN kind INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE game ADD COLUMN tournament INTEGER REFERENCES tournament;"
    "ALTER TABLE game ADD COLUMN vote_window INTEGER;"
    "CREATE INDEX game_ended ON game (home, ended) WHERE ended IS NOT NULL AND level IS NULL;"
    "ALTER TABLE outbox ADD COLUMN standings TEXT;"
    "ALTER TABLE outbox ADD COLUMN signs_up INTEGER REFERENCES tournament;"
    "ALTER TABLE said ADD COLUMN signs_up INTEGER REFERENCES tournament;"
    /* Who is waiting for an opponent, and who wants to hear of that. See store/seeks.h. */
    "CREATE TABLE seek ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  player INTEGER NOT NULL UNIQUE REFERENCES player, identity TEXT NOT NULL,"
    "  label TEXT NOT NULL,"
    "  place INTEGER NOT NULL REFERENCES place, thread TEXT,"
    "  private INTEGER NOT NULL DEFAULT 0, casual INTEGER NOT NULL DEFAULT 0,"
    "  base INTEGER, increment INTEGER, per_move INTEGER);"
    "CREATE TABLE subscriber ("
    "  player INTEGER NOT NULL UNIQUE REFERENCES player,"
    "  place INTEGER REFERENCES place," /* NULL while they are not to be told. */
    "  told INTEGER NOT NULL DEFAULT 0);"
    /* Each choice that a voter has made in a turn. Only their latest stands. */
    "CREATE TABLE vote ("
    "  id INTEGER PRIMARY KEY,"
    "  game INTEGER NOT NULL REFERENCES game,"
    "  step INTEGER NOT NULL,"
    "  player INTEGER NOT NULL REFERENCES player,"
    "  choice INTEGER NOT NULL,"
    "  stands INTEGER NOT NULL DEFAULT 0,"
    "  time INTEGER NOT NULL,"
    "  UNIQUE (game, step, player, choice));"
    "ALTER TABLE game ADD COLUMN origin INTEGER REFERENCES game;"
    "ALTER TABLE game ADD COLUMN start INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE game ADD COLUMN hint INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE game ADD COLUMN hint_step INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE question ADD COLUMN identity TEXT;"
    "ALTER TABLE question ADD COLUMN private INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE place ADD COLUMN language TEXT;",
};

int schema_version(void)
{
    return (int)(sizeof steps / sizeof *steps);
}

const char *schema_step(int from)
{
    return steps[from];
}
