#include "host/command/pick_person.h"

#include <string.h>

#include "base/lookalikes.h"
#include "base/text.h"
#include "host/core/players.h"
#include "host/core/relays.h"

/* This word means the bot in every place, whatever its name is there. */
#define BOT_WORD "bot"

enum {
    NAMES_SUGGESTED = 3,
    NAMESAKES_LISTED = 5,
    ADDRESS_MAX = 255,
};

/* A search for the people whose name has a given form. */
typedef struct {
    PersonMatch *match;
    Core *core;
    char *(*form_of)(const char *name); /* NULL if any name will do. */
    const char *form;
} Search;

static ChatUser *user_copy(const ChatUser *user)
{
    ChatUser *copy = g_memdup2(user, sizeof *user);

    for (int i = 0; i < CHAT_IDENTITIES_MAX; i++)
        copy->identities[i] = g_strdup(user->identities[i]);
    copy->name = g_strdup(user->name);
    copy->address = g_strdup(user->address);
    return copy;
}

static void user_free(gpointer data)
{
    ChatUser *user = data;

    for (int i = 0; i < CHAT_IDENTITIES_MAX; i++)
        g_free((char *)user->identities[i]);
    g_free((char *)user->name);
    g_free((char *)user->address);
    g_free(user);
}

void person_match_clear(PersonMatch *match)
{
    g_clear_pointer(&match->people, g_ptr_array_unref);
}

static gboolean are_one_player(Core *core, const ChatUser *one, const ChatUser *other)
{
    int64_t player = players_find(core, one);

    for (const char *const *identity = one->identities; *identity != NULL; identity++) {
        if (g_strv_contains(other->identities, *identity))
            return TRUE;
    }
    return player != 0 && player == players_find(core, other);
}

static void consider(void *data, const ChatUser *user)
{
    const Search *search = data;
    PersonMatch *match = search->match;
    g_autofree char *form = search->form_of != NULL ? search->form_of(user->name) : NULL;

    if (g_strcmp0(form, search->form) != 0 || user->identities[0] == NULL)
        return;
    if (match->people == NULL)
        match->people = g_ptr_array_new_with_free_func(user_free);
    /* Anyone can fill a room with namesakes, and a few are enough to show that. */
    if (match->people->len == NAMESAKES_LISTED)
        return;
    for (guint i = 0; i < match->people->len; i++) {
        if (are_one_player(search->core, user, match->people->pdata[i]))
            return;
    }
    g_ptr_array_add(match->people, user_copy(user));
}

static gboolean take(PersonMatch *match, const Request *request, const ChatUser *user)
{
    consider(&(Search){.match = match, .core = request->core}, user);
    return match->people != NULL;
}

gboolean person_mentioned(PersonMatch *match, const Request *request, const char *name)
{
    g_autofree char *key = text_key(name);

    for (guint i = 0; i < request->event->mention_count; i++) {
        const ChatUser *user = &request->event->mentions[i];
        g_autofree char *name_key = text_key(user->name);
        if (strcmp(key, name_key) == 0 || g_strcmp0(name, user->address) == 0)
            return take(match, request, user);
    }
    return FALSE;
}

static gboolean find_by_form(PersonMatch *match, const Request *request, const char *name,
                             char *(*form_of)(const char *name))
{
    g_autofree char *key = text_key(name);
    g_autofree char *form = form_of(name);

    relays_people(request->core, request->chat, request->place->address, key, consider,
                  &(Search){match, request->core, form_of, form});
    return match->people != NULL;
}

static gboolean find_alike(PersonMatch *match, const Request *request, const char *name)
{
    return find_by_form(match, request, name, text_key);
}

static gboolean is_bots_name(const Request *request, const char *name)
{
    return text_is_alike(name, BOT_WORD) ||
           text_is_alike(name,
                         request->chat->ops->own_name(request->chat, request->place->address));
}

static gboolean find_present(PersonMatch *match, const Request *request, const char *name)
{
    gboolean is_exact = find_by_form(match, request, name, text_fold);

    match->is_bot = is_exact ? text_is_alike(name, BOT_WORD) : is_bots_name(request, name);
    return is_exact || find_alike(match, request, name) || match->is_bot;
}

char *person_bare_name(const char *name)
{
    while ((*name == '@' || *name == '"') && name[1] != '\0')
        name++;

    gsize length = strlen(name);
    while (length > 1 && strchr("\",:", name[length - 1]) != NULL)
        length--;
    return g_strndup(name, length);
}

