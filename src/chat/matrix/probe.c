#include "chat/matrix/probe.h"

#include "config.h"

#include <string.h>

#include "chat/matrix/joins.h"
#include "chat/matrix/login.h"

typedef struct {
    Api api;
    gboolean waiting;
    Json *body; /* Of the last request, if it succeeded. */
    char *fault;
    long status;
} Probe;

#define tell(probe, ...) chat_report((probe)->api.options.title, __VA_ARGS__)

static void finish(Probe *probe, const char *fault)
{
    g_free(probe->fault);
    probe->fault = g_strdup(fault);
    probe->waiting = FALSE;
}

static void on_reply(void *data, const Reply *reply)
{
    Probe *probe = data;

    probe->body = reply->ok ? json_object_get(reply->body) : NULL;
    probe->status = reply->status;
    finish(probe, reply->fault);
}

static void on_login(void *probe, const char *fault, guint wait_ms)
{
    (void)wait_ms;
    finish(probe, fault);
}

static void on_expired(void *probe)
{
    finish(probe, "the server does not accept the token; put a new one in token_file");
}

static gboolean await(Probe *probe)
{
    g_clear_pointer(&probe->body, json_object_put);
    for (probe->waiting = TRUE; probe->waiting;)
        g_main_context_iteration(NULL, TRUE);
    return probe->fault == NULL;
}

static gboolean ask(Probe *probe, const char *method, char *path)
{
    api_call(&probe->api, method, path,
             strcmp(method, "GET") != 0 ? json_object_new_object() : NULL, on_reply, probe);
    return await(probe);
}

static gboolean try_room(Probe *probe, const char *room)
{
    if (room[0] == '#' && !ask(probe, "GET", api_path("/directory/room/%s", room)) &&
        probe->status == 404 &&
        strcmp(matrix_server_of(room), matrix_server_of(probe->api.options.user)) == 0) {
        tell(probe, "%s: does not exist yet; the bot will create it, if the server lets it", room);
        return TRUE;
    }
    if (!ask(probe, "POST", joins_path_for(room)) || value_text(probe->body, "room_id") == NULL) {
        tell(probe, "%s: FAILED (%s): invite the bot, or check rooms", room,
             probe->fault != NULL ? probe->fault : "a senseless answer");
        return FALSE;
    }

    gboolean encrypted =
        ask(probe, "GET",
            api_path("/rooms/%s/state/m.room.encryption/", value_text(probe->body, "room_id")));
    if (encrypted && !HAVE_OLM)
        tell(probe, "%s: FAILED: it is encrypted, and this utttd was built without libolm", room);
    else
        tell(probe, "%s: joined; it is %sencrypted", room, encrypted ? "" : "not ");
    return !encrypted || HAVE_OLM;
}

static gboolean examine(Probe *probe)
{
    const MatrixOptions *options = &probe->api.options;
    gboolean well = TRUE;

    tell(probe, "logged in as %s at %s", options->user, probe->api.base);
    for (char **room = options->rooms; *room != NULL; room++)
        well &= try_room(probe, *room);
    tell(probe,
         "rate limit: only sending would show it; stock Synapse allows one message in 5 s for all "
         "games together, until it is lifted as docs/matrix.md shows");
    if (options->password != NULL)
        ask(probe, "POST", api_path("/logout"));
    return well;
}

gboolean matrix_probe(const ConfigSection *section, World *world)
{
    Probe probe = {0};
    Login login = {&probe.api, on_login, &probe};

    api_init(&probe.api, section, &(ChatContext){.world = world});
    probe.api.expired = on_expired;
    probe.api.data = &probe;
    login_start(&login);

    gboolean logged_in = await(&probe);
    if (!logged_in)
        tell(&probe, "FAILED: %s", probe.fault);

    gboolean well = logged_in && examine(&probe);
    json_object_put(probe.body);
    g_free(probe.fault);
    api_clear(&probe.api);
    return well;
}
