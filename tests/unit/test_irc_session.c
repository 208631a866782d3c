/* What real servers cannot be made to show at will: bouncers, netsplits, races and long waits. */
#include <string.h>

#include "fake_ircd.h"

#define ROOM "room:#g"

static char *identity_of(Ircd *ircd, const char *source)
{
    g_autofree char *line = g_strconcat(source, " PRIVMSG ultra :hi", NULL);

    ircd_say(ircd, line);
    ircd_expect(ircd->reports, "chat:* *: hi");
    return g_strdup(ircd->identity);
}

static gboolean is_still(Ircd *ircd, const char *source, const char *identity)
{
    g_autofree char *now = identity_of(ircd, source);

    return strcmp(now, identity) == 0;
}

/* Lets time pass on a link that stays alive. */
static void idle(Ircd *ircd, int minutes)
{
    for (; minutes > 0; minutes--) {
        ircd_say(ircd, "NOTICE ultra :alive");
        ircd_wait(ircd, 60);
    }
}

TEST(sasl_follows_a_long_list_of_capabilities)
{
    /* With "\0ultra\0", its Base64 is exactly one chunk. */
    g_autofree char *password = g_strnfill(293, 'p');
    g_autofree char *keys = g_strconcat("account = ultra\npassword = ", password, NULL);
    g_autoptr(Ircd) ircd = ircd_new(keys);

    ircd_say(ircd, "CAP * LS * :server-time away-notify");
    ircd_expect(ircd->sent, "CAP LS 302 / NICK ultra / USER utttd 0 * :Ultimate* me");
    ircd_say(ircd, "CAP * LS :sasl=PLAIN,EXTERNAL\nCAP * ACK :server-time sasl\nAUTHENTICATE +");
    ircd_expect(ircd->sent, "CAP REQ :server-time sasl / AUTHENTICATE PLAIN / "
                            "AUTHENTICATE AHVsdHJhAHBw*cHBw / AUTHENTICATE +");
    ircd_say(ircd, "AUTHENTICATE +\n903 ultra :Done");
    ircd_expect(ircd->sent, "CAP END");
    ircd_expect(ircd->reports, "");
}

TEST(the_bot_does_not_go_on_without_its_account)
{
    g_autoptr(Ircd) ircd = ircd_new("account = ultra\npassword = secret");

    ircd_say(ircd, "421 * CAP :Unknown command\n001 ultra :Hello");
    ircd_expect(ircd->reports, "fault: the server offers no SASL*");
    assert_null(strstr(ircd->sent->str, "secret"));
}

TEST(a_taken_nick_is_asked_for_soon_and_then_less_often)
{
    static const int waits[] = {5, 10, 20, 30, 30};
    g_autoptr(Ircd) ircd = ircd_new("ping_seconds = 30");

    ircd_say(ircd, "433 * ultra :In use\n001 ultra2 :Hello");
    ircd_pong(ircd);
    ircd_say(ircd, ":ultra2!u@h JOIN #g");
    ircd_pong(ircd);
    ircd_expect(ircd->sent, "* / NICK ultra2 / *");
    for (gsize i = 0; i < G_N_ELEMENTS(waits); i++) {
        ircd_wait(ircd, waits[i] - 1);
        ircd_expect(ircd->sent, "");
        ircd_wait(ircd, 1);
        ircd_expect(ircd->sent, "NICK ultra / PING :*");
        ircd_pong(ircd);
    }
    ircd_say(ircd, ":ultra2!u@h NICK ultra");
    ircd_wait(ircd, 30);
    assert_null(strstr(ircd->sent->str, "NICK"));
}

TEST(a_silent_server_is_given_up)
{
    g_autoptr(Ircd) unwelcome = ircd_new("timeout_seconds = 5");
    g_autoptr(Ircd) ircd = ircd_joined("timeout_seconds = 5");

    ircd_wait(unwelcome, 6);
    ircd_expect(unwelcome->reports, "fault: no welcome from irc.test port 6697 in 5 s*");
    ircd_wait(ircd, 125);
    ircd_expect(ircd->sent, "PING :utttd-3");
    ircd_expect(ircd->reports, "");
    ircd_wait(ircd, 1);
    ircd_expect(ircd->reports, "fault: the server stopped answering");
}

