/* The globe's vertices are the points of a lattice on the surface of a cube, spaced as the
 * planet's cells are. Each has one number, whichever face asks, so the mesh is watertight. */
#include "exchange/glb/mesh.h"

#include "exchange/sampling.h"
#include "world/planet.h"

#define GLOBE_EXAGGERATION 15.0
enum { GLOBE_DETAIL = 256, TERRAIN_DETAIL = 512 };

/* Where the vertices are sampled, as wg_surface_colours() takes them, and their heights. */
typedef struct samples {
    float *x, *y, *z, *height;
    float *land; /* above 0 on land */
} samples;

static bool allocate(wg_context *context, size_t vertices, size_t squares, wg_mesh *mesh,
                     samples *at)
{
    *mesh = (wg_mesh){vertices};
    mesh->position = wg_pool_alloc(context, &context->scratch, vertices, sizeof *mesh->position);
    mesh->normal = wg_pool_alloc(context, &context->scratch, vertices, sizeof *mesh->normal);
    mesh->triangle = wg_pool_alloc(context, &context->scratch, 2 * squares, sizeof *mesh->triangle);
    mesh->colour = WG_NEW(context, wg_colour, vertices);
    float *floats = WG_NEW(context, float, 5 * vertices);
    if (!floats || !mesh->position || !mesh->normal || !mesh->triangle || !mesh->colour)
        return false;
    *at = (samples){floats, floats + vertices, floats + 2 * vertices, floats + 3 * vertices,
                    floats + 4 * vertices};
    return true;
}

/* Cuts a square along the diagonal whose ends differ less in height, to follow ridges and shores.
 */
static void add_square(wg_mesh *mesh, const float *height, const uint32_t corner[4])
{
    int from =
        fabsf(height[corner[0]] - height[corner[2]]) > fabsf(height[corner[1]] - height[corner[3]]);
    for (int half = 0; half < 2; half++) {
        uint32_t *triangle = mesh->triangle[mesh->triangle_count++];
        triangle[0] = corner[from];
        triangle[1] = corner[from + half + 1];
        triangle[2] = corner[(from + half + 2) % 4];
    }
}

static double lift(const wg_glb_params *params, const samples *at, size_t vertex)
{
    return params->sea_floor || at->land[vertex] > 0 ? at->height[vertex] : 0;
}

/* The bottom face comes first, then the rings round the sides, then the top face. */
static uint32_t lattice_number(int detail, const int point[3])
{
    int x = point[0], y = point[1], z = point[2], face = (detail + 1) * (detail + 1);
    if (z == 0 || z == detail)
        return (uint32_t)((z ? face + (detail - 1) * 4 * detail : 0) + y * (detail + 1) + x);
    int around = y == 0 || x == detail ? x + y : 4 * detail - x - y;
    return (uint32_t)(face + (z - 1) * 4 * detail + around);
}

static uint32_t face_vertex(int detail, int face, int i, int j, int point[3])
{
    int axis = face / 2, far = face % 2;
    point[axis] = far ? detail : 0;
    point[(axis + 1) % 3] = far ? i : j;
    point[(axis + 2) % 3] = far ? j : i;
    return lattice_number(detail, point);
}

static bool place_globe_vertices(wg_context *context, int detail, wg_mesh *mesh, const samples *at)
{
    double *tangent = WG_NEW(context, double, detail + 1);
    if (!tangent)
        return false;
    for (int i = 0; i <= detail; i++)
        tangent[i] = wg_tan(WG_PI / 2 * ((double)i / detail - 0.5));
    for (int row = 0; row < WG_FACES * (detail + 1); row++) {
        for (int i = 0, point[3]; i <= detail; i++) {
            uint32_t vertex = face_vertex(detail, row / (detail + 1), i, row % (detail + 1), point);
            wg_vec3 up =
                wg_vec3_unit((wg_vec3){tangent[point[0]], tangent[point[1]], tangent[point[2]]});
            mesh->position[vertex][0] = (float)up.x;
            mesh->position[vertex][1] = (float)up.y;
            mesh->position[vertex][2] = (float)up.z;
            up = wg_from_engine(up);
            at->x[vertex] = (float)up.x;
            at->y[vertex] = (float)up.y;
            at->z[vertex] = (float)up.z;
        }
    }
    return true;
}

