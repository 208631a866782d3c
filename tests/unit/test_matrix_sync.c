/* A Matrix account whose homeserver is flooded, or fails for long. */
#include <string.h>

#include "chat/matrix/api.h"
#include "fake_homeserver.h"

#define GAP "{'timeline':{'limited':true,'prev_batch':'p','events':[]}}"

static Homeserver *in_two_rooms(void)
{
    Homeserver *server = homeserver_new();

    homeserver_enter(server, "!a", FALSE);
    homeserver_enter(server, "!b", FALSE);
    return server;
}

static void sync_with_gaps(Homeserver *server)
{
    homeserver_sync(server, quoted("{'rooms':{'join':{'!a':" GAP ",'!b':" GAP "}}}"));
}

static void give_page(Homeserver *server, const char *room, const char *text, gsize bytes,
                      gboolean last)
{
    g_autofree char *path = g_strconcat(room, "/messages", NULL);
    Json *page = quoted("{%s'chunk':[{'type':'m.room.message','sender':'@alice:x','event_id':'$e',"
                        "'content':{'msgtype':'m.text','body':'%s'}}]}",
                        last ? "" : "'end':'e',", text);

    homeserver_reply(server, path,
                     (Reply){.status = 200, .body = page, .ok = TRUE, .code = "", .bytes = bytes});
}

TEST(an_answer_that_is_too_large_is_asked_for_with_shorter_timelines)
{
    g_autoptr(Homeserver) server = in_two_rooms();
    Reply overflow = {.code = "", .fault = "too large", .too_large = TRUE};

    homeserver_reply(server, "\"limit\":100}", overflow);
    homeserver_reply(server, "\"limit\":10}", overflow);
    homeserver_reply(server, "\"limit\":1}", overflow);
    assert_null(homeserver_find(server, "/sync"));
    homeserver_wait(server, SECOND);
    assert_non_null(homeserver_find(server, "\"limit\":1}"));
    homeserver_sync(server, quoted("{}"));
    assert_non_null(homeserver_find(server, "\"limit\":100}"));
}

TEST(a_flooded_gap_takes_only_its_share_of_memory)
{
    g_autoptr(Homeserver) server = in_two_rooms();

    sync_with_gaps(server);
    give_page(server, "!a", "one", 20 << 20, FALSE);
    give_page(server, "!a", "two", 20 << 20, FALSE);
    give_page(server, "!b", "three", 40 << 20, TRUE);
    homeserver_expect(server, "@alice:x one;@alice:x three;");
}

TEST(each_gap_has_its_own_count_of_refusals)
{
    g_autoptr(Homeserver) server = in_two_rooms();

    for (int i = 0; i < 3; i++) {
        sync_with_gaps(server);
        homeserver_fail(server, "!a/messages", 403);
        if (i < 2)
            give_page(server, "!b", "move", 1, TRUE);
        else
            homeserver_fail(server, "!b/messages", 403);
        homeserver_wait(server, API_OUTAGE_WAIT_MS);
    }
    sync_with_gaps(server);
    homeserver_fail(server, "!a/messages", 403);
    give_page(server, "!b", "move", 1, TRUE);
    homeserver_expect(server, "@alice:x move;");
}

TEST(a_gap_is_given_up_only_after_minutes_of_errors)
{
    g_autoptr(Homeserver) server = in_two_rooms();
    int64_t start = server->world.now;

    while (server->heard->len == 0 && server->world.now - start < HOUR) {
        sync_with_gaps(server);
        homeserver_fail(server, "!a/messages", 500);
        give_page(server, "!b", "move", 1, TRUE);
        while (homeserver_find(server, "/sync") == NULL)
            homeserver_wait(server, SECOND);
    }
    homeserver_expect(server, "@alice:x move;");
    assert_in_range(server->world.now - start, 9 * MINUTE, 12 * MINUTE);
}

static int64_t time_until_rejected(long status)
{
    g_autoptr(Homeserver) server = in_two_rooms();
    int64_t start = server->world.now;

    while (strstr(server->heard->str, "rejected") == NULL && server->world.now - start < HOUR) {
        homeserver_send(server, "!a");
        homeserver_fail(server, "/send/", status);
        while (!server->chat->ops->ready(server->chat, "!a"))
            homeserver_wait(server, SECOND);
    }
    return server->world.now - start;
}

TEST(a_message_outlasts_minutes_of_errors_and_any_outage)
{
    assert_in_range(time_until_rejected(403), SECOND, MINUTE);
    assert_in_range(time_until_rejected(500), 9 * MINUTE, 12 * MINUTE);
    assert_true(time_until_rejected(502) >= HOUR);
}

