/* Lines from an IRC server, through a session. The bot is ultra, and is in #g with ann and bob.
 *
 * Besides the lines of echo_host.h:
 *   = pong (answers the last PING)     = drop (connects again)     = cold (first: not logged in)
 */
#include <string.h>

#include "../unit/transcript.h"
#include "chat/irc/irc.h"
#include "chat/irc/message.h"
#include "chat/irc/session.h"
#include "echo_host.h"
#include "fuzz.h"
#include "timers.h"

#define SECTION "[irc]\nhost = irc.test\nnick = ultra\nrooms = #g\n"

enum {
    TICKS_MAX = 4000
};

static const char *const opening[] = {
    "CAP * ACK :account-notify account-tag extended-join",
    "001 ultra :Hello",
    "005 ultra WHOX PREFIX=(qohv)~@%+ CHANMODES=b,k,fl,cim :are supported",
    "= pong",
    ":ultra!u@h JOIN #g",
    "353 ultra = #g :ultra @+ann bob",
    "= pong",
    "= pong",
    ":ann!a@h PRIVMSG #g :hi",
    "= pong",
};

static gboolean abandoned;

static void check_line(IrcWire *wire G_GNUC_UNUSED, const char *line)
{
    g_autoptr(IrcMessage) message = irc_message_parse(line, strlen(line));

    REQUIRE_OF(line, strpbrk(line, "\r\n") == NULL && strlen(line) <= IRC_LINE_BYTES - 2);
    REQUIRE_UTF8(line);
    REQUIRE_OF(line, message != NULL);
    /* Nobody can make the bot write to a second target, or send a CTCP request. */
    if (strcmp(message->command, "PRIVMSG") == 0)
        REQUIRE_OF(line, message->count == 2 && strchr(message->params[0], ',') == NULL &&
                             strchr(message->params[1], '\001') == NULL);
}

static void abandon(IrcWire *wire G_GNUC_UNUSED, const char *fault G_GNUC_UNUSED,
                    gboolean lasting G_GNUC_UNUSED)
{
    abandoned = TRUE;
}

static void free_wire(IrcWire *wire G_GNUC_UNUSED)
{
}

static void take(IrcSession *session, const char *line)
{
    const char *time = fuzz_directive(line, "wait");

    if (time != NULL) {
        /* As a live server would, it is heard now and then. */
        for (int64_t i = MIN(transcript_duration(time) / SECOND, TICKS_MAX); i > 0 && !abandoned;
             i--) {
            if (i % 200 == 0)
                irc_session_take(session, "NOTICE", strlen("NOTICE"));
            irc_session_tick(session);
        }
        timers_wait(transcript_duration(time));
    } else if (fuzz_directive(line, "pong") != NULL) {
        g_autofree char *pong = g_strdup_printf("PONG irc.test :utttd-%u", session->pacer.serial);
        irc_session_take(session, pong, strlen(pong));
    } else if (fuzz_directive(line, "drop") != NULL) {
        abandoned = TRUE;
    } else if (!echo_host_obey(&session->chat, line)) {
        g_autofree char *exact = g_memdup2(line, strlen(line));
        irc_session_take(session, exact != NULL ? exact : "", strlen(line));
    }
    if (abandoned) {
        abandoned = FALSE;
        irc_session_end(session);
        irc_session_begin(session);
    }
    echo_host_settle(&session->chat);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static IrcWire wire = {check_line, abandon, free_wire};
    static const ConfigSection *sections[2];
    g_auto(GStrv) lines = fuzz_lines(data, size);
    gboolean cold = g_strcmp0(lines[0], "= cold") == 0;

    if (sections[0] == NULL) {
        sections[0] = echo_host_configure(irc_network.schema, SECTION);
        sections[1] = echo_host_configure(
            irc_network.schema, SECTION "account = ultra\npassword = p\nlines_per_minute = 600\n");
    }
    /* Only so can the parser meet a NUL or a line break. */
    g_autoptr(IrcMessage) whole G_GNUC_UNUSED =
        size > 0 ? irc_message_parse((const char *)data, size) : NULL;

    IrcSession *session = irc_session_new(sections[cold], echo_host_start(), &wire);
    Chat *chat = irc_chat(session);
    irc_session_begin(session);
    for (gsize i = 0; !cold && i < G_N_ELEMENTS(opening); i++)
        take(session, opening[i]);
    REQUIRE(cold || (echo_host_heard() == 1 && chat->ops->ready(chat, "room:#g")));
    for (char **line = lines; *line != NULL; line++)
        take(session, *line);
    echo_host_stop(chat);
    return 0;
}
