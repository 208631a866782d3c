/* How much work a search may do, and how much it has done. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    NODES_BETWEEN_CLOCKS = 512
};

/* A limit of zero is none. */
typedef struct {
    int64_t nodes_max;
    int64_t deadline; /* On GLib's monotonic clock. */
    const atomic_bool *stop;

    int64_t nodes;
    int64_t next_clock;
    bool spent;
} Budget;

static inline bool budget_is_spent(Budget *budget)
{
    if (budget->nodes_max != 0 && budget->nodes >= budget->nodes_max)
        budget->spent = true;
    if (budget->nodes >= budget->next_clock) {
        budget->next_clock = budget->nodes + NODES_BETWEEN_CLOCKS;
        budget->spent |= (budget->stop != NULL && *budget->stop) ||
                         (budget->deadline != 0 && g_get_monotonic_time() >= budget->deadline);
    }
    return budget->spent;
}