TEST(a_bouncer_replays_nothing_into_the_host)
{
    g_autoptr(Ircd) ircd = ircd_new("");

    ircd->world.now = 10 * DAY;
    ircd_say(ircd, "001 ultra :Hello\n:ultra!u@h JOIN #G\n:ultra!u@h JOIN #other\n"
                   ":ann!a@h PRIVMSG #g :unstamped\n:ann!a@h PRIVMSG ultra :unstamped\n"
                   ":ann!a@h INVITE ultra #old");
    ircd_pong(ircd);
    ircd_say(ircd, ":ann!a@h PRIVMSG #g :before the channel's fence");
    ircd_pong(ircd);
    ircd_say(ircd, "@time=1970-01-10T23:59:00.000Z :ann!a@h PRIVMSG #g :stamped\n"
                   "@time=1970-01-10T23:59:00.000Z :ann!a@h PRIVMSG ultra :stamped\n"
                   "@batch=1 :ann!a@h PRIVMSG #g :batched\n"
                   ":*status!znc@znc.in PRIVMSG ultra :from the bouncer\n"
                   ":ultra!u@h PRIVMSG #g :an echo\n:ann!a@h PRIVMSG #other :not ours\n"
                   "@time=1970-01-11T00:00:00.000Z :ann!a@h PRIVMSG #g :live");
    ircd_expect(ircd->reports, ROOM " ann: live");
    ircd_expect(ircd->sent, "* / PING :utttd-1 / MODE #g / MODE #g be / PING :utttd-2");
}

TEST(a_server_whose_clock_is_behind_is_heard)
{
    g_autoptr(Ircd) ircd = ircd_new("");

    ircd_say(ircd, "001 ultra :Hello\n@time=1999-01-01T00:00:00.000Z PONG irc.test :utttd-1\n"
                   "@time=1999-01-01T00:00:01.000Z :ann!a@h PRIVMSG ultra :live");
    ircd_expect(ircd->reports, "chat:* ann: live");
}

TEST(a_visit_outlasts_a_rename_but_not_a_netsplit)
{
    g_autoptr(Ircd) ircd = ircd_joined("");
    g_autofree char *bob = identity_of(ircd, ":bob!b@h");

    ircd_say(ircd, ":bob!b@h NICK Bob[1]");
    assert_true(is_still(ircd, ":BOB{1}!b@cloaked", bob));
    assert_false(is_still(ircd, ":bob!b@h", bob));
    ircd_say(ircd, ":Bob[1]!b@cloaked QUIT :a.test b.test\n:Bob[1]!b@cloaked JOIN #g * :Bob");
    assert_false(is_still(ircd, ":Bob[1]!b@cloaked", bob));
}

TEST(a_stranger_is_known_by_mask_for_an_hour)
{
    g_autoptr(Ircd) ircd = ircd_joined("");
    g_autofree char *eve = identity_of(ircd, ":eve!e@h");
    g_autofree char *bob = identity_of(ircd, ":bob!b@h");

    idle(ircd, 59);
    assert_true(is_still(ircd, ":eve!e@h", eve));
    idle(ircd, 61);
    assert_false(is_still(ircd, ":eve!e@h", eve));
    assert_true(is_still(ircd, ":bob!b@h", bob));
}

TEST(after_a_kick_the_bot_rejoins_and_checks_who_is_who)
{
    g_autoptr(Ircd) ircd = ircd_joined("");
    g_autofree char *ann = identity_of(ircd, ":ann!a@h");
    g_autofree char *bob = identity_of(ircd, ":bob!b@h");

    ircd_say(ircd, ":ann!a@h MODE #g +k sesame\n:ann!a@h KICK #g ultra");
    assert_false(ircd->chat->ops->ready(ircd->chat, ROOM));
    assert_int_equal(chat_heard_until(ircd->chat, ROOM, 1), 0);
    ircd_wait(ircd, 5);
    ircd_expect(ircd->sent, "JOIN #g sesame / *");
    ircd_say(ircd, ":ultra!u@h JOIN #g\n353 ultra = #g :ultra ann bob");
    ircd_pong(ircd);
    assert_true(is_still(ircd, ":ann!a@h", ann));
    assert_false(is_still(ircd, ":bob!x@elsewhere", bob));
}

