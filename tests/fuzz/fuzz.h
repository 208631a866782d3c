/* What every target shares: the entry point, and the checks that end a run. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Each target defines this, for libFuzzer or for replay.c to call. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(G_STRLOC, #condition, NULL))
#define REQUIRE_OF(text, condition) ((condition) ? (void)0 : fuzz_fail(G_STRLOC, #condition, text))
/* Both of these pass NULL. */
#define REQUIRE_UTF8(text) REQUIRE_OF(text, fuzz_is_utf8(text))
#define REQUIRE_CLEAN(text) REQUIRE_OF(text, fuzz_is_clean(text))

G_GNUC_NORETURN void fuzz_fail(const char *where, const char *condition, const char *text);
gboolean fuzz_is_utf8(const char *text);
/* UTF-8 with no control character but "\n". It does not rely on text_clean(). */
gboolean fuzz_is_clean(const char *text);

/* The input up to its first NUL, to be freed. */
char *fuzz_text(const uint8_t *data, size_t size);
GStrv fuzz_lines(const uint8_t *data, size_t size);

/* What follows "= NAME" and a space in a line; NULL if it is not that directive. */
const char *fuzz_directive(const char *line, const char *name);
