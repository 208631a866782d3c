/* Browsers that are signed in to the web board, and the links that sign them in. Each has a secret,
 * of which only a hash is stored. */
#pragma once

#include <stdint.h>

#include "store/store.h"

/* The values are stored. */
typedef enum {
    SESSION_TICKET = 0, /* A sign-in link that is yet to be used. */
    SESSION_MEMBER = 1, /* Of someone who has a chat account. */
    SESSION_GUEST = 2,
} SessionKind;

typedef struct {
    int64_t id;
    SessionKind kind;
    char *identity; /* It acts as this identity, and lasts no longer. */
    char *name;
    int64_t used;   /* Roughly when it last gave a command. For a ticket, when it was made. */
    int64_t player; /* The identity's. Not saved. */
} Session;

void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* Of the identity's sessions of this kind, only the `kept` that were last used remain. */
void store_session_add(Store *store, const Session *session, const char *hash, int kept);
void store_session_touch(Store *store, int64_t id, int64_t time);
void store_session_remove(Store *store, int64_t id);

/* These two may return NULL. */
Session *store_session_find(Store *store, const char *hash);
Session *store_session_longest_unused(Store *store, SessionKind kind);

int64_t store_sessions_count(Store *store, SessionKind kind);
/* Removes the sessions and tickets of all of a player's identities. */
void store_sessions_end(Store *store, int64_t player);
void store_sessions_prune(Store *store, SessionKind kind, int64_t unused_since);
