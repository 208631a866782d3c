/* The host while the engine thinks, and puzzles and reviews from end to end. */
#include "ai/engine/net.h"
#include "ai/review.h"
#include "fake_chat.h"
#include "render/render.h"
#include "store/games.h"

#define TACTIC \
    "76 42 60 56 22 40 39 30 34 65 23 45 6 61 71 80 75 29 26 74 25 66 27 8 77 50 46 17 35 36 2 " \
    "19 12 33 57 32 47 18 0 7 64 11 21 28 13 43 70 67 37 14"

/* Commits the command without waiting for the engine. */
static void hurry(Fake *fake, const char *text)
{
    fake_deliver(fake, "alice", "@alice", (ChatEvent){.text = text});
    host_flush(fake->host);
}

static const char *ask(Fake *fake, const char *text)
{
    fake_say(fake, "alice", "@alice", text);
    return fake_last(fake)->brief;
}

static gboolean is_thinking(Fake *fake)
{
    return host_sink(fake->host)->busy(host_sink(fake->host));
}

/* The expert would think for an hour, so a test that waited for it would never end. */
static Fake *thinking_about_40(void)
{
    Fake *fake = fake_new();

    fake->settings.thinking_ms = (int)HOUR;
    assert_contains(ask(fake, "play expert"), "alice (X) v ultra (O), expert.");
    hurry(fake, "40");
    assert_true(is_thinking(fake));
    assert_int_equal(fake->sent->len, 1);
    return fake;
}

TEST(chat_goes_on_and_a_resignation_cancels_the_search)
{
    g_autoptr(Fake) fake = thinking_about_40();

    hurry(fake, "board");
    assert_contains(fake_last(fake)->brief, "I am thinking.");
    hurry(fake, "resign");
    assert_contains(fake_last(fake)->brief, "X resigned.");
    assert_false(is_thinking(fake));
}

TEST(a_takeback_cancels_the_search)
{
    g_autoptr(Fake) fake = thinking_about_40();

    hurry(fake, "undo");
    assert_contains(fake_last(fake)->brief, "X took back a move.");
    assert_false(is_thinking(fake));
    fake->settings.thinking_ms = 10;
    assert_contains(ask(fake, "0"), "X played 0. O played");
}

TEST(a_restart_redoes_the_search_and_every_question_once)
{
    g_autoptr(Fake) fake = thinking_about_40();

    hurry(fake, "draw");
    hurry(fake, "draw");
    assert_string_equal(fake_last(fake)->brief, "I am still working on your last one.");
    fake->settings.thinking_ms = 10;
    fake->read = fake->sent->len;
    host_flush(fake->host);
    fake_restart(fake);
    fake_run(fake);
    assert_contains(fake_last(fake)->brief, "The players agreed to a draw.");

    ask(fake, "play hard");
    ask(fake, "40");
    hurry(fake, "hint");
    hurry(fake, "review #1");
    host_flush(fake->host);
    fake->read = fake->sent->len;
    for (int i = 0; i < 2; i++) {
        fake_restart(fake);
        fake_run(fake);
        host_flush(fake->host);
    }
    assert_int_equal(fake->sent->len - fake->read, 2);
}

TEST(a_move_overtakes_a_hint)
{
    g_autoptr(Fake) fake = fake_new();

    ask(fake, "play");
    hurry(fake, "hint");
    hurry(fake, "40");
    assert_contains(ask(fake, "hint"), "In #1, try ");
    assert_int_equal(fake->sent->len, 3);
}

static void solve(Fake *fake, int64_t id)
{
    g_autoptr(Game) game = store_game_get(fake->store, id);
    uint8_t cells[CELLS];

    position_legal_cells(&game->record.position, cells);
    g_autofree char *wrong =
        g_strdup_printf("%d", cells[cells[0] == game->puzzle.moves[game->record.plies]]);
    assert_contains(ask(fake, wrong), "lets the win slip");
    for (int ply = game->record.plies; ply < game->puzzle.plies; ply += 2) {
        g_autofree char *hint =
            g_strdup_printf("In #%d, the winning move is %d.", (int)id, game->puzzle.moves[ply]);
        g_autofree char *move = g_strdup_printf("%d", game->puzzle.moves[ply]);
        assert_string_equal(ask(fake, "hint"), hint);
        assert_contains(ask(fake, move), ply + 1 < game->puzzle.plies ? "your move" : "Solved!");
        host_flush(fake->host);
        fake_restart(fake);
    }
}

TEST(puzzles_differ_and_grow_as_they_are_solved)
{
    g_autoptr(Fake) fake = fake_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (int id = 1; id <= 4; id++) {
        assert_contains(ask(fake, "puzzle"), id < 4 ? "wins in 2 moves" : "wins in 3 moves");
        solve(fake, id);
    }
    assert_contains(ask(fake, "stats"), "Puzzles: 4 solved, 0 given up");
    for (int i = 0; i < 20; i++) {
        fake_say(fake, "alice", "@alice", "puzzle easy");
        assert_true(g_hash_table_add(seen, g_strdup(strchr(fake_last(fake)->text, '\n'))));
    }
}

