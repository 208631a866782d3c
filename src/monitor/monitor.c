#include "monitor/monitor.h"

#include <string.h>

#include "base/log.h"
#include "http/listener.h"
#include "http/server.h"
#include "monitor/metrics.h"

#define PLAIN_TEXT "text/plain; charset=utf-8"

struct Monitor {
    Host *host;
    Health *health;
    const Web *web;
    HttpServer *server;
};

static const ConfigKey keys[] = {
    {.name = "listen", .fallback = "127.0.0.1:9464", .check = http_address_check},
    {0},
};

const ConfigSchema monitor_schema = {.name = "monitor", .keys = keys, .optional = TRUE};

static void answer(const HttpCall *call, HttpStatus status, const char *type, const char *text)
{
    http_answer(call->exchange, status, type, text, strlen(text));
}

static void handle(void *data, const HttpCall *call)
{
    const Monitor *monitor = data;

    if (call->fault != HTTP_OK) {
        answer(call, call->fault, PLAIN_TEXT, "the request is too large\n");
    } else if (!g_str_equal(call->method, "GET")) {
        http_add_header(call->exchange, "Allow", "GET, HEAD");
        answer(call, HTTP_WRONG_METHOD, PLAIN_TEXT, "use GET\n");
    } else if (g_str_equal(call->path, "/healthz")) {
        g_autofree char *faults = health_faults(monitor->health);
        answer(call, faults != NULL ? HTTP_UNAVAILABLE : HTTP_OK, PLAIN_TEXT,
               faults != NULL ? faults : "ok\n");
    } else if (g_str_equal(call->path, "/metrics")) {
        g_autofree char *text = metrics_write(monitor->host, monitor->health, monitor->web);
        answer(call, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", text);
    } else {
        answer(call, HTTP_NOT_FOUND, PLAIN_TEXT, "there are only /healthz and /metrics\n");
    }
}

Monitor *monitor_open(const ConfigSection *section, Host *host, Health *health, const Web *web,
                      GError **error)
{
    static const char *const headers[] = {"X-Content-Type-Options", "nosniff", NULL};
    g_autoptr(GInetSocketAddress) address = http_address_read(config_text(section, "listen"));
    g_autofree Monitor *monitor = g_new(Monitor, 1);

    *monitor =
        (Monitor){host, health, web, http_server_new(address, headers, handle, monitor, error)};
    if (monitor->server == NULL)
        return NULL;
    log_info("[monitor] listening on %s", config_text(section, "listen"));
    return g_steal_pointer(&monitor);
}

void monitor_free(Monitor *monitor)
{
    http_server_free(monitor->server);
    g_free(monitor);
}
