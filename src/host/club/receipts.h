/* What follows from a network's word that a message has gone out. */
#pragma once

#include "host/core/core.h"

/* Writes the outbox's receipts to the store, and starts the clocks that were waiting for those
 * boards. */
void receipts_write(Core *core);
