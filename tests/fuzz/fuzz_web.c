/* What browsers ask of the web board, with guests on, while people talk in the chats.
 *
 * A line that begins with a digit is a request by the browser with that number:
 *
 *     1 POST /api/command Origin:https://uttt.test client=a < {"text":"!accept $KEY"}
 *
 * After the path come headers, and perhaps client=NAME, fault=head or fault=body. A browser sends
 * the cookie that it was last given. $TICKET, $KEY and $CODE are the last of each that anyone saw.
 *
 * Any other line is as in fuzz_commands.c. After a "+", the loop's turn does not end, so the next
 * line meets an open transaction. There are also "= close BROWSER", "= guests on|off" and
 * "= disk full|free". With G_MESSAGES_DEBUG=all, a replay prints the requests and answers.
 */
#include <json.h>
#include <string.h>

#include "fake_server.h"
#include "fuzz.h"
#include "http/listener.h"
#include "stage.h"
#include "store/sql.h"
#include "web/web.h"

#define ORIGIN "https://uttt.test"
#define ROOT "/play"
/* Every address on the fake networks ends with this. */
#define DOMAIN "@example.org"

enum {
    BROWSERS = 10,
    SECRET_BYTES = 64,
};

typedef struct {
    Stage stage;
    WebOptions options;
    gboolean disk_is_full;
    char cookies[BROWSERS][2 * SECRET_BYTES]; /* Each is a whole header, or empty. */
    char ticket[SECRET_BYTES];
    char key[SECRET_BYTES];
    char code[SECRET_BYTES];
    /* Someone may have written an address into talk or a name, which the bot's messages repeat. */
    gboolean address_was_told;
    /* The request that is being answered may have one, which a refusal repeats. */
    gboolean address_was_asked;
} Run;

static Run run;

gboolean real_commit(Store *store, GError **error) __asm__("__real_store_commit");
gboolean sure_commit(Store *store, GError **error) __asm__("__wrap_store_commit");

gboolean sure_commit(Store *store, GError **error)
{
    gboolean committed = real_commit(store, error);

    REQUIRE(committed || run.disk_is_full);
    return committed;
}

static int refuse_commit(void *data G_GNUC_UNUSED)
{
    return run.disk_is_full;
}

/* What browsers are sent */

/* Keeps the word that follows the mark, if the text has the mark. */
static void note_secret(char *secret, const char *text, const char *mark)
{
    const char *found = text != NULL ? strstr(text, mark) : NULL;
    const char *word = found != NULL ? found + strlen(mark) : "";
    gsize length = strspn(word, G_CSET_a_2_z G_CSET_DIGITS "-");

    if (length > 0)
        g_strlcpy(secret, word, MIN(length + 1, SECRET_BYTES));
}

static void overhear(const char *text)
{
    note_secret(run.ticket, text, ROOT "/#");
    note_secret(run.key, strstr(text, ROOT "/games/"), "#");
    note_secret(run.key, text, "\"key\":\"");
    note_secret(run.code, text, "!accept ");
}

static gboolean may_hold_an_address(json_object *object, const char *key)
{
    const char *type = json_object_get_string(json_object_object_get(object, "type"));

    if (!g_str_equal(key, "text") && !g_str_equal(key, "state"))
        return FALSE;
    return g_strcmp0(type, "talk") == 0 ||
           (g_strcmp0(type, "message") == 0 && (run.address_was_told || run.address_was_asked));
}

/* Adds the object's members to `rest`. */
static void check_object(json_object *object, GQueue *rest)
{
    const char *type = json_object_get_string(json_object_object_get(object, "type"));

    /* Nothing is shown before it is durable. */
    REQUIRE_OF(type, type == NULL || sqlite3_get_autocommit(run.stage.store->db));
    json_object_object_foreach(object, key, value)
    {
        if (may_hold_an_address(object, key))
            REQUIRE_CLEAN(json_object_get_string(value));
        else
            g_queue_push_tail(rest, value);
    }
}

static void check_values(json_object *root)
{
    GQueue rest = G_QUEUE_INIT;

    g_queue_push_tail(&rest, root);
    while (!g_queue_is_empty(&rest)) {
        json_object *value = g_queue_pop_head(&rest);
        if (json_object_is_type(value, json_type_object)) {
            check_object(value, &rest);
        } else if (json_object_is_type(value, json_type_array)) {
            for (size_t i = 0; i < json_object_array_length(value); i++)
                g_queue_push_tail(&rest, json_object_array_get_idx(value, i));
        } else if (json_object_is_type(value, json_type_string)) {
            const char *text = json_object_get_string(value);
            REQUIRE_CLEAN(text);
            REQUIRE_OF(json_object_get_string(root), strstr(text, DOMAIN) == NULL);
        }
    }
}

static void check_json(const char *text)
{
    json_tokener *tokener = json_tokener_new();

    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);

    json_object *object = json_tokener_parse_ex(tokener, text, (int)strlen(text) + 1);
    REQUIRE_OF(text, json_object_is_type(object, json_type_object) && strchr(text, '\n') == NULL);
    check_values(object);
    overhear(text);
    json_object_put(object);
    json_tokener_free(tokener);
}

/* To be freed. */
static char *text_of(GBytes *bytes)
{
    gsize size = g_bytes_get_size(bytes);
    char *text = fuzz_text(g_bytes_get_data(bytes, NULL), size);

    REQUIRE_OF(text, strlen(text) == size && fuzz_is_utf8(text));
    return text;
}

