/* Puts xml_stream.h between libstrophe and expat, for what any user can have a server relay.
 *
 * libstrophe (to 0.14 at least) drops the namespace from attribute names, so x:from='bob'
 * overwrites the from that the server vouches for. It builds a stanza of any size, and then
 * recurses through it to any depth. And it ends the stream at a stanza that is not well formed,
 * which Prosody makes of any that has <xml:a/> in it. The library has no hook before that happens.
 * So the program itself defines the expat functions that libstrophe calls. */
#pragma once

#include <strophe.h>

#include "chat/xmpp/stream/xml_stream.h"

/* xmpp_run_once(), for a context with one stream. `stream` begins as NULL, is replaced whenever the
 * library starts anew, and is the caller's to free. FALSE if what came is no XML stream at all. */
gboolean expat_guard_run(XmlStream **stream, xmpp_ctx_t *context, unsigned long milliseconds);

/* Whether the filter works with the libstrophe that is loaded. */
gboolean expat_guard_works(void);
