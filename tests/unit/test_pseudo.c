/* All that the bot says comes from the catalogue, and a translation may be unfinished.
 *
 * This program has two languages of its own. In qq every letter is a "þ", so that any English in
 * the transcripts stands out. qz is tests/data/qz.po. */
#include <string.h>

#include "conversation.h"
#include "lang/lang.h"
#include "lang/typed.h"

/* Links, codes, records, addresses, compass names and marks are the same in every language, and so
 * are the compact board and the chart's axis. */
#define THE_SAME_EVERYWHERE \
    "https://\\S+|\\b\\w{4}-\\w{4}-\\w{4}\\b|^uttt 1 " \
    ".*|\\S*@\\S+|\\b[ns][ew]\\b|\\b[xoXO]+\\b|\\b\\w\\b"

/* What the transcript's people are called, and all that they type. To be freed. */
static char *peoples_words(const char *file)
{
    g_auto(GStrv) lines = unit_lines(file);
    GString *words = g_string_new("ultra alice bob carol dave fake utttd qq qz en kB Ann Lee");

    for (char **line = lines; *line != NULL; line++) {
        if (**line != '<' && **line != '#')
            g_string_append_printf(words, " %s", *line);
    }
    return g_string_free(words, FALSE);
}

/* People type these too, but the bot must not repeat them untranslated. */
static gboolean is_word_to_type(const char *word)
{
    g_autofree char *command = typed_to_teach(language_by_code("qq"), TYPED_COMMAND, word);
    g_autofree char *option = typed_to_teach(language_by_code("qq"), TYPED_OPTION, word);

    return strcmp(command, word) != 0 || strcmp(option, word) != 0;
}

/* The first English word, to be freed; or NULL. */
static char *find_english(const char *text, const char *typed, gboolean quotes_someone)
{
    g_autoptr(GRegex) same = g_regex_new(THE_SAME_EVERYWHERE, G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(same, text, -1, 0, " ", 0, NULL);
    g_auto(GStrv) words = g_regex_split_simple("[^A-Za-z]+", rest, 0, 0);

    for (char **word = words; *word != NULL; word++) {
        g_autofree char *whole = g_strconcat("(?<![a-z])", *word, "(?![a-z])", NULL);
        if (strlen(*word) > 1 && (!g_regex_match_simple(whole, typed, G_REGEX_CASELESS, 0) ||
                                  (is_word_to_type(*word) && !quotes_someone)))
            return g_strdup(*word);
    }
    return NULL;
}

static void judge(const Exchange *exchange)
{
    if (exchange->sent == NULL || exchange->pattern == NULL) {
        fail_msg("%s: the bot says more or less than in English", exchange->where);
        return;
    }

    /* An earlier release worded this one, and left it in its outbox. */
    if (g_str_has_suffix(exchange->where, "format-1.txt:5"))
        return;

    g_autofree char *typed = peoples_words(exchange->file);
    g_autofree char *english =
        find_english(exchange->sent->text, typed,
                     g_regex_match_simple(" says: | called |“", exchange->pattern, 0, 0));
    if (english != NULL)
        fail_msg("%s: \"%s\" is English, in: %s", exchange->where, english, exchange->got);
}

TEST(english_is_found_among_names_and_marks)
{
    g_autofree char *stray = find_english("bob (X) þþþ wins, c se", "bob", FALSE);
    g_autofree char *option = find_english("bob: þþþ easy", "bob play easy", FALSE);

    assert_string_equal(stray, "wins");
    assert_string_equal(option, "easy");
    assert_null(find_english("bob (X) þþþ, c se", "bob", FALSE));
}

static void expect_in_qz(const Phrase *phrase, const char *wanted)
{
    g_autofree char *text = lang_format((Audience){"!", language_by_code("qz")}, phrase);

    assert_string_equal(text, wanted);
}

TEST(a_translation_is_compiled_with_its_quotes_and_its_plural_rule)
{
    expect_in_qz(PHRASE(SAY_PLAYED, .side = SIDE_O, .cell = 42), "42 \"ŝ\"?\?!\nO");
    expect_in_qz(PHRASE(SAY_DAYS, .count = 1), "1 one");
    expect_in_qz(PHRASE(SAY_DAYS, .count = 2), "2 of 2");
    expect_in_qz(PHRASE(SAY_DAYS, .count = 3), "3 many");
}

TEST(what_is_missing_empty_fuzzy_or_outdated_is_said_in_english)
{
    expect_in_qz(PHRASE(SAY_DRAWN), "It is a draw.");
    expect_in_qz(PHRASE(SAY_A_DRAW), "A draw.");
    expect_in_qz(PHRASE(SAY_THINKING), "I am thinking.");
    expect_in_qz(PHRASE(SAY_RESIGNED, .side = SIDE_X), "X resigned.");
    expect_in_qz(PHRASE(SAY_AND_MORE, .count = 2), "and 2 more");
    expect_in_qz(PHRASE(SAY_REMINDER, .game = 1, .duration = 3 * DAY),
                 "it is still your move in #1, and you have 3 many left.");
}

TEST(a_word_for_two_commands_runs_neither)
{
    g_autoptr(Fake) fake = fake_new();

    fake_say(fake, "alice", "room", "!set language qz");
    fake_say(fake, "alice", "room", "!play");
    fake_say(fake, "alice", "room", "!forlasi");
    assert_string_equal(
        fake_last(fake)->text,
        "alice: that could mean !eliri or !kapitulaci. Send the one that you mean.");
    fake_say(fake, "alice", "room", "!kapitulaci");
    assert_contains(fake_last(fake)->text, "X resigned.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(english_is_found_among_names_and_marks),
        cmocka_unit_test(a_translation_is_compiled_with_its_quotes_and_its_plural_rule),
        cmocka_unit_test(what_is_missing_empty_fuzzy_or_outdated_is_said_in_english),
        cmocka_unit_test(a_word_for_two_commands_runs_neither),
    };
    g_auto(GStrv) all = conversation_files();
    g_autoptr(GStrvBuilder) chosen = g_strv_builder_new();

    /* That one needs the real languages. */
    for (char **file = all; *file != NULL; file++) {
        if (strcmp(*file, "languages.txt") != 0)
            g_strv_builder_add(chosen, *file);
    }

    g_auto(GStrv) files = g_strv_builder_end(chosen);
    return cmocka_run_group_tests(tests, NULL, NULL) +
           conversations_run(files,
                             (Conversation){.language = language_by_code("qq"), .judge = judge});
}
