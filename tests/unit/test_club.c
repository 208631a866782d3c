/* Ratings, clocks, and what help and settings promise. */
#include <math.h>

#include "ai/player.h"
#include "fake_chat.h"
#include "game/clock.h"
#include "host/command/table.h"
#include "model/rating.h"
#include "render/style.h"

/* What a phone shows above its keyboard. */
enum {
    COLUMNS = 36,
    ROWS = 15,
};

static void assert_near(double value, double wanted, double tolerance)
{
    if (fabs(value - wanted) > tolerance)
        fail_msg("%f is not %f", value, wanted);
}

/* The paper rounds its steps, and so prints 1464.06 for 1464.05. */
TEST(glickmans_worked_example)
{
    const GlickoResult results[] = {{{.value = 1400, .deviation = 30}, 1},
                                    {{.value = 1550, .deviation = 100}, 0},
                                    {{.value = 1700, .deviation = 300}, 0}};
    Rating after = glicko_update((Rating){1500, 200, 0.06, 0}, results, G_N_ELEMENTS(results));

    assert_near(after.value, 1464.06, 0.015);
    assert_near(after.deviation, 151.52, 0.005);
    assert_near(after.volatility, 0.05999, 0.00001);
}

TEST(rest_makes_a_rating_less_sure_up_to_a_newcomers)
{
    Rating rating = {1700, 50, 0.06, 0};

    assert_near(glicko_rest(rating, 1).deviation, 51.075, 0.001);
    assert_near(glicko_rest(rating, -5).deviation, 50, 0);
    assert_near(glicko_rest(rating, 1e6).deviation, 350, 0);
}

TEST(a_great_upset_raises_the_volatility)
{
    GlickoResult upset = {{.value = 2800, .deviation = 40}, 1};
    Rating after = glicko_update((Rating){600, 40, 0.06, 0}, &upset, 1);

    assert_true(after.volatility > 0.06 && after.volatility < 0.061);
    assert_near(after.value, 609.75, 0.05);
}

/* A rated game of ten moves. Returns its last message. */
static const char *beat(Fake *fake, const char *winner, const char *loser)
{
    static const char *const moves[] = {"!40", "!36", "!0",  "!4",  "!37",
                                        "!9",  "!1",  "!13", "!38", "!18"};

    fake_say(fake, winner, "room", "!challenge");
    fake_say(fake, loser, "room", "!accept");
    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++)
        fake_deliver(fake, i % 2 == 0 ? winner : loser, "room", (ChatEvent){.text = moves[i]});
    fake_say(fake, loser, "room", "!resign");
    return fake_last(fake)->text;
}

TEST(an_opponent_who_is_forgotten_after_each_loss_counts_once)
{
    g_autoptr(Fake) fake = fake_new();

    for (int i = 0; i < 20; i++) {
        assert_contains(beat(fake, "alice", "bob"),
                        i == 0 ? "X 1662? (+162)" : "X 1662? (+0), O 1");
        fake_say(fake, "bob", "room", "!forget");
        fake_say(fake, "bob", "room", "!forget yes");
    }
}

TEST(only_opponents_who_play_others_raise_a_rating_past_the_ceiling)
{
    g_autoptr(Fake) fake = fake_new();

    for (int i = 0; i < 20; i++) {
        g_autofree char *puppet = g_strdup_printf("puppet%d", i / 2);
        beat(fake, "alice", puppet);
    }
    beat(fake, "bob", "carol");
    assert_contains(beat(fake, "alice", "bob"), "X 1800? (+0)");
    fake_restart(fake);
    fake_say(fake, "alice", "room", "!board");
    assert_contains(fake_last(fake)->text, "X can gain no more from opponents who have played few");

    beat(fake, "bob", "dave");
    assert_contains(beat(fake, "alice", "bob"), "Ratings: X 18");
    fake_say(fake, "alice", "room", "!board");
    assert_null(strstr(fake_last(fake)->text, "(+0)"));
}

TEST(linking_takes_back_what_was_won_from_the_other_account)
{
    g_autoptr(Fake) fake = fake_new();

    assert_contains(beat(fake, "alice", "carol"), "X 1662? (+162)");
    assert_contains(beat(fake, "alice", "bob"), "X 1751? (+89)");
    fake_say(fake, "bob", "@bob", "link");
    fake_say(fake, "alice", "@alice", strrchr(fake_last(fake)->text, '\n') + 1);
    fake_say(fake, "alice", "room", "!stats");
    assert_contains(fake_last(fake)->text, "1662?\nAgainst people: 1 won, 0 lost");
}

