/* The filter applies to libstrophe, and every other user of expat gets the real library. */
#include "config.h"

#include <string.h>

#include "chat/xmpp/stream/expat_guard.h"
#include "unit.h"

#if HAVE_CAIRO
/* Cairo brings fontconfig into the process. */
#include <fontconfig/fontconfig.h>
#endif

enum {
    THREADS = 4,
    ROUNDS = 300,
};

static void XMLCALL on_start(void *seen, const XML_Char *name, const XML_Char **attributes)
{
    g_string_append_printf(seen, "(%s", name);
    for (; *attributes != NULL; attributes += 2)
        g_string_append_printf(seen, " %s=%s", attributes[0], attributes[1]);
}

static void XMLCALL on_end(void *seen, const XML_Char *name G_GNUC_UNUSED)
{
    g_string_append_c(seen, ')');
}

static void XMLCALL on_text(void *seen, const XML_Char *text, int length)
{
    g_string_append_printf(seen, " '%.*s'", length, text);
}

/* What another library would see of a document, followed by expat's error if there is one. */
static char *parse_as_another_library(const char *xml)
{
    XML_Parser parser = XML_ParserCreateNS(NULL, '|');
    GString *seen = g_string_new(NULL);

    XML_SetUserData(parser, seen);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    if (XML_Parse(parser, xml, (int)strlen(xml), XML_TRUE) != XML_STATUS_OK)
        g_string_append_printf(seen, " %s", XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    return g_string_free(seen, FALSE);
}

/* The filter would drop both the attribute and the text directly inside the root. */
static gboolean others_are_unfiltered(void)
{
    g_autofree char *seen = parse_as_another_library("<a xmlns:x='x'>hi<b x:from='kept'/></a>");

    return strcmp(seen, "(a 'hi'(b x|from=kept))") == 0;
}

static gboolean strophe_is_filtered(xmpp_ctx_t *context)
{
    xmpp_stanza_t *stanza = xmpp_stanza_new_from_string(
        context, "<message xmlns:x='x' from='ann' x:from='bob'><body>42</body></message>");

    if (stanza == NULL)
        return FALSE;

    char *body = xmpp_message_get_body(stanza);
    gboolean filtered =
        g_strcmp0(xmpp_stanza_get_from(stanza), "ann") == 0 && g_strcmp0(body, "42") == 0;
    xmpp_free(context, body);
    xmpp_stanza_release(stanza);
    return filtered;
}

/* It must be the first test, since the self-test runs only once. */
TEST(another_library_gets_the_real_expat_before_and_after_the_self_test)
{
    assert_true(others_are_unfiltered());
    assert_true(expat_guard_works());
    assert_true(others_are_unfiltered());
}

TEST(another_library_hears_of_expats_errors)
{
    g_autofree char *mismatched = parse_as_another_library("<a><b></c></a>");
    g_autofree char *unfinished = parse_as_another_library("<a>");

    assert_string_equal(mismatched, "(a(b mismatched tag");
    assert_string_equal(unfinished, "(a no element found");
}

static gpointer count_filtered_documents(gpointer count)
{
    for (int i = 0; i < ROUNDS; i++)
        g_atomic_int_add((int *)count, !others_are_unfiltered());
    return NULL;
}

TEST(libstrophe_is_filtered_while_other_threads_are_not)
{
    xmpp_ctx_t *context = xmpp_ctx_new(NULL, NULL);
    GThread *threads[THREADS];
    int others_filtered = 0;
    int strophe_filtered = 0;

    assert_true(expat_guard_works());
    for (int i = 0; i < THREADS; i++)
        threads[i] = g_thread_new("other", count_filtered_documents, &others_filtered);
    for (int i = 0; i < ROUNDS; i++)
        strophe_filtered += strophe_is_filtered(context) && others_are_unfiltered();
    for (int i = 0; i < THREADS; i++)
        g_thread_join(threads[i]);
    xmpp_ctx_free(context);
    assert_int_equal(others_filtered, 0);
    assert_int_equal(strophe_filtered, ROUNDS);
}

#if HAVE_CAIRO
/* The first font folder that fontconfig reads from a config, to be freed; or NULL. */
static gpointer read_font_folder(gpointer xml)
{
    FcConfig *config = FcConfigCreate();

    FcConfigParseAndLoadFromMemory(config, xml, FcTrue);

    FcStrList *folders = FcConfigGetFontDirs(config);
    char *first = g_strdup((const char *)FcStrListNext(folders));
    FcStrListDone(folders);
    FcConfigDestroy(config);
    return first;
}

TEST(fontconfig_reads_its_config_on_a_worker_thread)
{
    char xml[] = "<fontconfig><dir>/nowhere/fonts</dir></fontconfig>";

    assert_true(expat_guard_works());

    g_autofree char *folder = g_thread_join(g_thread_new("fonts", read_font_folder, xml));
    assert_non_null(folder);
    assert_string_equal(folder, "/nowhere/fonts");
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_library_gets_the_real_expat_before_and_after_the_self_test),
        cmocka_unit_test(another_library_hears_of_expats_errors),
        cmocka_unit_test(libstrophe_is_filtered_while_other_threads_are_not),
#if HAVE_CAIRO
        cmocka_unit_test(fontconfig_reads_its_config_on_a_worker_thread),
#endif
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
