/* Time controls, and how they are written: 5+3 is minutes and then seconds a move; 2d is days. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* In milliseconds. All zero is no clock. */
typedef struct {
    int64_t base; /* For the whole game. Not 0 just if the clock is a live one. */
    int64_t increment;
    int64_t per_move; /* Not 0 just if it is a daily one. */
} Clock;

typedef enum {
    CLOCK_NONE, /* The text does not have the form of one. */
    CLOCK_OUT_OF_RANGE,
    CLOCK_READ,
} ClockReading;

/* `clock` is set only if it is read. */
ClockReading clock_read(const char *text, Clock *clock);

/* Whether it is no clock, or one that clock_read() can give. */
bool clock_is_possible(Clock clock);

static inline bool clock_is_set(Clock clock)
{
    return clock.base != 0 || clock.per_move != 0;
}

typedef struct {
    char text[40];
} ClockText;

/* As clock_read() takes it. */
ClockText clock_name(Clock clock);

/* Time left as a clock shows it, rounded down: 0:07.5, 4:52 or 1:30:00. */
ClockText clock_face(int64_t milliseconds);
