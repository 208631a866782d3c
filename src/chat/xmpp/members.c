#include "chat/xmpp/members.h"

#include <string.h>

#include "chat/xmpp/room.h"

/* Not every service says when an absent member is added or removed. */
#define LISTS_LIFE MINUTE

enum {
    /* More than a message can be encrypted for. */
    MEMBERS_MAX = 1000
};

static const char *const lists[] = {"owner", "admin", "member"};

void members_init(Members *members)
{
    *members =
        (Members){.affiliations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void members_clear(Members *members)
{
    g_hash_table_unref(members->affiliations);
}

void members_reset(Members *members)
{
    g_hash_table_remove_all(members->affiliations);
    members->lists_due = 0;
    members->asked = 0;
}

static void take_item(Room *room, Stanza *item)
{
    GHashTable *affiliations = room->members.affiliations;
    g_auto(Jid) jid = jid_parse(stanza_attribute(item, "jid"));

    if (!jid_is_account(jid.bare) || stanza_has(item, "affiliation", NULL) ||
        strcmp(jid.bare, room->account->options.jid) == 0)
        return;
    g_hash_table_remove(affiliations, jid.bare);
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (!stanza_has(item, "affiliation", lists[i]) ||
            g_hash_table_size(affiliations) >= MEMBERS_MAX)
            continue;
        g_hash_table_insert(affiliations, g_strdup(jid.bare), (gpointer)lists[i]);
        /* This room's word is not enough to give them a new key. */
        if (room->account->omemo != NULL && !occupants_may_vouch_for(room, jid.bare))
            omemo_learn(room->account->omemo, jid.bare);
    }
}

void members_take_change(Room *room, Stanza *details)
{
    if (room->can_encrypt)
        take_item(room, stanza_child(details, "item", NULL));
    else
        room->members.asked = 0; /* The lists have missed this, should the room be closed again. */
}

static gboolean is_on_list(gpointer jid G_GNUC_UNUSED, gpointer affiliation, gpointer list)
{
    return affiliation == list;
}

static void ask_next(Room *room);

static void on_list(void *data, Stanza *reply)
{
    Room *room = data;
    Members *members = &room->members;
    const char *list = lists[--members->lists_due];

    if (stanza_has(reply, "type", "result")) {
        g_hash_table_foreach_remove(members->affiliations, is_on_list, (gpointer)list);
        for (Stanza *item = stanza_child(stanza_child(reply, "query", NULL), "item", NULL);
             item != NULL; item = stanza_sibling(item, "item", NULL))
            take_item(room, item);
    } else {
        room_complain(room,
                      "the room does not list its members (%s), so absent ones may be unable to "
                      "read encrypted boards; let members see the list, or make the bot an admin",
                      reply != NULL ? stanza_condition(reply) : "no answer");
    }
    ask_next(room);
}

static void ask_next(Room *room)
{
    if (room->members.lists_due == 0) {
        room->members.asked = chat_monotonic(&room->account->context);
        chat_wake(&room->account->context);
        return;
    }

    g_autofree char *query =
        g_strdup_printf("<query xmlns='" NS_MUC "#admin'><item affiliation='%s'/></query>",
                        lists[room->members.lists_due - 1]);
    iq_send(room->account->iqs, "get", room->jid, query, on_list, room);
}

gboolean members_are_known(Room *room)
{
    Members *members = &room->members;

    if (members->lists_due == 0 &&
        chat_monotonic(&room->account->context) - members->asked > LISTS_LIFE) {
        members->lists_due = G_N_ELEMENTS(lists);
        ask_next(room);
    }
    return members->lists_due == 0;
}

GPtrArray *members_list(const Room *room)
{
    g_autoptr(GHashTable) all = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *jids = g_ptr_array_new();
    GHashTableIter iter;
    gpointer key;
    gpointer value;

    for (g_hash_table_iter_init(&iter, room->members.affiliations);
         g_hash_table_iter_next(&iter, &key, NULL);)
        g_hash_table_add(all, key);
    /* The service's own admins get in without being listed. */
    for (g_hash_table_iter_init(&iter, room->occupants);
         g_hash_table_iter_next(&iter, NULL, &value);) {
        if (((Occupant *)value)->jid != NULL)
            g_hash_table_add(all, ((Occupant *)value)->jid);
    }
    g_hash_table_remove(all, room->account->options.jid);
    for (g_hash_table_iter_init(&iter, all); g_hash_table_iter_next(&iter, &key, NULL);)
        g_ptr_array_add(jids, key);
    return jids;
}
