/* Every definition as JSON, for the bindings, for forms and for the manual's tests. */
#include "stage/stage.h"

static void put_key(wg_sink *sink, const char *key)
{
    wg_put_format(sink, ",\"%s\":", key);
}

/* What is NULL or false is left out. */
static void put_field(wg_sink *sink, const char *key, const char *text)
{
    if (text) {
        put_key(sink, key);
        wg_put_json(sink, text);
    }
}

static void put_truth(wg_sink *sink, const char *key, bool truth)
{
    if (truth)
        wg_put_format(sink, ",\"%s\":true", key);
}

typedef struct json_list {
    wg_sink *sink;
    size_t count;
} json_list;

static json_list open_list(wg_sink *sink, const char *key)
{
    put_key(sink, key);
    wg_put_char(sink, '[');
    return (json_list){sink};
}

static wg_sink *next_item(json_list *list)
{
    wg_put_text(list->sink, list->count++ ? "," : "");
    return list->sink;
}

static void put_item(void *list, const char *word)
{
    wg_put_json(next_item(list), word);
}

static void put_blank_parted(wg_sink *sink, const char *key, const char *words)
{
    char *rest = words ? wg_copy_text(sink->context, words) : NULL;
    if (!rest)
        return;
    json_list list = open_list(sink, key);
    for (const char *word; (word = wg_next_word(&rest));)
        put_item(&list, word);
    wg_put_char(sink, ']');
}

static void put_extensions(wg_sink *sink, const char *const *extensions)
{
    json_list list = open_list(sink, "extensions");
    for (; extensions && *extensions; extensions++)
        put_item(&list, *extensions);
    wg_put_char(sink, ']');
}

static void describe_option(wg_sink *sink, const wg_option *option)
{
    static const char *const kinds[] = {"switch", "integer", "number", "range", "size", "pair",
                                        "choice", "text",    "file",   "files", "texts"};
    wg_put_format(sink, "{\"name\":\"%s\",\"type\":\"%s\"", option->name, kinds[option->kind]);
    put_field(sink, "letter", option->letter ? (const char[]){option->letter, 0} : NULL);
    put_field(sink, "unit", option->value);
    put_field(sink, "help", option->help);
    put_field(sink, "default", option->usual);
    if (option->low != 0 || option->high != 0)
        wg_put_format(sink, ",\"low\":%.10g,\"high\":%.10g", option->low, option->high);
    if (option->choices || option->folder) {
        json_list list = open_list(sink, "choices");
        wg_each_choice(option, put_item, &list);
        wg_put_char(sink, ']');
    }
    put_field(sink, "needs", option->needs);
    put_blank_parted(sink, "excludes", option->excludes);
    put_truth(sink, "list", option->list);
    put_truth(sink, "basic", option->basic);
    put_truth(sink, "operand", option->operand);
    put_truth(sink, "answers", option->answers);
    put_truth(sink, "new_only", option->new_only);
    wg_put_char(sink, '}');
}

/* Leaves the object open. */
static void describe_definition(wg_sink *sink, const wg_definition *definition)
{
    wg_put_format(sink, "\n{\"name\":\"%s\",\"command\":\"wgen-%s\"", wg_word_of(definition),
                  definition->name);
    put_field(sink, "summary", definition->summary);
    put_field(sink, "example", definition->example);
    json_list list = open_list(sink, "options");
    WG_EACH_OPTION (option, definition->options)
        describe_option(next_item(&list), option);
    wg_put_char(sink, ']');
}

static void describe_stage(wg_sink *sink, const wg_stage *stage)
{
    describe_definition(sink, &stage->definition);
    put_truth(sink, "starts", stage->starts);
    put_truth(sink, "makes_worlds", stage->run || stage->derive);
    put_truth(sink, "several", stage->derive != NULL);
    put_truth(sink, "answers", stage->answer != NULL);
    put_field(sink, "needs", stage->needs);
    put_extensions(sink, stage->extensions);
    put_blank_parted(sink, "reads", stage->reads);
    put_blank_parted(sink, "edits", stage->edits);
    json_list list = open_list(sink, "products");
    for (const wg_product *product = stage->products; product && product->parts; product++) {
        wg_put_format(next_item(&list), "{\"can_go_stale\":%s", product->from ? "true" : "false");
        put_blank_parted(sink, "parts", product->parts);
        put_blank_parted(sink, "from", product->from);
        wg_put_char(sink, '}');
    }
    wg_put_text(sink, "]}");
}

static void describe_stages(wg_sink *sink, const char *key, const wg_stage *const *stages)
{
    json_list list = open_list(sink, key);
    for (; *stages; stages++)
        describe_stage(next_item(&list), *stages);
    wg_put_char(sink, ']');
}

static void describe_formats(wg_sink *sink, const char *key, const wg_export *const *formats)
{
    json_list list = open_list(sink, key);
    for (; *formats; formats++) {
        describe_definition(next_item(&list), &(*formats)->definition);
        put_field(sink, "needs", (*formats)->needs);
        put_extensions(sink, (*formats)->extensions);
        put_truth(sink, "binary", (*formats)->binary);
        wg_put_char(sink, '}');
    }
    wg_put_char(sink, ']');
}

bool wg_describe_all(wg_sink *sink)
{
    wg_put_format(sink, "{\"version\":\"%s\"", WG_VERSION);
    describe_stages(sink, "stages", wg_stages);
    describe_stages(sink, "imports", wg_imports);
    describe_formats(sink, "exports", wg_exports);
    describe_formats(sink, "renders", wg_renders);
    wg_put_text(sink, "}\n");
    return wg_sink_flush(sink);
}
