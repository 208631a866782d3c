/* Parses an XML stream with expat, and tells of a stanza only once all of it has proved sound.
 *
 * A stanza that is not well formed, or is over a limit, is passed over. It does not end the stream,
 * since an archive would send it again after each login. Attributes in a namespace are left out. */
#pragma once

#include <expat.h>
#include <glib.h>

enum {
    /* Of a stanza with the namespace written out in every name. Expat writes out all of one tag
     * before it can be counted; the framer's limits keep that to 64 MiB. */
    STANZA_EXPANDED_BYTES_MAX = 8 << 20,
    /* libstrophe walks through an element's children to add one. 16,000 took it seconds. */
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
