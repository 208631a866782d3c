#include "chat/xmpp/pep.h"

#include <string.h>

#define OPEN_FORM(kind) \
    "<x xmlns='" NS_DATA "' type='submit'><field var='FORM_TYPE' type='hidden'><value>" NS_PUBSUB \
    "#" kind "</value></field><field var='pubsub#access_model'><value>open</value></field></x>"

static void request(Account *account, const char *type, const char *jid, GString *payload,
                    IqDone *done, void *data)
{
    if (jid != NULL) {
        iq_send(account->iqs, type, jid, payload->str, done, data);
    } else {
        iq_append(account->iqs, account->prepared, type, jid, payload->str, done, data);
        chat_wake(&account->context);
    }
    g_string_free(payload, TRUE);
}

void pep_fetch(Account *account, const char *jid, const char *node, IqDone *done, void *data)
{
    GString *xml = g_string_new(NULL);

    xml_append(xml, "<pubsub xmlns='" NS_PUBSUB "'><items node='%s' max_items='1'/></pubsub>",
               node);
    request(account, "get", jid, xml, done, data);
}

static void ignore(void *data G_GNUC_UNUSED, Stanza *reply G_GNUC_UNUSED)
{
}

void pep_follow(Account *account, const char *jid, const char *node)
{
    GString *xml = g_string_new(NULL);

    xml_append(xml, "<pubsub xmlns='" NS_PUBSUB "'><subscribe node='%s' jid='%s'/></pubsub>", node,
               account->options.jid);
    request(account, "set", jid, xml, ignore, NULL);
}

void pep_publish(Account *account, const char *node, const char *id, const char *item, IqDone *done,
                 void *data)
{
    GString *xml = g_string_new(NULL);

    xml_append(xml, "<pubsub xmlns='" NS_PUBSUB "'><publish node='%s'><item id='%s'>", node, id);
    g_string_append(xml, item);
    g_string_append(xml, "</item></publish><publish-options>" OPEN_FORM(
                             "publish-options") "</publish-options></pubsub>");
    request(account, "set", NULL, xml, done, data);
}

void pep_open_up(Account *account, const char *node, IqDone *done, void *data)
{
    GString *xml = g_string_new(NULL);

    xml_append(xml, "<pubsub xmlns='" NS_PUBSUB "#owner'><configure node='%s'>", node);
    g_string_append(xml, OPEN_FORM("node_config") "</configure></pubsub>");
    request(account, "set", NULL, xml, done, data);
}

Stanza *pep_items(Stanza *reply)
{
    return stanza_has(reply, "type", "result")
               ? stanza_child(stanza_child(reply, "pubsub", NS_PUBSUB), "items", NULL)
               : NULL;
}

gboolean pep_is_conclusive(Stanza *reply)
{
    return stanza_has(reply, "type", "result") ||
           strcmp(stanza_condition(reply), "item-not-found") == 0;
}
