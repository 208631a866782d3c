/* Guests: people on the web board who have no chat account. Each is a player with one session, and
 * is erased when that ends. */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"

enum {
    GUESTS_MAX = 500,
    GUEST_NAME_MAX = 20, /* Characters, before the mark of a guest is added. */
    GUEST_DAYS = 7,      /* For so long a guest may stay away. */
};

/* Makes a guest, and returns the secret of their session, to be freed. NULL if there are too many.
 * The name must be one visible line. */
char *guests_admit(Core *core, const char *name);

/* Ends a guest's games, and erases them. `place` is as for forgetting_begin(). */
void guests_erase(Core *core, int64_t player, const ChatUser *user, int64_t place);

/* Erases those who have stayed away. */
void guests_prune(Core *core);
