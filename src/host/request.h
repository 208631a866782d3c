/* One command while it is handled, and the ways to answer its sender. */
#pragma once

#include "host/line.h"
#include "host/say.h"

struct Request {
    Host *host;
    Chat *chat;
    const ChatEvent *event;
    const Line *line;
    Place *place;
    const char *reply_to; /* For an edit, what the original answered. */
    int64_t player;
    int64_t sent; /* For an edit, when the original was. 0 if the sender has seen every reply. */
    gboolean refused;
    gboolean charged; /* Against the sender's limit. */
    gboolean over_limit;
};

/* Counts the command against the sender's limit, once, and says whether it may be answered. */
gboolean request_admit(Request *request);

/* Whether the room hides its people's addresses from the bot too. */
gboolean request_hides_addresses(const Request *request);

/* Whether the sender may decide for this place. Refuses if not. */
gboolean request_moderates(Request *request);

/* One line, which in a room follows the sender's name. */
void request_reply(Request *request, const char *format, ...) G_GNUC_PRINTF(2, 3);
void request_refuse(Request *request, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For those who are not playing: a room hears it once a minute for each person and command. */
void request_refuse_once(Request *request, const char *format, ...) G_GNUC_PRINTF(2, 3);
