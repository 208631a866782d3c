#include "host/outbox/failure_notices.h"

#include "host/core/place_settings.h"
#include "host/outbox/outbox.h"
#include "store/places.h"

/* A place that has given a command, until a turn in which it had a part is committed. */
typedef struct {
    Chat *chat;
    char *address;
    gboolean direct;
    const Language *language;
    gboolean has_asked;    /* It gave a command in this turn. */
    gboolean untold;       /* A command of its was lost, and no notice got through. */
    gboolean is_caught_up; /* This turn has put a late notice for it in the outbox. */
    char *id;              /* The id of its latest command. */
    char *told_of;         /* The id of the command that its last notice was about. */
    char *token;           /* The token of that notice. */
} Asker;

struct FailureNotices {
    World *world;
    GHashTable *askers; /* By account and address. */
    GHashTable *lost;   /* The same keys, of all that have lost a command in this failure. */
};

static void asker_free(gpointer data)
{
    Asker *asker = data;

    g_free(asker->address);
    g_free(asker->id);
    g_free(asker->told_of);
    g_free(asker->token);
    g_free(asker);
}

FailureNotices *failure_notices_new(World *world)
{
    FailureNotices *notices = g_new0(FailureNotices, 1);

    notices->world = world;
    notices->askers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, asker_free);
    notices->lost = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return notices;
}

void failure_notices_free(FailureNotices *notices)
{
    g_hash_table_unref(notices->askers);
    g_hash_table_unref(notices->lost);
    g_free(notices);
}

void failure_notices_expect(FailureNotices *notices, Chat *chat, const Place *place,
                            const Language *language, const char *id)
{
    g_autofree char *key = g_strconcat(chat->account, "\n", place->address, NULL);
    Asker *asker = g_hash_table_lookup(notices->askers, key);

    if (asker == NULL) {
        asker = g_new(Asker, 1);
        *asker =
            (Asker){.chat = chat, .address = g_strdup(place->address), .direct = place->direct};
        g_hash_table_insert(notices->askers, g_steal_pointer(&key), asker);
    }
    asker->language = language;
    asker->has_asked = TRUE;
    g_free(asker->id);
    asker->id = g_strdup(id);
}

/* A network that brings a command again does so every few seconds, and one notice is enough. */
static gboolean needs_notice(const Asker *asker)
{
    return asker->has_asked && (asker->id == NULL || g_strcmp0(asker->id, asker->told_of) != 0);
}

void failure_notices_roll_back(FailureNotices *notices, Chat *chat)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(ChatNotice));
    g_autoptr(GPtrArray) askers = g_ptr_array_new();
    GHashTableIter iter;
    gpointer value;

    g_hash_table_iter_init(&iter, notices->askers);
    while (g_hash_table_iter_next(&iter, NULL, &value)) {
        Asker *asker = value;
        if (asker->chat != chat || !needs_notice(asker))
            continue;
        g_free(asker->told_of);
        asker->told_of = g_strdup(asker->id);
        g_free(asker->token);
        asker->token = world_token(notices->world);
        asker->untold = FALSE;

        const char *text = lang_pattern((Audience){.language = asker->language}, SAY_NOT_SAVED);
        ChatNotice notice = {
            .message = {
                .token = asker->token, .place = asker->address, .text = text, .unsaved = TRUE}};
        g_array_append_val(list, notice);
        g_ptr_array_add(askers, asker);
    }
    chat->ops->rollback(chat, (ChatNotice *)(void *)list->data, list->len);
    for (guint i = 0; i < askers->len; i++)
        ((Asker *)askers->pdata[i])->untold |= !g_array_index(list, ChatNotice, i).sent;
}

void failure_notices_end_turn(FailureNotices *notices, gboolean committed)
{
    GHashTableIter iter;
    gpointer key, value;

    g_hash_table_iter_init(&iter, notices->askers);
    while (g_hash_table_iter_next(&iter, &key, &value)) {
        Asker *asker = value;
        gboolean had_a_part = asker->has_asked || asker->is_caught_up;

        if (!committed && asker->has_asked)
            g_hash_table_add(notices->lost, g_strdup(key));
        asker->has_asked = asker->is_caught_up = FALSE;
        if (committed && had_a_part)
            g_hash_table_iter_remove(&iter);
    }
}

static gboolean has_token(gpointer key G_GNUC_UNUSED, gpointer asker, gpointer token)
{
    return g_strcmp0(((Asker *)asker)->token, token) == 0;
}

void failure_notices_take_receipt(FailureNotices *notices, const ChatReceipt *receipt)
{
    Asker *asker = g_hash_table_find(notices->askers, has_token, (gpointer)receipt->token);

    if (asker != NULL)
        asker->untold = receipt->fate != CHAT_DELIVERED;
}

static gboolean is_due(gpointer key G_GNUC_UNUSED, gpointer value, gpointer data G_GNUC_UNUSED)
{
    const Asker *asker = value;

    return asker->untold && !asker->is_caught_up;
}

void failure_notices_catch_up(Core *core)
{
    for (Asker *asker; (asker = g_hash_table_find(core->failure_notices->askers, is_due, NULL));) {
        g_autoptr(Place) place =
            store_place_find(core->store, asker->chat->account, asker->address, asker->direct);
        g_auto(Message) message = {.text =
                                       lang_text(place_audience(core, place), SAY_WAS_NOT_SAVED)};

        asker->is_caught_up = TRUE;
        if (place->id == 0)
            store_place_save(core->store, place);
        outbox_post(core->outbox, place, &message);
    }
}

GPtrArray *failure_notices_take_places(Core *core)
{
    GPtrArray *places = g_ptr_array_new_with_free_func((GDestroyNotify)place_free);
    GHashTableIter iter;
    gpointer key;

    g_hash_table_iter_init(&iter, core->failure_notices->lost);
    while (g_hash_table_iter_next(&iter, &key, NULL)) {
        g_auto(GStrv) parts = g_strsplit(key, "\n", 2);
        g_ptr_array_add(places, store_place_find(core->store, parts[0], parts[1], FALSE));
        g_hash_table_iter_remove(&iter);
    }
    return places;
}