TEST(clocks_are_read_and_named)
{
    static const struct {
        const char *typed;
        Clock clock;
        const char *name;
    } good[] = {
        {"5+3", {300000, 3000, 0}, "5+3"},       {"0,25+0", {15000, 0, 0}, "0.25+0"},
        {".5+1.5", {30000, 1500, 0}, "0.5+1.5"}, {"180+180", {10800000, 180000, 0}, "180+180"},
        {"010+0", {600000, 0, 0}, "10+0"},       {"2D", {0, 0, 172800000}, "2d"},
    };
    static const char *const out_of_range[] = {
        "0+3", "0.01+0", "181+0", "5+181", "0d", "15d", "99999999999999999999999+0"};
    static const char *const none[] = {"", "5", "5+", "+3", "d", "5+3+1", "5.+3", "2days", "r2d"};
    Clock clock;

    for (gsize i = 0; i < G_N_ELEMENTS(good); i++) {
        assert_int_equal(clock_read(good[i].typed, &clock), CLOCK_READ);
        assert_memory_equal(&clock, &good[i].clock, sizeof clock);
        assert_string_equal(clock_name(clock).text, good[i].name);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(out_of_range); i++)
        assert_int_equal(clock_read(out_of_range[i], &clock), CLOCK_OUT_OF_RANGE);
    for (gsize i = 0; i < G_N_ELEMENTS(none); i++)
        assert_int_equal(clock_read(none[i], &clock), CLOCK_NONE);
}

TEST(time_left_is_never_rounded_up)
{
    assert_string_equal(clock_face(-1).text, "0:00.0");
    assert_string_equal(clock_face(9999).text, "0:09.9");
    assert_string_equal(clock_face(HOUR - 1).text, "59:59");
    assert_string_equal(clock_face(HOUR + 5 * SECOND).text, "1:00:05");
}

static int rows_on_a_phone(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int rows = 0;

    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        glong used = COLUMNS;
        for (char **word = words; *word != NULL; word++) {
            glong width = g_utf8_strlen(*word, -1);
            gboolean fits = used + 1 + width <= COLUMNS;
            rows += !fits;
            used = fits ? used + 1 + width : width;
        }
    }
    return rows;
}

static const char *help_on(Fake *fake, const char *topic)
{
    g_autofree char *command = g_strconcat("!help ", topic, NULL);

    fake_say(fake, "alice", "@alice", command);
    return fake_last(fake)->text;
}

/* The pages are the same on every network, and only one of those has whispers. */
static void check_page(const char *page)
{
    if (rows_on_a_phone(page) > ROWS || strstr(page, "hisper") != NULL ||
        strstr(page, "no help") != NULL)
        fail_msg("%s", page);
}

TEST(every_page_of_help_fits_a_phone_and_any_network)
{
    static const char *const topics[] = {"", "more", "levels", "clock", "rating"};
    g_autoptr(Fake) fake = fake_new();

    for (const Command *command = commands; command->name != NULL; command++) {
        const char *page = help_on(fake, command->name);
        g_autofree char *usage = lang_text((Audience){0}, command->usage);
        assert_contains(page, usage);
        check_page(page);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(topics); i++)
        check_page(help_on(fake, topics[i]));
    fake_say(fake, "alice", "@alice", "rules");
    check_page(fake_last(fake)->text);
}

TEST(help_has_every_level_and_the_operators_default)
{
    g_autoptr(Fake) fake = fake_new();

    fake->settings.level = "Hard";

    const char *page = help_on(fake, "levels");
    assert_contains(page, "With none, I play hard.");
    for (const AiPlayer *const *player = ai_players; *player != NULL; player++) {
        g_autofree char *row = g_strdup_printf("\n%s: ", (*player)->level);
        assert_contains(page, row);
    }
}

TEST(the_image_style_is_not_promised_where_no_picture_can_go)
{
    g_autoptr(Fake) fake = fake_new();
    gboolean is_built_in = style_find("image") != NULL;

    fake_say(fake, "alice", "@alice", "set style image");
    assert_contains(fake_last(fake)->text, is_built_in ? "now in the image style" : "styles are");
    fake->chat.traits &= ~(unsigned)CHAT_SHOWS_PICTURES;
    fake_say(fake, "alice", "@alice", "set style image");
    assert_contains(fake_last(fake)->text,
                    is_built_in ? "boards will come as emoji" : "styles are");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glickmans_worked_example),
        cmocka_unit_test(rest_makes_a_rating_less_sure_up_to_a_newcomers),
        cmocka_unit_test(a_great_upset_raises_the_volatility),
        cmocka_unit_test(an_opponent_who_is_forgotten_after_each_loss_counts_once),
        cmocka_unit_test(only_opponents_who_play_others_raise_a_rating_past_the_ceiling),
        cmocka_unit_test(linking_takes_back_what_was_won_from_the_other_account),
        cmocka_unit_test(clocks_are_read_and_named),
        cmocka_unit_test(time_left_is_never_rounded_up),
        cmocka_unit_test(every_page_of_help_fits_a_phone_and_any_network),
        cmocka_unit_test(help_has_every_level_and_the_operators_default),
        cmocka_unit_test(the_image_style_is_not_promised_where_no_picture_can_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
