/* Every message with an emoji board fits a phone, and a newcomer can play from it alone. The games
 * here are played by reading those messages, and nothing else. */
#include <string.h>

#include "fake_chat.h"
#include "game/notation.h"
#include "render/phone.h"
#include "store/places.h"

enum {
    LINES_MAX = 15,
    ROWS_MAX = 18,
    GAMES = 24,
    NARROW_GAMES = 12, /* Each pair of names with each of the terms. */
};

/* The longest that a chosen name can be. */
#define LONG_NAME "Maximiliana Wolkenstein-Habsburg"
#define WIDE_NAME "山田太郎左衛門尉景元之助山田太郎"

typedef struct {
    Fake *fake;
    GRand *chance;
    const char *place;     /* NULL if each player is in their own direct chat. */
    const char *people[2]; /* The same one twice against the bot. */
    char *board;           /* The latest message with a board. */
    char *call;            /* The latest that calls a player, or NULL once the game is over. */
    gboolean refused;      /* The latest command brought no board. */
} Table;

static void table_clear(Table *table)
{
    fake_free(table->fake);
    g_rand_free(table->chance);
    g_free(table->board);
    g_free(table->call);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

static Table table_new(guint32 seed, const char *place, const char *first, const char *second)
{
    Table table = {fake_new(), g_rand_new_with_seed(seed), place, {first, second}, NULL, NULL,
                   FALSE};
    const char *present[] = {first, second, NULL};

    table.fake->settings.commands_per_minute = 0;
    g_strfreev(table.fake->present);
    table.fake->present = g_strdupv((char **)present);
    fake_restart(table.fake);
    return table;
}

/* In direct chats with no room for labels beside a board. */
static Table narrow_table_new(guint32 seed, const char *first, const char *second)
{
    Table table = table_new(seed, NULL, first, second);

    table.fake->chat.traits |= CHAT_NARROW_DIRECT;
    return table;
}

static gboolean is_narrow(const Table *table)
{
    return (table->fake->chat.traits & CHAT_NARROW_DIRECT) != 0;
}

static gboolean is_row_of_board(const char *line)
{
    return g_regex_match_simple("^([❌❎🔵🟢⬜🟨🟥🟦⬛🚫🌟]\ufe0f?){3}  ", line,
                                0, 0);
}

/* The line below three rows of a narrow board. */
static gboolean is_line_of_labels(const char *line)
{
    return strstr(line, " | ") != NULL;
}

static void check_size(const char *message, gboolean narrow)
{
    const char *row_pattern = narrow ? "^(\\S+  ){2}\\S+$" : "^(\\S+  ){2}\\S+(  .{7,9})?$";
    g_auto(GStrv) lines = g_strsplit(message, "\n", -1);
    int rows = 0;

    for (char **line = lines; *line != NULL; line++) {
        gboolean is_row = is_row_of_board(*line);
        rows += is_row ? 1 : phone_rows(*line, narrow);
        if (is_row && !g_regex_match_simple(row_pattern, *line, 0, 0))
            fail_msg("a row is too wide:\n%s", message);
        if (is_line_of_labels(*line) && (!narrow || phone_rows(*line, narrow) > 1))
            fail_msg("labels are out of place, or wrap:\n%s", message);
    }
    if (g_strv_length(lines) > LINES_MAX || rows > ROWS_MAX)
        fail_msg("%u lines take %d rows:\n%s", g_strv_length(lines), rows, message);
}

/* Players in chats of their own each get the board, and only one of them is called. */
static gboolean is_for_the_waiting_player(const Table *table, const Sent *sent)
{
    return table->place == NULL && strstr(sent->text, ") to move") != NULL;
}

static void say(Table *table, const char *who, const char *text)
{
    g_autofree char *place =
        table->place != NULL ? g_strdup(table->place) : g_strconcat("@", who, NULL);

    fake_deliver(table->fake, who, place, (ChatEvent){.text = text, .moderates = TRUE});
    fake_run(table->fake);
    host_flush(table->fake->host);
    table->refused = TRUE;
    for (const Sent *sent; (sent = fake_next(table->fake)) != NULL;) {
        gboolean has_board =
            strstr(sent->brief, "[board") != NULL && !g_str_has_prefix(sent->text, "Review");
        gboolean is_of_game = *sent->text == '#' && !is_for_the_waiting_player(table, sent);

        if (has_board) {
            check_size(sent->text, is_narrow(table));
            table->refused = FALSE;
        }
        if (has_board && is_of_game) {
            g_free(table->board);
            table->board = g_strdup(sent->text);
        }
        if (is_of_game) {
            g_free(table->call);
            table->call = strstr(sent->text, ": your move") != NULL ? g_strdup(sent->text) : NULL;
        }
    }
}

/* A row of the board: which of its nine squares are yellow, and the words beside it. */
typedef struct {
    gboolean yellow[9];
    GStrv beside;
} Row;

static Row read_row(const char *line)
{
    Row row = {0};

    for (int column = 0; column < 9; line = g_utf8_next_char(line)) {
        if (*line != ' ' && g_utf8_get_char(line) != 0xfe0f)
            row.yellow[column++] = g_str_has_prefix(line, "🟨");
    }
    row.beside = g_regex_split_simple(" +", line, 0, 0);
    return row;
}

/* Gives three rows the labels below them, as if those stood beside them. Numbers come in a group
 * for each row, and the boards' names hold for all three. */
static void read_labels(const char *line, Row band[3], gboolean by_name)
{
    g_auto(GStrv) groups = g_strsplit(line, " | ", -1);

    assert_int_equal(g_strv_length(groups), 3);
    for (int row = 0; row < 3; row++) {
        g_autofree char *words = by_name ? g_strjoin(" ", "", groups[0], groups[1], groups[2], NULL)
                                         : g_strconcat(" ", groups[row], NULL);
        g_strfreev(band[row].beside);
        band[row].beside = g_strsplit(words, " ", -1);
    }
}

/* The word that stands beside a row, counted from 0. */
static const char *word_beside(const Row *row, int index)
{
    assert_int_equal(g_strv_length(row->beside), 4);
    return row->beside[1 + index];
}

/* What to type for a square: its number, or else the names of its board and of itself. */
static char *name_square(const Row rows[9], int row, int column, gboolean by_name)
{
    if (!by_name)
        return g_strdup(word_beside(&rows[row], column % 3));
    return g_strjoin(" ", word_beside(&rows[row / 3 * 3 + 1], column / 3),
                     word_beside(&rows[row % 3 * 3 + 1], column % 3), NULL);
}

/* The ways to type the yellow squares. Each is checked to mean the square at which it stands. */
static GPtrArray *read_moves(const char *board)
{
    g_auto(GStrv) lines = g_strsplit(board, "\n", -1);
    gboolean by_name = strstr(board, "Board, then cell") != NULL;
    GPtrArray *moves = g_ptr_array_new_with_free_func(g_free);
    Row rows[9] = {0};
    int count = 0;

    for (char **line = lines; *line != NULL; line++) {
        if (is_row_of_board(*line) && count < 9) {
            rows[count++] = read_row(*line);
        } else if (is_line_of_labels(*line)) {
            assert_true(count > 0 && count % 3 == 0);
            read_labels(*line, &rows[count - 3], by_name);
        }
    }
    assert_int_equal(count, 9);
    for (int square = 0; square < CELLS; square++) {
        if (!rows[square / 9].yellow[square % 9])
            continue;

        char *typed = name_square(rows, square / 9, square % 9, by_name);
        Notation move = notation_read(typed);
        assert_int_equal(9 * move.board + move.square, notation_cell_at(square / 9, square % 9));
        g_ptr_array_add(moves, typed);
    }
    for (int row = 0; row < 9; row++)
        g_strfreev(rows[row].beside);
    return moves;
}

static const char *player_called(const Table *table)
{
    g_assert(table->call != NULL);
    return table->people[strstr(table->call, " as 🔵") != NULL];
}

static char *example_in(const char *call)
{
    g_assert(call != NULL);
    return g_strdup(strstr(call, "e.g. ") + strlen("e.g. "));
}

/* The prompt's own example, or another move put in the example's form. */
static void play_a_move(Table *table)
{
    g_autoptr(GPtrArray) moves = read_moves(table->board);
    g_autofree char *example = example_in(table->call);
    g_autoptr(GRegex) cell = g_regex_new("(\\d+|[nsewc]+ [nsewc]+)$", 0, 0, NULL);
    const char *other = moves->pdata[g_rand_int_range(table->chance, 0, (gint32)moves->len)];
    g_autofree char *changed = g_regex_replace_literal(cell, example, -1, 0, other, 0, NULL);

    say(table, player_called(table),
        g_rand_int_range(table->chance, 0, 4) == 0 ? example : changed);
    assert_false(table->refused);
}

static void take_back(Table *table)
{
    const char *waiting = player_called(table);

    say(table, table->people[waiting == table->people[0]], "!undo");
    if (table->refused)
        say(table, waiting, "!accept");
    assert_false(table->refused);
    assert_contains(table->board, "took back");
}

static void play_out(Table *table, int ending)
{
    int moves = 0;

    while (table->call != NULL) {
        int luck = g_rand_int_range(table->chance, 0, 12);

        if (moves == ending) {
            say(table, table->people[0], "!resign");
            break;
        }
        play_a_move(table);
        moves++;
        if (table->call != NULL && luck == 0)
            take_back(table);
        if (luck == 1 || moves < 3)
            say(table, table->people[0], "!board");
    }
    say(table, table->people[0], "!board");
    for (int move = -1; move <= moves / 2; move += 3) {
        g_autofree char *replay =
            move < 0 ? g_strdup("!replay #1") : g_strdup_printf("!replay #1 %d", move);
        say(table, table->people[0], replay);
        assert_false(table->refused);
    }
}

static const char *const terms[] = {"", "30+20", "2d", "casual 120+60"};
static const char *const names[][2] = {
    {"alice", "bob"}, {LONG_NAME, "bob"}, {WIDE_NAME, LONG_NAME}};

TEST(games_between_people)
{
    for (guint32 seed = 0; seed < GAMES; seed++) {
        g_auto(Table) table = table_new(seed, "room", names[seed % 3][0], names[seed % 3][1]);
        g_autofree char *challenge = g_strconcat("!challenge ", terms[seed % 4], NULL);

        if (seed % 5 == 4)
            say(&table, table.people[0], "!set boards edit");
        say(&table, table.people[0], challenge);
        say(&table, table.people[1], "!accept");
        assert_non_null(table.call);
        play_out(&table, seed % 7 == 6 ? (int)seed / 7 * 9 + 1 : -1);
    }
}

/* The first player gets a code, which the second sends from their own chat. */
static void begin_by_code(Table *table, const char *options)
{
    g_autofree char *challenge = g_strconcat("!challenge ", options, NULL);
    const GPtrArray *sent = table->fake->sent;

    say(table, table->people[0], challenge);

    const Sent *code = sent->pdata[sent->len - 1];
    assert_contains(code->text, "!accept ");
    say(table, table->people[1], strstr(code->text, "!accept "));
    assert_non_null(table->call);
}

TEST(narrow_games_between_people)
{
    for (guint32 seed = 0; seed < NARROW_GAMES; seed++) {
        g_auto(Table) table = narrow_table_new(seed, names[seed % 3][0], names[seed % 3][1]);

        begin_by_code(&table, terms[seed % 4]);
        play_out(&table, seed % 7 == 6 ? 11 : -1);
    }
}

static void win_until_the_gain_is_capped(Table *table)
{
    for (int game = 0; table->board == NULL || strstr(table->board, "gain") == NULL; game++) {
        assert_true(game < 40);
        if (table->place == NULL) {
            begin_by_code(table, "");
        } else {
            say(table, table->people[0], "!challenge");
            say(table, table->people[1], "!accept");
        }
        for (int move = 0; move < 10; move++)
            play_a_move(table);
        say(table, table->people[1], "!resign");
    }
}

TEST(results_with_a_capped_rating)
{
    g_auto(Table) wide = table_new(1, "room", LONG_NAME, WIDE_NAME);
    g_auto(Table) narrow = narrow_table_new(1, LONG_NAME, WIDE_NAME);

    win_until_the_gain_is_capped(&wide);
    win_until_the_gain_is_capped(&narrow);
}

/* Whoever wins, the bot does not wish itself a good game. */
TEST(games_against_the_bot)
{
    int wins = 0;

    for (guint32 seed = 0; seed < GAMES; seed++) {
        const char *name = names[seed % 3][0];
        g_auto(Table) table = table_new(seed, seed % 5 < 2 ? "room" : "@direct", name, name);
        g_autofree char *play =
            g_strconcat(seed < GAMES / 2 ? "!play o " : "!play ", terms[seed % 4], NULL);

        say(&table, name, play);
        assert_non_null(table.call);
        play_out(&table, -1);
        assert_contains(table.board, "Good game");
        assert_null(strstr(strstr(table.board, "Good game"), "ultra"));
        wins += strstr(table.board, "wins with three boards in a row. Good game!") != NULL;
    }
    assert_true(wins > 0);
}

TEST(narrow_games_against_the_bot)
{
    for (guint32 seed = 0; seed < NARROW_GAMES; seed++) {
        const char *name = names[seed % 3][0];
        g_auto(Table) table = narrow_table_new(seed, name, name);
        g_autofree char *play =
            g_strconcat(seed % 2 ? "!play o " : "!play ", terms[seed / 3], NULL);

        say(&table, name, play);
        assert_non_null(table.call);
        play_out(&table, -1);
    }
}

static void try_puzzles(Table *table)
{
    for (int round = 0; round < GAMES; round++) {
        g_autofree char *puzzle = g_strdup_printf("!puzzle %d", 2 + round % 4);

        say(table, LONG_NAME, puzzle);
        assert_false(table->refused);

        /* Trying each move solves the first step. */
        g_autoptr(GPtrArray) moves = read_moves(table->board);
        table->refused = round % 2 == 0;
        for (guint i = 0; i < moves->len && table->refused; i++) {
            g_autofree char *move = g_strconcat("!move ", moves->pdata[i], NULL);
            say(table, LONG_NAME, move);
        }
        assert_false(table->refused);
        say(table, LONG_NAME, "!board");
        say(table, LONG_NAME, "!resign");
        assert_contains(table->board, "The solution");
    }
}

TEST(the_narrow_board_of_a_review)
{
    g_auto(Table) table = narrow_table_new(3, LONG_NAME, LONG_NAME);

    say(&table, LONG_NAME, "!play");
    play_out(&table, 12);
    say(&table, LONG_NAME, "!review");
    assert_contains(table.board, "was better");
}

TEST(puzzles)
{
    g_auto(Table) table = table_new(1, "room", LONG_NAME, LONG_NAME);

    try_puzzles(&table);
}

TEST(narrow_puzzles)
{
    g_auto(Table) table = narrow_table_new(1, LONG_NAME, LONG_NAME);

    try_puzzles(&table);
}

static void expect_example(Table *table, const char *who, const char *text, const char *wanted)
{
    say(table, who, text);

    g_autofree char *example = example_in(table->call);
    assert_string_equal(example, wanted);
}

TEST(a_prompt_teaches_the_shortest_form_that_works)
{
    g_auto(Table) table = table_new(1, "room", "alice", "bob");

    say(&table, "alice", "!challenge bob");
    expect_example(&table, "bob", "!accept", "!move c se");
    expect_example(&table, "alice", "!move c se", "!72");
    say(&table, "alice", "!set prefix ?");
    expect_example(&table, "bob", "?72", "?0");

    g_autoptr(Place) room = store_place_find(table.fake->store, "fake", "room", FALSE);
    room->bare = TRUE;
    store_place_save(table.fake->store, room);
    expect_example(&table, "alice", "?board", "0");

    /* Now two games wait for alice. */
    expect_example(&table, "alice", "?play", "?move #2 c se");
    expect_example(&table, "alice", "?board #1", "?#1 0");
    expect_example(&table, "alice", "?#1 0", "1");

    table.place = "@bob";
    expect_example(&table, "bob", "play", "c se");
    expect_example(&table, "bob", "play easy", "#4 c se");
    say(&table, "bob", "#4 c se");
    assert_contains(table.board, "#4 X played 44.");
}

/* As Converse wraps them. */
TEST(rows_are_counted_as_a_phone_wraps_them)
{
    assert_int_equal(phone_rows("#1 X played 42.", false), 1);
    assert_int_equal(phone_rows("one\n\nthree", false), 3);
    assert_int_equal(
        phone_rows("42 is a bottom-left cell, so it sends you to the bottom-left board.", false),
        2);
    assert_int_equal(phone_rows("abcdefghij klmnopqrs tuvwxyz the quick brown fox jumps over the "
                                "lazy dog again and again",
                                false),
                     3);
    assert_int_equal(phone_rows(WIDE_NAME WIDE_NAME, false), 3);
    assert_int_equal(phone_rows("Ratings: X 1662? (+162), O 1338? (0)", false), 1);
    assert_int_equal(phone_rows("Ratings: X 1662? (+162), O 1338? (0)", true), 2);
}

TEST(the_link_to_the_web_board_crowds_out_no_other_words)
{
    g_auto(Table) table = narrow_table_new(1, "alice", "alice");

    table.fake->settings.web_url = "https://play.example.org";
    fake_say(table.fake, "alice", "@alice", "!play o random");

    const char *board = fake_last(table.fake)->text;
    assert_contains(board, "X played");
    assert_contains(board, "Live: https://play.example.org/games/1#");

    fake_say(table.fake, "bob", "room", "!play 5+3");

    g_auto(GStrv) lines = g_strsplit(fake_last(table.fake)->text, "\n", -1);
    assert_int_equal(g_strv_length(lines), 15);
    assert_contains(lines[14], " Live: https://play.example.org/games/2#");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_link_to_the_web_board_crowds_out_no_other_words),
        cmocka_unit_test(rows_are_counted_as_a_phone_wraps_them),
        cmocka_unit_test(a_prompt_teaches_the_shortest_form_that_works),
        cmocka_unit_test(games_between_people),
        cmocka_unit_test(results_with_a_capped_rating),
        cmocka_unit_test(games_against_the_bot),
        cmocka_unit_test(the_narrow_board_of_a_review),
        cmocka_unit_test(puzzles),
        cmocka_unit_test(narrow_games_between_people),
        cmocka_unit_test(narrow_games_against_the_bot),
        cmocka_unit_test(narrow_puzzles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
