#include "planet/crop/crop.h"

#include "base/sort.h"
#include "planet/crop/cropping.h"
#include "world/climate.h"
#include "world/network.h"
#include "world/planet.h"
#include "world/realms.h"

#include <string.h>

#define PROMISE "promise."
#define FINEST_STEP 0x1p-29        /* radians; the ground is placed no more finely */
#define MOST_SHARED_SPACINGS 128.0 /* of a level of the net, along a range that shares it */

enum { USUAL_SIZE = 1024, USUAL_PIECE = 257 };

static bool find_middle(wg_context *context, const wg_crop_params *params,
                        const wg_landscape *landscape, wg_vec3 *middle)
{
    wg_network network;
    uint32_t row;
    if (params->at.given)
        *middle = wg_vec3_from_lon_lat(params->at.value.x, params->at.value.y);
    if (!params->node)
        return params->at.given || wg_find_coast(context, landscape, middle);
    if (!wg_has_nodes(landscape->planet))
        return wg_fail(context, "--node needs a planet with places; run wgen-nodes first");
    if (!wg_network_open(context, landscape->planet, &network) ||
        !wg_network_find(context, landscape->planet, &network, params->node, &row))
        return false;
    *middle = wg_vec3_from_fix(network.x[row], network.y[row]);
    return true;
}

/* Half the width of the widest window that holds those pieces, in samples. */
static double reach_of(wg_range pieces, int samples)
{
    return fmax(fabs((double)pieces.low), fabs((double)pieces.high)) * (samples - 1) +
           samples / 2.0;
}

static bool choose_frame(wg_context *context, const wg_crop_params *params, double radius_km,
                         wg_frame *frame)
{
    int usual = params->chunk || params->patch ? USUAL_PIECE : USUAL_SIZE;
    wg_size size = WG_OR(params->size, ((wg_size){usual, usual}));
    *frame = (wg_frame){size.width, size.height, .patch = params->patch != NULL};
    if (frame->patch) {
        frame->face = params->pieces.face;
        frame->steps = (int64_t)(size.width - 1) << params->pieces.level;
        frame->step = WG_PI / 2 / (double)frame->steps;
        return frame->step >= FINEST_STEP ||
               wg_fail_limit(context,
                             "a face has at most %.0f cells a side; lower the level or --size",
                             floor(WG_PI / 2 / FINEST_STEP));
    }
    frame->step = params->span / radius_km / (params->chunk ? size.width - 1 : size.width);
    double reach =
        fmax(reach_of(params->pieces.x, size.width), reach_of(params->pieces.y, size.height));
    return 2 * reach * frame->step <= WG_WIDEST_PROJECTION ||
           wg_fail_limit(context, "%s may reach half way round the planet, %.0f km; lower --span%s",
                         params->chunk ? "a window's chunks" : "a window",
                         floor(WG_WIDEST_PROJECTION * radius_km),
                         params->chunk ? ", or use --patch" : "");
}

/* Most of a chunk's net lies in its margins, where its neighbours would grow the same again. So a
 * range grows the coarse levels once: as many as each chunk can afford to look through. */
static bool share_net(wg_context *context, const wg_crop_pieces *pieces, wg_cropping *cropping)
{
    const wg_landscape *landscape = &cropping->landscape;
    wg_frame frame = cropping->frame;
    double columns = (pieces->x.high - pieces->x.low + 1.0) * (frame.columns - 1) + 1,
           rows = (pieces->y.high - pieces->y.low + 1.0) * (frame.rows - 1) + 1;
    double longest = fmax(columns, rows) * landscape->cell;
    if ((columns <= frame.columns && rows <= frame.rows) ||
        longest > MOST_SHARED_SPACINGS * wg_level_spacing(landscape, 1) ||
        longest > landscape->radius / 2 || fmax(columns, rows) > INT32_MAX / 2)
        return true;
    frame.left = (int64_t)pieces->x.low * (frame.columns - 1);
    frame.top = (int64_t)pieces->y.low * (frame.rows - 1);
    wg_area area = wg_frame_area(&frame, landscape->radius,
                                 (wg_tile_part){-1, -1, (int)columns + 2, (int)rows + 2});
    wg_tract *wider = WG_NEW(context, wg_tract, 1);
    if (!wider || !wg_tract_open_uplands(context, landscape, &area, wider))
        return false;
    int levels = 0;
    while (levels < wider->levels &&
           longest <= MOST_SHARED_SPACINGS * wg_level_spacing(landscape, levels))
        levels++;
    cropping->wider = levels > 1 ? wider : NULL;
    return !cropping->wider || wg_grow_net(context, wider, levels);
}

