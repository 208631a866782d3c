#include "fake_ircd.h"

#include <string.h>

#define OWNER(pointer, member) ((Ircd *)(void *)((char *)(pointer)-offsetof(Ircd, member)))

static GString *next_entry(GString *log)
{
    return g_string_append(log, log->len > 0 ? " / " : "");
}

static void send_line(IrcWire *wire, const char *line)
{
    g_string_append(next_entry(OWNER(wire, wire)->sent), line);
}

static void abandon(IrcWire *wire, const char *fault, gboolean lasting)
{
    g_string_append_printf(next_entry(OWNER(wire, wire)->reports), "%s: %s",
                           lasting ? "lasting fault" : "fault", fault);
}

static void free_wire(IrcWire *wire G_GNUC_UNUSED)
{
}

static void on_event(ChatSink *sink, Chat *chat G_GNUC_UNUSED, const ChatEvent *event)
{
    Ircd *ircd = OWNER(sink, sink);

    g_string_append_printf(next_entry(ircd->reports), "%s %s: %s", event->place.address,
                           event->sender.name, event->text);
    g_free(ircd->identity);
    g_free(ircd->place);
    ircd->identity = g_strdup(event->sender.identities[0]);
    ircd->place = g_strdup(event->place.address);
    ircd->moderates = event->moderates;
    ircd->private = event->place.private;
}

static void on_arrived(ChatSink *sink, Chat *chat G_GNUC_UNUSED, const ChatPlace *place,
                       const ChatUser *person G_GNUC_UNUSED)
{
    g_string_append_printf(next_entry(OWNER(sink, sink)->reports), "arrived in %s", place->address);
}

static void on_receipt(ChatSink *sink, Chat *chat G_GNUC_UNUSED, const ChatReceipt *receipt)
{
    static const char *const fates[] = {"delivered", "rejected", "lost"};

    g_string_append(next_entry(OWNER(sink, sink)->reports), fates[receipt->fate]);
}

static void on_shut_out(ChatSink *sink, Chat *chat G_GNUC_UNUSED, const ChatUser *person,
                        const char *lost, const char *room)
{
    g_autofree char *line = g_strstrip(g_strdelimit(g_strdup(lost), "\n", ' '));

    g_string_append_printf(next_entry(OWNER(sink, sink)->reports), "%s lost '%s', tell %s",
                           person->name, line, room != NULL ? room : "nobody");
}

static void on_wake(ChatSink *sink G_GNUC_UNUSED)
{
}

static gboolean allows(ChatSink *sink G_GNUC_UNUSED, const char *address G_GNUC_UNUSED)
{
    return TRUE;
}

static void put(ChatState *state, const char *account G_GNUC_UNUSED, const char *key,
                const char *value)
{
    if (value != NULL)
        g_hash_table_add(OWNER(state, state)->stored, g_strdup(key));
    else
        g_hash_table_remove(OWNER(state, state)->stored, key);
}

static GStrv list(ChatState *state G_GNUC_UNUSED, const char *account G_GNUC_UNUSED,
                  const char *prefix G_GNUC_UNUSED)
{
    return g_new0(char *, 1);
}

Ircd *ircd_new(const char *keys)
{
    static const ConfigSchema *const schemas[] = {&irc_options_schema, NULL};
    g_autoptr(Scratch) folder = scratch_new();
    g_autofree char *path = g_build_filename(folder, "utttd.conf", NULL);
    g_autofree char *certificate = g_build_filename(folder, "bot.pem", NULL);
    g_autofree char *file =
        g_strconcat("[irc]\nhost = irc.test\nnick = ultra\nrooms = #g\n", keys, NULL);
    Ircd *ircd = g_new(Ircd, 1);

    g_file_set_contents(path, file, -1, NULL);
    g_file_set_contents(certificate, "only the link reads it", -1, NULL);
    *ircd = (Ircd){
        .wire = {send_line, abandon, free_wire},
        .sink = {.event = on_event,
                 .arrived = on_arrived,
                 .receipt = on_receipt,
                 .shut_out = on_shut_out,
                 .wake = on_wake,
                 .allows = allows,
                 .room_use = fake_room_use},
        .state = {.put = put, .list = list},
        .world = fake_world(),
        .config = config_read(path, schemas, FALSE),
        .stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .sent = g_string_new(NULL),
        .reports = g_string_new(NULL),
    };
    ircd->session = irc_session_new(
        config_section(ircd->config, &irc_options_schema, 0),
        &(ChatContext){&ircd->sink, &ircd->state, &ircd->world.world, NULL}, &ircd->wire);
    ircd->session->quiet = TRUE;
    ircd->chat = irc_chat(ircd->session);
    irc_session_begin(ircd->session);
    return ircd;
}

Ircd *ircd_joined(const char *keys)
{
    Ircd *ircd = ircd_new(keys);

    ircd_say(ircd,
             "CAP * ACK :account-notify account-tag extended-join multi-prefix\n001 ultra :Hello\n"
             "005 ultra WHOX PREFIX=(qohv)~@%+ CHANMODES=be,k,fl,cim :are supported");
    ircd_pong(ircd);
    ircd_say(ircd, ":ultra!u@h JOIN #g\n353 ultra = #g :ultra @+ann bob");
    ircd_pong(ircd);
    ircd_expect(ircd->sent, "* / JOIN #g / MODE #g / MODE #g be / WHO #g %tna,81 / PING :*");
    return ircd;
}

void ircd_free(Ircd *ircd)
{
    ircd->chat->ops->free(ircd->chat);
    config_free(ircd->config);
    g_hash_table_unref(ircd->stored);
    g_string_free(ircd->sent, TRUE);
    g_string_free(ircd->reports, TRUE);
    g_free(ircd->identity);
    g_free(ircd->place);
    g_free(ircd);
}

void ircd_say(Ircd *ircd, const char *lines)
{
    g_auto(GStrv) each = g_strsplit(lines, "\n", -1);

    for (char **line = each; *line != NULL; line++)
        irc_session_take(ircd->session, *line, strlen(*line));
}

void ircd_pong(Ircd *ircd)
{
    g_autofree char *pong = g_strdup_printf("PONG irc.test :utttd-%u", ircd->session->pacer.serial);

    ircd_say(ircd, pong);
}

void ircd_wait(Ircd *ircd, int seconds)
{
    for (; seconds > 0; seconds--) {
        ircd->world.now += SECOND;
        irc_session_tick(ircd->session);
    }
}

void ircd_post(Ircd *ircd, const char *place, ChatMessage message)
{
    message.token = "token";
    message.place = place;
    assert_true(ircd->chat->ops->ready(ircd->chat, place));
    ircd->chat->ops->send(ircd->chat, &message);
    ircd->chat->ops->commit(ircd->chat);
}

void ircd_expect_at(GString *log, const char *pattern, int line)
{
    if (!g_pattern_match_simple(pattern, log->str))
        fail_msg("line %d: got: %s", line, log->str);
    g_string_truncate(log, 0);
}
