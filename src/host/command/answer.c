/* The accept, decline and cancel commands, for challenges and offers alike. */
#include "base/text.h"
#include "host/club/referee.h"
#include "host/club/seeks.h"
#include "host/command/challenge.h"
#include "host/command/handlers.h"
#include "host/command/offers.h"
#include "host/command/pick_game.h"
#include "host/command/seek.h"
#include "host/command/together.h"
#include "host/core/codes.h"
#include "host/core/players.h"
#include "host/voice/announce.h"
#include "host/voice/invitation.h"
#include "host/voice/names.h"
#include "host/voice/say.h"
#include "lang/typed.h"
#include "store/games.h"
#include "store/votes.h"

enum {
    CHALLENGES_SEARCHED = 500,
    CHOICES_DESCRIBED = 4,
};

/* Whether the game fits the number, or the other player's name, that the command gives. */
static gboolean is_meant(const Game *game, const Request *request)
{
    const char *name = request->line->arguments;

    if (request->line->game != 0 || *name == '\0')
        return pick_named(request) == 0 || pick_named(request) == game->id ||
               (request->line->game == 0 && game->status == GAME_CHALLENGE);

    Side other = game_seats(game, request->player) ? game_side_against(game, request->player)
                                                   : game->challenger;
    for (guint i = 0; i < request->event->mention_count; i++) {
        if (players_find(request->core, &request->event->mentions[i]) ==
                game->seats[other].player &&
            game->seats[other].player != 0)
            return TRUE;
    }

    const char *label = game->seats[other].label;
    g_autofree char *shown = names_plain(request->core, game, other, request->place);
    const char *wanted = name + (*name == '@');
    return text_has_words(shown, wanted) || text_has_words(label != NULL ? label : "", wanted);
}

static gboolean awaits_answer(const Game *game, const Request *request)
{
    return game_asks(game, request->player);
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
    int64_t named = pick_named(request);

    return !(game->status == GAME_CHALLENGE && game_awaits(game, request->player)) &&
           is_meant(game, request) && (named == 0 || named == game->id);
}

static gboolean has_senders_offer(const Game *game, const Request *request)
{
    return game_has_offer_from(game, request->player);
}

static gboolean is_cancellable(const Game *game, const Request *request)
{
    return ((!record_both_moved(&game->record) && game->tournament == 0) || game_is_puzzle(game) ||
            game->kind == GAME_RETRY || has_senders_offer(game, request)) &&
           is_senders_to_end(game, request);
}

/* A challenge that was whispered through a room can be answered aloud there. */
static gboolean can_be_answered_here(const Game *game, const Request *request)
{
    return request->place->direct || pick_is_here(game, request) ||
           challenge_was_whispered_here(game, request);
}

static gboolean is_named(const Game *game, const Request *request)
{
    return game->id == pick_named(request);
}

/* "ann" is Ann before it is Ann Lee. */
static gboolean is_named_in_full(const Game *game, const Request *request)
{
    const char *name = request->line->arguments;
    Side asker = game->status == GAME_CHALLENGE ? game->challenger : game->offerer;
    g_autofree char *shown = names_plain(request->core, game, asker, request->place);

    name += *name == '@';
    return text_is_alike(name, shown) || text_is_alike(name, game->seats[asker].label);
}

static int newest_first(gconstpointer a, gconstpointer b)
{
    int64_t left = (*(Game *const *)a)->id;
    int64_t right = (*(Game *const *)b)->id;

    return (left < right) - (left > right);
}

static void describe_choice(Prose *prose, const Request *request, const Game *game)
{
    if (!pick_may_see(game, request)) {
        prose_add(prose, " ", SAY_CHOICE_WHISPERED, .game = game->id);
        return;
    }

    Side asker = game->status == GAME_CHALLENGE ? game->challenger : game->offerer;
    g_autofree char *name = names_shown(request->core, game, asker, request->place);
    g_autofree char *terms = invitation_terms(prose->audience, game);
    int64_t age = core_now(request->core) - game->created;
    if (game->status == GAME_RUNNING)
        prose_add(prose, " ", game->offer == OFFER_DRAW ? SAY_CHOICE_DRAW : SAY_CHOICE_UNDO,
                  .game = game->id, .name = name);
    else
        prose_add(prose, " ", age < MINUTE ? SAY_CHOICE_NEW : SAY_CHOICE_OLD, .game = game->id,
                  .name = name, .terms = terms, .duration = age);
}

