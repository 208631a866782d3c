#include "chat/xmpp/account.h"

#include "config.h"

#include <string.h>

#include "base/log.h"
#include "chat/xmpp/arrivals.h"
#include "chat/xmpp/bounces.h"
#include "chat/xmpp/discovery.h"
#include "chat/xmpp/inbound.h"
#include "chat/xmpp/invite.h"
#include "chat/xmpp/outbound.h"
#include "chat/xmpp/presence.h"

#define STEADY_AFTER (10 * SECOND)

static void each_room(Account *account, void (*act)(Room *room))
{
    g_autoptr(GList) rooms = g_hash_table_get_values(account->rooms);

    for (GList *room = rooms; room != NULL; room = room->next)
        act(room->data);
}

static void on_pong(void *account, Stanza *reply)
{
    iq_require_reply(((Account *)account)->iqs, reply);
}

void account_ping(Account *account)
{
    if (account->online && !iq_is_open(account->iqs, on_pong, account))
        iq_send(account->iqs, "get", jid_domain(account->options.jid), XML_PING, on_pong, account);
}

static gboolean on_keep_alive(gpointer data)
{
    Account *account = data;

    if (!account->heard)
        account_ping(account);
    account->heard = FALSE;
    each_room(account, room_keep_alive);
    return G_SOURCE_CONTINUE;
}

static void on_caught_up(void *data)
{
    Account *account = data;

    account->online = TRUE;
    account->online_since = chat_monotonic(&account->context);
    account->timer = g_timeout_add_seconds(account->options.ping_seconds, on_keep_alive, account);
    g_clear_pointer(&account->last_fault, g_free);
    log_info("[%s] online as %s", account->options.title, account->options.jid);
    inbound_release_early(account);
    each_room(account, room_resume);
    chat_wake(&account->context);
}

static void on_own_features(void *data, Stanza *reply)
{
    Account *account = data;

    if (!iq_require_reply(account->iqs, reply))
        return;
    if (stanza_offers_pep(reply)) {
        account->omemo = omemo_start(account);
    } else if (HAVE_OMEMO && !account->told_of_no_pep) {
        account->told_of_no_pep = TRUE;
        log_warning("[%s] the server has no PEP, so encrypted chats cannot be served; turn on pep "
                    "(Prosody) or mod_pubsub (ejabberd)",
                    account->options.title);
    }
    account->profile = profile_start(account, stanza_offers_pep(reply));
    /* Prosody gives no offline messages to a client that has read its archive. A later presence
     * would lose invitations, which are not archived, and whatever came after the last page. */
    presence_announce(account);
    archive_catch_up(&account->archive, stanza_offers(reply, NS_MAM));
}

static void on_up(void *data)
{
    Account *account = data;

    account->iqs = iq_new(account->link, &account->options, account->context.world);
    /* First, so that the answer is in before any stamp has to be read. */
    server_clock_ask(&account->server_clock, account->iqs, jid_domain(account->options.jid));
    iq_send(account->iqs, "get", NULL, XML_DISCO_INFO, on_own_features, account);
}

/* In its turn, so that a client can tell by a ping that its commands have been dealt with. */
static void answer(Account *account, Stanza *request)
{
    discovery_append_answer(account->answers, request);
    chat_wake(&account->context);
}

static void on_stanza(void *data, Stanza *stanza)
{
    Account *account = data;
    const char *name = xmpp_stanza_get_name(stanza);

    account->heard = TRUE;
    account->heard_at = chat_monotonic(&account->context);
    if (strcmp(name, "message") == 0)
        inbound_message(account, stanza);
    else if (strcmp(name, "presence") == 0)
        presence_take(account, stanza);
    else if (strcmp(name, "iq") != 0)
        return;
    else if (stanza_has(stanza, "type", "get") || stanza_has(stanza, "type", "set"))
        answer(account, stanza);
    else
        iq_take_reply(account->iqs, stanza);
}

static void disconnect(Account *account)
{
    account->online = FALSE;
    g_clear_handle_id(&account->timer, g_source_remove);
    each_room(account, room_reset);
    archive_stop(&account->archive);
    inbound_drop_early(account);
    outbound_settle_all(account, NULL, CHAT_LOST);
    g_string_truncate(account->prepared, 0);
    g_string_truncate(account->answers, 0);
    g_clear_pointer(&account->profile, profile_free);
    g_clear_pointer(&account->omemo, omemo_free);
    g_clear_pointer(&account->iqs, iq_free);
    g_clear_pointer(&account->link, link_free);
}

static gboolean on_retry(gpointer data);

static void on_down(void *data, const char *fault, gboolean lasting)
{
    Account *account = data;
    gboolean was_steady =
        account->online && chat_monotonic(&account->context) - account->online_since > STEADY_AFTER;
    guint wait =
        backoff_reconnect(&account->reconnect, account->context.world, was_steady, lasting);

    disconnect(account);
    if (log_is_news(&account->last_fault, fault))
        log_error("[%s] %s (will keep trying)", account->options.title, fault);
    account->timer = g_timeout_add(wait, on_retry, account);
}

static gboolean on_retry(gpointer data)
{
    static const LinkHandler handler = {on_up, on_stanza, on_down};
    Account *account = data;

    account->timer = 0;
    account->link = link_open(&account->options, account->resource, &handler, account);
    return G_SOURCE_REMOVE;
}

/* The same each time, so that a login ends a dead one, which would swallow direct messages. */
static char *own_resource(Account *account, gboolean *was_stored)
{
    char *resource = account_state_get(&account->state, "resource", "");

    *was_stored = resource != NULL;
    if (resource == NULL) {
        g_autofree char *token = world_token(account->context.world);
        resource = g_strdup_printf("utttd.%.8s", token);
        account_state_put(&account->state, "resource", "", resource);
    }
    return resource;
}

Account *account_new(const ConfigSection *section, const ChatContext *context)
{
    static const ArchiveHandler handler = {inbound_archived_direct, on_caught_up};
    Account *account = g_new0(Account, 1);
    gboolean has_run = FALSE;

    account->context = *context;
    account->options = options_from(section);
    account->name = jid_identity(account->options.jid);
    account->state = (AccountState){context->state, account->name};
    account->chat.account = account->name;
    account->server_clock = server_clock_new(&account->context);
    account->resource = own_resource(account, &has_run);
    account->prepared = g_string_new(NULL);
    account->answers = g_string_new(NULL);
    account->bounces = bounces_new();
    account->pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    account->uploader = uploader_new(account);
    account->invitations = invitations_new(&account->chat, &account->context);
    account->silencers = silencers_new(&account->chat, &account->context);
    account->rooms =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)room_free);
    archive_init(&account->archive, account, account->options.jid, &handler, account);
    for (char **jid = account->options.rooms; *jid != NULL; jid++)
        room_add(account, *jid)->configured = TRUE;
    invite_recall(account);
    arrivals_start(account, has_run);
    archive_forget_others(account);
    on_retry(account);
    return account;
}

void account_free(Account *account)
{
    disconnect(account);
    g_hash_table_unref(account->rooms);
    g_hash_table_unref(account->bounces);
    g_hash_table_unref(account->pictures);
    uploader_free(account->uploader);
    invitations_free(account->invitations);
    silencers_free(account->silencers);
    archive_clear(&account->archive);
    options_clear(&account->options);
    g_string_free(account->prepared, TRUE);
    g_string_free(account->answers, TRUE);
    g_free(account->last_fault);
    g_free(account->resource);
    g_free(account->name);
    g_free(account);
}
