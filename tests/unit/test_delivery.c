/* The way from a commit to the network: order, fairness, repeats and failures. */
#include <string.h>

#include "fake_chat.h"
#include "store/games.h"
#include "store/outbox.h"
#include "store/sql.h"

static Fake *new_game(void)
{
    Fake *fake = fake_new();

    fake_say(fake, "alice", "room", "!challenge bob");
    fake_say(fake, "bob", "room", "!accept");
    fake_last(fake);
    return fake;
}

static void confirm(Fake *fake, ChatFate fate)
{
    fake_confirm(fake, fate);
    fake_run(fake);
}

static void expect_only(Fake *fake, const char *part)
{
    const Sent *sent = fake_next(fake);

    assert_contains(sent != NULL ? sent->brief : NULL, part);
    assert_null(fake_next(fake));
}

static int count_commit(void *count)
{
    ++*(int *)count;
    return 0;
}

TEST(one_turn_is_one_commit_and_nothing_leaves_before_it)
{
    g_autoptr(Fake) fake = fake_new();
    int commits = 0;

    fake->confirms = FALSE;
    sqlite3_commit_hook(fake->store->db, count_commit, &commits);
    fake_deliver(fake, "alice", "@alice", (ChatEvent){.text = "play"});
    fake_deliver(fake, "bob", "@bob", (ChatEvent){.text = "play"});
    assert_null(fake_next(fake));
    fake_run(fake);
    assert_int_equal(fake->sent->len, 2);
    fake_say(fake, "carol", "room", "just talk");
    assert_int_equal(commits, 1);
}

TEST(a_newer_board_replaces_one_that_waits)
{
    g_autoptr(Fake) fake = new_game();

    fake->confirms = FALSE;
    fake->window = 1;
    fake_say(fake, "alice", "room", "!40");
    fake_say(fake, "bob", "room", "!36");
    fake_say(fake, "alice", "room", "!0");
    expect_only(fake, "X played 40");
    confirm(fake, CHAT_DELIVERED);
    expect_only(fake, "X played 0");
    confirm(fake, CHAT_DELIVERED);
    fake_restart(fake);
    assert_null(fake_next(fake));
}

TEST(places_take_turns)
{
    g_autoptr(Fake) fake = fake_new();
    g_autoptr(GString) order = g_string_new(NULL);

    fake->confirms = FALSE;
    fake->window = 1;
    for (const char *place = "aaaabbc"; *place != '\0'; place++)
        fake_deliver(fake, "alice", (char[]){*place, '\0'}, (ChatEvent){.text = "!rules"});
    fake_run(fake);
    for (const Sent *sent; (sent = fake_next(fake)) != NULL; confirm(fake, CHAT_DELIVERED))
        g_string_append(order, sent->place);
    assert_string_equal(order->str, "abcabaa");
}

TEST(a_message_keeps_its_token_until_it_is_settled)
{
    g_autoptr(Fake) fake = new_game();

    fake->confirms = FALSE;
    fake_say(fake, "alice", "room", "!40");

    const char *token = fake_last(fake)->token;
    confirm(fake, CHAT_LOST);
    assert_string_equal(fake_last(fake)->token, token);
    fake_restart(fake);
    assert_string_equal(fake_last(fake)->token, token);
    confirm(fake, CHAT_REJECTED);
    fake_restart(fake);
    assert_null(fake_next(fake));
}

TEST(a_chat_may_report_losses_while_it_is_freed)
{
    g_autoptr(Fake) fake = new_game();

    fake->confirms = FALSE;
    fake_say(fake, "alice", "room", "!40");
    expect_only(fake, "X played 40");
    fake_restart(fake);
    expect_only(fake, "X played 40");
}

TEST(a_lost_board_does_not_come_back_after_a_newer_one)
{
    g_autoptr(Fake) fake = new_game();

    fake->confirms = FALSE;
    fake_say(fake, "alice", "room", "!40");
    fake_say(fake, "bob", "room", "!36");
    fake_last(fake);
    confirm(fake, CHAT_LOST);
    confirm(fake, CHAT_DELIVERED);
    fake_restart(fake);
    assert_null(fake_next(fake));
}

