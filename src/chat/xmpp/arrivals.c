#include "chat/xmpp/arrivals.h"

#include <string.h>

#include "chat/xmpp/places.h"

/* Before the JID of each room that the bot has been in. By itself, it says that these are kept. */
#define KEY_PREFIX "entered:"

static gboolean is_recorded(const Account *account, const char *jid)
{
    g_autofree char *stored = account_state_get(&account->state, KEY_PREFIX, jid);

    return stored != NULL;
}

static void record(Account *account, const char *jid)
{
    account_state_put(&account->state, KEY_PREFIX, jid, "yes");
}

void arrivals_start(Account *account, gboolean has_run)
{
    if (is_recorded(account, ""))
        return;

    g_autoptr(GList) rooms = has_run ? g_hash_table_get_values(account->rooms) : NULL;
    record(account, "");
    for (GList *link = rooms; link != NULL; link = link->next) {
        const Room *room = link->data;
        if (room->configured || room->known)
            record(account, room->jid);
    }
}

static gboolean is_person(const Account *account, const char *jid)
{
    return jid_is_account(jid) && strcmp(jid, account->options.jid) != 0 &&
           room_find(account, jid) == NULL;
}

void arrivals_contact(Account *account, const char *jid)
{
    ChatSink *sink = account->context.sink;

    if (!is_person(account, jid))
        return;

    g_auto(DirectChat) chat = place_direct_chat(jid);
    sink->arrived(sink, &account->chat, &chat.place, &chat.person);
}

void arrivals_room(Room *room)
{
    Account *account = room->account;
    ChatSink *sink = account->context.sink;

    g_clear_pointer(&room->inviter, g_free);
    if (is_recorded(account, room->jid))
        return;

    g_autofree char *address = place_of_room(room);
    record(account, room->jid);
    sink->arrived(sink, &account->chat,
                  &(ChatPlace){.address = address,
                               .private = room->private,
                               .admitted = TRUE,
                               .anonymous = !room->shows_jids},
                  NULL);
}

void arrivals_forget(Room *room)
{
    account_state_put(&room->account->state, KEY_PREFIX, room->jid, NULL);
}

void arrivals_failed(Room *room, ChatTurnedAway why)
{
    Account *account = room->account;
    ChatSink *sink = account->context.sink;

    if (room->inviter == NULL || !is_person(account, room->inviter))
        return;

    g_auto(DirectChat) chat = place_direct_chat(room->inviter);
    sink->turned_away(sink, &account->chat, &chat.place, &chat.person, room->jid, why);
}
