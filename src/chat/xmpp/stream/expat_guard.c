/* For RTLD_NEXT. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "chat/xmpp/stream/expat_guard.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <string.h>

/* Marks a parser as libstrophe's. It is kept as the parser's base URI, which libstrophe does not
 * use. So the mark goes when the parser does, and no list of parsers has to be locked. */
#define STROPHE_MARK "urn:utttd:libstrophe"

/* Expat's own versions of the functions that this file defines. */
typedef struct {
    __typeof__(XML_SetElementHandler) *set_element_handler;
    __typeof__(XML_SetCharacterDataHandler) *set_text_handler;
    __typeof__(XML_Parse) *parse;
} RealExpat;

/* One call of expat_guard_run(). */
typedef struct {
    XmlStream **stream;
    gboolean has_read;
} Run;

/* These are globals because expat's functions have no argument to pass them in. libstrophe gives
 * all its parsers the same three handlers, which the self-test finds out. */
static _Atomic(XML_StartElementHandler) strophe_start;
static _Atomic(XML_EndElementHandler) strophe_end;
static _Atomic(XML_CharacterDataHandler) strophe_text;
static _Thread_local gboolean in_self_test;

/* NULL outside expat_guard_run(). libstrophe then parses only for xmpp_stanza_new_from_string(),
 * which wraps its string in a short stream. */
static _Thread_local Run *this_run;
static _Thread_local XmlStream *string_stream;

/* ISO C has no cast from dlsym()'s result to a function pointer, so the address is copied. */
static void find_real(const char *name, void *function_pointer)
{
    void *address = dlsym(RTLD_NEXT, name);

    if (address == NULL)
        g_error("cannot find expat's %s; link expat as a shared library", name);
    memcpy(function_pointer, &address, sizeof address);
}

static const RealExpat *real_expat(void)
{
    static RealExpat real;
    static gsize is_found;

    if (g_once_init_enter(&is_found)) {
        find_real("XML_SetElementHandler", &real.set_element_handler);
        find_real("XML_SetCharacterDataHandler", &real.set_text_handler);
        find_real("XML_Parse", &real.parse);
        g_once_init_leave(&is_found, 1);
    }
    return &real;
}

static gboolean belongs_to_strophe(XML_Parser parser)
{
    return g_strcmp0(XML_GetBase(parser), STROPHE_MARK) == 0;
}

static XmlStream **current_stream(void)
{
    return this_run != NULL ? this_run->stream : &string_stream;
}

/* libstrophe calls this whenever a stream begins, and is recognised by the handler that it sets.
 * The real parser never gets that handler, so no stanza can reach libstrophe unfiltered. */
void XMLCALL XML_SetElementHandler(XML_Parser parser, XML_StartElementHandler start,
                                   XML_EndElementHandler end)
{
    if (in_self_test) {
        strophe_start = start;
        strophe_end = end;
    }
    if (start == NULL || start != strophe_start) {
        real_expat()->set_element_handler(parser, start, end);
        return;
    }

    XmlStream **stream = current_stream();
    g_clear_pointer(stream, xml_stream_free);
    XML_SetBase(parser, STROPHE_MARK);
}

void XMLCALL XML_SetCharacterDataHandler(XML_Parser parser, XML_CharacterDataHandler handler)
{
    if (belongs_to_strophe(parser))
        strophe_text = handler;
    else
        real_expat()->set_text_handler(parser, handler);
}

/* libstrophe's bytes go to an XmlStream, which has a parser of its own. */
static enum XML_Status parse_for_strophe(XML_Parser parser, const char *bytes, gsize length)
{
    XmlStream **stream = current_stream();
    XmlHandlers handlers = {strophe_start, strophe_end, strophe_text, XML_GetUserData(parser)};

    if (*stream == NULL)
        *stream = xml_stream_new();

    StreamState state = xml_stream_feed(*stream, bytes, length, &handlers);
    if (this_run != NULL)
        this_run->has_read = TRUE;
    else if (state != STREAM_OPEN)
        g_clear_pointer(&string_stream, xml_stream_free);
    return state == STREAM_BROKEN ? XML_STATUS_ERROR : XML_STATUS_OK;
}

enum XML_Status XMLCALL XML_Parse(XML_Parser parser, const char *s, int len, int isFinal)
{
    return belongs_to_strophe(parser) ? parse_for_strophe(parser, s, (gsize)len)
                                      : real_expat()->parse(parser, s, len, isFinal);
}

GuardResult expat_guard_run(XmlStream **stream, xmpp_ctx_t *context, unsigned long milliseconds)
{
    Run run = {.stream = stream};

    this_run = &run;
    xmpp_run_once(context, milliseconds);
    this_run = NULL;
    if (*stream != NULL && xml_stream_is_broken(*stream))
        return GUARD_BROKEN;
    return run.has_read ? GUARD_READ_BYTES : GUARD_READ_NOTHING;
}

/* Has libstrophe parse a stanza with a forged sender. */
static gpointer self_test(gpointer unused G_GNUC_UNUSED)
{
    xmpp_ctx_t *context = xmpp_ctx_new(NULL, NULL);

    in_self_test = TRUE;
    xmpp_stanza_t *stanza =
        xmpp_stanza_new_from_string(context, "<a xmlns:x='x' from='real' x:from='forged'/>");
    in_self_test = FALSE;

    gboolean works = strophe_start != NULL && strophe_text != NULL && stanza != NULL &&
                     g_strcmp0(xmpp_stanza_get_from(stanza), "real") == 0;
    g_clear_pointer(&stanza, xmpp_stanza_release);
    xmpp_ctx_free(context);
    return GINT_TO_POINTER(works);
}

gboolean expat_guard_works(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, self_test, NULL) != NULL;
}
