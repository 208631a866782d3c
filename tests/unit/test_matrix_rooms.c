/* Getting into rooms and knowing them, on homeservers that differ from a Synapse on loopback. */
#include <string.h>

#include "fake_homeserver.h"

#define MEMBER(user) \
    "{'type':'m.room.member','state_key':'" user "','content':{'membership':'join'}}"
#define LEVELS(content) "{'type':'m.room.power_levels','state_key':'','content':" content "}"
#define TEXT "{'msgtype':'m.text','body':'move'}"
#define STATE \
    "{'list':[" CREATION "," MEMBER("@ultra:x") "," MEMBER("@alice:x") "," MEMBER( \
        "@bob:x") "," LEVELS("{'users':{'@alice:x':50}}") "]}"

static gboolean is_ready(Homeserver *server, const char *room)
{
    return server->chat->ops->ready(server->chat, room);
}

static gboolean moderates(Homeserver *server, const char *user)
{
    homeserver_post(server, "!a", user, "m.room.message", quoted(TEXT));
    assert_contains(server->heard->str, user);
    g_string_truncate(server->heard, 0);
    return server->moderates;
}

static void change_state(Homeserver *server, const char *room, const char *event)
{
    homeserver_sync(server,
                    quoted("{'rooms':{'join':{'%s':{'timeline':{'events':[%s]}}}}}", room, event));
}

static void refuse(Homeserver *server, const char *part, long status, const char *words)
{
    g_autofree char *fault = g_strdup_printf("HTTP %ld", status);

    homeserver_reply(
        server, part,
        (Reply){
            .status = status, .body = OBJECT("error", STRING(words)), .code = "", .fault = fault});
}

static void assert_one_warning(Homeserver *server, const char *part)
{
    assert_contains(server->warnings->str, part);
    assert_string_equal(strchr(server->warnings->str, '\n'), "\n");
    g_string_truncate(server->warnings, 0);
}

/* The bot is in !a and !b, and has restarted. The test is to say so, and to give their state. */
static Homeserver *restarted(void)
{
    Homeserver *server = homeserver_new();

    homeserver_enter(server, "!a", FALSE);
    homeserver_enter(server, "!b", FALSE);
    homeserver_restart(server);
    server->by_hand = "rooms";
    return server;
}

static void list_rooms(Homeserver *server)
{
    homeserver_answer(server, "/joined_rooms", quoted("{'joined_rooms':['!a','!b',7]}"));
}

TEST(a_room_that_the_first_sync_leaves_out_or_leaves_empty_is_fetched)
{
    g_autoptr(Homeserver) server = restarted();

    homeserver_sync(server, quoted("{'rooms':{'join':{'!b':{}}}}"));
    list_rooms(server);
    homeserver_answer(server, "!a/state", quoted(STATE));
    assert_false(is_ready(server, "!a"));
    homeserver_answer(server, "!b/state", quoted(STATE));
    assert_true(is_ready(server, "!a") && is_ready(server, "!b"));
    assert_true(moderates(server, "@alice:x"));
    assert_false(moderates(server, "@bob:x"));
    change_state(server, "!b", MEMBER("@carol:x"));
    assert_int_equal(server->asked->len, 1);
    assert_string_equal(server->arrivals->str, "");
}

TEST(no_state_is_fetched_that_the_sync_has_or_that_the_bot_has_lost_the_right_to)
{
    g_autoptr(Homeserver) server = restarted();

    homeserver_sync(server, quoted("{'rooms':{'join':{'!a':{'state':{'events':[" CREATION
                                   "]}}},'leave':{'!b':{}}}}"));
    list_rooms(server);
    assert_null(homeserver_find(server, "/state"));
    assert_true(is_ready(server, "!a"));
    assert_false(is_ready(server, "!b"));
}

TEST(the_list_of_rooms_is_waited_for_unless_it_is_refused)
{
    g_autoptr(Homeserver) server = restarted();

    homeserver_sync(server, quoted("{}"));
    homeserver_fail(server, "/joined_rooms", 502);
    homeserver_wait(server, SECOND);
    assert_non_null(homeserver_find(server, "full_state=true"));
    homeserver_sync(server, quoted("{}"));
    homeserver_fail(server, "/joined_rooms", 404);
    assert_one_warning(server, "does not list the bot's rooms");
    homeserver_post(server, "!a", "@bob:x", "m.room.message", quoted(TEXT));
    homeserver_expect(server, "");
    homeserver_answer(server, "!a/state", quoted(STATE));
    homeserver_expect(server, "@bob:x move;");
}

