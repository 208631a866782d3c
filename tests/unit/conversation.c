#include "conversation.h"

#include <string.h>

#include "chat/account_state.h"
#include "render/style.h"
#include "transcript.h"

typedef struct {
    const Conversation *conversation;
    Fake *fake;
    const char *file;
    int line;
    GPtrArray *codes; /* As they were given. */
    GStrv allow;
    GStrv admins;
    GStrv relays;
} Play;

/* Hands a message to the judge. Either it or the pattern may be NULL. */
static void judge(Play *play, const Sent *sent, const char *pattern)
{
    g_autofree char *where = g_strdup_printf("%s:%d", play->file, play->line);
    g_autofree char *got = sent != NULL ? g_strconcat(sent->place, ": ", sent->brief, NULL) : NULL;
    const char *code = got != NULL ? strrchr(got, ' ') + 1 : NULL;

    play->conversation->judge(&(Exchange){play->file, where, pattern, sent, got});
    if (code != NULL && g_pattern_match_simple("?\?\?\?-?\?\?\?-????", code))
        g_ptr_array_add(play->codes, g_strdup(code));
}

static void expect_silence(Play *play)
{
    for (const Sent *sent; (sent = fake_next(play->fake)) != NULL;)
        judge(play, sent, NULL);
}

static void expect(Play *play, const char *pattern)
{
    judge(play, fake_next(play->fake), pattern);
}

static void speak(Play *play, const char *line)
{
    g_auto(GStrv) halves = g_strsplit(line, "> ", 2);
    g_auto(Speech) speech = speech_read(halves[0], halves[1]);

    for (guint n = play->codes->len; n > 0; n--) {
        g_autofree char *name = g_strdup_printf("$CODE%u", n);
        g_string_replace(speech.text, name, play->codes->pdata[n - 1], 0);
    }

    ChatEvent event = {.text = speech.text->str};
    for (char **word = speech.attributes; *word != NULL; word++) {
        if (!transcript_apply(&event, *word, play->fake->world.now))
            fail_msg("%s:%d: unknown attribute %s", play->file, play->line, *word);
    }

    g_autofree char *counted_back =
        event.reply_to != NULL && *event.reply_to == '-'
            ? g_strdup_printf("%d", (int)play->fake->read + 1 +
                                        (int)g_ascii_strtoll(event.reply_to, NULL, 10))
            : NULL;
    if (counted_back != NULL)
        event.reply_to = counted_back;
    play->fake->world.now += 10;
    fake_deliver(play->fake, speech.who, speech.place, event);
    fake_run(play->fake);
    host_flush(play->fake->host);
}

/* Two players' moves in a room, each of which must bring one board. */
static void play_moves(Play *play, char **words)
{
    for (int i = 3; words[i] != NULL; i++) {
        g_autofree char *move = g_strconcat("!move ", words[i], NULL);
        g_autofree char *pattern = g_strconcat("* played ", words[i], "*[board]*", NULL);
        fake_say(play->fake, words[1 + (i - 3) % 2], words[0], move);
        expect(play, pattern);
    }
}

static void expect_notified(Play *play, const char *people)
{
    const Sent *sent = play->fake->sent->pdata[play->fake->read - 1];
    g_autofree char *notified = g_strjoin(" and ", sent->mention != NULL ? sent->mention : "nobody",
                                          sent->other_mention, NULL);

    if (strcmp(notified, people) != 0)
        fail_msg("%s:%d: notified %s", play->file, play->line, notified);
}

static void set_list(GStrv *list, const char *text)
{
    g_strfreev(*list);
    *list = g_strsplit(text, ", ", -1);
}

static void set_person(char **person, const char *name)
{
    g_free(*person);
    *person = strcmp(name, "nobody") != 0 ? g_strdup(name) : NULL;
}

/* Obeys a directive that makes trouble, and returns whether the line was one. */
static gboolean make_trouble(Fake *fake, const char *word, const char *rest)
{
    if (strcmp(word, "step") == 0) {
        fake_world_step(&fake->world, (*rest == '-' ? -1 : 1) * transcript_duration(rest + 1));
    } else if (strcmp(word, "stall") == 0) {
        fake->world.world.stall = SECOND;
        fake->world.now += transcript_duration(rest);
        host_tick(fake->host);
        fake->world.world.stall = 0;
    } else if (strcmp(word, "disk") == 0) {
        fake_fill_disk(fake, strcmp(rest, "full") == 0);
    } else if (strcmp(word, "muted-by") == 0) {
        g_free(fake->silencer);
        fake->silencer = strcmp(rest, "nobody") != 0 ? account_state_digest(rest) : NULL;
    } else if (strcmp(word, "banned") == 0) {
        set_person(&fake->banned, rest);
    } else if (strcmp(word, "left") == 0) {
        set_person(&fake->left, rest);
    } else if (strcmp(word, "rationed") == 0) {
        fake->rationed = strcmp(rest, "yes") == 0;
    } else {
        return FALSE;
    }
    return TRUE;
}

