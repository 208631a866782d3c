#include "config.h"

#include "chat/xmpp/discovery.h"

/* Sorted, as the capabilities hash requires. */
static const char *const features[] = {NS_CAPS,    NS_DISCO_INFO, NS_DISCO_ITEMS, NS_MUC,
                                       NS_VERSION, NS_CONFERENCE, NS_JSON,        NS_CORRECT,
                                       NS_PING,    NS_REACTIONS,  NS_REPLY};

static char *capabilities_hash(void)
{
    g_autoptr(GString) text = g_string_new("client/bot//" PACKAGE_NAME "<");
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    guint8 digest[20];
    gsize length = sizeof digest;

    for (gsize i = 0; i < G_N_ELEMENTS(features); i++)
        g_string_append_printf(text, "%s<", features[i]);
    g_checksum_update(checksum, (const guchar *)text->str, (gssize)text->len);
    g_checksum_get_digest(checksum, digest, &length);
    return g_base64_encode(digest, length);
}

void discovery_append_capabilities(GString *out)
{
    g_autofree char *hash = capabilities_hash();

    xml_append(out, "<c xmlns='" NS_CAPS "' hash='sha-1' node='urn:" PACKAGE_NAME "' ver='%s'/>",
               hash);
}

static void append_info(GString *out, const char *node)
{
    g_string_append(out, "<query xmlns='" NS_DISCO_INFO "'");
    if (node != NULL)
        xml_append(out, " node='%s'", node);
    g_string_append(out, "><identity category='client' type='bot' name='" PACKAGE_NAME "'/>");
    for (gsize i = 0; i < G_N_ELEMENTS(features); i++)
        xml_append(out, "<feature var='%s'/>", features[i]);
    g_string_append(out, "</query>");
}

/* FALSE for a request that we do not serve. */
static gboolean append_result(GString *out, Stanza *request)
{
    Stanza *info = stanza_child(request, "query", NS_DISCO_INFO);

    if (!stanza_has(request, "type", "get"))
        return stanza_child(request, "query", XMPP_NS_ROSTER) != NULL;
    if (info != NULL)
        append_info(out, stanza_attribute(info, "node"));
    else if (stanza_child(request, "query", NS_DISCO_ITEMS) != NULL)
        g_string_append(out, "<query xmlns='" NS_DISCO_ITEMS "'/>");
    else if (stanza_child(request, "query", NS_VERSION) != NULL)
        g_string_append(out, "<query xmlns='" NS_VERSION "'><name>" PACKAGE_NAME
                             "</name><version>" PACKAGE_VERSION "</version></query>");
    return out->len > 0 || stanza_child(request, "ping", NS_PING) != NULL;
}

void discovery_append_answer(GString *out, Stanza *request)
{
    enum {
        ECHO_BYTES_MAX = 4096
    };
    const char *id = stanza_attribute(request, "id");
    const char *from = stanza_attribute(request, "from");
    g_autoptr(GString) result = g_string_new(NULL);
    g_autoptr(GString) xml = g_string_new(NULL);
    gboolean served = append_result(result, request);

    if (id == NULL)
        return;
    xml_append(xml, "<iq type='%s' id='%s'", served ? "result" : "error", id);
    if (from != NULL)
        xml_append(xml, " to='%s'", from);
    g_string_append_printf(xml, ">%s</iq>",
                           served ? result->str
                                  : "<error type='cancel'><service-unavailable xmlns='" NS_STANZAS
                                    "'/></error>");

    /* An answer repeats the asker's id and node, and a huge one would use up our allowance. */
    if (xml->len <= ECHO_BYTES_MAX)
        g_string_append(out, xml->str);
}
