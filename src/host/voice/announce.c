#include "host/voice/announce.h"

#include "host/core/accounts.h"
#include "host/core/place_settings.h"
#include "host/core/scrolling.h"
#include "host/outbox/drawing.h"
#include "host/voice/labels.h"
#include "host/voice/names.h"
#include "host/voice/private_play.h"
#include "host/voice/say.h"
#include "store/follows.h"
#include "store/outbox.h"
#include "store/places.h"

/* The place's style, unless that is one of pictures and none can go there. */
static const Style *board_style(const Core *core, const Place *place)
{
    ChatTraits pictures = place_gets_edits(core, place) ? CHAT_EDITS_PICTURES : CHAT_SHOWS_PICTURES;
    const Style *style = place_style(core, place);

    return accounts_can(core, place, pictures) ? style : style_as_text(style);
}

static BoardDrawing drawing_for(const Core *core, const Place *place, const Style *style,
                                const Record *record, Outcome result)
{
    return (BoardDrawing){
        .record = *record,
        .result = result,
        .style = style,
        .language = place_language(core, place),
        .pictured = style->pictured,
        .inked = style->inks != NULL && accounts_can(core, place, CHAT_SHOWS_INKS),
        .narrow = style->in_emoji && place_is_narrow(core, place),
        .in_one_line = style->shape == SHAPE_PROSE && accounts_can(core, place, CHAT_COUNTS_LINES),
    };
}

void announce_add_board(Core *core, const Place *place, const PastBoard *past, Message *message)
{
    BoardDrawing board =
        drawing_for(core, place, board_style(core, place), past->record, past->result);

    board.notes = past->notes;
    if (board.pictured) {
        board.labels = (const char *const *)past->labels;
        board.caption = past->caption != NULL ? past->caption : message->text;
    }
    message->drawing = drawing_of_board(&board);
}

void announce_add_chart(Core *core, const Place *place, const Chances *chances, GStrv labels,
                        Message *message)
{
    const Style *style = place_style(core, place);

    message->figure = style->render_chances(chances, place_audience(core, place));
    message->monospace = style->monospace;
    if (style->pictured && accounts_can(core, place, CHAT_SHOWS_PICTURES))
        message->drawing =
            drawing_of_chart(chances, (const char *const *)labels, place_language(core, place));
}

void announce_mention_both(const Game *game, Side first, const Place *place, Message *message)
{
    const char *one = game_identity_in(game, first, place);
    const char *other = game_identity_in(game, side_other(first), place);

    message->mention = g_strdup(one != NULL ? one : other);
    message->other_mention = g_strdup(one != NULL ? other : NULL);
}

/* The legal squares of a board; or, for ANY_BOARD, the boards that have any. */
static unsigned choices_in(const Position *position, int board)
{
    unsigned boards = 0;

    if (board != ANY_BOARD)
        return position_legal_squares(position, board);
    for (int each = 0; each < SQUARES; each++)
        boards |= position_legal_squares(position, each) != 0 ? 1U << each : 0;
    return boards;
}

/* A result notifies both players. Any other board calls the one on turn. */
static void add_mention(const GameView *view, Message *message)
{
    const Game *game = view->game;
    const Position *position = &game->record.position;

    if (game->status == GAME_OVER) {
        announce_mention_both(game, caption_side_to_notify(game), view->place, message);
        return;
    }
    message->mention = g_strdup(game_identity_in(game, position->turn, view->place));
    message->starts_clock = message->mention != NULL && game_turn_is_timed(game);
    if (caption_calls_for_move(view) && view->place->buttons)
        message->buttons = choices_in(position, position->forced);
}

