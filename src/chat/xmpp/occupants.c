#include "chat/xmpp/occupants.h"

#include <string.h>

#include "chat/xmpp/room.h"

static void forget_identities(Occupant *occupant)
{
    for (int i = 0; i < CHAT_IDENTITIES_MAX; i++)
        g_clear_pointer(&occupant->identities[i], g_free);
}

static void occupant_clear(gpointer data)
{
    Occupant *occupant = data;

    forget_identities(occupant);
    g_free(occupant->nick);
    g_free(occupant->first_nick);
    g_free(occupant->jid);
    g_free(occupant->occupant_id);
    g_free(occupant->visit);
}

void occupant_release(Occupant *occupant)
{
    g_rc_box_release_full(occupant, occupant_clear);
}

static Occupant *occupant_new(const char *nick)
{
    Occupant *occupant = g_rc_box_new0(Occupant);

    occupant->nick = g_strdup(nick);
    occupant->first_nick = g_strdup(nick);
    return occupant;
}

GHashTable *occupants_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)occupant_release);
}

gboolean occupants_may_vouch_for(const Room *room, const char *jid)
{
    const Options *options = &room->account->options;
    const char *service = jid_domain(room->jid);

    for (char **configured = options->rooms; *configured != NULL; configured++) {
        if (strcmp(jid_domain(*configured), service) == 0)
            return TRUE;
    }
    return jid_is_subdomain(service, jid_domain(options->jid)) ||
           jid_is_subdomain(service, jid_domain(jid));
}

static void identify(const Room *room, Occupant *occupant, gboolean present)
{
    char **next = occupant->identities;
    gboolean has_id = occupant->occupant_id != NULL && room->has_occupant_ids;

    forget_identities(occupant);
    occupant->jid_is_vouched_for =
        occupant->jid != NULL && occupants_may_vouch_for(room, occupant->jid);
    if (occupant->jid_is_vouched_for)
        *next++ = jid_identity(occupant->jid);
    else if (occupant->jid != NULL)
        *next++ = g_strdup_printf("xmpp-said:%s/%s", jid_domain(room->jid), occupant->jid);
    if (has_id)
        *next++ = g_strdup_printf("xmpp-occupant:%s/%s", room->jid, occupant->occupant_id);
    if (next == occupant->identities && occupant->visit == NULL && present) {
        g_autofree char *token = world_token(room->account->context.world);
        occupant->visit = g_strconcat("xmpp-visit:", token, NULL);
    }
    *next = g_strdup(occupant->visit);
    /* A temporary room ends when it empties, and its successor gives out other ids. */
    occupant->fleeting = occupant->jid == NULL && !(has_id && room->persistent);
}

/* A second one is forged, and nothing tells which. */
static const char *sole_occupant_id(Stanza *stanza)
{
    Stanza *id = stanza_child(stanza, "occupant-id", NS_OCCUPANT_ID);

    return stanza_sibling(id, "occupant-id", NS_OCCUPANT_ID) == NULL ? stanza_attribute(id, "id")
                                                                     : NULL;
}

static gboolean differs(const char *known, const char *given)
{
    return known != NULL && given != NULL && strcmp(known, given) != 0;
}

void occupants_update(Room *room, const char *nick, Stanza *presence)
{
    Stanza *item = stanza_child(stanza_child(presence, "x", NS_MUC_USER), "item", NULL);
    g_auto(Jid) real = jid_parse(stanza_attribute(item, "jid"));
    const char *jid = *real.bare != '\0' ? real.bare : NULL;
    const char *id = sole_occupant_id(presence);
    Occupant *occupant = g_hash_table_lookup(room->occupants, nick);

    if (occupant == NULL || differs(occupant->jid, jid) ||
        (room->described && room->has_occupant_ids && differs(occupant->occupant_id, id))) {
        occupant = occupant_new(nick);
        g_hash_table_insert(room->occupants, g_strdup(nick), occupant);
    }
    if (occupant->jid == NULL)
        occupant->jid = g_strdup(jid);
    /* An id seen while the room did not vouch for them may be forged, so it is never kept. */
    g_free(occupant->occupant_id);
    occupant->occupant_id = !room->described || room->has_occupant_ids ? g_strdup(id) : NULL;
    occupant->moderator = stanza_has(item, "role", "moderator");
    if (room->described)
        identify(room, occupant, TRUE);
}

