#include "base/config.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/ini_file.h"
#include "base/text.h"

enum {
    SECRET_BYTES_MAX = 4096
};

typedef struct {
    int line; /* 0 if the key is absent. */
    char *text;
    GStrv list;
} Value;

typedef struct {
    int line;
    char *text;
} Mistake;

struct ConfigSection {
    Config *config;
    const ConfigSchema *schema;
    char *title;
    int line;
    Value *values; /* One for each of the schema's keys. */
};

struct Config {
    char *path;
    const ConfigSchema *const *schemas;
    gboolean offline;
    GPtrArray *sections;
    GArray *mistakes;
    ConfigSection *current; /* While reading. NULL in an unknown section and before the first. */
    gboolean any_title;
    gboolean unreadable;
};

static void add_mistake(Config *config, int line, char *text)
{
    g_array_append_val(config->mistakes, ((Mistake){line, text}));
}

static const ConfigKey *find_key(const ConfigSchema *schema, const char *name)
{
    for (const ConfigKey *key = schema->keys; key->name != NULL; key++) {
        if (strcmp(key->name, name) == 0)
            return key;
    }
    return NULL;
}

static Value *find_value(const ConfigSection *section, const char *name)
{
    const ConfigKey *key = find_key(section->schema, name);

    g_assert(key != NULL);
    return &section->values[key - section->schema->keys];
}

