/* Preparing an XMPP password, and reading how a login went from libstrophe's log. */
#include "chat/xmpp/stream/sasl.h"
#include "unit.h"

#define FAILURE(why) \
    ("RECV: <failure xmlns=\"urn:ietf:params:xml:ns:xmpp-sasl\"><" why "/></failure>")
#define PLUS_FAILED FAILURE("not-authorized"), "SASL SCRAM-SHA-1-PLUS auth failed"
#define FAILED "SASL SCRAM-SHA-1 auth failed"
#define EXHAUSTED "Cannot authenticate with known methods"
#define CLOSED "RECV: </stream:stream>"
#define VERDICT(...) verdict_of((const char *const[]){__VA_ARGS__, NULL})

static SaslVerdict verdict_of(const char *const *lines)
{
    SaslProgress progress = {0};

    for (; *lines != NULL; lines++)
        sasl_note(&progress, *lines);
    return sasl_verdict(&progress);
}

TEST(a_password_is_prepared_unless_saslprep_forbids_it)
{
    static const char *const cases[][2] = {
        {"Plain one", "Plain one"},
        {"mc\u00b2go", "mc2go"},
        {"ba\u0308r", "b\u00e4r"},
        {"no\u00a0break", "no break"},
        {"I\u00adX", "IX"},
        {"\u2168\U0001f600", "IX\U0001f600"},
        {"\u3316", "\u30ad\u30ed\u30e1\u30fc\u30c8\u30eb"},
        /* A control character, mixed directions, nothing left, and no UTF-8. */
        {"\u00b2\a", "\u00b2\a"},
        {"\u0627\u00b2", "\u0627\u00b2"},
        {"\u00ad", "\u00ad"},
        {"b\xe4r", "b\xe4r"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *prepared = sasl_prepare(cases[i][0]);
        assert_string_equal(prepared, cases[i][1]);
    }
}

TEST(a_failed_mechanism_counts_only_if_it_was_the_last)
{
    assert_int_equal(VERDICT(PLUS_FAILED, "SASL SCRAM-SHA-1 auth successful", CLOSED),
                     SASL_NO_FAULT);
    assert_int_equal(VERDICT(PLUS_FAILED, "Socket closed by remote host."), SASL_NO_FAULT);
    assert_int_equal(VERDICT(PLUS_FAILED, FAILED, EXHAUSTED), SASL_REFUSED);
    assert_int_equal(VERDICT(PLUS_FAILED, FAILED, CLOSED), SASL_REFUSED);
}

TEST(not_every_failure_is_a_wrong_password)
{
    assert_int_equal(VERDICT(PLUS_FAILED, FAILURE("temporary-auth-failure"), FAILED, EXHAUSTED),
                     SASL_BUSY);
    assert_int_equal(VERDICT(FAILURE("account-disabled"), FAILED, EXHAUSTED), SASL_DISABLED);
    assert_int_equal(VERDICT(FAILURE("credentials-expired"), FAILED, EXHAUSTED), SASL_DISABLED);
    assert_int_equal(VERDICT(EXHAUSTED), SASL_NO_MECHANISM);
    assert_int_equal(VERDICT(CLOSED), SASL_NO_FAULT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_password_is_prepared_unless_saslprep_forbids_it),
        cmocka_unit_test(a_failed_mechanism_counts_only_if_it_was_the_last),
        cmocka_unit_test(not_every_failure_is_a_wrong_password),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
