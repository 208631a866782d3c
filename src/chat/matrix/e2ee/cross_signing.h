/* The bot vouches for its own device, since strict clients share keys with no other kind. */
#pragma once

#include "chat/matrix/e2ee/internal.h"

/* Follows the upload of the device's keys, and ends by calling the E2ee's started(). If a person
 * must first approve the keys, it goes on trying after that. */
void cross_signing_start(E2ee *e2ee);
void cross_signing_stop(E2ee *e2ee);
