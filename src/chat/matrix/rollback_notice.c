#include "chat/matrix/rollback_notice.h"

#include "chat/matrix/compose.h"

gboolean rollback_notice_ready(const MatrixAccount *account, const char *place)
{
    const MatrixRoom *room = rooms_at(&account->rooms, place);

    return room != NULL && room->joined && room->has_state &&
           (!room->encrypted ||
            (account->e2ee != NULL && e2ee_has_shared_key(account->e2ee, room)));
}

static void put(Api *api, const char *room, const char *type, const char *token, Json *content)
{
    api_call_regardless(api, "PUT", api_path("/rooms/%s/send/%s/%s", room, type, token), content);
}

static void on_sealed(void *sealed, Json *content)
{
    *(Json **)sealed = content;
}

void rollback_notice_send(MatrixAccount *account, const ChatMessage *message)
{
    const MatrixRoom *room = rooms_at(&account->rooms, message->place);
    g_autoptr(Json) content = compose_content(message);
    Json *sealed = NULL;

    if (!room->encrypted) {
        put(&account->api, room->id, "m.room.message", message->token, g_steal_pointer(&content));
        return;
    }
    e2ee_encrypt(account->e2ee, &account->rooms, room->id, content, on_sealed, &sealed);
    put(&account->api, room->id, "m.room.encrypted", message->token, sealed);
}
