/* The bot vouches for its own device, since strict clients share keys with no other kind. */
#pragma once

#include "chat/matrix/e2ee/internal.h"

/* Follows the upload of the device's keys, and ends by calling the E2ee's started(). */
void cross_signing_start(E2ee *e2ee);
