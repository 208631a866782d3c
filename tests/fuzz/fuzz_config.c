/* A config file, with every real schema. What follows a form feed is the file called "secret".
 * Both are served from memory, and no other file exists. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "chat/irc/irc.h"
#include "chat/irc/options.h"
#include "chat/matrix/matrix.h"
#include "chat/matrix/options.h"
#include "chat/xmpp/options.h"
#include "chat/xmpp/xmpp.h"
#include "fuzz.h"
#include "host/core/settings.h"
#include "web/options.h"

#define FOLDER "/nonexistent/"

static GBytes *config_file; /* NULL unless it is being read: libFuzzer opens files too. */
static GBytes *secret_file;

FILE *real_fopen(const char *path, const char *mode) __asm__("__real_fopen");
FILE *fake_fopen(const char *path, const char *mode) __asm__("__wrap_fopen");

FILE *fake_fopen(const char *path, const char *mode)
{
    GBytes *file = strcmp(path, FOLDER "utttd.conf") == 0 ? config_file
                   : strcmp(path, FOLDER "secret") == 0   ? secret_file
                                                          : NULL;

    if (config_file == NULL)
        return real_fopen(path, mode);
    errno = ENOENT;
    return file != NULL
               ? fmemopen((void *)g_bytes_get_data(file, NULL), g_bytes_get_size(file), "r")
               : NULL;
}

static Config *read_config(const uint8_t *data, size_t size, const ConfigSchema *const *schemas)
{
    const uint8_t *feed = memchr(data, '\f', size);
    size_t length = feed != NULL ? (size_t)(feed - data) : size;

    config_file = g_bytes_new_static(data, length);
    secret_file = feed != NULL ? g_bytes_new_static(feed + 1, size - length - 1) : NULL;

    Config *config = config_read(FOLDER "utttd.conf", schemas, FALSE);
    g_clear_pointer(&config_file, g_bytes_unref);
    g_clear_pointer(&secret_file, g_bytes_unref);
    return config;
}

static void check_values(const Config *config, const ConfigSchema *schema,
                         const ConfigSection *section)
{
    REQUIRE(config_namesake(config, section) == section);
    REQUIRE(config_difference(section, section, "") == NULL);
    for (const ConfigKey *key = schema->keys; key->name != NULL; key++) {
        const char *text = config_text(section, key->name);
        REQUIRE_UTF8(text);
        REQUIRE_OF(key->name, text != NULL ? strpbrk(text, "\r\n") == NULL : !key->required);
        if (key->type == CONFIG_NUMBER && text != NULL)
            REQUIRE_OF(text, config_number(section, key->name) >= key->min &&
                                 config_number(section, key->name) <= key->max);
    }
}

/* The URL goes into pages, cookies and chat messages as it is. */
static void use_web_section(const ConfigSection *section)
{
    WebOptions options = web_options_read(section);

    REQUIRE(options.address != NULL && g_inet_socket_address_get_port(options.address) != 0);
    REQUIRE_OF(options.url,
               g_str_has_prefix(options.url, options.is_https ? "https://" : "http://"));
    REQUIRE_OF(options.url, g_str_is_ascii(options.url) && fuzz_is_clean(options.url) &&
                                strpbrk(options.url, " \n\"'<>&;#?@\\") == NULL);
    REQUIRE_OF(options.url, !g_str_has_suffix(options.url, "/"));
    REQUIRE_OF(options.root, *options.root == '\0' || *options.root == '/');
    web_options_clear(&options);
}

/* As the account does when it is opened. */
static void use_section(const ConfigSchema *schema, const ConfigSection *section)
{
    if (schema == xmpp_network.schema) {
        Options options = options_from(section);
        REQUIRE(options.password != NULL);
        /* XML cannot hold a control character. */
        REQUIRE_CLEAN(options.jid);
        REQUIRE_CLEAN(options.nick);
        for (char **room = options.rooms; *room != NULL; room++)
            REQUIRE_CLEAN(*room);
        options_clear(&options);
    } else if (schema == irc_network.schema) {
        IrcOptions options = irc_options_from(section);
        REQUIRE_OF(options.nick, fuzz_is_clean(options.nick) && strchr(options.nick, ' ') == NULL);
        for (const char *const *room = options.rooms; *room != NULL; room++)
            REQUIRE_UTF8(irc_options_key(&options, *room));
        irc_options_clear(&options);
    } else if (schema == matrix_network.schema) {
        MatrixOptions options = matrix_options_from(section);
        REQUIRE_CLEAN(options.user);
        g_strfreev(options.rooms);
    } else if (schema == &web_schema) {
        use_web_section(section);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const ConfigSchema *const schemas[] = {&settings_schema,      xmpp_network.schema,
                                           matrix_network.schema, irc_network.schema,
                                           &web_schema,           NULL};

    g_unsetenv("CREDENTIALS_DIRECTORY");

    g_autoptr(Config) config = read_config(size > 0 ? data : (const uint8_t *)"", size, schemas);
    g_auto(GStrv) mistakes = config_mistakes(config);
    for (char **mistake = mistakes; *mistake != NULL; mistake++)
        REQUIRE_UTF8(*mistake);
    if (mistakes[0] != NULL)
        return 0;

    Settings settings = settings_from(config);
    REQUIRE(g_path_is_absolute(settings.database) && settings_prefix_is_valid(settings.prefix));
    for (const char *const *admin = settings.admins; *admin != NULL; admin++)
        REQUIRE_OF(*admin, settings_is_admin(&settings, *admin));
    for (const char *const *entry = settings.allow; *entry != NULL; entry++)
        REQUIRE_OF(*entry, settings_allow(&settings, *entry));
    for (const ConfigSchema *const *schema = schemas; *schema != NULL; schema++) {
        const ConfigSection *section;
        for (guint i = 0; (section = config_section(config, *schema, i)) != NULL; i++) {
            check_values(config, *schema, section);
            use_section(*schema, section);
        }
    }
    return 0;
}
