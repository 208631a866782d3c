/* Encryption, with devices that do what no real client would. */
#include <string.h>

#include "chat/matrix/e2ee/devices.h"
#include "chat/matrix/e2ee/identity.h"
#include "fake_homeserver.h"

#define ALICE "@alice:x"
#define MALLORY "@mallory:x"
#define ROOM "!room"
#define READ ALICE " move;"
#define NO_KEY ALICE " (no key);"
#define DAMAGED ALICE " (damaged);"
#define OTHER_KEY "CQkJCQkJCQkJCQkJCQkJCQkJCQkJCQkJCQkJCQkJCQk"

/* A device, with a channel to the bot and a key for the room. */
typedef struct {
    Homeserver *server;
    const char *user;
    OlmAccount *account;
    Json *identity;
    OlmSession *session;
    OlmOutboundGroupSession *writer;
} Peer;

static const char *bot_key(const Homeserver *server, const char *algorithm)
{
    return device_key(value_object(server->published, "device_keys"), algorithm);
}

static const char *key_of(const Peer *peer, const char *algorithm)
{
    return value_text(peer->identity, algorithm);
}

static Peer *peer_new(Homeserver *server, const char *user)
{
    World *world = &server->world.world;
    Json *fallback = value_object(server->published, "fallback_keys");
    g_autoptr(GPtrArray) ids = value_keys(fallback);
    OlmAccount *account = ratchet_account_new(world);
    Peer *peer = g_new(Peer, 1);

    *peer =
        (Peer){server,
               user,
               account,
               ratchet_account_identity(account),
               ratchet_session_to(account, bot_key(server, "curve25519"),
                                  value_text(value_object(fallback, ids->pdata[0]), "key"), world),
               ratchet_writer_new(world)};
    return peer;
}

static void peer_free(Peer *peer)
{
    ratchet_writer_free(peer->writer);
    ratchet_session_free(peer->session);
    json_object_put(peer->identity);
    ratchet_account_free(peer->account);
    g_free(peer);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Peer, peer_free)

static Homeserver *in_a_room(void)
{
    Homeserver *server = homeserver_new();

    homeserver_enter(server, ROOM, TRUE);
    return server;
}

static Json *sign(const Peer *peer, Json *object)
{
    g_autofree char *text = value_write_for_signing(object);
    g_autofree char *signature = ratchet_account_sign(peer->account, text);

    identity_attach_signature(object, peer->user, "D", signature);
    return object;
}

static Json *spoil_signature(Json *object)
{
    json_object_object_add(object, "added", STRING("after signing"));
    return object;
}

static Json *device_with(const Peer *peer, const char *curve)
{
    return sign(
        peer,
        quoted("{'user_id':'%s','device_id':'D','keys':{'curve25519:D':'%s','ed25519:D':'%s'}}",
               peer->user, curve, key_of(peer, "ed25519")));
}

static Json *device_of(const Peer *peer)
{
    return device_with(peer, key_of(peer, "curve25519"));
}

static void publish(const Peer *peer, Json *device)
{
    json_object_object_add(peer->server->devices, peer->user, OBJECT("D", device));
}

/* Takes over the value; NULL removes the member. */
static Json *with(Json *object, const char *key, Json *value)
{
    if (value != NULL)
        json_object_object_add(object, key, value);
    else
        json_object_object_del(object, key);
    return object;
}

/* What an honest `peer` sends over Olm to share a key, as it stands now. */
static Json *room_key(const Peer *peer, OlmOutboundGroupSession *writer)
{
    g_autofree char *id = ratchet_writer_id(writer);
    g_autofree char *key = ratchet_writer_key(writer);

    return with(quoted("{'type':'m.room_key','sender':'%s','keys':{'ed25519':'%s'},"
                       "'recipient':'@ultra:x','recipient_keys':{'ed25519':'%s'},'content':{"
                       "'algorithm':'" MEGOLM "','room_id':'" ROOM
                       "','session_id':'%s','session_key':'%s'}}",
                       peer->user, key_of(peer, "ed25519"), bot_key(peer->server, "ed25519"), id,
                       key),
                "sender_device_keys", device_of(peer));
}

static void to_device(Homeserver *server, const char *sender, const char *curve, int type,
                      const char *body)
{
    homeserver_sync(
        server,
        quoted("{'to_device':{'events':[{'type':'m.room.encrypted','sender':'%s','content':{"
               "'algorithm':'" OLM
               "','sender_key':'%s','ciphertext':{'%s':{'type':%d,'body':'%s'}}}}]}}",
               sender, curve, bot_key(server, "curve25519"), type, body));
}