static bool build_globe(wg_context *context, const wg_world *world, const wg_glb_params *params,
                        wg_mesh *mesh, samples *at)
{
    const double least_radius = 0.05, metres_in_km = 1000;
    int detail = WG_OR(params->detail, WG_CLAMP(world->space.columns, 8, GLOBE_DETAIL));
    size_t squares = (size_t)WG_FACES * detail * detail;
    double radius;
    wg_cube cube;
    const float *land = wg_land_heights(context, world);
    if (!land || !wg_planet_radius(context, world, &radius) ||
        !wg_cube_open(context, world->space.columns, &cube) ||
        !allocate(context, squares + 2, squares, mesh, at) ||
        !place_globe_vertices(context, detail, mesh, at))
        return false;
    wg_cube_sample_many(context, &cube, wg_layer(world, "height", WG_F32), at->x, at->y, at->z,
                        mesh->vertex_count, at->height);
    wg_cube_sample_many(context, &cube, land, at->x, at->y, at->z, mesh->vertex_count, at->land);
    /* By default every planet's relief stands out as much as Earth's would. */
    double per_km = params->exaggeration.given ? params->exaggeration.value / radius
                                               : GLOBE_EXAGGERATION / WG_EARTH_RADIUS_KM;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        double reach = 1 + lift(params, at, vertex) / metres_in_km * per_km;
        for (int axis = 0; axis < 3; axis++)
            mesh->position[vertex][axis] *= (float)fmax(reach, least_radius);
    }
    for (int row = 0; row < WG_FACES * detail; row++) {
        for (int i = 0, face = row / detail, j = row % detail, point[3]; i < detail; i++) {
            uint32_t corner[4];
            for (int k = 0; k < 4; k++)
                corner[k] = face_vertex(detail, face, i + (k == 1 || k == 2), j + k / 2, point);
            add_square(mesh, at->height, corner);
        }
    }
    return true;
}

static bool build_terrain(wg_context *context, const wg_world *world, const wg_glb_params *params,
                          wg_mesh *mesh, samples *at)
{
    const wg_space *space = &world->space;
    int longest = WG_MAX(WG_MAX(space->columns, space->rows) - 1, 1);
    int detail = WG_OR(params->detail, WG_MIN(longest, TERRAIN_DETAIL));
    int across = WG_MAX((space->columns - 1) * detail / longest, 1);
    int down = WG_MAX((space->rows - 1) * detail / longest, 1);
    wg_sampler sampler;
    wg_pair metres;
    wg_column land = {"land", WG_F32, (float *)wg_land_heights(context, world)};
    if (!land.cells || !wg_terrain_extent(context, world, &metres) ||
        !wg_sampler_open(context, world, (wg_size){across + 1, down + 1}, true, &sampler) ||
        !allocate(context, (size_t)(across + 1) * (down + 1), (size_t)across * down, mesh, at) ||
        !wg_sample_rows(context, &sampler, wg_layer_find(world, "height"), 0, down + 1,
                        at->height) ||
        !wg_sample_rows(context, &sampler, &land, 0, down + 1, at->land))
        return false;
    at->z = NULL;
    double exaggeration = WG_OR(params->exaggeration, 1);
    for (uint32_t vertex = 0, stride = (uint32_t)across + 1; vertex < mesh->vertex_count;
         vertex++) {
        int column = (int)(vertex % stride), row = (int)(vertex / stride);
        double east = (double)column / across, south = (double)row / down;
        at->x[vertex] = (float)(0.5 + east * (space->columns - 1));
        at->y[vertex] = (float)(0.5 + south * (space->rows - 1));
        mesh->position[vertex][0] = (float)((east - 0.5) * metres.x);
        mesh->position[vertex][1] = (float)(lift(params, at, vertex) * exaggeration);
        mesh->position[vertex][2] = (float)((south - 0.5) * metres.y);
        if (column < across && row < down)
            add_square(mesh, at->height,
                       (uint32_t[]){vertex, vertex + stride, vertex + stride + 1, vertex + 1});
    }
    return true;
}

static wg_vec3 as_vector(const float *values)
{
    return (wg_vec3){values[0], values[1], values[2]};
}

static void find_normals(wg_mesh *mesh)
{
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corner = mesh->triangle[i];
        wg_vec3 origin = as_vector(mesh->position[corner[0]]);
        wg_vec3 facing = wg_vec3_cross(wg_vec3_sub(as_vector(mesh->position[corner[1]]), origin),
                                       wg_vec3_sub(as_vector(mesh->position[corner[2]]), origin));
        for (int k = 0; k < 3; k++) {
            mesh->normal[corner[k]][0] += (float)facing.x;
            mesh->normal[corner[k]][1] += (float)facing.y;
            mesh->normal[corner[k]][2] += (float)facing.z;
        }
    }
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        wg_vec3 unit = wg_vec3_unit(as_vector(mesh->normal[vertex]));
        mesh->normal[vertex][0] = (float)unit.x;
        mesh->normal[vertex][1] = (float)unit.y;
        mesh->normal[vertex][2] = (float)unit.z;
    }
}

bool wg_mesh_build(wg_context *context, const wg_world *world, const wg_glb_params *params,
                   wg_mesh *mesh)
{
    samples at;
    wg_scene scene;
    bool round = world->space.kind == WG_CUBE;
    if (!wg_open_colouring(context, world, &params->colouring, &scene) ||
        !(round ? build_globe : build_terrain)(context, world, params, mesh, &at) ||
        !wg_surface_colours(context, &scene, at.x, at.y, at.z, mesh->vertex_count, mesh->colour))
        return false;
    wg_release(context, at.x);
    find_normals(mesh);
    return true;
}
