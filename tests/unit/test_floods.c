/* What keeps a flood, or a second copy of the bot, from running away. */
#include "fake_chat.h"
#include "host/command/table.h"
#include "host/voice/say.h"

TEST(a_place_that_falls_behind_keeps_its_moves_and_starves_nobody)
{
    g_autoptr(Fake) fake = fake_new();
    guint dave = 0;

    fake_say(fake, "alice", "room", "!challenge bob");
    fake_say(fake, "bob", "room", "!accept");
    fake_say(fake, "dave", "@dave", "watch #1");
    fake_last(fake);
    fake->window = 0;
    for (int i = 0; i < 2 * BACKLOG_MAX; i++) {
        g_autofree char *who = g_strdup_printf("troll%d", i);
        fake_deliver(fake, who, "room", (ChatEvent){.text = "!rules"});
    }
    fake_say(fake, "dave", "@dave", "say hello");
    fake_say(fake, "alice", "room", "!40");
    fake->window = G_MAXUINT;
    fake_run(fake);

    /* The room gets its notice and board too, and dave an answer and a board. */
    assert_int_equal(fake->sent->len - fake->read, BACKLOG_MAX + 4);
    for (int i = 0; i < 4; i++)
        dave += strcmp(fake_next(fake)->place, "@dave") == 0;
    assert_int_equal(dave, 2);
    assert_contains(((Sent *)fake->sent->pdata[fake->sent->len - 2])->text, "only moves work");
    assert_contains(fake_last(fake)->text, "X played 40");
    fake_say(fake, "carol", "room", "!rules");
    assert_contains(fake_last(fake)->text, "Nine small boards");
}

static void begin_game(Fake *fake)
{
    fake_say(fake, "alice", "room", "!challenge bob");
    fake_say(fake, "bob", "room", "!accept");
    fake_say(fake, "alice", "room", "!40");
    fake_say(fake, "bob", "room", "!36");
}

static void repeat(Fake *fake, int times, const char *who, const char *place, const char *text)
{
    for (int i = 0; i < times; i++)
        fake_deliver(fake, who, place, (ChatEvent){.text = text, .moderates = TRUE});
    fake_run(fake);
}

/* Lets the waiting messages go, and counts the unread ones that have this part. */
static int count_unread(Fake *fake, const char *part)
{
    int count = 0;

    fake->window = G_MAXUINT;
    fake_run(fake);
    for (guint i = fake->read; i < fake->sent->len; i++)
        count += strstr(((Sent *)fake->sent->pdata[i])->text, part) != NULL;
    return count;
}

static Fake *with_talk_waiting(void)
{
    Fake *fake = fake_new();

    begin_game(fake);
    repeat(fake, 1, "troll0", "den", "!watch #1");
    fake_last(fake);
    fake->window = 0;
    repeat(fake, 100, "troll0", "den", "!say spam");
    repeat(fake, 1, "troll1", "den", "!say hello");
    repeat(fake, 100, "troll2", "den", "!say more");
    return fake;
}

TEST(little_talk_waits_for_a_place_and_no_speaker_has_all_of_it)
{
    g_autoptr(Fake) fake = with_talk_waiting();

    fake_say(fake, "carol", "room", "!rules");
    assert_int_equal(count_unread(fake, "“spam”"), 10);
    assert_int_equal(count_unread(fake, "“hello”"), 1);
    assert_int_equal(count_unread(fake, "“more”"), 9);
    assert_int_equal(count_unread(fake, "did not reach every chat"), 181);
    assert_int_equal(count_unread(fake, "Nine small boards"), 1);
}

TEST(mute_drops_the_talk_that_waits)
{
    g_autoptr(Fake) fake = with_talk_waiting();

    fake_restart(fake);
    fake_say(fake, "carol", "room", "!mute");
    assert_int_equal(count_unread(fake, "says:"), 0);
    assert_int_equal(count_unread(fake, "no longer hears"), 1);
}

TEST(forget_drops_the_speakers_talk_that_waits)
{
    g_autoptr(Fake) fake = with_talk_waiting();

    repeat(fake, 2, "troll0", "@troll0", "forget yes");
    assert_int_equal(count_unread(fake, "“spam”"), 0);
    assert_int_equal(count_unread(fake, "“hello”"), 1);
}

/* What alice, who moderates, sends while she is over a limit; and what shows that it worked. */
static const struct {
    const char *before_by_bob, *command, *question, *proof;
} pressing[] = {
    {NULL, "!resign", "!export #1", "ending=resigned"},
    {NULL, "!end #1", "!export #1", "ending=cancelled"},
    {NULL, "!draw", "!draw", "request for a draw in #1 stands"},
    {"!draw", "!draw", "!export #1", "ending=agreed"},
    {"!draw", "!accept", "!export #1", "ending=agreed"},
    {"!challenge alice", "!decline", "!board #2", "was called off"},
    {"!play", "!end #2", "!board #2", "was called off"},
    {NULL, "!block bob", "!unblock bob", "no longer blocked"},
    {NULL, "!set boards results", "!set", "boards results"},
    {NULL, "!set lock on", "!set", "lock on"},
    {NULL, "!forget yes", "!export #1", "x=a%20former%20player"},
    /* These can wait, so they have no effect. */
    {"!challenge alice", "!accept", "!board #2", "has not begun"},
    {"!undo", "!accept", "!export #1", "moves=40,36"},
    {NULL, "!set style words", "!set", "style emoji"},
};

