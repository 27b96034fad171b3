#include "check/check.h"
#include "cli/batch/batch.h"

static const char *const engines[] = {"local", "parallel", "slurm", NULL};

static const wg_option options[] = {
    {WG_OPTION("engine", CHOICE, wg_batch_params, engine), NULL, "what runs the seeds",
     .choices = engines, .usual = "local"},
    {WG_OPTIONAL("chunk", INT, wg_batch_params, chunk), "N",
     "seeds in each job of parallel or slurm; by default 16, or enough for 1000 jobs", 1,
     INT32_MAX},
    {WG_OPTION("extension", TEXT, wg_batch_params, extension), "WORD",
     "the results' extension; with any but wgen they are kept unread", .usual = "wgen"},
    {WG_OPTIONAL("part", INT, wg_batch_params, part), "N",
     "run only this chunk, from 0, as an engine's job does", 0, INT32_MAX},
    {0}};

static bool describe(wg_sink *sink, const wg_world *world)
{
    return wg_describe_world(sink->context, world, &(wg_facts){.sink = sink, .json = true});
}

static bool run(wg_cli *cli, void *params)
{
    wg_batch batch = {
        .params = *(wg_batch_params *)params, .program = cli->command->user, .describe = describe};
    return wg_batch_run(cli, &batch);
}

int main(int argc, char **argv)
{
    const wg_command command = {
        .name = "wgen-batch",
        .summary = "run a pipeline for a range of seeds, into a folder with a manifest",
        .operands = "PIPELINE",
        .example =
            "wgen-batch --seeds 1..500 -o maps 'wgen-nodes -s {seed} | wgen-prune | wgen-connect'",
        .options = options,
        .takes = WG_TAKES_OUTPUT | WG_TAKES_SEEDS,
        .params_size = sizeof(wg_batch_params),
        .run = run,
        .user = argv[0],
        .folder_help = "the batch's folder"};
    return wg_main(argc, argv, &command);
}
