/* Opening a database, and what survives in it. */
#include <glib/gstdio.h>
#include <string.h>

#include "ai/player.h"
#include "model/game_fault.h"
#include "store/accounts.h"
#include "store/check.h"
#include "store/players.h"
#include "store/sql.h"
#include "unit.h"

static void run_outside(const char *path, const char *sql, gboolean leave_log)
{
    sqlite3 *db = NULL;

    sqlite3_open(path, &db);
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, leave_log, NULL);
    assert_int_equal(sqlite3_exec(db, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(db);
}

static GBytes *contents(const char *path)
{
    char *bytes = NULL;
    gsize length = 0;

    assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    return g_bytes_new_take(bytes, length);
}

static void expect_refused_untouched(const char *path, const char *reason)
{
    g_autoptr(GBytes) before = contents(path);
    g_autoptr(GError) error = NULL;

    assert_null(store_open(path, &error));
    assert_contains(error->message, reason);

    g_autoptr(GBytes) after = contents(path);
    assert_true(g_bytes_equal(before, after));
}

TEST(a_file_has_one_daemon_and_is_private)
{
    g_autoptr(Scratch) folder = scratch_new();
    g_autofree char *path = g_build_filename(folder, "games.db", NULL);
    g_autoptr(Store) first = store_open(path, NULL);
    GStatBuf status;

    assert_non_null(first);
    expect_refused_untouched(path, "in use by another utttd");
    assert_true(store_check(path, NULL));
    g_stat(path, &status);
    assert_int_equal(status.st_mode & 0777, 0600);
}

TEST(a_newer_format_is_refused)
{
    for (gboolean only_in_log = FALSE; only_in_log <= TRUE; only_in_log++) {
        g_autoptr(Scratch) folder = scratch_new();
        g_autofree char *path = g_build_filename(folder, "games.db", NULL);

        store_close(store_open(path, NULL));
        run_outside(path, "PRAGMA user_version = 999", only_in_log);
        expect_refused_untouched(path, "written by a newer utttd (format 999;");
    }
}

TEST(other_files_are_refused)
{
    g_autoptr(Scratch) folder = scratch_new();
    g_autofree char *path = g_build_filename(folder, "games.db", NULL);

    run_outside(path, "CREATE TABLE recipes (name); PRAGMA user_version = 1", FALSE);
    expect_refused_untouched(path, "not a utttd database");
    g_file_set_contents(path, "Dear diary", -1, NULL);
    expect_refused_untouched(path, "not a utttd database");
    assert_false(store_check(path, NULL));
}

TEST(nothing_of_a_spoilt_transaction_is_kept)
{
    g_autoptr(Store) store = store_open(NULL, NULL);
    g_autoptr(GError) error = NULL;

    store_account_put(store, "a", "room:kept", "1");
    store_account_put(store, "a", "roomy", "1");
    store_account_put(store, "b", "room:other", "1");
    assert_true(store_commit(store, NULL));
    store_account_put(store, "a", "room:before", "1");
    sql_write(store, "INSERT INTO account_state VALUES (?, NULL, NULL)", INT(1));
    store_account_put(store, "a", "room:after", "1");
    assert_false(store_commit(store, &error));
    assert_contains(error->message, "NOT NULL");

    g_auto(GStrv) keys = store_account_list(store, "a", "room:");
    assert_int_equal(g_strv_length(keys), 1);
    assert_string_equal(keys[0], "kept");
}

static int64_t synchronous(Store *store)
{
    return sql_number(store, "SELECT synchronous FROM pragma_synchronous WHERE ?", INT(1));
}

TEST(only_a_light_transaction_skips_the_disk)
{
    enum {
        NORMAL = 1,
        FULL = 2
    };
    g_autoptr(Scratch) folder = scratch_new();
    g_autofree char *path = g_build_filename(folder, "games.db", NULL);
    g_autoptr(Store) store = store_open(path, NULL);

    store_begin_light(store);
    assert_int_equal(synchronous(store), NORMAL);
    assert_true(store_commit(store, NULL));
    store_account_put(store, "a", "key", "value");
    store_begin_light(store);
    assert_int_equal(synchronous(store), FULL);
    assert_true(store_commit(store, NULL));
}

TEST(a_merged_player_keeps_identities_and_name)
{
    g_autoptr(Store) store = store_open(NULL, NULL);
    int64_t kept = store_player_new(store);
    int64_t gone = store_player_new(store);

    store_player_identify(store, gone, "occupant", NULL);
    store_player_set_name(store, gone, "Ann", "ann");
    store_player_set_seat_code(store, gone, "hash", "room");
    store_player_merge(store, kept, gone);

    g_autofree char *name = store_player_name(store, kept);
    assert_string_equal(name, "Ann");
    assert_int_equal(store_player_by_identity(store, "occupant"), kept);
    assert_int_equal(store_player_by_seat_code(store, "hash"), 0);
    assert_true(store_commit(store, NULL));
}

static char *schema_of(Store *store)
{
    g_auto(Rows) rows = sql_query(
        store, "SELECT group_concat(sql, ?) FROM (SELECT sql FROM sqlite_master ORDER BY name)",
        TEXT("\n"));

    assert_true(rows_next(&rows));
    return rows_text(&rows, 0);
}

/* This fails if a released step is changed. A format gets its files when it is released. */
TEST(every_released_format_opens_to_the_present_schema)
{
    static const char *const released[] = {"format-1.db", "format-1-omemo.db",
                                           "format-1-matrix.db"};
    g_autoptr(Store) fresh = store_open(NULL, NULL);
    g_autofree char *wanted = schema_of(fresh);

    for (gsize i = 0; i < G_N_ELEMENTS(released); i++) {
        g_autoptr(Scratch) folder = scratch_new();
        g_autofree char *path = g_build_filename(folder, "games.db", NULL);
        unit_copy_database(released[i], path);

        g_autoptr(Store) old = store_open(path, NULL);
        assert_non_null(old);

        g_autofree char *found = schema_of(old);
        assert_string_equal(found, wanted);
        assert_int_equal(
            sql_number(old, "SELECT count(*) FROM pragma_foreign_key_check WHERE ?", INT(1)), 0);
    }
}

/* Or every game against that player would be set aside as damaged. */
TEST(the_store_knows_every_computer_player)
{
    for (const AiPlayer *const *player = ai_players; *player != NULL; player++)
        assert_true(game_level_exists((*player)->level));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_has_one_daemon_and_is_private),
        cmocka_unit_test(a_newer_format_is_refused),
        cmocka_unit_test(other_files_are_refused),
        cmocka_unit_test(every_released_format_opens_to_the_present_schema),
        cmocka_unit_test(nothing_of_a_spoilt_transaction_is_kept),
        cmocka_unit_test(only_a_light_transaction_skips_the_disk),
        cmocka_unit_test(a_merged_player_keeps_identities_and_name),
        cmocka_unit_test(the_store_knows_every_computer_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
