/* The commands about who a player is: link, forget and name. */
#include "base/lookalikes.h"
#include "base/text.h"
#include "host/club/forgetting.h"
#include "host/command/handlers.h"
#include "host/command/pick_game.h"
#include "host/command/pick_person.h"
#include "host/core/codes.h"
#include "host/core/players.h"
#include "host/voice/names.h"
#include "host/voice/say.h"
#include "store/games.h"
#include "store/places.h"
#include "store/players.h"

enum {
    CODE_MINUTES = 10,
    ACCOUNTS_NAMED = 5,
    CONFIRM_MINUTES = 5,
};

/* The code is to be sent from the other account, in whose chat the prefix is the usual one. */
static void give_code(Request *request)
{
    Core *core = request->core;
    g_autofree char *code = code_new(core->world);
    g_autofree char *hash = code_hash(code);

    store_player_set_link_code(core->store, request->player, hash,
                               core_now(core) + CODE_MINUTES * MINUTE);
    say(core, request->place, NULL, SAY_LINK_CODE, .count = CODE_MINUTES,
        .direct_prefix = core->settings->prefix, .code = code);
}

/* Lists the accounts behind direct places by their identities, which show the network, and which
 * nobody can choose as they can a name. To be freed. */
static char *name_accounts(Audience audience, const GPtrArray *places)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(Prose) list = prose_new(audience);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (place->identity == NULL || !g_hash_table_add(seen, place->identity) ||
            g_hash_table_size(seen) > ACCOUNTS_NAMED)
            continue;

        g_autofree char *account = text_inert(place->identity);
        prose_add_text(&list, ", ", account);
    }
    if (g_hash_table_size(seen) <= ACCOUNTS_NAMED)
        return prose_take(&list);
    return lang_text(audience, SAY_LIST_AND_MORE, .list = list.text->str,
                     .count = g_hash_table_size(seen) - ACCOUNTS_NAMED);
}

/* Either side may have been tricked, so every chat of both hears who the other is. */
static void join(Request *request, int64_t owner)
{
    Core *core = request->core;
    g_autoptr(GPtrArray) givers = store_places_of_player(core->store, owner);
    g_autoptr(GPtrArray) takers = store_places_of_player(core->store, request->player);
    g_autofree char *giver = name_accounts(request_audience(request), givers);
    g_autofree char *taker = name_accounts(request_audience(request), takers);

    store_player_set_link_code(core->store, owner, NULL, 0);
    store_player_merge(core->store, owner, request->player);
    request->player = request->place->player = owner;
    for (guint i = 0; i < givers->len; i++) {
        const Place *place = givers->pdata[i];
        say(core, place, place->identity, SAY_LINK_USED, .list = taker);
    }
    for (guint i = 0; i < takers->len; i++) {
        const Place *place = takers->pdata[i];
        if (place->id != request->place->id)
            say(core, place, place->identity, SAY_LINKED_ELSEWHERE, .list = giver);
    }
    request_reply(request, SAY_LINKED, .list = giver);
}

static void redeem(Request *request, int64_t owner)
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->core->store, owner);

    pick_filter(games, pick_is_senders, request);
    if (owner == 0)
        request_refuse(request,
                       code_is_shaped(request->line->arguments) ? SAY_LINK_WRONG : SAY_LINK_HOW);
    else if (owner == request->player)
        request_refuse(request, SAY_LINK_SAME);
    else if (games->len > 0)
        request_refuse(request, SAY_LINK_OPPONENTS, .game = ((Game *)games->pdata[0])->id);
    else
        join(request, owner);
}

void command_link(Request *request)
{
    Core *core = request->core;
    g_autofree char *hash = code_hash(request->line->arguments);
    int64_t owner = store_player_by_link_code(core->store, hash, core_now(core));

    if (!request->place->direct) {
        /* A code that was said aloud is spent, or whoever read it could become its owner. */
        if (owner != 0)
            store_player_set_link_code(core->store, owner, NULL, 0);
        Sentence advice =
            request->event->sender.relayed ? SAY_NOT_THROUGH_A_BRIDGE : SAY_LINK_IN_PRIVATE;
        request_refuse(request, owner != 0 ? SAY_LINK_EXPOSED : advice);
    } else if (request->event->sender.fleeting) {
        request_refuse(request, request->chat->realm != NULL ? SAY_LINK_LOG_IN : SAY_LINK_FLEETING);
    } else if (*request->line->arguments == '\0') {
        give_code(request);
    } else {
        redeem(request, owner);
    }
}

void command_forget(Request *request)
{
    Core *core = request->core;
    const char *word = request->line->arguments;
    gboolean confirms = g_ascii_strcasecmp(word, "yes") == 0;

    /* "forget no" and "forget it" take the question back. */
    if (!confirms && *word != '\0' && g_ascii_strcasecmp(word, "me") != 0) {
        store_player_set_forget_due(core->store, request->player, 0);
        request_reply(request, SAY_NOT_FORGOTTEN);
    } else if (!confirms ||
               store_player_forget_due(core->store, request->player) < core_now(core)) {
        store_player_set_forget_due(core->store, request->player,
                                    core_now(core) + CONFIRM_MINUTES * MINUTE);
        request_reply(request, SAY_CONFIRM_FORGET, .count = CONFIRM_MINUTES);
    } else {
        forgetting_leave_games(core, request->player);
        request_reply(request, SAY_FORGOTTEN);
        forgetting_begin(core, request->player, &request->event->sender, request->place->id);
        request->player = 0;
    }
}

/* Whether the bot itself writes these words where a name would stand, in any language. */
static gboolean is_reserved(const char *name)
{
    static const Sentence reserved[] = {SAY_FORMER_PLAYER, SAY_ANYONE,  SAY_CODE_HOLDER,
                                        SAY_PEOPLE,        SAY_THE_BOT, SAY_EVERYONE};

    for (gsize i = 0; i < G_N_ELEMENTS(reserved); i++) {
        for (const Language *language = languages; language->code != NULL; language++) {
            if (looks_alike(name, lang_pattern((Audience){.language = language}, reserved[i])))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_taken(const Request *request, const char *name)
{
    return person_could_be_mistaken(request, name) ||
           store_name_is_taken(request->core->store, name, request->player);
}

static void tell_name(Request *request)
{
    g_autofree char *shown = names_of_user(request->core, request->player, &request->event->sender);

    request_reply(request, SAY_YOUR_NAME, .name = shown);
}

void command_name(Request *request)
{
    g_autofree char *name = text_line(request->line->verbatim, LINE_LENGTH_MAX);
    g_autofree char *key = text_key(name);
    g_autofree char *shown = text_inert(name);
    gboolean blank = *request->line->verbatim != '\0' && !text_is_visible(name);

    if (*request->line->arguments == '\0' && !blank) {
        tell_name(request);
    } else if (blank || g_utf8_strlen(name, -1) > TEXT_NAME_MAX) {
        request_refuse(request, SAY_BAD_NAME, .count = TEXT_NAME_MAX);
    } else if (is_reserved(name)) {
        request_refuse(request, SAY_NAME_RESERVED);
    } else if (is_taken(request, name)) {
        request_refuse(request, SAY_NAME_TAKEN);
    } else {
        store_player_set_name(request->core->store, request->player, name, key);
        request_reply(request, SAY_NAME_SET, .name = shown);
    }
}
