#include "web/routes.h"

#include "store/games.h"
#include "store/tournaments.h"
#include "web/files.h"
#include "web/game_night_view.h"
#include "web/pictures.h"
#include "web/posts.h"
#include "web/reviews.h"
#include "web/streams.h"
#include "web/view.h"

enum {
    REQUESTS_OF_ONE_CLIENT_PER_MINUTE = 1200,
    BODY_DEPTH_MAX = 4,
};

typedef enum {
    NEEDS_STORE = 1 << 0, /* Each of the others needs that too. */
    NEEDS_GAME = 1 << 1,  /* The * is the number of a game that the visitor may see. */
    NEEDS_SESSION = 1 << 2,
} Needs;

typedef struct {
    const char *method;
    const char *pattern; /* A * stands for any text without a slash. */
    unsigned needs;
    void (*serve)(const Visit *visit);
} Route;

/* 0 if what stood for the * is no number. */
static int64_t number_named(const Visit *visit)
{
    gint64 id = 0;

    if (g_ascii_isdigit(*visit->name))
        g_ascii_string_to_signed(visit->name, 10, 1, G_MAXINT64, &id, NULL);
    return id;
}

/* NULL if there is none. */
static Game *game_named(const Visit *visit)
{
    return store_game_get(visit->web->core->store, number_named(visit));
}

static void serve_page(const Visit *visit)
{
    files_serve_page(visit, NULL);
}

/* A hidden game's page is just like a missing one's. */
static void serve_game_page(const Visit *visit)
{
    g_autoptr(Game) game = game_named(visit);

    files_serve_page(visit, game != NULL && game_is_published(game) ? game : NULL);
}

static void serve_lobby(const Visit *visit)
{
    json_object *lobby = view_lobby(visit);

    game_night_view_add_to_lobby(lobby, visit);
    visit_answer(visit, HTTP_OK, lobby);
}

static void serve_tournament(const Visit *visit)
{
    g_autoptr(Tournament) tournament =
        store_tournament_get(visit->web->core->store, number_named(visit));

    if (tournament != NULL &&
        (visit_has_key(visit, tournament->key) || game_night_view_shows(visit, tournament)))
        visit_answer(visit, HTTP_OK, game_night_view_tournament(visit, tournament));
    else
        visit_refuse(visit, HTTP_NOT_FOUND, SAY_WEB_NOT_FOUND);
}

static void serve_game(const Visit *visit)
{
    visit_answer(visit, HTTP_OK, view_game(visit->web->core, visit->game, visit->player));
}

static const Route routes[] = {
    {"GET", "/", 0, serve_page},
    {"GET", "/games/*.png", NEEDS_GAME, pictures_serve},
    {"GET", "/games/*", NEEDS_STORE, serve_game_page},
    {"GET", "/tournaments/*", 0, serve_page},
    {"GET", "/page/*", 0, files_serve},
    {"GET", "/robots.txt", 0, files_serve_robots},
    {"GET", "/api/lobby", NEEDS_STORE, serve_lobby},
    {"GET", "/api/games/*", NEEDS_GAME, serve_game},
    {"GET", "/api/games/*/events", NEEDS_GAME, streams_serve},
    {"GET", "/api/games/*/review", NEEDS_GAME, reviews_serve},
    {"GET", "/api/tournaments/*", NEEDS_STORE, serve_tournament},
    {"POST", "/api/games/*/shown", NEEDS_GAME | NEEDS_SESSION, post_shown},
    {"POST", "/api/session", NEEDS_STORE, post_session},
    {"POST", "/api/command", NEEDS_SESSION, post_command},
};

/* What stands for the pattern's *, to be freed; NULL if the path does not fit. */
static char *match(const char *pattern, const char *path)
{
    const char *star = strchr(pattern, '*');

    if (star == NULL)
        return g_str_equal(pattern, path) ? g_strdup("") : NULL;

    gsize before = (gsize)(star - pattern);
    gsize around = strlen(pattern) - 1;
    if (strlen(path) <= around || strncmp(pattern, path, before) != 0 ||
        !g_str_has_suffix(path, star + 1))
        return NULL;

    g_autofree char *name = g_strndup(path + before, strlen(path) - around);
    return strchr(name, '/') == NULL ? g_steal_pointer(&name) : NULL;
}

/* A browser always names the origin of a post. A program need not, and has no cookie but its own.
 */
static gboolean is_from_here(const Visit *visit)
{
    const char *origin = http_header(visit->call, "Origin");
    const char *site = http_header(visit->call, "Sec-Fetch-Site");

    return (origin == NULL || g_str_equal(origin, visit->web->options->origin)) &&
           (site == NULL || g_str_equal(site, "same-origin"));
}

