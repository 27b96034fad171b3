#include "world/names.h"

#include "base/random.h"
#include "world/texts.h"

#include <string.h>

enum { CHECK_BITS = 22 };

#define RADIX UINT64_C(129)

/* Eight bytes as the digits of a number, summed in pairs, in fours and then all. */
static uint64_t eight_digits(uint64_t bytes)
{
    const uint64_t odd_bytes = UINT64_C(0x00ff00ff00ff00ff), odd_pairs = UINT64_C(0xffff0000ffff);
    uint64_t pairs = (bytes & odd_bytes) * RADIX + (bytes >> 8 & odd_bytes);
    uint64_t fours = (pairs & odd_pairs) * (RADIX * RADIX) + (pairs >> 16 & odd_pairs);
    return (uint32_t)fours * (RADIX * RADIX * RADIX * RADIX) + (fours >> 32);
}

/* The name's bytes as the digits of a number. */
static uint64_t value_of(const char *text, size_t length)
{
    const uint64_t fourth = RADIX * RADIX * RADIX * RADIX;
    uint64_t value = 0, bytes;
    if (length < sizeof bytes) {
        for (size_t at = 0; at < length; at++)
            value = value * RADIX + (unsigned char)text[at];
        return value;
    }
    size_t leading = (length - 1) % sizeof bytes + 1;
    memcpy(&bytes, text, sizeof bytes);
    value = eight_digits(bytes << 8 * (sizeof bytes - leading));
    for (size_t at = leading; at < length; at += sizeof bytes) {
        memcpy(&bytes, text + at, sizeof bytes);
        value = value * (fourth * fourth) + eight_digits(bytes);
    }
    return value;
}

/* Never 0, and clear of WG_NAMED_AS_BITS. */
uint32_t wg_name_check(const char *text, size_t length)
{
    return ((uint32_t)(wg_mix(value_of(text, length)) >> (64 - CHECK_BITS)) + 1) *
           (WG_NAMED_AS_BITS + 1);
}

static uint32_t check_of(const wg_world *world, wg_str name)
{
    return wg_name_check(wg_text(world, name), wg_text_lengths(world)[name]);
}

static void *cells_or_new(wg_context *context, wg_table *table, const char *name, wg_type type)
{
    return wg_column_find(table, name) ? wg_cells_need(context, table, name, type)
                                       : wg_column_new(context, table, name, type);
}

bool wg_names_open(wg_context *context, wg_world *world, wg_names *names)
{
    wg_table *nodes = wg_table_need(context, world, "node", "wgen-nodes");
    *names = (wg_names){world, wg_cells(nodes, "id", WG_U32)};
    return nodes && (names->name = cells_or_new(context, nodes, "name", WG_STR)) &&
           (names->coined = cells_or_new(context, nodes, "coined", WG_U32)) &&
           wg_pinned_cells(context, world, "name", &names->pinned);
}

bool wg_name_is_pinned(const wg_names *names, size_t row)
{
    return names->pinned.count && wg_map_get(&names->pinned, names->id[row]) != WG_NONE;
}

bool wg_name_is_users(const wg_names *names, size_t row)
{
    return names->name[row] &&
           (wg_name_is_pinned(names, row) ||
            (names->coined[row] & ~WG_NAMED_AS_BITS) != check_of(names->world, names->name[row]));
}

void wg_name_coin(const wg_names *names, size_t row, wg_str name)
{
    wg_name_coin_checked(names, row, name, check_of(names->world, name));
}
