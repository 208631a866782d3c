#include "host/core/settings.h"

#include <string.h>

#include "ai/player.h"
#include "render/style.h"

#define DEFAULT_PREFIX "!"
#define DEFAULT_THINKING_MS 1000

enum {
    PREFIX_MAX = 8,
    THREADS_BY_DEFAULT_MAX = 4,
};

gboolean settings_prefix_is_valid(const char *prefix)
{
    gsize length = strlen(prefix);

    for (const char *at = prefix; *at != '\0'; at++) {
        /* These begin a quotation, a game's number and a code block. */
        if (!g_ascii_isgraph(*at) || strchr(">#`", *at) != NULL)
            return FALSE;
    }
    return length > 0 && length <= PREFIX_MAX && g_ascii_ispunct(prefix[length - 1]);
}

static const char *check_prefix(const char *value)
{
    return settings_prefix_is_valid(value)
               ? NULL
               : "a prefix: up to 8 ASCII characters that end in a mark, without > # or `";
}

static const char *check_style(const char *value)
{
    return style_find(value) != NULL ? NULL : "a style: " STYLE_NAMES;
}

static const char *check_language(const char *value)
{
    return language_find(value) != NULL ? NULL : languages_wanted;
}

static const char *check_level(const char *value)
{
    return ai_player_find(value) != NULL ? NULL : "a level: " AI_LEVEL_NAMES;
}

/* The domain of ann@example.org or of @bob:example.org. Any other text is itself a domain. */
static const char *domain_of(const char *address)
{
    const char *mark = strchr(address, *address == '@' ? ':' : '@');

    return mark != NULL ? mark + 1 : address;
}

/* To be freed. */
static char *without_port(const char *domain)
{
    const char *colon = strrchr(domain, ':');

    return colon != NULL && g_ascii_string_to_unsigned(colon + 1, 10, 1, G_MAXUINT16, NULL, NULL)
               ? g_strndup(domain, (gsize)(colon - domain))
               : g_strdup(domain);
}

static gboolean is_domain(const char *text)
{
    g_autofree char *host = without_port(text);

    if (*host == '[' && g_str_has_suffix(host, "]")) {
        host[strlen(host) - 1] = '\0';
        return g_hostname_is_ip_address(host + 1);
    }
    for (const char *at = host; *at != '\0'; at++) {
        if (*at == '.' ? at == host || at[1] == '.' || at[1] == '\0'
                       : g_ascii_ispunct(*at) && *at != '-' && *at != '_')
            return FALSE;
    }
    return *host != '\0';
}

/* An entry that can never match would lock people out without a word. */
static const char *check_entry(const char *value)
{
    const char *domain = domain_of(value);
    gboolean user_id = *value == '@';
    const char *local = value + user_id;
    gboolean local_fits =
        domain == value ||
        (domain - local > 1 && local + strcspn(local, user_id ? "*" : "*/:") >= domain);

    return local_fits && is_domain(domain)
               ? NULL
               : "an address or a domain, such as ann@example.org, @bob:example.org or example.org";
}

static const char *check_admin(const char *value)
{
    return domain_of(value) != value && check_entry(value) == NULL
               ? NULL
               : "an address, such as ann@example.org or @bob:example.org";
}

static const ConfigKey keys[] = {
    {.name = "database", .type = CONFIG_PATH, .required = TRUE},
    {.name = "prefix", .fallback = DEFAULT_PREFIX, .check = check_prefix},
    {.name = "style", .check = check_style},
    {.name = "language", .fallback = "en", .check = check_language},
    {.name = "level", .check = check_level},
    {.name = "admins", .type = CONFIG_LIST, .check = check_admin},
    {.name = "allow", .type = CONFIG_LIST, .check = check_entry},
    {.name = "commands_per_minute", .type = CONFIG_NUMBER, .fallback = "20", .max = 60000},
    {.name = "thinking_ms",
     .type = CONFIG_NUMBER,
     .fallback = G_STRINGIFY(DEFAULT_THINKING_MS),
     .min = 10,
     .max = 60000},
    {.name = "thinking_threads", .type = CONFIG_NUMBER, .fallback = "0", .max = 64},
    {0},
};

const ConfigSchema settings_schema = {.name = "bot", .keys = keys};

/* By default one processor is left for the main loop. */
static int threads_or_default(int threads)
{
    return threads != 0 ? threads
                        : CLAMP((int)g_get_num_processors() - 1, 1, THREADS_BY_DEFAULT_MAX);
}

Settings settings_from(const Config *config)
{
    static const char *const nobody[] = {NULL};

    if (config == NULL)
        return (Settings){.prefix = DEFAULT_PREFIX,
                          .language = ENGLISH,
                          .admins = nobody,
                          .allow = nobody,
                          .thinking_ms = DEFAULT_THINKING_MS,
                          .thinking_threads = threads_or_default(0)};

    const ConfigSection *section = config_section(config, &settings_schema, 0);
    return (Settings){
        .database = config_text(section, "database"),
        .prefix = config_text(section, "prefix"),
        .style = config_text(section, "style"),
        .language = language_find(config_text(section, "language")),
        .level = config_text(section, "level"),
        .admins = config_list(section, "admins"),
        .allow = config_list(section, "allow"),
        .commands_per_minute = config_number(section, "commands_per_minute"),
        .thinking_ms = config_number(section, "thinking_ms"),
        .thinking_threads = threads_or_default(config_number(section, "thinking_threads")),
    };
}

static gboolean is_within(const char *domain, const char *parent)
{
    return strcmp(domain, parent) == 0 ||
           (g_str_has_suffix(domain, parent) && domain[strlen(domain) - strlen(parent) - 1] == '.');
}

/* A domain covers every address in it and in its subdomains. */
static gboolean covers(const char *entry, const char *address)
{
    g_autofree char *wanted = g_utf8_strdown(entry, -1);
    g_autofree char *given = g_utf8_strdown(address, -1);
    g_autofree char *host = without_port(domain_of(given));

    if (strchr(wanted, '@') != NULL)
        return strcmp(wanted, given) == 0;
    return is_within(host, wanted) || is_within(domain_of(given), wanted);
}

static gboolean any_covers(const char *const *entries, const char *address)
{
    for (; address != NULL && *entries != NULL; entries++) {
        if (covers(*entries, address))
            return TRUE;
    }
    return FALSE;
}

gboolean settings_is_admin(const Settings *settings, const char *address)
{
    return any_covers(settings->admins, address);
}

gboolean settings_allow(const Settings *settings, const char *address)
{
    return settings->allow[0] == NULL || any_covers(settings->allow, address) ||
           settings_is_admin(settings, address);
}
