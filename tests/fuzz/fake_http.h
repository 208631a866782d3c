/* Stands in for http/client.c: requests wait here until the target answers them. */
#pragma once

#include "http/client.h"

/* Answers the oldest open request with `part` in its URL, and says whether there was one. A status
 * of 0 is no answer, and 1 is one that is too large. $CURVE stands for the last Olm key that was
 * published. */
gboolean fake_http_answer(const char *part, long status, const char *body);

/* Carries out "= http PART STATUS BODY", and says whether the line was that. */
gboolean fake_http_obey(const char *line);
