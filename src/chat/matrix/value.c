#include "chat/matrix/value.h"

#include <string.h>

enum {
    DEPTH_MAX = 64
};

static char *skip_string(char *at)
{
    for (at++; *at != '\0' && *at != '"'; at++) {
        if (*at != '\\' || at[1] == '\0')
            continue;
        /* json-c cuts a key at a NUL, so "body\u0000x" would overwrite "body". */
        if (strncmp(++at, "u0000", 5) == 0)
            memcpy(at, (char[]){'u', 'f', 'f', 'f', 'd'}, 5);
    }
    return at - (*at == '\0');
}

static void defuse(char *text)
{
    char *too_deep = NULL;
    int depth = 0;

    for (char *at = text; *at != '\0'; at++) {
        if (*at == '"') {
            at = skip_string(at);
        } else if ((*at == '[' || *at == '{') && ++depth == DEPTH_MAX) {
            too_deep = at;
        } else if ((*at == ']' || *at == '}') && depth-- == DEPTH_MAX && too_deep != NULL) {
            memset(too_deep, ' ', (gsize)(at - too_deep));
            *at = '0';
        }
    }
}

Json *value_parse(char *text)
{
    if (text == NULL)
        return NULL;

    /* json-c passes any bytes through, and no server has checked what was encrypted. */
    g_autofree char *valid = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    if (valid != NULL)
        text = valid;

    json_tokener *tokener = json_tokener_new_ex(DEPTH_MAX + 1);
    defuse(text);
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);

    g_autoptr(Json) value = json_tokener_parse_ex(tokener, text, (int)strlen(text) + 1);
    json_tokener_free(tokener);
    return json_object_is_type(value, json_type_object) ? g_steal_pointer(&value) : NULL;
}

static Json *member(Json *parent, const char *key, json_type type)
{
    Json *value = NULL;

    if (key != NULL)
        json_object_object_get_ex(parent, key, &value);
    return json_object_is_type(value, type) ? value : NULL;
}

Json *value_object(Json *parent, const char *key)
{
    return member(parent, key, json_type_object);
}

Json *value_array(Json *parent, const char *key)
{
    return member(parent, key, json_type_array);
}

const char *value_text(Json *parent, const char *key)
{
    return json_object_get_string(member(parent, key, json_type_string));
}

int64_t value_number(Json *parent, const char *key, int64_t fallback)
{
    /* Matrix's own range, which leaves room for arithmetic. */
    const int64_t max = INT64_C(1) << 53;
    Json *number = member(parent, key, json_type_int);

    return number != NULL ? CLAMP(json_object_get_int64(number), -max, max) : fallback;
}

gboolean value_is_true(Json *parent, const char *key)
{
    return json_object_get_boolean(member(parent, key, json_type_boolean));
}

gboolean value_is(Json *parent, const char *key, const char *text)
{
    return text != NULL && g_strcmp0(value_text(parent, key), text) == 0;
}

gsize value_length(Json *array)
{
    return array != NULL ? json_object_array_length(array) : 0;
}

const char *value_text_at(Json *array, gsize index)
{
    Json *item = index < value_length(array) ? value_at(array, index) : NULL;

    return json_object_is_type(item, json_type_string) ? json_object_get_string(item) : NULL;
}

GPtrArray *value_keys(Json *object)
{
    GPtrArray *keys = g_ptr_array_new();

    if (object == NULL)
        return keys;

    struct json_object_iterator end = json_object_iter_end(object);
    for (struct json_object_iterator at = json_object_iter_begin(object);
         !json_object_iter_equal(&at, &end); json_object_iter_next(&at))
        g_ptr_array_add(keys, (gpointer)json_object_iter_peek_name(&at));
    return keys;
}

Json *value_new_object(const char *key, ...)
{
    Json *object = json_object_new_object();
    va_list arguments;

    va_start(arguments, key);
    for (; key != NULL; key = va_arg(arguments, const char *)) {
        Json *value = va_arg(arguments, Json *);
        if (value != NULL)
            json_object_object_add(object, key, value);
    }
    va_end(arguments);
    return object;
}

Json *value_new_text(const char *text)
{
    return text != NULL ? json_object_new_string(text) : NULL;
}

Json *value_new_list(Json *item)
{
    Json *array = json_object_new_array();

    if (item != NULL)
        json_object_array_add(array, item);
    return array;
}

Json *value_branch(Json *parent, const char *key)
{
    if (value_object(parent, key) == NULL)
        json_object_object_add(parent, key, json_object_new_object());
    return value_object(parent, key);
}

const char *value_write(Json *value)
{
    return json_object_to_json_string_ext(value,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}

static int by_code_point(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static Json *sorted_copy(Json *value)
{
    if (json_object_is_type(value, json_type_array)) {
        Json *array = json_object_new_array();
        for (gsize i = 0; i < value_length(value); i++)
            json_object_array_add(array, sorted_copy(value_at(value, i)));
        return array;
    }
    if (!json_object_is_type(value, json_type_object))
        return json_object_get(value);

    g_autoptr(GPtrArray) keys = value_keys(value);
    Json *object = json_object_new_object();
    g_ptr_array_sort(keys, by_code_point);
    for (guint i = 0; i < keys->len; i++)
        json_object_object_add(object, keys->pdata[i],
                               sorted_copy(json_object_object_get(value, keys->pdata[i])));
    return object;
}

char *value_write_for_signing(Json *object)
{
    g_autoptr(Json) copy = sorted_copy(object);

    json_object_object_del(copy, "signatures");
    json_object_object_del(copy, "unsigned");
    return g_strdup(value_write(copy));
}
