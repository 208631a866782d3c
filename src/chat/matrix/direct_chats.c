#include "chat/matrix/direct_chats.h"

#include <string.h>

#include "base/log.h"

#define KEY_PREFIX "opening:"
#define HOLD MINUTE

enum {
    /* A request that seemed to fail may have made the room. A sync is given this long to show it.
     */
    SETTLING_MS = 5000,
    REFUSALS_MAX = 2,
};

/* A chat, from the host's asking for it until its messages are no longer held. */
typedef struct {
    DirectChats *chats;

    /* Stored. */
    char *place;
    char *user; /* NULL once they are invited. */
    gboolean encrypted;
    int64_t invited; /* When a sync first showed the invitation, on the wall clock; or 0. */

    guint timer; /* Until the next attempt; or, once invited, until the hold ends. */
    Backoff backoff;
    Strikes strikes;
} Opening;

struct DirectChats {
    MatrixAccount *account;
    GHashTable *openings; /* By place. */
};

static void opening_free(gpointer data)
{
    Opening *opening = data;

    api_cancel(&opening->chats->account->api, opening);
    g_clear_handle_id(&opening->timer, g_source_remove);
    g_free(opening->place);
    g_free(opening->user);
    g_free(opening);
}

static Opening *add_opening(DirectChats *chats, const char *place, const char *user,
                            gboolean encrypted)
{
    Opening *opening = g_new(Opening, 1);

    *opening = (Opening){
        .chats = chats, .place = g_strdup(place), .user = g_strdup(user), .encrypted = encrypted};
    g_hash_table_insert(chats->openings, opening->place, opening);
    return opening;
}

static void save(const Opening *opening)
{
    g_autoptr(Json) record = OBJECT("user", STRING(opening->user), "encrypted",
                                    json_object_new_boolean(opening->encrypted), "invited",
                                    json_object_new_int64(opening->invited));

    api_remember(&opening->chats->account->api, KEY_PREFIX, opening->place, record);
}

static void finish(Opening *opening)
{
    api_remember(&opening->chats->account->api, KEY_PREFIX, opening->place, NULL);
    g_hash_table_remove(opening->chats->openings, opening->place);
}

static gboolean attempt(gpointer data);

static void on_answer(void *data, const Reply *reply)
{
    Opening *opening = data;
    MatrixAccount *account = opening->chats->account;

    if (reply->ok)
        return;
    if (!api_gives_up(&opening->strikes, REFUSALS_MAX, reply)) {
        guint wait = api_retry_wait(&opening->backoff, API_OUTAGE_WAIT_MS, reply);
        opening->timer = g_timeout_add(MAX(wait, SETTLING_MS), attempt, opening);
        return;
    }
    log_warning("[%s] cannot open a direct chat with %s (%s); they can open one themselves",
                account->api.options.title, opening->user, reply->fault);

    MatrixRoom *room = rooms_at(&account->rooms, opening->place);
    if (room != NULL)
        joins_quit(account->joins, room->id);
    finish(opening);
}

static void create(Opening *opening)
{
    Json *encryption = opening->encrypted
                           ? OBJECT("type", STRING("m.room.encryption"), "state_key", STRING(""),
                                    "content", OBJECT("algorithm", STRING("m.megolm.v1.aes-sha2")))
                           : NULL;

    api_call(&opening->chats->account->api, "POST", api_path("/createRoom"),
             OBJECT("preset", STRING("trusted_private_chat"), "is_direct",
                    json_object_new_boolean(TRUE), "invite", value_new_list(STRING(opening->user)),
                    "initial_state", value_new_list(encryption), "creation_content",
                    OBJECT(ROOMS_OPENED_AS, STRING(opening->place))),
             on_answer, opening);
}

/* A server may make the room and then fail to invite. */
static gboolean attempt(gpointer data)
{
    Opening *opening = data;
    MatrixAccount *account = opening->chats->account;
    const MatrixRoom *room = rooms_at(&account->rooms, opening->place);

    opening->timer = 0;
    if (!account->online)
        opening->timer = g_timeout_add(SETTLING_MS, attempt, opening);
    else if (room == NULL)
        create(opening);
    else
        api_call(&account->api, "POST", api_path("/rooms/%s/invite", room->id),
                 OBJECT("user_id", STRING(opening->user)), on_answer, opening);
    return G_SOURCE_REMOVE;
}

static gboolean on_hold_over(gpointer data)
{
    Opening *opening = data;

    opening->timer = 0;
    finish(opening);
    return G_SOURCE_REMOVE;
}

static void hold(Opening *opening)
{
    int64_t left = opening->invited + HOLD - chat_now(&opening->chats->account->api.context);

    g_clear_handle_id(&opening->timer, g_source_remove);
    opening->timer = g_timeout_add((guint)CLAMP(left, 0, HOLD), on_hold_over, opening);
}

DirectChats *direct_chats_new(MatrixAccount *account)
{
    DirectChats *chats = g_new(DirectChats, 1);
    g_auto(GStrv) places = account_state_list(&account->api.state, KEY_PREFIX);

    *chats =
        (DirectChats){account, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, opening_free)};
    for (char **place = places; *place != NULL; place++) {
        g_autoptr(Json) record = api_recall(&account->api, KEY_PREFIX, *place);
        Opening *opening = add_opening(chats, *place, value_text(record, "user"),
                                       value_is_true(record, "encrypted"));
        opening->invited = value_number(record, "invited", 0);
        if (opening->user == NULL)
            hold(opening);
        else
            opening->timer = g_timeout_add(SETTLING_MS, attempt, opening);
    }
    return chats;
}

