/* A host with a store in memory and three networks, on which a transcript is played.
 * fuzz_commands.c gives the form of its lines. */
#pragma once

#include "fake_network.h"
#include "host/host.h"

typedef struct Stage Stage;
struct Stage {
    /* The target may set these two before it opens the stage. */
    void (*started)(Stage *stage);      /* There is a new host, as after a restart. */
    void (*overhear)(const char *text); /* The bot has said this in a chat. */

    Store *store;
    World *world;
    Settings settings;
    Host *host;
    Network networks[NETWORKS];
    gboolean engine_is_stuck;
};

void stage_open(Stage *stage);
void stage_close(Stage *stage);

/* Returns FALSE if the line is neither speech nor a directive. */
gboolean stage_play(Stage *stage, const char *bytes);
/* Ends the loop's turn, and lets the engine do its work. */
void stage_settle(Stage *stage);
