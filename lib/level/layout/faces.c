/* Finds the plan's loops, the faces that they close, and which face of each block to leave open. */
#include "level/layout/parts.h"

#include <string.h>

typedef struct visit {
    uint32_t number, low; /* its place in the order, and the least that a loop leads back to */
    uint32_t cursor, left;
    uint32_t hanging; /* parts in the blocks and branches that start from it */
} visit;

typedef struct walker {
    wg_plan_parts *parts;
    visit *visits;
    uint32_t count;
} walker;

static void arrive(walker *job, uint32_t index, uint32_t by)
{
    wg_part *part = &job->parts->part[index];
    job->visits[index] = (visit){job->count + 1, job->count + 1, part->dart, part->degree};
    job->parts->order[job->count++] = index;
    part->parent = by, part->beyond = 1, part->in_loop = false;
}

static void walk_from(walker *job, uint32_t at)
{
    wg_plan_parts *parts = job->parts;
    arrive(job, at, WG_NONE);
    for (;;) {
        visit *here = &job->visits[at];
        const wg_part *part = &parts->part[at];
        if (here->left) {
            uint32_t dart = here->cursor, head = wg_head(parts, dart);
            here->cursor = parts->next[dart], here->left--;
            if (!job->visits[head].number)
                arrive(job, at = head, dart);
            else if ((dart ^ 1) != part->parent)
                here->low = WG_MIN(here->low, job->visits[head].number);
            continue;
        }
        if (part->parent == WG_NONE)
            return;
        at = parts->tail[part->parent];
        visit *above = &job->visits[at];
        above->low = WG_MIN(above->low, here->low);
        above->hanging += here->low >= above->number ? part->beyond : 0;
        parts->part[at].beyond += part->beyond;
    }
}

/* Walks all that is joined to a part from its middle, or from where stairs have fixed it. */
static void walk_component(walker *job, uint32_t any)
{
    const wg_plan_parts *parts = job->parts;
    uint32_t first = job->count, middle = any, pinned = WG_NONE;
    walk_from(job, any);
    for (uint32_t i = first; i < job->count; i++) {
        uint32_t part = parts->order[i];
        middle = 2 * parts->part[part].beyond > job->count - first ? part : middle;
        pinned = wg_is_pinned(parts, part) ? part : pinned;
        job->visits[part].number = 0;
    }
    job->count = first;
    walk_from(job, pinned == WG_NONE ? middle : pinned);
}

static void find_blocks(const walker *job)
{
    wg_plan_parts *parts = job->parts;
    for (uint32_t i = 0; i < parts->count; i++) {
        uint32_t part = parts->order[i], by = parts->part[part].parent;
        if (by == WG_NONE)
            continue;
        uint32_t above = parts->tail[by], low = job->visits[part].low;
        uint32_t block = low > job->visits[above].number ? WG_NONE
                         : low == job->visits[above].number
                             ? part
                             : parts->block[parts->part[above].parent / 2];
        for (uint32_t left = parts->part[part].degree, dart = by ^ 1; left--;
             dart = parts->next[dart])
            if (job->visits[wg_head(parts, dart)].number < job->visits[part].number) {
                parts->block[dart / 2] = block;
                parts->part[part].in_loop |= block != WG_NONE;
                parts->part[wg_head(parts, dart)].in_loop |= block != WG_NONE;
            }
    }
}

/* How much would have to fit inside the face at this dart's tail, were it closed. What the block
 * itself hangs from is laid first, and cannot be inside. */
static uint32_t load_at(const walker *job, uint32_t dart)
{
    enum { PER_PART = 2 }; /* a part of the face's own rim counts 1 */
    const wg_plan_parts *parts = job->parts;
    const wg_part *first = &parts->part[parts->block[dart / 2]];
    uint32_t at = parts->tail[dart];
    if (at != parts->tail[first->parent])
        return 1 + PER_PART * job->visits[at].hanging;
    if (parts->part[at].parent == WG_NONE)
        return 1 + PER_PART * (job->visits[at].hanging - first->beyond);
    return (1 + PER_PART) * parts->count;
}

