/* A world's strings: stored once each in chunks that never move, and found through an
 * open-addressed table whose slots hold part of the hash, so that a miss reads no string. */
#include "world/texts.h"

#include "base/random.h"
#include "base/source.h"
#include "world/parts.h"

#include <string.h>

enum { FIRST_SLOTS = 64, FIRST_CHUNK_BYTES = 1024, LARGEST_CHUNK_BYTES = 4 << 20 };
enum { LOOK_AHEAD = 24 /* slots fetched early */, KEYS_AT_ONCE = 256 };

typedef struct slot {
    uint32_t hash;
    wg_str string; /* 0, the empty string, marks a free slot */
} slot;

/* The slots, the lengths and the world's `texts` are blocks of no pool, so that they can change
 * hands. */
typedef struct wg_text_index {
    slot *slots;
    size_t slot_count; /* a power of two; the world has room for half as many strings */
    uint16_t *lengths; /* by wg_str */
    char **chunks;     /* shared blocks */
    size_t chunk_count;
    char *chunk;
    size_t chunk_left, chunk_size;
} wg_text_index;

static uint64_t eight_at(const char *text)
{
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

/* Eight bytes at a time, of which the last may overlap those before. */
wg_text_key wg_key_of_text(const char *text, size_t length)
{
    uint64_t hash = length;
    for (size_t at = 0; length < 8 && at < length; at++)
        hash = hash << 8 | (uint8_t)text[at];
    for (size_t at = 0; length >= 8 && at < length; at += 8) {
        hash = (hash ^ eight_at(text + WG_MIN(at, length - 8))) * WG_GOLDEN_STEP;
        hash ^= hash >> 32;
    }
    return (wg_text_key){text, (uint32_t)length, (uint32_t)wg_mix(hash)};
}

static inline slot *slot_for(const wg_world *world, wg_text_key key)
{
    const wg_text_index *index = world->text_index;
    for (size_t place = key.hash;; place++) {
        slot *found = &index->slots[place & (index->slot_count - 1)];
        if (!found->string ||
            (found->hash == key.hash && strcmp(world->texts[found->string], key.text) == 0))
            return found;
    }
}

static void *grow_block(wg_context *context, void *block, size_t kept, size_t count, size_t size)
{
    return block ? wg_share_own(context, block, kept, count, size)
                 : wg_share_new(context, count, size);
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
        grow_block(context, world->texts, world->text_count, count / 2, sizeof *texts);
    if (!texts)
        return false;
    world->texts = texts;
    uint16_t *lengths =
        grow_block(context, index->lengths, world->text_count, count / 2, sizeof *lengths);
    if (!lengths)
        return false;
    index->lengths = lengths;
    slot *slots = wg_share_new(context, count, sizeof *slots);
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
    wg_share_release(index->slots);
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
    index->slots = wg_share_new(context, from->slot_count, sizeof(slot));
    index->slot_count = from->slot_count;
    index->chunks = wg_parts_copy(context, world, from->chunks, from->chunk_count, sizeof(char *));
    world->texts = wg_share_new(context, from->slot_count / 2, sizeof(char *));
    index->lengths = wg_share_new(context, from->slot_count / 2, sizeof(uint16_t));
    if (!index->slots || !index->chunks || !world->texts || !index->lengths)
        return false;
    for (; index->chunk_count < from->chunk_count; index->chunk_count++)
        wg_share_hold(index->chunks[index->chunk_count]);
    memcpy(index->slots, from->slots, from->slot_count * sizeof(slot));
    memcpy(world->texts, source->texts, source->text_count * sizeof(char *));
    memcpy(index->lengths, from->lengths, source->text_count * sizeof(uint16_t));
    world->text_count = source->text_count;
    return true;
}

void wg_texts_close(wg_world *world)
{
    const wg_text_index *index = world->text_index;
    if (!index)
        return;
    for (size_t i = 0; i < index->chunk_count; i++)
        wg_share_release(index->chunks[i]);
    wg_share_release(index->slots);
    wg_share_release(index->lengths);
    wg_share_release(world->texts);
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

bool wg_intern_keys(wg_context *context, wg_world *world, const wg_text_key *keys, size_t count,
                    wg_str *strings)
{
    if (!wg_texts_reserve(context, world, count))
        return false;
    const wg_text_index *index = world->text_index;
    for (size_t i = 0, ahead = 0; i < count; i++) {
        for (; ahead < WG_MIN(i + LOOK_AHEAD, count); ahead++)
            __builtin_prefetch(&index->slots[keys[ahead].hash & (index->slot_count - 1)]);
        slot *found = slot_for(world, keys[i]);
        if (!found->string && keys[i].length) {
            const char *copy = store(context, world, keys[i].text, keys[i].length + (size_t)1);
            if (!copy)
                return false;
            world->texts[world->text_count] = copy;
            index->lengths[world->text_count] = (uint16_t)keys[i].length;
            *found = (slot){keys[i].hash, (wg_str)world->text_count++};
        }
        strings[i] = found->string;
    }
    return true;
}

bool wg_intern_all(wg_context *context, wg_world *world, const char *const *texts, size_t count,
                   wg_str *strings)
{
    if (!wg_texts_reserve(context, world, count))
        return false;
    for (size_t first = 0; first < count; first += KEYS_AT_ONCE) {
        wg_text_key keys[KEYS_AT_ONCE];
        size_t batch = WG_MIN((size_t)KEYS_AT_ONCE, count - first);
        for (size_t i = 0; i < batch; i++) {
            size_t length = strlen(texts[first + i]);
            if (length > WG_MAX_TEXT)
                return wg_fail(context, "a string is longer than %d bytes", WG_MAX_TEXT);
            if (!wg_is_utf8(texts[first + i], length))
                return wg_fail(context, "a string is not UTF-8 text");
            keys[i] = wg_key_of_text(texts[first + i], length);
        }
        if (!wg_intern_keys(context, world, keys, batch, strings + first) ||
            !wg_keep_going(context, first + KEYS_AT_ONCE - 1))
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
    wg_str string = slot_for(world, wg_key_of_text(text, strlen(text)))->string;
    return string || !*text ? string : WG_NONE;
}

static wg_text_key key_at(const wg_world *world, wg_str string)
{
    return wg_key_of_text(world->texts[string], world->text_index->lengths[string]);
}

static void swap_numbers(wg_world *world, wg_str one, wg_str other)
{
    wg_text_key first = key_at(world, one), second = key_at(world, other);
    slot *first_slot = slot_for(world, first), *second_slot = slot_for(world, second);
    first_slot->string = other;
    second_slot->string = one;
    world->texts[one] = second.text;
    world->texts[other] = first.text;
    world->text_index->lengths[one] = (uint16_t)second.length;
    world->text_index->lengths[other] = (uint16_t)first.length;
}

/* The few go to the many, and then the two worlds trade indexes. */
bool wg_texts_absorb(wg_context *context, wg_world *world, wg_world *donor,
                     void (*swapped)(void *user, wg_str one, wg_str other), void *user)
{
    for (wg_str string = 1, there; string < world->text_count; string++) {
        wg_text_key key = key_at(world, string);
        if (!wg_intern_keys(context, donor, &key, 1, &there) || !wg_keep_going(context, string))
            return false;
        swap_numbers(donor, string, there);
        swapped(user, string, there);
    }
    wg_text_index *own = world->text_index, *theirs = donor->text_index, kept = *own;
    char **chunks = wg_pool_resize(context, &world->pool, own->chunks,
                                   own->chunk_count + theirs->chunk_count, sizeof *chunks);
    if (!chunks)
        return false;
    own->chunks = chunks;
    for (size_t i = 0; i < theirs->chunk_count; i++)
        chunks[own->chunk_count++] = wg_share_hold(theirs->chunks[i]);
    own->slots = theirs->slots;
    own->slot_count = theirs->slot_count;
    own->lengths = theirs->lengths;
    theirs->slots = kept.slots;
    theirs->lengths = kept.lengths;
    const char **texts = world->texts;
    world->texts = donor->texts;
    world->text_count = donor->text_count;
    donor->texts = texts;
    return true;
}

const uint16_t *wg_text_lengths(const wg_world *world)
{
    return world->text_index->lengths;
}
