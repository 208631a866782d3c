/* Reads the arguments of the commands that start games: an opponent, whose name may hold spaces,
 * and the terms. */
#pragma once

#include "host/club/new_game.h"
#include "host/command/request.h"

typedef enum {
    OPPONENT_UNNAMED,
    OPPONENT_BOT,
    OPPONENT_PRESENT,
    OPPONENT_BY_ADDRESS,
} OpponentKind;

typedef struct {
    Terms terms;
    OpponentKind kind;
    /* The rest is for an opponent who is a person. */
    Seat opponent;
    gboolean fleeting; /* The network may not know them again once they leave. */
    gboolean barred;   /* The operator does not let them write to the bot directly. */
} GameOptions;

/* Refuses, and returns FALSE, if the arguments are not clear. With `expects_level`, an unknown word
 * is taken for a mistaken level rather than a name. */
gboolean game_options_read(Request *request, GameOptions *options, gboolean expects_level);

/* The same for a command that takes only a clock and "casual". It takes "double" too, unless
 * `twice` is NULL. */
gboolean game_options_read_terms(Request *request, Terms *terms, gboolean *twice);

void game_options_clear(GameOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GameOptions, game_options_clear)
