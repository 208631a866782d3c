/* Networks for a host to speak on, which hold each message to the terms of chat.h.
 * People and places are written as in tests/unit/fake_chat.h. */
#pragma once

#include "chat/chat.h"

typedef struct {
    Chat chat;
    ChatSink *sink;
    World *world;
    GPtrArray *tokens; /* Of the messages without a receipt. */
    guint delivered;   /* Message n is delivered under the id "n". */
    ChatFate fate;     /* Of the next one. */
    gboolean offline;
    gboolean stuck;
    void (*overhear)(const char *text); /* Is given each message, unless it is NULL. */
} Network;

enum {
    NETWORKS = 3
};

/* With the traits of XMPP, Matrix or IRC, whose name is its account's. */
Network fake_network(int kind, World *world);

/* Fills in the event's sender and place, and hands it over. */
void fake_network_deliver(Network *network, const char *who, const char *place, ChatEvent event);

/* The last seat, link or challenge code that the bot gave on any of them. */
extern char fake_network_code[sizeof "XXXX-XXXX-XXXX"];
