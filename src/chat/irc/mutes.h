/* Whether the bot may speak in a channel, when to try again if not, and who has silenced it.
 *
 * The modes show the common ways of muting. Servers have many more, which only a refusal shows. */
#pragma once

#include "chat/irc/channels.h"

/* Whether a message may be sent to the channel now. */
gboolean irc_mutes_may_try(const IrcSession *session, const IrcChannel *channel);

/* Whether the channel's modes, as far as the bot understands them, keep it from speaking. */
gboolean irc_mutes_seems_muted(const IrcSession *session, const IrcChannel *channel);

/* The bot has joined, and knows the channel's modes. */
void irc_mutes_joined(IrcSession *session, IrcChannel *channel);

/* The modes have changed. `seemed_muted` is from before that, and `identity` is that of whoever
 * changed them, or NULL. */
void irc_mutes_modes_changed(IrcSession *session, IrcChannel *channel, gboolean seemed_muted,
                             const char *identity);

/* The channel has refused even a harmless line, with these words. If its modes have changed
 * meanwhile, the mute `may_be_over` already. */
void irc_mutes_refused(IrcSession *session, IrcChannel *channel, const char *reason,
                       gboolean may_be_over);
/* It has taken a line. */
void irc_mutes_heard(IrcSession *session, IrcChannel *channel);

void irc_mutes_tick(IrcSession *session);
