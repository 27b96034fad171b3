/* Rooms drawn in Tiled, as the text of a kit. Their art goes along as tables that the kit carries
 * into every level, where wgen-export finds it. */
#include "base/maths.h"
#include "exchange/cells.h"
#include "exchange/path.h"
#include "exchange/tiled/read/classes.h"
#include "exchange/tiled/read/gather.h"
#include "kit/shape.h"

#include <string.h>

/* A map, and the box round the tiles in it. */
typedef struct room {
    const wg_tiled_map *map;
    const char *name;
    uint8_t *glyphs;
    wg_cell_box box;
    size_t first_byte; /* of its text, among that of the pieces */
} room;

typedef struct kit_writer {
    wg_context *context;
    const wg_tiled_import_params *params;
    wg_world *art;
    wg_gathering gathering;
    wg_map_legend legend;
    wg_sink pieces;
    bool has_sockets, has_boss;
} kit_writer;

static uint8_t glyph_at(const room *piece, int x, int y)
{
    const wg_tiled_map *map = piece->map;
    return x < 0 || y < 0 || x >= map->width || y >= map->height
               ? 0
               : piece->glyphs[y * map->width + x];
}

/* Names and values become single words. */
static void put_word(wg_sink *sink, const char *text)
{
    for (const char *at = text; *at; at++)
        wg_put_char(sink, (unsigned char)*at <= ' ' || *at == '\x7f' || (*at == '#' && at == text)
                              ? '-'
                              : *at);
}

/* Passes on the properties that the kit's line has fields for. The kit's reader checks them. */
static void put_fields(wg_sink *sink, const wg_properties *properties, const char *const *names)
{
    for (; *names; names++) {
        const char *value = wg_property_of(properties, *names);
        if (!value || !*value)
            continue;
        wg_put_format(sink, " %s ", *names);
        put_word(sink, !strcmp(value, "true") ? "yes" : !strcmp(value, "false") ? "no" : value);
    }
    wg_put_char(sink, '\n');
}

static bool find_box(kit_writer *out, room *piece)
{
    const wg_tiled_map *map = piece->map;
    wg_cell_box *box = &piece->box;
    *box = (wg_cell_box){map->width, map->height, 0, 0};
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (glyph_at(piece, x, y))
                *box = (wg_cell_box){WG_MIN(box->left, x), WG_MIN(box->top, y),
                                     WG_MAX(box->right, x + 1), WG_MAX(box->bottom, y + 1)};
    if (box->right == 0)
        return wg_fail(out->context, "%s: the room has no tiles; paint some in Tiled", map->path);
    if (box->right - box->left > WG_KIT_MAX_SIDE || box->bottom - box->top > WG_KIT_MAX_SIDE)
        return wg_fail(out->context, "%s: a room may have %d tiles a side at most", map->path,
                       WG_KIT_MAX_SIDE);
    return true;
}

static bool put_drawing(kit_writer *out, const room *piece)
{
    wg_context *context = out->context;
    uint32_t *stacks = WG_NEW(context, uint32_t, (size_t)piece->map->width * piece->map->height);
    if (!stacks || !wg_gather_stacks(&out->gathering, piece->glyphs, stacks))
        return false;
    wg_put_text(&out->pieces, "draw\n");
    wg_sink row = wg_sink_to_memory(context);
    for (int y = piece->box.top; y < piece->box.bottom; y++, row.size = 0) {
        int right = piece->box.right;
        while (right > piece->box.left && !glyph_at(piece, right - 1, y))
            right--;
        for (int x = piece->box.left; x < right; x++) {
            wg_put_char(&out->pieces, (char)WG_MAX(glyph_at(piece, x, y), ' '));
            wg_put_format(&row, "%s%u", row.size ? "," : "", stacks[y * piece->map->width + x]);
        }
        wg_put_char(&out->pieces, '\n');
        const char *list = wg_sink_text(&row);
        if (!list || !wg_table_append(context, wg_table_find(out->art, "art"), 3, piece->name,
                                      y - piece->box.top, list))
            return false;
    }
    wg_put_text(&out->pieces, "end\n");
    return true;
}

static const int side_x[] = {1, 0, -1, 0}, side_y[] = {0, 1, 0, -1};

/* The tiles of a socket that faces this way: the outermost of those that the object covers. */
static bool socket_tiles(const room *piece, wg_cell_box box, int side, wg_cell_box *tiles)
{
    *tiles = (wg_cell_box){box.right, box.bottom, box.left, box.top};
    int count = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            if (!glyph_at(piece, x, y) || glyph_at(piece, x + side_x[side], y + side_y[side]))
                continue;
            *tiles = (wg_cell_box){WG_MIN(tiles->left, x), WG_MIN(tiles->top, y),
                                   WG_MAX(tiles->right, x + 1), WG_MAX(tiles->bottom, y + 1)};
            count++;
        }
    }
    int width = tiles->right - tiles->left, height = tiles->bottom - tiles->top;
    return count > 0 && count == width * height && (side % 2 ? height : width) == 1;
}