TEST(accounts_are_learnt_in_every_way)
{
    g_autoptr(Ircd) ircd = ircd_joined("");
    const ChatOps *ops = ircd->chat->ops;

    ircd_say(ircd, "354 ultra 81 ann Anna\n354 ultra 81 bob 0\n:cy!c@h JOIN #g Cyril :Cy");
    assert_string_equal(ops->name_of(ircd->chat, ROOM, "irc:anna@irc.test"), "ann");
    assert_string_equal(ops->name_of(ircd->chat, ROOM, "irc:cyril@irc.test"), "cy");
    assert_null(ops->name_of(ircd->chat, ROOM, "irc:0@irc.test"));
    ircd_say(ircd, ":cy!c@h ACCOUNT *\n:bob!b@h ACCOUNT Cyril");
    assert_string_equal(ops->name_of(ircd->chat, ROOM, "irc:cyril@irc.test"), "bob");
    assert_true(is_still(ircd, "@account=Eve :e!e@h", "irc:eve@irc.test"));
    assert_false(is_still(ircd, ":e!e@h", "irc:eve@irc.test"));
    ircd_say(ircd, "CAP ultra DEL :account-tag");
    assert_false(is_still(ircd, "@account=Eve :e!e@h", "irc:eve@irc.test"));
}

TEST(modes_say_who_moderates_and_what_is_private)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_say(ircd, ":ann!a@h PRIVMSG #g :hi");
    assert_true(ircd->moderates && !ircd->private);
    ircd_say(ircd, ":ann!a@h MODE #g +fb-lo+ih 3:5 x!*@* ann bob\n:ann!a@h PRIVMSG #g :hi");
    assert_true(!ircd->moderates && ircd->private);
    ircd_say(ircd, ":bob!b@h PRIVMSG #g :hi");
    assert_true(ircd->moderates);
}

TEST(a_volley_waits_for_the_pong_before_it)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_post(ircd, ROOM, (ChatMessage){.figure = "1\n2\n3\n4\n5\n6", .text = "7"});
    ircd_say(ircd, "PING :x\nPONG irc.test :utttd-2");
    ircd_wait(ircd, 10);
    ircd_expect(ircd->sent, "PRIVMSG #g :1 / * / PRIVMSG #g :5 / PING :utttd-3 / PONG :x");
    assert_false(ircd->chat->ops->ready(ircd->chat, ROOM));
    ircd_pong(ircd);
    ircd_expect(ircd->sent, "PRIVMSG #g :6 / PRIVMSG #g :7 / PING :utttd-4");
    ircd_expect(ircd->reports, "");
    ircd_pong(ircd);
    ircd_expect(ircd->reports, "delivered");

    g_autofree char *wide = g_strnfill(1200, 'w');
    ircd_post(ircd, ROOM, (ChatMessage){.text = wide});
    assert_in_range(ircd->sent->len, 400, 1024);
    irc_session_end(ircd->session);
    ircd_expect(ircd->reports, "lost");
}

TEST(lines_per_minute_spaces_the_volleys)
{
    g_autoptr(Ircd) ircd = ircd_joined("lines_per_minute = 30");

    /* Joining took four lines and a PING. */
    ircd_post(ircd, ROOM, (ChatMessage){.text = "hi"});
    ircd_wait(ircd, 9);
    ircd_expect(ircd->sent, "");
    ircd_wait(ircd, 1);
    ircd_expect(ircd->sent, "PRIVMSG #g :hi / PING *");
}

TEST(nothing_goes_out_without_a_commit)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd->chat->ops->send(ircd->chat, &(ChatMessage){.token = "t", .place = ROOM, .text = "hi"});
    ircd_wait(ircd, 1);
    ircd->chat->ops->rollback(ircd->chat, NULL, 0);
    ircd_wait(ircd, 1);
    ircd_expect(ircd->sent, "");
    ircd_expect(ircd->reports, "");
    assert_true(ircd->chat->ops->ready(ircd->chat, ROOM));
}