bool wg_crop_count(wg_context *context, const wg_world *planet, void *params, size_t *count)
{
    wg_crop_params *asked = params;
    const wg_crop_pieces *pieces = &asked->pieces;
    wg_cropping *cropping = WG_NEW(context, wg_cropping, 1);
    double radius_km;
    if (!cropping || !wg_planet_radius(context, planet, &radius_km) ||
        !choose_frame(context, asked, radius_km, &cropping->frame) ||
        !wg_landscape_open(context, planet, 1000 * radius_km * cropping->frame.step,
                           (float)asked->detail / 100, &cropping->landscape))
        return false;
    wg_stereographic *view = &cropping->frame.view;
    if (!asked->patch && !find_middle(context, asked, &cropping->landscape, &view->middle))
        return false;
    wg_vec3_east_north(view->middle, &view->east, &view->north);
    cropping->covers = asked->covers;
    wg_covers_by_biome(asked->covers, planet, cropping->in_biome);
    asked->cropping = cropping;
    *count =
        (size_t)(pieces->x.high - pieces->x.low + 1) * (size_t)(pieces->y.high - pieces->y.low + 1);
    return share_net(context, pieces, cropping) && !wg_failed(context);
}

/* Nothing that was promised of the planet holds of a part of it. Places come later. */
static bool carry_records(wg_context *context, const wg_world *planet, wg_world *world)
{
    static const char *const left[] = {"territory", "border", "waiver", "mark",  "exit",   "pin",
                                       "attached",  "node",   "link",   "route", "origin", NULL};
    for (size_t i = 0; i < planet->setting_count; i++)
        if (strncmp(planet->settings[i].name, PROMISE, strlen(PROMISE)) != 0 &&
            !wg_set(context, world, planet->settings[i].name, planet->settings[i].value))
            return false;
    for (size_t i = 0; i < planet->table_count; i++)
        if (wg_find_word(left, planet->tables[i]->name) < 0 &&
            !wg_table_copy(context, world, planet->tables[i]))
            return false;
    wg_drop(world, "set:checksum.nodes set:placed");
    if (wg_get(planet, WG_REALMS_COLUMNS))
        wg_drop(world, WG_REALMS_ANNALS);
    return true;
}

static wg_carried_layer carry(const wg_column *layer)
{
    /* Other layers are quantities if f32, and else classes. */
    static const struct {
        const char *prefix;
        wg_treatment how;
        uint8_t on_land;
    } bytes[] = {{"swing", WG_AS_QUANTITY},
                 {"wind_", WG_AS_QUANTITY},
                 {"current_", WG_AS_SEA_QUANTITY, WG_STILL},
                 {"ice_", WG_AS_SEA_QUANTITY, 0}};
    for (size_t i = 0; layer->type == WG_U8 && i < WG_COUNT(bytes); i++)
        if (!strncmp(layer->name, bytes[i].prefix, strlen(bytes[i].prefix)))
            return (wg_carried_layer){layer, NULL, bytes[i].how, bytes[i].on_land};
    return (wg_carried_layer){layer, NULL,
                              layer->type != WG_F32                ? WG_AS_CLASS
                              : strcmp(layer->name, "temperature") ? WG_AS_QUANTITY
                                                                   : WG_AS_TEMPERATURE};
}

static bool add_layers(wg_context *context, wg_crop_grid *grid)
{
    static const char *const remade[] = {"height", "sunken", "drain", "flow", "lake",
                                         "river",  "bed",    "cover", "cut",  NULL};
    const wg_landscape *landscape = &grid->cropping->landscape;
    wg_world *world = grid->world;
    grid->carried = WG_NEW(context, wg_carried_layer, landscape->planet->layer_count);
    world->space = wg_grid_space(grid->frame.columns, grid->frame.rows);
    grid->height = wg_layer_new(context, world, "height", WG_F32);
    if (landscape->sunken)
        grid->sunken = wg_layer_new(context, world, "sunken", WG_U8);
    for (size_t i = 0; i < landscape->planet->layer_count; i++) {
        const wg_column *layer = &landscape->planet->layers[i];
        if (wg_find_word(remade, layer->name) >= 0)
            continue;
        if (!grid->carried || !wg_layer_new(context, world, layer->name, layer->type))
            return false;
        grid->carried[grid->carried_count++] = carry(layer);
    }
    if (landscape->drain) {
        grid->drain = wg_layer_new(context, world, "drain", WG_U32);
        grid->flow = wg_layer_new(context, world, "flow", WG_F32);
        grid->lake = wg_layer_new(context, world, "lake", WG_F32);
        grid->river = wg_layer_new(context, world, "river", WG_F32);
        grid->bed = wg_layer_new(context, world, "bed", WG_F32);
    }
    grid->cover = wg_layer_new(context, world, "cover", WG_U8);
    for (size_t i = 0; i < grid->carried_count; i++)
        grid->carried[i].to = wg_layer_find(world, grid->carried[i].from->name);
    return !wg_failed(context);
}

