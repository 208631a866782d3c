/* The stats, top and history commands. None reads more than a page of games. */
#include <math.h>

#include "base/text.h"
#include "host/club/results.h"
#include "host/command/handlers.h"
#include "host/command/pestering.h"
#include "host/command/pick_game.h"
#include "host/command/pick_person.h"
#include "host/core/players.h"
#include "host/voice/caption.h"
#include "host/voice/names.h"
#include "host/voice/standings.h"
#include "host/voice/whispers.h"
#include "lang/typed.h"
#include "store/games.h"
#include "store/league.h"
#include "store/places.h"
#include "store/players.h"
#include "store/ratings.h"
#include "store/tournaments.h"

enum {
    LINES = 10,
    RIVALS = 3,
    /* More games are read than are listed, since some of them may be private. */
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
    return (Subject){request->player,
                     names_of_user(request->core, request->player, &request->event->sender)};
}

/* An address is searched for only on a network where everyone goes by theirs. Elsewhere the figures
 * would tell who is behind a nick. */
static gboolean find_person(PersonMatch *match, const Request *request)
{
    const Line *line = request->line;

    return person_here(match, request, line->verbatim) ||
           person_here(match, request, line->arguments) || person_by_mention(match, request) ||
           ((request->chat->traits & CHAT_KNOWS_PRESENCE) == 0 &&
            person_by_address(match, request, request->chat, line->arguments));
}

/* The player who has a name that !top may have shown, or 0. */
static int64_t find_on_record(const Request *request, const char *name)
{
    Store *store = request->core->store;
    g_autofree char *key = text_key(name);
    int64_t player = store_standing_by_label(store, request->place->id, key);

    return player != 0 ? player : store_player_by_name(store, key);
}

static gboolean find_subject(Request *request, Subject *subject)
{
    g_auto(PersonMatch) match = {0};
    g_autofree char *name = person_bare_name(request->line->arguments);
    gboolean is_found = find_person(&match, request);

    if (match.is_bot) {
        request_refuse(request, SAY_BOT_HAS_NO_RECORD, .command = request->line->command->name);
        return FALSE;
    }

    const ChatUser *user = is_found ? person_only(&match, request) : NULL;
    if (request->refused)
        return FALSE;
    subject->player = user != NULL ? players_find(request->core, user) : 0;
    if (subject->player == 0)
        subject->player = find_on_record(request, request->line->verbatim);
    if (subject->player == 0)
        subject->player = find_on_record(request, name);
    if (subject->player == 0 &&
        g_ascii_strcasecmp(typed_word(request_audience(request).language, TYPED_OPTION, name),
                           "me") == 0) {
        *subject = the_sender(request);
        return TRUE;
    }
    if (subject->player == 0 && user == NULL && person_by_part(&match, request, name)) {
        user = person_only(&match, request);
        if (user == NULL)
            return FALSE;
        subject->player = players_find(request->core, user);
    }
    subject->name = text_inert(user != NULL ? user->name : name);
    if (subject->player == 0 && user != NULL) {
        request_refuse(request, SAY_HAS_NOT_PLAYED, .name = subject->name);
    } else if (subject->player == 0) {
        g_autofree char *nearest = person_suggest(request, name);
        request_refuse(request, *nearest != '\0' ? SAY_NO_SUCH_PLAYER_BUT : SAY_NO_SUCH_PLAYER,
                       .name = subject->name, .list = nearest);
    }
    return !request->refused;
}

/* The player that the command names, or else its sender. Refuses if there is none. */
static gboolean pick_subject(Request *request, Subject *subject)
{
    if (*request->line->arguments != '\0')
        return find_subject(request, subject);
    *subject = the_sender(request);
    return TRUE;
}

/* Returns whether there were any games. Draws are rare, and without them the line fits a phone. */
static gboolean add_tally(Prose *prose, const Request *request, int64_t player, int64_t opponent,
                          const char *name)
{
    Tally tally = store_tally_get(request->core->store, player, opponent);
    gboolean any = tally.wins + tally.losses + tally.draws > 0;

    if (any)
        prose_add(prose, "\n", tally.draws > 0 ? SAY_TALLY_WITH_DRAWS : SAY_TALLY, .name = name,
                  .won = tally.wins, .lost = tally.losses, .drawn = tally.draws);
    return any;
}

static void add_rivals(Prose *prose, const Request *request)
{
    g_autoptr(GPtrArray) games =
        store_games_finished(request->core->store, request->player, NULL, GAMES_READ);
    int64_t listed[RIVALS] = {0};
    int count = 0;

    for (guint i = 0; i < games->len && count < RIVALS; i++) {
        const Game *game = games->pdata[i];
        Side other = game_side_against(game, request->player);
        int64_t rival = game->seats[other].player;
        gboolean is_new = rival != 0 && rival != request->player && pick_may_see(game, request);
        for (int n = 0; n < count; n++)
            is_new &= listed[n] != rival;
        if (!is_new)
            continue;

        g_autofree char *name = names_shown(request->core, game, other, request->place);
        add_tally(prose, request, request->player, rival, name);
        listed[count++] = rival;
    }
}

