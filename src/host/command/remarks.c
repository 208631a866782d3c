#include "host/command/remarks.h"

#include "game/notation.h"
#include "host/command/other_languages.h"
#include "host/command/pick_game.h"
#include "host/core/place_settings.h"
#include "host/core/players.h"
#include "host/core/throttle.h"
#include "host/voice/names.h"
#include "host/voice/say.h"
#include "host/voice/welcome.h"
#include "store/games.h"
#include "store/players.h"

gboolean remarks_is_forget_pending(const Request *request)
{
    return store_player_forget_due(request->core->store, request->player) >=
           core_now(request->core);
}

/* The higher, the more a game needs the sender to do something. */
static int urgency(const Game *game, int64_t player)
{
    if (game_asks(game, player))
        return 3;
    return game_awaits(game, player) ? 2 : game->status == GAME_RUNNING;
}

static void add_game(Prose *prose, const Request *request, const Game *game)
{
    g_autofree char *name =
        names_shown(request->core, game, game_side_against(game, request->player), request->place);
    Sentence offer = game->offer == OFFER_DRAW ? SAY_NOW_OFFERED_DRAW : SAY_NOW_OFFERED_UNDO;
    Sentence sentence = game->status == GAME_RUNNING ? SAY_NOW_THEIR_MOVE : SAY_NOW_UNANSWERED;

    if (game_asks(game, request->player))
        sentence = game->status == GAME_CHALLENGE ? SAY_NOW_CHALLENGED : offer;
    else if (game_awaits(game, request->player))
        sentence = SAY_NOW_YOUR_MOVE;
    prose_add(prose, " ", sentence, .name = name, .game = game->id);
}

/* Adds what the sender might do next. Returns whether they have an open game or challenge. */
static gboolean add_prospects(Prose *prose, const Request *request)
{
    g_autoptr(GPtrArray) games = request->place->direct
                                     ? store_games_of_player(request->core->store, request->player)
                                     : pick_own(request, pick_is_any);
    const Game *first = NULL;

    for (guint i = 0; i < games->len; i++) {
        if (first == NULL ||
            urgency(games->pdata[i], request->player) > urgency(first, request->player))
            first = games->pdata[i];
    }
    if (first != NULL)
        add_game(prose, request, first);
    if (games->len > 1)
        prose_add(prose, " ", SAY_NOW_MORE, .count = games->len - 1);
    return first != NULL;
}

static Sentence opening_for(const Line *line)
{
    switch (line->remark) {
    case REMARK_HELLO:
        return SAY_HELLO;
    case REMARK_GOOD_GAME:
        return SAY_GOOD_GAME;
    case REMARK_THANKS:
        return SAY_MY_PLEASURE;
    default:
        return SAY_NOTHING;
    }
}

static void answer_remark(Request *request)
{
    Remark remark = request->line->remark;
    g_auto(Prose) prose = prose_new(place_brief_audience(request->core, request->place));
    g_autoptr(Game) last =
        remark == REMARK_GOOD_GAME || remark == REMARK_THANKS ? pick_last_own(request) : NULL;

    prose_add(&prose, "", opening_for(request->line));
    if (remark == REMARK_YES && remarks_is_forget_pending(request)) {
        prose_add(&prose, " ", SAY_FORGET_IN_FULL);
    } else if (!add_prospects(&prose, request)) {
        if (remark >= REMARK_YES)
            prose_add(&prose, " ", SAY_NOW_NOTHING_ASKED);
        prose_add(&prose, " ", last != NULL ? SAY_NOW_AFTER_A_GAME : SAY_NOW_NOTHING);
    }
    if (request_admit(request))
        say_reply_text(request->core, request->place, request->event->sender.name, prose.text->str);
}

/* The welcome or the rules, and then what is waiting for the sender. */
static void introduce(Request *request, gboolean with_rules)
{
    g_auto(Prose) prose = prose_new(place_brief_audience(request->core, request->place));
    g_auto(Prose) prospects = prose_new(prose.audience);

    if (!request_admit(request))
        return;
    if (with_rules)
        prose_add(&prose, "", SAY_RULES);
    else
        welcome_add(&prose, request->core, request->place);
    add_prospects(&prospects, request);
    prose_add_text(&prose, "\n", prospects.text->str);
    if (request->line->kind == LINE_FOREIGN)
        other_languages_offer(&prose, request->line->verbatim);
    request_show(request, prose.text->str);
}

