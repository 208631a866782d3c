/* A room's tournament, with its people, and the questions that can be asked of it. */
#pragma once

#include "model/game.h"
#include "model/round_robin.h"

/* The values are stored. */
typedef enum {
    TOURNAMENT_OPEN = 0,
    TOURNAMENT_RUNNING = 1,
    TOURNAMENT_OVER = 2,
    TOURNAMENT_CANCELLED = 3,
} TournamentStatus;

typedef struct {
    int64_t player; /* 0 once they have had themselves erased. */
    char *identity;
    char *label;       /* Their name in the room. */
    char *chosen_name; /* Read from the player, and not saved with the tournament. */
    gboolean unrated;
    gboolean has_won;
} Entrant;

typedef struct {
    int64_t id; /* 0 until it is saved. */
    TournamentStatus status;
    int64_t room;
    char *thread;
    int64_t opener; /* 0 once they have had themselves erased. */
    Clock clock;
    gboolean twice;
    gboolean casual;
    gboolean private; /* These two are as in the room's ChatPlace. */
    gboolean anonymous;
    gboolean listed; /* Strangers may find it on the web. */
    char *key;       /* The secret in the link to its page, and to those of its games. */

    Entrant entrants[ENTRANTS_MAX];
    RoundRobin event; /* It has no pairings until the start. */
} Tournament;

void tournament_free(Tournament *tournament);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tournament, tournament_free)
void entrant_clear(Entrant *entrant);

gboolean tournament_has_ended(const Tournament *tournament);
/* With a live clock it is played round by round, and with a daily one all at once. */
gboolean tournament_is_live(const Tournament *tournament);

/* The player's place among the entrants, or -1. */
int tournament_entrant_of(const Tournament *tournament, int64_t player);
/* Whether the player has entered, and has not left. */
gboolean tournament_has_player(const Tournament *tournament, int64_t player);

/* The latest round that has begun, or 0; and how many there are. */
int tournament_round(const Tournament *tournament);
int tournament_rounds(const Tournament *tournament);
int tournament_count(const Tournament *tournament, PairingState state);

/* "open", "running" or "over", for programs. */
const char *tournament_status_word(const Tournament *tournament);
