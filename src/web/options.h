/* The operator's choices for the web board: the [web] section. */
#pragma once

#include <gio/gio.h>

#include "base/config.h"

typedef struct {
    GInetSocketAddress *address; /* To listen on. */
    char *url;                   /* With no slash at the end. */
    char *origin;                /* The start of that, as a browser writes it in a request. */
    const char *root;            /* The rest of it, which is usually empty. */
    gboolean is_https;
    gboolean guests;
} WebOptions;

extern const ConfigSchema web_schema;

/* The section must have no mistakes. */
WebOptions web_options_read(const ConfigSection *section);
void web_options_clear(WebOptions *options);
