#include "host/offer.h"

#include "host/announce.h"
#include "host/bot.h"
#include "host/choose.h"
#include "host/coach.h"
#include "host/referee.h"

/* The bot's expected result above which it plays on. X's at the start is under 0.6. */
#define WINNING_CHANCE 0.7

static gboolean stands(const Game *game)
{
    return game->status == GAME_RUNNING && game->offer != OFFER_NONE;
}

gboolean offer_is_from(const Game *game, int64_t player)
{
    return stands(game) && game->seats[game->offerer].player == player;
}

gboolean offer_is_for(const Game *game, int64_t player)
{
    return stands(game) && game->seats[side_other(game->offerer)].player == player;
}

static const char *name_of(Offer offer)
{
    return offer == OFFER_DRAW ? SAY_A_DRAW_OFFER : SAY_A_TAKEBACK;
}

void offer_accept(Request *request, Game *game)
{
    /* It was meant for an offer that has since given way to this one. */
    if (request->sent != 0 && request->sent < game->offered) {
        request_refuse(request, SAY_OFFER_IS_NEWER, name_of(game->offer), game->id);
        return;
    }
    choose_follow(request, game);
    if (game->offer == OFFER_DRAW)
        referee_end(request->host, game, OUTCOME_DRAW, ENDING_AGREED);
    else
        referee_take_back(request->host, game, game->offerer);
    if (request->place->boards == BOARDS_RESULTS && game->status == GAME_RUNNING)
        request_reply(request, SAY_DONE);
}

void offer_decline(Request *request, Game *game)
{
    if (!announce_to_side(request->host, game, game->offerer, request->place, SAY_OFFER_DECLINED,
                          name_of(game->offer), game->id))
        request_reply(request, SAY_GAME_GOES_ON, game->id);
    game->offer = OFFER_NONE;
    store_game_save(request->host->store, game);
}

void offer_withdraw(Request *request, Game *game)
{
    if (!announce_to_side(request->host, game, side_other(game->offerer), request->place,
                          SAY_OFFER_WITHDRAWN, name_of(game->offer), game->id))
        request_reply(request, SAY_GAME_GOES_ON, game->id);
    game->offer = OFFER_NONE;
    store_game_save(request->host->store, game);
}

static void put_to_person(Request *request, Game *game)
{
    const char *what = name_of(game->offer);

    game->offered = request->sent != 0 ? request->event->time : host_now(request->host);
    store_game_save(request->host->store, game);
    choose_follow(request, game);
    if (!announce_to_side(request->host, game, side_other(game->offerer), request->place,
                          SAY_OFFERED, what, game->id))
        request_reply(request, SAY_OFFER_STANDS, what, game->id);
}

static void put_to_bot(Request *request, const Game *game)
{
    if (coach_refuse_copy(request, &game->record))
        return;
    choose_follow(request, game);
    coach_ask(request, QUESTION_DRAW, game);
}

void offer_answer(const Answer *answer)
{
    Game *game = answer->game;
    Side turn = game->record.position.turn;
    int score = bot_holds(game, turn) ? answer->opinion.score : -answer->opinion.score;

    if (score_chance(score) > WINNING_CHANCE) {
        say_reply(answer->host, answer->place, answer->question->name, SAY_BOT_PLAYS_ON);
        return;
    }
    game->offerer = game_side_of(game, answer->question->player);
    referee_end(answer->host, game, OUTCOME_DRAW, ENDING_AGREED);
}

static void make(Request *request, Game *game, Offer offer)
{
    Side side = game_side_of(game, request->player);
    gboolean is_own = game->offerer == side;
    unsigned bit = (unsigned)offer << 2 * side;

    if (game_is_puzzle(game)) {
        request_refuse(request, SAY_NOT_IN_A_PUZZLE);
    } else if (offer == OFFER_DRAW && game->offer == OFFER_DRAW && !is_own) {
        offer_accept(request, game);
    } else if (stands(game)) {
        request_refuse(request, is_own ? SAY_OFFER_STANDS : SAY_ANSWER_FIRST, name_of(game->offer),
                       game->id);
    } else if (game->spent_offers & bit) {
        request_refuse(request, SAY_DECLINED_ALREADY);
    } else {
        game->offer = offer;
        game->offerer = side;
        game->offered = 0;
        game->spent_offers |= bit;
        if (!bot_holds(game, side_other(side)))
            put_to_person(request, game);
        else if (offer == OFFER_DRAW)
            put_to_bot(request, game);
        else
            offer_accept(request, game);
    }
}

static gboolean has_draw_on_offer(const Game *game, const Request *request)
{
    return game->offer == OFFER_DRAW && offer_is_for(game, request->player);
}

void command_draw(Request *request)
{
    int64_t named = choose_named(request);
    g_autoptr(GPtrArray) games = choose_running(request, named);

    if (games == NULL)
        return;
    choose_prefer(games, has_draw_on_offer, request);

    g_autoptr(Game) game = choose_to_end(request, games, named != 0);
    if (game != NULL)
        make(request, game, OFFER_DRAW);
}

void command_undo(Request *request)
{
    g_autoptr(GPtrArray) games = choose_running(request, choose_named(request));
    g_autoptr(Game) game = games != NULL ? choose_only(request, games) : NULL;

    if (game == NULL)
        return;
    if (game->record.plies <= (int)game_side_of(game, request->player) && !stands(game))
        request_refuse(request, SAY_NOTHING_TO_UNDO, game->id);
    else
        make(request, game, OFFER_UNDO);
}
