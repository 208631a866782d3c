/* The stats, top and history commands. None reads more than a page of games. */
#include "base/text.h"
#include "host/choose.h"
#include "host/finder.h"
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

/* Whom the command is about. */
typedef struct {
    int64_t player;
    char *name; /* Fit for a sentence. */
} Subject;

static void subject_clear(Subject *subject)
{
    g_free(subject->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, subject_clear)

static Subject the_sender(const Request *request)
{
    g_autofree char *chosen = store_player_name(request->host->store, request->player);

    return (Subject){request->player,
                     text_inert(chosen != NULL ? chosen : request->event->sender.name)};
}

/* By address only where addresses are all the names there are. Elsewhere the figures would tell who
 * is behind a nick. */
static gboolean find_person(Finding *finding, const Request *request)
{
    const Line *line = request->line;

    return finder_here(finding, request, line->verbatim) ||
           finder_here(finding, request, line->arguments) || finder_by_mention(finding, request) ||
           ((request->chat->traits & CHAT_KNOWS_PRESENCE) == 0 &&
            finder_by_address(finding, request, request->chat, line->arguments));
}

/* By a name that the bot itself may have shown. */
static int64_t find_on_record(const Request *request, const char *name)
{
    Store *store = request->host->store;
    g_autofree char *key = text_key(name);
    int64_t player = store_standing_by_label(store, request->place->id, key);

    return player != 0 ? player : store_player_by_name(store, key);
}

static gboolean find_subject(Request *request, Subject *subject)
{
    g_auto(Finding) finding = {0};
    g_autofree char *name = finder_bare_name(request->line->arguments);
    gboolean is_found = find_person(&finding, request);

    if (finding.is_bot) {
        request_refuse(request, SAY_BOT_HAS_NO_RECORD, request->line->command->name);
        return FALSE;
    }

    const ChatUser *user = is_found ? finder_only(&finding, request) : NULL;
    if (request->refused)
        return FALSE;
    subject->player = user != NULL ? people_find(request->host, user) : 0;
    if (subject->player == 0)
        subject->player = find_on_record(request, request->line->verbatim);
    if (subject->player == 0)
        subject->player = find_on_record(request, name);
    if (subject->player == 0 && g_ascii_strcasecmp(name, "me") == 0) {
        *subject = the_sender(request);
        return TRUE;
    }
    subject->name = text_inert(user != NULL ? user->name : name);
    if (subject->player == 0 && user != NULL) {
        request_refuse(request, SAY_HAS_NOT_PLAYED, subject->name);
    } else if (subject->player == 0) {
        g_autofree char *nearest = finder_suggest(request, name);
        request_refuse(request, SAY_NO_SUCH_PLAYER, subject->name, nearest);
    }
    return !request->refused;
}

/* The player that the command names, or else its sender. Refuses if there is none. */
static gboolean choose_subject(Request *request, Subject *subject)
{
    if (*request->line->arguments != '\0')
        return find_subject(request, subject);
    *subject = the_sender(request);
    return TRUE;
}

/* Draws are rare, and without them the line fits a phone. */
static gboolean append_tally(GString *text, const Request *request, int64_t player,
                             int64_t opponent, const char *name)
{
    Tally tally = store_tally_get(request->host->store, player, opponent);
    gboolean any = tally.wins + tally.losses + tally.draws > 0;

    if (any)
        g_string_append_printf(text, "\n" SAY_TALLY, name, tally.wins, tally.losses);
    if (tally.draws > 0)
        g_string_append_printf(text, SAY_TALLY_DRAWN, tally.draws);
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
        gboolean is_new = rival != 0 && rival != request->player && choose_may_see(game, request);
        for (int n = 0; n < count; n++)
            is_new &= listed[n] != rival;
        if (!is_new)
            continue;

        g_autofree char *name = people_name(request->host, game, other, request->place);
        append_tally(text, request, request->player, rival, name);
        listed[count++] = rival;
    }
}

