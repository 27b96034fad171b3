/* Every byte of a binary stream is summed twice in each pipe. Where the processor multiplies
 * without carries, long runs are first folded into 64 bytes that have the same remainder. */
#include "base/checksum.h"

#include <zlib.h>

#ifdef __x86_64__
#include <immintrin.h>

enum { LANES = 4, BLOCK_BYTES = LANES * sizeof(__m128i) };

__attribute__((target("pclmul"))) static uint32_t fold(uint32_t checksum, const __m128i *words,
                                                       size_t blocks)
{
    /* x^480 and x^544 modulo the polynomial, with their bits reversed. */
    const __m128i one_block_on = _mm_set_epi64x(0x1c6e41596, 0x154442bd4);
    __m128i sums[LANES];
    for (int lane = 0; lane < LANES; lane++)
        sums[lane] = _mm_loadu_si128(words + lane);
    sums[0] ^= _mm_cvtsi32_si128((int)~checksum);
    for (size_t block = 1; block < blocks; block++)
#pragma GCC unroll 4
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] = _mm_clmulepi64_si128(sums[lane], one_block_on, 0x00) ^
                         _mm_clmulepi64_si128(sums[lane], one_block_on, 0x11) ^
                         _mm_loadu_si128(words + block * LANES + lane);
    return (uint32_t)crc32_z(UINT32_MAX, (const uint8_t *)sums, sizeof sums);
}
#endif

uint32_t wg_crc32(const wg_context *context, uint32_t checksum, const void *bytes, size_t size)
{
    size_t folded = 0;
#ifdef __x86_64__
    if (context->isa >= WG_ISA_AVX2 && size >= BLOCK_BYTES) {
        checksum = fold(checksum, bytes, size / BLOCK_BYTES);
        folded = size - size % BLOCK_BYTES;
    }
#else
    (void)context;
#endif
    return (uint32_t)crc32_z(checksum, (const uint8_t *)bytes + folded, size - folded);
}
