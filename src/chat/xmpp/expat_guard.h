/* Puts xml_stream.h between libstrophe and expat, for what any user can have a server relay.
 *
 * libstrophe (to 0.14 at least) drops the namespace from attribute names, so x:from='bob'
 * overwrites the from that the server vouches for. It builds a stanza of any size, and then
 * recurses through it to any depth. And it ends the stream at a stanza that is not well formed,
 * which Prosody makes of any that has <xml:a/> in it. The library has no hook before that happens.
 * So the program itself defines the expat functions that libstrophe calls. */
#pragma once

#include <strophe.h>

#include "chat/xmpp/xml_stream.h"

/* Where one stream stands. It begins as all zero. */
typedef struct {
    XmlStream *stream;
    StreamState state;
} ExpatGuard;

void expat_guard_clear(ExpatGuard *guard);

/* xmpp_run_once(), for a context with one stream. FALSE if what came is no XML stream at all. */
gboolean expat_guard_run(ExpatGuard *guard, xmpp_ctx_t *context, unsigned long milliseconds);

gboolean expat_guard_has_passed_over(const ExpatGuard *guard);

/* Whether the filter works with the libstrophe that is loaded. */
gboolean expat_guard_works(void);