static void ask_which(Request *request, GPtrArray *games)
{
    g_autofree char *numbers = pick_numbers(request, games, SAY_LIST_OR);
    g_auto(Prose) choices = prose_new(request_audience(request));

    g_ptr_array_sort(games, newest_first);
    for (guint i = 0; i < games->len && i < CHOICES_DESCRIBED; i++)
        describe_choice(&choices, request, games->pdata[i]);
    request_refuse(request, SAY_WHICH_TO_ANSWER, .list = numbers, .text = choices.text->str,
                   .command = request->line->command->name, .game = ((Game *)games->pdata[0])->id);
}

static void refuse_answer(Request *request)
{
    g_autoptr(GPtrArray) waiting = pick_own(request, awaits_answer);

    if (waiting->len > 0) {
        const Game *game = waiting->pdata[0];
        g_autofree char *name = names_shown(
            request->core, game, game_side_against(game, request->player), request->place);
        request_refuse(request, SAY_OTHER_CHALLENGE, .name = name,
                       .command = request->line->command->name, .game = game->id);
    } else if (!pick_refuse_namesake(request, GAME_CHALLENGE)) {
        request_refuse_once(request, request_hides_addresses(request) ? SAY_NO_CHALLENGE_TO_NICK
                                                                      : SAY_NO_CHALLENGE);
    }
}

/* Whoever has the code may take the game, or turn it down, from anywhere. */
static Game *pick_by_code(Request *request)
{
    g_autofree char *hash = code_hash(request->line->arguments);
    g_autoptr(Game) game = store_game_by_code(request->core->store, hash);

    if (game == NULL)
        request_refuse(request, SAY_CODE_WRONG);
    else if (game_seats(game, request->player))
        request_refuse(request, SAY_CODE_IS_OWN, .game = game->id);
    return request->refused ? NULL : g_steal_pointer(&game);
}

/* A challenge to anyone in a listed room can be taken from elsewhere, by its number. */
static Game *pick_from_afar(const Request *request)
{
    g_autoptr(Game) game = store_game_get(request->core->store, request->line->game);

    if (game == NULL || request->event->sender.guest ||
        !seeks_may_take(request->core, game, request->player) ||
        players_is_banned(request->core, game->seats[game->challenger].player, request->place))
        return NULL;
    return g_steal_pointer(&game);
}

/* The challenge or offer that the sender is answering. Refuses if there is not just one. */
static Game *pick_challenge(Request *request, gboolean open_ones_too)
{
    Store *store = request->core->store;
    g_autoptr(GPtrArray) games = store_games_of_player(store, request->player);

    pick_filter(games, is_for_sender, request);
    pick_filter(games, can_be_answered_here, request);
    if (open_ones_too) {
        GPtrArray *open =
            store_games_in_place(store, pick_viewer(request), GAME_CHALLENGE, CHALLENGES_SEARCHED);
        pick_filter(open, is_for_anyone, request);
        g_ptr_array_extend_and_steal(games, open);
    }
    if (*request->line->arguments != '\0')
        pick_prefer(games, is_named_in_full, request);
    /* A reply to a board is about that game, and a command in a thread about that thread's. */
    if (!pick_prefer(games, is_named, request) && request->place->thread != NULL)
        pick_prefer(games, pick_is_in_thread, request);
    if (games->len == 1)
        return g_ptr_array_steal_index(games, 0);
    if (games->len > 1) {
        ask_which(request, games);
        return NULL;
    }
    if (code_is_shaped(request->line->arguments))
        return pick_by_code(request);

    Game *far = open_ones_too ? pick_from_afar(request) : NULL;
    if (far == NULL)
        refuse_answer(request);
    return far;
}

