/* The help and rules commands. */
#include <string.h>

#include "host/request.h"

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

/* What is no command, or NULL. */
static const char *find_topic(const char *word)
{
    static const char *const topics[][2] = {
        {"clock", SAY_HELP_CLOCK},   {"clocks", SAY_HELP_CLOCK},   {"time", SAY_HELP_CLOCK},
        {"rating", SAY_HELP_RATING}, {"ratings", SAY_HELP_RATING}, {"casual", SAY_HELP_RATING},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(topics); i++) {
        if (strcmp(word, topics[i][0]) == 0)
            return topics[i][1];
    }
    return NULL;
}

/* A setting or a way to move is explained with its command. */
static const Command *find_command(const char *word)
{
    static const char *const settings[] = {"style", "image", "boards", "prefix", "state", NULL};
    static const char *const taps[] = {"tap", "react", "reactions", NULL};

    return commands_find(g_strv_contains(settings, word) ? "set"
                         : g_strv_contains(taps, word)   ? "move"
                                                         : word);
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

void command_help(Request *request)
{
    const char *topic = request->line->arguments;

    while (g_ascii_ispunct(*topic))
        topic++;
    if (*topic == '\0') {
        list_commands(request, FALSE);
        return;
    }

    g_autofree char *word = g_ascii_strdown(topic, -1);
    const Command *command = find_command(word);
    int distance = 0;
    if (strcmp(word, "encryption") == 0)
        show_fingerprints(request);
    else if (strcmp(word, "more") == 0)
        list_commands(request, TRUE);
    else if (find_topic(word) != NULL)
        say(request->host, request->place, NULL, "%s", find_topic(word));
    else if (command != NULL)
        say(request->host, request->place, NULL, SAY_HELP_COMMAND "%s", command->usage,
            command->details,
            command->by_tapping != NULL && !(request->chat->traits & CHAT_TEXT_ONLY)
                ? command->by_tapping
                : "");
    else
        request_refuse(request, SAY_HELP_NO_SUCH, commands_nearest(word, &distance)->name);
}

void command_rules(Request *request)
{
    say(request->host, request->place, NULL, SAY_RULES);
}
