/* Relayed talk that waits in the outbox. A `speaker` of 0 stands for anyone. */
#pragma once

#include <stdint.h>

#include "store/store.h"

int store_talk_count(Store *store, int64_t place, int64_t speaker);
void store_talk_drop(Store *store, int64_t place, int64_t speaker);
