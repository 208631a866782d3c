/* Reading stanzas, where any part may be missing, and writing XML. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <strophe.h>

#define NS_CAPS "http://jabber.org/protocol/caps"
#define NS_CONFERENCE "jabber:x:conference"
#define NS_CORRECT "urn:xmpp:message-correct:0"
#define NS_DATA "jabber:x:data"
#define NS_DELAY "urn:xmpp:delay"
#define NS_DISCO_INFO "http://jabber.org/protocol/disco#info"
#define NS_DISCO_ITEMS "http://jabber.org/protocol/disco#items"
#define NS_EME "urn:xmpp:eme:0"
#define NS_FALLBACK "urn:xmpp:fallback:0"
#define NS_FORWARD "urn:xmpp:forward:0"
#define NS_HINTS "urn:xmpp:hints"
#define NS_JSON "urn:xmpp:json:0"
#define NS_MAM "urn:xmpp:mam:2"
#define NS_MUC "http://jabber.org/protocol/muc"
#define NS_MUC_OWNER NS_MUC "#owner"
#define NS_MUC_USER NS_MUC "#user"
#define NS_OCCUPANT_ID "urn:xmpp:occupant-id:0"
#define NS_OOB "jabber:x:oob"
#define NS_PING "urn:xmpp:ping"
#define NS_PUBSUB "http://jabber.org/protocol/pubsub"
#define NS_REACTIONS "urn:xmpp:reactions:0"
#define NS_REPLY "urn:xmpp:reply:0"
#define NS_RSM "http://jabber.org/protocol/rsm"
#define NS_SID "urn:xmpp:sid:0"
#define NS_STANZAS "urn:ietf:params:xml:ns:xmpp-stanzas"
#define NS_TIME "urn:xmpp:time"
#define NS_UPLOAD "urn:xmpp:http:upload:0"
#define NS_VERSION "jabber:iq:version"

#define XML_PING "<ping xmlns='" NS_PING "'/>"
#define XML_DISCO_INFO "<query xmlns='" NS_DISCO_INFO "'/>"

typedef xmpp_stanza_t Stanza;

/* These accept a NULL stanza, and a NULL name or namespace matches any. */
Stanza *stanza_child(Stanza *parent, const char *name, const char *ns);
Stanza *stanza_sibling(Stanza *child, const char *name, const char *ns);
const char *stanza_attribute(Stanza *stanza, const char *name);
gboolean stanza_has(Stanza *stanza, const char *attribute, const char *value);
/* The first child of that name with that attribute. */
Stanza *stanza_child_with(Stanza *parent, const char *name, const char *attribute,
                          const char *value);
/* To be freed. NULL for a NULL stanza. */
char *stanza_text(Stanza *stanza);

/* The name of an error's condition; "" if the stanza is no error. */
const char *stanza_condition(Stanza *stanza);

/* Whether an error says that another server could not be reached. */
gboolean stanza_is_unreachable(Stanza *stanza);

/* A time as XEP-0082 writes it; 0 for NULL and for any other text. */
int64_t stanza_parse_time(const char *stamp);

/* The time in a stanza's delay element, or 0. */
int64_t stanza_delay(Stanza *stanza);

/* The id that the archive at `by` gave a message, or NULL. */
const char *stanza_archive_id(Stanza *message, const char *by);

/* Whether a disco#info result lists a feature. */
gboolean stanza_offers(Stanza *result, const char *feature);

/* Whether an account's disco#info result says that it can publish (XEP-0163). */
gboolean stanza_offers_pep(Stanza *result);

/* Appends XML, in which every argument is escaped. */
void xml_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* For what users wrote: also drops the characters that would end the stream. */
void xml_append_text(GString *out, const char *text);
