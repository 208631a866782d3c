/* The bot says just what each transcript in tests/conversations/ expects. */
#include <string.h>

#include "conversation.h"

enum {
    /* With fewer, a pattern such as "room: alice: *" would take a refusal for success. */
    LITERAL_WORDS_MIN = 4
};

/* A word counts if it has a letter or a digit. One that ends in a colon does not, since it may be
 * the name of whoever is addressed, with which a refusal begins too. */
static int count_literal_words(const char *pattern)
{
    g_auto(GStrv) words = g_strsplit_set(pattern, " *", -1);
    int count = 0;

    for (char **word = words; *word != NULL; word++)
        count += strpbrk(*word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS) != NULL &&
                 !g_str_has_suffix(*word, ":");
    return count;
}

static gboolean is_specific(const char *pattern)
{
    const char *star = strchr(pattern, '*');
    const char *text = strstr(pattern, ": ");

    return star == NULL ||
           (text != NULL && text < star && count_literal_words(text) >= LITERAL_WORDS_MIN);
}

static void judge(const Exchange *exchange)
{
    if (exchange->pattern == NULL)
        fail_msg("%s: unexpected: < %s", exchange->where, exchange->got);
    else if (exchange->got == NULL || !g_pattern_match_simple(exchange->pattern, exchange->got))
        fail_msg("%s: got: < %s", exchange->where,
                 exchange->got != NULL ? exchange->got : "(nothing)");
}

TEST(every_pattern_tells_success_from_a_refusal)
{
    g_auto(GStrv) files = conversation_files();

    for (char **file = files; *file != NULL; file++) {
        g_autofree char *name = g_build_filename("conversations", *file, NULL);
        g_auto(GStrv) lines = unit_lines(name);
        for (int i = 0; lines[i] != NULL; i++) {
            if (g_str_has_prefix(lines[i], "< ") && !is_specific(lines[i] + 2))
                fail_msg("%s:%d: a pattern with * must spell out its place and %d words", name,
                         i + 1, LITERAL_WORDS_MIN);
        }
    }
}

TEST(a_pattern_that_would_match_a_refusal_is_rejected)
{
    assert_false(is_specific("*"));
    assert_false(is_specific("room: *"));
    assert_false(is_specific("room: alice: *"));
    assert_false(is_specific("room: #1 * / * / ?? / *"));
    assert_false(is_specific("room: alice: that is not *"));
    assert_false(is_specific("@*: #1 X played 40. *"));
    assert_true(is_specific("room: #1 X played 40. *"));
    assert_true(is_specific("room: alice: done."));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_tells_success_from_a_refusal),
        cmocka_unit_test(a_pattern_that_would_match_a_refusal_is_rejected),
    };
    g_auto(GStrv) files = conversation_files();

    return cmocka_run_group_tests(tests, NULL, NULL) +
           conversations_run(files, (Conversation){.language = ENGLISH, .judge = judge});
}
