/* Bridges. A relay bot that the operator lists speaks for people elsewhere, in lines such as
 * "<dana> !play" and "[discord] <dana> !42". */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"

Relays *relays_new(void);
void relays_free(Relays *relays);

/* An event as the host is to take it. It borrows from the original. */
typedef struct {
    ChatEvent event;
    char *identity;
    char *name;
} Unwrapped;

/* If a listed relay speaks for someone, the result is that person's own event. Otherwise it is the
 * same as the original. */
Unwrapped relays_unwrap(Core *core, const Chat *chat, const ChatEvent *event);
void unwrapped_clear(Unwrapped *unwrapped);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unwrapped, unwrapped_clear)

/* As the chat's people(), and then those for whom a bridge has lately spoken in the place. */
void relays_people(Core *core, Chat *chat, const char *place, const char *key, ChatVisitor *visit,
                   void *data);