TEST(a_secret_does_not_go_to_whoever_has_taken_the_nick)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    g_free(identity_of(ircd, ":bob!b@h"));
    ircd->chat->ops->hark(ircd->chat, NULL);
    ircd_post(ircd, ircd->place, (ChatMessage){.text = "code"});
    ircd_say(ircd, ":bob!b@h NICK rob\n:ann!a@h NICK bob");
    ircd_pong(ircd);
    ircd_expect(ircd->reports, "lost");
    ircd_post(ircd, ircd->place, (ChatMessage){.text = "code"});
    ircd_expect(ircd->sent, "PING :utttd-3 / PRIVMSG rob :code / PING :utttd-4");
    ircd_say(ircd, "401 ultra rob :No such nick");
    ircd_pong(ircd);
    ircd_post(ircd, ircd->place, (ChatMessage){.text = "code"});
    ircd_expect(ircd->reports, "lost / rejected");
    ircd_expect(ircd->sent, "");
}

TEST(a_refusal_that_may_pass_is_tried_again)
{
    g_autoptr(Ircd) ircd = ircd_joined("");
    ChatMessage board = {.figure = "x", .inks = "r", .text = "go"};

    ircd_post(ircd, ROOM, board);
    ircd_say(ircd, "404 ultra #G :No colours");
    ircd_pong(ircd);
    ircd_expect(ircd->sent, "PRIVMSG #g :\00304x / *");
    ircd_post(ircd, ROOM, board);
    ircd_say(ircd, "707 ultra #g :Targets changing too fast");
    ircd_pong(ircd);
    ircd_expect(ircd->sent, "PRIVMSG #g :x / *");
    ircd_expect(ircd->reports, "lost / lost");
    ircd_wait(ircd, 29);
    assert_false(ircd->chat->ops->ready(ircd->chat, ROOM));
    ircd_wait(ircd, 1);
    assert_true(ircd->chat->ops->ready(ircd->chat, ROOM));
}

TEST(an_invited_channel_is_tried_while_full_and_left_once_empty)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_say(ircd, ":ann!a@h INVITE ultra 0\n:ann!a@h INVITE ultra #a,#b\n"
                   ":ann!a@h INVITE ultra #den\n471 ultra #den :Full");
    ircd_pong(ircd);
    ircd_wait(ircd, 5);
    ircd_expect(ircd->sent, "JOIN #den / * / JOIN #den / *");
    ircd_say(ircd, ":ultra!u@h JOIN #den\n353 ultra = #den :ultra ann");
    ircd_pong(ircd);
    idle(ircd, 25 * 60);
    ircd_say(ircd, ":ann!a@h PART #den");
    idle(ircd, 24 * 60 - 1);
    ircd_expect(ircd->sent, "");
    assert_int_equal(g_hash_table_size(ircd->stored), 2);
    idle(ircd, 1);
    ircd_expect(ircd->sent, "PART #den / PING *");
    assert_int_equal(g_hash_table_size(ircd->stored), 0);
}

static gboolean is_ready(const Ircd *ircd, const char *place)
{
    return ircd->chat->ops->ready(ircd->chat, place);
}

static const char *silencer(const Ircd *ircd, const char *place)
{
    return ircd->chat->ops->silenced_by(ircd->chat, place);
}

static void assert_silencer(const Ircd *ircd, const char *place, const char *identity)
{
    g_autofree char *digest = account_state_digest(identity);

    assert_string_equal(silencer(ircd, place), digest);
}

static void refuse(Ircd *ircd)
{
    ircd_say(ircd, "404 ultra #g :Cannot send to channel");
    ircd_pong(ircd);
}

TEST(a_moderated_channel_is_not_written_to_until_the_bot_has_voice)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_say(ircd, "@account=Ann :ann!a@h MODE #g +m\n@account=Bob :bob!b@h MODE #g +b spam!*@*");
    idle(ircd, 60);
    assert_false(is_ready(ircd, ROOM));
    assert_silencer(ircd, ROOM, "irc:ann@irc.test");
    assert_int_equal(chat_heard_until(ircd->chat, ROOM, 1), ircd->world.now - MINUTE);
    ircd_expect(ircd->sent, "");
    ircd_say(ircd, ":ann!a@h MODE #g +v ultra");
    assert_true(is_ready(ircd, ROOM));
    assert_null(silencer(ircd, ROOM));
    ircd_say(ircd, "@account=Bob :bob!b@h MODE #g -v ultra");
    assert_silencer(ircd, ROOM, "irc:bob@irc.test");
}

