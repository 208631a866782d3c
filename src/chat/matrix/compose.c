#include "chat/matrix/compose.h"

#include <string.h>

#include "chat/matrix/inbound.h"
#include "http/upload_limit.h"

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

/* The user to notify, or NULL. */
static const char *called_user(const char *identity)
{
    return identity != NULL && g_str_has_prefix(identity, MATRIX_IDENTITY_PREFIX)
               ? identity + strlen(MATRIX_IDENTITY_PREFIX)
               : NULL;
}

/* The array for m.mentions, or NULL. */
static Json *called_users(const ChatMessage *message)
{
    const char *user = called_user(message->mention);
    const char *other = called_user(message->other_mention);

    if (user == NULL)
        return other != NULL ? value_new_list(STRING(other)) : NULL;

    Json *users = value_new_list(STRING(user));
    if (other != NULL)
        json_object_array_add(users, STRING(other));
    return users;
}

/* A server refuses an event that has a fraction in it, so each goes as a string. */
static Json *standings_of(const ChatMessage *message)
{
    g_autofree char *text = g_strdup(message->standings);
    Json *standings = value_parse(text);
    Json *players = value_array(standings, "players");

    for (gsize i = 0; i < value_length(players); i++) {
        Json *player = value_at(players, i);
        json_object_object_foreach(player, key, value)
        {
            if (json_object_is_type(value, json_type_double))
                json_object_object_add(player, key, STRING(json_object_get_string(value)));
        }
    }
    return standings;
}

/* `html` may be NULL. */
static Json *compose(const ChatMessage *message, const char *type, const char *body,
                     const char *html)
{
    g_autofree char *state = g_strdup(message->state);

    /* Without m.mentions, even an empty one, any name in the body would notify its owner. */
    return OBJECT("msgtype", STRING(type), "body", STRING(body), "format",
                  STRING(html != NULL ? "org.matrix.custom.html" : NULL), "formatted_body",
                  STRING(html), "m.mentions", OBJECT("user_ids", called_users(message)),
                  "org.utttd.state", value_parse(state), "org.utttd.standings",
                  standings_of(message));
}

/* A notification shows the start of the plain body, so there the words come before the figure. */
static char *plain_body(const ChatMessage *message)
{
    if (message->figure == NULL || called_user(message->mention) == NULL)
        return chat_message_text(message, TRUE);

    g_autofree char *words = chat_message_text(
        &(ChatMessage){.heading = message->heading, .text = message->text}, FALSE);
    const char *fence = message->monospace ? "\n```" : "";
    return g_strconcat(words, fence, "\n", message->figure, fence, NULL);
}

Json *compose_content(const ChatMessage *message)
{
    g_autofree char *body = plain_body(message);
    g_autofree char *html = message->figure != NULL ? board_html(message) : NULL;

    /* A notice notifies nobody, whatever it mentions, and bridges drop it. */
    gboolean is_for_someone =
        called_user(message->mention) != NULL || chat_is_relayed(message->mention);
    return compose(message, is_for_someone ? "m.text" : "m.notice", body, html);
}

/* The description would fill a phone's screen, so it is only in the body, which is the alt text. */
Json *compose_image(const ChatMessage *message)
{
    const ChatPicture *picture = message->picture;
    g_autofree char *shown = chat_message_caption(message);
    g_autofree char *body = g_strconcat(shown, "\n", picture->description, NULL);
    g_autoptr(GString) html = g_string_new(NULL);

    append_html(html, shown, FALSE);

    Json *content = compose(message, "m.image", body, html->str);
    json_object_object_add(content, "filename", STRING(UPLOAD_NAME));
    json_object_object_add(content, "info",
                           OBJECT("mimetype", STRING(UPLOAD_TYPE), "w",
                                  json_object_new_int(picture->width), "h",
                                  json_object_new_int(picture->height), "size",
                                  json_object_new_uint64(g_bytes_get_size(picture->png))));
    return content;
}

Json *compose_edit(Json *content)
{
    g_autofree char *body = g_strconcat("* ", value_text(content, "body"), NULL);

    /* The outer part is for clients that know no edits, and for programs that follow the game. */
    return OBJECT("msgtype", STRING("m.notice"), "body", STRING(body), "m.mentions",
                  json_object_new_object(), "org.utttd.state",
                  json_object_get(value_object(content, "org.utttd.state")), "m.new_content",
                  json_object_get(content));
}

Json *compose_replacement(const char *original)
{
    return OBJECT("rel_type", STRING("m.replace"), "event_id", STRING(original));
}

Json *compose_thread(const char *root)
{
    return OBJECT("rel_type", STRING("m.thread"), "event_id", STRING(root), "is_falling_back",
                  json_object_new_boolean(TRUE), "m.in_reply_to", OBJECT("event_id", STRING(root)));
}
