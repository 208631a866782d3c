#include "chat/irc/login.h"

#include <string.h>

#include "chat/irc/session.h"

enum {
    RPL_WELCOME = 1,
    ERR_ERRONEUSNICKNAME = 432,
    ERR_NICKNAMEINUSE = 433,
    ERR_NICKCOLLISION = 436,
    ERR_UNAVAILRESOURCE = 437,
    ERR_PASSWDMISMATCH = 464,
    ERR_YOUREBANNEDCREEP = 465,
    RPL_LOGGEDIN = 900,
    ERR_NICKLOCKED = 902,
    RPL_SASLSUCCESS = 903,
    ERR_SASLFAIL = 904,
    ERR_SASLTOOLONG = 905,
    ERR_SASLABORTED = 906,
    RPL_SASLMECHS = 908,
};

enum {
    SASL_CHUNK_BYTES = 400,
    NICKS_TRIED_MAX = 9,
    /* Every server allows this many. */
    SAFE_NICK_BYTES = 9,
    FIRST_REGAIN_SECONDS = 5,
};

/* In the order of IrcCapability's bits. */
static const char *const capabilities[] = {
    "account-notify", "account-tag", "batch", "extended-join",
    "multi-prefix",   "server-time", "sasl",  "draft/relaymsg",
};

static void try_nick(IrcSession *session)
{
    const char *nick = session->options.nick;
    int number = ++session->login.nicks_tried;
    int length = (int)strlen(nick);

    g_free(session->nick);
    session->nick =
        number == 1 ? g_strdup(nick)
                    : g_strdup_printf("%.*s%d", length - (length >= SAFE_NICK_BYTES), nick, number);
    irc_session_send(session, "NICK %s", session->nick);
}

void irc_login_begin(IrcSession *session)
{
    const IrcOptions *options = &session->options;

    session->login = (IrcLogin){.began_tick = session->ticks};
    irc_session_send(session, "CAP LS 302");
    if (irc_options_server_password(options) != NULL)
        irc_session_send(session, "PASS :%s", options->password);
    try_nick(session);
    irc_session_send(session, "USER utttd 0 * :%s", options->realname);
}

static unsigned read_capabilities(const char *list)
{
    g_auto(GStrv) words = g_strsplit(list, " ", -1);
    unsigned found = 0;

    for (char **word = words; *word != NULL; word++) {
        (*word)[strcspn(*word, "=")] = '\0';
        for (guint i = 0; i < G_N_ELEMENTS(capabilities); i++)
            found |= strcmp(*word, capabilities[i]) == 0 ? 1U << i : 0;
    }
    return found;
}

static void request(IrcSession *session, unsigned wanted)
{
    g_autoptr(GString) list = g_string_new(NULL);

    for (guint i = 0; i < G_N_ELEMENTS(capabilities); i++) {
        if (wanted & 1U << i)
            g_string_append_printf(list, " %s", capabilities[i]);
    }
    irc_session_send(session, "CAP REQ :%s", list->str + 1);
}

/* Networks withdraw SASL while their services are down, so this may pass. */
static void fail_without_sasl(IrcSession *session)
{
    irc_session_fail(session, FALSE,
                     "the server offers no SASL, so the bot cannot log in as %s; wait for its "
                     "services, set login = nickserv, or remove account and password",
                     session->options.account);
}

static gboolean needs_sasl(const IrcOptions *options)
{
    return options->login == IRC_LOGIN_SASL && options->account != NULL;
}

/* A certificate goes by SASL where it can, since the bot is then logged in from the start. */
static gboolean has_certificate_login(const IrcSession *session)
{
    return session->options.login == IRC_LOGIN_CERTIFICATE;
}

static void end_negotiation(IrcSession *session)
{
    if (session->login.enabled & IRC_SASL)
        irc_session_send(session, "AUTHENTICATE %s",
                         has_certificate_login(session) ? "EXTERNAL" : "PLAIN");
    else if (needs_sasl(&session->options))
        fail_without_sasl(session);
    else
        irc_session_send(session, "CAP END");
}

