#include "chat/irc/session.h"

#include <string.h>

#include "base/log.h"
#include "chat/irc/channels.h"
#include "chat/irc/inbound.h"
#include "chat/irc/meters.h"
#include "chat/irc/mutes.h"
#include "chat/irc/nickserv.h"
#include "chat/irc/outbound.h"

IrcSession *irc_session_new(const ConfigSection *section, const ChatContext *context, IrcWire *wire)
{
    IrcSession *session = g_new0(IrcSession, 1);

    session->context = *context;
    session->options = irc_options_from(section);
    session->wire = wire;
    session->first_clock_setting = chat_clock_setting(context);
    session->nick = g_strdup(session->options.nick);
    session->name = irc_identity_of(session, session->nick);
    session->state = (AccountState){context->state, session->name};
    session->chat.account = session->name;
    session->support = irc_support_default();
    session->people = irc_people_new();
    session->rests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    session->meters = irc_meters_new();
    session->strays = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    session->last_sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    session->invitations = invitations_new(&session->chat, &session->context);
    session->silencers = silencers_new(&session->chat, &session->context);
    irc_channels_init(session);
    return session;
}

void irc_session_free(IrcSession *session)
{
    if (session->phase != IRC_OFFLINE)
        irc_session_send(session, "QUIT :Games are kept");
    irc_session_end(session);
    session->wire->free(session->wire);
    g_ptr_array_unref(session->channels);
    g_hash_table_unref(session->people);
    g_hash_table_unref(session->rests);
    g_hash_table_unref(session->meters);
    g_hash_table_unref(session->strays);
    g_hash_table_unref(session->last_sources);
    invitations_free(session->invitations);
    silencers_free(session->silencers);
    g_free(session->mask);
    irc_options_clear(&session->options);
    g_free(session->nick);
    g_free(session->name);
    g_free(session);
}

void irc_session_begin(IrcSession *session)
{
    session->phase = IRC_LOGGING_IN;
    session->heard_tick = session->ticks;
    session->support = irc_support_default();
    irc_login_begin(session);
}

void irc_session_end(IrcSession *session)
{
    session->phase = IRC_OFFLINE;
    session->pacer = (IrcPacer){0};
    irc_outbound_lose(session);
    irc_channels_reset(session);
    g_hash_table_remove_all(session->people);
    g_hash_table_remove_all(session->strays);
    g_clear_pointer(&session->forwarded_to, g_free);
}

void irc_session_take(IrcSession *session, const char *bytes, gsize length)
{
    g_autoptr(IrcMessage) message = irc_message_parse(bytes, length);

    if (message == NULL || session->phase == IRC_OFFLINE)
        return;
    session->heard_tick = session->ticks;
    session->heard_at = chat_monotonic(&session->context);
    irc_inbound_take(session, message);
    irc_nickserv_take(session, message);
    irc_pacer_run(session);
}

void irc_session_tick(IrcSession *session)
{
    session->ticks++;
    irc_meters_tick(session);
    if (session->phase == IRC_OFFLINE)
        return;
    irc_login_tick(session);
    irc_nickserv_tick(session);
    irc_channels_tick(session);
    irc_people_tick(session);
    irc_outbound_tick(session);
    irc_mutes_tick(session);
    irc_pacer_tick(session);
}

#define FORMATTED(format, text) \
    do { \
        va_list arguments; \
        va_start(arguments, format); \
        (text) = g_strdup_vprintf(format, arguments); \
        va_end(arguments); \
    } while (0)

void irc_session_send(IrcSession *session, const char *format, ...)
{
    g_autofree char *line = NULL;

    FORMATTED(format, line);
    /* Every caller has seen to this. A server would run the rest as a command, or hang up. */
    g_return_if_fail(strpbrk(line, "\r\n") == NULL && strlen(line) <= IRC_LINE_BYTES - 2);
    session->wire->send(session->wire, line);
}

void irc_session_fail(IrcSession *session, gboolean lasting, const char *format, ...)
{
    g_autofree char *fault = NULL;

    FORMATTED(format, fault);
    session->wire->abandon(session->wire, fault, lasting);
}

void irc_session_note(const IrcSession *session, const char *format, ...)
{
    g_autofree char *text = NULL;

    FORMATTED(format, text);
    if (!session->quiet)
        log_info("[%s] %s", session->options.title, text);
}

void irc_session_warn(const IrcSession *session, const char *format, ...)
{
    g_autofree char *text = NULL;

    FORMATTED(format, text);
    if (!session->quiet)
        log_warning("[%s] %s", session->options.title, text);
}

gboolean irc_session_is_me(const IrcSession *session, const char *nick)
{
    return irc_support_same(&session->support, session->nick, nick);
}
