#include "chat/xmpp/stream/sasl.h"

#include <string.h>
#include <unicode/usprep.h>

enum {
    /* The most that normalising can lengthen a text by. */
    GROWTH_MAX = 18
};

char *sasl_prepare(const char *password)
{
    glong length = 0;
    g_autofree gunichar2 *wide = g_utf8_to_utf16(password, -1, NULL, &length, NULL);

    if (wide == NULL || g_str_is_ascii(password))
        return g_strdup(password);

    UErrorCode status = U_ZERO_ERROR;
    int32_t room = (int32_t)length * GROWTH_MAX + 1;
    g_autofree gunichar2 *prepared = g_new(gunichar2, (gsize)room);
    UStringPrepProfile *profile = usprep_openByType(USPREP_RFC4013_SASLPREP, &status);
    int32_t count = usprep_prepare(profile, wide, (int32_t)length, prepared, room,
                                   USPREP_ALLOW_UNASSIGNED, NULL, &status);

    usprep_close(profile);
    return U_SUCCESS(status) && count > 0 ? g_utf16_to_utf8(prepared, count, NULL, NULL, NULL)
                                          : g_strdup(password);
}

void sasl_note(SaslProgress *progress, const char *line)
{
    if (g_str_has_prefix(line, "RECV: <failure")) {
        progress->busy |= strstr(line, "<temporary-auth-failure") != NULL;
        progress->disabled |= strstr(line, "<account-disabled") != NULL ||
                              strstr(line, "<credentials-expired") != NULL;
    } else if (g_str_has_prefix(line, "SASL ")) {
        progress->refused |= g_str_has_suffix(line, " auth failed");
        progress->succeeded |= g_str_has_suffix(line, " auth successful");
    } else if (g_str_has_prefix(line, "Cannot authenticate")) {
        progress->exhausted = TRUE;
    } else if (strcmp(line, "RECV: </stream:stream>") == 0) {
        progress->dismissed = TRUE;
    }
}

SaslVerdict sasl_verdict(const SaslProgress *progress)
{
    if (progress->succeeded)
        return SASL_NO_FAULT;
    if (progress->busy)
        return SASL_BUSY;
    if (progress->disabled)
        return SASL_DISABLED;
    /* A server may allow fewer tries than it has mechanisms. */
    if (progress->refused && (progress->exhausted || progress->dismissed))
        return SASL_REFUSED;
    return progress->exhausted ? SASL_NO_MECHANISM : SASL_NO_FAULT;
}
