#include "host/core/players.h"

#include "base/text.h"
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

const char *players_key(const ChatUser *user)
{
    return user->identities[0] != NULL ? user->identities[0] : user->name;
}
