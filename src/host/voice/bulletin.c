#include "host/voice/bulletin.h"

#include "host/core/accounts.h"
#include "host/core/place_settings.h"
#include "host/voice/links.h"
#include "host/voice/say.h"
#include "host/voice/standings.h"
#include "store/places.h"

enum {
    /* As many as six people have. */
    GAMES_LISTED = 15
};

Bulletin bulletin_new(Core *core, const Tournament *tournament)
{
    Place *room = store_place_get(core->store, tournament->room);

    /* The room is unreadable only in a transaction that has failed already. */
    if (room == NULL)
        room = place_new("", "", FALSE);
    room->thread = g_strdup(tournament->thread);
    return (Bulletin){core, tournament, room, prose_new(place_audience(core, room)), NULL};
}

void bulletin_clear(Bulletin *bulletin)
{
    place_free(bulletin->room);
    prose_clear(&bulletin->prose);
    g_free(bulletin->standings);
}

static void send_to(const Bulletin *bulletin, const Place *place)
{
    const Tournament *tournament = bulletin->tournament;
    g_auto(Message) message = {.text = g_strdup(bulletin->prose.text->str),
                               .standings = g_strdup(bulletin->standings),
                               .signs_up =
                                   tournament->status == TOURNAMENT_OPEN ? tournament->id : 0};

    say_message(bulletin->core, place, &message);
}

void bulletin_send(const Bulletin *bulletin)
{
    if (bulletin->prose.text->len > 0 && bulletin->room->id != 0)
        send_to(bulletin, bulletin->room);
}

void bulletin_add_opening(Bulletin *bulletin, const char *name)
{
    const Tournament *tournament = bulletin->tournament;
    Prose *prose = &bulletin->prose;
    g_auto(Prose) terms = prose_new(prose->audience);

    prose_add_text(&terms, "", clock_name(tournament->clock).text);
    if (tournament->casual)
        prose_add(&terms, ", ", SAY_CASUAL);
    prose_add(prose, "\n", tournament->twice ? SAY_TOURNAMENT_OPENED_DOUBLE : SAY_TOURNAMENT_OPENED,
              .name = name, .terms = terms.text->str);
    prose_add(prose, "\n",
              accounts_can(bulletin->core, bulletin->room, CHAT_TEXT_ONLY | CHAT_TRANSCRIPT)
                  ? SAY_HOW_TO_JOIN
                  : SAY_HOW_TO_JOIN_OR_REACT);
    prose_add(prose, "\n", SAY_HOW_TO_START, .name = name, .count = ENTRANTS_MIN);
    links_add_tournament(prose, bulletin->core, tournament);
}

void bulletin_add_person(Bulletin *bulletin, Sentence sentence, int entrant)
{
    g_autofree char *name = standings_name(bulletin->prose.audience, bulletin->tournament, entrant);

    prose_add(&bulletin->prose, "\n", sentence, .name = name,
              .count = bulletin->tournament->event.size);
}

/* A sentence that takes the pairing's game and its two names, with that of `first` first. */
static void add_pairing(Bulletin *bulletin, Sentence sentence, const Pairing *pairing, Side first)
{
    Prose *prose = &bulletin->prose;
    g_autofree char *name =
        standings_name(prose->audience, bulletin->tournament, pairing->entrants[first]);
    g_autofree char *other =
        standings_name(prose->audience, bulletin->tournament, pairing->entrants[side_other(first)]);

    prose_add(prose, "\n", sentence, .game = pairing->game, .name = name, .other = other);
}

void bulletin_add_result(Bulletin *bulletin, const Pairing *pairing)
{
    Sentence sentence = pairing->result == OUTCOME_DRAW ? SAY_RESULT_DRAWN : SAY_RESULT_WON;

    if (pairing->state != PAIRING_PLAYED)
        sentence = pairing->state == PAIRING_VOID ? SAY_RESULT_VOID : SAY_RESULT_FORFEITED;
    add_pairing(bulletin, sentence, pairing, outcome_winner(pairing->result));
}

void bulletin_add_table(Bulletin *bulletin)
{
    standings_add(&bulletin->prose, bulletin->tournament);
    g_free(bulletin->standings);
    bulletin->standings = standings_json(bulletin->tournament);
}

static void add_running_games(Bulletin *bulletin)
{
    const RoundRobin *event = &bulletin->tournament->event;
    int count = tournament_count(bulletin->tournament, PAIRING_RUNS);

    if (count > GAMES_LISTED) {
        prose_add(&bulletin->prose, "\n", SAY_MANY_GAMES_RUN, .count = count);
        return;
    }
    for (int i = 0; i < event->count; i++) {
        if (event->pairings[i].state == PAIRING_RUNS)
            add_pairing(bulletin, SAY_TOURNAMENT_GAME, &event->pairings[i], SIDE_X);
    }
}

