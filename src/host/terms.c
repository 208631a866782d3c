#include "host/terms.h"

#include <string.h>

#include "ai/player.h"
#include "base/text.h"
#include "host/people.h"

enum {
    NAMES_SUGGESTED = 3,
    NAMESAKES_LISTED = 5,
    ADDRESS_MAX = 255,
};

typedef enum {
    OPTION_NONE,
    OPTION_X,
    OPTION_O,
    OPTION_TOSS,
    OPTION_CASUAL,
    OPTION_LEVEL,
    OPTION_CLOCK,
} Option;

typedef struct {
    Request *request;
    Terms *terms;
    const char *name; /* As typed. */
    char *key;
    GPtrArray *names; /* Of those who were found. */
    gboolean exact;   /* Only the very same spelling will do. */
} Search;

/* Clocks that the host does not allow are still options, and never somebody's name. */
static Option find_option(const char *typed)
{
    static const struct {
        const char *word;
        Option option;
    } options[] = {
        {"x", OPTION_X}, {"o", OPTION_O}, {"toss", OPTION_TOSS}, {"casual", OPTION_CASUAL}};

    for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
        if (g_ascii_strcasecmp(typed, options[i].word) == 0)
            return options[i].option;
    }
    if (ai_player_find(typed) != NULL)
        return OPTION_LEVEL;
    return clock_read(typed, &(Clock){0}) != CLOCK_NONE ? OPTION_CLOCK : OPTION_NONE;
}

static gboolean read_options(Request *request, Terms *terms, const GPtrArray *words, guint start,
                             guint end)
{
    int sides = 0;
    int levels = 0;
    int clocks = 0;

    for (guint i = 0; i < words->len && !request->refused; i++) {
        Option option = i >= start && i < end ? OPTION_NONE : find_option(words->pdata[i]);

        sides += option == OPTION_X || option == OPTION_O || option == OPTION_TOSS;
        terms->side = option == OPTION_O ? SIDE_O : terms->side;
        clocks += option == OPTION_CLOCK;
        terms->toss |= option == OPTION_TOSS;
        terms->casual |= option == OPTION_CASUAL;
        if (option == OPTION_LEVEL) {
            levels++;
            terms->level = ai_player_find(words->pdata[i]);
        }
        if (option == OPTION_CLOCK && clock_read(words->pdata[i], &terms->clock) != CLOCK_READ)
            request_refuse(request, SAY_BAD_CLOCK);
        else if (sides > 1 || levels > 1 || clocks > 1)
            request_refuse(request, SAY_OPTIONS_CLASH);
    }
    return !request->refused;
}

static void take_opponent(Host *host, Terms *terms, int64_t player, const ChatUser *user)
{
    people_seat(host, &terms->opponent, player, user);
    terms->fleeting = user->fleeting;
    terms->barred = user->address != NULL && !settings_allow(host->settings, user->address);
}

/* Two nicks of one player count once. */
static void consider(Search *search, const ChatUser *user, gboolean present)
{
    Host *host = search->request->host;
    int64_t player = people_meet(host, user, present);

    if (search->names->len > 0 && player == search->terms->opponent.player)
        return;

    g_autofree char *name = text_inert(user->name);
    g_autofree char *address = user->address != NULL ? text_line(user->address, ADDRESS_MAX) : NULL;
    /* Where names need not differ, only an address tells people apart. */
    g_ptr_array_add(search->names,
                    address != NULL && (search->request->chat->traits & CHAT_HAS_NAMESAKES)
                        ? g_strdup_printf("%s (%s)", name, address)
                        : g_steal_pointer(&name));
    take_opponent(host, search->terms, player, user);
}

static void on_person(void *data, const ChatUser *user)
{
    Search *search = data;
    g_autofree char *form = search->exact ? text_fold(user->name) : text_key(user->name);

    if (strcmp(form, search->exact ? search->name : search->key) == 0)
        consider(search, user, TRUE);
}

