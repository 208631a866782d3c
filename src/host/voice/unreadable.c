#include "host/voice/unreadable.h"

#include <inttypes.h>

#include "host/core/place_settings.h"
#include "host/core/players.h"
#include "host/core/throttle.h"
#include "host/voice/say.h"
#include "store/places.h"
#include "store/seen.h"
#include "store/told.h"

enum {
    PER_ROOM_PER_MINUTE = 3
};

static gboolean is_recent(const Core *core, int64_t time)
{
    return time != 0 && core_now(core) - time < DAY;
}

/* In a room, the sentence follows `name` unless that is NULL. */
static void say_in_clear(Core *core, const Place *place, const char *name, Sentence sentence)
{
    g_autofree char *text = lang_text(place_audience(core, place), sentence);
    g_auto(Message) message = {.text = name != NULL ? say_format_reply(core, place, name, text)
                                                    : g_strdup(text),
                               .in_clear = TRUE};

    say_message(core, place, &message);
}

static void tell_place(Core *core, Place *place, Sentence sentence)
{
    if (is_recent(core, place->explained))
        return;
    place->explained = core_now(core);
    store_place_save(core->store, place);
    say_in_clear(core, place, NULL, sentence);
}

/* A room hears only a few such answers a minute, and no one person can use them all up. */
static gboolean room_may_hear(Core *core, const Place *place, const char *sender)
{
    g_autofree char *room = g_strdup_printf("unreadable\n%" PRId64, place->id);
    g_autofree char *person = g_strconcat(room, "\n", sender, NULL);

    return throttle_once_a_minute(core->throttle, person, core_now(core)) &&
           throttle_take(core->throttle, room, PER_ROOM_PER_MINUTE, core_now(core));
}

static void tell_sender(Core *core, Place *place, const ChatEvent *event, Sentence sentence)
{
    const char *sender = players_key(&event->sender);

    if (place->id == 0)
        store_place_save(core->store, place);
    if (is_recent(core, store_told_time(core->store, place->id, sender)) ||
        (!place->direct && !room_may_hear(core, place, sender)))
        return;
    store_told_add(core->store, place->id, sender, core_now(core));
    /* The sender will repeat the message, so this copy must not run if it ever becomes readable. */
    if (event->id != NULL)
        store_seen_add(core->store,
                       &(Seen){.place = place->id, .message = event->id, .time = core_now(core)});
    say_in_clear(core, place, event->sender.name, sentence);
}

void unreadable_explain(Core *core, Place *place, const ChatEvent *event)
{
    switch (event->why) {
    case CHAT_CIPHER_UNKNOWN:
        tell_place(core, place, SAY_ENCRYPTED);
        break;
    case CHAT_CIPHER_OTHER:
        tell_place(core, place, SAY_OTHER_CIPHER);
        break;
    case CHAT_CIPHER_FORCED:
        tell_place(core, place, SAY_ENCRYPTED_FOR_GOOD);
        break;
    case CHAT_KEY_MISSING:
        tell_sender(core, place, event, SAY_KEY_MISSING);
        break;
    case CHAT_DAMAGED:
        tell_sender(core, place, event, SAY_DAMAGED);
        break;
    }
}

void unreadable_forget(Core *core, const Place *place, const ChatUser *sender)
{
    /* To write without looking would make every line of talk a commit. */
    if (store_told_time(core->store, place->id, players_key(sender)) != 0)
        store_told_remove(core->store, place->id, players_key(sender));
}
