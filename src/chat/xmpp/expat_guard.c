#include "chat/xmpp/expat_guard.h"

#include <expat.h>
#include <stdatomic.h>
#include <string.h>

#include "chat/xmpp/stanza.h"

/* What libstrophe has expat put between a namespace and a name. */
enum {
    NAMESPACE_SEPARATOR = 0x1f
};

/* Always the same function; nothing else in the program uses expat. */
static _Atomic(XML_StartElementHandler) library_handler;

static void XMLCALL on_start(void *data, const XML_Char *name, const XML_Char **attributes)
{
    g_autofree const XML_Char **plain =
        g_new0(const XML_Char *, g_strv_length((char **)attributes) + 1);
    gsize count = 0;

    for (; attributes[0] != NULL; attributes += 2) {
        if (strchr(attributes[0], NAMESPACE_SEPARATOR) == NULL) {
            plain[count++] = attributes[0];
            plain[count++] = attributes[1];
        }
    }
    atomic_load (&library_handler)(data, name, plain);
}

void XMLCALL XML_SetElementHandler(XML_Parser parser, XML_StartElementHandler start,
                                   XML_EndElementHandler end)
{
    atomic_store(&library_handler, start);
    XML_SetStartElementHandler(parser, on_start);
    XML_SetEndElementHandler(parser, end);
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
