/* One command while it is being handled, and the ways to answer its sender. */
#pragma once

#include "chat/chat.h"
#include "host/command/line.h"
#include "host/core/core.h"
#include "model/place.h"

struct Request {
    Core *core;
    Chat *chat;
    const ChatEvent *event;
    const Line *line;
    Place *place;
    int64_t player;
    /* These two are the original's if the command is an edit. */
    const char *reply_to; /* The id of the message that the command answers, or NULL. */
    int64_t sent;         /* When it was sent; 0 if its sender has seen every reply so far. */

    gboolean is_first; /* The bot has not known the place before. */

    gboolean refused;
    gboolean charged;    /* It has been counted against the sender's limit. */
    gboolean over_limit; /* It gets no answer. */
    gboolean is_excused; /* It is over a limit, and runs only as one of COMMAND_ALWAYS_RUNS. */
};

/* Counts the command against the sender's limit, once, and returns whether it may be answered. */
gboolean request_admit(Request *request);

/* Whether the sender may give the line's command, and the limits let it run. Those never stop a
 * move or a command of COMMAND_ALWAYS_RUNS, though the latter may then go unanswered. */
gboolean request_may_run(Request *request);

/* For a command of COMMAND_ALWAYS_RUNS that is about to do something that can wait. If it is over a
 * limit, it is refused as any other would be. */
gboolean request_is_within_limits(Request *request);

gboolean request_is_from_page(const Request *request);

/* Whether the room hides its people's addresses even from the bot. */
gboolean request_hides_addresses(const Request *request);

/* Whether the sender is a moderator of the room, or an admin. */
gboolean request_is_moderators(const Request *request);
/* Whether the sender may decide for this place. Refuses if not. */
gboolean request_moderates(Request *request);

Audience request_audience(const Request *request);

/* Sends a message of several lines, such as a list, that is for nobody in particular. */
void request_show(const Request *request, const char *text);

/* Each answers in one line, which in a room follows the sender's name. */
void request_reply_phrase(Request *request, const Phrase *phrase);
void request_refuse_phrase(Request *request, const Phrase *phrase);
/* For people who are not playing: a room hears this once a minute for each person and command. */
void request_refuse_phrase_once(Request *request, const Phrase *phrase);
#define request_reply(request, ...) request_reply_phrase(request, PHRASE(__VA_ARGS__))
#define request_refuse(request, ...) request_refuse_phrase(request, PHRASE(__VA_ARGS__))
#define request_refuse_once(request, ...) request_refuse_phrase_once(request, PHRASE(__VA_ARGS__))

/* Refuses by showing how the command is written. */
void request_refuse_usage(Request *request);

/* The same for a command that may have been talk. */
void request_refuse_doubtful(Request *request);