/* If a notice is to follow the board, a picture's caption names nobody. */
static void add_present_board(const GameView *view, gboolean has_notice, Message *message)
{
    Core *core = view->core;
    const Game *game = view->game;
    gboolean with_state = place_gets_state(core, view->place);
    g_autofree char *x = with_state ? names_for_programs(core, game, SIDE_X, view->place) : NULL;
    g_autofree char *o = with_state ? names_for_programs(core, game, SIDE_O, view->place) : NULL;
    BoardDrawing board = drawing_for(core, view->place, view->style, &game->record, game->result);
    g_auto(GStrv) labels = board.pictured ? labels_of_game(view) : NULL;
    g_autofree char *caption = board.pictured ? caption_picture(view, has_notice) : NULL;

    board.labels = (const char *const *)labels;
    board.caption = caption;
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
    add_present_board(view, FALSE, &message);
    add_mention(view, &message);
    message.secret = private_play_is_secret(view->core, view->game, view->place);
    say_message(view->core, view->place, &message);
    if (view->game->status == GAME_RUNNING && place_gets_edits(view->core, view->place))
        scrolling_note_board(view->core, view->place, view->game->id);
}

void announce_in(Core *core, const Game *game, const Place *place, Occasion occasion)
{
    post_board(&(GameView){core, game, place, board_style(core, place), occasion});
}

void announce_in_full(Core *core, const Game *game, const Place *place, Occasion occasion)
{
    const Style *style = board_style(core, place);

    if (style->shape == SHAPE_STRIP)
        style = style_find("text");
    post_board(&(GameView){core, game, place, style, occasion});
}

/* An edit and its notice are two messages, and a place that is behind may never get to the second.
 * One whole board does the work of both. */
static gboolean is_worth_editing(Core *core, const Game *game, const Place *place)
{
    Chat *chat = accounts_find(core, place->account);

    return scrolling_is_in_reach(core, place, game->id) &&
           (chat->ops->rationed == NULL || !chat->ops->rationed(chat)) &&
           !store_outbox_has_game(core->store, place->id, game->id);
}

/* An edit notifies nobody, so a short notice follows it where a player is waiting, and at the end
 * of the game. */
static void announce_by_edit(Core *core, const Game *game, const Place *place, Occasion occasion)
{
    GameView view = {core, game, place, board_style(core, place), occasion};
    g_auto(Message) edit = {.game = game->id, .step = game->step};
    g_auto(Message) notice = {.game = game->id, .step = game->step, .is_notice = TRUE};

    if (is_worth_editing(core, game, place))
        store_shown_find_replaced(core->store, place->id, &edit);
    if (edit.replaces == NULL) {
        post_board(&view);
        return;
    }
    add_present_board(&view, TRUE, &edit);
    caption_edited_board(&view, &edit);
    say_message(core, place, &edit);

    add_mention(&view, &notice);
    if (notice.mention == NULL && game->status != GAME_OVER)
        return;
    notice.text = caption_notice(&view);
    say_message(core, place, &notice);
}

/* The last board closes the thread, and the room is told the result in a line. */
static void announce_end_of_thread(Core *core, const Game *game, Place *place)
{
    GameView view = {core, game, place, board_style(core, place), OCCASION_MOVE};
    g_auto(Message) board = {.game = game->id, .step = game->step};
    g_auto(Message) result = {
        .game = game->id, .step = game->step, .is_notice = TRUE, .text = caption_notice(&view)};

    add_present_board(&view, TRUE, &board);
    caption_edited_board(&view, &board);
    say_message(core, place, &board);
    g_clear_pointer(&place->thread, g_free);
    add_mention(&view, &result);
    say_message(core, place, &result);
}

static gboolean any_chat_calls(Core *core, const Game *game, const GPtrArray *places)
{
    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (!place_is_quiet(place) && !accounts_is_page(core, place) &&
            game_identity_in(game, game->record.position.turn, place) != NULL)
            return TRUE;
    }
    return FALSE;
}

