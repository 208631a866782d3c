#include "fake_homeserver.h"

#include <string.h>

#include "chat/matrix/matrix.h"

typedef struct {
    GSource *source;
    int64_t due;
} Timer;

static Homeserver *the_server;

void fake_transport_send(Transport *transport, const TransportRequest *request, ReplyHandler *done,
                         void *data) __asm__("__wrap_transport_send");
void fake_transport_cancel(Transport *transport, void *data) __asm__("__wrap_transport_cancel");
guint fake_timeout_add(guint interval, GSourceFunc function,
                       gpointer data) __asm__("__wrap_g_timeout_add");
void fake_log_warning(const char *format, ...) __asm__("__wrap_log_warning") G_GNUC_PRINTF(1, 2);

void fake_log_warning(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(the_server->warnings, format, arguments);
    va_end(arguments);
    g_string_append_c(the_server->warnings, '\n');
}

void fake_transport_send(Transport *transport G_GNUC_UNUSED, const TransportRequest *request,
                         ReplyHandler *done, void *data)
{
    gsize size = 0;
    const char *bytes = request->body != NULL ? g_bytes_get_data(request->body, &size) : NULL;
    g_autofree char *body = g_strndup(bytes, size);
    Asked *asked = g_new(Asked, 1);

    *asked = (Asked){g_uri_unescape_string(request->url, NULL), value_parse(body), done, data};
    g_ptr_array_add(the_server->asked, asked);
}

void fake_transport_cancel(Transport *transport G_GNUC_UNUSED, void *data)
{
    for (guint i = the_server->asked->len; i-- > 0;) {
        if (((Asked *)the_server->asked->pdata[i])->data == data)
            g_ptr_array_remove_index(the_server->asked, i);
    }
}

/* A real source, so that it can be removed like one, but only the fake clock makes it ready. */
guint fake_timeout_add(guint interval, GSourceFunc function, gpointer data)
{
    Timer timer = {g_timeout_source_new(G_MAXINT), the_server->world.now + interval};

    g_source_set_callback(timer.source, function, data, NULL);
    g_array_append_val(the_server->timers, timer);
    return g_source_attach(timer.source, NULL);
}

static void timer_clear(gpointer data)
{
    g_source_unref(((Timer *)data)->source);
}

static void asked_free(gpointer data)
{
    Asked *asked = data;

    json_object_put(asked->body);
    g_free(asked->url);
    g_free(asked);
}

static char *state_get(ChatState *state G_GNUC_UNUSED, const char *account G_GNUC_UNUSED,
                       const char *key)
{
    return g_strdup(g_hash_table_lookup(the_server->stored, key));
}

static void state_put(ChatState *state G_GNUC_UNUSED, const char *account G_GNUC_UNUSED,
                      const char *key, const char *value)
{
    if (value != NULL)
        g_hash_table_insert(the_server->stored, g_strdup(key), g_strdup(value));
    else
        g_hash_table_remove(the_server->stored, key);
}

static GStrv state_list(ChatState *state G_GNUC_UNUSED, const char *account G_GNUC_UNUSED,
                        const char *prefix)
{
    g_autoptr(GList) keys =
        g_list_sort(g_hash_table_get_keys(the_server->stored), (GCompareFunc)strcmp);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (GList *link = keys; link != NULL; link = link->next) {
        if (g_str_has_prefix(link->data, prefix))
            g_strv_builder_add(names, (char *)link->data + strlen(prefix));
    }
    return g_strv_builder_end(names);
}

static void on_event(ChatSink *sink, Chat *chat G_GNUC_UNUSED, const ChatEvent *event)
{
    const char *why = event->why == CHAT_DAMAGED ? "(damaged)" : "(no key)";

    ((Homeserver *)sink)->moderates = event->moderates;
    g_string_append_printf(((Homeserver *)sink)->heard, "%s %s;", event->sender.address,
                           event->text != NULL ? event->text : why);
}

static void on_arrived(ChatSink *sink, Chat *chat G_GNUC_UNUSED, const ChatPlace *place,
                       const ChatUser *person)
{
    g_string_append_printf(((Homeserver *)sink)->arrivals, "%s %s;", place->address,
                           person != NULL ? person->address : "(room)");
}

