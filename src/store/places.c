#include "store/places.h"

#include "store/games.h"
#include "store/sql.h"

#define SELECT_PLACE "SELECT id FROM place "

void place_free(Place *place)
{
    g_free(place->account);
    g_free(place->address);
    g_free(place->identity);
    g_free(place->room);
    g_free(place->style);
    g_free(place->prefix);
    g_free(place->thread);
    g_free(place);
}

static Place *read_place(Store *store, int64_t id)
{
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT account, address, direct, player, style, prefix, wants_state,"
                  " explained, room, identity, boards, muted, erasing"
                  " FROM place WHERE id = ?",
                  INT(id));

    if (!rows_next(&rows))
        return NULL;

    Place *place = g_new(Place, 1);
    *place = (Place){
        .id = id,
        .account = rows_text(&rows, 0),
        .address = rows_text(&rows, 1),
        .direct = rows_number(&rows, 2) != 0,
        .player = rows_number(&rows, 3),
        .style = rows_text(&rows, 4),
        .prefix = rows_text(&rows, 5),
        .wants_state = rows_number(&rows, 6) != 0,
        .explained = rows_number(&rows, 7),
        .room = rows_text(&rows, 8),
        .identity = rows_text(&rows, 9),
        .boards = (Boards)rows_number(&rows, 10),
        .muted = rows_number(&rows, 11) != 0,
        .erasing = rows_number(&rows, 12) != 0,
    };
    return place;
}

static Place *copy_place(const Place *original)
{
    Place *place = g_memdup2(original, sizeof *place);

    place->account = g_strdup(place->account);
    place->address = g_strdup(place->address);
    place->identity = g_strdup(place->identity);
    place->room = g_strdup(place->room);
    place->style = g_strdup(place->style);
    place->prefix = g_strdup(place->prefix);
    return place;
}

Place *store_place_get(Store *store, int64_t id)
{
    Place *kept = cache_get(store, CACHE_PLACE, id);

    if (kept == NULL && (kept = read_place(store, id)) != NULL)
        cache_put(store, CACHE_PLACE, id, kept, (GDestroyNotify)place_free);
    return kept != NULL ? copy_place(kept) : NULL;
}

/* By the id in the first column. */
static Place *next_place(Rows *rows)
{
    return rows_next(rows) ? store_place_get(rows->store, rows_number(rows, 0)) : NULL;
}

static GPtrArray *all_places(Rows *rows)
{
    GPtrArray *places = g_ptr_array_new_with_free_func((GDestroyNotify)place_free);

    for (Place *place; (place = next_place(rows)) != NULL;)
        g_ptr_array_add(places, place);
    return places;
}

Place *store_place_find(Store *store, const char *account, const char *address, gboolean direct)
{
    int64_t hash = cache_hash(address);
    int64_t id = cache_get_number(store, CACHE_PLACE_ID, hash);
    g_autoptr(Place) guess = id != 0 ? store_place_get(store, id) : NULL;

    if (guess != NULL && g_str_equal(guess->address, address) &&
        g_str_equal(guess->account, account))
        return g_steal_pointer(&guess);

    g_auto(Rows) rows = sql_query(store, SELECT_PLACE "WHERE account = ? AND address = ?",
                                  TEXT(account), TEXT(address));
    Place *place = next_place(&rows);
    if (place != NULL) {
        cache_put_number(store, CACHE_PLACE_ID, hash, place->id);
        return place;
    }
    place = g_new(Place, 1);
    *place = (Place){.account = g_strdup(account), .address = g_strdup(address), .direct = direct};
    return place;
}

Place *store_place_of_player(Store *store, const char *account, int64_t player)
{
    g_auto(Rows) rows = sql_query(store,
                                  SELECT_PLACE "WHERE player = ? AND +account = ?"
                                               " ORDER BY room IS NOT NULL, id DESC",
                                  INT(player), TEXT(account));

    return next_place(&rows);
}