/* A layer of text has come with the planet's numbers for its strings. */
static bool renumber_texts(wg_context *context, const wg_world *planet, wg_world *world)
{
    for (size_t i = 0; i < world->layer_count; i++) {
        wg_str *text = world->layers[i].cells;
        for (size_t cell = 0; world->layers[i].type == WG_STR && cell < wg_cell_count(world);
             cell++) {
            text[cell] = wg_intern(context, world, wg_text(planet, text[cell]));
            if (!wg_keep_going(context, cell))
                return false;
        }
    }
    return !wg_failed(context);
}

/* Grids meet if they have the same `lattice`: all that places their lattice and shapes its ground.
 */
static bool name_piece(wg_context *context, const wg_crop_grid *grid, const wg_crop_params *params)
{
    const wg_frame *frame = &grid->frame;
    wg_world *world = grid->world;
    const double shaping[] = {frame->view.middle.x, frame->view.middle.y, frame->view.middle.z,
                              frame->step,          frame->columns,       frame->rows,
                              params->detail};
    uint64_t digest = wg_seed_name(grid->cropping->landscape.seed, params->cover.bytes);
    for (size_t i = 0; i < WG_COUNT(shaping); i++)
        digest = wg_seed_item(digest, wg_double_key(shaping[i]));
    for (size_t i = 0; i < world->history_count; i++)
        digest = wg_seed_name(digest, world->history[i]);
    const char *name =
        wg_format_text(context, "%08x%08x", (unsigned)(digest >> 32), (unsigned)digest);
    return name && wg_set(context, world, "lattice", name) &&
           (!frame->patch || (wg_set_number(context, world, "face", frame->face) &&
                              wg_set_number(context, world, "level", params->pieces.level))) &&
           wg_set_number(context, world, "chunk-x", params->pieces.x.low) &&
           wg_set_number(context, world, "chunk-y", params->pieces.y.low) &&
           wg_set(context, world, "promise.edges", "yes");
}

static bool say_where(wg_context *context, const wg_crop_grid *grid, const wg_crop_params *params)
{
    const wg_frame *frame = &grid->frame;
    double longitude, latitude;
    wg_vec3_to_lon_lat(
        wg_frame_direction(frame, (frame->columns - 1) / 2.0, (frame->rows - 1) / 2.0), &longitude,
        &latitude);
    double span =
        grid->shares_edges ? frame->columns * grid->cropping->landscape.cell / 1000 : params->span;
    return wg_set_number(context, grid->world, "crop-lon", longitude) &&
           wg_set_number(context, grid->world, "crop-lat", latitude) &&
           wg_set_number(context, grid->world, "span-km", span) &&
           (!grid->shares_edges || name_piece(context, grid, params)) &&
           (!grid->drain || wg_set(context, grid->world, "promise.drainage", "yes"));
}

/* Changes the options to those that would make this piece alone. */
static bool pick_piece(wg_context *context, size_t index, wg_crop_params *params)
{
    wg_crop_pieces *pieces = &params->pieces;
    size_t across = (size_t)(pieces->x.high - pieces->x.low) + 1;
    int x = pieces->x.low + (int)(index % across), y = pieces->y.low + (int)(index / across);
    pieces->x = (wg_range){x, x};
    pieces->y = (wg_range){y, y};
    if (params->chunk)
        params->chunk = wg_format_text(context, "%d,%d", x, y);
    if (params->patch)
        params->patch = wg_format_text(context, "%d/%d/%d/%d", pieces->face, pieces->level, x, y);
    return !wg_failed(context);
}

bool wg_crop_derive(wg_context *context, const wg_world *planet, size_t index, void *params,
                    wg_world *world)
{
    wg_crop_params *asked = params;
    if (!pick_piece(context, index, asked))
        return false;
    wg_crop_grid grid = {asked->cropping, asked->cropping->frame, asked->chunk || asked->patch,
                         world};
    grid.frame.left = (int64_t)asked->pieces.x.low * (grid.frame.columns - 1);
    grid.frame.top = (int64_t)asked->pieces.y.low * (grid.frame.rows - 1);
    return carry_records(context, planet, world) && add_layers(context, &grid) &&
           wg_fill_tiles(context, &grid) && renumber_texts(context, planet, world) &&
           wg_carry_places(context, &grid) && wg_covers_write(context, asked->covers, world) &&
           wg_scatter_things(context, &grid) && say_where(context, &grid, asked);
}