void config_complain(ConfigSection *section, const char *key, const char *format, ...)
{
    int line = find_value(section, key)->line;
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_mistake(section->config, line != 0 ? line : section->line,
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

static void open_section(Config *config, const ConfigSchema *schema, int line, const char *title)
{
    gsize keys = 0;

    for (guint i = 0; i < config->sections->len; i++) {
        const ConfigSection *other = config->sections->pdata[i];
        if (other->schema != schema || (schema->repeatable && strcmp(other->title, title) != 0))
            continue;
        add_mistake(config, line,
                    g_strdup_printf("[%s] already began on line %d%s", other->title, other->line,
                                    schema->repeatable ? "; for another account, add a new name "
                                                         "inside the brackets"
                                                       : ""));
        return;
    }
    while (schema->keys[keys].name != NULL)
        keys++;
    config->current = g_new(ConfigSection, 1);
    *config->current =
        (ConfigSection){config, schema, g_strdup(title), line, g_new0(Value, keys + 1)};
    g_ptr_array_add(config->sections, config->current);
}

static void on_section(void *data, int line, const char *written)
{
    Config *config = data;
    g_autofree char *title = text_key(written);
    g_autofree char *kind = g_strndup(title, strcspn(title, " "));
    const ConfigSchema *nearest = config->schemas[0];

    config->any_title = TRUE;
    config->current = NULL;
    for (const ConfigSchema *const *schema = config->schemas + 1; *schema != NULL; schema++) {
        if (text_distance(kind, (*schema)->name) < text_distance(kind, nearest->name))
            nearest = *schema;
    }
    if (strcmp(nearest->name, kind) == 0)
        open_section(config, nearest, line, title);
    else
        add_mistake(
            config, line,
            g_strdup_printf("unknown section [%s]; the nearest is [%s]", title, nearest->name));
}

static char *describe_unknown_key(const ConfigSection *section, const char *name)
{
    const ConfigKey *nearest = section->schema->keys;
    /* In "password hunter2=x", what follows the first word is a secret. */
    g_autofree char *word = g_strndup(name, strcspn(name, " "));

    for (const ConfigSchema *const *other = section->config->schemas; *other != NULL; other++) {
        if (find_key(*other, name) != NULL)
            return g_strdup_printf("%s: this key belongs in [%s], not in [%s]", name,
                                   (*other)->name, section->title);
    }
    for (const ConfigKey *key = nearest; key->name != NULL; key++) {
        if (text_distance(name, key->name) < text_distance(name, nearest->name))
            nearest = key;
    }
    return g_strdup_printf("%s%s: unknown key in [%s]; the nearest is %s", word,
                           strcmp(word, name) != 0 ? " …" : "", section->title,
                           find_key(section->schema, word) != NULL ? word : nearest->name);
}

static char *resolve_path(const Config *config, const char *path)
{
    g_autofree char *file = g_canonicalize_filename(config->path, NULL);
    g_autofree char *folder = g_path_get_dirname(file);

    if (g_str_has_prefix(path, "~/"))
        return g_build_filename(g_get_home_dir(), path + 2, NULL);
    return g_canonicalize_filename(path, folder);
}

static char *read_first_line(ConfigSection *section, const ConfigKey *key, const char *path)
{
    char line[SECRET_BYTES_MAX] = "";
    FILE *file = fopen(path, "rbe");
    gboolean failed = file == NULL || (fgets(line, sizeof line, file) == NULL && ferror(file));

    if (failed)
        config_complain(section, key->name, "cannot read %s: %s", path, g_strerror(errno));
    if (file != NULL)
        fclose(file);
    if (failed)
        return NULL;
    line[strcspn(line, "\r\n")] = '\0';
    return g_strdup(g_str_has_prefix(line, "\xef\xbb\xbf") ? line + 3 : line);
}

static char *read_secret(ConfigSection *section, const ConfigKey *key, const char *name)
{
    const char *credentials = g_getenv("CREDENTIALS_DIRECTORY");
    g_autofree char *path = NULL;

    if (credentials != NULL && !g_path_is_absolute(name))
        path = g_build_filename(credentials, name, NULL);
    if (path == NULL || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_free(path);
        path = resolve_path(section->config, name);
    }

    char *secret = read_first_line(section, key, path);
    if (secret != NULL && (*secret == '\0' || !g_utf8_validate(secret, -1, NULL)))
        config_complain(section, key->name, "the first line of %s is empty or not UTF-8", path);
    return secret;
}

static gboolean check_item(ConfigSection *section, const ConfigKey *key, const char *item)
{
    const char *expected = key->check != NULL ? key->check(item) : NULL;

    if (expected != NULL)
        config_complain(section, key->name, "“%s” is not %s", item, expected);
    return expected == NULL;
}

static GStrv read_list(ConfigSection *section, const ConfigKey *key, const char *written)
{
    g_autofree char *text = ini_file_value(written, FALSE);
    /* Or a no-break space would make one channel's name out of two. */
    g_autofree char *line = text_line(text, G_MAXLONG);
    g_auto(GStrv) items = g_strsplit_set(line, ", \"", -1);
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();

    for (char **item = items; *item != NULL; item++) {
        if (**item != '\0' && check_item(section, key, *item))
            g_strv_builder_add(list, *item);
    }
    return g_strv_builder_end(list);
}

/* 1, 0, or -1 for a word that is neither yes nor no. */
static int read_switch(const char *text)
{
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};

    for (int i = 0; i < (int)G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return i % 2;
    }
    return -1;
}

/* NULL after a mistake. */
static char *read_text(ConfigSection *section, const ConfigKey *key, const char *written)
{
    g_autofree char *text = ini_file_value(written, key->type == CONFIG_SECRET);
    gboolean offline = section->config->offline;

    if (*text == '\0') {
        config_complain(section, key->name, "has no value; give one, or remove the line");
        return NULL;
    }
    if (key->type == CONFIG_NUMBER &&
        !g_ascii_string_to_signed(text, 10, key->min, key->max, NULL, NULL)) {
        config_complain(section, key->name, "“%s” is not a whole number from %d to %d", text,
                        key->min, key->max);
        return NULL;
    }
    if (key->type == CONFIG_SWITCH && read_switch(text) < 0) {
        config_complain(section, key->name, "“%s” is not yes or no", text);
        return NULL;
    }
    if (key->type == CONFIG_SECRET_FILE && !offline)
        return read_secret(section, key, text);
    if (key->type == CONFIG_PATH || key->type == CONFIG_FILE) {
        char *path = resolve_path(section->config, text);
        if (key->type == CONFIG_FILE && !offline)
            g_free(read_first_line(section, key, path));
        return path;
    }
    return check_item(section, key, text) ? g_steal_pointer(&text) : NULL;
}

static void on_entry(void *data, int line, const char *written_key, const char *written)
{
    Config *config = data;
    ConfigSection *section = config->current;
    g_autofree char *name = text_key(written_key);

    if (section == NULL) {
        if (!config->any_title)
            add_mistake(config, line,
                        g_strdup_printf("this key comes before any section, such as [%s]",
                                        config->schemas[0]->name));
        return;
    }

    const ConfigKey *key = find_key(section->schema, name);
    if (key == NULL) {
        add_mistake(config, line, describe_unknown_key(section, name));
        return;
    }

    Value *value = find_value(section, name);
    if (value->line != 0) {
        add_mistake(
            config, line,
            g_strdup_printf("%s: repeated; it was already set on line %d%s", name, value->line,
                            key->type == CONFIG_LIST ? ", where commas can list more" : ""));
        return;
    }
    value->line = line;
    if (key->type == CONFIG_LIST)
        value->list = read_list(section, key, written);
    else
        value->text = read_text(section, key, written);
}

static void on_fault(void *data, int line, const char *text)
{
    Config *config = data;

    config->unreadable |= line == 0;
    add_mistake(config, line, g_strdup(text));
}

static void check_whole(Config *config)
{
    for (const ConfigSchema *const *schema = config->schemas; *schema != NULL; schema++) {
        if (!(*schema)->repeatable && config_section(config, *schema, 0) == NULL)
            add_mistake(config, 0, g_strdup_printf("there is no [%s] section", (*schema)->name));
    }
    for (guint i = 0; i < config->sections->len; i++) {
        ConfigSection *section = config->sections->pdata[i];
        for (const ConfigKey *key = section->schema->keys; key->name != NULL; key++) {
            if (key->required && !config_has(section, key->name))
                config_complain(section, key->name, "missing from [%s]", section->title);
        }
        if (section->schema->check != NULL)
            section->schema->check(section);
    }
}

static int by_line(gconstpointer a, gconstpointer b)
{
    return ((const Mistake *)a)->line - ((const Mistake *)b)->line;
}

Config *config_read(const char *path, const ConfigSchema *const *schemas, gboolean offline)
{
    static const IniFileHandler handler = {on_section, on_entry, on_fault};
    Config *config = g_new0(Config, 1);

    config->path = g_strdup(path);
    config->schemas = schemas;
    config->offline = offline;
    config->sections = g_ptr_array_new_with_free_func(section_free);
    config->mistakes = g_array_new(FALSE, FALSE, sizeof(Mistake));
    ini_file_read(path, &handler, config);
    if (!config->unreadable)
        check_whole(config);
    g_array_sort(config->mistakes, by_line);
    return config;
}

void config_free(Config *config)
{
    for (guint i = 0; i < config->mistakes->len; i++)
        g_free(g_array_index(config->mistakes, Mistake, i).text);
    g_array_unref(config->mistakes);
    g_ptr_array_unref(config->sections);
    g_free(config->path);
    g_free(config);
}

GStrv config_mistakes(const Config *config)
{
    GStrv lines = g_new0(char *, config->mistakes->len + 1);

    for (guint i = 0; i < config->mistakes->len; i++) {
        const Mistake *mistake = &g_array_index(config->mistakes, Mistake, i);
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
    return find_value(section, key)->line != 0;
}

const char *config_text(const ConfigSection *section, const char *key)
{
    const Value *value = find_value(section, key);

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

    return text != NULL && read_switch(text) == 1;
}

const char *const *config_list(const ConfigSection *section, const char *key)
{
    static const char *const empty[] = {NULL};
    GStrv list = find_value(section, key)->list;

    return list != NULL ? (const char *const *)list : empty;
}
