/* In every language, boards and pages of help fit a phone. Each message that does not is printed,
 * for its translator to shorten. */
#include <stdio.h>
#include <string.h>

#include "ai/lesson.h"
#include "fake_chat.h"
#include "host/command/table.h"
#include "render/phone.h"
#include "store/games.h"

enum {
    ROWS_MAX = 18,
    HELP_ROWS_MAX = 19, /* Help has no board to keep in sight, so it may have one row more. */
    MISFITS_SHOWN = 12,
};

typedef struct {
    Fake *fake;
    GRand *chance;
    gboolean is_direct;
    int boards;
    int misfits;
} Phone;

static void phone_clear(Phone *phone)
{
    fake_free(phone->fake);
    g_rand_free(phone->chance);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Phone, phone_clear)

static Phone phone_new(const Language *language, gboolean is_direct)
{
    Phone phone = {fake_new(), g_rand_new_with_seed(1), is_direct, 0, 0};

    phone.fake->settings.language = language;
    phone.fake->settings.commands_per_minute = 0;
    phone.fake->chat.traits |= CHAT_NARROW_DIRECT;
    return phone;
}

static void measure(Phone *phone, const char *text, int limit)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) words = g_string_new(NULL);
    int rows = 0;

    for (char **line = lines; *line != NULL; line++) {
        if (g_regex_match_simple("^(\\S+  ){2}|^\u00a0$|\\d \\| |^\\w+ \\| ", *line, 0, 0)) {
            rows++;
        } else {
            rows += phone_rows(*line, phone->is_direct);
            g_string_append_printf(words, "  %d: %s\n", phone_rows(*line, phone->is_direct), *line);
        }
    }
    if (rows > limit && phone->misfits++ < MISFITS_SHOWN)
        printf("%s: %d rows too many in a %s:\n%s", phone->fake->settings.language->code,
               rows - limit, phone->is_direct ? "direct chat" : "room", words->str);
}

static const char *last_text(const Phone *phone)
{
    const GPtrArray *sent = phone->fake->sent;

    return ((const Sent *)sent->pdata[sent->len - 1])->text;
}

static void say(Phone *phone, const char *who, const char *text)
{
    g_autofree char *place = phone->is_direct ? g_strconcat("@", who, NULL) : g_strdup("room");

    fake_say(phone->fake, who, place, text);
    for (const Sent *sent; (sent = fake_next(phone->fake)) != NULL;) {
        if (strstr(sent->text, "⬜") != NULL || strstr(sent->text, "🟨") != NULL) {
            phone->boards++;
            measure(phone, sent->text, ROWS_MAX);
        }
    }
}

static Game *latest_game(const Phone *phone)
{
    return store_game_get(phone->fake->store, store_games_last_id(phone->fake->store));
}

static void play_cell(Phone *phone, const char *who, int cell)
{
    g_autofree char *move = g_strdup_printf("!move %d", cell);

    say(phone, who, move);
}

/* Plays at random, and resigns after so many moves. */
static void play_game(Phone *phone, const char *x, const char *o, int moves)
{
    for (; moves > 0; moves--) {
        g_autoptr(Game) game = latest_game(phone);
        uint8_t cells[CELLS];
        int count = position_legal_cells(&game->record.position, cells);

        assert_int_not_equal(game->status, GAME_CHALLENGE);
        if (game->status == GAME_OVER)
            return;
        play_cell(phone, game->record.position.turn == SIDE_X ? x : o,
                  cells[g_rand_int_range(phone->chance, 0, count)]);
    }
    say(phone, o, "!resign");
}

static void play_each_other(Phone *phone, const char *challenge, int moves)
{
    say(phone, "alice", challenge);

    const char *code = strrchr(last_text(phone), ' ');
    g_autofree char *answer = g_strconcat("!accept", phone->is_direct ? code : "", NULL);
    say(phone, "bob", answer);
    play_game(phone, "alice", "bob", moves);
}

static void take_the_lesson(Phone *phone)
{
    Record lesson = lesson_game();

    say(phone, "carol", "!learn");
    for (int ply = lesson_start(); ply < lesson.plies; ply += 2)
        play_cell(phone, "carol", lesson.moves[ply]);

    g_autoptr(Game) game = latest_game(phone);
    assert_int_equal(game->result, OUTCOME_X);
}

static int count_boards_too_tall(const Language *language, gboolean is_direct)
{
    g_auto(Phone) phone = phone_new(language, is_direct);

    take_the_lesson(&phone);
    say(&phone, "carol", "!play o 5+3");
    play_game(&phone, "carol", "carol", CELLS);
    say(&phone, "carol", "!puzzle 3");
    say(&phone, "carol", "!resign");
    play_each_other(&phone, "!challenge 30+20", CELLS);
    say(&phone, "alice", "!replay");
    play_each_other(&phone, "!challenge 2d", 4);
    play_each_other(&phone, "!challenge", 12);
    if (!is_direct)
        say(&phone, "alice", "!play together");
    assert_true(phone.boards > 80);
    return phone.misfits;
}

TEST(boards_fit)
{
    int misfits = 0;

    for (const Language *language = languages; language->code != NULL; language++)
        misfits += count_boards_too_tall(language, FALSE) + count_boards_too_tall(language, TRUE);
    assert_int_equal(misfits, 0);
}

static void measure_help(Phone *phone, const char *command, const char *topic)
{
    g_autofree char *text = g_strjoin(" ", command, topic, NULL);

    say(phone, "alice", text);
    measure(phone, last_text(phone), HELP_ROWS_MAX);
}

TEST(help_fits)
{
    static const char *const topics[] = {"", "more", "levels", "clock", "rating", "together"};
    int misfits = 0;

    for (const Language *language = languages; language->code != NULL; language++) {
        g_auto(Phone) phone = phone_new(language, FALSE);
        for (const Command *command = commands; command->name != NULL; command++)
            measure_help(&phone, "!help", command->name);
        for (gsize i = 0; i < G_N_ELEMENTS(topics); i++)
            measure_help(&phone, "!help", topics[i]);
        measure_help(&phone, "!rules", "");
        misfits += phone.misfits;
    }
    assert_int_equal(misfits, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(boards_fit), cmocka_unit_test(help_fits)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
