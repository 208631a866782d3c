#include "chat/matrix/e2ee/ratchet.h"

#include <olm/olm.h>
#include <olm/pk.h>
#include <string.h>

enum {
    SECRET_BYTES = 32
};

static uint8_t *random_bytes(World *world, gsize length)
{
    uint8_t *bytes = g_malloc(length + 1);

    world_fill(world, bytes, length);
    return bytes;
}

/* Room for a result of that length and its NUL. */
static void *buffer(gsize length)
{
    return g_malloc0(length + 1);
}

/* The buffer, cut to what libolm wrote; or NULL, if that is its error. */
static char *result(char *text, gsize written)
{
    if (written == olm_error()) {
        g_free(text);
        return NULL;
    }
    text[written] = '\0';
    return text;
}

/* libolm overwrites its input, so each call gets a copy, which lasts to the end of the block. */
#define SCRATCH(name, text) \
    g_autofree void *(name) = g_strdup((text) != NULL ? (text) : ""); \
    gsize name##_length = strlen(name)

OlmAccount *ratchet_account_new(World *world)
{
    OlmAccount *account = olm_account(g_malloc(olm_account_size()));
    gsize length = olm_create_account_random_length(account);
    g_autofree uint8_t *random = random_bytes(world, length);

    olm_create_account(account, random, length);
    return account;
}

OlmAccount *ratchet_account_load(const char *pickle, const char *key)
{
    OlmAccount *account = olm_account(g_malloc(olm_account_size()));
    SCRATCH(input, pickle);

    if (olm_unpickle_account(account, key, strlen(key), input, input_length) == olm_error())
        g_clear_pointer(&account, ratchet_account_free);
    return account;
}

char *ratchet_account_pickle(OlmAccount *account, const char *key)
{
    gsize length = olm_pickle_account_length(account);
    char *out = buffer(length);

    return result(out, olm_pickle_account(account, key, strlen(key), out, length));
}

void ratchet_account_free(OlmAccount *account)
{
    olm_clear_account(account);
    g_free(account);
}

Json *ratchet_account_identity(OlmAccount *account)
{
    gsize length = olm_account_identity_keys_length(account);
    g_autofree char *out = buffer(length);

    olm_account_identity_keys(account, out, length);
    return value_parse(out);
}

char *ratchet_account_sign(OlmAccount *account, const char *text)
{
    gsize length = olm_account_signature_length(account);
    char *out = buffer(length);

    return result(out, olm_account_sign(account, text, strlen(text), out, length));
}

void ratchet_account_add_keys(OlmAccount *account, gsize count, World *world)
{
    gsize length = olm_account_generate_one_time_keys_random_length(account, count);
    g_autofree uint8_t *random = random_bytes(world, length);

    olm_account_generate_one_time_keys(account, count, random, length);
}

void ratchet_account_replace_fallback(OlmAccount *account, World *world)
{
    gsize length = olm_account_generate_fallback_key_random_length(account);
    g_autofree uint8_t *random = random_bytes(world, length);

    olm_account_generate_fallback_key(account, random, length);
}

void ratchet_account_forget_old_fallback(OlmAccount *account)
{
    olm_account_forget_old_fallback_key(account);
}

Json *ratchet_account_unpublished(OlmAccount *account, gboolean fallback)
{
    gsize length = fallback ? olm_account_unpublished_fallback_key_length(account)
                            : olm_account_one_time_keys_length(account);
    g_autofree char *out = buffer(length);

    (fallback ? olm_account_unpublished_fallback_key : olm_account_one_time_keys)(account, out,
                                                                                  length);
    return value_parse(out);
}

void ratchet_account_mark_published(OlmAccount *account)
{
    olm_account_mark_keys_as_published(account);
}

static OlmSession *session_unless(OlmSession *session, gsize status)
{
    if (status == olm_error())
        g_clear_pointer(&session, ratchet_session_free);
    return session;
}

