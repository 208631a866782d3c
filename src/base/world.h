/* Time and chance, passed in so that tests can control both. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Times are milliseconds since the Unix epoch. */
#define SECOND INT64_C(1000)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

typedef struct World World;
struct World {
    int64_t (*now)(World *world);
    uint64_t (*random)(World *world);
    /* Milliseconds that never step when the wall clock is set. Always above 0. */
    int64_t (*monotonic)(World *world);
    /* If a timer comes this much too late, the process must have been stopped. 0 in a world whose
     * time is made to jump. */
    int64_t stall;
};

/* The wall clock, and the kernel's random numbers, which are fit for secrets. */
World world_real(void);

void world_fill(World *world, uint8_t *bytes, gsize length);

/* 2026-12-25, in UTC, to be freed. */
char *world_date(int64_t time);

/* 16 random hexadecimal digits, to be freed. */
char *world_token(World *world);
