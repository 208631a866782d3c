#include "fake_chat.h"

#include <string.h>

#include "store/sql.h"

static void sent_free(gpointer data)
{
    Sent *sent = data;

    g_free(sent->token);
    g_free(sent->place);
    g_free(sent->brief);
    g_free(sent->text);
    g_free(sent->state);
    g_free(sent->mention);
    g_free(sent->other_mention);
    g_free(sent->standings);
    g_free(sent);
}

static void visit_person(const char *who, ChatVisitor *visit, void *data)
{
    g_autofree char *name = g_strndup(who, strcspn(who, "~=?"));
    g_autofree char *address = g_strconcat(name, "@example.org", NULL);
    gboolean proved = strchr(who, '?') == NULL;

    visit(data, &(ChatUser){.identities = {proved ? who : NULL},
                            .name = name,
                            .address = strcmp(name, who) == 0 ? address : NULL,
                            .fleeting = strchr(who, '~') != NULL});
}

static const char *silenced_by(Chat *chat, const char *place)
{
    return *place != '@' ? ((Fake *)chat)->silencer : NULL;
}

static gboolean is_ready(Chat *chat, const char *place)
{
    const Fake *fake = (Fake *)chat;

    return silenced_by(chat, place) == NULL &&
           fake->staged->len + fake->sent->len - fake->confirmed < fake->window;
}

/* What a transcript shows after a message's text. */
static char *remarks_on(const ChatMessage *message)
{
    GString *remarks = g_string_new(message->secret ? " (secret)" : "");

    if (message->thread != NULL)
        g_string_append_printf(remarks, " (in thread %s)", message->thread);
    if (message->buttons != NULL) {
        g_autofree char *buttons = g_strjoinv(" ", (GStrv)message->buttons);
        g_string_append_printf(remarks, " (buttons %s)", buttons);
    }
    return g_string_free(remarks, FALSE);
}

static void send_message(Chat *chat, const ChatMessage *message)
{
    ChatMessage shortened = *message;
    Sent *sent = g_new(Sent, 1);

    g_autofree char *figure =
        g_strdup_printf("[%s%s%s]", message->picture != NULL ? "picture" : "board",
                        message->replaces != NULL ? " in place of " : "",
                        message->replaces != NULL ? message->replaces : "");
    shortened.figure = message->figure != NULL ? figure : NULL;
    if (message->picture != NULL && message->picture->text != NULL)
        shortened.text = message->picture->text;

    g_autofree char *text = chat_message_text(&shortened, FALSE);
    g_autofree char *remarks = remarks_on(message);
    g_autofree char *whole = g_strconcat(text, remarks, NULL);
    g_auto(GStrv) lines = g_strsplit(whole, "\n", -1);
    *sent = (Sent){g_strdup(message->token),         g_strdup(message->place),
                   g_strjoinv(" / ", lines),         chat_message_text(message, TRUE),
                   g_strdup(message->state),         g_strdup(message->mention),
                   g_strdup(message->other_mention), g_strdup(message->standings)};
    g_ptr_array_add(((Fake *)chat)->staged, sent);
}

static void release(Chat *chat)
{
    Fake *fake = (Fake *)chat;

    while (fake->staged->len > 0)
        g_ptr_array_add(fake->sent, g_ptr_array_steal_index(fake->staged, 0));
    while (fake->confirms && fake->confirmed < fake->sent->len)
        fake_confirm(fake, CHAT_DELIVERED);
}

static void roll_back(Chat *chat, ChatNotice *notices, guint count)
{
    Fake *fake = (Fake *)chat;

    fake->rollbacks++;
    g_ptr_array_set_size(fake->staged, 0);
    chat_prepare_notices(chat, notices, count);
    release(chat);
}

static int64_t heard_until(Chat *chat, const char *place)
{
    const Fake *fake = (Fake *)chat;

    return fake->offline || (fake->behind && place != NULL && *place != '@') ? 0 : fake->world.now;
}

static const char *own_name(Chat *chat G_GNUC_UNUSED, const char *place G_GNUC_UNUSED)
{
    return "ultra";
}

