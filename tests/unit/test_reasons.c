/* Seeded games between the levels, in which an independent checker confirms all that reviews and
 * hints claim.
 *
 * As a test it plays a few games and thinks briefly. With --full it plays 500 and thinks as the bot
 * does, which gives the figures in docs/coach.md. */
#include <stdio.h>

#include "ai/engine/weights.h"
#include "ai/player.h"
#include "ai/reasons.h"
#include "host/voice/reason_words.h"
#include "reason_checker.h"
#include "unit.h"

enum {
    LEVELS = 5,
    PLIES_BETWEEN_HINTS = 7,
    NODES_FOR_THE_EXPERT = 100000,
    NODES_IN_BRIEF = 1000,
};

static gboolean is_full;

typedef struct {
    Net *net;
    Mind *mind;
    Checker checker;
    int hints;
    int turning_points;
    int explained;
    int by_kind[REASON_NONE + 1];
} Bench;

static Bench bench_new(void)
{
    Net *net = net_new(&weights_trained);

    return (Bench){.net = net, .mind = mind_new(net), .checker.solver = solver_new(net, 22)};
}

static void bench_clear(Bench *bench)
{
    solver_free(bench->checker.solver);
    mind_free(bench->mind);
    net_free(bench->net);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_clear)

static Opinion study(Bench *bench, const Position *position)
{
    return mind_study(bench->mind, position, is_full ? NODES_FOR_THE_EXPERT : NODES_IN_BRIEF, NULL);
}

/* The expert thinks by nodes here, so that a seed always gives the same game. */
static Record play_game(Bench *bench, int number)
{
    const AiPlayer *players[] = {ai_players[number % LEVELS], ai_players[number / LEVELS % LEVELS]};
    uint64_t seed = (uint64_t)number + 1;
    Record record = record_start();

    while (record.position.outcome == OUTCOME_OPEN) {
        const AiPlayer *player = record.plies < 2 ? &ai_random : players[record.position.turn];
        AiTask task = {record.position, ai_roll(&seed), 0};
        record_play(&record, player == &ai_expert ? study(bench, &record.position).cell
                                                  : player->choose(bench->mind, &task, NULL));
    }
    return record;
}

static void check_hints(Bench *bench, const Record *record, int number)
{
    for (int ply = number % PLIES_BETWEEN_HINTS; ply < record->plies; ply += PLIES_BETWEEN_HINTS) {
        Record before = record_until(record, ply);
        g_auto(Prose) prose = prose_new((Audience){.prefix = "!"});

        explain_hint(&prose, 1, &before.position, study(bench, &before.position));

        const char *fault = checker_read_hint(&bench->checker, &before, prose.text->str);
        if (fault != NULL)
            fail_msg("game %d, hint for move %d: %s", number, ply + 1, fault);
        bench->hints++;
    }
}

static void check_review(Bench *bench, const Record *record, int number)
{
    Review review = review_begin(record);
    int plies[REVIEW_TURNS_MAX];

    review.nodes = is_full ? review.nodes : NODES_IN_BRIEF;
    while (!review_step(&review, bench->mind, NULL))
        continue;
    for (int i = review_turning_points(&review, plies); i-- > 0;) {
        Record before = record_until(record, plies[i]);
        int played = record->moves[plies[i]];
        int better = review.best[plies[i]];
        int claims = bench->checker.claims;
        g_auto(Prose) prose = prose_new((Audience){.prefix = "!"});

        explain_mistake(&prose, &review, plies[i]);

        const char *fault =
            checker_read_mistake(&bench->checker, &before, played, better, prose.text->str);
        if (fault != NULL)
            fail_msg("game %d, move %d: %s", number, plies[i] + 1, fault);
        bench->turning_points++;
        bench->explained += bench->checker.claims > claims;
        bench->by_kind[reasons_compare(&before.position, played, better).kind]++;
    }
}

TEST(every_reason_is_true_and_most_turning_points_have_one)
{
    g_auto(Bench) bench = bench_new();
    int games = is_full ? 500 : 2 * LEVELS * LEVELS;

    for (int number = 0; number < games; number++) {
        Record record = play_game(&bench, number);
        check_review(&bench, &record, number);
        check_hints(&bench, &record, number);
    }
    printf("%d games, %d hints, %d turning points, of which %d have a reason\n", games, bench.hints,
           bench.turning_points, bench.explained);
    printf("%d claims confirmed, of which %d are forced wins\n", bench.checker.claims,
           bench.checker.proofs);
    printf("Turning points by the kinds of ai/reasons.h:");
    for (ReasonKind kind = 0; kind <= REASON_NONE; kind++)
        printf(" %d", bench.by_kind[kind]);
    printf("\n");
    assert_true(bench.checker.proofs > games);
    assert_true(100 * bench.explained >= 80 * bench.turning_points);
}

/* Here X played 46, which loses, and 50 wins. */
TEST(the_checker_refuses_what_is_false)
{
    static const char *const lies[] = {
        "It sent O to the top board, which O could take.",
        "It gave X a free move.",
        "It gave O a free move, and O could take the centre board.",
        "It missed 50, which would have taken the right-hand board.",
        "It missed 50, which would have blocked O in the right-hand board.",
        "It missed 50, which would have won the game.",
        "It let O win the game at once, with 20.",
        "It let O play 79, after which every answer gives away a board or a free move.",
        "It was careless.",
    };
    g_auto(Bench) bench = bench_new();
    Checker *checker = &bench.checker;
    Record before = unit_record("5 49 38 24 54 0 1 14 45 6 55 11 18 4 40 37 9 7 63 2 19 13 36 12 "
                                "27 79 64 33 56 23");

    assert_null(checker_read_mistake(checker, &before, 46, 50,
                                     "It gave O a free move. After it, O could force a win. "
                                     "50 forced a win."));
    for (gsize i = 0; i < G_N_ELEMENTS(lies); i++)
        assert_non_null(checker_read_mistake(checker, &before, 46, 50, lies[i]));
    assert_non_null(checker_read_mistake(checker, &before, 50, 46, "46 forced a win."));
    assert_non_null(
        checker_read_mistake(checker, &before, 50, 46, "After it, O could force a win."));
    assert_non_null(
        checker_read_hint(checker, &before, "in #1, try 50. It sends O to the top board."));
}

/* The bot's example is the move that looks best at first sight. */
TEST(whoever_types_the_examples_beats_the_random_level)
{
    uint64_t seed = 1;
    int wins = 0;

    for (int game = 0; game < 200; game++) {
        Position position = position_start();
        while (position.outcome == OUTCOME_OPEN) {
            uint8_t cells[CELLS];
            int count = position_legal_cells(&position, cells);
            int cell = cells[ai_roll(&seed) % (unsigned)count];
            for (int i = 0; i < count && position.turn == game % 2; i++) {
                if (reasons_first_sight(&position, cells[i]) > reasons_first_sight(&position, cell))
                    cell = cells[i];
            }
            position_play(&position, cell);
        }
        wins += position.outcome == side_wins(side_of_ply(game));
    }
    printf("%d wins in 200 games\n", wins);
    assert_true(wins >= 170);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checker_refuses_what_is_false),
        cmocka_unit_test(whoever_types_the_examples_beats_the_random_level),
        cmocka_unit_test(every_reason_is_true_and_most_turning_points_have_one),
    };

    is_full = argc > 1 && g_str_equal(argv[1], "--full");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
