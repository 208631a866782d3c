#include "host/voice/announce.h"

#include "host/core/accounts.h"
#include "host/core/place_settings.h"
#include "host/outbox/drawing.h"
#include "host/voice/names.h"
#include "host/voice/say.h"
#include "host/voice/whispers.h"
#include "store/follows.h"
#include "store/outbox.h"
#include "store/places.h"

static BoardDrawing drawing_for(const Core *core, const Place *place, const Style *style,
                                const Record *record, Outcome result)
{
    ChatTraits pictures = place_gets_edits(core, place) ? CHAT_EDITS_PICTURES : CHAT_SHOWS_PICTURES;

    return (BoardDrawing){
        .record = *record,
        .result = result,
        .style = style,
        .pictured = style->pictured && accounts_can(core, place, pictures),
        .inked = style->inks != NULL && accounts_can(core, place, CHAT_SHOWS_INKS),
        .in_one_line = style->shape == SHAPE_PROSE && accounts_can(core, place, CHAT_COUNTS_LINES),
    };
}

void announce_add_board(Core *core, const Place *place, const Record *record, Outcome result,
                        Message *message)
{
    BoardDrawing board = drawing_for(core, place, place_style(core, place), record, result);

    message->drawing = drawing_of_board(&board);
}

void announce_add_chart(Core *core, const Place *place, const Chances *chances, Message *message)
{
    const Style *style = place_style(core, place);

    message->figure = style->render_chances(chances);
    message->monospace = style->monospace;
    if (style->pictured && accounts_can(core, place, CHAT_SHOWS_PICTURES))
        message->drawing = drawing_of_chart(chances);
}

static void add_mention(const GameView *view, Message *message)
{
    const Game *game = view->game;

    message->mention = g_strdup(game_identity_in(game, caption_side_to_notify(game), view->place));
    message->starts_clock = message->mention != NULL && game_turn_is_timed(game);
}

static void add_present_board(const GameView *view, Message *message)
{
    Core *core = view->core;
    const Game *game = view->game;
    gboolean with_state = place_gets_state(core, view->place);
    g_autofree char *x = with_state ? names_plain(core, game, SIDE_X, view->place) : NULL;
    g_autofree char *o = with_state ? names_plain(core, game, SIDE_O, view->place) : NULL;
    BoardDrawing board = drawing_for(core, view->place, view->style, &game->record, game->result);

    board.names[SIDE_X] = x;
    board.names[SIDE_O] = o;
    message->drawing = drawing_of_board(&board);
}

static void post_board(const GameView *view)
{
    g_auto(Message) message = {.game = view->game->id, .step = view->game->step};

    if (accounts_can(view->core, view->place, CHAT_COUNTS_LINES))
        message.text = caption_line(view);
    else
        caption_board(view, &message);
    add_present_board(view, &message);
    add_mention(view, &message);
    say_message(view->core, view->place, &message);
}

void announce_in(Core *core, const Game *game, const Place *place, Occasion occasion)
{
    post_board(&(GameView){core, game, place, place_style(core, place), occasion});
}

void announce_in_full(Core *core, const Game *game, const Place *place, Occasion occasion)
{
    const Style *style = place_style(core, place);

    if (style->shape == SHAPE_STRIP)
        style = style_find("text");
    post_board(&(GameView){core, game, place, style, occasion});
}

/* An edit notifies nobody, so a short notice follows it where a player is waiting, and at the end
 * of the game. */
static void announce_by_edit(Core *core, const Game *game, const Place *place, Occasion occasion)
{
    GameView view = {core, game, place, place_style(core, place), occasion};
    g_auto(Message) edit = {.game = game->id, .step = game->step};
    g_auto(Message) notice = {.game = game->id, .step = game->step, .is_notice = TRUE};

    store_shown_find_replaced(core->store, place->id, &edit);
    if (edit.replaces == NULL) {
        post_board(&view);
        return;
    }
    add_present_board(&view, &edit);
    caption_edited_board(&view, &edit);
    say_message(core, place, &edit);

    add_mention(&view, &notice);
    if (notice.mention == NULL && game->status != GAME_OVER)
        return;
    notice.text = caption_notice(&view);
    say_message(core, place, &notice);
}

gboolean announce_follow_in_private(Core *core, const Game *game, Side side, const Place *room)
{
    const Seat *seat = &game->seats[side];
    g_autoptr(Place) own = store_place_of_player(core->store, room->account, seat->player);
    const Chat *chat = accounts_find(core, room->account);
    /* A whisper that they already have may go through another room, unless the network is one
     * realm. */
    gboolean needs_whisper =
        own == NULL || (own->room != NULL && chat != NULL && chat->realm == NULL);
    g_autoptr(Place) whisper =
        needs_whisper ? whispers_open(core, room, seat->player, seat->identity) : NULL;
    const Place *place = whisper != NULL ? whisper : own;

    if (place != NULL)
        store_follow(core->store, game, place, (Following){0});
    return place != NULL;
}

/* The private places are looked for each time, since a player may open a direct chat, or a room may
 * go quiet, in the middle of a game. */
