/* Work that is to be done at a time, over restarts too. A game's own deadlines are in its row. */
#pragma once

#include <stdint.h>

#include "store/store.h"

/* What the subject of a timer is. The values are stored. */
typedef enum {
    TIMER_TOURNAMENT = 0,
    TIMER_SEEK = 1,
    TIMER_VOTE = 2, /* Its subject is a game. */
} TimerKind;

typedef struct {
    TimerKind kind;
    int64_t subject;
    int64_t due;
} Timer;

/* A subject has one timer of each kind, which this replaces. */
void store_timer_set(Store *store, Timer timer);
void store_timer_remove(Store *store, TimerKind kind, int64_t subject);
/* 0 if there is no such timer. */
int64_t store_timer_due(Store *store, TimerKind kind, int64_t subject);

/* An array of Timer, the earliest first. */
GArray *store_timers_due_by(Store *store, int64_t time);
/* When the earliest is due, or 0. */
int64_t store_timers_next(Store *store);