TEST(harking_cuts_a_poll_short_but_no_other_sync)
{
    g_autoptr(Homeserver) server = in_two_rooms();
    const ChatOps *ops = server->chat->ops;

    homeserver_wait(server, 5 * SECOND);
    assert_true(ops->heard_until(server->chat, NULL) < server->world.now);
    ops->hark(server->chat, "!a");
    assert_null(homeserver_find(server, "timeout=50000"));

    int64_t asked = server->world.now;
    homeserver_wait(server, SECOND);
    ops->hark(server->chat, "!a");
    assert_int_equal(server->asked->len, 1);
    homeserver_sync(server, quoted("{}"));
    assert_int_equal(ops->heard_until(server->chat, "!a"), asked);
    assert_non_null(homeserver_find(server, "timeout=50000"));
}

static void send_picture(Homeserver *server, const char *room)
{
    g_autoptr(GBytes) png = g_bytes_new_static("png", 3);

    assert_true(server->chat->ops->ready(server->chat, room));
    server->chat->ops->send(server->chat,
                            &(ChatMessage){.token = room,
                                           .place = room,
                                           .heading = "heading",
                                           .figure = "figure",
                                           .text = "text",
                                           .picture = &(ChatPicture){png, 1, 1, "words", NULL}});
    server->woken = TRUE;
    homeserver_wait(server, 0);
}

static void accept_message(Homeserver *server, const char *type)
{
    assert_true(value_is(homeserver_find(server, "/send/")->body, "msgtype", type));
    homeserver_answer(server, "/send/", quoted("{'event_id':'$e'}"));
}

TEST(a_picture_is_uploaded_once_however_often_its_message_is_sent)
{
    g_autoptr(Homeserver) server = in_two_rooms();

    send_picture(server, "!a");
    assert_false(server->chat->ops->ready(server->chat, "!a"));
    assert_true(server->chat->ops->ready(server->chat, "!b"));
    homeserver_answer(server, "/media/", quoted("{'content_uri':'mxc://x/1'}"));
    homeserver_fail(server, "/send/", 502);
    homeserver_wait(server, SECOND);
    send_picture(server, "!a");
    accept_message(server, "m.image");
    homeserver_expect(server, "lost;delivered;");
}

TEST(uploads_rest_after_a_failure_and_then_resume)
{
    g_autoptr(Homeserver) server = in_two_rooms();

    send_picture(server, "!a");
    homeserver_fail(server, "/media/", 500);
    accept_message(server, "m.notice");
    send_picture(server, "!b");
    accept_message(server, "m.notice");
    homeserver_wait(server, MINUTE);
    send_picture(server, "!a");
    homeserver_answer(server, "/media/", quoted("{'content_uri':'mxc://x/1'}"));
    accept_message(server, "m.image");
}

TEST(a_rejected_token_leaves_nothing_stale)
{
    g_autoptr(Homeserver) server = in_two_rooms();

    assert_non_null(server->chat->ops->name_of(server->chat, "!a", "matrix:@alice:x"));
    homeserver_fail(server, "/sync", 400);
    assert_int_equal(homeserver_count_stored(server, "sync"), 0);
    homeserver_wait(server, SECOND);
    assert_null(homeserver_find(server, "since="));
    homeserver_enter(server, "!b", FALSE);
    assert_null(server->chat->ops->name_of(server->chat, "!a", "matrix:@alice:x"));
}

TEST(a_place_is_heard_up_to_the_asking_of_the_last_whole_answer)
{
    g_autoptr(Homeserver) server = in_two_rooms();
    Chat *chat = server->chat;
    int64_t start = server->world.now;

    homeserver_wait(server, MINUTE);
    homeserver_sync(server, quoted("{}"));
    sync_with_gaps(server);
    give_page(server, "!a", "move", 1, TRUE);
    assert_int_equal(chat->ops->heard_until(chat, "!b"), start);
    give_page(server, "!b", "move", 1, TRUE);
    assert_int_equal(chat->ops->heard_until(chat, "!b"), start + MINUTE);
    homeserver_fail(server, "/sync", 502);
    assert_int_equal(chat->ops->heard_until(chat, "!b"), 0);
}

static void point_to(Homeserver *server, const char *room, const char *successor)
{
    homeserver_sync(
        server,
        quoted("{'rooms':{'join':{'%s':{'timeline':{'events':[{'type':'m.room.tombstone',"
               "'state_key':'','sender':'@alice:x','content':{'replacement_room':'%s'}}]}}}}}",
               room, successor));
}

