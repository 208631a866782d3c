/* The say and mute commands: talk between the places that follow a game. */
#include "store/talk.h"
#include "base/text.h"
#include "host/command/handlers.h"
#include "host/command/pestering.h"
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
#include "store/players.h"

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

static gboolean has_page(const Request *request)
{
    return request->core->settings->web_url != NULL;
}

static gboolean has_other_places(const Game *game, const Request *request)
{
    return has_page(request) || store_follower_count(request->core->store, game->id) > 1;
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

/* The sender's name as they wrote it, to be freed. */
static char *speakers_name(const Request *request, const Game *game, const Place *place)
{
    if (game_seats(game, request->player))
        return names_plain(request->core, game, game_side_of(game, request->player), place);

    char *chosen = store_player_name(request->core->store, request->player);
    return chosen != NULL ? chosen : g_strdup(request->event->sender.name);
}

/* One of the people whom the place is sent the game for: the owner of a direct chat, or whoever
 * plays a side in a room. 0 if there is none. */
static int64_t listener(const Game *game, const Place *place, Side side)
{
    if (place->direct)
        return side == SIDE_X ? place->player : 0;
    return game_identity_in(game, side, place) != NULL ? game->seats[side].player : 0;
}

/* Pages read the talk that is kept. Nor does anyone need their own words back from one. */
static gboolean listens(const Request *request, const Game *game, const Place *place)
{
    if (accounts_is_page(request->core, place) ||
        (request_is_from_page(request) && place->player == request->player))
        return FALSE;
    return place->id != request->place->id && !place->muted && !place_is_quiet(place) &&
           !players_is_banned(request->core, request->player, place) &&
           !pestering_stops_talk(request, listener(game, place, SIDE_X)) &&
           !pestering_stops_talk(request, listener(game, place, SIDE_O));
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

/* Nobody has agreed to hear from a spectator. */
static gboolean is_within_limit(const Request *request, const Game *game, const Place *place)
{
    return place->player == 0 || game_seats(game, request->player) ||
           pestering_take_nudge(request, place->player, NUDGE_TALK);
}

/* Only the bot can put a side after a name: a name with brackets in it is shown in quotes. */
static void relay(const Request *request, const Game *game, const Place *place, const char *quoted)
{
    Audience audience = place_audience(request->core, place);
    g_autofree char *name = speakers_name(request, game, place);
    g_autofree char *shown = text_inert(name);
    g_autofree char *who =
        lang_text(audience, game_seats(game, request->player) ? SAY_AS_PLAYER : SAY_AS_SPECTATOR,
                  .name = shown, .side = game_side_of(game, request->player));
    g_auto(Message) message = {
        .speaker = request->player,
        .text = lang_text(audience, SAY_SAID, .game = game->id, .name = who, .text = quoted)};

    say_message(request->core, place, &message);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        int64_t player = listener(game, place, side);
        if (player != 0 && player != request->player)
            pestering_note_talk(request, player, place, name);
    }
}

/* The page calls a player what the game's home does. */
static void keep_for_page(const Request *request, const Game *game, const char *words)
{
    g_autoptr(Place) home = store_place_get(request->core->store, game->home);
    g_autofree char *name = speakers_name(request, game, home != NULL ? home : request->place);
    g_autofree char *text = g_strdup(words);

    store_talk_keep(request->core->store, &(TalkLine){.game = game->id,
                                                      .speaker = request->player,
                                                      .name = name,
                                                      .text = text,
                                                      .is_masked = request->event->place.anonymous,
                                                      .is_published = game_is_published(game),
                                                      .time = core_now(request->core)});
}

static void pass_on(Request *request, const Game *game, const char *words)
{
    g_autoptr(GPtrArray) places = store_places_following(request->core->store, game->id);
    g_autofree char *quoted = text_quote(words);
    gboolean dropped = FALSE;

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (!listens(request, game, place))
            continue;
        if (has_room_for_talk(request, place) && is_within_limit(request, game, place))
            relay(request, game, place, quoted);
        else
            dropped = TRUE;
    }
    if (has_page(request))
        keep_for_page(request, game, words);

    /* The sender is not told whether anyone has muted or blocked them. */
    Sentence done = has_page(request) ? SAY_PASSED_ON_TO_PAGE : SAY_PASSED_ON;
    request_reply(request, dropped ? SAY_NOT_ALL_PASSED_ON : done, .game = game->id);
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
