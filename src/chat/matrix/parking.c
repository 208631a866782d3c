#include "chat/matrix/parking.h"

#include <inttypes.h>

#include "chat/matrix/inbound.h"

#define KEY_PREFIX "parked:"
#define PATIENCE (15 * SECOND)
#define KEEP DAY

enum {
    PARKED_MAX = 500
};

struct Parking {
    MatrixAccount *account;
    guint timer;
    guint serial;
};

static gboolean on_timer(gpointer data)
{
    Parking *parking = data;

    parking->timer = 0;
    parking_retry(parking);
    return G_SOURCE_REMOVE;
}

static void look_again_later(Parking *parking)
{
    if (parking->timer == 0)
        parking->timer = g_timeout_add((guint)PATIENCE, on_timer, parking);
}

Parking *parking_new(MatrixAccount *account)
{
    Parking *parking = g_new0(Parking, 1);

    parking->account = account;
    return parking;
}

void parking_free(Parking *parking)
{
    g_clear_handle_id(&parking->timer, g_source_remove);
    g_free(parking);
}

void parking_add(Parking *parking, const MatrixRoom *room, Json *event, int64_t time,
                 gboolean withheld)
{
    Api *api = &parking->account->api;
    g_auto(GStrv) names = api_list(api, KEY_PREFIX);
    /* Names sort in the order of arrival. */
    g_autofree char *name =
        g_strdup_printf("%015" PRId64 ".%010u", api_now(api), parking->serial++);
    g_autoptr(Json) record =
        OBJECT("room", STRING(room->id), "event", json_object_get(event), "sent",
               json_object_new_int64(time), "explained", json_object_new_boolean(withheld));

    if (g_strv_length(names) >= PARKED_MAX)
        api_remember(api, KEY_PREFIX, names[0], NULL);
    api_remember(api, KEY_PREFIX, name, record);
    if (withheld)
        inbound_unreadable(parking->account, room, event);
    else
        look_again_later(parking);
}

static void retry(Parking *parking, const char *name)
{
    MatrixAccount *account = parking->account;
    g_autoptr(Json) record = api_recall(&account->api, KEY_PREFIX, name);
    const MatrixRoom *room = rooms_find(&account->rooms, value_text(record, "room"));
    Json *event = value_object(record, "event");
    int64_t waited = api_now(&account->api) - g_ascii_strtoll(name, NULL, 10);

    if (room == NULL || !room->joined || account->e2ee == NULL || waited > KEEP) {
        api_remember(&account->api, KEY_PREFIX, name, NULL);
        return;
    }

    E2eeOpening opening = inbound_open(account, room, event, value_number(record, "sent", 1), TRUE);
    gboolean unexplained = opening != E2EE_OPENED && !value_is_true(record, "explained");
    gboolean hopeless = opening != E2EE_NO_KEY_YET || waited >= PATIENCE;
    if (unexplained && hopeless) {
        inbound_unreadable(account, room, event);
        json_object_object_add(record, "explained", json_object_new_boolean(TRUE));
        api_remember(&account->api, KEY_PREFIX, name, record);
    } else if (unexplained) {
        look_again_later(parking);
    }
    if (opening == E2EE_OPENED || opening == E2EE_BROKEN)
        api_remember(&account->api, KEY_PREFIX, name, NULL);
}

void parking_retry(Parking *parking)
{
    g_auto(GStrv) names = api_list(&parking->account->api, KEY_PREFIX);

    for (char **name = names; *name != NULL; name++)
        retry(parking, *name);
}