static void on_addressee(void *data, const ChatUser *user)
{
    consider(data, user, FALSE);
}

static char *join_names(GPtrArray *names)
{
    g_ptr_array_add(names, NULL);
    return g_strjoinv(", ", (char **)names->pdata);
}

/* Whether the name settles the matter, by finding someone or by being refused. */
static gboolean find_present(Request *request, Terms *terms, const char *name)
{
    Chat *chat = request->chat;
    g_autofree char *key = text_key(name);
    g_autofree char *own_key = text_key(chat->ops->own_name(chat, request->place->address));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    Search search = {request, terms, name, key, names, TRUE};

    chat->ops->people(chat, request->place->address, key, on_person, &search);
    if (strcmp(key, "bot") == 0 || (names->len == 0 && strcmp(key, own_key) == 0)) {
        terms->kind = OPPONENT_BOT;
        return TRUE;
    }
    if (names->len == 0) {
        search.exact = FALSE;
        chat->ops->people(chat, request->place->address, key, on_person, &search);
    }
    if (names->len == 1) {
        terms->kind = OPPONENT_PRESENT;
    } else if (names->len > 1) {
        g_ptr_array_set_size(names, (int)MIN(names->len, NAMESAKES_LISTED));

        g_autofree char *list = join_names(names);
        request_refuse(request, SAY_NAME_AMBIGUOUS, list,
                       chat->traits & CHAT_HAS_NAMESAKES ? SAY_MENTION_ONE : SAY_WRITE_EXACTLY);
    }
    return names->len > 0;
}

