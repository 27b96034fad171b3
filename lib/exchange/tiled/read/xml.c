/* Reshapes TMX, TSX and TX files into the trees of their JSON twins. */
#include "base/sink.h"
#include "exchange/tiled/read/document.h"

#include <expat.h>
#include <string.h>

enum { BYTES_AT_ONCE = 1 << 24, WANG_PLACES = 8 };

/* An element joins its parent's list, is its parent's one member of that name, or is one with
 * its parent. */
typedef enum placing { IN_LIST, ALONE, MERGED } placing;

typedef struct element_rule {
    const char *element;
    placing placing;
    const char *member;
    const char *usual;  /* JSON of the members that XML leaves unsaid, or NULL */
    const char *within; /* the only parent for which the rule holds, or NULL */
} element_rule;

static const element_rule rules[] = {
    {"layer", IN_LIST, "layers", "{\"type\":\"tilelayer\"}"},
    {"objectgroup", ALONE, "objectgroup",
     "{\"type\":\"objectgroup\",\"draworder\":\"topdown\",\"name\":\"\",\"opacity\":1,"
     "\"visible\":true,\"x\":0,\"y\":0,\"objects\":[]}",
     "tile"},
    {"objectgroup", IN_LIST, "layers", "{\"type\":\"objectgroup\"}"},
    {"imagelayer", IN_LIST, "layers", "{\"type\":\"imagelayer\"}"},
    {"group", IN_LIST, "layers", "{\"type\":\"group\"}"},
    {"tileset", ALONE, "tileset", .within = "template"},
    {"tileset", IN_LIST, "tilesets"},
    {"object", ALONE, "object", .within = "template"},
    {"object", IN_LIST, "objects"},
    {"tile", IN_LIST, "tiles"},
    {"frame", IN_LIST, "animation"},
    {"chunk", IN_LIST, "chunks"},
    {"property", IN_LIST, "properties", "{\"type\":\"string\"}"},
    {"wangset", IN_LIST, "wangsets"},
    {"wangcolor", IN_LIST, "colors"},
    {"wangcornercolor", IN_LIST, "cornercolors"},
    {"wangedgecolor", IN_LIST, "edgecolors"},
    {"wangtile", IN_LIST, "wangtiles"},
    {"terrain", IN_LIST, "terrains"},
    {"tileoffset", ALONE, "tileoffset"},
    {"transformations", ALONE, "transformations"},
    {"text", ALONE, "text"},
    {"properties", MERGED},
    {"animation", MERGED},
    {"wangsets", MERGED},
    {"terraintypes", MERGED},
    {"data", MERGED},
    {"image", MERGED},
};

/* What JSON spells out for a tile's collision shapes, and engines expect there. */
static const char usual_shape[] =
    "{\"name\":\"\",\"type\":\"\",\"width\":0,\"height\":0,\"rotation\":0,\"visible\":true}";

static const char *const image_names[][2] = {{"source", "image"},
                                             {"width", "imagewidth"},
                                             {"height", "imageheight"},
                                             {"trans", "transparentcolor"}};
static const char *const text_names[] = {"name",  "type",     "class",        "source",     "image",
                                         "value", "template", "propertytype", "fontfamily", NULL};
static const char *const truth_names[] = {
    "visible", "locked", "repeatx",   "repeaty",   "wrap",
    "bold",    "italic", "underline", "strikeout", "kerning",
    "hflip",   "vflip",  "dflip",     "rotate",    "preferuntransformed",
    NULL};

typedef struct open_element {
    const char *name; /* its rule's */
    json_t *object;   /* NULL within an element of no use to us */
} open_element;

typedef struct xml_reader {
    wg_context *context;
    XML_Parser parser;
    json_t *root;
    open_element open[WG_DEEPEST_TREE];
    int depth;
    wg_sink text;
} xml_reader;

static void stop(xml_reader *reader, wg_status status, const char *cause)
{
    wg_set_error(reader->context, status, "%s", cause);
    XML_StopParser(reader->parser, XML_FALSE);
}

