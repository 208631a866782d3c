/* The help and rules commands. */
#include <string.h>

#include "host/request.h"

static void list_commands(Request *request)
{
    g_autoptr(GString) text = g_string_new(SAY_HELP "\n");

    for (const Command *command = commands; command->name != NULL; command++) {
        if (command->summary != NULL)
            g_string_append_printf(text, "%s\n", command->summary);
    }
    g_string_append(text, SAY_HELP_MORE);
    if (request->place->direct)
        g_string_append(text, "\n" SAY_HELP_DIRECT);
    say(request->host, request->place, NULL, "%s", text->str);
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
        list_commands(request);
        return;
    }

    g_autofree char *word = g_ascii_strdown(topic, -1);
    const Command *command = commands_find(word);
    int distance = 0;
    if (strcmp(word, "encryption") == 0)
        show_fingerprints(request);
    else if (command != NULL)
        say(request->host, request->place, NULL, SAY_HELP_COMMAND, command->usage,
            command->details);
    else
        request_refuse(request, SAY_HELP_NO_SUCH, commands_nearest(word, &distance)->name);
}

void command_rules(Request *request)
{
    say(request->host, request->place, NULL, SAY_RULES);
}
