/* What is known of each room: its state from the server, and the little that only we remember. */
#pragma once

#include "chat/invitations.h"
#include "chat/matrix/api.h"
#include "chat/silencers.h"

/* The types of state that this module reads, as a JSON array. */
#define ROOMS_STATE_TYPES \
    "[\"m.room.create\",\"m.room.member\",\"m.room.power_levels\",\"m.room.join_rules\"," \
    "\"m.room.history_visibility\",\"m.room.encryption\",\"m.room.tombstone\"]"

/* The key, in a creation event, of the address that the bot has made up for a chat that it opens;
 * and how such an address begins. */
#define ROOMS_OPENED_AS "org.utttd.chat"
#define ROOMS_OPENED_PREFIX "opened:"

typedef struct {
    char *name;
    gboolean joined; /* Otherwise invited. */
} Member;

typedef struct Rooms Rooms;

typedef struct {
    char *id;
    Rooms *asker; /* Set once a request has had the room as its data. */

    /* Stored. */
    gboolean direct;    /* The invitation said so. */
    gboolean encrypted; /* For good, whatever the server says later. */
    char *wanted_via;   /* Not NULL while we are trying to join. */
    char *opened_as;    /* Its place, if it is a direct chat that the bot opened; else NULL. */
    char *predecessor;
    char *successor;
    gboolean revived;  /* It is served in spite of its tombstone. */
    gboolean on_trial; /* Only another's tombstone vouches for it, so it must name that room too. */

    /* From the first sync on. */
    gboolean joined;
    gboolean has_state;   /* Its creation has been seen. Until then, what follows may be partial. */
    gboolean just_joined; /* Until the sync that says so has been read. */
    gboolean leaving;
    gboolean dropped;   /* From the config, by a reload. */
    gboolean had_guest; /* Its state names someone other than the bot, present or not. */
    gboolean public;
    gboolean history_for_invited;
    GHashTable *members; /* User id -> Member */
    GHashTable *banned;  /* User ids. */
    gboolean mute_logged;
    Json *power;
    char *creator;  /* Has level 100 in a room with no power levels. */
    Json *creators; /* An array; from room version 12 on, they outrank everyone. */
    Json *encryption;
} MatrixRoom;

struct Rooms {
    Api *api;
    GHashTable *by_id;
    GHashTable *opened; /* Those of them that the bot opened, by place. */
    Invitations *invitations;
    Silencers *silencers;
};

/* Loads what is stored. */
void rooms_init(Rooms *rooms, Api *api, Chat *chat);
void rooms_clear(Rooms *rooms);

MatrixRoom *rooms_find(const Rooms *rooms, const char *id);
MatrixRoom *rooms_add(Rooms *rooms, const char *id);
void rooms_save(Rooms *rooms, const MatrixRoom *room);
/* May free the room. */
void rooms_mark_left(Rooms *rooms, MatrixRoom *room);

/* Forgets its members, so that its state must come again before it is served. */
void rooms_forget_state(MatrixRoom *room);

/* Takes any event but a tombstone. Returns whether it took somebody's membership away. */
gboolean rooms_apply(Rooms *rooms, MatrixRoom *room, Json *event);

/* Takes the id that a tombstone names, or NULL. Returns whether that is news. */
gboolean rooms_set_successor(Rooms *rooms, MatrixRoom *room, const char *id);
/* Whether its messages are held back for a successor. */
gboolean rooms_is_replaced(const MatrixRoom *room);
/* Whether it names a predecessor whose tombstone names it. */
gboolean rooms_is_heir(const Rooms *rooms, const MatrixRoom *room);
/* Serves a replaced room again, unless its successor has proved to be its heir. */
void rooms_revive(Rooms *rooms, MatrixRoom *room);

/* An upgraded room is the same place as before: the host knows it by its first id. */
const char *rooms_place_of(const Rooms *rooms, const MatrixRoom *room);
/* The room that stands for a place now, or NULL. */
MatrixRoom *rooms_at(const Rooms *rooms, const char *place);

gboolean rooms_is_direct(const Rooms *rooms, const MatrixRoom *room);
/* Whether the power levels let the bot post its messages. */
gboolean rooms_may_post(const Rooms *rooms, const MatrixRoom *room);
gboolean rooms_may_moderate(const Rooms *rooms, const MatrixRoom *room, const char *user);

/* The user's name in the room, to be freed. `room` may be NULL. */
char *rooms_name(const MatrixRoom *room, const char *user);

/* Those who may read what is sent now, as borrowed ids. The array is to be freed. */
GPtrArray *rooms_readers(const MatrixRoom *room);
