/* libcrypto's ciphers and hashes: those that libomemo-c asks for, and the payload's. */
#pragma once

#include <signal_protocol.h>

#include "base/world.h"

signal_crypto_provider primitives_provider(World *world);

/* A payload, and what it takes to read it. The secret is an AES-128 key and then the GCM tag. */
typedef struct {
    GBytes *secret;
    GBytes *iv;
    GBytes *ciphertext;
} Payload;

/* With a fresh key. FALSE if the library fails. */
gboolean payload_encrypt(Payload *payload, const char *text, World *world);
/* To be freed; NULL if anything is missing or has been changed. */
char *payload_decrypt(const Payload *payload);
void payload_clear(Payload *payload);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Payload, payload_clear)