void irc_login_take_cap(IrcSession *session, const IrcMessage *message)
{
    IrcLogin *login = &session->login;
    const char *verb = irc_message_param(message, 1);
    gboolean negotiating = session->phase == IRC_LOGGING_IN;
    unsigned named = read_capabilities(irc_message_last(message));

    if (!(needs_sasl(&session->options) || has_certificate_login(session)) || !negotiating)
        named &= ~(unsigned)IRC_SASL;
    if (strcmp(verb, "LS") == 0 && negotiating) {
        login->offered |= named;
        login->offers_bouncer |= strstr(irc_message_last(message), "soju.im/") != NULL;
        /* A star before the list says that more is to come. */
        if (message->count > 3)
            return;
        if (login->offered != 0)
            request(session, login->offered);
        else
            end_negotiation(session);
    } else if (strcmp(verb, "ACK") == 0 || strcmp(verb, "NAK") == 0) {
        login->enabled |= *verb == 'A' ? named : 0;
        if (negotiating)
            end_negotiation(session);
    } else if (strcmp(verb, "NEW") == 0 && !negotiating && named != 0) {
        request(session, named);
    } else if (strcmp(verb, "DEL") == 0) {
        login->enabled &= ~named;
    }
}

static void send_password(IrcSession *session)
{
    const IrcOptions *options = &session->options;
    g_autoptr(GString) plain = g_string_new(NULL);

    g_string_printf(plain, "%c%s%c%s", '\0', options->account, '\0', options->password);

    g_autofree char *encoded = g_base64_encode((const guchar *)plain->str, plain->len);
    gsize length = strlen(encoded);
    /* A full chunk says that another follows, be it an empty one. */
    for (gsize at = 0; at <= length; at += SASL_CHUNK_BYTES)
        irc_session_send(session, "AUTHENTICATE %.*s", SASL_CHUNK_BYTES,
                         at < length ? encoded + at : "+");
}

static void send_credentials(IrcSession *session)
{
    if (has_certificate_login(session))
        irc_session_send(session, "AUTHENTICATE +");
    else
        send_password(session);
    session->login.authenticating = TRUE;
}

/* Services that lack SASL EXTERNAL may still recognise the certificate after the welcome. */
static void take_certificate_failure(IrcSession *session, const IrcMessage *message)
{
    if (session->login.authenticating) {
        irc_session_fail(session, TRUE,
                         "the certificate was refused (%s); add its fingerprint to the account "
                         "%s, with NickServ's CERT ADD",
                         irc_message_last(message), session->options.account);
    } else {
        session->login.enabled &= ~(unsigned)IRC_SASL;
        end_negotiation(session);
    }
}

static void take_sasl_failure(IrcSession *session, const IrcMessage *message)
{
    if ((session->login.enabled & IRC_SASL) == 0)
        return;
    if (has_certificate_login(session))
        take_certificate_failure(session, message);
    else if (session->login.authenticating)
        irc_session_fail(session, TRUE,
                         "the login as %s was refused (%s); check account and password",
                         session->options.account, irc_message_last(message));
    else
        irc_session_fail(session, FALSE,
                         "the server does not take SASL PLAIN; wait for its services, or remove "
                         "account and password");
}

static void take_welcome(IrcSession *session, const IrcMessage *message)
{
    if (needs_sasl(&session->options) && !session->login.authenticated) {
        fail_without_sasl(session);
        return;
    }
    session->phase = IRC_WELCOMED;
    irc_login_rename(session, irc_message_param(message, 0));
    irc_pacer_hark(session);
}

