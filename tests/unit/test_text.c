/* Cleaning and comparing text. */
#include "base/lookalikes.h"
#include "base/text.h"
#include "unit.h"

static void check(char *(*convert)(const char *), const char *given, const char *wanted)
{
    g_autofree char *got = convert(given);

    assert_string_equal(got, wanted);
}

TEST(cleaning_leaves_nothing_that_ends_an_xml_stream)
{
    check(text_clean, "a\001b\033[2Jc\177", "ab[2Jc");
    check(text_clean, "a\r\nb\rc\u2028d\te", "a\nb\nc\nd e");
    check(text_clean, "cut \xe2\x82", "cut \ufffd\ufffd");
    check(text_clean, "\xef\xbf\xbe\xef\xbf\xbf!", "!");
    check(text_clean, "\xed\xa0\x80", "\ufffd\ufffd\ufffd");
}

TEST(a_line_is_cut_between_characters)
{
    g_autofree char *cut = text_line("  żółć \n gęślą", 6);

    assert_string_equal(cut, "żółć g…");
}

TEST(lookalike_names_have_one_key)
{
    check(text_key, " ＢＯＢ\u200b  Smith ", "bob smith");
    check(text_key, "Zoe\u0308", "zoë");
    check(text_key, "\u3164b\u034fob\u2800\uffa0", "bob");
}

TEST(confusable_names_look_alike_in_any_case)
{
    static const char *const alike[][2] = {
        {"alice", "\u0430lice"},
        {"alice", "\u0410LICE"},
        {"Alice", "aIice"},
        {"alice", "a1ice"},
        {"bob", "\u0412\u041e\u0412"},
        {"Bob", "b0b"},
        {"Tom", "\u03a4\u03bfrn"},
        {"bob", "\U0001d41bob"},
        {"ann lee", " Ann\u200b  Lee"},
        {"Zoë", "Z\u043e\u0451"},
        {"Вера", "Bepa"},
        {"Вера", "вера"},
    };
    static const char *const distinct[][2] = {
        {"alice", "Алиса"}, {"Вера", "Vera"}, {"Νίκος", "Nikos"}, {"Иван", "Иванна"},
        {"Zoë", "Zoe"},     {"p1", "p2"},     {"Ali", "All"},     {"", "a"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(alike); i++) {
        if (!looks_alike(alike[i][0], alike[i][1]) || !looks_alike(alike[i][1], alike[i][0]))
            fail_msg("%s passes beside %s", alike[i][1], alike[i][0]);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(distinct); i++) {
        if (looks_alike(distinct[i][0], distinct[i][1]))
            fail_msg("%s is taken for %s", distinct[i][1], distinct[i][0]);
    }
}

TEST(names_cannot_become_markup_or_commands)
{
    check(text_inert, "bob_smith", "bob_smith");
    check(text_inert, "Zoë O'Neil", "Zoë O'Neil");
    check(text_inert, "!resign", "“!resign”");
    check(text_inert, "\uff01resign", "“\uff01resign”");
    check(text_inert, "\u200d!resign", "“\u200d!resign”");
    check(text_inert, "/me", "“/me”");
    check(text_inert, "> x", "“> x”");
    check(text_inert, "a *b*", "“a \u2060*b*”");
    check(text_inert, "hi @room", "“hi \u2060@room”");
    check(text_inert, "x\n```", "“x \u2060```”");
    check(text_inert, "a\u202eb\u202ccd", "abcd");
    check(text_inert, "\001", "“”");
    check(text_inert, "\u2800", "“”");
}

TEST(a_swap_is_one_edit)
{
    assert_int_equal(text_distance("mvoe", "move"), 1);
    assert_int_equal(text_distance("pasword", "password"), 1);
    assert_int_equal(text_distance("", "żółć"), 4);
    assert_int_equal(text_distance("kitten", "sitting"), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cleaning_leaves_nothing_that_ends_an_xml_stream),
        cmocka_unit_test(a_line_is_cut_between_characters),
        cmocka_unit_test(lookalike_names_have_one_key),
        cmocka_unit_test(confusable_names_look_alike_in_any_case),
        cmocka_unit_test(names_cannot_become_markup_or_commands),
        cmocka_unit_test(a_swap_is_one_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