TEST(a_mute_of_an_unknown_kind_is_tried_seldom_and_after_a_change_of_modes)
{
    g_autoptr(Ircd) ircd = ircd_joined("");
    ChatMessage board = {.figure = "x\ny", .inks = "r r", .text = "go"};
    int tries = 0;

    ircd_say(ircd, "@account=Ann :ann!a@h MODE #g +M");
    ircd_post(ircd, ROOM, board);
    refuse(ircd);
    for (int second = 0; second < 3600; second++) {
        if (is_ready(ircd, ROOM)) {
            g_string_truncate(ircd->sent, 0);
            ircd_post(ircd, ROOM, board);
            refuse(ircd);
            refuse(ircd);
            tries++;
        }
        ircd_say(ircd, "NOTICE ultra :alive");
        ircd_wait(ircd, 1);
    }
    assert_in_range(tries, 10, 20);
    assert_null(strstr(ircd->sent->str, ":go"));
    assert_null(strstr(ircd->reports->str, "rejected"));
    assert_silencer(ircd, ROOM, "irc:ann@irc.test");

    ircd_say(ircd, ":ann!a@h MODE #g -M");
    ircd_wait(ircd, 2);
    g_string_truncate(ircd->sent, 0);
    ircd_post(ircd, ROOM, board);
    ircd_pong(ircd);
    ircd_pong(ircd);
    ircd_expect(ircd->sent, "PRIVMSG #g :\00304x / PING :* / PRIVMSG #g :go / PING :*");
    ircd_expect(ircd->reports, "* / delivered");
    assert_null(silencer(ircd, ROOM));
}

TEST(a_message_that_is_refused_for_its_words_holds_up_nothing)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_post(ircd, ROOM, (ChatMessage){.text = "rude"});
    refuse(ircd);
    ircd_pong(ircd);
    ircd_expect(ircd->sent, "PRIVMSG #g :rude / PING :* / PRIVMSG #g :… / PING :*");
    ircd_expect(ircd->reports, "rejected");
    assert_true(is_ready(ircd, ROOM));
}

TEST(who_kicked_the_bot_is_kept_only_where_there_was_a_game)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_say(ircd, ":ann!a@h INVITE ultra #played\n:ultra!u@h JOIN #played\n"
                   ":ann!a@h INVITE ultra #idle\n:ultra!u@h JOIN #idle\n"
                   "@account=Ann :ann!a@h KICK #played ultra\n:ann!a@h KICK #idle ultra");
    assert_silencer(ircd, "room:#played", "irc:ann@irc.test");
    assert_null(silencer(ircd, "room:#idle"));
    assert_int_equal(g_hash_table_size(ircd->stored), 1);
}

TEST(bans_are_matched_against_people_as_they_were_last_known)
{
    static const struct {
        const char *modes;
        gboolean banned;
    } cases[] = {
        {"+b *!*@ELSEWHERE", FALSE}, {"+b *!e?e@*.test", TRUE},      {"+e eve!*@*", FALSE},
        {"-e EVE!*@*", TRUE},        {"-b *!e?e@*.test", FALSE},     {"+b m:eve!*@*", FALSE},
        {"+b $a:Evelyn", TRUE},      {"-b $a:Evelyn", FALSE},        {"+b R:eve*", TRUE},
        {"-b R:eve*", FALSE},        {"+b eve!*@*$#overflow", TRUE},
    };
    g_autoptr(Ircd) ircd = ircd_joined("");
    g_autofree char *eve = identity_of(ircd, "@account=Evelyn :Eve!eve@home.test");
    g_autofree char *bob = identity_of(ircd, ":bob!b@h");

    ircd_say(ircd, ":Eve!eve@home.test QUIT");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = g_strconcat(":ann!a@h MODE #g ", cases[i].modes, NULL);
        ircd_say(ircd, line);
        if (ircd->chat->ops->is_banned(ircd->chat, ROOM, eve) != cases[i].banned)
            fail_msg("wrong after %s", cases[i].modes);
    }
    assert_false(ircd->chat->ops->is_banned(ircd->chat, ROOM, bob));
    ircd_say(ircd, "367 ultra #g *!b@h ann 1");
    assert_true(ircd->chat->ops->is_banned(ircd->chat, ROOM, bob));
}

