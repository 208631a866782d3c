#include "chat/console/console.h"

#include <errno.h>
#include <glib-unix.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/text.h"
#include "chat/console/format.h"

enum {
    LINE_BYTES_MAX = 65536,
    READ_BYTES = 16384,
    /* A commit costs much the same for few lines as for many. */
    READS_PER_TURN = 8,
    /* A place's address is one of these and a name. */
    ROOM_MARK = '#',
    PERSON_MARK = '@',
};

typedef struct {
    Chat chat;
    ChatContext context;
    const ConsoleFormat *format;
    GSourceFunc on_end;
    void *data;

    GString *input;
    guint64 lines_read;
    gboolean skipping; /* The rest of a line that is too long. */
    gboolean at_end;
    guint source;         /* 0 while the bot is thinking, and at the end. */
    GHashTable *speakers; /* text_key() -> name */

    GString *output;
    GPtrArray *tokens; /* Of what is in `output`. */
} Console;

/* So that the config's admins can be themselves here. */
static const char *address_in(const char *name)
{
    return strchr(name, '@') != NULL ? name : NULL;
}

static void visit_name(const char *name, ChatVisitor *visit, void *data)
{
    g_autofree char *identity = g_strconcat("console:", name, NULL);

    visit(data, &(ChatUser){.identities = {identity}, .name = name, .address = address_in(name)});
}

static void take_line(Console *console, const char *bytes, gsize length)
{
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    const char *start = g_str_has_prefix(g_strstrip(text), "\xef\xbb\xbf") ? text + 3 : text;
    g_auto(ConsoleLine) line = {0};

    if (*start == '\0')
        return;

    const char *fault = console->format->read(start, &line);
    if (fault != NULL) {
        log_error("input line %" G_GUINT64_FORMAT ": %s", console->lines_read, fault);
        return;
    }

    gboolean direct = line.room == NULL;
    g_autofree char *identity = g_strconcat("console:", line.from, NULL);
    g_autofree char *place = g_strconcat((char[]){direct ? PERSON_MARK : ROOM_MARK, '\0'},
                                         direct ? line.from : line.room, NULL);
    g_hash_table_insert(console->speakers, text_key(line.from), g_strdup(line.from));
    console->context.sink->event(
        console->context.sink, &console->chat,
        &(ChatEvent){
            .place = {.address = place, .direct = direct, .private = direct, .admitted = TRUE},
            .sender = {.identities = {identity},
                       .name = line.from,
                       .address = address_in(line.from)},
            .moderates = TRUE,
            .text = line.text,
        });
}

/* Whether all whole lines were taken. Each waits for the bot's move in answer to the one before. */
static gboolean take_lines(Console *console)
{
    ChatSink *sink = console->context.sink;
    GString *input = console->input;
    gsize done = 0;
    const char *end;

    while (!sink->busy(sink) &&
           (end = memchr(input->str + done, '\n', input->len - done)) != NULL) {
        gsize length = (gsize)(end - input->str) - done;

        console->lines_read++;
        if (console->skipping || length > LINE_BYTES_MAX)
            log_error("input line %" G_GUINT64_FORMAT ": longer than %d bytes", console->lines_read,
                      LINE_BYTES_MAX);
        else
            take_line(console, input->str + done, length);
        console->skipping = FALSE;
        done += length + 1;
    }
    g_string_erase(input, 0, (gssize)done);
    if (sink->busy(sink))
        return FALSE;
    if (input->len > LINE_BYTES_MAX) {
        console->skipping = TRUE;
        g_string_truncate(input, 0);
    }
    return TRUE;
}

/* Whether to read on. */
static gboolean read_some(Console *console, int fd)
{
    char bytes[READ_BYTES];
    ssize_t length = read(fd, bytes, sizeof bytes);

    if (length < 0 && (errno == EINTR || errno == EAGAIN))
        return TRUE;
    console->at_end = length <= 0;
    g_string_append_len(console->input, length > 0 ? bytes : "\n", MAX(length, 1));
    return take_lines(console) && !console->at_end;
}

static gboolean on_input(int fd, GIOCondition condition, gpointer data)
{
    Console *console = data;

    (void)condition;
    for (int reads = 1; read_some(console, fd); reads++) {
        if (reads == READS_PER_TURN || g_poll(&(GPollFD){fd, G_IO_IN, 0}, 1, 0) <= 0)
            return G_SOURCE_CONTINUE;
    }

    /* release() goes on reading after the commit. */
    console->source = 0;
    chat_wake(&console->context);
    return G_SOURCE_REMOVE;
}

