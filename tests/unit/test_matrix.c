/* The parts of the Matrix network that need no server. */
#include "chat/matrix/compose.h"
#include "chat/matrix/pills.h"
#include "chat/matrix/transport.h"
#include "unit.h"

static Json *parse(const char *text)
{
    g_autofree char *copy = g_strdup(text);

    return value_parse(g_strdelimit(copy, "'", '"'));
}

TEST(only_one_whole_object_is_json)
{
    static const char *const others[] = {"", "[]", "7", "{", "{} x", "{'a':'\\", "{'a':1,}", "]]{"};

    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        assert_null(parse(others[i]));
}

TEST(a_nul_cannot_hide_text_or_overwrite_a_key)
{
    g_autoptr(Json) value = parse("{'body':'a\\u0000b','body\\u0000x':'!play','c':'\\\\u0000'}");

    assert_string_equal(value_text(value, "body"), "a\ufffdb");
    assert_string_equal(value_text(value, "c"), "\\u0000");
}

TEST(every_string_is_utf8)
{
    g_autoptr(Json) value = parse("{'a\xff':'\xf5-\\ud800'}");

    assert_string_equal(value_text(value, "a\ufffd"), "\ufffd-\ufffd");
}

TEST(deep_nesting_spoils_only_itself)
{
    g_autofree char *opening = g_strnfill(5000, '[');
    g_autofree char *closing = g_strnfill(5000, ']');
    g_autofree char *text = g_strconcat("{'a':", opening, "']'", closing, ",'b':'kept'}", NULL);
    g_autoptr(Json) value = parse(text);

    assert_string_equal(value_text(value, "b"), "kept");
}

TEST(a_member_of_the_wrong_type_is_absent)
{
    g_autoptr(Json) value = parse("{'n':42,'s':'true','big':99999999999999999999}");

    assert_null(value_text(value, "n"));
    assert_null(value_array(value, "s"));
    assert_false(value_is_true(value, "s"));
    assert_int_equal(value_number(value, "s", 7), 7);
    assert_int_equal(value_number(value, "big", 0), INT64_C(1) << 53);
}

TEST(what_is_signed_is_canonical)
{
    g_autoptr(Json) value =
        parse("{'本':1, 'b':[{'z':null,'y':'/\\n'}], 'unsigned':1, 'a':{'signatures':2}}");
    g_autofree char *text = value_write_for_signing(value);

    assert_string_equal(text,
                        "{\"a\":{\"signatures\":2},\"b\":[{\"y\":\"/\\n\",\"z\":null}],\"本\":1}");
}

TEST(plain_http_is_for_loopback_only)
{
    static const char *const safe[] = {"https://example.org/", "http://localhost:8008",
                                       "http://127.0.0.1", "http://[::1]:8008"};
    static const char *const unsafe[] = {"http://example.org",
                                         "http://127.example.org",
                                         "http://localhost@example.org",
                                         "example.org",
                                         "file:///etc/passwd",
                                         "http://localhost.example.org",
                                         "https://",
                                         "http://localhost\\.example.org"};

    for (gsize i = 0; i < G_N_ELEMENTS(safe); i++)
        assert_true(transport_url_is_safe(safe[i]));
    for (gsize i = 0; i < G_N_ELEMENTS(unsafe); i++)
        assert_false(transport_url_is_safe(unsafe[i]));
}

static void check_pills(const char *json, const char *text, const char *mentions)
{
    Member members[] = {{(char[]){"Ultra Bot"}, TRUE}, {(char[]){"Bob"}, TRUE}};
    g_autoptr(GHashTable) table = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) mentioned = g_ptr_array_new();
    g_autoptr(Json) content = parse(json);

    g_hash_table_insert(table, (gpointer) "@ultra:x", &members[0]);
    g_hash_table_insert(table, (gpointer) "@bob:x", &members[1]);

    g_autofree char *got =
        pills_read(content, FALSE, &(MatrixRoom){.members = table}, "@ultra:x", mentioned);
    g_ptr_array_add(mentioned, NULL);
    g_autofree char *joined = g_strjoinv(" ", (char **)mentioned->pdata);
    assert_string_equal(got, text);
    assert_string_equal(joined, mentions);
}

TEST(mentions_become_names_and_ids)
{
    check_pills("{'body':'!challenge @bob:x, o'}", "!challenge @bob:x, o", "@bob:x");
    check_pills("{'body':'!challenge @gone:x'}", "!challenge @gone:x", "");
    check_pills("{'body':'[@ultra:x](https://matrix.to/#/@ultra:x) 42'}", "@Ultra Bot 42", "");
    check_pills("{'body':'[Ultra Bot](<https://matrix.to/#/@ultra:x>): 42'}", "@Ultra Bot: 42", "");
    check_pills("{'body':'!challenge [Bob](<https://matrix.to/#/@bob:x>) o'}",
                "!challenge @bob:x o", "@bob:x");
    check_pills("{'body':'@[Ultra Bot]#12: 42 #7'}", "@Ultra Bot: 42 #7", "");
    check_pills("{'body':'[a](https://matrix.to/#/%zz) @[ @'}", "[a](https://matrix.to/#/%zz) @[ @",
                "");
    check_pills("{'body':'Bob','formatted_body':'https://matrix.to/#/%40bob%3Ax>'}", "Bob",
                "@bob:x");
    check_pills("{'body':'hi','formatted_body':'https://matrix.to/#/@bob:x </mx-reply>hi'}", "hi",
                "");
    check_pills("{'body':'hi','m.mentions':{'user_ids':[1,null,'@bob:x','@bob:x']}}", "hi",
                "@bob:x");
}

TEST(a_link_may_escape_all_of_the_longest_user_id)
{
    g_autoptr(GString) user = g_string_new("@");
    g_autoptr(GString) content = g_string_new("{'body':'[a](https://matrix.to/#/%40");

    while (user->len < 253) {
        g_string_append_c(user, 'a');
        g_string_append(content, "%61");
    }
    g_string_append(user, ":x");
    check_pills(g_string_append(content, "%3A%78)'}")->str, user->str, "");
}

TEST(html_keeps_gaps_and_holds_no_markup_of_a_user)
{
    g_autoptr(Json) content =
        compose_content(&(ChatMessage){.heading = "<i>", .figure = "a  b\nc", .text = "d & e"});

    assert_string_equal(value_text(content, "formatted_body"),
                        "&lt;i&gt;<br>a\u00a0\u00a0b<br>c<br>d &amp; e");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_one_whole_object_is_json),
        cmocka_unit_test(a_nul_cannot_hide_text_or_overwrite_a_key),
        cmocka_unit_test(every_string_is_utf8),
        cmocka_unit_test(deep_nesting_spoils_only_itself),
        cmocka_unit_test(a_member_of_the_wrong_type_is_absent),
        cmocka_unit_test(what_is_signed_is_canonical),
        cmocka_unit_test(plain_http_is_for_loopback_only),
        cmocka_unit_test(mentions_become_names_and_ids),
        cmocka_unit_test(a_link_may_escape_all_of_the_longest_user_id),
        cmocka_unit_test(html_keeps_gaps_and_holds_no_markup_of_a_user),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
