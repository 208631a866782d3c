/* The addresses under which the host knows channels and private chats. */
#pragma once

#include "chat/irc/channels.h"

/* A nick is the same person in every channel and in private. */
#define IRC_REALM "network"

/* Each is to be freed. A private chat goes by an identity, never a nick: that may change hands. */
char *irc_place_of_channel(const IrcSession *session, const IrcChannel *channel);
char *irc_place_of_name(const IrcSession *session, const char *channel);
char *irc_place_of_person(const char *identity);

/* What the host is told of a channel with this address, which is borrowed. */
ChatPlace irc_channel_as_place(const IrcChannel *channel, const char *address);

gboolean irc_place_is_channel(const char *place);
/* Each is NULL for a place of the other kind, and for one that is out of the bot's sight. */
IrcChannel *irc_place_channel(const IrcSession *session, const char *place);
IrcPerson *irc_place_person(const IrcSession *session, const char *place);
