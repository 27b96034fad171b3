#include "base/memory.h"

#include "base/system.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { POLL_FROM_BYTES = 1 << 18, FIRST_CAPACITY = 16 };

/* The header of every allocation. A pool's blocks are listed in order of serial. */
typedef struct wg_block {
    alignas(max_align_t) size_t bytes; /* with the header */
    union {
        struct {
            struct wg_block *older;
            struct wg_block *newer;
            uint64_t serial;
        };
        struct {
            wg_allocator allocator;
            atomic_size_t holders;
        };
    };
} wg_block;

static wg_block *header_of(const void *memory)
{
    return (wg_block *)memory - 1;
}

static bool is_mapped(size_t bytes)
{
    return bytes >= wg_least_mapped_bytes;
}

static void give_back(wg_allocator allocator, wg_block *block)
{
    if (allocator.resize)
        allocator.resize(allocator.user, block, 0);
    else if (is_mapped(block->bytes))
        wg_map_block(block, block->bytes, 0, sizeof *block);
    else
        free(block);
}

static wg_block *obtain_from_system(wg_block *old, size_t bytes)
{
    bool mapped = is_mapped(bytes);
    if (old && is_mapped(old->bytes) == mapped)
        return mapped ? wg_map_block(old, old->bytes, bytes, sizeof *old) : realloc(old, bytes);
    wg_block *block = mapped ? wg_map_block(NULL, 0, bytes, sizeof *old) : calloc(1, bytes);
    if (block && old) {
        memcpy(block, old, WG_MIN(old->bytes, bytes));
        give_back((wg_allocator){0}, old);
    }
    return block;
}

static wg_block *obtain(wg_allocator allocator, wg_block *old, size_t bytes)
{
    wg_block *block = allocator.resize ? allocator.resize(allocator.user, old, bytes)
                                       : obtain_from_system(old, bytes);
    if (!block)
        return NULL;
    if (allocator.resize && !old)
        memset(block, 0, bytes);
    block->bytes = bytes;
    return block;
}

/* A large block is about to be filled, so this is a good time to ask whether to go on. */
static wg_block *resize_block(wg_context *context, wg_allocator allocator, wg_block *old,
                              size_t count, size_t size)
{
    bool fits = !size || count <= (PTRDIFF_MAX - sizeof(wg_block)) / size;
    if (fits && count * size >= POLL_FROM_BYTES && !wg_progress(context, NULL, 0, 0))
        return NULL;
    wg_block *block = fits ? obtain(allocator, old, sizeof(wg_block) + count * size) : NULL;
    if (!block)
        wg_set_error(context, WG_NO_MEMORY,
                     "out of memory, needing %.1f MiB more; try a smaller size or fewer --jobs",
                     (double)count * (double)size / (1 << 20));
    return block;
}

static void *link_in(wg_pool *pool, wg_block *block)
{
    if (block->older)
        block->older->newer = block;
    *(block->newer ? &block->newer->older : &pool->newest) = block;
    return block + 1;
}

static wg_block *link_out(wg_pool *pool, wg_block *block)
{
    if (block->older)
        block->older->newer = block->newer;
    *(block->newer ? &block->newer->older : &pool->newest) = block->older;
    return block;
}

void *wg_pool_alloc(wg_context *context, wg_pool *pool, size_t count, size_t size)
{
    if (!pool->newest)
        pool->allocator = context->host.allocator;
    wg_block *block = resize_block(context, pool->allocator, NULL, count, size);
    if (!block)
        return NULL;
    block->older = pool->newest;
    block->serial = ++pool->serial;
    return link_in(pool, block);
}

void *wg_pool_resize(wg_context *context, wg_pool *pool, void *memory, size_t count, size_t size)
{
    if (!memory)
        return wg_pool_alloc(context, pool, count, size);
    wg_block *block = resize_block(context, pool->allocator, header_of(memory), count, size);
    return block ? link_in(pool, block) : NULL;
}

void wg_pool_release(wg_pool *pool, void *memory)
{
    if (memory)
        give_back(pool->allocator, link_out(pool, header_of(memory)));
}

static void release_after(wg_pool *pool, uint64_t serial)
{
    wg_block *block = pool->newest;
    while (block && block->serial > serial) {
        wg_block *older = block->older;
        give_back(pool->allocator, block);
        block = older;
    }
    if (block)
        block->newer = NULL;
    pool->newest = block;
}

void wg_pool_clear(wg_pool *pool)
{
    release_after(pool, 0);
}

void *wg_share_from(wg_pool *pool, void *memory)
{
    if (memory) {
        wg_block *block = link_out(pool, header_of(memory));
        block->allocator = pool->allocator;
        atomic_init(&block->holders, 1);
    }
    return memory;
}

void *wg_share_new(wg_context *context, size_t count, size_t size)
{
    wg_pool pool = {0};
    return wg_share_from(&pool, wg_pool_alloc(context, &pool, count, size));
}

void *wg_share_hold(void *memory)
{
    header_of(memory)->holders++;
    return memory;
}

void wg_share_release(void *memory)
{
    if (memory && --header_of(memory)->holders == 0)
        give_back(header_of(memory)->allocator, header_of(memory));
}

bool wg_is_shared(const void *memory)
{
    return header_of(memory)->holders > 1;
}

void *wg_share_own(wg_context *context, void *memory, size_t kept, size_t count, size_t size)
{
    if (!wg_is_shared(memory)) {
        wg_block *block = header_of(memory);
        block = resize_block(context, block->allocator, block, count, size);
        return block ? block + 1 : NULL;
    }
    void *copy = wg_share_new(context, count, size);
    if (copy) {
        memcpy(copy, memory, kept * size);
        wg_share_release(memory);
    }
    return copy;
}

wg_scope wg_scope_open(const wg_context *context)
{
    return context->scratch.serial;
}

void wg_scope_close(wg_context *context, wg_scope scope)
{
    release_after(&context->scratch, scope);
}

bool wg_array_grow(wg_context *context, void *items, size_t *capacity, size_t wanted, size_t size)
{
    size_t grown = WG_MAX(wanted, WG_MAX(*capacity * 2, (size_t)FIRST_CAPACITY));
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = wg_pool_resize(context, &context->scratch, memory, grown, size);
    if (!memory)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}
