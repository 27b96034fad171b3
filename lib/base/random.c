#include "base/random.h"

#include <string.h>

uint64_t wg_seed_name(uint64_t seed, const char *name)
{
    return wg_seed_item(seed, wg_digest_of(name, strlen(name)));
}

void wg_random_shuffle(wg_random *random, uint32_t *items, size_t count)
{
    for (; count > 1; count--) {
        uint32_t chosen = wg_random_below(random, (uint32_t)count), last = items[count - 1];
        items[count - 1] = items[chosen];
        items[chosen] = last;
    }
}

static uint64_t absorb(uint64_t state, uint64_t word)
{
    return wg_mix((state + WG_GOLDEN_STEP) ^ word);
}

void wg_digest_add(wg_digest *digest, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    wg_digest now = *digest;
    while (size > 0) {
        size_t held = now.length % 8, taken = WG_MIN(8 - held, size);
        if (taken == 8)
            memcpy(&now.pending, next, 8);
        else
            for (size_t i = 0; i < taken; i++)
                now.pending |= (uint64_t)next[i] << 8 * (held + i);
        if (held + taken == 8) {
            now.state = absorb(now.state, now.pending);
            now.pending = 0;
        }
        now.length += taken;
        next += taken;
        size -= taken;
    }
    *digest = now;
}

uint64_t wg_digest_value(const wg_digest *digest)
{
    return absorb(absorb(digest->state, digest->pending), digest->length);
}

uint64_t wg_digest_of(const void *bytes, size_t size)
{
    wg_digest digest = {0};
    wg_digest_add(&digest, bytes, size);
    return wg_digest_value(&digest);
}
