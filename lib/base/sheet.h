/* Tables as people type them and spreadsheets save them: users' CSV, and the tables in share/.
 *
 * Cells are parted by commas, semicolons, tabs or else blanks, and may be quoted. The header is
 * the first line that names the wanted columns, in any case. Lines above it, empty rows and
 * lines that start with "# " are passed over. Cells are trimmed, and missing ones are empty. */
#ifndef WG_BASE_SHEET_H
#define WG_BASE_SHEET_H

#include "base/number.h"
#include "base/source.h"

typedef struct wg_sheet {
    wg_source source;
    size_t columns, rows;
    const char **header; /* as typed */
    const char **cells;  /* row by row */
    size_t *line;        /* of each row, for wg_fail_at() */
    char separator;
    bool decimal_points, decimal_commas; /* which the cells show beyond doubt */
} wg_sheet;

/* `wanted` lists the columns that must be there: "name colour", or "x|lon y|lat" where either
 * will do. The sheet is in scratch memory. */
bool wg_sheet_read(wg_context *context, const wg_source *source, const char *wanted,
                   wg_sheet *sheet);
/* The first column with one of the names ("lon|longitude"), or -1. */
int wg_sheet_column(const wg_sheet *sheet, const char *names);
/* Empty for column -1. */
const char *wg_sheet_cell(const wg_sheet *sheet, size_t row, int column);
/* Reads a number with a decimal point or comma, or fails naming the line and the column. The
 * other cells decide whether 1.234 or 1,234 is a thousand. */
bool wg_sheet_fix(wg_context *context, const wg_sheet *sheet, size_t row, int column,
                  wg_fix *value);

#endif
