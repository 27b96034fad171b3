/* From options, as text, to the parameters of a stage or a format. */
#include "base/arithmetic.h"
#include "base/system.h"
#include "stage/stage.h"

#include <string.h>

const char *wg_word_of(const wg_definition *definition)
{
    const char *space = strchr(definition->name, ' ');
    return space ? space + 1 : definition->name;
}

const wg_option *wg_operand_of(const wg_definition *definition)
{
    WG_EACH_OPTION (option, definition->options)
        if (option->operand)
            return option;
    return NULL;
}

bool wg_request_open(wg_context *context, const wg_definition *definition, wg_request *request)
{
    *request = (wg_request){definition,
                            wg_usual_params(context, definition->options, definition->params_size)};
    return request->params != NULL;
}

static uint64_t bit_of(const wg_request *request, const wg_option *option)
{
    return UINT64_C(1) << (option - request->definition->options);
}

bool wg_request_set(wg_context *context, wg_request *request, const wg_option *option,
                    const char *text)
{
    request->given |= bit_of(request, option);
    if (option->kind == WG_OPTION_FLAG && wg_same_word(text, "no"))
        request->given ^= bit_of(request, option);
    return wg_option_parse(context, option, text, request->params);
}

static const char *draw_seed(wg_context *context)
{
    static const uint64_t seed_limit = UINT64_C(1000000000000); /* short enough to type */
    return wg_format_text(context, "%llu", (unsigned long long)(wg_chance_bits() % seed_limit));
}

bool wg_request_seed(wg_context *context, wg_request *request, const char *text)
{
    if (!*text)
        return wg_fail_usage(context, "the seed is empty; give any text, or random");
    request->seed = strcmp(text, "random") == 0 ? draw_seed(context) : wg_plain_seed(text);
    return request->seed != NULL;
}

static bool refuse_option(wg_context *context, const wg_definition *definition, const char *name)
{
    wg_sink names = wg_sink_to_memory(context);
    WG_EACH_OPTION (option, definition->options)
        wg_put_format(&names, "%s%s", names.size ? ", " : "", option->name);
    const char *known = wg_sink_text(&names);
    return known && wg_fail_usage(context, "%s has no option '%.60s'; it has %s",
                                  wg_word_of(definition), name, *known ? known : "none");
}

bool wg_request_read(wg_context *context, wg_request *request, const char *const *options)
{
    for (; options && options[0]; options += 2) {
        const char *name = options[0], *value = options[1];
        const wg_option *option = wg_option_find(request->definition->options, name);
        if (!option && strcmp(name, "seed") != 0)
            return refuse_option(context, request->definition, name);
        if (!value)
            return wg_fail_usage(context, "--%s needs a value", name);
        if (!(option ? wg_request_set(context, request, option, value)
                     : wg_request_seed(context, request, value)))
            return false;
    }
    return true;
}

bool wg_request_settle(wg_context *context, wg_request *request, bool has_input)
{
    const wg_definition *definition = request->definition;
    const wg_option *operand = wg_operand_of(definition);
    request->has_input = has_input;
    if (wg_fuses_products())
        return wg_fail_usage(context, "this build fuses multiply-adds, so its worlds would differ; "
                                      "compile it with -ffp-contract=off");
    if (operand && !(request->given & bit_of(request, operand)))
        return wg_fail_usage(context, "give --%s: %s", operand->name, operand->help);
    if (operand && has_input && request->seed)
        return wg_fail_usage(context, "the world keeps its own seed; leave out --seed");
    return wg_options_agree(context, definition->options, request->given, has_input) &&
           (!definition->prepare || definition->prepare(context, request->params, has_input));
}

bool wg_asks_answer(const wg_stage *stage, const wg_request *request)
{
    WG_EACH_OPTION (option, stage->definition.options)
        if (option->answers && request->given & bit_of(request, option))
            return true;
    return !stage->run && !stage->derive;
}

bool wg_give_answer(wg_context *context, const wg_stage *stage, const wg_request *request,
                    wg_folder to)
{
    wg_context asked = wg_context_child(context);
    wg_sink text = wg_sink_to_memory(&asked);
    bool answered = stage->answer(&text, request->params) && !wg_failed(&asked);
    if (answered || (text.size > 0 && !wg_must_stop(&asked)))
        to.put(context, to.user, "", text.bytes, text.size);
    if (!answered)
        wg_pass_error(context, &asked);
    wg_context_close(&asked);
    return !wg_failed(context);
}

wg_world *wg_start_world(wg_context *context, const wg_request *request)
{
    const char *seed = request->seed                        ? request->seed
                       : wg_operand_of(request->definition) ? "0"
                                                            : draw_seed(context);
    return seed ? wg_world_new(context, seed) : NULL;
}