void browser_take_header(int browser, const char *name, const char *value)
{
    if (!g_str_equal(name, "Set-Cookie"))
        return;
    REQUIRE_OF(value, strstr(value, "; HttpOnly") != NULL && strstr(value, "; Secure") != NULL);
    g_snprintf(run.cookies[browser], sizeof run.cookies[browser], "Cookie:%.*s",
               (int)strcspn(value, ";"), value);
}

void browser_take_answer(int browser, HttpStatus status, const char *type, GBytes *body)
{
    g_autofree char *text = g_str_equal(type, "image/png") ? g_strdup("") : text_of(body);

    g_debug("%d < %d %.600s", browser, status, text);
    if (g_str_equal(type, "application/json"))
        check_json(text);
    else
        REQUIRE_OF(text, strstr(text, DOMAIN) == NULL);
}

void browser_take_event(int browser, GBytes *event)
{
    g_autofree char *text = text_of(event);

    if (g_str_equal(text, ":\n\n"))
        return;
    REQUIRE_OF(text, g_str_has_prefix(text, "data: ") && g_str_has_suffix(text, "\n\n"));
    text[strlen(text) - 2] = '\0';
    g_debug("%d < %.600s", browser, text);
    check_json(text + strlen("data: "));
}

/* What they ask */

/* JSON can escape the @, and other characters are folded into it. */
static gboolean may_spell_an_address(const char *text)
{
    return strchr(text, '@') != NULL || strstr(text, "\\u") != NULL || !g_str_is_ascii(text);
}

/* These commands use an address to find someone. It is they that could give one away. */
static gboolean only_names_someone(const char *text)
{
    static const char *const starts[] = {"!challenge ", "!play ", "!block ", "!stats ",
                                         "!history "};

    text += g_str_has_prefix(text, "{\"text\":\"") ? strlen("{\"text\":\"") : 0;
    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++) {
        if (g_str_has_prefix(text, starts[i]))
            return strchr(text, '\\') == NULL && strchr(text, ':') == NULL;
    }
    return FALSE;
}

static void note_typed(const char *text)
{
    run.address_was_told |= may_spell_an_address(text) && !only_names_someone(text);
}

static void request(int browser, const char *head, const char *body)
{
    g_auto(GStrv) words = g_strsplit_set(head, " ", -1);
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    FakeCall call = {.browser = browser, .body = body, .fault = HTTP_OK};

    if (g_strv_length(words) < 3)
        return;
    for (char **word = words + 3; *word != NULL; word++) {
        if (g_str_has_prefix(*word, "client="))
            call.client = *word;
        else if (g_str_has_prefix(*word, "fault="))
            call.fault =
                g_str_has_suffix(*word, "head") ? HTTP_HEAD_TOO_LARGE : HTTP_BODY_TOO_LARGE;
        else
            g_ptr_array_add(headers, *word);
    }
    g_ptr_array_add(headers, run.cookies[browser]);
    g_ptr_array_add(headers, NULL);
    call.method = words[1];
    call.target = words[2];
    call.headers = (const char *const *)headers->pdata;

    note_typed(body);
    run.address_was_asked = may_spell_an_address(body);
    fake_server_call(&call);
    run.address_was_asked = FALSE;
}

static void play(char *line)
{
    char *body = strstr(line, " < ");
    const char *said = strstr(line, "> ");
    const char *rest;

    g_debug("%s", line);
    if (g_ascii_isdigit(*line)) {
        if (body != NULL)
            *body = '\0';
        request(*line - '0', line, body != NULL ? body + strlen(" < ") : "");
    } else if ((rest = fuzz_directive(line, "close")) != NULL) {
        fake_server_hang_up(*rest - '0');
    } else if ((rest = fuzz_directive(line, "guests")) != NULL) {
        run.options.guests = g_str_equal(rest, "on");
    } else if ((rest = fuzz_directive(line, "disk")) != NULL) {
        run.disk_is_full = g_str_equal(rest, "full");
    } else {
        note_typed(said != NULL ? said + strlen("> ") : line);
        stage_play(&run.stage, line);
    }
}

/* Only a picture may keep its caller waiting, while it is drawn. */
static void settle(void)
{
    stage_settle(&run.stage);
    REQUIRE(fake_server_sweep() == 0 || run.stage.engine_is_stuck);
}

static void open_web(Stage *stage)
{
    stage->settings.web_url = run.options.url;
    REQUIRE(web_open(&run.options, stage->host, NULL) != NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(GStrv) lines = fuzz_lines(data, size);

    run = (Run){.stage = {.started = open_web, .overhear = overhear},
                .options = {.address = http_address_read("8080"),
                            .url = g_strdup(ORIGIN ROOT),
                            .origin = g_strdup(ORIGIN),
                            .root = ROOT,
                            .is_https = TRUE,
                            .guests = TRUE}};
    stage_open(&run.stage);
    sqlite3_commit_hook(run.stage.store->db, refuse_commit, NULL);
    for (char **bytes = lines; *bytes != NULL; bytes++) {
        g_autoptr(GString) line = g_string_new(*bytes + (**bytes == '+'));
        g_string_replace(line, "$TICKET", run.ticket, 0);
        g_string_replace(line, "$KEY", run.key, 0);
        g_string_replace(line, "$CODE", run.code, 0);
        play(line->str);
        if (**bytes != '+')
            settle();
    }
    run.stage.engine_is_stuck = run.disk_is_full = FALSE;
    settle();
    stage_close(&run.stage);
    web_options_clear(&run.options);
    return 0;
}