gboolean person_here(PersonMatch *match, const Request *request, const char *name)
{
    g_autofree char *folded = g_strstrip(text_fold(name));
    g_autofree char *bare = person_bare_name(folded);

    return person_mentioned(match, request, folded) || person_mentioned(match, request, bare) ||
           find_present(match, request, folded) ||
           (strcmp(folded, bare) != 0 && find_present(match, request, bare));
}

static void consider_part(void *data, const ChatUser *user)
{
    const Search *search = data;

    if (text_has_words(user->name, search->form))
        consider(&(Search){.match = search->match, .core = search->core}, user);
}

gboolean person_by_part(PersonMatch *match, const Request *request, const char *name)
{
    g_autofree char *bare = person_bare_name(name);

    relays_people(request->core, request->chat, request->place->address, NULL, consider_part,
                  &(Search){.match = match, .core = request->core, .form = bare});
    return match->people != NULL;
}

gboolean person_by_address(PersonMatch *match, const Request *request, Chat *chat,
                           const char *address)
{
    g_autofree char *bare = person_bare_name(address);

    chat->ops->by_address(chat, bare, consider, &(Search){.match = match, .core = request->core});
    match->by_address = match->people != NULL;
    return match->by_address;
}

/* A reply mentions whoever it answers, without the sender meaning to. */
gboolean person_by_mention(PersonMatch *match, const Request *request)
{
    return request->event->mention_count == 1 && request->reply_to == NULL &&
           take(match, request, &request->event->mentions[0]);
}

const ChatUser *person_only(const PersonMatch *match, Request *request)
{
    gboolean names_repeat = (request->chat->traits & CHAT_HAS_NAMESAKES) != 0;

    if (match->people->len == 1)
        return match->people->pdata[0];

    g_auto(Prose) list = prose_new(request_audience(request));
    for (guint i = 0; i < match->people->len; i++) {
        const ChatUser *user = match->people->pdata[i];
        g_autofree char *name = text_inert(user->name);
        if (names_repeat && user->address != NULL) {
            g_autofree char *address = text_line(user->address, ADDRESS_MAX);
            prose_add(&list, ", ", SAY_ALSO_KNOWN_AS, .name = name, .other = address);
        } else {
            prose_add_text(&list, ", ", name);
        }
    }
    request_refuse(request, names_repeat ? SAY_NAMESAKES : SAY_NAMES_ALIKE, .list = list.text->str);
    return NULL;
}

typedef struct {
    const Request *request;
    const char *name;
    gboolean found;
} LookalikeSearch;

static void check_looks(void *data, const ChatUser *user)
{
    LookalikeSearch *search = data;

    search->found |= looks_alike(user->name, search->name) &&
                     players_find(search->request->core, user) != search->request->player;
}

gboolean person_could_be_mistaken(const Request *request, const char *name)
{
    Chat *chat = request->chat;
    LookalikeSearch search = {request, name, FALSE};

    relays_people(request->core, chat, request->place->address, NULL, check_looks, &search);
    return search.found || looks_alike(name, BOT_WORD) ||
           looks_alike(name, chat->ops->own_name(chat, request->place->address));
}

typedef struct {
    const char *key;
    GPtrArray *names;
} Candidates;

static void on_candidate(void *data, const ChatUser *user)
{
    Candidates *candidates = data;
    g_autofree char *key = text_key(user->name);
    int allowed = MAX(2, (int)g_utf8_strlen(candidates->key, -1) / 3);

    /* To write a name notifies its owner, so only likely names are offered. */
    if (strstr(key, candidates->key) != NULL || text_distance(key, candidates->key) <= allowed)
        g_ptr_array_add(candidates->names, g_strdup(user->name));
}

static int by_distance(gconstpointer a, gconstpointer b, gpointer key)
{
    g_autofree char *left = text_key(*(char *const *)a);
    g_autofree char *right = text_key(*(char *const *)b);
    int order = text_distance(left, key) - text_distance(right, key);

    return order != 0 ? order : strcmp(left, right);
}

char *person_suggest(const Request *request, const char *name)
{
    g_autofree char *key = text_key(name);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    Prose list = prose_new(request_audience(request));

    if (*key != '\0')
        relays_people(request->core, request->chat, request->place->address, NULL, on_candidate,
                      &(Candidates){key, names});
    g_ptr_array_sort_with_data(names, by_distance, key);
    for (guint i = 0; i < names->len && i < NAMES_SUGGESTED; i++) {
        g_autofree char *shown = text_inert(names->pdata[i]);
        prose_add_text(&list, ", ", shown);
    }
    return prose_take(&list);
}
