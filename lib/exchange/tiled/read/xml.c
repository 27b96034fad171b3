/* Reshapes TMX, TSX and TX files into the trees of their JSON twins. */
#include "base/memory.h"
#include "base/sink.h"
#include "exchange/tiled/read/document.h"

#include <expat.h>
#include <string.h>

enum { DEEPEST = 64, BYTES_AT_ONCE = 1 << 24 };

/* An element joins its parent's `list`, or with none it is one with its parent. */
typedef struct element_rule {
    const char *element, *list, *type;
} element_rule;

static const element_rule rules[] = {
    {"layer", "layers", "tilelayer"},
    {"objectgroup", "layers", "objectgroup"},
    {"imagelayer", "layers", "imagelayer"},
    {"group", "layers", "group"},
    {"tileset", "tilesets"},
    {"tile", "tiles"},
    {"tileoffset", "tileoffset"},
    {"chunk", "chunks"},
    {"object", "objects"},
    {"property", "properties"},
    {"properties"},
    {"data"},
    {"image"},
};

static const char *const image_names[][2] = {{"source", "image"},
                                             {"width", "imagewidth"},
                                             {"height", "imageheight"},
                                             {"trans", "transparentcolor"}};

typedef struct xml_reader {
    wg_context *context;
    XML_Parser parser;
    json_t *root;
    json_t *open[DEEPEST]; /* NULL within an element of no use to us */
    bool in_cells[DEEPEST];
    int depth;
    wg_sink text;
} xml_reader;

static void stop(xml_reader *reader, const char *cause)
{
    wg_set_error(reader->context, WG_BAD_INPUT, "%s", cause);
    XML_StopParser(reader->parser, XML_FALSE);
}

static void set_field(xml_reader *reader, json_t *object, const char *name, json_t *value)
{
    if (json_object_set_new(object, name, value) != 0)
        stop(reader, "out of memory");
}

static json_t *append(xml_reader *reader, json_t *object, const char *list, json_t *item)
{
    if (!json_is_array(json_object_get(object, list)))
        set_field(reader, object, list, json_array());
    if (json_array_append_new(json_object_get(object, list), item) == 0)
        return item;
    stop(reader, "out of memory");
    return NULL;
}

static void copy_attributes(xml_reader *reader, json_t *object, const char **pairs, bool of_image)
{
    for (; *pairs; pairs += 2) {
        const char *name = of_image ? NULL : pairs[0];
        for (size_t i = 0; of_image && i < WG_COUNT(image_names); i++)
            if (strcmp(pairs[0], image_names[i][0]) == 0)
                name = image_names[i][1];
        if (name)
            set_field(reader, object, name, json_string(pairs[1]));
    }
}

static void add_cell(xml_reader *reader, json_t *holder, const char **pairs)
{
    int64_t gid = 0;
    for (; *pairs; pairs += 2)
        if (!strcmp(pairs[0], "gid") && !wg_parse_integer(pairs[1], 0, UINT32_MAX, &gid))
            gid = -1;
    append(reader, holder, "data", json_integer(gid));
}

static json_t *open_child(xml_reader *reader, json_t *parent, const char *name, const char **pairs)
{
    if (reader->in_cells[reader->depth - 1] && strcmp(name, "tile") == 0) {
        add_cell(reader, parent, pairs);
        return NULL;
    }
    for (const element_rule *rule = rules; rule < rules + WG_COUNT(rules); rule++) {
        if (strcmp(name, rule->element) != 0)
            continue;
        json_t *child = rule->list ? append(reader, parent, rule->list, json_object()) : parent;
        if (child)
            copy_attributes(reader, child, pairs, strcmp(name, "image") == 0);
        if (child && rule->type)
            set_field(reader, child, "type", json_string(rule->type));
        return child;
    }
    return NULL;
}

static void on_start(void *user, const char *name, const char **pairs)
{
    xml_reader *reader = user;
    if (reader->depth == DEEPEST)
        stop(reader, "elements are nested too deeply for a Tiled file");
    if (wg_failed(reader->context))
        return;
    json_t *object = NULL;
    if (reader->depth == 0) {
        object = reader->root;
        copy_attributes(reader, object, pairs, false);
        set_field(reader, object, "type", json_string(name));
    } else if (reader->open[reader->depth - 1]) {
        object = open_child(reader, reader->open[reader->depth - 1], name, pairs);
    }
    reader->in_cells[reader->depth] = !strcmp(name, "data") || !strcmp(name, "chunk");
    reader->open[reader->depth++] = object;
    reader->text.size = 0;
}

static void on_text(void *user, const char *text, int size)
{
    xml_reader *reader = user;
    wg_put(&reader->text, text, (size_t)size);
}

static void on_end(void *user, const char *name)
{
    xml_reader *reader = user;
    if (wg_failed(reader->context))
        return;
    json_t *object = reader->open[--reader->depth];
    const char *field = reader->in_cells[reader->depth] ? "data"
                        : strcmp(name, "property") == 0 ? "value"
                                                        : NULL;
    if (object && field && reader->text.size && !json_object_get(object, field))
        set_field(reader, object, field,
                  json_stringn_nocheck(reader->text.bytes, reader->text.size));
    reader->text.size = 0;
}

static void parse(xml_reader *reader, const wg_source *source)
{
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    for (size_t done = 0; done < source->size && !wg_failed(reader->context);) {
        size_t size = WG_MIN(source->size - done, (size_t)BYTES_AT_ONCE);
        if (!XML_Parse(reader->parser, source->bytes + done, (int)size,
                       done + size == source->size))
            wg_set_error(reader->context, WG_BAD_INPUT,
                         "bad XML: %s; save the file again from Tiled",
                         XML_ErrorString(XML_GetErrorCode(reader->parser)));
        done += size;
    }
    if (wg_failed(reader->context))
        wg_prefix_error(reader->context, "%s:%zu", source->name,
                        (size_t)XML_GetCurrentLineNumber(reader->parser));
}

json_t *wg_document_from_xml(wg_context *context, const wg_source *source)
{
    wg_scope scope = wg_scope_open(context);
    xml_reader reader = {context, XML_ParserCreate(NULL), json_object(),
                         .text = wg_sink_to_memory(context)};
    if (reader.parser && reader.root)
        parse(&reader, source);
    else
        wg_set_error(context, WG_BAD_INPUT, "out of memory");
    XML_ParserFree(reader.parser);
    wg_scope_close(context, scope);
    if (!wg_failed(context))
        return reader.root;
    json_decref(reader.root);
    return NULL;
}
