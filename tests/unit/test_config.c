/* The config file, as people save it and as they get it wrong. */
#include <string.h>

#include "chat/irc/options.h"
#include "chat/xmpp/options.h"
#include "host/core/settings.h"
#include "render/style.h"
#include "unit.h"

#define BOT "[bot]\ndatabase = games.db\n"
#define ACCOUNT BOT "[xmpp]\njid = ultra@example.org\n"

static Config *read_bytes(const Scratch *folder, const char *bytes, gssize length)
{
    static const ConfigSchema *const schemas[] = {&settings_schema, &options_schema,
                                                  &irc_options_schema, NULL};
    g_autofree char *path = g_build_filename(folder, "utttd.conf", NULL);

    assert_true(g_file_set_contents(path, bytes, length, NULL));
    return config_read(path, schemas, FALSE);
}

static char *mistakes_of(const Config *config, const Scratch *folder)
{
    g_auto(GStrv) lines = config_mistakes(config);
    g_autofree char *all = g_strjoinv("\n", lines);
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    GString *text = g_string_new(all);

    g_string_replace(text, prefix, "", 0);
    return g_string_free(text, FALSE);
}

static void expect_mistakes(const char *file, const char *wanted)
{
    g_autoptr(Scratch) folder = scratch_new();
    g_autoptr(Config) config = read_bytes(folder, file, -1);
    g_autofree char *got = mistakes_of(config, folder);

    assert_string_equal(got, wanted);
}

static void expect_password_in(const Scratch *folder, const char *file, gssize length,
                               const char *wanted)
{
    g_autoptr(Config) config = read_bytes(folder, file, length);
    g_autofree char *mistakes = mistakes_of(config, folder);

    assert_string_equal(mistakes, "");

    g_auto(Options) options = options_from(config_section(config, &options_schema, 0));
    assert_string_equal(options.password, wanted);
}

static void expect_password(const char *written, const char *wanted)
{
    g_autoptr(Scratch) folder = scratch_new();
    g_autofree char *file = g_strconcat(ACCOUNT "password = ", written, NULL);

    expect_password_in(folder, file, -1, wanted);
}

TEST(a_password_is_taken_as_written)
{
    g_autofree char *long_one = g_strnfill(3000, 'p');

    expect_password("a#b;c", "a#b;c");
    expect_password("a # b ; c", "a # b ; c");
    expect_password("#hash", "#hash");
    expect_password(";a=b:c[d]", ";a=b:c[d]");
    expect_password("\" spaced \"  # a comment", " spaced ");
    expect_password("'it's'", "it's");
    expect_password("“curly”", "curly");
    expect_password("\"half", "\"half");
    expect_password(long_one, long_one);
}

TEST(a_comment_cannot_begin_within_a_key_or_a_title)
{
    expect_mistakes(BOT "hunter2 ; was = hunter1\n[xmpp ; old]\n",
                    "utttd.conf:3: expected key = value, a [section] or a # comment\n"
                    "utttd.conf:4: a section's title is written [name], alone on its line");
}

TEST(a_file_from_windows_reads_the_same)
{
    static const char file[] =
        "\xef\xbb\xbf[ Bot ]\r\n  DataBase=\"my games.db\"\r\n\tprefix : ? ; why not\r\n"
        "\r\n[XMPP  Work] # ours\r\nJID\u00a0=\u00a0Ultra@Example.org\u00a0\r\n  password = x\r"
        "rooms = \"a@r.example.org\",b@r.example.org  c@r.example.org, # three";
    g_autoptr(Scratch) folder = scratch_new();
    g_autofree char *database = g_build_filename(folder, "my games.db", NULL);
    gsize length = 0;
    g_autofree char *wide = g_convert(file + 3, -1, "UTF-16", "UTF-8", NULL, &length, NULL);

    expect_password_in(folder, wide, (gssize)length, "x");
    expect_password_in(folder, file, -1, "x");

    g_autoptr(Config) config = read_bytes(folder, file, -1);
    g_auto(Options) options = options_from(config_section(config, &options_schema, 0));
    g_autofree char *rooms = g_strjoinv(" ", options.rooms);
    assert_string_equal(settings_from(config).database, database);
    assert_string_equal(settings_from(config).prefix, "?");
    assert_int_equal(settings_from(config).commands_per_minute, 20);
    assert_string_equal(options.title, "xmpp work");
    assert_string_equal(options.jid, "ultra@example.org");
    assert_string_equal(options.nick, "ultra");
    assert_string_equal(rooms, "a@r.example.org b@r.example.org c@r.example.org");
}

