#include "chat/xmpp/upload.h"

#include <string.h>

#include "chat/xmpp/account.h"
#include "http/client.h"
#include "http/file_cipher.h"
#include "http/upload_limit.h"

#define HTTPS "https://"
#define ADVICE_SERVICE "turn on http_file_share (Prosody) or mod_http_upload (ejabberd)"
#define ADVICE_LIMITS "check the upload service's access rules, size limit and quota"
#define ADVICE_WEB "check that the upload service can be reached over https from here"

enum {
    CANDIDATES_MAX = 32,
    URL_BYTES_MAX = 2048,
    REPLY_BYTES_MAX = 1 << 20,
};

struct Uploader {
    Account *account;
    HttpClient *client; /* NULL until the first picture. */
    char *service;      /* NULL until it is found, and after a failure. */
    UploadLimit upload_limit;
};

struct Upload {
    Uploader *uploader;
    GBytes *file;
    const char *type;
    char *fragment; /* The IV and the key; NULL if the file is in the clear. */
    char *url;      /* For readers, once there is a slot. */
    int questions;  /* Unanswered, in the search for the service. */
    guint deadline;
    UploadDone *done;
    void *data;
};

Uploader *uploader_new(Account *account)
{
    Uploader *uploader = g_new0(Uploader, 1);

    uploader->account = account;
    return uploader;
}

void uploader_free(Uploader *uploader)
{
    g_clear_pointer(&uploader->client, http_client_free);
    g_free(uploader->service);
    g_free(uploader);
}

void upload_cancel(Upload *upload)
{
    Uploader *uploader = upload->uploader;

    iq_cancel(uploader->account->iqs, upload);
    http_client_cancel(uploader->client, upload);
    upload_limit_end(&uploader->upload_limit);
    g_clear_handle_id(&upload->deadline, g_source_remove);
    g_bytes_unref(upload->file);
    g_free(upload->fragment);
    g_free(upload->url);
    g_free(upload);
}

static void finish(Upload *upload, const char *url)
{
    UploadDone *done = upload->done;
    void *data = upload->data;

    upload_cancel(upload);
    done(data, url);
}

static void fail(Upload *upload, const char *fault, const char *advice)
{
    Uploader *uploader = upload->uploader;

    upload_limit_note_failure(&uploader->upload_limit, chat_monotonic(&uploader->account->context),
                              uploader->account->options.title, fault, advice);
    g_clear_pointer(&uploader->service, g_free);
    finish(upload, NULL);
}

static void on_put(void *data, const HttpReply *reply)
{
    Upload *upload = data;

    if (reply->fault != NULL) {
        fail(upload, reply->fault, ADVICE_WEB);
    } else if (reply->status != 200 && reply->status != 201) {
        g_autofree char *fault = g_strdup_printf("HTTP %ld", reply->status);
        fail(upload, fault, ADVICE_WEB);
    } else {
        g_autofree char *url = g_steal_pointer(&upload->url);
        upload_limit_note_success(&upload->uploader->upload_limit);
        finish(upload, url);
    }
}

/* It goes into a message as it is, and a key may follow it. */
static gboolean is_usable_url(const char *url)
{
    if (url == NULL || !g_str_has_prefix(url, HTTPS) || strlen(url) > URL_BYTES_MAX)
        return FALSE;
    for (const char *at = url; *at != '\0'; at++) {
        if ((guchar)*at <= ' ' || *at == '#')
            return FALSE;
    }
    return TRUE;
}

static gboolean is_allowed_header(const char *name)
{
    return name != NULL &&
           (g_ascii_strcasecmp(name, "Authorization") == 0 ||
            g_ascii_strcasecmp(name, "Cookie") == 0 || g_ascii_strcasecmp(name, "Expires") == 0);
}

static void put_file(Upload *upload, Stanza *put)
{
    g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(headers, g_strconcat("Content-Type: ", upload->type, NULL));
    for (Stanza *header = stanza_child(put, "header", NULL); header != NULL;
         header = stanza_sibling(header, "header", NULL)) {
        const char *name = stanza_attribute(header, "name");
        g_autofree char *value = stanza_text(header);
        if (is_allowed_header(name))
            g_ptr_array_add(headers, g_strconcat(name, ": ", value, NULL));
    }
    g_ptr_array_add(headers, NULL);
    http_client_send(upload->uploader->client,
                     &(HttpRequest){
                         .method = "PUT",
                         .url = stanza_attribute(put, "url"),
                         .headers = (const char *const *)headers->pdata,
                         .body = upload->file,
                         .seconds = UPLOAD_SECONDS,
                         .reply_bytes_max = REPLY_BYTES_MAX,
                     },
                     on_put, upload);
}

