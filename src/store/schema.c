#include "store/schema.h"

/* A released step never changes: add another. Times are milliseconds since the Unix epoch. */
static const char *const steps[] = {
    "CREATE TABLE player ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  name TEXT,"
    "  name_key TEXT,"
    "  seat_code TEXT," /* A hash. */
    "  seat_room TEXT," /* The address of the room in which the code works. */
    "  has_address INTEGER NOT NULL DEFAULT 0,"
    "  practice INTEGER NOT NULL DEFAULT 0);"
    "CREATE UNIQUE INDEX player_name ON player (name_key) WHERE name_key IS NOT NULL;"
    "CREATE UNIQUE INDEX player_seat_code ON player (seat_code) WHERE seat_code IS NOT NULL;"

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
    "  room TEXT," /* For a whisper, the address of the room that it goes through. */
    "  style TEXT,"
    "  prefix TEXT,"
    "  wants_state INTEGER NOT NULL DEFAULT 0,"
    "  explained INTEGER," /* When it was last told that a cipher is of no use. */
    "  UNIQUE (account, address));"
    "CREATE INDEX place_player ON place (player) WHERE player IS NOT NULL;"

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
    "  level TEXT," /* Of the bot, which holds the seat that has no player. */
    "  x_player INTEGER REFERENCES player, x_identity TEXT, x_label TEXT,"
    "  o_player INTEGER REFERENCES player, o_identity TEXT, o_label TEXT,"
    "  moves BLOB NOT NULL," /* A byte for each cell played. */
    "  result INTEGER NOT NULL,"
    "  ending INTEGER NOT NULL,"
    "  created INTEGER NOT NULL,"
    "  updated INTEGER NOT NULL,"
    "  due INTEGER);"
    "CREATE INDEX game_x ON game (x_player, status);"
    "CREATE INDEX game_o ON game (o_player, status);"
    "CREATE INDEX game_due ON game (due) WHERE due IS NOT NULL;"
    "CREATE INDEX game_bot ON game (status) WHERE level IS NOT NULL;"

    "CREATE TABLE follow ("
    "  game INTEGER NOT NULL REFERENCES game,"
    "  place INTEGER NOT NULL REFERENCES place,"
    "  player INTEGER REFERENCES player," /* Set if it lasts only while they play from there. */
    "  status INTEGER NOT NULL,"          /* The game's. */
    "  thread TEXT,"
    "  PRIMARY KEY (game, place)"
    ") WITHOUT ROWID;"
    "CREATE INDEX follow_place ON follow (place, status);"

    "CREATE TABLE outbox ("
    "  id INTEGER PRIMARY KEY,"
    "  place INTEGER NOT NULL REFERENCES place,"
    "  token TEXT NOT NULL,"
    "  game INTEGER REFERENCES game," /* With the ply, on a board. */
    "  ply INTEGER NOT NULL,"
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
    "  ply INTEGER NOT NULL,"
    "  place INTEGER NOT NULL REFERENCES place,"
    "  message TEXT NOT NULL,"
    "  time INTEGER NOT NULL,"
    "  PRIMARY KEY (place, game, ply, message)"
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

    "CREATE TABLE account_state ("
    "  account TEXT NOT NULL,"
    "  key TEXT NOT NULL,"
    "  value TEXT NOT NULL,"
    "  PRIMARY KEY (account, key)"
    ") WITHOUT ROWID;",
};

int schema_version(void)
{
    return (int)(sizeof steps / sizeof *steps);
}

const char *schema_step(int from)
{
    return steps[from];
}
