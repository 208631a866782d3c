/* Parses an XML stream with expat, and tells of a stanza only once all of it has proved sound.
 *
 * A stanza that is not well formed, or is over a limit, is passed over. It does not end the stream,
 * since an archive would send it again after each login. Attributes in a namespace are left out. */
#pragma once

#include <expat.h>
#include <glib.h>

enum {
    /* Between a namespace and a name, as libstrophe has it. */
    NAMESPACE_SEPARATOR = 0x1f,
    /* Of a stanza with the namespace written out in every name. */
    STANZA_EXPANDED_BYTES_MAX = 8 << 20,
    /* libstrophe walks through an element's children to add one. 16,000 took it seconds. */
    STANZA_ELEMENTS_MAX = 4096,
};

typedef struct {
    XML_StartElementHandler start;
    XML_EndElementHandler end;
    XML_CharacterDataHandler text;
    void *data;
} ParserHandlers;

typedef enum {
    STREAM_OPEN,
    STREAM_CLOSED,
    STREAM_BROKEN, /* This is no XML stream. */
} StreamState;

typedef struct Parser Parser;

Parser *parser_new(void);
void parser_free(Parser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parser, parser_free)

/* Takes the stream's next bytes, however they are cut. Those after its end are ignored. */
StreamState parser_feed(Parser *parser, const char *bytes, gsize length,
                        const ParserHandlers *handlers);
