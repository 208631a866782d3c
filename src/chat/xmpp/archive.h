/* Catching up from a message archive (XEP-0313): a room's, or the account's own. */
#pragma once

#include "chat/xmpp/stanza.h"

typedef struct Account Account;

/* All times here are on the server's clock. */
typedef struct {
    void (*message)(void *data, Stanza *message, const char *id, int64_t time);
    void (*done)(void *data);
} ArchiveHandler;

typedef struct {
    Account *account;
    const char *jid;
    const ArchiveHandler *handler;
    void *data;
    gboolean offered; /* By the server, so its ids can be trusted. */

    /* The last message that was dealt with. NULL before the first visit; "" if there was none. */
    char *cursor;
    int64_t cursor_time;
    int unsaved; /* How often the cursor has moved since it was stored. */

    char *query;   /* The id of the query that is under way, or NULL. */
    int64_t floor; /* Messages from before this time are not wanted. */
    int pages;
} Archive;

/* `jid` must outlive the archive. */
void archive_init(Archive *archive, Account *account, const char *jid,
                  const ArchiveHandler *handler, void *data);
void archive_clear(Archive *archive);

/* Hands over each message since the cursor, and then calls done(); at once, if nothing is offered.
 * A first visit only sets the cursor. */
void archive_catch_up(Archive *archive, gboolean offered);
void archive_stop(Archive *archive);

/* Takes a message that holds a result element. */
void archive_take_result(Archive *archive, Stanza *message);

/* Moves the cursor to a message that came live, and returns its id here, if it has one. */
const char *archive_pass(Archive *archive, Stanza *message);

void archive_save(Archive *archive);
/* What was said until the next visit will not be caught up on. */
void archive_forget(Archive *archive);
/* The same for every room that the account no longer has. */
void archive_forget_others(Account *account);
