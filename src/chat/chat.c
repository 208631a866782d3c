#include "chat/chat.h"

char *chat_message_text(const ChatMessage *message, gboolean fenced)
{
    const char *fence = fenced && message->monospace ? "```\n" : "";
    GString *out = g_string_sized_new(1024);

    if (message->heading != NULL)
        g_string_append_printf(out, "%s\n", message->heading);
    if (message->figure != NULL)
        g_string_append_printf(out, "%s%s\n%s", fence, message->figure, fence);
    g_string_append(out, message->text);
    return g_string_free(out, FALSE);
}
