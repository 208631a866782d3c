#include "chat/xmpp/omemo/wire.h"

#include <inttypes.h>

enum {
    ONE_TIME_KEYS_READ_MAX = 500
};

static gboolean read_number(Stanza *element, const char *attribute, uint32_t *number)
{
    const char *text = stanza_attribute(element, attribute);
    guint64 value = 0;

    if (text == NULL || !g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT32, &value, NULL))
        return FALSE;
    *number = (uint32_t)value;
    return TRUE;
}

uint32_t wire_read_device(Stanza *element, const char *attribute)
{
    uint32_t device = 0;

    return read_number(element, attribute, &device) && device <= G_MAXINT32 ? device : 0;
}

GBytes *wire_read_bytes(Stanza *element)
{
    g_autofree char *text = stanza_text(element);
    gsize length = 0;
    g_autofree guchar *bytes = text != NULL ? g_base64_decode(text, &length) : NULL;

    return length > 0 ? g_bytes_new(bytes, length) : NULL;
}

void wire_close_with(GString *out, GBytes *bytes, const char *name)
{
    g_autofree char *text = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

    g_string_append_printf(out, "%s</%s>", text, name);
}

static void numbered_key_clear(gpointer data)
{
    g_bytes_unref(((NumberedKey *)data)->key);
}

Bundle *bundle_new(void)
{
    Bundle *bundle = g_new0(Bundle, 1);

    bundle->one_time_keys = g_array_new(FALSE, FALSE, sizeof(NumberedKey));
    g_array_set_clear_func(bundle->one_time_keys, numbered_key_clear);
    return bundle;
}

void bundle_free(Bundle *bundle)
{
    g_bytes_unref(bundle->identity);
    g_bytes_unref(bundle->signed_key.key);
    g_bytes_unref(bundle->signature);
    g_array_unref(bundle->one_time_keys);
    g_free(bundle);
}

static gboolean read_key(Stanza *element, const char *attribute, NumberedKey *key)
{
    key->key = read_number(element, attribute, &key->id) ? wire_read_bytes(element) : NULL;
    return key->key != NULL;
}

static Stanza *content_of(Stanza *items, const char *name)
{
    return stanza_child(stanza_child(items, "item", NULL), name, NS_OMEMO);
}

Bundle *wire_read_bundle(Stanza *items)
{
    Stanza *element = content_of(items, "bundle");
    g_autoptr(Bundle) bundle = bundle_new();

    for (Stanza *child = stanza_child(stanza_child(element, "prekeys", NULL), "preKeyPublic", NULL);
         child != NULL && bundle->one_time_keys->len < ONE_TIME_KEYS_READ_MAX;
         child = stanza_sibling(child, "preKeyPublic", NULL)) {
        NumberedKey key;
        if (read_key(child, "preKeyId", &key))
            g_array_append_val(bundle->one_time_keys, key);
    }
    bundle->identity = wire_read_bytes(stanza_child(element, "identityKey", NULL));
    bundle->signature = wire_read_bytes(stanza_child(element, "signedPreKeySignature", NULL));
    return read_key(stanza_child(element, "signedPreKeyPublic", NULL), "signedPreKeyId",
                    &bundle->signed_key) &&
                   bundle->identity != NULL && bundle->signature != NULL &&
                   bundle->one_time_keys->len > 0
               ? g_steal_pointer(&bundle)
               : NULL;
}

char *wire_write_bundle(const Bundle *bundle)
{
    GString *out = g_string_new("<bundle xmlns='" NS_OMEMO "'>");

    g_string_append_printf(out, "<signedPreKeyPublic signedPreKeyId='%" PRIu32 "'>",
                           bundle->signed_key.id);
    wire_close_with(out, bundle->signed_key.key, "signedPreKeyPublic");
    wire_close_with(g_string_append(out, "<signedPreKeySignature>"), bundle->signature,
                    "signedPreKeySignature");
    wire_close_with(g_string_append(out, "<identityKey>"), bundle->identity, "identityKey");
    g_string_append(out, "<prekeys>");
    for (guint i = 0; i < bundle->one_time_keys->len; i++) {
        const NumberedKey *key = &g_array_index(bundle->one_time_keys, NumberedKey, i);
        g_string_append_printf(out, "<preKeyPublic preKeyId='%" PRIu32 "'>", key->id);
        wire_close_with(out, key->key, "preKeyPublic");
    }
    return g_string_free(g_string_append(out, "</prekeys></bundle>"), FALSE);
}

char *wire_bundle_node(uint32_t device)
{
    return g_strdup_printf(NS_OMEMO ".bundles:%" PRIu32, device);
}

gboolean wire_lists(const GArray *devices, uint32_t device)
{
    for (guint i = 0; i < devices->len; i++) {
        if (g_array_index(devices, uint32_t, i) == device)
            return TRUE;
    }
    return FALSE;
}

gboolean wire_has_list(Stanza *items)
{
    return content_of(items, "list") != NULL;
}

GArray *wire_read_list(Stanza *items)
{
    GArray *devices = g_array_new(FALSE, FALSE, sizeof(uint32_t));

    for (Stanza *child = stanza_child(content_of(items, "list"), "device", NULL); child != NULL;
         child = stanza_sibling(child, "device", NULL)) {
        uint32_t device = wire_read_device(child, "id");
        if (device != 0 && !wire_lists(devices, device))
            g_array_append_val(devices, device);
        if (devices->len > WIRE_DEVICES_MAX)
            g_array_remove_index(devices, 0);
    }
    return devices;
}

char *wire_write_list(const GArray *devices)
{
    GString *out = g_string_new("<list xmlns='" NS_OMEMO "'>");

    for (guint i = 0; i < devices->len; i++)
        g_string_append_printf(out, "<device id='%" PRIu32 "'/>",
                               g_array_index(devices, uint32_t, i));
    return g_string_free(g_string_append(out, "</list>"), FALSE);
}