TEST(a_room_without_state_is_neither_written_to_nor_left_and_holds_up_no_other)
{
    g_autoptr(Homeserver) server = restarted();

    homeserver_sync(server, quoted("{}"));
    list_rooms(server);
    refuse(server, "!a/state", 500, "no luck");
    homeserver_answer(server, "!b/state", quoted(STATE));
    assert_true(is_ready(server, "!b"));
    assert_false(is_ready(server, "!a"));
    assert_false(moderates(server, "@bob:x"));
    change_state(server, "!a", MEMBER("@carol:x"));
    assert_null(homeserver_find(server, "/leave"));

    for (int i = 0; i < 2; i++) {
        homeserver_wait(server, MINUTE);
        homeserver_sync(server, quoted("{}"));
        homeserver_answer(server, "!a/state", quoted("%s", i == 0 ? "{'list':[]}" : STATE));
    }
    assert_true(is_ready(server, "!a"));
    assert_one_warning(server, "!a: cannot read its members and settings (HTTP 500: \"no luck\")");
}

TEST(a_command_waits_three_attempts_for_its_rooms_state)
{
    g_autoptr(Homeserver) server = homeserver_new();

    homeserver_sync(server, quoted("{}"));
    server->by_hand = "/state";
    for (int i = 0; i < 3; i++) {
        homeserver_expect(server, "");
        homeserver_post(server, "!a", "@bob:x", "m.room.message", quoted(TEXT));
        homeserver_fail(server, "!a/state", 502);
        homeserver_wait(server, 5 * SECOND);
    }
    homeserver_expect(server, "@bob:x move;");
    assert_false(server->moderates);
}

TEST(a_power_level_is_read_as_old_room_versions_may_write_it)
{
    static const struct {
        const char *level;
        gboolean moderates;
    } cases[] = {{"'50'", TRUE},   {"' +050 '", TRUE},    {"50.5", TRUE},
                 {"1e2", TRUE},    {"'49'", FALSE},       {"49.9", FALSE},
                 {"'-50'", FALSE}, {"'50 cents'", FALSE}, {"true", FALSE}};
    g_autoptr(Homeserver) server = homeserver_new();

    homeserver_enter(server, "!a", FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *event =
            g_strdup_printf(LEVELS("{'users':{'@alice:x':'100','@bob:x':%s}}"), cases[i].level);
        change_state(server, "!a", event);
        assert_int_equal(moderates(server, "@bob:x"), cases[i].moderates);
    }
}

TEST(the_creator_moderates_a_room_that_has_no_power_levels)
{
    g_autoptr(Homeserver) server = homeserver_new();

    homeserver_enter(server, "!a", FALSE);
    change_state(server, "!a", MEMBER("@founder:x"));
    assert_true(moderates(server, "@founder:x"));
    assert_false(moderates(server, "@alice:x"));
}

static void configure(Homeserver *server, const char *room)
{
    server->chat->ops->set_rooms(server->chat, (const char *const[]){room, NULL});
    homeserver_wait(server, 0);
}

static void be_left_alone(Homeserver *server, const char *room)
{
    change_state(
        server, room,
        "{'type':'m.room.member','state_key':'@alice:x','content':{'membership':'leave'}}");
}

TEST(an_alias_on_a_mistyped_server_is_logged_once_and_keeps_the_bot_in_no_empty_room)
{
    g_autoptr(Homeserver) server = homeserver_new();

    homeserver_enter(server, "!a", FALSE);
    configure(server, "#games:exmaple.org");
    be_left_alone(server, "!a");
    assert_null(homeserver_find(server, "/leave"));
    for (int i = 0; i < 3; i++) {
        refuse(server, "/directory/", 502, "Failed to\nfetch \033alias");
        assert_non_null(homeserver_find(server, "!a/leave"));
        homeserver_wait(server, MINUTE);
    }
    assert_one_warning(server,
                       "#games:exmaple.org: cannot be looked up (HTTP 502: \"Failed to fetch");
}

