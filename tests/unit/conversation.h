/* Plays the transcripts in tests/conversations/ through a host. Their README has the format. */
#pragma once

#include "fake_chat.h"

/* A message of the bot's, beside what the transcript expects. */
typedef struct {
    const char *file;
    const char *where;   /* The transcript's file and line. */
    const char *pattern; /* NULL where it expects silence. */
    const Sent *sent;    /* NULL if the bot was silent. */
    const char *got;     /* The message as a transcript would have it, or NULL. */
} Exchange;

typedef struct {
    const char *file;
    const Language *language;                /* The operator's choice. */
    void (*judge)(const Exchange *exchange); /* Fails the test if something is wrong. */
} Conversation;

/* The names of all transcripts, to be freed. */
GStrv conversation_files(void);

/* Runs each file as a test that is otherwise like the model. Returns the number of failures. */
int conversations_run(GStrv files, Conversation model);
