/* Hands each stored timer that is due to the part of the club that set it. */
#pragma once

#include "host/core/core.h"

/* It costs nothing while no timer is due. Afterwards the Core's `next_timer` is in the future. */
void timed_work_run(Core *core);
