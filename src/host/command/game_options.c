#include "host/command/game_options.h"

#include <string.h>

#include "base/text.h"
#include "host/command/pick_person.h"
#include "host/core/players.h"
#include "lang/typed.h"

enum {
    /* How many words at each end of a name may look like options. */
    OPTIONS_IN_A_NAME = 2
};

typedef enum {
    OPTION_NONE,
    OPTION_X,
    OPTION_O,
    OPTION_TOSS,
    OPTION_CASUAL,
    OPTION_LEVEL,
    OPTION_CLOCK,
    OPTION_FILLER, /* As in "play against bob". */
} Option;

static ClockReading read_clock(const char *typed, Clock *clock)
{
    const char *named = words_named_clock(typed);

    return clock_read(named != NULL ? named : typed, clock);
}

/* A clock that is out of range is still an option, and never somebody's name. */
static Option find_english_option(const char *typed)
{
    static const struct {
        const char *word;
        Option option;
    } known[] = {{"x", OPTION_X},
                 {"o", OPTION_O},
                 {"toss", OPTION_TOSS},
                 {"casual", OPTION_CASUAL},
                 {"against", OPTION_FILLER},
                 {"with", OPTION_FILLER},
                 {"vs", OPTION_FILLER}};

    for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_ascii_strcasecmp(typed, known[i].word) == 0)
            return known[i].option;
    }
    if (ai_player_find(typed) != NULL)
        return OPTION_LEVEL;
    return read_clock(typed, &(Clock){0}) != CLOCK_NONE ? OPTION_CLOCK : OPTION_NONE;
}

static const char *in_english(const Request *request, const char *typed)
{
    return typed_word(request_audience(request).language, TYPED_OPTION, typed);
}

static Option find_option(const Request *request, const char *typed)
{
    return find_english_option(in_english(request, typed));
}

/* Reads the words outside the name, which runs from `start` up to `end`. */
static gboolean read_options(Request *request, GameOptions *options, const GPtrArray *words,
                             guint start, guint end)
{
    int sides = 0;
    int levels = 0;
    int clocks = 0;

    for (guint i = 0; i < words->len && !request->refused; i++) {
        const char *word = in_english(request, words->pdata[i]);
        Option option = i >= start && i < end ? OPTION_NONE : find_english_option(word);

        sides += option == OPTION_X || option == OPTION_O || option == OPTION_TOSS;
        options->terms.side = option == OPTION_O ? SIDE_O : options->terms.side;
        clocks += option == OPTION_CLOCK;
        options->terms.toss |= option == OPTION_TOSS;
        options->terms.casual |= option == OPTION_CASUAL;
        if (option == OPTION_LEVEL) {
            levels++;
            options->terms.level = ai_player_find(word);
        }
        if (option == OPTION_CLOCK && read_clock(word, &options->terms.clock) != CLOCK_READ)
            request_refuse(request, SAY_BAD_CLOCK);
        else if (sides > 1 || levels > 1 || clocks > 1)
            request_refuse(request, SAY_OPTIONS_CLASH);
    }
    return !request->refused;
}

static void take_opponent(Request *request, GameOptions *options, const PersonMatch *match)
{
    Core *core = request->core;

    if (match->is_bot) {
        options->kind = OPPONENT_BOT;
        return;
    }

    const ChatUser *user = person_only(match, request);
    if (user == NULL)
        return;
    players_seat(core, &options->opponent, players_meet(core, user, !match->by_address), user);
    options->kind = match->by_address ? OPPONENT_BY_ADDRESS : OPPONENT_PRESENT;
    options->fleeting = user->fleeting;
    options->terms.casual |= players_is_unrated(user);
    options->barred = user->address != NULL && !settings_allow(core->settings, user->address);
}

static char *list_levels(Audience audience)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (const AiPlayer *const *player = ai_players; *player != NULL; player++)
        g_ptr_array_add(names, lang_option(audience, (*player)->level));
    g_ptr_array_add(names, NULL);
    return lang_list(audience, (const char *const *)names->pdata, SAY_LIST_OR);
}

