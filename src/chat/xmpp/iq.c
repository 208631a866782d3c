#include "chat/xmpp/iq.h"

#include "chat/xmpp/jid.h"

struct Iqs {
    Link *link;
    const Options *options;
    World *world;
    GHashTable *open; /* id -> Query */
};

typedef struct {
    Iqs *iqs;
    char *id;
    Jid to;
    IqDone *done;
    void *data;
    guint deadline;
} Query;

static void request_free(gpointer data)
{
    Query *request = data;

    g_clear_handle_id(&request->deadline, g_source_remove);
    jid_clear(&request->to);
    g_free(request->id);
    g_free(request);
}

static void finish(Query *request, Stanza *reply)
{
    IqDone *done = request->done;
    void *data = request->data;

    g_hash_table_remove(request->iqs->open, request->id);
    done(data, reply);
}

static gboolean on_deadline(gpointer data)
{
    Query *request = data;

    request->deadline = 0;
    finish(request, NULL);
    return G_SOURCE_REMOVE;
}

Iqs *iq_new(Link *link, const Options *options, World *world)
{
    Iqs *iqs = g_new(Iqs, 1);

    *iqs = (Iqs){link, options, world,
                 g_hash_table_new_full(g_str_hash, g_str_equal, NULL, request_free)};
    return iqs;
}

void iq_free(Iqs *iqs)
{
    g_hash_table_unref(iqs->open);
    g_free(iqs);
}

void iq_append(Iqs *iqs, GString *out, const char *type, const char *to, const char *payload,
               IqDone *done, void *data)
{
    Query *request = g_new(Query, 1);

    if (to == NULL)
        to = iqs->options->jid;
    *request = (Query){iqs, world_token(iqs->world), jid_parse(to), done, data, 0};
    request->deadline = g_timeout_add(iqs->options->timeout_seconds * 1000, on_deadline, request);
    g_hash_table_replace(iqs->open, request->id, request);
    xml_append(out, "<iq type='%s' id='%s' to='%s'>", type, request->id, to);
    g_string_append(g_string_append(out, payload), "</iq>");
}

void iq_send(Iqs *iqs, const char *type, const char *to, const char *payload, IqDone *done,
             void *data)
{
    g_autoptr(GString) xml = g_string_new(NULL);

    iq_append(iqs, xml, type, to, payload, done, data);
    link_send(iqs->link, xml->str);
}

static gboolean is_like(gpointer id, gpointer value, gpointer data)
{
    const Query *request = value;
    const Query *pattern = data;

    (void)id;
    return request->data == pattern->data &&
           (pattern->done == NULL || request->done == pattern->done);
}

void iq_cancel_calls(Iqs *iqs, IqDone *done, void *data)
{
    if (iqs != NULL)
        g_hash_table_foreach_remove(iqs->open, is_like, &(Query){.done = done, .data = data});
}

void iq_cancel(Iqs *iqs, void *data)
{
    iq_cancel_calls(iqs, NULL, data);
}

gboolean iq_is_open(const Iqs *iqs, IqDone *done, void *data)
{
    return g_hash_table_find(iqs->open, is_like, &(Query){.done = done, .data = data}) != NULL;
}

gboolean iq_require_reply(Iqs *iqs, Stanza *reply)
{
    if (reply == NULL)
        link_abandon(iqs->link, "the server stopped answering");
    return reply != NULL;
}

void iq_take_reply(Iqs *iqs, Stanza *reply)
{
    const char *id = stanza_attribute(reply, "id");
    const char *sender = stanza_attribute(reply, "from");
    Query *request = id != NULL ? g_hash_table_lookup(iqs->open, id) : NULL;
    g_auto(Jid) from = jid_parse(sender);

    /* Only our own server can send a stanza with no sender. */
    if (request != NULL && (sender == NULL || (g_str_equal(from.bare, request->to.bare) &&
                                               (from.resource == NULL ||
                                                !g_strcmp0(from.resource, request->to.resource)))))
        finish(request, reply);
}
