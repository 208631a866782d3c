#include "web/files.h"

#include <inttypes.h>

#include "page_files.h"
#include "web/view.h"

#define FOLDER "/utttd/"

static GBytes *read_file(const char *name)
{
    g_autofree char *path = g_strconcat(FOLDER, name, NULL);

    return g_resource_lookup_data(page_files_get_resource(), path, 0, NULL);
}

/* The page's words, by their names without SAY_PAGE_, and the prefix. json-c escapes each slash, so
 * that no text can end the element that holds them. To be freed. */
static char *words_for(Audience audience)
{
    static const struct {
        const char *name;
        Sentence sentence;
    } words[] = {
#define SENTENCE(name, text) {#name, name},
#include "lang/sentences/page.inc"
#undef SENTENCE
    };
    g_autoptr(json_object) object = json_object_new_object();

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        json_set_text(object, words[i].name + strlen("SAY_PAGE_"),
                      lang_pattern(audience, words[i].sentence));
    json_set_text(object, "prefix", audience.prefix);
    return g_strdup(json_object_to_json_string_ext(object, JSON_C_TO_STRING_PLAIN));
}

static char *preview_of(const Visit *visit, const Game *game)
{
    g_autofree char *about = lang_text(visit->audience, SAY_PAGE_TITLE);

    if (game == NULL)
        return g_markup_printf_escaped("<meta property=\"og:title\" content=\"%s\">", about);

    g_autofree char *x = view_name(visit->web->core, game, SIDE_X);
    g_autofree char *o = view_name(visit->web->core, game, SIDE_O);
    g_autofree char *pairing = lang_text(visit->audience, SAY_PAIRING, .name = x, .other = o);
    g_autofree char *picture =
        g_strdup_printf("%s/games/%" PRId64 ".png", visit->web->options->url, game->id);
    return g_markup_printf_escaped("<meta property=\"og:title\" content=\"%s\">\n"
                                   "<meta property=\"og:description\" content=\"%s\">\n"
                                   "<meta property=\"og:image\" content=\"%s\">",
                                   pairing, about, picture);
}

static void fill_in_sentence(GString *page, const char *gap, Audience audience, Sentence sentence)
{
    g_autofree char *text = g_markup_escape_text(lang_pattern(audience, sentence), -1);

    g_string_replace(page, gap, text, 0);
}

void files_serve_page(const Visit *visit, const Game *game)
{
    g_autoptr(GBytes) template = read_file("index.html");
    g_autoptr(GString) page = g_string_new(g_bytes_get_data(template, NULL));
    g_autofree char *words = words_for(visit->audience);
    g_autofree char *preview = preview_of(visit, game);

    g_string_replace(page, "@root@", visit->web->options->root, 0);
    g_string_replace(page, "@language@", visit->audience.language->code, 1);
    fill_in_sentence(page, "@title@", visit->audience, SAY_PAGE_TITLE);
    fill_in_sentence(page, "@noscript@", visit->audience, SAY_PAGE_NEEDS_SCRIPT);
    g_string_replace(page, "@words@", words, 1);
    /* This comes last, since it has people's names. */
    g_string_replace(page, "@preview@", preview, 1);
    http_add_header(visit->call->exchange, "Vary", "Accept-Language");
    http_answer(visit->call->exchange, HTTP_OK, "text/html; charset=utf-8", page->str, page->len);
}

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {{".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};

    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_has_suffix(name, types[i][0]))
            return types[i][1];
    }
    return NULL;
}

/* A browser asks each time whether its copy is still good, so an upgrade shows at once. A proxy
 * that compresses may have added to the tag. */
void files_serve(const Visit *visit)
{
    HttpExchange *exchange = visit->call->exchange;
    const char *type = type_of(visit->name);
    g_autoptr(GBytes) file = type != NULL ? read_file(visit->name) : NULL;

    if (file == NULL) {
        visit_refuse(visit, HTTP_NOT_FOUND, SAY_WEB_NOT_FOUND);
        return;
    }

    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, file);
    g_autofree char *tag = g_strdup_printf("\"%s\"", sum);
    const char *known = http_header(visit->call, "If-None-Match");
    http_add_header(exchange, "ETag", tag);
    http_add_header(exchange, "Cache-Control", "no-cache");
    http_answer(exchange, known != NULL && strstr(known, sum) != NULL ? HTTP_NOT_MODIFIED : HTTP_OK,
                type, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

void files_serve_robots(const Visit *visit)
{
    static const char rules[] = "User-agent: *\nDisallow: /\n";

    http_answer(visit->call->exchange, HTTP_OK, "text/plain", rules, strlen(rules));
}
