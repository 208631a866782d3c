#include "cache_audit.h"

#include <inttypes.h>
#include <string.h>

#include "store/games.h"
#include "store/ignored.h"
#include "store/players.h"
#include "store/sql.h"
#include "store/told.h"

#define NOTE(out, ...) \
    note(out, (const int64_t[]){__VA_ARGS__}, G_N_ELEMENTS(((const int64_t[]){__VA_ARGS__})))

static void note(GString *out, const int64_t *numbers, gsize count)
{
    for (gsize i = 0; i < count; i++)
        g_string_append_printf(out, " %" PRId64, numbers[i]);
}

static int64_t digest(const char *text)
{
    return text != NULL ? (int64_t)g_str_hash(text) : -1;
}

static void note_place(GString *out, const Place *place)
{
    NOTE(out, place->id, digest(place->account), digest(place->address), place->direct,
         place->player, digest(place->identity), digest(place->room), digest(place->style),
         digest(place->prefix), place->wants_state, place->boards, place->muted, place->erasing,
         place->explained, digest(place->thread));
}

static void note_game(GString *out, const Game *game)
{
    NOTE(out, game->id, game->status, game->home, game->private, game->casual, game->toss,
         game->challenger, digest(game->level), digest(game->code), game->opened,
         game->puzzle.plies, game->step, game->offer, game->offerer, game->offered,
         game->spent_offers, game->clock.base, game->clock.increment, game->clock.per_move,
         game->turn.place, game->turn.began, game->turn.stage, game->rematch, game->result,
         game->ending, game->created, game->updated, game->due, game->record.position.outcome);
    for (const Seat *seat = game->seats; seat < game->seats + 2; seat++)
        NOTE(out, seat->player, digest(seat->identity), digest(seat->label), seat->place,
             seat->left, seat->rating, seat->gain, seat->unsure, digest(seat->chosen_name),
             seat->practice);
    for (int ply = 0; ply < game->record.plies; ply++)
        NOTE(out, game->record.moves[ply]);
}

static void describe_games(GString *out, Store *store)
{
    g_auto(Rows) rows = sql_query(store, "SELECT id, due FROM game WHERE id > ?", INT(0));

    while (rows_next(&rows)) {
        g_autoptr(Game) game = store_game_get(store, rows_number(&rows, 0));
        g_autoptr(GPtrArray) places = store_places_following(store, game->id);
        g_autoptr(GArray) due = store_games_due(store, rows_number(&rows, 1));
        note_game(g_string_append(out, "\ngame"), game);
        NOTE(g_string_append(out, "\ndue by then"), due->len);
        for (guint i = 0; i < places->len; i++)
            note_place(g_string_append(out, "\nfollower"), places->pdata[i]);
    }
}

static void describe_places(GString *out, Store *store)
{
    g_auto(Rows) rows = sql_query(store, "SELECT account, address FROM place WHERE id > ?", INT(0));

    while (rows_next(&rows)) {
        g_autofree char *account = rows_text(&rows, 0);
        g_autofree char *address = rows_text(&rows, 1);
        g_autoptr(Place) place = store_place_find(store, account, address, FALSE);
        note_place(g_string_append(out, "\nplace"), place);
    }
}

static void describe_identities(GString *out, Store *store)
{
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT key, player, 0 FROM identity UNION ALL SELECT identity, 0, 0 FROM ignored"
                  " UNION ALL SELECT sender, ?, place FROM told",
                  INT(0));

    while (rows_next(&rows)) {
        g_autofree char *identity = rows_text(&rows, 0);
        int64_t player = rows_number(&rows, 1);
        g_autofree char *name = store_player_name(store, player);
        g_autoptr(GPtrArray) games = store_games_of_player(store, player);
        NOTE(g_string_append(out, "\nplayer"), player, digest(name),
             store_ignored_has_identity(store, identity),
             store_told_time(store, rows_number(&rows, 2), identity));
        for (guint i = 0; i < games->len; i++)
            NOTE(out, ((const Game *)games->pdata[i])->id);
    }
}

/* A seat outlasts an identity that was taken from its player. */
static void describe_labels(GString *out, Store *store)
{
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT key, label_key FROM identity WHERE player > ?"
                                  " UNION SELECT x_identity, lower(x_label) FROM game"
                                  " UNION SELECT o_identity, lower(o_label) FROM game",
                                  INT(0));

    while (rows_next(&rows)) {
        g_autofree char *identity = rows_text(&rows, 0);
        g_autofree char *label_key = rows_text(&rows, 1);
        if (identity != NULL)
            NOTE(g_string_append(out, "\nlabel"), digest(identity),
                 store_player_by_label(store, identity, label_key));
    }
}

static GStrv describe(Store *store)
{
    g_autoptr(GString) out = g_string_new(NULL);

    describe_games(out, store);
    describe_places(out, store);
    describe_identities(out, store);
    describe_labels(out, store);
    return g_strsplit_set(g_string_append(out, "\nthe end")->str, "\n", -1);
}

char *cache_audit(Store *store)
{
    g_auto(GStrv) cached = describe(store);
    Cache *own = store->cache;

    store->cache = cache_new(1);

    g_auto(GStrv) stored = describe(store);
    cache_free(store->cache);
    store->cache = own;
    for (int i = 0; cached[i] != NULL && stored[i] != NULL; i++) {
        if (strcmp(cached[i], stored[i]) != 0)
            return g_strdup_printf("cached: %s\nstored: %s", cached[i], stored[i]);
    }
    return NULL;
}
