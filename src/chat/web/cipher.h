/* Encrypts a file for upload, under a key of its own. */
#pragma once

#include "base/world.h"

enum {
    CIPHER_KEY_BYTES = 32,
    CIPHER_CTR_IV_BYTES = 16,
    CIPHER_GCM_IV_BYTES = 12,
};

typedef struct {
    uint8_t key[CIPHER_KEY_BYTES];
    uint8_t iv[CIPHER_CTR_IV_BYTES];
} CipherSecret;

/* Each fills in a fresh secret, and returns the ciphertext; or NULL if libcrypto fails. */

/* AES-256-CTR. The second half of the IV is the counter, and starts at 0. */
GBytes *cipher_ctr(GBytes *file, World *world, CipherSecret *secret);
/* AES-256-GCM, with the tag at the end. */
GBytes *cipher_gcm(GBytes *file, World *world, CipherSecret *secret);
