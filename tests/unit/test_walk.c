/* The random walk, and faults that are planted to show that it finds them.
 *
 * WALK_SEED=N in the environment walks from that seed alone, and prints all that was said. */
#include <stdio.h>
#include <string.h>

#include "host/command/pick_game.h"
#include "host/core/players.h"
#include "host/voice/links.h"
#include "host/voice/say.h"
#include "store/games.h"
#include "store/places.h"
#include "store/ratings.h"
#include "walk.h"

enum {
    STEPS = 4000,
    STEPS_BETWEEN_RECORDS = 500,
    LOG_BYTES_SHOWN = 2000,
};

static enum {
    NO_FAULT,
    PRIVATE_GAMES_ARE_SHOWN,
    ANY_PLAYER_MAY_MOVE,
    SEATS_SHOW_ADDRESSES,
    SEAT_CODES_GO_TO_THE_ROOM,
    LOSSES_ARE_NOT_COUNTED,
    SIGN_IN_LINKS_GO_TO_THE_ROOM,
    KEYS_ARE_GIVEN_ANYWHERE,
} planted;

/* The linker sends the program's calls of `name` to planted_name(). */
#define WRAP(type, name, ...) \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name); \
    type planted_##name(__VA_ARGS__) __asm__("__wrap_" #name); \
    type planted_##name(__VA_ARGS__)

WRAP(Game *, pick_visible, Request *request, int64_t id)
{
    Game *game =
        planted == PRIVATE_GAMES_ARE_SHOWN ? store_game_get(request->core->store, id) : NULL;

    return game != NULL ? game : real_pick_visible(request, id);
}

WRAP(gboolean, game_awaits, const Game *game, int64_t player)
{
    return real_game_awaits(game, player) ||
           (planted == ANY_PLAYER_MAY_MOVE && game->status == GAME_RUNNING &&
            game_seats(game, player));
}

WRAP(void, players_seat, Core *core, Seat *seat, int64_t player, const ChatUser *user)
{
    ChatUser shown = *user;

    if (planted == SEATS_SHOW_ADDRESSES && user->address != NULL)
        shown.name = user->address;
    real_players_seat(core, seat, player, &shown);
}

WRAP(void, say_text, Core *core, const Place *place, const char *mention, const char *text)
{
    gboolean strays =
        (planted == SEAT_CODES_GO_TO_THE_ROOM && strstr(text, "show it to nobody") != NULL) ||
        (planted == SIGN_IN_LINKS_GO_TO_THE_ROOM && strstr(text, WEB_URL "/#") != NULL);
    g_autoptr(Place) room =
        strays ? store_place_find(core->store, place->account, MASKED_ROOM, FALSE) : NULL;

    real_say_text(core, room != NULL && room->id != 0 ? room : place, mention, text);
}

WRAP(char *, links_to_game, const Core *core, const Game *game, const Place *place)
{
    g_autoptr(Place) home =
        planted == KEYS_ARE_GIVEN_ANYWHERE ? store_place_get(core->store, game->home) : NULL;

    return real_links_to_game(core, game, home != NULL ? home : place);
}

WRAP(void, store_tally_add, Store *store, int64_t player, int64_t opponent, Tally more)
{
    if (planted == LOSSES_ARE_NOT_COUNTED)
        more.losses = 0;
    real_store_tally_add(store, player, opponent, more);
}

/* Stops at the first fault. */
static Walk *walk_from(guint32 seed)
{
    Walk *walk = walk_new(seed);

    for (int step = 1; step <= STEPS && walk->fault == NULL; step++) {
        walk_take_step(walk);
        if (step % STEPS_BETWEEN_RECORDS == 0 && walk->fault == NULL)
            walk_check_records(walk);
    }
    return walk;
}

TEST(a_walk_over_every_command_finds_no_fault)
{
    const char *chosen = g_getenv("WALK_SEED");
    guint32 seed = chosen != NULL ? (guint32)g_ascii_strtoull(chosen, NULL, 10) : 1;

    planted = NO_FAULT;

    g_autoptr(Walk) walk = walk_from(seed);
    gsize shown = chosen != NULL ? walk->log->len : MIN(walk->log->len, LOG_BYTES_SHOWN);
    if (chosen != NULL || walk->fault != NULL)
        fputs(walk->log->str + walk->log->len - shown, stderr);
    if (walk->fault != NULL)
        fail_msg("seed %u: %s", seed, walk->fault);
    if (walk_untried_command(walk) != NULL)
        fail_msg("!%s never worked: give it a row, or more weight, in walk_steps.c",
                 walk_untried_command(walk));
    assert_true(walk->records_checked > 100);
    assert_true(walk->links_checked > 100);
    assert_non_null(strstr(walk->log->str, "browsers are signed out"));
    assert_non_null(strstr(walk->log->str, "can now find and watch"));
}

/* The walk's people have nicks that differ from their names, which those of a transcript cannot. */
TEST(a_game_under_a_nick_is_not_tied_to_its_players_name)
{
    planted = NO_FAULT;

    g_autoptr(Walk) walk = walk_new(1);
    Account *anna = &walk->accounts[0];
    Account *boris = &walk->accounts[1];
    const Act acts[] = {
        {anna, MASKED_ROOM, "challenge", "challenge newt o", .named = boris},
        {boris, "@boris", "accept", "accept", .game = 1},
        {boris, "@boris", "move", "move 40", .game = 1},
        {anna, MASKED_ROOM, "resign", "resign", .game = 1},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(acts); i++)
        walk_perform(walk, &acts[i]);
    assert_contains(walk_perform(walk, &(Act){anna, PUBLIC_ROOM, "export", "export #1", .game = 1}),
                    "x=newt o=owl");
    assert_contains(
        walk_perform(walk, &(Act){anna, PUBLIC_ROOM, "history", "history boris", .named = boris}),
        "no finished game of boris");
    assert_contains(
        walk_perform(walk, &(Act){anna, MASKED_ROOM, "history", "history newt", .named = boris}),
        "#1 beat owl");
    assert_null(walk->fault);
}

TEST(the_walk_finds_each_planted_fault)
{
    static const char *const kinds[] = {
        [PRIVATE_GAMES_ARE_SHOWN] = "private:", [ANY_PLAYER_MAY_MOVE] = "acting:",
        [SEATS_SHOW_ADDRESSES] = "unmasked:",   [SEAT_CODES_GO_TO_THE_ROOM] = "code:",
        [LOSSES_ARE_NOT_COUNTED] = "records:",  [SIGN_IN_LINKS_GO_TO_THE_ROOM] = "sign-in:",
        [KEYS_ARE_GIVEN_ANYWHERE] = "key:",
    };

    for (planted = NO_FAULT + 1; planted < G_N_ELEMENTS(kinds); planted++) {
        g_autoptr(Walk) walk = walk_from(1);
        assert_contains(walk->fault != NULL ? walk->fault : "no fault", kinds[planted]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_over_every_command_finds_no_fault),
        cmocka_unit_test(a_game_under_a_nick_is_not_tied_to_its_players_name),
        cmocka_unit_test(the_walk_finds_each_planted_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
