#include "chat/xmpp/stream/framer.h"

typedef enum {
    IN_TEXT,
    AFTER_BRACKET, /* The next byte tells what the "<" begins. */
    IN_START_TAG,
    IN_VALUE,
    IN_END_TAG,
    AFTER_BANG,
    AFTER_DASH, /* After "<!-". The next dash is part of the comment's opening, not its ending. */
    IN_SECTION, /* A declaration, a comment or CDATA, where only its own ending counts. */
} Scan;

struct Framer {
    GString *text;
    gboolean is_whole;
    gboolean is_over_limit;
    gint64 depth; /* 1 between stanzas. An element counts from the first byte of its name. */
    Scan scan;
    char quote;
    int attributes;
    char previous;
    char mark; /* The section ends at a ">" that follows `marks_needed` of these in a row. */
    int marks_needed;
    int marks;
};

Framer *framer_new(void)
{
    Framer *framer = g_new0(Framer, 1);

    framer->text = g_string_new(NULL);
    return framer;
}

void framer_free(Framer *framer)
{
    g_string_free(framer->text, TRUE);
    g_free(framer);
}

const GString *framer_text(const Framer *framer)
{
    return framer->text;
}

static gboolean is_too_deep(const Framer *framer)
{
    return framer->depth > 1 + STANZA_DEPTH_MAX;
}

static void keep(Framer *framer, char byte)
{
    if (is_too_deep(framer))
        return;
    framer->is_over_limit |= framer->text->len == STANZA_BYTES_MAX;
    if (!framer->is_over_limit)
        g_string_append_c(framer->text, byte);
}

static void discard(Framer *framer)
{
    g_string_truncate(framer->text, 0);
    framer->is_whole = framer->is_over_limit = FALSE;
}

static FrameKind finish(Framer *framer, FrameKind kind)
{
    framer->is_whole = !framer->is_over_limit;
    if (framer->is_whole)
        return kind;
    discard(framer);
    return kind == FRAME_STANZA ? FRAME_EXCESS : FRAME_NONSENSE;
}

static FrameKind close_element(Framer *framer)
{
    framer->scan = IN_TEXT;
    if (framer->depth == 0)
        return FRAME_NONSENSE;
    if (--framer->depth > 1)
        return FRAME_NONE;
    return finish(framer, framer->depth == 1 ? FRAME_STANZA : FRAME_CLOSING);
}

/* Servers send white space between stanzas, to keep a link alive. */
static FrameKind take_text(Framer *framer, char byte)
{
    if (byte == '<')
        framer->scan = AFTER_BRACKET;
    else if (framer->depth > 1)
        keep(framer, byte);
    else if (framer->depth == 0 && !g_ascii_isspace(byte))
        return FRAME_NONSENSE;
    return FRAME_NONE;
}

static void begin_section(Framer *framer, char mark, int needed)
{
    framer->scan = IN_SECTION;
    framer->mark = mark;
    framer->marks_needed = needed;
    framer->marks = 0;
}

static void begin_markup(Framer *framer, char byte)
{
    if (byte == '/') {
        framer->scan = IN_END_TAG;
    } else if (byte == '!') {
        framer->scan = AFTER_BANG;
    } else if (byte == '?') {
        begin_section(framer, '?', 1);
    } else {
        framer->scan = IN_START_TAG;
        framer->attributes = 0;
        framer->depth++;
    }
    keep(framer, '<');
    keep(framer, byte);
}

static FrameKind take_start_tag(Framer *framer, char byte)
{
    if (byte == '\'' || byte == '"') {
        framer->scan = IN_VALUE;
        framer->quote = byte;
        if (!is_too_deep(framer) && !framer->is_over_limit)
            framer->is_over_limit = ++framer->attributes > STANZA_ATTRIBUTES_MAX;
    }
    if (byte != '>')
        return FRAME_NONE;
    if (framer->previous == '/')
        return close_element(framer);
    framer->scan = IN_TEXT;
    return framer->depth == 1 ? finish(framer, FRAME_OPENING) : FRAME_NONE;
}

static void take_section(Framer *framer, char byte)
{
    if (byte != '>' || framer->marks < framer->marks_needed) {
        framer->marks = byte == framer->mark ? MIN(framer->marks + 1, framer->marks_needed) : 0;
        return;
    }
    framer->scan = IN_TEXT;
    if (framer->depth == 1)
        discard(framer);
}

static FrameKind take(Framer *framer, char byte)
{
    if (framer->scan == IN_TEXT)
        return take_text(framer, byte);
    if (framer->scan == AFTER_BRACKET) {
        begin_markup(framer, byte);
        return FRAME_NONE;
    }

    keep(framer, byte);
    if (framer->scan == IN_START_TAG)
        return take_start_tag(framer, byte);
    if (framer->scan == IN_END_TAG && byte == '>')
        return close_element(framer);
    if (framer->scan == IN_VALUE && byte == framer->quote)
        framer->scan = IN_START_TAG;
    else if (framer->scan == IN_SECTION)
        take_section(framer, byte);
    else if (framer->scan == AFTER_BANG && byte == '-')
        framer->scan = AFTER_DASH;
    else if (framer->scan == AFTER_BANG)
        begin_section(framer, ']', 2);
    else if (framer->scan == AFTER_DASH)
        begin_section(framer, '-', 2);
    return FRAME_NONE;
}

FrameKind framer_next(Framer *framer, const char **at, const char *end)
{
    FrameKind kind = FRAME_NONE;

    if (framer->is_whole)
        discard(framer);
    for (; *at < end && kind == FRAME_NONE; ++*at) {
        kind = take(framer, **at);
        framer->previous = **at;
    }
    return kind;
}
