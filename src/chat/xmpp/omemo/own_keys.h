/* Our own device's keys: making them, and replacing those that are spent or old. */
#pragma once

#include "chat/xmpp/omemo/key_store.h"
#include "chat/xmpp/omemo/wire.h"

void own_keys_renew(KeyStore *store);

/* Each is to be freed, and is NULL if there are no keys. */
Bundle *own_keys_bundle(KeyStore *store);
char *own_keys_fingerprint(KeyStore *store);
