/* Cells of the tables whose rows are rules, such as those of biomes and of ground cover. */
#ifndef WG_PLANET_CLIMATE_RULE_TABLE_H
#define WG_PLANET_CLIMATE_RULE_TABLE_H

#include "base/csv.h"

typedef struct wg_rule_row {
    const wg_csv *csv;
    size_t row;
} wg_rule_row;

#define wg_fail_in_rule(context, at, ...)                                                          \
    wg_fail_at(context, &(at).csv->source, (at).csv->line[(at).row], __VA_ARGS__)

/* A copy of the cell; empty for a dash, or if the table has no such column. */
char *wg_rule_cell(wg_context *context, wg_rule_row at, const char *column);
/* LOW..HIGH; an end that is left out is FLT_MAX away. */
bool wg_rule_range(wg_context *context, wg_rule_row at, const char *column, float *low,
                   float *high);
/* The name of the `thing` that the row is for, and its colour, which is grey if it has none. */
bool wg_rule_name(wg_context *context, wg_rule_row at, const char *thing, const char **named,
                  const char **coloured);

#endif
