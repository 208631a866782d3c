#include "host/terms.h"

#include <string.h>

#include "ai/player.h"
#include "base/text.h"
#include "host/finder.h"
#include "host/people.h"

enum {
    OPTIONS_IN_A_NAME = 2 /* At each end of it. */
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

static void take_opponent(Request *request, Terms *terms, const Finding *finding)
{
    Host *host = request->host;

    if (finding->is_bot) {
        terms->kind = OPPONENT_BOT;
        return;
    }

    const ChatUser *user = finder_only(finding, request);
    if (user == NULL)
        return;
    people_seat(host, &terms->opponent, people_meet(host, user, !finding->by_address), user);
    terms->kind = finding->by_address ? OPPONENT_BY_ADDRESS : OPPONENT_PRESENT;
    terms->fleeting = user->fleeting;
    terms->barred = user->address != NULL && !settings_allow(host->settings, user->address);
}

/* Whoever writes "play tough" means no person. */
static void refuse_unknown(Request *request, const char *name)
{
    g_autofree char *bare = finder_bare_name(name);
    g_autofree char *shown = text_inert(bare);
    g_autofree char *nearest = finder_suggest(request, bare);

    if (*nearest == '\0' && request->line->command->run == command_play)
        request_refuse(request, SAY_NO_SUCH_LEVEL, shown, AI_LEVEL_NAMES);
    else
        request_refuse(request, SAY_NOBODY_CALLED, shown, nearest);
}

static char *join_words(const GPtrArray *words, guint start, guint end)
{
    GString *text = g_string_new(NULL);

    for (guint i = start; i < end; i++)
        g_string_append_printf(text, i > start ? " %s" : "%s", (const char *)words->pdata[i]);
    return g_string_free(text, FALSE);
}

/* The name covers at least the words from *start to *end, and as many of the options beside them
 * as make it somebody's: "Mr X" is a person if one is here, and otherwise Mr, who gets O. */
static gboolean find_longest_name(Finding *finding, const Request *request, const GPtrArray *words,
                                  guint *start, guint *end)
{
    for (guint last = MIN(words->len, *end + OPTIONS_IN_A_NAME); last >= *end; last--) {
        for (guint first = *start - MIN(*start, OPTIONS_IN_A_NAME); first <= *start; first++) {
            g_autofree char *name = join_words(words, first, last);
            if (finder_here(finding, request, name)) {
                *start = first;
                *end = last;
                return TRUE;
            }
        }
    }
    return FALSE;
}

static void find_opponent(Request *request, Terms *terms, const GPtrArray *words, guint *start,
                          guint *end)
{
    g_auto(Finding) finding = {0};
    g_autofree char *name = join_words(words, *start, *end);

    if (find_longest_name(&finding, request, words, start, end) ||
        finder_by_address(&finding, request, request->chat, name) ||
        finder_by_mention(&finding, request))
        take_opponent(request, terms, &finding);
    else
        refuse_unknown(request, name);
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
    g_auto(Finding) finding = {0};
    guint start = 0;

    /* A name may itself end in what looks like closing punctuation. */
    if (*request->line->arguments != '\0' &&
        strcmp(g_strstrip(whole), request->line->arguments) != 0 &&
        finder_here(&finding, request, whole)) {
        take_opponent(request, terms, &finding);
        return !request->refused;
    }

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
