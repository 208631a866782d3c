#include "chat/irc/options.h"

#include <gio/gio.h>
#include <string.h>

#include "chat/irc/support.h"

enum {
    TLS_PORT = 6697,
    PLAIN_PORT = 6667,
    SERVER_PASSWORD_BYTES_MAX = IRC_LINE_BYTES - sizeof "PASS :\r\n",
    NICKSERV_PASSWORD_BYTES_MAX = 300,
    REALNAME_BYTES_MAX = 200,
};

/* In the order of IrcLoginMethod. */
static const char *const login_names[] = {"sasl", "nickserv", "certificate"};

/* -1 if it is none of them. */
static int find_login(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(login_names) && name != NULL; i++) {
        if (g_ascii_strcasecmp(name, login_names[i]) == 0)
            return (int)i;
    }
    return -1;
}

static IrcLoginMethod login_of(const ConfigSection *section)
{
    int found = find_login(config_text(section, "login"));

    return found >= 0 ? (IrcLoginMethod)found : IRC_LOGIN_SASL;
}

static const char *check_login_name(const char *value)
{
    return find_login(value) >= 0 ? NULL : "sasl, nickserv or certificate";
}

static const char *check_realname(const char *value)
{
    return strlen(value) <= REALNAME_BYTES_MAX && strpbrk(value, "\r\n") == NULL
               ? NULL
               : "one line of at most 200 bytes";
}

static gboolean is_made_of(const char *text, const char *marks)
{
    for (; *text != '\0'; text++) {
        if (!g_ascii_isalnum(*text) && strchr(marks, *text) == NULL)
            return FALSE;
    }
    return TRUE;
}

static const char *check_host(const char *value)
{
    g_autofree char *ascii = g_hostname_to_ascii(value);

    return g_hostname_is_ip_address(value) || (ascii != NULL && is_made_of(ascii, ".-_"))
               ? NULL
               : "a host name or IP address; port and tls have their own keys";
}

static const char *check_network(const char *value)
{
    return is_made_of(value, ".-_") ? NULL : "a domain, such as irc.example.org";
}

static const char *check_nick(const char *value)
{
    return irc_is_nick(value) && is_made_of(value, "-_[]{}\\|^`") && !g_ascii_isdigit(*value) &&
                   *value != '-'
               ? NULL
               : "a nick: a letter, and then letters, digits or - _ [ ] { } \\ | ^ `";
}

/* An IRC account must not pass for the XMPP account of the same name on the same host. */
static char *network_of(const ConfigSection *section)
{
    const char *network = config_text(section, "network");
    const char *host = config_text(section, "host");
    g_autofree char *name = g_ascii_strdown(network != NULL ? network : host ? host : "", -1);

    return network != NULL || g_str_has_prefix(name, "irc.") ? g_steal_pointer(&name)
                                                             : g_strconcat("irc.", name, NULL);
}

static GStrv room_keys_of(const ConfigSection *section)
{
    const char *text = config_text(section, "room_keys");
    g_auto(GStrv) words = g_strsplit_set(text != NULL ? text : "", ", \t", -1);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();

    for (char **word = words; *word != NULL; word++) {
        if (**word != '\0')
            g_strv_builder_add(kept, *word);
    }
    return g_strv_builder_end(kept);
}

/* Clients take a key after its channel, so a word that is no channel may be a secret. */
static void check_rooms(ConfigSection *section)
{
    const char *const *rooms = config_list(section, "rooms");

    for (int i = 0; rooms[i] != NULL; i++) {
        if (!irc_is_channel(rooms[i]))
            config_complain(section, "rooms",
                            "entry %d is not a channel, such as #games; a key goes in room_keys",
                            i + 1);
    }
}

/* Any word of it may be a secret, so none is shown. */
static void check_room_keys(ConfigSection *section)
{
    g_auto(GStrv) words = room_keys_of(section);

    for (int i = 0; words[i] != NULL; i += 2) {
        if (!irc_is_channel(words[i]) || words[i + 1] == NULL || !irc_is_key(words[i + 1])) {
            config_complain(section, "room_keys",
                            "entry %d is not a channel and then its key, as in "
                            "#club sesame, #den other",
                            i / 2 + 1);
            return;
        }
    }
}

static gboolean is_loopback(const char *host)
{
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);

    return address != NULL ? g_inet_address_get_is_loopback(address)
                           : g_ascii_strcasecmp(host, "localhost") == 0;
}

static void check_password(ConfigSection *section)
{
    const char *key = config_has(section, "password_file") ? "password_file" : "password";
    const char *password = config_password(section);
    const char *host = config_text(section, "host");
    IrcLoginMethod login = login_of(section);
    gboolean is_servers = login == IRC_LOGIN_CERTIFICATE ||
                          (login == IRC_LOGIN_SASL && !config_has(section, "account"));

    if (!config_has(section, key)) {
        if (login == IRC_LOGIN_NICKSERV)
            config_complain(section, "login", "nickserv needs password or password_file");
        else if (!is_servers)
            config_complain(section, "account", "needs password or password_file");
    } else if (config_has(section, "password") && config_has(section, "password_file")) {
        config_complain(section, key, "give this or password, not both");
    } else if (!config_switch(section, "tls") && host != NULL && !is_loopback(host)) {
        config_complain(section, "tls", "the password would cross the network in the clear");
    } else if (login == IRC_LOGIN_NICKSERV && password != NULL &&
               (strpbrk(password, " \r\n") != NULL ||
                strlen(password) > NICKSERV_PASSWORD_BYTES_MAX)) {
        config_complain(section, key, "a password for NickServ is one word of at most %d bytes",
                        NICKSERV_PASSWORD_BYTES_MAX);
    } else if (is_servers && password != NULL && strlen(password) > SERVER_PASSWORD_BYTES_MAX) {
        config_complain(section, key, "a server's password has at most %d bytes",
                        SERVER_PASSWORD_BYTES_MAX);
    }
}

