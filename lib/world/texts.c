/* A world's strings: stored once each in chunks that never move, and found through an
 * open-addressed table whose slots hold part of the hash, so that a miss reads no string. */
#include "base/random.h"
#include "base/source.h"
#include "world/parts.h"

#include <string.h>

enum { FIRST_SLOTS = 64, FIRST_CHUNK_BYTES = 1024, LARGEST_CHUNK_BYTES = 4 << 20, LOOK_AHEAD = 16 };

typedef struct slot {
    uint32_t hash;
    wg_str string; /* 0, the empty string, marks a free slot */
} slot;

typedef struct wg_text_index {
    slot *slots;
    size_t slot_count; /* a power of two; the world has room for half as many strings */
    char **chunks;     /* shared blocks */
    size_t chunk_count;
    char *chunk;
    size_t chunk_left, chunk_size;
} wg_text_index;

/* Most strings are short names, for which a byte at a time is quickest. */
static uint32_t hash_of(const char *text)
{
    uint64_t hash = 0;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * WG_GOLDEN_STEP;
    return (uint32_t)wg_mix(hash);
}

static slot *slot_for(const wg_world *world, const char *text, uint32_t hash)
{
    const wg_text_index *index = world->text_index;
    for (size_t place = hash;; place++) {
        slot *found = &index->slots[place & (index->slot_count - 1)];
        if (!found->string ||
            (found->hash == hash && strcmp(world->texts[found->string], text) == 0))
            return found;
    }
}

bool wg_texts_reserve(wg_context *context, wg_world *world, size_t more)
{
    wg_text_index *index = world->text_index;
    size_t count = WG_MAX(index->slot_count, (size_t)FIRST_SLOTS);
    if (world->text_count + more > WG_MAX_ROWS)
        return wg_fail_limit(context, "more than %d different strings", WG_MAX_ROWS);
    while (world->text_count + more > count / 2)
        count *= 2;
    if (count == index->slot_count)
        return true;
    const char **texts =
        wg_pool_resize(context, &world->pool, world->texts, count / 2, sizeof *texts);
    if (!texts)
        return false;
    world->texts = texts;
    slot *slots = wg_pool_alloc(context, &world->pool, count, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < index->slot_count; i++) {
        if (!index->slots[i].string)
            continue;
        size_t place = index->slots[i].hash;
        while (slots[place & (count - 1)].string)
            place++;
        slots[place & (count - 1)] = index->slots[i];
    }
    wg_pool_release(&world->pool, index->slots);
    index->slots = slots;
    index->slot_count = count;
    return true;
}

bool wg_texts_open(wg_context *context, wg_world *world)
{
    world->text_index = wg_pool_alloc(context, &world->pool, 1, sizeof *world->text_index);
    if (!world->text_index || !wg_texts_reserve(context, world, 1))
        return false;
    world->texts[world->text_count++] = "";
    return true;
}

/* The copy starts a chunk of its own, since the source's last is still the source's to fill. */
bool wg_texts_share(wg_context *context, const wg_world *source, wg_world *world)
{
    const wg_text_index *from = source->text_index;
    wg_text_index *index = world->text_index =
        wg_pool_alloc(context, &world->pool, 1, sizeof *index);
    if (!index)
        return false;
    index->slots = wg_parts_copy(context, world, from->slots, from->slot_count, sizeof(slot));
    index->slot_count = from->slot_count;
    index->chunks = wg_parts_copy(context, world, from->chunks, from->chunk_count, sizeof(char *));
    world->texts = wg_pool_alloc(context, &world->pool, from->slot_count / 2, sizeof(char *));
    if (!index->slots || !index->chunks || !world->texts)
        return false;
    for (; index->chunk_count < from->chunk_count; index->chunk_count++)
        wg_share_hold(index->chunks[index->chunk_count]);
    memcpy(world->texts, source->texts, source->text_count * sizeof(char *));
    world->text_count = source->text_count;
    return true;
}

void wg_texts_close(wg_world *world)
{
    for (size_t i = 0; world->text_index && i < world->text_index->chunk_count; i++)
        wg_share_release(world->text_index->chunks[i]);
}

static bool add_chunk(wg_context *context, wg_world *world, size_t least)
{
    wg_text_index *index = world->text_index;
    size_t grown = WG_CLAMP(2 * index->chunk_size, FIRST_CHUNK_BYTES, LARGEST_CHUNK_BYTES);
    char **chunks = wg_pool_resize(context, &world->pool, index->chunks, index->chunk_count + 1,
                                   sizeof *chunks);
    if (!chunks)
        return false;
    index->chunks = chunks;
    char *chunk = wg_share_new(context, WG_MAX(grown, least), 1);
    if (!chunk)
        return false;
    index->chunk = chunks[index->chunk_count++] = chunk;
    index->chunk_left = index->chunk_size = WG_MAX(grown, least);
    return true;
}

static const char *store(wg_context *context, wg_world *world, const char *text, size_t size)
{
    wg_text_index *index = world->text_index;
    if (size > index->chunk_left && !add_chunk(context, world, size))
        return NULL;
    const char *copy = memcpy(index->chunk, text, size);
    index->chunk += size;
    index->chunk_left -= size;
    return copy;
}

/* There must be room for one more string. */
static bool intern(wg_context *context, wg_world *world, const char *text, uint32_t hash,
                   wg_str *string)
{
    slot *found = slot_for(world, text, hash);
    if (!found->string && *text) {
        size_t length = strlen(text);
        if (length > WG_MAX_TEXT)
            return wg_fail(context, "a string is longer than %d bytes", WG_MAX_TEXT);
        if (!wg_is_utf8(text, length))
            return wg_fail(context, "a string is not UTF-8 text");
        world->texts[world->text_count] = store(context, world, text, length + 1);
        if (!world->texts[world->text_count])
            return false;
        *found = (slot){hash, (wg_str)world->text_count++};
    }
    *string = found->string;
    return true;
}

bool wg_intern_all(wg_context *context, wg_world *world, const char *const *texts, size_t count,
                   wg_str *strings)
{
    if (!wg_texts_reserve(context, world, count))
        return false;
    const wg_text_index *index = world->text_index;
    for (size_t first = 0; first < count; first += LOOK_AHEAD) {
        size_t end = WG_MIN(first + LOOK_AHEAD, count);
        for (size_t i = first; i < end; i++) {
            strings[i] = hash_of(texts[i]);
            __builtin_prefetch(&index->slots[strings[i] & (index->slot_count - 1)]);
        }
        for (size_t i = first; i < end; i++)
            if (!intern(context, world, texts[i], strings[i], &strings[i]))
                return false;
    }
    return true;
}

wg_str wg_intern(wg_context *context, wg_world *world, const char *text)
{
    wg_str string = 0;
    return wg_intern_all(context, world, &text, 1, &string) ? string : 0;
}

wg_str wg_find_text(const wg_world *world, const char *text)
{
    wg_str string = slot_for(world, text, hash_of(text))->string;
    return string || !*text ? string : WG_NONE;
}
