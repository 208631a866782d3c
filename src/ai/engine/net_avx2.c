/* The evaluation's step in AVX2. It must agree with the portable one to the last bit. */
#include <stddef.h>

#include "ai/engine/net.h"

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define UNROLLED _Pragma("GCC unroll 16")

enum {
    ROW_VECTORS = sizeof(Row) / sizeof(__m256i),
    SECOND_VECTORS = NET_SECOND / 8,
};

_Static_assert(NET_FIRST == 16, "the first layer's sums fill two vectors");

AVX2 static inline __m256i load(const void *vectors, int index)
{
    return _mm256_load_si256((const __m256i *)vectors + index);
}

AVX2 static inline __m256i square(__m256i sum)
{
    __m256i value = _mm256_max_epi16(sum, _mm256_setzero_si256());

    value = _mm256_min_epi16(value, _mm256_set1_epi16(1 << VIEW_BITS));
    return _mm256_mulhrs_epi16(_mm256_slli_epi16(value, 15 + SQUARE_BITS - 2 * VIEW_BITS), value);
}

AVX2 static inline __m256i activate(__m256i sum, int bits)
{
    __m256i value = _mm256_max_epi32(_mm256_srai_epi32(sum, bits), _mm256_setzero_si256());

    return _mm256_min_epi32(value, _mm256_set1_epi32(NET_CEILING << VIEW_BITS));
}

/* Packing works within each half of a vector; this puts the quarters back in order. */
AVX2 static inline __m256i in_order(__m256i packed)
{
    return _mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0));
}

AVX2 static inline __m256i first_layer(const Net *net, const int32_t *squares)
{
    __m256i sums[2] = {load(net->first_bias, 0), load(net->first_bias, 1)};

    UNROLLED for (int i = 0; i < NET_VIEWS / 4; i++)
    {
        __m256i four = _mm256_set1_epi32(squares[i]);
        UNROLLED for (int k = 0; k < 2; k++)
        {
            __m256i pairs = _mm256_maddubs_epi16(four, load(net->first[i], k));
            sums[k] = _mm256_add_epi32(sums[k], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    return in_order(_mm256_packs_epi32(activate(sums[0], FIRST_SUM_BITS - VIEW_BITS),
                                       activate(sums[1], FIRST_SUM_BITS - VIEW_BITS)));
}

AVX2 static inline int32_t last_layers(const Net *net, __m256i first)
{
    __m256i sums[SECOND_VECTORS];
    __m256i total = _mm256_setzero_si256();
    alignas(32) int32_t pairs[NET_FIRST / 2];

    _mm256_store_si256((__m256i *)pairs, first);
    UNROLLED for (int k = 0; k < SECOND_VECTORS; k++) sums[k] = load(net->second_bias, k);
    UNROLLED for (int i = 0; i < NET_FIRST / 2; i++)
    {
        __m256i pair = _mm256_set1_epi32(pairs[i]);
        UNROLLED for (int k = 0; k < SECOND_VECTORS; k++) sums[k] =
            _mm256_add_epi32(sums[k], _mm256_madd_epi16(pair, load(net->second[i], k)));
    }
    /* The high half of each activation is zero, so a multiply of halves serves. */
    UNROLLED for (int k = 0; k < SECOND_VECTORS; k++) total = _mm256_add_epi32(
        total, _mm256_madd_epi16(activate(sums[k], WEIGHT_BITS), load(net->last, k)));

    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm_cvtsi128_si32(half) + _mm_extract_epi32(half, 1);
}

AVX2 static int step(const Net *net, const Views *before, const Node *parent, Move move,
                     const Node *child, Views *after)
{
    const Views *forced = net_forced_rows(net, child);
    alignas(32) int32_t squares[NET_VIEWS / 4];

    if (child->closed != parent->closed) {
        *after = *before;
        net_change_lines(net, parent, child, after);
        before = after;
    }
    UNROLLED for (int half = 0; half < 2; half++)
    {
        int side = child->turn ^ half;
        const Row *old = net_placed_row(net, parent, move >> 4, side);
        const Row *new = net_placed_row(net, child, move >> 4, side);
        __m256i squared[ROW_VECTORS];

        UNROLLED for (int k = 0; k < ROW_VECTORS; k++)
        {
            __m256i sum = _mm256_sub_epi16(load(&before->of[side], k), load(old, k));
            sum = _mm256_add_epi16(sum, load(new, k));
            _mm256_store_si256((__m256i *)&after->of[side] + k, sum);
            sum = _mm256_add_epi16(sum, load(&net->forced_place[child->forced].of[half], k));
            squared[k] = square(_mm256_add_epi16(sum, load(&forced->of[half], k)));
        }
        UNROLLED for (int k = 0; k < ROW_VECTORS; k += 2)
            _mm256_store_si256((__m256i *)squares + (half * ROW_VECTORS + k) / 2,
                               in_order(_mm256_packus_epi16(squared[k], squared[k + 1])));
    }
    return net_finish(net, last_layers(net, first_layer(net, squares)));
}

NetStep *net_step_avx2(void)
{
    return __builtin_cpu_supports("avx2") ? step : NULL;
}
#else
NetStep *net_step_avx2(void)
{
    return NULL;
}
#endif
