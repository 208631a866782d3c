#include "chat/xmpp/omemo/contacts.h"

#include <inttypes.h>
#include <string.h>

#include "base/log.h"
#include "chat/xmpp/pep.h"

/* Changes are pushed to us, but only by a node that existed when we asked. */
#define LIST_LIFE HOUR
#define EMPTY_LIST_LIFE MINUTE
#define DOUBTED_LIST_LIFE MINUTE
#define BAD_BUNDLE_REST (10 * MINUTE)
#define REPAIR_REST HOUR
#define ALLOWANCE_PERIOD (10 * MINUTE)
/* A list, fetched or pushed, may be older than a message that we have just read. */
#define SPEAKER_GRACE (10 * MINUTE)

enum {
    /* How long one slow server may hold up a room's board. */
    PATIENCE_MS = 5000,
    /* Stanzas that one person can draw from us in a period, out of a rate limit that all share. It
     * is enough to learn a full list of devices and then to reach them. */
    ALLOWANCE = 2 * WIRE_DEVICES_MAX + 16,
};

struct Contacts {
    Account *account;
    KeyStore *store;
    ContactsRepaired *repaired;
    void *data;
    GHashTable *by_jid;
    int64_t swept;
};

typedef struct {
    Contacts *contacts;
    char *jid;
    GPtrArray *devices;
    int64_t listed; /* When the list was last asked for, or 0. */
    int64_t used;
    gboolean wants_sessions; /* Otherwise identity keys are enough. */
    int requests;            /* Under way. */
    guint patience;          /* A timer, for as long as they are worth waiting for. */
    int spent;               /* Of the allowance. */
    int64_t period_began;
} Contact;

typedef struct {
    Contact *contact;
    uint32_t id;
    gboolean listed;    /* Messages are encrypted to it. */
    gboolean published; /* It was in the last list that the server gave. */
    gboolean fetching;
    gboolean broken;
    int64_t spoke;
    int64_t failed; /* When its bundle last let us down. */
    int64_t repaired;
} Device;

static int64_t now_of(const Contact *contact)
{
    return chat_monotonic(&contact->contacts->account->context);
}

static gboolean afford(Contact *contact)
{
    if (now_of(contact) - contact->period_began > ALLOWANCE_PERIOD) {
        contact->period_began = now_of(contact);
        contact->spent = 0;
    }
    if (contact->spent == ALLOWANCE)
        return FALSE;
    contact->spent++;
    return TRUE;
}

static gboolean on_out_of_patience(gpointer data)
{
    Contact *contact = data;

    contact->patience = 0;
    chat_wake(&contact->contacts->account->context);
    return G_SOURCE_REMOVE;
}

static void begin_request(Contact *contact)
{
    if (contact->requests++ == 0)
        contact->patience = g_timeout_add(PATIENCE_MS, on_out_of_patience, contact);
}

static void end_request(Contact *contact)
{
    if (--contact->requests == 0)
        g_clear_handle_id(&contact->patience, g_source_remove);
    chat_wake(&contact->contacts->account->context);
}

static void device_free(gpointer data)
{
    Device *device = data;

    iq_cancel(device->contact->contacts->account->iqs, device);
    g_free(device);
}

static void contact_free(gpointer data)
{
    Contact *contact = data;

    iq_cancel(contact->contacts->account->iqs, contact);
    g_ptr_array_unref(contact->devices);
    g_clear_handle_id(&contact->patience, g_source_remove);
    g_free(contact->jid);
    g_free(contact);
}

/* NULL if it is new and there are too many. */
static Device *device_of(Contact *contact, uint32_t id)
{
    for (guint i = 0; i < contact->devices->len; i++) {
        if (((Device *)contact->devices->pdata[i])->id == id)
            return contact->devices->pdata[i];
    }
    if (contact->devices->len >= 2 * WIRE_DEVICES_MAX)
        return NULL;

    Device *device = g_new(Device, 1);
    *device = (Device){.contact = contact, .id = id};
    g_ptr_array_add(contact->devices, device);
    return device;
}

static GArray *listed_ids(const Contact *contact)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(uint32_t));

    for (guint i = 0; i < contact->devices->len; i++) {
        const Device *device = contact->devices->pdata[i];
        if (device->listed)
            g_array_append_val(ids, device->id);
    }
    return ids;
}

static void mark_listed(Contact *contact, uint32_t id, gboolean published)
{
    Device *device = id != 0 ? device_of(contact, id) : NULL;

    if (device == NULL)
        return;
    device->listed = TRUE;
    device->published = published;
}

