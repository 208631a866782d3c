/* Boards in each style. */
#include <string.h>

#include "game/notation.h"
#include "render/render.h"
#include "unit.h"

/* O has taken the top-left board, and X's last move has sent O there. */
#define FREE "0 1 9 4 36 7 63"
#define FORCED FREE " 40"

typedef char *Renderer(const Record *record, const BoardNotes *notes);

static void expect(Renderer *render, const char *moves, const char *wanted)
{
    Record record = unit_record(moves);
    g_autofree char *got = render(&record, &(BoardNotes){0});

    assert_string_equal(got, wanted);
}

TEST(text)
{
    expect(render_text, FORCED,
           "  /---\\  |  X  .  . |  .  .  .\n"
           "  |   |  |  .  .  . |  .  .  .\n"
           "  \\---/  |  .  .  . |  .  .  .\n"
           "---------+----------+---------\n"
           " .  .  . |  X 37 38 |  .  .  .\n"
           " .  .  . | 39 *O 41 |  .  .  .\n"
           " .  .  . | 42 43 44 |  .  .  .\n"
           "---------+----------+---------\n"
           " .  .  . |  X  .  . |  .  .  .\n"
           " .  .  . |  .  .  . |  .  .  .\n"
           " .  .  . |  .  .  . |  .  .  .");
}

TEST(compact)
{
    expect(render_compact, FORCED,
           "--  37  38 |39  --  41 |42  43  44\n"
           "ooo x.. ...|... x** ...|... x.. ...\n"
           "ooo ... ...|... *O* ...|... ... ...\n"
           "ooo ... ...|... *** ...|... ... ...");
    expect(render_compact_inks, FORCED,
           "    gg  gg  gg      gg  gg  gg  gg\n"
           "bbb r           rgg         r      \n"
           "bbb             gBg                \n"
           "bbb             ggg                ");
    expect(render_compact, FREE,
           "nw  n   ne |w   c   e  |sw  s   se\n"
           "ooo x.. ...|... x.. ...|... X.. ...\n"
           "ooo ... ...|... ... ...|... ... ...\n"
           "ooo ... ...|... ... ...|... ... ...");
}

/* As on a free move: the name above a small board, and then the same name for a cell. */
TEST(the_names_on_a_compact_board_give_every_cell)
{
    for (int cell = 0; cell < CELLS; cell++) {
        g_autofree char *typed =
            g_strjoin(" ", notation_compass(cell / 9), notation_compass(cell % 9), NULL);
        Notation move = notation_read(typed);
        assert_int_equal(move.kind, NOTATION_PAIR);
        assert_int_equal(9 * move.board + move.square, cell);
    }
}

/* Each white or black square must have a variation selector, which `wanted` leaves out. */
static void expect_emoji(const char *moves, const char *wanted)
{
    g_autoptr(GString) selected = g_string_new(wanted);

    g_string_replace(selected, "⬜", "⬜\ufe0f", 0);
    g_string_replace(selected, "⬛", "⬛\ufe0f", 0);
    expect(render_emoji, moves, selected->str);
}

static void expect_narrow_labels(const char *moves, const char *first, const char *second,
                                 const char *third)
{
    Record record = unit_record(moves);
    g_autofree char *board = render_narrow_emoji(&record, &(BoardNotes){0});
    g_auto(GStrv) lines = g_strsplit(board, "\n", -1);

    assert_int_equal(g_strv_length(lines), render_emoji_lines(&record.position, true));
    assert_string_equal(lines[3], first);
    assert_string_equal(lines[7], second);
    assert_int_equal(g_strcmp0(lines[11], third), 0);
    for (int line = 0; line < 11; line++)
        assert_true(line % 4 == 3 || strpbrk(lines[line], "0123456789nsew") == NULL);
}

TEST(narrow_emoji_has_its_labels_below_the_rows)
{
    expect_narrow_labels(FORCED, "\u00a0", "–– 37 38 | 39 –– 41 | 42 43 44", NULL);
    expect_narrow_labels("42", "\u00a0", "\u00a0", "54 55 56 | 57 58 59 | 60 61 62");
    expect_narrow_labels(FREE, "nw | n | ne", "w | c | e", "sw | s | se");
}

TEST(emoji)
{
    expect_emoji(FORCED, "🟦🟦🟦  ❌⬜⬜  ⬜⬜⬜\n"
                         "🟦⬛🟦  ⬜⬜⬜  ⬜⬜⬜\n"
                         "🟦🟦🟦  ⬜⬜⬜  ⬜⬜⬜\n\u00a0\n"
                         "⬜⬜⬜  ❌🟨🟨  ⬜⬜⬜  –– 37 38\n"
                         "⬜⬜⬜  🟨🟢🟨  ⬜⬜⬜  39 –– 41\n"
                         "⬜⬜⬜  🟨🟨🟨  ⬜⬜⬜  42 43 44\n\u00a0\n"
                         "⬜⬜⬜  ❌⬜⬜  ⬜⬜⬜\n"
                         "⬜⬜⬜  ⬜⬜⬜  ⬜⬜⬜\n"
                         "⬜⬜⬜  ⬜⬜⬜  ⬜⬜⬜");
    expect_emoji(FREE, "🟦🟦🟦  ❌🟨🟨  🟨🟨🟨\n"
                       "🟦⬛🟦  🟨🟨🟨  🟨🟨🟨  nw  n  ne\n"
                       "🟦🟦🟦  🟨🟨🟨  🟨🟨🟨\n\u00a0\n"
                       "🟨🟨🟨  ❌🟨🟨  🟨🟨🟨\n"
                       "🟨🟨🟨  🟨🟨🟨  🟨🟨🟨  w  c  e\n"
                       "🟨🟨🟨  🟨🟨🟨  🟨🟨🟨\n\u00a0\n"
                       "🟨🟨🟨  ❎🟨🟨  🟨🟨🟨\n"
                       "🟨🟨🟨  🟨🟨🟨  🟨🟨🟨  sw  s  se\n"
                       "🟨🟨🟨  🟨🟨🟨  🟨🟨🟨");
}

