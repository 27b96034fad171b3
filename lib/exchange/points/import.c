/* Nodes from a spreadsheet of points: on a plane or a sphere of their own, or on a planet in place
 * of any network that it has. */
#include "base/random.h"
#include "base/sort.h"
#include "exchange/points/columns.h"
#include "world/definition.h"
#include "world/journey.h"
#include "world/overworld.h"

#include <string.h>

#define LONGITUDE "lon|long|lng|longitude"
#define LATITUDE "lat|latitude"
#define HALF_TURN (180 * WG_FIX_ONE)
#define POLE (90 * WG_FIX_ONE)

enum { MARGIN_SHARE = 25 }; /* the plane reaches this part of the points' extent beyond them */

typedef struct points_params {
    wg_source file;
} points_params;

static bool choose_columns(wg_points_job *job, bool on_planet)
{
    const wg_csv *csv = &job->csv;
    int longitude = wg_csv_column(csv, LONGITUDE), latitude = wg_csv_column(csv, LATITUDE);
    bool geographic = longitude >= 0 && latitude >= 0;
    job->round = geographic || on_planet;
    job->x = geographic ? longitude : wg_csv_column(csv, "x");
    job->y = geographic ? latitude : wg_csv_column(csv, "y");
    job->id = wg_csv_column(csv, "id");
    job->env = wg_csv_column(csv, "env|environment");
    if (job->x < 0 || job->y < 0)
        return wg_fail(job->context, "%s: the header needs x and y, or lon and lat",
                       csv->source.name);
    if (csv->rows == 0 || csv->rows > WG_MAX_NODES)
        wg_set_error(job->context, csv->rows ? WG_LIMIT : WG_BAD_INPUT,
                     "%s: there are %zu points; give from 1 to %d", csv->source.name, csv->rows,
                     WG_MAX_NODES);
    return !wg_failed(job->context);
}

/* A spreadsheet's last row of sums would pass for a point far from the rest. */
static bool refuse_totals(const wg_points_job *job)
{
    static const char *const words[] = {"total", "totals", "total:", "grand total", "sum", NULL};
    const wg_csv *csv = &job->csv;
    const char *first = wg_csv_cell(csv, csv->rows - 1, 0);
    return wg_find_word(words, first) < 0 ||
           wg_fail_at(job->context, &csv->source, csv->line[csv->rows - 1],
                      "'%s' looks like a row of sums; delete it, or move it up if it is a point",
                      first);
}

static bool read_number(const wg_points_job *job, size_t row, int column, wg_fix *value)
{
    return (job->round ? wg_csv_small_fix : wg_csv_fix)(job->context, &job->csv, row, column,
                                                        value);
}

static bool read_positions(const wg_points_job *job)
{
    const wg_csv *csv = &job->csv;
    wg_fix *x = wg_cells(job->nodes, "x", WG_FIX), *y = wg_cells(job->nodes, "y", WG_FIX);
    for (size_t row = 0; row < csv->rows; row++) {
        if (!wg_keep_going(job->context, row) || !read_number(job, row, job->x, &x[row]) ||
            !read_number(job, row, job->y, &y[row]))
            return false;
        if (!job->round)
            continue;
        if (x[row] < -HALF_TURN || x[row] > 2 * HALF_TURN || y[row] < -POLE || y[row] > POLE)
            return wg_fail_at(job->context, &csv->source, csv->line[row],
                              "this point is off the globe: longitudes run from -180 to 360, and "
                              "latitudes from -90 to 90; are the columns swapped?");
        x[row] -= x[row] > HALF_TURN ? 2 * HALF_TURN : 0;
    }
    return true;
}

/* Ids that are not whole numbers are kept as an ordinary column, and the rows are numbered. */
static void read_ids(wg_points_job *job)
{
    uint32_t *ids = wg_cells(job->nodes, "id", WG_U32);
    for (size_t row = 0; job->id >= 0 && row < job->csv.rows; row++) {
        wg_fix value = 0;
        int64_t whole = 0;
        const char *cell = wg_csv_cell(&job->csv, row, job->id);
        if (wg_parse_integer(cell, 0, WG_NONE - 1, &whole))
            ids[row] = (uint32_t)whole;
        else if (wg_parse_fix(cell, &value) && value >= 0 && value % WG_FIX_ONE == 0)
            ids[row] = (uint32_t)(value / WG_FIX_ONE);
        else
            job->id = -1;
    }
    for (size_t row = 0; job->id < 0 && row < job->csv.rows; row++)
        ids[row] = (uint32_t)row;
}