/* Both take over `value`, and give it back, or NULL on failure. */
static json_t *set_member(xml_reader *reader, json_t *object, const char *name, json_t *value)
{
    if (json_object_set_new(object, name, value) == 0)
        return value;
    stop(reader, WG_NO_MEMORY, "out of memory");
    return NULL;
}

static json_t *append(xml_reader *reader, json_t *object, const char *list, json_t *value)
{
    if (!json_is_array(json_object_get(object, list)))
        set_member(reader, object, list, json_array());
    if (json_array_append_new(json_object_get(object, list), value) == 0)
        return value;
    stop(reader, WG_NO_MEMORY, "out of memory");
    return NULL;
}

/* What is no number stays text, for the reader to refuse if it needs one. */
static json_t *number_from(const char *text, size_t length)
{
    json_t *value = json_loadb(text, length, JSON_DECODE_ANY, NULL);
    if (json_is_number(value))
        return value;
    json_decref(value);
    return json_stringn(text, length);
}

/* A tile's terrains, where a gap is none, or its Wang colours, which were once hexadecimal. */
static void read_list(xml_reader *reader, json_t *object, const char *name, const char *text)
{
    static const char digits[] = "0123456789abcdef";
    if (strncmp(text, "0x", 2) == 0) {
        const char *end = text + 2 + strspn(text + 2, digits);
        for (int i = 0; i < WANG_PLACES; i++)
            append(reader, object, name,
                   json_integer(end > text + 2 ? strchr(digits, *--end) - digits : 0));
        return;
    }
    do {
        size_t length = strcspn(text, ",");
        append(reader, object, name, length ? number_from(text, length) : json_integer(-1));
        text += length;
    } while (*text++);
}

static void read_points(xml_reader *reader, json_t *object, const char *shape, const char *text)
{
    while (*(text += strspn(text, " "))) {
        json_t *point = append(reader, object, shape, json_object());
        for (int axis = 0; axis < 2; axis++) {
            size_t length = strcspn(text, ", ");
            set_member(reader, point, axis ? "y" : "x", number_from(text, length));
            text += length + (text[length] == ',');
        }
    }
}

static void copy_attributes(xml_reader *reader, json_t *object, const char **pairs, bool of_image)
{
    for (; *pairs; pairs += 2) {
        const char *name = of_image ? NULL : pairs[0], *text = pairs[1];
        for (size_t i = 0; of_image && i < WG_COUNT(image_names); i++)
            if (strcmp(pairs[0], image_names[i][0]) == 0)
                name = image_names[i][1];
        if (!name)
            continue;
        if (strcmp(name, "wangid") == 0 || strcmp(name, "terrain") == 0)
            read_list(reader, object, name, text);
        else if (strcmp(name, "transparentcolor") == 0)
            set_member(reader, object, name, json_sprintf("#%s", text + (*text == '#')));
        else if (wg_find_word(truth_names, name) >= 0)
            set_member(reader, object, name, json_boolean(*text == '1' || *text == 't'));
        else if (wg_find_word(text_names, name) >= 0)
            set_member(reader, object, name, json_string(text));
        else
            set_member(reader, object, name, number_from(text, strlen(text)));
    }
}

static const char *attribute(const char **pairs, const char *name, const char *otherwise)
{
    for (; *pairs; pairs += 2)
        if (strcmp(pairs[0], name) == 0)
            return pairs[1];
    return otherwise;
}

static bool holds_cells(const char *element)
{
    return strcmp(element, "data") == 0 || strcmp(element, "chunk") == 0;
}

/* The elements that only say something of their parent. */
static bool read_leaf(xml_reader *reader, open_element parent, const char *name, const char **pairs)
{
    static const char *const bare_shapes[] = {"point", "ellipse", "capsule", NULL};
    const char *gid = attribute(pairs, "gid", "0");
    if (holds_cells(parent.name) && strcmp(name, "tile") == 0)
        append(reader, parent.object, "data", number_from(gid, strlen(gid)));
    else if (wg_find_word(bare_shapes, name) >= 0)
        set_member(reader, parent.object, name, json_true());
    else if (strcmp(name, "polygon") == 0 || strcmp(name, "polyline") == 0)
        read_points(reader, parent.object, name, attribute(pairs, "points", ""));
    else
        return false;
    return true;
}

