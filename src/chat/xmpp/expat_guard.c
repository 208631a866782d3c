#include "chat/xmpp/expat_guard.h"

#include <expat.h>
#include <stdatomic.h>
#include <string.h>

#include "chat/xmpp/stanza.h"

enum {
    /* What libstrophe has expat put between a namespace and a name. */
    NAMESPACE_SEPARATOR = 0x1f
};

/* Always the same function; only libstrophe sets a handler. */
static _Atomic(XML_StartElementHandler) library_start;

/* NULL while the library parses a string of ours. */
static _Thread_local ExpatGuard *running;

void expat_guard_clear(ExpatGuard *guard)
{
    g_clear_pointer(&guard->framer, framer_free);
    g_free(guard->opening);
    *guard = (ExpatGuard){0};
}

static void XMLCALL on_start(void *data, const XML_Char *name, const XML_Char **attributes)
{
    g_autofree const XML_Char **plain =
        g_new0(const XML_Char *, g_strv_length((char **)attributes) + 1);
    gsize length = 0;

    for (; attributes[0] != NULL; attributes += 2) {
        if (strchr(attributes[0], NAMESPACE_SEPARATOR) == NULL) {
            plain[length++] = attributes[0];
            plain[length++] = attributes[1];
        }
    }
    atomic_load (&library_start)(data, name, plain);
}

/* libstrophe calls this whenever a stream begins. */
void XMLCALL XML_SetElementHandler(XML_Parser parser, XML_StartElementHandler start,
                                   XML_EndElementHandler end)
{
    if (running != NULL)
        expat_guard_clear(running);
    atomic_store(&library_start, start);
    XML_SetStartElementHandler(parser, on_start);
    XML_SetEndElementHandler(parser, end);
}

/* What expat's own XML_Parse() does. */
static gboolean feed(XML_Parser parser, const char *bytes, gsize length, gboolean is_last)
{
    void *buffer = XML_GetBuffer(parser, MAX((int)length, 1));

    if (buffer == NULL)
        return FALSE;
    if (length > 0)
        memcpy(buffer, bytes, length);
    return XML_ParseBuffer(parser, (int)length, is_last) == XML_STATUS_OK;
}

/* A parser cannot go on after a fault, so a spare one goes first. Only its last call is sure to
 * report what it has found, and that has it miss the end of the stream. */
static gboolean is_well_formed(const char *opening, const GString *stanza)
{
    XML_Parser spare = XML_ParserCreateNS(NULL, NAMESPACE_SEPARATOR);

    if (spare == NULL)
        return FALSE;

    gboolean well = feed(spare, opening, strlen(opening), FALSE) &&
                    !feed(spare, stanza->str, stanza->len, TRUE) &&
                    XML_GetErrorCode(spare) == XML_ERROR_NO_ELEMENTS;
    XML_ParserFree(spare);
    return well;
}

static gboolean pass_on(ExpatGuard *guard, XML_Parser parser, FrameKind kind)
{
    const GString *frame = framer_text(guard->framer);

    if (kind == FRAME_OPENING) {
        g_free(guard->opening);
        guard->opening = g_strdup(frame->str);
    }
    if (kind == FRAME_STANZA && !is_well_formed(guard->opening, frame))
        return TRUE;
    return kind != FRAME_NONSENSE && feed(parser, frame->str, frame->len, FALSE);
}

enum XML_Status XMLCALL XML_Parse(XML_Parser parser, const char *s, int len, int isFinal)
{
    ExpatGuard *guard = running;

    if (guard == NULL)
        return feed(parser, s, (gsize)len, isFinal) ? XML_STATUS_OK : XML_STATUS_ERROR;
    if (guard->framer == NULL)
        guard->framer = framer_new();

    const char *end = s + len;
    while (s < end && !guard->has_failed) {
        FrameKind kind = framer_next(guard->framer, &s, end);
        guard->has_failed = kind != FRAME_NONE && !pass_on(guard, parser, kind);
    }
    return guard->has_failed ? XML_STATUS_ERROR : XML_STATUS_OK;
}

gboolean expat_guard_run(ExpatGuard *guard, xmpp_ctx_t *context, unsigned long milliseconds)
{
    running = guard;
    xmpp_run_once(context, milliseconds);
    running = NULL;
    return !guard->has_failed;
}

gboolean expat_guard_works(void)
{
    xmpp_ctx_t *context = xmpp_ctx_new(NULL, NULL);
    Stanza *stanza =
        xmpp_stanza_new_from_string(context, "<a xmlns:x='x' from='real' x:from='forged'/>");
    gboolean works = stanza_has(stanza, "from", "real");

    g_clear_pointer(&stanza, xmpp_stanza_release);
    xmpp_ctx_free(context);
    return works;
}
