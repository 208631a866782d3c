/* The Matrix account as the host sees it. */
#include "chat/matrix/matrix.h"

#include <string.h>

#include "chat/matrix/buttons.h"
#include "chat/matrix/direct_chats.h"
#include "chat/matrix/inbound.h"
#include "chat/matrix/parking.h"
#include "chat/matrix/probe.h"
#include "chat/matrix/rollback_notice.h"
#include "chat/matrix/sender.h"
#include "chat/matrix/sync.h"

enum {
    FAILED_COMMIT_WAIT_MS = 2000
};

static gboolean is_ready(Chat *chat, const char *place)
{
    const MatrixAccount *account = (MatrixAccount *)chat;

    return account->online && sender_ready(account->sender, place);
}

static gboolean is_rationed(Chat *chat)
{
    const MatrixAccount *account = (MatrixAccount *)chat;

    return account->online && sender_rationed(account->sender);
}

static void send_message(Chat *chat, const ChatMessage *message)
{
    sender_send(((MatrixAccount *)chat)->sender, message);
}

static void save(Chat *chat)
{
    MatrixAccount *account = (MatrixAccount *)chat;

    if (account->sync != NULL)
        sync_save(account->sync);
}

static void commit(Chat *chat)
{
    MatrixAccount *account = (MatrixAccount *)chat;

    api_committed(&account->api);
    if (account->sender != NULL)
        sender_release(account->sender);
}

/* The account starts again from its stored sync token, which brings the lost commands again. */
static void roll_back(Chat *chat, ChatNotice *notices, guint count)
{
    MatrixAccount *account = (MatrixAccount *)chat;

    if (account->sender != NULL)
        sender_drop_prepared(account->sender);
    for (guint i = 0; i < count; i++) {
        notices[i].sent = rollback_notice_ready(account, notices[i].message.place);
        if (notices[i].sent)
            rollback_notice_send(account, &notices[i].message);
    }
    account->api.dirty = FALSE;
    matrix_account_restart(account, FAILED_COMMIT_WAIT_MS);
}

static int64_t heard_until(Chat *chat, const char *place)
{
    const MatrixAccount *account = (MatrixAccount *)chat;

    if (!account->online || (place != NULL && joins_is_returning(account->joins, place)))
        return 0;

    int64_t synced = chat_wall_time(&account->api.context, account->heard_at);
    return place != NULL ? parking_heard_until(account->parking, place, synced) : synced;
}

static void hark(Chat *chat, const char *place)
{
    MatrixAccount *account = (MatrixAccount *)chat;
    int64_t synced = heard_until(chat, NULL);

    /* It is no use while the place waits for a key. */
    if (synced != 0 &&
        (place == NULL || parking_heard_until(account->parking, place, synced) == synced))
        sync_hurry(account->sync);
}

static const char *silenced_by(Chat *chat, const char *place)
{
    const Silencers *silencers = ((MatrixAccount *)chat)->rooms.silencers;

    return silencers != NULL ? silencers_find(silencers, place) : NULL;
}

static gboolean is_banned(Chat *chat, const char *place, const char *identity)
{
    const MatrixRoom *room = rooms_at(&((MatrixAccount *)chat)->rooms, place);

    return room != NULL && g_str_has_prefix(identity, MATRIX_IDENTITY_PREFIX) &&
           g_hash_table_contains(room->banned, identity + strlen(MATRIX_IDENTITY_PREFIX));
}

static const Member *find_member(Chat *chat, const char *place, const char *user)
{
    const MatrixRoom *room = rooms_at(&((MatrixAccount *)chat)->rooms, place);

    return room != NULL ? g_hash_table_lookup(room->members, user) : NULL;
}

static const char *own_name(Chat *chat, const char *place)
{
    const MatrixAccount *account = (MatrixAccount *)chat;
    const Member *member = find_member(chat, place, account->api.options.user);

    return member != NULL ? member->name : account->local_part;
}

static const char *name_of(Chat *chat, const char *place, const char *identity)
{
    const Member *member = g_str_has_prefix(identity, MATRIX_IDENTITY_PREFIX)
                               ? find_member(chat, place, identity + strlen(MATRIX_IDENTITY_PREFIX))
                               : NULL;

    return member != NULL ? member->name : NULL;
}

static void visit_user(Chat *chat, const char *user, const char *name, ChatVisitor *visit,
                       void *data)
{
    g_autofree char *identity = g_strconcat(MATRIX_IDENTITY_PREFIX, user, NULL);

    if (strcmp(user, ((MatrixAccount *)chat)->api.options.user) != 0)
        visit(data, &(ChatUser){.identities = {identity}, .name = name, .address = user});
}

