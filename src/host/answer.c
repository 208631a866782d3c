/* The accept, decline and cancel commands. */
#include "base/text.h"
#include "host/challenge.h"
#include "host/choose.h"
#include "host/people.h"
#include "host/referee.h"
#include "host/seat.h"
#include "host/whisper.h"

enum {
    CHALLENGES_SEARCHED = 500
};

/* Whether the game fits the number, or the other player's name, that the command gives. */
static gboolean is_meant(const Game *game, const Request *request)
{
    const char *name = request->line->arguments;

    if (request->line->game != 0 || *name == '\0')
        return request->line->game == 0 || request->line->game == game->id;

    Side other = game_seats(game, request->player) ? side_other(game_side_of(game, request->player))
                                                   : game->challenger;
    for (guint i = 0; i < request->event->mention_count; i++) {
        if (people_find(request->host, &request->event->mentions[i]) == game->seats[other].player &&
            game->seats[other].player != 0)
            return TRUE;
    }

    const char *label = game->seats[other].label;
    g_autofree char *shown = people_plain_name(request->host, game, other, request->place);
    g_autofree char *wanted = text_key(name + (*name == '@'));
    g_autofree char *shown_key = text_key(shown);
    g_autofree char *label_key = text_key(label != NULL ? label : "");
    return g_str_equal(wanted, shown_key) || g_str_equal(wanted, label_key);
}

static gboolean awaits_answer(const Game *game, const Request *request)
{
    return game->status == GAME_CHALLENGE && game_awaits(game, request->player);
}

static gboolean is_for_sender(const Game *game, const Request *request)
{
    return awaits_answer(game, request) && is_meant(game, request);
}

static gboolean was_whispered_through_here(const Game *game, const Request *request)
{
    g_autoptr(Place) home = store_place_get(request->host->store, game->home);

    return home != NULL && g_strcmp0(home->room, request->place->address) == 0;
}

static gboolean is_for_anyone(const Game *game, const Request *request)
{
    return game->seats[side_other(game->challenger)].player == 0 &&
           !game_seats(game, request->player) && is_meant(game, request);
}

static gboolean is_senders_to_end(const Game *game, const Request *request)
{
    int64_t named = choose_named(request);

    return !is_for_sender(game, request) && is_meant(game, request) &&
           (named == 0 || named == game->id);
}

static gboolean is_cancellable(const Game *game, const Request *request)
{
    return game->record.plies < 2 && is_senders_to_end(game, request);
}

/* A challenge that was whispered through a room can be answered aloud there. */
static void add_whispered(GPtrArray *games, GameTest *test, const Request *request)
{
    GPtrArray *whispered = store_games_of_player(request->host->store, request->player);

    choose_filter(whispered, test, request);
    choose_filter(whispered, was_whispered_through_here, request);
    g_ptr_array_extend_and_steal(games, whispered);
}

static void refuse_answer(Request *request)
{
    g_autoptr(GPtrArray) waiting = choose_own(request, awaits_answer);

    if (waiting->len > 0) {
        const Game *game = waiting->pdata[0];
        g_autofree char *name = people_name(request->host, game, game->challenger, request->place);
        request_refuse(request, SAY_OTHER_CHALLENGE, name, request->line->command->name, game->id);
    } else if (!choose_refuse_namesake(request, GAME_CHALLENGE)) {
        request_refuse_once(request, request_hides_addresses(request) ? SAY_NO_CHALLENGE_TO_NICK
                                                                      : SAY_NO_CHALLENGE);
    }
}

static Game *choose_challenge(Request *request, gboolean open_ones_too)
{
    g_autoptr(GPtrArray) games = choose_own(request, is_for_sender);

    if (games->len == 0 && open_ones_too) {
        g_ptr_array_unref(games);
        games = store_games_in_place(request->host->store, choose_viewer(request), GAME_CHALLENGE,
                                     CHALLENGES_SEARCHED);
        choose_filter(games, is_for_anyone, request);
    }
    add_whispered(games, is_for_sender, request);
    if (games->len > 0)
        return choose_only(request, games);
    refuse_answer(request);
    return NULL;
}

/* To accept a whispered challenge aloud does not show the game to the room. */
static void follow_accepted(Request *request, const Game *game)
{
    if (!was_whispered_through_here(game, request)) {
        choose_follow(request, game);
        return;
    }

    g_autoptr(Place) whisper =
        whisper_open(request, request->player, request->event->sender.identities[0]);
    store_game_follow(request->host->store, game, whisper, request->player);
    request_reply(request, SAY_BEGUN_IN_WHISPERS, game->id);
}

void command_accept(Request *request)
{
    g_autoptr(Game) game = choose_challenge(request, TRUE);

    if (game == NULL || !challenge_has_room(request))
        return;

    /* Whoever was challenged by nick keeps it: their name elsewhere may be part of their address.
     */
    Seat *seat = &game->seats[side_other(game->challenger)];
    if (seat->player == 0 || request->place->id == game->home ||
        g_strcmp0(seat->label, request->event->sender.address) == 0)
        people_seat(request->host, seat, request->player, &request->event->sender);
    follow_accepted(request, game);
    referee_begin(request->host, game);
    seat_insure(request);
}

void command_decline(Request *request)
{
    Host *host = request->host;
    g_autoptr(Game) game = choose_challenge(request, FALSE);

    if (game == NULL)
        return;

    g_autoptr(GPtrArray) places = store_places_following(host->store, game->id);
    referee_call_off(host, game, ENDING_DECLINED);
    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        g_autofree char *name = people_call(host, game, game->challenger, place);
        if (place->id == game->home)
            say(host, place, game->seats[game->challenger].identity, SAY_DECLINED, name, game->id);
    }
    if (game->home != request->place->id)
        request_reply(request, SAY_CALLED_OFF, game->id);
}

static gboolean has_a_game_here(const Request *request)
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->host->store, request->player);

    return choose_prefer(games, choose_is_here, request);
}

static void refuse_cancel(Request *request)
{
    g_autoptr(GPtrArray) begun = choose_own(request, is_senders_to_end);

    if (begun->len > 0)
        request_refuse(request, SAY_TOO_LATE_TO_CANCEL, ((Game *)begun->pdata[0])->id);
    else if (choose_refuse_namesake(request, GAME_CHALLENGE) ||
             choose_refuse_namesake(request, GAME_RUNNING))
        return;
    else if (has_a_game_here(request))
        request_refuse(request, SAY_NOTHING_TO_CANCEL);
    else
        request_refuse_once(request, SAY_NOTHING_TO_CANCEL);
}

void command_cancel(Request *request)
{
    g_autoptr(GPtrArray) games = choose_own(request, is_cancellable);

    if (games->len == 0) {
        refuse_cancel(request);
        return;
    }

    g_autoptr(Game) game = choose_to_end(request, games, choose_named(request) != 0);
    if (game == NULL)
        return;
    choose_follow(request, game);
    referee_call_off(request->host, game, ENDING_CANCELLED);
    say_to_followers(request->host, game, NULL, SAY_CANCELLED, game->id);
}
