#include "exchange/points/columns.h"

#include "base/format.h"
#include "base/random.h"
#include "base/sets.h"
#include "base/words.h"
#include "exchange/csv/csv.h"
#include "world/journey.h"
#include "world/overworld.h"

#include <string.h>

#define DIGITS "0123456789"
#define NAME_HEADINGS "burg|town|city|village|settlement|place|location|label|title"

static bool read_strings(const wg_points_job *job, int column, const char *name)
{
    wg_str *cells = wg_column_new(job->context, job->nodes, name, WG_STR);
    for (size_t row = 0; cells && row < job->csv.rows; row++) {
        const char *cell = wg_csv_cell(&job->csv, row, column);
        bool guarded = *cell == '\'' && wg_needs_guard(cell);
        cells[row] = wg_intern(job->context, job->nodes->world, cell + guarded);
        if (!wg_keep_going(job->context, row) || wg_failed(job->context)) {
            wg_prefix_error(job->context, "%s:%zu", job->csv.source.name, job->csv.line[row]);
            return false;
        }
    }
    return cells != NULL;
}

/* "North" and "north" are one environment, spelled as it first appears. */
static bool read_environments(const wg_points_job *job)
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
        if (!wg_keep_going(job->context, row))
            return false;
        if (first != WG_NONE)
            cells[row] = first;
        else if (!wg_map_put(job->context, &spelling, wg_digest_value(&digest), cells[row]))
            return false;
    }
    return true;
}

/* Whether the cell is a number that loses nothing as one, as a postcode's leading zero would. A
 * comma alone may part a list, as in 2,3, unless the file's semicolons say that it is decimal. */
static bool read_plain_number(const wg_points_job *job, size_t row, int column, wg_fix *value)
{
    const char *cell = wg_csv_cell(&job->csv, row, column), *digits = cell + strcspn(cell, DIGITS);
    const char *point = digits + strspn(digits, DIGITS);
    bool plain = point > digits && !strchr("+.,", *cell) &&
                 (*digits != '0' || point == digits + 1) && strlen(point) <= sizeof "000000" &&
                 !strpbrk(point, "eE ");
    bool may_be_list = strchr(cell, ',') && !strchr(cell, '.') && job->csv.separator != ';';
    wg_context trial = {0};
    return plain && !may_be_list && wg_csv_fix(&trial, &job->csv, row, column, value);
}

static bool read_other_column(const wg_points_job *job, int column, const char *name)
{
    size_t rows = job->csv.rows, row = 0;
    bool whole = true;
    wg_fix *values = WG_NEW(job->context, wg_fix, rows);
    if (!values)
        return false;
    for (; row < rows && wg_keep_going(job->context, row) &&
           read_plain_number(job, row, column, &values[row]);
         row++)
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

static bool is_taken(const wg_points_job *job, const char *name)
{
    char entry[2 * WG_NAME_SIZE];
    wg_print(entry, sizeof entry, "column:node.%s ", name);
    return wg_column_find(job->nodes, name) ||
           strstr(WG_JOURNEY_PRODUCTS " " WG_PLACES_PRODUCTS " ", entry);
}

/* The heading as a name of the stream, which no stage will write over. */
static const char *column_name(const wg_points_job *job, int column)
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

static bool read_other_columns(const wg_points_job *job)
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

/* Whether each cell of the column starts with a letter, and differs from all the others. */
static bool looks_like_names(const wg_points_job *job, int column)
{
    wg_map seen = {0};
    for (size_t row = 0; row < job->csv.rows; row++) {
        const char *cell = wg_csv_cell(&job->csv, row, column);
        uint64_t key = wg_digest_of(cell, strlen(cell));
        bool letter =
            (unsigned char)*cell >= 0x80 || (wg_lower(*cell) >= 'a' && wg_lower(*cell) <= 'z');
        if (!letter || !wg_keep_going(job->context, row) || wg_map_get(&seen, key) != WG_NONE ||
            !wg_map_put(job->context, &seen, key, 0))
            return false;
    }
    return true;
}

/* The column that names the places when none is headed "name", or -1. */
static int find_names(const wg_points_job *job)
{
    int column = wg_csv_column(&job->csv, NAME_HEADINGS);
    for (int other = 0; column < 0 && other < (int)job->csv.columns; other++)
        if (wg_has_word(job->csv.header[other], "*name") && looks_like_names(job, other))
            column = other;
    if (column < 0 && job->x != 0 && job->y != 0 && job->env != 0 &&
        wg_csv_column(&job->csv, "id") != 0 && looks_like_names(job, 0))
        column = 0;
    return column;
}

bool wg_points_keep_columns(const wg_points_job *job)
{
    if (!read_environments(job) || !read_other_columns(job))
        return false;
    int names = wg_column_find(job->nodes, "name") ? -1 : find_names(job);
    return names < 0 ? !wg_failed(job->context) : read_strings(job, names, "name");
}
