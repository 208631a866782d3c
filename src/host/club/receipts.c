#include "host/club/receipts.h"

#include "host/core/accounts.h"
#include "host/core/turn_time.h"
#include "host/outbox/outbox.h"
#include "host/voice/say.h"
#include "store/places.h"

/* A message that a server's rate limit has held up for this long has been noticed. */
#define NOTICEABLE_WAIT (8 * SECOND)

/* A place is told only once, since the notice uses up some of the same allowance. */
static void explain_wait(Core *core, int64_t place_id)
{
    g_autoptr(Place) place = store_place_get(core->store, place_id);
    Chat *chat = place != NULL ? accounts_find(core, place->account) : NULL;

    if (chat == NULL || chat->ops->rationed == NULL || !chat->ops->rationed(chat) ||
        (place->told & TOLD_SLOW) || place->erasing)
        return;
    place->told |= TOLD_SLOW;
    store_place_save(core->store, place);
    say(core, place, NULL, SAY_SERVER_IS_SLOW);
}

void receipts_write(Core *core)
{
    for (Message settled; outbox_write_receipt(core->outbox, &settled);) {
        /* A refused board starts the clock too, or a player could stop theirs by blocking the bot.
         */
        if (settled.starts_clock)
            turn_start_clock(core, settled.game, settled.step, settled.place);
        if (settled.place != 0 && core_now(core) - settled.created >= NOTICEABLE_WAIT)
            explain_wait(core, settled.place);
    }
}