static void invite(Ircd *ircd, const char *source, const char *stem, int count)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *lines = g_strdup_printf("%s INVITE ultra #%s%d\n:ultra!u@h JOIN #%s%d",
                                                 source, stem, i, stem, i);
        ircd_wait(ircd, 1);
        ircd_say(ircd, lines);
        ircd_pong(ircd);
        ircd_pong(ircd);
    }
}

TEST(rooms_with_games_have_a_share_of_their_own)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    invite(ircd, ":eve!~e@h", "played", 19);
    invite(ircd, ":eva!~other@h", "idle", 3);
    assert_true(is_ready(ircd, "room:#idle0"));
    assert_false(is_ready(ircd, "room:#idle1"));
    ircd_expect(ircd->sent, "* / NOTICE eva :I will not join #idle1: I am in too many rooms*");
}

TEST(a_full_account_leaves_the_longest_unused_room_without_a_game)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_say(ircd, "005 ultra CHANLIMIT=#:4 :are supported");
    invite(ircd, ":ann!a@h", "played", 1);
    invite(ircd, ":eve!e@h", "idle", 2);
    invite(ircd, ":bob!b@h", "bob-played", 1);
    ircd_expect(ircd->sent, "* / PART #idle0 / *");
    assert_true(is_ready(ircd, "room:#idle1") && is_ready(ircd, "room:#bob-played0"));
    invite(ircd, ":bob!b@h", "bob-played", 3);
    ircd_expect(ircd->sent, "* / PART #idle1 / * / NOTICE bob :I will not join #bob-played2: *");
    assert_true(is_ready(ircd, ROOM) && is_ready(ircd, "room:#played0"));
}

TEST(a_step_of_the_wall_clock_moves_what_was_heard_and_hides_no_command)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_wait(ircd, 3);
    fake_world_step(&ircd->world, -40 * DAY);
    assert_int_equal(chat_heard_until(ircd->chat, ROOM, 1), ircd->world.now - 3 * SECOND);
    fake_world_step(&ircd->world, 80 * DAY);
    assert_int_equal(chat_heard_until(ircd->chat, ROOM, 1), ircd->world.now - 3 * SECOND);
    ircd_say(ircd, ":ultra!u@h JOIN #g");
    ircd_pong(ircd);
    ircd_say(ircd, "@time=2027-01-15T08:00:04.000Z :ann!a@h PRIVMSG #g :live");
    ircd_expect(ircd->reports, ROOM " ann: live");
}

TEST(a_channel_that_the_bot_is_sent_on_to_is_left)
{
    static const char *const refusals[] = {
        "470 ultra #den #spill :Forwarding to another channel",
        "474 ultra #den :You are banned\n470 ultra #den #spill :You are redirected",
    };
    g_autoptr(Ircd) ircd = ircd_joined("password = for a bouncer");

    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
        ircd_say(ircd, ":ann!a@h INVITE ultra #den");
        ircd_say(ircd, refusals[i]);
        ircd_say(ircd, ":ultra!u@h JOIN #Spill");
        ircd_pong(ircd);
        ircd_pong(ircd);
        ircd_expect(ircd->sent, "JOIN #den / * / PART #Spill / PING :*");
    }
    ircd_say(ircd, ":ann!a@h INVITE ultra #den\n470 ultra #den #g :Forwarding");
    ircd_pong(ircd);
    assert_null(strstr(ircd->sent->str, "PART"));
}

TEST(a_forced_join_is_undone_once_unless_it_may_be_a_bouncers)
{
    g_autoptr(Ircd) ircd = ircd_joined("");
    g_autoptr(Ircd) bounced = ircd_joined("password = ultra/net:secret");

    ircd_say(ircd, ":ultra!u@h JOIN #jail");
    ircd_pong(ircd);
    ircd_expect(ircd->sent, "PART #jail / PING :*");
    ircd_say(ircd, ":ultra!u@h PART #jail\n:ultra!u@h JOIN #jail");
    ircd_expect(ircd->sent, "");
    ircd_say(bounced, ":ultra!u@h JOIN #owners");
    ircd_expect(bounced->sent, "");
}