static void on_receipt(ChatSink *sink, Chat *chat G_GNUC_UNUSED, const ChatReceipt *receipt)
{
    static const char *const fates[] = {
        [CHAT_DELIVERED] = "delivered;", [CHAT_REJECTED] = "rejected;", [CHAT_LOST] = "lost;"};

    g_string_append(((Homeserver *)sink)->heard, fates[receipt->fate]);
}

static void on_wake(ChatSink *sink)
{
    ((Homeserver *)sink)->woken = TRUE;
}

static gboolean allows(ChatSink *sink G_GNUC_UNUSED, const char *address G_GNUC_UNUSED)
{
    return TRUE;
}

Json *quoted(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    Json *value = value_parse(g_strdelimit(text, "'", '"'));
    assert_non_null(value);
    return value;
}

Asked *homeserver_find(const Homeserver *server, const char *part)
{
    for (guint i = 0; i < server->asked->len; i++) {
        if (strstr(((Asked *)server->asked->pdata[i])->url, part) != NULL)
            return server->asked->pdata[i];
    }
    return NULL;
}

static void keep_published(Homeserver *server, const Asked *upload, const char *key)
{
    Json *keys = value_object(upload->body, key);

    if (keys != NULL && json_object_object_length(keys) > 0)
        json_object_object_add(server->published, key, json_object_get(keys));
}

/* NULL if the request is for the test to answer. */
static Json *routine_answer(Homeserver *server, const Asked *asked)
{
    if (server->by_hand != NULL && strstr(asked->url, server->by_hand) != NULL)
        return NULL;
    if (g_str_has_suffix(asked->url, "/joined_rooms"))
        return quoted("{'joined_rooms':[]}");
    if (g_str_has_suffix(asked->url, "/state"))
        return quoted("{'list':[" CREATION "]}");
    if (g_str_has_suffix(asked->url, "/versions"))
        return quoted("{'versions':[]}");
    if (g_str_has_suffix(asked->url, "/whoami"))
        return quoted("{'user_id':'@ultra:x','device_id':'BOT'}");
    if (g_str_has_suffix(asked->url, "/login"))
        return quoted("{'user_id':'@ultra:x','device_id':'BOT','access_token':'syt_token'}");
    if (g_str_has_suffix(asked->url, "/keys/query"))
        return OBJECT("device_keys", json_object_get(server->devices));
    if (!g_str_has_suffix(asked->url, "/upload") || strstr(asked->url, "/media/") != NULL)
        return NULL;
    keep_published(server, asked, "device_keys");
    keep_published(server, asked, "fallback_keys");
    return quoted("{'one_time_key_counts':{'signed_curve25519':50}}");
}

static void deliver(Homeserver *server, Asked *asked, Reply reply)
{
    Asked copy = *asked;

    g_ptr_array_remove(server->asked, asked);
    copy.done(copy.data, &reply);
    json_object_put(reply.body);
}

static Reply success(Json *body)
{
    return (Reply){.status = 200, .body = body, .ok = TRUE, .code = ""};
}

/* Returns whether there was anything to do. */
static gboolean step(Homeserver *server)
{
    if (server->woken) {
        server->woken = FALSE;
        server->chat->ops->save(server->chat);
        server->chat->ops->commit(server->chat);
        return TRUE;
    }
    for (guint i = 0; i < server->asked->len; i++) {
        Json *body = routine_answer(server, server->asked->pdata[i]);
        if (body != NULL) {
            deliver(server, server->asked->pdata[i], success(body));
            return TRUE;
        }
    }
    for (guint i = server->timers->len; i-- > 0;) {
        const Timer *timer = &g_array_index(server->timers, Timer, i);
        if (g_source_is_destroyed(timer->source))
            g_array_remove_index(server->timers, i);
        else if (timer->due <= server->world.now)
            g_source_set_ready_time(timer->source, 0);
    }
    return g_main_context_iteration(NULL, FALSE);
}

void homeserver_wait(Homeserver *server, int64_t time)
{
    server->world.now += time;
    while (step(server))
        continue;
}

static void open_account(Homeserver *server)
{
    server->chat = matrix_network.open(
        config_section(server->config, matrix_network.schema, 0),
        &(ChatContext){&server->sink, &server->state, &server->world.world, NULL});
    homeserver_wait(server, 0);
}