/* One spelling for each place on the globe. */
static wg_fix distinct_x(const wg_points_job *job, wg_fix x, wg_fix y)
{
    if (job->round && (y == POLE || y == -POLE))
        return 0;
    return job->round && x == HALF_TURN ? -HALF_TURN : x;
}

/* Sets `first_of` to the first row at each row's position. */
static bool find_coincident(const wg_points_job *job, uint32_t *first_of)
{
    size_t rows = job->csv.rows;
    const wg_fix *x = wg_cells(job->nodes, "x", WG_FIX), *y = wg_cells(job->nodes, "y", WG_FIX);
    uint64_t *keys = WG_NEW(job->context, uint64_t, rows);
    uint32_t *order = wg_sets_new(job->context, rows);
    if (!keys || !order)
        return false;
    for (size_t i = 0; i < rows; i++)
        keys[i] = (uint64_t)y[i];
    if (!wg_sort(job->context, keys, order, rows))
        return false;
    for (size_t i = 0; i < rows; i++)
        keys[i] = (uint64_t)distinct_x(job, x[order[i]], y[order[i]]);
    if (!wg_sort(job->context, keys, order, rows))
        return false;
    for (size_t i = 0; i < rows; i++) {
        bool same = i > 0 && keys[i] == keys[i - 1] && y[order[i]] == y[order[i - 1]];
        first_of[order[i]] = same ? first_of[order[i - 1]] : order[i];
    }
    return true;
}

static bool says_more(const wg_points_job *job, size_t row, size_t first)
{
    for (int column = 0; column < (int)job->csv.columns; column++) {
        const char *cell = wg_csv_cell(&job->csv, row, column);
        if (column != job->x && column != job->y && column != job->id && *cell &&
            strcmp(cell, wg_csv_cell(&job->csv, first, column)) != 0)
            return true;
    }
    return false;
}

static uint64_t key_of_place(const wg_points_job *job, wg_fix x, wg_fix y)
{
    wg_digest digest = {0};
    wg_digest_add(&digest, (wg_fix[]){distinct_x(job, x, y), y}, 2 * sizeof(wg_fix));
    return wg_digest_value(&digest);
}

/* No two nodes may coincide, yet an inn and its town are two places. So a row that says more than
 * the first at its position moves to the nearest free millionth on its meridian or vertical. */
static bool part_coincident(const wg_points_job *job, uint32_t *first_of)
{
    wg_fix *x = wg_cells(job->nodes, "x", WG_FIX), *y = wg_cells(job->nodes, "y", WG_FIX);
    size_t rows = job->csv.rows, parted = 0;
    for (size_t row = 0; row < rows; row++)
        parted += first_of[row] != row && says_more(job, row, first_of[row]);
    if (parted == 0)
        return true;
    uint32_t *tried = WG_NEW(job->context, uint32_t, rows);
    wg_map taken = {0};
    for (size_t row = 0; tried && row < rows; row++)
        if (!wg_keep_going(job->context, row) ||
            !wg_map_put(job->context, &taken, key_of_place(job, x[row], y[row]), 0))
            return false;
    for (size_t row = 0; tried && row < rows; row++) {
        uint32_t first = first_of[row];
        if (first == row || !says_more(job, row, first))
            continue;
        do {
            if (!wg_keep_going(job->context, tried[first]++))
                return false;
            y[row] = y[first] > 0 ? y[first] - tried[first] : y[first] + tried[first];
        } while (wg_map_get(&taken, key_of_place(job, x[row], y[row])) != WG_NONE);
        first_of[row] = (uint32_t)row;
        if (!wg_map_put(job->context, &taken, key_of_place(job, x[row], y[row]), 0))
            return false;
    }
    return tried != NULL;
}

