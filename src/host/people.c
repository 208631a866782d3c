#include "host/people.h"

#include "base/text.h"
#include "store/players.h"

int64_t people_find(Host *host, const ChatUser *user)
{
    int64_t player = 0;

    for (const char *const *identity = user->identities; *identity && player == 0; identity++)
        player = store_player_by_identity(host->store, *identity);
    return player;
}

/* The usual case: there is nothing new to note about the user. */
static int64_t find_unchanged(Host *host, const ChatUser *user, const char *label_key)
{
    int64_t player = store_player_by_label(host->store, user->identities[0], label_key);

    for (int i = 1; i < CHAT_IDENTITIES_MAX && user->identities[i] != NULL && player != 0; i++) {
        if (store_player_by_label(host->store, user->identities[i], label_key) != player)
            return 0;
    }
    return player;
}

int64_t people_meet(Host *host, const ChatUser *user, gboolean present)
{
    g_autofree char *label_key = present ? text_key(user->name) : NULL;
    int64_t player = find_unchanged(host, user, label_key);

    if (player != 0)
        return player;
    player = people_find(host, user);
    if (player == 0)
        player = store_player_new(host->store);
    for (const char *const *identity = user->identities; *identity != NULL; identity++) {
        int64_t owner = store_player_by_identity(host->store, *identity);
        if (owner != player && owner != 0)
            store_player_merge(host->store, player, owner);
        /* A code must not come to unlock someone whom the network can now prove. */
        if (owner != player && !user->fleeting)
            store_player_set_seat_code(host->store, player, NULL, NULL);
        if (owner != player && user->address != NULL)
            store_player_note_address(host->store, player);
        store_player_identify(host->store, player, *identity, label_key);
    }
    return player;
}

void people_seat(Host *host, Seat *seat, int64_t player, const ChatUser *user)
{
    g_free(seat->identity);
    g_free(seat->label);
    g_free(seat->chosen_name);
    seat->player = player;
    seat->identity = g_strdup(user->identities[0]);
    seat->label = g_strdup(user->name);
    seat->chosen_name = store_player_name(host->store, player);
}

/* Only a running game's own room is asked: elsewhere, or for someone challenged by address, the
 * answer would give away which nick belongs to which account. */
static const char *network_name(Host *host, const Game *game, Side side, const Place *place)
{
    const Seat *seat = &game->seats[side];
    Chat *chat = courier_chat(host->courier, place->account);
    const char *name = NULL;

    if (chat != NULL && place->id == game->home && game->level != NULL && seat->player == 0)
        name = chat->ops->own_name(chat, place->address);
    else if (chat != NULL && (place->id == game->home || place->id == seat->place) &&
             seat->identity != NULL && game->status != GAME_CHALLENGE)
        name = chat->ops->name_of(chat, place->address, seat->identity);
    if (name == NULL)
        name = seat->label;
    return name != NULL ? name : SAY_ANYONE;
}

/* Until they accept, someone who is challenged is only what the challenger called them: their
 * chosen name would tie an address to a nick. */
static const char *usual_name(Host *host, const Game *game, Side side, const Place *place)
{
    const char *chosen = game->seats[side].chosen_name;
    gboolean seated = game->status != GAME_CHALLENGE || side == game->challenger;

    return chosen != NULL && seated ? chosen : network_name(host, game, side, place);
}

static gboolean look_alike(const char *one, const char *other)
{
    g_autofree char *one_key = text_key(one);
    g_autofree char *other_key = text_key(other);

    return g_str_equal(one_key, other_key);
}

/* A nick can be taken after someone has chosen it as a name, and two people can have one nick. A
 * chosen name then gives way; if that is not enough, the one who was challenged gets a number. */
char *people_plain_name(Host *host, const Game *game, Side side, const Place *place)
{
    const char *name = usual_name(host, game, side, place);

    if (!look_alike(name, usual_name(host, game, side_other(side), place)))
        return text_clean(name);

    g_autofree char *nick = text_clean(network_name(host, game, side, place));
    if (side == game->challenger ||
        !look_alike(nick, network_name(host, game, game->challenger, place)))
        return g_steal_pointer(&nick);
    return g_strdup_printf(SAY_NAMESAKE, nick);
}

char *people_name(Host *host, const Game *game, Side side, const Place *place)
{
    g_autofree char *name = people_plain_name(host, game, side, place);

    return text_inert(name);
}

char *people_call(Host *host, const Game *game, Side side, const Place *place)
{
    const Chat *chat = courier_chat(host->courier, place->account);
    g_autofree char *name = people_name(host, game, side, place);

    if (game->seats[side].chosen_name == NULL || place->direct || chat == NULL ||
        (chat->traits & CHAT_PINGS_BY_NAME) == 0)
        return g_steal_pointer(&name);

    g_autofree char *nick = text_inert(network_name(host, game, side, place));
    if (g_str_equal(name, nick))
        return g_steal_pointer(&name);
    return chat->traits & CHAT_COUNTS_LINES ? g_strdup_printf(SAY_ALSO_KNOWN_AS, nick, name)
                                            : g_strdup_printf(SAY_ALSO_KNOWN_AS, name, nick);
}

const char *people_identity_in(const Game *game, Side side, const Place *place)
{
    const Seat *seat = &game->seats[side];

    if (seat->player == 0)
        return NULL;
    if (!place->direct)
        return place->id == game->home || place->id == seat->place ? seat->identity : NULL;
    if (place->player != seat->player)
        return NULL;
    return place->identity != NULL ? place->identity : seat->identity;
}

const char *people_key(const ChatUser *user)
{
    return user->identities[0] != NULL ? user->identities[0] : user->name;
}
