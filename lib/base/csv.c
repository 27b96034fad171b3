#include "base/csv.h"

#include "base/memory.h"

#include <string.h>

enum { HEADER_WITHIN_LINES = 1000, MAX_COLUMNS = 1000 };

typedef WG_ARRAY(const char *) cell_list;

/* Reads rows from the lines into cells of its own, so that a line can be tried again. */
typedef struct scanner {
    wg_lines lines;
    size_t line; /* the next to read, from 0 */
    char separator;
    char *store;
    cell_list cells;
    const char *columns; /* as for wg_csv_read() */
    bool is_data;
} scanner;

static bool is_padding(char character, char separator)
{
    return character == ' ' || (character == '\t' && separator != '\t');
}

static bool ends_cell(char character, char separator)
{
    return !character || character == separator || (separator == ' ' && character == '\t');
}

/* Copies a quoted cell, which may run over lines, and gives what follows it; NULL if it never
 * closes. */
static const char *copy_quoted(scanner *scan, const char *at, size_t last_line)
{
    for (at++; *at != '"' || at[1] == '"';) {
        if (*at) {
            *scan->store++ = *at;
            at += *at == '"' ? 2 : 1;
        } else if (scan->line < last_line) {
            *scan->store++ = '\n';
            at = scan->lines.line[scan->line++];
        } else {
            return NULL;
        }
    }
    return at + 1;
}

/* Adds the next row's cells. False for a quote left open at `last_line`, or on failure. */
static bool scan_row(wg_context *context, scanner *scan, size_t last_line)
{
    for (const char *at = scan->lines.line[scan->line++];; at++) {
        while (is_padding(*at, scan->separator))
            at++;
        char *cell = scan->store;
        if (*at == '"' && !(at = copy_quoted(scan, at, last_line)))
            return false;
        while (!ends_cell(*at, scan->separator))
            *scan->store++ = *at++;
        *scan->store++ = '\0';
        if (!WG_PUSH(context, scan->cells, wg_trim(cell)))
            return false;
        if (!*at)
            return true;
    }
}

static void drop_empty_tail(cell_list *cells, size_t first)
{
    while (cells->count > first && !*cells->items[cells->count - 1])
        cells->count--;
}

static bool is_comment(const char *line)
{
    line += strspn(line, " \t");
    return line[0] == '#' && (line[1] == ' ' || !line[1]);
}

/* Whether the heading is one of `names`, which end at a blank, a bracket or the text's end. */
static bool is_called(const char *heading, const char *names)
{
    for (size_t length;; names += length + 1) {
        length = strcspn(names, "|] ");
        size_t same = 0;
        while (same < length && wg_lower(heading[same]) == wg_lower(names[same]))
            same++;
        if (same == length && !heading[same])
            return true;
        if (names[length] != '|')
            return false;
    }
}

static int find_column(const char *const *header, size_t columns, const char *names)
{
    for (size_t column = 0; column < columns; column++)
        if (is_called(header[column], names + (*names == '[')))
            return (int)column;
    return -1;
}

static const char *next_entry(const char *columns)
{
    columns += strcspn(columns, " ");
    return columns + strspn(columns, " ");
}

/* The heading's entry in the list of columns, or NULL. */
static const char *entry_of(const char *columns, const char *heading)
{
    for (; *columns; columns = next_entry(columns))
        if (find_column(&heading, 1, columns) == 0)
            return columns;
    return NULL;
}

/* How well the scanner's cells would do as the header. */
typedef struct header_fit {
    size_t known;
    const char *missing; /* the entry of the first column that is needed and absent */
    const char *unknown; /* the first heading that a rule table may not have */
} header_fit;

static header_fit fit_header(const scanner *scan)
{
    header_fit fit = {0};
    for (const char *entry = scan->columns; *entry; entry = next_entry(entry)) {
        bool present = find_column(scan->cells.items, scan->cells.count, entry) >= 0;
        fit.known += present;
        if (!present && *entry != '[' && !fit.missing)
            fit.missing = entry;
    }
    for (size_t column = 0; !scan->is_data && !fit.unknown && column < scan->cells.count;
         column++) {
        const char *heading = scan->cells.items[column];
        if (*heading && *heading != '#' && !entry_of(scan->columns, heading))
            fit.unknown = heading;
    }
    return fit;
}

static void describe_misfit(wg_context *context, const wg_source *source, const scanner *scan,
                            header_fit fit)
{
    wg_clear_error(context);
    if (fit.unknown)
        (void)wg_fail_at(context, source, scan->line,
                         "unknown column '%.60s'; the columns are %s, and any whose heading starts "
                         "with #",
                         fit.unknown, scan->columns);
    else
        (void)wg_fail_at(context, source, scan->line, "the header lacks the column %.*s",
                         (int)strcspn(fit.missing, " "), fit.missing);
}

/* Takes the "# " off the last line of a file's opening comment, as numpy writes its header. */
static bool uncomment_header(scanner *scan)
{
    char **line = scan->lines.line;
    size_t count = 0;
    while (count < scan->lines.count && is_comment(line[count]))
        count++;
    if (count > 0)
        line[count - 1] = strchr(line[count - 1], '#') + 1;
    return count > 0;
}

/* Leaves the header in the scanner's cells, and the scanner at the line after it; or else leaves
 * in `misfit` what is wrong with the line that came nearest. Blanks part cells only if no real
 * separator gives a header, or a title such as "x and y" would pass. */
