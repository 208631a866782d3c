/* Moves as people type them: tests/data/typed.tsv, and more of its kind. */
#include <string.h>

#include "base/text.h"
#include "fake_chat.h"
#include "store/games.h"

static char *unescape(const char *text)
{
    GString *out = g_string_new(NULL);

    while (*text != '\0') {
        if (g_str_has_prefix(text, "\\u")) {
            g_autofree char *digits = g_strndup(text + 2, 4);
            g_string_append_unichar(out, (gunichar)g_ascii_strtoull(digits, NULL, 16));
            text += 6;
        } else if (g_str_has_prefix(text, "\\n")) {
            g_string_append_c(out, '\n');
            text += 2;
        } else {
            g_string_append_c(out, *text++);
        }
    }
    return g_string_free(out, FALSE);
}

/* What became of a line from O, who is on turn after X played 40. */
static char *try_line(Fake *fake, const char *place, const char *typed, int64_t number)
{
    g_autofree char *raw = unescape(typed);
    g_autofree char *text = text_clean(raw);

    fake_say(fake, "alice", "room", "!challenge bob");
    fake_say(fake, "bob", "room", "!accept");
    fake_say(fake, "alice", "room", "!move 40");
    fake_last(fake);
    fake->world.now += 2 * MINUTE;
    fake_say(fake, "bob", place, text);

    g_autoptr(Game) game = store_game_get(fake->store, number);
    const Sent *reply = fake_next(fake);
    char *result = game->record.plies == 2 ? g_strdup_printf("%d", game->record.moves[1])
                   : reply == NULL         ? g_strdup("silent")
                   : strchr(reply->text, '\n') == NULL && fake_next(fake) == NULL
                       ? g_strdup("refused")
                       : g_strdup("wordy");
    fake_say(fake, "alice", "room", "!resign");
    return result;
}

static void try_table(const char *file, const char *place, int least_rows)
{
    g_auto(GStrv) lines = unit_lines(file);
    g_autoptr(Fake) fake = fake_new();
    int rows = 0;

    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);
        if (g_strv_length(fields) < 2 || strcmp(fields[0], "typed") == 0)
            continue;

        g_autofree char *result = try_line(fake, place, fields[0], ++rows);
        if (strcmp(result, fields[1]) != 0)
            fail_msg("%s: \"%s\" gave %s, not %s", file, fields[0], result, fields[1]);
    }
    assert_true(rows >= least_rows);
}

TEST(the_usual_forms)
{
    try_table("data/typed.tsv", "room", 38);
}

TEST(rarer_forms)
{
    try_table("data/typed-more.tsv", "room", 30);
}

TEST(forms_in_a_direct_chat)
{
    try_table("data/typed-direct.tsv", "@bob", 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_forms),
        cmocka_unit_test(rarer_forms),
        cmocka_unit_test(forms_in_a_direct_chat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
