/* The help and rules commands. */
#include <string.h>

#include "ai/player.h"
#include "host/command/handlers.h"
#include "host/voice/say.h"
#include "render/style.h"

static void show_sentence(const Request *request, Sentence sentence)
{
    say(request->core, request->place, NULL, sentence);
}

static void list_commands(Request *request, gboolean extras)
{
    g_auto(Prose) prose = prose_new(request_audience(request));

    prose_add(&prose, "\n", extras ? SAY_HELP_EXTRAS : SAY_HELP);
    for (const Command *command = commands; command->name != NULL; command++) {
        if (((command->flags & COMMAND_IS_EXTRA) != 0) == extras &&
            command_is_offered(command, request->core->settings))
            prose_add(&prose, "\n", command->summary);
    }
    prose_add(&prose, "\n", extras ? SAY_HELP_TOPICS : SAY_HELP_MORE);
    if (request->place->direct && !extras)
        prose_add(&prose, "\n", SAY_HELP_DIRECT);
    request_show(request, prose.text->str);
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
    g_autofree char *level = lang_option(
        request_audience(request), ai_player_or_default(request->core->settings->level)->level);

    say(request->core, request->place, NULL, SAY_HELP_LEVELS, .text = level);
}

static void explain_clocks(Request *request)
{
    show_sentence(request, SAY_HELP_CLOCK);
}

static void explain_voting(Request *request)
{
    show_sentence(request, SAY_HELP_TOGETHER);
}

static void explain_ratings(Request *request)
{
    show_sentence(request, SAY_HELP_RATING);
}

static void show_fingerprints(Request *request)
{
    const GPtrArray *chats = request->core->chats;
    g_auto(Prose) prose = prose_new(request_audience(request));

    for (guint i = 0; i < chats->len; i++) {
        Chat *chat = chats->pdata[i];
        g_autofree char *key = chat->ops->fingerprint != NULL ? chat->ops->fingerprint(chat) : NULL;
        if (key == NULL)
            continue;
        if (prose.text->len == 0)
            prose_add(&prose, "", SAY_HELP_ENCRYPTION);
        prose_add_text(&prose, "\n", chat->account);
        prose_add_text(&prose, "\n", key);
    }
    if (prose.text->len == 0)
        prose_add(&prose, "", SAY_NO_ENCRYPTION);
    request_show(request, prose.text->str);
}

static void explain_command(Request *request, const Command *command)
{
    g_auto(Prose) prose = prose_new(request_audience(request));
    g_autofree char *usage = lang_text(prose.audience, command->usage);
    g_autofree char *styles = style_list(prose.audience);

    prose_add(&prose, "\n", SAY_HELP_COMMAND, .command = usage);
    prose_add(&prose, "\n", command->details, .list = styles);
    if ((request->chat->traits & CHAT_TEXT_ONLY) == 0)
        prose_add(&prose, "\n", command->by_tapping);
    request_show(request, prose.text->str);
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
        {"bare", "set"},      {"prefix", "set"},        {"state", "set"},
        {"lock", "set"},      {"listed", "web"},        {"browser", "web"},
        {"vote", "together"}, {"votes", "together"},    {"tournaments", "tournament"},
        {"week", "top"},      {"month", "top"},         {"tap", "move"},
        {"language", "set"},  {"languages", "set"},     {"buttons", "set"},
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
    return g_utf8_strdown(arguments, (gssize)strcspn(arguments, " ,"));
}

void command_help(Request *request)
{
    static const struct {
        const char *heading;
        void (*show)(Request *request);
    } topics[] = {
        {"", list_basics},
        {"more", list_extras},
        {"levels", explain_levels},
        {"together", explain_voting},
        {"clock", explain_clocks},
        {"rating", explain_ratings},
        {"encryption", show_fingerprints},
    };
    g_autofree char *word = read_topic(request->line->arguments);
    const char *heading = g_ascii_strcasecmp(request->line->arguments, "play together") == 0
                              ? "together"
                              : heading_of(word);

    for (gsize i = 0; i < G_N_ELEMENTS(topics); i++) {
        if (strcmp(heading, topics[i].heading) == 0) {
            topics[i].show(request);
            return;
        }
    }

    const Command *command = commands_find(heading);
    const Command *nearest = commands_slip_for(word, request_audience(request).language);
    if (command != NULL)
        explain_command(request, command);
    else if (nearest != NULL)
        request_refuse(request, SAY_HELP_NEAREST, .command = nearest->name);
    else
        request_refuse(request, SAY_HELP_NO_SUCH);
}

void command_rules(Request *request)
{
    show_sentence(request, SAY_RULES);
}