static void on_slot(void *data, Stanza *reply)
{
    Upload *upload = data;
    Stanza *slot = stanza_child(reply, "slot", NS_UPLOAD);
    Stanza *put = stanza_child(slot, "put", NULL);
    const char *url = stanza_attribute(stanza_child(slot, "get", NULL), "url");

    if (!stanza_has(reply, "type", "result")) {
        g_autofree char *fault =
            g_strdup_printf("the service gives no slot (%.40s)",
                            reply != NULL ? stanza_condition(reply) : "no answer");
        fail(upload, fault, ADVICE_LIMITS);
    } else if (!is_usable_url(url) || !is_usable_url(stanza_attribute(put, "url"))) {
        fail(upload, "the service gives no https address", ADVICE_WEB);
    } else {
        upload->url = upload->fragment != NULL ? g_strconcat("aesgcm://", url + strlen(HTTPS), "#",
                                                             upload->fragment, NULL)
                                               : g_strdup(url);
        put_file(upload, put);
    }
}

static void ask_for_slot(Upload *upload)
{
    Uploader *uploader = upload->uploader;
    g_autofree char *request = g_strdup_printf(
        "<request xmlns='" NS_UPLOAD "' filename='" UPLOAD_NAME "' size='%zu' content-type='%s'/>",
        g_bytes_get_size(upload->file), upload->type);

    iq_send(uploader->account->iqs, "get", uploader->service, request, on_slot, upload);
}

static const char *own_domain(const Upload *upload)
{
    return jid_domain(upload->uploader->account->options.jid);
}

static void inquire(Upload *upload, const char *jid, const char *question, IqDone *done)
{
    upload->questions++;
    iq_send(upload->uploader->account->iqs, "get", jid, question, done, upload);
}

static void note_fruitless_answer(Upload *upload)
{
    if (--upload->questions == 0)
        fail(upload, "the server has no upload service", ADVICE_SERVICE);
}

static void on_features(void *data, Stanza *reply)
{
    Upload *upload = data;
    Uploader *uploader = upload->uploader;
    const char *from = stanza_attribute(reply, "from");

    if (!stanza_offers(reply, NS_UPLOAD)) {
        note_fruitless_answer(upload);
        return;
    }
    iq_cancel(uploader->account->iqs, upload);
    g_free(uploader->service);
    uploader->service = g_strdup(from != NULL ? from : own_domain(upload));
    ask_for_slot(upload);
}

/* All are asked at once, since any of them may be a dead component. */
static void on_items(void *data, Stanza *reply)
{
    Upload *upload = data;

    for (Stanza *item = stanza_child(stanza_child(reply, "query", NS_DISCO_ITEMS), "item", NULL);
         item != NULL && upload->questions <= CANDIDATES_MAX;
         item = stanza_sibling(item, "item", NULL)) {
        if (stanza_attribute(item, "jid") != NULL && stanza_has(item, "node", NULL))
            inquire(upload, stanza_attribute(item, "jid"), XML_DISCO_INFO, on_features);
    }
    note_fruitless_answer(upload);
}

static gboolean on_deadline(gpointer data)
{
    Upload *upload = data;

    upload->deadline = 0;
    fail(upload, "it takes too long", upload->url != NULL ? ADVICE_WEB : ADVICE_SERVICE);
    return G_SOURCE_REMOVE;
}

void upload_start(Upload *upload)
{
    guint seconds = MIN(upload->uploader->account->options.timeout_seconds, UPLOAD_SECONDS);

    upload->deadline = g_timeout_add(seconds * 1000, on_deadline, upload);
    if (upload->uploader->service != NULL) {
        ask_for_slot(upload);
        return;
    }
    inquire(upload, own_domain(upload), XML_DISCO_INFO, on_features);
    inquire(upload, own_domain(upload), "<query xmlns='" NS_DISCO_ITEMS "'/>", on_items);
}

static char *write_fragment(const FileSecret *secret)
{
    GString *hex = g_string_new(NULL);

    for (int i = 0; i < FILE_GCM_IV_BYTES; i++)
        g_string_append_printf(hex, "%02x", secret->iv[i]);
    for (int i = 0; i < FILE_KEY_BYTES; i++)
        g_string_append_printf(hex, "%02x", secret->key[i]);
    return g_string_free(hex, FALSE);
}

Upload *upload_new(Uploader *uploader, GBytes *png, gboolean encrypted, UploadDone *done,
                   void *data)
{
    Account *account = uploader->account;
    FileSecret secret;
    g_autoptr(GBytes) file =
        encrypted ? file_cipher_gcm(png, account->context.world, &secret) : g_bytes_ref(png);

    if (file == NULL ||
        !upload_limit_begin(&uploader->upload_limit, chat_monotonic(&account->context)))
        return NULL;
    if (uploader->client == NULL)
        uploader->client = http_client_new(account->options.ca_file);

    Upload *upload = g_new(Upload, 1);
    *upload = (Upload){
        .uploader = uploader,
        .file = g_steal_pointer(&file),
        .type = encrypted ? UPLOAD_ENCRYPTED_TYPE : UPLOAD_TYPE,
        .fragment = encrypted ? write_fragment(&secret) : NULL,
        .done = done,
        .data = data,
    };
    return upload;
}