/* The player's rating as it is shown, to be freed; NULL if they have none. Sets `any_unsure` if it
 * is unsure. */
static char *show_rating(const Request *request, int64_t player, gboolean *any_unsure)
{
    Rating rating;

    if (!results_rating(request->core, player, &rating))
        return NULL;
    *any_unsure |= rating_is_unsure(rating);
    return caption_rating(request_audience(request), lround(rating.value),
                          rating_is_unsure(rating));
}

void command_stats(Request *request)
{
    g_auto(Subject) subject = {0};

    if (!pick_subject(request, &subject))
        return;

    int64_t player = subject.player;
    gboolean unsure = FALSE;
    g_auto(Prose) prose = prose_new(request_audience(request));
    g_autofree char *rating = show_rating(request, player, &unsure);
    g_autofree char *people = lang_text(prose.audience, SAY_PEOPLE);
    g_autofree char *bot = lang_text(prose.audience, SAY_THE_BOT);
    prose_add(&prose, "", rating != NULL ? SAY_STATS : SAY_STATS_UNRATED, .name = subject.name,
              .text = rating);

    gboolean any = add_tally(&prose, request, player, TALLY_PEOPLE, people);
    if (player == request->player) {
        add_rivals(&prose, request);
    } else {
        g_auto(Subject) asker = the_sender(request);
        add_tally(&prose, request, player, asker.player, asker.name);
    }
    any |= add_tally(&prose, request, player, TALLY_BOT, bot);
    if (!any)
        prose_add(&prose, "\n", SAY_NO_RESULTS);

    Tally puzzles = store_tally_get(request->core->store, player, TALLY_PUZZLES);
    if (puzzles.wins + puzzles.losses > 0)
        prose_add(&prose, "\n", SAY_PUZZLES, .won = puzzles.wins, .lost = puzzles.losses);

    int64_t tournaments = store_tournaments_won(request->core->store, player);
    if (tournaments > 0)
        prose_add(&prose, "\n", SAY_TOURNAMENTS_WON, .count = tournaments);
    if (unsure)
        prose_add(&prose, "\n", SAY_UNSURE_MEANS);
    request_show(request, prose.text->str);
}

static gboolean has_namesake(const GArray *standings, const Standing *standing)
{
    for (guint i = 0; i < standings->len; i++) {
        const Standing *other = &g_array_index(standings, Standing, i);
        if (other != standing && text_is_alike(other->name, standing->name))
            return TRUE;
    }
    return FALSE;
}

static void list_ratings(Request *request)
{
    g_autoptr(GArray) standings = store_standings(request->core->store, request->place->id, LINES);
    g_auto(Prose) prose = prose_new(request_audience(request));
    g_autofree char *repeated = NULL;
    gboolean any_unsure = FALSE;

    if (standings->len == 0) {
        request_reply(request, request->place->direct ? SAY_TOP_IS_FOR_ROOMS : SAY_NOBODY_RATED);
        return;
    }
    prose_add(&prose, "", SAY_TOP);
    for (guint i = 0; i < standings->len; i++) {
        const Standing *standing = &g_array_index(standings, Standing, i);
        g_autofree char *name = text_inert(standing->name);
        g_autofree char *rating = show_rating(request, standing->player, &any_unsure);
        gboolean is_repeated = has_namesake(standings, standing);
        g_autofree char *marked = is_repeated && standing->player == request->player
                                      ? lang_text(prose.audience, SAY_RANKED_ASKER, .name = name)
                                      : NULL;
        if (is_repeated && repeated == NULL)
            repeated = g_strdup(name);
        prose_add(&prose, "\n", SAY_RANK, .count = i + 1, .name = marked != NULL ? marked : name,
                  .text = rating != NULL ? rating : "");
    }
    if (any_unsure)
        prose_add(&prose, "\n", SAY_UNSURE_MEANS);
    if (repeated != NULL)
        prose_add(
            &prose, "\n", request->chat->realm != NULL ? SAY_RANKED_NICKS : SAY_RANKED_NAMESAKES,
            .name = repeated, .direct_prefix = whispers_prefix(request->core, request->place));
    request_show(request, prose.text->str);
}

