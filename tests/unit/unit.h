/* What the unit tests share. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "base/world.h"
#include "chat/chat.h"
#include "game/record.h"

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

/* A clock that moves only when told to, and seeded chance. */
typedef struct {
    World world;
    int64_t now;
    uint64_t seed;
    int64_t stepped; /* How much of `now` came from setting the clock, and is not monotonic. */
} FakeWorld;

FakeWorld fake_world(void);
/* Sets the wall clock forward or back, while no time passes. */
void fake_world_step(FakeWorld *world, int64_t step);

/* For a ChatSink: a room has had a game if its address has "played" in it. */
ChatRoomUse fake_room_use(ChatSink *sink, Chat *chat, const char *place);

/* A path under tests/. */
char *unit_path(const char *name);
GStrv unit_lines(const char *name);
/* From tests/databases/. */
void unit_copy_database(const char *name, const char *to);

/* From cells separated by spaces; "-" is the start. */
Record unit_record(const char *moves);

/* A new folder, which g_autoptr removes with the files in it. */
typedef char Scratch;
Scratch *scratch_new(void);
void scratch_free(Scratch *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

void assert_contains(const char *text, const char *part);