/* Without a property `facing`, a socket faces out of the side where it is widest. */
static bool put_socket(kit_writer *out, const room *piece, const wg_map_object *object)
{
    const char *facing = wg_property_of(&object->properties, "facing");
    wg_cell_box box = wg_object_cells(piece->map, object), best = {0};
    int chosen = -1, widest = 0;
    for (int side = 0; side < 4; side++) {
        wg_cell_box tiles;
        if ((facing && *facing && side != wg_find_word(wg_side_names, facing)) ||
            !socket_tiles(piece, box, side, &tiles))
            continue;
        int width = WG_MAX(tiles.right - tiles.left, tiles.bottom - tiles.top);
        if (width > widest) {
            widest = width;
            chosen = side;
            best = tiles;
        }
    }
    if (chosen < 0)
        return wg_fail(out->context,
                       "%s: the socket with id %u, at tile %d,%d, must cover tiles on the room's "
                       "edge, and may face north, east, south or west out of it",
                       piece->map->path, object->id, box.left, box.top);
    const char *type = wg_property_of(&object->properties, "type");
    type = type ? type : object->name;
    wg_put_format(&out->pieces, "socket %d %d %s width %d%s", best.left - piece->box.left,
                  best.top - piece->box.top, wg_side_names[chosen], widest, *type ? " type " : "");
    put_word(&out->pieces, type);
    wg_put_char(&out->pieces, '\n');
    out->has_sockets = true;
    return true;
}

/* Without a property `rule`, a slot is where its object is. */
static bool put_slot(kit_writer *out, const room *piece, const wg_map_object *object)
{
    static const char *const fields[] = {"count", "chance", "room", NULL};
    const char *rule = wg_property_of(&object->properties, "rule");
    if (!*object->name)
        return wg_fail(out->context, "%s: the slot with id %u needs a name, such as boss or loot",
                       piece->map->path, object->id);
    wg_put_text(&out->pieces, "slot ");
    put_word(&out->pieces, object->name);
    wg_put_char(&out->pieces, ' ');
    if (rule && *rule)
        put_word(&out->pieces, rule);
    else
        wg_put_format(&out->pieces, "at %.0f %.0f",
                      floor(object->left + object->width / 2) - piece->box.left,
                      floor(object->top + object->height / 2) - piece->box.top);
    put_fields(&out->pieces, &object->properties, fields);
    return true;
}

/* An object with no class takes one from its layer's name. */
static bool is_a(const wg_map_layer *layer, const wg_map_object *object, const char *class,
                 const char *layer_names)
{
    return *object->class ? wg_same_word(object->class, class)
                          : wg_layer_is_named(layer, layer_names);
}

static bool put_objects(kit_writer *out, const room *piece, bool *has_boss)
{
    for (size_t i = 0; i < piece->map->layers.count; i++) {
        const wg_map_layer *layer = &piece->map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++) {
            const wg_map_object *object = &layer->objects.items[j];
            bool is_slot = is_a(layer, object, "slot", "slot,slots");
            if (has_boss)
                *has_boss |= is_slot && strcmp(object->name, "boss") == 0;
            else if ((is_slot && !put_slot(out, piece, object)) ||
                     (is_a(layer, object, "socket", "socket,sockets") &&
                      !put_socket(out, piece, object)))
                return false;
        }
    }
    return true;
}

/* Tile objects are gathered from the map's corner, and a piece starts at its box's. */
static void shift_objects(kit_writer *out, const room *piece, size_t first)
{
    const wg_table *objects = out->gathering.objects;
    wg_fix *left = wg_cells(objects, "left", WG_FIX), *bottom = wg_cells(objects, "bottom", WG_FIX);
    for (size_t row = first; row < objects->rows; row++) {
        left[row] -= WG_FIX_ONE * piece->box.left * piece->map->tile_width;
        bottom[row] -= WG_FIX_ONE * piece->box.top * piece->map->tile_height;
    }
}

