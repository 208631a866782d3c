#include "host/command/challenge.h"

#include "base/text.h"
#include "host/club/bot.h"
#include "host/club/new_game.h"
#include "host/club/referee.h"
#include "host/club/seeks.h"
#include "host/command/game_options.h"
#include "host/command/handlers.h"
#include "host/command/pestering.h"
#include "host/command/pick_game.h"
#include "host/command/seat_codes.h"
#include "host/command/together.h"
#include "host/core/codes.h"
#include "host/core/place_settings.h"
#include "host/core/players.h"
#include "host/voice/announce.h"
#include "host/voice/caption.h"
#include "host/voice/invitation.h"
#include "host/voice/links.h"
#include "host/voice/names.h"
#include "host/voice/say.h"
#include "host/voice/whispers.h"
#include "store/acquaintances.h"
#include "store/follows.h"
#include "store/games.h"
#include "store/places.h"
#include "store/tournaments.h"

gboolean challenge_has_room(Request *request)
{
    int limit = request->event->sender.guest ? GUEST_OPEN_GAMES_MAX : OPEN_GAMES_MAX;
    gboolean allowed = new_game_is_allowed(request->core, request->player, limit);

    if (!allowed)
        request_refuse(request, SAY_TOO_MANY_GAMES, .count = limit);
    return allowed;
}

GamePlan challenge_plan(const Request *request, Terms terms)
{
    return (GamePlan){request->place, request->event->place.private, request->player,
                      &request->event->sender, terms};
}

/* If the bot has the first move, its board comes before any other answer to the command. */
static void begin_against_bot(const Request *request, Game *game)
{
    referee_begin(request->core, game);
    bot_take_turns(request->core);
}

/* Refuses if the sender has already made this very challenge. One to the same player under another
 * name is a new one: to refuse it would tell which nick has which address. */
static gboolean is_new(Request *request, const Seat *opponent)
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->core->store, request->player);

    for (guint i = 0; i < games->len; i++) {
        const Game *game = games->pdata[i];
        const Seat *seat = &game->seats[side_other(game->challenger)];
        if (game->status == GAME_CHALLENGE && game->home == request->place->id &&
            game->seats[game->challenger].player == request->player &&
            seat->player == opponent->player && g_strcmp0(seat->label, opponent->label) == 0) {
            request_refuse(request, SAY_ALREADY_CHALLENGED, .game = game->id);
            return FALSE;
        }
    }
    return TRUE;
}

/* Whether the owner of an address could answer in the place where the request was made. */
static gboolean can_answer_here(const Request *request)
{
    return !request->place->direct && !request_hides_addresses(request);
}

/* The words must not depend on whether the owner of an address is in the room, since that would
 * unmask them. */
static void tell_room(const Request *request, const Game *game, const GameOptions *options,
                      Sentence aside)
{
    g_autofree char *challenger =
        names_shown(request->core, game, game->challenger, request->place);
    Sentence how = SAY_ANSWER;

    if (options->kind == OPPONENT_BY_ADDRESS && (request->chat->traits & CHAT_KNOWS_PRESENCE) &&
        !options->barred)
        how = can_answer_here(request) ? SAY_ANSWER_ANYWHERE : SAY_ANSWER_DIRECTLY;
    invitation_send(request->core, game, request->place, challenger, how, aside);
}

/* The sender's name for another place. Away from its room a name proves nothing, so their address
 * goes with it, unless their room hides that. */
static char *introduce_sender(const Request *request, const Game *game, const Place *place)
{
    const ChatEvent *event = request->event;
    Audience audience = place_audience(request->core, place);
    g_autofree char *name = names_shown(request->core, game, game->challenger, place);

    if (place->room != NULL &&
        g_strcmp0(place->room, whispers_room(request->core, request->place)) == 0)
        return g_steal_pointer(&name);
    if (event->place.anonymous)
        return lang_text(audience, SAY_ONLY_A_NICK, .name = name);
    if (event->sender.address == NULL)
        return g_steal_pointer(&name);

    g_autofree char *address = text_inert(event->sender.address);
    return lang_text(audience, SAY_ALSO_KNOWN_AS, .name = name, .other = address);
}

/* The bot never writes first to an address, so someone absent is reached only if they already have
 * a direct chat with it. */
