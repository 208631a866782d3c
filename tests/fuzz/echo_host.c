#include "echo_host.h"

#include <string.h>

#include "../unit/transcript.h"
#include "../unit/unit.h"
#include "base/text.h"
#include "fuzz.h"
#include "timers.h"

enum {
    LETTERS_MAX = 16,
    ROUNDS_MAX = 200,
};

typedef struct {
    char *place;
    char *thread;
    char *text;
    char *mention;
} Letter;

static struct {
    ChatSink sink;
    ChatState state;
    ChatContext context;
    GTree *stored;
    GQueue letters;
    char *kind;
    guint heard;
    guint sent;
    gboolean woken;
    gboolean failing;
    gboolean sending;
} host;

static void letter_free(gpointer data)
{
    Letter *letter = data;

    g_free(letter->place);
    g_free(letter->thread);
    g_free(letter->text);
    g_free(letter->mention);
    g_free(letter);
}

static void check_user(void *data G_GNUC_UNUSED, const ChatUser *user)
{
    REQUIRE(user->name != NULL && user->identities[CHAT_IDENTITIES_MAX] == NULL);
    REQUIRE_UTF8(user->name);
    REQUIRE_UTF8(user->address);
    for (const char *const *identity = user->identities; *identity != NULL; identity++)
        REQUIRE_UTF8(*identity);
}

static void check_event(const ChatEvent *event)
{
    const char *const labels[] = {
        event->place.address, event->place.room, event->thread,  event->id,
        event->handle,        event->edits,      event->reply_to};

    REQUIRE(event->place.address != NULL && event->time >= 0);
    REQUIRE(event->place.private || !event->place.direct);
    REQUIRE(event->place.room == NULL || event->place.direct);
    REQUIRE_CLEAN(event->text);
    REQUIRE(!event->is_reaction || (event->text != NULL && event->reply_to != NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++)
        REQUIRE_UTF8(labels[i]);
    check_user(NULL, &event->sender);
    for (guint i = 0; i < event->mention_count; i++)
        check_user(NULL, &event->mentions[i]);
}

/* What a command may ask while its event is being handed over. */
static void ask_about(Chat *chat, const ChatEvent *event)
{
    const char *place = event->place.address;
    const char *identity = event->sender.identities[0];
    const char *own_name = chat->ops->own_name(chat, place);
    g_autofree char *key = text_key(event->sender.name);

    REQUIRE(own_name != NULL);
    REQUIRE_UTF8(own_name);
    chat->ops->people(chat, place, NULL, check_user, NULL);
    chat->ops->people(chat, place, key, check_user, NULL);
    if (event->text != NULL)
        chat->ops->by_address(chat, event->text, check_user, NULL);
    if (identity != NULL)
        REQUIRE_UTF8(chat->ops->name_of(chat, place, identity));
    if (identity != NULL && chat->ops->whisper_place != NULL && !event->place.direct)
        g_free(chat->ops->whisper_place(chat, place, identity));
    if (identity != NULL)
        chat->ops->is_banned(chat, place, identity);
    REQUIRE_UTF8(chat->ops->silenced_by(chat, place));
    REQUIRE(chat_heard_until(chat, place, 1) >= 0);
}

static void on_event(ChatSink *sink G_GNUC_UNUSED, Chat *chat, const ChatEvent *event)
{
    check_event(event);
    ask_about(chat, event);
    host.heard++;
    host.woken = TRUE;
    if (host.letters.length == LETTERS_MAX)
        return;

    g_autofree char *name = text_inert(event->sender.name);
    Letter *letter = g_new(Letter, 1);
    *letter = (Letter){g_strdup(event->place.address), g_strdup(event->thread),
                       g_strconcat(name, " said ", event->text, NULL),
                       g_strdup(event->sender.identities[0])};
    g_queue_push_tail(&host.letters, letter);
}

static void on_arrived(ChatSink *sink G_GNUC_UNUSED, Chat *chat G_GNUC_UNUSED,
                       const ChatPlace *place, const ChatUser *person)
{
    REQUIRE(place->address != NULL && place->direct == (person != NULL));
    REQUIRE_UTF8(place->address);
    if (person != NULL)
        check_user(NULL, person);
    host.woken = TRUE;
}

static void on_turned_away(ChatSink *sink, Chat *chat, const ChatPlace *place,
                           const ChatUser *inviter, const char *room,
                           ChatTurnedAway why G_GNUC_UNUSED)
{
    REQUIRE(room != NULL && inviter != NULL);
    REQUIRE_UTF8(room);
    on_arrived(sink, chat, place, inviter);
}

static void on_shut_out(ChatSink *sink G_GNUC_UNUSED, Chat *chat G_GNUC_UNUSED,
                        const ChatUser *person, const char *lost, const char *room)
{
    REQUIRE(lost != NULL && !host.sending);
    REQUIRE_UTF8(room);
    check_user(NULL, person);
    host.woken = TRUE;
}

static void on_receipt(ChatSink *sink G_GNUC_UNUSED, Chat *chat G_GNUC_UNUSED,
                       const ChatReceipt *receipt)
{
    REQUIRE(receipt->token != NULL && !host.sending);
    REQUIRE_UTF8(receipt->token);
    REQUIRE_UTF8(receipt->id);
    REQUIRE_UTF8(receipt->picture_id);
    host.woken = TRUE;
}

static void on_wake(ChatSink *sink G_GNUC_UNUSED)
{
    host.woken = TRUE;
}

static gboolean allows(ChatSink *sink G_GNUC_UNUSED, const char *address)
{
    REQUIRE_UTF8(address);
    return address == NULL || strstr(address, "mallory") == NULL;
}

static char *state_get(ChatState *state G_GNUC_UNUSED, const char *account G_GNUC_UNUSED,
                       const char *key)
{
    return g_strdup(g_tree_lookup(host.stored, key));
}

static void state_put(ChatState *state G_GNUC_UNUSED, const char *account G_GNUC_UNUSED,
                      const char *key, const char *value)
{
    if (value != NULL)
        g_tree_replace(host.stored, g_strdup(key), g_strdup(value));
    else
        g_tree_remove(host.stored, key);
}

static GStrv state_list(ChatState *state G_GNUC_UNUSED, const char *account G_GNUC_UNUSED,
                        const char *prefix)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (GTreeNode *node = g_tree_lower_bound(host.stored, prefix);
         node != NULL && g_str_has_prefix(g_tree_node_key(node), prefix);
         node = g_tree_node_next(node))
        g_strv_builder_add(names, (char *)g_tree_node_key(node) + strlen(prefix));
    return g_strv_builder_end(names);
}