/* Only those whose name is their identity are ever found. */
static const char *name_of(Chat *chat, const char *place G_GNUC_UNUSED, const char *identity)
{
    return g_strv_contains((const char *const *)((Fake *)chat)->present, identity) &&
                   strpbrk(identity, "~=") == NULL
               ? identity
               : NULL;
}

static gboolean is_rationed(Chat *chat)
{
    return ((Fake *)chat)->rationed;
}

static gboolean is_banned(Chat *chat, const char *place G_GNUC_UNUSED, const char *identity)
{
    return g_strcmp0(((Fake *)chat)->banned, identity) == 0;
}

static void people(Chat *chat, const char *place, const char *key G_GNUC_UNUSED, ChatVisitor *visit,
                   void *data)
{
    for (char **who = ((Fake *)chat)->present; *who != NULL && *place != '@'; who++)
        visit_person(*who, visit, data);
}

static void by_address(Chat *chat G_GNUC_UNUSED, const char *text, ChatVisitor *visit, void *data)
{
    g_autofree char *name = g_strndup(text, strcspn(text, "@"));

    if (g_str_has_suffix(text, "@example.org"))
        visit(data, &(ChatUser){.identities = {name}, .name = text, .address = text});
}

static char *whisper_place(Chat *chat G_GNUC_UNUSED, const char *room, const char *identity)
{
    return g_strconcat(room, "/", identity, NULL);
}

static gboolean is_encrypted(Chat *chat G_GNUC_UNUSED, const char *room)
{
    return g_str_has_prefix(room, "sealed");
}

/* The chat that follows one that was left has a "+" after its address. */
static char *open_direct(Chat *chat, const char *room, const char *identity)
{
    if (!g_str_has_prefix(room, "open") && !is_encrypted(chat, room))
        return NULL;

    g_autofree char *usual = g_strconcat("@", identity, NULL);
    return g_strconcat(usual, g_strcmp0(((Fake *)chat)->left, usual) == 0 ? "+" : "", NULL);
}

static ChatDirectState direct_state(Chat *chat, const char *place, const char *room G_GNUC_UNUSED)
{
    const Fake *fake = (Fake *)chat;

    if (g_strcmp0(fake->left, place) == 0)
        return CHAT_DIRECT_UNFIT;
    return fake->invites ? CHAT_DIRECT_INVITED : CHAT_DIRECT_OPEN;
}

static gboolean shows_buttons(Chat *chat)
{
    return !is_rationed(chat);
}

static void detach(Chat *chat)
{
    Fake *fake = (Fake *)chat;

    while (fake->confirmed < fake->sent->len)
        fake_confirm(fake, CHAT_LOST);
}

static void start(Fake *fake)
{
    fake->store = store_open(fake->database, NULL);
    assert_non_null(fake->store);
    fake->host = host_new(fake->store, &fake->settings, &fake->world.world);
    host_attach(fake->host, &fake->chat);
    fake_run(fake);
}

Fake *fake_new(void)
{
    static const ChatOps ops = {.ready = is_ready,
                                .rationed = is_rationed,
                                .silenced_by = silenced_by,
                                .is_banned = is_banned,
                                .send = send_message,
                                .commit = release,
                                .rollback = roll_back,
                                .heard_until = heard_until,
                                .own_name = own_name,
                                .name_of = name_of,
                                .people = people,
                                .by_address = by_address,
                                .whisper_place = whisper_place,
                                .open_direct = open_direct,
                                .direct_state = direct_state,
                                .is_encrypted = is_encrypted,
                                .shows_buttons = shows_buttons,
                                .free = detach};
    Fake *fake = g_new(Fake, 1);

    *fake = (Fake){
        .chat = {.ops = &ops,
                 .account = "fake",
                 .traits = CHAT_PINGS_BY_NAME | CHAT_STATE_IS_DEAR | CHAT_KNOWS_PRESENCE |
                           CHAT_EDITS | CHAT_SHOWS_PICTURES},
        .world = fake_world(),
        .settings = settings_from(NULL),
        .folder = scratch_new(),
        .present = g_strsplit("alice,bob,carol,dave", ",", -1),
        .window = G_MAXUINT,
        .confirms = TRUE,
        .staged = g_ptr_array_new_with_free_func(sent_free),
        .sent = g_ptr_array_new_with_free_func(sent_free),
    };
    fake->database = g_build_filename(fake->folder, "games.db", NULL);
    fake->settings.thinking_ms = 20;
    fake->settings.thinking_threads = 1;
    start(fake);
    return fake;
}

