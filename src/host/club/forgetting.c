#include "host/club/forgetting.h"

#include <string.h>

#include "base/text.h"
#include "host/club/referee.h"
#include "host/club/tournaments.h"
#include "host/core/accounts.h"
#include "host/core/place_settings.h"
#include "host/outbox/drawing.h"
#include "host/voice/say.h"
#include "store/erasure.h"
#include "store/games.h"
#include "store/outbox.h"
#include "store/places.h"
#include "store/players.h"

/* For how long an address is kept for the sake of a goodbye that does not get through. */
#define GOODBYE_LIFE (10 * MINUTE)

#define NAME_CHARACTER "[\\p{L}\\p{N}_-]"

/* What was known of someone just before their rows were erased. */
typedef struct {
    int64_t player;
    int64_t asked_in; /* A place. */
    GStrv identities;
    GPtrArray *names; /* Each GRegex matches one of their names or addresses. */
    GArray *messages; /* The ids of those that may have one. */
} Forgotten;

void forgetting_free(gpointer data)
{
    Forgotten *forgotten = data;

    g_strfreev(forgotten->identities);
    g_ptr_array_unref(forgotten->names);
    g_array_unref(forgotten->messages);
    g_free(forgotten);
}

/* A name such as "X" or "40" tells nothing of a person, and is also a word of the game. */
static gboolean is_telling(const char *name)
{
    return g_utf8_validate(name, -1, NULL) && strlen(name) > 1 &&
           !g_ascii_string_to_unsigned(name, 10, 0, 99, NULL, NULL);
}

static int longest_first(gconstpointer a, gconstpointer b)
{
    return (int)strlen(g_regex_get_pattern(*(GRegex *const *)b)) -
           (int)strlen(g_regex_get_pattern(*(GRegex *const *)a));
}

/* A pattern for each name, in each form that a sentence or an exported game gives it. The longest
 * come first, since an address may begin with a name. */
static GPtrArray *patterns_of(const GPtrArray *names)
{
    GPtrArray *patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    g_autoptr(GHashTable) forms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter iterator;

    for (guint i = 0; i < names->len; i++) {
        if (!is_telling(names->pdata[i]))
            continue;
        g_hash_table_add(forms, g_strdup(names->pdata[i]));
        g_hash_table_add(forms, text_inert(names->pdata[i]));
        g_hash_table_add(forms, g_uri_escape_string(names->pdata[i], NULL, FALSE));
    }
    g_hash_table_iter_init(&iterator, forms);
    for (gpointer form; g_hash_table_iter_next(&iterator, &form, NULL);) {
        g_autofree char *literal = g_regex_escape_string(form, -1);
        g_autofree char *word =
            g_strconcat("(?<!" NAME_CHARACTER ")", literal, "(?!" NAME_CHARACTER ")", NULL);
        /* This fails only for a name that is far longer than any that is shown. */
        GRegex *pattern = g_regex_new(word, G_REGEX_CASELESS, 0, NULL);
        if (pattern != NULL)
            g_ptr_array_add(patterns, pattern);
    }
    g_ptr_array_sort(patterns, longest_first);
    return patterns;
}

void forgetting_leave_games(Core *core, int64_t player)
{
    g_autoptr(GPtrArray) games = store_games_of_player(core->store, player);

    for (guint i = 0; i < games->len; i++) {
        Game *game = games->pdata[i];
        if (game->tournament != 0) {
            referee_withdraw(core, game, game_side_of(game, player));
        } else if (record_both_moved(&game->record)) {
            referee_resign(core, game, player);
        } else {
            referee_call_off(core, game, ENDING_CANCELLED);
            say_to_followers(core, game, SAY_CANCELLED, .game = game->id);
        }
    }
    tournaments_leave_all(core, player);
}

void forgetting_begin(Core *core, int64_t player, const ChatUser *user, int64_t place)
{
    g_autoptr(GPtrArray) names = store_names_of_player(core->store, player);
    Forgotten *forgotten = g_new(Forgotten, 1);

    *forgotten = (Forgotten){
        .player = player,
        .asked_in = place,
        .identities = store_player_identities(core->store, player),
        .messages = store_messages_near_player(core->store, player, place),
    };
    g_ptr_array_add(names, g_strdup(user->name));
    /* An identity is the name of its network, a colon, and the person's address there. */
    for (char **identity = forgotten->identities; *identity != NULL; identity++) {
        const char *colon = strchr(*identity, ':');
        g_ptr_array_add(names, g_strdup(colon != NULL ? colon + 1 : *identity));
    }
    forgotten->names = patterns_of(names);
    g_queue_push_tail(&core->forgotten, forgotten);
    store_erase_player(core->store, player);
    core->is_erasing = TRUE;
}

