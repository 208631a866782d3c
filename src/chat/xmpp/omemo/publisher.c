#include "chat/xmpp/omemo/publisher.h"

#include <string.h>

#include "base/log.h"
#include "chat/xmpp/omemo/own_keys.h"
#include "chat/xmpp/pep.h"

enum {
    /* A bundle is a second's allowance on a stock server, so the reply to a newcomer goes first. */
    REVIEW_SECONDS = 2,
    /* The wait doubles up to this while keys are being spent. A spent one still works meanwhile. */
    REVIEW_SECONDS_MAX = 64,
    RETRY_SECONDS = 60,
    ROUTINE_SECONDS = 3600,
};

/* A round renews the keys, and then mends the bundle and the list, in that order, if they differ
 * from what the server has. */
struct Publisher {
    Account *account;
    KeyStore *store;
    guint timer; /* 0 during a round. */
    guint review_seconds;
    gboolean review_is_due;
    gboolean has_announced;
    gboolean has_complained;

    /* The publication under way. */
    char *node;
    char *item;
    gboolean opened_up;
    void (*then)(Publisher *publisher);
};

static gboolean begin_round(gpointer data);

static void rest(Publisher *publisher, guint seconds)
{
    g_clear_handle_id(&publisher->timer, g_source_remove);
    publisher->timer = g_timeout_add_seconds(seconds, begin_round, publisher);
}

static void fail(Publisher *publisher, Stanza *reply)
{
    if (!publisher->has_complained)
        log_warning(
            "[%s] cannot publish the OMEMO keys (%s), so clients may refuse to write to the "
            "bot; check the server's PEP module (will keep trying)",
            publisher->account->options.title,
            reply != NULL ? stanza_condition(reply) : "no answer");
    publisher->has_complained = TRUE;
    rest(publisher, RETRY_SECONDS);
}

static void end_round(Publisher *publisher)
{
    if (!publisher->has_announced) {
        g_autofree char *fingerprint = own_keys_fingerprint(publisher->store);
        log_info("[%s] OMEMO fingerprint: %s", publisher->account->options.title,
                 fingerprint != NULL ? fingerprint : "none");
        pep_follow(publisher->account, NULL, NODE_LIST);
    }
    publisher->has_announced = TRUE;
    publisher->has_complained = FALSE;
    rest(publisher, publisher->review_is_due ? publisher->review_seconds : ROUTINE_SECONDS);
}

static void on_published(void *data, Stanza *reply);

static void on_opened_up(void *data, Stanza *reply G_GNUC_UNUSED)
{
    Publisher *publisher = data;

    pep_publish(publisher->account, publisher->node, PEP_ONLY_ITEM, publisher->item, on_published,
                publisher);
}

static void on_published(void *data, Stanza *reply)
{
    Publisher *publisher = data;

    if (stanza_has(reply, "type", "result")) {
        publisher->then(publisher);
    } else if (strcmp(stanza_condition(reply), "conflict") == 0 && !publisher->opened_up) {
        publisher->opened_up = TRUE;
        pep_open_up(publisher->account, publisher->node, on_opened_up, publisher);
    } else {
        fail(publisher, reply);
    }
}

/* Takes over both strings. */
static void publish(Publisher *publisher, char *node, char *item, void (*then)(Publisher *))
{
    g_free(publisher->node);
    g_free(publisher->item);
    publisher->node = node;
    publisher->item = item;
    publisher->opened_up = FALSE;
    publisher->then = then;
    pep_publish(publisher->account, node, PEP_ONLY_ITEM, item, on_published, publisher);
}

/* Servers differ in the error that they give for a node that has never existed. */
static gboolean is_answer(Stanza *reply)
{
    return reply != NULL && !stanza_has(stanza_child(reply, "error", NULL), "type", "wait");
}

static void on_list(void *data, Stanza *reply)
{
    Publisher *publisher = data;
    g_autoptr(GArray) devices = wire_read_list(pep_items(reply));
    uint32_t device = key_store_get_number(publisher->store, OWN_DEVICE);

    if (!is_answer(reply))
        fail(publisher, reply);
    else if (wire_lists(devices, device))
        end_round(publisher);
    else
        publish(publisher, g_strdup(NODE_LIST),
                wire_write_list(g_array_append_val(devices, device)), end_round);
}

static void check_list(Publisher *publisher)
{
    pep_fetch(publisher->account, NULL, NODE_LIST, on_list, publisher);
}

static void after_bundle(Publisher *publisher)
{
    if (publisher->has_announced)
        publisher->review_seconds = MIN(2 * publisher->review_seconds, REVIEW_SECONDS_MAX);
    check_list(publisher);
}

static char *own_node(const Publisher *publisher)
{
    return wire_bundle_node(key_store_get_number(publisher->store, OWN_DEVICE));
}

static void on_bundle(void *data, Stanza *reply)
{
    Publisher *publisher = data;
    g_autoptr(Bundle) held = wire_read_bundle(pep_items(reply));
    g_autoptr(Bundle) ours = own_keys_bundle(publisher->store);
    g_autofree char *held_xml = held != NULL ? wire_write_bundle(held) : NULL;
    g_autofree char *our_xml = ours != NULL ? wire_write_bundle(ours) : NULL;

    if (!is_answer(reply) || ours == NULL)
        fail(publisher, reply);
    else if (g_strcmp0(held_xml, our_xml) == 0)
        check_list(publisher);
    else
        publish(publisher, own_node(publisher), g_steal_pointer(&our_xml), after_bundle);
}

/* If the new keys cannot be committed, the request is never sent, and the round fails. */
static gboolean begin_round(gpointer data)
{
    Publisher *publisher = data;

    publisher->timer = 0;
    if (!publisher->review_is_due)
        publisher->review_seconds = REVIEW_SECONDS;
    publisher->review_is_due = FALSE;
    own_keys_renew(publisher->store);

    g_autofree char *node = own_node(publisher);
    pep_fetch(publisher->account, NULL, node, on_bundle, publisher);
    return G_SOURCE_REMOVE;
}

void publisher_review(Publisher *publisher)
{
    if (publisher->timer != 0 && !publisher->review_is_due)
        rest(publisher, publisher->review_seconds);
    publisher->review_is_due = TRUE;
}

Publisher *publisher_start(Account *account, KeyStore *store)
{
    Publisher *publisher = g_new0(Publisher, 1);

    publisher->account = account;
    publisher->store = store;
    begin_round(publisher);
    return publisher;
}

void publisher_free(Publisher *publisher)
{
    iq_cancel(publisher->account->iqs, publisher);
    g_clear_handle_id(&publisher->timer, g_source_remove);
    g_free(publisher->node);
    g_free(publisher->item);
    g_free(publisher);
}
