/* The bitboard rules, against published counts and a naive second implementation. */
#include <string.h>

#include "game/notation.h"
#include "unit.h"

enum {
    NODES_MAX = 5000000, /* Deeper rows are for the benchmark. */
    GAMES = 3000,
};

TEST(perft_matches_the_table)
{
    g_auto(GStrv) lines = unit_lines("data/perft.tsv");
    int rows = 0;

    for (char **line = lines + 1; **line != '\0'; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", 3);
        uint64_t nodes = g_ascii_strtoull(fields[2], NULL, 10);
        Record record = unit_record(fields[0]);
        if (nodes > NODES_MAX)
            continue;
        assert_int_equal(
            position_perft(&record.position, (int)g_ascii_strtoll(fields[1], NULL, 10)), nodes);
        rows++;
    }
    assert_int_equal(rows, 42);
}

/* A 9x9 grid of letters, from which everything is worked out afresh. */
typedef struct {
    char grid[9][9];
    int last_row, last_column, plies;
} Naive;

static char three_in_a_row(char square[3][3], char blank)
{
    char winner = blank;

    for (const char *side = "XO"; *side != '\0'; side++) {
        for (int i = 0; i < 3; i++) {
            if ((square[i][0] == *side && square[i][1] == *side && square[i][2] == *side) ||
                (square[0][i] == *side && square[1][i] == *side && square[2][i] == *side) ||
                (i != 1 && square[0][i] == *side && square[1][1] == *side &&
                 square[2][2 - i] == *side))
                winner = *side;
        }
    }
    return winner;
}

static char judge(char square[3][3])
{
    return three_in_a_row(square, memchr(square, '.', 9) != NULL ? '.' : '#');
}

static char naive_board(const Naive *naive, int top, int left)
{
    char square[3][3];

    for (int i = 0; i < 9; i++)
        square[i / 3][i % 3] = naive->grid[3 * top + i / 3][3 * left + i % 3];
    return judge(square);
}

static char naive_result(const Naive *naive)
{
    char square[3][3];

    for (int i = 0; i < 9; i++)
        square[i / 3][i % 3] = naive_board(naive, i / 3, i % 3);
    return judge(square);
}

static gboolean naive_allows(const Naive *naive, int row, int column)
{
    int top = naive->last_row % 3;
    int left = naive->last_column % 3;

    if (naive->grid[row][column] != '.' || naive_board(naive, row / 3, column / 3) != '.')
        return FALSE;
    return naive->plies == 0 || naive_board(naive, top, left) != '.' ||
           (row / 3 == top && column / 3 == left);
}

/* Returns the legal squares, as 9 * row + column. */
static int compare(const Naive *naive, const Position *position, int legal[CELLS])
{
    static const char letters[] = ".XO#";
    char result = naive_result(naive);
    uint8_t cells[CELLS];
    int listed = position_legal_cells(position, cells);
    int count = 0;

    assert_int_equal(letters[position->outcome], result);
    for (int board = 0; board < BOARDS; board++)
        assert_int_equal(letters[position_board_outcome(position, board)],
                         naive_board(naive, board / 3, board % 3));
    for (int i = 0; i < CELLS; i++) {
        int cell = notation_cell_at(i / 9, i % 9);
        gboolean allowed = result == '.' && naive_allows(naive, i / 9, i % 9);
        assert_int_equal(position_mark(position, cell), naive->grid[i / 9][i % 9]);
        assert_int_equal(position_check(position, cell) == MOVE_LEGAL, allowed);
        assert_int_equal(memchr(cells, cell, (size_t)listed) != NULL, allowed);
        if (allowed)
            legal[count++] = i;
    }
    assert_int_equal(listed, count);
    return count;
}

TEST(random_games_agree_with_the_naive_rules)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(81);
    int outcomes[4] = {0};

    for (int game = 0; game < GAMES; game++) {
        Position position = position_start();
        Naive naive = {0};
        int legal[CELLS];

        memset(naive.grid, '.', sizeof naive.grid);
        for (int count; (count = compare(&naive, &position, legal)) > 0; naive.plies++) {
            int chosen = legal[g_rand_int_range(chance, 0, count)];
            naive.last_row = chosen / 9;
            naive.last_column = chosen % 9;
            naive.grid[chosen / 9][chosen % 9] = naive.plies % 2 == 0 ? 'X' : 'O';
            position_play(&position, notation_cell_at(chosen / 9, chosen % 9));
        }
        outcomes[position.outcome]++;
    }
    /* Millions of random games give 41%, 37% and 22%. */
    assert_in_range(100 * outcomes[OUTCOME_X] / GAMES, 38, 44);
    assert_in_range(100 * outcomes[OUTCOME_O] / GAMES, 33, 39);
    assert_in_range(100 * outcomes[OUTCOME_DRAW] / GAMES, 19, 25);
}

TEST(an_illegal_move_has_its_reason)
{
    Record forced = unit_record("40");
    Record free = unit_record("0 1 9 4 36 7 63");

    assert_int_equal(record_play(&forced, 40), MOVE_CELL_TAKEN);
    assert_int_equal(record_play(&forced, 5), MOVE_WRONG_BOARD);
    assert_int_equal(record_play(&forced, 81), MOVE_NO_SUCH_CELL);
    assert_int_equal(record_play(&forced, -1), MOVE_NO_SUCH_CELL);
    assert_int_equal(forced.plies, 1);
    assert_int_equal(record_play(&free, 2), MOVE_BOARD_CLOSED);
}

static bool passes_through(const char *moves, const char *position)
{
    Record record = unit_record(moves);
    Record other = unit_record(position);

    return record_passes_through(&record, other.moves, other.plies);
}

TEST(a_record_passes_through_a_position_by_any_order_of_moves)
{
    assert_true(passes_through("40 36 4 37 13 38", ""));
    assert_true(passes_through("40 36 4 37 13 38", "40 36 4"));
    assert_true(passes_through("36 4 37 13 38", "37 13 36 4"));
    assert_false(passes_through("40 36 4", "40 36 4 37"));
    /* The same cells with the sides changed, and with one of them played too late. */
    assert_false(passes_through("36 4", "4 36"));
    assert_false(passes_through("36 4 37 13", "37 13"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(perft_matches_the_table),
        cmocka_unit_test(random_games_agree_with_the_naive_rules),
        cmocka_unit_test(an_illegal_move_has_its_reason),
        cmocka_unit_test(a_record_passes_through_a_position_by_any_order_of_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
