#include "transcript.h"

#include <string.h>

Speech speech_read(const char *head, const char *said)
{
    g_auto(GStrv) words = g_strsplit_set(head, " ", -1);
    g_auto(GStrv) where = g_strsplit_set(words[0], "@", 2);
    char *who = g_strdelimit(g_strdup(where[0]), "+", ' ');
    const char *named = where[1] != NULL ? where[1] : "@";
    gboolean own = where[1] == NULL || g_str_has_suffix(named, "/");
    GString *text = g_string_new(said);

    g_string_replace(text, "\\n", "\n", 0);
    return (Speech){who, g_strconcat(named, own ? who : "", NULL), g_strdupv(words + 1), text};
}

void speech_clear(Speech *speech)
{
    g_free(speech->who);
    g_free(speech->place);
    g_strfreev(speech->attributes);
    g_string_free(speech->text, TRUE);
}

static void make_unreadable(ChatEvent *event, ChatUnreadable why)
{
    event->text = NULL;
    event->why = why;
}

gboolean transcript_apply(ChatEvent *event, const char *word, int64_t now)
{
    const char *value = strchr(word, '=') != NULL ? strchr(word, '=') + 1 : "";

    if (g_str_has_prefix(word, "id="))
        event->id = event->handle = value;
    else if (g_str_has_prefix(word, "edits="))
        event->edits = value;
    else if (g_str_has_prefix(word, "reply="))
        event->reply_to = value;
    else if (g_str_has_prefix(word, "thread="))
        event->thread = value;
    else if (g_str_has_prefix(word, "ago="))
        event->time = now - transcript_duration(value);
    else if (strcmp(word, "reaction") == 0)
        event->is_reaction = TRUE;
    else if (strcmp(word, "overtaken") == 0)
        event->overtaken = TRUE;
    else if (strcmp(word, "moderator") == 0)
        event->moderates = TRUE;
    else if (strcmp(word, "encrypted") == 0)
        make_unreadable(event, CHAT_CIPHER_UNKNOWN);
    else if (strcmp(word, "keyless") == 0)
        make_unreadable(event, CHAT_KEY_MISSING);
    else if (strcmp(word, "damaged") == 0)
        make_unreadable(event, CHAT_DAMAGED);
    else
        return FALSE;
    return TRUE;
}

int64_t transcript_duration(const char *text)
{
    char *unit = NULL;
    int64_t count = (int64_t)(g_ascii_strtoull(text, &unit, 10) % 1000);

    return count * (*unit == 'd' ? DAY : *unit == 'h' ? HOUR : *unit == 'm' ? MINUTE : SECOND);
}
