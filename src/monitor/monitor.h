/* The [monitor] section: an HTTP port of its own, with /healthz and /metrics. */
#pragma once

#include "monitor/health.h"
#include "web/web.h"

typedef struct Monitor Monitor;

extern const ConfigSchema monitor_schema;

/* `web` may be NULL. All must outlive the result. */
Monitor *monitor_open(const ConfigSection *section, Host *host, Health *health, const Web *web,
                      GError **error);
void monitor_free(Monitor *monitor);