static gboolean has_name(const Forgotten *forgotten, const char *text)
{
    for (guint i = 0; text != NULL && i < forgotten->names->len; i++) {
        if (g_regex_match(forgotten->names->pdata[i], text, 0, NULL))
            return TRUE;
    }
    return FALSE;
}

static gboolean rename_in_text(const Forgotten *forgotten, char **text, const char *former)
{
    if (!has_name(forgotten, *text))
        return FALSE;
    for (guint i = 0; i < forgotten->names->len; i++) {
        g_autofree char *old = *text;
        *text = g_regex_replace_literal(forgotten->names->pdata[i], old, -1, 0, former, 0, NULL);
    }
    return TRUE;
}

static gboolean rename_in_drawing(const Forgotten *forgotten, GBytes **drawing, const char *former)
{
    g_auto(GStrv) words = *drawing != NULL ? drawing_words(*drawing) : NULL;
    gboolean is_named = FALSE;

    for (char **word = words; word != NULL && *word != NULL; word++)
        is_named |= rename_in_text(forgotten, word, former);
    if (is_named) {
        g_autoptr(GBytes) old = *drawing;
        *drawing = drawing_with_words(old, words);
    }
    return is_named;
}

/* Returns whether that changed the message. */
static gboolean take_out(const Forgotten *forgotten, Message *message, const char *former)
{
    gboolean is_mentioned =
        message->mention != NULL &&
        g_strv_contains((const char *const *)forgotten->identities, message->mention);
    gboolean is_in_state =
        has_name(forgotten, message->state) || has_name(forgotten, message->standings);
    gboolean changed = is_mentioned || is_in_state;

    if (is_mentioned)
        g_clear_pointer(&message->mention, g_free);
    if (is_in_state) {
        g_clear_pointer(&message->state, g_free);
        g_clear_pointer(&message->standings, g_free);
    }
    changed |= rename_in_text(forgotten, &message->heading, former);
    changed |= rename_in_text(forgotten, &message->text, former);
    changed |= rename_in_drawing(forgotten, &message->drawing, former);
    return changed;
}

/* Whether the message is their own talk, or is for another direct chat of theirs. */
static gboolean is_theirs(const Forgotten *forgotten, const Message *message, const Place *place)
{
    return message->speaker == forgotten->player ||
           (message->speaker == SPEAKER_UNKNOWN && has_name(forgotten, message->text)) ||
           (place->erasing && place->id != forgotten->asked_in);
}

static void edit_message(Core *core, const Forgotten *forgotten, int64_t id)
{
    g_auto(Message) message = {0};
    g_autoptr(Place) place = store_outbox_get(core->store, id, &message)
                                 ? store_place_get(core->store, message.place)
                                 : NULL;

    if (place == NULL || is_theirs(forgotten, &message, place)) {
        store_outbox_drop(core->store, id);
        return;
    }

    g_autofree char *former = lang_text(place_audience(core, place), SAY_FORMER_PLAYER);
    if (take_out(forgotten, &message, former)) {
        store_outbox_drop(core->store, id);
        store_outbox_add(core->store, &message);
    }
}

static void tell_networks(Core *core, const char *identity)
{
    for (guint i = 0; i < core->chats->len; i++) {
        Chat *chat = core->chats->pdata[i];
        if (chat->ops->forget_person != NULL)
            chat->ops->forget_person(chat, identity);
    }
}

void forgetting_finish(Core *core)
{
    if (g_queue_is_empty(&core->forgotten))
        return;
    for (Forgotten *forgotten; (forgotten = g_queue_pop_head(&core->forgotten)) != NULL;) {
        for (guint i = 0; i < forgotten->messages->len; i++)
            edit_message(core, forgotten, g_array_index(forgotten->messages, int64_t, i));
        for (char **identity = forgotten->identities; *identity != NULL; identity++)
            tell_networks(core, *identity);
        forgetting_free(forgotten);
    }
    core->is_erasing = forgetting_erase_places(core);
}

static void erase_place(Core *core, int64_t id)
{
    g_autoptr(Place) place = store_place_get(core->store, id);
    Chat *chat = place != NULL ? accounts_find(core, place->account) : NULL;

    if (chat != NULL && chat->ops->forget_place != NULL)
        chat->ops->forget_place(chat, place->address);
    store_erase_place(core->store, id);
}

gboolean forgetting_erase_places(Core *core)
{
    g_autoptr(GArray) ids = store_places_to_erase(core->store);

    for (guint i = 0; i < ids->len; i++) {
        int64_t id = g_array_index(ids, int64_t, i);
        if (core_now(core) - store_outbox_latest_time(core->store, id) > GOODBYE_LIFE)
            erase_place(core, id);
    }
    /* Even if all were erased, since the commit may fail. */
    return ids->len > 0;
}
