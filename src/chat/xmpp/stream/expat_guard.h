/* Makes libstrophe parse through xml_stream.h, which filters what a user can have a server relay.
 *
 * libstrophe (to 0.14 at least) drops the namespace from attribute names, so x:from='bob'
 * overwrites the from that the server vouches for. It builds a stanza of any size, and then
 * recurses through it to any depth. And it ends the stream at a stanza that is not well formed,
 * which Prosody makes of any that has <xml:a/> in it. The library has no hook before that happens.
 *
 * So the program itself defines three of expat's functions, and the dynamic linker sends every
 * library's calls to them. They filter only libstrophe's parsers. Any other parser, on any thread,
 * is passed on to the real expat. */
#pragma once

#include <strophe.h>

#include "chat/xmpp/stream/xml_stream.h"

/* Whether the filter works with the libstrophe that is loaded. The first call runs a self-test,
 * which is also how the filter learns to recognise libstrophe. So nothing is filtered until this
 * has been called. */
gboolean expat_guard_works(void);

typedef enum {
    GUARD_READ_NOTHING,
    GUARD_READ_BYTES,
    GUARD_BROKEN, /* What came is not an XML stream at all. */
} GuardResult;

/* xmpp_run_once(), for a context with one connection. `stream` begins as NULL, is replaced whenever
 * libstrophe starts a new stream, and is the caller's to free. The stanza handlers must not call
 * xmpp_stanza_new_from_string(), whose text would be taken for part of the stream. */
GuardResult expat_guard_run(XmlStream **stream, xmpp_ctx_t *context, unsigned long milliseconds);