static int compare(gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED)
{
    return strcmp(a, b);
}

const ConfigSection *echo_host_configure(const ConfigSchema *schema, const char *text)
{
    static const ConfigSchema *schemas[2];
    g_autoptr(Scratch) folder = scratch_new();
    g_autofree char *path = g_build_filename(folder, "utttd.conf", NULL);

    schemas[0] = schema;
    REQUIRE(g_file_set_contents(path, text, -1, NULL));

    Config *config = config_read(path, schemas, FALSE);
    g_auto(GStrv) mistakes = config_mistakes(config);
    REQUIRE_OF(mistakes[0], mistakes[0] == NULL);
    return config_section(config, schema, 0);
}

const ChatContext *echo_host_start(void)
{
    memset(&host, 0, sizeof host);
    host.sink = (ChatSink){.event = on_event,
                           .arrived = on_arrived,
                           .turned_away = on_turned_away,
                           .shut_out = on_shut_out,
                           .receipt = on_receipt,
                           .wake = on_wake,
                           .allows = allows,
                           .room_use = fake_room_use};
    host.state = (ChatState){state_get, state_put, state_list};
    host.context = (ChatContext){&host.sink, &host.state, timers_start(), NULL};
    host.stored = g_tree_new_full(compare, NULL, g_free, g_free);
    host.kind = g_strdup("text");
    return &host.context;
}

void echo_host_stop(Chat *chat)
{
    chat->ops->free(chat);
    timers_stop();
    g_tree_unref(host.stored);
    g_queue_clear_full(&host.letters, letter_free);
    g_free(host.kind);
}

static void send_letter(Chat *chat, const Letter *letter)
{
    g_autofree char *token = g_strdup_printf("letter-%u", ++host.sent);
    g_autoptr(GBytes) png = g_bytes_new_static("png", 3);
    ChatPicture picture = {png, 1, 1, "a board", NULL};
    ChatMessage message = {.token = token,
                           .place = letter->place,
                           .thread = letter->thread,
                           .text = letter->text,
                           .mention = letter->mention,
                           .in_clear = strcmp(host.kind, "clear") == 0};

    if (strcmp(host.kind, "text") != 0 && !message.in_clear) {
        message.heading = "#1";
        message.figure = "X . O\n. <&>";
        message.inks = "R   b\n  ggg";
        message.monospace = TRUE;
        message.state = "{\"game\":1}";
    }
    if (strcmp(host.kind, "picture") == 0 && (chat->traits & CHAT_SHOWS_PICTURES))
        message.picture = &picture;
    if (strcmp(host.kind, "edit") == 0 && (chat->traits & CHAT_EDITS))
        message.replaces = message.replaces_token = "letter-1";
    host.sending = TRUE;
    chat->ops->send(chat, &message);
    host.sending = FALSE;
}

static void commit(Chat *chat)
{
    for (GList *link = host.letters.head, *next; link != NULL; link = next) {
        next = link->next;
        if (!chat->ops->ready(chat, ((Letter *)link->data)->place))
            continue;
        send_letter(chat, link->data);
        letter_free(link->data);
        g_queue_delete_link(&host.letters, link);
    }
    if (chat->ops->save != NULL)
        chat->ops->save(chat);
    gboolean failing = host.failing;
    host.failing = FALSE;
    if (failing)
        chat->ops->rollback(chat, NULL, 0);
    else
        chat->ops->commit(chat);
}

void echo_host_settle(Chat *chat)
{
    timers_wait(0);
    for (int rounds = 0; host.woken; rounds++) {
        REQUIRE(rounds < ROUNDS_MAX);
        host.woken = FALSE;
        commit(chat);
        timers_wait(0);
    }
}

gboolean echo_host_obey(Chat *chat, const char *line)
{
    const char *rest;

    if ((rest = fuzz_directive(line, "wait")) != NULL) {
        timers_wait(transcript_duration(rest));
    } else if ((rest = fuzz_directive(line, "step")) != NULL) {
        fake_world_step((FakeWorld *)host.context.world, *rest == '-' ? -40 * DAY : 40 * DAY);
    } else if (fuzz_directive(line, "hark") != NULL) {
        chat->ops->hark(chat, NULL);
    } else if (fuzz_directive(line, "fail") != NULL) {
        host.failing = TRUE;
    } else if ((rest = fuzz_directive(line, "send")) != NULL) {
        g_free(host.kind);
        host.kind = g_strdup(rest);
    } else if ((rest = fuzz_directive(line, "leave")) != NULL) {
        g_autofree char *name = text_clean(rest);
        chat->ops->leave(chat, NULL, name);
    } else {
        return FALSE;
    }
    return TRUE;
}

guint echo_host_heard(void)
{
    return host.heard;
}