void irc_login_take(IrcSession *session, const IrcMessage *message)
{
    IrcLogin *login = &session->login;

    if (strcmp(message->command, "AUTHENTICATE") == 0 && (login->enabled & IRC_SASL) &&
        !login->authenticating)
        send_credentials(session);

    switch (message->numeric) {
    case RPL_WELCOME:
        take_welcome(session, message);
        break;
    case RPL_LOGGEDIN:
        login->authenticated |= !needs_sasl(&session->options);
        break;
    case RPL_SASLSUCCESS:
        login->authenticated = TRUE;
        irc_session_send(session, "CAP END");
        break;
    case ERR_NICKLOCKED:
    case ERR_SASLFAIL:
    case ERR_SASLTOOLONG:
    case ERR_SASLABORTED:
    case RPL_SASLMECHS:
        take_sasl_failure(session, message);
        break;
    case ERR_NICKNAMEINUSE:
    case ERR_NICKCOLLISION:
    case ERR_UNAVAILRESOURCE:
        if (login->nicks_tried < NICKS_TRIED_MAX)
            try_nick(session);
        else
            irc_session_fail(session, FALSE, "the nick %s and its variants are taken; set another",
                             session->options.nick);
        break;
    case ERR_ERRONEUSNICKNAME:
        irc_session_fail(session, TRUE, "the server does not accept the nick %s (%s); set another",
                         session->nick, irc_message_last(message));
        break;
    case ERR_PASSWDMISMATCH:
        irc_session_fail(session, TRUE,
                         "the server wants another password; give its own, with no account");
        break;
    case ERR_YOUREBANNEDCREEP:
        irc_session_fail(session, TRUE, "the server has banned the bot (%s); ask its operators",
                         irc_message_last(message));
        break;
    default:
        break;
    }
}

/* ERROR has no code, so its words are all there is to go by. */
void irc_login_take_error(IrcSession *session, const IrcMessage *message)
{
    const char *reason = irc_message_last(message);
    g_autofree char *words = g_ascii_strdown(reason, -1);
    gboolean is_password = session->phase == IRC_LOGGING_IN && strstr(words, "password") != NULL;

    irc_session_fail(session, is_password, "the server closed the connection (%s)%s", reason,
                     is_password                      ? "; check password"
                     : strstr(words, "flood") != NULL ? "; set lines_per_minute, or lower it"
                                                      : "");
}

/* The nick is most often held by the bot's own last connection, whose end it may not see. */
static void plan_to_regain(IrcSession *session)
{
    IrcLogin *login = &session->login;
    int seconds = MAX(2 * login->regain_seconds, FIRST_REGAIN_SECONDS);

    login->regain_seconds = MIN(seconds, session->options.ping_seconds);
    login->regain_tick = session->ticks + login->regain_seconds;
}

void irc_login_finish(IrcSession *session, int64_t live_since)
{
    session->phase = IRC_ONLINE;
    session->live_since = live_since;
    session->login.owes_bot_mode = session->support.bot_mode != 0;
    irc_session_note(session, "online as %s", session->nick);
    if (session->login.nicks_tried > 1 && !irc_session_is_me(session, session->options.nick)) {
        plan_to_regain(session);
        irc_session_warn(session, "the nick %s is taken; the bot will take it once it is free",
                         session->options.nick);
    }
    chat_wake(&session->context);
}

void irc_login_tick(IrcSession *session)
{
    if (session->phase == IRC_LOGGING_IN &&
        session->ticks - session->login.began_tick > session->options.timeout_seconds)
        irc_session_fail(session, FALSE, "no welcome from %s port %u in %d s; check port and tls",
                         session->options.host, session->options.port,
                         session->options.timeout_seconds);
}

/* Services rename a client for a reason, so the bot does not fight that. */
void irc_login_rename(IrcSession *session, const char *nick)
{
    if (!irc_is_nick(nick))
        return;
    g_free(session->nick);
    session->nick = g_strdup(nick);
    session->login.regain_tick = 0;
    if (session->phase == IRC_ONLINE)
        irc_session_note(session, "now called %s", nick);
}

void irc_login_note_free_nick(IrcSession *session, const char *nick)
{
    if (session->login.regain_tick != 0 &&
        irc_support_same(&session->support, nick, session->options.nick))
        session->login.regain_tick = -1;
}

static int fire(IrcSession *session)
{
    IrcLogin *login = &session->login;

    if (login->owes_bot_mode) {
        login->owes_bot_mode = FALSE;
        irc_session_send(session, "MODE %s +%c", session->nick, session->support.bot_mode);
        return 1;
    }
    if (login->regain_tick == 0 || login->regain_tick > session->ticks)
        return 0;
    plan_to_regain(session);
    irc_session_send(session, "NICK %s", session->options.nick);
    return 1;
}

const IrcSource irc_login_source = {fire, NULL};

gboolean irc_login_knows_accounts(const IrcSession *session)
{
    return (session->login.enabled & (IRC_ACCOUNT_TAG | IRC_ACCOUNT_NOTIFY)) != 0;
}
