#include "store/places.h"

#include "store/games.h"
#include "store/sql.h"

#define PLACE_COLUMNS \
    "account, address, direct, place.player, style, prefix, wants_state, explained, room," \
    " identity, place.boards, muted, erasing, told, locked, bare, buttons, place.listed," \
    " id, language"
#define SELECT_PLACE "SELECT " PLACE_COLUMNS " FROM place "

enum {
    PLACE_COLUMN_COUNT = 20
};

static Place *next_place(Rows *rows)
{
    if (!rows_next(rows))
        return NULL;

    Place *place = g_new(Place, 1);
    *place = (Place){
        .account = rows_text(rows, 0),
        .address = rows_text(rows, 1),
        .direct = rows_number(rows, 2) != 0,
        .player = rows_number(rows, 3),
        .style = rows_text(rows, 4),
        .prefix = rows_text(rows, 5),
        .wants_state = rows_number(rows, 6) != 0,
        .explained = rows_number(rows, 7),
        .room = rows_text(rows, 8),
        .identity = rows_text(rows, 9),
        .boards = (Boards)rows_number(rows, 10),
        .muted = rows_number(rows, 11) != 0,
        .erasing = rows_number(rows, 12) != 0,
        .told = (unsigned)rows_number(rows, 13),
        .locked = rows_number(rows, 14) != 0,
        .bare = rows_number(rows, 15) != 0,
        .buttons = rows_number(rows, 16) != 0,
        .listed = (Listed)rows_number(rows, 17),
        .id = rows_number(rows, 18),
        .language = rows_text(rows, 19),
    };
    return place;
}

Place *store_place_get(Store *store, int64_t id)
{
    g_auto(Rows) rows = sql_query(store, SELECT_PLACE "WHERE id = ?", INT(id));

    return next_place(&rows);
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
    g_auto(Rows) rows = sql_query(store, SELECT_PLACE "WHERE account = ? AND address = ?",
                                  TEXT(account), TEXT(address));
    Place *place = next_place(&rows);

    return place != NULL ? place : place_new(account, address, direct);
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
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT " PLACE_COLUMNS
                                  ", thread, coalesce(follow.boards, place.boards), stands_in"
                                  " FROM follow CROSS JOIN place ON id = place WHERE game = ?",
                                  INT(game));

    for (Place *place; (place = next_place(&rows)) != NULL;) {
        place->thread = rows_text(&rows, PLACE_COLUMN_COUNT);
        place->boards = (Boards)rows_number(&rows, PLACE_COLUMN_COUNT + 1);
        place->stands_in = rows_number(&rows, PLACE_COLUMN_COUNT + 2) != 0;
        g_ptr_array_add(places, place);
    }
    return places;
}

Place *store_place_following(Store *store, int64_t game, int64_t place)
{
    g_autoptr(GPtrArray) places = store_places_following(store, game);

    for (guint i = 0; i < places->len; i++) {
        if (((const Place *)places->pdata[i])->id == place)
            return g_ptr_array_steal_index(places, i);
    }
    return NULL;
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
        " prefix, wants_state, explained, room, identity, boards, muted, "
        "erasing, told, locked, bare, buttons, listed, language)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        OPTIONAL(place->id), TEXT(place->account), TEXT(place->address), INT(place->direct),
        OPTIONAL(place->player), TEXT(place->style), TEXT(place->prefix), INT(place->wants_state),
        OPTIONAL(place->explained), TEXT(place->room), TEXT(place->identity), INT(place->boards),
        INT(place->muted), INT(place->erasing), INT(place->told), INT(place->locked),
        INT(place->bare), INT(place->buttons), INT(place->listed), TEXT(place->language));

    if (place->id == 0)
        place->id = id;
}

void store_place_note_told(Store *store, int64_t place, PlaceTold what)
{
    sql_write(store, "UPDATE place SET told = told | ? WHERE id = ?", INT(what), INT(place));
}

void store_place_merge(Store *store, int64_t into, int64_t from)
{
    static const char *const transfers[] = {
        "UPDATE OR REPLACE standing SET place = ?1 WHERE place = ?2",
        "UPDATE seek SET place = ?1 WHERE place = ?2",
        "UPDATE subscriber SET place = ?1 WHERE place = ?2",
        "UPDATE question SET place = ?1 WHERE place = ?2",
        "UPDATE OR REPLACE follow SET place = ?1 WHERE place = ?2",
        "UPDATE OR REPLACE seen SET place = ?1 WHERE place = ?2",
        "UPDATE OR REPLACE said SET place = ?1 WHERE place = ?2",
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
    sql_write(store, "UPDATE place SET player = NULL, identity = NULL, erasing = 1 WHERE id = ?",
              INT(from));
}
