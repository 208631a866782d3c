#include "host/announce.h"

#include "host/envelope.h"
#include "host/people.h"
#include "host/timing.h"
#include "host/whisper.h"
#include "render/render.h"
#include "store/follows.h"

static gboolean has_trait(const Host *host, const Place *place, ChatTraits trait)
{
    const Chat *chat = courier_chat(host->courier, place->account);

    return chat != NULL && (chat->traits & trait) != 0;
}

const Style *announce_style(const Host *host, const Place *place)
{
    const Style *style = style_find(place->style);

    if (style == NULL) {
        style = style_find(host->settings->style);
        /* The operator's choice is for every network, and a tall one is not meant for this. */
        if (has_trait(host, place, CHAT_COUNTS_LINES) &&
            (style == NULL || style->shape == SHAPE_TALL))
            style = style_find("compact");
    }
    if (style == NULL)
        style = style_find(has_trait(host, place, CHAT_MONOSPACE) ? "text" : "emoji");
    return style;
}

gboolean announce_would_flood(const Host *host, const Place *place, const Style *style)
{
    return style->shape == SHAPE_TALL && !place->direct &&
           has_trait(host, place, CHAT_COUNTS_LINES);
}

gboolean announce_wants_state(const Host *host, const Place *place)
{
    return place->wants_state || (courier_chat(host->courier, place->account) != NULL &&
                                  !has_trait(host, place, CHAT_STATE_IS_DEAR | CHAT_TEXT_ONLY));
}

static gboolean edits_boards(const Host *host, const Place *place)
{
    return place->boards == BOARDS_EDIT && has_trait(host, place, CHAT_EDITS);
}

static Sketch sketch_for(const Host *host, const Place *place, const Style *style,
                         const Record *record, Outcome result)
{
    ChatTraits pictures = edits_boards(host, place) ? CHAT_EDITS_PICTURES : CHAT_SHOWS_PICTURES;

    return (Sketch){
        .record = *record,
        .result = result,
        .style = style,
        .pictured = style->pictured && has_trait(host, place, pictures),
        .inked = style->inks != NULL && has_trait(host, place, CHAT_SHOWS_INKS),
        .in_one_line = style->shape == SHAPE_PROSE && has_trait(host, place, CHAT_COUNTS_LINES),
    };
}

void announce_draw(Host *host, const Place *place, const Record *record, Outcome result,
                   Letter *letter)
{
    Sketch sketch = sketch_for(host, place, announce_style(host, place), record, result);

    letter->scene = envelope_board(&sketch);
}

void announce_chart(Host *host, const Place *place, const Chances *chances, Letter *letter)
{
    const Style *style = announce_style(host, place);

    letter->figure = style->render_chances(chances);
    letter->monospace = style->monospace;
    if (style->pictured && has_trait(host, place, CHAT_SHOWS_PICTURES))
        letter->scene = envelope_chart(chances);
}

/* Whoever did not do the last thing. */
static Side side_to_notify(const Game *game)
{
    if (game->ending == ENDING_AGREED)
        return game->offerer;
    if (game->ending == ENDING_RESIGNED ||
        (game->ending == ENDING_ON_TIME && game->clock.base != 0))
        return game->result == OUTCOME_X ? SIDE_X : SIDE_O;
    return game->record.position.turn;
}

static void address(const Scene *scene, Letter *letter)
{
    const Game *game = scene->game;

    letter->mention = g_strdup(people_identity_in(game, side_to_notify(game), scene->place));
    letter->starts_clock = letter->mention != NULL && timing_is_on(game);
}

static void fill_board(const Scene *scene, Letter *letter)
{
    Host *host = scene->host;
    const Game *game = scene->game;
    gboolean stated = announce_wants_state(host, scene->place);
    g_autofree char *x = stated ? people_plain_name(host, game, SIDE_X, scene->place) : NULL;
    g_autofree char *o = stated ? people_plain_name(host, game, SIDE_O, scene->place) : NULL;
    Sketch sketch = sketch_for(host, scene->place, scene->style, &game->record, game->result);

    sketch.names[SIDE_X] = x;
    sketch.names[SIDE_O] = o;
    letter->scene = envelope_board(&sketch);
}

static void post_board(const Scene *scene)
{
    g_auto(Letter) letter = {.game = scene->game->id, .step = scene->game->step};

    if (has_trait(scene->host, scene->place, CHAT_COUNTS_LINES)) {
        letter.text = caption_line(scene, side_to_notify(scene->game));
    } else {
        letter.heading = caption_heading(scene);
        letter.text = caption_text(scene);
    }
    fill_board(scene, &letter);
    address(scene, &letter);
    say_letter(scene->host, scene->place, &letter);
}

