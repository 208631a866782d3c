/* The levels, and the pool that they run on. */
#include "ai/engine/net.h"
#include "ai/player.h"
#include "ai/pool.h"
#include "unit.h"

TEST(random_takes_each_legal_cell_equally_often)
{
    FakeWorld world = fake_world();
    AiTask task = {.position = unit_record("40").position};
    int counts[CELLS] = {0};

    for (int i = 0; i < 8000; i++) {
        task.seed = world.world.random(&world.world);
        counts[ai_random.choose(NULL, &task, NULL)]++;
    }
    for (int cell = 0; cell < CELLS; cell++) {
        if (cell / 9 == 4 && cell != 40)
            assert_in_range(counts[cell], 880, 1120);
        else
            assert_int_equal(counts[cell], 0);
    }
    assert_ptr_equal(ai_players[0], &ai_random);
}

static Record play(Mind *mind, const AiPlayer *x, const AiPlayer *o, uint64_t dice,
                   int milliseconds)
{
    Record record = record_start();

    while (record.position.outcome == OUTCOME_OPEN) {
        AiTask task = {record.position, ai_roll(&dice), milliseconds};
        int cell = (record.position.turn == SIDE_X ? x : o)->choose(mind, &task, NULL);
        assert_int_equal(record_play(&record, cell), MOVE_LEGAL);
    }
    return record;
}

TEST(each_amateur_beats_the_one_below_whatever_the_time)
{
    enum {
        GAMES = 24
    };
    Net *net = net_new(&weights_trained);
    Mind *mind = mind_new(net);

    for (const AiPlayer *const *level = ai_players + 1; *level != &ai_expert; level++) {
        int half_points = 0;
        for (unsigned game = 0; game < GAMES; game++) {
            Side side = game % 2;
            Outcome outcome =
                play(mind, level[-(int)side], level[side - 1L], game, 0).position.outcome;
            half_points += 2 * (outcome == side_wins(side)) + (outcome == OUTCOME_DRAW);
        }
        assert_in_range(half_points, 2 * GAMES * 3 / 4, 2 * GAMES);

        Record hurried = play(mind, *level, *level, 7, 0);
        Record leisurely = play(mind, *level, *level, 7, 1000);
        assert_memory_equal(hurried.moves, leisurely.moves, (size_t)hurried.plies);
    }
    mind_free(mind);
    net_free(net);
}

typedef struct {
    AiJob job;
    int rounds; /* With none, it works until it is stopped. */
} Chore;

typedef struct {
    GString *order;
    int milliseconds;
    GThread *thread;
} Reports;

static bool work(AiJob *job, Mind *mind)
{
    Chore *chore = (Chore *)job;

    (void)mind;
    while (chore->rounds == 0 && !job->stop)
        g_usleep(1000);
    return --chore->rounds <= 0;
}

static void on_done(const AiJob *job, void *data)
{
    Reports *reports = data;

    g_string_append_printf(reports->order, "%d", (int)job->id);
    reports->milliseconds = job->milliseconds;
    reports->thread = g_thread_self();
}

static void start(AiPool *pool, int id, int rounds)
{
    Chore chore = {{.id = id, .milliseconds = 1000, .work = work, .done = on_done}, rounds};

    ai_pool_start(pool, g_memdup2(&chore, sizeof chore));
}

static void finish(AiPool *pool)
{
    while (ai_pool_load(pool) > 0)
        g_main_context_iteration(NULL, TRUE);
}

TEST(only_wanted_jobs_are_reported_in_turns_and_on_the_main_thread)
{
    g_autoptr(GString) order = g_string_new(NULL);
    Reports reports = {.order = order};
    AiPool *pool = ai_pool_new(1, &reports);

    start(pool, 1, 0);
    start(pool, 2, 0);
    start(pool, 3, 2);
    start(pool, 2, 1);
    assert_int_equal(ai_pool_load(pool), 3);
    ai_pool_cancel(pool, 1);
    finish(pool);
    assert_string_equal(order->str, "23");
    assert_ptr_equal(reports.thread, g_thread_self());

    start(pool, 4, 0);
    start(pool, 5, 1);
    ai_pool_free(pool);
    assert_string_equal(order->str, "23");
}

TEST(a_crowd_shares_the_time_of_one)
{
    static const int cases[][2] = {{1, 1000}, {20, 50}, {500, 10}, {1, 1000}};
    g_autoptr(GString) order = g_string_new(NULL);
    Reports reports = {.order = order};
    AiPool *pool = ai_pool_new(1, &reports);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (int id = 1; id <= cases[i][0]; id++)
            start(pool, id, 1);
        finish(pool);
        assert_int_equal(reports.milliseconds, cases[i][1]);
    }
    ai_pool_free(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_takes_each_legal_cell_equally_often),
        cmocka_unit_test(each_amateur_beats_the_one_below_whatever_the_time),
        cmocka_unit_test(only_wanted_jobs_are_reported_in_turns_and_on_the_main_thread),
        cmocka_unit_test(a_crowd_shares_the_time_of_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
