/* Keeps a namespaced attribute from posing as a plain one.
 *
 * libstrophe (to 0.14 at least) drops the namespace from attribute names, so x:from='bob'
 * overwrites the from that the server vouches for, and Prosody relays such attributes from any
 * user. The library has no hook before that happens. So the program itself defines the expat
 * function with which libstrophe installs its handler, and puts a filter in between. */
#pragma once

#include <glib.h>

/* Whether the filter works with the libstrophe that is loaded. */
gboolean expat_guard_works(void);
