/* Puts the parts of OMEMO together, and seals and opens messages. */
#include "chat/xmpp/omemo.h"

#include <inttypes.h>
#include <string.h>

#include "base/log.h"
#include "chat/xmpp/omemo/contacts.h"
#include "chat/xmpp/omemo/own_keys.h"
#include "chat/xmpp/omemo/primitives.h"
#include "chat/xmpp/omemo/publisher.h"

#define UNUSED_LIFE (400 * DAY)
#define LAST_PRUNED "last-pruned"

enum {
    /* What fits in the 256 KiB that servers allow a stanza. */
    KEYS_MAX = 800,
    /* Two people's devices may have one id, but not many people's. */
    NAMESAKES_MAX = 4,
    /* XEP-0384: so many messages without an answer call for an empty one, to turn the ratchet. */
    HEARTBEAT = 53,
    PRUNE_CHECK_SECONDS = 3600,
};

struct Omemo {
    Account *account;
    KeyStore store;
    Publisher *publisher;
    Contacts *contacts;
    guint timer;
};

static void append_key(Omemo *omemo, GString *out, Peer peer, const Payload *payload)
{
    WrappedKey key = sessions_wrap(&omemo->store, peer, payload->secret);

    if (key.bytes == NULL)
        return;
    g_string_append_printf(out, "<key rid='%" PRIu32 "'%s>", peer.device,
                           key.opens_session ? " prekey='true'" : "");
    wire_close_with(out, key.bytes, "key");
    g_bytes_unref(key.bytes);
}

/* With an empty text, the element carries only keys. */
static gboolean seal(Omemo *omemo, const Peer *peers, guint count, const char *text, GString *out)
{
    g_auto(Payload) payload = {0};
    g_autoptr(GString) keys = g_string_new(NULL);

    if (count > KEYS_MAX || !payload_encrypt(&payload, text, omemo->store.world))
        return FALSE;
    for (guint i = 0; i < count; i++)
        append_key(omemo, keys, peers[i], &payload);
    if (keys->len == 0)
        return FALSE;
    g_string_append_printf(out, "<encrypted xmlns='" NS_OMEMO "'><header sid='%" PRIu32 "'>%s<iv>",
                           key_store_get_number(&omemo->store, OWN_DEVICE), keys->str);
    wire_close_with(out, payload.iv, "iv");
    g_string_append(out, "</header>");
    if (*text != '\0')
        wire_close_with(g_string_append(out, "<payload>"), payload.ciphertext, "payload");
    g_string_append(out, "</encrypted><store xmlns='" NS_HINTS "'/>");
    return TRUE;
}

gboolean omemo_seal(Omemo *omemo, const GPtrArray *jids, const char *text, GString *out)
{
    g_autoptr(GArray) peers = g_array_new(FALSE, FALSE, sizeof(Peer));

    for (guint i = 0; i < jids->len; i++) {
        g_autoptr(GArray) devices = contacts_devices(omemo->contacts, jids->pdata[i]);
        for (guint n = 0; n < devices->len; n++) {
            Peer peer = {jids->pdata[i], g_array_index(devices, uint32_t, n)};
            g_array_append_val(peers, peer);
        }
    }
    return seal(omemo, (const Peer *)(void *)peers->data, peers->len, text, out);
}

/* Clients show nothing of it, but go on with the session that it came by. */
static void send_empty(void *data, Peer peer)
{
    Omemo *omemo = data;
    g_autoptr(GString) element = g_string_new(NULL);
    g_autofree char *id = world_token(omemo->store.world);

    if (!seal(omemo, &peer, 1, "", element))
        return;
    xml_append(omemo->account->prepared, "<message type='chat' to='%s' id='%s'>", peer.jid, id);
    g_string_append_printf(omemo->account->prepared, "%s</message>", element->str);
}

static OmemoOpening take_secret(Omemo *omemo, Stanza *encrypted, Peer peer, gboolean opens_session,
                                Unwrapped unwrapped, char **text)
{
    Stanza *body = stanza_child(encrypted, "payload", NULL);
    g_auto(Payload) payload = {
        unwrapped.secret,
        wire_read_bytes(stanza_child(stanza_child(encrypted, "header", NULL), "iv", NULL)),
        wire_read_bytes(body)};

    if (opens_session)
        publisher_review(omemo->publisher);
    /* A client that has mended a session waits to hear that it worked. */
    if (((opens_session && body == NULL) || (unwrapped.unanswered + 1) % HEARTBEAT == 0) &&
        contacts_afford(omemo->contacts, peer.jid))
        send_empty(omemo, peer);
    chat_wake(&omemo->account->context);
    if (body == NULL)
        return OMEMO_NOTHING;
    *text = payload_decrypt(&payload);
    return *text != NULL ? OMEMO_OPENED : OMEMO_BROKEN;
}

