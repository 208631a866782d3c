#define _GNU_SOURCE /* For RTLD_NEXT. */
#include "chat/xmpp/expat_guard.h"

#include <dlfcn.h>
#include <expat.h>
#include <stdatomic.h>
#include <string.h>

#include "chat/xmpp/stanza.h"

enum {
    /* What libstrophe has expat put between a namespace and a name. */
    NAMESPACE_SEPARATOR = 0x1f,
    /* A server may write each quote of a user's 512 kB as six bytes. */
    TAG_BYTES_MAX = 4 << 20,
    DEEP_BYTES_MAX = 64 << 20,
    OPEN_ELEMENT_BYTES = 128,
};

/* Always the same functions; nothing else in the program uses expat. */
static _Atomic(XML_StartElementHandler) library_start;
static _Atomic(XML_EndElementHandler) library_end;
static _Atomic(XML_CharacterDataHandler) library_text;

static _Thread_local ExpatGuard *running;
static _Thread_local XML_Parser parsing;

static ExpatGuard *this_guard(void)
{
    static _Thread_local ExpatGuard for_strings;

    return running != NULL ? running : &for_strings;
}

gboolean expat_guard_has_cut(const ExpatGuard *guard)
{
    return guard->stanza_bytes > STANZA_BYTES_MAX;
}

static gboolean is_swamped(const ExpatGuard *guard)
{
    return guard->tag_bytes > TAG_BYTES_MAX || guard->deep_bytes > DEEP_BYTES_MAX;
}

static void count(ExpatGuard *guard, gsize bytes)
{
    guard->tag_bytes = 0;
    if (!expat_guard_has_cut(guard))
        guard->stanza_bytes += bytes;
}

static void pass_start(void *data, const XML_Char *name, const XML_Char **attributes)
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

static void XMLCALL on_start(void *data, const XML_Char *name, const XML_Char **attributes)
{
    ExpatGuard *guard = this_guard();

    if (++guard->depth <= 2)
        guard->stanza_bytes = guard->deep_bytes = 0;
    if (guard->depth > 1 + STANZA_DEPTH_MAX) {
        count(guard, 0);
        guard->deep_bytes += OPEN_ELEMENT_BYTES + (gsize)XML_GetCurrentByteCount(parsing);
        return;
    }
    count(guard, strlen(name));
    for (const XML_Char **part = attributes; *part != NULL; part++)
        count(guard, strlen(*part));
    if (guard->depth <= 2 || !expat_guard_has_cut(guard)) {
        guard->kept++;
        pass_start(data, name, attributes);
    }
}

static void XMLCALL on_end(void *data, const XML_Char *name)
{
    ExpatGuard *guard = this_guard();

    count(guard, 0);
    if (guard->depth-- == guard->kept) {
        guard->kept--;
        atomic_load (&library_end)(data, name);
    }
}

static void XMLCALL on_text(void *data, const XML_Char *text, int length)
{
    ExpatGuard *guard = this_guard();

    count(guard, (gsize)length);
    if (guard->depth == guard->kept && !expat_guard_has_cut(guard))
        atomic_load (&library_text)(data, text, length);
}

/* libstrophe calls this and the next whenever a stream begins. */
void XMLCALL XML_SetElementHandler(XML_Parser parser, XML_StartElementHandler start,
                                   XML_EndElementHandler end)
{
    *this_guard() = (ExpatGuard){0};
    atomic_store(&library_start, start);
    atomic_store(&library_end, end);
    XML_SetStartElementHandler(parser, on_start);
    XML_SetEndElementHandler(parser, on_end);
}

void XMLCALL XML_SetCharacterDataHandler(XML_Parser parser, XML_CharacterDataHandler handler)
{
    union {
        void *address;
        void(XMLCALL *call)(XML_Parser parser, XML_CharacterDataHandler handler);
    } real = {dlsym(RTLD_NEXT, "XML_SetCharacterDataHandler")};

    atomic_store(&library_text, handler);
    real.call(parser, on_text);
}

enum XML_Status XMLCALL XML_Parse(XML_Parser parser, const char *s, int len, int isFinal)
{
    ExpatGuard *guard = this_guard();
    void *buffer = is_swamped(guard) ? NULL : XML_GetBuffer(parser, MAX(len, 1));

    if (buffer == NULL)
        return XML_STATUS_ERROR;
    if (len > 0)
        memcpy(buffer, s, (size_t)len);
    guard->tag_bytes += (gsize)len;
    parsing = parser;
    return XML_ParseBuffer(parser, len, isFinal);
}

const char *expat_guard_run(ExpatGuard *guard, xmpp_ctx_t *context, unsigned long milliseconds)
{
    running = guard;
    xmpp_run_once(context, milliseconds);
    running = NULL;
    return is_swamped(guard) ? "the server sent a stanza that is too large even to pass over"
                             : NULL;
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
