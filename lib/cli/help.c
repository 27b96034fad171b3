/* Help and bash completion, from the option tables. */
#include "cli/inside.h"

#include <string.h>

enum { HELP_COLUMN = 26, LINE_WIDTH = 80 };

const char *wg_command_word(const wg_command *command)
{
    const char *space = strchr(command->name, ' ');
    return space ? space + 1 : command->name;
}

/* A term, and its description wrapped beside it. */
static void put_entry(wg_sink *sink, const char *term, char *description)
{
    if (!term || !description)
        return;
    size_t column = 2 + strlen(term);
    wg_put_format(sink, "  %s", term);
    bool first = true;
    for (const char *word; (word = wg_next_word(&description)); first = false) {
        if (first ? column + 2 > HELP_COLUMN : column + 1 + strlen(word) > LINE_WIDTH) {
            wg_put_char(sink, '\n');
            column = 0;
        }
        size_t gap = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        wg_put_format(sink, "%*s%s", (int)gap, "", word);
        column += gap + strlen(word);
    }
    wg_put_char(sink, '\n');
}

static void put_option(wg_sink *sink, const wg_option *option)
{
    wg_sink term = wg_sink_to_memory(sink->context), text = wg_sink_to_memory(sink->context);
    if (option->letter)
        wg_put_format(&term, "-%c, ", option->letter);
    wg_put_format(&term, "--%s", option->name);
    if (option->kind != WG_OPTION_FLAG)
        wg_put_format(&term, " %s", option->value ? option->value : "");
    if (option->kind == WG_OPTION_CHOICE)
        wg_put_choices(&term, option, "|");
    wg_put_text(&text, option->help);
    if (option->folder) {
        wg_put_text(&text, "; built in: ");
        wg_put_choices(&text, option, ", ");
    }
    if (option->usual && *option->usual)
        wg_put_format(&text, "; by default %s", option->usual);
    put_entry(sink, wg_sink_text(&term), wg_sink_text(&text));
}

static void put_common_option(wg_sink *sink, const wg_command *command, wg_option option)
{
    if (option.letter == 'o' && command->folder_help) {
        option.value = "DIR";
        option.help = command->folder_help;
    }
    put_option(sink, &option);
}

static void put_options(wg_sink *sink, const wg_command *command)
{
    const char *gap = "";
    WG_EACH_OPTION (option, command->options)
        if (!option->operand) {
            put_option(sink, option);
            gap = "\n";
        }
    wg_put_text(sink, gap);
    for (const wg_common_option *common = wg_common_options; common->option.name; common++)
        if (wg_offers(command, common))
            put_common_option(sink, command, common->option);
}

void wg_put_help(wg_sink *sink, const wg_command *command, const wg_command *const *commands)
{
    const char *operands = command->operands ? command->operands : "[FILE]";
    wg_put_format(sink, "%s: %s\n\n", command->name, command->summary);
    if (commands) {
        wg_put_format(sink, "usage: %s FORMAT [OPTION]... [FILE]\n\n", command->name);
        for (; *commands; commands++)
            put_entry(sink, wg_command_word(*commands),
                      wg_copy_text(sink->context, (*commands)->summary));
        wg_put_format(sink, "\n%s FORMAT --help lists that format's options.\n", command->name);
    } else {
        wg_put_format(sink, "usage: %s [OPTION]...%s%s\n\n", command->name, *operands ? " " : "",
                      operands);
        put_options(sink, command);
    }
    wg_put_format(sink, "\nexample:\n  %s\n\nSee also: man %.*s\n", command->example,
                  (int)strcspn(command->name, " "), command->name);
}

/* Shell that sets `words` to what may come next, and leaves it empty where a file does. */
static void put_next_words(wg_sink *sink, const wg_command *command)
{
    wg_put_text(sink, "        case $3 in\n");
    WG_EACH_OPTION (option, command->options)
        if (option->choices || option->folder) {
            wg_put_format(sink, "        --%s) words='", option->name);
            wg_put_choices(sink, option, " ");
            wg_put_text(sink, "' ;;\n");
        }
    wg_put_text(sink, "        *) [[ $2 != -* ]] || words='");
    WG_EACH_OPTION (option, command->options)
        if (!option->operand)
            wg_put_format(sink, "--%s ", option->name);
    for (const wg_common_option *common = wg_common_options; common->option.name; common++)
        if (wg_offers(command, common))
            wg_put_format(sink, "--%s ", common->option.name);
    wg_put_text(sink, "' ;;\n        esac ;;\n");
}

void wg_put_completion(wg_sink *sink, const wg_command *tool, const wg_command *const *commands)
{
    wg_put_format(sink, "_%s() {\n    local words=\n    case $COMP_CWORD:${COMP_WORDS[1]} in\n",
                  tool->name);
    if (commands) {
        wg_put_text(sink, "    1:*) words='");
        for (const wg_command *const *command = commands; *command; command++)
            wg_put_format(sink, "%s ", wg_command_word(*command));
        wg_put_text(sink, "--help --version' ;;\n");
        for (; *commands; commands++) {
            wg_put_format(sink, "    *:%s)\n", wg_command_word(*commands));
            put_next_words(sink, *commands);
        }
    } else {
        wg_put_text(sink, "    *)\n");
        put_next_words(sink, tool);
    }
    wg_put_format(
        sink,
        "    esac\n    read -r -d '' -a COMPREPLY < <(compgen -W \"$words\" -- \"$2\") || :\n"
        "}\ncomplete -o default -F _%s %s\n",
        tool->name, tool->name);
}