TEST(words)
{
    expect(render_words, FORCED,
           "Top-left board: won by O.\n"
           "Top board: X at top-left.\n"
           "Centre board: X at top-left. O at centre.\n"
           "Bottom board: X at top-left.\n"
           "Empty boards: top-right, left, right, bottom-left, bottom-right.\n"
           "Free in the centre board: 37 top, 38 top-right, 39 left, 41 right, 42 bottom-left, "
           "43 bottom, 44 bottom-right.");
}

/* X could take 37 or 44 here, among others. */
static void expect_marks(Renderer *render, const char *played, const char *better)
{
    Record record = unit_record(FORCED);
    g_autofree char *plain = render(&record, &(BoardNotes){0});
    g_autofree char *marked =
        render(&record, &(BoardNotes){.is_marked = true, .played = 37, .better = 44});

    assert_null(strstr(plain, played));
    assert_null(strstr(plain, better));
    assert_non_null(strstr(marked, played));
    assert_non_null(strstr(marked, better));
}

TEST(every_style_marks_the_played_and_the_better_move)
{
    expect_marks(render_text, " X ?? 38 |", "| 42 43 !! |");
    expect_marks(render_compact, " x?* ", " **! ");
    expect_marks(render_emoji, "❌🚫🟨", "🟨🟨🌟");
    expect_marks(render_narrow_emoji, "❌🚫🟨", "🟨🟨🌟");
    expect_marks(render_words, "Played: 37, the top cell of the centre board.",
                 "Better: 44, the bottom-right cell of the centre board.");
}

TEST(json)
{
    Record record = unit_record(FREE);
    g_autofree char *got = render_json(&record, OUTCOME_OPEN, 7, "a\"/é", "bob");

    assert_true(g_str_has_prefix(
        got, "{\"type\":\"boardUpdate\",\"game\":7,\"x\":\"a\\\"/é\",\"o\":\"bob\","
             "\"board\":[\"X\",\"O\",\".\",\".\",\"O\","));
    assert_contains(got, "\"winners\":[\"O\",\".\",");
    assert_true(g_str_has_suffix(
        got, "\"active\":-1,\"turn\":\"O\",\"moves\":[0,1,9,4,36,7,63],\"result\":null}"));
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;

    for (; (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

static void check_numbers_and_marks(const Record *record)
{
    g_autofree char *text = render_text(record, &(BoardNotes){0});
    g_autofree char *emoji = render_emoji(record, &(BoardNotes){0});
    g_autofree char *compact = render_compact(record, &(BoardNotes){0});
    g_autofree char *inks = render_compact_inks(record, &(BoardNotes){0});

    for (int cell = 0; cell < CELLS; cell++) {
        g_autofree char *number = g_strdup_printf("%02d", cell);
        int wanted = position_check(&record->position, cell) == MOVE_LEGAL;
        assert_int_equal(occurrences(text, number), wanted);
        assert_int_equal(occurrences(emoji, number),
                         wanted && render_emoji_has_numbers(&record->position));
        assert_int_equal(occurrences(compact, number),
                         wanted && record->position.forced != ANY_BOARD);
    }
    assert_int_equal(strlen(inks), strlen(compact));
    assert_int_equal(occurrences(compact, "\n"), 3);
    assert_int_equal(strcspn(compact, "\n"), 34);
    assert_int_equal(strlen(compact), 34 + 3 * (1 + 35));
    assert_int_equal(strpbrk(compact, "XO") != NULL, record->plies > 0);
    assert_int_equal(strlen(text), 11 * 31 - 1);
    assert_int_equal(occurrences(text, "*"), record->plies > 0);
    assert_int_equal(occurrences(emoji, record->plies % 2 == 1 ? "❎" : "🟢"), record->plies > 0);
}

TEST(every_board_shows_the_last_move_and_just_the_legal_numbers)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(9);

    for (int game = 0; game < 40; game++) {
        Record record = record_start();
        uint8_t cells[CELLS];

        for (int count; (count = position_legal_cells(&record.position, cells)) > 0;) {
            check_numbers_and_marks(&record);
            record_play(&record, cells[g_rand_int_range(chance, 0, count)]);
        }
        check_numbers_and_marks(&record);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text),
        cmocka_unit_test(compact),
        cmocka_unit_test(the_names_on_a_compact_board_give_every_cell),
        cmocka_unit_test(emoji),
        cmocka_unit_test(narrow_emoji_has_its_labels_below_the_rows),
        cmocka_unit_test(words),
        cmocka_unit_test(every_style_marks_the_played_and_the_better_move),
        cmocka_unit_test(json),
        cmocka_unit_test(every_board_shows_the_last_move_and_just_the_legal_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