/* The reason is not given, since it may be a block. */
static void add_unplayed(Bulletin *bulletin, const Pairing *pairing, gboolean with_leavers)
{
    const gboolean *has_left = bulletin->tournament->event.has_left;
    Side winner = outcome_winner(pairing->result);

    if (has_left[pairing->entrants[winner]])
        return;
    if (!has_left[pairing->entrants[side_other(winner)]])
        add_pairing(bulletin, pairing->state == PAIRING_VOID ? SAY_NOT_PLAYED : SAY_WALKOVER,
                    pairing, winner);
    else if (with_leavers)
        add_pairing(bulletin, SAY_OPPONENT_HAS_LEFT, pairing, winner);
}

/* Of the round that has just begun, or of all if they begin at once. */
static void add_all_unplayed(Bulletin *bulletin, gboolean with_leavers)
{
    const Tournament *tournament = bulletin->tournament;
    int round = tournament_round(tournament);

    for (int i = 0; i < tournament->event.count; i++) {
        const Pairing *pairing = &tournament->event.pairings[i];
        if (pairing->game == 0 && (pairing->round == round || !tournament_is_live(tournament)))
            add_unplayed(bulletin, pairing, with_leavers);
    }
}

void bulletin_add_empty_round(Bulletin *bulletin)
{
    add_all_unplayed(bulletin, FALSE);
}

void bulletin_add_round(Bulletin *bulletin)
{
    const Tournament *tournament = bulletin->tournament;
    const RoundRobin *event = &tournament->event;
    gboolean is_live = tournament_is_live(tournament);
    int round = tournament_round(tournament);
    int bye = is_live ? round_robin_bye(event, round) : -1;

    prose_add(&bulletin->prose, "\n", is_live ? SAY_ROUND : SAY_ALL_GAMES_BEGIN, .count = round,
              .total = tournament_rounds(tournament));
    add_running_games(bulletin);
    add_all_unplayed(bulletin, TRUE);
    if (bye >= 0 && !event->has_left[bye])
        bulletin_add_person(bulletin, SAY_BYE, bye);
}

void bulletin_add_directions(Bulletin *bulletin, const GArray *ways)
{
    gboolean is_said[SENTENCE_COUNT] = {0};
    Game terms = {.clock = bulletin->tournament->clock};

    for (guint i = 0; i < ways->len; i++) {
        Sentence way = g_array_index(ways, Sentence, i);
        if (!is_said[way])
            prose_add(&bulletin->prose, "\n", way);
        is_said[way] = TRUE;
    }
    prose_add(&bulletin->prose, "\n", SAY_SHOW_UP, .span = game_time_to_show_up(&terms));
    links_add_tournament(&bulletin->prose, bulletin->core, bulletin->tournament);
}

void bulletin_add_winners(Bulletin *bulletin)
{
    const Tournament *tournament = bulletin->tournament;
    Audience audience = bulletin->prose.audience;
    g_auto(GStrv) names = g_new0(char *, ENTRANTS_MAX + 1);
    int count = 0;

    for (int i = 0; i < tournament->event.size; i++) {
        if (tournament->entrants[i].has_won)
            names[count++] = standings_name(audience, tournament, i);
    }

    g_autofree char *list = lang_list(audience, (const char *const *)names, SAY_LIST_AND);
    prose_add(&bulletin->prose, "\n", count > 0 ? SAY_TOURNAMENT_WON : SAY_NOBODY_WON, .list = list,
              .count = count);
}

void bulletin_show_standings(Core *core, const Tournament *tournament, const Place *place)
{
    g_auto(Bulletin) bulletin = bulletin_new(core, tournament);

    bulletin.prose.audience = place_audience(core, place);
    bulletin_add_table(&bulletin);
    if (tournament->status == TOURNAMENT_OPEN)
        prose_add(&bulletin.prose, "\n", SAY_STILL_OPEN);
    else if (tournament->status == TOURNAMENT_RUNNING)
        add_running_games(&bulletin);
    else if (tournament->status == TOURNAMENT_OVER)
        bulletin_add_winners(&bulletin);
    else if (tournament->event.count == 0)
        prose_add(&bulletin.prose, "\n", SAY_TOURNAMENT_CANCELLED);
    links_add_tournament(&bulletin.prose, core, tournament);
    send_to(&bulletin, place);
}
