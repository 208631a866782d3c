#include "chat/irc/members.h"

#include <string.h>

#include "chat/irc/bans.h"

gboolean irc_members_has(const IrcChannel *channel, const IrcPerson *person)
{
    return g_hash_table_contains(channel->members, person);
}

static guint ranks_of(const IrcChannel *channel, const IrcPerson *person)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(channel->members, person));
}

static void set_ranks(IrcChannel *channel, IrcPerson *person, guint ranks)
{
    if (g_hash_table_insert(channel->members, person, GUINT_TO_POINTER(ranks)))
        person->channels++;
}

void irc_members_add(IrcChannel *channel, IrcPerson *person)
{
    set_ranks(channel, person, 0);
}

void irc_members_remove(IrcSession *session, IrcChannel *channel, const char *nick)
{
    IrcPerson *person = irc_people_find(session, nick);

    if (g_hash_table_remove(channel->members, person))
        irc_people_lose_sight(session, person);
}

void irc_members_clear(IrcSession *session, IrcChannel *channel)
{
    g_autoptr(GList) all = g_hash_table_get_keys(channel->members);

    g_hash_table_remove_all(channel->members);
    for (GList *link = all; link != NULL; link = link->next)
        irc_people_lose_sight(session, link->data);
}

void irc_members_drop(IrcSession *session, const IrcPerson *person)
{
    for (guint i = 0; i < session->channels->len; i++)
        g_hash_table_remove(((IrcChannel *)session->channels->pdata[i])->members, person);
}

/* 0 if the letter is not among them. */
static guint bit_of(const char *letters, char letter)
{
    const char *found = letter != '\0' ? strchr(letters, letter) : NULL;

    return found != NULL ? 1U << (found - letters) : 0;
}

void irc_members_take_names(IrcSession *session, IrcChannel *channel, const char *names)
{
    g_auto(GStrv) words = g_strsplit(names, " ", -1);

    for (char **word = words; *word != NULL; word++) {
        const char *nick = *word;
        guint ranks = 0;
        for (; bit_of(session->support.rank_marks, *nick) != 0; nick++)
            ranks |= bit_of(session->support.rank_marks, *nick);

        IrcPerson *person = irc_people_meet(session, nick, NULL);
        if (person != NULL)
            set_ranks(channel, person, ranks);
        else if (irc_session_is_me(session, nick))
            channel->own_ranks = ranks;
    }
}

static void take_mode(IrcSession *session, IrcChannel *channel, char mode, gboolean adding,
                      const char *value)
{
    guint rank = bit_of(session->support.ranks, mode);
    IrcPerson *person = rank != 0 ? irc_people_find(session, value) : NULL;

    if (irc_bans_take(&session->support, channel, mode, adding, value))
        return;
    if (rank != 0 && irc_session_is_me(session, value)) {
        channel->own_ranks = adding ? channel->own_ranks | rank : channel->own_ranks & ~rank;
    } else if (person != NULL && irc_members_has(channel, person)) {
        guint others = ranks_of(channel, person) & ~rank;
        set_ranks(channel, person, adding ? others | rank : others);
    } else if (mode == 'i') {
        channel->invite_only = adding;
    } else if (mode == 'c') {
        channel->colourless = adding;
        channel->colours_doubted = FALSE;
    } else if (mode == 'm') {
        channel->moderated = adding;
    } else if (mode == 'k') {
        channel->keyed = adding;
        /* Some servers show a star to all but the channel's operators. */
        if (!adding || (irc_is_key(value) && strcmp(value, "*") != 0))
            irc_channel_set_key(session, channel, adding ? value : NULL);
    }
}

void irc_members_take_modes(IrcSession *session, IrcChannel *channel, const IrcMessage *message,
                            int first)
{
    gboolean adding = TRUE;
    int next = first + 1;

    for (const char *mode = irc_message_param(message, first); *mode != '\0'; mode++) {
        if (*mode == '+' || *mode == '-')
            adding = *mode == '+';
        else if (irc_support_mode_has_value(&session->support, *mode, adding))
            take_mode(session, channel, *mode, adding, irc_message_param(message, next++));
        else
            take_mode(session, channel, *mode, adding, "");
    }
}

/* Half-operators and all above them. */
static guint moderating_ranks(const IrcSupport *support)
{
    guint lowest = MAX(bit_of(support->ranks, 'o'), bit_of(support->ranks, 'h'));

    return lowest != 0 ? 2 * lowest - 1 : 0;
}

/* A channel that the bot made has no other operator, unless one has been appointed. */
gboolean irc_members_may_moderate(const IrcSession *session, const IrcChannel *channel,
                                  const IrcPerson *person)
{
    guint wanted = moderating_ranks(&session->support);
    GHashTableIter iter;
    gpointer ranks;

    if ((ranks_of(channel, person) & wanted) != 0)
        return TRUE;
    if (!channel->founded || !irc_members_has(channel, person))
        return FALSE;
    g_hash_table_iter_init(&iter, channel->members);
    while (g_hash_table_iter_next(&iter, NULL, &ranks)) {
        if ((GPOINTER_TO_UINT(ranks) & wanted) != 0)
            return FALSE;
    }
    return TRUE;
}
