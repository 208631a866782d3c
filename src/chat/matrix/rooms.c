#include "chat/matrix/rooms.h"

#include <string.h>

#include "base/text.h"

#define KEY_PREFIX "room:"

enum {
    UPGRADES_MAX = 100,
    MODERATOR_LEVEL = 50,
    CREATOR_LEVEL = 100,
    NAME_MAX_CHARACTERS = 256,
};

static void member_free(gpointer data)
{
    Member *member = data;

    g_free(member->name);
    g_free(member);
}

static void room_free(gpointer data)
{
    MatrixRoom *room = data;

    if (room->asker != NULL)
        api_cancel(room->asker->api, room);
    g_hash_table_unref(room->members);
    g_hash_table_unref(room->banned);
    json_object_put(room->power);
    json_object_put(room->creators);
    json_object_put(room->encryption);
    g_free(room->creator);
    g_free(room->wanted_via);
    g_free(room->opened_as);
    g_free(room->predecessor);
    g_free(room->successor);
    g_free(room->id);
    g_free(room);
}

MatrixRoom *rooms_find(const Rooms *rooms, const char *id)
{
    return id != NULL && rooms->by_id != NULL ? g_hash_table_lookup(rooms->by_id, id) : NULL;
}

MatrixRoom *rooms_add(Rooms *rooms, const char *id)
{
    MatrixRoom *room = rooms_find(rooms, id);

    if (room == NULL) {
        room = g_new0(MatrixRoom, 1);
        room->id = g_strdup(id);
        room->history_for_invited = TRUE;
        room->members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, member_free);
        room->banned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(rooms->by_id, room->id, room);
    }
    return room;
}

static void mark_opened(Rooms *rooms, MatrixRoom *room, const char *place)
{
    room->opened_as = g_strdup(place);
    room->direct = TRUE;
    g_hash_table_insert(rooms->opened, room->opened_as, room);
}

void rooms_init(Rooms *rooms, Api *api, Chat *chat)
{
    g_auto(GStrv) ids = account_state_list(&api->state, KEY_PREFIX);

    *rooms = (Rooms){api, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, room_free),
                     g_hash_table_new(g_str_hash, g_str_equal),
                     invitations_new(chat, &api->context), silencers_new(chat, &api->context)};
    for (char **id = ids; *id != NULL; id++) {
        g_autoptr(Json) record = api_recall(api, KEY_PREFIX, *id);
        MatrixRoom *room = rooms_add(rooms, *id);
        room->direct = value_is_true(record, "direct");
        room->encrypted = value_is_true(record, "encrypted");
        room->wanted_via = g_strdup(value_text(record, "wanted_via"));
        room->predecessor = g_strdup(value_text(record, "predecessor"));
        room->successor = g_strdup(value_text(record, "successor"));
        room->revived = value_is_true(record, "revived");
        room->on_trial = value_is_true(record, "on_trial");
        if (value_text(record, "opened_as") != NULL)
            mark_opened(rooms, room, value_text(record, "opened_as"));
    }
}

void rooms_clear(Rooms *rooms)
{
    g_clear_pointer(&rooms->opened, g_hash_table_unref);
    g_clear_pointer(&rooms->by_id, g_hash_table_unref);
    g_clear_pointer(&rooms->invitations, invitations_free);
    g_clear_pointer(&rooms->silencers, silencers_free);
}

void rooms_save(Rooms *rooms, const MatrixRoom *room)
{
    g_autoptr(Json) record =
        OBJECT("direct", json_object_new_boolean(room->direct), "encrypted",
               json_object_new_boolean(room->encrypted), "wanted_via", STRING(room->wanted_via),
               "predecessor", STRING(room->predecessor), "successor", STRING(room->successor),
               "revived", json_object_new_boolean(room->revived), "on_trial",
               json_object_new_boolean(room->on_trial), "opened_as", STRING(room->opened_as));

    api_remember(rooms->api, KEY_PREFIX, room->id, record);
}

static MatrixRoom *later(const Rooms *rooms, const MatrixRoom *room);

void rooms_forget_state(MatrixRoom *room)
{
    room->has_state = FALSE;
    g_hash_table_remove_all(room->members);
}

void rooms_mark_left(Rooms *rooms, MatrixRoom *room)
{
    const char *place = rooms_place_of(rooms, room);

    room->joined = room->leaving = room->dropped = room->on_trial = FALSE;
    /* A room that was upgraded lives on in its successor. */
    if (later(rooms, room) == NULL) {
        invitations_forget_room(rooms->invitations, place);
        silencers_forget_room(rooms->silencers, place);
    }
    rooms_forget_state(room);
    g_clear_pointer(&room->wanted_via, g_free);
    if (room->successor != NULL || rooms_is_heir(rooms, room)) {
        rooms_save(rooms, room);
    } else {
        api_remember(rooms->api, KEY_PREFIX, room->id, NULL);
        if (room->opened_as != NULL)
            g_hash_table_remove(rooms->opened, room->opened_as);
        g_hash_table_remove(rooms->by_id, room->id);
    }
}