static uint32_t trace_face(const walker *job, uint32_t first)
{
    wg_plan_parts *parts = job->parts;
    wg_face face = {first};
    uint32_t load = 0;
    for (uint32_t dart = first; parts->face[dart] == WG_NONE; dart = parts->onward[dart]) {
        uint32_t onward = parts->next[dart ^ 1];
        while (parts->block[onward / 2] != parts->block[dart / 2])
            onward = parts->next[onward];
        parts->face[dart] = parts->face_count, parts->onward[dart] = onward;
        face.length++;
        load += load_at(job, dart);
    }
    parts->faces[parts->face_count++] = face;
    return load;
}

static bool find_faces(wg_plan_parts *parts)
{
    typedef struct fullest {
        uint32_t face, load;
    } fullest;
    walker job = {parts, WG_NEW(parts->context, visit, parts->count)};
    fullest *of_block = WG_NEW(parts->context, fullest, parts->count);
    if (!job.visits || !of_block)
        return false;
    for (uint32_t floor = 1; floor <= parts->plan->floors; floor++)
        for (uint32_t part = 0, first = job.count; part < parts->count; part++)
            if (parts->part[part].floor == floor && !job.visits[part].number) {
                parts->is_whole[floor] = job.count == first;
                walk_component(&job, part);
            }
    find_blocks(&job);
    parts->face_count = 0;
    memset(parts->face, UINT8_MAX, 2 * (size_t)parts->link_count * sizeof *parts->face);
    for (uint32_t dart = 0; dart < 2 * parts->link_count; dart++) {
        uint32_t block = parts->block[dart / 2];
        if (block == WG_NONE || parts->face[dart] != WG_NONE)
            continue;
        uint32_t load = trace_face(&job, dart);
        if (load > of_block[block].load)
            of_block[block] = (fullest){parts->face[dart], load};
    }
    for (uint32_t block = 0; block < parts->count; block++)
        if (of_block[block].load)
            parts->faces[of_block[block].face].outer = true;
    return true;
}

bool wg_find_faces(wg_plan_parts *parts)
{
    wg_scope scope = wg_scope_open(parts->context);
    bool found = find_faces(parts);
    wg_scope_close(parts->context, scope);
    return found;
}

static uint32_t roominess(const wg_plan_parts *parts, uint32_t dart)
{
    const wg_face *face = &parts->faces[parts->face[dart]];
    return face->outer ? UINT32_MAX : face->length;
}

/* Lists the block's darts at one part, from the one that has the roomiest face before it. */
static uint32_t list_block(const wg_plan_parts *parts, uint32_t any, uint32_t *ring, bool *listed)
{
    uint32_t best = any, count = 0;
    for (uint32_t dart = parts->onward[any ^ 1]; dart != any; dart = parts->onward[dart ^ 1])
        best = roominess(parts, dart) > roominess(parts, best) ? dart : best;
    for (uint32_t dart = best; !listed[dart]; dart = parts->onward[dart ^ 1])
        listed[ring[count++] = dart] = true;
    return count;
}

/* Blocks that meet at one part may follow each other round it in any order. */
bool wg_hang_outwards(wg_plan_parts *parts)
{
    uint32_t *ring = WG_NEW(parts->context, uint32_t, parts->link_count);
    bool *listed = WG_NEW(parts->context, bool, 2 * (size_t)parts->link_count);
    if (!ring || !listed)
        return false;
    for (const wg_part *part = parts->part; part < parts->part + parts->count; part++) {
        uint32_t count = 0;
        for (uint32_t dart = part->dart; count < part->degree; dart = parts->next[dart])
            if (parts->block[dart / 2] == WG_NONE)
                ring[count++] = dart;
            else if (!listed[dart])
                count += list_block(parts, dart, ring + count, listed);
        for (uint32_t i = 0; i < count; i++)
            parts->next[ring[i]] = ring[(i + 1) % count];
    }
    return true;
}