TEST(a_tombstone_does_not_pass_the_limit_on_rooms)
{
    g_autoptr(Homeserver) server = in_two_rooms();
    Json *rooms = json_object_new_object();

    for (int i = 0; i < 4997; i++) {
        g_autofree char *id = g_strdup_printf("!%d", i);
        value_branch(rooms, id);
    }
    homeserver_sync(server, OBJECT("rooms", OBJECT("join", rooms)));
    point_to(server, "!a", "!last");
    point_to(server, "!b", "!excess");
    assert_non_null(homeserver_find(server, "/join/!last"));
    assert_null(homeserver_find(server, "/join/!excess"));
}

TEST(a_tombstone_cannot_drive_the_bot_out_of_another_room)
{
    g_autoptr(Homeserver) server = in_two_rooms();

    homeserver_restart(server);
    homeserver_sync(server,
                    quoted("{'rooms':{'join':{'!a':{'state':{'events':[{'type':'m.room.tombstone',"
                           "'state_key':'','sender':'@alice:x','content':{'replacement_room':'!b'}}"
                           "]}},'!b':{}}}}"));
    assert_null(homeserver_find(server, "/leave"));
    assert_true(server->chat->ops->ready(server->chat, "!a"));
}

static void set_state(Homeserver *server, const char *sender, const char *type, const char *key,
                      const char *content)
{
    homeserver_sync(server, quoted("{'rooms':{'join':{'!a':{'timeline':{'events':[{'type':'%s',"
                                   "'sender':'%s','state_key':'%s','content':%s}]}}}}}",
                                   type, sender, key, content));
}

TEST(power_levels_hold_a_rooms_messages_and_name_who_muted_the_bot)
{
    static const char *const mutes[] = {"{'events_default':50}", "{'events_default':'1'}",
                                        "{'users':{'@ultra:x':-1}}", "{'users_default':-1}",
                                        "{'events':{'m.room.message':10}}"};
    g_autoptr(Homeserver) server = in_two_rooms();
    Chat *chat = server->chat;

    for (gsize i = 0; i < G_N_ELEMENTS(mutes); i++) {
        homeserver_send(server, "!a");
        homeserver_fail(server, "/send/", 403);
        set_state(server, "@alice:x", "m.room.power_levels", "", mutes[i]);
        set_state(server, "@bob:x", "m.room.power_levels", "", mutes[i]);
        assert_false(chat->ops->ready(chat, "!a"));
        assert_true(chat->ops->ready(chat, "!b"));
        assert_int_equal(chat->ops->heard_until(chat, "!a"), server->world.now);
        g_autofree char *alice = account_state_digest("matrix:@alice:x");
        assert_string_equal(chat->ops->silenced_by(chat, "!a"), alice);
        set_state(server, "@bob:x", "m.room.power_levels", "", "{}");
        assert_null(chat->ops->silenced_by(chat, "!a"));
        homeserver_expect(server, "lost;");
    }
}

static void sync_outdated_levels(Homeserver *server)
{
    homeserver_sync(server,
                    quoted("{'rooms':{'join':{'!a':{'state':{'events':[{'sender':'@bob:x',"
                           "'type':'m.room.power_levels','state_key':'','content':{}}]}}}}}"));
}

TEST(a_mute_outlasts_the_older_levels_of_a_message_that_crossed_it)
{
    g_autoptr(Homeserver) server = in_two_rooms();
    Chat *chat = server->chat;

    set_state(server, "@alice:x", "m.room.power_levels", "", "{'users_default':-1}");
    sync_outdated_levels(server);
    homeserver_answer(server, "!a/state/m.room.power_levels", quoted("{'users_default':-1}"));
    assert_false(chat->ops->ready(chat, "!a"));

    sync_outdated_levels(server);
    set_state(server, "@alice:x", "m.room.power_levels", "", "{}");
    assert_null(homeserver_find(server, "/state/"));
    assert_true(chat->ops->ready(chat, "!a"));
    sync_outdated_levels(server);
}

TEST(a_suspended_account_keeps_its_messages)
{
    g_autoptr(Homeserver) server = in_two_rooms();

    for (int i = 0; i < 10; i++) {
        homeserver_send(server, "!a");
        homeserver_reply(server, "/send/",
                         (Reply){.status = 403,
                                 .body = json_object_new_object(),
                                 .code = "M_USER_SUSPENDED",
                                 .fault = "suspended"});
        homeserver_expect(server, "lost;");
        homeserver_wait(server, API_OUTAGE_WAIT_MS);
    }
}

TEST(a_ban_lasts_until_it_is_lifted)
{
    g_autoptr(Homeserver) server = in_two_rooms();
    Chat *chat = server->chat;

    set_state(server, "@alice:x", "m.room.member", "@eve:x", "{'membership':'ban'}");
    assert_true(chat->ops->is_banned(chat, "!a", "matrix:@eve:x"));
    assert_false(chat->ops->is_banned(chat, "!b", "matrix:@eve:x"));
    set_state(server, "@alice:x", "m.room.member", "@eve:x", "{'membership':'leave'}");
    assert_false(chat->ops->is_banned(chat, "!a", "matrix:@eve:x"));
}

