#include "chat/xmpp/omemo/primitives.h"

#include <openssl/evp.h>
#include <string.h>

enum {
    KEY_BYTES = 16,
    TAG_BYTES = 16,
    IV_BYTES = 12,
    OLD_IV_BYTES = 16,
    CBC_KEY_BYTES = 32,
    BLOCK_BYTES = 16,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_CIPHER_CTX, EVP_CIPHER_CTX_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_MAC, EVP_MAC_free)

static int status(gboolean succeeded)
{
    return succeeded ? SG_SUCCESS : SG_ERR_UNKNOWN;
}

static int give(signal_buffer **output, const uint8_t *bytes, size_t length)
{
    *output = signal_buffer_create(bytes, length);
    return status(*output != NULL);
}

static int fill_randomly(uint8_t *bytes, size_t length, void *world)
{
    world_fill(world, bytes, length);
    return SG_SUCCESS;
}

static int hmac_init(void **context, const uint8_t *key, size_t length, void *world G_GNUC_UNUSED)
{
    char digest[] = "SHA256";
    OSSL_PARAM options[] = {OSSL_PARAM_construct_utf8_string("digest", digest, 0), OSSL_PARAM_END};
    g_autoptr(EVP_MAC) hmac = EVP_MAC_fetch(NULL, "HMAC", NULL);

    *context = hmac != NULL ? EVP_MAC_CTX_new(hmac) : NULL;
    return status(*context != NULL && EVP_MAC_init(*context, key, length, options) == 1);
}

static int hmac_update(void *context, const uint8_t *bytes, size_t length,
                       void *world G_GNUC_UNUSED)
{
    return status(EVP_MAC_update(context, bytes, length) == 1);
}

static int hmac_final(void *context, signal_buffer **output, void *world G_GNUC_UNUSED)
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    size_t length = 0;

    return EVP_MAC_final(context, digest, &length, sizeof digest) == 1
               ? give(output, digest, length)
               : SG_ERR_UNKNOWN;
}

static void hmac_free(void *context, void *world G_GNUC_UNUSED)
{
    EVP_MAC_CTX_free(context);
}

static int sha512_init(void **context, void *world G_GNUC_UNUSED)
{
    *context = EVP_MD_CTX_new();
    return status(*context != NULL && EVP_DigestInit(*context, EVP_sha512()) == 1);
}

static int sha512_update(void *context, const uint8_t *bytes, size_t length,
                         void *world G_GNUC_UNUSED)
{
    return status(EVP_DigestUpdate(context, bytes, length) == 1);
}

/* The library may go on to hash more with the same context. */
static int sha512_final(void *context, signal_buffer **output, void *world G_GNUC_UNUSED)
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned length = 0;

    return EVP_DigestFinal(context, digest, &length) == 1 &&
                   EVP_DigestInit(context, EVP_sha512()) == 1
               ? give(output, digest, length)
               : SG_ERR_UNKNOWN;
}

static void sha512_free(void *context, void *world G_GNUC_UNUSED)
{
    EVP_MD_CTX_free(context);
}

/* The whole input through a cipher that is set up. NULL on failure; otherwise a NUL follows. */
static uint8_t *run(EVP_CIPHER_CTX *cipher, const uint8_t *input, size_t size, size_t *length)
{
    g_autofree uint8_t *output = g_malloc0(size + BLOCK_BYTES + 1);
    int most = 0;
    int rest = 0;

    if (size > G_MAXINT / 2 || EVP_CipherUpdate(cipher, output, &most, input, (int)size) != 1 ||
        EVP_CipherFinal_ex(cipher, output + most, &rest) != 1)
        return NULL;
    *length = (size_t)most + (size_t)rest;
    return g_steal_pointer(&output);
}

static int cbc(signal_buffer **output, const uint8_t *key, const uint8_t *iv, const uint8_t *input,
               size_t size, gboolean encrypts)
{
    g_autoptr(EVP_CIPHER_CTX) cipher = EVP_CIPHER_CTX_new();
    size_t length = 0;
    g_autofree uint8_t *bytes = EVP_CipherInit(cipher, EVP_aes_256_cbc(), key, iv, encrypts) == 1
                                    ? run(cipher, input, size, &length)
                                    : NULL;

    return bytes != NULL ? give(output, bytes, length) : SG_ERR_UNKNOWN;
}

