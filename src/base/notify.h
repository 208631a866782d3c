/* Tells a service manager how the daemon is, by systemd's protocol. Without one, nothing happens.
 */
#pragma once

#include <glib.h>

gboolean notify_has_manager(void);

/* Such as "READY=1". */
void notify_manager(const char *state);

/* Shows from the main loop that it still turns, if the manager watches. Returns the source, or 0.
 */
guint notify_start_watchdog(void);
