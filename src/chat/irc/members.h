/* Who is in a channel, with which rank, and the modes that matter to the bot. */
#pragma once

#include "chat/irc/channels.h"

/* Marks the answers to the bot's own WHO. */
#define IRC_WHO_TOKEN "81"

void irc_members_add(IrcChannel *channel, IrcPerson *person);
/* Each may free the people concerned. */
void irc_members_remove(IrcSession *session, IrcChannel *channel, const char *nick);
void irc_members_clear(IrcSession *session, IrcChannel *channel);
/* Takes someone who is about to be forgotten out of every channel. */
void irc_members_drop(IrcSession *session, const IrcPerson *person);

/* "@ann +bob carol" */
void irc_members_take_names(IrcSession *session, IrcChannel *channel, const char *names);
/* The modes are the parameter at `first`, and their values follow. */
void irc_members_take_modes(IrcSession *session, IrcChannel *channel, const IrcMessage *message,
                            int first);

gboolean irc_members_has(const IrcChannel *channel, const IrcPerson *person);
gboolean irc_members_may_moderate(const IrcSession *session, const IrcChannel *channel,
                                  const IrcPerson *person);