GPtrArray *store_places_of_player(Store *store, int64_t player)
{
    g_auto(Rows) rows = sql_query(store, SELECT_PLACE "WHERE player = ?", INT(player));

    return all_places(&rows);
}

GPtrArray *store_places_ticking(Store *store)
{
    g_auto(Rows) rows =
        sql_query(store,
                  SELECT_PLACE "WHERE id IN (SELECT turn_place FROM game"
                               " WHERE base IS NOT NULL AND status = ? AND turn_stage)",
                  INT(GAME_RUNNING));

    return all_places(&rows);
}

GPtrArray *store_places_following(Store *store, int64_t game)
{
    GPtrArray *places = g_ptr_array_new_with_free_func((GDestroyNotify)place_free);
    int64_t sole = cache_get_number(store, CACHE_SOLE_PLACE, game);
    Place *place = sole != 0 ? store_place_get(store, sole) : NULL;

    if (place != NULL) {
        g_ptr_array_add(places, place);
        return places;
    }

    g_auto(Rows) rows =
        sql_query(store, "SELECT place, thread, player FROM follow WHERE game = ?", INT(game));
    while ((place = next_place(&rows)) != NULL) {
        place->thread = rows_text(&rows, 1);
        sole =
            places->len == 0 && place->thread == NULL && rows_number(&rows, 2) == 0 ? place->id : 0;
        g_ptr_array_add(places, place);
    }
    cache_put_number(store, CACHE_SOLE_PLACE, game, sole);
    return places;
}

GPtrArray *store_places_superseded(Store *store, const Place *whisper)
{
    g_auto(Rows) rows = sql_query(
        store, SELECT_PLACE "WHERE player = ? AND +account = ? AND room = ? AND id != ?",
        INT(whisper->player), TEXT(whisper->account), TEXT(whisper->room), INT(whisper->id));

    return all_places(&rows);
}

void store_place_save(Store *store, Place *place)
{
    int64_t id = sql_write(
        store,
        "REPLACE INTO place (id, account, address, direct, player, style,"
        " prefix, wants_state, explained, room, identity, boards, muted, erasing)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        OPTIONAL(place->id), TEXT(place->account), TEXT(place->address), INT(place->direct),
        OPTIONAL(place->player), TEXT(place->style), TEXT(place->prefix), INT(place->wants_state),
        OPTIONAL(place->explained), TEXT(place->room), TEXT(place->identity), INT(place->boards),
        INT(place->muted), INT(place->erasing));

    if (place->id != 0)
        return;
    place->id = id;
    cache_put_number(store, CACHE_PLACE_ID, cache_hash(place->address), id);
}

void store_place_merge(Store *store, int64_t into, int64_t from)
{
    static const char *const transfers[] = {
        "UPDATE OR REPLACE standing SET place = ?1 WHERE place = ?2",
        "UPDATE question SET place = ?1 WHERE place = ?2",
        "UPDATE OR REPLACE follow SET place = ?1 WHERE place = ?2",
        "UPDATE OR REPLACE seen SET place = ?1 WHERE place = ?2",
        "UPDATE OR REPLACE shown SET place = ?1 WHERE place = ?2",
    };

    sql_write(
        store,
        "UPDATE game SET home = iif(home = ?2, ?1, home), x_place = iif(x_place = ?2, ?1, x_place),"
        " o_place = iif(o_place = ?2, ?1, o_place), turn_place = iif(turn_place = ?2, ?1, "
        "turn_place)"
        " WHERE id IN (SELECT game FROM follow WHERE place = ?2)",
        INT(into), INT(from));
    for (gsize i = 0; i < G_N_ELEMENTS(transfers); i++)
        sql_write(store, transfers[i], INT(into), INT(from));
    cache_drop_kind(store, CACHE_SOLE_PLACE);
    sql_write(store, "UPDATE place SET player = NULL, identity = NULL, erasing = 1 WHERE id = ?",
              INT(from));
}
