/* Who has lately written to a player through the bot, and how often. */
#pragma once

#include <stdint.h>

#include "store/store.h"

/* For an Acquaintance's room: the two know each other by address, or in no way that may be shown.
 */
#define KNOWN_BY_ADDRESS ""
#define KNOWN_IN_SECRET "*"

/* Someone, as another player knows them. The strings are owned. */
typedef struct {
    int64_t player; /* 0 if they are not, or no longer, a player. */
    char *mark;     /* A hash of an identity of theirs. It outlasts their erasure. */
    char *room;     /* The address of the room in which the two know each other by nick. */
    char *label;    /* What they were called. Empty once they have been erased. */
} Acquaintance;

void acquaintance_clear(Acquaintance *acquaintance);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Acquaintance, acquaintance_clear)
/* An empty array of Acquaintance, which clears its items. */
GArray *acquaintances_new(void);

/* Each is to be freed. The second has the marks of all of a player's identities, between spaces. */
char *acquaintance_mark(const char *identity);
char *store_player_marks(Store *store, int64_t player);

/* `shown_in` is the id of the room in which the player was reached, or 0 if that was private. */
void store_acquaintance_add(Store *store, int64_t player, const Acquaintance *sender,
                            int64_t shown_in, gboolean is_challenge, int64_t time);
/* An array of Acquaintance, the latest first. With a `shown_in` of 0, those of every place. */
GArray *store_acquaintances(Store *store, int64_t player, int64_t shown_in,
                            gboolean only_challenges);

/* A nudge is a direct message that one person causes another. The values are stored. */
typedef enum {
    NUDGE_CHALLENGE = 0,
    NUDGE_OFFER = 1,
    NUDGE_TALK = 2,
} NudgeKind;

typedef struct {
    int64_t player;
    int64_t sender;
    NudgeKind kind;
    int64_t time;
} Nudge;

typedef struct {
    int of_sender;
    int of_all;
} NudgeCount;

/* `identity` is the one that the sender used. */
void store_nudge_add(Store *store, const Nudge *nudge, const char *identity);
/* Those of the same kind to the same player, over a span of time that ends with this one. */
NudgeCount store_nudges_before(Store *store, const Nudge *nudge, int64_t span);
/* Removes those between two players, in both directions. */
void store_nudges_clear(Store *store, int64_t one, int64_t other);

/* These three are for acquaintances and nudges alike. */
void store_acquaintances_merge(Store *store, int64_t into, int64_t from);
void store_acquaintances_erase(Store *store, int64_t player);
void store_acquaintances_prune(Store *store, int64_t before);