static gboolean is_unsure(const char *rating)
{
    return rating != NULL && g_str_has_suffix(rating, SAY_UNSURE);
}

void command_stats(Request *request)
{
    g_auto(Subject) subject = {0};

    if (!choose_subject(request, &subject))
        return;

    int64_t player = subject.player;
    g_autofree char *rating = rating_text(request->host, player);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, SAY_STATS, subject.name, rating != NULL ? rating : SAY_UNRATED);

    gboolean any = append_tally(text, request, player, TALLY_PEOPLE, SAY_PEOPLE);
    if (player == request->player) {
        append_rivals(text, request);
    } else {
        g_auto(Subject) asker = the_sender(request);
        append_tally(text, request, player, asker.player, asker.name);
    }
    any |= append_tally(text, request, player, TALLY_BOT, SAY_THE_BOT);
    if (!any)
        g_string_append(text, "\n" SAY_NO_RESULTS);

    Tally puzzles = store_tally_get(request->host->store, player, TALLY_PUZZLES);
    if (puzzles.wins + puzzles.losses > 0)
        g_string_append_printf(text, "\n" SAY_PUZZLES, puzzles.wins, puzzles.losses);
    if (is_unsure(rating))
        g_string_append(text, "\n" SAY_UNSURE_MEANS);
    say(request->host, request->place, NULL, "%s", text->str);
}

void command_top(Request *request)
{
    g_autoptr(GArray) standings = store_standings(request->host->store, request->place->id, LINES);
    g_autoptr(GString) text = g_string_new(SAY_TOP);
    gboolean any_unsure = FALSE;

    if (standings->len == 0) {
        request_reply(request, request->place->direct ? SAY_TOP_IS_FOR_ROOMS : SAY_NOBODY_RATED);
        return;
    }
    for (guint i = 0; i < standings->len; i++) {
        const Standing *standing = &g_array_index(standings, Standing, i);
        g_autofree char *name = text_inert(standing->name);
        g_autofree char *rating = rating_text(request->host, standing->player);
        g_string_append_printf(text, "\n" SAY_RANK, i + 1, name, rating != NULL ? rating : "");
        any_unsure |= is_unsure(rating);
    }
    say(request->host, request->place, NULL, "%s%s", text->str,
        any_unsure ? "\n" SAY_UNSURE_MEANS : "");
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
    if (game->level != NULL)
        g_string_append_printf(text, " (%s)", game->level);
    else if (game->seats[side].rating != 0)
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
    g_auto(Subject) subject = {0};

    if (!choose_subject(request, &subject))
        return;

    int64_t player = subject.player;
    g_autoptr(Game) before = store_game_get(store, request->line->game);
    g_autoptr(GPtrArray) games = store_games_finished(store, player, before, GAMES_READ);
    g_autoptr(GString) text = g_string_new(NULL);
    guint read = 0;
    int listed = 0;
    g_string_printf(text, SAY_HISTORY, subject.name);
    for (; read < games->len && listed < LINES; read++) {
        if (is_listed(request, games->pdata[read], player)) {
            append_result(text, request, games->pdata[read], player);
            listed++;
        }
    }

    gboolean has_more = read < games->len || read == GAMES_READ;
    if (listed == 0 && !has_more) {
        if (before != NULL)
            request_reply(request, SAY_NO_HISTORY_BEFORE, subject.name, before->id);
        else
            request_reply(request, SAY_NO_HISTORY, subject.name);
        return;
    }
    if (listed == 0)
        g_string_append_printf(text, "\n" SAY_ALL_HIDDEN, GAMES_READ);
    if (has_more)
        g_string_append_printf(text, "\n" SAY_OLDER, ((Game *)games->pdata[read - 1])->id,
                               player != request->player ? " " : "",
                               player != request->player ? subject.name : "");
    say(request->host, request->place, NULL, "%s", text->str);
}
