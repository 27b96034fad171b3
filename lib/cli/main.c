/* A tool from its first argument to its exit status. */
#include "base/parallel.h"
#include "cli/inside.h"
#include "cli/system.h"

#include <stdlib.h>
#include <string.h>

typedef enum answer { HELP, VERSION, COMPLETION } answer;

static void put_answer(wg_cli *cli, answer asked, const wg_command *const *commands)
{
    const char *name = cli->command->name;
    cli->output = NULL;
    wg_sink *sink = wg_open_output(cli, NULL, 0);
    if (!sink)
        return;
    if (asked == HELP)
        wg_put_help(sink, cli->command, commands);
    else if (asked == VERSION)
        wg_put_format(sink, "%.*s %s\n", (int)strcspn(name, " "), name, WG_VERSION);
    else
        wg_put_completion(sink, cli->command, commands);
}

static void refuse_format(wg_cli *cli, const char *word, const wg_command *const *commands)
{
    wg_sink message = wg_sink_to_memory(cli->context);
    if (cli->command->optional && wg_find_word(cli->command->optional, word) >= 0) {
        wg_set_error(cli->context, WG_BAD_INPUT,
                     "this wgen was built without the libraries for '%s'; man %s names them", word,
                     cli->command->name);
        return;
    }
    if (*word && *word != '-')
        wg_put_format(&message, "'%.60s' is not a format; ", word);
    wg_put_text(&message, "the first word must be one of");
    for (const char *gap = " "; *commands; commands++, gap = ", ")
        wg_put_format(&message, "%s%s", gap, wg_command_word(*commands));
    const char *text = wg_sink_text(&message);
    if (text)
        wg_set_error(cli->context, WG_USAGE, "%s", text);
}

static void run(wg_cli *cli, int argc, char **argv, const wg_command *const *commands)
{
    const char *first = argc > 1 ? argv[1] : "";
    if (strcmp(first, "--bash-completion") == 0) {
        put_answer(cli, COMPLETION, commands);
        return;
    }
    if (commands) {
        cli->help = strcmp(first, "-h") == 0 || strcmp(first, "--help") == 0;
        cli->version = strcmp(first, "--version") == 0;
    } else if (!wg_parse_arguments(cli, argc, argv)) {
        return;
    }
    if (cli->help || cli->version)
        put_answer(cli, cli->help ? HELP : VERSION, commands);
    else if (commands)
        refuse_format(cli, first, commands);
    else if (wg_report_open(cli) && !cli->command->run(cli, cli->params))
        wg_set_error(cli->context, WG_BAD_INPUT,
                     "stopped without a reason, which is a bug in wgen");
}

static wg_isa allowed_isa(void)
{
    const char *limit = getenv("WGEN_SIMD");
    if (limit && strcmp(limit, "none") == 0)
        return WG_ISA_BASE;
    return limit && strcmp(limit, "avx2") == 0 ? WG_ISA_AVX2 : WG_ISA_AVX512;
}

static int run_to_exit(int argc, char **argv, const wg_command *command,
                       const wg_command *const *commands)
{
    wg_ready_process();
    wg_context context = wg_context_open();
    wg_cli cli = {.context = &context, .command = command};
    context.isa = WG_MIN(context.isa, allowed_isa());
    context.host.files = wg_command_files;
    if (wg_threads_open(&context, 0) && wg_outputs_open(&cli)) {
        run(&cli, argc, argv, commands);
        wg_outputs_close(&cli);
    }
    int status = wg_report_close(&cli);
    wg_threads_close(&context);
    wg_context_close(&context);
    return status;
}

int wg_main(int argc, char **argv, const wg_command *command)
{
    return run_to_exit(argc, argv, command, NULL);
}

/* The extension of the file that -o names, before any options have been parsed. */
static const char *named_extension(int argc, char **argv)
{
    static const char joined[] = "--output=";
    const char *path = "";
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i - 1], "-o") == 0 || strcmp(argv[i - 1], "--output") == 0 ||
            strncmp(argv[i], joined, strlen(joined)) == 0 || strncmp(argv[i], "-o", 2) == 0)
            path = argv[i];
    return wg_extension(path);
}

/* Whether the word at `place` is the value of the option before it, were this the command. */
static bool is_value(const wg_command *command, char **argv, int place)
{
    const char *before = argv[place - 1];
    if (place < 2 || before[0] != '-' || !before[1])
        return false;
    const wg_option *option = wg_option_find(command->options, before + 2);
    for (const wg_common_option *common = wg_common_options; common->option.name; common++)
        if (before[1] == '-' ? strcmp(before + 2, common->option.name) == 0
                             : !before[2] && before[1] == common->option.letter)
            option = &common->option;
    return option && option->kind != WG_OPTION_FLAG;
}

/* The place of the command's word, if that is the first operand; otherwise 0. */
static int place_of_word(const wg_command *command, int argc, char **argv)
{
    int place = 1;
    while (place < argc && (argv[place][0] == '-' || is_value(command, argv, place)))
        place++;
    return place < argc && wg_same_word(argv[place], wg_command_word(command)) ? place : 0;
}

int wg_main_of(int argc, char **argv, const wg_command *tool, const wg_command *const *commands)
{
    for (const wg_command *const *command = commands; *command; command++) {
        int place = place_of_word(*command, argc, argv);
        if (place > 0) {
            memmove(argv + 1, argv, (size_t)place * sizeof *argv);
            return wg_main(argc - 1, argv + 1, *command);
        }
    }
    for (const wg_command *const *command = commands; *command; command++)
        if ((*command)->extensions &&
            wg_find_word((*command)->extensions, named_extension(argc, argv)) >= 0)
            return wg_main(argc, argv, *command);
    return run_to_exit(argc, argv, tool, commands);
}
