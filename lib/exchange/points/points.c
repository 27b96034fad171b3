#include "exchange/points/points.h"

#include "base/csv.h"
#include "base/random.h"
#include "base/sort.h"
#include "world/journey.h"
#include "world/overworld.h"

#include <stdio.h>

#define LONGITUDE "lon|long|lng|longitude"
#define LATITUDE "lat|latitude"
#define HALF_TURN (180 * WG_FIX_ONE)
#define POLE (90 * WG_FIX_ONE)

enum { MARGIN_SHARE = 25 }; /* the plane reaches this part of the points' extent beyond them */

typedef struct import {
    wg_context *context;
    wg_csv csv;
    wg_table *nodes;
    int x, y, id, env; /* columns of the file, or -1 */
    bool round;
} import;

static bool choose_columns(import *job, bool on_planet)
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
        return wg_fail(job->context, "%s: there are %zu points; give from 1 to %d",
                       csv->source.name, csv->rows, WG_MAX_NODES);
    return true;
}

/* A spreadsheet's last row of sums would pass for a point far from the rest. */
static bool refuse_totals(const import *job)
{
    static const char *const words[] = {"total", "totals", "total:", "grand total", "sum", NULL};
    const wg_csv *csv = &job->csv;
    const char *first = wg_csv_cell(csv, csv->rows - 1, 0);
    return wg_find_word(words, first) < 0 ||
           wg_fail_at(job->context, &csv->source, csv->line[csv->rows - 1],
                      "'%s' looks like a row of sums; delete it, or move it up if it is a point",
                      first);
}

