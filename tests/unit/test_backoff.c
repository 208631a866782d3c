#include "base/backoff.h"
#include "unit.h"

TEST(the_wait_doubles_up_to_its_limit_and_starts_again_after_a_reset)
{
    static const guint waits[] = {500, 1000, 2000, 3000, 3000};
    Backoff backoff = {0};

    for (gsize i = 0; i < G_N_ELEMENTS(waits); i++)
        assert_int_equal(backoff_next(&backoff, 500, 3000), waits[i]);
    backoff_reset(&backoff);
    assert_int_equal(backoff_next(&backoff, 500, 3000), 500);
}

TEST(a_graver_failure_raises_the_wait_for_those_after_it)
{
    Backoff backoff = {0};

    backoff_next(&backoff, 1000, 60000);
    assert_int_equal(backoff_next(&backoff, 5000, 60000), 5000);
    assert_int_equal(backoff_next(&backoff, 1000, 60000), 10000);
}

TEST(the_longest_wait_does_not_overflow)
{
    Backoff backoff = {G_MAXUINT / 2 + 1};

    assert_int_equal(backoff_next(&backoff, 1, G_MAXUINT), G_MAXUINT);
}

TEST(only_a_steady_connection_shortens_the_wait_to_reconnect)
{
    static const guint seconds[] = {1, 2, 4, 8, 16, 32, 60, 60};
    FakeWorld fake = fake_world();
    Backoff backoff = {0};

    for (gsize i = 0; i < G_N_ELEMENTS(seconds); i++)
        assert_in_range(backoff_reconnect(&backoff, &fake.world, FALSE, FALSE),
                        500 * seconds[i] + 1, 1000 * seconds[i]);
    assert_in_range(backoff_reconnect(&backoff, &fake.world, TRUE, FALSE), 501, 1000);
}

TEST(a_lasting_fault_waits_for_minutes_and_not_always_equally_long)
{
    FakeWorld fake = fake_world();
    Backoff backoff = {0};
    guint first = backoff_reconnect(&backoff, &fake.world, TRUE, TRUE);

    assert_in_range(first, 150001, 300000);
    assert_int_not_equal(backoff_reconnect(&backoff, &fake.world, TRUE, TRUE), first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wait_doubles_up_to_its_limit_and_starts_again_after_a_reset),
        cmocka_unit_test(a_graver_failure_raises_the_wait_for_those_after_it),
        cmocka_unit_test(the_longest_wait_does_not_overflow),
        cmocka_unit_test(only_a_steady_connection_shortens_the_wait_to_reconnect),
        cmocka_unit_test(a_lasting_fault_waits_for_minutes_and_not_always_equally_long),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