static void check_login(ConfigSection *section)
{
    const char *account = config_text(section, "account");

    if (login_of(section) == IRC_LOGIN_CERTIFICATE && !config_has(section, "certificate_file"))
        config_complain(section, "login", "certificate needs certificate_file");
    if (config_has(section, "certificate_file") && !config_switch(section, "tls"))
        config_complain(section, "certificate_file", "needs tls = yes");
    if (login_of(section) == IRC_LOGIN_NICKSERV && account != NULL && !irc_is_nick(account))
        config_complain(section, "account", "NickServ takes a nick as the account");
}

/* Two networks may each have an ultra and a #games. */
static gboolean shares_network(const ConfigSection *one, const ConfigSection *other)
{
    g_autofree char *network = network_of(one);
    g_autofree char *other_network = network_of(other);

    return strcmp(network, other_network) == 0;
}

static void check_section(ConfigSection *section)
{
    check_password(section);
    check_login(section);
    check_rooms(section);
    check_room_keys(section);
    config_check_accounts_differ(section, "nick", shares_network);
}

static const ConfigKey keys[] = {
    {.name = "host", .required = TRUE, .check = check_host},
    {.name = "nick", .required = TRUE, .check = check_nick},
    {.name = "rooms", .type = CONFIG_LIST},
    {.name = "room_keys", .type = CONFIG_SECRET},
    {.name = "relays", .type = CONFIG_LIST},
    {.name = "port", .type = CONFIG_NUMBER, .min = 1, .max = 65535},
    {.name = "tls", .type = CONFIG_SWITCH, .fallback = "yes"},
    {.name = "ca_file", .type = CONFIG_FILE},
    {.name = "realname",
     .fallback = "Ultimate Tic-Tac-Toe; say help to me",
     .check = check_realname},
    {.name = "login", .fallback = "sasl", .check = check_login_name},
    {.name = "account"},
    {.name = "certificate_file", .type = CONFIG_FILE},
    {.name = "password", .type = CONFIG_SECRET},
    {.name = "password_file", .type = CONFIG_SECRET_FILE},
    {.name = "network", .check = check_network},
    {.name = "colours", .type = CONFIG_SWITCH, .fallback = "yes"},
    {.name = "lines_per_minute", .type = CONFIG_NUMBER, .fallback = "0", .max = 6000},
    {.name = "ping_seconds", .type = CONFIG_NUMBER, .fallback = "120", .min = 1, .max = 3600},
    {.name = "timeout_seconds", .type = CONFIG_NUMBER, .fallback = "60", .min = 1, .max = 600},
    {0},
};

const ConfigSchema irc_options_schema = {
    .name = "irc", .keys = keys, .repeatable = TRUE, .check = check_section};

IrcOptions irc_options_from(const ConfigSection *section)
{
    gboolean tls = config_switch(section, "tls");
    int port = config_number(section, "port");
    IrcLoginMethod login = login_of(section);
    gboolean names_account = login == IRC_LOGIN_SASL || config_has(section, "account");

    return (IrcOptions){
        .title = config_title(section),
        .host = config_text(section, "host"),
        .port = (guint16)(port != 0 ? port
                          : tls     ? TLS_PORT
                                    : PLAIN_PORT),
        .tls = tls,
        .ca_file = config_text(section, "ca_file"),
        .network = network_of(section),
        .nick = config_text(section, "nick"),
        .realname = config_text(section, "realname"),
        .login = login,
        .account = config_text(section, names_account ? "account" : "nick"),
        .certificate_file = config_text(section, "certificate_file"),
        .password = config_password(section),
        .rooms = config_list(section, "rooms"),
        .room_keys = room_keys_of(section),
        .colours = config_switch(section, "colours"),
        .lines_per_minute = config_number(section, "lines_per_minute"),
        .ping_seconds = config_number(section, "ping_seconds"),
        .timeout_seconds = config_number(section, "timeout_seconds"),
    };
}

void irc_options_clear(IrcOptions *options)
{
    g_free(options->network);
    g_strfreev(options->room_keys);
}

const char *irc_options_server_password(const IrcOptions *options)
{
    return options->account == NULL || options->login == IRC_LOGIN_CERTIFICATE ? options->password
                                                                               : NULL;
}

const char *irc_options_key(const IrcOptions *options, const char *channel)
{
    for (char **pair = options->room_keys; *pair != NULL; pair += 2) {
        if (g_ascii_strcasecmp(pair[0], channel) == 0)
            return pair[1];
    }
    return NULL;
}
