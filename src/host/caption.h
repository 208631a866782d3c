/* The words above and below a board. Each is to be freed. */
#pragma once

#include "host/say.h"
#include "host/style.h"

typedef enum {
    OCCASION_MOVE,
    OCCASION_TAKEBACK,
    OCCASION_INTRODUCTION, /* To a place that has not seen the game. */
} Occasion;

typedef struct {
    Host *host;
    const Game *game;
    const Place *place;
    const Style *style;
    Occasion occasion;
} Scene;

/* What has just happened. */
char *caption_heading(const Scene *scene);

/* Who has won, or who is to move and how. */
char *caption_text(const Scene *scene);

/* Both in one line, which begins with the name of the player to notify, if they are there. */
char *caption_line(const Scene *scene, Side notified);

/* Both in one short line, for a board that was edited in place. */
char *caption_notice(const Scene *scene);

/* What is left below such a board. It names nobody, so that only the notice notifies. */
char *caption_status(const Scene *scene);

/* "alice (X) v bob (O), 5+3" */
char *caption_pairing(Host *host, const Game *game, const Place *place);

/* ", 5+3, casual", or "" for the usual terms. */
char *caption_terms(const Game *game);

/* " X played 42 and took the centre board." */
void caption_append_move(GString *text, const Record *record, int ply);

/* A legal cell to give as an example. The position must have one. */
int caption_example(const Position *position);