void direct_chats_free(DirectChats *chats)
{
    g_hash_table_unref(chats->openings);
    g_free(chats);
}

/* The one member other than the bot, or NULL. */
static const Member *guest_of(const Rooms *rooms, const MatrixRoom *room)
{
    GHashTableIter iter;
    gpointer user;
    gpointer member;

    g_hash_table_iter_init(&iter, room->members);
    while (g_hash_table_iter_next(&iter, &user, &member)) {
        if (strcmp(user, rooms->api->options.user) != 0)
            return member;
    }
    return NULL;
}

void direct_chats_review(DirectChats *chats)
{
    const Rooms *rooms = &chats->account->rooms;
    g_autoptr(GList) openings = g_hash_table_get_values(chats->openings);

    for (GList *link = openings; link != NULL; link = link->next) {
        Opening *opening = link->data;
        const MatrixRoom *room = rooms_at(rooms, opening->place);
        if ((opening->user != NULL && (room == NULL || !room->had_guest)) ||
            (room != NULL && room->joined && !room->has_state))
            continue;

        const Member *guest = room != NULL ? guest_of(rooms, room) : NULL;
        if (guest == NULL || guest->joined) {
            finish(opening);
        } else if (opening->user != NULL) {
            api_cancel(rooms->api, opening);
            g_clear_pointer(&opening->user, g_free);
            opening->invited = chat_now(&rooms->api->context);
            save(opening);
            hold(opening);
        }
    }
}

static gboolean is_encrypted(const Rooms *rooms, const char *place)
{
    const MatrixRoom *room = rooms_at(rooms, place);

    return room != NULL && room->encrypted;
}

/* Nobody else must be able to read it, now or by walking in. */
static ChatDirectState state_of_room(const Rooms *rooms, const MatrixRoom *room, gboolean encrypted)
{
    const Member *guest = guest_of(rooms, room);

    if (guest == NULL || !room->joined || room->leaving || room->public ||
        rooms_is_replaced(room) || !rooms_is_direct(rooms, room) || (encrypted && !room->encrypted))
        return CHAT_DIRECT_UNFIT;
    return guest->joined ? CHAT_DIRECT_OPEN : CHAT_DIRECT_INVITED;
}

/* The place of a fit chat with the user, by preference one that they are in; or NULL. */
static const char *find(const DirectChats *chats, const char *user, gboolean encrypted)
{
    const Rooms *rooms = &chats->account->rooms;
    const char *invited = NULL;
    GHashTableIter iter;
    gpointer value;

    g_hash_table_iter_init(&iter, rooms->by_id);
    while (g_hash_table_iter_next(&iter, NULL, &value)) {
        const MatrixRoom *room = value;
        ChatDirectState state = g_hash_table_contains(room->members, user)
                                    ? state_of_room(rooms, room, encrypted)
                                    : CHAT_DIRECT_UNFIT;
        if (state == CHAT_DIRECT_OPEN)
            return rooms_place_of(rooms, room);
        if (state == CHAT_DIRECT_INVITED)
            invited = rooms_place_of(rooms, room);
    }
    g_hash_table_iter_init(&iter, chats->openings);
    while (invited == NULL && g_hash_table_iter_next(&iter, NULL, &value)) {
        const Opening *opening = value;
        if (g_strcmp0(opening->user, user) == 0 && (opening->encrypted || !encrypted))
            invited = opening->place;
    }
    return invited;
}

char *direct_chats_open(DirectChats *chats, const char *room, const char *user)
{
    MatrixAccount *account = chats->account;
    const MatrixRoom *from = rooms_at(&account->rooms, room);

    /* Before the first sync nothing is known of the chats that there are. */
    if (from == NULL || !from->joined)
        return NULL;

    const char *known = find(chats, user, from->encrypted);
    if (known != NULL || joins_is_full(account->joins))
        return g_strdup(known);

    g_autofree char *token = world_token(account->api.context.world);
    char *place = g_strconcat(ROOMS_OPENED_PREFIX, token, NULL);
    Opening *opening = add_opening(chats, place, user, from->encrypted);
    save(opening);
    create(opening);
    return place;
}

ChatDirectState direct_chats_state(const DirectChats *chats, const char *place, const char *room)
{
    const MatrixAccount *account = chats->account;
    const Opening *opening = g_hash_table_lookup(chats->openings, place);
    const MatrixRoom *chat = rooms_at(&account->rooms, place);
    gboolean encrypted = is_encrypted(&account->rooms, room);

    if (opening != NULL && opening->user != NULL)
        return opening->encrypted || !encrypted ? CHAT_DIRECT_INVITED : CHAT_DIRECT_UNFIT;
    if (chat == NULL)
        return CHAT_DIRECT_UNFIT;
    /* Its state has yet to come. */
    if (!chat->has_state && (account->heard_at == 0 || chat->joined))
        return CHAT_DIRECT_OPEN;
    return state_of_room(&account->rooms, chat, encrypted);
}

gboolean direct_chats_is_held(const DirectChats *chats, const char *place)
{
    return g_hash_table_contains(chats->openings, place);
}

gboolean direct_chats_is_gone(const DirectChats *chats, const char *place)
{
    return g_str_has_prefix(place, ROOMS_OPENED_PREFIX) && !direct_chats_is_held(chats, place) &&
           rooms_at(&chats->account->rooms, place) == NULL;
}
