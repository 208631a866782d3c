#include "monitor/health.h"

#include "base/service_manager.h"
#include "host/core/accounts.h"

/* A server's restart takes less. */
#define LONG_OFFLINE (2 * MINUTE)

enum {
    LOOK_SECONDS = 2
};

struct Health {
    Host *host;
    Core *core;
    GArray *accounts;
    char *status; /* The line that the service manager has. */
    guint source;
};

static int64_t now_of(const Health *health)
{
    return health->core->world->monotonic(health->core->world);
}

Health *health_new(Host *host)
{
    Health *health = g_new(Health, 1);

    *health = (Health){host, host_core(host), g_array_new(FALSE, FALSE, sizeof(AccountHealth)),
                       g_strdup(""), 0};
    return health;
}

void health_free(Health *health)
{
    g_clear_handle_id(&health->source, g_source_remove);
    g_array_unref(health->accounts);
    g_free(health->status);
    g_free(health);
}

void health_add_account(Health *health, const char *title, Chat *chat)
{
    g_array_append_vals(health->accounts, &(AccountHealth){title, chat, FALSE, now_of(health)}, 1);
}

const GArray *health_accounts(Health *health)
{
    for (guint i = 0; i < health->accounts->len; i++) {
        AccountHealth *account = &g_array_index(health->accounts, AccountHealth, i);
        account->is_online = accounts_is_online(health->core, account->chat);
        if (account->is_online)
            account->last_online = now_of(health);
    }
    return health->accounts;
}

char *health_faults(Health *health)
{
    const GArray *accounts = health_accounts(health);
    GString *faults =
        g_string_new(host_is_failing(health->host) ? "the database is failing\n" : "");

    for (guint i = 0; i < accounts->len; i++) {
        const AccountHealth *account = &g_array_index(accounts, AccountHealth, i);
        int64_t offline = now_of(health) - account->last_online;
        if (offline >= LONG_OFFLINE)
            g_string_append_printf(faults, "[%s] has been offline for %d minutes\n", account->title,
                                   (int)(offline / MINUTE));
    }
    return g_string_free(faults, faults->len == 0);
}

static gboolean look(gpointer data)
{
    Health *health = data;
    const GArray *accounts = health_accounts(health);
    g_autoptr(GString) status =
        g_string_new(host_is_failing(health->host) ? "The database is failing" : "");

    for (guint i = 0; i < accounts->len; i++) {
        const AccountHealth *account = &g_array_index(accounts, AccountHealth, i);
        g_string_append_printf(status, "%s[%s] %s", status->len > 0 ? ", " : "", account->title,
                               account->is_online ? "online" : "offline");
    }
    if (!g_str_equal(status->str, health->status)) {
        g_free(health->status);
        health->status = g_strdup(status->str);
        service_manager_notify(g_string_prepend(status, "STATUS=")->str);
    }
    return G_SOURCE_CONTINUE;
}

void health_watch(Health *health)
{
    health->source = g_timeout_add_seconds(LOOK_SECONDS, look, health);
    look(health);
}