TEST(a_step_of_the_wall_clock_changes_no_wait)
{
    g_autoptr(Homeserver) server = in_two_rooms();
    Chat *chat = server->chat;

    homeserver_send(server, "!a");
    homeserver_fail(server, "/send/", 429);
    fake_world_step(&server->world, 40 * DAY);
    assert_true(chat->ops->rationed(chat));
    assert_int_equal(chat->ops->heard_until(chat, "!a"), server->world.now);
    fake_world_step(&server->world, -80 * DAY);
    homeserver_wait(server, 2 * MINUTE);
    assert_false(chat->ops->rationed(chat));
    assert_int_equal(chat->ops->heard_until(chat, "!a"), server->world.now - 2 * MINUTE);
}

#define MEMBER(user, membership) \
    "{'type':'m.room.member','sender':'" user "','state_key':'" user "','event_id':'$m'," \
    "'content':{'membership':'" membership "'}}"
#define IN_TIMELINE(events) "{'rooms':{'join':{'!d':{'timeline':{'events':[" events "]}}}}}"

TEST(a_direct_chat_is_reported_once_its_person_has_joined)
{
    g_autoptr(Homeserver) server = homeserver_new();

    homeserver_sync(server, quoted("{}"));
    g_hash_table_insert(server->stored, g_strdup("room:!d"), g_strdup("{\"direct\":true}"));
    homeserver_restart(server);
    homeserver_sync(server, quoted("{}"));
    homeserver_sync(
        server, quoted(IN_TIMELINE(MEMBER("@ultra:x", "join") "," MEMBER("@alice:x", "invite"))));
    assert_string_equal(server->arrivals->str, "");
    homeserver_sync(server, quoted(IN_TIMELINE(MEMBER("@alice:x", "join"))));
    assert_string_equal(server->arrivals->str, "!d @alice:x;");
}

TEST(a_join_that_the_first_sync_repeats_is_no_arrival)
{
    g_autoptr(Homeserver) server = homeserver_new();

    homeserver_sync(server, quoted("{}"));
    for (int run = 0; run < 2; run++) {
        homeserver_sync(
            server, quoted(IN_TIMELINE(MEMBER("@alice:x", "join") "," MEMBER("@ultra:x", "join"))));
        assert_string_equal(server->arrivals->str, "!d (room);");
        homeserver_restart(server);
    }
}

TEST(a_reply_comes_without_its_quotation)
{
    g_autoptr(Homeserver) server = in_two_rooms();

    homeserver_post(
        server, "!a", "@alice:x", "m.room.message",
        quoted("{'msgtype':'m.text','body':'> <@ultra:x> #1\\n> \\n> your move\\n\\n36',"
               "'m.relates_to':{'m.in_reply_to':{'event_id':'$board'}}}"));
    homeserver_expect(server, "@alice:x 36;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_that_is_too_large_is_asked_for_with_shorter_timelines),
        cmocka_unit_test(a_flooded_gap_takes_only_its_share_of_memory),
        cmocka_unit_test(each_gap_has_its_own_count_of_refusals),
        cmocka_unit_test(a_gap_is_given_up_only_after_minutes_of_errors),
        cmocka_unit_test(a_message_outlasts_minutes_of_errors_and_any_outage),
        cmocka_unit_test(harking_cuts_a_poll_short_but_no_other_sync),
        cmocka_unit_test(a_picture_is_uploaded_once_however_often_its_message_is_sent),
        cmocka_unit_test(uploads_rest_after_a_failure_and_then_resume),
        cmocka_unit_test(a_rejected_token_leaves_nothing_stale),
        cmocka_unit_test(a_place_is_heard_up_to_the_asking_of_the_last_whole_answer),
        cmocka_unit_test(a_tombstone_does_not_pass_the_limit_on_rooms),
        cmocka_unit_test(a_tombstone_cannot_drive_the_bot_out_of_another_room),
        cmocka_unit_test(a_mute_outlasts_the_older_levels_of_a_message_that_crossed_it),
        cmocka_unit_test(power_levels_hold_a_rooms_messages_and_name_who_muted_the_bot),
        cmocka_unit_test(a_suspended_account_keeps_its_messages),
        cmocka_unit_test(a_ban_lasts_until_it_is_lifted),
        cmocka_unit_test(a_step_of_the_wall_clock_changes_no_wait),
        cmocka_unit_test(a_direct_chat_is_reported_once_its_person_has_joined),
        cmocka_unit_test(a_join_that_the_first_sync_repeats_is_no_arrival),
        cmocka_unit_test(a_reply_comes_without_its_quotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
