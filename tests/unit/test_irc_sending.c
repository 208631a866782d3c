/* What becomes of a message: servers that discard lines, people who refuse them, and nicks. */
#include <string.h>

#include "fake_ircd.h"

#define ROOM "room:#g"
#define SOLANUM "004 ultra irc.test solanum-1.0-dev DGQRSZagiloswz CFILPQbcefgijklmnopqrstvz"
#define BOARD ((ChatMessage){.figure = "1\n2\n3\n4", .text = "go"})

/* The count that solanum and oftc-hybrid keep of the lines to one target. */
typedef struct {
    Ircd *ircd;
    const char *place;
    const char *target;
    int limit;
    int count;
    int64_t counted_at;
    gboolean is_discarding;
    int discarded;
    GString *shown; /* The bot's lines that got through, each with a space after it. */
} Target;

static gboolean takes_line(Target *target)
{
    int64_t now = target->ircd->world.now / SECOND;

    if (now - target->counted_at > 1) {
        target->count = (int)MAX(target->count - (now - target->counted_at), 0);
        target->counted_at = now;
        target->is_discarding &= target->count > 0;
    }
    if (target->is_discarding)
        return FALSE;
    target->is_discarding = target->count >= target->limit;
    target->count += target->is_discarding ? 2 : 1;
    return !target->is_discarding;
}

/* Answers all that the bot has sent, and all that it sends in return. */
static void serve(Target *target)
{
    Ircd *ircd = target->ircd;
    g_autofree char *notice = g_strdup_printf(
        ":irc.test NOTICE ultra :*** Message to %s throttled due to flooding", target->target);

    while (ircd->sent->len > 0) {
        g_auto(GStrv) lines = g_strsplit(ircd->sent->str, " / ", -1);
        g_string_truncate(ircd->sent, 0);
        for (char **line = lines; *line != NULL; line++) {
            if (g_str_has_prefix(*line, "PING")) {
                ircd_pong(ircd);
            } else if (takes_line(target)) {
                g_string_append_printf(target->shown, "%s ", strchr(*line, ':') + 1);
            } else {
                target->discarded++;
                ircd_say(ircd, notice);
            }
        }
    }
}

/* Plays the host for 40 moves, one every `gap` seconds, and for a minute more: it sends the latest
 * board until that is delivered. Each board that is delivered must have been shown whole. Returns
 * how many seconds the last one took. */
static int play(Target *target, int gap)
{
    Ircd *ircd = target->ircd;
    g_autoptr(GString) shown = g_string_new(NULL);
    int made = 0, posted = 0, delivered = 0, delivered_at = 0;

    target->shown = shown;
    for (int second = 0; second < 40 * gap + 60; second++) {
        if (second % gap == 0 && made < 40) {
            made++;
            if (*target->target == '#' && takes_line(target))
                ircd_say(ircd, ":bob!b@h PRIVMSG #g :!40");
        }
        g_string_truncate(ircd->reports, 0);
        if (delivered < made && ircd->chat->ops->ready(ircd->chat, target->place)) {
            posted = made;
            g_string_truncate(shown, 0);
            ircd_post(ircd, target->place, BOARD);
        }
        serve(target);
        ircd_wait(ircd, 1);
        serve(target);
        if (strstr(ircd->reports->str, "delivered") != NULL) {
            assert_string_equal(shown->str, "1 2 3 4 go ");
            delivered = posted;
            delivered_at = second;
        }
    }
    target->shown = NULL;
    assert_int_equal(delivered, 40);
    return delivered_at - 39 * gap;
}

static Target channel_of(Ircd *ircd, int limit)
{
    return (Target){.ircd = ircd, .place = ROOM, .target = "#g", .limit = limit};
}

TEST(a_server_that_is_known_to_discard_lines_is_never_made_to)
{
    for (int gap = 1; gap <= 7; gap++) {
        g_autoptr(Ircd) ircd = ircd_joined("");
        Target channel = channel_of(ircd, gap > 1 ? 8 : 10);

        ircd_say(ircd, SOLANUM);
        assert_in_range(play(&channel, gap), 0, gap > 1 ? 8 : 20);
        if (gap > 1)
            assert_int_equal(channel.discarded, 0);
    }
}

TEST(another_servers_limit_is_learnt_and_the_board_is_sent_again)
{
    static const int limits[] = {4, 6, 8, 10, 20};

    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autoptr(Ircd) ircd = ircd_joined("");
        Target channel = channel_of(ircd, limits[i]);

        assert_in_range(play(&channel, 3), 0, 10);
        assert_in_range(channel.discarded, 1, limits[i] >= 8 ? 5 : 15);
        channel.discarded = 0;
        play(&channel, 3);
        assert_int_equal(channel.discarded, 0);
    }
}

TEST(a_private_chat_has_the_same_limit)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_say(ircd, ":bob!b@h PRIVMSG ultra :play");

    g_autofree char *place = g_strdup(ircd->place);
    Target bob = {.ircd = ircd, .place = place, .target = "bob", .limit = 10};
    assert_in_range(play(&bob, 3), 0, 5);
    assert_in_range(bob.discarded, 1, 5);
}

TEST(voice_lifts_the_limit_and_one_place_holds_up_no_other)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_say(ircd, SOLANUM "\n:bob!b@h PRIVMSG ultra :play");
    ircd_post(ircd, ROOM, BOARD);
    ircd_pong(ircd);
    assert_false(ircd->chat->ops->ready(ircd->chat, ROOM));
    assert_true(ircd->chat->ops->ready(ircd->chat, ircd->place));
    ircd_say(ircd, ":ann!a@h MODE #g +v ultra");
    for (int i = 0; i < 5; i++) {
        ircd_post(ircd, ROOM, BOARD);
        ircd_pong(ircd);
    }
}

