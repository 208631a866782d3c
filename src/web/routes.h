/* The table of routes, and the checks that come before each. */
#pragma once

#include "web/site.h"

/* An HttpHandler, with the Web as its data. */
void routes_handle(void *data, const HttpCall *call);