OmemoOpening omemo_open(Omemo *omemo, Stanza *encrypted, const char *jid, gboolean vouched,
                        char **text)
{
    Stanza *header = stanza_child(encrypted, "header", NULL);
    Peer peer = {jid, wire_read_device(header, "sid")};
    uint32_t own = key_store_get_number(&omemo->store, OWN_DEVICE);
    int tried = 0;

    if (peer.device == 0)
        return OMEMO_BROKEN;
    for (Stanza *element = stanza_child(header, "key", NULL);
         element != NULL && tried < NAMESAKES_MAX; element = stanza_sibling(element, "key", NULL)) {
        if (wire_read_device(element, "rid") != own)
            continue;
        tried++;

        g_autoptr(GBytes) bytes = wire_read_bytes(element);
        WrappedKey key = {bytes, stanza_has(element, "prekey", "true") ||
                                     stanza_has(element, "prekey", "1")};
        Unwrapped unwrapped =
            bytes != NULL ? sessions_unwrap(&omemo->store, peer, key, vouched) : (Unwrapped){0};
        if (unwrapped.is_repeat)
            return OMEMO_NOTHING;
        if (unwrapped.secret == NULL)
            continue;
        /* Or a lost phone, taken off the list, could make itself a reader again through any room.
         */
        if (vouched)
            contacts_heard(omemo->contacts, peer);
        return take_secret(omemo, encrypted, peer, key.opens_session, unwrapped, text);
    }
    if (tried == 0)
        return OMEMO_NOT_FOR_US;
    if (contacts_repair(omemo->contacts, peer, vouched))
        log_warning("[%s] %s: cannot decrypt a message of device %" PRIu32
                    "; starting a new session",
                    omemo->account->options.title, jid, peer.device);
    return OMEMO_BROKEN;
}

void omemo_take_event(Omemo *omemo, const char *jid, Stanza *event)
{
    Stanza *change = stanza_child_with(event, NULL, "node", NODE_LIST);

    if (change == NULL)
        return;
    if (strcmp(jid, omemo->account->options.jid) == 0)
        publisher_review(omemo->publisher);
    else
        contacts_take_list(omemo->contacts, jid, change);
}

void omemo_learn(Omemo *omemo, const char *jid)
{
    contacts_learn(omemo->contacts, jid);
}

gboolean omemo_reach(Omemo *omemo, const char *jid)
{
    return contacts_reach(omemo->contacts, jid);
}

char *omemo_fingerprint(Omemo *omemo)
{
    return own_keys_fingerprint(&omemo->store);
}

/* The day is stored, since neither a connection nor the process need last for one. */
static gboolean prune(gpointer data)
{
    Omemo *omemo = data;
    uint32_t today = (uint32_t)(chat_now(&omemo->account->context) / DAY);

    if (key_store_get_number(&omemo->store, LAST_PRUNED) == today)
        return G_SOURCE_CONTINUE;
    key_store_put_number(&omemo->store, LAST_PRUNED, today);
    key_store_prune(&omemo->store, PREFIX_SESSION, UNUSED_LIFE);
    key_store_prune(&omemo->store, PREFIX_IDENTITY, UNUSED_LIFE);
    key_store_prune(&omemo->store, PREFIX_LIST, UNUSED_LIFE);
    chat_wake(&omemo->account->context);
    return G_SOURCE_CONTINUE;
}

Omemo *omemo_start(Account *account)
{
    Omemo *omemo = g_new(Omemo, 1);

    omemo->account = account;
    key_store_init(&omemo->store, &account->state, account->context.world);
    omemo->publisher = publisher_start(account, &omemo->store);
    omemo->contacts = contacts_new(account, &omemo->store, send_empty, omemo);
    omemo->timer = g_timeout_add_seconds(PRUNE_CHECK_SECONDS, prune, omemo);
    prune(omemo);
    return omemo;
}

void omemo_free(Omemo *omemo)
{
    g_source_remove(omemo->timer);
    contacts_free(omemo->contacts);
    publisher_free(omemo->publisher);
    key_store_clear(&omemo->store);
    g_free(omemo);
}
