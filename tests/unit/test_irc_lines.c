/* IRC's pure parts: reading a line, and writing a message as lines. */
#include <string.h>

#include "chat/irc/compose.h"
#include "chat/irc/formatting.h"
#include "chat/irc/support.h"
#include "unit.h"

static IrcMessage *parse(const char *line)
{
    return irc_message_parse(line, strlen(line));
}

/* `wanted` is the nick, the mask, the command and the parameters, with bars between. */
static void expect_parts(const char *line, const char *wanted)
{
    g_autoptr(IrcMessage) message = parse(line);
    g_autoptr(GString) got = g_string_new(NULL);

    assert_non_null(message);
    g_string_printf(got, "%s|%s|%s", message->nick, message->mask != NULL ? message->mask : "-",
                    message->command);
    for (int i = 0; i < message->count; i++)
        g_string_append_printf(got, "|%s", message->params[i]);
    assert_string_equal(got->str, wanted);
}

TEST(a_line_is_taken_apart)
{
    expect_parts(":ann!a@b PRIVMSG #g :hi  :) ", "ann|a@b|PRIVMSG|#g|hi  :) ");
    expect_parts("@a=b  :irc.test  ping   one  two ", "irc.test|-|PING|one|two");
    expect_parts("QUIT", "|-|QUIT");
    expect_parts("MODE #a:b :", "|-|MODE|#a:b|");
    expect_parts("X 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 :17",
                 "|-|X|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 16 :17");
}

TEST(what_is_no_line_is_refused)
{
    static const char *const wrong[] = {"", " ", ":ann", "@a", "@a :b", ": :x", "A\rB", "A :\nB"};
    g_autofree char *huge = g_strnfill(IRC_TAGGED_LINE_BYTES + 1, 'A');

    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_null(parse(wrong[i]));
    assert_null(irc_message_parse("PING a\0b", 8));
    assert_null(parse(huge));
}

TEST(what_is_not_utf8_is_latin_1_unless_it_was_cut)
{
    expect_parts("A #é :caf\xe9", "|-|A|#é|café");
    expect_parts("A :\xe9t\xe9 \xff", "|-|A|été ÿ");
    expect_parts("A :é\xf0\x9f\x8e", "|-|A|é");
}

static void expect_tag(const char *tags, const char *wanted)
{
    g_autofree char *line = g_strconcat("@", tags, " A", NULL);
    g_autoptr(IrcMessage) message = parse(line);
    g_autofree char *got = irc_message_tag(message, "account");

    assert_string_equal(got != NULL ? got : "(none)", wanted);
}

TEST(tags)
{
    g_autoptr(IrcMessage) stamped = parse("@time=1970-01-02T00:00:01.500Z A");
    g_autoptr(IrcMessage) garbled = parse("@time=noon A");

    expect_tag("a;account=ann;b=c", "ann");
    expect_tag("account=a\\:b\\sc\\\\d\\xe\\", "a;b c\\dxe");
    expect_tag("account=ann;account=bob", "bob");
    expect_tag("account", "(none)");
    expect_tag("account=;;", "(none)");
    expect_tag("+account=ann;accounts=ann;x=account=ann", "(none)");
    assert_int_equal(irc_message_time(stamped), DAY + 1500);
    assert_int_equal(irc_message_time(garbled), 0);
}

static gboolean same_under(const char *mapping, const char *one, const char *other)
{
    g_autofree char *line = g_strdup_printf("005 ultra CASEMAPPING=%s :are supported", mapping);
    g_autoptr(IrcMessage) message = parse(line);
    IrcSupport support = irc_support_default();

    irc_support_take(&support, message);
    return irc_support_same(&support, one, other);
}

TEST(case_mappings)
{
    assert_true(same_under("rfc1459", "Ann[\\]^", "ann{|}~"));
    assert_true(same_under("rfc1459-strict", "Ann[\\]", "ann{|}"));
    assert_false(same_under("rfc1459-strict", "^", "~"));
    assert_true(same_under("ascii", "ANN", "ann"));
    assert_false(same_under("ascii", "[", "{"));
    assert_false(same_under("rfc8265", "[", "{"));
    assert_false(same_under("ascii", "ann", "anna"));
}

