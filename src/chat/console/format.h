/* The console's two line formats. */
#pragma once

#include "chat/chat.h"

#define CONSOLE_BOT_NAME "ultra"

typedef struct {
    char *from;
    char *room; /* NULL in a direct chat. */
    char *text;
} ConsoleLine;

void console_line_clear(ConsoleLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ConsoleLine, console_line_clear)

typedef struct {
    /* Returns what is wrong with the line, or NULL. */
    const char *(*read)(const char *bytes, ConsoleLine *line);
    /* `name` is that of the room, or of the person. */
    void (*write)(GString *out, const ChatMessage *message, const char *name, gboolean direct);
} ConsoleFormat;

extern const ConsoleFormat console_plain;
extern const ConsoleFormat console_json;