static bool merge_coincident(const wg_points_job *job)
{
    const wg_csv *csv = &job->csv;
    const uint32_t *ids = wg_cells(job->nodes, "id", WG_U32);
    uint32_t *first_of = WG_NEW(job->context, uint32_t, csv->rows);
    uint32_t *kept = WG_NEW(job->context, uint32_t, csv->rows);
    if (!first_of || !kept || !find_coincident(job, first_of) || !part_coincident(job, first_of))
        return false;
    wg_map row_of_id = {0};
    size_t count = 0, example = 0;
    for (size_t row = 0; row < csv->rows; row++) {
        if (!wg_keep_going(job->context, row))
            return false;
        if (first_of[row] != row) {
            example = example ? example : row;
            continue;
        }
        uint32_t twin = wg_map_get(&row_of_id, ids[row]);
        if (twin != WG_NONE)
            return wg_fail_at(job->context, &csv->source, csv->line[row],
                              "the id %u is on line %zu too; ids must be unique", ids[row],
                              csv->line[twin]);
        if (job->id >= 0 && !wg_map_put(job->context, &row_of_id, ids[row], (uint32_t)row))
            return false;
        kept[count++] = (uint32_t)row;
    }
    if (example)
        wg_warn(job->context,
                "%s:%zu: merged into the coincident point of line %zu (%zu merged in all)",
                csv->source.name, csv->line[example], csv->line[first_of[example]],
                csv->rows - count);
    return wg_table_select(job->context, job->nodes, kept, count);
}

static void extent_of(const wg_table *nodes, const char *name, wg_fix *low, wg_fix *size)
{
    const wg_fix *values = wg_cells(nodes, name, WG_FIX);
    wg_fix high = *low = values[0];
    for (size_t row = 1; row < nodes->rows; row++) {
        *low = WG_MIN(*low, values[row]);
        high = WG_MAX(high, values[row]);
    }
    *size = high - *low;
}

static bool bound_plane(const wg_points_job *job)
{
    wg_fix x, y, width, height;
    extent_of(job->nodes, "x", &x, &width);
    extent_of(job->nodes, "y", &y, &height);
    wg_fix extent = WG_MAX(width, height), room = WG_FIX_LIMIT - 1;
    if (extent > room)
        return wg_fail_limit(job->context,
                             "%s: the points span a billion units or more; scale them down",
                             job->csv.source.name);
    wg_fix margin = extent ? extent / MARGIN_SHARE + (extent < MARGIN_SHARE) : WG_FIX_ONE;
    margin = WG_MIN(margin, WG_MIN((room - extent) / 2, room + WG_MIN(x, y)));
    job->nodes->world->space =
        wg_plane_space(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
    return true;
}

static bool run(wg_context *context, wg_world *world, const void *chosen)
{
    const wg_source *source = &((const points_params *)chosen)->file;
    wg_points_job job = {.context = context};
    bool on_planet = world->space.kind == WG_CUBE;
    if (!wg_csv_read_data(context, source, "x|" LONGITUDE " y|" LATITUDE, &job.csv) ||
        !choose_columns(&job, on_planet))
        return false;
    wg_drop(world, "table:link " WG_NODES_PRODUCTS " " WG_PRUNE_PRODUCTS " " WG_CONNECT_PRODUCTS
                   " " WG_JOURNEY_PRODUCTS " " WG_PLACES_PRODUCTS);
    job.nodes = wg_table_new(context, world, "node", WG_NODE_SCHEMA, job.csv.rows);
    if (!job.nodes || !refuse_totals(&job) || !read_positions(&job))
        return false;
    read_ids(&job);
    if (!wg_points_keep_columns(&job) || !merge_coincident(&job))
        return false;
    if (job.round && !on_planet)
        world->space.kind = WG_SPHERE;
    return job.round || bound_plane(&job);
}

static bool is_cube(const wg_world *world)
{
    return world->space.kind == WG_CUBE;
}

static const wg_option options[] = {
    {WG_OPERAND(FILE, points_params, file), .help = "a CSV of points"}, {0}};

static const wg_product products[] = {{"table:node"}, {0}};

const wg_stage wg_points_import = {
    {"import points", "nodes from a CSV with x and y, or lon and lat",
     "wgen-import points towns.csv | wgen-nodes - | wgen-prune | wgen-connect", options,
     sizeof(points_params)},
    .starts = true,
    .suits = is_cube,
    .needs = "a planet; run wgen-sphere first",
    .products = products,
    .edits = "table:link",
    .extensions = WG_WORDS("csv", "tsv"),
    .run = run};