/* The library's other mode belongs to a protocol older than OMEMO. */
static gboolean is_cbc(int mode, size_t key_length, size_t iv_length)
{
    return mode == SG_CIPHER_AES_CBC_PKCS5 && key_length == CBC_KEY_BYTES &&
           iv_length == BLOCK_BYTES;
}

static int encipher(signal_buffer **output, int mode, const uint8_t *key, size_t key_length,
                    const uint8_t *iv, size_t iv_length, const uint8_t *input, size_t size,
                    void *world G_GNUC_UNUSED)
{
    return is_cbc(mode, key_length, iv_length) ? cbc(output, key, iv, input, size, TRUE)
                                               : SG_ERR_INVAL;
}

static int decipher(signal_buffer **output, int mode, const uint8_t *key, size_t key_length,
                    const uint8_t *iv, size_t iv_length, const uint8_t *input, size_t size,
                    void *world G_GNUC_UNUSED)
{
    return is_cbc(mode, key_length, iv_length) ? cbc(output, key, iv, input, size, FALSE)
                                               : SG_ERR_INVAL;
}

signal_crypto_provider primitives_provider(World *world)
{
    return (signal_crypto_provider){
        .random_func = fill_randomly,
        .hmac_sha256_init_func = hmac_init,
        .hmac_sha256_update_func = hmac_update,
        .hmac_sha256_final_func = hmac_final,
        .hmac_sha256_cleanup_func = hmac_free,
        .sha512_digest_init_func = sha512_init,
        .sha512_digest_update_func = sha512_update,
        .sha512_digest_final_func = sha512_final,
        .sha512_digest_cleanup_func = sha512_free,
        .encrypt_func = encipher,
        .decrypt_func = decipher,
        .user_data = world,
    };
}

gboolean payload_encrypt(Payload *payload, const char *text, World *world)
{
    g_autoptr(EVP_CIPHER_CTX) cipher = EVP_CIPHER_CTX_new();
    uint8_t secret[KEY_BYTES + TAG_BYTES];
    uint8_t iv[IV_BYTES];
    size_t length = 0;

    world_fill(world, secret, KEY_BYTES);
    world_fill(world, iv, sizeof iv);

    g_autofree uint8_t *bytes = EVP_EncryptInit(cipher, EVP_aes_128_gcm(), secret, iv) == 1
                                    ? run(cipher, (const uint8_t *)text, strlen(text), &length)
                                    : NULL;
    if (bytes == NULL ||
        EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, TAG_BYTES, secret + KEY_BYTES) != 1)
        return FALSE;
    *payload = (Payload){g_bytes_new(secret, sizeof secret), g_bytes_new(iv, sizeof iv),
                         g_bytes_new(bytes, length)};
    return TRUE;
}

char *payload_decrypt(const Payload *payload)
{
    if (payload->secret == NULL || payload->iv == NULL || payload->ciphertext == NULL ||
        g_bytes_get_size(payload->secret) != KEY_BYTES + TAG_BYTES)
        return NULL;

    g_autoptr(EVP_CIPHER_CTX) cipher = EVP_CIPHER_CTX_new();
    uint8_t secret[KEY_BYTES + TAG_BYTES];
    size_t iv_length = 0;
    size_t size = 0;
    size_t length = 0;
    const uint8_t *iv = g_bytes_get_data(payload->iv, &iv_length);
    const uint8_t *input = g_bytes_get_data(payload->ciphertext, &size);

    memcpy(secret, g_bytes_get_data(payload->secret, NULL), sizeof secret);
    if ((iv_length != IV_BYTES && iv_length != OLD_IV_BYTES) ||
        EVP_DecryptInit(cipher, EVP_aes_128_gcm(), NULL, NULL) != 1 ||
        EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_IVLEN, (int)iv_length, NULL) != 1 ||
        EVP_DecryptInit_ex(cipher, NULL, NULL, secret, iv) != 1 ||
        EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_TAG, TAG_BYTES, secret + KEY_BYTES) != 1)
        return NULL;

    char *text = (char *)run(cipher, input, size, &length);
    /* A NUL would hide the rest of the line from us, and not from its other readers. */
    for (size_t i = 0; text != NULL && i < length; i++) {
        if (text[i] == '\0')
            text[i] = ' ';
    }
    return text;
}

void payload_clear(Payload *payload)
{
    g_clear_pointer(&payload->secret, g_bytes_unref);
    g_clear_pointer(&payload->iv, g_bytes_unref);
    g_clear_pointer(&payload->ciphertext, g_bytes_unref);
}
