#include "host/core/sign_in.h"

#include "host/core/codes.h"

/* A session's last use is stored only this exactly, so that a move writes no more than it must. */
#define TOUCH_EVERY (10 * MINUTE)

enum {
    SECRET_LETTERS = 26,
    SESSIONS_OF_ONE_MAX = 10,
};

char *sign_in_open(Core *core, SessionKind kind, const ChatUser *user)
{
    char *secret = code_new_secret(core->world, SECRET_LETTERS);
    g_autofree char *hash = code_hash(secret);
    g_autofree char *identity = g_strdup(user->identities[0]);
    g_autofree char *name = g_strdup(user->name);
    Session session = {.kind = kind, .identity = identity, .name = name, .used = core_now(core)};

    store_session_add(core->store, &session, hash,
                      kind == SESSION_TICKET ? 1 : SESSIONS_OF_ONE_MAX);
    return secret;
}

static Session *find_any(Core *core, const char *secret)
{
    g_autofree char *hash = secret != NULL ? code_hash(secret) : NULL;

    return hash != NULL ? store_session_find(core->store, hash) : NULL;
}

char *sign_in_redeem(Core *core, const char *ticket)
{
    g_autoptr(Session) found = find_any(core, ticket);

    if (found == NULL || found->kind != SESSION_TICKET ||
        core_now(core) - found->used > TICKET_MINUTES * MINUTE)
        return NULL;

    ChatUser user = sign_in_user(found);
    store_session_remove(core->store, found->id);
    return sign_in_open(core, SESSION_MEMBER, &user);
}

Session *sign_in_find(Core *core, const char *secret)
{
    g_autoptr(Session) found = find_any(core, secret);

    return found != NULL && found->kind != SESSION_TICKET ? g_steal_pointer(&found) : NULL;
}

/* It has no address, so it is never an admin, and no address can show on its account. */
ChatUser sign_in_user(const Session *session)
{
    return (ChatUser){.identities = {session->identity},
                      .name = session->name,
                      .guest = session->kind == SESSION_GUEST};
}

void sign_in_touch(Core *core, const Session *session)
{
    if (core_now(core) - session->used >= TOUCH_EVERY)
        store_session_touch(core->store, session->id, core_now(core));
}

void sign_in_prune(Core *core)
{
    store_sessions_prune(core->store, SESSION_TICKET, core_now(core) - TICKET_MINUTES * MINUTE);
    store_sessions_prune(core->store, SESSION_MEMBER, core_now(core) - SESSION_DAYS * DAY);
}
