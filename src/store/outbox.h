/* Messages that wait to be delivered, and the record of the boards that were. */
#pragma once

#include "model/message.h"
#include "model/place.h"
#include "store/store.h"

/* A row of the outbox is never changed, except to take out someone who is forgotten, or to name
 * its thread. */
void store_outbox_add(Store *store, const Message *message);
int64_t store_outbox_last_id(Store *store);

/* Reads every message, so that the damaged ones are named in the log. */
void store_outbox_read_all(Store *store);

/* Those that are not boards, turn notices or relayed talk. */
int store_outbox_count_words(Store *store, int64_t place);

/* Whether a board or a notice of the game has yet to reach the place. */
gboolean store_outbox_has_game(Store *store, int64_t place, int64_t game);

/* The ids of the account's places that have messages, as int64_t. */
GArray *store_outbox_places(Store *store, const char *account);

/* Fills `message` with the first one after an id, and says whether there was one. These two
 * pass over each board or notice that a newer one of the same game has outdated. */
gboolean store_outbox_next_for_place(Store *store, int64_t place, int64_t after, Message *message);
/* The first that is a board or notifies someone. */
gboolean store_outbox_next_urgent(Store *store, int64_t place, Message *message);
/* The first of the rest, unless it would overtake an urgent one, to which it may be a sequel. */
gboolean store_outbox_next_ordinary(Store *store, int64_t place, Message *message);
/* The first after an id for any of the account's places. Returns that place, or NULL. */
Place *store_outbox_next_for_account(Store *store, const char *account, int64_t after,
                                     Message *message);

/* Fills `opener` with the message that is to open the thread of `message`, if that still waits. */
gboolean store_outbox_find_thread_opener(Store *store, const Message *message, Message *opener);
/* If the message opens a thread, whatever names that by its token gets the network's name for it,
 * or no thread if that is NULL. Call before removing the message. */
void store_outbox_name_thread(Store *store, int64_t id, const char *token, const char *thread);

/* Removes the message, if it has that token, and those that it outdates. Returns its place, game,
 * step, `starts_clock` and `created`, or zeros. */
Message store_outbox_remove(Store *store, int64_t id, const char *token);

/* Fails if the message is gone, outdated or damaged. */
gboolean store_outbox_get(Store *store, int64_t id, Message *message);
/* Removes just that one. */
void store_outbox_drop(Store *store, int64_t id);
/* When the place's newest message was written, or 0. */
int64_t store_outbox_latest_time(Store *store, int64_t place);

void store_outbox_remove_all(Store *store, int64_t place);

/* Notes that the message, if it is of a game, was delivered under an id, which an edit can go by if
 * it `is_main`. Call before removing it. */
void store_outbox_note_shown(Store *store, int64_t id, const char *token, const char *chat_id,
                             gboolean is_main, int64_t time);

/* Makes the message an edit of the last whole board of its game that a place got, if there is one.
 */
void store_shown_find_replaced(Store *store, int64_t place, Message *message);

/* Which board a delivered message held. */
gboolean store_shown_find(Store *store, int64_t place, const char *chat_id, int64_t *game,
                          int *step);

/* The board of which a delivered message asks for a cell, or ANY_BOARD. */
int store_shown_asked_board(Store *store, int64_t place, const char *chat_id);

/* If the message holds the present board of a running game, it was there by this time. */
void store_shown_backdate(Store *store, const char *account, const char *address,
                          const char *chat_id, int64_t time);

/* When a place first got a board, or 0. */
int64_t store_shown_time(Store *store, int64_t place, int64_t game, int step);

/* Drops messages written before one time, and finished games' boards shown before it. */
void store_outbox_prune(Store *store, int64_t before);
