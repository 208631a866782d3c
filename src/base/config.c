#include "base/config.h"

#include <string.h>

#include "base/config_internal.h"

void config_add_mistake(Config *config, int line, char *text)
{
    g_array_append_val(config->mistakes, ((ConfigMistake){line, text}));
}

const ConfigKey *config_find_key(const ConfigSchema *schema, const char *name)
{
    for (const ConfigKey *key = schema->keys; key->name != NULL; key++) {
        if (strcmp(key->name, name) == 0)
            return key;
    }
    return NULL;
}

ConfigValue *config_find_value(const ConfigSection *section, const char *name)
{
    const ConfigKey *key = config_find_key(section->schema, name);

    g_assert(key != NULL);
    return &section->values[key - section->schema->keys];
}

void config_complain(ConfigSection *section, const char *key, const char *format, ...)
{
    int line = config_find_value(section, key)->line;
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    config_add_mistake(section->config, line != 0 ? line : section->line,
                       g_strdup_printf("%s: %s", key, text));
}

static void section_free(gpointer data)
{
    ConfigSection *section = data;

    for (gsize i = 0; section->schema->keys[i].name != NULL; i++) {
        g_free(section->values[i].text);
        g_strfreev(section->values[i].list);
    }
    g_free(section->values);
    g_free(section->title);
    g_free(section);
}

int config_read_switch(const char *text)
{
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};

    for (int i = 0; i < (int)G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return i % 2;
    }
    return -1;
}

Config *config_new(const char *path, const ConfigSchema *const *schemas, gboolean offline)
{
    Config *config = g_new0(Config, 1);

    config->path = g_strdup(path);
    config->schemas = schemas;
    config->offline = offline;
    config->sections = g_ptr_array_new_with_free_func(section_free);
    config->mistakes = g_array_new(FALSE, FALSE, sizeof(ConfigMistake));
    return config;
}

void config_free(Config *config)
{
    for (guint i = 0; i < config->mistakes->len; i++)
        g_free(g_array_index(config->mistakes, ConfigMistake, i).text);
    g_array_unref(config->mistakes);
    g_ptr_array_unref(config->sections);
    g_free(config->path);
    g_free(config);
}

GStrv config_mistakes(const Config *config)
{
    GStrv lines = g_new0(char *, config->mistakes->len + 1);

    for (guint i = 0; i < config->mistakes->len; i++) {
        const ConfigMistake *mistake = &g_array_index(config->mistakes, ConfigMistake, i);
        lines[i] = mistake->line != 0
                       ? g_strdup_printf("%s:%d: %s", config->path, mistake->line, mistake->text)
                       : g_strdup_printf("%s: %s", config->path, mistake->text);
    }
    return lines;
}

ConfigSection *config_section(const Config *config, const ConfigSchema *schema, guint index)
{
    for (guint i = 0; i < config->sections->len; i++) {
        ConfigSection *section = config->sections->pdata[i];
        if (section->schema == schema && index-- == 0)
            return section;
    }
    return NULL;
}

ConfigSection *config_namesake(const Config *config, const ConfigSection *section)
{
    for (guint i = 0; i < config->sections->len; i++) {
        if (g_ascii_strcasecmp(config_title(config->sections->pdata[i]), section->title) == 0)
            return config->sections->pdata[i];
    }
    return NULL;
}

const char *config_difference(const ConfigSection *one, const ConfigSection *other,
                              const char *except)
{
    for (const ConfigKey *key = one->schema->keys; key->name != NULL; key++) {
        if (strcmp(key->name, except) != 0 &&
            (g_strcmp0(config_text(one, key->name), config_text(other, key->name)) != 0 ||
             !g_strv_equal(config_list(one, key->name), config_list(other, key->name))))
            return key->name;
    }
    return NULL;
}

static gboolean same_address(const char *a, const char *b)
{
    return a != NULL && b != NULL && g_ascii_strcasecmp(a, b) == 0;
}

void config_check_accounts_differ(ConfigSection *section, const char *key, ConfigPairTest *can_meet)
{
    const ConfigSection *other;

    for (guint i = 0; (other = config_section(section->config, section->schema, i)) != section;
         i++) {
        if (can_meet != NULL && !can_meet(section, other))
            continue;
        if (same_address(config_text(section, key), config_text(other, key)))
            config_complain(section, key, "[%s] has the same account", other->title);
        for (const char *const *room = config_list(section, "rooms"); *room != NULL; room++) {
            for (const char *const *taken = config_list(other, "rooms"); *taken != NULL; taken++) {
                if (same_address(*room, *taken))
                    config_complain(section, "rooms",
                                    "[%s] is in %s already, and both would answer", other->title,
                                    *room);
            }
        }
    }
}

const char *config_title(const ConfigSection *section)
{
    return section->title;
}

gboolean config_has(const ConfigSection *section, const char *key)
{
    return config_find_value(section, key)->line != 0;
}

const char *config_text(const ConfigSection *section, const char *key)
{
    const ConfigValue *value = config_find_value(section, key);

    return value->text != NULL ? value->text
                               : section->schema->keys[value - section->values].fallback;
}

int config_number(const ConfigSection *section, const char *key)
{
    const char *text = config_text(section, key);

    return text != NULL ? (int)g_ascii_strtoll(text, NULL, 10) : 0;
}

gboolean config_switch(const ConfigSection *section, const char *key)
{
    const char *text = config_text(section, key);

    return text != NULL && config_read_switch(text) == 1;
}

const char *const *config_list(const ConfigSection *section, const char *key)
{
    static const char *const empty[] = {NULL};
    GStrv list = config_find_value(section, key)->list;

    return list != NULL ? (const char *const *)list : empty;
}

const char *config_password(const ConfigSection *section)
{
    return config_text(section, config_has(section, "password") ? "password" : "password_file");
}
