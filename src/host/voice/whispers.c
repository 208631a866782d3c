#include "host/voice/whispers.h"

#include "host/core/accounts.h"
#include "host/core/place_settings.h"
#include "host/outbox/outbox.h"
#include "store/places.h"

const char *whispers_room(const Core *core, const Place *place)
{
    const Chat *chat = accounts_find(core, place->account);

    if (chat != NULL && chat->realm != NULL)
        return chat->realm;
    return place->direct ? place->room : place->address;
}

Place *whispers_open(Core *core, const Place *from, int64_t player, const char *identity)
{
    Chat *chat = accounts_find(core, from->account);
    const char *room = whispers_room(core, from);

    if (room == NULL || chat == NULL || chat->ops->whisper_place == NULL ||
        chat_is_relayed(identity))
        return NULL;

    g_autofree char *address = chat->ops->whisper_place(chat, room, identity);
    if (address == NULL)
        return NULL;

    Place *whisper = store_place_find(core->store, from->account, address, TRUE);
    whisper->player = player;
    whisper->erasing = FALSE;
    if (whisper->id == 0) {
        whisper->room = g_strdup(room);
        whisper->language = g_strdup(from->language);
        store_place_save(core->store, whisper);
    }
    whispers_inherit(core, whisper);
    return whisper;
}

void whispers_inherit(Core *core, Place *whisper)
{
    g_autoptr(GPtrArray) superseded = store_places_superseded(core->store, whisper);

    for (guint i = 0; i < superseded->len; i++) {
        Place *old = superseded->pdata[i];
        if (whisper->style == NULL)
            whisper->style = g_steal_pointer(&old->style);
        if (old->language != NULL) {
            g_free(whisper->language);
            whisper->language = g_steal_pointer(&old->language);
        }
        whisper->wants_state |= old->wants_state;
        store_place_merge(core->store, whisper->id, old->id);
        outbox_discard(core->outbox, old);
    }
    store_place_save(core->store, whisper);
}

gboolean whispers_are_refused(const Core *core, const Place *whisper, const Place *from)
{
    Chat *chat = accounts_find(core, whisper->account);

    return chat != NULL && chat->ops->direct_state != NULL &&
           chat->ops->direct_state(chat, whisper->address, from->address) == CHAT_DIRECT_UNFIT;
}

const char *whispers_prefix(const Core *core, const Place *place)
{
    return place->direct ? place_prefix(core, place) : core->settings->prefix;
}
