#include "chat/xmpp/stanza.h"

#include <string.h>

#include "base/text.h"

static Stanza *find(Stanza *stanza, const char *name, const char *ns)
{
    for (; stanza != NULL; stanza = xmpp_stanza_get_next(stanza)) {
        if (xmpp_stanza_is_tag(stanza) &&
            (name == NULL || strcmp(xmpp_stanza_get_name(stanza), name) == 0) &&
            (ns == NULL || g_strcmp0(xmpp_stanza_get_ns(stanza), ns) == 0))
            return stanza;
    }
    return NULL;
}

Stanza *stanza_child(Stanza *parent, const char *name, const char *ns)
{
    return parent != NULL ? find(xmpp_stanza_get_children(parent), name, ns) : NULL;
}

Stanza *stanza_sibling(Stanza *child, const char *name, const char *ns)
{
    return child != NULL ? find(xmpp_stanza_get_next(child), name, ns) : NULL;
}

const char *stanza_attribute(Stanza *stanza, const char *name)
{
    return stanza != NULL ? xmpp_stanza_get_attribute(stanza, name) : NULL;
}

gboolean stanza_has(Stanza *stanza, const char *attribute, const char *value)
{
    return g_strcmp0(stanza_attribute(stanza, attribute), value) == 0;
}

Stanza *stanza_child_with(Stanza *parent, const char *name, const char *attribute,
                          const char *value)
{
    Stanza *child = stanza_child(parent, name, NULL);

    while (child != NULL && !stanza_has(child, attribute, value))
        child = stanza_sibling(child, name, NULL);
    return child;
}

char *stanza_text(Stanza *stanza)
{
    if (stanza == NULL)
        return NULL;

    GString *text = g_string_new(NULL);
    for (Stanza *child = xmpp_stanza_get_children(stanza); child != NULL;
         child = xmpp_stanza_get_next(child)) {
        if (xmpp_stanza_is_text(child))
            g_string_append(text, xmpp_stanza_get_text_ptr(child));
    }
    return g_string_free(text, FALSE);
}

const char *stanza_condition(Stanza *stanza)
{
    if (!stanza_has(stanza, "type", "error"))
        return "";

    Stanza *condition = stanza_child(stanza_child(stanza, "error", NULL), NULL, NS_STANZAS);
    if (condition != NULL && strcmp(xmpp_stanza_get_name(condition), "text") == 0)
        condition = stanza_sibling(condition, NULL, NS_STANZAS);
    return condition != NULL ? xmpp_stanza_get_name(condition) : "undefined-condition";
}

gboolean stanza_is_unreachable(Stanza *stanza)
{
    return g_str_has_prefix(stanza_condition(stanza), "remote-server-");
}

int64_t stanza_parse_time(const char *stamp)
{
    g_autoptr(GDateTime) time = stamp != NULL ? g_date_time_new_from_iso8601(stamp, NULL) : NULL;

    if (time == NULL)
        return 0;
    return MAX(1, g_date_time_to_unix(time) * 1000 + g_date_time_get_microsecond(time) / 1000);
}

int64_t stanza_delay(Stanza *stanza)
{
    return stanza_parse_time(stanza_attribute(stanza_child(stanza, "delay", NS_DELAY), "stamp"));
}

const char *stanza_archive_id(Stanza *message, const char *by)
{
    Stanza *id = stanza_child(message, "stanza-id", NS_SID);

    while (id != NULL && !stanza_has(id, "by", by))
        id = stanza_sibling(id, "stanza-id", NS_SID);
    return stanza_attribute(id, "id");
}

gboolean stanza_offers(Stanza *result, const char *feature)
{
    return stanza_has(result, "type", "result") &&
           stanza_child_with(stanza_child(result, "query", NS_DISCO_INFO), "feature", "var",
                             feature);
}

gboolean stanza_offers_pep(Stanza *result)
{
    return stanza_child_with(stanza_child(result, "query", NS_DISCO_INFO), "identity", "type",
                             "pep") != NULL;
}

void xml_append(GString *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *xml = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, xml);
}

void xml_append_text(GString *out, const char *text)
{
    g_autofree char *clean = text_clean(text);

    /* Quotes are left alone: they are safe here, and a server's allowance is counted in bytes. */
    for (const char *at = clean; *at != '\0'; at++) {
        gsize plain = strcspn(at, "<>&");
        g_string_append_len(out, at, (gssize)plain);
        at += plain;
        if (*at == '\0')
            break;
        g_string_append(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
    }
}
