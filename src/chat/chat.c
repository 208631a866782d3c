#include "chat/chat.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

#define RELAYED_SCHEME "relayed:"
#define MONOTONIC_START (365 * DAY)
/* The two clocks cannot be read at the same instant, so a smaller difference is no step. */
#define LEAST_STEP (SECOND / 2)

enum {
    REPORT_CHARACTERS_MAX = 500
};

int64_t chat_heard_until(Chat *chat, const char *place, int64_t now)
{
    return chat->ops->heard_until != NULL ? chat->ops->heard_until(chat, place) : now;
}

/* It is a digest, since the scope has addresses in it. */
char *chat_relayed_identity(const char *scope, const char *name)
{
    g_autofree char *whole = g_strconcat(scope, "\n", name, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);

    return g_strdup_printf(RELAYED_SCHEME "%.32s", digest);
}

gboolean chat_is_relayed(const char *identity)
{
    return identity != NULL && g_str_has_prefix(identity, RELAYED_SCHEME);
}

int64_t chat_now(const ChatContext *context)
{
    return context->world->now(context->world);
}

int64_t chat_monotonic(const ChatContext *context)
{
    return MONOTONIC_START + context->world->monotonic(context->world);
}

int64_t chat_clock_setting(const ChatContext *context)
{
    int64_t now = chat_now(context);

    return now - chat_monotonic(context);
}

int64_t chat_wall_time(const ChatContext *context, int64_t monotonic)
{
    int64_t time = monotonic + chat_clock_setting(context);

    return monotonic != 0 ? MAX(time, 1) : 0;
}

int64_t chat_clock_step(const ChatContext *context, int64_t setting)
{
    int64_t step = chat_clock_setting(context) - setting;

    return ABS(step) >= LEAST_STEP ? step : 0;
}

void chat_wake(const ChatContext *context)
{
    context->sink->wake(context->sink);
}

gboolean chat_allows(const ChatContext *context, const char *address)
{
    return context->sink->allows(context->sink, address);
}

ChatRoomUse chat_room_use(const ChatContext *context, Chat *chat, const char *place)
{
    return context->sink->room_use(context->sink, chat, place);
}

void chat_prepare_notices(Chat *chat, ChatNotice *notices, guint count)
{
    for (guint i = 0; i < count; i++) {
        notices[i].sent = chat->ops->ready(chat, notices[i].message.place);
        if (notices[i].sent)
            chat->ops->send(chat, &notices[i].message);
    }
}

char *chat_message_text(const ChatMessage *message, gboolean fenced)
{
    const char *heading = message->heading != NULL ? message->heading : "";
    const char *gap = message->heading != NULL ? "\n" : "";
    const char *fence = fenced && message->monospace ? "```\n" : "";

    if (message->figure == NULL)
        return g_strconcat(heading, gap, message->text, NULL);
    return g_strconcat(heading, gap, fence, message->figure, "\n", fence, message->text, NULL);
}

char *chat_message_caption(const ChatMessage *message)
{
    ChatMessage caption = *message;

    caption.figure = NULL;
    if (message->picture->text != NULL)
        caption.text = message->picture->text;
    return chat_message_text(&caption, FALSE);
}

const char *chat_skip_quotation(const char *text)
{
    const char *at = text;

    while (*at == '>') {
        at += strcspn(at, "\n");
        at += *at == '\n';
    }
    return at + (at > text && *at == '\n');
}

void chat_report(const char *title, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *line = text_line(text, REPORT_CHARACTERS_MAX);
    printf("[%s] %s\n", title, line);
    fflush(stdout);
}
