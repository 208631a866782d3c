#include "fake_network.h"

#include <json.h>
#include <string.h>

#include "fuzz.h"

#define REALM "everywhere"

enum {
    /* Servers take 64 kB, of which escaping and encryption need the rest. */
    MESSAGE_BYTES_MAX = 16384
};

char fake_network_code[];

static void visit_person(const Chat *chat, const char *who, ChatVisitor *visit, void *data)
{
    g_autofree char *name = g_strndup(who, strcspn(who, "~=?"));
    g_autofree char *identity = g_strconcat(chat->account, ":", who, NULL);
    g_autofree char *address = g_strconcat(name, "@example.org", NULL);
    gboolean whispers = chat->ops->whisper_place != NULL;

    visit(data, &(ChatUser){.identities = {strchr(who, '?') == NULL ? identity : NULL},
                            .name = name,
                            .address = strcmp(name, who) == 0 ? address : NULL,
                            .fleeting = whispers && strchr(who, '~') != NULL});
}

static gboolean is_ready(Chat *chat, const char *place G_GNUC_UNUSED)
{
    return !((Network *)chat)->stuck && !((Network *)chat)->offline;
}

static void check_message(const Chat *chat, const ChatMessage *message)
{
    g_autofree char *text = chat_message_text(message, TRUE);

    REQUIRE(message->token != NULL && message->place != NULL);
    REQUIRE_CLEAN(text);
    REQUIRE_OF(text, *text != '\0' && strlen(text) <= MESSAGE_BYTES_MAX);
    REQUIRE(message->inks == NULL || strlen(message->inks) == strlen(message->figure));
    REQUIRE(message->replaces == NULL || (chat->traits & CHAT_EDITS));
    if (message->picture != NULL) {
        REQUIRE(chat->traits & CHAT_SHOWS_PICTURES);
        REQUIRE_CLEAN(message->picture->description);
        REQUIRE_CLEAN(message->picture->text);
    }
    if (message->state != NULL) {
        json_object *state = json_tokener_parse(message->state);
        REQUIRE_CLEAN(message->state);
        REQUIRE_OF(message->state, json_object_is_type(state, json_type_object));
        json_object_put(state);
    }
}

static void send_message(Chat *chat, const ChatMessage *message)
{
    const char *last = message->text != NULL ? strrchr(message->text, ' ') : NULL;

    check_message(chat, message);
    if (((Network *)chat)->overhear != NULL) {
        g_autofree char *text = chat_message_text(message, FALSE);
        ((Network *)chat)->overhear(text);
    }
    g_ptr_array_add(((Network *)chat)->tokens, g_strdup(message->token));
    if (last != NULL && strlen(last) == sizeof fake_network_code && last[5] == '-' &&
        g_str_is_ascii(last))
        g_strlcpy(fake_network_code, last + 1, sizeof fake_network_code);
}

static void release(Chat *chat)
{
    Network *network = (Network *)chat;

    while (network->tokens->len > 0) {
        g_autofree char *token = g_ptr_array_steal_index(network->tokens, 0);
        g_autofree char *id = g_strdup_printf("%u", ++network->delivered);
        ChatReceipt receipt = {.token = token,
                               .fate = network->fate,
                               .id = id,
                               .time = network->world->now(network->world)};
        network->fate = CHAT_DELIVERED;
        network->sink->receipt(network->sink, chat, &receipt);
    }
}

static void roll_back(Chat *chat, ChatNotice *notices, guint count)
{
    g_ptr_array_set_size(((Network *)chat)->tokens, 0);
    chat_prepare_notices(chat, notices, count);
    release(chat);
}

static int64_t heard_until(Chat *chat, const char *place G_GNUC_UNUSED)
{
    const Network *network = (Network *)chat;

    return network->offline ? 0 : network->world->now(network->world);
}

static const char *own_name(Chat *chat G_GNUC_UNUSED, const char *place G_GNUC_UNUSED)
{
    return "ultra";
}