TEST(a_password_file_is_found_among_the_credentials_first)
{
    g_autoptr(Scratch) folder = scratch_new();
    g_autoptr(Scratch) credentials = scratch_new();
    g_autofree char *beside = g_build_filename(folder, "secret", NULL);
    g_autofree char *given = g_build_filename(credentials, "secret", NULL);

    g_file_set_contents(beside,
                        "\xef\xbb\xbf"
                        "beside \r\nmore",
                        -1, NULL);
    g_setenv("CREDENTIALS_DIRECTORY", credentials, TRUE);
    expect_password_in(folder, ACCOUNT "password_file = secret", -1, "beside ");
    g_file_set_contents(given, "given\n", -1, NULL);
    expect_password_in(folder, ACCOUNT "password_file = secret", -1, "given");
    g_unsetenv("CREDENTIALS_DIRECTORY");
}

TEST(every_mistake_is_reported_with_its_line)
{
    expect_mistakes(
        "prefix = !\n[bot]\ndatabse = x\nstyle = fancy\nstyle = text\njid = a@b\n"
        "[xmmp]\njid = a@b\n[xmpp]\njid = ultra\npassword = a\nport = 99999\nnick =\n"
        "rooms = games\nca_file = none.pem\n[xmpp]\n[xmpp\n",
        "utttd.conf:1: this key comes before any section, such as [bot]\n"
        "utttd.conf:2: database: missing from [bot]\n"
        "utttd.conf:3: databse: unknown key in [bot]; the nearest is database\n"
        "utttd.conf:4: style: “fancy” is not a style: " STYLE_NAMES "\n"
        "utttd.conf:5: style: repeated; it was already set on line 4\n"
        "utttd.conf:6: jid: this key belongs in [xmpp], not in [bot]\n"
        "utttd.conf:7: unknown section [xmmp]; the nearest is [xmpp]\n"
        "utttd.conf:10: jid: “ultra” is not an address such as ultra@example.org\n"
        "utttd.conf:12: port: “99999” is not a whole number from 1 to 65535\n"
        "utttd.conf:13: nick: has no value; give one, or remove the line\n"
        "utttd.conf:14: rooms: “games” is not a room's address, such as games@rooms.example.org\n"
        "utttd.conf:15: ca_file: cannot read none.pem: No such file or directory\n"
        "utttd.conf:16: [xmpp] already began on line 9; for another account, add a new name inside "
        "the brackets\n"
        "utttd.conf:17: a section's title is written [name], alone on its line");
    expect_mistakes("", "utttd.conf: there is no [bot] section");
    expect_mistakes(BOT "# caf\xe9\nprefix = \xe9",
                    "utttd.conf:4: this line is not UTF-8; save the file as UTF-8");
}

TEST(accounts_are_checked_against_each_other)
{
    expect_mistakes(ACCOUNT
                    "password = a\nrooms = r@x\n[xmpp b]\njid = ULTRA@example.org\nrooms = R@x\n",
                    "utttd.conf:7: password: missing from [xmpp b]; give it, or password_file\n"
                    "utttd.conf:8: jid: [xmpp] has the same account\n"
                    "utttd.conf:9: rooms: [xmpp] is in R@x already, and both would answer");
}

TEST(a_mistyped_line_does_not_show_its_secret)
{
    expect_mistakes(ACCOUNT
                    "password hunter2\npassword hunter2=x\npassword = a\npassword = hunter2\n",
                    "utttd.conf:5: expected key = value, a [section] or a # comment\n"
                    "utttd.conf:6: password …: unknown key in [xmpp]; the nearest is password\n"
                    "utttd.conf:8: password: repeated; it was already set on line 7");
}

