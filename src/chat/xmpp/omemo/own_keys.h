/* Our own device's keys: making them, and replacing those that are spent or old. */
#pragma once

#include "chat/xmpp/omemo/vault.h"
#include "chat/xmpp/omemo/wire.h"

void own_keys_renew(Vault *vault);

/* Each is to be freed, and is NULL if there are no keys. */
Bundle *own_keys_bundle(Vault *vault);
char *own_keys_fingerprint(Vault *vault);
