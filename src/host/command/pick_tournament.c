#include "host/command/pick_tournament.h"

#include "host/core/players.h"
#include "store/places.h"
#include "store/tournaments.h"

static gboolean has_a_part(const Request *request, const Tournament *tournament)
{
    return tournament_entrant_of(tournament, request->player) >= 0 ||
           (tournament->opener != 0 && tournament->opener == request->player);
}

static gboolean is_within_reach(const Request *request, const Tournament *tournament)
{
    g_autoptr(Place) room = store_place_get(request->core->store, tournament->room);

    return has_a_part(request, tournament) ||
           players_is_in_room(request->core, request->player, room);
}

/* A room can be opened, or made anew under an old address. */
static Tournament *latest_here(const Request *request)
{
    g_autoptr(Tournament) tournament =
        store_tournament_latest_in(request->core->store, request->place->id);

    if (tournament != NULL && tournament_has_ended(tournament) && tournament->private &&
        !request->event->place.private)
        return NULL;
    return g_steal_pointer(&tournament);
}

static GPtrArray *unfinished_within_reach(const Request *request)
{
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)tournament_free);
    g_autoptr(GArray) ids = store_tournaments_unfinished(request->core->store);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Tournament) tournament =
            store_tournament_get(request->core->store, g_array_index(ids, int64_t, i));
        if (tournament != NULL && is_within_reach(request, tournament))
            g_ptr_array_add(found, g_steal_pointer(&tournament));
    }
    return found;
}

Tournament *pick_tournament(Request *request, int64_t number)
{
    Store *store = request->core->store;

    if (!request->place->direct)
        return latest_here(request);
    if (number != 0) {
        g_autoptr(Tournament) named = store_tournament_get(store, number);
        return named != NULL && is_within_reach(request, named) ? g_steal_pointer(&named) : NULL;
    }

    g_autoptr(GPtrArray) found = unfinished_within_reach(request);
    if (found->len > 1)
        request_refuse(request, SAY_WHICH_TOURNAMENT);
    if (found->len == 0)
        return store_tournament_latest_of(store, request->player);
    return found->len == 1 ? g_ptr_array_steal_index(found, 0) : NULL;
}

gboolean pick_tournament_is_open(const Request *request)
{
    g_autoptr(Tournament) tournament = latest_here(request);

    return tournament != NULL && !tournament_has_ended(tournament) &&
           (tournament->status == TOURNAMENT_OPEN ||
            tournament_entrant_of(tournament, request->player) >= 0);
}

gboolean pick_tournament_has_sender(const Request *request)
{
    g_autoptr(Tournament) tournament = latest_here(request);

    return tournament != NULL && !tournament_has_ended(tournament) &&
           tournament_has_player(tournament, request->player);
}

gboolean pick_tournament_takes(const Request *request, int64_t id)
{
    g_autoptr(Tournament) tournament = store_tournament_get(request->core->store, id);

    return tournament != NULL && tournament->status == TOURNAMENT_OPEN &&
           !tournament_has_player(tournament, request->player);
}
