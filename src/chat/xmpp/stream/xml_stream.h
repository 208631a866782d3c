/* Parses an XML stream with expat, and calls the handlers only for stanzas that parse in full.
 *
 * A stanza that is not well formed, or is over a limit, is skipped. It does not end the stream,
 * since an archive would send it again after each login. Attributes in a namespace are left out. */
#pragma once

#include <expat.h>
#include <glib.h>

enum {
    /* The size of a stanza once the namespace is written out in every name. Expat expands a whole
     * tag before we can count it; the framer's limits keep one tag to 64 MiB. */
    STANZA_EXPANDED_BYTES_MAX = 8 << 20,
    /* libstrophe walks through all of an element's children to add one, so 16,000 take seconds. */
    STANZA_ELEMENTS_MAX = 4096,
};

typedef struct {
    XML_StartElementHandler start;
    XML_EndElementHandler end;
    XML_CharacterDataHandler text;
    void *data;
} XmlHandlers;

typedef enum {
    STREAM_OPEN,
    STREAM_CLOSED,
    STREAM_BROKEN, /* This is no XML stream. */
} StreamState;

typedef struct XmlStream XmlStream;

XmlStream *xml_stream_new(void);
void xml_stream_free(XmlStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(XmlStream, xml_stream_free)

/* Takes the stream's next bytes, however they are cut. Those after its end are ignored. */
StreamState xml_stream_feed(XmlStream *stream, const char *bytes, gsize length,
                            const XmlHandlers *handlers);

gboolean xml_stream_is_broken(const XmlStream *stream);
gboolean xml_stream_has_passed_over(const XmlStream *stream);