static void list_points(Request *request, int days)
{
    Core *core = request->core;
    g_autoptr(GArray) lines =
        store_league(core->store, pick_viewer(request), core_now(core) - days * DAY, LINES);
    g_auto(Prose) prose = prose_new(request_audience(request));

    if (lines->len == 0) {
        request_reply(request, SAY_NO_POINTS, .count = days);
        return;
    }
    prose_add(&prose, "", SAY_TOP_POINTS, .count = days);
    for (guint i = 0; i < lines->len; i++) {
        const LeagueLine *line = &g_array_index(lines, LeagueLine, i);
        g_autofree char *name = text_inert(line->name);
        g_autofree char *points = standings_points(2 * line->half_points);
        prose_add(&prose, "\n", SAY_TABLE_LINE, .count = i + 1, .name = name, .text = points,
                  .total = line->played);
    }
    request_show(request, prose.text->str);
}

void command_top(Request *request)
{
    static const char *const week[] = {"week", "weekly", NULL};
    static const char *const month[] = {"month", "monthly", NULL};
    const char *arguments = request->line->arguments;
    /* As in "this week" and "of the month". */
    const char *last = strchr(arguments, ' ') != NULL ? strrchr(arguments, ' ') + 1 : arguments;

    if (*arguments == '\0')
        list_ratings(request);
    else if (words_is_one_of(last, week))
        list_points(request, 7);
    else if (words_is_one_of(last, month))
        list_points(request, 30);
    else
        request_refuse_usage(request);
}

/* The opponent's name, with the bot's level or with what the game did to the side's rating. */
static char *describe_opponent(const Request *request, const Game *game, Side side)
{
    Audience audience = request_audience(request);
    g_autofree char *name = names_shown(request->core, game, side_other(side), request->place);

    if (game->level != NULL) {
        g_autofree char *level = lang_option(audience, game->level);
        return lang_text(audience, SAY_ALSO_KNOWN_AS, .name = name, .other = level);
    }
    if (game->seats[side].rating != 0)
        return lang_text(audience, SAY_NAME_AND_GAIN, .name = name, .gain = game->seats[side].gain);
    return g_steal_pointer(&name);
}

static void add_result(Prose *prose, const Request *request, const Game *game, int64_t player)
{
    Side side = game_side_of(game, player);
    g_autofree char *opponent = describe_opponent(request, game, side);
    g_autofree char *date = world_date(game->updated);
    Sentence decided = game->result == side_wins(side) ? SAY_BEAT : SAY_LOST_TO;

    prose_add(prose, "\n", game->result == OUTCOME_DRAW ? SAY_DREW_WITH : decided, .game = game->id,
              .name = opponent, .date = date);
}

/* Whether to name one of someone else's games would tell who is behind a nick: the one that they
 * have here, or the one under which they played it. */
static gboolean would_unmask(const Request *request, const Game *game, const Subject *subject)
{
    if (subject->player == request->player)
        return FALSE;
    if (request->event->place.anonymous)
        return !pick_is_here(game, request);

    const Seat *seat = &game->seats[game_side_of(game, subject->player)];
    g_autofree char *label = text_inert(seat->label);
    g_autoptr(Place) home = store_place_get(request->core->store, game->home);
    g_autoptr(Place) taken = store_place_get(request->core->store, seat->place);
    return !text_is_alike(label, subject->name) && (pestering_may_hide_addresses(request, home) ||
                                                    pestering_may_hide_addresses(request, taken));
}

void command_history(Request *request)
{
    Store *store = request->core->store;
    g_auto(Subject) subject = {0};

    if (!pick_subject(request, &subject))
        return;

    int64_t player = subject.player;
    g_autoptr(Game) before = store_game_get(store, request->line->game);
    g_autoptr(GPtrArray) games = store_games_finished(store, player, before, GAMES_READ);
    g_auto(Prose) prose = prose_new(request_audience(request));
    guint read = 0;
    int listed = 0;
    int64_t last = 0; /* The oldest game that the answer may name. */
    prose_add(&prose, "", SAY_HISTORY, .name = subject.name);
    for (; read < games->len && listed < LINES; read++) {
        const Game *game = games->pdata[read];
        if (would_unmask(request, game, &subject))
            continue;
        last = game->id;
        if (pick_may_see(game, request)) {
            add_result(&prose, request, game, player);
            listed++;
        }
    }

    gboolean has_more = last != 0 && (read < games->len || read == GAMES_READ);
    if (listed == 0 && !has_more) {
        if (before != NULL)
            request_reply(request, SAY_NO_HISTORY_BEFORE, .name = subject.name, .game = before->id);
        else
            request_reply(request, SAY_NO_HISTORY, .name = subject.name);
        return;
    }
    if (listed == 0)
        prose_add(&prose, "\n", SAY_ALL_HIDDEN, .count = GAMES_READ);
    if (has_more)
        prose_add(&prose, "\n", player != request->player ? SAY_OLDER_OF : SAY_OLDER, .game = last,
                  .name = subject.name);
    request_show(request, prose.text->str);
}