/* Takes over the plaintext. */
static void whisper(const Peer *peer, Json *plain)
{
    int type = 0;
    g_autofree char *body = ratchet_session_encrypt(peer->session, value_write(plain), &type,
                                                    &peer->server->world.world);

    to_device(peer->server, peer->user, key_of(peer, "curve25519"), type, body);
    json_object_put(plain);
}

static void share(const Peer *peer)
{
    whisper(peer, room_key(peer, peer->writer));
}

static Json *seal_for(const Peer *peer, const char *room)
{
    g_autoptr(Json) plain = quoted(
        "{'type':'m.room.message','room_id':'%s','content':{'msgtype':'m.text','body':'move'}}",
        room);
    g_autofree char *id = ratchet_writer_id(peer->writer);
    g_autofree char *ciphertext = ratchet_writer_encrypt(peer->writer, value_write(plain));

    return quoted("{'algorithm':'" MEGOLM "','session_id':'%s','ciphertext':'%s'}", id, ciphertext);
}

static void post(Homeserver *server, const char *sender, Json *sealed)
{
    homeserver_post(server, ROOM, sender, "m.room.encrypted", sealed);
}

static void speak(const Peer *peer)
{
    post(peer->server, peer->user, seal_for(peer, ROOM));
}

static void expect_in_the_end(Homeserver *server, const char *heard)
{
    homeserver_wait(server, MINUTE);
    homeserver_expect(server, heard);
}

/* Alice shares her key with one member of the plaintext changed, and then speaks. */
static void try_key(const Peer *alice, const char *member, Json *value, const char *heard)
{
    whisper(alice, with(room_key(alice, alice->writer), member, value));
    speak(alice);
    expect_in_the_end(alice->server, heard);
}

TEST(a_key_counts_only_if_it_was_meant_for_this_device)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);

    try_key(alice, "recipient", STRING(MALLORY), NO_KEY);
    try_key(alice, "recipient_keys", OBJECT("ed25519", STRING(OTHER_KEY)), NO_KEY);
    try_key(alice, "recipient", STRING("@ultra:x"), READ);
}

TEST(a_key_counts_only_for_whoever_sent_it)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) impostor = peer_new(server, ALICE);
    Json *plain = room_key(impostor, impostor->writer);

    impostor->user = MALLORY;
    whisper(impostor, plain);
    post(server, ALICE, seal_for(impostor, ROOM));
    expect_in_the_end(server, NO_KEY);
}

TEST(the_device_keys_that_come_with_a_key_must_fit_it)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);

    try_key(alice, "sender_device_keys", spoil_signature(device_of(alice)), NO_KEY);
    try_key(alice, "sender_device_keys",
            sign(alice, with(device_of(alice), "user_id", STRING(MALLORY))), NO_KEY);
    try_key(alice, "sender_device_keys", device_with(alice, OTHER_KEY), NO_KEY);
    try_key(alice, "keys", OBJECT("ed25519", STRING(OTHER_KEY)), NO_KEY);
    try_key(alice, "sender_device_keys", device_of(alice), READ);
}

TEST(an_older_client_must_have_published_its_device)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);
    g_autoptr(Peer) other = peer_new(server, ALICE);
    Json *const devices[] = {device_of(other), spoil_signature(device_of(alice)),
                             device_with(other, key_of(alice, "curve25519")), device_of(alice)};
    const char *const heard[] = {NO_KEY, NO_KEY, DAMAGED, READ};

    for (gsize i = 0; i < G_N_ELEMENTS(devices); i++) {
        publish(alice, devices[i]);
        homeserver_sync(server, quoted("{'device_lists':{'changed':['" ALICE "']}}"));
        try_key(alice, "sender_device_keys", NULL, heard[i]);
    }
}

TEST(a_ciphertext_counts_once_and_only_for_its_sender_and_room)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);

    share(alice);

    Json *sealed = seal_for(alice, ROOM);
    post(server, MALLORY, json_object_get(sealed));
    expect_in_the_end(server, MALLORY " (no key);");
    post(server, ALICE, json_object_get(sealed));
    post(server, ALICE, sealed);
    post(server, ALICE, seal_for(alice, "!elsewhere"));
    homeserver_expect(server, READ DAMAGED DAMAGED);
}

