/* Logging in without SASL PLAIN. The replies are those of OFTC's services, Atheme and Anope. */
#include <string.h>

#include "fake_ircd.h"

#define BY_PASSWORD "login = nickserv\npassword = hunter2\n"
#define BY_CERTIFICATE "login = certificate\ncertificate_file = bot.pem\n"
#define NICKSERV ":NickServ!s@services NOTICE ultra :"
#define OFTC "004 ultra irc.test hybrid-7.2.2+oftc1.7.3 CDGPRSabcdfgijklnorsuwxyz bciklmnoMRS"
#define NICK_IS_TAKEN "433 * ultra :In use\n001 ultra2 :Hello\n"

static Ircd *welcomed(const char *keys, const char *lines)
{
    Ircd *ircd = ircd_new(keys);

    ircd_say(ircd, lines);
    assert_null(strstr(ircd->sent->str, "hunter2"));
    g_string_truncate(ircd->sent, 0);
    ircd_pong(ircd);
    return ircd;
}

TEST(the_real_name_is_the_operators_to_choose)
{
    g_autoptr(Ircd) ircd = ircd_new("realname = Games bot, run by ann");

    ircd_expect(ircd->sent, "* / USER utttd 0 * :Games bot, run by ann");
}

TEST(no_channel_is_joined_before_the_login_is_confirmed)
{
    static const char *const confirmations[] = {
        "900 ultra ultra!u@h ultra :You are now logged in as ultra",
        NICKSERV "You are successfully identified as \002ultra\002.",
        NICKSERV "Password accepted - you are now recognized.",
        ":ultra!u@h MODE ultra :+R",
        "307 ultra ultra :user has identified and verified with services",
        "330 ultra ultra ultra :is logged in as",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(confirmations); i++) {
        g_autoptr(Ircd) ircd = welcomed(BY_PASSWORD, "001 ultra :Hello\n" OFTC);
        ircd_say(ircd, NICKSERV "This nickname is registered and protected.\n"
                                ":eve!e@h NOTICE ultra :Password accepted\n"
                                ":eve!e@h NOTICE ultra :Invalid password\n"
                                "330 ultra eve eve :is logged in as\n:ultra MODE ultra +i-R");
        ircd_wait(ircd, 3);
        ircd_expect(ircd->sent, "PRIVMSG NickServ :IDENTIFY hunter2 / WHOIS ultra");
        ircd_say(ircd, confirmations[i]);
        ircd_pong(ircd);
        ircd_expect(ircd->sent, "PING :* / JOIN #g / *");
        ircd_expect(ircd->reports, "");
    }
}

TEST(under_another_nick_the_account_is_named_in_the_networks_order)
{
    g_autoptr(Ircd) oftc = welcomed(BY_PASSWORD, NICK_IS_TAKEN OFTC);
    g_autoptr(Ircd) other = welcomed(BY_PASSWORD, NICK_IS_TAKEN);

    ircd_expect(oftc->sent, "PRIVMSG NickServ :IDENTIFY hunter2 ultra");
    ircd_expect(other->sent, "PRIVMSG NickServ :IDENTIFY ultra hunter2");
    ircd_say(other, NICKSERV "Your nick isn't registered.\n:ultra2 MODE ultra2 +R");
    ircd_expect(other->reports, "");
    ircd_expect(other->sent, "");

    /* OFTC then renames the bot. */
    ircd_say(oftc, ":ultra2!u@h NICK ultra\n:ultra!u@h MODE ultra :+R");
    ircd_pong(oftc);
    ircd_say(oftc, ":ultra!u@h JOIN #g");
    ircd_pong(oftc);
    ircd_wait(oftc, 30);
    assert_null(strstr(oftc->sent->str, "NICK"));
}

TEST(a_probe_does_not_take_the_running_bots_nick)
{
    g_autoptr(Ircd) ircd = ircd_new(BY_PASSWORD);

    ircd->session->is_trial = TRUE;
    ircd_say(ircd, NICK_IS_TAKEN OFTC);
    ircd_pong(ircd);
    assert_null(strstr(ircd->sent->str, "IDENTIFY"));
    ircd_expect(ircd->sent, "* / JOIN #g / *");
}