static const char *name_of(Chat *chat G_GNUC_UNUSED, const char *place G_GNUC_UNUSED,
                           const char *identity)
{
    return g_str_has_suffix(identity, ":bob") ? "bob" : NULL;
}

static void people(Chat *chat, const char *place, const char *key G_GNUC_UNUSED, ChatVisitor *visit,
                   void *data)
{
    static const char *const present[] = {"alice", "bob",   "carol", "dave",
                                          "eve~1", "eve=2", "fay?"};

    for (gsize i = 0; i < G_N_ELEMENTS(present) && *place != '@'; i++)
        visit_person(chat, present[i], visit, data);
}

static void by_address(Chat *chat, const char *text, ChatVisitor *visit, void *data)
{
    g_autofree char *name = g_strndup(text, strcspn(text, "@~=?"));

    if (g_str_has_suffix(text, "@example.org"))
        visit_person(chat, name, visit, data);
}

static char *whisper_place(Chat *chat, const char *room, const char *identity)
{
    const char *who = identity + strcspn(identity, ":") + 1;

    return chat->realm != NULL ? g_strconcat("@", who, NULL) : g_strconcat(room, "/", who, NULL);
}

static ChatLeaving leave(Chat *chat G_GNUC_UNUSED, const char *place, const char *name)
{
    return place != NULL               ? CHAT_LEFT
           : strcmp(name, "room") == 0 ? CHAT_LEFT_FOR_NOW
                                       : CHAT_WAS_NOT_THERE;
}

static void detach(Chat *chat)
{
    g_ptr_array_unref(((Network *)chat)->tokens);
}

#define COMMON_OPS \
    .ready = is_ready, .send = send_message, .commit = release, .rollback = roll_back, \
    .heard_until = heard_until, .own_name = own_name, .name_of = name_of, .people = people, \
    .by_address = by_address, .leave = leave, .free = detach

Network fake_network(int kind, World *world)
{
    static const ChatOps plain = {COMMON_OPS};
    static const ChatOps whispering = {COMMON_OPS, .whisper_place = whisper_place};
    static const Chat chats[NETWORKS] = {
        {&whispering, "xmpp",
         CHAT_PINGS_BY_NAME | CHAT_STATE_IS_DEAR | CHAT_KNOWS_PRESENCE | CHAT_SHOWS_PICTURES |
             CHAT_EDITS,
         NULL},
        {&plain, "matrix",
         CHAT_HAS_NAMESAKES | CHAT_SHOWS_PICTURES | CHAT_EDITS | CHAT_EDITS_PICTURES, NULL},
        {&whispering, "irc",
         CHAT_PINGS_BY_NAME | CHAT_KNOWS_PRESENCE | CHAT_COUNTS_LINES | CHAT_SHOWS_INKS |
             CHAT_TEXT_ONLY,
         REALM},
    };

    return (Network){
        .chat = chats[kind], .world = world, .tokens = g_ptr_array_new_with_free_func(g_free)};
}

typedef struct {
    Network *network;
    ChatEvent event;
} Delivery;

static void deliver_from(void *data, const ChatUser *sender)
{
    Delivery *delivery = data;
    Network *network = delivery->network;

    delivery->event.sender = *sender;
    network->sink->event(network->sink, &network->chat, &delivery->event);
}

void fake_network_deliver(Network *network, const char *who, const char *place, ChatEvent event)
{
    const Chat *chat = &network->chat;
    const char *slash = chat->ops->whisper_place != NULL ? strchr(place, '/') : NULL;
    g_autofree char *room = slash != NULL ? g_strndup(place, (gsize)(slash - place)) : NULL;
    gboolean direct = *place == '@' || room != NULL;

    event.place = (ChatPlace){.address = place,
                              .direct = direct,
                              .private = direct || g_str_has_prefix(place, "secret"),
                              .admitted = *place != '@',
                              .anonymous = g_str_has_prefix(place, "masked"),
                              .room = direct && chat->realm != NULL ? chat->realm : room};
    visit_person(chat, who, deliver_from, &(Delivery){network, event});
}
