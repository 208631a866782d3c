#include "base/service_manager.h"

#include <errno.h>
#include <stddef.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/log.h"

gboolean service_manager_exists(void)
{
    return g_getenv("NOTIFY_SOCKET") != NULL;
}

void service_manager_notify(const char *state)
{
    const char *path = g_getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = {.sun_family = AF_UNIX};

    if (path == NULL || (*path != '/' && *path != '@') || strlen(path) >= sizeof address.sun_path)
        return;
    g_strlcpy(address.sun_path, path, sizeof address.sun_path);
    if (*path == '@')
        address.sun_path[0] = '\0';

    int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    socklen_t length = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + strlen(path));
    if (fd < 0 ||
        sendto(fd, state, strlen(state), MSG_DONTWAIT, (struct sockaddr *)&address, length) < 0)
        log_warning("cannot tell the service manager %s: %s", state, g_strerror(errno));
    if (fd >= 0)
        close(fd);
}

static gboolean on_beat(gpointer unused G_GNUC_UNUSED)
{
    service_manager_notify("WATCHDOG=1");
    return G_SOURCE_CONTINUE;
}

/* 0 if it is absent or no number. */
static guint64 read_variable(const char *name)
{
    const char *text = g_getenv(name);
    guint64 value = 0;

    if (text != NULL)
        g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &value, NULL);
    return value;
}

guint service_manager_start_watchdog(void)
{
    guint64 patience = read_variable("WATCHDOG_USEC");
    guint64 pid = read_variable("WATCHDOG_PID");

    if (patience == 0 || (pid != 0 && pid != (guint64)getpid()))
        return 0;
    return g_timeout_add((guint)CLAMP(patience / 1000 / 3, 1, G_MAXINT), on_beat, NULL);
}
