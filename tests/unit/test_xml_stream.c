/* Reading an XML stream: what is told of it, what is passed over, and what is kept in memory. */
#include <malloc.h>
#include <string.h>

#include "chat/xmpp/stream/xml_stream.h"
#include "unit.h"

#define OPENING "<?xml version='1.0'?><s:s xmlns:s='s' xmlns='c'>"
#define OPENING_TOLD "(s|s"

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

static size_t heap_in_use(void)
{
    if (__sanitizer_get_current_allocated_bytes != NULL)
        return __sanitizer_get_current_allocated_bytes();
#if defined __GLIBC__ && __GLIBC_MINOR__ >= 33
    return mallinfo2().uordblks + mallinfo2().hblkhd;
#else
    print_message("this C library does not tell how much of the heap is in use\n");
    skip();
    return 0;
#endif
}

static void on_start(void *told, const char *name, const char **attributes)
{
    g_string_append_printf(told, "(%s", name);
    for (; attributes[0] != NULL; attributes += 2)
        g_string_append_printf(told, " %s=%s", attributes[0], attributes[1]);
}

static void on_end(void *told, const char *name G_GNUC_UNUSED)
{
    g_string_append_c(told, ')');
}

static void on_text(void *told, const char *text, int length)
{
    g_string_append_printf(told, "[%.*s]", length, text);
}

static StreamState feed(XmlStream *stream, const char *bytes, gsize length, GString *told)
{
    return xml_stream_feed(stream, bytes, length, &(XmlHandlers){on_start, on_end, on_text, told});
}

/* Whole, and again a byte at a time. */
static void check(const char *xml, const char *wanted, StreamState wanted_state)
{
    const gsize steps[] = {strlen(xml), 1};

    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_autoptr(XmlStream) stream = xml_stream_new();
        g_autoptr(GString) told = g_string_new(NULL);
        StreamState state = STREAM_OPEN;

        for (const char *at = xml; *at != '\0'; at += steps[i])
            state = feed(stream, at, steps[i], told);
        assert_string_equal(g_strdelimit(told->str, "\x1f", '|'), wanted);
        assert_int_equal(state, wanted_state);
    }
}

TEST(a_stream_is_told_as_it_is)
{
    check(OPENING "<m a='' b='1&lt;2'>x\n&amp;<![CDATA[<y>]]><n xmlns='o'/>z</m> <s:e/></s:s><m/>",
          OPENING_TOLD "(c|m a= b=1<2[x\n&<y>](o|n)[z])(s|e))", STREAM_CLOSED);
}

TEST(an_attribute_in_a_namespace_is_left_out)
{
    check(OPENING "<m from='ann' xmlns:x='x' x:from='bob' xml:lang='en'/>",
          OPENING_TOLD "(c|m from=ann)", STREAM_OPEN);
}

TEST(nothing_is_told_of_a_stanza_until_it_has_proved_sound)
{
    check(OPENING "<m><b>hi</b>", OPENING_TOLD, STREAM_OPEN);
    check(OPENING "<m><b>hi</b><x:y/></m><m>&no;</m><m></n><s:e/>", OPENING_TOLD "(s|e)",
          STREAM_OPEN);
}

TEST(half_a_character_costs_no_other_stanza)
{
    check(OPENING "<a\xf0/><s:e/>", OPENING_TOLD "(s|e)", STREAM_OPEN);
    check(OPENING "<a></a\xf0><s:e/>", OPENING_TOLD "(s|e)", STREAM_OPEN);
    check(OPENING "<a \xf0/></s:s>", OPENING_TOLD ")", STREAM_CLOSED);
}

TEST(what_is_no_stream_stays_broken)
{
    check("HTTP/1.1 400 " OPENING, "", STREAM_BROKEN);
    check("<x:s><m/>", "", STREAM_BROKEN);
    check(OPENING "</other><m/>", OPENING_TOLD, STREAM_BROKEN);
}

static gboolean is_told(const char *child, int children)
{
    g_autoptr(XmlStream) stream = xml_stream_new();
    g_autoptr(GString) told = g_string_new(NULL);
    g_autoptr(GString) xml = g_string_new(NULL);

    g_string_printf(xml, OPENING "<m xmlns:n='%0*d'>", 1 << 16, 0);
    for (int i = 0; i < children; i++)
        g_string_append(xml, child);
    g_string_append(xml, "</m><next/>");
    assert_int_equal(feed(stream, xml->str, xml->len, told), STREAM_OPEN);
    assert_true(g_str_has_suffix(told->str, "next)"));
    return strstr(told->str, "\x1fm") != NULL;
}

TEST(a_long_namespace_counts_wherever_it_is_used)
{
    assert_true(is_told("<n:a/>", 63));
    assert_false(is_told("<n:a/>", 64));
    assert_true(is_told("<a n:b=''/>", 127));
    assert_false(is_told("<a n:b=''/>", 128));
}

TEST(a_stanza_has_only_so_many_elements)
{
    assert_true(is_told("<a/>", 4095));
    assert_false(is_told("<a/>", 4096));
    assert_false(is_told("<a><b/></a>", 2048));
}

TEST(names_that_never_repeat_do_not_pile_up)
{
    g_autoptr(XmlStream) stream = xml_stream_new();
    g_autoptr(GString) told = g_string_new(NULL);
    size_t before = heap_in_use();

    feed(stream, OPENING, strlen(OPENING), told);
    for (int i = 0; i < 200000; i++) {
        g_autofree char *stanza = g_strdup_printf("<s:e%d a%d=''/>", i, i);
        g_autofree char *wanted = g_strdup_printf("(s\037e%d a%d=)", i, i);

        feed(stream, stanza, strlen(stanza), g_string_truncate(told, 0));
        assert_string_equal(told->str, wanted);
    }
    assert_in_range(heap_in_use(), before + 1, before + (4 << 20));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_is_told_as_it_is),
        cmocka_unit_test(an_attribute_in_a_namespace_is_left_out),
        cmocka_unit_test(nothing_is_told_of_a_stanza_until_it_has_proved_sound),
        cmocka_unit_test(half_a_character_costs_no_other_stanza),
        cmocka_unit_test(what_is_no_stream_stays_broken),
        cmocka_unit_test(a_long_namespace_counts_wherever_it_is_used),
        cmocka_unit_test(a_stanza_has_only_so_many_elements),
        cmocka_unit_test(names_that_never_repeat_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
