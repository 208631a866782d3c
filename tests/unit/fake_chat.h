/* A host with a database, on a network that the test plays the part of.
 *
 * A place whose address begins with "@" is a direct chat, and "ROOM/IDENTITY" is a whisper. A room
 * whose address begins with "secret" is private, and with "masked" anonymous. The person "bob" has
 * the identity "bob" and the address "bob@example.org"; "bob~2" is someone called bob whose
 * identity is fleeting; "bob=2" is a lasting namesake; and "bob?" is someone who cannot be proved.
 *
 * With "sealed" a room is encrypted. The bot can open direct chats from those, and from any other
 * room that begins with "open".
 */
#pragma once

#include "host/host.h"
#include "unit.h"

typedef struct {
    char *token;
    char *place;
    char *brief; /* The text, with "[board]" for the figure and " / " for each line break. */
    char *text;
    char *state;
    char *mention;
    char *other_mention;
    char *standings;
} Sent;

typedef struct {
    Chat chat;
    FakeWorld world;
    Settings settings;
    Scratch *folder;
    char *database;
    Store *store;
    Host *host;

    GStrv present;   /* In every room. */
    gboolean opened; /* No room is private any more. */
    gboolean behind; /* The rooms have yet to be caught up on. */
    gboolean offline;
    gboolean rationed;
    char *silencer;    /* The digest of whoever has muted the bot in every room, or NULL. */
    char *banned;      /* Who is banned from every room, or NULL. */
    gboolean invites;  /* A direct chat that the bot opens is an invitation. */
    char *left;        /* The address of a direct chat that its person has left, or NULL. */
    guint window;      /* How many messages may lack a receipt. */
    gboolean confirms; /* Gives each receipt at once. */
    GPtrArray *staged;
    GPtrArray *sent; /* Message n, counted from 1, is delivered under the id "n". */
    guint confirmed; /* How many of `sent` have had a receipt. */
    guint rollbacks; /* How many failed commits it was told of. */
    guint read;      /* How many fake_next() has returned. */
} Fake;

Fake *fake_new(void);
void fake_free(Fake *fake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fake, fake_free)

/* Like a kill: nothing is flushed. */
void fake_restart(Fake *fake);
/* Starts again on a copy of a file in tests/databases/. */
void fake_restore(Fake *fake, const char *name);

/* Fills in the event's place and sender, and hands it over without ending the loop's turn. */
void fake_deliver(Fake *fake, const char *who, const char *place, ChatEvent event);
/* Runs the main loop until it has nothing to do, waiting for the engine and the painter but not for
 * timers. */
void fake_run(Fake *fake);
void fake_say(Fake *fake, const char *who, const char *place, const char *text);

/* The receipt for the oldest message that has none. */
void fake_confirm(Fake *fake, ChatFate fate);

/* The oldest message that the test has not read, or NULL. */
const Sent *fake_next(Fake *fake);
const Sent *fake_last(Fake *fake);

/* While the disk is full, every commit fails. */
void fake_fill_disk(Fake *fake, gboolean full);

/* Reports a room, or a direct chat and its person, as new. */
void fake_arrive(Fake *fake, const char *place);