TEST(a_long_used_key_stays_small_and_still_refuses_replays)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);
    g_autofree char *id = ratchet_writer_id(alice->writer);
    g_autofree char *name = g_strconcat("megolm:" ALICE " " ROOM " ", id, NULL);

    share(alice);

    Json *first = seal_for(alice, ROOM);
    post(server, ALICE, json_object_get(first));
    for (int i = 0; i < 300; i++) {
        speak(alice);
        homeserver_expect(server, i == 0 ? READ READ : READ);
    }
    post(server, ALICE, first);
    homeserver_expect(server, DAMAGED);

    g_autoptr(Json) record = quoted("%s", (char *)g_hash_table_lookup(server->stored, name));
    assert_int_equal(json_object_object_length(value_object(record, "events")), 200);
}

TEST(a_key_is_replaced_only_from_its_device_and_by_an_earlier_start)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);
    g_autoptr(Peer) other = peer_new(server, ALICE);
    Json *early = room_key(alice, alice->writer);
    Json *early_from_other = room_key(other, alice->writer);
    Json *first = seal_for(alice, ROOM);
    Json *second = seal_for(alice, ROOM);

    share(alice);
    whisper(other, early_from_other);
    post(server, ALICE, first);
    homeserver_expect(server, "");
    whisper(alice, early);
    homeserver_expect(server, READ);
    share(alice);
    post(server, ALICE, second);
    homeserver_expect(server, READ);
}

TEST(a_member_cannot_spoil_a_key_by_passing_it_on_first)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);
    g_autoptr(Peer) mallory = peer_new(server, MALLORY);

    whisper(mallory, room_key(mallory, alice->writer));
    share(alice);
    speak(alice);
    homeserver_expect(server, READ);
}

static void give_one_time_key(const Peer *peer, gboolean sound)
{
    Json *key = sign(peer, OBJECT("key", STRING(OTHER_KEY)));

    homeserver_answer(
        peer->server, "/keys/claim",
        OBJECT("one_time_keys",
               OBJECT(peer->user,
                      OBJECT("D", OBJECT(ONE_TIME_KEY ":A", sound ? key : spoil_signature(key))))));
}

TEST(a_one_time_key_must_be_signed_by_its_device)
{
    for (int sound = 0; sound <= 1; sound++) {
        g_autoptr(Homeserver) server = in_a_room();
        g_autoptr(Peer) alice = peer_new(server, ALICE);

        publish(alice, device_of(alice));
        homeserver_send(server, ROOM);
        give_one_time_key(alice, sound);
        assert_int_equal(homeserver_find(server, "/sendToDevice") != NULL, sound);
    }
}

TEST(a_stranger_who_borrows_a_curve_key_does_not_break_its_owners_channel)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);
    g_autoptr(Peer) mallory = peer_new(server, MALLORY);
    const char *curve = key_of(alice, "curve25519");

    publish(alice, device_of(alice));
    publish(mallory, device_with(mallory, curve));
    share(alice);
    to_device(server, MALLORY, curve, 1, "AAAA");
    give_one_time_key(mallory, TRUE);
    homeserver_answer(server, "/sendToDevice", quoted("{}"));
    homeserver_send(server, ROOM);

    Json *messages = value_object(homeserver_find(server, "/sendToDevice")->body, "messages");
    Json *sealed = value_object(
        value_object(value_object(value_object(messages, ALICE), "D"), "ciphertext"), curve);
    g_autofree char *plain = ratchet_session_decrypt(
        alice->session, (int)value_number(sealed, "type", 0), value_text(sealed, "body"));
    assert_contains(plain, "m.room_key");

    /* Nor does the stranger's repair use up hers. */
    to_device(server, ALICE, curve, 1, "AAAA");
    assert_non_null(homeserver_find(server, "/keys/claim"));
}

TEST(rooms_that_wait_for_keys_hold_up_no_other)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);

    publish(alice, device_of(alice));
    for (int i = 0; i < 32; i++) {
        g_autofree char *room = g_strdup_printf("!%d", i);
        homeserver_enter(server, room, TRUE);
        homeserver_send(server, room);
    }
    assert_int_equal(value_number(homeserver_find(server, "/keys/claim")->body, "timeout", 0),
                     10 * SECOND);
    assert_false(server->chat->ops->ready(server->chat, ROOM));
    homeserver_enter(server, "!plain", FALSE);
    homeserver_send(server, "!plain");
    homeserver_answer(server, "!plain/send", quoted("{'event_id':'$sent'}"));
    homeserver_expect(server, "delivered;");
}

