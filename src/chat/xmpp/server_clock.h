/* The server's clock, by which delayed and archived messages are stamped, set against ours. */
#pragma once

#include "chat/chat.h"
#include "chat/xmpp/iq.h"

typedef struct {
    const ChatContext *context;
    int64_t lead;    /* How far the server was ahead of our wall clock, */
    int64_t setting; /* when that had this chat_clock_setting(). */
    int64_t asked;   /* By chat_monotonic(). */
} ServerClock;

/* Until the server says otherwise, its clock is taken to agree with ours as that is set now. */
ServerClock server_clock_new(const ChatContext *context);

/* Asks the server for its time (XEP-0202), which not every server tells. */
void server_clock_ask(ServerClock *clock, Iqs *iqs, const char *domain);

int64_t server_clock_now(const ServerClock *clock);

/* One of the server's stamps on our wall clock as that stands now. It is never in the future. */
int64_t server_clock_to_ours(const ServerClock *clock, int64_t stamp);
