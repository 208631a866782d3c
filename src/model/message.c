#include "model/message.h"

void message_clear(Message *message)
{
    g_free(message->token);
    g_free(message->heading);
    g_free(message->figure);
    g_free(message->text);
    g_free(message->state);
    g_free(message->mention);
    g_free(message->thread);
    g_free(message->replaces);
    g_free(message->replaces_token);
    g_bytes_unref(message->drawing);
    *message = (Message){0};
}
