/* Fills a config from its file, and finds the mistakes in it. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/config_internal.h"
#include "base/ini_file.h"
#include "base/log.h"
#include "base/text.h"

enum {
    SECRET_BYTES_MAX = 4096
};

#define HOW_TO_COMMENT "a comment needs a space on each side of its #"

static void open_section(Config *config, const ConfigSchema *schema, int line, const char *title)
{
    gsize keys = 0;

    for (guint i = 0; i < config->sections->len; i++) {
        const ConfigSection *other = config->sections->pdata[i];
        if (other->schema != schema || (schema->repeatable && strcmp(other->title, title) != 0))
            continue;
        config_add_mistake(
            config, line,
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
        (ConfigSection){config, schema, g_strdup(title), line, g_new0(ConfigValue, keys + 1)};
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
        config_add_mistake(
            config, line,
            g_strdup_printf("unknown section [%s]; the nearest is [%s]", title, nearest->name));
}

static char *describe_unknown_key(const ConfigSection *section, const char *name)
{
    const ConfigKey *nearest = section->schema->keys;
    /* In "password hunter2=x", what follows the first word is a secret. */
    g_autofree char *word = g_strndup(name, strcspn(name, " "));

    for (const ConfigSchema *const *other = section->config->schemas; *other != NULL; other++) {
        if (config_find_key(*other, name) != NULL)
            return g_strdup_printf("%s: this key belongs in [%s], not in [%s]", name,
                                   (*other)->name, section->title);
    }
    for (const ConfigKey *key = nearest; key->name != NULL; key++) {
        if (text_distance(name, key->name) < text_distance(name, nearest->name))
            nearest = key;
    }
    return g_strdup_printf("%s%s: unknown key in [%s]; the nearest is %s", word,
                           strcmp(word, name) != 0 ? " …" : "", section->title,
                           config_find_key(section->schema, word) != NULL ? word : nearest->name);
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

static char *find_secret(const Config *config, const char *name)
{
    const char *credentials = g_getenv("CREDENTIALS_DIRECTORY");
    g_autofree char *given = credentials != NULL && !g_path_is_absolute(name)
                                 ? g_build_filename(credentials, name, NULL)
                                 : NULL;

    return given != NULL && g_file_test(given, G_FILE_TEST_EXISTS) ? g_steal_pointer(&given)
                                                                   : resolve_path(config, name);
}

static char *read_secret(ConfigSection *section, const ConfigKey *key, const char *path)
{
    char *secret = read_first_line(section, key, path);

    if (secret != NULL && (*secret == '\0' || !g_utf8_validate(secret, -1, NULL)))
        config_complain(section, key->name, "the first line of %s is empty or not UTF-8", path);
    return secret;
}

/* Whether a word that begins with # is one more item of a list, as in "#games, #échecs". */
static gboolean continues_list(const ConfigKey *key, const char *text, const char *word)
{
    g_autofree char *before = g_strchomp(g_strndup(text, (gsize)(word - text)));
    g_autofree char *item = g_strndup(word, strcspn(word, ", \t\""));

    return key->type == CONFIG_LIST &&
           (g_str_has_suffix(before, ",") || key->check == NULL || key->check(item) == NULL);
}

/* The value without its quotes and comment. Released files may rely on " #été" being a comment: a #
 * before a character outside ASCII begins one, unless a list takes that word as an item. */
static char *value_of(const ConfigKey *key, const char *written)
{
    char *text = ini_file_value(written, key->type == CONFIG_SECRET);

    if (key->type == CONFIG_SECRET || ini_file_is_quoted(written))
        return text;
    for (const char *at = text; (at = ini_file_next_mark(at)) != NULL;) {
        if (g_ascii_isspace(at[-1]) && g_utf8_get_char(at + 1) > 0x7f &&
            !continues_list(key, text, at)) {
            text[at - text] = '\0';
            return g_strchomp(text);
        }
    }
    return text;
}

/* Whether a value, or an item of a list, is right for its key. `has_mark` says that a part of it
 * may have been meant as a comment. */
static gboolean check_item(ConfigSection *section, const ConfigKey *key, const char *item,
                           gboolean has_mark)
{
    g_autofree char *range = g_strdup_printf("a whole number from %d to %d", key->min, key->max);
    const char *expected = key->check != NULL ? key->check(item) : NULL;

    if (key->type == CONFIG_NUMBER &&
        !g_ascii_string_to_signed(item, 10, key->min, key->max, NULL, NULL))
        expected = range;
    if (key->type == CONFIG_SWITCH && config_read_switch(item) < 0)
        expected = "yes or no";
    if (expected != NULL)
        config_complain(section, key->name, "“%s” is not %s%s", item, expected,
                        has_mark ? "; " HOW_TO_COMMENT : "");
    return expected == NULL;
}

