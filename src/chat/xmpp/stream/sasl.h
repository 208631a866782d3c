/* What libstrophe leaves undone in a login: preparing the password, and telling how it went. */
#pragma once

#include <glib.h>

/* The password after SASLprep (RFC 4013), which SCRAM requires; or a copy, if SASLprep forbids it.
 * To be freed. */
char *sasl_prepare(const char *password);

/* libstrophe tries one mechanism after another, so a failure counts only if no success follows.
 * Starts as all zero. */
typedef struct {
    gboolean succeeded;
    gboolean refused;   /* A mechanism has failed. */
    gboolean busy;      /* One has failed for a reason that the server calls temporary. */
    gboolean disabled;  /* Or because the account is disabled, or its password has expired. */
    gboolean exhausted; /* No mechanism is left to try. */
    gboolean dismissed; /* The server has ended the stream. */
} SaslProgress;

/* Takes a line of libstrophe's log, which is the only place where it reports these. */
void sasl_note(SaslProgress *progress, const char *line);

typedef enum {
    SASL_NO_FAULT, /* The login succeeded, or ended before the server had decided. */
    SASL_REFUSED,
    SASL_BUSY,
    SASL_DISABLED,
    SASL_NO_MECHANISM,
} SaslVerdict;

SaslVerdict sasl_verdict(const SaslProgress *progress);