void command_accept(Request *request)
{
    g_autoptr(Game) game = pick_challenge(request, TRUE);

    /* Only to accept a draw ends a game. */
    if (game == NULL || (game->offer != OFFER_DRAW && !request_is_within_limits(request)))
        return;
    if (game->status == GAME_CHALLENGE)
        challenge_accept(request, game);
    else if (game->offer == OFFER_DRAW && request->line->in_code)
        request_refuse_doubtful(request);
    else if (game->offer == OFFER_DRAW && pick_named(request) == 0 && !pick_is_here(game, request))
        request_refuse(request, SAY_NAME_TO_END, .game = game->id,
                       .command = request->line->command->name);
    else
        offer_accept(request, game);
}

void command_decline(Request *request)
{
    Core *core = request->core;
    g_autoptr(Game) game = pick_challenge(request, FALSE);

    if (game == NULL)
        return;
    if (game->status == GAME_RUNNING) {
        offer_decline(request, game);
        return;
    }
    referee_call_off(core, game, ENDING_DECLINED);
    if (!announce_to_side(core, game, game->challenger, request->place, SAY_DECLINED,
                          .game = game->id))
        request_reply(request, SAY_CALLED_OFF, .game = game->id);
}

static gboolean has_a_game_here(const Request *request)
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->core->store, request->player);

    return pick_prefer(games, pick_is_here, request);
}

static void refuse_cancel(Request *request)
{
    g_autoptr(GPtrArray) begun = pick_own(request, is_senders_to_end);
    const Game *game = begun->len > 0 ? begun->pdata[0] : NULL;

    if (game != NULL)
        request_refuse(request,
                       game->tournament != 0 ? SAY_NO_CANCELLING_IN_TOURNAMENT
                                             : SAY_TOO_LATE_TO_CANCEL,
                       .game = game->id);
    else if (pick_refuse_namesake(request, GAME_CHALLENGE) ||
             pick_refuse_namesake(request, GAME_RUNNING))
        return;
    else if (has_a_game_here(request))
        request_refuse(request, SAY_NOTHING_TO_CANCEL);
    else
        request_refuse_once(request, SAY_NOTHING_TO_CANCEL);
}

/* Anyone in a room may call off its game against the bot, until somebody votes. */
static gboolean cancel_together(Request *request)
{
    g_autoptr(Game) game = together_pick(request, pick_named(request));

    if (game == NULL)
        return FALSE;
    if (!game_has_just_begun(game) ||
        store_voters(request->core->store, game->id, game->step) > 0) {
        request_refuse_once(request, SAY_ONLY_VOTES, .game = game->id);
        return TRUE;
    }
    referee_call_off(request->core, game, ENDING_CANCELLED);
    say_to_followers(request->core, game, SAY_CANCELLED, .game = game->id);
    return TRUE;
}

void command_cancel(Request *request)
{
    g_autoptr(GPtrArray) games = pick_own(request, is_cancellable);
    gboolean may_mean_seek =
        pick_named(request) == 0 &&
        (*request->line->arguments == '\0' ||
         g_ascii_strcasecmp(typed_word(request_audience(request).language, TYPED_COMMAND,
                                       request->line->arguments),
                            "seek") == 0);

    if (games->len == 0) {
        if (!(may_mean_seek && seek_withdraw(request)) && !cancel_together(request))
            refuse_cancel(request);
        return;
    }

    pick_prefer(games, has_senders_offer, request);

    g_autoptr(Game) game = pick_to_end(request, games, pick_named(request) != 0);
    if (game == NULL)
        return;
    if (has_senders_offer(game, request)) {
        offer_withdraw(request, game);
        return;
    }
    pick_follow(request, game);
    referee_call_off(request->core, game, ENDING_CANCELLED);
    say_to_followers(request->core, game, SAY_CANCELLED, .game = game->id);
}
