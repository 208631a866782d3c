#include "chat/xmpp/stream/xml_stream.h"

#include <string.h>

#include "chat/xmpp/stream/framer.h"

enum {
    /* Between a namespace and a name, as libstrophe has it. */
    NAMESPACE_SEPARATOR = 0x1f,
    /* Expat keeps every name that it has met, so it is replaced after this much of a stream. */
    BYTES_PER_EXPAT = 256 << 10,
    /* The tape records expat's calls, to be played to the handlers if the stanza is sound. Each
     * entry is one of these marks, followed by strings that end with NUL. */
    TAPE_START = '<', /* A name, each attribute's name and value, and an empty string. */
    TAPE_END = '/',
    TAPE_TEXT = '"',
};

struct XmlStream {
    Framer *framer;
    StreamState state;
    gboolean has_passed_over;
    char *opening; /* The stream's start tag, which declares namespaces for every stanza. */
    XML_Parser expat;
    gsize expat_bytes;
    int depth;
    GString *tape; /* What expat has found in the current frame. */
    gsize expanded_bytes;
    int elements;
    gboolean ends_with_text;
};

XmlStream *xml_stream_new(void)
{
    XmlStream *stream = g_new0(XmlStream, 1);

    stream->framer = framer_new();
    return stream;
}

static void retire_expat(XmlStream *stream)
{
    if (stream->expat == NULL)
        return;
    g_clear_pointer(&stream->expat, XML_ParserFree);
    g_string_free(g_steal_pointer(&stream->tape), TRUE);
}

void xml_stream_free(XmlStream *stream)
{
    retire_expat(stream);
    framer_free(stream->framer);
    g_free(stream->opening);
    g_free(stream);
}

static void count(XmlStream *stream, gsize bytes)
{
    stream->expanded_bytes += bytes;
    if (stream->expanded_bytes > STANZA_EXPANDED_BYTES_MAX ||
        stream->elements > STANZA_ELEMENTS_MAX)
        XML_StopParser(stream->expat, XML_FALSE);
}

static void record(XmlStream *stream, const char *text, gsize length)
{
    g_string_append_len(stream->tape, text, (gssize)length);
    g_string_append_c(stream->tape, '\0');
    count(stream, length);
}

static void record_tag(XmlStream *stream, char kind, const char *name)
{
    stream->depth += kind == TAPE_START ? 1 : -1;
    stream->ends_with_text = FALSE;
    g_string_append_c(stream->tape, kind);
    record(stream, name, strlen(name));
}

static void XMLCALL on_start(void *data, const XML_Char *name, const XML_Char **attributes)
{
    XmlStream *stream = data;

    stream->elements++;
    record_tag(stream, TAPE_START, name);
    for (; attributes[0] != NULL; attributes += 2) {
        if (strchr(attributes[0], NAMESPACE_SEPARATOR) != NULL) {
            count(stream, strlen(attributes[0]));
            continue;
        }
        record(stream, attributes[0], strlen(attributes[0]));
        record(stream, attributes[1], strlen(attributes[1]));
    }
    record(stream, "", 0);
}

static void XMLCALL on_end(void *data, const XML_Char *name)
{
    record_tag(data, TAPE_END, name);
}

/* Expat cuts text at every line and entity, and libstrophe would copy all of it at each cut. */
static void XMLCALL on_text(void *data, const XML_Char *text, int length)
{
    XmlStream *stream = data;

    if (stream->ends_with_text)
        g_string_truncate(stream->tape, stream->tape->len - 1);
    else
        g_string_append_c(stream->tape, TAPE_TEXT);
    record(stream, text, (gsize)length);
    stream->ends_with_text = TRUE;
}

/* Parses one frame, and records what it holds on the tape. */
static gboolean parse(XmlStream *stream, const char *frame, gsize length)
{
    g_string_truncate(stream->tape, 0);
    stream->expanded_bytes = 0;
    stream->elements = 0;
    stream->ends_with_text = FALSE;
    stream->expat_bytes += length;
    return XML_Parse(stream->expat, frame, (int)length, XML_FALSE) == XML_STATUS_OK;
}

/* If the stream has begun, the new parser is fed its start tag, so that it expects a stanza. */
static gboolean start_expat(XmlStream *stream)
{
    stream->expat = XML_ParserCreateNS(NULL, NAMESPACE_SEPARATOR);
    if (stream->expat == NULL)
        return FALSE;
    stream->tape = g_string_new(NULL);
    stream->expat_bytes = 0;
    stream->depth = 0;
    XML_SetUserData(stream->expat, stream);
    XML_SetStartElementHandler(stream->expat, on_start);
    XML_SetEndElementHandler(stream->expat, on_end);
    XML_SetCharacterDataHandler(stream->expat, on_text);
    return stream->opening == NULL || parse(stream, stream->opening, strlen(stream->opening));
}

static const char *next_string(const char **at)
{
    const char *string = *at;

    *at += strlen(string) + 1;
    return string;
}

static void play_start(const char *name, const char **at, const XmlHandlers *handlers)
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

static void play(const GString *tape, const XmlHandlers *handlers)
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

/* Expat also reports success while it awaits the rest of a character, as in "<a\xf0/>". */
static gboolean is_sound(XmlStream *stream, const GString *frame, FrameKind kind)
{
    return parse(stream, frame->str, frame->len) && stream->tape->len > 0 &&
           stream->depth == (kind == FRAME_CLOSING ? 0 : 1);
}

static StreamState take(XmlStream *stream, FrameKind kind, const XmlHandlers *handlers)
{
    const GString *frame = framer_text(stream->framer);

    if (kind == FRAME_NONSENSE || (stream->expat == NULL && !start_expat(stream)))
        return STREAM_BROKEN;
    if (!is_sound(stream, frame, kind)) {
        /* An expat parser cannot go on after an error. */
        retire_expat(stream);
        stream->has_passed_over |= kind == FRAME_STANZA;
        return kind == FRAME_STANZA ? STREAM_OPEN : STREAM_BROKEN;
    }
    if (kind == FRAME_OPENING)
        stream->opening = g_strdup(frame->str);
    play(stream->tape, handlers);
    if (stream->expat_bytes > BYTES_PER_EXPAT)
        retire_expat(stream);
    return kind == FRAME_CLOSING ? STREAM_CLOSED : STREAM_OPEN;
}

StreamState xml_stream_feed(XmlStream *stream, const char *bytes, gsize length,
                            const XmlHandlers *handlers)
{
    const char *end = bytes + length;

    while (bytes < end && stream->state == STREAM_OPEN) {
        FrameKind kind = framer_next(stream->framer, &bytes, end);
        if (kind == FRAME_EXCESS)
            stream->has_passed_over = TRUE;
        else if (kind != FRAME_NONE)
            stream->state = take(stream, kind, handlers);
    }
    return stream->state;
}

gboolean xml_stream_is_broken(const XmlStream *stream)
{
    return stream->state == STREAM_BROKEN;
}

gboolean xml_stream_has_passed_over(const XmlStream *stream)
{
    return stream->has_passed_over;
}