TEST(talk_does_not_keep_the_bot_from_its_turn)
{
    g_autoptr(Ircd) ircd = ircd_joined("");
    int seconds = 0;

    ircd_say(ircd, SOLANUM);
    for (; seconds == 0 || !ircd->chat->ops->ready(ircd->chat, ROOM); seconds++) {
        assert_in_range(seconds, 0, 6);
        ircd_say(ircd, ":ann!a@h PRIVMSG #g :a\n:ann!a@h PRIVMSG #g :b\n:ann!a@h NOTICE #g :c");
        ircd_wait(ircd, 1);
    }
}

TEST(only_the_server_can_say_that_a_line_was_discarded)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_post(ircd, ROOM, BOARD);
    ircd_say(ircd, ":bob!b@h NOTICE ultra :*** Message to #g throttled due to flooding");
    ircd_pong(ircd);
    ircd_expect(ircd->reports, "delivered");
}

TEST(to_flood_ones_own_nick_stops_no_clock_for_long)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_say(ircd, ":bob!b@h PRIVMSG ultra :play");
    for (int i = 0; i < 5; i++) {
        ircd_post(ircd, ircd->place, BOARD);
        ircd_say(ircd, ":irc.test NOTICE ultra :*** Message to bob throttled due to flooding");
        ircd_pong(ircd);
        ircd_wait(ircd, 14);
    }
    ircd_expect(ircd->reports, "*: play / lost / lost / lost / lost / rejected");
}

/* Bob says a line in the channel. Returns his private chat. */
static char *hear_bob(Ircd *ircd)
{
    ircd_say(ircd, ":bob!b@h PRIVMSG #g :!play");
    ircd_expect(ircd->reports, ROOM " bob: !play");
    return ircd->chat->ops->whisper_place(ircd->chat, ROOM, ircd->identity);
}

TEST(a_refused_private_message_is_reported_once_with_the_channel)
{
    static const char *const refusals[] = {
        "716 ultra bob :is in +g mode\n717 ultra bob :has been informed",
        "486 ultra bob :You must log in to message this user",
        "531 ultra bob :You cannot send messages to this user",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(Ircd) ircd = ircd_joined("");
        g_autofree char *bob = hear_bob(ircd);
        for (int n = 0; n < 2; n++) {
            ircd_post(ircd, bob, (ChatMessage){.text = "code"});
            ircd_say(ircd, refusals[i]);
            ircd_pong(ircd);
        }
        ircd_expect(ircd->reports, "bob lost 'code', tell " ROOM " / rejected / "
                                   "bob lost 'code', tell nobody / rejected");
        assert_int_equal(ircd->chat->ops->direct_state(ircd->chat, bob, ROOM), CHAT_DIRECT_UNFIT);
        ircd_say(ircd, ":bob!b@h PRIVMSG ultra :try now");
        assert_int_equal(ircd->chat->ops->direct_state(ircd->chat, bob, ROOM), CHAT_DIRECT_OPEN);
    }
}

TEST(a_refusal_from_another_server_comes_after_the_receipt)
{
    g_autoptr(Ircd) ircd = ircd_joined("");
    g_autofree char *bob = hear_bob(ircd);

    ircd_say(ircd, "716 ultra bob :before any message");
    ircd_post(ircd, bob, (ChatMessage){.text = "old"});
    ircd_pong(ircd);
    ircd_wait(ircd, 11);
    ircd_post(ircd, bob, (ChatMessage){.text = "code"});
    ircd_pong(ircd);
    ircd_post(ircd, bob, (ChatMessage){.text = "board"});
    ircd_pong(ircd);
    ircd_say(ircd, "716 ultra bob :is in +g mode\n716 ultra bob :is in +g mode");
    ircd_expect(ircd->reports,
                "delivered / delivered / delivered / bob lost 'board code', tell " ROOM);
}

TEST(a_nick_loses_its_quotes_and_nothing_else_does)
{
    static const char *const cases[][2] = {
        {"“rob[m]”: “rob[m]” (X) v “rob|away” (O)", "rob[m]: rob[m] (X) v rob|away (O)"},
        {"“_rob^”: go", "_rob^: go"},
        {"“rob|away” (Rob): go", "rob|away (Rob): go"},
        {"“`quit” (Rob): go", "`quit: (Rob): go"},
        {"“`quit” resigned to “`quit”", "“`quit” resigned to `quit"},
        {"“.ban”: go", "“.ban”: go"},
        {"“far[m]” says: “bob” “” “", "“far[m]” says: “bob” “” “"},
    };
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_say(ircd, "353 ultra = #g :rob[m] rob|away _rob^ `quit .ban");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *wanted = g_strconcat("PRIVMSG #g :", cases[i][1], " / PING :*", NULL);
        ircd_post(ircd, ROOM, (ChatMessage){.text = cases[i][0]});
        ircd_pong(ircd);
        ircd_expect(ircd->sent, wanted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_that_is_known_to_discard_lines_is_never_made_to),
        cmocka_unit_test(another_servers_limit_is_learnt_and_the_board_is_sent_again),
        cmocka_unit_test(a_private_chat_has_the_same_limit),
        cmocka_unit_test(voice_lifts_the_limit_and_one_place_holds_up_no_other),
        cmocka_unit_test(talk_does_not_keep_the_bot_from_its_turn),
        cmocka_unit_test(only_the_server_can_say_that_a_line_was_discarded),
        cmocka_unit_test(to_flood_ones_own_nick_stops_no_clock_for_long),
        cmocka_unit_test(a_refused_private_message_is_reported_once_with_the_channel),
        cmocka_unit_test(a_refusal_from_another_server_comes_after_the_receipt),
        cmocka_unit_test(a_nick_loses_its_quotes_and_nothing_else_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
