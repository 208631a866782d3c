/* Weights as text: numbers with commas, which C can include. */
#pragma once

#include "ai/engine/weights.h"

/* Both exit with a message if they fail. */
void weights_file_read(const char *path, Weights *weights);
void weights_file_write(const char *path, const Weights *weights);