static gboolean apply_member(MatrixRoom *room, const char *user, Json *content)
{
    gboolean joined = value_is(content, "membership", "join");
    const char *name = value_text(content, "displayname");

    if (value_is(content, "membership", "ban"))
        g_hash_table_add(room->banned, g_strdup(user));
    else
        g_hash_table_remove(room->banned, user);
    if (!joined && !value_is(content, "membership", "invite"))
        return g_hash_table_remove(room->members, user);

    Member *member = g_new(Member, 1);
    *member = (Member){text_line(name != NULL ? name : "", NAME_MAX_CHARACTERS), joined};
    if (*member->name == '\0') {
        g_free(member->name);
        member->name = rooms_name(NULL, user);
    }
    g_hash_table_insert(room->members, g_strdup(user), member);
    return FALSE;
}

static void keep(Json **field, Json *value)
{
    json_object_put(*field);
    *field = value;
}

/* A second room for one place was made by a request that had seemed to fail, and is left. */
static void apply_opening(Rooms *rooms, MatrixRoom *room, Json *event, const char *place)
{
    if (place == NULL || room->opened_as != NULL || !g_str_has_prefix(place, ROOMS_OPENED_PREFIX) ||
        !value_is(event, "sender", rooms->api->options.user))
        return;
    if (g_hash_table_contains(rooms->opened, place)) {
        room->dropped = TRUE;
        return;
    }
    mark_opened(rooms, room, place);
    rooms_save(rooms, room);
}

static void apply_creation(Rooms *rooms, MatrixRoom *room, Json *event, Json *content)
{
    const char *version = value_text(content, "room_version");
    Json *others = value_array(content, "additional_creators");
    const char *old = value_text(value_object(content, "predecessor"), "room_id");

    room->has_state = TRUE;
    g_free(room->creator);
    room->creator = g_strdup(value_text(event, "sender"));
    apply_opening(rooms, room, event, value_text(content, ROOMS_OPENED_AS));
    if (old != NULL && room->predecessor == NULL && strcmp(old, room->id) != 0) {
        room->predecessor = g_strdup(old);
        rooms_save(rooms, room);
    }
    if (version == NULL || g_ascii_strtoll(version, NULL, 10) < 12)
        return;
    keep(&room->creators, value_new_list(STRING(value_text(event, "sender"))));
    for (gsize i = 0; i < value_length(others); i++)
        json_object_array_add(room->creators, json_object_get(value_at(others, i)));
}

gboolean rooms_apply(Rooms *rooms, MatrixRoom *room, Json *event)
{
    const char *key = value_text(event, "state_key");
    Json *content = value_object(event, "content");

    if (value_is(event, "type", "m.room.member") && matrix_is_user_id(key)) {
        room->had_guest |= strcmp(key, rooms->api->options.user) != 0;
        return apply_member(room, key, content);
    }
    if (g_strcmp0(key, "") != 0)
        return FALSE;

    if (value_is(event, "type", "m.room.create")) {
        apply_creation(rooms, room, event, content);
    } else if (value_is(event, "type", "m.room.power_levels")) {
        keep(&room->power, json_object_get(content));
    } else if (value_is(event, "type", "m.room.join_rules")) {
        room->public = value_is(content, "join_rule", "public");
    } else if (value_is(event, "type", "m.room.history_visibility")) {
        room->history_for_invited = !value_is(content, "history_visibility", "joined");
    } else if (value_is(event, "type", "m.room.encryption")) {
        gboolean news = !room->encrypted;
        keep(&room->encryption, json_object_get(content));
        room->encrypted = TRUE;
        if (news)
            rooms_save(rooms, room);
    }
    return FALSE;
}

/* Each of the two must name the other, or anyone could claim a room's games. */
static MatrixRoom *earlier(const Rooms *rooms, const MatrixRoom *room)
{
    MatrixRoom *old = rooms_find(rooms, room->predecessor);

    return old != NULL && g_strcmp0(old->successor, room->id) == 0 ? old : NULL;
}

static MatrixRoom *later(const Rooms *rooms, const MatrixRoom *room)
{
    MatrixRoom *next = rooms_find(rooms, room->successor);

    return next != NULL && earlier(rooms, next) == room ? next : NULL;
}

gboolean rooms_set_successor(Rooms *rooms, MatrixRoom *room, const char *id)
{
    if (id == NULL || strcmp(id, room->id) == 0 || g_strcmp0(id, room->successor) == 0 ||
        later(rooms, room) != NULL)
        return FALSE;
    g_free(room->successor);
    room->successor = g_strdup(id);
    room->revived = FALSE;
    rooms_save(rooms, room);
    return TRUE;
}