static void refuse_unknown(Request *request, const char *name, gboolean expects_level)
{
    g_autofree char *bare = person_bare_name(name);
    g_autofree char *shown = text_inert(bare);
    g_autofree char *nearest = person_suggest(request, bare);
    g_autofree char *levels = list_levels(request_audience(request));

    if (request_is_from_page(request) && !expects_level)
        request_refuse(request, SAY_CHALLENGE_BY_LINK);
    else if (*nearest != '\0')
        request_refuse(request, SAY_NOBODY_CALLED_BUT, .name = shown, .list = nearest);
    else if (expects_level)
        request_refuse(request, SAY_NO_SUCH_LEVEL, .name = shown, .list = levels);
    else
        request_refuse(request, SAY_NOBODY_CALLED, .name = shown);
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
static gboolean find_longest_name(PersonMatch *match, const Request *request,
                                  const GPtrArray *words, guint *start, guint *end)
{
    for (guint last = MIN(words->len, *end + OPTIONS_IN_A_NAME); last >= *end; last--) {
        for (guint first = *start - MIN(*start, OPTIONS_IN_A_NAME); first <= *start; first++) {
            g_autofree char *name = join_words(words, first, last);
            if (person_here(match, request, name)) {
                *start = first;
                *end = last;
                return TRUE;
            }
        }
    }
    return FALSE;
}

static void find_opponent(Request *request, GameOptions *options, const GPtrArray *words,
                          guint *start, guint *end, gboolean expects_level)
{
    g_auto(PersonMatch) match = {0};
    g_autofree char *name = join_words(words, *start, *end);

    if (find_longest_name(&match, request, words, start, end) ||
        person_by_address(&match, request, request->chat, name) ||
        person_by_mention(&match, request) || person_by_part(&match, request, name))
        take_opponent(request, options, &match);
    else
        refuse_unknown(request, name, expects_level);
}

/* Drops the comma of "o, bob". A comma after any other word is part of a name. */
static void drop_comma_after_option(const Request *request, char *word)
{
    g_autofree char *stem = g_strndup(word, strlen(word) - (*word != '\0'));

    if (g_str_has_suffix(word, ",") && find_option(request, stem) != OPTION_NONE)
        word[strlen(stem)] = '\0';
}

/* Whether a word that reads as an option stands for a person. Any does if the command mentions
 * someone of that name, and a clock's name, a filler or a translated option does if someone here
 * has it. */
static gboolean is_person(const Request *request, const char *word)
{
    g_auto(PersonMatch) match = {0};

    return person_mentioned(&match, request, word) ||
           ((words_named_clock(word) != NULL || in_english(request, word) != word ||
             find_english_option(word) == OPTION_FILLER) &&
            person_here(&match, request, word));
}

/* The arguments with their clocks spelled out, and without a closing "please" unless someone here
 * is called that. To be freed. */
static char *tidy_arguments(const Request *request)
{
    const Language *language = request_audience(request).language;
    g_autofree char *with_units = typed_in_english(language, TYPED_UNIT, request->line->arguments);
    g_autofree char *typed = words_spell_clocks(with_units);
    g_autofree char *shorter = g_strdup(typed);
    g_auto(PersonMatch) match = {0};

    words_drop_courtesies(shorter, language);

    const char *dropped = typed + strlen(shorter);
    return *dropped != '\0' && person_here(&match, request, dropped) ? g_steal_pointer(&typed)
                                                                     : g_steal_pointer(&shorter);
}

gboolean game_options_read(Request *request, GameOptions *options, gboolean expects_level)
{
    g_autofree char *whole = g_strstrip(text_fold(request->line->verbatim));
    g_autofree char *arguments = tidy_arguments(request);
    g_auto(GStrv) pieces = g_strsplit(arguments, " ", -1);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_auto(PersonMatch) match = {0};
    guint start = 0;

    /* What was tidied away may be part of a name. */
    if (*arguments != '\0' && strcmp(whole, arguments) != 0 &&
        person_here(&match, request, whole)) {
        take_opponent(request, options, &match);
        return !request->refused;
    }
    for (char **piece = pieces; *piece != NULL; piece++) {
        drop_comma_after_option(request, *piece);
        if (**piece != '\0')
            g_ptr_array_add(words, *piece);
    }

    guint end = words->len;
    while (start < end && find_option(request, words->pdata[start]) != OPTION_NONE)
        start++;
    while (start < end && find_option(request, words->pdata[end - 1]) != OPTION_NONE)
        end--;
    for (guint i = 0; start == end && i < words->len; i++) {
        if (is_person(request, words->pdata[i])) {
            start = i;
            end = i + 1;
        }
    }
    if (start < end)
        find_opponent(request, options, words, &start, &end, expects_level);
    return !request->refused && read_options(request, options, words, start, end);
}

gboolean game_options_read_terms(Request *request, Terms *terms, gboolean *twice)
{
    static const char *const usual[] = {"",      "rated",       "single", "round",
                                        "robin", "round-robin", NULL};
    static const char *const unrated[] = {"casual", "unrated", NULL};
    static const char *const doubled[] = {"double", "twice", NULL};
    g_autofree char *arguments = words_spell_clocks(request->line->arguments);
    g_auto(GStrv) words = g_strsplit(arguments, " ", -1);

    for (char **word = words; *word != NULL && !request->refused; word++) {
        if (g_str_has_suffix(*word, ","))
            (*word)[strlen(*word) - 1] = '\0';
        if (words_is_one_of(*word, unrated))
            terms->casual = TRUE;
        else if (words_is_one_of(*word, doubled) && twice != NULL)
            *twice = TRUE;
        else if (words_is_one_of(*word, usual))
            continue;
        else if (find_english_option(*word) != OPTION_CLOCK || clock_is_set(terms->clock))
            request_refuse_usage(request);
        else if (read_clock(*word, &terms->clock) != CLOCK_READ)
            request_refuse(request, SAY_BAD_CLOCK);
    }
    return !request->refused;
}

void game_options_clear(GameOptions *options)
{
    seat_clear(&options->opponent);
}