TEST(a_message_is_dropped_once_its_sender_is_told)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);
    Json *key = room_key(alice, alice->writer);

    speak(alice);
    expect_in_the_end(server, NO_KEY);
    whisper(alice, key);
    expect_in_the_end(server, "");
}

TEST(a_message_that_waits_outlasts_a_long_stop_and_keeps_its_place_unheard)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);
    Json *key = room_key(alice, alice->writer);
    int64_t sent = server->world.now;

    speak(alice);
    homeserver_restart(server);
    homeserver_wait(server, HOUR);
    homeserver_enter(server, ROOM, TRUE);
    homeserver_sync(server, quoted("{}"));
    assert_int_equal(server->chat->ops->heard_until(server->chat, ROOM), sent - 1);
    assert_int_equal(server->chat->ops->heard_until(server->chat, "!other"), sent + HOUR);
    assert_int_equal(server->chat->ops->heard_until(server->chat, NULL), sent + HOUR);
    whisper(alice, key);
    homeserver_expect(server, READ);
    assert_int_equal(server->chat->ops->heard_until(server->chat, ROOM), sent + HOUR);
}

TEST(a_reaction_that_cannot_be_read_is_passed_over_in_silence)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);

    post(server, ALICE,
         with(seal_for(alice, ROOM), "m.relates_to",
              quoted("{'rel_type':'m.annotation','event_id':'$board','key':'x'}")));
    assert_int_equal(homeserver_count_stored(server, "parked:"), 1);
    homeserver_wait(server, MINUTE);
    assert_int_equal(homeserver_count_stored(server, "parked:"), 0);
    homeserver_expect(server, "");
}

TEST(one_sender_cannot_crowd_out_anothers_messages)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);
    g_autoptr(Peer) mallory = peer_new(server, MALLORY);
    g_autoptr(Json) junk = seal_for(mallory, ROOM);
    Json *key = room_key(alice, alice->writer);

    speak(alice);
    for (int i = 0; i < 510; i++)
        post(server, MALLORY, json_object_get(junk));
    speak(alice);
    assert_int_equal(homeserver_count_stored(server, "parked:"), 25 + 2);
    g_string_truncate(server->heard, 0);
    whisper(alice, key);
    homeserver_expect(server, READ READ);
}

TEST(one_sender_cannot_fill_the_database_with_keys)
{
    g_autoptr(Homeserver) server = in_a_room();
    g_autoptr(Peer) alice = peer_new(server, ALICE);

    share(alice);
    for (int i = 0; i < 257; i++) {
        g_autoptr(Peer) mallory = peer_new(server, MALLORY);
        homeserver_wait(server, SECOND);
        share(mallory);
        homeserver_sync(
            server,
            quoted("{'to_device':{'events':[{'type':'m.room_key.withheld','sender':'" MALLORY
                   "','content':{'room_id':'" ROOM "','session_id':'%d'}}]}}",
                   i));
    }
    assert_int_equal(homeserver_count_stored(server, "megolm:" MALLORY), 192);
    assert_int_equal(homeserver_count_stored(server, "olm:" MALLORY), 192);
    assert_int_equal(homeserver_count_stored(server, "withheld:" MALLORY), 192);
    assert_int_equal(homeserver_count_stored(server, "withheld:" MALLORY " " ROOM " 256"), 1);
    speak(alice);
    homeserver_expect(server, READ);
}

TEST(a_sync_without_a_count_of_keys_has_them_topped_up)
{
    g_autoptr(Homeserver) server = in_a_room();

    server->by_hand = "/keys/upload";
    homeserver_sync(server, quoted("{}"));
    homeserver_wait(server, MINUTE);
    homeserver_sync(server, quoted("{}"));
    homeserver_answer(server, "/keys/upload", quoted("{'one_time_key_counts':{}}"));

    Json *keys = value_object(homeserver_find(server, "/keys/upload")->body, "one_time_keys");
    assert_int_equal(json_object_object_length(keys), 50);
}

