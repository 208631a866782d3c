#include "base/world.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static int64_t real_now(World *world)
{
    (void)world;
    return g_get_real_time() / 1000;
}

static int64_t real_monotonic(World *world)
{
    (void)world;
    return 1 + g_get_monotonic_time() / 1000;
}

static uint64_t real_random(World *world)
{
    uint64_t value = 0;

    (void)world;
    if (getentropy(&value, sizeof value) != 0)
        g_error("the kernel gives no random numbers");
    return value;
}

World world_real(void)
{
    return (World){
        .now = real_now, .random = real_random, .monotonic = real_monotonic, .stall = SECOND};
}

void world_fill(World *world, uint8_t *bytes, gsize length)
{
    for (gsize done = 0; done < length; done += sizeof(uint64_t)) {
        uint64_t word = world->random(world);
        memcpy(bytes + done, &word, MIN(sizeof word, length - done));
    }
}

char *world_date(int64_t time)
{
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time / SECOND);

    return date != NULL ? g_date_time_format(date, "%F") : g_strdup("?");
}

char *world_token(World *world)
{
    return g_strdup_printf("%016" PRIx64, world->random(world));
}
