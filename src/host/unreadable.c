#include "host/unreadable.h"

#include "base/text.h"
#include "host/people.h"
#include "host/say.h"
#include "store/seen.h"
#include "store/told.h"

enum {
    PER_ROOM_PER_MINUTE = 3
};

static gboolean is_recent(const Host *host, int64_t time)
{
    return time != 0 && host_now(host) - time < DAY;
}

/* Takes over the text. */
static void say_in_clear(Host *host, const Place *place, char *text)
{
    g_auto(Letter) letter = {.in_clear = TRUE};

    letter.text = text;
    say_letter(host, place, &letter);
}

static void tell_place(Host *host, Place *place, const char *sentence)
{
    if (is_recent(host, place->explained))
        return;
    place->explained = host_now(host);
    store_place_save(host->store, place);
    say_in_clear(host, place, g_strdup(sentence));
}

/* Nobody can fill the room, and no one person can use up its share. */
static gboolean room_may_hear(Host *host, const Place *place, const char *sender)
{
    g_autofree char *room = g_strdup_printf("unreadable\n%" PRId64, place->id);
    g_autofree char *person = g_strconcat(room, "\n", sender, NULL);

    return throttle_once_a_minute(host->throttle, person, host_now(host)) &&
           throttle_take(host->throttle, room, PER_ROOM_PER_MINUTE, host_now(host));
}

static void tell_sender(Host *host, Place *place, const ChatEvent *event, const char *sentence)
{
    const char *sender = people_key(&event->sender);
    g_autofree char *name = text_inert(event->sender.name);

    if (place->id == 0)
        store_place_save(host->store, place);
    if (is_recent(host, store_told_time(host->store, place->id, sender)) ||
        (!place->direct && !room_may_hear(host, place, sender)))
        return;
    store_told_add(host->store, place->id, sender, host_now(host));
    /* They will send it again, so this one must not run if it ever becomes readable. */
    if (event->id != NULL)
        store_seen_add(host->store,
                       &(Seen){.place = place->id, .message = event->id, .time = host_now(host)});
    say_in_clear(host, place,
                 place->direct ? g_strdup(sentence) : g_strconcat(name, ": ", sentence, NULL));
}

void unreadable_explain(Host *host, Place *place, const ChatEvent *event)
{
    switch (event->why) {
    case CHAT_CIPHER_UNKNOWN:
        tell_place(host, place, SAY_ENCRYPTED);
        break;
    case CHAT_CIPHER_OTHER:
        tell_place(host, place, SAY_OTHER_CIPHER);
        break;
    case CHAT_CIPHER_FORCED:
        tell_place(host, place, SAY_ENCRYPTED_FOR_GOOD);
        break;
    case CHAT_KEY_MISSING:
        tell_sender(host, place, event, SAY_KEY_MISSING);
        break;
    case CHAT_DAMAGED:
        tell_sender(host, place, event, SAY_DAMAGED);
        break;
    }
}

void unreadable_forget(Host *host, const Place *place, const ChatUser *sender)
{
    /* To write without looking would make every line of talk a commit. */
    if (store_told_time(host->store, place->id, people_key(sender)) != 0)
        store_told_remove(host->store, place->id, people_key(sender));
}
