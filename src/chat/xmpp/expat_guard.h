/* A filter between expat and libstrophe, for what any user can have a server relay.
 *
 * libstrophe (to 0.14 at least) drops the namespace from attribute names, so x:from='bob'
 * overwrites the from that the server vouches for. It builds a stanza of any size, and then
 * recurses through it to any depth. The library has no hook before that happens. So the program
 * itself defines the expat functions that libstrophe calls.
 *
 * What is too large or too deep is left out, and does not end the stream: an archive would send it
 * again after each login. */
#pragma once

#include <glib.h>
#include <strophe.h>

enum {
    /* Of names, attributes and text. Servers take a quarter or a half of this. */
    STANZA_BYTES_MAX = 1 << 20,
    STANZA_DEPTH_MAX = 64,
};

/* Where one stream stands. It begins as all zero. */
typedef struct {
    int depth; /* 1 between stanzas. */
    int kept;  /* How many of the open elements libstrophe knows of. */
    gsize stanza_bytes;
    gsize tag_bytes;  /* Fed to expat since it last reported anything. */
    gsize deep_bytes; /* What expat has needed for this stanza's elements that are too deep. */
} ExpatGuard;

/* xmpp_run_once(), for a context with one stream. Returns NULL, or why the stream must be given up:
 * even to pass over what it holds would take too much memory. */
const char *expat_guard_run(ExpatGuard *guard, xmpp_ctx_t *context, unsigned long milliseconds);

/* For a stanza's handler: whether it was too large, so that its end is missing. */
gboolean expat_guard_has_cut(const ExpatGuard *guard);

/* Whether the filter works with the libstrophe that is loaded. */
gboolean expat_guard_works(void);
