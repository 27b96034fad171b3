/* The command line, against a command's option table and the common options. */
#include "base/system.h"
#include "cli/inside.h"
#include "cli/system.h"

#include <getopt.h>
#include <string.h>

enum { MAX_OPTIONS = 80, FIRST_LONG_CODE = 256, OPERAND = 1 };

#define COMMON(takes, name, kind, field, ...)                                                      \
    {                                                                                              \
        takes,                                                                                     \
        {                                                                                          \
            WG_OPTION(name, kind, wg_cli, field), __VA_ARGS__                                      \
        }                                                                                          \
    }

const wg_common_option wg_common_options[] = {
    COMMON(WG_TAKES_SEED, "seed", TEXT, seed, "SEED", "any text, or random", .letter = 's'),
    COMMON(WG_TAKES_SEEDS, "seeds", TEXT, seeds, "A..B", "make one world for each of these seeds"),
    COMMON(WG_TAKES_ONTO, "onto", TEXT, onto, "FILE", "add to the world in this stream; - is stdin",
           .unrecorded = true),
    COMMON(WG_TAKES_OUTPUT, "output", TEXT, output, "FILE",
           "write here, not to stdout; {seed}, {node}, {floor}, {x} and {y} give a file each",
           .letter = 'o', .unrecorded = true),
    COMMON(WG_TAKES_FORM, "text", FLAG, text, NULL, "write the text form", .letter = 't'),
    COMMON(WG_TAKES_FORM, "binary", FLAG, binary, NULL, "write the binary form", .letter = 'b'),
    COMMON(0, "jobs", INT, jobs, "N", "how many processors to use; by default all", 1, WG_MAX_JOBS,
           .letter = 'j'),
    COMMON(0, "quiet", FLAG, quiet, NULL, "show no progress or warnings", .letter = 'q'),
    COMMON(0, "help", FLAG, help, NULL, "show this help", .letter = 'h'),
    COMMON(0, "version", FLAG, version, NULL, "show the version"),
    {0}};

/* The command's own options, then the common ones, as getopt_long wants them. */
typedef struct option_set {
    const wg_option *options[MAX_OPTIONS];
    struct option longs[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
    size_t count, own_count;
} option_set;

static void add_option(option_set *set, const wg_option *option)
{
    bool valued = option->kind != WG_OPTION_FLAG;
    set->longs[set->count] = (struct option){option->name, valued ? required_argument : no_argument,
                                             NULL, FIRST_LONG_CODE + (int)set->count};
    set->options[set->count++] = option;
    size_t length = strlen(set->letters);
    set->letters[length] = option->letter;
    set->letters[length + 1] = option->letter && valued ? ':' : '\0';
}

static void gather_options(option_set *set, const wg_command *command)
{
    WG_EACH_OPTION (option, command->options)
        if (!option->operand)
            add_option(set, option);
    set->own_count = set->count;
    for (const wg_common_option *common = wg_common_options; common->option.name; common++)
        if (wg_offers(command, common))
            add_option(set, &common->option);
}

/* The option that getopt_long found in `word`, unless it only guessed at an abbreviation. */
static size_t find_option(const option_set *set, int code, const char *word)
{
    size_t place = 0;
    if (code < FIRST_LONG_CODE) {
        while (place < set->count && (!code || set->options[place]->letter != code))
            place++;
        return place;
    }
    place = (size_t)(code - FIRST_LONG_CODE);
    return strcspn(word + 2, "=") == strlen(set->options[place]->name) ? place : set->count;
}

static bool take_option(wg_cli *cli, const option_set *set, int code, const char *word)
{
    bool refused = code == '?' || code == ':';
    size_t place = find_option(set, refused ? optopt : code, word);
    if (place >= set->count)
        return wg_fail_usage(cli->context, "unknown option '%.60s'; see %s --help", word,
                             cli->command->name);
    const wg_option *option = set->options[place];
    if (refused)
        return wg_fail_usage(cli->context, "--%s %s value; see %s --help", option->name,
                             code == ':' ? "needs a" : "takes no", cli->command->name);
    if (place < set->own_count)
        cli->given |= UINT64_C(1) << (option - cli->command->options);
    return wg_option_parse(cli->context, option, option->kind == WG_OPTION_FLAG ? "yes" : optarg,
                           place < set->own_count ? cli->params : cli);
}

static bool settle_operands(wg_cli *cli)
{
    wg_path_list paths = {0};
    for (int i = 0; i < cli->operand_count; i++)
        if (!wg_expand_operand(cli->context, wg_use_slashes(cli->operands[i]), &paths))
            return false;
    cli->operand_count = (int)paths.count;
    if (!WG_PUSH(cli->context, paths, NULL))
        return false;
    cli->operands = paths.items;
    return true;
}

static bool settle_common_options(wg_cli *cli)
{
    wg_context *context = cli->context;
    if (cli->operand_count > 1 && !(cli->command->takes & WG_TAKES_FILES))
        return wg_fail_usage(context,
                             "one file is enough, but '%.60s' follows '%.60s'; see %s --help",
                             cli->operands[1], cli->operands[0], cli->command->name);
    if (cli->text && cli->binary)
        return wg_fail_usage(context, "give --text or --binary, not both");
    if (cli->seed && cli->seeds)
        return wg_fail_usage(context, "give --seed or --seeds, not both");
    if (cli->output && !*cli->output)
        return wg_fail_usage(context, "--output needs a file's name");
    if (cli->output)
        cli->output = wg_use_slashes(wg_copy_text(context, cli->output));
    if (cli->jobs > 0)
        context->jobs = cli->jobs;
    return !wg_failed(context) &&
           wg_options_agree(context, cli->command->options, cli->given, false);
}

bool wg_parse_arguments(wg_cli *cli, int argc, char **argv)
{
    /* The leading dash keeps the words in order, whatever the environment says. */
    option_set set = {.letters = "-:"};
    gather_options(&set, cli->command);
    cli->params = wg_usual_params(cli->context, cli->command->options, cli->command->params_size);
    cli->operands = WG_NEW(cli->context, char *, (size_t)argc + 1);
    if (!cli->params || !cli->operands)
        return false;
    opterr = 0;
    for (int code, word = 1; (code = getopt_long(argc, argv, set.letters, set.longs, NULL)) != -1;
         word = optind) {
        if (code == OPERAND)
            cli->operands[cli->operand_count++] = optarg;
        else if (!take_option(cli, &set, code, argv[word]))
            return false;
        if (cli->help || cli->version)
            return true;
    }
    while (optind < argc)
        cli->operands[cli->operand_count++] = argv[optind++];
    return settle_operands(cli) && settle_common_options(cli);
}

bool wg_seed_range(wg_cli *cli, int64_t *first, int64_t *last)
{
    char *low = wg_copy_text(cli->context, cli->seeds), *dots = low ? strstr(low, "..") : NULL;
    if (dots)
        *dots = '\0';
    if (!low || !wg_parse_integer(low, 0, INT64_MAX - 1, first) ||
        !wg_parse_integer(dots ? dots + 2 : low, *first, INT64_MAX - 1, last))
        return wg_fail_usage(cli->context, "--seeds takes A..B, rising whole numbers, not '%.60s'",
                             cli->seeds);
    return true;
}