static void check_pressing_commands(void (*overload)(Fake *fake))
{
    for (gsize i = 0; i < G_N_ELEMENTS(pressing); i++) {
        g_autoptr(Fake) fake = fake_new();

        begin_game(fake);
        if (pressing[i].before_by_bob != NULL)
            fake_say(fake, "bob", "room", pressing[i].before_by_bob);
        overload(fake);
        repeat(fake, 2, "alice", "room", pressing[i].command);
        fake->window = G_MAXUINT;
        fake_run(fake);
        fake->world.now += MINUTE;
        fake_say(fake, "alice", "room", pressing[i].question);
        assert_contains(fake_last(fake)->text, pressing[i].proof);
    }
}

static void fill_queue(Fake *fake)
{
    fake->window = 0;
    repeat(fake, BACKLOG_MAX + 1, "troll", "room", "!help end");
}

static void use_up_rate(Fake *fake)
{
    fake->settings.commands_per_minute = 5;
    repeat(fake, 10, "alice", "room", "!mute");
}

TEST(what_ends_a_game_or_quietens_a_room_works_through_a_backlog)
{
    check_pressing_commands(fill_queue);
}

TEST(what_ends_a_game_or_quietens_a_room_works_over_the_rate_limit)
{
    check_pressing_commands(use_up_rate);
}

TEST(commands_that_always_run_are_no_way_to_flood)
{
    static const char *const lines[] = {"!mute", "!set boards all", "!set", "!forget", "!end #9"};
    g_autoptr(Fake) fake = fake_new();

    fake->settings.commands_per_minute = 20;
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++)
        repeat(fake, 50, "troll", "room", lines[i]);
    /* The limit, three answers beyond it, and the warning. */
    assert_int_equal(count_unread(fake, ""), 24);

    fake_last(fake);
    fake->window = 0;
    for (int i = 0; i < 2 * BACKLOG_MAX; i++) {
        g_autofree char *who = g_strdup_printf("troll%d", i);
        fake_deliver(fake, who, "room", (ChatEvent){.text = "!mute"});
    }
    assert_int_equal(count_unread(fake, ""), BACKLOG_MAX + 10);
}

static int count_unread_in(Fake *fake, const char *place)
{
    int count = 0;

    for (guint i = fake->read; i < fake->sent->len; i++)
        count += strcmp(((Sent *)fake->sent->pdata[i])->place, place) == 0;
    return count;
}

static Fake *with_alices_direct_chat(void)
{
    Fake *fake = fake_new();

    fake_say(fake, "alice", "@alice", "rules");
    fake_last(fake);
    return fake;
}

TEST(challenges_from_one_person_bring_few_direct_messages_whatever_comes_between)
{
    static const char *const between[] = {"!cancel", "!forget yes"};

    for (gsize way = 0; way < G_N_ELEMENTS(between); way++) {
        g_autoptr(Fake) fake = with_alices_direct_chat();

        for (int i = 0; i < 9; i++) {
            const char *place = (const char *[]){"@troll", "room", "masked"}[i % 3];
            fake_say(fake, "troll", place, "!challenge alice@example.org");
            repeat(fake, 2, "troll", place, between[way]);
            fake_restart(fake);
        }
        assert_int_equal(count_unread_in(fake, "@alice"), 6);
        assert_int_equal(count_unread(fake, "I could not tell them"), 6);
        fake->world.now += 6 * HOUR;
        fake_say(fake, "troll", "@troll", "!challenge alice@example.org");
        assert_int_equal(count_unread_in(fake, "@alice"), 7);
    }
}

TEST(challenges_from_many_accounts_bring_few_direct_messages)
{
    g_autoptr(Fake) fake = with_alices_direct_chat();

    for (int i = 0; i < 20; i++) {
        g_autofree char *who = g_strdup_printf("troll=%d", i);
        fake_say(fake, who, "masked", "!challenge alice@example.org");
    }
    assert_int_equal(count_unread_in(fake, "@alice"), 6);
}

TEST(friends_are_not_limited_but_unwanted_rematches_are)
{
    g_autoptr(Fake) fake = with_alices_direct_chat();

    for (int i = 0; i < 9; i++) {
        fake_say(fake, "bob", "@bob", "challenge alice@example.org");
        fake_say(fake, "alice", "@alice", "accept");
        fake_say(fake, "alice", "@alice", "resign");
    }
    assert_int_equal(count_unread(fake, "challenges you"), 9);
    fake_last(fake);
    for (int game = 1; game <= 9; game++) {
        g_autofree char *rematch = g_strdup_printf("rematch #%d", game);
        g_autofree char *open = g_strdup_printf("open #%d", game);
        fake_say(fake, "bob", "@bob", rematch);
        fake_say(fake, "bob", "@bob", "cancel");
        fake_say(fake, "bob", "@bob", open);
    }
    assert_int_equal(count_unread(fake, "offers a rematch"), 3);
    assert_int_equal(count_unread(fake, "would let anyone watch"), 6);
    assert_int_equal(count_unread_in(fake, "@alice"), 12);
}

