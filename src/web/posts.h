/* The routes that change something. Each commits before it answers. */
#pragma once

#include "web/site.h"

void post_session(const Visit *visit);
void post_command(const Visit *visit);
/* A visible page has shown its player the position, which starts their clock. */
void post_shown(const Visit *visit);
