#include "chat/xmpp/options.h"

#include <string.h>

#include "base/text.h"
#include "chat/xmpp/jid.h"
#include "chat/xmpp/stream/expat_guard.h"

static const char *check_account(const char *value)
{
    return jid_is_account(value) ? NULL : "an address such as ultra@example.org";
}

static const char *check_room(const char *value)
{
    return jid_is_account(value) ? NULL : "a room's address, such as games@rooms.example.org";
}

static const char *check_nick(const char *value)
{
    g_autofree char *line = text_line(value, TEXT_NAME_MAX);

    return strcmp(line, value) == 0 ? NULL : "a nick of at most 32 visible characters";
}

static const char *check_host(const char *value)
{
    gboolean plain = strpbrk(value, " /@:") == NULL || g_hostname_is_ip_address(value);

    return plain ? NULL : "a host name or IP address; the port has its own key";
}

static void check_section(ConfigSection *section)
{
    if (config_has(section, "password") && config_has(section, "password_file"))
        config_complain(section, "password_file", "give this or password, not both");
    else if (!config_has(section, "password") && !config_has(section, "password_file"))
        config_complain(section, "password", "missing from [%s]; give it, or password_file",
                        config_title(section));
    config_check_accounts_differ(section, "jid", NULL);
    if (!expat_guard_works())
        config_complain(
            section, "jid",
            "XMPP cannot be served with this libstrophe, because users could pose as one another; "
            "use a libstrophe that is built with expat, and link expat as a shared library");
}

static const ConfigKey keys[] = {
    {.name = "jid", .required = TRUE, .check = check_account},
    {.name = "password", .type = CONFIG_SECRET},
    {.name = "password_file", .type = CONFIG_SECRET_FILE},
    {.name = "nick", .check = check_nick},
    {.name = "rooms", .type = CONFIG_LIST, .check = check_room},
    {.name = "relays", .type = CONFIG_LIST},
    {.name = "host", .check = check_host},
    {.name = "port", .type = CONFIG_NUMBER, .min = 1, .max = 65535},
    {.name = "ca_file", .type = CONFIG_FILE},
    {.name = "ping_seconds", .type = CONFIG_NUMBER, .fallback = "120", .min = 1, .max = 3600},
    {.name = "timeout_seconds", .type = CONFIG_NUMBER, .fallback = "30", .min = 1, .max = 600},
    {0},
};

const ConfigSchema options_schema = {
    .name = "xmpp", .keys = keys, .repeatable = TRUE, .check = check_section};

GStrv options_rooms(const char *const *written)
{
    g_autoptr(GStrvBuilder) rooms = g_strv_builder_new();

    for (; *written != NULL; written++) {
        g_auto(Jid) address = jid_parse(*written);
        g_strv_builder_add(rooms, address.bare);
    }
    return g_strv_builder_end(rooms);
}

Options options_from(const ConfigSection *section)
{
    g_auto(Jid) jid = jid_parse(config_text(section, "jid"));
    const char *nick = config_text(section, "nick");

    return (Options){
        .title = config_title(section),
        .jid = g_strdup(jid.bare),
        .password = config_password(section),
        .nick = nick != NULL ? g_strdup(nick) : jid_local(jid.bare),
        .rooms = options_rooms(config_list(section, "rooms")),
        .host = config_text(section, "host"),
        .port = config_number(section, "port"),
        .ca_file = config_text(section, "ca_file"),
        .ping_seconds = (guint)config_number(section, "ping_seconds"),
        .timeout_seconds = (guint)config_number(section, "timeout_seconds"),
    };
}

void options_clear(Options *options)
{
    g_free(options->jid);
    g_free(options->nick);
    g_strfreev(options->rooms);
}
