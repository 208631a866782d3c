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

TEST(two_copies_fall_silent_whatever_one_of_them_is_made_to_say)
{
    static const char *const arguments[] = {"", " ultra", " #1", " help", " 40"};
    static const char *const places[] = {"room", "@ultra"};
    g_autoptr(Fake) one = fake_new();
    g_autoptr(Fake) other = fake_new();
    int longest = 0;

    for (const Command *command = commands; command->name != NULL; command++) {
        for (gsize i = 0; i < G_N_ELEMENTS(arguments) * 2; i++) {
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
        cmocka_unit_test(two_copies_fall_silent_whatever_one_of_them_is_made_to_say),
        cmocka_unit_test(two_private_copies_do_not_refuse_each_other_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
