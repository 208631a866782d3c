#include "chat/irc/nickserv.h"

#include <string.h>

#define NICKSERV "NickServ"

enum {
    RPL_WHOISREGNICK = 307,
    RPL_WHOISACCOUNT = 330,
    ERR_NOSUCHNICK = 401,
    ERR_SERVICESDOWN = 440,
    RPL_LOGGEDIN = 900,
};

enum {
    /* Some services confirm a login only in words, which may be in any language. WHOIS shows it. */
    FIRST_WHOIS_SECONDS = 3,
    WHOIS_SECONDS = 10,
};

/* As Atheme, Anope, Ergo and OFTC's services word them, in small letters. */
static const char *const successes[] = {
    "you are now identified",     "you are now logged in",    "you're now logged in",
    "successfully identified",    "automatically identified", "you are already logged in",
    "you are already identified", "password accepted",        NULL,
};
static const char *const failures[] = {
    "invalid password", "password incorrect", "incorrect password", "authentication failed",
    "not registered",   "not a registered",   "isn't registered",   NULL,
};

static gboolean is_pending(const IrcSession *session)
{
    return session->phase == IRC_WELCOMED && session->options.login != IRC_LOGIN_SASL &&
           !session->login.authenticated && !session->login.is_untried;
}

static gboolean has_accounts_nick(const IrcSession *session)
{
    return irc_session_is_me(session, session->options.account);
}

/* OFTC takes the account after the password, and the others before it. */
static void identify(IrcSession *session)
{
    const IrcOptions *options = &session->options;

    if (has_accounts_nick(session))
        irc_session_send(session, "PRIVMSG " NICKSERV " :IDENTIFY %s", options->password);
    else if (session->support.is_oftc)
        irc_session_send(session, "PRIVMSG " NICKSERV " :IDENTIFY %s %s", options->password,
                         options->account);
    else
        irc_session_send(session, "PRIVMSG " NICKSERV " :IDENTIFY %s %s", options->account,
                         options->password);
}

gboolean irc_nickserv_await(IrcSession *session)
{
    IrcLogin *login = &session->login;

    if (!is_pending(session) || login->whois_tick != 0)
        return is_pending(session);
    /* OFTC gives the nick to whoever logs in, and would take it from the running bot. */
    if (session->is_trial && session->support.is_oftc && login->nicks_tried > 1) {
        login->is_untried = TRUE;
        return FALSE;
    }
    login->began_tick = session->ticks;
    login->whois_tick = session->ticks + FIRST_WHOIS_SECONDS;
    if (session->options.login == IRC_LOGIN_NICKSERV)
        identify(session);
    return TRUE;
}

static gboolean holds_any(const char *text, const char *const *phrases)
{
    g_autofree char *small = g_ascii_strdown(text, -1);

    while (*phrases != NULL && strstr(small, *phrases) == NULL)
        phrases++;
    return *phrases != NULL;
}

static gboolean is_from_nickserv(const IrcSession *session, const IrcMessage *message)
{
    return strcmp(message->command, "NOTICE") == 0 &&
           irc_support_same(&session->support, message->nick, NICKSERV);
}

/* Elsewhere +R is a mode that anyone may set. */
static gboolean adds_registered_mode(const IrcSession *session, const char *modes)
{
    gboolean adding = FALSE;

    for (; *modes != '\0'; modes++) {
        adding = *modes == '+' || (adding && *modes != '-');
        if (adding && *modes == (session->support.is_oftc ? 'R' : 'r'))
            return TRUE;
    }
    return FALSE;
}

static gboolean confirms_login(const IrcSession *session, const IrcMessage *message)
{
    if (message->numeric == RPL_WHOISREGNICK || message->numeric == RPL_WHOISACCOUNT)
        return irc_session_is_me(session, irc_message_param(message, 1));
    if (strcmp(message->command, "MODE") == 0)
        return irc_session_is_me(session, irc_message_param(message, 0)) &&
               adds_registered_mode(session, irc_message_param(message, 1));
    return message->numeric == RPL_LOGGEDIN ||
           (is_from_nickserv(session, message) && holds_any(irc_message_last(message), successes));
}

/* NickServ's words never reach the log, since it may repeat the password in them. Anope greets a
 * stand-in nick with "Your nick isn't registered", which is no answer. */
static void take_words(IrcSession *session, const char *words)
{
    if (session->options.login != IRC_LOGIN_NICKSERV || session->login.whois_tick == 0)
        return;
    session->login.was_answered = TRUE;
    if (holds_any(words, failures) &&
        (has_accounts_nick(session) || !g_str_has_prefix(words, "Your nick")))
        irc_session_fail(session, TRUE,
                         "NickServ refused the login as %s; check account and password",
                         session->options.account);
}

void irc_nickserv_take(IrcSession *session, const IrcMessage *message)
{
    if (!is_pending(session))
        return;
    if (confirms_login(session, message)) {
        session->login.authenticated = TRUE;
        irc_pacer_hark(session);
    } else if (is_from_nickserv(session, message)) {
        take_words(session, irc_message_last(message));
    } else if ((message->numeric == ERR_NOSUCHNICK || message->numeric == ERR_SERVICESDOWN) &&
               irc_support_same(&session->support, irc_message_param(message, 1), NICKSERV)) {
        irc_session_fail(session, FALSE,
                         "there is no NickServ, so the bot cannot log in as %s; wait for the "
                         "network's services, or remove login",
                         session->options.account);
    }
}

static void give_up(IrcSession *session)
{
    const IrcOptions *options = &session->options;

    if (options->login == IRC_LOGIN_CERTIFICATE)
        irc_session_fail(session, FALSE,
                         "the certificate did not log the bot in as %s in %d s; add its "
                         "fingerprint to that account, with NickServ's CERT ADD",
                         options->account, options->timeout_seconds);
    else
        irc_session_fail(session, session->login.was_answered,
                         "NickServ did not confirm the login as %s in %d s; check account and "
                         "password",
                         options->account, options->timeout_seconds);
}

void irc_nickserv_tick(IrcSession *session)
{
    IrcLogin *login = &session->login;

    if (!is_pending(session) || login->whois_tick == 0)
        return;
    if (session->ticks - login->began_tick > session->options.timeout_seconds) {
        give_up(session);
    } else if (session->ticks >= login->whois_tick) {
        login->whois_tick = session->ticks + WHOIS_SECONDS;
        irc_session_send(session, "WHOIS %s", session->nick);
    }
}
