/* Other people's devices: following their lists, and fetching bundles to start sessions from. */
#pragma once

#include "chat/xmpp/account.h"
#include "chat/xmpp/omemo/sessions.h"

typedef struct Contacts Contacts;

/* Called when a broken session has been replaced. */
typedef void ContactsRepaired(void *data, Peer peer);

Contacts *contacts_new(Account *account, KeyStore *store, ContactsRepaired *repaired, void *data);
void contacts_free(Contacts *contacts);

/* As omemo_learn() and omemo_reach(). */
void contacts_learn(Contacts *contacts, const char *jid);
gboolean contacts_reach(Contacts *contacts, const char *jid);

/* Of uint32_t; to be freed. */
GArray *contacts_devices(Contacts *contacts, const char *jid);

/* Takes the child of a pubsub event about the list. */
void contacts_take_list(Contacts *contacts, const char *jid, Stanza *items);

/* A device has sent a good message through its own server, so it is answered even if it is not
 * listed. */
void contacts_heard(Contacts *contacts, Peer peer);

/* A device has sent a bad one. Returns whether a repair has begun: one does at most once an hour.
 * `vouched` is as for omemo_open(). */
gboolean contacts_repair(Contacts *contacts, Peer peer, gboolean vouched);

/* Whether we may send one more stanza on this person's account. If so, it is counted. */
gboolean contacts_afford(Contacts *contacts, const char *jid);
