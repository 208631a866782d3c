/* The operator's choices for one account: an [xmpp] section. */
#pragma once

#include "base/config.h"

typedef struct {
    const char *title; /* For the log. */
    char *jid;
    const char *password;
    char *nick;
    GStrv rooms;
    const char *host; /* NULL to ask DNS. */
    int port;         /* 0 for the usual one. */
    const char *ca_file;
    guint ping_seconds;
    guint timeout_seconds;
} Options;

extern const ConfigSchema options_schema;

/* In their canonical form, to be freed. */
GStrv options_rooms(const char *const *written);

/* Borrows from the section. */
Options options_from(const ConfigSection *section);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)