/* The stored list serves while the contact's server does not answer. */
static void save_list(const Contact *contact)
{
    g_autoptr(GArray) ids = listed_ids(contact);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < ids->len; i++)
        g_string_append_printf(text, "%" PRIu32 " ", g_array_index(ids, uint32_t, i));
    key_store_put(contact->contacts->store, PREFIX_LIST, contact->jid,
                  ids->len > 0 ? text->str : NULL, text->len);
}

static void load_list(Contact *contact)
{
    g_autoptr(GBytes) record =
        key_store_get(contact->contacts->store, PREFIX_LIST, contact->jid, NULL);
    g_autofree char *text =
        record != NULL ? g_strndup(g_bytes_get_data(record, NULL), g_bytes_get_size(record)) : NULL;
    g_auto(GStrv) ids = g_strsplit(text != NULL ? text : "", " ", 0);

    for (char **id = ids; *id != NULL; id++)
        mark_listed(contact, (uint32_t)g_ascii_strtoull(*id, NULL, 10), FALSE);
}

static gboolean is_idle(gpointer jid G_GNUC_UNUSED, gpointer value, gpointer data G_GNUC_UNUSED)
{
    const Contact *contact = value;

    return now_of(contact) - contact->used > DAY;
}

static Contact *contact_of(Contacts *contacts, const char *jid)
{
    int64_t now = chat_monotonic(&contacts->account->context);

    if (now - contacts->swept > DAY) {
        contacts->swept = now;
        g_hash_table_foreach_remove(contacts->by_jid, is_idle, NULL);
    }

    Contact *contact = g_hash_table_lookup(contacts->by_jid, jid);
    if (contact == NULL) {
        contact = g_new(Contact, 1);
        *contact = (Contact){.contacts = contacts,
                             .jid = g_strdup(jid),
                             .devices = g_ptr_array_new_with_free_func(device_free)};
        g_hash_table_insert(contacts->by_jid, contact->jid, contact);
        load_list(contact);
    }
    contact->used = now;
    return contact;
}

static gboolean lacks(const Device *device, const char *prefix)
{
    return !key_store_has_device(device->contact->contacts->store, prefix, device->contact->jid,
                                 device->id);
}

static void on_bundle(void *data, Stanza *reply)
{
    Device *device = data;
    Contact *contact = device->contact;
    Contacts *contacts = contact->contacts;
    Peer peer = {contact->jid, device->id};
    g_autoptr(Bundle) bundle = wire_read_bundle(pep_items(reply));
    gboolean opens = device->broken || (contact->wants_sessions && lacks(device, PREFIX_SESSION));

    if (bundle == NULL || (opens && !sessions_open(contacts->store, peer, bundle))) {
        if (device->failed == 0)
            log_warning("[%s] %s: the OMEMO bundle of device %" PRIu32 " is %s, so that device may "
                        "be unable to read the bot",
                        contacts->account->options.title, contact->jid, device->id,
                        stanza_child(pep_items(reply), "item", NULL) != NULL ? "damaged"
                                                                             : "missing");
        device->failed = now_of(contact);
    } else {
        sessions_note_identity(contacts->store, peer, bundle);
        if (device->broken)
            contacts->repaired(contacts->data, peer);
    }
    device->fetching = device->broken = FALSE;
    end_request(contact);
}

/* Returns whether it is on its way. */
static gboolean fetch_bundle(Device *device)
{
    g_autofree char *node = wire_bundle_node(device->id);

    if (device->fetching || !afford(device->contact))
        return device->fetching;
    device->fetching = TRUE;
    begin_request(device->contact);
    pep_fetch(device->contact->contacts->account, device->contact->jid, node, on_bundle, device);
    return TRUE;
}

static void fetch_bundles(Contact *contact)
{
    for (guint i = 0; i < contact->devices->len; i++) {
        Device *device = contact->devices->pdata[i];
        if (device->listed && now_of(contact) - device->failed > BAD_BUNDLE_REST &&
            lacks(device, contact->wants_sessions ? PREFIX_SESSION : PREFIX_IDENTITY))
            fetch_bundle(device);
    }
}