void occupants_rename(Room *room, const char *nick, const char *new_nick)
{
    Occupant *occupant = occupants_hold(room, nick);

    if (occupant == NULL)
        return;
    g_hash_table_remove(room->occupants, nick);
    if (g_hash_table_contains(room->occupants, new_nick)) {
        occupant_release(occupant);
        return;
    }
    g_free(occupant->nick);
    occupant->nick = g_strdup(new_nick);
    g_hash_table_insert(room->occupants, g_strdup(new_nick), occupant);
}

void occupants_identify_all(Room *room)
{
    g_autoptr(GList) all = g_hash_table_get_values(room->occupants);

    for (GList *link = all; link != NULL; link = link->next) {
        Occupant *occupant = link->data;
        if (!room->has_occupant_ids)
            g_clear_pointer(&occupant->occupant_id, g_free);
        identify(room, occupant, TRUE);
    }
}

Occupant *occupants_hold(const Room *room, const char *nick)
{
    Occupant *occupant = g_hash_table_lookup(room->occupants, nick);

    return occupant != NULL ? g_rc_box_acquire(occupant) : NULL;
}

Occupant *occupants_sender(Room *room, Occupant *present, const char *nick, Stanza *message)
{
    const char *id = room->has_occupant_ids ? sole_occupant_id(message) : NULL;

    if (present != NULL && !differs(present->occupant_id, id)) {
        /* They may have left before the room was described. */
        if (present->identities[0] == NULL)
            identify(room, present, TRUE);
        present->last_spoke = chat_monotonic(&room->account->context);
        return g_rc_box_acquire(present);
    }

    Occupant *sender = occupant_new(nick);
    g_autoptr(GList) all = id != NULL ? g_hash_table_get_values(room->occupants) : NULL;
    sender->occupant_id = g_strdup(id);
    for (GList *link = all; link != NULL && sender->jid == NULL; link = link->next) {
        const Occupant *other = link->data;
        if (g_strcmp0(other->occupant_id, id) == 0) {
            sender->jid = g_strdup(other->jid);
            sender->moderator = other->moderator;
        }
    }
    identify(room, sender, FALSE);
    return sender;
}

void occupants_prove(const Room *room, Occupant *sender, const char *jid)
{
    sender->jid = g_strdup(jid);
    identify(room, sender, FALSE);
}

const Occupant *occupants_by_identity(const Room *room, const char *identity)
{
    const Occupant *best = NULL;
    GHashTableIter iter;
    gpointer value;

    g_hash_table_iter_init(&iter, room->occupants);
    while (g_hash_table_iter_next(&iter, NULL, &value)) {
        const Occupant *occupant = value;
        if (g_strv_contains((const char *const *)occupant->identities, identity) &&
            (best == NULL || occupant->last_spoke > best->last_spoke))
            best = occupant;
    }
    return best;
}

const char *occupant_id_scope(const Occupant *occupant)
{
    /* The occupant id comes first, since it alone is also in the archive's copy. */
    if (occupant->occupant_id != NULL)
        return occupant->occupant_id;
    return occupant->jid != NULL ? occupant->jid : occupant->first_nick;
}

ChatUser occupant_user(const Occupant *occupant)
{
    ChatUser user = {
        .name = occupant->nick,
        .address = occupant->jid_is_vouched_for ? occupant->jid : NULL,
        .fleeting = occupant->fleeting,
    };

    for (int i = 0; i < CHAT_IDENTITIES_MAX; i++)
        user.identities[i] = occupant->identities[i];
    return user;
}

void occupants_visit(const Room *room, ChatVisitor *visit, void *data)
{
    g_autoptr(GList) all = g_hash_table_get_values(room->occupants);

    for (GList *link = all; link != NULL; link = link->next) {
        ChatUser user = occupant_user(link->data);
        if (user.identities[0] != NULL)
            visit(data, &user);
    }
}

static gboolean is_moderator(gpointer nick, gpointer occupant, gpointer unused)
{
    (void)nick;
    (void)unused;
    return ((Occupant *)occupant)->moderator;
}

/* A room that the bot made has no other moderator, unless one has been appointed. */
gboolean occupants_may_moderate(const Room *room, const Occupant *occupant)
{
    return occupant->moderator ||
           (room->is_ours && g_hash_table_find(room->occupants, is_moderator, NULL) == NULL);
}
