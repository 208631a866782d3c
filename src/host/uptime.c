#include "host/uptime.h"

#include <string.h>

#include "store/accounts.h"
#include "store/games.h"

typedef struct {
    Chat *chat;
    int64_t served; /* Before the present spell. */
    int64_t since;  /* When that began; 0 while the account is down. */
    int64_t heard;  /* When it last showed that it was up. */
} Service;

struct Uptime {
    Store *store;
    World *world;
    GArray *services;
    gboolean has_come_up;
};

Uptime *uptime_new(Store *store, World *world)
{
    Uptime *uptime = g_new(Uptime, 1);

    *uptime = (Uptime){store, world, g_array_new(FALSE, FALSE, sizeof(Service)), FALSE};
    return uptime;
}

void uptime_free(Uptime *uptime)
{
    g_array_unref(uptime->services);
    g_free(uptime);
}

static int64_t observe(Uptime *uptime, Service *service)
{
    int64_t now = uptime->world->now(uptime->world);
    int64_t heard = chat_heard_until(service->chat, NULL, now);

    if (heard != 0 && service->since == 0) {
        service->since = now;
        uptime->has_come_up = TRUE;
    } else if (heard == 0 && service->since != 0) {
        service->served += MAX(service->heard - service->since, 0);
        service->since = 0;
    }
    service->heard = heard;
    return service->served + (service->since != 0 ? MAX(now - service->since, 0) : 0);
}

static Service *service_at(const Uptime *uptime, guint index)
{
    return &g_array_index(uptime->services, Service, index);
}

void uptime_attach(Uptime *uptime, Chat *chat)
{
    Service service = {.chat = chat, .served = store_account_uptime(uptime->store, chat->account)};

    observe(uptime, &service);
    g_array_append_val(uptime->services, service);
}

gboolean uptime_observe(Uptime *uptime)
{
    for (guint i = 0; i < uptime->services->len; i++)
        observe(uptime, service_at(uptime, i));

    gboolean news = uptime->has_come_up;
    uptime->has_come_up = FALSE;
    return news;
}

int64_t uptime_read(Uptime *uptime, const char *account)
{
    for (guint i = 0; i < uptime->services->len; i++) {
        if (strcmp(service_at(uptime, i)->chat->account, account) == 0)
            return observe(uptime, service_at(uptime, i));
    }
    return store_account_uptime(uptime->store, account);
}

gboolean uptime_is_ticking(const Uptime *uptime)
{
    for (guint i = 0; i < uptime->services->len; i++) {
        const Service *service = service_at(uptime, i);
        if (service->since != 0 && store_games_any_ticking(uptime->store, service->chat->account))
            return TRUE;
    }
    return FALSE;
}

void uptime_save(Uptime *uptime)
{
    for (guint i = 0; i < uptime->services->len; i++) {
        Service *service = service_at(uptime, i);
        store_account_set_uptime(uptime->store, service->chat->account, observe(uptime, service));
    }
}