TEST(a_server_that_never_gives_a_count_is_asked_once_a_minute)
{
    g_autoptr(Homeserver) server = in_a_room();
    int asked = 0;

    server->by_hand = "/keys/upload";
    for (int i = 0; i < 18; i++) {
        homeserver_wait(server, 10 * SECOND);
        homeserver_sync(server, quoted("{}"));
        for (; homeserver_find(server, "/keys/upload") != NULL; asked++)
            homeserver_answer(server, "/keys/upload",
                              quoted("{'one_time_key_counts':{'signed_curve25519':50}}"));
    }
    assert_in_range(asked, 2, 3);
}

static void demand(Homeserver *server, const char *stage)
{
    assert_null(value_object(homeserver_find(server, "/device_signing")->body, "auth"));
    homeserver_reply(server, "/device_signing",
                     (Reply){.status = 401,
                             .body = quoted("{'session':'dummy','flows':[{'stages':['%s']}],"
                                            "'params':{'%s':{'url':'https://x/reset'}}}",
                                            stage, stage),
                             .code = "",
                             .fault = "HTTP 401"});
}

TEST(new_cross_signing_keys_are_offered_until_a_person_approves_them)
{
    static const char *const stages[] = {"m.oauth", "org.matrix.cross_signing_reset"};

    for (gsize i = 0; i < G_N_ELEMENTS(stages); i++) {
        g_autoptr(Homeserver) server = homeserver_new();

        server->by_hand = "sign";
        homeserver_restart(server);
        demand(server, stages[i]);
        homeserver_enter(server, ROOM, TRUE);
        for (int minutes = 0; minutes < 30; minutes++) {
            homeserver_wait(server, MINUTE);
            if (minutes == 5)
                homeserver_fail(server, "/device_signing", 502);
            else
                demand(server, stages[i]);
        }
        assert_true(server->chat->ops->ready(server->chat, ROOM));
        homeserver_wait(server, MINUTE);
        homeserver_answer(server, "/device_signing", quoted("{}"));
        homeserver_answer(server, "/signatures", quoted("{}"));
        homeserver_wait(server, HOUR);
        assert_int_equal(server->asked->len, 1);
        assert_string_equal(strstr(server->warnings->str, "sign in"),
                            "sign in as @ultra:x and approve that at https://x/reset (will keep "
                            "trying)\n");
    }
}

TEST(the_password_is_not_sent_where_it_is_not_asked_for)
{
    g_autoptr(Homeserver) server = homeserver_new();

    server->by_hand = "sign";
    homeserver_restart(server);
    demand(server, "m.login.sso");
    assert_null(homeserver_find(server, "/device_signing"));
    assert_non_null(homeserver_find(server, "/sync"));
    assert_contains(server->warnings->str, "restore its database, or reset");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_counts_only_if_it_was_meant_for_this_device),
        cmocka_unit_test(a_key_counts_only_for_whoever_sent_it),
        cmocka_unit_test(the_device_keys_that_come_with_a_key_must_fit_it),
        cmocka_unit_test(an_older_client_must_have_published_its_device),
        cmocka_unit_test(a_ciphertext_counts_once_and_only_for_its_sender_and_room),
        cmocka_unit_test(a_long_used_key_stays_small_and_still_refuses_replays),
        cmocka_unit_test(a_key_is_replaced_only_from_its_device_and_by_an_earlier_start),
        cmocka_unit_test(a_member_cannot_spoil_a_key_by_passing_it_on_first),
        cmocka_unit_test(a_one_time_key_must_be_signed_by_its_device),
        cmocka_unit_test(a_stranger_who_borrows_a_curve_key_does_not_break_its_owners_channel),
        cmocka_unit_test(rooms_that_wait_for_keys_hold_up_no_other),
        cmocka_unit_test(a_message_is_dropped_once_its_sender_is_told),
        cmocka_unit_test(a_message_that_waits_outlasts_a_long_stop_and_keeps_its_place_unheard),
        cmocka_unit_test(a_reaction_that_cannot_be_read_is_passed_over_in_silence),
        cmocka_unit_test(one_sender_cannot_crowd_out_anothers_messages),
        cmocka_unit_test(one_sender_cannot_fill_the_database_with_keys),
        cmocka_unit_test(a_sync_without_a_count_of_keys_has_them_topped_up),
        cmocka_unit_test(a_server_that_never_gives_a_count_is_asked_once_a_minute),
        cmocka_unit_test(new_cross_signing_keys_are_offered_until_a_person_approves_them),
        cmocka_unit_test(the_password_is_not_sent_where_it_is_not_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