TEST(a_puzzle_takes_the_place_of_another_even_at_the_limit)
{
    g_autoptr(Fake) fake = fake_new();

    for (int i = 0; i < 99; i++)
        fake_say(fake, "alice", "room", "!play");
    assert_contains(ask(fake, "puzzle"), "#100 Puzzle");
    assert_contains(ask(fake, "puzzle"), "#101 Puzzle");
    fake_say(fake, "alice", "room", "!puzzle");
    assert_contains(fake_last(fake)->brief, "you have 100 games and challenges open");
    assert_contains(ask(fake, "board #100"), "#100 was called off");
}

TEST(a_review_names_the_win_that_was_missed)
{
    Net *net = net_new(&weights_trained);
    Mind *mind = mind_new(net);
    Record record = unit_record(TACTIC " 48");
    Review review = review_begin(&record);
    int plies[REVIEW_TURNS_MAX];

    assert_int_equal(record.plies, 51);
    while (!review_step(&review, mind, NULL))
        continue;
    assert_int_equal(review.best[50], 49);
    assert_int_equal(review_chance(&review, 50, SIDE_X), 100);
    assert_int_equal(review_chance(&review, 50, SIDE_O), 0);
    assert_in_range(review_chance(&review, 0, SIDE_X), 50, 65);
    assert_int_equal(review_turning_points(&review, plies), REVIEW_TURNS_MAX);
    assert_true(plies[0] < plies[1] && plies[1] < plies[2] && plies[2] < plies[3]);
    assert_int_equal(review_worst(&review, SIDE_X), 50);
    mind_free(mind);
    net_free(net);
}

/* At a first look, O seems to throw the game away at move 26, and again at move 30. */
TEST(a_review_blames_no_move_in_a_lost_position)
{
    Net *net = net_new(&weights_trained);
    Mind *mind = mind_new(net);
    Record record = unit_record("67 44 79 70 68 50 45 2 20 22 38 23 48 30 27 8 73 17 76 40 36 5 51 "
                                "60 55 15 58 37 13 39 31 42 61 66 34 63 21 29 19 12 32 9 18");
    Review review = review_begin(&record);
    int plies[REVIEW_TURNS_MAX];

    while (!review_step(&review, mind, NULL))
        continue;
    assert_int_equal(review_chance(&review, 29, SIDE_O), 0);
    for (int i = review_turning_points(&review, plies); i-- > 0;)
        assert_int_not_equal(plies[i], 29);
    mind_free(mind);
    net_free(net);
}

TEST(chances_fit_a_phone_and_keep_both_ends)
{
    Chances chances = {.count = 3, .percent = {0, 50, 100}};
    g_autofree char *few = render_chances(&chances, (Audience){0});

    assert_string_equal(few, "▁▄█");
    chances = (Chances){.count = CELLS + 1, .percent = {100, [10] = 7, [CELLS] = 100}};

    g_autofree char *many = render_chances(&chances, (Audience){0});
    g_autofree char *words = render_chances_words(&chances, (Audience){0});
    assert_string_equal(many, "█▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁█");
    assert_contains(words, "100% at the start, 7% after move 10, ");
    assert_contains(words, "0% after move 80, 100% at the end.");
}

/* The words name a turning point's before and after, wherever in the game it is. */
TEST(the_blocks_show_a_turning_point_between_their_steps)
{
    for (int plies = 2; plies < CELLS; plies++) {
        Chances chances = {.count = CELLS + 1};

        memset(chances.percent, 50, sizeof chances.percent);
        chances.percent[0] = 100;
        chances.percent[CELLS] = 0;
        chances.percent[plies - 1] = 86;
        chances.percent[plies] = 14;
        chances.marked[plies] = true;

        g_autofree char *blocks = render_chances(&chances, (Audience){0});
        g_autofree char *words = render_chances_words(&chances, (Audience){0});
        g_autofree char *fall =
            g_strdup_printf("86%% after move %d, 14%% after move %d", plies - 1, plies);
        assert_int_equal(g_utf8_strlen(blocks, -1), 20);
        assert_contains(blocks, "▇▂");
        assert_contains(words, fall);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chat_goes_on_and_a_resignation_cancels_the_search),
        cmocka_unit_test(a_takeback_cancels_the_search),
        cmocka_unit_test(a_restart_redoes_the_search_and_every_question_once),
        cmocka_unit_test(a_move_overtakes_a_hint),
        cmocka_unit_test(puzzles_differ_and_grow_as_they_are_solved),
        cmocka_unit_test(a_puzzle_takes_the_place_of_another_even_at_the_limit),
        cmocka_unit_test(a_review_names_the_win_that_was_missed),
        cmocka_unit_test(a_review_blames_no_move_in_a_lost_position),
        cmocka_unit_test(chances_fit_a_phone_and_keep_both_ends),
        cmocka_unit_test(the_blocks_show_a_turning_point_between_their_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
