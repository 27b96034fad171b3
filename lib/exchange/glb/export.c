/* A mesh as binary glTF 2.0: a chunk of JSON, then one of positions, normals, colours and
 * triangles. Colours are linear, so they get 16 bits: with 8, dark seas would show bands. */
#include "exchange/cells.h"
#include "exchange/glb/mesh.h"
#include "exchange/sampling.h"
#include "world/definition.h"

enum { GLTF_VERSION = 2, HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, LEVELS = 256 };
enum {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    VERTICES = 34962,
    INDICES = 34963
};
enum { POSITIONS, NORMALS, COLOURS, TRIANGLES, VIEWS };

static void put_corner(wg_sink *json, const char *before, const float corner[3])
{
    for (int axis = 0; axis < 3; axis++) {
        wg_put_text(json, axis ? "," : before);
        wg_put_float(json, corner[axis]);
    }
    wg_put_char(json, ']');
}

/* Validators want exactly the stored floats. */
static void put_bounds(wg_sink *json, const wg_mesh *mesh)
{
    float low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = high[axis] = mesh->position[0][axis];
        for (size_t vertex = 1; vertex < mesh->vertex_count; vertex++) {
            low[axis] = WG_MIN(low[axis], mesh->position[vertex][axis]);
            high[axis] = WG_MAX(high[axis], mesh->position[vertex][axis]);
        }
    }
    put_corner(json, "\"min\":[", low);
    put_corner(json, ",\"max\":[", high);
}

static void put_description(wg_sink *json, const wg_world *world, const wg_mesh *mesh,
                            const size_t sizes[VIEWS])
{
    const char *name = world->space.kind == WG_CUBE ? "globe" : "terrain";
    wg_put_text(json,
                "{\"asset\":{\"version\":\"2.0\",\"generator\":\"wgen\",\"extras\":{\"seed\":");
    wg_put_json(json, world->seed);
    wg_put_format(
        json,
        "}},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"name\":\"%s\",\"mesh\":0}],"
        "\"materials\":[{\"name\":\"ground\",\"pbrMetallicRoughness\":"
        "{\"metallicFactor\":0,\"roughnessFactor\":0.9}}],"
        "\"meshes\":[{\"name\":\"%s\",\"primitives\":[{\"attributes\":"
        "{\"POSITION\":%d,\"NORMAL\":%d,\"COLOR_0\":%d},\"indices\":%d,\"material\":0}]}],"
        "\"accessors\":[",
        name, name, POSITIONS, NORMALS, COLOURS, TRIANGLES);
    static const int components[] = {FLOAT, FLOAT, UNSIGNED_SHORT, UNSIGNED_INT};
    static const char *const types[] = {"VEC3", "VEC3", "VEC4", "SCALAR"};
    for (int view = 0; view < VIEWS; view++) {
        wg_put_text(json, view ? ",{" : "{");
        if (view == POSITIONS)
            put_bounds(json, mesh);
        else
            wg_put_format(json, "\"normalized\":%s", view == COLOURS ? "true" : "false");
        wg_put_format(json,
                      ",\"bufferView\":%d,\"componentType\":%d,\"type\":\"%s\",\"count\":%zu}",
                      view, components[view], types[view],
                      view == TRIANGLES ? 3 * mesh->triangle_count : mesh->vertex_count);
    }
    wg_put_text(json, "],\"bufferViews\":[");
    size_t offset = 0;
    for (int view = 0; view < VIEWS; offset += sizes[view++])
        wg_put_format(json, "%s{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":%d}",
                      view ? "," : "", offset, sizes[view], view == TRIANGLES ? INDICES : VERTICES);
    wg_put_format(json, "],\"buffers\":[{\"byteLength\":%zu}]}", offset);
    wg_put(json, "   ", -json->size % 4);
}

/* The sRGB curve, undone. */
static uint16_t linear_level(int level)
{
    double share = (double)level / (LEVELS - 1);
    double light = share <= 0.04045 ? share / 12.92 : wg_pow((share + 0.055) / 1.055, 2.4);
    return (uint16_t)round(fmin(light, 1) * UINT16_MAX);
}

static void put_colours(wg_sink *sink, const wg_mesh *mesh)
{
    uint16_t linear[LEVELS];
    for (int level = 0; level < LEVELS; level++)
        linear[level] = linear_level(level);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        wg_colour colour = mesh->colour[vertex];
        const uint16_t channels[] = {linear[colour.red], linear[colour.green], linear[colour.blue],
                                     UINT16_MAX};
        wg_put_little_array(sink, channels, WG_COUNT(channels), sizeof *channels);
    }
}

static bool write_world(wg_sink *sink, const wg_world *world, const void *chosen,
                        const wg_output *output)
{
    (void)output;
    wg_mesh mesh;
    if (!wg_mesh_build(sink->context, world, chosen, &mesh))
        return false;
    const size_t sizes[VIEWS] = {
        mesh.vertex_count * sizeof *mesh.position, mesh.vertex_count * sizeof *mesh.normal,
        mesh.vertex_count * 4 * sizeof(uint16_t), mesh.triangle_count * sizeof *mesh.triangle};
    size_t total = sizes[POSITIONS] + sizes[NORMALS] + sizes[COLOURS] + sizes[TRIANGLES];
    wg_sink json = wg_sink_to_memory(sink->context);
    put_description(&json, world, &mesh, sizes);
    if (wg_failed(sink->context))
        return false;
    wg_put_text(sink, "glTF");
    wg_put_little(sink, GLTF_VERSION, 4);
    wg_put_little(sink, HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + json.size + total, 4);
    wg_put_little(sink, json.size, 4);
    wg_put_text(sink, "JSON");
    wg_put(sink, json.bytes, json.size);
    wg_put_little(sink, total, 4);
    wg_put(sink, "BIN", 4);
    wg_put_little_array(sink, mesh.position, 3 * mesh.vertex_count, sizeof(float));
    wg_put_little_array(sink, mesh.normal, 3 * mesh.vertex_count, sizeof(float));
    put_colours(sink, &mesh);
    wg_put_little_array(sink, mesh.triangle, 3 * mesh.triangle_count, sizeof(uint32_t));
    return !wg_failed(sink->context);
}

enum { GREATEST_DETAIL = 2048 };

static const wg_option options[] = {
    {WG_OPTIONAL("detail", INT, wg_glb_params, detail), "N",
     "squares along a cube's face or a flat map's side; by default one a cell, up to 256 or 512", 1,
     GREATEST_DETAIL, .basic = true},
    {WG_OPTIONAL("exaggerate", NUMBER, wg_glb_params, exaggeration), "FACTOR",
     "multiply heights by this; by default 15 on an Earth-sized globe and 1 on a flat map", 0, 1000,
     .basic = true},
    {WG_OPTION("sea-floor", FLAG, wg_glb_params, sea_floor), NULL,
     "model the sea's floor in place of its surface"},
    {WG_STYLE_OPTION(wg_glb_params)},
    {WG_PALETTE_OPTION(wg_glb_params)},
    {0},
};

const wg_export wg_glb_export = {{"export glb", "a coloured mesh of a planet or a flat map",
                                  "wgen-sphere -s 7 | wgen-export glb -o globe.glb", options,
                                  sizeof(wg_glb_params)},
                                 .extensions = WG_WORDS("glb"),
                                 .binary = true,
                                 .suits = wg_has_heights,
                                 .needs = "a planet, or a grid of heights",
                                 .write = write_world};
