/* The live board: a page for each game, on which players tap and anyone with the link watches.
 *
 * To the host it is one more chat, whose events are the commands that pages send. It reads the
 * games that it shows straight from the store. docs/web.md has its routes and limits. */
#pragma once

#include "host/host.h"
#include "web/options.h"

typedef struct Web Web;

/* Starts to listen, and attaches to the host, which frees it. The options must outlive the host,
 * and `guests` among them may change. */
Web *web_open(const WebOptions *options, Host *host, GError **error);

/* How many pages are open on a game just now. */
guint web_stream_count(const Web *web);
