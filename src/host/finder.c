#include "host/finder.h"

#include <string.h>

#include "base/text.h"
#include "host/people.h"

/* It means the bot in every place. */
#define BOT_WORD "bot"

enum {
    NAMES_SUGGESTED = 3,
    NAMESAKES_LISTED = 5,
    ADDRESS_MAX = 255,
};

typedef struct {
    Finding *finding;
    Host *host;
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

void finding_clear(Finding *finding)
{
    g_clear_pointer(&finding->people, g_ptr_array_unref);
}

static gboolean are_one_player(Host *host, const ChatUser *one, const ChatUser *other)
{
    int64_t player = people_find(host, one);

    for (const char *const *identity = one->identities; *identity != NULL; identity++) {
        if (g_strv_contains(other->identities, *identity))
            return TRUE;
    }
    return player != 0 && player == people_find(host, other);
}

static void consider(void *data, const ChatUser *user)
{
    const Search *search = data;
    Finding *finding = search->finding;
    g_autofree char *form = search->form_of != NULL ? search->form_of(user->name) : NULL;

    if (g_strcmp0(form, search->form) != 0 || user->identities[0] == NULL)
        return;
    if (finding->people == NULL)
        finding->people = g_ptr_array_new_with_free_func(user_free);
    /* Anyone can fill a room with namesakes, and a few are enough to show that. */
    if (finding->people->len == NAMESAKES_LISTED)
        return;
    for (guint i = 0; i < finding->people->len; i++) {
        if (are_one_player(search->host, user, finding->people->pdata[i]))
            return;
    }
    g_ptr_array_add(finding->people, user_copy(user));
}

static gboolean take(Finding *finding, const Request *request, const ChatUser *user)
{
    consider(&(Search){.finding = finding, .host = request->host}, user);
    return finding->people != NULL;
}

/* A mention says which of several namesakes is meant. */
static gboolean find_mentioned(Finding *finding, const Request *request, const char *name)
{
    g_autofree char *key = text_key(name);

    for (guint i = 0; i < request->event->mention_count; i++) {
        const ChatUser *user = &request->event->mentions[i];
        g_autofree char *name_key = text_key(user->name);
        if (strcmp(key, name_key) == 0 || g_strcmp0(name, user->address) == 0)
            return take(finding, request, user);
    }
    return FALSE;
}

static gboolean find_by_form(Finding *finding, const Request *request, const char *name,
                             char *(*form_of)(const char *name))
{
    g_autofree char *key = text_key(name);
    g_autofree char *form = form_of(name);

    request->chat->ops->people(request->chat, request->place->address, key, consider,
                               &(Search){finding, request->host, form_of, form});
    return finding->people != NULL;
}

gboolean finder_alike(Finding *finding, const Request *request, const char *name)
{
    return find_by_form(finding, request, name, text_key);
}

static gboolean are_alike(const char *one, const char *other)
{
    g_autofree char *one_key = text_key(one);
    g_autofree char *other_key = text_key(other);

    return strcmp(one_key, other_key) == 0;
}

gboolean finder_is_bots_name(const Request *request, const char *name)
{
    return are_alike(name, BOT_WORD) ||
           are_alike(name, request->chat->ops->own_name(request->chat, request->place->address));
}

static gboolean find_present(Finding *finding, const Request *request, const char *name)
{
    gboolean is_exact = find_by_form(finding, request, name, text_fold);

    finding->is_bot = is_exact ? are_alike(name, BOT_WORD) : finder_is_bots_name(request, name);
    return is_exact || finder_alike(finding, request, name) || finding->is_bot;
}

char *finder_bare_name(const char *name)
{
    while ((*name == '@' || *name == '"') && name[1] != '\0')
        name++;

    gsize length = strlen(name);
    while (length > 1 && strchr("\",:", name[length - 1]) != NULL)
        length--;
    return g_strndup(name, length);
}

gboolean finder_here(Finding *finding, const Request *request, const char *name)
{
    g_autofree char *folded = g_strstrip(text_fold(name));
    g_autofree char *bare = finder_bare_name(folded);

    return find_mentioned(finding, request, folded) || find_mentioned(finding, request, bare) ||
           find_present(finding, request, folded) ||
           (strcmp(folded, bare) != 0 && find_present(finding, request, bare));
}

gboolean finder_by_address(Finding *finding, const Request *request, Chat *chat,
                           const char *address)
{
    g_autofree char *bare = finder_bare_name(address);

    chat->ops->by_address(chat, bare, consider,
                          &(Search){.finding = finding, .host = request->host});
    finding->by_address = finding->people != NULL;
    return finding->by_address;
}

/* A reply mentions whoever it answers, without the sender meaning to. */
gboolean finder_by_mention(Finding *finding, const Request *request)
{
    return request->event->mention_count == 1 && request->reply_to == NULL &&
           take(finding, request, &request->event->mentions[0]);
}

const ChatUser *finder_only(const Finding *finding, Request *request)
{
    gboolean names_repeat = (request->chat->traits & CHAT_HAS_NAMESAKES) != 0;

    if (finding->people->len == 1)
        return finding->people->pdata[0];

    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < finding->people->len; i++) {
        const ChatUser *user = finding->people->pdata[i];
        g_autofree char *name = text_inert(user->name);
        g_string_append_printf(list, i > 0 ? ", %s" : "%s", name);
        if (names_repeat && user->address != NULL) {
            g_autofree char *address = text_line(user->address, ADDRESS_MAX);
            g_string_append_printf(list, " (%s)", address);
        }
    }
    request_refuse(request, SAY_NAME_AMBIGUOUS, list->str,
                   names_repeat ? SAY_MENTION_ONE : SAY_WRITE_EXACTLY);
    return NULL;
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

    /* A name is a ping, so only likely ones are offered. */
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

char *finder_suggest(const Request *request, const char *name)
{
    g_autofree char *key = text_key(name);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) list = g_string_new(NULL);

    if (*key != '\0')
        request->chat->ops->people(request->chat, request->place->address, NULL, on_candidate,
                                   &(Candidates){key, names});
    g_ptr_array_sort_with_data(names, by_distance, key);
    for (guint i = 0; i < names->len && i < NAMES_SUGGESTED; i++) {
        g_autofree char *shown = text_inert(names->pdata[i]);
        g_string_append_printf(list, i > 0 ? ", %s" : "%s", shown);
    }
    return list->len > 0 ? g_strdup_printf(SAY_NEAREST, list->str) : g_strdup("");
}
