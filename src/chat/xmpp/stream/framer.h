/* Cuts an XML stream into whole stanzas of bounded size, without parsing them.
 *
 * An XML parser has to keep a whole tag and all open elements in memory. The framer keeps nothing
 * that is over its limits, so it can skip a stanza of any size. */
#pragma once

#include <glib.h>

enum {
    /* Servers accept stanzas of a quarter or a half of this size. */
    STANZA_BYTES_MAX = 1 << 20,
    /* What is nested deeper is left out, and the stanza is kept. */
    STANZA_DEPTH_MAX = 64,
    /* On one element. Expat copies the namespace into the name of each attribute. */
    STANZA_ATTRIBUTES_MAX = 64,
};

typedef enum {
    FRAME_NONE,     /* The bytes are used up. */
    FRAME_OPENING,  /* The stream's start tag, with any declaration before it. */
    FRAME_STANZA,   /* Its tags are balanced. It need not be well formed. */
    FRAME_EXCESS,   /* A stanza was over a limit. Its text is not kept. */
    FRAME_CLOSING,  /* The stream's end tag. */
    FRAME_NONSENSE, /* This is no XML stream. */
} FrameKind;

typedef struct Framer Framer;

Framer *framer_new(void);
void framer_free(Framer *framer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Framer, framer_free)

/* Moves `at` towards `end`, up to the end of the next frame. */
FrameKind framer_next(Framer *framer, const char **at, const char *end);

/* The frame that framer_next() has just found. */
const GString *framer_text(const Framer *framer);
