/* Which player a network's user is, and what a player is called. */
#pragma once

#include "host/request.h"

/* 0 if the user has never been met. */
int64_t people_find(Host *host, const ChatUser *user);

/* The user's player, made if need be. Players that the user proves to be one are merged. A
 * `present` user's name is noted, so that nobody else can choose it. */
int64_t people_meet(Host *host, const ChatUser *user, gboolean present);

void people_seat(Host *host, Seat *seat, int64_t player, const ChatUser *user);

/* Each name is to be freed. The first is as people wrote it; the others are fit for a sentence. */
char *people_plain_name(Host *host, const Game *game, Side side, const Place *place);
char *people_name(Host *host, const Game *game, Side side, const Place *place);
/* In a form that notifies the player. */
char *people_call(Host *host, const Game *game, Side side, const Place *place);

/* By which to notify a player in a place; NULL if they are not known to play there. */
const char *people_identity_in(const Game *game, Side side, const Place *place);

/* Tells senders apart, as far as that can be done for one who has no identity. */
const char *people_key(const ChatUser *user);
