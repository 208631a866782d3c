/* The say and mute commands: talk between the places that follow a game. */
#include "base/text.h"
#include "host/choose.h"
#include "host/people.h"
#include "store/follows.h"
#include "store/players.h"

#define AFTERWORD (15 * MINUTE)

enum {
    SAID_MAX = 300,
    GAMES_SEARCHED = 200,
};

static gboolean has_other_places(const Game *game, const Request *request)
{
    return store_follower_count(request->host->store, game->id) > 1;
}

/* The sender's own before one that they watch; else the last, for a word after it. */
static Game *choose_game(Request *request)
{
    Store *store = request->host->store;
    int64_t named = choose_named(request);

    if (named != 0)
        return choose_visible(request, named);

    g_autoptr(GPtrArray) games =
        store_games_in_place(store, choose_viewer(request), GAME_RUNNING, GAMES_SEARCHED);
    choose_filter(games, has_other_places, request);
    choose_prefer(games, choose_is_senders, request);
    return games->len > 0 ? choose_only(request, games)
                          : store_game_last_finished(store, choose_viewer(request));
}

/* Only the bot can put a side after a name: a name with brackets in it is shown in quotes. */
static char *speaker(const Request *request, const Game *game, const Place *place)
{
    if (game_seats(game, request->player)) {
        Side side = game_side_of(game, request->player);
        g_autofree char *name = people_name(request->host, game, side, place);
        return g_strdup_printf(SAY_AS_PLAYER, name, side_letter(side));
    }

    g_autofree char *chosen = store_player_name(request->host->store, request->player);
    g_autofree char *name = text_inert(chosen != NULL ? chosen : request->event->sender.name);
    return g_strdup_printf(SAY_AS_SPECTATOR, name);
}

static void pass_on(Request *request, const Game *game, const char *words)
{
    g_autoptr(GPtrArray) places = store_places_following(request->host->store, game->id);
    g_autofree char *quoted = text_quote(words);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (place->id == request->place->id || place->muted || place->boards == BOARDS_RESULTS ||
            store_outbox_count_words(request->host->store, place->id) >= BACKLOG_MAX)
            continue;

        g_autofree char *who = speaker(request, game, place);
        say(request->host, place, NULL, SAY_SAID, game->id, who, quoted);
    }
    /* Whether anyone has muted them is not theirs to know. */
    request_reply(request, SAY_PASSED_ON, game->id);
}

/* Not in a challenge, to which nobody has agreed, and not for ever. */
static gboolean is_open_for_talk(const Request *request, const Game *game)
{
    return game->status == GAME_RUNNING ||
           (game->result != OUTCOME_OPEN && host_now(request->host) - game->updated < AFTERWORD);
}

void command_say(Request *request)
{
    g_autofree char *words = text_line(request->line->verbatim, LINE_LENGTH_MAX);

    if (!text_is_visible(words) || g_utf8_strlen(words, -1) > SAID_MAX) {
        request_refuse(request, SAY_SAY_WHAT, SAID_MAX);
        return;
    }

    g_autoptr(Game) game = choose_game(request);
    if (request->refused)
        return;
    if (game == NULL || !is_open_for_talk(request, game) ||
        (choose_is_here(game, request) && !has_other_places(game, request)))
        request_refuse_once(request, SAY_NOBODY_ELSEWHERE);
    else if (!choose_is_here(game, request) && !game_seats(game, request->player))
        request_refuse_once(request, SAY_WATCH_FIRST, game->id);
    else
        pass_on(request, game, words);
}

static void set_muted(Request *request, gboolean muted)
{
    request->place->muted = muted;
    store_place_save(request->host->store, request->place);
    request_reply(request, muted ? SAY_MUTED : SAY_UNMUTED);
}

void command_mute(Request *request)
{
    set_muted(request, TRUE);
}

void command_unmute(Request *request)
{
    if (request_moderates(request))
        set_muted(request, FALSE);
}
