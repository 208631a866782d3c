#include "chat/irc/relayed.h"

#include <string.h>

#include "chat/irc/members.h"

/* A bouncer may not pass on the tag that names the bridge. Servers keep the slash for relayed
 * nicks. */
static gboolean looks_relayed(const IrcSession *session, const IrcChannel *channel,
                              const char *nick)
{
    return strchr(nick, '/') != NULL && !irc_members_has(channel, irc_people_find(session, nick));
}

/* The bridge's account, or else its nick and the user@host that the server gives its speakers. */
static char *describe_bridge(const IrcSession *session, const char *nick, const char *mask)
{
    const IrcPerson *bridge = irc_people_find(session, nick);

    if (bridge != NULL && bridge->channels > 0 && bridge->account != NULL)
        return g_strdup(bridge->account);
    return g_strconcat(nick, "!", mask, NULL);
}

/* Any operator of a channel may relay any nick, so the bridge is part of the identity. */
char *irc_relayed_identity(const IrcSession *session, const IrcChannel *channel,
                           const IrcMessage *message)
{
    g_autofree char *tag = irc_message_tag(message, "draft/relaymsg");

    if (tag == NULL && !looks_relayed(session, channel, message->nick))
        return NULL;

    g_autofree char *bridge = describe_bridge(session, tag != NULL ? tag : "", message->mask);
    g_autofree char *parts = g_strjoin(" ", session->options.network, channel->name, bridge, NULL);
    g_autofree char *scope = irc_support_fold(&session->support, parts);
    g_autofree char *name = irc_support_fold(&session->support, message->nick);
    return chat_relayed_identity(scope, name);
}