gboolean rooms_is_replaced(const MatrixRoom *room)
{
    return room->successor != NULL && !room->revived;
}

gboolean rooms_is_heir(const Rooms *rooms, const MatrixRoom *room)
{
    return earlier(rooms, room) != NULL;
}

/* The successor's id is kept, or the tombstone would be news again at each start. */
void rooms_revive(Rooms *rooms, MatrixRoom *room)
{
    if (rooms_is_replaced(room) && later(rooms, room) == NULL) {
        room->revived = TRUE;
        rooms_save(rooms, room);
    }
}

static const MatrixRoom *earliest(const Rooms *rooms, const MatrixRoom *room)
{
    for (int i = 0; i < UPGRADES_MAX && earlier(rooms, room) != NULL; i++)
        room = earlier(rooms, room);
    return room;
}

const char *rooms_place_of(const Rooms *rooms, const MatrixRoom *room)
{
    const MatrixRoom *first = earliest(rooms, room);

    return first->opened_as != NULL ? first->opened_as : first->id;
}

MatrixRoom *rooms_at(const Rooms *rooms, const char *place)
{
    MatrixRoom *room = rooms_find(rooms, place);

    if (room == NULL && place != NULL && rooms->opened != NULL)
        room = g_hash_table_lookup(rooms->opened, place);
    for (int i = 0; i < UPGRADES_MAX && room != NULL && later(rooms, room) != NULL; i++)
        room = later(rooms, room);
    return room;
}

gboolean rooms_is_direct(const Rooms *rooms, const MatrixRoom *room)
{
    return earliest(rooms, room)->direct && g_hash_table_size(room->members) <= 2;
}

/* Up to room version 9 a level may be written as a string, and up to version 5 with a fraction,
 * which is cut off. */
static int64_t read_level(Json *parent, const char *key, int64_t fallback)
{
    Json *level = json_object_object_get(parent, key);

    if (json_object_is_type(level, json_type_double))
        return json_object_get_int64(level);
    if (!json_object_is_type(level, json_type_string))
        return value_number(parent, key, fallback);

    g_autofree char *text = g_strstrip(g_strdup(json_object_get_string(level)));
    gint64 number = 0;
    return g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &number, NULL) ? number
                                                                                     : fallback;
}

static int64_t level_of(const MatrixRoom *room, const char *user)
{
    for (gsize i = 0; i < value_length(room->creators); i++) {
        if (g_strcmp0(value_text_at(room->creators, i), user) == 0)
            return G_MAXINT64;
    }
    if (room->power == NULL && g_strcmp0(room->creator, user) == 0)
        return CREATOR_LEVEL;
    return read_level(value_object(room->power, "users"), user,
                      read_level(room->power, "users_default", 0));
}

static gboolean is_moderator(const MatrixRoom *room, const char *user)
{
    return level_of(room, user) >= MODERATOR_LEVEL;
}

gboolean rooms_may_post(const Rooms *rooms, const MatrixRoom *room)
{
    int64_t needed = read_level(value_object(room->power, "events"),
                                room->encrypted ? "m.room.encrypted" : "m.room.message",
                                read_level(room->power, "events_default", 0));

    return level_of(room, rooms->api->options.user) >= needed;
}

gboolean rooms_may_moderate(const Rooms *rooms, const MatrixRoom *room, const char *user)
{
    if (is_moderator(room, user))
        return TRUE;
    if (!room->has_state)
        return FALSE;

    g_autoptr(GPtrArray) ranked = value_keys(value_object(room->power, "users"));
    g_ptr_array_add(ranked, room->creator);
    for (gsize i = 0; i < value_length(room->creators); i++)
        g_ptr_array_add(ranked, (gpointer)value_text_at(room->creators, i));
    for (guint i = 0; i < ranked->len; i++) {
        const char *other = ranked->pdata[i];
        if (other != NULL && strcmp(other, rooms->api->options.user) != 0 &&
            is_moderator(room, other) && g_hash_table_contains(room->members, other))
            return FALSE;
    }
    return TRUE;
}

char *rooms_name(const MatrixRoom *room, const char *user)
{
    const Member *member = room != NULL ? g_hash_table_lookup(room->members, user) : NULL;
    g_autofree char *local = matrix_local_part(user);

    return member != NULL ? g_strdup(member->name) : text_clean(local);
}

GPtrArray *rooms_readers(const MatrixRoom *room)
{
    GPtrArray *users = g_ptr_array_new();
    GHashTableIter iter;
    gpointer user;
    gpointer member;

    g_hash_table_iter_init(&iter, room->members);
    while (g_hash_table_iter_next(&iter, &user, &member)) {
        if (((Member *)member)->joined || room->history_for_invited)
            g_ptr_array_add(users, user);
    }
    return users;
}
