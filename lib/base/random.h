/* Random numbers from a seed, a name and an item, so that any part can be drawn alone.
 * Make one draw per statement: compilers order a call's arguments differently. */
#ifndef WG_BASE_RANDOM_H
#define WG_BASE_RANDOM_H

#include "base/context.h"

#define WG_GOLDEN_STEP UINT64_C(0x9e3779b97f4a7c15) /* 2^64 over the golden ratio */

/* The SplitMix64 finaliser: a bijection in which every bit moves every other. */
static inline uint64_t wg_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
    return value ^ (value >> 31);
}

/* The seed, or 64 random bits, of one cell or item. */
static inline uint64_t wg_seed_item(uint64_t seed, uint64_t item)
{
    return wg_mix(seed ^ wg_mix((item + 1) * WG_GOLDEN_STEP));
}

/* The seed of a named part. */
uint64_t wg_seed_name(uint64_t seed, const char *name);

typedef struct wg_random {
    uint64_t state;
} wg_random;

static inline wg_random wg_random_from(uint64_t seed)
{
    return (wg_random){seed};
}

static inline uint64_t wg_random_bits(wg_random *random)
{
    random->state += WG_GOLDEN_STEP;
    return wg_mix(random->state);
}

/* 0 to bound - 1. */
static inline uint32_t wg_random_below(wg_random *random, uint32_t bound)
{
    return (uint32_t)(((wg_random_bits(random) >> 32) * bound) >> 32);
}

/* low to high, both included. */
static inline int wg_random_between(wg_random *random, int low, int high)
{
    return low + (int)wg_random_below(random, (uint32_t)(high - low) + 1);
}

/* At least 0 and below 1. */
static inline double wg_unit_from_bits(uint64_t bits)
{
    return (double)(int64_t)(bits >> 11) * 0x1p-53;
}

static inline double wg_random_unit(wg_random *random)
{
    return wg_unit_from_bits(wg_random_bits(random));
}

static inline double wg_random_real(wg_random *random, double low, double high)
{
    return low + (high - low) * wg_random_unit(random);
}

static inline bool wg_random_chance(wg_random *random, double percent)
{
    return wg_random_unit(random) * 100 < percent;
}

void wg_random_shuffle(wg_random *random, uint32_t *items, size_t count);

/* A 64-bit digest of bytes, the same however they are split. Not cryptographic. */
typedef struct wg_digest {
    uint64_t state, pending, length;
} wg_digest;

void wg_digest_add(wg_digest *digest, const void *bytes, size_t size);
uint64_t wg_digest_value(const wg_digest *digest);
uint64_t wg_digest_of(const void *bytes, size_t size);

#endif
