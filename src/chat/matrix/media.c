#include "chat/matrix/media.h"

#include <string.h>

#include "http/file_cipher.h"

struct MediaUpload {
    MatrixAccount *account;
    Json *file; /* How to decrypt it; NULL if it is in the clear. */
    MediaDone *done;
    void *data;
};

static Json *unpadded_base64(const uint8_t *bytes, gsize length, gboolean url_safe)
{
    g_autofree char *text = g_base64_encode(bytes, length);

    text[strcspn(text, "=")] = '\0';
    if (url_safe)
        g_strdelimit(g_strdelimit(text, "+", '-'), "/", '_');
    return STRING(text);
}

static Json *sha256(GBytes *bytes)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    uint8_t digest[32];
    gsize length = sizeof digest;

    g_checksum_update(checksum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    g_checksum_get_digest(checksum, digest, &length);
    return unpadded_base64(digest, length, FALSE);
}

/* The specification's EncryptedFile, but for its "url". */
static Json *describe_file(GBytes *ciphertext, const FileSecret *secret)
{
    Json *operations = value_new_list(STRING("encrypt"));

    json_object_array_add(operations, STRING("decrypt"));

    Json *key = OBJECT("kty", STRING("oct"), "alg", STRING("A256CTR"), "key_ops", operations, "ext",
                       json_object_new_boolean(TRUE), "k",
                       unpadded_base64(secret->key, FILE_KEY_BYTES, TRUE));
    return OBJECT("v", STRING("v2"), "key", key, "iv",
                  unpadded_base64(secret->iv, FILE_CTR_IV_BYTES, FALSE), "hashes",
                  OBJECT("sha256", sha256(ciphertext)));
}

void media_cancel(MediaUpload *upload)
{
    api_cancel(&upload->account->api, upload);
    upload_limit_end(&upload->account->upload_limit);
    json_object_put(upload->file);
    g_free(upload);
}

static void on_uploaded(void *data, const Reply *answer)
{
    MediaUpload upload = *(MediaUpload *)data;
    MatrixAccount *account = upload.account;
    Reply reply = reply_expecting(answer, "content_uri", json_type_string);
    g_autoptr(Json) file = json_object_get(upload.file);

    media_cancel(data);
    if (!reply.ok) {
        upload_limit_note_failure(
            &account->upload_limit, chat_monotonic(&account->api.context),
            account->api.options.title, reply.fault,
            "check that the homeserver serves /_matrix/media, and its limits on "
            "uploads");
        upload.done(upload.data, NULL, NULL);
        return;
    }

    Json *url = STRING(value_text(reply.body, "content_uri"));
    upload_limit_note_success(&account->upload_limit);
    if (file == NULL) {
        upload.done(upload.data, "url", url);
        return;
    }
    json_object_object_add(file, "url", url);
    upload.done(upload.data, "file", g_steal_pointer(&file));
}

MediaUpload *media_upload(MatrixAccount *account, GBytes *png, gboolean encrypted, MediaDone *done,
                          void *data)
{
    Api *api = &account->api;
    FileSecret secret;
    g_autoptr(GBytes) bytes =
        encrypted ? file_cipher_ctr(png, api->context.world, &secret) : g_bytes_ref(png);

    if (bytes == NULL || !upload_limit_begin(&account->upload_limit, chat_monotonic(&api->context)))
        return NULL;

    MediaUpload *upload = g_new(MediaUpload, 1);
    *upload = (MediaUpload){account, encrypted ? describe_file(bytes, &secret) : NULL, done, data};
    api_upload(api, bytes, encrypted ? UPLOAD_ENCRYPTED_TYPE : UPLOAD_TYPE, UPLOAD_SECONDS,
               on_uploaded, upload);
    return upload;
}
