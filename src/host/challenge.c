#include "host/challenge.h"

#include "base/text.h"
#include "host/announce.h"
#include "host/choose.h"
#include "host/code.h"
#include "host/people.h"
#include "host/referee.h"
#include "host/seat.h"
#include "host/terms.h"
#include "host/whisper.h"
#include "store/follows.h"

enum {
    OPEN_GAMES_MAX = 100
};

/* Other people's challenges do not count, or they could lock a player out. */
static gboolean is_own_doing(const Game *game, int64_t player)
{
    return game->status == GAME_RUNNING || game->seats[game->challenger].player == player;
}

gboolean challenge_has_room(Request *request)
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->host->store, request->player);
    int count = 0;

    for (guint i = 0; i < games->len; i++)
        count += is_own_doing(games->pdata[i], request->player);
    if (count >= OPEN_GAMES_MAX)
        request_refuse(request, SAY_TOO_MANY_GAMES, OPEN_GAMES_MAX);
    return count < OPEN_GAMES_MAX;
}

/* The same player under another label does not count: the refusal would tell which nick has which
 * address. */
static gboolean is_new(Request *request, const Seat *opponent)
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->host->store, request->player);

    for (guint i = 0; i < games->len; i++) {
        const Game *game = games->pdata[i];
        const Seat *seat = &game->seats[side_other(game->challenger)];
        if (game->status == GAME_CHALLENGE && game->home == request->place->id &&
            is_own_doing(game, request->player) && seat->player == opponent->player &&
            g_strcmp0(seat->label, opponent->label) == 0) {
            request_refuse(request, SAY_ALREADY_CHALLENGED, game->id);
            return FALSE;
        }
    }
    return TRUE;
}

static Game *new_game(const Request *request, const Terms *terms)
{
    Game *game = g_new0(Game, 1);

    game->home = request->place->id;
    game->clock = terms->clock;
    game->seats[terms->side].place = game->home;
    game->private = request->event->place.private;
    game->casual = terms->casual;
    game->toss = terms->toss;
    game->challenger = terms->side;
    people_seat(request->host, &game->seats[terms->side], request->player, &request->event->sender);
    return game;
}

static void open_here(const Request *request, Game *game)
{
    referee_open(request->host, game);
    store_follow(request->host->store, game, request->place, (Following){0});
}

Game *challenge_open_with_bot(const Request *request, const Terms *terms)
{
    Host *host = request->host;
    Game *game = new_game(request, terms);
    const AiPlayer *level =
        terms->level != NULL ? terms->level : ai_player_or_default(host->settings->level);

    game->level = g_strdup(level->level);
    game->seats[side_other(terms->side)].label =
        g_strdup(request->chat->ops->own_name(request->chat, request->place->address));
    open_here(request, game);
    return game;
}

static void play_the_bot(Request *request, const Terms *terms)
{
    g_autoptr(Game) game = challenge_open_with_bot(request, terms);

    referee_begin(request->host, game);
}

static const char *opponents_side(const Game *game)
{
    if (game->toss)
        return SAY_SIDES_BY_TOSS;
    return game->challenger == SIDE_X ? SAY_YOU_PLAY_O : SAY_YOU_PLAY_X;
}

char *challenge_terms(const Game *game)
{
    g_autofree char *terms = caption_terms(game);

    return g_strconcat(opponents_side(game), terms, NULL);
}

/* `how` says where to answer. */
static void tell_opponent(Host *host, const Game *game, const Place *place, const char *challenger,
                          const char *how)
{
    Side side = side_other(game->challenger);
    g_autofree char *opponent = people_call(host, game, side, place);
    g_autofree char *terms = challenge_terms(game);

    if (game->seats[side].player == 0)
        say(host, place, NULL, SAY_CHALLENGED_ANYONE, challenger, game->id, terms);
    else
        say(host, place, game->seats[side].identity, SAY_CHALLENGED, opponent, challenger, game->id,
            terms, how);
}

/* Whether the owner of an address could answer where the request was made. */
static gboolean can_answer_here(const Request *request)
{
    return !request->place->direct && !request_hides_addresses(request);
}

/* It must make no difference whether the owner of the address is here: that would unmask them. */
static void tell_room(const Request *request, const Game *game, const Terms *terms, gboolean absent)
{
    g_autofree char *challenger =
        people_name(request->host, game, game->challenger, request->place);
    const char *how = SAY_ANSWER;

    if (absent && !terms->barred)
        how = can_answer_here(request) ? SAY_ANSWER_ANYWHERE : SAY_ANSWER_DIRECTLY;
    tell_opponent(request->host, game, request->place, challenger, how);
}

/* Away from its room a name proves nothing, so the address goes with it, unless the room hides
 * that. */
static char *introduce_sender(const Request *request, const Game *game, const Place *place)
{
    const ChatEvent *event = request->event;
    g_autofree char *name = people_name(request->host, game, game->challenger, place);

    if (place->room != NULL && g_strcmp0(place->room, whisper_room(request)) == 0)
        return g_steal_pointer(&name);
    if (event->place.anonymous)
        return g_strdup_printf(SAY_ALSO_KNOWN_AS, name, SAY_ONLY_A_NICK);
    if (event->sender.address == NULL)
        return g_steal_pointer(&name);

    g_autofree char *address = text_inert(event->sender.address);
    return g_strdup_printf(SAY_ALSO_KNOWN_AS, name, address);
}

