#include "fake_link.h"

#include <string.h>

#include "chat/xmpp/omemo.h"
#include "chat/xmpp/stream/expat_guard.h"
#include "chat/xmpp/stream/framer.h"
#include "chat/xmpp/stream/link.h"
#include "fuzz.h"

struct Link {
    const LinkHandler *handler;
    void *data;
    xmpp_ctx_t *context;
    GPtrArray *requests; /* The id of each, a space, and its XML. */
    GHashTable *said;    /* A $NAME -> what it stands for. */
    gboolean up;
    gboolean down;
};

static Link *the_link;

Link *link_open(const Options *options G_GNUC_UNUSED, const char *resource G_GNUC_UNUSED,
                const LinkHandler *handler, void *data)
{
    REQUIRE(the_link == NULL && expat_guard_works());
    the_link = g_new(Link, 1);
    *the_link = (Link){.handler = handler,
                       .data = data,
                       .context = xmpp_ctx_new(NULL, NULL),
                       .requests = g_ptr_array_new_with_free_func(g_free),
                       .said = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free)};
    return the_link;
}

void link_free(Link *link)
{
    xmpp_ctx_free(link->context);
    g_ptr_array_unref(link->requests);
    g_hash_table_unref(link->said);
    g_free(link);
    the_link = NULL;
}

/* The stanzas are the children of the result. NULL unless all are well formed. */
static Stanza *parse(const Link *link, const char *xml)
{
    g_autofree char *all = g_strconcat("<all xmlns='jabber:client'>", xml, "</all>", NULL);

    /* That would make two results, of which libstrophe frees one. */
    return strstr(xml, "</all") == NULL ? xmpp_stanza_new_from_string(link->context, all) : NULL;
}

static void note_request(Link *link, Stanza *iq)
{
    char *xml = NULL;
    size_t length = 0;

    REQUIRE(xmpp_stanza_to_text(iq, &xml, &length) == XMPP_EOK);
    g_ptr_array_add(link->requests, g_strconcat(stanza_attribute(iq, "id"), " ", xml, NULL));
    xmpp_free(link->context, xml);
}

static void note_names(Link *link, const char *xml)
{
    static const char *const between[][3] = {
        {"$QUERY", "queryid='", "'"},
        {"$DEVICE", "<publish node='" NS_OMEMO ".bundles:", "'"},
        {"$BUNDLE", "<bundle xmlns='" NS_OMEMO "'>", "</bundle>"},
        {"$KEY", " prekey='true'>", "</key>"},
        {"$IV", "<iv>", "</iv>"},
        {"$PAYLOAD", "<payload>", "</payload>"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(between); i++) {
        const char *before = strstr(xml, between[i][1]);
        const char *start = before != NULL ? before + strlen(between[i][1]) : NULL;
        const char *end = start != NULL ? strstr(start, between[i][2]) : NULL;
        if (end != NULL)
            g_hash_table_insert(link->said, (char *)between[i][0],
                                g_strndup(start, (gsize)(end - start)));
    }
}

static void expand(gpointer name, gpointer value, gpointer text)
{
    g_string_replace(text, name, value, 1);
}

void link_send(Link *link, const char *xml)
{
    Stanza *all = parse(link, xml);

    REQUIRE_OF(xml, link->up && all != NULL);
    for (Stanza *iq = stanza_child(all, "iq", NULL); iq != NULL;
         iq = stanza_sibling(iq, "iq", NULL)) {
        if (stanza_has(iq, "type", "get") || stanza_has(iq, "type", "set"))
            note_request(link, iq);
    }
    note_names(link, xml);
    xmpp_stanza_release(all);
}

void link_abandon(Link *link, const char *fault G_GNUC_UNUSED)
{
    link->down = TRUE;
}

void fake_link_drop(void)
{
    if (the_link != NULL)
        the_link->down = TRUE;
}

gboolean fake_link_step(void)
{
    Link *link = the_link;

    if (link == NULL || (link->up && !link->down))
        return FALSE;
    link->up = TRUE;
    if (link->down)
        link->handler->down(link->data, "the connection was lost", FALSE);
    else
        link->handler->up(link->data);
    return TRUE;
}

static void address_to_request(Link *link, Stanza *stanza, const char *part)
{
    for (guint i = link->requests->len; i-- > 0;) {
        if (strstr(link->requests->pdata[i], part) == NULL)
            continue;

        g_autofree char *request = g_ptr_array_steal_index(link->requests, i);
        request[strcspn(request, " ")] = '\0';
        xmpp_stanza_set_id(stanza, request);
        return;
    }
}

/* The first stanza, as a real link would cut it out; or NULL. */
static char *frame(const char *xml)
{
    g_autoptr(Framer) framer = framer_new();
    g_autofree char *stream = g_strconcat("<stream>", xml, NULL);
    const char *at = stream;
    const char *end = stream + strlen(stream);

    REQUIRE(framer_next(framer, &at, end) == FRAME_OPENING);
    return framer_next(framer, &at, end) == FRAME_STANZA ? g_strdup(framer_text(framer)->str)
                                                         : NULL;
}

static void on_start(void *last, const char *name, const char **attributes G_GNUC_UNUSED)
{
    g_string_assign(last, name);
}

static void on_end(void *last G_GNUC_UNUSED, const char *name G_GNUC_UNUSED)
{
}

static void on_text(void *last G_GNUC_UNUSED, const char *text G_GNUC_UNUSED, int length)
{
    REQUIRE(length > 0);
}

static gboolean spares_the_next(const char *stanza)
{
    g_autoptr(XmlStream) stream = xml_stream_new();
    g_autoptr(GString) last = g_string_new(NULL);
    g_autofree char *xml = g_strconcat("<stream>", stanza, "<next/></stream>", NULL);
    XmlHandlers handlers = {on_start, on_end, on_text, last};

    return xml_stream_feed(stream, xml, strlen(xml), &handlers) == STREAM_CLOSED &&
           strcmp(last->str, "next") == 0;
}

void fake_link_receive(const char *part, const char *xml)
{
    Link *link = the_link;

    if (link == NULL)
        return;

    g_autoptr(GString) text = g_string_new(xml);
    g_hash_table_foreach(link->said, expand, text);

    g_autofree char *framed = frame(text->str);
    REQUIRE_OF(text->str, framed == NULL || spares_the_next(framed));
    Stanza *all = framed != NULL ? parse(link, framed) : NULL;
    Stanza *first = stanza_child(all, NULL, NULL);
    /* A stanza from a real link has no parent. */
    Stanza *stanza = first != NULL ? xmpp_stanza_copy(first) : NULL;
    g_clear_pointer(&all, xmpp_stanza_release);
    if (stanza != NULL && part != NULL)
        address_to_request(link, stanza, part);
    if (stanza != NULL)
        link->handler->stanza(link->data, stanza);
    g_clear_pointer(&stanza, xmpp_stanza_release);
}
