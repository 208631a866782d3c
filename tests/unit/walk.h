/* A seeded random walk over all commands, by several people in public, private and anonymous
 * places.
 *
 * The walk knows only what its people typed and what the bot sent. walk_steps.c chooses what they
 * type, walk_watch.c and walk_links.c check each message, and walk_records.c compares the bot's
 * records. The engine is the fuzzers' stand-in, so a seed always gives the same walk. */
#pragma once

#include "fake_chat.h"
#include "model/game.h"

/* What takes both players. */
typedef enum {
    CONSENT_DRAW,
    CONSENT_UNDO,
    CONSENT_OPEN,
    CONSENT_KINDS,
} Consent;

/* Someone as the bot should see them. Linking makes two people one, and forgetting makes a new one.
 */
typedef struct Person Person;
struct Person {
    Person *merged_into;
    GPtrArray *names; /* Every name, nick and address that they may be shown under. */
    GPtrArray *chosen_names;
    gboolean has_merged;
    gboolean is_forgotten;
    int asked[CONSENT_KINDS]; /* The last step in which they asked for each. */
};

/* A login. One without a `name` is known only in the anonymous room. */
typedef struct {
    const char *name;
    const char *nick; /* In the anonymous room. */
    gboolean moderates;
    gboolean fleeting;
    const char *identity;
    const char *address;
    Person *person;
} Account;

typedef struct {
    Person *person;     /* NULL for the bot, or while the seat is free. */
    const char *hidden; /* The account's name, if the seat was taken under its nick. */
} WalkSeat;

/* A game, as far as the messages have told of it. */
typedef struct {
    int id;
    int made_in_step;
    GameStatus status;
    gboolean private;
    gboolean against_bot;
    gboolean is_puzzle;
    gboolean is_sought;
    gboolean is_retry;
    gboolean is_exported; /* Its export has been compared with its boards. */
    const char *home;
    GPtrArray *rooms;     /* Those that may see it while it is private. */
    GPtrArray *played_in; /* Where it was made and where it was accepted. */
    WalkSeat seats[2];    /* By side once it has begun. Until then, the challenger's is first. */
    Record record;
    Outcome result;
} WalkGame;

typedef struct {
    const char *text;
    const char *command; /* The one that it goes with. */
    Person *owner;
} WalkCode;

/* A command that someone has typed. */
typedef struct {
    Account *actor; /* NULL while only time passes. */
    const char *place;
    const char *command;
    const char *text;
    Account *named;       /* Whom it names, or NULL. */
    const WalkCode *code; /* The code that it gives, or NULL. */
    const char *word;     /* The talk or the name that it makes up, or NULL. */
    gboolean by_address;  /* How it names `named`. */
    int game;             /* The game that it gives, or 0. */
} Act;

/* Whoever is waiting for the next seek. */
typedef struct {
    const Account *account;
    Person *person;
    const char *place;
} WalkSeeker;

enum {
    ACCOUNTS = 7
};

typedef struct {
    ChatOps ops; /* First, so that the chat leads to the walk. */
    Fake *fake;
    GRand *chance;
    int step;
    Account accounts[ACCOUNTS];
    GPtrArray *people;
    GHashTable *left; /* The last person of each identity that the network has lost. */
    GPtrArray *games; /* In order, so game #n is at n - 1. */
    GPtrArray *codes;
    GHashTable *secrets; /* Those of links: the game of a key, and NULL for signing in. */
    GStringChunk *strings;
    GHashTable *patterns; /* Compiled, by their text. */
    GString *log;         /* All that was said. */
    GHashTable *worked;   /* The commands that have been seen to work. */
    int records_checked;  /* How many lines of !history and !top were compared. */
    int links_checked;
    int seeks;
    WalkSeeker seeker;
    char *fault; /* The first that was found, or NULL. */
} Walk;

#define PUBLIC_ROOM "room"
#define PRIVATE_ROOM "secret"
#define ADMIN "edda"
#define MASKED_ROOM "masked"
#define ADDRESS_SUFFIX "@example.org"
#define WEB_URL "https://board.test"

/* walk.c */

Walk *walk_new(guint32 seed);
void walk_free(Walk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walk, walk_free)

/* Notes a fault, unless there is an earlier one. */
void walk_fault(Walk *walk, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A text that lasts as long as the walk. */
const char *walk_text(Walk *walk, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The group of the pattern's first match, as such a text; or NULL. */
const char *walk_match(Walk *walk, const char *pattern, const char *text);
/* The same as a number, or 0. */
int walk_number(Walk *walk, const char *pattern, const char *text);

/* Sends the command, and has the messages that follow checked. Returns them, one to a line,
 * as a walk_text(). An act without an actor only does the latter. */
const char *walk_perform(Walk *walk, const Act *act);

/* From now on the account is a stranger to the bot. */
void walk_start_afresh(Walk *walk, Account *account);
/* The account leaves the room and comes back, under an identity that the bot has not seen. */
void walk_rejoin(Walk *walk, Account *account);
/* Its direct chat, or its whisper if it has no address. */
const char *walk_own_place(Walk *walk, const Account *account);
/* The person in a direct place, or NULL for a room. */
Person *walk_owner_of(const Walk *walk, const char *place);
/* NULL if the walk has not seen the game. */
WalkGame *walk_game(const Walk *walk, int64_t id);

/* Whom the person has become by merging. Both of these take NULL. */
Person *person_now(Person *person);
gboolean person_is(Person *one, Person *other);
gboolean person_goes_by(Person *person, const char *name);
gboolean place_is_masked(const char *place);

/* walk_steps.c */

void walk_take_step(Walk *walk);
/* The name of a command in the bot's table that no step has been seen to make work, or NULL. */
const char *walk_untried_command(Walk *walk);

/* walk_watch.c */

/* Learns from the messages that followed an act, and checks them. */
void walk_watch(Walk *walk, const Act *act, const GPtrArray *messages);
void walk_game_free(gpointer game);
gboolean walk_game_seats(const WalkGame *game, Person *person);

/* walk_links.c */

/* A sign-in link may show only to its asker, and a game's key only where the game is played. */
void walk_check_links(Walk *walk, const Act *act, const Sent *sent);
/* A walk_text() with the game's number for each link to a game. A secret could pass for a number.
 */
const char *walk_without_links(Walk *walk, const char *text);

/* walk_records.c */

/* Asks for everyone's !stats, !history and !export, and for each room's !top. They must agree with
 * each other, and with the boards that were shown. */
void walk_check_records(Walk *walk);
