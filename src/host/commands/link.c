/* The link command: two accounts become one player. */
#include "base/text.h"
#include "host/choose.h"
#include "host/code.h"
#include "store/players.h"

enum {
    CODE_MINUTES = 10
};

static void give_code(Request *request)
{
    Host *host = request->host;
    g_autofree char *code = code_new(host->world);
    g_autofree char *hash = code_hash(code);

    store_player_set_link_code(host->store, request->player, hash,
                               host_now(host) + CODE_MINUTES * MINUTE);
    say(host, request->place, NULL, SAY_LINK_CODE, CODE_MINUTES, code);
}

static gboolean is_senders(const Game *game, const Request *request)
{
    return game_seats(game, request->player);
}

static void join(Request *request, int64_t owner)
{
    Host *host = request->host;
    const ChatUser *sender = &request->event->sender;
    g_autoptr(GPtrArray) places = store_places_of_player(host->store, owner);
    g_autofree char *who = text_inert(sender->address != NULL ? sender->address : sender->name);
    const char *identity = places->len > 0 ? ((Place *)places->pdata[0])->identity : NULL;
    g_autofree char *giver = text_inert(identity != NULL ? identity : "");

    store_player_set_link_code(host->store, owner, NULL, 0);
    store_player_merge(host->store, owner, request->player);
    request->player = request->place->player = owner;
    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        say(host, place, place->identity, SAY_LINKED_WITH, who);
    }
    request_reply(request, SAY_LINKED, giver);
}

static void redeem(Request *request, int64_t owner)
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->host->store, owner);

    choose_filter(games, is_senders, request);
    if (owner == 0)
        request_refuse(request, SAY_LINK_WRONG);
    else if (owner == request->player)
        request_refuse(request, SAY_LINK_SAME);
    else if (games->len > 0)
        request_refuse(request, SAY_LINK_OPPONENTS, ((Game *)games->pdata[0])->id);
    else
        join(request, owner);
}

void command_link(Request *request)
{
    Host *host = request->host;
    g_autofree char *hash = code_hash(request->line->arguments);
    int64_t owner = store_player_by_link_code(host->store, hash, host_now(host));

    if (!request->place->direct) {
        /* Whoever has read it could make themselves its owner. */
        if (owner != 0)
            store_player_set_link_code(host->store, owner, NULL, 0);
        request_refuse(request, SAY_LINK_IN_PRIVATE "%s", owner != 0 ? SAY_LINK_EXPOSED : "");
    } else if (request->event->sender.fleeting) {
        request_refuse(request, request->chat->realm != NULL ? SAY_LINK_LOG_IN : SAY_LINK_FLEETING);
    } else if (*request->line->arguments == '\0') {
        give_code(request);
    } else {
        redeem(request, owner);
    }
}
