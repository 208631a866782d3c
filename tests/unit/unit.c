#include "unit.h"

#include <glib/gstdio.h>
#include <string.h>

static int64_t fake_now(World *world)
{
    return ((FakeWorld *)world)->now;
}

static uint64_t fake_random(World *world)
{
    FakeWorld *fake = (FakeWorld *)world;

    fake->seed = fake->seed * UINT64_C(6364136223846793005) + 1;
    return (fake->seed ^ fake->seed >> 32) * UINT64_C(0xd6e8feb86659fd93) >> 8;
}

static int64_t fake_monotonic(World *world)
{
    const FakeWorld *fake = (FakeWorld *)world;

    return fake->now - fake->stepped;
}

FakeWorld fake_world(void)
{
    return (FakeWorld){
        .world = {.now = fake_now, .random = fake_random, .monotonic = fake_monotonic},
        .now = INT64_C(1800000000) * SECOND,
        .seed = 1,
        .stepped = DAY};
}

void fake_world_step(FakeWorld *world, int64_t step)
{
    world->now += step;
    world->stepped += step;
}

ChatRoomUse fake_room_use(ChatSink *sink G_GNUC_UNUSED, Chat *chat G_GNUC_UNUSED, const char *place)
{
    return (ChatRoomUse){.had_game = strstr(place, "played") != NULL};
}

char *unit_path(const char *name)
{
    const char *folder = g_getenv("TESTS_DIR");

    return g_build_filename(folder != NULL ? folder : "tests", name, NULL);
}

GStrv unit_lines(const char *name)
{
    g_autofree char *path = unit_path(name);
    g_autofree char *text = NULL;

    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return g_strsplit(text, "\n", -1);
}

void unit_copy_database(const char *name, const char *to)
{
    g_autofree char *file = g_build_filename("databases", name, NULL);
    g_autofree char *path = unit_path(file);
    g_autofree char *bytes = NULL;
    gsize length = 0;

    assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    assert_true(g_file_set_contents(to, bytes, (gssize)length, NULL));
}

Record unit_record(const char *moves)
{
    g_auto(GStrv) cells = g_strsplit(moves, " ", -1);
    Record record = record_start();

    for (char **cell = cells; *cell != NULL && **cell != '-'; cell++)
        assert_int_equal(record_play(&record, (int)g_ascii_strtoll(*cell, NULL, 10)), MOVE_LEGAL);
    return record;
}

Scratch *scratch_new(void)
{
    return g_dir_make_tmp("utttd-XXXXXX", NULL);
}

void scratch_free(Scratch *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);

    for (const char *name; (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_remove(folder);
    g_free(folder);
}

void assert_contains(const char *text, const char *part)
{
    if (text == NULL || strstr(text, part) == NULL)
        fail_msg("\"%s\" is not in \"%s\"", part, text);
}