TEST(a_direction_waits_for_the_board_to_arrive)
{
    g_autoptr(Fake) fake = new_game();

    fake->confirms = FALSE;
    fake_say(fake, "alice", "room", "!40");
    fake_say(fake, "bob", "room", "!move nw");
    assert_contains(fake_last(fake)->brief, "sent before the present board");
    fake_confirm(fake, CHAT_DELIVERED);
    fake_say(fake, "bob", "room", "!move nw");
    expect_only(fake, "O played 36");
}

TEST(a_failed_commit_announces_nothing_and_can_be_tried_again)
{
    g_autoptr(Fake) fake = new_game();

    fake_fill_disk(fake, TRUE);
    fake_say(fake, "alice", "room", "!40");
    expect_only(fake, "I could not save the last command");
    fake_fill_disk(fake, FALSE);
    fake_say(fake, "alice", "room", "!41");
    expect_only(fake, "X played 41");
}

TEST(a_command_that_comes_again_is_apologised_for_once)
{
    g_autoptr(Fake) fake = new_game();

    fake_fill_disk(fake, TRUE);
    for (int i = 0; i < 3; i++) {
        fake_deliver(fake, "alice", "room", (ChatEvent){.text = "!40", .id = "a"});
        fake_run(fake);
    }
    expect_only(fake, "I could not save the last command");
}

TEST(a_receipt_that_cannot_be_stored_disturbs_no_chat)
{
    g_autoptr(Fake) fake = new_game();

    fake->confirms = FALSE;
    fake_say(fake, "alice", "room", "!40");
    expect_only(fake, "X played 40");
    fake_fill_disk(fake, TRUE);
    fake_confirm(fake, CHAT_DELIVERED);
    host_flush(fake->host);
    assert_int_equal(fake->rollbacks, 0);
    fake_say(fake, "bob", "room", "!36");
    assert_int_equal(fake->rollbacks, 1);
    expect_only(fake, "I could not save the last command");
    fake_fill_disk(fake, FALSE);
    host_flush(fake->host);
    assert_null(fake_next(fake));
    assert_int_equal(store_outbox_last_id(fake->store), 0);
}

TEST(a_place_that_could_not_be_told_of_a_failure_is_told_afterwards)
{
    g_autoptr(Fake) fake = new_game();

    fake->window = 0;
    fake_fill_disk(fake, TRUE);
    fake_say(fake, "carol", "@carol", "play");
    host_tick(fake->host);
    fake->window = G_MAXUINT;
    fake_fill_disk(fake, FALSE);
    for (int i = 0; i < 2; i++)
        host_tick(fake->host);
    expect_only(fake, "For a while I could not save commands");
}

TEST(the_bot_makes_a_move_that_a_restart_interrupted)
{
    g_autoptr(Fake) fake = fake_new();

    fake_say(fake, "alice", "@alice", "play");
    fake_last(fake);

    g_autoptr(Game) game = store_game_get(fake->store, 1);
    record_play(&game->record, 40);
    store_game_save_turn(fake->store, game);
    assert_true(store_commit(fake->store, NULL));
    fake_restart(fake);
    expect_only(fake, "X played 40. O played");
}

TEST(that_move_waits_until_every_account_is_attached)
{
    g_autoptr(Fake) fake = fake_new();
    g_autoptr(Fake) other = fake_new();

    fake_say(fake, "alice", "@alice", "play");
    fake_last(fake);

    g_autoptr(Game) game = store_game_get(fake->store, 1);
    record_play(&game->record, 40);
    store_game_save_turn(fake->store, game);
    host_free(fake->host);
    fake->host = host_new(fake->store, &fake->settings, &fake->world.world);
    fake->chat.traits &= ~(unsigned)CHAT_STATE_IS_DEAR;
    other->chat.account = "other";
    host_attach(fake->host, &other->chat);
    host_attach(fake->host, &fake->chat);
    fake_run(fake);
    assert_contains(fake_last(fake)->state, "\"moves\":[40,");
    /* The other chat must not be freed while it is attached. */
    fake_restart(fake);
}

