#include "host/command/offers.h"

#include "host/club/referee.h"
#include "host/command/coach_commands.h"
#include "host/command/handlers.h"
#include "host/command/pestering.h"
#include "host/command/pick_game.h"
#include "host/voice/announce.h"
#include "store/games.h"
#include "store/questions.h"

typedef struct {
    Sentence stands, answer_first, declined, withdrawn, is_newer;
} OfferWords;

/* The sentences for the kind of offer that the game has. */
static const OfferWords *words_for(const Game *game)
{
    static const OfferWords draw = {SAY_DRAW_STANDS, SAY_ANSWER_DRAW_FIRST, SAY_DRAW_DECLINED,
                                    SAY_DRAW_WITHDRAWN, SAY_DRAW_IS_NEWER};
    static const OfferWords undo = {SAY_UNDO_STANDS, SAY_ANSWER_UNDO_FIRST, SAY_UNDO_DECLINED,
                                    SAY_UNDO_WITHDRAWN, SAY_UNDO_IS_NEWER};

    return game->offer == OFFER_DRAW ? &draw : &undo;
}

void offer_accept(Request *request, Game *game)
{
    /* An answer that was sent before this offer was made was meant for an earlier one. */
    if (request->sent != 0 && request->sent < game->offered) {
        request_refuse(request, words_for(game)->is_newer, .game = game->id);
        return;
    }
    pick_follow(request, game);
    pestering_note_agreement(request, game);
    if (game->offer == OFFER_DRAW)
        referee_end(request->core, game, OUTCOME_DRAW, ENDING_AGREED);
    else
        referee_take_back(request->core, game, game->offerer);
    if (place_is_quiet(request->place) && game->status == GAME_RUNNING)
        request_reply(request, SAY_DONE);
}

/* In these three, a command that is over a limit takes effect but tells nobody. */
void offer_decline(Request *request, Game *game)
{
    if (request_admit(request) &&
        !announce_to_side(request->core, game, game->offerer, request->place,
                          words_for(game)->declined, .game = game->id))
        request_reply(request, SAY_GAME_GOES_ON, .game = game->id);
    game->offer = OFFER_NONE;
    store_game_save(request->core->store, game);
}

void offer_withdraw(Request *request, Game *game)
{
    if (request_admit(request))
        pestering_tell_opponent(request, game, words_for(game)->withdrawn, SAY_GAME_GOES_ON);
    game->offer = OFFER_NONE;
    store_game_save(request->core->store, game);
}

static void put_to_person(Request *request, Game *game)
{
    game->offered = request->sent != 0 ? request->event->time : core_now(request->core);
    store_game_save(request->core->store, game);
    pick_follow(request, game);
    if (request_admit(request))
        pestering_ask_opponent(request, game, words_for(game)->stands);
}

static void make_offer(Request *request, Game *game, Offer offer)
{
    Side side = game_side_of(game, request->player);
    gboolean is_own = game->offerer == side;
    unsigned bit = (unsigned)offer << 2 * side;

    if (game_is_puzzle(game)) {
        request_refuse(request,
                       game->kind == GAME_LESSON ? SAY_NOT_IN_THE_LESSON : SAY_NOT_IN_A_PUZZLE);
    } else if (offer == OFFER_DRAW && game->offer == OFFER_DRAW && !is_own) {
        offer_accept(request, game);
    } else if (game_has_offer(game)) {
        request_refuse(request, is_own ? words_for(game)->stands : words_for(game)->answer_first,
                       .game = game->id);
    } else if (game->spent_offers & bit) {
        request_refuse(request, SAY_DECLINED_ALREADY);
    } else if (game_bot_plays(game, side_other(side)) && !request_admit(request)) {
        /* The bot's answer could not be sent. */
        request->refused = TRUE;
    } else {
        game->offer = offer;
        game->offerer = side;
        game->offered = 0;
        game->spent_offers |= bit;
        if (!game_bot_plays(game, side_other(side)))
            put_to_person(request, game);
        else if (offer == OFFER_DRAW)
            coach_commands_ask(request, QUESTION_DRAW, game);
        else
            offer_accept(request, game);
    }
}

static gboolean has_draw_on_offer(const Game *game, const Request *request)
{
    return game->offer == OFFER_DRAW && game_has_offer_for(game, request->player);
}

void command_draw(Request *request)
{
    int64_t named = pick_named(request);
    g_autoptr(GPtrArray) games = pick_running(request, named);

    if (games == NULL)
        return;
    pick_prefer(games, has_draw_on_offer, request);

    g_autoptr(Game) game = pick_to_end(request, games, named != 0);
    if (game != NULL)
        make_offer(request, game, OFFER_DRAW);
}

void command_undo(Request *request)
{
    g_autoptr(GPtrArray) games = pick_running(request, pick_named(request));
    g_autoptr(Game) game = games != NULL ? pick_only(request, games) : NULL;

    if (game == NULL)
        return;
    if (game->tournament != 0)
        request_refuse(request, SAY_NO_TAKEBACKS_IN_TOURNAMENT);
    else if (game->record.plies <= MAX((int)game_side_of(game, request->player), game->start) &&
             !game_has_offer(game))
        request_refuse(request, SAY_NOTHING_TO_UNDO, .game = game->id);
    else
        make_offer(request, game, OFFER_UNDO);
}
