#include "host/core/accounts.h"

#include <string.h>

Chat *accounts_find(const Core *core, const char *account)
{
    for (guint i = 0; i < core->chats->len; i++) {
        Chat *chat = core->chats->pdata[i];
        if (strcmp(chat->account, account) == 0)
            return chat;
    }
    return NULL;
}

gboolean accounts_can(const Core *core, const Place *place, unsigned traits)
{
    const Chat *chat = accounts_find(core, place->account);

    return chat != NULL && (chat->traits & traits) != 0;
}

gboolean accounts_is_page(const Core *core, const Place *place)
{
    return accounts_can(core, place, CHAT_IS_PAGE);
}

int64_t accounts_heard_until(const Core *core, const Place *place)
{
    Chat *chat = accounts_find(core, place->account);

    return chat != NULL ? chat_heard_until(chat, place->address, core_now(core)) : 0;
}

gboolean accounts_is_online(const Core *core, Chat *chat)
{
    return chat_heard_until(chat, NULL, core_now(core)) != 0;
}