static GStrv read_list(ConfigSection *section, const ConfigKey *key, const char *written)
{
    g_autofree char *text = value_of(key, written);
    /* Or a no-break space would make one channel's name out of two. */
    g_autofree char *line = text_line(text, G_MAXLONG);
    g_auto(GStrv) items = g_strsplit_set(line, ", \"", -1);
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();

    for (char **item = items; *item != NULL; item++) {
        if (**item != '\0' && check_item(section, key, *item, item > items && **item == '#'))
            g_strv_builder_add(list, *item);
    }
    return g_strv_builder_end(list);
}

/* The end of a path that may have been meant as a comment, or NULL. A folder may be called "c#". */
static const char *comment_in_path(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *mark = strchr("#;", *path) != NULL ? path : ini_file_next_mark(path);

    return mark != NULL ? mark : strpbrk(slash != NULL ? slash : path, "#;");
}

/* For a secret's file, returns the secret. NULL after a mistake. */
static char *read_path(ConfigSection *section, const ConfigKey *key, const char *text,
                       gboolean is_quoted)
{
    g_autofree char *path = key->type == CONFIG_SECRET_FILE ? find_secret(section->config, text)
                                                            : resolve_path(section->config, text);
    const char *comment = is_quoted ? NULL : comment_in_path(text);

    if (key->type != CONFIG_PATH && section->config->offline)
        return g_steal_pointer(&path);
    if (comment != NULL && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        config_complain(section, key->name,
                        "there is no file “%s”, and “%s” looks like a comment; " HOW_TO_COMMENT
                        ", and such a path needs quotes",
                        text, comment);
        return NULL;
    }
    if (key->type == CONFIG_SECRET_FILE)
        return read_secret(section, key, path);
    if (key->type == CONFIG_FILE)
        g_free(read_first_line(section, key, path));
    return g_steal_pointer(&path);
}

/* NULL after a mistake. */
static char *read_text(ConfigSection *section, const ConfigKey *key, const char *written)
{
    g_autofree char *text = value_of(key, written);
    gboolean is_quoted = ini_file_is_quoted(written);
    const char *mark = is_quoted || key->type == CONFIG_SECRET ? NULL : ini_file_next_mark(text);

    if (*text == '\0') {
        config_complain(section, key->name, "has no value; give one, or remove the line");
        return NULL;
    }
    if (key->type == CONFIG_PATH || key->type == CONFIG_FILE || key->type == CONFIG_SECRET_FILE)
        return read_path(section, key, text, is_quoted);
    if (!check_item(section, key, text, mark != NULL))
        return NULL;
    /* It is no mistake, since a nick may well be "Ultra #2". */
    if (mark != NULL)
        log_warning("%s:%d: %s: “%s” is taken as part of the value; " HOW_TO_COMMENT
                    ", and quotes around the value silence this warning",
                    section->config->path, config_find_value(section, key->name)->line, key->name,
                    mark);
    return g_steal_pointer(&text);
}

static void on_entry(void *data, int line, const char *written_key, const char *written)
{
    Config *config = data;
    ConfigSection *section = config->current;
    g_autofree char *name = text_key(written_key);

    if (section == NULL) {
        if (!config->any_title)
            config_add_mistake(config, line,
                               g_strdup_printf("this key comes before any section, such as [%s]",
                                               config->schemas[0]->name));
        return;
    }

    const ConfigKey *key = config_find_key(section->schema, name);
    if (key == NULL) {
        config_add_mistake(config, line, describe_unknown_key(section, name));
        return;
    }

    ConfigValue *value = config_find_value(section, name);
    if (value->line != 0) {
        config_add_mistake(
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
    config_add_mistake(config, line, g_strdup(text));
}

static void check_whole(Config *config)
{
    for (const ConfigSchema *const *schema = config->schemas; *schema != NULL; schema++) {
        if (!(*schema)->repeatable && !(*schema)->optional &&
            config_section(config, *schema, 0) == NULL)
            config_add_mistake(config, 0,
                               g_strdup_printf("there is no [%s] section", (*schema)->name));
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
    return ((const ConfigMistake *)a)->line - ((const ConfigMistake *)b)->line;
}

Config *config_read(const char *path, const ConfigSchema *const *schemas, gboolean offline)
{
    static const IniFileHandler handler = {on_section, on_entry, on_fault};
    Config *config = config_new(path, schemas, offline);

    ini_file_read(path, &handler, config);
    if (!config->unreadable)
        check_whole(config);
    g_array_sort(config->mistakes, by_line);
    return config;
}
