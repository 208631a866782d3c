/* What a config holds: config_reader.c fills it, and config.c looks things up in it. */
#pragma once

#include "base/config.h"

typedef struct {
    int line; /* 0 if the key is absent. */
    char *text;
    GStrv list;
} ConfigValue;

typedef struct {
    int line;
    char *text;
} ConfigMistake;

struct ConfigSection {
    Config *config;
    const ConfigSchema *schema;
    char *title;
    int line;
    ConfigValue *values; /* One for each of the schema's keys. */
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

Config *config_new(const char *path, const ConfigSchema *const *schemas, gboolean offline);

/* Takes over the text. */
void config_add_mistake(Config *config, int line, char *text);

/* NULL if the schema has no such key. */
const ConfigKey *config_find_key(const ConfigSchema *schema, const char *name);
/* The section's schema must have the key. */
ConfigValue *config_find_value(const ConfigSection *section, const char *name);

/* 1, 0, or -1 for a word that is neither yes nor no. */
int config_read_switch(const char *text);