static bool put_piece(kit_writer *out, room *piece, const char *folder)
{
    static const char *const fields[] = {"group", "weight", "min", "max", "turns", "mirror", NULL};
    const wg_tiled_map *map = piece->map;
    size_t first_object = out->gathering.objects->rows;
    piece->glyphs = WG_NEW(out->context, uint8_t, (size_t)map->width * map->height);
    if (!piece->glyphs ||
        !wg_classify(out->context, map, out->params, NULL, &out->legend, piece->glyphs) ||
        !find_box(out, piece) || !wg_gather_map(&out->gathering, map, folder, piece->name))
        return false;
    shift_objects(out, piece, first_object);
    const char *group = wg_property_of(&map->properties, "group");
    bool has_boss = false;
    put_objects(out, piece, &has_boss);
    out->has_boss |= group ? strcmp(group, "boss") == 0 : has_boss;
    wg_put_format(&out->pieces, "\npiece %s%s", piece->name,
                  has_boss && !group ? " group boss" : "");
    put_fields(&out->pieces, &map->properties, fields);
    return put_drawing(out, piece) && put_objects(out, piece, NULL);
}

static bool name_room(wg_context *context, room *rooms, size_t index)
{
    room *piece = &rooms[index];
    const char *stated = wg_property_of(&piece->map->properties, "name");
    stated = stated && *stated ? stated : wg_path_stem(context, piece->map->path);
    wg_sink name = wg_sink_to_memory(context);
    put_word(&name, stated && *stated && wg_is_utf8(stated, strlen(stated)) ? stated : "room");
    piece->name = wg_sink_text(&name);
    for (size_t i = 0; piece->name && i < index; i++)
        if (strcmp(rooms[i].name, piece->name) == 0)
            return wg_fail(context, "%s and %s would both be the piece %s; rename one",
                           rooms[i].map->path, piece->map->path, piece->name);
    return piece->name;
}

/* What lies between the rooms: the first tile with a true property `background`, or nothing. */
static bool gather_background(kit_writer *out, uint8_t glyph, bool last_chance, bool *found)
{
    const wg_tiled_map *map = out->gathering.map;
    for (size_t i = 0; i < map->tiles.count && !*found; i++) {
        const char *value = wg_property_of(&map->tiles.items[i].properties, "background");
        *found = value && wg_same_word(value, "true");
        if (*found)
            return wg_gather_lone_tile(&out->gathering, glyph, map->tiles.items[i].gid);
    }
    return *found || !last_chance || wg_gather_lone_tile(&out->gathering, glyph, 0);
}

static uint8_t commonest(const kit_writer *out, wg_class wanted)
{
    const wg_table *stacks = out->gathering.stacks;
    const wg_str *glyphs = wg_cells(stacks, "glyph", WG_STR);
    const uint32_t *uses = wg_cells(stacks, "uses", WG_U32);
    uint64_t count[WG_GLYPH_CODES] = {0};
    uint8_t best = 0;
    for (size_t row = 0; row < stacks->rows; row++) {
        uint8_t glyph = (uint8_t)*wg_text(out->art, glyphs[row]);
        count[glyph] += uses[row];
        if (out->legend.tile_class[glyph] == wanted && count[glyph] > count[best])
            best = glyph;
    }
    return best;
}

static bool put_heading(kit_writer *out, wg_sink *text, const room *rooms, size_t count,
                        uint8_t background)
{
    const wg_tiled_import_params *params = out->params;
    uint8_t floor = commonest(out, WG_FLOOR), wall = commonest(out, WG_BLOCKED);
    if (!floor)
        return wg_fail(out->context, "no room has any floor; see --floor and --property");
    int longest = 0;
    for (const room *piece = rooms; piece < rooms + count; piece++)
        longest = WG_MAX(longest, WG_MAX(piece->box.right - piece->box.left,
                                         piece->box.bottom - piece->box.top));
    wg_put_text(text, "# Made by wgen-import kit. Edit it freely; see wgen-kit(5).\nkit ");
    put_word(text, params->name && *params->name ? params->name : "rooms");
    wg_put_format(text, "\nabout %zu rooms drawn in Tiled\n", count);
    enum { USUAL_BOX = 24, BOXES_ACROSS = 4, BOXES_DOWN = 3, SLACK = 8 };
    if (longest + SLACK > USUAL_BOX)
        wg_put_format(text, "box %d\nsize %dx%d\n", longest + SLACK,
                      (longest + SLACK) * BOXES_ACROSS, (longest + SLACK) * BOXES_DOWN);
    if (params->travel >= 0)
        wg_put_format(text, "travel %s\n", wg_travel_names[params->travel]);
    for (size_t i = 0; i < out->legend.count; i++) {
        uint8_t glyph = out->legend.order[i];
        wg_put_format(text, "tile %c ", glyph);
        put_word(text, out->legend.name[glyph]);
        wg_put_format(text, " %s\n", wg_class_names[out->legend.tile_class[glyph]]);
    }
    wg_put_format(text, "background %c\npassage built floor %c wall %c\n%s", background, floor,
                  wall ? wall : background, out->has_boss ? "group boss boss\n" : "");
    return true;
}

