/* One XMPP stream on the main loop, from its login to its end. */
#pragma once

#include "chat/xmpp/options.h"
#include "chat/xmpp/stanza.h"

typedef struct Link Link;

typedef struct {
    void (*up)(void *data);
    /* The link must not be freed from here. A clone of the stanza must not outlive the link. */
    void (*stanza)(void *data, Stanza *stanza);
    /* The last call, whether or not the link was ever up. The link may be freed from here. */
    void (*down)(void *data, const char *fault, gboolean lasting);
} LinkHandler;

Link *link_open(const Options *options, const char *resource, const LinkHandler *handler,
                void *data);

/* Ends the stream politely if it is up. */
void link_free(Link *link);

/* Whole stanzas, for a link that has been up. */
void link_send(Link *link, const char *xml);

/* Gives the stream up for dead. down() follows from the main loop. */
void link_abandon(Link *link, const char *fault);