static void expect_stripped(const char *text, const char *wanted)
{
    g_autofree char *got = irc_formatting_strip(text);

    assert_string_equal(got, wanted);
}

TEST(formatting_is_stripped_with_its_digits)
{
    expect_stripped("\00304,1242\003", "42");
    expect_stripped("\0034x\003,5", "x,5");
    expect_stripped("\00304,x", ",x");
    expect_stripped("\004FF0000,00ff0042\004", "42");
    expect_stripped("\002\035\037\026\021\036a\017\001", "a");
}

static void expect_lines(const ChatMessage *message, gboolean coloured, const char *wanted)
{
    g_auto(GStrv) lines = irc_compose(message, IRC_WIDTH_MIN, coloured);
    g_autofree char *got = g_strjoinv("\n", lines);

    assert_string_equal(got, wanted);
}

TEST(prose_runs_together_below_the_figure)
{
    ChatMessage board = {.heading = "Played.", .figure = "a\nb", .text = "List:\none\n\ntwo"};

    expect_lines(&board, TRUE, "a\nb\nPlayed. List: one | two");
    expect_lines(&(ChatMessage){.text = "prefix !\nstate off"}, TRUE, "prefix ! | state off");
    board.figure = "chart";
    expect_lines(&board, TRUE, "Played.\nchart\nList: one | two");
    expect_lines(&(ChatMessage){.text = "\001a\r\nQUIT\003\002"}, TRUE, "a | QUIT");
}

TEST(inks_become_colours_that_leave_digits_alone)
{
    ChatMessage board = {.figure = "x 12 O .\nx", .inks = "r gg B  \n ", .text = "go"};

    expect_lines(&board, TRUE, "\00304x \0030312 \00300,12O\017 .\nx\ngo");
    expect_lines(&board, FALSE, "x 12 O .\nx\ngo");
    board.inks = "r";
    expect_lines(&board, TRUE, "x 12 O .\nx\ngo");
}

TEST(any_text_makes_a_few_safe_lines)
{
    static const char *const pieces[] = {"a",  "é",  "🎲",    " ",    "\n",  "\r",
                                         "!x", "。", "\001", "\003", "\xff"};
    g_autoptr(GRand) chance = g_rand_new_with_seed(7);
    guint longest = 0;

    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) text = g_string_new("Z");
        gsize width = (gsize)g_rand_int_range(chance, IRC_WIDTH_MIN, 2 * IRC_WIDTH_MIN);
        int kinds = g_rand_int_range(chance, 1, G_N_ELEMENTS(pieces) + 1);
        for (int n = g_rand_int_range(chance, 0, 300); n > 0; n--)
            g_string_append(text, pieces[g_rand_int_range(chance, 0, kinds)]);

        g_auto(GStrv) lines = irc_compose(&(ChatMessage){.text = text->str}, width, TRUE);
        longest = MAX(longest, g_strv_length(lines));
        for (char **line = lines; *line != NULL; line++) {
            assert_in_range(strlen(*line), 1, width);
            assert_true(g_utf8_validate(*line, -1, NULL));
            assert_null(strpbrk(*line, "\r\n\001\003"));
            assert_true(g_str_has_prefix(*line, line == lines ? "Z" : "… "));
        }
    }
    assert_int_equal(longest, IRC_PROSE_LINES_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_taken_apart),
        cmocka_unit_test(what_is_no_line_is_refused),
        cmocka_unit_test(what_is_not_utf8_is_latin_1_unless_it_was_cut),
        cmocka_unit_test(tags),
        cmocka_unit_test(case_mappings),
        cmocka_unit_test(formatting_is_stripped_with_its_digits),
        cmocka_unit_test(prose_runs_together_below_the_figure),
        cmocka_unit_test(inks_become_colours_that_leave_digits_alone),
        cmocka_unit_test(any_text_makes_a_few_safe_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
