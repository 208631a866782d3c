/* Reads what a challenge asks for: an opponent, whose name may hold spaces, and options. */
#pragma once

#include "ai/player.h"
#include "host/request.h"

typedef enum {
    OPPONENT_UNNAMED,
    OPPONENT_BOT,
    OPPONENT_PRESENT,
    OPPONENT_BY_ADDRESS,
} OpponentKind;

typedef struct {
    OpponentKind kind;
    Seat opponent;     /* For a person. */
    gboolean fleeting; /* The opponent is. */
    gboolean barred;   /* The operator does not let the opponent write to the bot directly. */
    Side side;         /* The challenger's. */
    gboolean toss;
    gboolean casual;
    Clock clock;
    const AiPlayer *level; /* NULL if none is named. */
} Terms;

/* Refuses and returns FALSE if the arguments are not clear. */
gboolean terms_read(Request *request, Terms *terms);
void terms_clear(Terms *terms);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Terms, terms_clear)