/* A mention says which of several namesakes is meant. A NULL name matches the only mention. */
static gboolean find_mentioned(Request *request, Terms *terms, const char *name)
{
    const ChatEvent *event = request->event;
    g_autofree char *key = name != NULL ? text_key(name) : NULL;

    for (guint i = 0; i < event->mention_count; i++) {
        const ChatUser *user = &event->mentions[i];
        g_autofree char *name_key = text_key(user->name);
        if (name != NULL ? strcmp(key, name_key) == 0 || g_strcmp0(name, user->address) == 0
                         : event->mention_count == 1) {
            take_opponent(request->host, terms, people_meet(request->host, user, TRUE), user);
            terms->kind = OPPONENT_PRESENT;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean find_absent(Request *request, Terms *terms, const char *address)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    Search search = {.request = request, .terms = terms, .names = names};

    request->chat->ops->by_address(request->chat, address, on_addressee, &search);
    if (names->len > 0)
        terms->kind = OPPONENT_BY_ADDRESS;
    return names->len > 0;
}

static void on_candidate(void *data, const ChatUser *user)
{
    Search *search = data;
    g_autofree char *key = text_key(user->name);
    int allowed = MAX(2, (int)g_utf8_strlen(search->key, -1) / 3);

    /* A name is a ping, so only likely ones are offered. */
    if (strstr(key, search->key) != NULL || text_distance(key, search->key) <= allowed)
        g_ptr_array_add(search->names, g_strdup(user->name));
}

static int by_distance(gconstpointer a, gconstpointer b, gpointer key)
{
    g_autofree char *left = text_key(*(char *const *)a);
    g_autofree char *right = text_key(*(char *const *)b);
    int order = text_distance(left, key) - text_distance(right, key);

    return order != 0 ? order : strcmp(left, right);
}

static void refuse_unknown(Request *request, const char *name)
{
    g_autofree char *key = text_key(name);
    g_autofree char *shown = text_inert(name);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) nearest = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *hint = NULL;

    request->chat->ops->people(request->chat, request->place->address, NULL, on_candidate,
                               &(Search){.key = key, .names = names});
    g_ptr_array_sort_with_data(names, by_distance, key);
    for (guint i = 0; i < names->len && i < NAMES_SUGGESTED; i++)
        g_ptr_array_add(nearest, text_inert(names->pdata[i]));
    if (nearest->len > 0) {
        g_autofree char *list = join_names(nearest);
        hint = g_strdup_printf(SAY_NEAREST, list);
    }
    request_refuse(request, SAY_NOBODY_CALLED, shown, hint != NULL ? hint : "");
}

static char *join_words(const GPtrArray *words, guint start, guint end)
{
    GString *text = g_string_new(NULL);

    for (guint i = start; i < end; i++)
        g_string_append_printf(text, i > start ? " %s" : "%s", (const char *)words->pdata[i]);
    return g_string_free(text, FALSE);
}

/* Without what a client or a habit puts around a name. */
static char *bare_name(const char *name)
{
    name += strspn(name, "@\"");

    gsize length = strlen(name);
    while (length > 1 && strchr("\",:", name[length - 1]) != NULL)
        length--;
    return g_strndup(name, length);
}

static gboolean find_span(Request *request, Terms *terms, const GPtrArray *words, guint start,
                          guint end)
{
    g_autofree char *name = join_words(words, start, end);
    g_autofree char *bare = bare_name(name);

    return find_mentioned(request, terms, name) || find_mentioned(request, terms, bare) ||
           find_present(request, terms, name) ||
           (strcmp(name, bare) != 0 && find_present(request, terms, bare));
}

/* The name covers at least the words from *start to *end, and as many of the options beside them
 * as make it somebody's: "Mr X" is a person if one is here, and otherwise Mr, who gets O. */
static void find_opponent(Request *request, Terms *terms, const GPtrArray *words, guint *start,
                          guint *end)
{
    enum {
        OPTIONS_IN_A_NAME = 2
    };

    for (guint last = MIN(words->len, *end + OPTIONS_IN_A_NAME); last >= *end; last--) {
        for (guint first = *start - MIN(*start, OPTIONS_IN_A_NAME); first <= *start; first++) {
            if (find_span(request, terms, words, first, last)) {
                *start = first;
                *end = last;
                return;
            }
        }
    }

    g_autofree char *name = join_words(words, *start, *end);
    g_autofree char *bare = bare_name(name);
    /* A reply mentions whoever it answers, without the sender meaning to. */
    if (!find_absent(request, terms, bare) &&
        (request->event->reply_to != NULL || !find_mentioned(request, terms, NULL)))
        refuse_unknown(request, bare);
}

/* As in "o, bob". A comma in a name is the name's own. */
static void drop_comma_after_option(char *word)
{
    g_autofree char *stem = g_strndup(word, strlen(word) - (*word != '\0'));

    if (g_str_has_suffix(word, ",") && find_option(stem) != OPTION_NONE)
        word[strlen(stem)] = '\0';
}

gboolean terms_read(Request *request, Terms *terms)
{
    g_autofree char *whole = text_fold(request->line->verbatim);
    g_auto(GStrv) pieces = g_strsplit(request->line->arguments, " ", -1);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    guint start = 0;

    /* A name may itself end in what looks like closing punctuation. */
    if (*request->line->arguments != '\0' &&
        strcmp(g_strstrip(whole), request->line->arguments) != 0 &&
        find_present(request, terms, whole))
        return !request->refused;

    for (char **piece = pieces; *piece != NULL; piece++) {
        drop_comma_after_option(*piece);
        if (**piece != '\0')
            g_ptr_array_add(words, *piece);
    }

    guint end = words->len;
    while (start < end && find_option(words->pdata[start]) != OPTION_NONE)
        start++;
    while (start < end && find_option(words->pdata[end - 1]) != OPTION_NONE)
        end--;
    if (start < end)
        find_opponent(request, terms, words, &start, &end);
    return !request->refused && read_options(request, terms, words, start, end);
}

void terms_clear(Terms *terms)
{
    g_free(terms->opponent.identity);
    g_free(terms->opponent.label);
    g_free(terms->opponent.chosen_name);
}
