/* Tells a service manager how the daemon is, by systemd's protocol. Without one, nothing happens.
 */
#pragma once

#include <glib.h>

gboolean service_manager_exists(void);

/* Such as "READY=1". */
void service_manager_notify(const char *state);

/* Shows from the main loop that it still turns, if the manager watches. Returns the source, or 0.
 */
guint service_manager_start_watchdog(void);