TEST(a_board_carries_its_state_on_request_and_notifies_the_player_on_turn)
{
    g_autoptr(Fake) fake = new_game();

    fake_say(fake, "alice", "room", "!40");

    const Sent *board = fake_last(fake);
    assert_null(board->state);
    assert_string_equal(board->mention, "bob");
    fake_deliver(fake, "alice", "room", (ChatEvent){.text = "!set state on", .moderates = TRUE});
    fake_say(fake, "bob", "room", "!resign");
    board = fake_last(fake);
    assert_contains(board->state, "\"active\":-1,\"turn\":null,\"moves\":[40],\"result\":\"X\"}");
    assert_string_equal(board->mention, "alice");
}

TEST(messages_for_a_whisper_that_has_been_replaced_are_dropped)
{
    g_autoptr(Fake) fake = fake_new();

    fake_say(fake, "bob~1", "room/bob~1", "play");

    const char *code = strrchr(fake_last(fake)->text, '\n') + 1;
    fake->window = 0;
    fake_say(fake, "bob~1", "room/bob~1", "40");
    fake_say(fake, "bob~2", "room/bob~2", code);
    fake->window = G_MAXUINT;
    fake_restart(fake);
    expect_only(fake, "Your seats are yours again");
}

TEST(limits_are_stated_when_they_are_met)
{
    g_autoptr(Fake) fake = fake_new();
    g_autofree char *padding = g_strnfill(200000, 'x');
    g_autofree char *command = g_strconcat("!name ", padding, NULL);

    fake_say(fake, "alice", "room", padding);
    fake_say(fake, "alice", "room", command);
    expect_only(fake, "the limit is 1000 characters");
    for (int i = 0; i < 100; i++)
        fake_deliver(fake, "alice", "room", (ChatEvent){.text = "!play"});
    fake_run(fake);
    assert_contains(fake_last(fake)->brief, "#100 alice");
    fake_say(fake, "alice", "room", "!play");
    expect_only(fake, "you have 100 games and challenges open");
}

/* A server that takes one message in five seconds. Returns what it let through. */
static const Sent *pass_one(Fake *fake)
{
    const Sent *sent = fake_last(fake);

    fake->world.now += 5 * SECOND;
    confirm(fake, CHAT_DELIVERED);
    return sent;
}

/* The room has a game on a clock, and a message under way that holds up all others. */
static Fake *rationed_game(void)
{
    Fake *fake = fake_new();

    fake_say(fake, "alice", "room", "!challenge bob 1+0");
    fake_say(fake, "bob", "room", "!accept");
    fake_say(fake, "alice", "room", "!40");
    fake_say(fake, "bob", "room", "!36");
    fake_last(fake);
    fake->rationed = TRUE;
    fake->confirms = FALSE;
    fake->window = 1;
    fake_say(fake, "carol", "room", "!games");
    return fake;
}

TEST(a_refusal_to_the_player_on_turn_overtakes_other_answers)
{
    g_autoptr(Fake) fake = rationed_game();

    for (int i = 0; i < 5; i++)
        fake_say(fake, "carol", "room", "!rules");
    fake_say(fake, "alice", "room", "!80");
    pass_one(fake);

    const Sent *refusal = pass_one(fake);
    assert_contains(refusal->text, "alice: 80 is in the bottom-right board");
    assert_string_equal(refusal->mention, "alice");
}

/* Two other rooms want a board all the time. */
static const Sent *pass_one_amid_boards(Fake *fake)
{
    fake_say(fake, "dave", "east", "!board");
    fake_say(fake, "erin", "west", "!board");
    return pass_one(fake);
}

TEST(a_refusal_waits_for_one_round_of_other_rooms_at_most)
{
    for (int before = 0; before < 4; before++) {
        g_autoptr(Fake) fake = rationed_game();
        int waited = 0;

        fake_say(fake, "dave", "east", "!play");
        fake_say(fake, "erin", "west", "!play");
        for (int i = 0; i < 5; i++)
            fake_say(fake, "carol", "room", "!rules");
        for (int i = 0; i < before; i++)
            pass_one_amid_boards(fake);
        fake_say(fake, "alice", "room", "!80");
        while (strstr(pass_one_amid_boards(fake)->text, "alice: 80") == NULL)
            assert_true(++waited <= 4);
    }
}

