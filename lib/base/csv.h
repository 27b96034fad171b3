/* Tables as people type them and spreadsheets save them: users' CSV, and the tables in share/.
 *
 * Cells are parted by commas, semicolons, tabs or else blanks, and may be quoted. The header is
 * the first line that names the columns, in any case. Lines above it, empty rows and lines that
 * start with "# " are passed over. Cells are trimmed, and missing ones are empty. */
#ifndef WG_BASE_CSV_H
#define WG_BASE_CSV_H

#include "base/number.h"
#include "base/source.h"

typedef struct wg_csv {
    wg_source source;
    size_t columns, rows;
    const char **header; /* as typed */
    const char **cells;  /* row by row */
    size_t *line;        /* of each row, for wg_fail_at() */
    uint8_t *marks;      /* of each column: the decimal marks that its cells show beyond doubt */
    char separator;
} wg_csv;

/* Reads a rule table into scratch memory. `columns` lists all that it may have, as in
 * "name colour|color [look]": either spelling will do, and one in brackets may be left out. Any
 * other column is an error that names it, unless its heading starts with #. */
bool wg_csv_read(wg_context *context, const wg_source *source, const char *columns, wg_csv *csv);
/* The same for a table of data, which has numbers in the `columns` and may have any others. Its
 * header may start with "# ", and so may a row that has those numbers. */
bool wg_csv_read_data(wg_context *context, const wg_source *source, const char *columns,
                      wg_csv *csv);

/* The first column with one of the names ("lon|longitude"), or -1. */
int wg_csv_column(const wg_csv *csv, const char *names);
/* Empty for column -1. */
const char *wg_csv_cell(const wg_csv *csv, size_t row, int column);

/* Reads a number with a decimal point or comma, or fails naming the line and the column. Whether
 * 1.234 or 1,234 is a thousand follows from its own column, or else from the separator. */
bool wg_csv_fix(wg_context *context, const wg_csv *csv, size_t row, int column, wg_fix *value);
/* The same for a number that cannot reach a thousand, such as a latitude. */
bool wg_csv_small_fix(wg_context *context, const wg_csv *csv, size_t row, int column,
                      wg_fix *value);

/* Fills `marks`, for the readers above. */
bool wg_csv_find_marks(wg_context *context, wg_csv *csv);
/* Whether the cell is a number under either decimal mark. */
bool wg_csv_is_number(const char *cell);

#endif
