/* The browsers that are watching games, each on a stream of server-sent events. Nothing of them is
 * stored. */
#pragma once

#include "web/site.h"

Streams *streams_new(Web *web);
/* The server must have been freed, which ends every stream. */
void streams_free(Streams *streams);

guint streams_count(const Streams *streams);

/* Answers the visit with a stream of its game, or refuses if there are too many. */
void streams_serve(const Visit *visit);

/* A HostListener, with the Streams as its data. */
void streams_publish(void *data, const StoreChanges *changes);

/* Sends an event to each stream whose session has this identity. */
void streams_tell(Streams *streams, const char *identity, json_object *event);