TEST(a_refused_password_is_a_lasting_fault_that_does_not_repeat_it)
{
    static const char *const refusals[] = {
        NICKSERV "Identify failed as ultra.  You may have entered an incorrect password.",
        NICKSERV "Invalid password for \002ultra\002.",
        NICKSERV "Nickname hunter2 is not registered.",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(Ircd) ircd = welcomed(BY_PASSWORD, "001 ultra :Hello");
        ircd_say(ircd, refusals[i]);
        ircd_expect(ircd->reports, "lasting fault: NickServ refused the login as ultra; check "
                                   "account and password");
    }
}

TEST(absent_or_silent_services_may_come_back)
{
    g_autoptr(Ircd) absent = welcomed(BY_PASSWORD, "001 ultra :Hello");
    g_autoptr(Ircd) silent = welcomed(BY_PASSWORD, "001 ultra :Hello");
    g_autoptr(Ircd) foreign = welcomed(BY_PASSWORD, "001 ultra :Hello");

    ircd_say(absent, "401 ultra NickServ :No such nick");
    ircd_expect(absent->reports, "fault: there is no NickServ*");
    ircd_wait(silent, 61);
    ircd_expect(silent->reports, "fault: NickServ did not confirm the login as ultra in 60 s*");
    ircd_say(foreign, NICKSERV "Falsches Passwort.");
    ircd_wait(foreign, 61);
    ircd_expect(foreign->reports, "lasting fault: NickServ did not confirm*");
}

TEST(a_certificate_goes_by_sasl_where_that_is_offered)
{
    g_autoptr(Ircd) ircd = ircd_new(BY_CERTIFICATE "password = the server's");
    g_autoptr(Ircd) unknown = ircd_new(BY_CERTIFICATE);

    ircd_say(ircd,
             "CAP * LS :sasl\nCAP * ACK :sasl\nAUTHENTICATE +\n903 ultra :Done\n001 ultra :Hi");
    ircd_pong(ircd);
    ircd_expect(ircd->sent, "* / PASS :the server's / * / AUTHENTICATE EXTERNAL / AUTHENTICATE + / "
                            "CAP END / PING :* / JOIN #g / *");
    ircd_say(unknown, "CAP * LS :sasl\nCAP * ACK :sasl\nAUTHENTICATE +\n904 ultra :Failed");
    ircd_expect(unknown->reports, "lasting fault: the certificate was refused (Failed); add its*");
}

TEST(otherwise_nickserv_must_recognise_the_certificate)
{
    g_autoptr(Ircd) early = welcomed(BY_CERTIFICATE, "001 ultra :Hi\n" OFTC "\nMODE ultra :+R");
    g_autoptr(Ircd) late = ircd_new(BY_CERTIFICATE);
    g_autoptr(Ircd) never = welcomed(BY_CERTIFICATE, "001 ultra :Hello");

    ircd_expect(early->sent, "JOIN #g / *");
    ircd_say(late, "CAP * LS :sasl\nCAP * ACK :sasl\n908 ultra PLAIN :are available\n"
                   "904 ultra :Failed\n001 ultra :Hello");
    ircd_pong(late);
    ircd_expect(late->sent, "* / AUTHENTICATE EXTERNAL / CAP END / PING :utttd-1");
    ircd_say(late, NICKSERV "for nickname ultra.  You have been automatically identified.");
    ircd_pong(late);
    ircd_expect(late->sent, "PING :* / JOIN #g / *");
    ircd_expect(late->reports, "");
    ircd_wait(never, 61);
    ircd_expect(never->reports, "fault: the certificate did not log the bot in as ultra*");
    assert_null(strstr(never->sent->str, "JOIN"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_real_name_is_the_operators_to_choose),
        cmocka_unit_test(no_channel_is_joined_before_the_login_is_confirmed),
        cmocka_unit_test(under_another_nick_the_account_is_named_in_the_networks_order),
        cmocka_unit_test(a_probe_does_not_take_the_running_bots_nick),
        cmocka_unit_test(a_refused_password_is_a_lasting_fault_that_does_not_repeat_it),
        cmocka_unit_test(absent_or_silent_services_may_come_back),
        cmocka_unit_test(a_certificate_goes_by_sasl_where_that_is_offered),
        cmocka_unit_test(otherwise_nickserv_must_recognise_the_certificate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
