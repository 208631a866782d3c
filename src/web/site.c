#include "web/site.h"

#include <string.h>

#include "host/core/codes.h"
#include "host/core/throttle.h"

Session *site_session(const Web *web, const char *secret)
{
    g_autoptr(Session) session = sign_in_find(web->core, secret);

    return session != NULL && (session->kind != SESSION_GUEST || web->options->guests)
               ? g_steal_pointer(&session)
               : NULL;
}

/* With the prefix, browsers let no other host of the same domain set it. They send a host's cookies
 * to all its ports, so the name tells apart the bots on one machine. */
char *site_cookie_name(const Web *web)
{
    const WebOptions *options = web->options;

    return g_strdup_printf("%sutttd-%u",
                           options->is_https && *options->root == '\0' ? "__Host-" : "",
                           g_inet_socket_address_get_port(options->address));
}

void visit_answer(const Visit *visit, HttpStatus status, json_object *object)
{
    const char *text = json_text(object);

    http_answer(visit->call->exchange, status, "application/json", text, strlen(text));
    json_object_put(object);
}

void visit_refuse_phrase(const Visit *visit, HttpStatus status, const Phrase *phrase)
{
    g_autofree char *lower = lang_format(visit->audience, phrase);
    g_autofree char *text = lang_capitalise(lower);
    json_object *object = json_object_new_object();

    if (status == HTTP_TOO_MANY_REQUESTS || status == HTTP_UNAVAILABLE)
        http_add_header(visit->call->exchange, "Retry-After", "5");
    json_set_text(object, "error", text);
    visit_answer(visit, status, object);
}

gboolean visit_is_within_limit(const Visit *visit, const char *what, int per_minute)
{
    Core *core = visit->web->core;

    if (visit->call->client == NULL)
        return TRUE;

    g_autofree char *key = g_strjoin("\n", "web", what, visit->call->client, NULL);
    if (throttle_take(core->throttle, key, per_minute, core_now(core)))
        return TRUE;
    visit_refuse(visit, HTTP_TOO_MANY_REQUESTS, SAY_WEB_TOO_FAST);
    return FALSE;
}

gboolean visit_commit(const Visit *visit)
{
    if (host_flush(visit->web->host))
        return TRUE;
    visit_refuse(visit, HTTP_UNAVAILABLE, SAY_WEB_NOT_SAVED);
    return FALSE;
}

static json_object *member_of(const Visit *visit, const char *key, json_type type)
{
    json_object *member = json_object_object_get(visit->body, key);

    return json_object_is_type(member, type) ? member : NULL;
}

/* A text with a NUL in it would be cut short, and so mean something else. */
const char *visit_text(const Visit *visit, const char *key)
{
    json_object *member = member_of(visit, key, json_type_string);
    const char *text = json_object_get_string(member);

    return text != NULL && strlen(text) == (gsize)json_object_get_string_len(member) ? text : NULL;
}

int64_t visit_number(const Visit *visit, const char *key)
{
    json_object *member = member_of(visit, key, json_type_int);

    return member != NULL ? json_object_get_int64(member) : -1;
}

void json_set(json_object *object, const char *key, json_object *value)
{
    json_object_object_add(object, key, value);
}

void json_set_text(json_object *object, const char *key, const char *text)
{
    json_set(object, key, text != NULL ? json_object_new_string(text) : NULL);
}

void json_set_number(json_object *object, const char *key, int64_t number)
{
    json_set(object, key, json_object_new_int64(number));
}

void json_set_flag(json_object *object, const char *key, gboolean flag)
{
    json_set(object, key, json_object_new_boolean(flag));
}

const char *json_text(json_object *object)
{
    return json_object_to_json_string_ext(object, JSON_C_TO_STRING_NOSLASHESCAPE);
}

/* The hashes are compared, so that the time taken tells nothing of the key. */
gboolean visit_has_key(const Visit *visit, const char *right_key)
{
    const char *header = http_header(visit->call, "X-Game-Key");
    const char *key = header != NULL ? header : http_argument(visit->call, "key");

    if (key == NULL || right_key == NULL)
        return FALSE;

    g_autofree char *given = code_hash(key);
    g_autofree char *right = code_hash(right_key);
    return g_str_equal(given, right);
}
