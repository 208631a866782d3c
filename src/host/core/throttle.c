#include "host/core/throttle.h"

struct Throttle {
    GHashTable *debts;  /* who -> the time when all their commands are paid off */
    GHashTable *silent; /* what -> the time until which it is not said again */
};

Throttle *throttle_new(void)
{
    Throttle *throttle = g_new(Throttle, 1);

    throttle->debts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    throttle->silent = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return throttle;
}

void throttle_free(Throttle *throttle)
{
    g_hash_table_unref(throttle->debts);
    g_hash_table_unref(throttle->silent);
    g_free(throttle);
}

/* The table's time for a key. It is kept within a minute of now, so that setting the clock back
 * locks nobody out. */
static int64_t *deadline(GHashTable *table, const char *key, int64_t now)
{
    int64_t *time = g_hash_table_lookup(table, key);

    if (time == NULL) {
        time = g_new0(int64_t, 1);
        g_hash_table_insert(table, g_strdup(key), time);
    }
    *time = CLAMP(*time, now, now + MINUTE);
    return time;
}

gboolean throttle_once_a_minute(Throttle *throttle, const char *what, int64_t now)
{
    int64_t *until = deadline(throttle->silent, what, now);

    if (*until > now)
        return FALSE;
    *until = now + MINUTE;
    return TRUE;
}

gboolean throttle_take(Throttle *throttle, const char *what, int per_minute, int64_t now)
{
    int64_t *paid = deadline(throttle->debts, what, now);
    int64_t cost = MINUTE / per_minute;

    if (*paid + cost > now + MINUTE)
        return FALSE;
    *paid += cost;
    return TRUE;
}

ThrottleVerdict throttle_command(Throttle *throttle, const char *who, int per_minute, int64_t now)
{
    if (per_minute == 0 || throttle_take(throttle, who, per_minute, now))
        return THROTTLE_PASS;
    return throttle_once_a_minute(throttle, who, now) ? THROTTLE_WARN : THROTTLE_DROP;
}

static gboolean has_passed(gpointer key, gpointer time, gpointer now)
{
    (void)key;
    return *(int64_t *)time <= *(int64_t *)now;
}

void throttle_prune(Throttle *throttle, int64_t now)
{
    g_hash_table_foreach_remove(throttle->debts, has_passed, &now);
    g_hash_table_foreach_remove(throttle->silent, has_passed, &now);
}
