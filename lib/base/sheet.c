#include "base/sheet.h"

#include "base/memory.h"

#include <string.h>

enum { HEADER_WITHIN_LINES = 1000, MAX_COLUMNS = 1000 };

#define DIGITS "0123456789"
#define EITHER '?' /* as in 1.234, whose mark may part thousands or decimals */

typedef WG_ARRAY(const char *) cell_list;

/* Reads rows from the lines into cells of its own, so that a line can be tried again. */
typedef struct scanner {
    wg_lines lines;
    size_t line; /* the next to read, from 0 */
    char separator;
    char *store;
    cell_list cells;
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

/* `names` ends at a blank or at its end. */
static int find_column(const char *const *header, size_t columns, const char *names)
{
    for (size_t length;; names += length + 1) {
        length = strcspn(names, "| ");
        for (size_t column = 0; column < columns; column++) {
            size_t same = 0;
            while (same < length && wg_lower(header[column][same]) == wg_lower(names[same]))
                same++;
            if (same == length && !header[column][same])
                return (int)column;
        }
        if (names[length] != '|')
            return -1;
    }
}

static bool has_columns(const cell_list *cells, const char *wanted)
{
    for (; *wanted; wanted += strspn(wanted, " ")) {
        if (find_column(cells->items, cells->count, wanted) < 0)
            return false;
        wanted += strcspn(wanted, " ");
    }
    return true;
}

/* Leaves the header in the scanner's cells, and the scanner at the line after it. Blanks part
 * cells only if no real separator gives a header, or a title such as "x and y" would pass. */
static bool find_header(wg_context *context, scanner *scan, const char *wanted)
{
    static const char *const rounds[] = {",;\t", " "};
    char *store = scan->store;
    size_t lines = WG_MIN(scan->lines.count, (size_t)HEADER_WITHIN_LINES);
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
                if (scan_row(context, scan, line) && has_columns(&scan->cells, wanted))
                    return true;
            }
    return false;
}

/* The decimal mark that a number shows by its own shape, or EITHER; 0 if it has no mark, or is no
 * number. */
static char decimal_mark(const char *cell)
{
    cell += *cell == '-' || *cell == '+';
    size_t whole = strspn(cell, DIGITS), length = strspn(cell, DIGITS ",.");
    char first = cell[whole];
    if (length == whole || (cell[length] && wg_lower(cell[length]) != 'e'))
        return 0;
    bool grouped =
        whole >= 1 && whole <= 3 && *cell != '0' && strspn(cell + whole + 1, DIGITS) == 3;
    if (!grouped || (length == whole + 4 && cell[length]))
        return first;
    return (char)(length == whole + 4 ? EITHER : first == '.' ? ',' : '.');
}

static bool read_rows(wg_context *context, scanner *scan, wg_sheet *sheet)
{
    WG_ARRAY(size_t) row_lines = {0};
    while (scan->line < scan->lines.count) {
        size_t line = scan->line + 1, first = scan->cells.count;
        if (is_comment(scan->lines.line[scan->line])) {
            scan->line++;
            continue;
        }
        if (!scan_row(context, scan, scan->lines.count))
            return !wg_failed(context) &&
                   wg_fail_at(context, &sheet->source, line, "a quote opens here and never closes");
        drop_empty_tail(&scan->cells, first);
        size_t count = scan->cells.count - first;
        if (count > sheet->columns)
            return wg_fail_at(context, &sheet->source, line,
                              "%zu cells under a header of %zu; quote any cell that holds the "
                              "separator",
                              count, sheet->columns);
        if (count == 0)
            continue;
        for (; count < sheet->columns; count++)
            if (!WG_PUSH(context, scan->cells, ""))
                return false;
        if (!WG_PUSH(context, row_lines, line))
            return false;
    }
    sheet->rows = row_lines.count;
    sheet->line = row_lines.items;
    sheet->header = scan->cells.items;
    sheet->cells = sheet->header + sheet->columns;
    for (size_t cell = 0; cell < sheet->rows * sheet->columns; cell++) {
        char mark = decimal_mark(sheet->cells[cell]);
        sheet->decimal_points |= mark == '.';
        sheet->decimal_commas |= mark == ',';
    }
    return true;
}

bool wg_sheet_read(wg_context *context, const wg_source *source, const char *wanted,
                   wg_sheet *sheet)
{
    scanner scan = {.store = WG_NEW(context, char, source->size + 1)};
    if (!scan.store || !wg_lines_read(context, source, &scan.lines))
        return false;
    if (!find_header(context, &scan, wanted))
        return wg_fail(context, "%s: found no header; a line must name the columns: %s",
                       source->name, wanted);
    drop_empty_tail(&scan.cells, 0);
    if (scan.cells.count > MAX_COLUMNS)
        return wg_fail_at(context, source, scan.line, "more than %d columns", MAX_COLUMNS);
    *sheet =
        (wg_sheet){.source = *source, .columns = scan.cells.count, .separator = scan.separator};
    return read_rows(context, &scan, sheet);
}

int wg_sheet_column(const wg_sheet *sheet, const char *names)
{
    return find_column(sheet->header, sheet->columns, names);
}

const char *wg_sheet_cell(const wg_sheet *sheet, size_t row, int column)
{
    return column < 0 ? "" : sheet->cells[row * sheet->columns + (size_t)column];
}

/* Takes the marks out of 1,234.5, 1.234,5 or 1,234,567, if they part groups of three. */
static void drop_thousands(char *number, char grouping)
{
    char *to = strchr(number, grouping);
    const char *from = to;
    if (!to)
        return;
    for (; *from == grouping; from += 4)
        if (strspn(from + 1, DIGITS) != 3)
            return;
    const char *rest = from;
    for (from = to; *from; from++)
        if (from >= rest || *from != grouping)
            *to++ = *from;
    *to = '\0';
}

/* The decimal mark for a cell that shows none of its own; 0 if the rest of the file leaves it
 * in doubt. */
static char usual_mark(const wg_sheet *sheet, const char *cell)
{
    if (sheet->separator == ',' && strchr(cell, '.'))
        return '.';
    if (sheet->decimal_points != sheet->decimal_commas)
        return sheet->decimal_points ? '.' : ',';
    if (sheet->decimal_points)
        return 0;
    return (char)(strchr(cell, '.') ? '.' : sheet->separator == ';' ? ',' : 0);
}

bool wg_sheet_fix(wg_context *context, const wg_sheet *sheet, size_t row, int column, wg_fix *value)
{
    const char *cell = wg_sheet_cell(sheet, row, column);
    const char *name = column < 0 ? "a missing column" : sheet->header[column];
    char number[4 * WG_NUMBER_SIZE] = "", mark = decimal_mark(cell);
    if (strlen(cell) < sizeof number)
        memcpy(number, cell, strlen(cell) + 1);
    if (mark == EITHER && !(mark = usual_mark(sheet, cell)))
        return wg_fail_at(context, &sheet->source, sheet->line[row],
                          "%s is '%.40s', which could be thousands or a decimal; write numbers "
                          "with a decimal point and no thousands separator",
                          name, cell);
    if (mark)
        drop_thousands(number, mark == '.' ? ',' : '.');
    if (mark == ',' && strchr(number, ','))
        *strchr(number, ',') = '.';
    if (wg_parse_fix(number, value))
        return true;
    return wg_fail_at(context, &sheet->source, sheet->line[row],
                      "%s is '%.40s'; it must be a plain number below a billion", name, cell);
}
