/* libolm, with strings in place of its buffers. No other file calls it.
 * Every returned string is to be freed, and is NULL on failure. */
#pragma once

#include "base/world.h"
#include "chat/matrix/value.h"

typedef struct OlmAccount OlmAccount;
typedef struct OlmSession OlmSession;
typedef struct OlmInboundGroupSession OlmInboundGroupSession;
typedef struct OlmOutboundGroupSession OlmOutboundGroupSession;

/* A device's keys. */
OlmAccount *ratchet_account_new(World *world);
OlmAccount *ratchet_account_load(const char *pickle, const char *key);
char *ratchet_account_pickle(OlmAccount *account, const char *key);
void ratchet_account_free(OlmAccount *account);
Json *ratchet_account_identity(OlmAccount *account);
char *ratchet_account_sign(OlmAccount *account, const char *text);
void ratchet_account_add_keys(OlmAccount *account, gsize count, World *world);
void ratchet_account_replace_fallback(OlmAccount *account, World *world);
void ratchet_account_forget_old_fallback(OlmAccount *account);
/* {"curve25519": {id: key}} */
Json *ratchet_account_unpublished(OlmAccount *account, gboolean fallback);
void ratchet_account_mark_published(OlmAccount *account);

/* Olm, between two devices. */
OlmSession *ratchet_session_to(OlmAccount *account, const char *curve, const char *one_time_key,
                               World *world);
OlmSession *ratchet_session_from(OlmAccount *account, const char *curve, const char *message);
gboolean ratchet_session_matches(OlmSession *session, const char *curve, const char *message);
void ratchet_session_use_up_key(OlmSession *session, OlmAccount *account);
OlmSession *ratchet_session_load(const char *pickle, const char *key);
char *ratchet_session_pickle(OlmSession *session, const char *key);
char *ratchet_session_encrypt(OlmSession *session, const char *plain, int *type, World *world);
char *ratchet_session_decrypt(OlmSession *session, int type, const char *message);
void ratchet_session_free(OlmSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OlmSession, ratchet_session_free)

/* Megolm, for reading a room. */
OlmInboundGroupSession *ratchet_reader_new(const char *session_key);
OlmInboundGroupSession *ratchet_reader_load(const char *pickle, const char *key);
char *ratchet_reader_pickle(OlmInboundGroupSession *reader, const char *key);
char *ratchet_reader_id(OlmInboundGroupSession *reader);
uint32_t ratchet_reader_first_index(OlmInboundGroupSession *reader);
/* `too_early` is set if the message is from before the key that we hold. */
char *ratchet_reader_decrypt(OlmInboundGroupSession *reader, const char *message, uint32_t *index,
                             gboolean *too_early);
void ratchet_reader_free(OlmInboundGroupSession *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OlmInboundGroupSession, ratchet_reader_free)

/* Megolm, for writing to one. */
OlmOutboundGroupSession *ratchet_writer_new(World *world);
char *ratchet_writer_id(OlmOutboundGroupSession *writer);
char *ratchet_writer_key(OlmOutboundGroupSession *writer);
uint32_t ratchet_writer_count(OlmOutboundGroupSession *writer);
char *ratchet_writer_encrypt(OlmOutboundGroupSession *writer, const char *plain);
void ratchet_writer_free(OlmOutboundGroupSession *writer);

/* 32 random bytes in base64: a key for pickles, or the seed of a signing key. */
char *ratchet_secret(World *world);
/* Signs with the key that a seed gives; with a NULL text, returns the public key instead. */
char *ratchet_seed_sign(const char *seed, const char *text);
gboolean ratchet_verify(const char *key, const char *text, const char *signature);
