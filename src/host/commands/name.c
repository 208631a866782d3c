/* The name command. */
#include <string.h>

#include "base/text.h"
#include "host/people.h"
#include "store/players.h"

typedef struct {
    const Request *request;
    const char *key;
    gboolean taken;
} Claim;

static void on_person(void *data, const ChatUser *user)
{
    Claim *claim = data;
    g_autofree char *key = text_key(user->name);

    claim->taken |= strcmp(key, claim->key) == 0 &&
                    people_find(claim->request->host, user) != claim->request->player;
}

static gboolean is_taken(const Request *request, const char *key)
{
    Chat *chat = request->chat;
    g_autofree char *own_key = text_key(chat->ops->own_name(chat, request->place->address));
    Claim claim = {request, key, FALSE};

    chat->ops->people(chat, request->place->address, key, on_person, &claim);
    return claim.taken || strcmp(key, own_key) == 0 || strcmp(key, "bot") == 0 ||
           strcmp(key, SAY_FORMER_PLAYER) == 0 ||
           store_name_is_taken(request->host->store, key, request->player);
}

static void tell_name(Request *request)
{
    g_autofree char *chosen = store_player_name(request->host->store, request->player);
    g_autofree char *shown = text_inert(chosen != NULL ? chosen : request->event->sender.name);

    request_reply(request, SAY_YOUR_NAME, shown);
}

void command_name(Request *request)
{
    g_autofree char *name = text_line(request->line->verbatim, LINE_LENGTH_MAX);
    g_autofree char *key = text_key(name);
    g_autofree char *shown = text_inert(name);
    gboolean blank = *request->line->verbatim != '\0' && !text_is_visible(name);

    if (*request->line->arguments == '\0' && !blank) {
        tell_name(request);
    } else if (blank || g_utf8_strlen(name, -1) > TEXT_NAME_MAX) {
        request_refuse(request, SAY_BAD_NAME, TEXT_NAME_MAX);
    } else if (is_taken(request, key)) {
        request_refuse(request, SAY_NAME_TAKEN);
    } else {
        store_player_set_name(request->host->store, request->player, name, key);
        request_reply(request, SAY_NAME_SET, shown);
    }
}
