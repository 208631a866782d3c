/* A channel's lists of bans (+b), exceptions (+e) and quiets (+q), and whom they apply to. */
#pragma once

#include "chat/irc/channels.h"

/* Those of the three lists that the server has, as the letters with which to ask for them. To be
 * freed. */
char *irc_bans_letters(const IrcSupport *support);

/* Takes an entry of a list, or a change to one. Returns whether `mode` is one of the three. */
gboolean irc_bans_take(const IrcSupport *support, IrcChannel *channel, char mode, gboolean adding,
                       const char *mask);

/* Remembers how someone who has just spoken would be matched, for when they are out of sight. */
void irc_bans_note_speaker(IrcSession *session, const char *identity, const IrcMessage *message);

gboolean irc_bans_cover(const IrcSession *session, const IrcChannel *channel, const char *identity);

/* Whether a ban or a quiet seems to apply to the bot. The server may know it by other hosts too. */
gboolean irc_bans_cover_bot(const IrcSession *session, const IrcChannel *channel);
