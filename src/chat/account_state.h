/* What one account stores in the database: text values, each under a key made of a prefix, which
 * says what kind of record it is, and a name. Released databases hold these keys, so the prefixes
 * must not change. */
#pragma once

#include "chat/chat.h"

typedef struct {
    ChatState *store;    /* NULL in a connection check, which stores nothing and finds nothing. */
    const char *account; /* The account's name in the database. Borrowed. */
} AccountState;

/* The value, to be freed, or NULL. */
char *account_state_get(const AccountState *state, const char *prefix, const char *name);

/* A NULL value removes the key. The change is committed with the next event, or after
 * chat_wake(). */
void account_state_put(const AccountState *state, const char *prefix, const char *name,
                       const char *value);

/* What to store in place of a person's address where it need only be recognised again, so that the
 * database does not name someone who has asked to be forgotten. 32 hexadecimal digits, to be freed.
 */
char *account_state_digest(const char *text);

/* The names that are stored under a prefix, in order, to be freed. */
GStrv account_state_list(const AccountState *state, const char *prefix);