OlmSession *ratchet_session_to(OlmAccount *account, const char *curve, const char *one_time_key,
                               World *world)
{
    OlmSession *session = olm_session(g_malloc(olm_session_size()));
    gsize length = olm_create_outbound_session_random_length(session);
    g_autofree uint8_t *random = random_bytes(world, length);

    return session_unless(
        session, olm_create_outbound_session(session, account, curve, strlen(curve), one_time_key,
                                             strlen(one_time_key), random, length));
}

OlmSession *ratchet_session_from(OlmAccount *account, const char *curve, const char *message)
{
    OlmSession *session = olm_session(g_malloc(olm_session_size()));
    SCRATCH(input, message);

    return session_unless(session,
                          olm_create_inbound_session_from(session, account, curve, strlen(curve),
                                                          input, input_length));
}

gboolean ratchet_session_matches(OlmSession *session, const char *curve, const char *message)
{
    SCRATCH(input, message);

    return olm_matches_inbound_session_from(session, curve, strlen(curve), input, input_length) ==
           1;
}

void ratchet_session_use_up_key(OlmSession *session, OlmAccount *account)
{
    olm_remove_one_time_keys(account, session);
}

OlmSession *ratchet_session_load(const char *pickle, const char *key)
{
    OlmSession *session = olm_session(g_malloc(olm_session_size()));
    SCRATCH(input, pickle);

    return session_unless(session,
                          olm_unpickle_session(session, key, strlen(key), input, input_length));
}

char *ratchet_session_pickle(OlmSession *session, const char *key)
{
    gsize length = olm_pickle_session_length(session);
    char *out = buffer(length);

    return result(out, olm_pickle_session(session, key, strlen(key), out, length));
}

char *ratchet_session_encrypt(OlmSession *session, const char *plain, int *type, World *world)
{
    gsize random_length = olm_encrypt_random_length(session);
    g_autofree uint8_t *random = random_bytes(world, random_length);
    gsize length = olm_encrypt_message_length(session, strlen(plain));
    char *out = buffer(length);

    *type = (int)olm_encrypt_message_type(session);
    return result(out,
                  olm_encrypt(session, plain, strlen(plain), random, random_length, out, length));
}

/* A plaintext is never longer than its message in base64. */
char *ratchet_session_decrypt(OlmSession *session, int type, const char *message)
{
    SCRATCH(input, message);
    char *out = buffer(input_length);

    return result(out, olm_decrypt(session, (gsize)type, input, input_length, out, input_length));
}

void ratchet_session_free(OlmSession *session)
{
    olm_clear_session(session);
    g_free(session);
}

static OlmInboundGroupSession *reader_unless(OlmInboundGroupSession *reader, gsize status)
{
    if (status == olm_error())
        g_clear_pointer(&reader, ratchet_reader_free);
    return reader;
}

OlmInboundGroupSession *ratchet_reader_new(const char *session_key)
{
    OlmInboundGroupSession *reader =
        olm_inbound_group_session(g_malloc(olm_inbound_group_session_size()));
    SCRATCH(input, session_key);

    return reader_unless(reader, olm_init_inbound_group_session(reader, input, input_length));
}

OlmInboundGroupSession *ratchet_reader_load(const char *pickle, const char *key)
{
    OlmInboundGroupSession *reader =
        olm_inbound_group_session(g_malloc(olm_inbound_group_session_size()));
    SCRATCH(input, pickle);

    return reader_unless(
        reader, olm_unpickle_inbound_group_session(reader, key, strlen(key), input, input_length));
}

char *ratchet_reader_pickle(OlmInboundGroupSession *reader, const char *key)
{
    gsize length = olm_pickle_inbound_group_session_length(reader);
    char *out = buffer(length);

    return result(out, olm_pickle_inbound_group_session(reader, key, strlen(key), out, length));
}

char *ratchet_reader_id(OlmInboundGroupSession *reader)
{
    gsize length = olm_inbound_group_session_id_length(reader);
    void *out = buffer(length);

    return result(out, olm_inbound_group_session_id(reader, out, length));
}

