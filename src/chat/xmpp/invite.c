#include "chat/xmpp/invite.h"

#include <string.h>

#include "base/log.h"

/* A stored value is one of these marks, and then the room's password. */
#define KEY_PREFIX "room:"
enum {
    MARK_INVITED = '?',
    MARK_KNOWN = '!',
    MARK_CONFIGURED = '=', /* Only the password is kept: the config decides whether to join. */
    /* ejabberd lets an account into 100. */
    ROOMS_MAX = 100,
};

static void remember(Room *room)
{
    char mark = room->known ? MARK_KNOWN : MARK_INVITED;
    g_autofree char *value = g_strdup_printf("%c%s", room->configured ? MARK_CONFIGURED : mark,
                                             room->password != NULL ? room->password : "");

    account_state_put(&room->account->state, KEY_PREFIX, room->jid,
                      room->configured && room->password == NULL ? NULL : value);
    chat_wake(&room->account->context);
}

void invite_confirm(Room *room)
{
    gboolean news = !room->known && !room->configured;

    room->known = TRUE;
    if (news)
        remember(room);
}

void invite_forget(Room *room)
{
    Account *account = room->account;

    account_state_put(&account->state, KEY_PREFIX, room->jid, NULL);
    chat_wake(&account->context);
    g_hash_table_remove(account->rooms, room->jid);
}

void invite_recall(Account *account)
{
    g_auto(GStrv) jids = account_state_list(&account->state, KEY_PREFIX);

    for (char **jid = jids; *jid != NULL; jid++) {
        g_autofree char *value = account_state_get(&account->state, KEY_PREFIX, *jid);
        if (value == NULL || *value == '\0')
            continue;
        if (value[0] == MARK_CONFIGURED && room_find(account, *jid) == NULL) {
            account_state_put(&account->state, KEY_PREFIX, *jid, NULL);
            continue;
        }

        Room *room = room_add(account, *jid);
        room->known = value[0] == MARK_KNOWN;
        room->password = value[1] != '\0' ? g_strdup(value + 1) : NULL;
        if (room->configured && value[0] != MARK_CONFIGURED)
            remember(room);
    }
}

static void seek(Room *room)
{
    remember(room);
    if (room->state >= ROOM_JOINING)
        return;
    room->state = ROOM_OUT;
    backoff_reset(&room->rejoin);
    if (room->account->online)
        room_resume(room);
}

void invite_reconfigure(Account *account, const char *const *rooms)
{
    g_auto(GStrv) before = account->options.rooms;

    account->options.rooms = options_rooms(rooms);
    for (char **jid = before; *jid != NULL; jid++) {
        Room *room = room_find(account, *jid);
        if (room != NULL && !g_strv_contains((const char *const *)account->options.rooms, *jid)) {
            room->configured = FALSE;
            room_quit(room);
        }
    }
    for (char **jid = account->options.rooms; *jid != NULL; jid++) {
        Room *room = room_add(account, *jid);
        room->configured = TRUE;
        seek(room);
    }
}

static void follow(Account *account, const char *jid, const char *inviter, const char *password)
{
    Room *room = room_find(account, jid);

    /* A mediated invitation may come in both forms at once. */
    if (room != NULL && room->state >= ROOM_JOINING)
        return;
    if (room == NULL && g_hash_table_size(account->rooms) >= ROOMS_MAX) {
        log_warning("[%s] ignored an invitation to %s: the bot is in %d rooms, which is the limit",
                    account->options.title, jid, ROOMS_MAX);
        return;
    }
    log_info("[%s] invited to %s by %s", account->options.title, jid, inviter);
    room = room_add(account, jid);
    if (password != NULL && *password != '\0') {
        g_free(room->password);
        room->password = g_strdup(password);
    }
    seek(room);
}

/* The room says who invites. That is believed only of a room beside the inviter's or our domain;
 * otherwise, and where the room hides the inviter, the room itself must be allowed. */
static const char *mediated_inviter(const Account *account, const char *room, const char *claimed)
{
    const char *service = jid_domain(room);

    return jid_is_account(claimed) && (jid_is_subdomain(service, jid_domain(claimed)) ||
                                       jid_is_subdomain(service, jid_domain(account->options.jid)))
               ? claimed
               : room;
}

gboolean invite_is_one(Stanza *message)
{
    return stanza_child(stanza_child(message, "x", NS_MUC_USER), "invite", NULL) != NULL ||
           stanza_child(message, "x", NS_CONFERENCE) != NULL;
}

void invite_take(Account *account, const Jid *from, Stanza *message)
{
    Stanza *details = stanza_child(message, "x", NS_MUC_USER);
    Stanza *mediated = from->resource == NULL ? stanza_child(details, "invite", NULL) : NULL;
    Stanza *direct = stanza_child(message, "x", NS_CONFERENCE);
    g_auto(Jid) named = jid_parse(mediated != NULL ? stanza_attribute(mediated, "from")
                                                   : stanza_attribute(direct, "jid"));
    const char *jid = mediated != NULL ? from->bare : named.bare;
    const char *inviter =
        mediated != NULL ? mediated_inviter(account, jid, named.bare) : from->bare;
    g_autofree char *password = mediated != NULL
                                    ? stanza_text(stanza_child(details, "password", NULL))
                                    : g_strdup(stanza_attribute(direct, "password"));
    const Room *room = room_find(account, jid);

    if (!jid_is_account(jid) || strcmp(jid, account->options.jid) == 0)
        return;
    if (chat_allows(&account->context, inviter) ||
        (mediated != NULL && room != NULL && room->configured))
        follow(account, jid, inviter, password);
    else
        log_info("[%s] ignored an invitation to %s: %s is not in allow", account->options.title,
                 jid, inviter);
}
