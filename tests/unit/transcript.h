/* Reads the lines in which people speak, in the form that tests/conversations/README gives. */
#pragma once

#include "chat/chat.h"

typedef struct {
    char *who;
    char *place;
    GStrv attributes;
    GString *text;
} Speech;

/* From what comes before and after the "> ". The head must not be empty or begin with a space. */
Speech speech_read(const char *head, const char *said);
void speech_clear(Speech *speech);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Speech, speech_clear)

/* FALSE if the word is no attribute. The event borrows from it. */
gboolean transcript_apply(ChatEvent *event, const char *word, int64_t now);

/* Reads "90s", "5m", "2h" or "3d" as milliseconds, up to 999 of the unit. */
int64_t transcript_duration(const char *text);