void fake_restart(Fake *fake)
{
    host_free(fake->host);
    store_close(fake->store);
    start(fake);
}

void fake_restore(Fake *fake, const char *name)
{
    host_free(fake->host);
    store_close(fake->store);
    unit_copy_database(name, fake->database);
    start(fake);
}

void fake_free(Fake *fake)
{
    host_free(fake->host);
    store_close(fake->store);
    scratch_free(fake->folder);
    g_ptr_array_unref(fake->staged);
    g_ptr_array_unref(fake->sent);
    g_strfreev(fake->present);
    g_free(fake->silencer);
    g_free(fake->banned);
    g_free(fake->left);
    g_free(fake->database);
    g_free(fake);
}

typedef struct {
    Fake *fake;
    ChatEvent event;
} Delivery;

static void deliver_from(void *data, const ChatUser *sender)
{
    Delivery *delivery = data;
    ChatSink *sink = host_sink(delivery->fake->host);

    delivery->event.sender = *sender;
    sink->event(sink, &delivery->fake->chat, &delivery->event);
}

void fake_deliver(Fake *fake, const char *who, const char *place, ChatEvent event)
{
    const char *slash = strchr(place, '/');
    g_autofree char *room = slash != NULL ? g_strndup(place, (gsize)(slash - place)) : NULL;
    gboolean direct = *place == '@' || room != NULL;

    event.place =
        (ChatPlace){.address = place,
                    .direct = direct,
                    .private = direct || (g_str_has_prefix(place, "secret") && !fake->opened),
                    .admitted = *place != '@',
                    .anonymous = g_str_has_prefix(place, "masked"),
                    .room = room};
    if (event.time == 0)
        event.time = fake->world.now;
    visit_person(who, deliver_from, &(Delivery){fake, event});
}

void fake_run(Fake *fake)
{
    ChatSink *sink = host_sink(fake->host);

    do {
        while (g_main_context_iteration(NULL, sink->busy(sink)))
            continue;
        host_flush(fake->host);
    } while (sink->busy(sink));
}

void fake_say(Fake *fake, const char *who, const char *place, const char *text)
{
    fake_deliver(fake, who, place, (ChatEvent){.text = text});
    fake_run(fake);
}

void fake_confirm(Fake *fake, ChatFate fate)
{
    ChatSink *sink = host_sink(fake->host);
    const Sent *sent = fake->sent->pdata[fake->confirmed++];
    g_autofree char *id = g_strdup_printf("%u", fake->confirmed);

    sink->receipt(
        sink, &fake->chat,
        &(ChatReceipt){.token = sent->token, .fate = fate, .id = id, .time = fake->world.now});
}

const Sent *fake_next(Fake *fake)
{
    return fake->read < fake->sent->len ? fake->sent->pdata[fake->read++] : NULL;
}

const Sent *fake_last(Fake *fake)
{
    assert_true(fake->read < fake->sent->len);
    fake->read = fake->sent->len;
    return fake->sent->pdata[fake->read - 1];
}

static int refuse_commit(void *unused G_GNUC_UNUSED)
{
    return 1;
}

void fake_fill_disk(Fake *fake, gboolean full)
{
    sqlite3_commit_hook(fake->store->db, full ? refuse_commit : NULL, NULL);
}

void fake_arrive(Fake *fake, const char *place)
{
    ChatSink *sink = host_sink(fake->host);
    gboolean direct = *place == '@';
    g_autofree char *address = g_strconcat(place + 1, "@example.org", NULL);
    ChatUser person = {.identities = {place + 1}, .name = place + 1, .address = address};

    sink->arrived(sink, &fake->chat,
                  &(ChatPlace){.address = place, .direct = direct, .private = direct},
                  direct ? &person : NULL);
}