static bool find_header(wg_context *context, const wg_source *source, scanner *scan,
                        wg_context *misfit)
{
    static const char *const rounds[] = {",;\t", " "};
    char *store = scan->store;
    size_t lines = WG_MIN(scan->lines.count, (size_t)HEADER_WITHIN_LINES), most_known = 0;
    for (size_t round = 0; round < WG_COUNT(rounds); round++)
        for (size_t line = 0; line < lines; line++)
            for (const char *separator = rounds[round]; *separator; separator++) {
                const char *text = scan->lines.line[line];
                if (is_comment(text) || (round == 0 && !strchr(text, *separator)))
                    continue;
                scan->line = line;
                scan->separator = *separator;
                scan->store = store;
                scan->cells.count = 0;
                if (!scan_row(context, scan, line))
                    continue;
                header_fit fit = fit_header(scan);
                if (!fit.missing && !fit.unknown)
                    return true;
                if (fit.known > most_known)
                    describe_misfit(misfit, source, scan, fit);
                most_known = WG_MAX(most_known, fit.known);
            }
    scan->store = store;
    return false;
}

static bool read_header(wg_context *context, const wg_source *source, scanner *scan)
{
    wg_context misfit = {0};
    if (!find_header(context, source, scan, &misfit) &&
        !(scan->is_data && uncomment_header(scan) && find_header(context, source, scan, &misfit)))
        return wg_failed(&misfit)
                   ? wg_fail(context, "%s", misfit.message)
                   : wg_fail(context, "%s: found no header; a line must name the columns: %s",
                             source->name, scan->columns);
    drop_empty_tail(&scan->cells, 0);
    return scan->cells.count <= MAX_COLUMNS ||
           wg_fail_at(context, source, scan->line, "more than %d columns", MAX_COLUMNS);
}

/* Whether the next line, which starts like a comment, has a number in each of the columns. */
static bool is_row_of_data(wg_context *context, scanner *scan, const wg_csv *csv)
{
    scanner before = *scan;
    size_t first = scan->cells.count;
    bool is_row = scan->is_data && scan->separator != ' ' && scan_row(context, scan, scan->line);
    for (const char *entry = scan->columns; is_row && *entry; entry = next_entry(entry)) {
        size_t cell = first + (size_t)find_column(scan->cells.items, csv->columns, entry);
        is_row = cell < scan->cells.count && wg_csv_is_number(scan->cells.items[cell]);
    }
    before.cells = scan->cells;
    before.cells.count = first;
    *scan = before;
    return is_row;
}

static bool read_rows(wg_context *context, scanner *scan, wg_csv *csv)
{
    WG_ARRAY(size_t) row_lines = {0};
    while (scan->line < scan->lines.count) {
        size_t line = scan->line + 1, first = scan->cells.count;
        if (!wg_keep_going(context, scan->line))
            return false;
        if (is_comment(scan->lines.line[scan->line]) && !is_row_of_data(context, scan, csv)) {
            scan->line++;
            continue;
        }
        if (!scan_row(context, scan, scan->lines.count))
            return !wg_failed(context) &&
                   wg_fail_at(context, &csv->source, line, "a quote opens here and never closes");
        drop_empty_tail(&scan->cells, first);
        size_t count = scan->cells.count - first;
        if (count > csv->columns)
            return wg_fail_at(context, &csv->source, line,
                              "%zu cells under a header of %zu; quote any cell that holds the "
                              "separator",
                              count, csv->columns);
        if (count == 0)
            continue;
        for (; count < csv->columns; count++)
            if (!WG_PUSH(context, scan->cells, ""))
                return false;
        if (!WG_PUSH(context, row_lines, line))
            return false;
    }
    csv->rows = row_lines.count;
    csv->line = row_lines.items;
    csv->header = scan->cells.items;
    csv->cells = csv->header + csv->columns;
    return !wg_failed(context);
}

/* Refuses cells that no reader would see: those under no heading, or under a repeated one. */
static bool refuse_hidden_cells(wg_context *context, const wg_csv *csv, const char *columns)
{
    for (int column = 0; column < (int)csv->columns; column++) {
        const char *heading = csv->header[column], *entry = entry_of(columns, heading);
        if (entry && find_column(csv->header, csv->columns, entry) != column)
            return wg_fail(context, "%s: the column '%.60s' comes twice; delete one",
                           csv->source.name, heading);
        for (size_t row = 0; !*heading && row < csv->rows; row++)
            if (*wg_csv_cell(csv, row, column))
                return wg_fail_at(context, &csv->source, csv->line[row],
                                  "'%.40s' is in column %d, which has no heading",
                                  wg_csv_cell(csv, row, column), column + 1);
    }
    return true;
}

static bool read_table(wg_context *context, const wg_source *source, scanner *scan, wg_csv *csv)
{
    scan->store = WG_NEW(context, char, source->size + 1);
    if (!scan->store || !wg_lines_read(context, source, &scan->lines) ||
        !read_header(context, source, scan))
        return false;
    *csv = (wg_csv){.source = *source, .columns = scan->cells.count, .separator = scan->separator};
    return read_rows(context, scan, csv) && wg_csv_find_marks(context, csv);
}

bool wg_csv_read(wg_context *context, const wg_source *source, const char *columns, wg_csv *csv)
{
    return read_table(context, source, &(scanner){.columns = columns}, csv) &&
           refuse_hidden_cells(context, csv, columns);
}

bool wg_csv_read_data(wg_context *context, const wg_source *source, const char *columns,
                      wg_csv *csv)
{
    return read_table(context, source, &(scanner){.columns = columns, .is_data = true}, csv);
}

int wg_csv_column(const wg_csv *csv, const char *names)
{
    return find_column(csv->header, csv->columns, names);
}

const char *wg_csv_cell(const wg_csv *csv, size_t row, int column)
{
    return column < 0 ? "" : csv->cells[row * csv->columns + (size_t)column];
}
