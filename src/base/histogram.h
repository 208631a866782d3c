/* Counts durations in buckets, as Prometheus wants them. */
#pragma once

#include <stdint.h>

enum {
    HISTOGRAM_BUCKETS = 8
};

/* The upper bound of each bucket, in seconds. */
extern const double histogram_bounds[HISTOGRAM_BUCKETS];

typedef struct {
    int64_t up_to[HISTOGRAM_BUCKETS]; /* Each includes those before it. */
    int64_t count;
    double sum;
} Histogram;

void histogram_add(Histogram *histogram, double seconds);
