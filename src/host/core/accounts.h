/* The bot's accounts: which chat serves a place, and what its network can do. */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"
#include "model/place.h"

/* NULL if this process does not serve the account. */
Chat *accounts_find(const Core *core, const char *account);

/* Whether the place's network has any of these ChatTraits. */
gboolean accounts_can(const Core *core, const Place *place, unsigned traits);

/* Whether the place is a person's side of the web board. */
gboolean accounts_is_page(const Core *core, const Place *place);

/* The time up to which all that was said in the place has been handed over. 0 if that is unknown.
 */
int64_t accounts_heard_until(const Core *core, const Place *place);

gboolean accounts_is_online(const Core *core, Chat *chat);
