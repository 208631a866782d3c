#include "http/file_cipher.h"

#include <openssl/evp.h>

enum {
    TAG_BYTES = 16
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_CIPHER_CTX, EVP_CIPHER_CTX_free)

static void choose_secret(FileSecret *secret, World *world, gsize random_iv_bytes)
{
    *secret = (FileSecret){0};
    world_fill(world, secret->key, sizeof secret->key);
    world_fill(world, secret->iv, random_iv_bytes);
}

/* Both modes are stream ciphers, so the output is as long as the input. */
static GBytes *encipher(const EVP_CIPHER *mode, const FileSecret *secret, GBytes *file,
                        int tag_bytes)
{
    g_autoptr(EVP_CIPHER_CTX) cipher = EVP_CIPHER_CTX_new();
    gsize size = 0;
    const uint8_t *input = g_bytes_get_data(file, &size);
    g_autofree uint8_t *output = g_malloc(size + TAG_BYTES);
    int written = 0;

    if (cipher == NULL || size > G_MAXINT ||
        EVP_EncryptInit(cipher, mode, secret->key, secret->iv) != 1 ||
        EVP_EncryptUpdate(cipher, output, &written, input, (int)size) != 1 ||
        EVP_EncryptFinal_ex(cipher, output + written, &written) != 1)
        return NULL;
    if (tag_bytes > 0 &&
        EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, tag_bytes, output + size) != 1)
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&output), size + (gsize)tag_bytes);
}

GBytes *file_cipher_ctr(GBytes *file, World *world, FileSecret *secret)
{
    choose_secret(secret, world, FILE_CTR_IV_BYTES / 2);
    return encipher(EVP_aes_256_ctr(), secret, file, 0);
}

GBytes *file_cipher_gcm(GBytes *file, World *world, FileSecret *secret)
{
    choose_secret(secret, world, FILE_GCM_IV_BYTES);
    return encipher(EVP_aes_256_gcm(), secret, file, TAG_BYTES);
}