static gboolean on_resume(gpointer data)
{
    Console *console = data;

    console->source = 0;
    if (!take_lines(console))
        return G_SOURCE_REMOVE;
    if (console->at_end) {
        console->on_end(console->data);
        console->on_end = NULL;
    } else {
        console->source = g_unix_fd_add(STDIN_FILENO, G_IO_IN | G_IO_HUP, on_input, console);
    }
    return G_SOURCE_REMOVE;
}

static gboolean is_ready(Chat *chat, const char *place)
{
    (void)chat;
    (void)place;
    return TRUE;
}

static void send_message(Chat *chat, const ChatMessage *message)
{
    Console *console = (Console *)chat;

    console->format->write(console->output, message, message->place + 1,
                           message->place[0] == PERSON_MARK);
    g_ptr_array_add(console->tokens, g_strdup(message->token));
}

static void write_output(Console *console)
{
    ChatSink *sink = console->context.sink;
    const GString *output = console->output;

    /* With nobody left to read, what is unsent stays in the outbox. */
    if (fwrite(output->str, 1, output->len, stdout) != output->len || fflush(stdout) != 0) {
        g_clear_handle_id(&console->source, g_source_remove);
        g_string_truncate(console->input, 0);
        console->at_end = TRUE;
        return;
    }
    for (guint i = 0; i < console->tokens->len; i++)
        sink->receipt(sink, &console->chat, &(ChatReceipt){.token = console->tokens->pdata[i]});
}

static void drop_output(Console *console)
{
    g_string_truncate(console->output, 0);
    g_ptr_array_set_size(console->tokens, 0);
}

static void release(Chat *chat)
{
    Console *console = (Console *)chat;

    write_output(console);
    drop_output(console);
    if (console->source == 0 && console->on_end != NULL)
        console->source = g_idle_add(on_resume, console);
}

static void roll_back(Chat *chat, ChatNotice *notices, guint count)
{
    drop_output((Console *)chat);
    chat_prepare_notices(chat, notices, count);
    release(chat);
}

static char *open_direct(Chat *chat G_GNUC_UNUSED, const char *room G_GNUC_UNUSED,
                         const char *identity)
{
    return g_str_has_prefix(identity, "console:")
               ? g_strdup_printf("%c%s", PERSON_MARK, identity + strlen("console:"))
               : NULL;
}

static const char *own_name(Chat *chat, const char *place)
{
    (void)chat;
    (void)place;
    return CONSOLE_BOT_NAME;
}

static const char *name_of(Chat *chat, const char *place, const char *identity)
{
    (void)chat;
    (void)place;
    return g_str_has_prefix(identity, "console:") ? strchr(identity, ':') + 1 : NULL;
}

/* Anyone may be challenged; knowing who has spoken only forgives a phone's capital letter. */
static void people(Chat *chat, const char *place, const char *key, ChatVisitor *visit, void *data)
{
    const char *name = key != NULL ? g_hash_table_lookup(((Console *)chat)->speakers, key) : NULL;

    (void)place;
    if (name != NULL)
        visit_name(name, visit, data);
}

static void by_address(Chat *chat, const char *text, ChatVisitor *visit, void *data)
{
    (void)chat;
    if (*text != '\0')
        visit_name(text, visit, data);
}

static void console_free(Chat *chat)
{
    Console *console = (Console *)chat;

    g_clear_handle_id(&console->source, g_source_remove);
    g_string_free(console->input, TRUE);
    g_string_free(console->output, TRUE);
    g_ptr_array_unref(console->tokens);
    g_hash_table_unref(console->speakers);
    g_free(console);
}

Chat *console_open(const ChatContext *context, gboolean json, GSourceFunc on_end, void *data)
{
    static const ChatOps ops = {.ready = is_ready,
                                .send = send_message,
                                .commit = release,
                                .rollback = roll_back,
                                .own_name = own_name,
                                .name_of = name_of,
                                .people = people,
                                .open_direct = open_direct,
                                .by_address = by_address,
                                .free = console_free};
    Console *console = g_new(Console, 1);

    *console = (Console){
        .chat = {.ops = &ops,
                 .account = "console",
                 .traits = CHAT_MONOSPACE | CHAT_TRANSCRIPT | (json ? CHAT_SHOWS_PICTURES : 0)},
        .context = *context,
        .format = json ? &console_json : &console_plain,
        .on_end = on_end,
        .data = data,
        .input = g_string_new(NULL),
        .speakers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .output = g_string_new(NULL),
        .tokens = g_ptr_array_new_with_free_func(g_free),
    };
    return &console->chat;
}
