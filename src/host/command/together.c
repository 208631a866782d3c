#include "host/command/together.h"

#include <math.h>

#include "host/club/bot.h"
#include "host/club/new_game.h"
#include "host/club/referee.h"
#include "host/club/votes.h"
#include "host/command/pick_game.h"
#include "host/core/players.h"
#include "lang/typed.h"
#include "store/places.h"

typedef struct {
    Terms terms;
    int64_t window; /* 0 unless one is given. */
} Wish;

static int64_t unit_of(char letter)
{
    switch (g_ascii_tolower(letter)) {
    case 'm':
        return MINUTE;
    case 'h':
        return HOUR;
    case 'd':
        return DAY;
    default:
        return SECOND;
    }
}

/* Reads the first time such as "45", "30s" or "2 min", and blanks it out. 0 if there is none. */
static int64_t take_window(char *arguments)
{
    g_autoptr(GRegex) time =
        g_regex_new("(?<![^ ,])(\\d{1,9}(?:\\.\\d{1,6})?)(?: "
                    "?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?))?"
                    "(?![^ ,])",
                    G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;

    if (!g_regex_match(time, arguments, 0, &match))
        return 0;

    g_autofree char *amount = g_match_info_fetch(match, 1);
    g_autofree char *unit = g_match_info_fetch(match, 2);
    int64_t window =
        llround(g_ascii_strtod(amount, NULL) * (double)unit_of(*(unit != NULL ? unit : "s")));
    g_match_info_fetch_pos(match, 0, &start, &end);
    memset(arguments + start, ' ', (gsize)(end - start));
    return MAX(window, 1);
}

/* Returns whether the word is one that the command takes. */
static gboolean read_word(Wish *wish, const char *word)
{
    static const char *const no_choice[] = {"", "together", "x", "casual", NULL};

    if (ai_player_find(word) != NULL && wish->terms.level == NULL)
        wish->terms.level = ai_player_find(word);
    else if (g_ascii_strcasecmp(word, "o") == 0)
        wish->terms.side = SIDE_O;
    else if (g_ascii_strcasecmp(word, "toss") == 0)
        wish->terms.toss = TRUE;
    else
        return words_is_one_of(word, no_choice);
    return TRUE;
}

static gboolean read_wish(Request *request, char *arguments, Wish *wish)
{
    words_drop_courtesies(arguments, request_audience(request).language);
    wish->window = take_window(arguments);

    g_auto(GStrv) words = g_strsplit_set(arguments, " ,", -1);
    gboolean is_clear =
        wish->window == 0 || (wish->window >= VOTE_WINDOW_MIN && wish->window <= VOTE_WINDOW_MAX);
    for (char **word = words; *word != NULL; word++)
        is_clear &= read_word(wish, *word);
    if (!is_clear)
        request_refuse(request, SAY_TOGETHER_HOW);
    return is_clear;
}

static void begin(Request *request, Wish wish)
{
    GamePlan plan = {
        .home = request->place, .private = request->event->place.private, .terms = wish.terms};
    g_autoptr(Game) game =
        new_game_together(request->core, &plan, wish.window != 0 ? wish.window : VOTE_WINDOW_USUAL);

    referee_begin(request->core, game);
    bot_take_turns(request->core);
}

gboolean together_start(Request *request)
{
    g_autofree char *arguments = typed_in_english(
        request_audience(request).language, TYPED_OPTION | TYPED_UNIT, request->line->arguments);

    if (!g_regex_match_simple("(?<![^ ,])together(?![^ ,])", arguments, G_REGEX_CASELESS, 0))
        return FALSE;

    g_autoptr(Game) running = store_game_together_in(request->core->store, request->place->id);
    Wish wish = {0};
    if (request->place->direct)
        request_refuse(request, SAY_TOGETHER_IS_FOR_ROOMS);
    else if (running != NULL)
        request_refuse(request, SAY_TOGETHER_ALREADY, .game = running->id);
    else if (read_wish(request, arguments, &wish))
        begin(request, wish);
    return TRUE;
}

/* People in the room may vote from a direct chat or a page too. */
static gboolean may_vote(const Request *request, const Game *game)
{
    g_autoptr(Place) room = store_place_get(request->core->store, game->home);

    return request->place->id == game->home ||
           (request->place->direct && players_is_in_room(request->core, request->player, room));
}

Game *together_pick(const Request *request, int64_t named)
{
    Store *store = request->core->store;
    g_autoptr(Game) game = named != 0 ? store_game_get(store, named)
                           : request->place->direct
                               ? NULL
                               : store_game_together_in(store, request->place->id);

    if (game == NULL || game->kind != GAME_TOGETHER || game->status != GAME_RUNNING ||
        !may_vote(request, game))
        return NULL;

    g_autoptr(GPtrArray) own = pick_own(request, pick_is_running);
    gboolean is_in_thread = request->place->thread != NULL && pick_is_in_thread(game, request);
    return named != 0 || own->len == 0 || is_in_thread ? g_steal_pointer(&game) : NULL;
}

/* A server's clock is known only to about a second. */
gboolean together_is_in_time(Request *request, const Game *game)
{
    if (game_takes_votes(game) && (request->sent == 0 || request->sent >= game->updated - SECOND))
        return TRUE;
    if (request->place->direct)
        request_refuse(request, SAY_VOTE_CAME_LATE);
    request->refused = TRUE;
    return FALSE;
}

void together_vote(Request *request, const Game *game, int choice)
{
    votes_cast(request->core, game, request->player, choice);
    if (request->place->direct && request_admit(request))
        request_reply(request, SAY_VOTE_COUNTED, .game = game->id);
}
