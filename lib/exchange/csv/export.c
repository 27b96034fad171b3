/* One table as RFC 4180 has it, but with plain newlines. */
#include "exchange/cells.h"
#include "exchange/csv/csv.h"
#include "world/definition.h"

#include <string.h>

typedef struct csv_params {
    const char *table;
} csv_params;

bool wg_needs_guard(const char *text)
{
    double number;
    text += strspn(text, "'");
    if (text[0] == '-' && wg_parse_number(text, &number))
        return false;
    if (text[0] == '\t' || text[0] == '\r')
        return true;
    text += strspn(text, " \t\r\n");
    return *text && strchr("=+-@", *text);
}

/* Semicolons and tabs are quoted too, since some spreadsheets part cells there. */
static void put_text_cell(wg_sink *sink, const char *text, bool alone)
{
    size_t length = strlen(text);
    bool formula = wg_needs_guard(text);
    bool quoted = strpbrk(text, ",;\"\t\r\n") || (length == 0 && alone) || text[0] == '#' ||
                  (length > 0 && (text[0] == ' ' || text[length - 1] == ' '));
    if (quoted)
        wg_put_char(sink, '"');
    if (formula)
        wg_put_char(sink, '\'');
    for (; *text; text++) {
        if (*text == '"')
            wg_put_char(sink, '"');
        wg_put_char(sink, *text);
    }
    if (quoted)
        wg_put_char(sink, '"');
}

static void put_row(wg_sink *sink, const void *argument, size_t row)
{
    const wg_table *table = argument;
    for (size_t i = 0; i < table->column_count; i++) {
        char buffer[WG_NUMBER_SIZE];
        const char *text = wg_cell_text(table->world, &table->columns[i], row, buffer);
        if (i)
            wg_put_char(sink, ',');
        if (wg_is_text(table->columns[i].type))
            put_text_cell(sink, text, table->column_count == 1);
        else
            wg_put_text(sink, text);
    }
    wg_put_char(sink, '\n');
}

static const wg_table *choose_table(wg_context *context, const wg_world *world, const char *name)
{
    const wg_table *table = wg_table_find(world, name ? name : "node");
    if (!table && !name && world->table_count == 1)
        table = world->tables[0];
    if (table)
        return table;
    wg_sink message = wg_sink_to_memory(context);
    if (name)
        wg_put_format(&message, "the world has no table %s; ", name);
    wg_put_text(&message, "give --table one of: ");
    for (size_t i = 0; i < world->table_count; i++)
        wg_put_format(&message, "%s%s", i ? ", " : "", world->tables[i]->name);
    const char *text = wg_sink_text(&message);
    if (text)
        wg_set_error(context, name ? WG_BAD_INPUT : WG_USAGE, "%s", text);
    return NULL;
}

static bool write_world(wg_sink *sink, const wg_world *world, const void *chosen,
                        const wg_output *output)
{
    const csv_params *params = chosen;
    (void)output;
    const wg_table *table = choose_table(sink->context, world, params->table);
    if (!table)
        return false;
    for (size_t i = 0; i < table->column_count; i++)
        wg_put_format(sink, "%s%s", i ? "," : "", table->columns[i].name);
    wg_put_char(sink, '\n');
    return wg_put_rows(sink, table->rows, put_row, table);
}

static const wg_option options[] = {
    {WG_OPTION("table", TEXT, csv_params, table), "NAME",
     "the table to write; by default the nodes or the only table", .basic = true},
    {0},
};

static bool suits(const wg_world *world)
{
    return world->table_count > 0;
}

const wg_export wg_csv_export = {{"export csv", "one table, for a spreadsheet",
                                  "wgen-tiles -s 7 | wgen-export csv --table mark -o marks.csv",
                                  options, sizeof(csv_params)},
                                 .extensions = WG_WORDS("csv"),
                                 .suits = suits,
                                 .needs = "a world with tables",
                                 .write = write_world};
