/* What the bot says about itself: its presence, and its answers to others' requests. */
#pragma once

#include "chat/xmpp/stanza.h"

/* The children that each of our available presences has. */
void service_append_presence(GString *out);

/* Answers an iq of type get or set. */
void service_append_answer(GString *out, Stanza *request);
