/* Ends the challenges and new games that have waited too long. */
#pragma once

#include "host/host.h"

void expiry_run(Host *host, int64_t time);
