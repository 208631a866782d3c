/* Messages that wait for their pictures. The linker sends each call to draw a board here, where the
 * test can see it and hold it up. */
#include <string.h>

#include "fake_chat.h"
#include "render/render.h"

static struct {
    GMutex gate; /* Nothing is drawn while the test holds this. */
    GThread *main_thread;
    gboolean fails;
    GString *log; /* The labels of each picture, a line for each. */
} spy;

GBytes *draw_for_test(const Record *record, const BoardNotes *notes G_GNUC_UNUSED,
                      const char *const *labels) __asm__("__wrap_render_picture");
GBytes *draw_for_test(const Record *record, const BoardNotes *notes G_GNUC_UNUSED,
                      const char *const *labels)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&spy.gate);

    g_assert(g_thread_self() != spy.main_thread);
    g_string_append_printf(spy.log, "%d", record->plies);
    for (int label = 0; label < LABEL_COUNT && labels != NULL; label++)
        g_string_append_printf(spy.log, "|%s", labels[label]);
    g_string_append_c(spy.log, '\n');
    return spy.fails ? NULL : g_bytes_new_static("png", 3);
}

static void expect_drawn(const char *wanted)
{
    assert_string_equal(spy.log->str, wanted);
    g_string_truncate(spy.log, 0);
}

static void expect_sent(Fake *fake, const char *pattern)
{
    const Sent *sent = fake_next(fake);
    g_autofree char *got =
        sent != NULL ? g_strconcat(sent->place, ": ", sent->brief, NULL) : g_strdup("nothing");

    if (!g_pattern_match_simple(pattern, got))
        fail_msg("got %s", got);
}

static void begin_game(Fake *fake, const char *room, const char *challenge)
{
    fake_say(fake, "alice", room, "!set style image");
    fake_say(fake, "alice", room, challenge);
    fake_say(fake, "bob", room, "!accept");
    fake_last(fake);
    g_string_truncate(spy.log, 0);
}

/* One turn of the loop, which does not wait for the painter. */
static void say_at_once(Fake *fake, const char *who, const char *place, const char *text)
{
    fake_deliver(fake, who, place, (ChatEvent){.text = text});
    host_flush(fake->host);
}

TEST(a_picture_holds_up_its_own_place_and_no_other)
{
    g_autoptr(Fake) fake = fake_new();

    begin_game(fake, "room", "!challenge bob");
    g_mutex_lock(&spy.gate);
    say_at_once(fake, "alice", "room", "!40");
    say_at_once(fake, "alice", "room", "!41");
    say_at_once(fake, "carol", "other", "!play");
    assert_false(host_is_settled(fake->host));
    g_mutex_unlock(&spy.gate);
    expect_sent(fake, "other: #2 *[board]*");
    expect_sent(fake, "nothing");

    fake_run(fake);
    expect_sent(fake, "room: #1 X played 40. / [picture] / *");
    expect_sent(fake, "room: alice: it is bob's move*");
    expect_sent(fake, "nothing");
}

TEST(a_board_that_is_outdated_while_it_waits_is_not_drawn)
{
    g_autoptr(Fake) fake = fake_new();

    begin_game(fake, "first", "!challenge bob");
    begin_game(fake, "second", "!challenge bob");
    g_mutex_lock(&spy.gate);
    say_at_once(fake, "alice", "first", "!0");
    say_at_once(fake, "alice", "second", "!40");
    say_at_once(fake, "bob", "second", "!36");
    say_at_once(fake, "alice", "second", "!4");
    g_mutex_unlock(&spy.gate);

    fake_run(fake);
    expect_drawn("1|alice|bob|||#1  O to move, e.g. !1\n3|alice|bob|||#2  O to move, e.g. !37\n");
    expect_sent(fake, "first: #1 X played 0. / [picture] / *");
    expect_sent(fake, "second: #2 X played 4. / [picture] / *");
    expect_sent(fake, "nothing");
}

TEST(a_board_that_is_outdated_while_it_is_drawn_is_not_sent)
{
    g_autoptr(Fake) fake = fake_new();

    begin_game(fake, "room", "!challenge bob");
    g_mutex_lock(&spy.gate);
    say_at_once(fake, "alice", "room", "!40");
    say_at_once(fake, "bob", "room", "!36");
    g_mutex_unlock(&spy.gate);

    fake_run(fake);
    expect_sent(fake, "room: #1 O played 36. / [picture] / *");
    expect_sent(fake, "nothing");
}

TEST(the_picture_of_a_move_that_was_not_saved_is_not_sent)
{
    g_autoptr(Fake) fake = fake_new();

    begin_game(fake, "room", "!challenge bob");
    fake_fill_disk(fake, TRUE);
    fake_say(fake, "alice", "room", "!40");
    expect_sent(fake, "room: *save*");
    expect_sent(fake, "nothing");
    fake_fill_disk(fake, FALSE);
    fake_say(fake, "alice", "room", "!41");
    assert_contains(fake_last(fake)->brief, "X played 41. / [picture]");
}

