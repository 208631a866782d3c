#include "chat/xmpp/places.h"

#include <string.h>

#define ROOM "room:"
#define DIRECT "chat:"

char *place_of_room(const Room *room)
{
    return place_of_room_address(room->jid);
}

char *place_of_room_address(const char *jid)
{
    return g_strconcat(ROOM, jid, NULL);
}

char *place_of_direct(const char *jid)
{
    return g_strconcat(DIRECT, jid, NULL);
}

char *place_of_whisper(const Room *room, const char *identity)
{
    return g_strconcat(ROOM, room->jid, "/", identity, NULL);
}

DirectChat place_direct_chat(const char *jid)
{
    return (DirectChat){
        .place = {.address = place_of_direct(jid), .direct = TRUE, .private = TRUE},
        .person = {.identities = {jid_identity(jid)}, .name = jid_local(jid), .address = jid},
    };
}

void direct_chat_clear(DirectChat *chat)
{
    g_free((char *)chat->place.address);
    g_free((char *)chat->person.identities[0]);
    g_free((char *)chat->person.name);
}

Destination place_resolve(const Account *account, const char *place)
{
    if (g_str_has_prefix(place, DIRECT))
        return (Destination){PLACE_DIRECT, NULL, place + strlen(DIRECT)};

    const char *jid = place + strlen(ROOM);
    const char *slash = strchr(jid, '/');
    if (slash == NULL)
        return (Destination){PLACE_ROOM, room_find(account, jid), NULL};

    g_autofree char *bare = g_strndup(jid, (gsize)(slash - jid));
    return (Destination){PLACE_WHISPER, room_find(account, bare), slash + 1};
}
