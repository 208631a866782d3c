#include "fake_http.h"

#include <json.h>
#include <string.h>

#include "fuzz.h"

struct HttpClient {
    int unused;
};

typedef struct {
    HttpClient *client;
    char *url;
    HttpDone *done;
    void *data;
} Asked;

static GQueue asked;
static char curve[64];

static void forget(GList *link)
{
    g_free(((Asked *)link->data)->url);
    g_free(link->data);
    g_queue_delete_link(&asked, link);
}

static void forget_all(const HttpClient *client, const void *data)
{
    for (GList *link = asked.head, *next; link != NULL; link = next) {
        const Asked *request = link->data;
        next = link->next;
        if (request->client == client && (data == NULL || request->data == data))
            forget(link);
    }
}

HttpClient *http_client_new(const char *ca_file G_GNUC_UNUSED)
{
    return g_new0(HttpClient, 1);
}

void http_client_free(HttpClient *client)
{
    forget_all(client, NULL);
    g_free(client);
}

void http_client_cancel(HttpClient *client, void *data)
{
    forget_all(client, data);
}

static void check_json(GBytes *body)
{
    g_autofree char *text = fuzz_text(g_bytes_get_data(body, NULL), g_bytes_get_size(body));
    json_object *value = json_tokener_parse(text);
    json_object *key = NULL;

    REQUIRE_UTF8(text);
    REQUIRE_OF(text, json_object_is_type(value, json_type_object));
    if (json_pointer_get(value, "/device_keys/keys/curve25519:BOT", &key) == 0)
        g_strlcpy(curve, json_object_get_string(key), sizeof curve);
    json_object_put(value);
}

void http_client_send(HttpClient *client, const HttpRequest *request, HttpDone *done, void *data)
{
    Asked *entry = g_new(Asked, 1);

    REQUIRE_OF(request->url, g_str_has_prefix(request->url, "https://"));
    REQUIRE_OF(request->url, strpbrk(request->url, "\r\n") == NULL);
    for (const char *const *header = request->headers; *header != NULL; header++) {
        REQUIRE_UTF8(*header);
        if (strcmp(*header, "Content-Type: application/json") == 0)
            check_json(request->body);
    }
    *entry = (Asked){client, g_strdup(request->url), done, data};
    g_queue_push_tail(&asked, entry);
}

gboolean fake_http_answer(const char *part, long status, const char *body)
{
    GList *link = asked.head;

    while (link != NULL && strstr(((Asked *)link->data)->url, part) == NULL)
        link = link->next;
    if (link == NULL)
        return FALSE;

    Asked request = *(Asked *)link->data;
    g_autoptr(GString) text = g_string_new(body);
    g_string_replace(text, "$CURVE", curve, 0);
    forget(link);
    request.done(request.data, &(HttpReply){.status = status > 1 ? status : 0,
                                            .fault = status > 1 ? NULL : "no answer",
                                            .too_large = status == 1,
                                            .body = text});
    return TRUE;
}

gboolean fake_http_obey(const char *line)
{
    const char *rest = fuzz_directive(line, "http");

    if (rest == NULL)
        return FALSE;

    g_autofree char *part = g_strndup(rest, strcspn(rest, " "));
    char *body = NULL;
    long status = (long)(g_ascii_strtoull(rest + strlen(part), &body, 10) % 1000);
    fake_http_answer(part, status, body);
    return TRUE;
}
