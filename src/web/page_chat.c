#include "web/page_chat.h"

#include "base/text.h"
#include "store/places.h"

#define BOT_NAME "utttd"

/* A message that waits for the commit. */
typedef struct {
    char *token;
    char *place;
    json_object *object;
} Prepared;

struct PageChat {
    Chat chat;
    Web *web;
    const PageChatOps *ops;
    GArray *prepared;
    char *asker; /* The place whose command is being answered, or NULL. */
    json_object *answers;
};

static void prepared_clear(gpointer data)
{
    Prepared *prepared = data;

    g_free(prepared->token);
    g_free(prepared->place);
    json_object_put(prepared->object);
}

static gboolean is_ready(Chat *chat G_GNUC_UNUSED, const char *place G_GNUC_UNUSED)
{
    return TRUE;
}

static void prepare(Chat *chat, const ChatMessage *message)
{
    g_autofree char *text = chat_message_text(message, FALSE);
    Prepared prepared = {g_strdup(message->token), g_strdup(message->place),
                         json_object_new_object()};

    json_set_text(prepared.object, "type", "message");
    json_set_text(prepared.object, "text", text);
    json_set_flag(prepared.object, "calls", message->mention != NULL);
    if (message->state != NULL)
        json_set(prepared.object, "state", json_tokener_parse(message->state));
    g_array_append_val(((PageChat *)chat)->prepared, prepared);
}

static void release(Chat *base)
{
    PageChat *chat = (PageChat *)base;
    ChatSink *sink = host_sink(chat->web->host);

    for (guint i = 0; i < chat->prepared->len; i++) {
        const Prepared *message = &g_array_index(chat->prepared, Prepared, i);
        if (g_strcmp0(message->place, chat->asker) == 0)
            json_object_array_add(chat->answers, json_object_get(message->object));
        else
            chat->ops->tell(chat->web, message->place, message->object);
        sink->receipt(sink, base,
                      &(ChatReceipt){.token = message->token, .time = core_now(chat->web->core)});
    }
    g_array_set_size(chat->prepared, 0);
}

/* The request that brought a command is told of the failure, so no notice is needed. */
static void roll_back(Chat *chat, ChatNotice *notices, guint count)
{
    g_array_set_size(((PageChat *)chat)->prepared, 0);
    for (guint i = 0; i < count; i++)
        notices[i].sent = TRUE;
}

static const char *own_name(Chat *chat G_GNUC_UNUSED, const char *place G_GNUC_UNUSED)
{
    return BOT_NAME;
}

/* These three find nobody, so no room or address can be reached from a page. */
static const char *name_of(Chat *chat G_GNUC_UNUSED, const char *place G_GNUC_UNUSED,
                           const char *identity G_GNUC_UNUSED)
{
    return NULL;
}

static void people(Chat *chat G_GNUC_UNUSED, const char *place G_GNUC_UNUSED,
                   const char *key G_GNUC_UNUSED, ChatVisitor *visit G_GNUC_UNUSED,
                   void *data G_GNUC_UNUSED)
{
}

static void by_address(Chat *chat G_GNUC_UNUSED, const char *text G_GNUC_UNUSED,
                       ChatVisitor *visit G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
}

static void close_chat(Chat *base)
{
    PageChat *chat = (PageChat *)base;

    chat->ops->close(chat->web);
    g_array_unref(chat->prepared);
    g_free(chat);
}

PageChat *page_chat_open(Web *web, const PageChatOps *ops)
{
    static const ChatOps chat_ops = {.ready = is_ready,
                                     .send = prepare,
                                     .commit = release,
                                     .rollback = roll_back,
                                     .own_name = own_name,
                                     .name_of = name_of,
                                     .people = people,
                                     .by_address = by_address,
                                     .free = close_chat};
    PageChat *chat = g_new(PageChat, 1);

    *chat = (PageChat){.chat = {.ops = &chat_ops,
                                .account = PAGE_ACCOUNT,
                                .traits = CHAT_IS_PAGE | CHAT_MONOSPACE},
                       .web = web,
                       .ops = ops,
                       .prepared = g_array_new(FALSE, FALSE, sizeof(Prepared))};
    g_array_set_clear_func(chat->prepared, prepared_clear);
    host_attach(web->host, &chat->chat);
    return chat;
}

Place *page_chat_place(const Visit *visit)
{
    Store *store = visit->web->core->store;
    const Session *session = visit->session;
    const char *language = visit->audience.language->code;
    Place *place = store_place_find(store, PAGE_ACCOUNT, session->identity, TRUE);

    if (place->player != session->player || g_strcmp0(place->language, language) != 0) {
        g_free(place->language);
        place->language = g_strdup(language);
        g_free(place->identity);
        place->identity = g_strdup(session->identity);
        place->player = session->player;
        place->erasing = FALSE;
        store_place_save(store, place);
    }
    return place;
}

/* The operator's allow list was applied when the sign-in link was given. */
IntakeVerdict page_chat_command(PageChat *chat, const Session *session, const char *text)
{
    g_autofree char *clean = text_clean(text);
    ChatEvent event = {
        .place = {.address = session->identity, .direct = TRUE, .private = TRUE, .admitted = TRUE},
        .sender = sign_in_user(session),
        .text = clean};

    chat->asker = g_strdup(session->identity);
    chat->answers = json_object_new_array();
    return host_take_event(chat->web->host, &chat->chat, &event);
}

json_object *page_chat_take_answers(PageChat *chat)
{
    g_clear_pointer(&chat->asker, g_free);
    return g_steal_pointer(&chat->answers);
}
