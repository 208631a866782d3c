#include "host/voice/standings.h"

#include "base/lookalikes.h"
#include "base/text.h"

static char *usual_name(Audience audience, const Entrant *entrant)
{
    if (entrant->label == NULL)
        return lang_text(audience, SAY_FORMER_PLAYER);
    return text_clean(entrant->chosen_name != NULL ? entrant->chosen_name : entrant->label);
}

/* Of two names that look alike, the later gets a number. */
char *standings_plain_name(Audience audience, const Tournament *tournament, int entrant)
{
    g_autofree char *name = usual_name(audience, &tournament->entrants[entrant]);
    int namesakes = 0;

    for (int i = 0; i < entrant; i++) {
        g_autofree char *earlier = usual_name(audience, &tournament->entrants[i]);
        namesakes += looks_alike(name, earlier);
    }
    if (namesakes == 0)
        return g_steal_pointer(&name);
    return lang_text(audience, SAY_NUMBERED_NAMESAKE, .name = name, .count = namesakes + 1);
}

char *standings_name(Audience audience, const Tournament *tournament, int entrant)
{
    g_autofree char *name = standings_plain_name(audience, tournament, entrant);

    return text_inert(name);
}

char *standings_points(int quarters)
{
    static const char *const fractions[] = {"", "¼", "½", "¾"};
    const char *fraction = fractions[quarters % 4];

    return quarters > 0 && quarters < 4 ? g_strdup(fraction)
                                        : g_strdup_printf("%d%s", quarters / 4, fraction);
}

static gboolean shares_points(const Score *scores, int count, int at)
{
    return (at > 0 && scores[at - 1].half_points == scores[at].half_points) ||
           (at + 1 < count && scores[at + 1].half_points == scores[at].half_points);
}

/* A tiebreak is shown only where it may decide something. */
static void add_lines(Prose *prose, const Tournament *tournament, const Score *scores, int count)
{
    for (int i = 0; i < count; i++) {
        const Score *score = &scores[i];
        g_autofree char *name = standings_name(prose->audience, tournament, score->entrant);
        g_autofree char *points = standings_points(2 * score->half_points);
        g_autofree char *tiebreak = standings_points(score->tiebreak);

        prose_add(prose, "\n", SAY_TABLE_LINE, .count = score->rank, .name = name, .text = points,
                  .total = score->played);
        if (score->tiebreak > 0 && shares_points(scores, count, i))
            prose_add(prose, " ", SAY_TABLE_TIEBREAK, .text = tiebreak);
        if (tournament->event.has_left[score->entrant])
            prose_add(prose, " ", SAY_TABLE_HAS_LEFT);
    }
}

/* Lists the entrants who have no bit in `left_out`, if there are any. */
static void add_names(Prose *prose, const Tournament *tournament, Sentence sentence,
                      unsigned left_out)
{
    g_auto(Prose) names = prose_new(prose->audience);

    for (int i = 0; i < tournament->event.size; i++) {
        g_autofree char *name = standings_name(prose->audience, tournament, i);
        if ((left_out & 1U << i) == 0)
            prose_add_text(&names, ", ", name);
    }
    if (names.text->len > 0)
        prose_add(prose, "\n", sentence, .list = names.text->str);
}

static Sentence heading_of(const Tournament *tournament)
{
    if (tournament_has_ended(tournament))
        return tournament->status == TOURNAMENT_OVER ? SAY_TABLE_FINAL : SAY_TABLE_AT_CANCELLING;
    if (!tournament_is_live(tournament))
        return SAY_TABLE_SO_FAR;
    return tournament_count(tournament, PAIRING_RUNS) > 0 ? SAY_TABLE_IN_ROUND
                                                          : SAY_TABLE_AFTER_ROUND;
}

void standings_add(Prose *prose, const Tournament *tournament)
{
    Score scores[ENTRANTS_MAX];
    int count = round_robin_scores(&tournament->event, scores);
    unsigned listed = 0;

    if (tournament->event.count == 0) {
        add_names(prose, tournament, SAY_SIGNED_UP, 0);
        return;
    }
    prose_add(prose, "\n", heading_of(tournament), .count = tournament_round(tournament),
              .total = tournament_rounds(tournament));
    add_lines(prose, tournament, scores, count);
    for (int i = 0; i < count; i++)
        listed |= 1U << scores[i].entrant;
    add_names(prose, tournament, SAY_TABLE_LEFT_OUT, listed);
}

json_object *standings_json_points(int quarters)
{
    return quarters % 4 == 0 ? json_object_new_int(quarters / 4)
                             : json_object_new_double(quarters / 4.0);
}

char *standings_json(const Tournament *tournament)
{
    Score scores[ENTRANTS_MAX];
    int count = round_robin_scores(&tournament->event, scores);
    json_object *object = json_object_new_object();
    json_object *players = json_object_new_array();

    for (int i = 0; i < count; i++) {
        json_object *player = json_object_new_object();
        g_autofree char *name =
            standings_plain_name((Audience){.language = ENGLISH}, tournament, scores[i].entrant);
        json_object_object_add(player, "name", json_object_new_string(name));
        json_object_object_add(player, "points", standings_json_points(2 * scores[i].half_points));
        json_object_object_add(player, "tiebreak", standings_json_points(scores[i].tiebreak));
        json_object_object_add(player, "played", json_object_new_int(scores[i].played));
        json_object_array_add(players, player);
    }
    json_object_object_add(object, "tournament", json_object_new_int64(tournament->id));
    json_object_object_add(object, "status",
                           json_object_new_string(tournament_status_word(tournament)));
    json_object_object_add(object, "players", players);

    char *text = g_strdup(json_object_to_json_string_ext(object, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(object);
    return text;
}
