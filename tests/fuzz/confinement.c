/* Keeps a target to itself: no network, no log, and no warning from GLib that passes unseen.
 * The program's own definitions come before those of any library. */
#include <dlfcn.h>
#include <netdb.h>
#include <sys/socket.h>

#include "fuzz.h"

int socket(int domain G_GNUC_UNUSED, int type G_GNUC_UNUSED, int protocol G_GNUC_UNUSED)
{
    fuzz_fail(G_STRLOC, "no socket is opened", NULL);
}

/* GLib reads an IPv6 address with this too, and then forbids it to look anything up. */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *req,
                struct addrinfo **pai)
{
    __typeof__(getaddrinfo) *real = NULL;

    if (req == NULL || !(req->ai_flags & AI_NUMERICHOST))
        fuzz_fail(G_STRLOC, "no name is resolved", name);
    *(void **)&real = dlsym(RTLD_NEXT, "getaddrinfo");
    return real(name, service, req, pai);
}

__attribute__((constructor)) static void make_warnings_fatal(void)
{
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
}

/* The linker sends the log here. Each line is still made, so that ASan sees its arguments. */
#define SILENT(name) \
    void silent_##name(const char *format, ...) __asm__("__wrap_" #name) G_GNUC_PRINTF(1, 2); \
    void silent_##name(const char *format, ...) \
    { \
        va_list arguments; \
        va_start(arguments, format); \
        g_free(g_strdup_vprintf(format, arguments)); \
        va_end(arguments); \
    }

SILENT(log_info)
SILENT(log_warning)
SILENT(log_error)
