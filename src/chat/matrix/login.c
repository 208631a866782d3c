#include "chat/matrix/login.h"

#include <string.h>

/* Stock Synapse allows one login in 333 s once a few have been used up. */
enum {
    LASTING_WAIT_MS = 340 * 1000
};

G_GNUC_PRINTF(3, 4)
static void fail(const Login *login, guint wait_ms, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    login->done(login->data, fault, wait_ms);
}

static void replace(char **field, const char *value)
{
    char *copy = g_strdup(value);

    g_free(*field);
    *field = copy;
}

/* The server's address is stored too, so that a token is never shown to another. */
static void remember(Api *api)
{
    g_autoptr(Json) session = OBJECT("token", STRING(api->token), "device", STRING(api->device),
                                     "base", STRING(api->base));

    api_remember(api, "login", "", session);
}

void login_forget(Api *api, gboolean device_too)
{
    replace(&api->token, NULL);
    if (device_too)
        replace(&api->device, NULL);
    if (api->options.password != NULL)
        remember(api);
}

Json *login_credentials(const Api *api)
{
    return OBJECT("type", STRING("m.login.password"), "password", STRING(api->options.password),
                  "identifier",
                  OBJECT("type", STRING("m.id.user"), "user", STRING(api->options.user)));
}

static gboolean is_us(const Login *login, const Reply *reply)
{
    const char *user = login->api->options.user;
    Reply checked = reply_expecting(reply, "user_id", json_type_string);
    const char *given = value_text(checked.body, "user_id");

    if (!checked.ok)
        fail(login, checked.wait_ms, "cannot log in: %s", checked.fault);
    else if (strcmp(given, user) != 0)
        fail(login, LASTING_WAIT_MS, "the login is for %s, not %s; check user", given, user);
    return checked.ok && strcmp(given, user) == 0;
}

static void on_login(void *data, const Reply *reply)
{
    Login *login = data;
    Api *api = login->api;

    if (reply->status == 403 && reply->body != NULL) {
        fail(login, LASTING_WAIT_MS,
             "the server refused the password for %s; check user and password, and that the "
             "account exists",
             api->options.user);
    } else if (reply->status == 400 && reply->body != NULL) {
        fail(login, LASTING_WAIT_MS, "the server takes no login by password (%s); use token_file",
             reply->fault);
    } else if (is_us(login, reply)) {
        replace(&api->token, value_text(reply->body, "access_token"));
        replace(&api->device, value_text(reply->body, "device_id"));
        remember(api);
        login->done(login->data, api->token != NULL ? NULL : "the login gave no token", 0);
    }
}

static void on_whoami(void *data, const Reply *reply)
{
    Login *login = data;

    if (is_us(login, reply)) {
        replace(&login->api->device, value_text(reply->body, "device_id"));
        login->done(login->data, NULL, 0);
    }
}

static void on_versions(void *data, const Reply *reply)
{
    Login *login = data;
    Api *api = login->api;
    g_autoptr(Json) session = api_recall(api, "login", "");
    Reply checked = reply_expecting(reply, "versions", json_type_array);

    if (!checked.ok) {
        fail(login, checked.wait_ms,
             "no Matrix server at %s: %s; check homeserver, and that the server is running",
             api->base, checked.fault);
        return;
    }
    replace(&api->device, value_text(session, "device"));
    replace(&api->token,
            value_is(session, "base", api->base) ? value_text(session, "token") : NULL);
    if (api->options.token != NULL)
        replace(&api->token, api->options.token);
    if (api->token != NULL) {
        api_call(api, "GET", api_path("/account/whoami"), NULL, on_whoami, login);
        return;
    }

    Json *request = login_credentials(api);
    json_object_object_add(request, "initial_device_display_name", STRING("utttd"));
    if (api->device != NULL)
        json_object_object_add(request, "device_id", STRING(api->device));
    api_call(api, "POST", api_path("/login"), request, on_login, login);
}

static void try_base(Login *login, const char *url)
{
    Api *api = login->api;

    replace(&api->base, url);
    while (g_str_has_suffix(api->base, "/"))
        api->base[strlen(api->base) - 1] = '\0';

    g_autofree char *versions = g_strconcat(api->base, "/_matrix/client/versions", NULL);
    api_fetch(api, versions, on_versions, login);
}

static void on_well_known(void *data, const Reply *reply)
{
    Login *login = data;
    const char *server = matrix_server_of(login->api->options.user);
    const char *named = value_text(value_object(reply->body, "m.homeserver"), "base_url");
    g_autofree char *plain = g_strconcat("https://", server, NULL);

    if (reply->ok && named != NULL && transport_url_is_safe(named))
        try_base(login, named);
    else if (reply->status == 404)
        try_base(login, plain);
    else
        fail(login, 0, "cannot discover the homeserver of %s: %s; set homeserver", server,
             reply->ok ? "its .well-known names no https URL" : reply->fault);
}

void login_start(Login *login)
{
    const MatrixOptions *options = &login->api->options;

    if (options->homeserver != NULL) {
        try_base(login, options->homeserver);
        return;
    }

    const char *server = matrix_server_of(options->user);
    gsize length = server[0] == '[' ? strcspn(server, "]") + 1 : strcspn(server, ":");
    g_autofree char *url =
        g_strdup_printf("https://%.*s/.well-known/matrix/client", (int)length, server);
    api_fetch(login->api, url, on_well_known, login);
}
