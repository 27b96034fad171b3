#include "exchange/ascii/ascii.h"
#include "cli/cli.h"

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_ascii_params, field)

static const wg_option options[] = {
    {OPTION("floor", TEXT, characters[WG_FLOOR]), "CHARS", "floor, beside the usual .G,\":+/<>="},
    {OPTION("blocked", TEXT, characters[WG_BLOCKED]), "CHARS",
     "blocked tiles, beside the usual #|-@OT^ and space"},
    {OPTION("shallow", TEXT, characters[WG_SHALLOW]), "CHARS",
     "shallow water, beside the usual ~S"},
    {OPTION("deep", TEXT, characters[WG_DEEP]), "CHARS", "deep water, beside the usual W"},
    {OPTION("zone", TEXT, zone), "CHARS", "your own prefabs, which wgen-coast pads and spares"},
    {OPTION("legend", FILE, legend), "FILE", "a table of characters in place of the usual ones",
     .folder = "legends"},
    {OPTION("travel", CHOICE, travel), NULL, "what is passable, if more than floor",
     .choices = wg_travel_names},
    {0}};

static void defaults(void *params)
{
    *(wg_ascii_params *)params = wg_ascii_defaults();
}

static bool import(wg_context *context, const wg_source *source, const void *params,
                   wg_world *world)
{
    return wg_import_ascii(context, source, params, world);
}

static bool run(wg_cli *cli, void *params)
{
    (void)params;
    return wg_run_import(cli, import);
}

const wg_command wg_ascii_command = {
    .name = "wgen-import ascii",
    .summary = "make a level from a typed map, or a Moving AI map",
    .example = "wgen-import ascii bay.txt | wgen-coast | wgen-render > bay.png",
    .options = options,
    .takes = WG_TAKES_OUTPUT | WG_TAKES_FORM | WG_TAKES_SEED,
    .params_size = sizeof(wg_ascii_params),
    .defaults = defaults,
    .run = run};
