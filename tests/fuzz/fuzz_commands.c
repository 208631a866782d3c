/* What people say, through the host and a store in memory, on three networks at once.
 *
 * The input is a transcript as in tests/conversations/, whose answers are passed over. Before the
 * ">" may also come on=matrix or on=irc. $CODE1 is the last code that was given. Carol is an admin.
 */
#include <string.h>

#include "../unit/transcript.h"
#include "base/text.h"
#include "fake_engine.h"
#include "fake_network.h"
#include "fuzz.h"
#include "host/host.h"
#include "store/sql.h"
#include "timers.h"

typedef struct {
    Store *store;
    World *world;
    Settings settings;
    Host *host;
    Network networks[NETWORKS];
    gboolean engine_is_stuck;
} Run;

gboolean real_commit(Store *store, GError **error) __asm__("__real_store_commit");
gboolean sure_commit(Store *store, GError **error) __asm__("__wrap_store_commit");

gboolean sure_commit(Store *store, GError **error G_GNUC_UNUSED)
{
    GError *failure = NULL;

    REQUIRE_OF(failure->message, real_commit(store, &failure));
    return TRUE;
}

static int add_deletion(void *script, int count G_GNUC_UNUSED, char **values,
                        char **names G_GNUC_UNUSED)
{
    g_string_append_printf(script, "DELETE FROM %s;", values[0]);
    return 0;
}

/* One store serves every input, since preparing its statements takes longer than most of them. */
static Store *empty_store(void)
{
    static Store *store;
    static GString *script;

    if (store == NULL) {
        store = store_open(NULL, NULL);
        script = g_string_new(NULL);
        REQUIRE(store != NULL);
        sqlite3_exec(store->db, "SELECT name FROM sqlite_master WHERE type = 'table'", add_deletion,
                     script, NULL);
    }
    REQUIRE(script->len > 0 && sqlite3_exec(store->db, script->str, NULL, NULL, NULL) == SQLITE_OK);
    return store;
}

static void start(Run *run)
{
    run->host = host_new(run->store, &run->settings, run->world);
    for (int kind = 0; kind < NETWORKS; kind++) {
        run->networks[kind] = fake_network(kind, run->world);
        run->networks[kind].sink = host_sink(run->host);
        host_attach(run->host, &run->networks[kind].chat);
    }
}

static void stop(Run *run)
{
    host_flush(run->host);
    host_free(run->host);
}

static void settle(Run *run)
{
    timers_wait(10);
    if (!run->engine_is_stuck)
        fake_engine_run();
    timers_wait(0);
}

static void speak(Run *run, const char *head, const char *said)
{
    g_auto(Speech) speech = speech_read(head, said);
    int64_t now = run->world->now(run->world);
    Network *network = run->networks;

    g_string_replace(speech.text, "$CODE1", fake_network_code, 0);

    g_autofree char *text = text_clean(speech.text->str);
    ChatEvent event = {.text = text, .time = now};
    for (char **word = speech.attributes; *word != NULL; word++) {
        if (g_str_has_prefix(*word, "on="))
            network = &run->networks[(*word)[3] == 'm' ? 1 : (*word)[3] == 'i' ? 2 : 0];
        else
            transcript_apply(&event, *word, now);
    }

    g_autofree char *last = g_strdup_printf("%u", network->delivered);
    if (g_strcmp0(event.reply_to, "-1") == 0)
        event.reply_to = last;
    event.is_reaction &= event.text != NULL && event.reply_to != NULL;
    fake_network_deliver(network, speech.who, speech.place, event);
}

/* ROOM FIRST SECOND CELL ... */
static void play_moves(Run *run, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " ", -1);

    for (guint i = 3; i < g_strv_length(words); i++) {
        g_autofree char *head = g_strconcat(words[2 - i % 2], "@", words[0], NULL);
        g_autofree char *move = g_strconcat("!move ", words[i], NULL);
        if (*head != ' ')
            speak(run, head, move);
    }
}

static void obey(Run *run, const char *line)
{
    Network *first = run->networks;
    const char *rest;

    if ((rest = fuzz_directive(line, "wait")) != NULL) {
        timers_wait(transcript_duration(rest));
    } else if ((rest = fuzz_directive(line, "down")) != NULL ||
               (rest = fuzz_directive(line, "restart")) != NULL) {
        stop(run);
        timers_wait(transcript_duration(rest));
        start(run);
    } else if ((rest = fuzz_directive(line, "moves")) != NULL) {
        play_moves(run, rest);
    } else if ((rest = fuzz_directive(line, "limit")) != NULL) {
        run->settings.commands_per_minute = (int)(transcript_duration(rest) / SECOND % 1000);
    } else if ((rest = fuzz_directive(line, "engine")) != NULL) {
        run->engine_is_stuck = strcmp(rest, "stuck") == 0;
    } else if ((rest = fuzz_directive(line, "network")) != NULL) {
        first->offline = strcmp(rest, "down") == 0;
        first->sink->wake(first->sink);
    } else if ((rest = fuzz_directive(line, "sending")) != NULL) {
        first->stuck = strcmp(rest, "stuck") == 0;
        first->fate = *rest == 'l' ? CHAT_LOST : *rest == 'r' ? CHAT_REJECTED : CHAT_DELIVERED;
        first->sink->wake(first->sink);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const admins[] = {"carol@example.org", NULL};
    g_auto(GStrv) lines = fuzz_lines(data, size);
    Run run = {.store = empty_store(), .world = timers_start(), .settings = settings_from(NULL)};

    run.settings.admins = admins;
    fake_network_code[0] = '\0';
    start(&run);
    for (char **bytes = lines; *bytes != NULL; bytes++) {
        /* A name may hold control characters, but every network makes sure that it is UTF-8. */
        g_autofree char *line = g_utf8_make_valid(*bytes, -1);
        char *mark = strstr(line, "> ");
        if (*line == '=') {
            obey(&run, line);
        } else if (mark != NULL && strchr("<#> ", *line) == NULL) {
            *mark = '\0';
            speak(&run, line, mark + 2);
        } else {
            continue;
        }
        settle(&run);
    }
    stop(&run);
    timers_stop();
    return 0;
}
