/* The bot's figures in Prometheus's text format. None names a person, a room or an address. */
#pragma once

#include "monitor/health.h"
#include "web/web.h"

/* `web` is NULL if there is no web board. The text is to be freed. */
char *metrics_write(Host *host, Health *health, const Web *web);
