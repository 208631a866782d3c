/* One XMPP stream on the main loop, from its login to its end. */
#pragma once

#include "chat/xmpp/options.h"
#include "chat/xmpp/stanza.h"

typedef struct Link Link;

typedef struct {
    void (*up)(void *data);
    /* The link must not be freed from here. A clone of the stanza must not outlive the link. */
    void (*stanza)(void *data, Stanza *stanza);
    /* The last call that the handler gets, even if the link was never up. The link may be freed
     * from here. */
    void (*down)(void *data, const char *fault, gboolean lasting);
} LinkHandler;

Link *link_open(const Options *options, const char *resource, const LinkHandler *handler,
                void *data);

/* Ends the stream politely if it is up. */
void link_free(Link *link);

/* Queues one or more whole stanzas. The link must have come up; if it is down now, they are lost.
 */
void link_send(Link *link, const char *xml);

/* Treats the stream as dead. The handler's down() follows from the main loop. */
void link_abandon(Link *link, const char *fault);
