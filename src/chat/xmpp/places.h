/* The addresses under which the host knows rooms, direct chats and whispers through a room. */
#pragma once

#include "chat/xmpp/room.h"

typedef enum {
    PLACE_ROOM,
    PLACE_DIRECT,
    PLACE_WHISPER,
} PlaceKind;

typedef struct {
    PlaceKind kind;
    Room *room; /* NULL for a direct chat, and for a room that the bot has left for good. */
    /* A direct chat's JID. For a whisper an identity, never a nick: that may change hands. */
    const char *person;
} Destination;

/* Each is to be freed. */
char *place_of_room(const Room *room);
char *place_of_room_address(const char *jid);
char *place_of_direct(const char *jid);
char *place_of_whisper(const Room *room, const char *identity);

/* A direct chat and its person, as the host is told of them. */
typedef struct {
    ChatPlace place;
    ChatUser person;
} DirectChat;

/* Borrows the bare JID. */
DirectChat place_direct_chat(const char *jid);
void direct_chat_clear(DirectChat *chat);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DirectChat, direct_chat_clear)

/* Borrows from `place`. */
Destination place_resolve(const Account *account, const char *place);