static GPtrArray *followers(Core *core, const Game *game)
{
    g_autoptr(GPtrArray) places = store_places_following(core->store, game->id);
    gboolean more = FALSE;

    for (guint i = 0; i < places->len; i++) {
        for (Side side = SIDE_X; side <= SIDE_O && place_is_quiet(places->pdata[i]); side++) {
            if (game_identity_in(game, side, places->pdata[i]) != NULL)
                more |= announce_follow_in_private(core, game, side, places->pdata[i]);
        }
    }
    return more ? store_places_following(core->store, game->id) : g_steal_pointer(&places);
}

gboolean announce_to_followers(Core *core, const Game *game, Occasion occasion)
{
    g_autoptr(GPtrArray) places = followers(core, game);
    gboolean called = FALSE;

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (place_gets_edits(core, place))
            announce_by_edit(core, game, place, occasion);
        else if (!place_is_quiet(place) || game->status == GAME_OVER)
            announce_in(core, game, place, occasion);
        /* Someone whose opponent was banned has been asked to come to their direct chat. */
        called |= place->boards != BOARDS_RESULTS &&
                  game_identity_in(game, game->record.position.turn, place) != NULL;
    }
    return called;
}

void announce_start(Core *core, const Game *game)
{
    g_autoptr(GPtrArray) places = store_places_following(core->store, game->id);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (place->boards != BOARDS_RESULTS || game_is_puzzle(game))
            continue;

        g_autofree char *pairing = caption_pairing(core, game, place);
        say(core, place, game_identity_in(game, game->challenger, place), SAY_BEGUN_IN_PRIVATE,
            .game = game->id, .text = pairing);
    }
}

GPtrArray *announce_places_of_side(Core *core, const Game *game, Side side)
{
    gboolean running = game->status == GAME_RUNNING;
    GPtrArray *places =
        running ? followers(core, game) : store_places_following(core->store, game->id);

    for (guint i = places->len; i-- > 0;) {
        const Place *place = places->pdata[i];
        if (game_identity_in(game, side, place) == NULL ||
            (running ? place_is_quiet(place) : place->boards == BOARDS_NONE))
            g_ptr_array_remove_index(places, i);
    }
    return places;
}

void announce_to_side_in(Core *core, const Game *game, Side side, const Place *place,
                         const Phrase *phrase)
{
    g_autofree char *name = names_to_call(core, game, side, place);
    g_autofree char *text = lang_format(place_audience(core, place), phrase);

    say(core, place, game_identity_in(game, side, place), SAY_TO_PERSON, .name = name,
        .text = text);
}

gboolean announce_phrase_to_side(Core *core, const Game *game, Side side, const Place *here,
                                 const Phrase *phrase)
{
    g_autoptr(GPtrArray) places = announce_places_of_side(core, game, side);
    gboolean told_here = FALSE;

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        announce_to_side_in(core, game, side, place, phrase);
        told_here |= here != NULL && place->id == here->id;
    }
    return told_here;
}

/* A direct chat of the player's that goes through no room, by preference on the room's account. */
static Place *direct_chat_of(Core *core, int64_t player, const Place *room)
{
    g_autoptr(GPtrArray) places = store_places_of_player(core->store, player);
    Place *best = NULL;

    for (guint i = 0; i < places->len; i++) {
        Place *place = places->pdata[i];
        const Chat *chat = accounts_find(core, place->account);
        if (chat != NULL && (place->room == NULL || chat->realm != NULL) &&
            (best == NULL || g_str_equal(place->account, room->account)))
            best = place;
    }
    return best != NULL ? store_place_get(core->store, best->id) : NULL;
}

static gboolean has_left(Core *core, const Game *game, Side side, const Place *place)
{
    Chat *chat = accounts_find(core, place->account);

    return !place->direct && chat != NULL &&
           chat->ops->name_of(chat, place->address, game->seats[side].identity) == NULL;
}

void announce_reminder(Core *core, const Game *game, Side side, const Phrase *phrase)
{
    g_autoptr(GPtrArray) places = announce_places_of_side(core, game, side);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        g_autoptr(Place) direct = has_left(core, game, side, place)
                                      ? direct_chat_of(core, game->seats[side].player, place)
                                      : NULL;
        if (direct == NULL)
            announce_to_side_in(core, game, side, place, phrase);
        else if (!store_is_followed(core->store, game->id, direct->id, NULL))
            announce_to_side_in(core, game, side, direct, phrase);
    }
}

/* As a notice of the game, it takes a move in reply. */
void announce_low_clock(Core *core, const Game *game, int64_t left)
{
    Side side = game->record.position.turn;
    g_autoptr(GPtrArray) places = announce_places_of_side(core, game, side);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        g_autofree char *name = names_to_call(core, game, side, place);
        g_auto(Message) notice = {.game = game->id,
                                  .step = game->step,
                                  .is_notice = TRUE,
                                  .mention = g_strdup(game_identity_in(game, side, place)),
                                  .text = lang_text(place_audience(core, place), SAY_LOW_CLOCK,
                                                    .name = name, .game = game->id,
                                                    .count = (left + SECOND - 1) / SECOND)};
        say_message(core, place, &notice);
    }
}