void announce_in(Host *host, const Game *game, const Place *place, Occasion occasion)
{
    post_board(&(Scene){host, game, place, announce_style(host, place), occasion});
}

void announce_in_full(Host *host, const Game *game, const Place *place, Occasion occasion)
{
    const Style *style = announce_style(host, place);

    if (style->shape == SHAPE_STRIP)
        style = style_find("text");
    post_board(&(Scene){host, game, place, style, occasion});
}

/* An edit notifies nobody, so a notice follows where a player waits, and at the end. */
static void announce_by_edit(Host *host, const Game *game, const Place *place, Occasion occasion)
{
    Scene scene = {host, game, place, announce_style(host, place), occasion};
    g_auto(Letter) edit = {.game = game->id, .step = game->step};
    g_auto(Letter) notice = {.game = game->id, .step = game->step, .is_notice = TRUE};

    store_shown_find_replaced(host->store, place->id, &edit);
    if (edit.replaces == NULL) {
        announce_in(host, game, place, occasion);
        return;
    }
    fill_board(&scene, &edit);
    edit.heading = caption_heading(&scene);
    edit.text = caption_status(&scene);
    say_letter(host, place, &edit);
    address(&scene, &notice);
    if (notice.mention == NULL && game->status != GAME_OVER)
        return;
    notice.text = caption_notice(&scene);
    say_letter(host, place, &notice);
}

static gboolean is_quiet(const Place *place)
{
    return place->boards == BOARDS_RESULTS;
}

/* Has the boards of a quiet room's player go to their direct chat, or else by whisper. Returns
 * whether there is a way. */
static gboolean seclude(Host *host, const Game *game, Side side, const Place *room)
{
    const Seat *seat = &game->seats[side];
    g_autoptr(Place) own = store_place_of_player(host->store, room->account, seat->player);
    const Chat *chat = courier_chat(host->courier, room->account);
    /* Their whisper may go through another room, unless the network is all one. */
    g_autoptr(Place) whisper =
        own == NULL || (own->room != NULL && chat != NULL && chat->realm == NULL)
            ? whisper_through(host, room->account, room->address, seat->player, seat->identity)
            : NULL;
    const Place *place = whisper != NULL ? whisper : own;

    if (place != NULL)
        store_follow(host->store, game, place, (Following){0});
    return place != NULL;
}

/* A player may open a direct chat, or a room may go quiet, at any time. */
static GPtrArray *followers(Host *host, const Game *game)
{
    g_autoptr(GPtrArray) places = store_places_following(host->store, game->id);
    gboolean more = FALSE;

    for (guint i = 0; i < places->len; i++) {
        for (Side side = SIDE_X; side <= SIDE_O && is_quiet(places->pdata[i]); side++) {
            if (people_identity_in(game, side, places->pdata[i]) != NULL)
                more |= seclude(host, game, side, places->pdata[i]);
        }
    }
    return more ? store_places_following(host->store, game->id) : g_steal_pointer(&places);
}

gboolean announce_to_followers(Host *host, const Game *game, Occasion occasion)
{
    g_autoptr(GPtrArray) places = followers(host, game);
    gboolean called = FALSE;

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (edits_boards(host, place))
            announce_by_edit(host, game, place, occasion);
        else if (!is_quiet(place) || game->status == GAME_OVER)
            announce_in(host, game, place, occasion);
        called |=
            !is_quiet(place) && people_identity_in(game, game->record.position.turn, place) != NULL;
    }
    return called;
}

void announce_start(Host *host, const Game *game)
{
    g_autoptr(GPtrArray) places = store_places_following(host->store, game->id);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        g_autofree char *pairing =
            is_quiet(place) && !game_is_puzzle(game) ? caption_pairing(host, game, place) : NULL;
        if (pairing != NULL)
            say(host, place, people_identity_in(game, game->challenger, place),
                SAY_BEGUN_IN_PRIVATE, game->id, pairing);
    }
}

gboolean announce_to_side(Host *host, const Game *game, Side side, const Place *here,
                          const char *format, ...)
{
    g_autoptr(GPtrArray) places = game->status == GAME_RUNNING
                                      ? followers(host, game)
                                      : store_places_following(host->store, game->id);
    gboolean told_here = FALSE;
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        const char *identity = people_identity_in(game, side, place);
        if (identity == NULL || (is_quiet(place) && game->status == GAME_RUNNING))
            continue;

        g_autofree char *name = people_call(host, game, side, place);
        say(host, place, identity, "%s: %s", name, text);
        told_here |= here != NULL && place->id == here->id;
    }
    return told_here;
}
