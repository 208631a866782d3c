/* Changes for libFuzzer to make that keep most of an input's lines, XML and JSON well formed. */
#include <string.h>

#include "fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *one, size_t one_size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t max, unsigned seed);

enum {
    GROWTH_MAX = 256
};

/* What ends a line, a value, a word and a name. */
static const char *const bounds[] = {"\n", "\n\"'<>", "\n\"'<> ,=", "\n\"'<> ,=:@/!{}[]"};

typedef struct {
    size_t start;
    size_t length;
} Span;

static size_t roll(uint64_t *seed, size_t below)
{
    *seed = *seed * UINT64_C(6364136223846793005) + 1;
    return below > 0 ? (size_t)(*seed >> 33) % below : 0;
}

static Span pick(const uint8_t *data, size_t size, const char *ends, uint64_t *seed)
{
    size_t start = roll(seed, size);
    size_t end = start;

    while (start > 0 && strchr(ends, data[start - 1]) == NULL)
        start--;
    while (end < size && strchr(ends, data[end]) == NULL)
        end++;
    return (Span){start, end - start};
}

static Span pick_line(const uint8_t *data, size_t size, uint64_t *seed)
{
    Span line = pick(data, size, "\n", seed);

    line.length += line.start + line.length < size;
    return line;
}

/* Changes nothing if the result would be too long. */
static size_t replace(uint8_t *data, size_t size, size_t max, Span old, const uint8_t *bytes,
                      size_t length)
{
    if (size - old.length + length > max)
        return size;

    g_autofree uint8_t *copy = g_memdup2(bytes, length);
    memmove(data + old.start + length, data + old.start + old.length,
            size - old.start - old.length);
    if (length > 0)
        memcpy(data + old.start, copy, length);
    return size - old.length + length;
}

static size_t mutate_span(uint8_t *data, size_t size, size_t max, Span span)
{
    g_autofree uint8_t *part = g_malloc(span.length + GROWTH_MAX);

    memcpy(part, data + span.start, span.length);
    return replace(data, size, max, span, part,
                   LLVMFuzzerMutate(part, span.length, span.length + GROWTH_MAX));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max, unsigned seed)
{
    uint64_t state = seed;
    const char *ends = bounds[roll(&state, G_N_ELEMENTS(bounds))];
    Span span = pick(data, size, ends, &state);
    Span other = pick(data, size, ends, &state);
    Span line = pick_line(data, size, &state);
    Span gap = {pick_line(data, size, &state).start, 0};

    switch (roll(&state, 10)) {
    case 0:
        return LLVMFuzzerMutate(data, size, max);
    case 1:
        return replace(data, size, max, line, NULL, 0);
    case 2:
        return replace(data, size, max, gap, data + line.start, line.length);
    case 3:
    case 4:
        return replace(data, size, max, span, data + other.start, other.length);
    case 5:
        return replace(data, size, max, span, NULL, 0);
    default:
        return mutate_span(data, size, max, span);
    }
}

/* Puts a line of one input among those of another. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *one, size_t one_size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t max, unsigned seed)
{
    uint64_t state = seed;
    size_t size = MIN(one_size, max);
    Span line = pick_line(other, other_size, &state);

    memcpy(out, one, size);
    return replace(out, size, max, (Span){pick_line(out, size, &state).start, 0},
                   other + line.start, line.length);
}