static void people(Chat *chat, const char *place, const char *key, ChatVisitor *visit, void *data)
{
    const MatrixRoom *room = rooms_at(&((MatrixAccount *)chat)->rooms, place);
    GHashTableIter iter;
    gpointer user;
    gpointer member;

    (void)key;
    if (room == NULL)
        return;
    g_hash_table_iter_init(&iter, room->members);
    while (g_hash_table_iter_next(&iter, &user, &member))
        visit_user(chat, user, ((Member *)member)->name, visit, data);
}

/* User ids are written in lower case, whatever a phone makes of them. */
static void by_address(Chat *chat, const char *text, ChatVisitor *visit, void *data)
{
    g_autofree char *lower = g_ascii_strdown(text + (*text == '@'), -1);
    g_autofree char *user = g_strconcat("@", lower, NULL);

    if (matrix_is_user_id(user))
        visit_user(chat, user, user, visit, data);
}

static char *open_direct(Chat *chat, const char *room, const char *identity)
{
    DirectChats *chats = ((MatrixAccount *)chat)->direct_chats;

    return chats != NULL && g_str_has_prefix(identity, MATRIX_IDENTITY_PREFIX)
               ? direct_chats_open(chats, room, identity + strlen(MATRIX_IDENTITY_PREFIX))
               : NULL;
}

static ChatDirectState direct_state(Chat *chat, const char *place, const char *room)
{
    const DirectChats *chats = ((MatrixAccount *)chat)->direct_chats;

    return chats != NULL ? direct_chats_state(chats, place, room) : CHAT_DIRECT_OPEN;
}

static gboolean is_encrypted(Chat *chat, const char *room)
{
    const MatrixRoom *found = rooms_at(&((MatrixAccount *)chat)->rooms, room);

    return found != NULL && found->encrypted;
}

static gboolean shows_buttons(Chat *chat)
{
    return buttons_are_shown((MatrixAccount *)chat);
}

static void set_rooms(Chat *chat, const char *const *rooms)
{
    MatrixAccount *account = (MatrixAccount *)chat;

    g_strfreev(account->api.options.rooms);
    account->api.options.rooms = g_strdupv((GStrv)rooms);
    if (account->joins != NULL) {
        joins_reconfigure(account->joins);
        joins_review(account->joins);
    }
}

static gboolean is_configured(Chat *chat, const char *place)
{
    const MatrixAccount *account = (MatrixAccount *)chat;

    return account->joins != NULL && joins_is_configured(account->joins, place);
}

static ChatLeaving leave(Chat *chat, const char *place, const char *name)
{
    MatrixAccount *account = (MatrixAccount *)chat;

    return account->joins != NULL ? joins_quit(account->joins, place != NULL ? place : name)
                                  : CHAT_WAS_NOT_THERE;
}

static char *fingerprint(Chat *chat)
{
    const MatrixAccount *account = (MatrixAccount *)chat;

    return account->online && account->e2ee != NULL ? e2ee_fingerprint(account->e2ee) : NULL;
}

static void forget_person(Chat *chat, const char *identity)
{
    MatrixAccount *account = (MatrixAccount *)chat;

    if (g_str_has_prefix(identity, MATRIX_IDENTITY_PREFIX))
        parking_forget(account->parking, identity + strlen(MATRIX_IDENTITY_PREFIX));
}

static void close_chat(Chat *chat)
{
    matrix_account_free((MatrixAccount *)chat);
}

static Chat *open_chat(const ConfigSection *section, const ChatContext *context)
{
    static const ChatOps ops = {
        .ready = is_ready,
        .rationed = is_rationed,
        .send = send_message,
        .save = save,
        .commit = commit,
        .rollback = roll_back,
        .heard_until = heard_until,
        .hark = hark,
        .silenced_by = silenced_by,
        .is_banned = is_banned,
        .own_name = own_name,
        .name_of = name_of,
        .people = people,
        .by_address = by_address,
        .open_direct = open_direct,
        .direct_state = direct_state,
        .is_encrypted = is_encrypted,
        .shows_buttons = shows_buttons,
        .set_rooms = set_rooms,
        .is_configured = is_configured,
        .leave = leave,
        .fingerprint = fingerprint,
        .forget_person = forget_person,
        .free = close_chat,
    };
    MatrixAccount *account = matrix_account_new(section, context);

    account->chat.ops = &ops;
    account->chat.traits = CHAT_KNOWS_PRESENCE | CHAT_HAS_NAMESAKES | CHAT_SHOWS_PICTURES |
                           CHAT_EDITS | CHAT_EDITS_PICTURES | CHAT_THREADS;
    return &account->chat;
}

const ChatNetwork matrix_network = {&matrix_schema, open_chat, matrix_probe, E2EE_SESSION_KEYS};
