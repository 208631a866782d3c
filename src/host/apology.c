#include "host/apology.h"

#include "host/sentences.h"

/* A place, from its command until a turn in which it had a part has been committed. */
typedef struct {
    Chat *chat;
    char *address;
    gboolean direct;
    gboolean has_asked;     /* In this turn. */
    gboolean is_being_paid; /* In this turn. */
    gboolean owed;
    char *id;      /* Of its latest command. */
    char *told_of; /* The id of the command that it was last told of. */
    char *token;   /* Of that apology. */
} Asker;

struct Apologies {
    World *world;
    GHashTable *askers; /* By account and address. */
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

Apologies *apologies_new(World *world)
{
    Apologies *apologies = g_new0(Apologies, 1);

    apologies->world = world;
    apologies->askers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, asker_free);
    return apologies;
}

void apologies_free(Apologies *apologies)
{
    g_hash_table_unref(apologies->askers);
    g_free(apologies);
}

void apologies_note_command(Apologies *apologies, Chat *chat, const Place *place, const char *id)
{
    g_autofree char *key = g_strconcat(chat->account, "\n", place->address, NULL);
    Asker *asker = g_hash_table_lookup(apologies->askers, key);

    if (asker == NULL) {
        asker = g_new(Asker, 1);
        *asker =
            (Asker){.chat = chat, .address = g_strdup(place->address), .direct = place->direct};
        g_hash_table_insert(apologies->askers, g_steal_pointer(&key), asker);
    }
    asker->has_asked = TRUE;
    g_free(asker->id);
    asker->id = g_strdup(id);
}

/* A network that brings a command again does so every few seconds, and one notice is enough. */
static gboolean needs_notice(const Asker *asker)
{
    return asker->has_asked && (asker->id == NULL || g_strcmp0(asker->id, asker->told_of) != 0);
}

void apologies_roll_back(Apologies *apologies, Chat *chat)
{
    g_autoptr(GArray) notices = g_array_new(FALSE, FALSE, sizeof(ChatNotice));
    g_autoptr(GPtrArray) askers = g_ptr_array_new();
    GHashTableIter iter;
    gpointer value;

    g_hash_table_iter_init(&iter, apologies->askers);
    while (g_hash_table_iter_next(&iter, NULL, &value)) {
        Asker *asker = value;
        if (asker->chat != chat || !needs_notice(asker))
            continue;
        g_free(asker->told_of);
        asker->told_of = g_strdup(asker->id);
        g_free(asker->token);
        asker->token = world_token(apologies->world);
        asker->owed = FALSE;

        ChatNotice notice = {.message = {.token = asker->token,
                                         .place = asker->address,
                                         .text = SAY_NOT_SAVED,
                                         .unsaved = TRUE}};
        g_array_append_val(notices, notice);
        g_ptr_array_add(askers, asker);
    }
    chat->ops->rollback(chat, (ChatNotice *)(void *)notices->data, notices->len);
    for (guint i = 0; i < askers->len; i++)
        ((Asker *)askers->pdata[i])->owed |= !g_array_index(notices, ChatNotice, i).sent;
}

void apologies_end_turn(Apologies *apologies, gboolean committed)
{
    GHashTableIter iter;
    gpointer value;

    g_hash_table_iter_init(&iter, apologies->askers);
    while (g_hash_table_iter_next(&iter, NULL, &value)) {
        Asker *asker = value;
        gboolean had_a_part = asker->has_asked || asker->is_being_paid;
        asker->has_asked = asker->is_being_paid = FALSE;
        if (committed && had_a_part)
            g_hash_table_iter_remove(&iter);
    }
}

static gboolean has_token(gpointer key G_GNUC_UNUSED, gpointer asker, gpointer token)
{
    return g_strcmp0(((Asker *)asker)->token, token) == 0;
}

void apologies_take_receipt(Apologies *apologies, const ChatReceipt *receipt)
{
    Asker *asker = g_hash_table_find(apologies->askers, has_token, (gpointer)receipt->token);

    if (asker != NULL)
        asker->owed = receipt->fate != CHAT_DELIVERED;
}

static gboolean is_due(gpointer key G_GNUC_UNUSED, gpointer value, gpointer data G_GNUC_UNUSED)
{
    const Asker *asker = value;

    return asker->owed && !asker->is_being_paid;
}

Place *apologies_next_owed(Apologies *apologies, Store *store)
{
    Asker *asker = g_hash_table_find(apologies->askers, is_due, NULL);

    if (asker == NULL)
        return NULL;
    asker->is_being_paid = TRUE;
    return store_place_find(store, asker->chat->account, asker->address, asker->direct);
}