static Place *reach_opponent(const Request *request, const GameOptions *options)
{
    const Seat *opponent = &options->opponent;
    Place *whisper =
        options->kind == OPPONENT_PRESENT
            ? whispers_open(request->core, request->place, opponent->player, opponent->identity)
            : NULL;

    if (whisper != NULL || options->barred)
        return whisper;

    /* A whisper is not used for an address: to be reached by one shows that they are in its room.
     */
    g_autoptr(Place) place =
        store_place_of_player(request->core->store, request->place->account, opponent->player);
    return place != NULL && !pestering_may_hide_addresses(request, place) ? g_steal_pointer(&place)
                                                                          : NULL;
}

static void tell_directly(const Request *request, const Game *game, const Place *place)
{
    g_autofree char *challenger = introduce_sender(request, game, place);

    store_follow(request->core->store, game, place, (Following){.guest = place->player});
    invitation_send(request->core, game, place, challenger, SAY_ANSWER, SAY_NOTHING);
}

/* Whether the opponent may not see what is said in the request's place. The answer for a network
 * that knows who is present must not depend on that, since its rooms may hide addresses. */
static gboolean may_be_absent(const Request *request, const GameOptions *options)
{
    Chat *chat = request->chat;

    if (request->place->direct)
        return TRUE;
    if (options->kind != OPPONENT_BY_ADDRESS || (chat->traits & CHAT_TRANSCRIPT))
        return FALSE;
    return (chat->traits & CHAT_KNOWS_PRESENCE) ||
           chat->ops->name_of(chat, request->place->address, options->opponent.identity) == NULL;
}

/* An address that is challenged from behind a nick must not be tied to a nick of its own. */
static gboolean is_nick_to_address(const Request *request, const GameOptions *options)
{
    return options->kind == OPPONENT_BY_ADDRESS && request->event->place.anonymous;
}

static void challenge_a_person(Request *request, const GameOptions *options)
{
    GamePlan plan = challenge_plan(request, options->terms);
    g_autoptr(Game) game = new_game_against_person(request->core, &plan, &options->opponent);
    gboolean absent = may_be_absent(request, options);
    g_autoptr(Place) direct = absent ? reach_opponent(request, options) : NULL;
    gboolean told =
        direct != NULL && pestering_take_nudge(request, direct->player, NUDGE_CHALLENGE);

    if (request->place->direct) {
        g_autofree char *name =
            names_shown(request->core, game, side_other(game->challenger), request->place);
        request_reply(request, told ? SAY_CHALLENGE_WAITS : SAY_CHALLENGE_UNTOLD, .name = name,
                      .game = game->id);
    } else {
        tell_room(request, game, options, absent && !told ? SAY_NOT_TOLD_DIRECTLY : SAY_NOTHING);
    }
    if (told)
        tell_directly(request, game, direct);
    if (told || (!request->place->direct && options->kind != OPPONENT_UNNAMED))
        pestering_note_challenge(
            request, game,
            is_nick_to_address(request, options) ? KNOWN_IN_SECRET : pestering_room_here(request));
    if (options->fleeting)
        seat_code_give_opponent(request, &options->opponent);
    seeks_note_challenge(request->core, game);
}

/* Refuses if the opponent has blocked the sender. */
static gboolean is_welcome(Request *request, const GameOptions *options)
{
    if (is_nick_to_address(request, options) ||
        !pestering_bars(request, options->opponent.player, request->player))
        return TRUE;

    g_autofree char *name = text_inert(options->opponent.label);
    request_refuse_once(request, SAY_BLOCKED_BY, .name = name);
    return FALSE;
}

/* The code is for a friend, in whose chat the prefix is the usual one. */
static void challenge_by_code(Request *request, Terms terms)
{
    Core *core = request->core;
    GamePlan plan = challenge_plan(request, terms);
    g_autofree char *code = code_new(core->world);
    g_autoptr(Game) game = new_game_against_code(core, &plan, code);
    g_autofree char *shown = caption_terms(request_audience(request), game);
    g_autofree char *link = links_to_game(core, game, request->place);
    g_auto(Prose) prose = prose_new(request_audience(request));

    prose_add(&prose, "", *shown != '\0' ? SAY_CHALLENGE_CODE_WITH_TERMS : SAY_CHALLENGE_CODE,
              .game = game->id, .terms = shown, .direct_prefix = core->settings->prefix,
              .code = code);
    if (link != NULL)
        prose_add(&prose, "\n", SAY_CHALLENGE_LINK, .link = link);
    request_show(request, prose.text->str);
}

static void play_the_bot(Request *request, Terms terms)
{
    GamePlan plan = challenge_plan(request, terms);
    g_autoptr(Game) game = new_game_against_bot(request->core, &plan);

    begin_against_bot(request, game);
}

