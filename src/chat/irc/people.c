#include "chat/irc/people.h"

#include <string.h>

#include "chat/irc/members.h"

#define SCHEME "irc:"

enum {
    PEOPLE_MAX = 20000,
    /* Kept free of those who are merely present. */
    SPEAKERS_RESERVE = 2000,
    STRANGER_SECONDS = 3600,
    SWEEP_SECONDS = 60,
    MASK_BYTES_MAX = 128,
};

static void person_free(gpointer data)
{
    IrcPerson *person = data;

    g_free(person->key);
    g_free(person->nick);
    g_free(person->mask);
    g_free(person->account);
    g_free(person->visit);
    g_free(person->last_channel);
    g_free(person->unconfirmed);
    g_free(person);
}

GHashTable *irc_people_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, person_free);
}

IrcPerson *irc_people_find(const IrcSession *session, const char *nick)
{
    g_autofree char *key = irc_support_fold(&session->support, nick);

    return g_hash_table_lookup(session->people, key);
}

IrcPerson *irc_people_by_identity(const IrcSession *session, const char *identity)
{
    IrcPerson *best = NULL;
    GHashTableIter iter;
    gpointer value;

    g_hash_table_iter_init(&iter, session->people);
    while (g_hash_table_iter_next(&iter, NULL, &value)) {
        IrcPerson *person = value;
        if ((g_strcmp0(person->account, identity) == 0 ||
             g_strcmp0(person->visit, identity) == 0) &&
            (best == NULL || person->seen_tick > best->seen_tick))
            best = person;
    }
    return best;
}

static void file_under(IrcSession *session, IrcPerson *person, const char *nick)
{
    g_free(person->key);
    g_free(person->nick);
    person->key = irc_support_fold(&session->support, nick);
    person->nick = g_strdup(nick);
    g_hash_table_insert(session->people, person->key, person);
}

void irc_people_forget(IrcSession *session, const char *nick)
{
    IrcPerson *person = irc_people_find(session, nick);

    if (person == NULL)
        return;
    irc_members_drop(session, person);
    g_hash_table_remove(session->people, person->key);
}

/* Somebody else has the nick now. */
static void start_afresh(IrcPerson *person)
{
    g_clear_pointer(&person->mask, g_free);
    g_clear_pointer(&person->account, g_free);
    g_clear_pointer(&person->visit, g_free);
    g_clear_pointer(&person->last_channel, g_free);
    g_clear_pointer(&person->unconfirmed, g_free);
    person->refuses = person->knows_of_refusal = person->refusal_is_logged = FALSE;
}

static IrcPerson *find_or_add(IrcSession *session, const char *nick, const char *mask, guint limit)
{
    if (!irc_is_nick(nick) || irc_session_is_me(session, nick) ||
        (mask != NULL && strlen(mask) > MASK_BYTES_MAX))
        return NULL;

    IrcPerson *person = irc_people_find(session, nick);
    if (person != NULL) {
        gboolean in_doubt = person->channels == 0 || person->unchecked;
        if (in_doubt && mask != NULL && g_strcmp0(person->mask, mask) != 0)
            start_afresh(person);
        person->unchecked = in_doubt && mask == NULL;
        return person;
    }
    if (g_hash_table_size(session->people) >= limit)
        return NULL;
    person = g_new0(IrcPerson, 1);
    file_under(session, person, nick);
    return person;
}

IrcPerson *irc_people_meet(IrcSession *session, const char *nick, const char *mask)
{
    return find_or_add(session, nick, mask, PEOPLE_MAX - SPEAKERS_RESERVE);
}

IrcPerson *irc_people_hear(IrcSession *session, const char *nick, const char *mask)
{
    IrcPerson *person = find_or_add(session, nick, mask, PEOPLE_MAX);

    if (person != NULL) {
        g_free(person->mask);
        person->mask = g_strdup(mask);
        person->seen_tick = session->ticks;
    }
    return person;
}

/* A visit that ends in a login brings its games to the account. It must not outlast that login, or
 * it would join the account to the next one. */
void irc_people_set_account(IrcSession *session, IrcPerson *person, const char *account)
{
    gboolean has_one = account != NULL && strcmp(account, "0") != 0 && irc_is_nick(account);
    char *identity = has_one ? irc_identity_of(session, account) : NULL;

    if (person->account != NULL && g_strcmp0(person->account, identity) != 0)
        g_clear_pointer(&person->visit, g_free);
    g_free(person->account);
    person->account = identity;
}

void irc_people_rename(IrcSession *session, const char *nick, const char *new_nick)
{
    IrcPerson *person = irc_people_find(session, nick);

    if (irc_people_find(session, new_nick) != person)
        irc_people_forget(session, new_nick);
    if (person == NULL || !irc_is_nick(new_nick)) {
        irc_people_forget(session, nick);
        return;
    }
    g_hash_table_steal(session->people, person->key);
    file_under(session, person, new_nick);
}

void irc_people_lose_sight(IrcSession *session, IrcPerson *person)
{
    if (--person->channels > 0)
        return;
    person->seen_tick = session->ticks;
    if (person->mask == NULL)
        g_hash_table_remove(session->people, person->key);
}

static gboolean is_long_gone(gpointer key, gpointer value, gpointer session)
{
    const IrcPerson *person = value;

    (void)key;
    return person->channels == 0 &&
           ((IrcSession *)session)->ticks - person->seen_tick >= STRANGER_SECONDS;
}

void irc_people_tick(IrcSession *session)
{
    if (session->ticks % SWEEP_SECONDS == 0)
        g_hash_table_foreach_remove(session->people, is_long_gone, session);
}

ChatUser irc_person_user(const IrcSession *session, IrcPerson *person)
{
    if (person->account != NULL)
        return (ChatUser){.identities = {person->account, person->visit},
                          .name = person->nick,
                          .address = irc_identity_address(person->account)};
    if (person->visit == NULL) {
        g_autofree char *token = world_token(session->context.world);
        person->visit = g_strconcat("irc-visit:", token, NULL);
    }
    return (ChatUser){.identities = {person->visit}, .name = person->nick, .fleeting = TRUE};
}

/* Services always spell an account the same way, so the server's case mapping is not needed. */
char *irc_identity_of(const IrcSession *session, const char *account)
{
    g_autofree char *name = g_ascii_strdown(account, -1);

    return g_strconcat(SCHEME, name, "@", session->options.network, NULL);
}

char *irc_identity_account(const IrcSession *session, const char *identity)
{
    const char *at = strchr(identity, '@');

    if (!g_str_has_prefix(identity, SCHEME) || at == NULL ||
        strcmp(at + 1, session->options.network) != 0)
        return NULL;
    return g_strndup(identity + strlen(SCHEME), (gsize)(at - identity) - strlen(SCHEME));
}

const char *irc_identity_address(const char *identity)
{
    return identity + strlen(SCHEME);
}
