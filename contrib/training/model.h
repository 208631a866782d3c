/* The evaluation in floating point, with its gradient. */
#pragma once

#include "samples.h"

enum {
    BATCH = 4096
};

typedef struct {
    NET_LAYERS(float);
} RealLayers;

typedef union {
    float all[NET_WEIGHTS];
    RealLayers layers;
} RealWeights;

typedef struct Model Model;

/* Free it with g_free. */
Model *model_new(const Patterns *patterns);

/* The mean squared error over BATCH samples. Unless `gradient` is NULL, writes there that of the
 * cross-entropy. */
double model_run(Model *model, const RealLayers *layers, const Sample *batch, RealLayers *gradient);
