/* The help and rules commands. */
#include <string.h>

#include "ai/player.h"
#include "host/request.h"
#include "host/style.h"

static void list_commands(Request *request, gboolean extras)
{
    g_autoptr(GString) text = g_string_new(extras ? SAY_HELP_EXTRAS "\n" : SAY_HELP "\n");

    for (const Command *command = commands; command->name != NULL; command++) {
        if (command->summary != NULL && ((command->flags & COMMAND_IS_EXTRA) != 0) == extras)
            g_string_append_printf(text, "%s\n", command->summary);
    }
    g_string_append(text, extras ? SAY_HELP_TOPICS : SAY_HELP_MORE);
    if (request->place->direct && !extras)
        g_string_append(text, "\n" SAY_HELP_DIRECT);
    say(request->host, request->place, NULL, "%s", text->str);
}

static void list_basics(Request *request)
{
    list_commands(request, FALSE);
}

static void list_extras(Request *request)
{
    list_commands(request, TRUE);
}

static void explain_levels(Request *request)
{
    say(request->host, request->place, NULL, SAY_HELP_LEVELS,
        ai_player_or_default(request->host->settings->level)->level);
}

static void explain_clocks(Request *request)
{
    say(request->host, request->place, NULL, SAY_HELP_CLOCK);
}

static void explain_ratings(Request *request)
{
    say(request->host, request->place, NULL, SAY_HELP_RATING);
}

static void show_fingerprints(Request *request)
{
    g_autoptr(GString) list = g_string_new(NULL);
    Chat *chat = NULL;

    for (guint i = 0; (chat = courier_nth_chat(request->host->courier, i)) != NULL; i++) {
        g_autofree char *key = chat->ops->fingerprint != NULL ? chat->ops->fingerprint(chat) : NULL;
        if (key != NULL)
            g_string_append_printf(list, SAY_FINGERPRINT, chat->account, key);
    }
    say(request->host, request->place, NULL, "%s%s",
        list->len > 0 ? SAY_HELP_ENCRYPTION : SAY_NO_ENCRYPTION, list->str);
}

static void explain_command(Request *request, const Command *command)
{
    gboolean taps = command->by_tapping != NULL && !(request->chat->traits & CHAT_TEXT_ONLY);

    say(request->host, request->place, NULL, SAY_HELP_COMMAND "%s", command->usage,
        command->details, taps ? command->by_tapping : "");
}

/* The command or topic under which a word is explained. */
static const char *heading_of(const char *word)
{
    static const char *const synonyms[][2] = {
        {"me", ""},           {"please", ""},           {"commands", ""},
        {"level", "levels"},  {"difficulty", "levels"}, {"clocks", "clock"},
        {"time", "clock"},    {"ratings", "rating"},    {"rated", "rating"},
        {"casual", "rating"}, {"toss", "play"},         {"takeback", "undo"},
        {"settings", "set"},  {"style", "set"},         {"boards", "set"},
        {"prefix", "set"},    {"state", "set"},         {"tap", "move"},
        {"react", "move"},    {"reactions", "move"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        if (strcmp(word, synonyms[i][0]) == 0)
            return synonyms[i][1];
    }
    if (ai_player_find(word) != NULL)
        return "levels";
    if (style_find(word) != NULL)
        return "set";
    if (clock_read(word, &(Clock){0}) != CLOCK_NONE)
        return "clock";
    return g_ascii_isdigit(*word) ? "move" : word;
}

/* Only the first word counts, so that "help set style" is about set. To be freed. */
static char *read_topic(const char *arguments)
{
    while (g_ascii_ispunct(*arguments))
        arguments++;
    return g_ascii_strdown(arguments, (gssize)strcspn(arguments, " ,"));
}

void command_help(Request *request)
{
    static const struct {
        const char *heading;
        void (*show)(Request *request);
    } topics[] = {
        {"", list_basics},         {"more", list_extras},       {"levels", explain_levels},
        {"clock", explain_clocks}, {"rating", explain_ratings}, {"encryption", show_fingerprints},
    };
    g_autofree char *word = read_topic(request->line->arguments);
    const char *heading = heading_of(word);

    for (gsize i = 0; i < G_N_ELEMENTS(topics); i++) {
        if (strcmp(heading, topics[i].heading) == 0) {
            topics[i].show(request);
            return;
        }
    }

    const Command *command = commands_find(heading);
    const Command *nearest = commands_slip_for(word);
    if (command != NULL)
        explain_command(request, command);
    else if (nearest != NULL)
        request_refuse(request, SAY_HELP_NEAREST, nearest->name);
    else
        request_refuse(request, SAY_HELP_NO_SUCH);
}

void command_rules(Request *request)
{
    say(request->host, request->place, NULL, SAY_RULES);
}
