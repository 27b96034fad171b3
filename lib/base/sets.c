#include "base/sets.h"

#include "base/random.h"

enum { FIRST_SLOTS = 16 };

uint32_t *wg_sets_new(wg_context *context, size_t count)
{
    uint32_t *parent = WG_NEW(context, uint32_t, count);
    for (size_t member = 0; parent && member < count; member++)
        parent[member] = (uint32_t)member;
    return parent;
}

typedef struct wg_map_slot {
    uint64_t key;
    uint32_t successor; /* the value plus one, so that a zeroed slot holds WG_NONE */
} wg_map_slot;

static wg_map_slot *slot_for(const wg_map *map, uint64_t key)
{
    size_t place = wg_mix(key) & (map->capacity - 1);
    while (map->slots[place].successor && map->slots[place].key != key)
        place = (place + 1) & (map->capacity - 1);
    return &map->slots[place];
}

uint32_t wg_map_get(const wg_map *map, uint64_t key)
{
    return map->capacity ? slot_for(map, key)->successor - 1 : WG_NONE;
}

static bool grow(wg_context *context, wg_map *map)
{
    wg_map grown = {NULL, map->count, WG_MAX(2 * map->capacity, (size_t)FIRST_SLOTS)};
    grown.slots = WG_NEW(context, wg_map_slot, grown.capacity);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].successor)
            *slot_for(&grown, map->slots[i].key) = map->slots[i];
    wg_release(context, map->slots);
    *map = grown;
    return true;
}

bool wg_map_put(wg_context *context, wg_map *map, uint64_t key, uint32_t value)
{
    if (3 * map->count >= 2 * map->capacity && !grow(context, map))
        return false;
    wg_map_slot *slot = slot_for(map, key);
    map->count += !slot->successor;
    *slot = (wg_map_slot){key, value + 1};
    return true;
}
