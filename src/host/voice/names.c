#include "host/voice/names.h"

#include "base/lookalikes.h"
#include "base/text.h"
#include "host/core/accounts.h"
#include "host/core/place_settings.h"
#include "store/players.h"

/* The name that a seat's holder has in the place just now, or NULL. A network is asked only where a
 * game that has begun is played: anywhere else, or about someone who was challenged by address, its
 * answer would give away which nick belongs to which account. */
static const char *present_name(Core *core, const Game *game, Side side, const Place *place)
{
    const Seat *seat = &game->seats[side];
    Chat *chat = accounts_find(core, place->account);

    if (chat == NULL)
        return NULL;
    if (place->id == game->home && game_bot_plays(game, side))
        return chat->ops->own_name(chat, place->address);
    if (game_is_played_in(game, side, place) && seat->identity != NULL &&
        game->status != GAME_CHALLENGE)
        return chat->ops->name_of(chat, place->address, seat->identity);
    return NULL;
}

static char *network_name(Core *core, const Game *game, Side side, const Place *place)
{
    const Seat *seat = &game->seats[side];
    const char *name = present_name(core, game, side, place);

    if (game_room_plays(game, side))
        return lang_text(place_audience(core, place), SAY_EVERYONE);
    if (seat_is_forgotten(seat))
        return lang_text(place_audience(core, place), SAY_FORMER_PLAYER);
    if (name == NULL && seat->label == NULL)
        return lang_text(place_audience(core, place), SAY_ANYONE);
    return text_clean(name != NULL ? name : seat->label);
}

/* Until they accept, someone who is challenged is called only what the challenger called them:
 * their chosen name would tie an address to a nick. */
static char *usual_name(Core *core, const Game *game, Side side, const Place *place)
{
    const char *chosen = game->seats[side].chosen_name;
    gboolean seated = game->status != GAME_CHALLENGE || side == game->challenger;

    return chosen != NULL && seated ? text_clean(chosen) : network_name(core, game, side, place);
}

/* A nick can be taken after someone has chosen it as a name, and two nicks can look alike. A
 * chosen name then gives way; if that is not enough, the one who was challenged gets a number. */
char *names_plain(Core *core, const Game *game, Side side, const Place *place)
{
    g_autofree char *name = usual_name(core, game, side, place);
    g_autofree char *opponent = usual_name(core, game, side_other(side), place);

    if (!looks_alike(name, opponent))
        return g_steal_pointer(&name);

    g_autofree char *nick = network_name(core, game, side, place);
    g_autofree char *challenger = network_name(core, game, game->challenger, place);
    if (side == game->challenger || !looks_alike(nick, challenger))
        return g_steal_pointer(&nick);
    return lang_text(place_audience(core, place), SAY_NAMESAKE, .name = nick);
}

char *names_for_programs(Core *core, const Game *game, Side side, const Place *place)
{
    Place in_english = *place;

    in_english.language = (char *)ENGLISH->code;
    return names_plain(core, game, side, &in_english);
}

char *names_shown(Core *core, const Game *game, Side side, const Place *place)
{
    g_autofree char *name = names_plain(core, game, side, place);

    return text_inert(name);
}

char *names_to_call(Core *core, const Game *game, Side side, const Place *place)
{
    g_autofree char *name = names_shown(core, game, side, place);

    if (game->seats[side].chosen_name == NULL || place->direct ||
        !accounts_can(core, place, CHAT_PINGS_BY_NAME))
        return g_steal_pointer(&name);

    g_autofree char *plain_nick = network_name(core, game, side, place);
    g_autofree char *nick = text_inert(plain_nick);
    gboolean nick_first = accounts_can(core, place, CHAT_COUNTS_LINES);
    if (g_str_equal(name, nick))
        return g_steal_pointer(&name);
    return lang_text(place_audience(core, place), SAY_ALSO_KNOWN_AS,
                     .name = nick_first ? nick : name, .other = nick_first ? name : nick);
}

char *names_of_user(Core *core, int64_t player, const ChatUser *user)
{
    g_autofree char *chosen = store_player_name(core->store, player);

    return text_inert(chosen != NULL ? chosen : user->name);
}
