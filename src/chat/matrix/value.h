/* JSON from strangers, where any member may be missing or of the wrong type; and building our own.
 */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdint.h>

typedef json_object Json;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Json, json_object_put)

/* NULL unless the text is one JSON object. It may be changed in place. NULs and bytes that are not
 * UTF-8 become U+FFFD, and what is nested absurdly deep becomes 0, so that one odd message cannot
 * spoil the rest. */
Json *value_parse(char *text);

/* A member, borrowed; NULL, 0 or FALSE if `parent` is NULL or the type is another. */
Json *value_object(Json *parent, const char *key);
Json *value_array(Json *parent, const char *key);
const char *value_text(Json *parent, const char *key);
int64_t value_number(Json *parent, const char *key, int64_t fallback);
gboolean value_is_true(Json *parent, const char *key);
gboolean value_is(Json *parent, const char *key, const char *text);

/* These take NULL for an empty array. */
gsize value_length(Json *array);
const char *value_text_at(Json *array, gsize index);
#define value_at json_object_array_get_idx

/* The keys of an object, or of NULL, borrowed; the array is to be freed. */
GPtrArray *value_keys(Json *object);

/* From keys and values, which it takes over. A NULL value is left out. */
Json *value_new_object(const char *key, ...);
#define OBJECT(...) value_new_object(__VA_ARGS__, (const char *)NULL)
/* NULL for NULL. */
Json *value_new_text(const char *text);
#define STRING value_new_text
/* Takes over the item, if it is not NULL. */
Json *value_new_list(Json *item);
/* The member, which is made an empty object if it is none. */
Json *value_branch(Json *parent, const char *key);

/* Borrowed until the value is next written or freed. */
const char *value_write(Json *value);
/* With sorted keys, and without "signatures" and "unsigned": what is signed. To be freed. */
char *value_write_for_signing(Json *object);
