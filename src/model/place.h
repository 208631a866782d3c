/* A room or a direct chat, with its settings. A whisper is a direct chat that goes through a room.
 */
#pragma once

#include <glib.h>
#include <stdint.h>

/* How much of its games a place is shown. The values are stored. */
typedef enum {
    BOARDS_ALL = 0,
    BOARDS_EDIT = 1,
    BOARDS_RESULTS = 2,
    BOARDS_NONE =
        3, /* Only for one game, whose player the room has banned. Its result still comes. */
    BOARDS_THREAD = 4,
} Boards;

/* Whether strangers may find a room's new games. The values are stored. */
typedef enum {
    LISTED_IF_CONFIGURED = 0, /* And not private. */
    LISTED_YES = 1,
    LISTED_NO = 2,
} Listed;

/* Things that a place is told only once. The values are stored. */
typedef enum {
    TOLD_SLOW = 1 << 0, /* Its server limits how fast the bot may send. */
    TOLD_WELCOME = 1 << 1,
    TOLD_QUIETER = 1 << 2, /* That there are settings which keep a room quieter. */
} PlaceTold;

typedef struct {
    int64_t id;    /* 0 until the place is saved. */
    char *account; /* The bot's account that serves the place. */
    char *address;
    gboolean direct;
    int64_t player; /* The person in a direct chat, or 0. */
    char *identity; /* That person's identity on this network. */
    char *room;     /* For a whisper, the address of the room that it goes through; else NULL. */

    char *style;          /* NULL for the default. */
    char *prefix;         /* NULL for the default. */
    char *language;       /* Its code, or NULL for the default. */
    gboolean wants_state; /* Its boards are to carry boardUpdate. */
    Boards boards;
    gboolean muted;   /* It does not hear what people !say elsewhere. */
    gboolean locked;  /* Only moderators may change its style and language. */
    gboolean bare;    /* A line that is only a legal cell, from the player on turn, is a move. */
    gboolean buttons; /* The bot puts the legal arrows under each board as reactions. */
    Listed listed;

    unsigned told;     /* Of PlaceTold. */
    gboolean erasing;  /* It is to be erased once its last messages have gone. */
    int64_t explained; /* When it was last told that the bot cannot read its encryption, or 0. */
    char *thread;      /* The thread to write in just now, or NULL. Not saved with the place. */
    /* While it is being answered, the identity of someone behind a bridge. Borrowed, and not saved.
     */
    const char *relayed_asker;

    /* These two hold for one game, and are not saved with the place either. */
    gboolean stands_in; /* It gets a player's boards in place of a quiet room. */
    gboolean secret;    /* What it is told of the game must be encrypted. */
} Place;

/* A place with the default settings, which has yet to be saved. */
Place *place_new(const char *account, const char *address, gboolean direct);
void place_free(Place *place);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Place, place_free)

/* Whether the place is shown only the start and the result of each game. */
gboolean place_is_quiet(const Place *place);
