/* Tells people that their commands could not be stored: at once where a chat can send without a
 * commit, and otherwise as soon as the database works again. */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"
#include "lang/language.h"
#include "model/place.h"

FailureNotices *failure_notices_new(World *world);
void failure_notices_free(FailureNotices *notices);

/* Notes a command of this turn, whose place must be told if the commit fails. `id` may be NULL. */
void failure_notices_expect(FailureNotices *notices, Chat *chat, const Place *place,
                            const Language *language, const char *id);

/* Calls the chat's rollback(), with a notice for each of its places that gave a command. */
void failure_notices_roll_back(FailureNotices *notices, Chat *chat);
void failure_notices_end_turn(FailureNotices *notices, gboolean committed);

/* For a receipt that the outbox does not know. */
void failure_notices_take_receipt(FailureNotices *notices, const ChatReceipt *receipt);

/* Puts a message in the outbox for each place that could not be told at the time. */
void failure_notices_catch_up(Core *core);

/* The places that have lost a command since the last call. */
GPtrArray *failure_notices_take_places(Core *core);
