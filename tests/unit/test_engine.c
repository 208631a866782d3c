/* The engine's board, evaluation, search and solver, each against the plain rules. */
#include "ai/engine/solve.h"
#include "ai/mind.h"
#include "ai/puzzles.h"
#include "unit.h"

static Net *net;

static Record random_game(FakeWorld *world)
{
    Record record = record_start();
    uint8_t cells[CELLS];

    for (int count; (count = position_legal_cells(&record.position, cells)) > 0;)
        record_play(&record, cells[world->world.random(&world->world) % (uint64_t)count]);
    return record;
}

/* With no table and no shortcut. */
static bool plainly_wins(const Position *position, Side side, int plies)
{
    uint8_t cells[CELLS];
    bool chooses = position->turn == side;

    if (position->outcome != OUTCOME_OPEN || plies == 0)
        return position->outcome == side_wins(side);
    for (int i = position_legal_cells(position, cells); i-- > 0;) {
        Position next = *position;
        position_play(&next, cells[i]);
        if (plainly_wins(&next, side, plies - 1) == chooses)
            return chooses;
    }
    return !chooses;
}

static Position after(Position position, int cell)
{
    assert_int_equal(position_check(&position, cell), MOVE_LEGAL);
    position_play(&position, cell);
    return position;
}

static void assert_only_fatal_moves_are_left_out(const Node *node, const Position *position)
{
    bool listed[CELLS] = {false};
    uint8_t cells[CELLS];
    Move moves[CELLS];

    for (int i = node_moves(&net->patterns, node, moves); i-- > 0;) {
        assert_int_equal(position_check(position, move_cell(moves[i])), MOVE_LEGAL);
        listed[move_cell(moves[i])] = true;
    }
    for (int i = position_legal_cells(position, cells); i-- > 0;) {
        Position next = after(*position, cells[i]);
        assert_true(listed[cells[i]] || plainly_wins(&next, next.turn, 1));
    }
}

TEST(nodes_follow_the_rules)
{
    FakeWorld world = fake_world();

    for (int game = 0; game < 200; game++) {
        Record record = random_game(&world);
        Position position = position_start();
        Node node = node_from(&net->patterns, &position);
        for (int ply = 0; ply < record.plies; ply++) {
            bool wins = plainly_wins(&position, position.turn, 1);
            assert_int_equal(node_wins_at_once(&net->patterns, &node), wins);
            if (!wins)
                assert_only_fatal_moves_are_left_out(&node, &position);
            position_play(&position, record.moves[ply]);
            node_play(&net->patterns, &node, move_at(record.moves[ply]));
            assert_int_equal(node.boards_hash, node_from(&net->patterns, &position).boards_hash);
            assert_int_equal(node.closed, position.closed);
            assert_memory_equal(node.won, position.won, sizeof node.won);
        }
    }
}

static void assert_steps_agree(const Net *tested, int games)
{
    FakeWorld world = fake_world();
    Position start = position_start();
    int changes = 0;

    for (int game = 0; game < games; game++) {
        Record record = random_game(&world);
        Node node = node_from(&tested->patterns, &start);
        Views views, portable, fastest;
        int score = net_score(tested, &node, &views);
        for (int ply = 0; ply < record.plies; ply++) {
            Move move = move_at(record.moves[ply]);
            Node parent = node;
            node_play(&tested->patterns, &node, move);
            int stepped = net_step_portable(tested, &views, &parent, move, &node, &portable);
            assert_int_equal(tested->step(tested, &views, &parent, move, &node, &fastest), stepped);
            assert_int_equal(net_score(tested, &node, &views), stepped);
            assert_memory_equal(&portable, &views, sizeof views);
            assert_memory_equal(&fastest, &views, sizeof views);
            changes += stepped != score;
            score = stepped;
        }
    }
    assert_true(changes > games);
}

TEST(every_way_to_score_gives_the_same)
{
    if (net_step_avx2() == NULL)
        print_message("This processor has no AVX2, so only the portable step is checked.\n");
    assert_steps_agree(net, 200);
}

/* The sanitizer would report an overflow. */
TEST(the_largest_weights_neither_overflow_nor_part_the_paths)
{
    g_autofree Weights *weights = g_new(Weights, 1);
    FakeWorld world = fake_world();

    for (int i = 0; i < NET_WEIGHTS; i++)
        weights->all[i] = world.world.random(&world.world) % 2 ? WEIGHT_LIMIT : -WEIGHT_LIMIT;
    for (int i = 0; i < NET_VIEWS * NET_FIRST; i++) {
        int16_t *weight = &weights->layers.first[i / NET_FIRST][i % NET_FIRST];
        *weight = CLAMP(*weight, -BYTE_WEIGHT_LIMIT, BYTE_WEIGHT_LIMIT);
    }

    Net *extreme = net_new(weights);
    assert_steps_agree(extreme, 30);
    net_free(extreme);
}

TEST(the_solver_agrees_with_a_plain_search)
{
    FakeWorld world = fake_world();
    Solver *solver = solver_new(net, 10);
    int counts[2] = {0};

    for (int game = 0; game < 150; game++) {
        Record record = random_game(&world);
        Position position = record_until(&record, record.plies - 1 - game % 6).position;
        for (int i = 0; i < 12; i++) {
            bool wins = plainly_wins(&position, side_of_ply(i), i / 2);
            assert_int_equal(solver_wins(solver, &position, side_of_ply(i), i / 2, &(Budget){0}),
                             wins);
            counts[wins]++;
        }
    }
    assert_true(counts[false] > 200 && counts[true] > 200);
    solver_free(solver);
}

