/* XMPP addresses. */
#pragma once

#include <glib.h>

typedef struct {
    char *bare;     /* In lower case. Never NULL. */
    char *resource; /* A nick, in a room. NULL if there is none. */
} Jid;

/* NULL gives an empty address. */
Jid jid_parse(const char *text);
void jid_clear(Jid *jid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Jid, jid_clear)

/* Whether the text has the form local@domain, and nothing more. */
gboolean jid_is_account(const char *text);

const char *jid_domain(const char *bare);
gboolean jid_is_subdomain(const char *domain, const char *parent);

/* Both are to be freed. */
char *jid_local(const char *bare);
char *jid_identity(const char *bare);
/* The address in an identity that jid_identity() has made, borrowed; NULL for any other. */
const char *jid_of_identity(const char *identity);
