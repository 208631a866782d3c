/* The operator's choices for the host: the [bot] section. */
#pragma once

#include "base/config.h"
#include "lang/language.h"

/* The strings belong to the config that they were read from. */
typedef struct {
    const char *database; /* NULL to store nothing. */
    const char *prefix;
    const char *style; /* NULL to suit the network. */
    const Language *language;
    const char *level;
    const char *const *admins;
    const char *const *allow;
    int commands_per_minute; /* 0 for no limit. */
    int thinking_ms;
    int thinking_threads;
    /* Where browsers reach the web board, with no slash at the end. NULL if there is none. It comes
     * from the [web] section. */
    const char *web_url;
} Settings;

extern const ConfigSchema settings_schema;

/* With a NULL config, the settings of a console that stores and limits nothing. */
Settings settings_from(const Config *config);

/* Whether the allow list lets an address write to the bot. For both of these, `address` is NULL if
 * the network hides it. */
gboolean settings_allow(const Settings *settings, const char *address);
gboolean settings_is_admin(const Settings *settings, const char *address);

gboolean settings_prefix_is_valid(const char *prefix);
