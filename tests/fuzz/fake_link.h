/* Stands in for chat/xmpp/link.c, for one account. It requires well-formed XML of the bot. */
#pragma once

#include <glib.h>

/* Reports that the link is up, or down, if that is due. Returns whether it was. */
gboolean fake_link_step(void);
void fake_link_drop(void);

/* Hands over a stanza, if it is one. If `part` is not NULL, it answers the newest open request
 * whose XML has that in it.
 *
 * $QUERY stands for the id of the last query of an archive. $DEVICE, $BUNDLE, $KEY, $IV and
 * $PAYLOAD are the bot's own, as it last sent them: a peer that plays them back has valid OMEMO. */
void fake_link_receive(const char *part, const char *xml);
