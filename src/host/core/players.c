#include "host/core/players.h"

#include "base/text.h"
#include "host/core/accounts.h"
#include "store/follows.h"
#include "store/games.h"
#include "store/players.h"

int64_t players_find(Core *core, const ChatUser *user)
{
    int64_t player = 0;

    for (const char *const *identity = user->identities; *identity && player == 0; identity++)
        player = store_player_by_identity(core->store, *identity);
    return player;
}

int64_t players_meet(Core *core, const ChatUser *user, gboolean present)
{
    g_autofree char *label_key = present ? text_key(user->name) : NULL;
    int64_t player = players_find(core, user);

    if (player == 0)
        player = store_player_new(core->store);
    for (const char *const *identity = user->identities; *identity != NULL; identity++) {
        int64_t owner = store_player_by_identity(core->store, *identity);
        if (owner != player && owner != 0)
            store_player_merge(core->store, player, owner);
        /* An old seat code must not come to unlock someone whom the network can now prove. */
        if (owner != player && !user->fleeting)
            store_player_set_seat_code(core->store, player, NULL, NULL);
        if (owner != player && user->address != NULL)
            store_player_note_address(core->store, player);
        store_player_identify(core->store, player, *identity, label_key);
    }
    return player;
}

void players_seat(Core *core, Seat *seat, int64_t player, const ChatUser *user)
{
    seat_clear(seat);
    seat->player = player;
    seat->identity = g_strdup(user->identities[0]);
    seat->label = g_strdup(user->name);
    seat->chosen_name = store_player_name(core->store, player);
}

gboolean players_is_unrated(const ChatUser *user)
{
    return user->guest || user->relayed;
}

const char *players_key(const ChatUser *user)
{
    return user->identities[0] != NULL ? user->identities[0] : user->name;
}

gboolean players_is_banned(Core *core, int64_t player, const Place *room)
{
    Chat *chat = accounts_find(core, room->account);

    if (room->direct || chat == NULL || chat->ops->is_banned == NULL)
        return FALSE;

    g_auto(GStrv) identities = store_player_identities(core->store, player);
    for (char **identity = identities; *identity != NULL; identity++) {
        if (chat->ops->is_banned(chat, room->address, *identity))
            return TRUE;
    }
    return FALSE;
}

gboolean players_seat_from_room(Core *core, Seat *seat, int64_t player, const Place *room)
{
    Chat *chat = room != NULL ? accounts_find(core, room->account) : NULL;
    g_auto(GStrv) identities = store_player_identities(core->store, player);

    for (char **identity = identities; *identity != NULL && chat != NULL; identity++) {
        const char *name = chat->ops->name_of(chat, room->address, *identity);
        if (name != NULL) {
            players_seat(core, seat, player, &(ChatUser){.identities = {*identity}, .name = name});
            return TRUE;
        }
    }
    return FALSE;
}

gboolean players_is_in_room(Core *core, int64_t player, const Place *room)
{
    g_auto(Seat) seat = {0};

    return players_seat_from_room(core, &seat, player, room);
}

gboolean players_is_awaited(Core *core, int64_t player, const Place *place, gboolean to_move)
{
    g_autoptr(GPtrArray) games = store_games_of_player(core->store, player);

    for (guint i = 0; i < games->len; i++) {
        const Game *game = games->pdata[i];
        if (game_awaits(game, player) && (!to_move || game->status == GAME_RUNNING) &&
            store_is_followed(core->store, game->id, place->id, NULL))
            return TRUE;
    }
    return FALSE;
}

gboolean players_is_playing(Core *core, int64_t player)
{
    g_autoptr(GPtrArray) games = store_games_of_player(core->store, player);

    for (guint i = 0; i < games->len; i++) {
        if (((const Game *)games->pdata[i])->status == GAME_RUNNING)
            return TRUE;
    }
    return FALSE;
}
