#include "chat/matrix/compose.h"

#include <string.h>

#include "chat/matrix/inbound.h"

static void append_html(GString *out, const char *text, gboolean preformatted)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_autoptr(GString) html = g_string_new(escaped);

    if (!preformatted) {
        g_string_replace(html, "\n", "<br>", 0);
        /* HTML would close up the gaps between the small boards. */
        g_string_replace(html, "  ", "\u00a0\u00a0", 0);
    }
    g_string_append(out, html->str);
}

static char *board_html(const ChatMessage *message)
{
    GString *html = g_string_new(NULL);

    append_html(html, message->heading, FALSE);
    g_string_append(html, message->monospace ? "<pre><code>" : "<br>");
    append_html(html, message->figure, message->monospace);
    g_string_append(html, message->monospace ? "</code></pre>" : "<br>");
    append_html(html, message->text, FALSE);
    return g_string_free(html, FALSE);
}

Json *compose_content(const ChatMessage *message)
{
    gboolean calls =
        message->mention != NULL && g_str_has_prefix(message->mention, MATRIX_IDENTITY_PREFIX);
    Json *called =
        calls ? value_new_list(STRING(message->mention + strlen(MATRIX_IDENTITY_PREFIX))) : NULL;
    g_autofree char *body = chat_message_text(message, TRUE);
    g_autofree char *html = message->figure != NULL ? board_html(message) : NULL;
    g_autofree char *state = g_strdup(message->state);

    /* A notice notifies nobody, whatever it mentions. Without m.mentions, even an empty one, any
     * name in the body would. */
    return OBJECT("msgtype", STRING(calls ? "m.text" : "m.notice"), "body", STRING(body), "format",
                  STRING(html != NULL ? "org.matrix.custom.html" : NULL), "formatted_body",
                  STRING(html), "m.mentions", OBJECT("user_ids", called), "org.utttd.state",
                  value_parse(state));
}

Json *compose_thread(const char *root)
{
    return OBJECT("rel_type", STRING("m.thread"), "event_id", STRING(root), "is_falling_back",
                  json_object_new_boolean(TRUE), "m.in_reply_to", OBJECT("event_id", STRING(root)));
}
