/* Puts something worth the trip on each island, from the stock that the level carries. */
#include "level/coast/steps.h"

#include "base/random.h"
#include "base/sets.h"

enum { GUARDED = 60 /* percent of islands */, PRIZE_PITCH = 9 /* tiles */ };

typedef struct giver {
    wg_context *context;
    const wg_coast *coast;
    wg_table *marks;
    const wg_table *stock;
    wg_map taken; /* the tiles of the marks given */
    uint32_t team, difficulty;
    double calm;
} giver;

static bool is_near_any(const giver *job, const wg_table *table, size_t rows, int x, int y)
{
    const int32_t *xs = wg_cells(table, "x", WG_I32), *ys = wg_cells(table, "y", WG_I32);
    for (size_t i = 0; xs && ys && i < rows; i++)
        if ((xs[i] - x) * (xs[i] - x) + (ys[i] - y) * (ys[i] - y) < job->calm * job->calm)
            return true;
    return false;
}

/* The start is the first mark. */
static bool is_calm(const giver *job, int x, int y)
{
    const wg_table *exits = wg_table_find(job->coast->world, "exit");
    return is_near_any(job, job->marks, 1, x, y) ||
           (exits && is_near_any(job, exits, exits->rows, x, y));
}

/* WG_NONE if there is none for the slot. */
static uint32_t draw_stock(const giver *job, const char *slot, wg_random *random)
{
    const wg_str *slots = wg_cells(job->stock, "slot", WG_STR);
    wg_str wanted = wg_find_text(job->coast->world, slot);
    uint32_t drawn = WG_NONE;
    for (uint32_t row = 0, seen = 0; row < job->stock->rows; row++)
        if (slots[row] == wanted && !wg_random_below(random, ++seen))
            drawn = row;
    return drawn;
}

static void set_number(wg_table *table, const char *column, uint32_t value)
{
    uint32_t *cells = wg_cells(table, column, WG_U32);
    if (cells)
        cells[table->rows - 1] = value;
}

static bool give(giver *job, const char *slot, int x, int y, wg_random *random)
{
    const wg_tilemap *map = &job->coast->map;
    size_t cell = (size_t)y * (size_t)map->width + (size_t)x;
    uint32_t drawn = draw_stock(job, slot, random);
    if (drawn == WG_NONE || x < 0 || y < 0 || x >= map->width || y >= map->height ||
        job->coast->fresh[cell] != WG_NEW_CLEARING || wg_map_get(&job->taken, cell) != WG_NONE ||
        (wg_is_foe(slot) && is_calm(job, x, y)))
        return true;
    wg_table *marks = job->marks;
    size_t row = marks->rows;
    if (!wg_map_put(job->context, &job->taken, cell, 0) ||
        !wg_table_resize(job->context, marks, row + 1))
        return false;
    ((int32_t *)wg_cells(marks, "x", WG_I32))[row] = x;
    ((int32_t *)wg_cells(marks, "y", WG_I32))[row] = y;
    ((wg_str *)wg_cells(marks, "slot", WG_STR))[row] =
        ((wg_str *)wg_cells(job->stock, "slot", WG_STR))[drawn];
    ((wg_str *)wg_cells(marks, "what", WG_STR))[row] =
        ((wg_str *)wg_cells(job->stock, "what", WG_STR))[drawn];
    set_number(marks, "count", ((uint32_t *)wg_cells(job->stock, "count", WG_U32))[drawn]);
    set_number(marks, "team", job->team);
    set_number(marks, "difficulty", job->difficulty);
    uint8_t *progress = wg_cells(marks, "progress", WG_U8);
    if (progress)
        progress[row] = 100;
    return true;
}

static bool has_columns(const giver *job)
{
    return wg_cells(job->stock, "slot", WG_STR) && wg_cells(job->stock, "what", WG_STR) &&
           wg_cells(job->stock, "count", WG_U32) && wg_cells(job->marks, "x", WG_I32) &&
           wg_cells(job->marks, "y", WG_I32) && wg_cells(job->marks, "slot", WG_STR) &&
           wg_cells(job->marks, "what", WG_STR) && job->marks->rows;
}

static uint32_t greatest(const wg_table *table, const char *column)
{
    const uint32_t *cells = wg_cells(table, column, WG_U32);
    uint32_t most = 0;
    for (size_t row = 0; cells && row < table->rows; row++)
        most = WG_MAX(most, cells[row]);
    return most;
}

/* Points that crowd together make one island, which needs one prize. */
static bool is_crowded(const wg_coast *coast, size_t point)
{
    int width = coast->map.width, cell = (int)coast->points.items[point];
    for (size_t i = 0; i < point; i++) {
        int other = (int)coast->points.items[i];
        int across = cell % width - other % width, down = cell / width - other / width;
        if (across * across + down * down < PRIZE_PITCH * PRIZE_PITCH)
            return true;
    }
    return false;
}

bool wg_coast_give_prizes(wg_context *context, wg_coast *coast)
{
    giver job = {context, coast, wg_table_find(coast->world, "mark"),
                 wg_table_find(coast->world, "stock")};
    if (!coast->fresh || !has_columns(&job))
        return true;
    job.team = greatest(job.marks, "team");
    job.difficulty = greatest(job.marks, "difficulty");
    if (!wg_get_number(context, coast->world, WG_PROMISE_ENTRANCE, 0, WG_MAX_GRID, &job.calm))
        return false;
    for (size_t i = 0; i < coast->points.count; i++) {
        if (is_crowded(coast, i))
            continue;
        uint32_t cell = coast->points.items[i];
        int x = (int)cell % coast->map.width, y = (int)cell / coast->map.width;
        wg_random random = wg_random_from(wg_seed_item(wg_seed_name(coast->seed, "prizes"), cell));
        bool guarded = wg_random_chance(&random, GUARDED);
        int corner = wg_random_between(&random, 0, 3);
        job.team++;
        if (!give(&job, WG_SLOT_TREASURE, x, y, &random) ||
            (guarded &&
             !give(&job, WG_SLOT_MONSTER, x + corner % 2 * 2 - 1, y + corner / 2 * 2 - 1, &random)))
            return false;
    }
    return true;
}