static bool read_positions(const import *job)
{
    const wg_csv *csv = &job->csv;
    wg_fix *x = wg_cells(job->nodes, "x", WG_FIX), *y = wg_cells(job->nodes, "y", WG_FIX);
    for (size_t row = 0; row < csv->rows; row++) {
        if (!wg_csv_fix(job->context, csv, row, job->x, &x[row]) ||
            !wg_csv_fix(job->context, csv, row, job->y, &y[row]))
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
static void read_ids(import *job)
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

static bool read_strings(const import *job, int column, const char *name)
{
    wg_str *cells = wg_column_new(job->context, job->nodes, name, WG_STR);
    for (size_t row = 0; cells && row < job->csv.rows; row++) {
        cells[row] =
            wg_intern(job->context, job->nodes->world, wg_csv_cell(&job->csv, row, column));
        if (wg_failed(job->context)) {
            wg_prefix_error(job->context, "%s:%zu", job->csv.source.name, job->csv.line[row]);
            return false;
        }
    }
    return cells != NULL;
}

/* "North" and "north" are one environment, spelled as it first appears. */
static bool read_environments(const import *job)
{
    if (!read_strings(job, job->env, "env"))
        return false;
    wg_str *cells = wg_cells(job->nodes, "env", WG_STR);
    wg_map spelling = {0};
    for (size_t row = 0; row < job->csv.rows; row++) {
        wg_digest digest = {0};
        for (const char *at = wg_text(job->nodes->world, cells[row]); *at; at++)
            wg_digest_add(&digest, &(char){wg_lower(*at)}, 1);
        wg_str first = wg_map_get(&spelling, wg_digest_value(&digest));
        if (first != WG_NONE)
            cells[row] = first;
        else if (!wg_map_put(job->context, &spelling, wg_digest_value(&digest), cells[row]))
            return false;
    }
    return true;
}

/* Whether the cell is a number that loses nothing as one, as a postcode's leading zero would. */
static bool read_plain_number(const import *job, size_t row, int column, wg_fix *value)
{
    const char *cell = wg_csv_cell(&job->csv, row, column);
    const char *digits = cell + (*cell == '-'), *point = digits + strspn(digits, "0123456789");
    bool plain = point > digits && (*digits != '0' || point == digits + 1) &&
                 strlen(point) <= sizeof "000000" && !strpbrk(point, "eE");
    wg_context trial = {0};
    return plain && wg_csv_fix(&trial, &job->csv, row, column, value);
}

static bool read_other_column(const import *job, int column, const char *name)
{
    size_t rows = job->csv.rows, row = 0;
    bool whole = true;
    wg_fix *values = WG_NEW(job->context, wg_fix, rows);
    if (!values)
        return false;
    for (; row < rows && read_plain_number(job, row, column, &values[row]); row++)
        whole &= values[row] % WG_FIX_ONE == 0;
    if (row < rows || strcmp(name, "name") == 0)
        return read_strings(job, column, name);
    void *cells = wg_column_new(job->context, job->nodes, name, whole ? WG_I32 : WG_FIX);
    for (row = 0; cells && row < rows; row++)
        if (whole)
            ((int32_t *)cells)[row] = (int32_t)(values[row] / WG_FIX_ONE);
        else
            ((wg_fix *)cells)[row] = values[row];
    return cells != NULL;
}

static bool is_taken(const import *job, const char *name)
{
    char entry[2 * WG_NAME_SIZE];
    snprintf(entry, sizeof entry, "column:node.%s ", name);
    return wg_column_find(job->nodes, name) ||
           strstr(WG_JOURNEY_PRODUCTS " " WG_PLACES_PRODUCTS " ", entry);
}

/* The heading as a name of the stream, which no stage will write over. */
static const char *column_name(const import *job, int column)
{
    enum { LONGEST = WG_NAME_SIZE - sizeof "input..1000" };
    char plain[WG_NAME_SIZE] = "";
    size_t length = 0;
    for (const char *at = job->csv.header[column]; *at && length < LONGEST; at++) {
        char small = wg_lower(*at);
        if (strchr("abcdefghijklmnopqrstuvwxyz0123456789_.-", small))
            plain[length++] = small;
        else if (length > 0 && plain[length - 1] != '_')
            plain[length++] = '_';
    }
    if (length > 0 && plain[length - 1] == '_')
        plain[length - 1] = '\0';
    if (wg_is_name(plain) && !is_taken(job, plain))
        return wg_copy_text(job->context, plain);
    const char *name = wg_format_text(job->context, "input.%s", plain);
    if (name && (!*plain || is_taken(job, name)))
        name = wg_format_text(job->context, "%s%s%d", name, *plain ? "." : "", column + 1);
    if (name && *job->csv.header[column])
        wg_warn(job->context, "the column '%.60s' is kept as %s", job->csv.header[column], name);
    return name;
}

static bool is_blank_column(const wg_csv *csv, int column)
{
    for (size_t row = 0; row < csv->rows; row++)
        if (*wg_csv_cell(csv, row, column))
            return false;
    return !*csv->header[column];
}

static bool read_other_columns(const import *job)
{
    for (int column = 0; column < (int)job->csv.columns; column++) {
        if (column == job->x || column == job->y || column == job->id || column == job->env ||
            is_blank_column(&job->csv, column))
            continue;
        wg_scope scope = wg_scope_open(job->context);
        const char *name = column_name(job, column);
        if (!name || !read_other_column(job, column, name))
            return false;
        wg_scope_close(job->context, scope);
    }
    return true;
}

/* One spelling for each place on the globe. */
static wg_fix distinct_x(const import *job, wg_fix x, wg_fix y)
{
    if (job->round && (y == POLE || y == -POLE))
        return 0;
    return job->round && x == HALF_TURN ? -HALF_TURN : x;
}

/* Sets `first_of` to the first row at each row's position. */
static bool find_coincident(const import *job, uint32_t *first_of)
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

static bool merge_coincident(const import *job)
{
    const wg_csv *csv = &job->csv;
    const uint32_t *ids = wg_cells(job->nodes, "id", WG_U32);
    uint32_t *first_of = WG_NEW(job->context, uint32_t, csv->rows);
    uint32_t *kept = WG_NEW(job->context, uint32_t, csv->rows);
    if (!first_of || !kept || !find_coincident(job, first_of))
        return false;
    wg_map row_of_id = {0};
    size_t count = 0, example = 0;
    for (size_t row = 0; row < csv->rows; row++) {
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

static bool bound_plane(const import *job)
{
    wg_fix x, y, width, height;
    extent_of(job->nodes, "x", &x, &width);
    extent_of(job->nodes, "y", &y, &height);
    wg_fix extent = WG_MAX(width, height), room = WG_FIX_LIMIT - 1;
    if (extent > room)
        return wg_fail(job->context, "%s: the points span a billion units or more; scale them down",
                       job->csv.source.name);
    wg_fix margin = extent ? extent / MARGIN_SHARE + (extent < MARGIN_SHARE) : WG_FIX_ONE;
    margin = WG_MIN(margin, WG_MIN((room - extent) / 2, room + WG_MIN(x, y)));
    job->nodes->world->space =
        wg_plane_space(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
    return true;
}

bool wg_import_points(wg_context *context, const wg_source *source, wg_world *world)
{
import job = {.context = context };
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
    if (!read_environments(&job) || !read_other_columns(&job) || !merge_coincident(&job))
        return false;
    if (job.round && !on_planet)
        world->space.kind = WG_SPHERE;
    return job.round || bound_plane(&job);
}
