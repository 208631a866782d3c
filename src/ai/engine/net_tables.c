/* Works out a net's tables from its weights. */
#include <glib.h>
#include <stdlib.h>

#include "ai/engine/net.h"

enum {
    MEANING_BITS = 9,
};

static int32_t drop_bits(int32_t value, int bits)
{
    return (value + (1 << (bits - 1))) >> bits;
}

/* No sum overflows: the inputs are under 2^11 and the weights under 2^14. */
static inline void multiply(const int16_t *restrict inputs, int count,
                            const int16_t *restrict matrix, int width, int32_t *restrict sums)
{
    for (int unit = 0; unit < width; unit++)
        sums[unit] = 0;
    for (int i = 0; i < count; i++) {
        if (inputs[i] == 0)
            continue;
        for (int unit = 0; unit < width; unit++)
            sums[unit] += inputs[i] * matrix[i * width + unit];
    }
}

static int16_t activate(int32_t sum)
{
    int32_t value = drop_bits(sum, WEIGHT_BITS - MEANING_BITS);

    return (int16_t)CLAMP(value, 0, (NET_CEILING << MEANING_BITS) - 1);
}

static void find_meaning(const Net *net, const Layers *layers, int number, int16_t *meaning)
{
    uint8_t features[NET_FEATURES];
    int16_t inputs[NET_FEATURES];
    int16_t senses[NET_SENSES];
    int32_t sums[NET_SENSES];

    weights_features(&net->patterns, number, features);
    for (int i = 0; i < NET_FEATURES; i++)
        inputs[i] = features[i];
    multiply(inputs, NET_FEATURES, (const int16_t *)layers->sense, NET_SENSES, sums);
    for (int i = 0; i < NET_SENSES; i++)
        senses[i] = activate(sums[i] + layers->sense_bias[i]);
    multiply(senses, NET_SENSES, (const int16_t *)layers->meaning, NET_MEANINGS, sums);
    for (int i = 0; i < NET_MEANINGS; i++)
        meaning[i] = activate(drop_bits(sums[i], MEANING_BITS) + layers->meaning_bias[i]);
}

static void row_from_sums(Row *row, const int32_t *sums)
{
    for (int unit = 0; unit < NET_VIEW; unit++)
        row->unit[unit] = (uint16_t)drop_bits(sums[unit], MEANING_BITS + WEIGHT_BITS - VIEW_BITS);
}

static void row_from_weights(Row *row, const int16_t *weights)
{
    for (int unit = 0; unit < NET_VIEW; unit++)
        row->unit[unit] = (uint16_t)drop_bits(weights[unit], WEIGHT_BITS - VIEW_BITS);
}

static void fill_pattern(Net *net, const Layers *layers, int number)
{
    int16_t meaning[NET_MEANINGS];
    int32_t sums[NET_VIEWS];

    find_meaning(net, layers, number, meaning);
    for (int board = 0; board < BOARDS; board++) {
        multiply(meaning, NET_MEANINGS, (const int16_t *)layers->place[board], NET_VIEW, sums);
        row_from_sums(&net->placed[number][board], sums);
    }
    if (number <= PATTERN_DRAWN)
        memset(meaning, 0, sizeof meaning);
    multiply(meaning, NET_MEANINGS, (const int16_t *)layers->forced, NET_VIEWS, sums);
    row_from_sums(&net->forced[number].of[0], sums);
    row_from_sums(&net->forced[number].of[1], sums + NET_VIEW);
}

static void fill_dense_layers(Net *net, const Layers *layers)
{
    for (int unit = 0; unit < NET_FIRST; unit++) {
        net->first_bias[unit] = layers->first_bias[unit] * (1 << (FIRST_SUM_BITS - WEIGHT_BITS));
        for (int i = 0; i < NET_VIEWS; i++)
            net->first[i / 4][unit][i % 4] = (int8_t)(layers->first[i][unit] / BYTE_WEIGHT_STEP);
    }
    for (int unit = 0; unit < NET_SECOND; unit++) {
        net->second_bias[unit] = layers->second_bias[unit] * (1 << VIEW_BITS);
        net->last[unit] = layers->last[unit];
        for (int i = 0; i < NET_FIRST; i++)
            net->second[i / 2][unit][i % 2] = layers->second[i][unit];
    }
    net->last_bias = layers->last_bias[0];
}

void *aligned_new(size_t alignment, size_t size)
{
    void *memory = aligned_alloc(alignment, size);

    if (memory == NULL)
        g_error("cannot allocate %zu bytes for the engine", size);
    return memory;
}

Net *net_new(const Weights *weights)
{
    const Layers *layers = &weights->layers;
    Net *net = aligned_new(alignof(Net), sizeof *net);

    patterns_init(&net->patterns);
    for (int number = 0; number < PATTERNS; number++)
        fill_pattern(net, layers, number);
    for (int forced = 0; forced <= NODE_FREE_MOVE; forced++) {
        row_from_weights(&net->forced_place[forced].of[0], layers->forced_place[forced]);
        row_from_weights(&net->forced_place[forced].of[1], layers->forced_place[forced] + NET_VIEW);
    }
    for (int line = 0; line < NET_LINES; line++) {
        for (int state = 0; state < NET_LINE_STATES; state++)
            row_from_weights(&net->line[line][state], layers->line[line][state]);
    }
    fill_dense_layers(net, layers);
    net->step = net_step_avx2() != NULL ? net_step_avx2() : net_step_portable;
    return net;
}

void net_free(Net *net)
{
    free(net);
}