TEST(a_configured_room_is_not_left_while_its_alias_cannot_be_looked_up)
{
    g_autoptr(Homeserver) server = homeserver_new();

    homeserver_enter(server, "!a", FALSE);
    configure(server, "#games:far");
    homeserver_answer(server, "/directory/", quoted("{'room_id':'!a'}"));
    homeserver_restart(server);
    server->chat->ops->set_rooms(server->chat, (const char *const[]){"#games:far", NULL});
    homeserver_enter(server, "!a", FALSE);
    homeserver_fail(server, "/directory/", 502);
    be_left_alone(server, "!a");
    assert_null(homeserver_find(server, "/leave"));
    configure(server, NULL);
    assert_non_null(homeserver_find(server, "!a/leave"));
    assert_int_equal(homeserver_count_stored(server, "alias:"), 0);
}

TEST(an_error_of_the_bots_own_server_makes_it_leave_nothing)
{
    g_autoptr(Homeserver) server = homeserver_new();

    homeserver_enter(server, "!a", FALSE);
    configure(server, "#games:x");
    homeserver_fail(server, "/directory/", 500);
    be_left_alone(server, "!a");
    assert_null(homeserver_find(server, "/leave"));
}

TEST(each_way_that_a_join_fails_is_logged_with_the_servers_words_unless_they_hold_a_secret)
{
    g_autoptr(Homeserver) server = homeserver_new();

    homeserver_sync(server, quoted("{}"));
    configure(server, "!far");
    refuse(server, "/join/", 429, "Slow down");
    homeserver_wait(server, MINUTE);
    refuse(server, "/join/", 404, "No known servers");
    assert_one_warning(server, "\"No known servers\"); check rooms, and name a server");
    homeserver_wait(server, MINUTE);
    homeserver_reply(server, "/join/", (Reply){.code = "", .fault = "Timeout was reached"});
    assert_one_warning(server, "!far: cannot be joined (Timeout was reached)");
    for (int i = 0; i < 2; i++) {
        homeserver_wait(server, MINUTE);
        refuse(server, "/join/", 403, i == 0 ? "Bad password secret" : "Bad syt_token");
    }
    assert_one_warning(server, "refused the bot (HTTP 403);");
}

static void assert_joins(Homeserver *server, const char *end)
{
    assert_string_equal(strstr(homeserver_find(server, "/join/")->url, "/join/"), end);
}

TEST(a_join_by_id_names_servers_to_go_through)
{
    g_autoptr(Homeserver) server = homeserver_new();

    homeserver_sync(server, quoted("{}"));
    configure(server, "!old:far");
    assert_joins(server, "/join/!old:far?via=far&server_name=far");
    configure(server, "!new?via=one:8448&via=two");
    assert_joins(server, "/join/!new?via=one:8448&server_name=one:8448&via=two&server_name=two");
    homeserver_enter(server, "!new", FALSE);
    assert_true(server->chat->ops->is_configured(server->chat, "!new"));
}

TEST(after_a_kick_the_bot_returns_through_a_members_server)
{
    g_autoptr(Homeserver) server = homeserver_new();

    homeserver_enter(server, "!a", FALSE);
    configure(server, "!a");
    change_state(server, "!a", MEMBER("@bob:far"));
    homeserver_sync(server, quoted("{'rooms':{'leave':{'!a':{}}}}"));
    homeserver_wait(server, MINUTE);
    assert_joins(server, "/join/!a?via=far&server_name=far");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_that_the_first_sync_leaves_out_or_leaves_empty_is_fetched),
        cmocka_unit_test(
            no_state_is_fetched_that_the_sync_has_or_that_the_bot_has_lost_the_right_to),
        cmocka_unit_test(the_list_of_rooms_is_waited_for_unless_it_is_refused),
        cmocka_unit_test(a_room_without_state_is_neither_written_to_nor_left_and_holds_up_no_other),
        cmocka_unit_test(a_command_waits_three_attempts_for_its_rooms_state),
        cmocka_unit_test(a_power_level_is_read_as_old_room_versions_may_write_it),
        cmocka_unit_test(the_creator_moderates_a_room_that_has_no_power_levels),
        cmocka_unit_test(
            an_alias_on_a_mistyped_server_is_logged_once_and_keeps_the_bot_in_no_empty_room),
        cmocka_unit_test(a_configured_room_is_not_left_while_its_alias_cannot_be_looked_up),
        cmocka_unit_test(an_error_of_the_bots_own_server_makes_it_leave_nothing),
        cmocka_unit_test(
            each_way_that_a_join_fails_is_logged_with_the_servers_words_unless_they_hold_a_secret),
        cmocka_unit_test(a_join_by_id_names_servers_to_go_through),
        cmocka_unit_test(after_a_kick_the_bot_returns_through_a_members_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
