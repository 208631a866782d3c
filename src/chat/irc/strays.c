#include "chat/irc/strays.h"

enum {
    STRAYS_MAX = 100
};

void irc_strays_expect(IrcSession *session, const char *name)
{
    g_free(session->forwarded_to);
    session->forwarded_to = g_strdup(name);
}

static void part(IrcSession *session, const char *name)
{
    g_queue_push_tail(&session->errands, g_strconcat("PART ", name, NULL));
}

/* A bouncer's other channels are its owner's. It lists them with its welcome, and again whenever it
 * reconnects. */
static gboolean may_be_bouncers(const IrcSession *session)
{
    return session->phase != IRC_ONLINE || session->login.offers_bouncer ||
           irc_options_server_password(&session->options) != NULL;
}

/* A server that insists is obeyed the second time, so that the two do not fight. */
void irc_strays_enter(IrcSession *session, const char *name)
{
    if (!irc_is_channel(name))
        return;
    if (session->forwarded_to != NULL &&
        irc_support_same(&session->support, session->forwarded_to, name)) {
        g_clear_pointer(&session->forwarded_to, g_free);
        part(session, name);
        return;
    }
    if (g_hash_table_size(session->strays) >= STRAYS_MAX ||
        !g_hash_table_add(session->strays, irc_support_fold(&session->support, name)))
        return;
    irc_session_note(session, "the server put the bot in %s, %s; to play there, list it in rooms",
                     name, may_be_bouncers(session) ? "where it will not answer" : "and it leaves");
    if (!may_be_bouncers(session))
        part(session, name);
}