static int plain_value(const Position *position, Side side)
{
    return plainly_wins(position, side, CELLS) - plainly_wins(position, side_other(side), CELLS);
}

TEST(endings_are_played_perfectly_and_known_to_be)
{
    FakeWorld world = fake_world();
    Mind *mind = mind_new(net);
    int counts[3] = {0};

    for (int game = 0; game < 300; game++) {
        Record record = random_game(&world);
        Position position = record_until(&record, record.plies - 6).position;
        Node node = node_from(&net->patterns, &position);
        uint8_t cells[CELLS];
        if (node_free_squares(&net->patterns, &node) > 11 ||
            position_legal_cells(&position, cells) == 1)
            continue;

        Opinion opinion = mind_think(mind, &position, 600000, NULL);
        Position next = after(position, opinion.cell);
        int value = plain_value(&position, position.turn);
        assert_true(opinion.solved);
        assert_int_equal((opinion.score > 0) - (opinion.score < 0), value);
        assert_int_equal(plain_value(&next, position.turn), value);
        counts[value + 1]++;
    }
    assert_true(counts[0] >= 5 && counts[1] >= 5 && counts[2] >= 5);
    mind_free(mind);
}

/* With at most 450,000 nodes, which is about a tenth of a second. */
TEST(the_search_finds_every_tactic_and_the_solver_its_length)
{
    g_auto(GStrv) lines = unit_lines("data/tactics.tsv");
    Solver *solver = solver_new(net, 19);
    Mind *mind = mind_new(net);
    int rows = 0;

    for (char **line = lines + 1; *line != NULL && **line != '\0'; line++, rows++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", 3);
        Position position = unit_record(fields[0]).position;
        int plies = (int)g_ascii_strtoll(fields[2], NULL, 10);
        Opinion opinion = mind_study(mind, &position, 150000, NULL);

        assert_int_equal(opinion.cell, g_ascii_strtoll(fields[1], NULL, 10));
        assert_true(opinion.solved && SCORE_WIN - opinion.score >= plies);
        assert_int_equal(solver_wins(solver, &position, position.turn, plies, &(Budget){0}),
                         VERDICT_YES);
        assert_int_equal(solver_wins(solver, &position, position.turn, plies - 1, &(Budget){0}),
                         VERDICT_NO);
    }
    assert_int_equal(rows, 30);
    mind_free(mind);
    solver_free(solver);
}

TEST(a_spent_budget_proves_nothing_but_still_gives_a_move)
{
    Solver *solver = solver_new(net, 10);
    Mind *mind = mind_new(net);
    Position position = unit_record("40 36").position;
    const atomic_bool stop = true;

    assert_int_equal(solver_wins(solver, &position, SIDE_X, CELLS, &(Budget){.nodes_max = 1000}),
                     VERDICT_UNKNOWN);

    Opinion opinion = mind_think(mind, &position, 600000, &stop);
    assert_int_equal(position_check(&position, opinion.cell), MOVE_LEGAL);
    assert_int_equal(opinion.depth, 1);
    assert_false(opinion.solved);
    mind_free(mind);
    solver_free(solver);
}

static void assert_puzzle_holds(Solver *solver, const Record *whole, int moves, bool in_full)
{
    Side side = side_other(whole->position.turn);

    assert_int_equal(whole->position.outcome, side_wins(side));
    for (int left = 2 * moves - 1; left > 1; left -= 2) {
        Position position = record_until(whole, whole->plies - left).position;
        int answer = whole->moves[whole->plies - left];
        uint8_t cells[CELLS];
        assert_int_equal(solver_wins(solver, &position, side, left - 1, &(Budget){0}), VERDICT_NO);
        for (int i = position_legal_cells(&position, cells); i-- > 0;) {
            Position next = after(position, cells[i]);
            int plies = in_full && cells[i] != answer ? CELLS : left - 1;
            assert_int_equal(solver_wins(solver, &next, side, plies, &(Budget){0}),
                             cells[i] == answer);
        }
    }
}

/* To show that no other move wins in any number of moves takes long, so a sample gets that. */
TEST(every_puzzle_has_just_its_solution)
{
    Solver *solver = solver_new(net, 20);

    for (int moves = PUZZLE_MOVES_MIN; moves <= PUZZLE_MOVES_MAX; moves++) {
        for (int index = 0; index < PUZZLES_OF_A_LENGTH; index++) {
            Record whole = puzzles_get(moves, index);
            assert_puzzle_holds(solver, &whole, moves, index % 25 == 0);
        }
    }
    solver_free(solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_follow_the_rules),
        cmocka_unit_test(every_way_to_score_gives_the_same),
        cmocka_unit_test(the_largest_weights_neither_overflow_nor_part_the_paths),
        cmocka_unit_test(the_solver_agrees_with_a_plain_search),
        cmocka_unit_test(endings_are_played_perfectly_and_known_to_be),
        cmocka_unit_test(the_search_finds_every_tactic_and_the_solver_its_length),
        cmocka_unit_test(a_spent_budget_proves_nothing_but_still_gives_a_move),
        cmocka_unit_test(every_puzzle_has_just_its_solution),
    };

    net = net_new(&weights_trained);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    net_free(net);
    return failures;
}
