#include "host/voice/quiet_rooms.h"

#include <inttypes.h>

#include "host/core/accounts.h"
#include "host/core/place_settings.h"
#include "host/core/throttle.h"
#include "host/voice/announce.h"
#include "host/voice/links.h"
#include "host/voice/names.h"
#include "host/voice/private_play.h"
#include "host/voice/say.h"
#include "store/follows.h"
#include "store/games.h"
#include "store/outbox.h"
#include "store/places.h"

enum {
    /* Any further games move at their next turn. */
    GAMES_MOVED_AT_ONCE = 50
};

static void add_introduction(Prose *prose, Core *core, const Game *game, const Place *room)
{
    g_autofree char *pairing = caption_pairing(core, game, room);

    prose_add(prose, "", SAY_INTRODUCTION, .game = game->id, .text = pairing);
}

/* Opens the players' stand-ins, and says where they are: once, if that is the same for both. */
static void add_directions(Prose *prose, Core *core, const Game *game, const Place *room)
{
    Sentence ways[2] = {SAY_NOTHING, SAY_NOTHING};

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (game_identity_in(game, side, room) == NULL)
            continue;

        g_autoptr(Place) stand_in = private_play_open(core, game, side, room);
        ways[side] = private_play_directions(core, stand_in, room);
    }
    if (ways[SIDE_X] == ways[SIDE_O] || ways[SIDE_X] == SAY_NOTHING ||
        ways[SIDE_O] == SAY_NOTHING) {
        if (MAX(ways[SIDE_X], ways[SIDE_O]) != SAY_NOTHING)
            prose_add(prose, " ", MAX(ways[SIDE_X], ways[SIDE_O]));
        return;
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        g_autofree char *name = names_to_call(core, game, side, room);
        g_autofree char *way = lang_text(prose->audience, ways[side]);
        prose_add(prose, "\n", SAY_TO_PERSON, .name = name, .text = way);
    }
}

static void begin_in_private(Core *core, const Game *game, const Place *room)
{
    Prose prose = prose_new(place_audience(core, room));
    g_auto(Message) message = {0};

    add_introduction(&prose, core, game, room);
    add_directions(&prose, core, game, room);
    prose_add(&prose, "\n", SAY_ONLY_THE_RESULT, .game = game->id);
    links_add(&prose, "\n", core, game, room);
    message.text = prose_take(&prose);
    announce_mention_both(game, game->challenger, room, &message);
    say_message(core, room, &message);
}

void quiet_rooms_open_thread(Core *core, const Game *game, const Place *room)
{
    if (!place_gets_threads(core, room))
        return;

    g_autoptr(Place) timeline = store_place_get(core->store, room->id);
    Prose prose = prose_new(place_audience(core, room));
    g_auto(Message) message = {.opens_thread = TRUE};

    add_introduction(&prose, core, game, room);
    prose_add(&prose, " ", SAY_PLAY_IN_THREAD);
    links_add(&prose, "\n", core, game, room);
    message.text = prose_take(&prose);
    announce_mention_both(game, game->challenger, room, &message);
    say_message(core, timeline != NULL ? timeline : room, &message);
    store_follow_set_thread(core->store, game->id, room->id, message.token);
}

/* A game stays in the room if someone behind a bridge plays it, since they can be sent nothing
 * privately. So does one that the room plays together, unless it is to have a thread. Returns
 * whether it does. */
static gboolean keep_in_room(Core *core, const Game *game, const Place *room)
{
    gboolean needs_votes =
        game->kind == GAME_TOGETHER && room->id == game->home && place_is_quiet(room);

    if (!needs_votes && !chat_is_relayed(game_identity_in(game, SIDE_X, room)) &&
        !chat_is_relayed(game_identity_in(game, SIDE_O, room)))
        return FALSE;
    store_follow_set_boards(core->store, game->id, room->id, BOARDS_ALL);
    return TRUE;
}

void quiet_rooms_begin(Core *core, const Game *game)
{
    g_autoptr(GPtrArray) places = store_places_following(core->store, game->id);

    /* A tournament announces its own games. */
    for (guint i = 0; i < places->len && game->tournament == 0; i++) {
        const Place *room = places->pdata[i];
        if (room->boards != BOARDS_ALL && keep_in_room(core, game, room))
            continue;
        if (room->boards == BOARDS_RESULTS)
            begin_in_private(core, game, room);
        else
            quiet_rooms_open_thread(core, game, room);
    }
}

