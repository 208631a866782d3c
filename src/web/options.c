#include "web/options.h"

#include <string.h>

#include "http/listener.h"

/* Nothing else needs escaping in a page, a cookie or a chat message. */
#define PATH_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/-._~"
#define HOST_CHARACTERS G_CSET_a_2_z G_CSET_DIGITS "-._:"

static gboolean has_only(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
}

/* Puts a URL in the form in which a browser gives it. Returns FALSE if it will not do. */
static gboolean split_url(const char *text, char **origin, char **root)
{
    g_autoptr(GUri) uri = g_uri_parse(text, G_URI_FLAGS_SCHEME_NORMALIZE, NULL);
    const char *scheme = uri != NULL ? g_uri_get_scheme(uri) : "";
    int usual_port = g_str_equal(scheme, "https") ? 443 : g_str_equal(scheme, "http") ? 80 : 0;

    if (usual_port == 0 || g_uri_get_host(uri) == NULL || g_uri_get_userinfo(uri) != NULL ||
        g_uri_get_query(uri) != NULL || g_uri_get_fragment(uri) != NULL)
        return FALSE;

    g_autofree char *host = g_ascii_strdown(g_uri_get_host(uri), -1);
    const char *path = g_uri_get_path(uri);
    gsize length = strlen(path);
    if (*host == '\0' || !has_only(host, HOST_CHARACTERS) || !has_only(path, PATH_CHARACTERS) ||
        strstr(path, "//") != NULL)
        return FALSE;

    int port = g_uri_get_port(uri) != usual_port ? g_uri_get_port(uri) : -1;
    *origin = g_uri_join(G_URI_FLAGS_NONE, scheme, NULL, host, port, "", NULL, NULL);
    *root = g_strndup(path, g_str_has_suffix(path, "/") ? length - 1 : length);
    return TRUE;
}

static const char *check_url(const char *value)
{
    g_autofree char *origin = NULL;
    g_autofree char *root = NULL;

    return split_url(value, &origin, &root)
               ? NULL
               : "the address that browsers open, such as https://play.example.org";
}

static void check_section(ConfigSection *section)
{
    const char *listen = config_text(section, "listen");
    g_autoptr(GInetSocketAddress) address = listen != NULL ? http_address_read(listen) : NULL;

    if (address != NULL && g_inet_address_get_is_any(g_inet_socket_address_get_address(address)) &&
        !config_has(section, "url"))
        config_complain(section, "url", "missing from [web]; no browser can open %s", listen);
}

static const ConfigKey keys[] = {
    {.name = "listen", .fallback = "127.0.0.1:8080", .check = http_address_check},
    {.name = "url", .check = check_url},
    {.name = "guests", .type = CONFIG_SWITCH, .fallback = "no"},
    {0},
};

const ConfigSchema web_schema = {
    .name = "web", .keys = keys, .optional = TRUE, .check = check_section};

WebOptions web_options_read(const ConfigSection *section)
{
    WebOptions options = {.address = http_address_read(config_text(section, "listen")),
                          .guests = config_switch(section, "guests")};
    g_autofree char *host =
        g_inet_address_to_string(g_inet_socket_address_get_address(options.address));
    g_autofree char *direct =
        g_uri_join(G_URI_FLAGS_NONE, "http", NULL, host,
                   g_inet_socket_address_get_port(options.address), "", NULL, NULL);
    const char *url = config_text(section, "url");
    g_autofree char *root = NULL;

    /* The config's check has passed the URL. */
    if (!split_url(url != NULL ? url : direct, &options.origin, &root))
        g_assert_not_reached();
    options.url = g_strconcat(options.origin, root, NULL);
    options.root = options.url + strlen(options.origin);
    options.is_https = g_str_has_prefix(options.url, "https:");
    return options;
}

void web_options_clear(WebOptions *options)
{
    g_clear_object(&options->address);
    g_free(options->url);
    g_free(options->origin);
}
