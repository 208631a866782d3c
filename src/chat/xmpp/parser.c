#include "chat/xmpp/parser.h"

#include <string.h>

#include "base/library.h"
#include "chat/xmpp/framer.h"

enum {
    /* Expat keeps every name that it has met, so it is replaced after this much of a stream. */
    BYTES_PER_EXPAT = 256 << 10,
    /* An entry on the tape is one of these, and strings that end with NUL. */
    TAPE_START = '<', /* A name, each attribute's name and value, and an empty string. */
    TAPE_END = '/',
    TAPE_TEXT = '"',
};

struct Parser {
    Framer *framer;
    StreamState state;
    char *opening; /* It declares namespaces for every stanza. */
    XML_Parser expat;
    gsize expat_bytes;
    int depth;
    GString *tape; /* What expat has found in the current frame. */
    gsize expanded_bytes;
    int elements;
    gboolean ends_with_text;
};

Parser *parser_new(void)
{
    Parser *parser = g_new0(Parser, 1);

    parser->framer = framer_new();
    return parser;
}

static void retire_expat(Parser *parser)
{
    if (parser->expat == NULL)
        return;
    g_clear_pointer(&parser->expat, XML_ParserFree);
    g_string_free(g_steal_pointer(&parser->tape), TRUE);
}

void parser_free(Parser *parser)
{
    retire_expat(parser);
    framer_free(parser->framer);
    g_free(parser->opening);
    g_free(parser);
}

static void count(Parser *parser, gsize bytes)
{
    parser->expanded_bytes += bytes;
    if (parser->expanded_bytes > STANZA_EXPANDED_BYTES_MAX ||
        parser->elements > STANZA_ELEMENTS_MAX)
        XML_StopParser(parser->expat, XML_FALSE);
}

static void record(Parser *parser, const char *text, gsize length)
{
    g_string_append_len(parser->tape, text, (gssize)length);
    g_string_append_c(parser->tape, '\0');
    count(parser, length);
}

static void record_tag(Parser *parser, char kind, const char *name)
{
    parser->depth += kind == TAPE_START ? 1 : -1;
    parser->ends_with_text = FALSE;
    g_string_append_c(parser->tape, kind);
    record(parser, name, strlen(name));
}

static void XMLCALL on_start(void *data, const XML_Char *name, const XML_Char **attributes)
{
    Parser *parser = data;

    parser->elements++;
    record_tag(parser, TAPE_START, name);
    for (; attributes[0] != NULL; attributes += 2) {
        if (strchr(attributes[0], NAMESPACE_SEPARATOR) != NULL) {
            count(parser, strlen(attributes[0]));
            continue;
        }
        record(parser, attributes[0], strlen(attributes[0]));
        record(parser, attributes[1], strlen(attributes[1]));
    }
    record(parser, "", 0);
}

static void XMLCALL on_end(void *data, const XML_Char *name)
{
    record_tag(data, TAPE_END, name);
}

/* Expat cuts text at every line and entity, and libstrophe would copy all of it at each cut. */
static void XMLCALL on_text(void *data, const XML_Char *text, int length)
{
    Parser *parser = data;

    if (parser->ends_with_text)
        g_string_truncate(parser->tape, parser->tape->len - 1);
    else
        g_string_append_c(parser->tape, TAPE_TEXT);
    record(parser, text, (gsize)length);
    parser->ends_with_text = TRUE;
}

/* Puts a frame on the tape. The usual XML_Parse() is taken: see expat_guard.h. */
static gboolean parse(Parser *parser, const char *frame, gsize length)
{
    void *buffer = XML_GetBuffer(parser->expat, (int)length);

    if (buffer == NULL)
        return FALSE;
    memcpy(buffer, frame, length);
    g_string_truncate(parser->tape, 0);
    parser->expanded_bytes = 0;
    parser->elements = 0;
    parser->ends_with_text = FALSE;
    parser->expat_bytes += length;
    return XML_ParseBuffer(parser->expat, (int)length, XML_FALSE) == XML_STATUS_OK;
}

/* A new one is brought to the place between two stanzas, if the stream has begun. */
static gboolean start_expat(Parser *parser)
{
    parser->expat = XML_ParserCreateNS(NULL, NAMESPACE_SEPARATOR);
    if (parser->expat == NULL)
        return FALSE;
    parser->tape = g_string_new(NULL);
    parser->expat_bytes = 0;
    parser->depth = 0;
    XML_SetUserData(parser->expat, parser);
    XML_SetStartElementHandler(parser->expat, on_start);
    XML_SetEndElementHandler(parser->expat, on_end);
    LIBRARY_FUNCTION(XML_SetCharacterDataHandler)(parser->expat, on_text);
    return parser->opening == NULL || parse(parser, parser->opening, strlen(parser->opening));
}

static const char *next_string(const char **at)
{
    const char *string = *at;

    *at += strlen(string) + 1;
    return string;
}

static void play_start(const char *name, const char **at, const ParserHandlers *handlers)
{
    const char *attributes[2 * STANZA_ATTRIBUTES_MAX + 1];
    gsize length = 0;

    for (const char *key = next_string(at); key[0] != '\0'; key = next_string(at)) {
        const char *value = next_string(at);
        /* Only a DTD's defaults could make more than the framer has counted. */
        if (length + 1 < G_N_ELEMENTS(attributes)) {
            attributes[length++] = key;
            attributes[length++] = value;
        }
    }
    attributes[length] = NULL;
    handlers->start(handlers->data, name, attributes);
}

static void play(const GString *tape, const ParserHandlers *handlers)
{
    for (const char *at = tape->str; at < tape->str + tape->len;) {
        char kind = *at++;
        const char *string = next_string(&at);

        if (kind == TAPE_START)
            play_start(string, &at, handlers);
        else if (kind == TAPE_END)
            handlers->end(handlers->data, string);
        else
            handlers->text(handlers->data, string, (int)(at - string - 1));
    }
}

static StreamState take(Parser *parser, FrameKind kind, const ParserHandlers *handlers)
{
    const GString *frame = framer_text(parser->framer);

    if (kind == FRAME_NONSENSE || (parser->expat == NULL && !start_expat(parser)))
        return STREAM_BROKEN;
    if (!parse(parser, frame->str, frame->len) || parser->depth != (kind != FRAME_CLOSING)) {
        /* It cannot go on after a fault. */
        retire_expat(parser);
        return kind == FRAME_STANZA ? STREAM_OPEN : STREAM_BROKEN;
    }
    if (kind == FRAME_OPENING)
        parser->opening = g_strdup(frame->str);
    play(parser->tape, handlers);
    if (parser->expat_bytes > BYTES_PER_EXPAT)
        retire_expat(parser);
    return kind == FRAME_CLOSING ? STREAM_CLOSED : STREAM_OPEN;
}

StreamState parser_feed(Parser *parser, const char *bytes, gsize length,
                        const ParserHandlers *handlers)
{
    const char *end = bytes + length;

    while (bytes < end && parser->state == STREAM_OPEN) {
        FrameKind kind = framer_next(parser->framer, &bytes, end);
        if (kind != FRAME_NONE)
            parser->state = take(parser, kind, handlers);
    }
    return parser->state;
}
