/* The way from a chat's event to the command that it holds. Talk, repeats, late edits and strangers
 * end here. */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"

typedef enum {
    INTAKE_DONE,
    INTAKE_REFUSED,
    INTAKE_OVER_LIMIT,
    INTAKE_DROPPED, /* It was no command, or one that gets no answer. */
    INTAKE_VERDICT_COUNT,
} IntakeVerdict;

IntakeVerdict intake_event(Core *core, Chat *chat, const ChatEvent *event);

/* For ChatSink's arrived(). */
void intake_arrival(Core *core, Chat *chat, const ChatPlace *where, const ChatUser *person);

/* For ChatSink's turned_away(): tells the inviter. */
void intake_turned_away(Core *core, Chat *chat, const ChatPlace *where, const ChatUser *inviter,
                        const char *room, ChatTurnedAway why);

/* For ChatSink's shut_out(): tells the person in the room. */
void intake_shut_out(Core *core, Chat *chat, const ChatUser *person, const char *lost,
                     const char *room);
