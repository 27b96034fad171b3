/* A stage's line of history: the command that would do the same again. */
#include "stage/inside.h"
#include "world/stream.h"

#include <string.h>

static void put_options(wg_sink *line, const wg_definition *definition, const void *params)
{
    wg_context *context = line->context;
    const void *defaults = wg_usual_params(context, definition->options, definition->params_size);
    WG_EACH_OPTION (option, defaults ? definition->options : NULL) {
        if (option->unrecorded || option->operand)
            continue;
        const char *usual = wg_option_text(context, option, defaults), *value;
        for (size_t i = 0; (value = wg_option_text_at(context, option, params, i)); i++) {
            if (usual && strcmp(value, usual) == 0)
                continue;
            wg_put_format(line, " --%s", option->name);
            if (option->kind != WG_OPTION_FLAG) {
                wg_put_char(line, ' ');
                wg_put_argument(line, value);
            }
        }
    }
}

static void put_input(wg_sink *line, const wg_stage *stage, const wg_request *request,
                      const void *params)
{
    const wg_option *operand = wg_operand_of(&stage->definition);
    if (request->has_input && request->seed) {
        wg_put_text(line, " --seed ");
        wg_put_argument(line, request->seed);
    }
    if (request->has_input && stage->starts)
        wg_put_text(line, operand ? " --onto -" : " -");
    const char *label = operand ? wg_option_text(line->context, operand, params) : NULL;
    if (label) {
        wg_put_text(line, *label == '-' ? " ./" : " ");
        wg_put_argument(line, label);
    }
}

bool wg_record_request(wg_context *context, const wg_stage *stage, const wg_request *request,
                       const void *params, wg_world *world)
{
    wg_sink sink = wg_sink_to_memory(context);
    wg_put_format(&sink, "wgen-%s", stage->definition.name);
    put_options(&sink, &stage->definition, params);
    put_input(&sink, stage, request, params);
    const char *line = wg_sink_text(&sink);
    if (line && stage->idempotent && world->history_count > 0 &&
        strcmp(world->history[world->history_count - 1], line) == 0)
        return true;
    return line && wg_history_add(context, world, line);
}