static gboolean relays_as(Ircd *ircd, const char *source, const char *channel, const char *identity)
{
    g_autofree char *line = g_strdup_printf("%s PRIVMSG %s :hi", source, channel);

    ircd_say(ircd, line);
    ircd_expect(ircd->reports, "room:* *: hi");
    assert_false(ircd->moderates);
    return g_strcmp0(ircd->identity, identity) == 0;
}

TEST(a_relayed_speaker_belongs_to_one_bridge_in_one_channel)
{
    const char *source = "@draft/relaymsg=ann :dana/tg!u@bridge";
    g_autoptr(Ircd) ircd = ircd_joined("");
    g_autoptr(Ircd) restarted = ircd_joined("");

    assert_false(relays_as(ircd, source, "#g", NULL));

    g_autofree char *dana = g_strdup(ircd->identity);
    idle(ircd, 180);
    assert_true(relays_as(ircd, "@draft/relaymsg=Ann :Dana/TG!u@bridge", "#g", dana));
    assert_true(relays_as(restarted, source, "#g", dana));
    assert_false(relays_as(ircd, "@draft/relaymsg=bob :dana/tg!u@bridge", "#g", dana));
    assert_false(relays_as(ircd, "@draft/relaymsg=ann :dana/tg!u@elsewhere", "#g", dana));
    assert_false(relays_as(ircd, "@draft/relaymsg=ann :erin/tg!u@bridge", "#g", dana));
    assert_false(relays_as(ircd, ":dana/tg!u@bridge", "#g", dana));
    invite(ircd, ":ann!a@h", "other", 1);
    ircd_expect(ircd->reports, "arrived *");
    assert_false(relays_as(ircd, source, "#other0", dana));
    ircd_say(ircd, ":ann!a@h MODE #g +b dana/*!*@*");
    assert_true(ircd->chat->ops->is_banned(ircd->chat, ROOM, dana));
}

TEST(a_bridge_with_an_account_keeps_its_speakers_under_any_nick)
{
    g_autoptr(Ircd) ircd = ircd_joined("");

    ircd_say(ircd, ":ann!a@h ACCOUNT bridge");
    assert_false(relays_as(ircd, "@draft/relaymsg=ann :dana/tg!u@one", "#g", NULL));

    g_autofree char *dana = g_strdup(ircd->identity);
    ircd_say(ircd, ":ann!a@h NICK anna\n:bob!b@h NICK ann");
    assert_true(relays_as(ircd, "@draft/relaymsg=anna :dana/tg!u@two", "#g", dana));
    assert_false(relays_as(ircd, "@draft/relaymsg=ann :dana/tg!u@one", "#g", dana));
}

TEST(a_relayed_nick_is_never_the_member_who_has_it)
{
    g_autoptr(Ircd) ircd = ircd_joined("");
    g_autofree char *ann = identity_of(ircd, ":ann!a@h");

    assert_false(relays_as(ircd, "@draft/relaymsg=bob;account=bob :ann!a@h", "#g", ann));
    assert_true(chat_is_relayed(ircd->identity));
    assert_true(is_still(ircd, ":ann!a@h", ann));
}

static void add_name(void *names, const ChatUser *user)
{
    g_string_append(names, user->name);
}

TEST(a_stranger_gets_no_list_of_who_is_in_the_channels)
{
    g_autoptr(Ircd) ircd = ircd_joined("");
    g_autoptr(GString) names = g_string_new(NULL);

    g_free(identity_of(ircd, ":eve!e@h"));
    ircd->chat->ops->people(ircd->chat, ircd->place, NULL, add_name, names);
    ircd_expect(names, "");
    ircd->chat->ops->people(ircd->chat, ircd->place, "bob", add_name, names);
    ircd_expect(names, "bob");
}

