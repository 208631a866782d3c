#include "model/tournament.h"

void entrant_clear(Entrant *entrant)
{
    g_free(entrant->identity);
    g_free(entrant->label);
    g_free(entrant->chosen_name);
    *entrant = (Entrant){0};
}

void tournament_free(Tournament *tournament)
{
    for (int i = 0; i < tournament->event.size; i++)
        entrant_clear(&tournament->entrants[i]);
    g_free(tournament->thread);
    g_free(tournament->key);
    g_free(tournament);
}

gboolean tournament_has_ended(const Tournament *tournament)
{
    return tournament->status >= TOURNAMENT_OVER;
}

gboolean tournament_is_live(const Tournament *tournament)
{
    return tournament->clock.base != 0;
}

/* Two entrants can turn out to be one person, of whom only one plays on. */
int tournament_entrant_of(const Tournament *tournament, int64_t player)
{
    int found = -1;

    for (int i = 0; i < tournament->event.size && player != 0; i++) {
        if (tournament->entrants[i].player == player &&
            (found < 0 || tournament->event.has_left[found]))
            found = i;
    }
    return found;
}

gboolean tournament_has_player(const Tournament *tournament, int64_t player)
{
    int entrant = tournament_entrant_of(tournament, player);

    return entrant >= 0 && !tournament->event.has_left[entrant];
}

int tournament_round(const Tournament *tournament)
{
    int round = 0;

    for (int i = 0; i < tournament->event.count; i++) {
        if (tournament->event.pairings[i].state != PAIRING_WAITS)
            round = tournament->event.pairings[i].round;
    }
    return round;
}

int tournament_rounds(const Tournament *tournament)
{
    const RoundRobin *event = &tournament->event;

    return event->count > 0 ? event->pairings[event->count - 1].round : 0;
}

int tournament_count(const Tournament *tournament, PairingState state)
{
    int count = 0;

    for (int i = 0; i < tournament->event.count; i++)
        count += tournament->event.pairings[i].state == state;
    return count;
}

const char *tournament_status_word(const Tournament *tournament)
{
    if (tournament_has_ended(tournament))
        return "over";
    return tournament->status == TOURNAMENT_OPEN ? "open" : "running";
}
