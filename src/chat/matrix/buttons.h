/* Puts a board's buttons under it. Each is an event of its own, and they go one by one while no
 * message is being sent. Nothing of them is stored: a board is whole without its buttons. */
#pragma once

#include "chat/matrix/account.h"

typedef struct Buttons Buttons;

Buttons *buttons_new(MatrixAccount *account);
void buttons_free(Buttons *buttons);

/* FALSE for a day after the server has limited the account's rate. */
gboolean buttons_are_shown(const MatrixAccount *account);

/* Queues reactions to a delivered message. */
void buttons_add(Buttons *buttons, const char *room, const char *event, const char *token,
                 const char *const *emoji);
/* Sends the next, unless one is under way. Call when no message is. */
void buttons_resume(Buttons *buttons);
/* Sends no further one until buttons_resume(). */
void buttons_pause(Buttons *buttons);
