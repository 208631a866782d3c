#include "host/departure.h"

typedef struct {
    Chat *chat;
    int64_t place;
    char *thread;
    char *asker;
    char *name;
} Departure;

void departure_free(gpointer departure)
{
    Departure *gone = departure;

    g_free(gone->thread);
    g_free(gone->asker);
    g_free(gone->name);
    g_free(gone);
}

void departure_plan(Request *request, const char *name)
{
    Departure departure = {request->chat, request->place->id, g_strdup(request->place->thread),
                           g_strdup(request->event->sender.name), g_strdup(name)};

    g_queue_push_tail(&request->host->departures, g_memdup2(&departure, sizeof departure));
    host_schedule_flush(request->host);
}

static ChatLeaving leave(Chat *chat, const char *place, const char *name)
{
    return chat->ops->leave != NULL ? chat->ops->leave(chat, place, name) : CHAT_WAS_NOT_THERE;
}

static void carry_out(Host *host, const Departure *departure)
{
    static const char *const answers[] = {
        [CHAT_WAS_NOT_THERE] = SAY_NOT_IN_THAT_ROOM,
        [CHAT_LEFT] = SAY_LEFT,
        [CHAT_LEFT_FOR_NOW] = SAY_LEFT_FOR_NOW,
    };
    g_autoptr(Place) place = store_place_get(host->store, departure->place);
    Chat *chat = departure->chat;

    /* To see the bot go is answer enough, and no other could follow. */
    if (place == NULL || (*departure->name == '\0' && !place->direct &&
                          leave(chat, place->address, NULL) != CHAT_WAS_NOT_THERE))
        return;

    ChatLeaving leaving = leave(chat, NULL, departure->name);
    for (guint i = 0; leaving == CHAT_WAS_NOT_THERE && (chat = courier_nth_chat(host->courier, i));
         i++)
        leaving = leave(chat, NULL, departure->name);
    place->thread = g_strdup(departure->thread);
    say_reply(host, place, departure->asker, answers[leaving]);
}

void departure_carry_out(Host *host)
{
    for (Departure *next; (next = g_queue_pop_head(&host->departures)) != NULL;
         departure_free(next))
        carry_out(host, next);
}
