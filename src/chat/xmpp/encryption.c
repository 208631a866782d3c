#include "chat/xmpp/encryption.h"

#include "base/log.h"
#include "chat/xmpp/places.h"
#include "chat/xmpp/quotes.h"

#define KEY_PREFIX "encrypted:"

Decrypted encryption_open(Account *account, Stanza *message, const char *jid, gboolean vouched)
{
    Stanza *encrypted = stanza_child(message, "encrypted", NS_OMEMO);
    Decrypted decrypted = {.is_omemo = encrypted != NULL,
                           .why = account->omemo != NULL ? CHAT_CIPHER_OTHER : CHAT_CIPHER_UNKNOWN};

    if (encrypted == NULL || account->omemo == NULL || jid == NULL)
        return decrypted;

    OmemoOpening opening = omemo_open(account->omemo, encrypted, jid, vouched, &decrypted.text);
    decrypted.is_empty = opening == OMEMO_NOTHING;
    decrypted.why = opening == OMEMO_NOT_FOR_US ? CHAT_KEY_MISSING : CHAT_DAMAGED;
    return decrypted;
}

void decrypted_clear(Decrypted *decrypted)
{
    g_free(decrypted->text);
}

gboolean encryption_is_on(const Account *account, const char *place)
{
    Destination to = place_resolve(account, place);

    if (to.kind == PLACE_ROOM && (to.room == NULL || !to.room->can_encrypt))
        return FALSE;

    g_autofree char *stored = account_state_get(&account->state, KEY_PREFIX, place);
    /* Until the person has whispered, whispers are encrypted if their room is. */
    g_autofree char *room = stored == NULL && to.kind == PLACE_WHISPER && to.room != NULL
                                ? place_of_room(to.room)
                                : NULL;
    return room != NULL ? encryption_is_on(account, room) : g_strcmp0(stored, "yes") == 0;
}

gboolean encryption_was_on(const Account *account, const char *place)
{
    g_autofree char *stored = account_state_get(&account->state, KEY_PREFIX, place);

    return g_strcmp0(stored, "yes") == 0;
}

static void remember(Account *account, const char *place, const char *value)
{
    account_state_put(&account->state, KEY_PREFIX, place, value);
    if (g_strcmp0(value, "yes") != 0)
        quotes_forget(account, place);
    chat_wake(&account->context);
}

static void set(Account *account, const char *place, gboolean encrypted)
{
    /* With nothing stored, a whisper would change whenever its room does. */
    const char *clear = place_resolve(account, place).kind == PLACE_WHISPER ? "no" : NULL;
    const char *value = encrypted ? "yes" : clear;
    g_autofree char *stored = account_state_get(&account->state, KEY_PREFIX, place);

    if (g_strcmp0(stored, value) != 0)
        remember(account, place, value);
}

void encryption_turn_on(Account *account, const char *place)
{
    set(account, place, TRUE);
}

void encryption_note(Account *account, const ChatEvent *event, const Decrypted *decrypted)
{
    const char *place = event->place.address;

    if (event->place.direct) {
        if (event->text != NULL)
            set(account, place, decrypted->text != NULL);
    } else if (decrypted->is_omemo && account->omemo != NULL &&
               place_resolve(account, place).room->can_encrypt) {
        set(account, place, TRUE);
    }
}

void encryption_forget(Chat *chat, const char *place)
{
    Account *account = (Account *)chat;

    account_state_put(&account->state, KEY_PREFIX, place, NULL);
    quotes_forget(account, place);
}

void encryption_review(Room *room)
{
    g_autofree char *place = place_of_room(room);
    g_autofree char *stored = account_state_get(&room->account->state, KEY_PREFIX, place);

    if (room->can_encrypt && room->account->omemo != NULL)
        members_are_known(room);
    if (room->can_encrypt || stored == NULL)
        return;
    log_info("[%s] %s is now open or anonymous, so it is no longer encrypted",
             room->account->options.title, room->jid);
    remember(room->account, place, NULL);
}

/* Borrowed JIDs, in an array that is to be freed. */
static GPtrArray *readers_of(const Destination *to)
{
    if (to->kind == PLACE_ROOM)
        return members_list(to->room);

    GPtrArray *jids = g_ptr_array_new();
    const char *jid =
        to->kind == PLACE_DIRECT ? to->person : occupants_by_identity(to->room, to->person)->jid;
    if (jid != NULL)
        g_ptr_array_add(jids, (gpointer)jid);
    return jids;
}

gboolean encryption_is_ready(Account *account, const char *place)
{
    Destination to = place_resolve(account, place);
    gboolean ready = TRUE;

    if (account->omemo == NULL)
        return TRUE;
    if (to.kind == PLACE_ROOM && !members_are_known(to.room))
        return FALSE;

    g_autoptr(GPtrArray) jids = readers_of(&to);
    for (guint i = 0; i < jids->len; i++)
        ready &= omemo_reach(account->omemo, jids->pdata[i]);
    return ready;
}

gboolean encryption_seal(Account *account, const char *place, const char *text, GString *out)
{
    Destination to = place_resolve(account, place);
    g_autoptr(GPtrArray) jids = readers_of(&to);

    if (account->omemo == NULL || !omemo_seal(account->omemo, jids, text, out)) {
        log_warning("[%s] %s: dropped a message that must be encrypted: %s", account->options.title,
                    to.room != NULL ? to.room->jid : to.person,
                    account->omemo == NULL ? "the bot has no OMEMO; give it back, or have the "
                                             "room's owner open it for a moment"
                                           : "there is no usable device there, or more than 800");
        return FALSE;
    }
    g_string_append(out, "<encryption xmlns='" NS_EME "' namespace='" NS_OMEMO "'/>"
                         "<body>This message is encrypted with OMEMO.</body>");
    return TRUE;
}
