/* The accept, decline and cancel commands, for challenges and offers alike. */
#include "base/text.h"
#include "host/announce.h"
#include "host/challenge.h"
#include "host/choose.h"
#include "host/code.h"
#include "host/offer.h"
#include "host/people.h"
#include "host/referee.h"

enum {
    CHALLENGES_SEARCHED = 500
};

/* Whether the game fits the number, or the other player's name, that the command gives. */
static gboolean is_meant(const Game *game, const Request *request)
{
    const char *name = request->line->arguments;

    if (request->line->game != 0 || *name == '\0')
        return choose_named(request) == 0 || choose_named(request) == game->id ||
               (request->line->game == 0 && game->status == GAME_CHALLENGE);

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
    return game->status == GAME_CHALLENGE ? game_awaits(game, request->player)
                                          : offer_is_for(game, request->player);
}

static gboolean is_for_sender(const Game *game, const Request *request)
{
    return awaits_answer(game, request) && is_meant(game, request);
}

static gboolean is_for_anyone(const Game *game, const Request *request)
{
    return game->seats[side_other(game->challenger)].player == 0 && game->code == NULL &&
           !game_seats(game, request->player) && is_meant(game, request);
}

static gboolean is_senders_to_end(const Game *game, const Request *request)
{
    int64_t named = choose_named(request);

    return !(game->status == GAME_CHALLENGE && game_awaits(game, request->player)) &&
           is_meant(game, request) && (named == 0 || named == game->id);
}

static gboolean has_senders_offer(const Game *game, const Request *request)
{
    return offer_is_from(game, request->player);
}

static gboolean is_cancellable(const Game *game, const Request *request)
{
    return (!record_both_moved(&game->record) || game_is_puzzle(game) ||
            has_senders_offer(game, request)) &&
           is_senders_to_end(game, request);
}

/* A challenge that was whispered through a room can be answered aloud there. */
static void add_whispered(GPtrArray *games, GameTest *test, const Request *request)
{
    GPtrArray *whispered = store_games_of_player(request->host->store, request->player);

    choose_filter(whispered, test, request);
    choose_filter(whispered, challenge_was_whispered_here, request);
    g_ptr_array_extend_and_steal(games, whispered);
}

static void refuse_answer(Request *request)
{
    g_autoptr(GPtrArray) waiting = choose_own(request, awaits_answer);

    if (waiting->len > 0) {
        const Game *game = waiting->pdata[0];
        g_autofree char *name = people_name(
            request->host, game, side_other(game_side_of(game, request->player)), request->place);
        request_refuse(request, SAY_OTHER_CHALLENGE, name, request->line->command->name, game->id);
    } else if (!choose_refuse_namesake(request, GAME_CHALLENGE)) {
        request_refuse_once(request, request_hides_addresses(request) ? SAY_NO_CHALLENGE_TO_NICK
                                                                      : SAY_NO_CHALLENGE);
    }
}

/* Whoever has the code may take the game, or turn it down, from anywhere. */
static Game *choose_by_code(Request *request)
{
    g_autofree char *hash = code_hash(request->line->arguments);
    g_autoptr(Game) game = store_game_by_code(request->host->store, hash);

    if (game == NULL)
        request_refuse(request, SAY_CODE_WRONG);
    else if (game_seats(game, request->player))
        request_refuse(request, SAY_CODE_IS_OWN, game->id);
    return request->refused ? NULL : g_steal_pointer(&game);
}

static Game *choose_challenge(Request *request, gboolean open_ones_too)
{
    g_autoptr(GPtrArray) games = choose_own(request, is_for_sender);
    gboolean only_offers = TRUE;

    for (guint i = 0; i < games->len; i++)
        only_offers &= ((Game *)games->pdata[i])->status == GAME_RUNNING;
    /* A reply to a board is about that game. */
    if (only_offers && open_ones_too && (games->len == 0 || choose_named(request) == 0)) {
        GPtrArray *open = store_games_in_place(request->host->store, choose_viewer(request),
                                               GAME_CHALLENGE, CHALLENGES_SEARCHED);
        choose_filter(open, is_for_anyone, request);
        g_ptr_array_extend_and_steal(games, open);
    }
    add_whispered(games, is_for_sender, request);
    if (games->len > 0)
        return choose_only(request, games);
    if (code_is_shaped(request->line->arguments))
        return choose_by_code(request);
    refuse_answer(request);
    return NULL;
}

void command_accept(Request *request)
{
    g_autoptr(Game) game = choose_challenge(request, TRUE);

    if (game == NULL)
        return;
    if (game->status == GAME_CHALLENGE)
        challenge_accept(request, game);
    else if (game->offer == OFFER_DRAW && choose_named(request) == 0 &&
             !choose_is_here(game, request))
        request_refuse(request, SAY_NAME_TO_END, game->id, request->line->command->name, game->id);
    else
        offer_accept(request, game);
}

void command_decline(Request *request)
{
    Host *host = request->host;
    g_autoptr(Game) game = choose_challenge(request, FALSE);

    if (game == NULL)
        return;
    if (game->status == GAME_RUNNING) {
        offer_decline(request, game);
        return;
    }
    referee_call_off(host, game, ENDING_DECLINED);
    if (!announce_to_side(host, game, game->challenger, request->place, SAY_DECLINED, game->id))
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

    choose_prefer(games, has_senders_offer, request);

    g_autoptr(Game) game = choose_to_end(request, games, choose_named(request) != 0);
    if (game == NULL)
        return;
    if (has_senders_offer(game, request)) {
        offer_withdraw(request, game);
        return;
    }
    choose_follow(request, game);
    referee_call_off(request->host, game, ENDING_CANCELLED);
    say_to_followers(request->host, game, NULL, SAY_CANCELLED, game->id);
}
