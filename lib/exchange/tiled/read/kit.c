/* Rooms drawn in Tiled, as the text of a kit. Their art goes along as tables that the kit carries
 * into every level, where wgen-export finds it. */
#include "base/maths.h"
#include "exchange/cells.h"
#include "exchange/path.h"
#include "exchange/tiled/read/drawn_room.h"
#include "exchange/tiled/read/gather.h"
#include "exchange/tiled/read/layer_names.h"
#include "exchange/tiled/read/read.h"
#include "kit/shape.h"

#include <stdlib.h>
#include <string.h>

typedef struct kit_writer {
    wg_context *context;
    const wg_tiled_import_params *params;
    wg_world *art;
    wg_gathering gathering;
    wg_map_legend legend;
    wg_sink pieces;
    bool has_sockets, has_boss;
} kit_writer;

/* Names and values become single words. */
static void put_word(wg_sink *sink, const char *text)
{
    for (const char *at = text; *at; at++)
        wg_put_char(sink, (unsigned char)*at <= ' ' || *at == '\x7f' || (*at == '#' && at == text)
                              ? '-'
                              : *at);
}

/* Passes on the properties of an object, or else of the map, that the kit's line has fields for.
 * The kit's reader checks them. */
static void put_fields(wg_sink *sink, const wg_tiled_map *map, const wg_map_object *object,
                       const char *const *names)
{
    for (; *names; names++) {
        const char *value = object ? wg_object_property(map, object, *names)
                                   : wg_property_of(&map->details, *names);
        if (!value || !*value)
            continue;
        wg_put_format(sink, " %s ", *names);
        put_word(sink, !strcmp(value, "true") ? "yes" : !strcmp(value, "false") ? "no" : value);
    }
    wg_put_char(sink, '\n');
}

