#include "chat/matrix/pills.h"

#include <string.h>

#include "base/text.h"

#define LINK "https://matrix.to/#/"

enum {
    MENTIONS_MAX = 8,
    /* Each byte may be written as three. */
    ESCAPED_USER_MAX = 3 * ID_BYTES_MAX,
    /* Past any command's length; the rest is not searched. */
    SEARCHED_BYTES_MAX = 16384,
};

typedef struct {
    const MatrixRoom *room;
    const char *own_id;
    GPtrArray *mentioned;
} Reading;

static void mention(const Reading *reading, const char *user)
{
    gpointer id = NULL;

    if (user != NULL && strcmp(user, reading->own_id) != 0 &&
        reading->mentioned->len < MENTIONS_MAX &&
        g_hash_table_lookup_extended(reading->room->members, user, &id, NULL) &&
        !g_ptr_array_find(reading->mentioned, id, NULL))
        g_ptr_array_add(reading->mentioned, id);
}

/* The user that the link at `at` names, to be freed, or NULL. */
static char *linked_user(const char *at)
{
    const char *start = at + strlen(LINK);
    g_autofree char *escaped = g_strndup(start, ESCAPED_USER_MAX + 1);

    escaped[strcspn(escaped, "\"')?<> ")] = '\0';
    g_autofree char *user = g_uri_unescape_string(escaped, NULL);

    return matrix_is_user_id(user) ? g_steal_pointer(&user) : NULL;
}

static void read_links(const Reading *reading, const char *html)
{
    const char *quotation_end = strstr(html, "</mx-reply>");

    for (const char *at = quotation_end != NULL ? quotation_end : html;
         (at = strstr(at, LINK)) != NULL; at++) {
        g_autofree char *user = linked_user(at);
        mention(reading, user);
    }
}

static void append_user(GString *out, const Reading *reading, const char *user)
{
    g_autofree char *name = rooms_name(reading->room, reading->own_id);

    mention(reading, user);
    if (strcmp(user, reading->own_id) != 0)
        g_string_append(out, user);
    else
        g_string_append_printf(out, "@%s", name);
}

/* FluffyChat tells namesakes apart by a number. */
static const char *skip_hash(const char *at)
{
    return at[0] == '#' && g_ascii_isdigit(at[1]) ? at + 1 + strspn(at + 1, "0123456789") : at;
}

/* Element X: [@bob:example.org](https://matrix.to/#/@bob:example.org)
 * Element iOS: [Bob](<https://matrix.to/#/@bob:example.org>) */
static const char *read_markdown(GString *out, const Reading *reading, const char *at)
{
    const char *close = at + strcspn(at, "]\n");
    const char *end = close + strcspn(close, ")\n");

    if (!g_str_has_prefix(close, "](") || *end != ')')
        return at;

    const char *link = close + 2 + (close[2] == '<');
    g_autofree char *user = g_str_has_prefix(link, LINK) ? linked_user(link) : NULL;
    if (user == NULL)
        return at;
    append_user(out, reading, user);
    return end + 1;
}

/* @bob:example.org, @Bob#1234, @[Two Words] */
static const char *read_at_sign(GString *out, const Reading *reading, const char *at)
{
    gsize length = strcspn(at, at[1] == '[' ? "]\n" : " \n#");

    if (at[1] == '[' && at[length] == ']') {
        g_string_append_printf(out, "@%.*s", (int)length - 2, at + 2);
        return skip_hash(at + length + 1);
    }
    while (length > 1 && strchr(".,:;!?", at[length - 1]) != NULL)
        length--;

    g_autofree char *word = g_strndup(at, length);
    if (matrix_is_user_id(word))
        append_user(out, reading, word);
    else
        g_string_append(out, word);
    return skip_hash(at + length);
}

char *pills_read(Json *content, gboolean is_reply, const MatrixRoom *room, const char *own_id,
                 GPtrArray *mentioned)
{
    Reading reading = {room, own_id, mentioned};
    Json *listed = value_array(value_object(content, "m.mentions"), "user_ids");
    const char *html = value_text(content, "formatted_body");
    const char *written = value_text(content, "body");
    g_autofree char *body = text_clean(is_reply ? chat_skip_quotation(written) : written);
    GString *out = g_string_sized_new(strlen(body));
    const char *at = body;

    for (gsize i = 0; i < value_length(listed); i++)
        mention(&reading, value_text_at(listed, i));
    if (html != NULL)
        read_links(&reading, html);

    while (*at != '\0' && at - body < SEARCHED_BYTES_MAX) {
        gboolean starts_word = at == body || at[-1] == ' ' || at[-1] == '\n';
        const char *rest = starts_word && *at == '['   ? read_markdown(out, &reading, at)
                           : starts_word && *at == '@' ? read_at_sign(out, &reading, at)
                                                       : at;
        if (rest == at)
            g_string_append_c(out, *rest++);
        at = rest;
    }
    return g_string_free(g_string_append(out, at), FALSE);
}