static void challenge(Request *request, gboolean bot_by_default)
{
    g_auto(GameOptions) options = {0};

    if (!game_options_read(request, &options, bot_by_default) || !challenge_has_room(request))
        return;

    gboolean unnamed = options.kind == OPPONENT_UNNAMED;
    gboolean has_level = options.terms.level != NULL;
    if (options.kind == OPPONENT_BOT || (unnamed && (bot_by_default || has_level)))
        play_the_bot(request, options.terms);
    else if (has_level)
        request_refuse(request, SAY_LEVEL_IS_FOR_BOT);
    else if (unnamed && request->place->direct)
        challenge_by_code(request, options.terms);
    else if (options.opponent.player == request->player)
        request_refuse(request, SAY_NOT_YOURSELF);
    else if (options.kind == OPPONENT_BY_ADDRESS && options.barred && !can_answer_here(request))
        request_refuse(request, SAY_CANNOT_ANSWER);
    else if (is_welcome(request, &options) && is_new(request, &options.opponent))
        challenge_a_person(request, &options);
    if (!request->refused)
        seat_code_give(request);
}

void command_challenge(Request *request)
{
    challenge(request, FALSE);
}

void command_play(Request *request)
{
    if (!together_start(request))
        challenge(request, TRUE);
}

gboolean challenge_was_whispered_here(const Game *game, const Request *request)
{
    g_autoptr(Place) home = store_place_get(request->core->store, game->home);

    return home != NULL && g_strcmp0(home->room, request->place->address) == 0;
}

/* Whoever accepts on a page goes on being called where the challenge reached them. */
static int64_t place_of_challenge(Request *request, const Game *game)
{
    Store *store = request->core->store;
    g_autoptr(GPtrArray) places =
        announce_places_of_side(request->core, game, side_other(game->challenger));
    g_autoptr(Place) home = store_place_get(store, game->home);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (place->direct)
            return place->id;
    }
    if (home != NULL && !home->direct)
        return home->id;
    store_follow(store, game, request->place, (Following){0});
    return request->place->id;
}

/* Has the sender's place follow the game, and returns the place where they will play it. To accept
 * a whispered challenge aloud does not show the game to the room. */
static int64_t follow_accepted(Request *request, const Game *game)
{
    Core *core = request->core;

    if (game->code != NULL || game->kind == GAME_APART) {
        store_follow(core->store, game, request->place,
                     (Following){.public = !request->event->place.private});
        if (game->code != NULL && !request->place->direct)
            announce_to_side(core, game, game->challenger, NULL, SAY_TAKEN_IN_A_ROOM,
                             .game = game->id);
    } else if (request_is_from_page(request)) {
        pick_follow(request, game);
        return place_of_challenge(request, game);
    } else if (!challenge_was_whispered_here(game, request)) {
        pick_follow(request, game);
    } else {
        g_autoptr(Place) whisper = whispers_open(core, request->place, request->player,
                                                 request->event->sender.identities[0]);
        store_follow(core->store, game, whisper, (Following){.guest = request->player});
        request_reply(request, SAY_BEGUN_IN_WHISPERS, .game = game->id);
        return whisper->id;
    }
    return request->place->id;
}

/* Refuses if the sender or the holder of a side has blocked the other. */
static gboolean may_be_paired(Request *request, const Game *game, Side side)
{
    int64_t other = game->seats[side].player;
    g_autofree char *name = names_shown(request->core, game, side, request->place);

    if (pestering_bars(request, request->player, other))
        request_refuse(request, SAY_BLOCKED_BY_YOU, .name = name);
    else if (pestering_bars(request, other, request->player))
        request_refuse_once(request, SAY_BLOCKED_BY, .name = name);
    return !request->refused;
}

void challenge_accept(Request *request, Game *game)
{
    Seat *seat = &game->seats[side_other(game->challenger)];

    if (!challenge_has_room(request) ||
        (seat->player == 0 && !may_be_paired(request, game, game->challenger)))
        return;
    if (seat->player == 0 && game->code == NULL && request->place->id != game->home)
        game->kind = GAME_APART;
    /* Someone who was challenged by nick keeps it, since their name elsewhere may be part of their
     * address. */
    if (seat->player == 0 || (request->place->id == game->home && game->kind != GAME_APART) ||
        g_strcmp0(seat->label, request->event->sender.address) == 0)
        players_seat(request->core, seat, request->player, &request->event->sender);
    /* A page does not know its person's address, and their name there may be a nick that must not
     * be tied to it. Nor is a stranger told an address. */
    if (request_is_from_page(request) || game->kind == GAME_APART) {
        g_autofree char *called = seat->label;
        seat->label = text_without_address(called);
    }

    /* A rematch keeps the places of the game before it, so that its room still hears from this
     * player. */
    int64_t place = follow_accepted(request, game);
    if (seat->place == 0)
        seat->place = place;
    game->casual |= players_is_unrated(&request->event->sender);
    pestering_note_agreement(request, game);
    referee_begin(request->core, game);
    seat_code_give(request);
}