/* The room as it follows a game, if it is quiet for that game; else NULL. */
static Place *as_quiet_follower(Core *core, const Game *game, const Place *room)
{
    g_autoptr(Place) follower = store_place_following(core->store, game->id, room->id);

    return follower != NULL && place_is_quiet(follower) ? g_steal_pointer(&follower) : NULL;
}

void quiet_rooms_move_games(Core *core, const Place *room)
{
    g_autoptr(GPtrArray) games = store_games_in_place(core->store, (Viewer){room->id, TRUE, 0},
                                                      GAME_RUNNING, GAMES_MOVED_AT_ONCE);

    for (guint i = 0; i < games->len; i++) {
        const Game *game = games->pdata[i];
        if (store_follow_has_own_boards(core->store, game->id, room->id) ||
            keep_in_room(core, game, room))
            continue;
        for (Side side = SIDE_X; side <= SIDE_O; side++)
            announce_in_private(core, game, side, room);
    }
}

void quiet_rooms_note_move(Core *core, const Game *game, const Place *place)
{
    Side side = game->record.position.turn;
    g_autoptr(Place) room = place->direct ? NULL : as_quiet_follower(core, game, place);

    if (room == NULL || game_identity_in(game, side, room) == NULL)
        return;

    g_autoptr(Place) stand_in = private_play_find(core, game, side, room);
    g_autofree char *key = g_strdup_printf("new chat\n%" PRId64, game->seats[side].player);
    /* A server lets the bot open only so many chats. */
    if (stand_in != NULL || !throttle_once_a_minute(core->throttle, key, core_now(core)))
        return;

    Place *opened = private_play_open(core, game, side, room);
    if (opened != NULL)
        place_free(opened);
}

/* The player's running game that the room follows, to be freed; NULL unless there is just one. */
static Game *only_game_in(Core *core, int64_t player, const Place *room)
{
    g_autoptr(GPtrArray) games = store_games_of_player(core->store, player);

    for (guint i = games->len; i-- > 0;) {
        const Game *game = games->pdata[i];
        if (game->status != GAME_RUNNING ||
            !store_is_followed(core->store, game->id, room->id, NULL))
            g_ptr_array_remove_index(games, i);
    }
    return games->len == 1 ? g_ptr_array_steal_index(games, 0) : NULL;
}

Place *quiet_rooms_place_to_answer(Core *core, int64_t player, const Place *room)
{
    g_autoptr(Game) game = room->direct ? NULL : only_game_in(core, player, room);
    gboolean may_be_elsewhere =
        game != NULL && (game->tournament != 0 || place_is_quiet(room) ||
                         (place_gets_threads(core, room) && room->thread == NULL));
    g_autoptr(Place) follower =
        may_be_elsewhere ? store_place_following(core->store, game->id, room->id) : NULL;

    if (follower == NULL || !place_is_quiet(follower))
        return g_steal_pointer(&follower);

    g_autoptr(Place) stand_in = private_play_find(core, game, game_side_of(game, player), room);
    return stand_in != NULL &&
                   store_shown_time(core->store, stand_in->id, game->id, game->step) != 0
               ? g_steal_pointer(&stand_in)
               : NULL;
}

void quiet_rooms_suggest(Core *core, const Game *game)
{
    if (game->ending != ENDING_PLAYED_OUT || game_is_puzzle(game) || game->tournament != 0 ||
        game->kind == GAME_TOGETHER)
        return;

    g_autoptr(Place) room = store_place_following(core->store, game->id, game->home);
    if (room == NULL || room->direct || room->boards != BOARDS_ALL || room->thread != NULL ||
        (room->told & TOLD_QUIETER) || accounts_can(core, room, CHAT_TRANSCRIPT))
        return;
    store_place_note_told(core->store, room->id, TOLD_QUIETER);
    say(core, room, NULL,
        accounts_can(core, room, CHAT_THREADS) ? SAY_QUIETER_WAYS : SAY_QUIETER_WAY);
}