Homeserver *homeserver_new(void)
{
    const ConfigSchema *const schemas[] = {matrix_network.schema, NULL};
    g_autoptr(Scratch) folder = scratch_new();
    g_autofree char *path = g_build_filename(folder, "utttd.conf", NULL);
    Homeserver *server = the_server = g_new(Homeserver, 1);

    assert_true(g_file_set_contents(
        path, "[matrix]\nuser = @ultra:x\npassword = secret\nhomeserver = http://localhost\n", -1,
        NULL));
    *server = (Homeserver){
        .sink = {.event = on_event,
                 .arrived = on_arrived,
                 .receipt = on_receipt,
                 .wake = on_wake,
                 .allows = allows,
                 .room_use = fake_room_use},
        .state = {state_get, state_put, state_list},
        .world = fake_world(),
        .config = config_read(path, schemas, FALSE),
        .stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .asked = g_ptr_array_new_with_free_func(asked_free),
        .timers = g_array_new(FALSE, FALSE, sizeof(Timer)),
        .heard = g_string_new(NULL),
        .arrivals = g_string_new(NULL),
        .warnings = g_string_new(NULL),
        .published = json_object_new_object(),
        .devices = json_object_new_object(),
    };
    g_array_set_clear_func(server->timers, timer_clear);
    open_account(server);
    return server;
}

void homeserver_restart(Homeserver *server)
{
    server->chat->ops->free(server->chat);
    open_account(server);
}

void homeserver_free(Homeserver *server)
{
    server->chat->ops->free(server->chat);
    config_free(server->config);
    g_hash_table_unref(server->stored);
    g_ptr_array_unref(server->asked);
    g_array_unref(server->timers);
    g_string_free(server->heard, TRUE);
    g_string_free(server->arrivals, TRUE);
    g_string_free(server->warnings, TRUE);
    json_object_put(server->published);
    json_object_put(server->devices);
    g_free(server);
}

void homeserver_reply(Homeserver *server, const char *part, Reply reply)
{
    Asked *asked = homeserver_find(server, part);

    if (asked == NULL)
        fail_msg("nothing like %s was asked", part);
    else
        deliver(server, asked, reply);
    homeserver_wait(server, 0);
}

void homeserver_answer(Homeserver *server, const char *part, Json *body)
{
    homeserver_reply(server, part, success(body));
}

void homeserver_fail(Homeserver *server, const char *part, long status)
{
    homeserver_reply(server, part,
                     (Reply){.status = status,
                             .body = json_object_new_object(),
                             .code = "M_UNKNOWN",
                             .fault = "a fault"});
}

void homeserver_sync(Homeserver *server, Json *body)
{
    g_autofree char *token = g_strdup_printf("s%d", ++server->serial);

    json_object_object_add(body, "next_batch", STRING(token));
    homeserver_answer(server, "/sync", body);
}

void homeserver_enter(Homeserver *server, const char *room, gboolean encrypted)
{
    homeserver_sync(
        server,
        quoted(
            "{'rooms':{'join':{'%s':{'state':{'events':[%s" CREATION ","
            "{'type':'m.room.member','state_key':'@ultra:x','content':{'membership':'join'}},"
            "{'type':'m.room.member','state_key':'@alice:x','content':{'membership':'join'}}]}}}}}",
            room, encrypted ? "{'type':'m.room.encryption','state_key':'','content':{}}," : ""));
}

void homeserver_post(Homeserver *server, const char *room, const char *sender, const char *type,
                     Json *content)
{
    homeserver_sync(server,
                    quoted("{'rooms':{'join':{'%s':{'timeline':{'events':["
                           "{'type':'%s','sender':'%s','event_id':'$%d','content':%s}]}}}}}",
                           room, type, sender, server->serial, value_write(content)));
    json_object_put(content);
}

void homeserver_send(Homeserver *server, const char *room)
{
    assert_true(server->chat->ops->ready(server->chat, room));
    server->chat->ops->send(server->chat,
                            &(ChatMessage){.token = "t", .place = room, .text = "hi"});
    server->woken = TRUE;
    homeserver_wait(server, 0);
}

void homeserver_expect(Homeserver *server, const char *heard)
{
    assert_string_equal(server->heard->str, heard);
    g_string_truncate(server->heard, 0);
}

guint homeserver_count_stored(Homeserver *server, const char *prefix)
{
    g_auto(GStrv) names = state_list(&server->state, NULL, prefix);

    return g_strv_length(names);
}