TEST(offers_and_spectators_bring_few_direct_messages)
{
    static const char *const moves[] = {"!0", "!4", "!37", "!9", "!1", "!13"};
    static const char *const offers[] = {"!draw", "!cancel", "!undo", "!cancel"};
    g_autoptr(Fake) fake = with_alices_direct_chat();

    begin_game(fake);
    fake_say(fake, "alice", "@alice", "watch #1");
    fake_last(fake);
    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
        fake_say(fake, i % 2 == 0 ? "alice" : "bob", "room", moves[i]);
        for (gsize n = 0; n < G_N_ELEMENTS(offers); n++)
            fake_say(fake, "bob", "room", offers[n]);
    }
    assert_int_equal(count_unread_in(fake, "@alice"), G_N_ELEMENTS(moves) + 6);
    fake_last(fake);
    for (int i = 0; i < 30; i++)
        fake_say(fake, "troll", "room", "!say boo");
    assert_int_equal(count_unread_in(fake, "@alice"), 20);
}

enum {
    ENDLESS = 20
};

/* Hands each message of one copy to the other, so slowly that no limit on commands is met. Both are
 * called ultra, so each takes what is said to the other for its own. Returns how many there were.
 */
static int converse(Fake *copies[2], const char *place)
{
    int count = 0;

    for (int silent = 0, turn = 0; silent < 2 && count < ENDLESS; turn ^= 1) {
        const Sent *sent = fake_next(copies[turn]);
        silent = sent != NULL ? 0 : silent + 1;
        if (sent == NULL)
            continue;
        count++;
        copies[!turn]->world.now += 5 * MINUTE;
        fake_say(copies[!turn], "ultra", place, sent->text);
    }
    return count;
}

static void make_copies_talk(const Language *first, const Language *second)
{
    static const char *const arguments[] = {"", " ultra", " #1", " help", " 40"};
    static const char *const places[] = {"room", "@ultra"};
    g_autoptr(Fake) one = fake_new();
    g_autoptr(Fake) other = fake_new();
    /* The arguments take long, and are read in the same way in every language. */
    gsize tried = first == ENGLISH && second == ENGLISH ? G_N_ELEMENTS(arguments) : 1;
    int longest = 0;

    one->settings.language = first;
    other->settings.language = second;
    for (const Command *command = commands; command->name != NULL; command++) {
        for (gsize i = 0; i < tried * 2; i++) {
            g_autofree char *line = g_strconcat("!", command->name, arguments[i / 2], NULL);
            one->world.now += 5 * MINUTE;
            fake_say(one, "ultra", places[i % 2], line);

            int count = converse((Fake *[]){one, other}, places[i % 2]);
            if (count == ENDLESS)
                fail_msg("%s in %s led to %d messages", line, places[i % 2], count);
            longest = MAX(longest, count);
        }
    }
    assert_true(longest >= 2);
}

TEST(two_copies_fall_silent_whatever_one_of_them_is_made_to_say)
{
    for (const Language *language = languages; language->code != NULL; language++)
        make_copies_talk(language, language);
    make_copies_talk(ENGLISH, language_by_code("es"));
    make_copies_talk(language_by_code("ru"), language_by_code("de"));
}

TEST(two_private_copies_do_not_refuse_each_other_for_ever)
{
    static const char *const allowed[] = {"example.net", NULL};
    g_autoptr(Fake) one = fake_new();
    g_autoptr(Fake) other = fake_new();

    one->settings.allow = other->settings.allow = allowed;
    fake_say(one, "ultra", "@ultra", "play");
    assert_int_equal(converse((Fake *[]){one, other}, "@ultra"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_place_that_falls_behind_keeps_its_moves_and_starves_nobody),
        cmocka_unit_test(little_talk_waits_for_a_place_and_no_speaker_has_all_of_it),
        cmocka_unit_test(mute_drops_the_talk_that_waits),
        cmocka_unit_test(forget_drops_the_speakers_talk_that_waits),
        cmocka_unit_test(what_ends_a_game_or_quietens_a_room_works_through_a_backlog),
        cmocka_unit_test(what_ends_a_game_or_quietens_a_room_works_over_the_rate_limit),
        cmocka_unit_test(commands_that_always_run_are_no_way_to_flood),
        cmocka_unit_test(
            challenges_from_one_person_bring_few_direct_messages_whatever_comes_between),
        cmocka_unit_test(challenges_from_many_accounts_bring_few_direct_messages),
        cmocka_unit_test(friends_are_not_limited_but_unwanted_rematches_are),
        cmocka_unit_test(offers_and_spectators_bring_few_direct_messages),
        cmocka_unit_test(two_copies_fall_silent_whatever_one_of_them_is_made_to_say),
        cmocka_unit_test(two_private_copies_do_not_refuse_each_other_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
