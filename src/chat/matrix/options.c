#include "chat/matrix/options.h"

#include <string.h>

#include "chat/matrix/transport.h"

const char *matrix_server_of(const char *id)
{
    const char *colon = strchr(id, ':');

    return colon != NULL ? colon + 1 : "";
}

char *matrix_local_part(const char *id)
{
    return g_strndup(id + 1, strcspn(id + 1, ":"));
}

static gboolean has_name_and_server(const char *text)
{
    const char *server = matrix_server_of(text);

    for (const char *at = server; *at != '\0'; at++) {
        if (!g_ascii_isalnum(*at) && strchr(".-:[]", *at) == NULL)
            return FALSE;
    }
    return *server != '\0' && text[1] != ':' && strlen(text) <= ID_BYTES_MAX &&
           strchr(text, ' ') == NULL;
}

gboolean matrix_is_user_id(const char *text)
{
    return text != NULL && text[0] == '@' && has_name_and_server(text);
}

static const char *check_user(const char *value)
{
    return matrix_is_user_id(value) ? NULL : "a user id such as @ultra:example.org";
}

/* Room ids are opaque: since room version 12 they name no server. */
static const char *check_room(const char *value)
{
    return (value[0] == '#' && has_name_and_server(value)) || (value[0] == '!' && value[1] != '\0')
               ? NULL
               : "a room's alias or id, such as #games:example.org";
}

static const char *check_homeserver(const char *value)
{
    return transport_url_is_safe(value) ? NULL
                                        : "an https:// URL; plain http:// is for loopback only";
}

static void check_section(ConfigSection *section)
{
    int secrets = config_has(section, "password") + config_has(section, "password_file") +
                  config_has(section, "token_file");

    if (secrets != 1)
        config_complain(section, "password",
                        "[%s] needs just one of password, password_file and token_file",
                        config_title(section));
    config_check_accounts_differ(section, "user", NULL);
}

static const ConfigKey keys[] = {
    {.name = "user", .required = TRUE, .check = check_user},
    {.name = "password", .type = CONFIG_SECRET},
    {.name = "password_file", .type = CONFIG_SECRET_FILE},
    {.name = "token_file", .type = CONFIG_SECRET_FILE},
    {.name = "rooms", .type = CONFIG_LIST, .check = check_room},
    {.name = "relays", .type = CONFIG_LIST, .check = check_user},
    {.name = "homeserver", .check = check_homeserver},
    {.name = "ca_file", .type = CONFIG_FILE},
    {.name = "timeout_seconds", .type = CONFIG_NUMBER, .fallback = "30", .min = 1, .max = 600},
    {0},
};

const ConfigSchema matrix_schema = {
    .name = "matrix", .keys = keys, .repeatable = TRUE, .check = check_section};

MatrixOptions matrix_options_from(const ConfigSection *section)
{
    return (MatrixOptions){
        .title = config_title(section),
        .user = config_text(section, "user"),
        .password = config_password(section),
        .token = config_text(section, "token_file"),
        .homeserver = config_text(section, "homeserver"),
        .ca_file = config_text(section, "ca_file"),
        .rooms = g_strdupv((GStrv)config_list(section, "rooms")),
        .timeout_seconds = (guint)config_number(section, "timeout_seconds"),
    };
}
