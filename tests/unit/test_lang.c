/* The catalogue, and the wording of its sentences. */
#include <string.h>

#include "lang/lang.h"
#include "unit.h"

static const Audience room = {.prefix = "u!"};

static void assert_worded(const Phrase *phrase, const char *expected)
{
    g_autofree char *text = lang_format(room, phrase);

    assert_string_equal(text, expected);
}

TEST(arguments_are_filled_in_by_name_and_stay_as_they_are)
{
    assert_worded(PHRASE(SAY_OTHER_CHALLENGE, .game = 7, .command = "accept", .name = "{game} %s"),
                  "no such challenge is waiting for you, but {game} %s's is: u!accept #7");
    assert_worded(PHRASE(SAY_TOOK_BOARD, .side = SIDE_O, .cell = 8, .board = 0),
                  "O played 8 and took the top-left board.");
}

TEST(the_right_hand_board_is_not_called_the_right_one)
{
    assert_worded(PHRASE(SAY_RULE_FORCED, .cell = 41, .square = 5, .board = 5),
                  "41 is a right cell, so it sends you to the right-hand board.");
    assert_worded(PHRASE(SAY_HINT_SENDS, .game = 1, .cell = 39, .side = SIDE_O, .other_board = 3),
                  "in #1, try 39. It sends O to the left-hand board.");
}

TEST(the_count_chooses_the_plural)
{
    assert_worded(PHRASE(SAY_BAD_NAME, .count = 1), "a name has 1 to 1 visible character.");
    assert_worded(PHRASE(SAY_BAD_NAME, .count = 32), "a name has 1 to 32 visible characters.");
}

TEST(a_duration_is_rounded_down)
{
    static const struct {
        int64_t duration;
        const char *text;
    } cases[] = {{-1, "X 0 min"},
                 {2 * HOUR - 1, "X 119 min"},
                 {2 * DAY - 1, "X 47 h"},
                 {2 * DAY, "X 2 days"},
                 {3 * DAY - 1, "X 2 days 23 h"}};

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_worded(PHRASE(SAY_SIDE_DURATION, .duration = cases[i].duration), cases[i].text);
}

TEST(every_sentence_has_only_known_arguments)
{
    Phrase phrase = {.name = "a",
                     .other = "a",
                     .command = "a",
                     .direct_prefix = "a",
                     .code = "a",
                     .mark = "a",
                     .list = "a",
                     .terms = "a",
                     .date = "a",
                     .link = "a",
                     .text = "a"};

    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    for (phrase.sentence = SAY_NOTHING + 1; phrase.sentence < SENTENCE_COUNT; phrase.sentence++) {
        for (phrase.count = 1; phrase.count <= 2; phrase.count++) {
            g_autofree char *text = lang_format(room, &phrase);
            if (*text == '\0' || strpbrk(text, "{}") != NULL)
                fail_msg("sentence %d comes out as \"%s\"", phrase.sentence, text);
        }
    }
}

TEST(a_capital_is_made_in_any_script)
{
    g_autofree char *text = lang_capitalise("это ход");

    assert_string_equal(text, "Это ход");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_filled_in_by_name_and_stay_as_they_are),
        cmocka_unit_test(the_right_hand_board_is_not_called_the_right_one),
        cmocka_unit_test(the_count_chooses_the_plural),
        cmocka_unit_test(a_duration_is_rounded_down),
        cmocka_unit_test(every_sentence_has_only_known_arguments),
        cmocka_unit_test(a_capital_is_made_in_any_script),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
