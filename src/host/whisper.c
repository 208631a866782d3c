#include "host/whisper.h"

const char *whisper_room(const Request *request)
{
    if (request->chat->realm != NULL)
        return request->chat->realm;
    return request->place->direct ? request->place->room : request->place->address;
}

Place *whisper_through(Host *host, const char *account, const char *room, int64_t player,
                       const char *identity)
{
    Chat *chat = courier_chat(host->courier, account);

    if (room == NULL || chat == NULL || chat->ops->whisper_place == NULL)
        return NULL;

    g_autofree char *address = chat->ops->whisper_place(chat, room, identity);
    if (address == NULL)
        return NULL;

    Place *place = store_place_find(host->store, account, address, TRUE);
    place->player = player;
    place->erasing = FALSE;
    if (place->id == 0) {
        place->room = g_strdup(chat->realm != NULL ? chat->realm : room);
        store_place_save(host->store, place);
    }
    whisper_inherit(host, place);
    return place;
}

Place *whisper_open(const Request *request, int64_t player, const char *identity)
{
    return whisper_through(request->host, request->chat->account, whisper_room(request), player,
                           identity);
}

void whisper_inherit(Host *host, Place *place)
{
    g_autoptr(GPtrArray) superseded = store_places_superseded(host->store, place);

    for (guint i = 0; i < superseded->len; i++) {
        Place *old = superseded->pdata[i];
        if (place->style == NULL)
            place->style = g_steal_pointer(&old->style);
        place->wants_state |= old->wants_state;
        store_place_merge(host->store, place->id, old->id);
        courier_discard(host->courier, old);
    }
    store_place_save(host->store, place);
}

const char *whisper_prefix(const Request *request)
{
    return request->place->direct ? say_prefix(request->host, request->place)
                                  : request->host->settings->prefix;
}
