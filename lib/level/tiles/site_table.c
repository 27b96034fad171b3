#include "level/tiles/site_table.h"

#include "base/csv.h"
#include "base/memory.h"
#include "base/shelf.h"

#include <string.h>

enum { MOST_AT_A_MARK = 1000000 };
enum { SITE, SLOT, WHAT, DIFFICULTY, WEIGHT, COUNT, COLUMNS };
static const char *const column_names[COLUMNS] = {"site",       "slot",   "what",
                                                  "difficulty", "weight", "count"};

static bool is_blank(const char *cell)
{
    return !cell[0] || !strcmp(cell, "-") || !strcmp(cell, "*");
}

/* N, A..B or A-B. If `open`, either end may be left out. */
static bool parse_range(char *text, bool open, wg_range limits, wg_range *range)
{
    char *dots = strstr(text, ".."), *gap = dots ? dots : strchr(text + 1, '-');
    const char *high = gap ? wg_trim(gap + (dots ? 2 : 1)) : text;
    if (gap)
        *gap = 0;
    const char *low = wg_trim(text);
    *range = limits;
    return ((open && !low[0]) || wg_parse_int(low, limits.low, limits.high, &range->low)) &&
           ((open && !high[0]) || wg_parse_int(high, range->low, limits.high, &range->high));
}

static bool read_range(wg_context *context, const wg_csv *csv, size_t row, const int *places,
                       int column, wg_range limits, wg_range *range)
{
    const char *cell = wg_csv_cell(csv, row, places[column]);
    if (is_blank(cell))
        return true;
    char *text = wg_copy_text(context, cell);
    return text &&
           (parse_range(text, limits.high == INT32_MAX, limits, range) ||
            wg_fail_at(context, &csv->source, csv->line[row],
                       "%s is '%.40s'; write a whole number from %d, or a range such as 2..5",
                       column_names[column], cell, limits.low));
}

static bool read_weight(wg_context *context, const wg_csv *csv, size_t row, int column,
                        double *weight)
{
    wg_fix value;
    if (is_blank(wg_csv_cell(csv, row, column)))
        return true;
    if (!wg_csv_fix(context, csv, row, column, &value))
        return false;
    *weight = wg_fix_to_double(value);
    return value >= 0 ||
           wg_fail_at(context, &csv->source, csv->line[row], "a weight cannot be below 0");
}

wg_site_row wg_plain_site_row(const char *site, const char *slot, const char *what)
{
    return (wg_site_row){site, slot, what, {0, INT32_MAX}, {1, 1}, 1};
}

static bool read_row(wg_context *context, const wg_csv *csv, size_t row, const int *places,
                     wg_site_row *read)
{
    *read =
        wg_plain_site_row(wg_csv_cell(csv, row, places[SITE]), wg_csv_cell(csv, row, places[SLOT]),
                          wg_csv_cell(csv, row, places[WHAT]));
    if (!read->site[0] || !read->slot[0] || !read->what[0])
        return wg_fail_at(context, &csv->source, csv->line[row],
                          "the row needs a site, a slot and what fills it");
    return read_range(context, csv, row, places, DIFFICULTY, (wg_range){0, INT32_MAX},
                      &read->difficulty) &&
           read_range(context, csv, row, places, COUNT, (wg_range){1, MOST_AT_A_MARK},
                      &read->count) &&
           read_weight(context, csv, row, places[WEIGHT], &read->weight);
}

static const void *read_table(wg_context *context, const wg_source *source)
{
    wg_site_table *table = WG_NEW(context, wg_site_table, 1);
    wg_csv csv;
    if (!table ||
        !wg_csv_read(context, source, "site slot what [difficulty] [weight] [count]", &csv))
        return NULL;
    int places[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        places[i] = wg_csv_column(&csv, column_names[i]);
    *table = (wg_site_table){source->name, WG_NEW(context, wg_site_row, csv.rows), csv.rows};
    for (size_t row = 0; table->rows && row < csv.rows; row++)
        if (!read_row(context, &csv, row, places, &table->rows[row]))
            return NULL;
    return table->rows ? table : NULL;
}

bool wg_site_table_read(wg_context *context, const wg_source *source, wg_site_table *table)
{
    wg_source chosen = source->bytes ? *source : wg_shared("sites", "fantasy");
    const wg_site_table *read = wg_read_once(context, "sites", &chosen, read_table);
    if (read)
        *table = *read;
    return read != NULL;
}
