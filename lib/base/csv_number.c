/* Numbers in a table's cells, as the world's spreadsheets spell them. */
#include "base/csv.h"

#include "base/memory.h"

#include <string.h>

#define DIGITS "0123456789"
#define MINUS_SIGN "\xe2\x88\x92"
enum { LONGEST_NUMBER = 4 * WG_NUMBER_SIZE, GROUP = 3 /* digits between thousands marks */ };

/* EITHER is that of 1.234, which may part thousands or decimals. */
typedef enum decimal_mark { NO_MARK, POINT, COMMA, EITHER = POINT | COMMA } decimal_mark;

/* The bytes of a blank or an apostrophe that stands before a group of digits, or 0. */
static size_t spacer_size(const char *text)
{
    static const char *const spacers[] = {" ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x99"};
    for (size_t i = 0; i < WG_COUNT(spacers); i++) {
        size_t size = strlen(spacers[i]);
        if (strncmp(text, spacers[i], size) == 0 && strspn(text + size, DIGITS) == GROUP)
            return size;
    }
    return 0;
}

/* Copies the cell with a plain minus and no spacers; or as empty, if it is too long. */
static void copy_plainly(const char *cell, char number[LONGEST_NUMBER])
{
    if (strlen(cell) >= LONGEST_NUMBER)
        cell = "";
    if (strncmp(cell, MINUS_SIGN, strlen(MINUS_SIGN)) == 0) {
        *number++ = '-';
        cell += strlen(MINUS_SIGN);
    } else if (*cell == '-' || *cell == '+') {
        *number++ = *cell++;
    }
    size_t digits = strspn(cell, DIGITS);
    for (size_t spacer; digits && digits <= GROUP && (spacer = spacer_size(cell + digits));) {
        memcpy(number, cell, digits);
        number += digits;
        cell += digits + spacer;
        digits = GROUP;
    }
    memcpy(number, cell, strlen(cell) + 1);
}

/* The decimal mark that a number shows by its own shape. */
static decimal_mark mark_shown(const char *number)
{
    number += *number == '-' || *number == '+';
    size_t whole = strspn(number, DIGITS), length = strspn(number, DIGITS ",.");
    if (length == whole || (number[length] && wg_lower(number[length]) != 'e'))
        return NO_MARK;
    decimal_mark first = number[whole] == '.' ? POINT : COMMA;
    bool grouped = whole >= 1 && whole <= GROUP && *number != '0' &&
                   strspn(number + whole + 1, DIGITS) == GROUP;
    bool one_mark = length == whole + 1 + GROUP;
    if (!grouped || (one_mark && number[length]))
        return first;
    return one_mark ? EITHER : first == POINT ? COMMA : POINT;
}

/* Takes the marks out of 1,234.5, 1.234,5 or 1,234,567, if they part groups of three. */
static void drop_thousands(char *number, char grouping)
{
    char *to = strchr(number, grouping);
    const char *from = to;
    if (!to)
        return;
    for (; *from == grouping; from += 1 + GROUP)
        if (strspn(from + 1, DIGITS) != GROUP)
            return;
    const char *rest = from;
    for (from = to; *from; from++)
        if (from >= rest || *from != grouping)
            *to++ = *from;
    *to = '\0';
}

static bool parse_with(char *number, decimal_mark mark, wg_fix *value)
{
    if (mark != NO_MARK)
        drop_thousands(number, mark == COMMA ? '.' : ',');
    char *comma = mark == COMMA ? strchr(number, ',') : NULL;
    if (comma)
        *comma = '.';
    return wg_parse_fix(number, value);
}

/* The mark of a cell that is a number and leaves no doubt of it. */
static decimal_mark sure_mark(const char *cell)
{
    char number[LONGEST_NUMBER];
    wg_fix value;
    copy_plainly(cell, number);
    decimal_mark mark = mark_shown(number);
    return mark != NO_MARK && mark != EITHER && parse_with(number, mark, &value) ? mark : NO_MARK;
}

bool wg_csv_find_marks(wg_context *context, wg_csv *csv)
{
    csv->marks = WG_NEW(context, uint8_t, csv->columns);
    for (size_t cell = 0;
         csv->marks && cell < csv->rows * csv->columns && wg_keep_going(context, cell); cell++)
        if (strpbrk(csv->cells[cell], ".,"))
            csv->marks[cell % csv->columns] |= (uint8_t)sure_mark(csv->cells[cell]);
    return !wg_failed(context);
}

bool wg_csv_is_number(const char *cell)
{
    char number[LONGEST_NUMBER];
    wg_fix value;
    copy_plainly(cell, number);
    return parse_with(number, mark_shown(number), &value);
}

/* Spreadsheets part cells by commas where the point is decimal, and by semicolons where the comma
 * is; blanks come from programs. Tabs come from anywhere. */
static decimal_mark mark_of_column(const wg_csv *csv, int column, decimal_mark written)
{
    if (csv->marks[column] != NO_MARK)
        return (decimal_mark)csv->marks[column];
    decimal_mark usual = csv->separator == '\t' ? EITHER : csv->separator == ';' ? COMMA : POINT;
    return written == usual ? usual : EITHER;
}

static bool read_number(wg_context *context, const wg_csv *csv, size_t row, int column,
                        bool is_small, wg_fix *value)
{
    const char *cell = wg_csv_cell(csv, row, column);
    const char *name = column < 0 ? "a missing column" : csv->header[column];
    char number[LONGEST_NUMBER];
    copy_plainly(cell, number);
    decimal_mark mark = mark_shown(number);
    if (mark == EITHER) {
        decimal_mark written = strchr(number, '.') ? POINT : COMMA;
        mark = is_small ? written : mark_of_column(csv, column, written);
    }
    if (mark == EITHER)
        return wg_fail_at(context, &csv->source, csv->line[row],
                          "%s is '%.40s', which could be thousands or a decimal; leave out "
                          "thousands separators, or write the decimal as %.40s0",
                          name, cell, cell);
    return parse_with(number, mark, value) ||
           wg_fail_at(context, &csv->source, csv->line[row],
                      "%s is '%.40s'; it must be a plain number below a billion", name, cell);
}

bool wg_csv_fix(wg_context *context, const wg_csv *csv, size_t row, int column, wg_fix *value)
{
    return read_number(context, csv, row, column, false, value);
}

bool wg_csv_small_fix(wg_context *context, const wg_csv *csv, size_t row, int column, wg_fix *value)
{
    return read_number(context, csv, row, column, true, value);
}
