/* The daemon's life: from opening its database and networks, through reloads, to a clean stop. */
#pragma once

#include "chat/chat.h"

typedef struct {
    const ChatNetwork *const *networks; /* Ends in NULL. */
    const char *config_path;            /* May be NULL with the console. */
    gboolean console;                   /* In place of the networks. */
    gboolean json;
} ServicePlan;

/* NULL, after logging them, if the file has mistakes. When `offline`, networks' files are not
 * opened. */
Config *service_read_config(const ServicePlan *plan, gboolean offline);

/* Returns the exit status. `config` is NULL if there is no path. */
int service_run(const ServicePlan *plan, const Config *config, World *world);

void service_warn_if_unreachable(const ServicePlan *plan, const Config *config);