TEST(a_domain_allows_its_own_addresses_only)
{
    static const char *const allow[] = {"Example.org", "ann@other.net", NULL};
    Settings settings = settings_from(NULL);

    assert_true(settings_allow(&settings, NULL));
    settings.allow = allow;
    assert_true(settings_allow(&settings, "bob@example.org"));
    assert_true(settings_allow(&settings, "games@rooms.example.org"));
    assert_true(settings_allow(&settings, "ann@other.net"));
    assert_false(settings_allow(&settings, "joann@other.net"));
    assert_false(settings_allow(&settings, "bob@badexample.org"));
    assert_false(settings_allow(&settings, "example.org@other.net"));
    assert_true(settings_allow(&settings, "@bob:example.org"));
    assert_true(settings_allow(&settings, "@bob:example.org:8448"));
    assert_false(settings_allow(&settings, "@example.org:other.net"));
    assert_false(settings_allow(&settings, NULL));
}

TEST(an_entry_that_could_match_nobody_is_a_mistake)
{
    static const char *const wrong[] = {"@x",      ".x",       "x.",  "a..b",  "a@",
                                        "a@b/res", "a@b@c",    "@:x", "@bob:", "*.x",
                                        "*@x",     "xmpp:a@b", "[x]"};

    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
        g_autofree char *file = g_strdup_printf(BOT "allow = %s", wrong[i]);
        g_autofree char *mistake =
            g_strdup_printf("utttd.conf:3: allow: “%s” is not an address or a domain, such as "
                            "ann@example.org, @bob:example.org or example.org",
                            wrong[i]);
        expect_mistakes(file, mistake);
    }
    expect_mistakes(BOT "admins = example.org",
                    "utttd.conf:3: admins: “example.org” is not an address, such as "
                    "ann@example.org or @bob:example.org");
    expect_mistakes(BOT "admins = a@b/res",
                    "utttd.conf:3: admins: “a@b/res” is not an address, such "
                    "as ann@example.org or @bob:example.org");
    expect_mistakes(BOT "allow = localhost, a@b.org, @bob:example.org, @a/b:[::1]:8448, żółć.pl\n"
                        "admins = a@b.org, @bob:example.org:8448",
                    "");
}

TEST(an_irc_section_has_its_defaults)
{
    g_autoptr(Scratch) folder = scratch_new();
    g_autoptr(Config) config =
        read_bytes(folder,
                   BOT "[irc]\nhost = Example.org\nnick = ultra\nrooms = #a, #B\u00a0##c # three\n"
                       "room_keys = #b #1;x, ##c two\n"
                       "[irc other]\nhost = irc.other.net\nnick = ultra\nrooms = #a\ntls = Off\n",
                   -1);
    g_autofree char *mistakes = mistakes_of(config, folder);
    g_auto(IrcOptions) first = irc_options_from(config_section(config, &irc_options_schema, 0));
    g_auto(IrcOptions) other = irc_options_from(config_section(config, &irc_options_schema, 1));

    assert_string_equal(mistakes, "");
    assert_true(first.tls && first.port == 6697 && !other.tls && other.port == 6667);
    assert_string_equal(first.network, "irc.example.org");
    assert_string_equal(other.network, "irc.other.net");
    assert_null(irc_options_key(&first, "#a"));
    assert_string_equal(irc_options_key(&first, "#B"), "#1;x");
    assert_string_equal(irc_options_key(&first, "##c"), "two");
}

TEST(mistakes_in_an_irc_section_show_no_secret)
{
    expect_mistakes(
        BOT "[irc]\nhost = irc.example.org\nnick = ultra\nrooms = #club hunter2\n"
            "room_keys = hunter2\ntls = no\npassword = hunter2\n"
            "[irc b]\nhost = example.org\nnick = Ultra\naccount = ultra\ncolours = red\n"
            "[irc c]\nhost = irc.example.org:6697\nnick = 9 lives\n",
        "utttd.conf:6: rooms: entry 2 is not a channel, such as #games; a key goes in room_keys\n"
        "utttd.conf:7: room_keys: entry 1 is not a channel and then its key, as in "
        "#club sesame, #den other\n"
        "utttd.conf:8: tls: the password would cross the network in the clear\n"
        "utttd.conf:12: nick: [irc] has the same account\n"
        "utttd.conf:13: account: needs password or password_file\n"
        "utttd.conf:14: colours: “red” is not yes or no\n"
        "utttd.conf:16: host: “irc.example.org:6697” is not a host name or IP address; port and "
        "tls have their own keys\n"
        "utttd.conf:17: nick: “9 lives” is not a nick: a letter, and then letters, digits or "
        "- _ [ ] { } \\ | ^ `");
}

