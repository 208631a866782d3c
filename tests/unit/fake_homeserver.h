/* A Matrix account, between a homeserver and a host that the test plays the parts of: for what a
 * real server or client would not do, or only after many minutes.
 *
 * The linker sends the account's requests and timers here, so only one can exist at a time. Logging
 * in and publishing keys are answered unasked, and so is a request for rooms or their state. The
 * bot is @ultra:x. */
#pragma once

#include "chat/chat.h"
#include "chat/matrix/transport.h"
#include "unit.h"

typedef struct {
    char *url; /* Without percent-encoding. */
    Json *body;
    ReplyHandler *done;
    void *data;
} Asked;

typedef struct {
    ChatSink sink;
    ChatState state;
    FakeWorld world;
    Config *config;
    Chat *chat;
    GHashTable *stored;
    GPtrArray *asked; /* The requests that await an answer. */
    GArray *timers;
    GString *heard;
    GString *arrivals;   /* Each place that was reported as new, with its person. */
    GString *warnings;   /* What has been logged as one, a line each. */
    gboolean moderates;  /* The sender of the last event does. */
    const char *by_hand; /* The test answers the requests with this in their URL; or NULL. */
    int serial;
    gboolean woken;

    Json *published; /* The bot's "device_keys" and "fallback_keys". */
    Json *devices;   /* What /keys/query answers, by user and device. */
} Homeserver;

/* Runs up to the first sync, which is left unanswered. */
Homeserver *homeserver_new(void);
void homeserver_free(Homeserver *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Homeserver, homeserver_free)

/* Like a kill and a new start. */
void homeserver_restart(Homeserver *server);
/* Moves the clock on, and fires the timers that fall due. */
void homeserver_wait(Homeserver *server, int64_t time);

/* A room's creation, for quoted(). */
#define CREATION "{'type':'m.room.create','state_key':'','sender':'@founder:x','content':{}}"

/* JSON that is written with ' for ". */
Json *quoted(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The oldest open request with this in its URL, or NULL. */
Asked *homeserver_find(const Homeserver *server, const char *part);

/* These answer such a request, which must exist. They take over the JSON. */
void homeserver_reply(Homeserver *server, const char *part, Reply reply);
void homeserver_answer(Homeserver *server, const char *part, Json *body);
void homeserver_fail(Homeserver *server, const char *part, long status);
/* Adds the next_batch. */
void homeserver_sync(Homeserver *server, Json *body);
/* A sync in which the bot is in a room with @alice:x. */
void homeserver_enter(Homeserver *server, const char *room, gboolean encrypted);
/* A sync with one event in a room's timeline. */
void homeserver_post(Homeserver *server, const char *room, const char *sender, const char *type,
                     Json *content);

/* Gives the account a message for the room, which must be ready. */
void homeserver_send(Homeserver *server, const char *room);

/* All that the host has heard since the last call: "SENDER TEXT;" for an event, with "(no key)" or
 * "(damaged)" for an unreadable text, and "delivered;", "rejected;" or "lost;" for a receipt. */
void homeserver_expect(Homeserver *server, const char *heard);

guint homeserver_count_stored(Homeserver *server, const char *prefix);
