/* Every byte of a binary stream is summed twice in each pipe. Where the processor multiplies
 * without carries, long runs are first folded into 64 bytes that have the same remainder, which is
 * three times as fast as zlib. The rest is zlib's work, in a build that has it. */
#include "base/checksum.h"

#ifdef WG_WITH_ZLIB
#include <zlib.h>

static uint32_t plain_crc(uint32_t checksum, const uint8_t *bytes, size_t size)
{
    return (uint32_t)crc32_z(checksum, bytes, size);
}
#else
#define POLYNOMIAL 0xedb88320U
enum { SLICES = 8, WORTH_TABLES = 1024 /* bytes */ };

static uint32_t shift_byte(uint32_t remainder)
{
    for (int bit = 0; bit < 8; bit++)
        remainder = remainder >> 1 ^ (remainder & 1 ? POLYNOMIAL : 0);
    return remainder;
}

/* table[n][byte] is the remainder of the byte followed by n zeros. */
static uint32_t take_slices(uint32_t remainder, const uint8_t *bytes, size_t size)
{
    uint32_t table[SLICES][256];
    for (uint32_t byte = 0; byte < 256; byte++)
        table[0][byte] = shift_byte(byte);
    for (int slice = 1; slice < SLICES; slice++)
        for (int byte = 0; byte < 256; byte++)
            table[slice][byte] =
                table[slice - 1][byte] >> 8 ^ table[0][table[slice - 1][byte] & 255];
    for (const uint8_t *at = bytes; at < bytes + size; at += SLICES)
        remainder = table[7][(at[0] ^ remainder) & 255] ^ table[6][(at[1] ^ remainder >> 8) & 255] ^
                    table[5][(at[2] ^ remainder >> 16) & 255] ^ table[4][at[3] ^ remainder >> 24] ^
                    table[3][at[4]] ^ table[2][at[5]] ^ table[1][at[6]] ^ table[0][at[7]];
    return remainder;
}

static uint32_t plain_crc(uint32_t checksum, const uint8_t *bytes, size_t size)
{
    size_t sliced = size >= WORTH_TABLES ? size - size % SLICES : 0;
    uint32_t remainder = sliced ? take_slices(~checksum, bytes, sliced) : ~checksum;
    for (size_t at = sliced; at < size; at++)
        remainder = shift_byte(remainder ^ bytes[at]);
    return ~remainder;
}
#endif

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
    return plain_crc(UINT32_MAX, (const uint8_t *)sums, sizeof sums);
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
    return plain_crc(checksum, (const uint8_t *)bytes + folded, size - folded);
}
