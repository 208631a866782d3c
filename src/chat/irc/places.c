#include "chat/irc/places.h"

#include <string.h>

#define ROOM "room:"
#define DIRECT "chat:"

char *irc_place_of_channel(const IrcSession *session, const IrcChannel *channel)
{
    return irc_place_of_name(session, channel->name);
}

char *irc_place_of_name(const IrcSession *session, const char *channel)
{
    g_autofree char *name = irc_support_fold(&session->support, channel);

    return g_strconcat(ROOM, name, NULL);
}

char *irc_place_of_person(const char *identity)
{
    return g_strconcat(DIRECT, identity, NULL);
}

ChatPlace irc_channel_as_place(const IrcChannel *channel, const char *address)
{
    return (ChatPlace){
        .address = address, .private = channel->invite_only || channel->keyed, .admitted = TRUE};
}

gboolean irc_place_is_channel(const char *place)
{
    return g_str_has_prefix(place, ROOM);
}

IrcChannel *irc_place_channel(const IrcSession *session, const char *place)
{
    return irc_place_is_channel(place) ? irc_channels_find(session, place + strlen(ROOM)) : NULL;
}

IrcPerson *irc_place_person(const IrcSession *session, const char *place)
{
    return g_str_has_prefix(place, DIRECT) ? irc_people_by_identity(session, place + strlen(DIRECT))
                                           : NULL;
}
