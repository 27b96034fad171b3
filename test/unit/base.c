/* Numbers, maths, sorting and checksums, each against an independent way to the same answer. */
#include "base/checksum.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/random.h"
#include "base/sets.h"
#include "base/sort.h"
#include "test.h"

#include <zlib.h>

enum { TRIALS = 20000 };

static bool near(double value, double wanted)
{
    return fabs(value - wanted) <= 1e-13 * fmax(1, fabs(wanted));
}

static void test_maths(wg_random *random)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        double x = wg_random_real(random, -40, 40);
        double y = wg_random_real(random, -1, 1);
        EXPECT(near(wg_sin(x), sin(x)) && near(wg_cos(x), cos(x)));
        EXPECT(near(wg_atan2(y, x), atan2(y, x)) && near(wg_atan(x), atan(x)));
        EXPECT(near(wg_asin(y), asin(y)) && near(wg_acos(y), acos(y)));
        EXPECT(near(wg_exp(x) / exp(x), 1) && near(wg_log(fabs(x)), log(fabs(x))));
        EXPECT(near(wg_pow(fabs(x), y), pow(fabs(x), y)));
    }
    double sine, cosine;
    wg_sin_cos_degrees(-270, &sine, &cosine);
    EXPECT(sine == 1 && cosine == 0 && wg_pow(0, 2) == 0);
}

static void test_floats_read_back(wg_random *random)
{
    char text[WG_NUMBER_SIZE];
    for (int trial = 0; trial < 10 * TRIALS; trial++) {
        uint32_t bits = (uint32_t)wg_random_bits(random);
        float value, back = 0;
        memcpy(&value, &bits, sizeof value);
        if (trial % 2)
            value = (float)wg_random_real(random, -9000, 9000);
        if (!isfinite(value))
            continue;
        wg_format_float(text, value);
        EXPECT(wg_parse_float(text, &back) && wg_float_key(back) == wg_float_key(value));
        EXPECT(wg_float_key(strtof(text, NULL)) == wg_float_key(value));
    }
    wg_format_float(text, 0.1F);
    EXPECT(strcmp(text, "0.1") == 0);
}

static void test_decimals(void)
{
    static const char *const spellings[][2] = {{"12.50", "12.5"},
                                               {"-0", "0"},
                                               {"2.00000e+02", "200"},
                                               {".0000005", "0.000001"},
                                               {"1e-30", "0"},
                                               {"0e99", "0"},
                                               {"-1.2345674", "-1.234567"},
                                               {"999999999.999999", "999999999.999999"}};
    static const char *const refused[] = {"",    "-",    ".",  "1e9", "1.2.3",
                                          "nan", "0x10", "1e", "1 ",  "999999999.9999999"};
    wg_fix value = 0;
    char text[WG_NUMBER_SIZE];
    for (size_t i = 0; i < WG_COUNT(spellings); i++) {
        EXPECT(wg_parse_fix(spellings[i][0], &value));
        wg_format_fix(text, value);
        EXPECT(strcmp(text, spellings[i][1]) == 0);
    }
    for (size_t i = 0; i < WG_COUNT(refused); i++)
        EXPECT(!wg_parse_fix(refused[i], &value));
}

/* A stable sort and a heap that breaks ties by item must give the same order. */
static void test_sort_and_heap(wg_context *context, wg_random *random, size_t count)
{
    uint64_t *keys = WG_NEW(context, uint64_t, count);
    uint32_t *items = wg_sets_new(context, count);
    wg_heap heap = {0};
    EXPECT(keys && items);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = wg_random_bits(random) & UINT64_C(0xc000030000f00001);
        EXPECT(wg_heap_push(context, &heap, keys[i], i));
    }
    EXPECT(wg_sort(context, keys, items, count));
    for (size_t i = 0; i < count; i++) {
        wg_heap_entry least = wg_heap_pop(&heap);
        EXPECT(least.key == keys[i] && least.item == items[i] &&
               (i == 0 || keys[i - 1] <= keys[i]));
    }
}

static void test_sums(const wg_context *context, wg_random *random)
{
    uint8_t bytes[600];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)wg_random_bits(random);
    for (uint32_t cut = 0; cut < sizeof bytes; cut++) {
        EXPECT(wg_crc32(context, cut, bytes + 1, cut) == crc32(cut, bytes + 1, cut));
        wg_digest digest = {0};
        wg_digest_add(&digest, bytes, cut);
        wg_digest_add(&digest, bytes + cut, sizeof bytes - cut);
        EXPECT(wg_digest_value(&digest) == wg_digest_of(bytes, sizeof bytes));
    }
}

static bool fail_from_forty(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)argument;
    return end <= 40 || wg_fail(worker, "%zu", begin);
}

/* A block keeps its bytes as it grows and shrinks, into mapped memory and out of it. */
static void test_large_blocks(wg_context *context)
{
    enum { MIB = 1 << 20, STRIDE = 4093 };
    const size_t sizes[] = {MIB, 3 * MIB - 40, 3 * MIB, 9 * MIB + 1, 4 * MIB, 2 * MIB, 5 * MIB};
    uint8_t *block = NULL;
    for (size_t turn = 0, had = 0; turn < WG_COUNT(sizes); had = sizes[turn++]) {
        size_t size = sizes[turn];
        uint8_t *fresh = WG_NEW(context, uint8_t, size);
        block = wg_pool_resize(context, &context->scratch, block, size, 1);
        EXPECT(fresh && block && !fresh[0] && !memcmp(fresh, fresh + 1, size - 1));
        for (size_t at = 0; at < WG_MIN(had, size); at += STRIDE)
            EXPECT(block[at] == turn);
        memset(block, (int)turn + 1, size);
        memset(fresh, UINT8_MAX, size);
        wg_release(context, fresh);
    }
    EXPECT(!wg_pool_resize(context, &context->scratch, block, SIZE_MAX, 1));
    EXPECT(context->status == WG_NO_MEMORY && block[0] == WG_COUNT(sizes));
    wg_context_close(context);
}

int main(void)
{
    wg_context context = wg_context_open(), spare = wg_context_open();
    wg_random random = wg_random_from(1);
    test_large_blocks(&spare);
    test_maths(&random);
    test_floats_read_back(&random);
    test_decimals();
    for (size_t count = 0; count < TRIALS; count = 3 * count + 1)
        test_sort_and_heap(&context, &random, count);
    test_sums(&context, &random);
    context.jobs = 7;
    EXPECT(!wg_parallel(&context, 1000, 8, fail_from_forty, NULL) &&
           strcmp(context.message, "40") == 0);
    wg_context_close(&context);
    return 0;
}
