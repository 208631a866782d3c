#include "model/message.h"

#include <inttypes.h>

/* XML cannot carry these. */
static gboolean has_control_character(const char *text)
{
    for (; text != NULL && *text != '\0'; text++) {
        if ((guchar)*text < ' ' && !g_ascii_isspace(*text))
            return TRUE;
    }
    return FALSE;
}

gboolean message_is_sound(const Message *message)
{
    const char *texts[] = {message->token,   message->heading, message->figure,  message->text,
                           message->mention, message->thread,  message->replaces};
    g_autofree char *suffix = g_strdup_printf("-%" PRId64, message->id);

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (has_control_character(texts[i]))
            return FALSE;
    }
    return message->id > 0 && message->text != NULL && message->token != NULL &&
           g_str_has_suffix(message->token, suffix) &&
           (message->replaces == NULL || message->replaces_token != NULL);
}

void message_clear(Message *message)
{
    g_free(message->token);
    g_free(message->heading);
    g_free(message->figure);
    g_free(message->text);
    g_free(message->state);
    g_free(message->standings);
    g_free(message->mention);
    g_free(message->other_mention);
    g_free(message->thread);
    g_free(message->replaces);
    g_free(message->replaces_token);
    g_bytes_unref(message->drawing);
    *message = (Message){0};
}
