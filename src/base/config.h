/* A config file, checked against tables of sections and keys that other modules declare. */
#pragma once

#include <glib.h>

typedef struct Config Config;
typedef struct ConfigSection ConfigSection;

typedef enum {
    CONFIG_TEXT,
    CONFIG_LIST,        /* Separated by commas or spaces; may be empty. */
    CONFIG_NUMBER,      /* From `min` to `max`. */
    CONFIG_SWITCH,      /* yes or no, in any of their usual forms. */
    CONFIG_PATH,        /* Relative to the config file. */
    CONFIG_FILE,        /* A path that must be readable. */
    CONFIG_SECRET,      /* Taken as written, and never shown. */
    CONFIG_SECRET_FILE, /* The value is the first line of the file that is named. */
} ConfigType;

typedef struct {
    const char *name;
    ConfigType type;
    gboolean required;
    const char *fallback;
    int min, max;
    /* Returns what a value, or an item of a list, should look like; NULL if it is right. */
    const char *(*check)(const char *value);
} ConfigKey;

typedef struct {
    const char *name;
    const ConfigKey *keys; /* Ends with an empty one. */
    gboolean repeatable;   /* Any number of [name LABEL]; otherwise exactly one [name]. */
    gboolean optional;     /* A section that is not repeatable may be left out. */
    /* Looks for mistakes that involve more than one key. May be NULL. */
    void (*check)(ConfigSection *section);
} ConfigSchema;

/* Always returns a config, which is fit for use if it has no mistakes. `schemas` ends in NULL.
 * When `offline`, the files that only a network needs are not opened. */
Config *config_read(const char *path, const ConfigSchema *const *schemas, gboolean offline);
void config_free(Config *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Config, config_free)

/* Lines of the form "FILE:LINE: what is wrong", in the file's order. The caller frees them. */
GStrv config_mistakes(const Config *config);

/* The sections of one kind in the file's order, then NULL. */
ConfigSection *config_section(const Config *config, const ConfigSchema *schema, guint index);

/* The section of `config` with the same title as one of another, or NULL. */
ConfigSection *config_namesake(const Config *config, const ConfigSection *section);

/* The first key but `except` to which two sections of one kind give different values, or NULL. */
const char *config_difference(const ConfigSection *one, const ConfigSection *other,
                              const char *except);

/* For a network's check: complains if an earlier section has the same value of `key`, or shares one
 * of its "rooms". `can_meet` says which sections to compare; NULL stands for all. */
typedef gboolean ConfigPairTest(const ConfigSection *one, const ConfigSection *other);
void config_check_accounts_differ(ConfigSection *section, const char *key,
                                  ConfigPairTest *can_meet);

/* Records a mistake at the line of `key`, or of the section if the key is absent. */
void config_complain(ConfigSection *section, const char *key, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* "xmpp work" */
const char *config_title(const ConfigSection *section);

/* Whether the file has the key, even with a wrong value. */
gboolean config_has(const ConfigSection *section, const char *key);

/* Values belong to the config. An absent key gives its fallback, else NULL, 0 or an empty list. */
const char *config_text(const ConfigSection *section, const char *key);
int config_number(const ConfigSection *section, const char *key);
gboolean config_switch(const ConfigSection *section, const char *key);
const char *const *config_list(const ConfigSection *section, const char *key);
/* Of a network's section: from "password" or from "password_file". */
const char *config_password(const ConfigSection *section);
