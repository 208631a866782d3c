#include "chat/xmpp/stream/expat_guard.h"

#include <stdatomic.h>

#include "chat/xmpp/stanza.h"

/* Always the same functions; only libstrophe sets any. */
static _Atomic(XML_StartElementHandler) library_start;
static _Atomic(XML_EndElementHandler) library_end;
static _Atomic(XML_CharacterDataHandler) library_text;

/* NULL while the library parses a string of ours, which is a short stream to it. No stanza
 * handler may have it do that. */
static _Thread_local XmlStream **running;
static _Thread_local XmlStream *for_strings;

static XmlStream **current(void)
{
    return running != NULL ? running : &for_strings;
}

/* libstrophe calls this whenever a stream begins. */
void XMLCALL XML_SetElementHandler(XML_Parser parser G_GNUC_UNUSED, XML_StartElementHandler start,
                                   XML_EndElementHandler end)
{
    XmlStream **stream = current();

    g_clear_pointer(stream, xml_stream_free);
    library_start = start;
    library_end = end;
}

void XMLCALL XML_SetCharacterDataHandler(XML_Parser parser G_GNUC_UNUSED,
                                         XML_CharacterDataHandler handler)
{
    library_text = handler;
}

/* The library's own expat is never fed. */
enum XML_Status XMLCALL XML_Parse(XML_Parser parser, const char *s, int len,
                                  int isFinal G_GNUC_UNUSED)
{
    XmlStream **stream = current();
    XmlHandlers handlers = {library_start, library_end, library_text, XML_GetUserData(parser)};

    if (*stream == NULL)
        *stream = xml_stream_new();

    StreamState state = xml_stream_feed(*stream, s, (gsize)len, &handlers);
    if (state != STREAM_OPEN && running == NULL)
        g_clear_pointer(&for_strings, xml_stream_free);
    return state == STREAM_BROKEN ? XML_STATUS_ERROR : XML_STATUS_OK;
}

gboolean expat_guard_run(XmlStream **stream, xmpp_ctx_t *context, unsigned long milliseconds)
{
    running = stream;
    xmpp_run_once(context, milliseconds);
    running = NULL;
    return *stream == NULL || !xml_stream_is_broken(*stream);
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