TEST(each_way_to_log_in_to_irc_needs_its_own_keys)
{
    expect_mistakes(
        BOT "[irc]\nhost = a\nnick = u\nlogin = nickserv\n"
            "[irc b]\nhost = b\nnick = u\nlogin = certificate\naccount = u\n"
            "[irc c]\nhost = c\nnick = u\nlogin = nickserv\npassword = two words\n"
            "[irc d]\nhost = d\nnick = u\nlogin = q\n"
            "[irc e]\nhost = e\nnick = u\ntls = no\ncertificate_file = utttd.conf\n",
        "utttd.conf:6: login: nickserv needs password or password_file\n"
        "utttd.conf:10: login: certificate needs certificate_file\n"
        "utttd.conf:16: password: a password for NickServ is one word of at most 300 bytes\n"
        "utttd.conf:20: login: “q” is not sasl, nickserv or certificate\n"
        "utttd.conf:25: certificate_file: needs tls = yes");
}

static void expect_channels(const char *written, const char *wanted)
{
    g_autoptr(Scratch) folder = scratch_new();
    g_autofree char *file = g_strconcat(BOT "[irc]\nhost = a\nnick = u\nrooms = ", written, NULL);
    g_autoptr(Config) config = read_bytes(folder, file, -1);
    g_autofree char *mistakes = mistakes_of(config, folder);
    g_autofree char *rooms = g_strjoinv(
        " ", (GStrv)config_list(config_section(config, &irc_options_schema, 0), "rooms"));

    assert_string_equal(mistakes, "");
    assert_string_equal(rooms, wanted);
}

TEST(a_channel_may_begin_with_any_letter)
{
    expect_channels("#games, #échecs, #chess", "#games #échecs #chess");
    expect_channels("#games #囲碁 #🎲 #шахматы # été", "#games #囲碁 #🎲 #шахматы");
    expect_channels("#games,\t#échecs ;été", "#games #échecs");
    expect_channels("#games #\u00a0a comment", "#games");
    expect_channels("#games #", "#games");
}

TEST(a_comment_that_begins_outside_ascii_needs_no_space)
{
    expect_mistakes("[bot]\ndatabase = games.db #été\nprefix = ! #été\nthinking_ms = 50 #été\n"
                    "admins = a@b.org #équipe de nuit",
                    "");
}

TEST(a_comment_that_lacks_its_space_is_named_as_the_cause)
{
    expect_mistakes(BOT "thinking_ms = 50 #fast",
                    "utttd.conf:3: thinking_ms: “50 #fast” is not a whole number from 10 to 60000; "
                    "a comment needs a space on each side of its #");
    expect_mistakes(
        "[bot]\ndatabase = games.db #moved",
        "utttd.conf:2: database: there is no file “games.db #moved”, and “#moved” looks "
        "like a comment; a comment needs a space on each side of its #, and such a "
        "path needs quotes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_password_is_taken_as_written),
        cmocka_unit_test(a_comment_cannot_begin_within_a_key_or_a_title),
        cmocka_unit_test(a_file_from_windows_reads_the_same),
        cmocka_unit_test(a_password_file_is_found_among_the_credentials_first),
        cmocka_unit_test(every_mistake_is_reported_with_its_line),
        cmocka_unit_test(accounts_are_checked_against_each_other),
        cmocka_unit_test(a_mistyped_line_does_not_show_its_secret),
        cmocka_unit_test(a_domain_allows_its_own_addresses_only),
        cmocka_unit_test(an_entry_that_could_match_nobody_is_a_mistake),
        cmocka_unit_test(an_irc_section_has_its_defaults),
        cmocka_unit_test(mistakes_in_an_irc_section_show_no_secret),
        cmocka_unit_test(each_way_to_log_in_to_irc_needs_its_own_keys),
        cmocka_unit_test(a_channel_may_begin_with_any_letter),
        cmocka_unit_test(a_comment_that_begins_outside_ascii_needs_no_space),
        cmocka_unit_test(a_comment_that_lacks_its_space_is_named_as_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
