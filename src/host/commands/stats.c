/* The stats, top and history commands. None reads more than a page of games. */
#include <string.h>

#include "base/text.h"
#include "host/choose.h"
#include "host/people.h"
#include "host/rating.h"
#include "store/players.h"
#include "store/ratings.h"

enum {
    LINES = 10,
    RIVALS = 3,
    /* Some of them may be private. */
    GAMES_READ = 30,
};

typedef struct {
    const Request *request;
    const char *key;
    int64_t player;
    int namesakes;
} Search;

static void on_person(void *data, const ChatUser *user)
{
    Search *search = data;
    g_autofree char *key = text_key(user->name);
    int64_t player = strcmp(key, search->key) == 0 ? people_find(search->request->host, user) : 0;

    if (player != 0 && player != search->player) {
        search->player = player;
        search->namesakes++;
    }
}

/* Never by address, which would tell from the figures who is behind a nick. */
static int64_t find_player(const Request *request, const char *name)
{
    const ChatEvent *event = request->event;
    Store *store = request->host->store;
    g_autofree char *key = text_key(name + (*name == '@'));
    Search search = {request, key, 0, 0};

    if (event->mention_count == 1 && request->reply_to == NULL)
        return people_find(request->host, &event->mentions[0]);
    request->chat->ops->people(request->chat, request->place->address, key, on_person, &search);
    if (search.namesakes > 0)
        return search.namesakes == 1 ? search.player : 0;
    if ((request->chat->traits & CHAT_KNOWS_PRESENCE) == 0)
        request->chat->ops->by_address(request->chat, name, on_person, &search);
    if (search.player == 0)
        search.player = store_standing_by_label(store, request->place->id, key);
    return search.player != 0 ? search.player : store_player_by_name(store, key);
}

/* The player that the command names, or else its sender; and what to call them, to be freed.
 * Refuses and returns 0 if there is none. */
static int64_t choose_player(Request *request, char **shown)
{
    const char *name = request->line->arguments;
    int64_t player = *name != '\0' ? find_player(request, name) : request->player;
    g_autofree char *chosen =
        *name == '\0' ? store_player_name(request->host->store, player) : NULL;

    *shown = text_inert(*name != '\0'    ? name
                        : chosen != NULL ? chosen
                                         : request->event->sender.name);
    if (player == 0)
        request_refuse(request, SAY_NO_SUCH_PLAYER, *shown);
    return player;
}

static gboolean append_tally(GString *text, const Request *request, int64_t player,
                             int64_t opponent, const char *name)
{
    Tally tally = store_tally_get(request->host->store, player, opponent);
    gboolean any = tally.wins + tally.losses + tally.draws > 0;

    if (any)
        g_string_append_printf(text, "\n" SAY_TALLY, name, tally.wins, tally.losses, tally.draws);
    return any;
}

static void append_rivals(GString *text, const Request *request)
{
    g_autoptr(GPtrArray) games =
        store_games_finished(request->host->store, request->player, NULL, GAMES_READ);
    int64_t listed[RIVALS] = {0};
    int count = 0;

    for (guint i = 0; i < games->len && count < RIVALS; i++) {
        const Game *game = games->pdata[i];
        Side other = side_other(game_side_of(game, request->player));
        int64_t rival = game->seats[other].player;
        gboolean is_new = rival != 0 && choose_may_see(game, request);
        for (int n = 0; n < count; n++)
            is_new &= listed[n] != rival;
        if (!is_new)
            continue;

        g_autofree char *name = people_name(request->host, game, other, request->place);
        append_tally(text, request, request->player, rival, name);
        listed[count++] = rival;
    }
}

void command_stats(Request *request)
{
    g_autofree char *name = NULL;
    int64_t player = choose_player(request, &name);

    if (player == 0)
        return;

    g_autofree char *rating = rating_text(request->host, player);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, SAY_STATS, name, rating != NULL ? rating : SAY_UNRATED);

    gboolean any = append_tally(text, request, player, TALLY_PEOPLE, SAY_PEOPLE);
    any |= append_tally(text, request, player, TALLY_BOT, SAY_ME);
    Tally puzzles = store_tally_get(request->host->store, player, TALLY_PUZZLES);
    if (puzzles.wins + puzzles.losses > 0)
        g_string_append_printf(text, "\n" SAY_PUZZLES, puzzles.wins, puzzles.losses);
    if (player == request->player) {
        append_rivals(text, request);
    } else {
        g_autofree char *asker = text_inert(request->event->sender.name);
        append_tally(text, request, player, request->player, asker);
    }
    say(request->host, request->place, NULL, "%s%s", text->str, any ? "" : "\n" SAY_NO_RESULTS);
}

void command_top(Request *request)
{
    g_autoptr(GArray) standings = store_standings(request->host->store, request->place->id, LINES);
    g_autoptr(GString) text = g_string_new(SAY_TOP);

    if (standings->len == 0) {
        request_reply(request, SAY_NOBODY_RATED);
        return;
    }
    for (guint i = 0; i < standings->len; i++) {
        const Standing *standing = &g_array_index(standings, Standing, i);
        g_autofree char *name = text_inert(standing->name);
        g_autofree char *rating = rating_text(request->host, standing->player);
        g_string_append_printf(text, "\n" SAY_RANK, i + 1, name, rating != NULL ? rating : "");
    }
    say(request->host, request->place, NULL, "%s", text->str);
}

static void append_result(GString *text, const Request *request, const Game *game, int64_t player)
{
    Side side = game_side_of(game, player);
    g_autofree char *opponent = people_name(request->host, game, side_other(side), request->place);
    g_autofree char *date = world_date(game->updated);
    const char *verb = game->result == OUTCOME_DRAW      ? SAY_DREW_WITH
                       : game->result == side_wins(side) ? SAY_BEAT
                                                         : SAY_LOST_TO;

    g_string_append_printf(text, "\n" GAME " %s %s", game->id, verb, opponent);
    if (game->seats[side].rating != 0)
        g_string_append_printf(text, " (%+" PRId64 ")", game->seats[side].gain);
    g_string_append_printf(text, ", %s", date);
}

/* A nick's games from elsewhere would tell who is behind it. */
static gboolean is_listed(const Request *request, const Game *game, int64_t player)
{
    return request->event->place.anonymous && player != request->player
               ? choose_is_here(game, request)
               : choose_may_see(game, request);
}

void command_history(Request *request)
{
    Store *store = request->host->store;
    g_autofree char *name = NULL;
    int64_t player = choose_player(request, &name);
    g_autoptr(Game) before = store_game_get(store, request->line->game);

    if (player == 0)
        return;

    g_autoptr(GPtrArray) games = store_games_finished(store, player, before, GAMES_READ);
    g_autoptr(GString) text = g_string_new(NULL);
    guint read = 0;
    int listed = 0;
    g_string_printf(text, SAY_HISTORY, name);
    for (; read < games->len && listed < LINES; read++) {
        if (is_listed(request, games->pdata[read], player)) {
            append_result(text, request, games->pdata[read], player);
            listed++;
        }
    }

    gboolean has_more = read < games->len || read == GAMES_READ;
    if (listed == 0 && !has_more) {
        request_reply(request, SAY_NO_HISTORY);
        return;
    }
    if (listed == 0)
        g_string_append_printf(text, "\n" SAY_ALL_HIDDEN, GAMES_READ);
    if (has_more)
        g_string_append_printf(text, "\n" SAY_OLDER, ((Game *)games->pdata[read - 1])->id,
                               player != request->player ? " " : "",
                               player != request->player ? name : "");
    say(request->host, request->place, NULL, "%s", text->str);
}
