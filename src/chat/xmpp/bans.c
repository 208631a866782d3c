#include "chat/xmpp/bans.h"

#include <string.h>

#include "chat/xmpp/room.h"

/* Before a room's address. The value has a line for each person. */
#define KEY_PREFIX "bans:"
#define HIDDEN "-"
#define LIST_LIFE (10 * SECOND)

enum {
    PEOPLE_MAX = 1000
};

void bans_init(Room *room)
{
    g_autofree char *stored = account_state_get(&room->account->state, KEY_PREFIX, room->jid);
    g_auto(GStrv) lines = g_strsplit(stored != NULL ? stored : "", "\n", -1);

    room->bans = (Bans){.people = g_ptr_array_new_with_free_func(g_free)};
    for (char **line = lines; *line != NULL; line++)
        g_ptr_array_add(room->bans.people, g_strdup(*line));
}

void bans_clear(Bans *bans)
{
    g_ptr_array_unref(bans->people);
}

static void save(Room *room)
{
    const GPtrArray *people = room->bans.people;
    g_autoptr(GString) value = g_string_new(NULL);

    for (guint i = 0; i < people->len; i++)
        g_string_append(g_string_append(value, i > 0 ? "\n" : ""), people->pdata[i]);
    account_state_put(&room->account->state, KEY_PREFIX, room->jid,
                      people->len > 0 ? value->str : NULL);
    chat_wake(&room->account->context);
}

void bans_forget(Room *room)
{
    if (room->bans.people->len == 0)
        return;
    g_ptr_array_set_size(room->bans.people, 0);
    save(room);
}

static gboolean has_digest(gconstpointer person, gconstpointer digest)
{
    return strstr(person, digest) != NULL;
}

static gboolean find(const Room *room, const char *identity, guint *index)
{
    if (room->bans.people->len == 0)
        return FALSE;

    g_autofree char *digest = account_state_digest(identity);
    return g_ptr_array_find_with_equal_func(room->bans.people, digest, has_digest, index);
}

/* Returns whether there was a ban. It is lifted from all of that person's identities. */
static gboolean lift(Room *room, const char *identity)
{
    gboolean found = FALSE;

    for (guint index = 0; find(room, identity, &index); found = TRUE)
        g_ptr_array_remove_index(room->bans.people, index);
    return found;
}

/* `identity` is that of a JID, or NULL; `occupant` may be NULL too. */
static void add(Room *room, const char *identity, const Occupant *occupant)
{
    g_autofree char *first = identity != NULL ? account_state_digest(identity) : NULL;
    GString *person = g_string_new(first != NULL ? first : HIDDEN);

    for (int i = 0; occupant != NULL && occupant->identities[i] != NULL; i++) {
        g_autofree char *digest = account_state_digest(occupant->identities[i]);
        g_string_append_printf(person, " %s", digest);
    }
    if (room->bans.people->len >= PEOPLE_MAX)
        g_ptr_array_remove_index(room->bans.people, 0);
    g_ptr_array_add(room->bans.people, g_string_free(person, FALSE));
}

/* The identity of an item's JID, which may be a whole domain; NULL if it has none. To be freed. */
static char *identity_in(Stanza *item)
{
    g_auto(Jid) jid = jid_parse(stanza_attribute(item, "jid"));

    return *jid.bare != '\0' ? jid_identity(jid.bare) : NULL;
}

void bans_take_change(Room *room, Stanza *details, const Occupant *occupant)
{
    Stanza *item = stanza_child(details, "item", NULL);
    g_autofree char *identity = identity_in(item);
    gboolean banned = stanza_has(item, "affiliation", "outcast") ||
                      stanza_child_with(details, "status", "code", "301") != NULL;

    if (banned && (occupant != NULL || (identity != NULL && !find(room, identity, NULL)))) {
        add(room, identity, occupant);
        save(room);
    } else if (!banned && identity != NULL && !stanza_has(item, "affiliation", NULL) &&
               lift(room, identity)) {
        save(room);
    }
}

void bans_note_present(Room *room, const Occupant *occupant)
{
    gboolean lifted = FALSE;

    for (int i = 0; occupant != NULL && occupant->identities[i] != NULL; i++)
        lifted |= lift(room, occupant->identities[i]);
    if (lifted)
        save(room);
}

/* A ban whose JID was hidden cannot be looked up, so only an empty list shows that it is over. */
static gboolean is_listed(const char *person, GHashTable *digests)
{
    g_autofree char *first = g_strndup(person, strcspn(person, " "));

    return strcmp(first, HIDDEN) == 0 ? g_hash_table_size(digests) > 0
                                      : g_hash_table_contains(digests, first);
}

static void on_list(void *data, Stanza *reply)
{
    Room *room = data;
    GPtrArray *people = room->bans.people;
    g_autoptr(GHashTable) digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gboolean changed = FALSE;

    if (!stanza_has(reply, "type", "result"))
        return;
    for (Stanza *item = stanza_child(stanza_child(reply, "query", NULL), "item", NULL);
         item != NULL; item = stanza_sibling(item, "item", NULL)) {
        g_autofree char *identity = identity_in(item);
        if (identity == NULL)
            continue;
        g_hash_table_add(digests, account_state_digest(identity));
        if (people->len < PEOPLE_MAX && !find(room, identity, NULL)) {
            add(room, identity, NULL);
            changed = TRUE;
        }
    }
    for (guint i = people->len; i-- > 0;) {
        if (!is_listed(people->pdata[i], digests)) {
            g_ptr_array_remove_index(people, i);
            changed = TRUE;
        }
    }
    if (changed)
        save(room);
}

void bans_refresh(Room *room)
{
    int64_t now = chat_monotonic(&room->account->context);

    if (!room->bans.may_list || room->state < ROOM_SYNCING || now - room->bans.listed < LIST_LIFE)
        return;
    room->bans.listed = now;
    iq_send(room->account->iqs, "get", room->jid,
            "<query xmlns='" NS_MUC "#admin'><item affiliation='outcast'/></query>", on_list, room);
}

gboolean bans_cover(const Room *room, const char *identity)
{
    g_autofree char *domain = jid_identity(jid_domain(identity));

    /* A member is let in even from a banned domain. */
    return find(room, identity, NULL) ||
           (g_str_has_prefix(identity, "xmpp:") && find(room, domain, NULL) &&
            occupants_by_identity(room, identity) == NULL);
}
