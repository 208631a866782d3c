/* The block and unblock commands. */
#include <string.h>

#include "base/text.h"
#include "host/club/referee.h"
#include "host/command/handlers.h"
#include "host/command/pestering.h"
#include "host/command/pick_game.h"
#include "host/command/pick_person.h"
#include "host/core/players.h"
#include "host/voice/announce.h"
#include "host/voice/names.h"
#include "host/voice/say.h"
#include "store/blocks.h"
#include "store/places.h"
#include "store/talk.h"
#include "store/tournaments.h"

enum {
    BLOCKS_MAX = 200,
    BLOCKS_LISTED = 20,
    FINISHED_GAMES_SEARCHED = 10,
};

/* An acquaintance's label as people read it, to be freed. */
static char *plain_label(const Request *request, const char *label)
{
    return *label != '\0' ? text_clean(label)
                          : lang_text(request_audience(request), SAY_FORMER_PLAYER);
}

/* Whether the command gives this name. A name may itself end in what looks like punctuation. */
static gboolean is_named(const Request *request, const char *name)
{
    g_autofree char *bare = person_bare_name(request->line->arguments);

    return text_is_alike(name, request->line->verbatim) || text_is_alike(name, bare);
}

static void add_acquaintance(GArray *found, int64_t player, const char *identity, const char *room,
                             const char *label)
{
    Acquaintance acquaintance = {player, acquaintance_mark(identity), g_strdup(room),
                                 text_clean(label)};

    g_array_append_val(found, acquaintance);
}

/* Refuses if the match is of several people. */
static void add_match(GArray *found, Request *request, const PersonMatch *match)
{
    const ChatUser *user = person_only(match, request);

    for (int i = 0; user != NULL && user->identities[i] != NULL; i++)
        add_acquaintance(found, players_find(request->core, user), user->identities[i],
                         match->by_address ? KNOWN_BY_ADDRESS : pestering_room_here(request),
                         match->by_address && user->address != NULL ? user->address : user->name);
}

/* Each of these searches adds whom it finds, and returns whether the search is over. */
static gboolean find_here(GArray *found, Request *request)
{
    g_auto(PersonMatch) match = {0};

    if (!person_here(&match, request, request->line->verbatim) &&
        !person_here(&match, request, request->line->arguments) &&
        !person_by_mention(&match, request))
        return FALSE;
    if (match.is_bot)
        request_refuse(request, SAY_BLOCK_THE_BOT);
    else
        add_match(found, request, &match);
    return TRUE;
}

/* In a room only those count who reached the sender there: any other name would tell the room who
 * the sender is elsewhere. */
static GArray *acquaintances_here(const Request *request, gboolean only_challenges)
{
    return store_acquaintances(request->core->store, request->player,
                               request->place->direct ? 0 : request->place->id, only_challenges);
}

/* Everyone who has written under the name is meant. To ask which would tell whether they are one.
 */
static gboolean find_among_acquaintances(GArray *found, const Request *request)
{
    g_autoptr(GArray) acquaintances = acquaintances_here(request, FALSE);

    for (guint i = 0; i < acquaintances->len; i++) {
        Acquaintance *acquaintance = &g_array_index(acquaintances, Acquaintance, i);
        if (*acquaintance->label != '\0' && is_named(request, acquaintance->label)) {
            g_array_append_val(found, *acquaintance);
            *acquaintance = (Acquaintance){0};
        }
    }
    return found->len > 0;
}

static gboolean find_among_opponents(GArray *found, const Request *request)
{
    Store *store = request->core->store;
    g_autoptr(GPtrArray) games = store_games_of_player(store, request->player);

    pick_filter(games, pick_is_running, request);
    g_ptr_array_extend_and_steal(
        games, store_games_finished(store, request->player, NULL, FINISHED_GAMES_SEARCHED));
    if (!request->place->direct)
        pick_filter(games, pick_is_here, request);
    for (guint i = 0; i < games->len; i++) {
        const Game *game = games->pdata[i];
        Side side = game_side_against(game, request->player);
        g_autofree char *name = names_plain(request->core, game, side, request->place);
        if (game->seats[side].identity == NULL || !is_named(request, name))
            continue;

        g_autofree char *room = pestering_room_of_game(request, game);
        add_acquaintance(found, game->seats[side].player, game->seats[side].identity, room, name);
    }
    return found->len > 0;
}

/* A room that hides addresses would learn one of the sender's acquaintances, and its owner could
 * then find the sender. */
static gboolean find_by_address(GArray *found, Request *request)
{
    g_auto(PersonMatch) match = {0};
    const GPtrArray *chats = request->core->chats;
    const char *address = request->line->arguments;
    gboolean is_found = person_by_address(&match, request, request->chat, address);

    /* A bare name can be an address on one network, and so is tried only on the sender's own. */
    for (guint i = 0; i < chats->len && !is_found && strchr(address, '@') != NULL; i++)
        is_found = person_by_address(&match, request, chats->pdata[i], address);
    if (is_found && request->event->place.anonymous && !request->place->direct)
        request_refuse(request, SAY_BLOCK_ADDRESS_IN_PRIVATE,
                       .command = request->line->command->name);
    else if (is_found)
        add_match(found, request, &match);
    return is_found;
}

