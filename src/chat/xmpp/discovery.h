/* What the bot tells other clients about itself: its features (XEP-0030, XEP-0115), its version,
 * and that it is there when they ping it. */
#pragma once

#include "chat/xmpp/stanza.h"

/* Appends the hash of the bot's features, which goes into each available presence. */
void discovery_append_capabilities(GString *out);

/* Answers an iq of type get or set. */
void discovery_append_answer(GString *out, Stanza *request);