/* A device that has just spoken stays, unless we see it being taken off. */
static void replace_list(Contact *contact, Stanza *items)
{
    g_autoptr(GArray) ids = wire_read_list(items);

    for (guint i = contact->devices->len; i-- > 0;) {
        Device *device = contact->devices->pdata[i];
        if (device->published && !wire_lists(ids, device->id))
            device->spoke = 0;
        device->published = FALSE;
        device->listed = now_of(contact) - device->spoke < SPEAKER_GRACE;
        if (!device->listed && !device->fetching && !wire_lists(ids, device->id))
            g_ptr_array_remove_index(contact->devices, i);
    }
    for (guint i = 0; i < ids->len; i++)
        mark_listed(contact, g_array_index(ids, uint32_t, i), TRUE);
    save_list(contact);
}

static void on_list(void *data, Stanza *reply)
{
    Contact *contact = data;

    if (pep_is_conclusive(reply))
        replace_list(contact, pep_items(reply));
    fetch_bundles(contact);
    end_request(contact);
}

static void fetch_list(Contact *contact)
{
    contact->listed = now_of(contact);
    begin_request(contact);
    pep_fetch(contact->contacts->account, contact->jid, NODE_LIST, on_list, contact);
}

static void look_up(Contact *contact, int64_t life)
{
    if (now_of(contact) - contact->listed <= (contact->devices->len > 0 ? life : EMPTY_LIST_LIFE)) {
        /* The list that is under way may make bundles needless. */
        if (contact->requests == 0)
            fetch_bundles(contact);
        return;
    }
    pep_follow(contact->contacts->account, contact->jid, NODE_LIST);
    fetch_list(contact);
}

void contacts_learn(Contacts *contacts, const char *jid)
{
    look_up(contact_of(contacts, jid), LIST_LIFE);
}

gboolean contacts_reach(Contacts *contacts, const char *jid)
{
    Contact *contact = contact_of(contacts, jid);

    contact->wants_sessions = TRUE;
    look_up(contact, LIST_LIFE);
    return contact->patience == 0;
}

GArray *contacts_devices(Contacts *contacts, const char *jid)
{
    return listed_ids(contact_of(contacts, jid));
}

void contacts_take_list(Contacts *contacts, const char *jid, Stanza *items)
{
    Contact *contact = g_hash_table_lookup(contacts->by_jid, jid);

    if (contact == NULL)
        return;
    /* A retraction, or news without its payload, does not say what the node now holds. */
    if (!wire_has_list(items)) {
        if (afford(contact))
            fetch_list(contact);
        return;
    }
    replace_list(contact, items);
    /* A client that has mended its bundle announces itself again. */
    for (guint i = 0; i < contact->devices->len; i++) {
        Device *device = contact->devices->pdata[i];
        device->failed = MIN(device->failed, 1);
    }
    /* A session that is opened long before its first use may find its one-time key taken. */
    contact->wants_sessions &= contact->requests > 0;
    fetch_bundles(contact);
    chat_wake(&contacts->account->context);
}

void contacts_heard(Contacts *contacts, Peer peer)
{
    Contact *contact = contact_of(contacts, peer.jid);
    Device *device = device_of(contact, peer.device);

    if (device == NULL)
        return;
    device->spoke = now_of(contact);
    if (!device->listed) {
        device->listed = TRUE;
        save_list(contact);
    }
}

gboolean contacts_repair(Contacts *contacts, Peer peer, gboolean vouched)
{
    Contact *contact = contact_of(contacts, peer.jid);
    g_autoptr(GArray) ids = listed_ids(contact);

    /* Either the device is made up, or we have missed a change of the list. */
    if (!vouched && !wire_lists(ids, peer.device)) {
        look_up(contact, DOUBTED_LIST_LIFE);
        return FALSE;
    }

    Device *device = device_of(contact, peer.device);
    if (device == NULL || now_of(contact) - device->repaired < REPAIR_REST || !fetch_bundle(device))
        return FALSE;
    device->repaired = now_of(contact);
    device->broken = TRUE;
    return TRUE;
}

gboolean contacts_afford(Contacts *contacts, const char *jid)
{
    return afford(contact_of(contacts, jid));
}

Contacts *contacts_new(Account *account, KeyStore *store, ContactsRepaired *repaired, void *data)
{
    Contacts *contacts = g_new(Contacts, 1);

    *contacts = (Contacts){account,
                           store,
                           repaired,
                           data,
                           g_hash_table_new_full(g_str_hash, g_str_equal, NULL, contact_free),
                           0};
    return contacts;
}

void contacts_free(Contacts *contacts)
{
    g_hash_table_unref(contacts->by_jid);
    g_free(contacts);
}
