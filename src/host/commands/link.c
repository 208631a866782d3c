/* The link command: two accounts become one player. */
#include "base/text.h"
#include "host/choose.h"
#include "host/code.h"
#include "store/players.h"

enum {
    CODE_MINUTES = 10,
    ACCOUNTS_NAMED = 5,
};

/* The last line is for the other account, in whose chat the prefix is the usual one. */
static void give_code(Request *request)
{
    Host *host = request->host;
    g_autofree char *code = code_new(host->world);
    g_autofree char *hash = code_hash(code);

    store_player_set_link_code(host->store, request->player, hash,
                               host_now(host) + CODE_MINUTES * MINUTE);
    say(host, request->place, NULL, SAY_LINK_CODE, CODE_MINUTES, host->settings->prefix, code);
}

/* By their identities, which say the network too, and which nobody can choose as they can a name.
 * To be freed. */
static char *name_accounts(const GPtrArray *places)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (place->identity == NULL || !g_hash_table_add(seen, place->identity) ||
            g_hash_table_size(seen) > ACCOUNTS_NAMED)
            continue;

        g_autofree char *account = text_inert(place->identity);
        g_string_append_printf(text, text->len > 0 ? ", %s" : "%s", account);
    }
    if (g_hash_table_size(seen) > ACCOUNTS_NAMED)
        g_string_append_printf(text, " " SAY_AND_MORE,
                               (int64_t)g_hash_table_size(seen) - ACCOUNTS_NAMED);
    return g_string_free(text, FALSE);
}

/* Either side may have been tricked, so every chat of both hears who the other is. */
static void join(Request *request, int64_t owner)
{
    Host *host = request->host;
    g_autoptr(GPtrArray) givers = store_places_of_player(host->store, owner);
    g_autoptr(GPtrArray) takers = store_places_of_player(host->store, request->player);
    g_autofree char *giver = name_accounts(givers);
    g_autofree char *taker = name_accounts(takers);

    store_player_set_link_code(host->store, owner, NULL, 0);
    store_player_merge(host->store, owner, request->player);
    request->player = request->place->player = owner;
    for (guint i = 0; i < givers->len; i++) {
        const Place *place = givers->pdata[i];
        say(host, place, place->identity, SAY_LINK_USED, taker);
    }
    for (guint i = 0; i < takers->len; i++) {
        const Place *place = takers->pdata[i];
        if (place->id != request->place->id)
            say(host, place, place->identity, SAY_LINKED_ELSEWHERE, giver);
    }
    request_reply(request, SAY_LINKED, giver);
}

static void redeem(Request *request, int64_t owner)
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->host->store, owner);

    choose_filter(games, choose_is_senders, request);
    if (owner == 0)
        request_refuse(request,
                       code_is_shaped(request->line->arguments) ? SAY_LINK_WRONG : SAY_LINK_HOW);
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