gboolean announce_to_followers(Core *core, const Game *game, Occasion occasion)
{
    g_autoptr(GPtrArray) places = private_play_followers(core, game);
    gboolean is_over = game->status == GAME_OVER;
    gboolean called = any_chat_calls(core, game, places);

    for (guint i = 0; i < places->len; i++) {
        Place *place = places->pdata[i];
        /* A page takes a board even when it is closed, which must not start the clock early. */
        if (called && accounts_is_page(core, place) && game_awaits(game, place->player))
            continue;
        /* The tournament itself tells its room of the result. */
        if (game->tournament != 0 && place->id == game->home && place_is_quiet(place))
            continue;
        if (place_gets_edits(core, place))
            announce_by_edit(core, game, place, occasion);
        else if (is_over && place->thread != NULL && place_gets_threads(core, place))
            announce_end_of_thread(core, game, place);
        else if (is_over || !place_is_quiet(place))
            announce_in(core, game, place, occasion);
    }
    return called;
}

Sentence announce_in_private(Core *core, const Game *game, Side side, const Place *room)
{
    if (game_identity_in(game, side, room) == NULL)
        return SAY_NOTHING;

    g_autoptr(Place) place = private_play_open(core, game, side, room);
    if (place != NULL && store_shown_time(core->store, place->id, game->id, game->step) == 0)
        announce_in(core, game, place, OCCASION_INTRODUCTION);
    return private_play_directions(core, place, room);
}

void announce_ask_for_cell(Core *core, const Game *game, const Place *asked_in, int board)
{
    g_autoptr(Place) follower = store_place_following(core->store, game->id, asked_in->id);
    const Place *place = follower != NULL ? follower : asked_in;
    Side side = game->record.position.turn;
    g_autofree char *name = names_to_call(core, game, side, place);
    g_auto(Message) question = {
        .game = game->id,
        .step = game->step,
        .is_notice = TRUE,
        .starts_clock = game_turn_is_timed(game), /* It may outdate a call that would have. */
        .asks_cell = TRUE,
        .asked_board = board,
        .buttons = place->buttons ? choices_in(&game->record.position, board) : 0,
        .mention = g_strdup(game_identity_in(game, side, place)),
        .secret = private_play_is_secret(core, game, place),
        .text = lang_text(place_audience(core, place), SAY_NOW_THE_CELL, .name = name,
                          .game = game->id, .board = board)};

    say_message(core, place, &question);
}

GPtrArray *announce_places_of_side(Core *core, const Game *game, Side side)
{
    gboolean running = game->status == GAME_RUNNING;
    GPtrArray *places = private_play_followers(core, game);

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

Place *announce_direct_chat_of(Core *core, int64_t player, const Place *room)
{
    g_autoptr(GPtrArray) places = store_places_of_player(core->store, player);
    Place *best = NULL;

    for (guint i = 0; i < places->len; i++) {
        Place *place = places->pdata[i];
        const Chat *chat = accounts_find(core, place->account);
        if (chat != NULL && !accounts_is_page(core, place) &&
            (place->room == NULL || chat->realm != NULL) &&
            (best == NULL || g_str_equal(place->account, room->account)))
            best = place;
    }
    return best != NULL ? store_place_get(core->store, best->id) : NULL;
}

void announce_move_seats_to_chats(Core *core, Game *game)
{
    for (Side side = SIDE_X; side <= SIDE_O && game->level == NULL; side++) {
        Seat *seat = &game->seats[side];
        g_autoptr(Place) taken_in = store_place_get(core->store, seat->place);
        g_autoptr(Place) direct = taken_in != NULL && accounts_is_page(core, taken_in)
                                      ? announce_direct_chat_of(core, seat->player, taken_in)
                                      : NULL;
        if (direct != NULL) {
            seat->place = direct->id;
            store_follow(core->store, game, direct, (Following){0});
        }
    }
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
        g_autoptr(Place) direct =
            accounts_is_page(core, place) || has_left(core, game, side, place)
                ? announce_direct_chat_of(core, game->seats[side].player, place)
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
