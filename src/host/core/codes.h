/* The codes that people pass on, for a seat, a challenge or a link. Only hashes are stored. */
#pragma once

#include "base/world.h"

/* Both are to be freed. The hash is the same however the code is typed. */
char *code_new(World *world);
char *code_hash(const char *typed);

/* A secret for a link or a cookie, which nobody has to type. Each letter adds almost five bits. To
 * be freed. */
char *code_new_secret(World *world, int letters);

/* Whether the text has the length and the letters of a code. */
gboolean code_is_shaped(const char *typed);
