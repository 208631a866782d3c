#include "chat/matrix/e2ee/records.h"

enum {
    PER_USER_MAX = 256,
    /* Well below the limit, so that a flood does not have them all read for each new one. */
    PER_USER_KEPT = 192,
};

typedef struct {
    const char *name;
    int64_t used;
} Entry;

void records_save(Api *api, const char *prefix, const char *name, Json *record)
{
    json_object_object_add(record, "used", json_object_new_int64(chat_now(&api->context)));
    api_remember(api, prefix, name, record);
}

static int64_t last_used(const Api *api, const char *prefix, const char *name)
{
    g_autoptr(Json) record = api_recall(api, prefix, name);

    return value_number(record, "used", 0);
}

static int newest_first(gconstpointer a, gconstpointer b)
{
    int64_t left = ((const Entry *)a)->used;
    int64_t right = ((const Entry *)b)->used;

    return (left < right) - (left > right);
}

void records_trim(Api *api, const char *prefix, const char *user)
{
    g_autofree char *theirs = g_strconcat(prefix, user, " ", NULL);
    g_auto(GStrv) names = account_state_list(&api->state, theirs);

    if (g_strv_length(names) <= PER_USER_MAX)
        return;

    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (char **name = names; *name != NULL; name++) {
        Entry entry = {*name, last_used(api, theirs, *name)};
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, newest_first);
    for (guint i = PER_USER_KEPT; i < entries->len; i++)
        api_remember(api, theirs, g_array_index(entries, Entry, i).name, NULL);
}

void records_prune(Api *api, const char *prefix, int64_t age)
{
    g_auto(GStrv) names = account_state_list(&api->state, prefix);

    for (char **name = names; *name != NULL; name++) {
        if (chat_now(&api->context) - last_used(api, prefix, *name) > age)
            api_remember(api, prefix, *name, NULL);
    }
}