/* Under the sanitizers, this is a test of every handler's care. */
TEST(the_session_survives_any_order_of_lines)
{
    static const char *const sources[] = {"", ":ultra!u@h ", ":ann!a@h ", ":bob!b@h ", ":ANN!x@y "};
    static const char *const commands[] = {"PRIVMSG", "JOIN", "PART", "KICK",  "QUIT", "NICK",
                                           "MODE",    "005",  "324",  "353",   "354",  "ACCOUNT",
                                           "INVITE",  "367",  "401",  "404",   "474",  "CAP",
                                           "PING",    "470",  "716",  "NOTICE"};
    static const char *const params[] = {
        "#g", "#g", "#h", "ultra", "ultra", "ann", "bob", "@ann",
        "81", "*",  ":",  "+ok-c", "+mb",   "-m",  "NEW", "CASEMAPPING=ascii"};
    g_autoptr(GRand) chance = g_rand_new_with_seed(7);
    g_autoptr(Ircd) ircd = ircd_joined("");

#define ANY(list) (list)[g_rand_int_range(chance, 0, G_N_ELEMENTS(list))]
    for (int round = 0; round < 40000; round++) {
        g_autoptr(GString) line = g_string_new(ANY(sources));
        g_string_append(line, ANY(commands));
        for (int n = g_rand_int_range(chance, 0, 5); n > 0; n--)
            g_string_append_printf(line, " %s", ANY(params));
        ircd_say(ircd, line->str);
        if (ircd->place != NULL && ircd->chat->ops->ready(ircd->chat, ircd->place))
            ircd_post(ircd, ircd->place, (ChatMessage){.text = "hi"});
        if (round % 7 == 0)
            ircd_pong(ircd);
        ircd_wait(ircd, 1);
    }
    ircd_say(ircd, "PING :still there");
    ircd_expect(ircd->sent, "*PONG :still there*");
    ircd_expect(ircd->reports, "*delivered*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sasl_follows_a_long_list_of_capabilities),
        cmocka_unit_test(the_bot_does_not_go_on_without_its_account),
        cmocka_unit_test(a_taken_nick_is_asked_for_soon_and_then_less_often),
        cmocka_unit_test(a_silent_server_is_given_up),
        cmocka_unit_test(a_bouncer_replays_nothing_into_the_host),
        cmocka_unit_test(a_server_whose_clock_is_behind_is_heard),
        cmocka_unit_test(a_visit_outlasts_a_rename_but_not_a_netsplit),
        cmocka_unit_test(a_stranger_is_known_by_mask_for_an_hour),
        cmocka_unit_test(after_a_kick_the_bot_rejoins_and_checks_who_is_who),
        cmocka_unit_test(accounts_are_learnt_in_every_way),
        cmocka_unit_test(modes_say_who_moderates_and_what_is_private),
        cmocka_unit_test(a_volley_waits_for_the_pong_before_it),
        cmocka_unit_test(lines_per_minute_spaces_the_volleys),
        cmocka_unit_test(nothing_goes_out_without_a_commit),
        cmocka_unit_test(a_secret_does_not_go_to_whoever_has_taken_the_nick),
        cmocka_unit_test(a_refusal_that_may_pass_is_tried_again),
        cmocka_unit_test(an_invited_channel_is_tried_while_full_and_left_once_empty),
        cmocka_unit_test(a_stranger_gets_no_list_of_who_is_in_the_channels),
        cmocka_unit_test(the_session_survives_any_order_of_lines),
        cmocka_unit_test(a_moderated_channel_is_not_written_to_until_the_bot_has_voice),
        cmocka_unit_test(a_mute_of_an_unknown_kind_is_tried_seldom_and_after_a_change_of_modes),
        cmocka_unit_test(a_message_that_is_refused_for_its_words_holds_up_nothing),
        cmocka_unit_test(who_kicked_the_bot_is_kept_only_where_there_was_a_game),
        cmocka_unit_test(bans_are_matched_against_people_as_they_were_last_known),
        cmocka_unit_test(rooms_with_games_have_a_share_of_their_own),
        cmocka_unit_test(a_full_account_leaves_the_longest_unused_room_without_a_game),
        cmocka_unit_test(a_channel_that_the_bot_is_sent_on_to_is_left),
        cmocka_unit_test(a_forced_join_is_undone_once_unless_it_may_be_a_bouncers),
        cmocka_unit_test(a_relayed_speaker_belongs_to_one_bridge_in_one_channel),
        cmocka_unit_test(a_bridge_with_an_account_keeps_its_speakers_under_any_nick),
        cmocka_unit_test(a_relayed_nick_is_never_the_member_who_has_it),
        cmocka_unit_test(a_step_of_the_wall_clock_moves_what_was_heard_and_hides_no_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
