/* Encrypts a file for upload, under a key of its own. */
#pragma once

#include "base/world.h"

enum {
    FILE_KEY_BYTES = 32,
    FILE_CTR_IV_BYTES = 16,
    FILE_GCM_IV_BYTES = 12,
};

typedef struct {
    uint8_t key[FILE_KEY_BYTES];
    uint8_t iv[FILE_CTR_IV_BYTES];
} FileSecret;

/* Each fills in a fresh secret, and returns the ciphertext; or NULL if libcrypto fails. */

/* AES-256-CTR. The second half of the IV is the counter, and starts at 0. */
GBytes *file_cipher_ctr(GBytes *file, World *world, FileSecret *secret);
/* AES-256-GCM, with the tag at the end. */
GBytes *file_cipher_gcm(GBytes *file, World *world, FileSecret *secret);
