/* Who is on the network as far as the bot can see, and what can be proved about each of them.
 *
 * The server tells of renames and quits only for those who share a channel with the bot. Anyone
 * else is a stranger, who is known again by nick!user@host for an hour. */
#pragma once

#include "chat/chat.h"
#include "chat/irc/pacer.h"

typedef struct {
    char *key;
    char *nick;
    char *mask;    /* user@host, once they have spoken to or before the bot; else NULL. */
    char *account; /* As an identity, or NULL. */
    char *visit;   /* Made up on demand for someone with no account. */
    guint channels;
    int64_t seen_tick;  /* When they last spoke, or went out of sight. */
    gboolean unchecked; /* A stranger whose nick a channel has listed, which shows no mask. */

    /* What refusers.c knows of them. */
    char *last_channel; /* In which they spoke; or NULL. */
    char *unconfirmed;  /* What was lately sent to them, and may yet be refused; or NULL. */
    int64_t written_tick;
    gboolean refuses;
    gboolean knows_of_refusal; /* They were told of it, and have not spoken since. */
    gboolean refusal_is_logged;
} IrcPerson;

GHashTable *irc_people_new(void);

/* Each may return NULL. Of two with an identity, the one who spoke last is found. */
IrcPerson *irc_people_find(const IrcSession *session, const char *nick);
IrcPerson *irc_people_by_identity(const IrcSession *session, const char *identity);

/* Whoever has this nick now. `mask` is NULL in a list of names. NULL for the bot, for what is no
 * nick, and when there is no room for more. */
IrcPerson *irc_people_meet(IrcSession *session, const char *nick, const char *mask);
/* The same for someone who has just spoken. */
IrcPerson *irc_people_hear(IrcSession *session, const char *nick, const char *mask);

/* NULL, "", "*" and "0" stand for no account. */
void irc_people_set_account(IrcSession *session, IrcPerson *person, const char *account);
void irc_people_rename(IrcSession *session, const char *nick, const char *new_nick);
void irc_people_forget(IrcSession *session, const char *nick);
/* They share one channel fewer with the bot. May free them. */
void irc_people_lose_sight(IrcSession *session, IrcPerson *person);
void irc_people_tick(IrcSession *session);

/* Borrows from the person. */
ChatUser irc_person_user(const IrcSession *session, IrcPerson *person);

/* To be freed. */
char *irc_identity_of(const IrcSession *session, const char *account);
/* The reverse, to be freed; NULL if the identity is not an account on this network. */
char *irc_identity_account(const IrcSession *session, const char *identity);
/* "ann@irc.example.org", which the identity holds. */
const char *irc_identity_address(const char *identity);