static void put_art(wg_sink *text, const wg_world *art)
{
    wg_put_text(
        text,
        "\n# The art, for wgen-export tiled. It follows the drawings, so change those in Tiled.\n");
    for (size_t i = 0; i < art->table_count; i++) {
        const wg_table *table = art->tables[i];
        wg_put_format(text, "table %s", table->name);
        for (size_t j = 0; j < table->column_count; j++)
            wg_put_format(text, " %s:%s", table->columns[j].name,
                          wg_type_names[table->columns[j].type]);
        for (size_t row = 0; row < table->rows; row++) {
            wg_put_format(text, "\nrow %s", table->name);
            for (size_t j = 0; j < table->column_count; j++) {
                char buffer[WG_NUMBER_SIZE];
                wg_put_char(text, ' ');
                wg_put_word(text, wg_cell_text(art, &table->columns[j], row, buffer));
            }
        }
        wg_put_char(text, '\n');
    }
}

/* Has the kit's own reader judge each piece under the heading, so that a message names its map. */
static bool check_pieces(kit_writer *out, const wg_sink *heading, const room *rooms, size_t count)
{
    wg_context *context = out->context;
    for (size_t i = 0; i < count && !wg_failed(context); i++) {
        wg_scope scope = wg_scope_open(context);
        size_t end = i + 1 < count ? rooms[i + 1].first_byte : out->pieces.size;
        wg_sink text = wg_sink_to_memory(context);
        wg_put(&text, heading->bytes, heading->size);
        wg_put(&text, out->pieces.bytes + rooms[i].first_byte, end - rooms[i].first_byte);
        const char *bytes = wg_sink_text(&text);
        if (bytes && !wg_kit_read(context, &(wg_source){"", bytes, text.size})) {
            char cause[WG_MESSAGE_SIZE];
            const char *after_line = context->message + strspn(context->message, ":0123456789 ");
            memcpy(cause, after_line, strlen(after_line) + 1);
            wg_clear_error(context);
            wg_set_error(context, WG_BAD_INPUT, "%s: %s", rooms[i].map->path, cause);
        }
        wg_scope_close(context, scope);
    }
    return !wg_failed(context);
}

static bool write_kit(wg_sink *sink, kit_writer *out, const wg_tiled_map *maps, size_t count,
                      const char *const *folders)
{
    wg_context *context = out->context;
    room *rooms = WG_NEW(context, room, count);
    uint8_t background = wg_legend_glyph(context, &out->legend, "void", WG_BLOCKED, '_');
    if (!rooms || !wg_gathering_open(context, out->art, maps, count, &out->gathering) ||
        !wg_table_new(context, out->art, "art", WG_ART_SCHEMA, 0))
        return false;
    bool has_background = false;
    for (size_t i = 0; i < count; i++) {
        rooms[i] = (room){&maps[i], .first_byte = out->pieces.size};
        if (!name_room(context, rooms, i) || !put_piece(out, &rooms[i], folders[i]) ||
            !gather_background(out, background, i + 1 == count, &has_background))
            return false;
    }
    wg_sink heading = wg_sink_to_memory(context);
    if (!put_heading(out, &heading, rooms, count, background) ||
        !check_pieces(out, &heading, rooms, count))
        return false;
    if (!out->legend.told)
        wg_warn(context,
                "no tile has a property \"%s\", so the rooms are all floor; name the walls' "
                "layer with --blocked",
                out->params->property);
    if (!out->has_sockets)
        wg_warn(context, "no room has an object of class socket, so none can join another");
    wg_put(sink, heading.bytes, heading.size);
    wg_put(sink, out->pieces.bytes, out->pieces.size);
    put_art(sink, out->art);
    return !wg_failed(context);
}

bool wg_import_kit(wg_sink *sink, const wg_source *sources, size_t count,
                   const char *const *folders, const wg_tiled_import_params *params)
{
    wg_context *context = sink->context;
    if (count > WG_KIT_MAX_PIECES)
        return wg_fail(context, "a kit may have %d pieces at most", WG_KIT_MAX_PIECES);
    wg_tiled_map *maps = WG_NEW(context, wg_tiled_map, count);
    for (size_t i = 0; maps && i < count; i++)
        if (!wg_tiled_map_read(context, &sources[i], params->reading, &maps[i]))
            return false;
    if (!maps || !wg_check_layer_names(context, maps, count, params))
        return false;
    kit_writer out = {context, params, wg_world_new(context, "0"),
                      .pieces = wg_sink_to_memory(context)};
    bool done = out.art && write_kit(sink, &out, maps, count, folders);
    wg_world_free(out.art);
    return done;
}
