#include "chat/console/format.h"

#include <json.h>
#include <string.h>

#include "base/text.h"

#define LOBBY "lobby"

void console_line_clear(ConsoleLine *line)
{
    g_free(line->from);
    g_free(line->room);
    g_free(line->text);
}

static const char *read_plain(const char *bytes, ConsoleLine *line)
{
    g_autofree char *text = text_clean(bytes);
    const char *colon = strchr(text, ':');
    g_autofree char *speaker =
        colon != NULL ? g_strstrip(g_strndup(text, (gsize)(colon - text))) : NULL;

    if (speaker != NULL && *speaker != '\0' && !g_ascii_ispunct(*speaker) &&
        g_ascii_strcasecmp(speaker, CONSOLE_BOT_NAME) != 0)
        *line = (ConsoleLine){g_steal_pointer(&speaker), g_strdup(LOBBY), g_strdup(colon + 1)};
    else
        *line = (ConsoleLine){text_clean(g_get_user_name()), NULL, g_steal_pointer(&text)};
    return NULL;
}

static void write_plain(GString *out, const ChatMessage *message, const char *name, gboolean direct)
{
    g_autofree char *text = chat_message_text(message, FALSE);

    if (!direct)
        g_string_append_printf(out, "[%s] ", name);
    else if (strcmp(name, g_get_user_name()) != 0)
        g_string_append_printf(out, "[to %s] ", name);
    g_string_append_printf(out, "%s\n%s", text, strchr(text, '\n') != NULL ? "\n" : "");
}

/* FALSE if the member is there and is no string. A NUL becomes U+FFFD, so that it cuts nothing. */
static gboolean read_member(json_object *object, const char *key, char **text)
{
    json_object *member = json_object_object_get(object, key);

    if (!json_object_is_type(member, json_type_string))
        return member == NULL;

    g_autofree char *valid =
        g_utf8_make_valid(json_object_get_string(member), json_object_get_string_len(member));
    *text = text_clean(valid);
    return TRUE;
}

static const char *read_object(json_object *object, ConsoleLine *line)
{
    if (!json_object_is_type(object, json_type_object))
        return "not a JSON object";
    if (!read_member(object, "from", &line->from) || line->from == NULL || *line->from == '\0')
        return "\"from\" must be a string that is not empty";
    if (!read_member(object, "text", &line->text) || line->text == NULL)
        return "\"text\" must be a string";
    if (!read_member(object, "room", &line->room) || g_strcmp0(line->room, "") == 0)
        return "\"room\" must be absent, or a string that is not empty";
    return NULL;
}

static const char *read_json(const char *bytes, ConsoleLine *line)
{
    json_tokener *tokener = json_tokener_new();

    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    json_object *object = json_tokener_parse_ex(tokener, bytes, (int)strlen(bytes) + 1);
    const char *fault = read_object(object, line);
    json_object_put(object);
    json_tokener_free(tokener);
    return fault;
}

static void append_string(GString *out, const char *lead, const char *value)
{
    json_object *string = json_object_new_string(value);

    g_string_append(out, lead);
    g_string_append(out, json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(string);
}

static void write_json(GString *out, const ChatMessage *message, const char *name, gboolean direct)
{
    const ChatPicture *picture = message->picture;
    ChatMessage shown = *message;

    if (picture != NULL)
        shown.figure = picture->description;

    g_autofree char *text = chat_message_text(&shown, TRUE);
    append_string(out, direct ? "{\"to\":" : "{\"room\":", name);
    append_string(out, ",\"text\":", text);
    if (message->state != NULL)
        g_string_append(g_string_append(out, ",\"state\":"), message->state);
    if (message->standings != NULL)
        g_string_append(g_string_append(out, ",\"standings\":"), message->standings);
    if (picture != NULL) {
        g_autofree char *png =
            g_base64_encode(g_bytes_get_data(picture->png, NULL), g_bytes_get_size(picture->png));
        g_string_append_printf(out, ",\"image\":\"%s\"", png);
    }
    g_string_append(out, "}\n");
}

const ConsoleFormat console_plain = {read_plain, write_plain};
const ConsoleFormat console_json = {read_json, write_json};
