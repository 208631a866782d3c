/* Which invitations the bot follows, so that nobody can use up an account's rooms.
 *
 * Each inviter has a share. Since a room may hide who invites, an account that is full also gives
 * up the longest-unused room that never had a game. */
#pragma once

#include "chat/account_state.h"

/* One inviter's share. */
enum {
    INVITATIONS_WITHOUT_GAME_MAX = 5,
    /* A game is begun with one command, so rooms that have had one are limited too. */
    INVITATIONS_ROOMS_MAX = 20,
    /* Counted apart. A further one is not refused, but takes the place of the longest unused. */
    INVITATIONS_DIRECT_MAX = 10,
};

typedef struct Invitations Invitations;

typedef struct {
    const char *place;
    const char *inviter; /* Any text that is the same for the same person. */
    gboolean direct;     /* To a direct chat, on a network where that is a room. */
    /* The places of the rooms that the bot is in or is joining, other than the configured ones. */
    const GPtrArray *rooms;
    gboolean is_full; /* The account can have no further room. */
} Invitation;

typedef struct {
    const char *refusal; /* Why it is refused, in words for the inviter and the log; or NULL. */
    gboolean is_news;    /* The inviter has not been refused since they were last followed. */
    const char *leave;   /* One of `rooms`, which must be left to make way; or NULL. */
} InvitationVerdict;

/* Loads what is stored. The chat and its context must outlive the result. */
Invitations *invitations_new(Chat *chat, const ChatContext *context);
void invitations_free(Invitations *invitations);

/* Judges an invitation to a room that is not among `rooms`. Unless it is refused, the room counts
 * against its inviter from now on. */
InvitationVerdict invitations_judge(Invitations *invitations, const Invitation *invitation);

/* Whether an invitation to this room is on record. Older databases hold rooms without one. */
gboolean invitations_has(const Invitations *invitations, const char *place);

/* The bot is out of the room for good. */
void invitations_forget_room(Invitations *invitations, const char *place);
