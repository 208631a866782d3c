/* The say and mute commands: talk between the places that follow a game. */
#include "store/talk.h"
#include "base/text.h"
#include "host/command/handlers.h"
#include "host/command/pick_game.h"
#include "host/core/accounts.h"
#include "host/core/place_settings.h"
#include "host/core/players.h"
#include "host/voice/names.h"
#include "host/voice/say.h"
#include "store/follows.h"
#include "store/games.h"
#include "store/outbox.h"
#include "store/places.h"

/* For how long after its result a game stays open for talk. */
#define AFTERWORD (15 * MINUTE)

enum {
    SAID_MAX = 300,
    GAMES_SEARCHED = 200,
    /* Talk is not passed on to a place for which so many messages wait, boards aside. */
    WAITING_MAX = 20,
    /* Nor if so many of them are this speaker's, which leaves room for others. */
    WAITING_OF_ONE_MAX = 10,
};

static gboolean has_other_places(const Game *game, const Request *request)
{
    return store_follower_count(request->core->store, game->id) > 1;
}

/* The sender's own game goes before one that they watch. With none running, it is the last that
 * ended here. */
static Game *pick_game_to_talk_in(Request *request)
{
    Store *store = request->core->store;
    int64_t named = pick_named(request);

    if (named != 0)
        return pick_visible(request, named);

    g_autoptr(GPtrArray) games =
        store_games_in_place(store, pick_viewer(request), GAME_RUNNING, GAMES_SEARCHED);
    pick_filter(games, has_other_places, request);
    pick_prefer(games, pick_is_senders, request);
    return games->len > 0 ? pick_only(request, games)
                          : store_game_last_finished(store, pick_viewer(request));
}

/* Only the bot can put a side after a name: a name with brackets in it is shown in quotes. */
static char *speaker(const Request *request, const Game *game, const Place *place)
{
    if (game_seats(game, request->player)) {
        Side side = game_side_of(game, request->player);
        g_autofree char *name = names_shown(request->core, game, side, place);
        return lang_text(place_audience(request->core, place), SAY_AS_PLAYER, .name = name,
                         .side = side);
    }

    g_autofree char *name = names_of_user(request->core, request->player, &request->event->sender);
    return lang_text(place_audience(request->core, place), SAY_AS_SPECTATOR, .name = name);
}

static gboolean listens(const Request *request, const Place *place)
{
    return place->id != request->place->id && !place->muted && !place_is_quiet(place) &&
           !players_is_banned(request->core, request->player, place);
}

static gboolean has_room_for_talk(const Request *request, const Place *place)
{
    Store *store = request->core->store;
    int waiting =
        store_outbox_count_words(store, place->id) + store_talk_count(store, place->id, 0);

    return accounts_can(request->core, place, CHAT_TRANSCRIPT) ||
           (waiting < WAITING_MAX &&
            store_talk_count(store, place->id, request->player) < WAITING_OF_ONE_MAX);
}

static void relay(const Request *request, const Game *game, const Place *place, const char *quoted)
{
    g_autofree char *who = speaker(request, game, place);
    g_auto(Message) message = {.speaker = request->player,
                               .text = lang_text(place_audience(request->core, place), SAY_SAID,
                                                 .game = game->id, .name = who, .text = quoted)};

    say_message(request->core, place, &message);
}

static void pass_on(Request *request, const Game *game, const char *words)
{
    g_autoptr(GPtrArray) places = store_places_following(request->core->store, game->id);
    g_autofree char *quoted = text_quote(words);
    gboolean dropped = FALSE;

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (!listens(request, place))
            continue;
        if (has_room_for_talk(request, place))
            relay(request, game, place, quoted);
        else
            dropped = TRUE;
    }
    /* The sender is not told whether anyone has muted them. */
    request_reply(request, dropped ? SAY_NOT_ALL_PASSED_ON : SAY_PASSED_ON, .game = game->id);
}

/* A challenge is not open for talk, since its target has agreed to nothing. */
static gboolean is_open_for_talk(const Request *request, const Game *game)
{
    return game->status == GAME_RUNNING ||
           (game->result != OUTCOME_OPEN && core_now(request->core) - game->updated < AFTERWORD);
}

void command_say(Request *request)
{
    g_autofree char *words = text_line(request->line->verbatim, LINE_LENGTH_MAX);

    if (!text_is_visible(words) || g_utf8_strlen(words, -1) > SAID_MAX) {
        request_refuse(request, SAY_SAY_WHAT, .count = SAID_MAX);
        return;
    }

    g_autoptr(Game) game = pick_game_to_talk_in(request);
    if (request->refused)
        return;
    if (game == NULL || !is_open_for_talk(request, game) ||
        (pick_is_here(game, request) && !has_other_places(game, request)))
        request_refuse_once(request, SAY_NOBODY_ELSEWHERE);
    else if (!pick_is_here(game, request) && !game_seats(game, request->player))
        request_refuse_once(request, SAY_WATCH_FIRST, .game = game->id);
    else
        pass_on(request, game, words);
}

static void set_muted(Request *request, gboolean muted)
{
    request->place->muted = muted;
    store_place_save(request->core->store, request->place);
    request_reply(request, muted ? SAY_MUTED : SAY_UNMUTED);
}

void command_mute(Request *request)
{
    store_talk_drop(request->core->store, request->place->id, 0);
    set_muted(request, TRUE);
}

void command_unmute(Request *request)
{
    if (request_moderates(request))
        set_muted(request, FALSE);
}
