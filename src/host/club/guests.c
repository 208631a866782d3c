#include "host/club/guests.h"

#include "host/club/forgetting.h"
#include "host/core/players.h"
#include "host/core/sign_in.h"
#include "lang/lang.h"

/* When all places are taken, a guest who has been away for so long gives theirs up. */
#define AWAY_WHEN_FULL HOUR

void guests_erase(Core *core, int64_t player, const ChatUser *user, int64_t place)
{
    forgetting_leave_games(core, player);
    forgetting_begin(core, player, user, place);
}

/* Returns whether anyone had been away for so long. */
static gboolean erase_longest_away(Core *core, int64_t at_least)
{
    g_autoptr(Session) session = store_session_longest_unused(core->store, SESSION_GUEST);

    if (session == NULL || core_now(core) - session->used < at_least)
        return FALSE;

    ChatUser user = sign_in_user(session);
    guests_erase(core, session->player, &user, 0);
    return TRUE;
}

/* The mark is part of the name, so that it shows wherever that does. It comes first, since a long
 * name may be cut short. */
char *guests_admit(Core *core, const char *name)
{
    if (store_sessions_count(core->store, SESSION_GUEST) >= GUESTS_MAX &&
        !erase_longest_away(core, AWAY_WHEN_FULL))
        return NULL;

    g_autofree char *token = world_token(core->world);
    g_autofree char *identity = g_strconcat("guest:", token, NULL);
    g_autofree char *marked =
        lang_text((Audience){.language = core->settings->language}, SAY_GUEST_NAME, .name = name);
    ChatUser user = {.identities = {identity}, .name = marked, .guest = TRUE};

    players_meet(core, &user, FALSE);
    return sign_in_open(core, SESSION_GUEST, &user);
}

void guests_prune(Core *core)
{
    while (erase_longest_away(core, GUEST_DAYS * DAY))
        continue;
}