uint32_t ratchet_reader_first_index(OlmInboundGroupSession *reader)
{
    return olm_inbound_group_session_first_known_index(reader);
}

char *ratchet_reader_decrypt(OlmInboundGroupSession *reader, const char *message, uint32_t *index,
                             gboolean *too_early)
{
    SCRATCH(input, message);
    void *out = buffer(input_length);
    char *plain =
        result(out, olm_group_decrypt(reader, input, input_length, out, input_length, index));

    *too_early = plain == NULL &&
                 olm_inbound_group_session_last_error_code(reader) == OLM_UNKNOWN_MESSAGE_INDEX;
    return plain;
}

void ratchet_reader_free(OlmInboundGroupSession *reader)
{
    olm_clear_inbound_group_session(reader);
    g_free(reader);
}

OlmOutboundGroupSession *ratchet_writer_new(World *world)
{
    OlmOutboundGroupSession *writer =
        olm_outbound_group_session(g_malloc(olm_outbound_group_session_size()));
    gsize length = olm_init_outbound_group_session_random_length(writer);
    g_autofree uint8_t *random = random_bytes(world, length);

    olm_init_outbound_group_session(writer, random, length);
    return writer;
}

char *ratchet_writer_id(OlmOutboundGroupSession *writer)
{
    gsize length = olm_outbound_group_session_id_length(writer);
    void *out = buffer(length);

    return result(out, olm_outbound_group_session_id(writer, out, length));
}

char *ratchet_writer_key(OlmOutboundGroupSession *writer)
{
    gsize length = olm_outbound_group_session_key_length(writer);
    void *out = buffer(length);

    return result(out, olm_outbound_group_session_key(writer, out, length));
}

uint32_t ratchet_writer_count(OlmOutboundGroupSession *writer)
{
    return olm_outbound_group_session_message_index(writer);
}

char *ratchet_writer_encrypt(OlmOutboundGroupSession *writer, const char *plain)
{
    gsize length = olm_group_encrypt_message_length(writer, strlen(plain));
    void *out = buffer(length);

    return result(out,
                  olm_group_encrypt(writer, (const uint8_t *)plain, strlen(plain), out, length));
}

void ratchet_writer_free(OlmOutboundGroupSession *writer)
{
    olm_clear_outbound_group_session(writer);
    g_free(writer);
}

char *ratchet_secret(World *world)
{
    g_autofree uint8_t *random = random_bytes(world, SECRET_BYTES);

    return g_base64_encode(random, SECRET_BYTES);
}

char *ratchet_seed_sign(const char *seed, const char *text)
{
    g_autofree OlmPkSigning *signing = olm_pk_signing(g_malloc(olm_pk_signing_size()));
    gsize seed_length = 0;
    g_autofree guchar *bytes = g_base64_decode(seed, &seed_length);
    gsize length = MAX(olm_pk_signing_public_key_length(), olm_pk_signature_length());
    void *out = buffer(length);
    gsize status = olm_pk_signing_key_from_seed(signing, out, length, bytes, seed_length);

    if (status != olm_error())
        status = text == NULL
                     ? olm_pk_signing_public_key_length()
                     : olm_pk_sign(signing, (const uint8_t *)text, strlen(text), out, length);
    olm_clear_pk_signing(signing);
    return result(out, status);
}

gboolean ratchet_verify(const char *key, const char *text, const char *signature)
{
    enum {
        KEY_CHARACTERS = 43,
        SIGNATURE_CHARACTERS = 86
    };
    g_autofree OlmUtility *utility = olm_utility(g_malloc(olm_utility_size()));
    SCRATCH(input, signature);

    return key != NULL && strlen(key) == KEY_CHARACTERS && input_length == SIGNATURE_CHARACTERS &&
           olm_ed25519_verify(utility, key, KEY_CHARACTERS, text, strlen(text), input,
                              input_length) != olm_error();
}
