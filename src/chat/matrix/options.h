/* The operator's choices for one account: a [matrix] section. */
#pragma once

#include "base/config.h"

enum {
    /* Of a user, a room or an event. */
    ID_BYTES_MAX = 255
};

/* Borrowed from the section, but for the rooms, which change and which api_clear frees. */
typedef struct {
    const char *title; /* For the log. */
    const char *user;
    const char *password; /* Just one of these two is not NULL. */
    const char *token;
    const char *homeserver; /* NULL to discover it. */
    const char *ca_file;
    GStrv rooms;
    guint timeout_seconds;
} MatrixOptions;

extern const ConfigSchema matrix_schema;

MatrixOptions matrix_options_from(const ConfigSection *section);

/* Whether the text has the form @name:server. */
gboolean matrix_is_user_id(const char *text);

/* What follows the first colon of an id or alias; "" if there is none. */
const char *matrix_server_of(const char *id);

/* The name in a user id or alias, to be freed. */
char *matrix_local_part(const char *id);

/* An item of `rooms` may be an id with servers to join it through, as in a matrix.to link:
 * !id?via=a.org&via=b.org. These give its alias or id, and all the servers that it names, of which
 * some may be "". Both are to be freed. */
char *matrix_room_of(const char *configured);
GStrv matrix_servers_for(const char *configured);
