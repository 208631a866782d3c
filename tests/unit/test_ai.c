/* The random player, and the pool that slower players run on. */
#include "ai/pool.h"
#include "unit.h"

typedef struct {
    int count;
    int64_t id;
    int cell;
    GThread *thread;
} Answers;

static void on_done(void *data, int64_t id, int cell)
{
    Answers *answers = data;

    *answers = (Answers){answers->count + 1, id, cell, g_thread_self()};
}

/* Plays its seed as the cell; with a seed of 0 it thinks until it is stopped. */
static int choose_slowly(const AiTask *task, const atomic_bool *stop)
{
    while (task->seed == 0 && !*stop)
        g_usleep(1000);
    return (int)task->seed;
}

static const AiPlayer slow = {.level = "slow", .choose = choose_slowly};

TEST(random_takes_each_legal_cell_equally_often)
{
    FakeWorld world = fake_world();
    AiTask task = {unit_record("40").position, 0};
    const atomic_bool stop = false;
    int counts[CELLS] = {0};

    for (int i = 0; i < 8000; i++) {
        task.seed = world.world.random(&world.world);
        counts[ai_random.choose(&task, &stop)]++;
    }
    for (int cell = 0; cell < CELLS; cell++) {
        if (cell / 9 == 4 && cell != 40)
            assert_in_range(counts[cell], 880, 1120);
        else
            assert_int_equal(counts[cell], 0);
    }
    assert_ptr_equal(ai_players[0], &ai_random);
}

TEST(an_instant_player_answers_at_once)
{
    Answers answers = {0};
    AiPool *pool = ai_pool_new(1, on_done, &answers);

    ai_pool_start(pool, 7, &ai_random, &(AiTask){position_start(), 42});
    assert_int_equal(answers.id, 7);
    assert_int_equal(answers.cell, 42);
    assert_false(ai_pool_is_busy(pool));
    ai_pool_free(pool);
}

TEST(only_the_wanted_search_is_reported_and_on_the_main_thread)
{
    Answers answers = {0};
    AiPool *pool = ai_pool_new(1, on_done, &answers);

    ai_pool_start(pool, 1, &slow, &(AiTask){.seed = 0});
    ai_pool_start(pool, 2, &slow, &(AiTask){.seed = 0});
    ai_pool_start(pool, 2, &slow, &(AiTask){.seed = 22});
    assert_true(ai_pool_is_busy(pool));
    ai_pool_cancel(pool, 1);
    while (ai_pool_is_busy(pool))
        g_main_context_iteration(NULL, TRUE);
    assert_int_equal(answers.count, 1);
    assert_int_equal(answers.id, 2);
    assert_int_equal(answers.cell, 22);
    assert_ptr_equal(answers.thread, g_thread_self());

    ai_pool_start(pool, 3, &slow, &(AiTask){.seed = 0});
    ai_pool_free(pool);
    assert_int_equal(answers.count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_takes_each_legal_cell_equally_often),
        cmocka_unit_test(an_instant_player_answers_at_once),
        cmocka_unit_test(only_the_wanted_search_is_reported_and_on_the_main_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
