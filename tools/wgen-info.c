#include "check/check.h"
#include "cli/cli.h"
#include "stage/stage.h"

typedef struct params {
    bool json, earth, hash, history, describe;
} params;

static const wg_option options[] = {
    {WG_OPTION("json", FLAG, params, json), NULL, "write each summary as one line of JSON"},
    {WG_OPTION("earth", FLAG, params, earth), NULL, "measure a planet's relief beside Earth's"},
    {WG_OPTION("hash", FLAG, params, hash), NULL, "write only a digest of the tables and layers",
     .excludes = "json earth history"},
    {WG_OPTION("history", FLAG, params, history), NULL,
     "write only the pipeline that remakes the world", .excludes = "json earth"},
    {WG_OPTION("describe", FLAG, params, describe), NULL,
     "write every stage and format, with its options, as JSON", .excludes = "earth hash history"},
    {0}};

static bool describe(wg_cli *cli, wg_reading *reading, void *argument)
{
    const params *chosen = argument;
    const wg_world *world = reading->world;
    wg_sink *sink = wg_open_output(cli, world, 0);
    uint64_t hash = 0;
    if (!sink)
        return false;
    if (chosen->history && world->history_count == 0)
        return wg_fail(cli->context, "the world has no history, so no wgen tool made it");
    if (chosen->earth && !(world->space.kind == WG_CUBE && wg_layer(world, "height", WG_F32)))
        return wg_fail(cli->context, "--earth needs a planet with heights; run wgen-sphere first");

    if (chosen->history) {
        wg_put_pipeline(sink, world);
        wg_put_char(sink, '\n');
    } else if (chosen->hash) {
        wg_world_hash(cli->context, world, &hash);
        wg_put_format(sink, "%016llx\n", (unsigned long long)hash);
    } else {
        wg_facts facts = {sink, chosen->json || wg_same_word(wg_output_extension(cli), "json"),
                          chosen->earth};
        wg_describe_world(cli->context, world, &facts);
        wg_put_text(sink, facts.json ? "}\n" : reading->more ? "\n\n" : "\n");
    }
    return wg_sink_flush(sink);
}

static bool run(wg_cli *cli, void *argument)
{
    const params *chosen = argument;
    if (!chosen->describe)
        return wg_each_world(cli, describe, argument);
    wg_sink *sink = wg_open_output(cli, NULL, 0);
    return sink && wg_describe_all(sink);
}

int main(int argc, char **argv)
{
    static const wg_command command = {
        .name = "wgen-info",
        .summary = "summarise each world",
        .operands = "[FILE]...",
        .example = "wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-info",
        .options = options,
        .takes = WG_TAKES_OUTPUT | WG_TAKES_FILES,
        .params_size = sizeof(params),
        .run = run};
    return wg_main(argc, argv, &command);
}
