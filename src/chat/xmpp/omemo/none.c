/* Stands in for this folder in a build without libomemo-c: there is never an Omemo to use. */
#include "chat/xmpp/omemo.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

/* NOLINTBEGIN(misc-unused-parameters) */
Omemo *omemo_start(Account *account)
{
    return NULL;
}

void omemo_free(Omemo *omemo)
{
    g_assert_not_reached();
}

char *omemo_fingerprint(Omemo *omemo)
{
    g_assert_not_reached();
}

void omemo_take_event(Omemo *omemo, const char *jid, Stanza *event)
{
    g_assert_not_reached();
}

void omemo_learn(Omemo *omemo, const char *jid)
{
    g_assert_not_reached();
}

gboolean omemo_reach(Omemo *omemo, const char *jid)
{
    g_assert_not_reached();
}

gboolean omemo_seal(Omemo *omemo, const GPtrArray *jids, const char *text, GString *out)
{
    g_assert_not_reached();
}

OmemoOpening omemo_open(Omemo *omemo, Stanza *encrypted, const char *jid, gboolean vouched,
                        char **text)
{
    g_assert_not_reached();
}
/* NOLINTEND(misc-unused-parameters) */