static bool put_drawing(kit_writer *out, const wg_drawn_room *piece)
{
    wg_context *context = out->context;
    uint32_t *stacks = WG_NEW(context, uint32_t, (size_t)piece->map->width * piece->map->height);
    if (!stacks || !wg_gather_stacks(&out->gathering, piece->glyphs, NULL, stacks))
        return false;
    wg_put_text(&out->pieces, "draw\n");
    wg_sink row = wg_sink_to_memory(context);
    for (int y = piece->box.top; y < piece->box.bottom; y++, row.size = 0) {
        int right = piece->box.right;
        while (right > piece->box.left && !wg_room_glyph(piece, right - 1, y))
            right--;
        for (int x = piece->box.left; x < right; x++) {
            wg_put_char(&out->pieces, (char)WG_MAX(wg_room_glyph(piece, x, y), ' '));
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
static bool socket_tiles(const wg_drawn_room *piece, wg_cell_box box, int side, wg_cell_box *tiles)
{
    *tiles = (wg_cell_box){box.right, box.bottom, box.left, box.top};
    int count = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            if (!wg_room_glyph(piece, x, y) ||
                wg_room_glyph(piece, x + side_x[side], y + side_y[side]))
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
static bool put_socket(kit_writer *out, const wg_drawn_room *piece, const wg_map_layer *layer,
                       const wg_map_object *object)
{
    const char *facing = wg_object_property(piece->map, object, "facing");
    wg_cell_box box = wg_object_cells(piece->map, layer, object), best = {0};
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
    const char *type = wg_object_property(piece->map, object, "type");
    type = type ? type : object->name;
    wg_put_format(&out->pieces, "socket %d %d %s width %d%s", best.left - piece->box.left,
                  best.top - piece->box.top, wg_side_names[chosen], widest, *type ? " type " : "");
    put_word(&out->pieces, type);
    wg_put_char(&out->pieces, '\n');
    out->has_sockets = true;
    return true;
}

/* Without a property `rule`, a slot is where its object is. */
static bool put_slot(kit_writer *out, const wg_drawn_room *piece, const wg_map_layer *layer,
                     const wg_map_object *object)
{
    static const char *const fields[] = {"count", "chance", "room", NULL};
    const char *rule = wg_object_property(piece->map, object, "rule");
    if (!*object->name)
        return wg_fail(out->context, "%s: the slot with id %u needs a name, such as boss or loot",
                       piece->map->path, object->id);
    wg_pair middle = wg_object_middle(piece->map, layer, object);
    wg_put_text(&out->pieces, "slot ");
    put_word(&out->pieces, object->name);
    wg_put_char(&out->pieces, ' ');
    if (rule && *rule)
        put_word(&out->pieces, rule);
    else
        wg_put_format(&out->pieces, "at %.0f %.0f", floor(middle.x) - piece->box.left,
                      floor(middle.y) - piece->box.top);
    put_fields(&out->pieces, piece->map, object, fields);
    return true;
}

static bool put_objects(kit_writer *out, const wg_drawn_room *piece, bool *has_boss)
{
    for (size_t i = 0; i < piece->map->layers.count; i++) {
        const wg_map_layer *layer = &piece->map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++) {
            const wg_map_object *object = &layer->objects.items[j];
            bool is_slot = wg_is_slot(piece->map, layer, object);
            if (has_boss)
                *has_boss |= is_slot && strcmp(object->name, "boss") == 0;
            else if ((is_slot && !put_slot(out, piece, layer, object)) ||
                     (wg_is_socket(piece->map, layer, object) &&
                      !put_socket(out, piece, layer, object)))
                return false;
        }
    }
    return true;
}

static bool put_piece(kit_writer *out, const wg_drawn_room *piece, const wg_tiled_map *art)
{
    static const char *const fields[] = {"group", "weight", "min", "max", "turns", "mirror", NULL};
    const wg_tiled_map *map = piece->map;
    if (!wg_gather_map(&out->gathering, art, piece->folder, piece->name))
        return false;
    const char *group = wg_property_of(&map->details, "group");
    bool has_boss = false;
    put_objects(out, piece, &has_boss);
    out->has_boss |= group ? strcmp(group, "boss") == 0 : has_boss;
    wg_put_format(&out->pieces, "\npiece %s%s", piece->name,
                  has_boss && !group ? " group boss" : "");
    put_fields(&out->pieces, map, NULL, fields);
    return put_drawing(out, piece) && put_objects(out, piece, NULL);
}

static int by_name(const void *a, const void *b)
{
    const wg_drawn_room *first = a, *second = b;
    int order = strcmp(first->name, second->name);
    return order ? order : (first->map > second->map) - (first->map < second->map);
}

/* Puts them in order of name too, so that the order of the files does not shape the levels. */
static bool name_rooms(wg_context *context, wg_drawn_room *rooms, size_t count)
{
    for (wg_drawn_room *piece = rooms; piece < rooms + count; piece++) {
        const char *stated = wg_property_of(&piece->map->details, "name");
        stated = stated && *stated ? stated : wg_path_stem(context, piece->map->path);
        wg_sink name = wg_sink_to_memory(context);
        put_word(&name, stated && *stated && wg_is_utf8(stated, strlen(stated)) ? stated : "room");
        piece->name = wg_sink_text(&name);
        if (!piece->name)
            return false;
    }
    qsort(rooms, count, sizeof *rooms, by_name);
    for (size_t i = 1; i < count; i++)
        if (strcmp(rooms[i - 1].name, rooms[i].name) == 0)
            return wg_fail(context, "%s and %s would both be the piece %s; rename one",
                           rooms[i - 1].map->path, rooms[i].map->path, rooms[i].name);
    return true;
}

/* What lies between the rooms: the first tile with a true property `background`, or nothing. */
static bool gather_background(kit_writer *out, uint8_t glyph, bool last_chance, bool *found)
{
    const wg_tiled_map *map = out->gathering.map;
    for (size_t i = 0; i < map->tiles.count && !*found; i++) {
        const char *value = wg_property_of(&map->tiles.items[i].details, "background");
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

static bool put_heading(kit_writer *out, wg_sink *text, const wg_drawn_room *rooms, size_t count,
                        uint8_t background)
{
    const wg_tiled_import_params *params = out->params;
    uint8_t floor = commonest(out, WG_FLOOR), wall = commonest(out, WG_BLOCKED);
    if (!floor)
        return wg_fail(out->context, "no room has any floor; see --floor and --property");
    int longest = 0;
    for (const wg_drawn_room *piece = rooms; piece < rooms + count; piece++)
        longest = WG_MAX(longest, WG_MAX(piece->box.right - piece->box.left,
                                         piece->box.bottom - piece->box.top));
    wg_put_text(text, "# Made by wgen-import kit. Edit it freely; see wgen-kit(5).\nkit ");
    put_word(text, *params->name ? params->name : "rooms");
    wg_put_format(text, "\nabout %zu rooms drawn in Tiled\n", count);
    enum { USUAL_BOX = 24, BOXES_ACROSS = 4, BOXES_DOWN = 3, SLACK = 8 };
    if (longest + SLACK > USUAL_BOX)
        wg_put_format(text, "box %d\nsize %dx%d\n", longest + SLACK,
                      (longest + SLACK) * BOXES_ACROSS, (longest + SLACK) * BOXES_DOWN);
    if (params->travel.given)
        wg_put_format(text, "travel %s\n", wg_travel_names[params->travel.value]);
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
static bool check_pieces(kit_writer *out, const wg_sink *heading, const wg_drawn_room *rooms,
                         size_t count)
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

static bool write_kit(wg_sink *sink, kit_writer *out, wg_drawn_room *rooms, size_t count)
{
    wg_context *context = out->context;
    wg_tiled_map *arts = WG_NEW(context, wg_tiled_map, count);
    const char **folders = WG_NEW(context, const char *, count);
    uint8_t background = wg_legend_glyph(context, &out->legend, "void", WG_BLOCKED, '_');
    if (!arts || !folders || !name_rooms(context, rooms, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        folders[i] = rooms[i].folder;
        if (!wg_room_open(context, out->params, &out->legend, &rooms[i], &arts[i]))
            return false;
    }
    if (!wg_gathering_open(context, out->art, arts, folders, count, &out->gathering) ||
        !wg_table_new(context, out->art, "art", WG_ART_SCHEMA, 0))
        return false;
    bool has_background = false;
    for (size_t i = 0; i < count; i++) {
        rooms[i].first_byte = out->pieces.size;
        if (!put_piece(out, &rooms[i], &arts[i]) ||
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

bool wg_import_kit(wg_sink *sink, const wg_tiled_import_params *params)
{
    wg_context *context = sink->context;
    size_t count = params->rooms.count;
    if (count == 0)
        return wg_fail_usage(context, "name the rooms' maps");
    if (count > WG_KIT_MAX_PIECES)
        return wg_fail_limit(context, "a kit may have %d pieces at most", WG_KIT_MAX_PIECES);
    wg_tiled_map *maps = WG_NEW(context, wg_tiled_map, count);
    wg_drawn_room *rooms = WG_NEW(context, wg_drawn_room, count);
    if (!maps || !rooms)
        return false;
    for (size_t i = 0; i < count; i++) {
        rooms[i] = (wg_drawn_room){&maps[i], wg_art_folder(context, params->rooms.items[i].name)};
        if (!rooms[i].folder ||
            !wg_tiled_map_read(context, &params->rooms.items[i], params->largest_side, &maps[i]))
            return false;
    }
    if (!wg_class_named_layers(context, maps, count, params))
        return false;
    kit_writer out = {context, params, wg_world_new(context, "0"),
                      .pieces = wg_sink_to_memory(context)};
    bool done = out.art && write_kit(sink, &out, rooms, count);
    wg_world_free(out.art);
    return done;
}