/* NULL unless all of it is one object. */
static json_object *read_body(const GString *body)
{
    json_tokener *tokener = json_tokener_new_ex(BODY_DEPTH_MAX);

    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);

    g_autoptr(json_object) object = json_tokener_parse_ex(tokener, body->str, (int)body->len + 1);
    json_tokener_free(tokener);
    return json_object_is_type(object, json_type_object) && strlen(body->str) == body->len
               ? g_steal_pointer(&object)
               : NULL;
}

/* The chats' commands of this turn may be in an open transaction, and must not be seen before they
 * are durable. A commit can bring a chat's next event. */
static gboolean settle(const Web *web)
{
    for (int tries = 0; tries < 3 && store_is_dirty(web->core->store); tries++)
        host_flush(web->host);
    return !store_is_dirty(web->core->store);
}

static void serve_from_store(Visit *visit, const Route *route)
{
    g_autofree char *cookie = site_cookie_name(visit->web);
    const char *secret = http_cookie(visit->call, cookie);
    g_autoptr(Session) session = site_session(visit->web, secret);
    g_autoptr(Game) game = route->needs & NEEDS_GAME ? game_named(visit) : NULL;

    visit->secret = secret;
    visit->session = session;
    visit->player = session != NULL ? session->player : 0;
    visit->game = game;
    visit->is_invited =
        game != NULL && (game_seats(game, visit->player) || visit_has_key(visit, game->key));
    if ((route->needs & NEEDS_GAME) && !visit->is_invited &&
        (game == NULL || !game_is_published(game)))
        visit_refuse(visit, HTTP_NOT_FOUND, SAY_WEB_NOT_FOUND);
    else if ((route->needs & NEEDS_SESSION) && session == NULL)
        visit_refuse(visit, HTTP_UNAUTHORIZED, SAY_WEB_SIGN_IN_FIRST);
    else
        route->serve(visit);
}

static void serve(Visit *visit, const Route *route)
{
    gboolean is_post = g_str_equal(route->method, "POST");
    g_autoptr(json_object) body = is_post ? read_body(visit->call->body) : NULL;

    visit->body = body;
    if (!g_str_equal(visit->call->method, route->method)) {
        http_add_header(visit->call->exchange, "Allow", is_post ? "POST" : "GET, HEAD");
        visit_refuse(visit, HTTP_WRONG_METHOD, SAY_WEB_WRONG_METHOD, .text = route->method);
    } else if (is_post && !is_from_here(visit)) {
        visit_refuse(visit, HTTP_FORBIDDEN, SAY_WEB_OTHER_ORIGIN, .link = visit->web->options->url);
    } else if (is_post && body == NULL) {
        visit_refuse(visit, HTTP_BAD_REQUEST, SAY_WEB_NOT_JSON);
    } else if (route->needs == 0) {
        route->serve(visit);
    } else if (!settle(visit->web)) {
        visit_refuse(visit, HTTP_UNAVAILABLE, SAY_WEB_BUSY);
    } else {
        serve_from_store(visit, route);
    }
}

/* A proxy may or may not take the path of the operator's URL off. */
static const char *path_within_site(const Web *web, const char *path)
{
    const char *root = web->options->root;
    const char *rest = g_str_has_prefix(path, root) ? path + strlen(root) : path;

    return *rest == '\0' ? "/" : *rest == '/' ? rest : path;
}

/* Returns whether any route has the path. */
static gboolean route_to(Visit *visit, const char *path)
{
    for (gsize i = 0; i < G_N_ELEMENTS(routes); i++) {
        g_autofree char *name = match(routes[i].pattern, path);
        if (name != NULL) {
            visit->name = name;
            serve(visit, &routes[i]);
            return TRUE;
        }
    }
    return FALSE;
}

void routes_handle(void *data, const HttpCall *call)
{
    const Settings *settings = ((Web *)data)->core->settings;
    const Language *chosen = language_for_browser(http_header(call, "Accept-Language"));
    Visit visit = {.web = data,
                   .call = call,
                   .audience = {settings->prefix, chosen != NULL ? chosen : settings->language}};

    if (call->fault == HTTP_BODY_TOO_LARGE)
        visit_refuse(&visit, call->fault, SAY_WEB_TOO_LARGE, .count = HTTP_BODY_BYTES_MAX);
    else if (call->fault != HTTP_OK)
        visit_refuse(&visit, call->fault, SAY_WEB_HEAD_TOO_LARGE, .count = HTTP_HEAD_BYTES_MAX);
    else if (visit_is_within_limit(&visit, "request", REQUESTS_OF_ONE_CLIENT_PER_MINUTE) &&
             !route_to(&visit, call->path) && !route_to(&visit, path_within_site(data, call->path)))
        visit_refuse(&visit, HTTP_NOT_FOUND, SAY_WEB_NOT_FOUND);
}
