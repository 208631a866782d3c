/* OMEMO's XML: device lists, bundles and encrypted elements. */
#pragma once

#include "chat/xmpp/omemo.h"

#define NODE_LIST NS_OMEMO ".devicelist"

enum {
    WIRE_DEVICES_MAX = 32
};

typedef struct {
    uint32_t id;
    GBytes *key;
} NumberedKey;

/* A device's public keys. */
typedef struct {
    GBytes *identity;
    NumberedKey signed_key;
    GBytes *signature;
    GArray *one_time_keys; /* Of NumberedKey. */
} Bundle;

Bundle *bundle_new(void);
void bundle_free(Bundle *bundle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bundle, bundle_free)

/* `items` is a pubsub element of that name, or NULL. NULL unless it holds a whole bundle. */
Bundle *wire_read_bundle(Stanza *items);
/* Both are to be freed. */
char *wire_write_bundle(const Bundle *bundle);
char *wire_bundle_node(uint32_t device);

/* Of uint32_t, without repeats. Of too many, the last are kept, since clients append. */
GArray *wire_read_list(Stanza *items);
gboolean wire_has_list(Stanza *items);
char *wire_write_list(const GArray *devices);
gboolean wire_lists(const GArray *devices, uint32_t device);

/* A device's id; 0 if the attribute is none. */
uint32_t wire_read_device(Stanza *element, const char *attribute);
/* NULL for a NULL or empty element. */
GBytes *wire_read_bytes(Stanza *element);
/* Appends the bytes in base64, and the end tag of the element that they are in. */
void wire_close_with(GString *out, GBytes *bytes, const char *name);