TEST(a_picture_is_sent_after_a_kill_and_again_after_a_loss)
{
    g_autoptr(Fake) fake = fake_new();

    begin_game(fake, "room", "!challenge bob");
    fake->confirms = FALSE;
    say_at_once(fake, "alice", "room", "!40");
    expect_sent(fake, "nothing");
    fake_restart(fake);
    expect_sent(fake, "room: #1 X played 40. / [picture] / *");

    g_string_truncate(spy.log, 0);
    fake_confirm(fake, CHAT_LOST);
    fake_run(fake);
    expect_sent(fake, "room: #1 X played 40. / [picture] / *");
    expect_drawn("");
}

TEST(a_board_that_cannot_be_drawn_goes_as_emoji_with_the_words_for_those)
{
    g_autoptr(Fake) fake = fake_new();

    begin_game(fake, "room", "!challenge bob");
    fake_say(fake, "alice", "room", "!board");
    expect_sent(fake, "room: #1 * / [picture] / *anywhere, e.g. !40");
    spy.fails = TRUE;
    fake_say(fake, "alice", "room", "!play");
    spy.fails = FALSE;
    expect_sent(fake, "room: #2 * / [board] / *Board, then cell, e.g. !move #2 c se");
}

TEST(labels_tell_the_game_the_players_the_clocks_and_the_result)
{
    g_autoptr(Fake) fake = fake_new();

    begin_game(fake, "room", "!challenge bob 5+3");
    fake_say(fake, "alice", "room", "!name <b>*Zoë*</b>");
    fake_say(fake, "alice", "room", "!40");
    fake_say(fake, "bob", "room", "!36");
    expect_drawn("1|<b>*Zoë*</b>|bob|5:00|5:00|#1  O to move, e.g. !36\n"
                 "2|<b>*Zoë*</b>|bob|5:00|5:00|#1  X to move, e.g. !0\n");

    /* Enough for the game to be rated. */
    const char *const moves[] = {"!1", "!10", "!11", "!18", "!3", "!27", "!5", "!45"};
    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++)
        fake_say(fake, i % 2 == 0 ? "alice" : "bob", "room", moves[i]);
    g_string_truncate(spy.log, 0);
    fake_say(fake, "bob", "room", "!resign");
    fake_say(fake, "bob", "room", "!replay #1 1");
    fake_say(fake, "bob", "room", "!replay #1");
    expect_drawn("10|<b>*Zoë*</b>|bob|1662? (+162)|1338? (-162)|#1  X won by resignation.\n"
                 "1|<b>*Zoë*</b>|bob|||Replay #1. Move 1 of 10.\n"
                 "10|<b>*Zoë*</b>|bob|||Replay #1. X won.\n");

    fake_say(fake, "bob", "room", "!puzzle 3");
    assert_contains(spy.log->str, " wins in 3 moves, e.g. !");
}

TEST(a_picture_that_waits_loses_the_name_of_someone_who_is_forgotten)
{
    g_autoptr(Fake) fake = fake_new();

    begin_game(fake, "room", "!challenge bob");
    fake->window = 0;
    fake_say(fake, "alice", "room", "!resign");
    fake_say(fake, "bob", "@bob", "!forget");
    fake_say(fake, "bob", "@bob", "!forget yes");
    fake->window = G_MAXUINT;
    fake_run(fake);
    assert_contains(spy.log->str, "O won by resignation");
    assert_null(strstr(spy.log->str, "bob"));

    const char *last = fake_last(fake)->brief;
    assert_contains(last, "[picture]");
    assert_null(strstr(last, "bob"));
}

TEST(a_board_that_was_stored_without_labels_is_drawn_without)
{
    g_autoptr(Fake) fake = fake_new();

    g_string_truncate(spy.log, 0);
    fake_restore(fake, "format-1.db");
    expect_drawn("2\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_holds_up_its_own_place_and_no_other),
        cmocka_unit_test(a_board_that_is_outdated_while_it_waits_is_not_drawn),
        cmocka_unit_test(a_board_that_is_outdated_while_it_is_drawn_is_not_sent),
        cmocka_unit_test(the_picture_of_a_move_that_was_not_saved_is_not_sent),
        cmocka_unit_test(a_picture_is_sent_after_a_kill_and_again_after_a_loss),
        cmocka_unit_test(a_board_that_cannot_be_drawn_goes_as_emoji_with_the_words_for_those),
        cmocka_unit_test(labels_tell_the_game_the_players_the_clocks_and_the_result),
        cmocka_unit_test(a_picture_that_waits_loses_the_name_of_someone_who_is_forgotten),
        cmocka_unit_test(a_board_that_was_stored_without_labels_is_drawn_without),
    };

    spy.main_thread = g_thread_self();
    spy.log = g_string_new(NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
