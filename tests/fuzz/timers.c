#include "timers.h"

#include "../unit/unit.h"
#include "fuzz.h"

enum {
    TURNS_MAX = 10000
};

typedef struct {
    GSource source;
    guint interval;
    int64_t due;
} Timer;

static FakeWorld world;
static int timer_count;

static gboolean is_due(GSource *source)
{
    return ((Timer *)source)->due <= world.now;
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer data)
{
    Timer *timer = (Timer *)source;

    timer->due = world.now + timer->interval;
    return callback(data);
}

static void finalize(GSource *source G_GNUC_UNUSED)
{
    timer_count--;
}

guint g_timeout_add(guint interval, GSourceFunc function, gpointer data)
{
    static GSourceFuncs funcs = {.check = is_due, .dispatch = dispatch, .finalize = finalize};
    g_autoptr(GSource) source = g_source_new(&funcs, sizeof(Timer));

    timer_count++;
    ((Timer *)source)->interval = interval;
    ((Timer *)source)->due = world.now + interval;
    g_source_set_callback(source, function, data, NULL);
    return g_source_attach(source, NULL);
}

guint g_timeout_add_seconds(guint interval, GSourceFunc function, gpointer data)
{
    return g_timeout_add(interval * 1000, function, data);
}

World *timers_start(void)
{
    world = fake_world();
    return &world.world;
}

void timers_stop(void)
{
    REQUIRE(timer_count == 0);
}

void timers_wait(int64_t time)
{
    world.now += time;
    for (int turns = 0; g_main_context_iteration(NULL, FALSE); turns++)
        REQUIRE(turns < TURNS_MAX);
}