static void direct(Play *play, const char *line)
{
    Fake *fake = play->fake;
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    const char *rest = line + strcspn(line, " ") + (words[1] != NULL);

    if (strcmp(words[0], "restart") == 0) {
        fake_restart(fake);
    } else if (strcmp(words[0], "database") == 0) {
        fake_restore(fake, rest);
    } else if (strcmp(words[0], "wait") == 0) {
        fake->world.now += transcript_duration(rest);
        host_tick(fake->host);
    } else if (strcmp(words[0], "down") == 0) {
        fake->world.now += transcript_duration(rest);
        fake_restart(fake);
    } else if (strcmp(words[0], "network") == 0) {
        host_flush(fake->host);
        fake->offline = strcmp(rest, "down") == 0;
    } else if (strcmp(words[0], "sending") == 0) {
        fake->window = strcmp(rest, "stuck") == 0 ? 0 : G_MAXUINT;
    } else if (strcmp(words[0], "notified") == 0) {
        expect_notified(play, rest);
    } else if (strcmp(words[0], "threads") == 0) {
        fake->chat.traits |= CHAT_THREADS;
    } else if (strcmp(words[0], "invitations") == 0) {
        fake->invites = TRUE;
    } else if (strcmp(words[0], "arrive") == 0) {
        fake_arrive(fake, rest);
    } else if (strcmp(words[0], "opened") == 0) {
        fake->opened = TRUE;
    } else if (strcmp(words[0], "rooms") == 0) {
        fake->behind = strcmp(rest, "behind") == 0;
    } else if (strcmp(words[0], "present") == 0) {
        set_list(&fake->present, rest);
    } else if (strcmp(words[0], "allow") == 0) {
        set_list(&play->allow, rest);
        fake->settings.allow = (const char *const *)play->allow;
    } else if (strcmp(words[0], "admins") == 0) {
        set_list(&play->admins, rest);
        fake->settings.admins = (const char *const *)play->admins;
    } else if (strcmp(words[0], "relays") == 0) {
        set_list(&play->relays, rest);
        fake->chat.relays = (const char *const *)play->relays;
    } else if (strcmp(words[0], "web") == 0) {
        fake->settings.web_url = "https://play.example.org";
    } else if (strcmp(words[0], "limit") == 0) {
        fake->settings.commands_per_minute = (int)g_ascii_strtoll(rest, NULL, 10);
        fake_restart(fake);
    } else if (strcmp(words[0], "moves") == 0) {
        play_moves(play, words + 1);
    } else if (!make_trouble(fake, words[0], rest) && strcmp(line, "needs pictures") != 0) {
        fail_msg("%s:%d: unknown directive", play->file, play->line);
    }
    fake_run(fake);
    /* The receipts are written by the next turn. */
    host_flush(fake->host);
}

static gboolean needs_pictures(const char *file)
{
    g_autofree char *name = g_build_filename("conversations", file, NULL);
    g_auto(GStrv) lines = unit_lines(name);

    return g_strv_contains((const char *const *)lines, "= needs pictures");
}

static void run_conversation(void **state)
{
    const Conversation *conversation = *state;

    if (needs_pictures(conversation->file) && style_find("image") == NULL)
        skip();

    g_autoptr(Fake) fake = fake_new();
    g_autofree char *name = g_build_filename("conversations", conversation->file, NULL);
    g_auto(GStrv) lines = unit_lines(name);
    Play play = {.conversation = conversation,
                 .fake = fake,
                 .file = name,
                 .codes = g_ptr_array_new_with_free_func(g_free)};

    fake->settings.language = conversation->language;
    for (char **line = lines; *line != NULL; line++) {
        play.line++;
        if (**line == '\0' || **line == '#')
            continue;
        if (g_str_has_prefix(*line, "< ")) {
            expect(&play, *line + 2);
            continue;
        }
        if (!g_str_has_prefix(*line, "= notified"))
            expect_silence(&play);
        if (g_str_has_prefix(*line, "= "))
            direct(&play, *line + 2);
        else
            speak(&play, *line);
    }
    expect_silence(&play);
    assert_true(fake->sent->len > 0);
    g_ptr_array_unref(play.codes);
    g_strfreev(play.allow);
    g_strfreev(play.admins);
    g_strfreev(play.relays);
}

GStrv conversation_files(void)
{
    g_autofree char *folder = unit_path("conversations");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();

    for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
        if (g_str_has_suffix(name, ".txt"))
            g_strv_builder_add(files, name);
    }
    return g_strv_builder_end(files);
}

int conversations_run(GStrv files, Conversation model)
{
    guint count = g_strv_length(files);
    g_autofree Conversation *conversations = g_new(Conversation, count);
    g_autofree struct CMUnitTest *tests = g_new(struct CMUnitTest, count);

    for (guint i = 0; i < count; i++) {
        conversations[i] = model;
        conversations[i].file = files[i];
        tests[i] = (struct CMUnitTest){
            .name = files[i], .test_func = run_conversation, .initial_state = &conversations[i]};
    }
    return count == 0 ? 1 : _cmocka_run_group_tests("conversations", tests, count, NULL, NULL);
}
