/* Keeps our bundle and our entry in the account's device list on the server. */
#pragma once

#include "chat/xmpp/account.h"
#include "chat/xmpp/omemo/key_store.h"

typedef struct Publisher Publisher;

Publisher *publisher_start(Account *account, KeyStore *store);
void publisher_free(Publisher *publisher);

/* A key may have been spent, or the list changed by another client: look soon. */
void publisher_review(Publisher *publisher);