TEST(boards_without_end_starve_no_other_answer)
{
    g_autoptr(Fake) fake = rationed_game();
    int waited = 0;

    fake_say(fake, "dave", "@dave", "rules");
    do {
        fake_say(fake, "carol", "room", "!board");
        assert_true(++waited <= 4);
    } while (strcmp(pass_one(fake)->place, "@dave") != 0);
}

TEST(no_other_answer_overtakes_an_older_board_of_its_place)
{
    for (int before = 0; before < 8; before++) {
        g_autoptr(Fake) fake = rationed_game();
        gboolean has_board = FALSE;

        for (int i = 0; i < before; i++) {
            fake_say(fake, "carol", "room", "!board");
            pass_one(fake);
        }
        fake_say(fake, "alice", "room", "!0");
        fake_say(fake, "carol", "room", "!rules");
        for (const Sent *sent; strstr((sent = pass_one(fake))->text, "Nine small") == NULL;)
            has_board |= strstr(sent->text, "X played 0.") != NULL;
        assert_true(has_board);
    }
}

TEST(a_player_cannot_put_off_their_own_board)
{
    g_autoptr(Fake) fake = rationed_game();

    fake_say(fake, "alice", "room", "!0");
    for (int i = 0; i < 5; i++) {
        fake_say(fake, "bob", "room", "!80");
        fake_say(fake, "bob", "room", "!board");
    }
    pass_one(fake);
    assert_contains(pass_one(fake)->brief, "X played 0. / [board]");
}

TEST(a_place_is_told_once_that_its_server_is_slow)
{
    g_autoptr(Fake) fake = rationed_game();
    int told = 0;

    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 5; i++)
            fake_say(fake, "carol", "room", "!rules");
        while (fake->read < fake->sent->len)
            told += strstr(pass_one(fake)->text, "My server limits how fast") != NULL;
        fake_restart(fake);
    }
    assert_int_equal(told, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_turn_is_one_commit_and_nothing_leaves_before_it),
        cmocka_unit_test(a_newer_board_replaces_one_that_waits),
        cmocka_unit_test(places_take_turns),
        cmocka_unit_test(a_message_keeps_its_token_until_it_is_settled),
        cmocka_unit_test(a_chat_may_report_losses_while_it_is_freed),
        cmocka_unit_test(a_lost_board_does_not_come_back_after_a_newer_one),
        cmocka_unit_test(a_direction_waits_for_the_board_to_arrive),
        cmocka_unit_test(a_failed_commit_announces_nothing_and_can_be_tried_again),
        cmocka_unit_test(a_command_that_comes_again_is_apologised_for_once),
        cmocka_unit_test(a_receipt_that_cannot_be_stored_disturbs_no_chat),
        cmocka_unit_test(a_place_that_could_not_be_told_of_a_failure_is_told_afterwards),
        cmocka_unit_test(the_bot_makes_a_move_that_a_restart_interrupted),
        cmocka_unit_test(that_move_waits_until_every_account_is_attached),
        cmocka_unit_test(a_board_carries_its_state_on_request_and_notifies_the_player_on_turn),
        cmocka_unit_test(messages_for_a_whisper_that_has_been_replaced_are_dropped),
        cmocka_unit_test(a_refusal_to_the_player_on_turn_overtakes_other_answers),
        cmocka_unit_test(a_refusal_waits_for_one_round_of_other_rooms_at_most),
        cmocka_unit_test(boards_without_end_starve_no_other_answer),
        cmocka_unit_test(no_other_answer_overtakes_an_older_board_of_its_place),
        cmocka_unit_test(a_player_cannot_put_off_their_own_board),
        cmocka_unit_test(a_place_is_told_once_that_its_server_is_slow),
        cmocka_unit_test(limits_are_stated_when_they_are_met),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
