#include "stage.h"

#include <string.h>

#include "../unit/transcript.h"
#include "base/text.h"
#include "fake_engine.h"
#include "fuzz.h"
#include "store/sql.h"
#include "timers.h"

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

static void start(Stage *stage)
{
    stage->host = host_new(stage->store, &stage->settings, stage->world);
    for (int kind = 0; kind < NETWORKS; kind++) {
        stage->networks[kind] = fake_network(kind, stage->world);
        stage->networks[kind].sink = host_sink(stage->host);
        stage->networks[kind].overhear = stage->overhear;
        host_attach(stage->host, &stage->networks[kind].chat);
    }
    if (stage->started != NULL)
        stage->started(stage);
}

static void stop(Stage *stage)
{
    host_flush(stage->host);
    host_free(stage->host);
}

void stage_settle(Stage *stage)
{
    timers_wait(10);
    if (!stage->engine_is_stuck)
        fake_engine_run();
    timers_wait(0);
}

static void speak(Stage *stage, const char *head, const char *said)
{
    g_auto(Speech) speech = speech_read(head, said);
    int64_t now = stage->world->now(stage->world);
    Network *network = stage->networks;

    g_string_replace(speech.text, "$CODE1", fake_network_code, 0);

    g_autofree char *text = text_clean(speech.text->str);
    ChatEvent event = {.text = text, .time = now};
    for (char **word = speech.attributes; *word != NULL; word++) {
        if (g_str_has_prefix(*word, "on="))
            network = &stage->networks[(*word)[3] == 'm' ? 1 : (*word)[3] == 'i' ? 2 : 0];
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
static void play_moves(Stage *stage, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " ", -1);

    for (guint i = 3; i < g_strv_length(words); i++) {
        g_autofree char *head = g_strconcat(words[2 - i % 2], "@", words[0], NULL);
        g_autofree char *move = g_strconcat("!move ", words[i], NULL);
        if (*head != ' ')
            speak(stage, head, move);
    }
}

static void obey(Stage *stage, const char *line)
{
    Network *first = stage->networks;
    const char *rest;

    if ((rest = fuzz_directive(line, "wait")) != NULL) {
        timers_wait(transcript_duration(rest));
    } else if ((rest = fuzz_directive(line, "down")) != NULL ||
               (rest = fuzz_directive(line, "restart")) != NULL) {
        stop(stage);
        timers_wait(transcript_duration(rest));
        start(stage);
    } else if ((rest = fuzz_directive(line, "moves")) != NULL) {
        play_moves(stage, rest);
    } else if ((rest = fuzz_directive(line, "limit")) != NULL) {
        stage->settings.commands_per_minute = (int)(transcript_duration(rest) / SECOND % 1000);
    } else if ((rest = fuzz_directive(line, "engine")) != NULL) {
        stage->engine_is_stuck = strcmp(rest, "stuck") == 0;
    } else if ((rest = fuzz_directive(line, "network")) != NULL) {
        first->offline = strcmp(rest, "down") == 0;
        first->sink->wake(first->sink);
    } else if ((rest = fuzz_directive(line, "sending")) != NULL) {
        first->stuck = strcmp(rest, "stuck") == 0;
        first->fate = *rest == 'l' ? CHAT_LOST : *rest == 'r' ? CHAT_REJECTED : CHAT_DELIVERED;
        first->sink->wake(first->sink);
    }
}

void stage_open(Stage *stage)
{
    static const char *const admins[] = {"carol@example.org", NULL};

    stage->store = empty_store();
    stage->world = timers_start();
    stage->settings = settings_from(NULL);
    stage->settings.admins = admins;
    fake_network_code[0] = '\0';
    start(stage);
}

void stage_close(Stage *stage)
{
    stop(stage);
    timers_stop();
}

gboolean stage_play(Stage *stage, const char *bytes)
{
    /* A name may hold control characters, but every network makes sure that it is UTF-8. */
    g_autofree char *line = g_utf8_make_valid(bytes, -1);
    char *mark = strstr(line, "> ");

    if (*line == '=') {
        obey(stage, line);
    } else if (mark != NULL && strchr("<#> ", *line) == NULL) {
        *mark = '\0';
        speak(stage, line, mark + 2);
    } else {
        return FALSE;
    }
    return TRUE;
}