/* A room hears this once a minute. */
static void offer_languages(Request *request)
{
    Core *core = request->core;
    g_auto(Prose) prose = prose_new(place_brief_audience(core, request->place));
    g_autofree char *topic = g_strdup_printf("languages\n%" G_GINT64_FORMAT, request->place->id);

    other_languages_offer(&prose, request->line->verbatim);
    request->refused = TRUE;
    if ((request->place->direct || throttle_once_a_minute(core->throttle, topic, core_now(core))) &&
        request_admit(request))
        say_reply_text(core, request->place, request->event->sender.name, prose.text->str);
}

static void ask_which_command(Request *request)
{
    Audience audience = request_audience(request);
    g_autofree char *one =
        lang_text(audience, SAY_COMMAND, .command = request->line->command->name);
    g_autofree char *other =
        lang_text(audience, SAY_COMMAND, .command = request->line->rival->name);
    g_autofree char *both = lang_text(audience, SAY_LIST_OR, .list = one, .text = other);

    request_refuse_once(request, SAY_TWO_COMMANDS, .list = both);
}

static void hint_at_prefix(Request *request)
{
    g_autoptr(Game) game = store_game_get(request->core->store, request->line->game);
    int cell = notation_cell(notation_read(request->line->arguments), ANY_BOARD);

    if (game == NULL || !(game_awaits(game, request->player) || game_takes_votes(game)))
        return;
    game->hinted |= 1U << game->record.position.turn;
    store_game_save(request->core->store, game);
    request_refuse(request,
                   request->chat->traits & CHAT_TEXT_ONLY ? SAY_BARE_NUMBER
                                                          : SAY_BARE_NUMBER_OR_REPLY,
                   .cell = cell);
}

/* Someone who has given commands before is welcomed only if they say hello, and not in the middle
 * of a game. */
static gboolean needs_welcome(const Request *request)
{
    const Line *line = request->line;
    gboolean is_lost =
        request->is_first && (line->kind == LINE_REMARK || line->kind == LINE_UNCLEAR ||
                              line->kind == LINE_FOREIGN || line->kind == LINE_DIRECTION);
    gboolean greets = line->kind == LINE_REMARK && line->remark == REMARK_HELLO;

    return request->place->direct && welcome_is_due(request->core, request->place) &&
           (is_lost || greets) && !players_is_playing(request->core, request->player);
}

void remarks_answer(Request *request)
{
    const Line *line = request->line;
    const Command *slip = line->kind == LINE_UNKNOWN
                              ? commands_slip_for(line->word, request_audience(request).language)
                              : NULL;

    if (needs_welcome(request)) {
        introduce(request, FALSE);
    } else if (line->kind == LINE_REMARK && line->remark == REMARK_HOW) {
        introduce(request, TRUE);
    } else if (line->kind == LINE_REMARK && line->remark == REMARK_GIVE_UP &&
               players_is_playing(request->core, request->player)) {
        request_refuse_once(request, SAY_DOUBTFUL, .command = "resign");
    } else if (line->kind == LINE_REMARK) {
        answer_remark(request);
    } else if (line->kind == LINE_DIRECTION && pick_is_sender_awaited(request)) {
        g_autofree char *move = g_strconcat("move ", line->verbatim, NULL);
        request_refuse_once(request, SAY_DOUBTFUL, .command = move);
    } else if (line->kind == LINE_FOREIGN) {
        offer_languages(request);
    } else if (line->kind == LINE_AMBIGUOUS) {
        ask_which_command(request);
    } else if (line->kind == LINE_BARE) {
        hint_at_prefix(request);
    } else if (line->kind == LINE_BURIED) {
        request_refuse_once(request, SAY_COMMAND_BURIED, .command = line->command->name);
    } else if (line->kind == LINE_TOO_LONG) {
        request_refuse(request, SAY_TOO_LONG, .count = LINE_LENGTH_MAX);
    } else if (slip != NULL) {
        request_refuse(request, SAY_DID_YOU_MEAN, .command = slip->name);
    } else if (line->kind == LINE_DOUBTFUL) {
        request_refuse_doubtful(request);
    } else {
        request_refuse_once(request, SAY_UNCLEAR);
    }
}
