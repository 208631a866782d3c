#include "chat/irc/bans.h"

#include <string.h>

enum {
    ENTRIES_MAX = 2000,
    SPEAKERS_MAX = 10000,
};

/* How solanum, UnrealIRCd and InspIRCd begin an entry that names an account, or that only mutes. */
static const char *const account_marks[] = {"$a:", "~a:", "~account:", "R:", "account:", NULL};
static const char *const mute_marks[] = {"~q:", "~quiet:", "m:", "mute:", NULL};

/* Someone to match. Either part may be NULL. */
typedef struct {
    const char *source; /* nick!user@host */
    const char *account;
} Subject;

/* Where +q is a rank, it is no list. */
static gboolean is_list(const IrcSupport *support, char mode)
{
    return (mode == 'b' || mode == 'e' || mode == 'q') && strchr(support->ranks, mode) == NULL &&
           strchr(support->modes_with_value, mode) != NULL;
}

char *irc_bans_letters(const IrcSupport *support)
{
    return g_strconcat("b", is_list(support, 'e') ? "e" : "", is_list(support, 'q') ? "q" : "",
                       NULL);
}

gboolean irc_bans_take(const IrcSupport *support, IrcChannel *channel, char mode, gboolean adding,
                       const char *mask)
{
    if (!is_list(support, mode))
        return FALSE;

    g_autofree char *entry = g_strdup_printf("%c%s", mode, mask);
    for (guint i = channel->bans->len; i-- > 0;) {
        if (irc_support_same(support, channel->bans->pdata[i], entry))
            g_ptr_array_remove_index_fast(channel->bans, i);
    }
    if (adding && channel->bans->len < ENTRIES_MAX)
        g_ptr_array_add(channel->bans, g_steal_pointer(&entry));
    return TRUE;
}

/* What follows the mark that the mask begins with, or NULL. */
static const char *after_mark(const char *mask, const char *const *marks)
{
    for (; *marks != NULL; marks++) {
        if (g_str_has_prefix(mask, *marks))
            return mask + strlen(*marks);
    }
    return NULL;
}

static gboolean matches(const IrcSupport *support, const char *mask, Subject subject)
{
    const char *account_mask = after_mark(mask, account_marks);
    const char *text = account_mask != NULL ? subject.account : subject.source;

    if (text == NULL)
        return FALSE;

    g_autofree char *pattern =
        irc_support_fold(support, account_mask != NULL ? account_mask : mask);
    g_autofree char *folded = irc_support_fold(support, text);
    /* A ban may end with the channel that it sends people on to. */
    char *forward = strstr(pattern, "$#");
    if (forward != NULL)
        *forward = '\0';
    return g_pattern_match_simple(pattern, folded);
}

/* With `mutes_too`, an entry that lets someone in but keeps them from speaking counts as well. */
static gboolean covers(const IrcSupport *support, const IrcChannel *channel, Subject subject,
                       gboolean mutes_too)
{
    gboolean covered = FALSE;

    for (guint i = 0; i < channel->bans->len; i++) {
        const char *entry = channel->bans->pdata[i];
        const char *muted = after_mark(entry + 1, mute_marks);
        if (((*entry == 'q' || muted != NULL) && !mutes_too) ||
            !matches(support, muted != NULL ? muted : entry + 1, subject))
            continue;
        if (*entry == 'e')
            return FALSE;
        covered = TRUE;
    }
    return covered;
}

static char *source_of(const char *nick, const char *mask)
{
    return mask != NULL ? g_strconcat(nick, "!", mask, NULL) : NULL;
}

void irc_bans_note_speaker(IrcSession *session, const char *identity, const IrcMessage *message)
{
    if (g_hash_table_size(session->last_sources) >= SPEAKERS_MAX)
        g_hash_table_remove_all(session->last_sources);
    g_hash_table_insert(session->last_sources, g_strdup(identity),
                        source_of(message->nick, message->mask));
}

gboolean irc_bans_cover(const IrcSession *session, const IrcChannel *channel, const char *identity)
{
    if (channel->bans->len == 0)
        return FALSE;

    const IrcPerson *person = irc_people_by_identity(session, identity);
    g_autofree char *present = person != NULL ? source_of(person->nick, person->mask) : NULL;
    g_autofree char *account = irc_identity_account(
        session, person != NULL && person->account != NULL ? person->account : identity);
    const char *source =
        present != NULL ? present : g_hash_table_lookup(session->last_sources, identity);

    return covers(&session->support, channel, (Subject){source, account}, FALSE);
}

gboolean irc_bans_cover_bot(const IrcSession *session, const IrcChannel *channel)
{
    g_autofree char *source = source_of(session->nick, session->mask);

    return covers(&session->support, channel, (Subject){source, session->options.account}, TRUE);
}