/* The bot writes first to no address: only someone who has a direct chat with it hears there. */
static Place *reach_opponent(const Request *request, const Terms *terms, const Seat *opponent)
{
    Place *whisper = terms->kind == OPPONENT_PRESENT
                         ? whisper_open(request, opponent->player, opponent->identity)
                         : NULL;

    if (whisper != NULL || terms->barred)
        return whisper;
    return store_place_of_player(request->host->store, request->place->account, opponent->player);
}

static void tell_directly(const Request *request, const Game *game, const Terms *terms)
{
    const Seat *opponent = &game->seats[side_other(game->challenger)];
    g_autoptr(Place) place = reach_opponent(request, terms, opponent);

    if (place == NULL)
        return;

    g_autofree char *challenger = introduce_sender(request, game, place);
    store_follow(request->host->store, game, place, (Following){.guest = opponent->player});
    tell_opponent(request->host, game, place, challenger, SAY_ANSWER);
}

static void challenge_a_person(Request *request, Terms *terms)
{
    g_autoptr(Game) game = new_game(request, terms);
    Side side = side_other(terms->side);
    gboolean absent =
        terms->kind == OPPONENT_BY_ADDRESS && (request->chat->traits & CHAT_KNOWS_PRESENCE);

    game->seats[side] = terms->opponent;
    terms->opponent = (Seat){0};
    open_here(request, game);
    if (request->place->direct) {
        g_autofree char *name = people_name(request->host, game, side, request->place);
        request_reply(request, SAY_CHALLENGE_WAITS, name, game->id);
    } else {
        tell_room(request, game, terms, absent);
    }
    if (request->place->direct || absent)
        tell_directly(request, game, terms);
    if (terms->fleeting)
        seat_insure_opponent(request, &game->seats[side]);
}

/* The last line is for the friend, in whose chat the prefix is the usual one. */
static void challenge_by_code(Request *request, const Terms *terms)
{
    Host *host = request->host;
    g_autoptr(Game) game = new_game(request, terms);
    g_autofree char *code = code_new(host->world);
    g_autofree char *options = caption_terms(game);

    game->code = code_hash(code);
    open_here(request, game);
    say(host, request->place, NULL, SAY_CHALLENGE_CODE, game->id, options, host->settings->prefix,
        code);
}

static void challenge(Request *request, gboolean bot_by_default)
{
    g_auto(Terms) terms = {0};

    if (!terms_read(request, &terms) || !challenge_has_room(request))
        return;

    gboolean unnamed = terms.kind == OPPONENT_UNNAMED;
    if (terms.kind == OPPONENT_BOT || (unnamed && (bot_by_default || terms.level != NULL)))
        play_the_bot(request, &terms);
    else if (terms.level != NULL)
        request_refuse(request, SAY_LEVEL_IS_FOR_BOT);
    else if (unnamed && request->place->direct)
        challenge_by_code(request, &terms);
    else if (terms.opponent.player == request->player)
        request_refuse(request, SAY_NOT_YOURSELF);
    else if (terms.kind == OPPONENT_BY_ADDRESS && terms.barred && !can_answer_here(request))
        request_refuse(request, SAY_CANNOT_ANSWER);
    else if (is_new(request, &terms.opponent))
        challenge_a_person(request, &terms);

    if (!request->refused)
        seat_insure(request);
}

void command_challenge(Request *request)
{
    challenge(request, FALSE);
}

void command_play(Request *request)
{
    challenge(request, TRUE);
}

gboolean challenge_was_whispered_here(const Game *game, const Request *request)
{
    g_autoptr(Place) home = store_place_get(request->host->store, game->home);

    return home != NULL && g_strcmp0(home->room, request->place->address) == 0;
}

/* To accept a whispered challenge aloud does not show the game to the room. Returns where it will
 * be played. */
static int64_t follow_accepted(Request *request, const Game *game)
{
    Store *store = request->host->store;

    if (game->code != NULL) {
        store_follow(store, game, request->place,
                     (Following){.public = !request->event->place.private});
        if (!request->place->direct)
            announce_to_side(request->host, game, game->challenger, NULL, SAY_TAKEN_IN_A_ROOM,
                             game->id);
    } else if (!challenge_was_whispered_here(game, request)) {
        choose_follow(request, game);
    } else {
        g_autoptr(Place) whisper =
            whisper_open(request, request->player, request->event->sender.identities[0]);
        store_follow(store, game, whisper, (Following){.guest = request->player});
        request_reply(request, SAY_BEGUN_IN_WHISPERS, game->id);
        return whisper->id;
    }
    return request->place->id;
}

void challenge_accept(Request *request, Game *game)
{
    Seat *seat = &game->seats[side_other(game->challenger)];

    if (!challenge_has_room(request))
        return;
    /* Someone challenged by nick keeps it: their name elsewhere may be part of their address. */
    if (seat->player == 0 || request->place->id == game->home ||
        g_strcmp0(seat->label, request->event->sender.address) == 0)
        people_seat(request->host, seat, request->player, &request->event->sender);

    /* A rematch has its places already, and a room among them must still hear from its player. */
    int64_t place = follow_accepted(request, game);
    if (seat->place == 0)
        seat->place = place;
    referee_begin(request->host, game);
    seat_insure(request);
}
