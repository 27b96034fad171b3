/* wgen-export csv */
#include "exchange/csv/csv.h"
#include "export.h"

static const wg_option options[] = {
    {WG_OPTION("table", TEXT, wg_csv_params, table), "NAME",
     "the table to write; without it, the nodes or the only table"},
    {0},
};

static bool suits(const wg_world *world)
{
    return world->table_count > 0;
}

static bool write_world(wg_cli *cli, const wg_world *world)
{
    wg_sink *sink = wg_open_output(cli, world, WG_OUTPUT_SINGLE);
    return sink && wg_write_csv(sink, world, cli->params);
}

const wg_command wg_csv_command = {
    .name = "wgen-export csv",
    .summary = "one table, for a spreadsheet",
    .example = "wgen-tiles -s 7 | wgen-export csv --table mark -o marks.csv",
    .options = options,
    .takes = WG_TAKES_OUTPUT,
    .params_size = sizeof(wg_csv_params),
    .run = wg_run_export,
    .user = &(const wg_format){suits, "a world with tables", write_world},
    .extensions = WG_EXTENSIONS("csv"),
};