/* The offer of a rematch is a challenge like any other. */
static void offer_rematch(Request *request, Game *old)
{
    GamePlan plan = challenge_plan(request, (Terms){0});
    g_autoptr(Game) game = new_game_rematch(request->core, &plan, old);

    pick_follow(request, game);
    if (game->level != NULL) {
        begin_against_bot(request, game);
        return;
    }

    g_autofree char *room = pestering_room_of_game(request, game);
    pestering_note_challenge(request, game, room);
    if (!invitation_send_rematch(request->core, game, request->place))
        request_reply(request, SAY_REMATCH_STANDS, .game = game->id);
}

/* A rematch goes wherever the game before it went, so it is refused if it may not go to the
 * opponent's direct chat. A block is shown only if it was made under the names of that game. */
static gboolean may_offer_rematch(Request *request, const Game *old)
{
    Side side = game_side_against(old, request->player);
    int64_t opponent = old->seats[side].player;
    g_autoptr(GPtrArray) places = announce_places_of_side(request->core, old, side);
    g_autofree char *room = pestering_room_of_game(request, old);
    gboolean is_direct = FALSE;

    for (guint i = 0; i < places->len; i++)
        is_direct |= ((Place *)places->pdata[i])->direct;
    if (pestering_bars_in(request, room, opponent, request->player) ||
        (is_direct && !pestering_take_nudge(request, opponent, NUDGE_CHALLENGE)))
        request_refuse_once(request, SAY_REMATCH_UNTOLD);
    return !request->refused;
}

static gboolean is_in_live_tournament(const Request *request, const Game *game)
{
    g_autoptr(Tournament) tournament = store_tournament_get(request->core->store, game->tournament);

    return tournament != NULL && tournament_is_live(tournament) &&
           !tournament_has_ended(tournament);
}

static void accept_or_offer_rematch(Request *request, Game *old)
{
    g_autoptr(Game) last = store_game_get(request->core->store, old->rematch);
    const Seat *opponent = &old->seats[game_side_against(old, request->player)];

    if (last != NULL && last->status == GAME_CHALLENGE && game_awaits(last, request->player))
        challenge_accept(request, last);
    else if (last != NULL && last->status != GAME_OVER)
        request_refuse(request,
                       last->status == GAME_RUNNING ? SAY_REMATCH_IS_ON : SAY_REMATCH_STANDS,
                       .game = last->id);
    else if (last != NULL && last->level == NULL && last->step == 0 &&
             (last->ending == ENDING_DECLINED || last->ending == ENDING_CANCELLED) &&
             last->seats[last->challenger].player == request->player)
        request_refuse(request, SAY_REMATCH_DECLINED);
    else if (is_in_live_tournament(request, old))
        request_refuse(request, SAY_REMATCH_AFTER_TOURNAMENT);
    else if (opponent->player == request->player || seat_is_forgotten(opponent))
        request_refuse(request, SAY_OPPONENT_GONE);
    else if (challenge_has_room(request) && may_offer_rematch(request, old))
        offer_rematch(request, old);
}

void command_rematch(Request *request)
{
    int64_t named = pick_named(request);
    g_autoptr(Game) old = named != 0 ? pick_visible(request, named) : pick_last_own(request);

    if (request->refused)
        return;
    if (old == NULL)
        request_refuse_once(request, SAY_NO_FINISHED_GAME);
    else if (game_is_puzzle(old))
        request_refuse(request, SAY_IS_A_PUZZLE, .game = old->id);
    else if (old->kind == GAME_TOGETHER)
        request_refuse(request, SAY_TOGETHER_AGAIN);
    else if (!game_seats(old, request->player))
        request_refuse_once(request, SAY_NOT_YOURS, .game = old->id);
    else if (old->result == OUTCOME_OPEN)
        request_refuse(request, old->status == GAME_OVER ? SAY_CALLED_OFF : SAY_NOT_OVER,
                       .game = old->id);
    else if (!request->place->direct && !pick_is_here(old, request))
        request_refuse(request, SAY_ELSEWHERE, .game = old->id);
    else
        accept_or_offer_rematch(request, old);
    if (!request->refused)
        seat_code_give(request);
}