static open_element open_child(xml_reader *reader, const char *name, const char **pairs)
{
    open_element parent = reader->open[reader->depth - 1];
    if (!parent.object || read_leaf(reader, parent, name, pairs))
        return (open_element){""};
    bool is_shape = reader->depth > 1 && strcmp(name, "object") == 0 &&
                    strcmp(reader->open[reader->depth - 2].name, "tile") == 0;
    for (const element_rule *rule = rules; rule < rules + WG_COUNT(rules); rule++) {
        if (strcmp(name, rule->element) != 0 ||
            (rule->within && strcmp(parent.name, rule->within) != 0))
            continue;
        const char *usual = is_shape ? usual_shape : rule->usual;
        json_t *child = parent.object;
        if (rule->placing != MERGED)
            child = (rule->placing == ALONE ? set_member : append)(
                reader, parent.object, rule->member,
                usual ? json_loads(usual, 0, NULL) : json_object());
        if (child)
            copy_attributes(reader, child, pairs, strcmp(name, "image") == 0);
        return (open_element){rule->element, child};
    }
    return (open_element){""};
}

static void on_start(void *user, const char *name, const char **pairs)
{
    xml_reader *reader = user;
    if (reader->depth == WG_DEEPEST_TREE)
        stop(reader, WG_BAD_INPUT, "elements are nested too deeply for a Tiled file");
    if (wg_failed(reader->context))
        return;
    open_element element = {strcmp(name, "template") == 0 ? "template" : "", reader->root};
    if (reader->depth == 0) {
        copy_attributes(reader, reader->root, pairs, false);
        set_member(reader, reader->root, "type", json_string(name));
    } else {
        element = open_child(reader, name, pairs);
    }
    reader->open[reader->depth++] = element;
    reader->text.size = 0;
}

static void on_text(void *user, const char *text, int size)
{
    xml_reader *reader = user;
    wg_put(&reader->text, text, (size_t)size);
}

/* JSON gives a value its type, and holds the members of a class by name. */
static void type_value(xml_reader *reader, json_t *property)
{
    static const char *const numeric[] = {"int", "float", "object", NULL};
    const char *type = wg_member_text(property, "type"), *text = wg_member_text(property, "value");
    json_t *value = strcmp(type, "class") == 0         ? json_object()
                    : strcmp(type, "bool") == 0        ? json_boolean(*text == '1' || *text == 't')
                    : wg_find_word(numeric, type) >= 0 ? number_from(text, strlen(text))
                                                       : json_string_nocheck(text);
    const json_t *members = json_object_get(property, "properties");
    for (size_t i = 0; json_is_object(value) && i < json_array_size(members); i++) {
        const json_t *member = json_array_get(members, i);
        set_member(reader, value, wg_member_text(member, "name"),
                   json_incref(json_object_get(member, "value")));
    }
    set_member(reader, property, "value", value);
    json_object_del(property, "properties");
}

static void on_end(void *user, const char *name)
{
    (void)name;
    xml_reader *reader = user;
    if (wg_failed(reader->context))
        return;
    open_element element = reader->open[--reader->depth];
    bool is_property = strcmp(element.name, "property") == 0;
    const char *member = holds_cells(element.name)           ? "data"
                         : is_property                       ? "value"
                         : strcmp(element.name, "text") == 0 ? "text"
                                                             : NULL;
    if (element.object && member && reader->text.size && !json_object_get(element.object, member))
        set_member(reader, element.object, member,
                   json_stringn_nocheck(reader->text.bytes, reader->text.size));
    if (element.object && is_property)
        type_value(reader, element.object);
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
        wg_set_error(context, WG_NO_MEMORY, "out of memory");
    XML_ParserFree(reader.parser);
    wg_scope_close(context, scope);
    if (!wg_failed(context))
        return reader.root;
    json_decref(reader.root);
    return NULL;
}
