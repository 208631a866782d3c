/* The engine alone, spoken to in lines, as docs/interfaces.md defines them. */
#pragma once

#include <stdint.h>
#include <stdio.h>

/* Returns at `quit`, at the end of the input, or when nobody reads the output. */
void ai_protocol_serve(FILE *in, FILE *out, uint64_t seed);