/* An array of Acquaintance. Refuses if it is empty. */
static GArray *find_whom_to_block(Request *request)
{
    gboolean has_name = *request->line->verbatim != '\0';
    GArray *found = has_name ? acquaintances_new() : acquaintances_here(request, TRUE);

    if (!has_name && found->len == 0)
        request_refuse(request, SAY_BLOCK_WHOM);
    else if (!has_name)
        g_array_set_size(found, 1);
    else if (!find_here(found, request) && !find_among_acquaintances(found, request) &&
             !find_among_opponents(found, request) && !find_by_address(found, request))
        request_refuse(request, SAY_BLOCK_UNKNOWN);
    return found;
}

/* A challenge under another name stays, unless everyone can see whose it is. */
static gboolean is_visibly_from(const Request *request, const Game *game,
                                const Acquaintance *acquaintance)
{
    const Seat *seat = &game->seats[game->challenger];
    g_autoptr(Place) from = store_place_get(request->core->store, seat->place);
    g_autofree char *name = names_plain(request->core, game, game->challenger, request->place);

    return seat->player == acquaintance->player &&
           (text_is_alike(name, acquaintance->label) ||
            text_is_alike(seat->label, acquaintance->label) ||
            (g_str_equal(acquaintance->room, KNOWN_BY_ADDRESS) &&
             !pestering_may_hide_addresses(request, from)));
}

static void decline_challenges(const Request *request, const Acquaintance *acquaintance)
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->core->store, request->player);

    for (guint i = 0; i < games->len; i++) {
        Game *game = games->pdata[i];
        if (game->status != GAME_CHALLENGE || !is_visibly_from(request, game, acquaintance))
            continue;
        referee_call_off(request->core, game, ENDING_DECLINED);
        announce_to_side(request->core, game, game->challenger, NULL, SAY_DECLINED,
                         .game = game->id);
    }
}

static void block(const Request *request, const Acquaintance *acquaintance)
{
    Store *store = request->core->store;
    g_autoptr(GPtrArray) places = store_places_of_player(store, request->player);

    store_block_add(store, request->player, acquaintance);
    if (acquaintance->player == 0)
        return;
    decline_challenges(request, acquaintance);
    for (guint i = 0; i < places->len; i++)
        store_talk_drop(store, ((Place *)places->pdata[i])->id, acquaintance->player);
}

/* A tournament is spoken of only in its room, or it could tie a nick there to an address. */
static void confirm_block(Request *request, int64_t blocked, const char *name)
{
    g_auto(Prose) prose = prose_new(request_audience(request));
    g_autoptr(Tournament) here =
        store_tournament_latest_in(request->core->store, request->place->id);

    prose_add(&prose, "", SAY_BLOCKED, .name = name);
    if (here != NULL && !tournament_has_ended(here) &&
        tournament_has_player(here, request->player) && tournament_has_player(here, blocked))
        prose_add(&prose, " ", SAY_BLOCKED_AN_ENTRANT);
    if (!request->over_limit)
        say_reply_text(request->core, request->place, request->event->sender.name, prose.text->str);
}

void command_block(Request *request)
{
    g_autoptr(GArray) found = find_whom_to_block(request);
    g_auto(GStrv) labels = store_block_labels(request->core->store, request->player);

    if (request->refused)
        return;

    const Acquaintance *first = &g_array_index(found, Acquaintance, 0);
    g_autofree char *label = plain_label(request, first->label);
    g_autofree char *name = text_inert(label);
    if (first->player == request->player) {
        request_refuse(request, SAY_BLOCK_YOURSELF);
    } else if (g_strv_length(labels) >= BLOCKS_MAX) {
        request_refuse(request, SAY_TOO_MANY_BLOCKS, .count = BLOCKS_MAX);
    } else {
        for (guint i = 0; i < found->len; i++)
            block(request, &g_array_index(found, Acquaintance, i));
        confirm_block(request, first->player, name);
    }
}

/* A room is not shown whom the sender has blocked. */
static void refuse_unblock(Request *request, char **labels)
{
    g_auto(Prose) list = prose_new(request_audience(request));

    for (int i = 0; labels[i] != NULL && i <= BLOCKS_LISTED; i++) {
        g_autofree char *label = plain_label(request, labels[i]);
        g_autofree char *name = text_inert(label);
        prose_add_text(&list, ", ", i < BLOCKS_LISTED ? name : "…");
    }
    if (!request->place->direct)
        request_refuse(request, SAY_UNBLOCK_WHOM);
    else if (labels[0] == NULL)
        request_refuse(request, SAY_NOBODY_BLOCKED);
    else
        request_refuse(request, SAY_UNBLOCK_WHICH, .list = list.text->str);
}

/* Someone may have another name by now, or be named by address. */
static gboolean unblock_person(Request *request)
{
    g_autoptr(GArray) found = acquaintances_new();
    gboolean any = FALSE;

    if (*request->line->verbatim != '\0' && !find_here(found, request))
        find_by_address(found, request);
    for (guint i = 0; i < found->len; i++)
        any |= store_block_remove(request->core->store, request->player,
                                  &g_array_index(found, Acquaintance, i));
    return any;
}

void command_unblock(Request *request)
{
    Store *store = request->core->store;
    g_auto(GStrv) labels = store_block_labels(store, request->player);
    g_autofree char *bare = person_bare_name(request->line->arguments);
    g_autofree char *name = text_inert(bare);
    gboolean any = FALSE;

    for (char **stored = labels; *stored != NULL; stored++) {
        g_autofree char *label = plain_label(request, *stored);
        if (is_named(request, label))
            any |= store_block_remove_label(store, request->player, *stored);
    }
    if (any || unblock_person(request))
        request_reply(request, SAY_UNBLOCKED, .name = name);
    else if (!request->refused)
        refuse_unblock(request, labels);
}
