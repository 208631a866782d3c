#include "base/histogram.h"

const double histogram_bounds[HISTOGRAM_BUCKETS] = {0.0005, 0.002, 0.005, 0.02, 0.05, 0.2, 1, 5};

void histogram_add(Histogram *histogram, double seconds)
{
    for (int bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++)
        histogram->up_to[bucket] += seconds <= histogram_bounds[bucket];
    histogram->count++;
    histogram->sum += seconds;
}
