/* A plate's motion is its drift, bent by the forces on its edges: a sinking slab pulls sea floor
 * towards the coast, ridges push, and continents that share land are still running together. */
#include "planet/plates/tectonics.h"

#include "space/cube_regions.h"

#define NORMAL_KM 320.0 /* the stretch of boundary over which its direction is judged */
#define RIDGE_PUSH 0.5  /* against a slab's pull of 1 */
#define COLLISION_PULL 2.5
#define CONTINENTAL_SPEED 3.6 /* centimetres a year */
#define OCEANIC_SPEED 5.5

enum { SPOKES = 16 };

static wg_vec3 boundary_normal(const wg_sketch *sketch, const uint8_t *plate,
                               const wg_boundary *boundary, const wg_pair *spokes)
{
    wg_vec3 at = wg_sketch_at(sketch, boundary->cell), east, north, sum = {0};
    wg_vec3_east_north(at, &east, &north);
    for (const wg_pair *spoke = spokes; spoke < spokes + SPOKES; spoke += WG_FEW_PLACES) {
        wg_vec3 way[WG_FEW_PLACES], tip[WG_FEW_PLACES];
        uint32_t cell[WG_FEW_PLACES];
        for (int i = 0; i < WG_FEW_PLACES; i++) {
            way[i] = wg_vec3_add(wg_vec3_scale(east, spoke[i].x), wg_vec3_scale(north, spoke[i].y));
            tip[i] = wg_vec3_add(at, way[i]);
        }
        wg_cube_cells_at(&sketch->cube, tip, cell);
        for (int i = 0; i < WG_FEW_PLACES; i++) {
            int side =
                (plate[cell[i]] == boundary->other) - (plate[cell[i]] == plate[boundary->cell]);
            sum = wg_vec3_add(sum, wg_vec3_scale(way[i], side));
        }
    }
    return wg_vec3_unit(sum);
}

static bool find_boundaries(wg_context *context, const wg_sketch *sketch, wg_tectonics *tectonics)
{
    const uint8_t *plate = tectonics->plate;
    const uint8_t *border = wg_cube_borders(context, &sketch->cube, plate);
    wg_pair spokes[SPOKES];
    if (!border)
        return false;
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        double turn = 2 * WG_PI * spoke / SPOKES, length = NORMAL_KM / WG_KM_PER_RADIAN;
        spokes[spoke] = (wg_pair){length * wg_cos(turn), length * wg_sin(turn)};
    }
    for (uint32_t cell = 0; cell < sketch->cube.cells; cell++) {
        if (!border[cell])
            continue;
        uint32_t side[4];
        wg_boundary boundary = {cell, plate[cell]};
        wg_cube_sides(&sketch->cube, cell, side);
        for (int way = 0; way < 4 && boundary.other == plate[cell]; way++)
            boundary.other = plate[side[way]];
        boundary.normal = boundary_normal(sketch, plate, &boundary, spokes);
        if (!WG_PUSH(context, tectonics->boundaries, boundary))
            return false;
    }
    return true;
}

static double edge_pull(const wg_tectonics *tectonics, const wg_boundary *boundary)
{
    bool continental = tectonics->plates[tectonics->plate[boundary->cell]].continental;
    bool other_continental = tectonics->plates[boundary->other].continental;
    float crust = tectonics->crust[boundary->cell];
    if (continental && other_continental && crust > 0)
        return COLLISION_PULL;
    return wg_lerp(-RIDGE_PUSH, continental != other_continental,
                   wg_smoothstep(-1500, -700, crust));
}

bool wg_move_plates(wg_context *context, const wg_sketch *sketch, wg_tectonics *tectonics)
{
    if (!find_boundaries(context, sketch, tectonics))
        return false;
    wg_vec3 torque[WG_MOST_PLATES] = {{0}};
    double length[WG_MOST_PLATES] = {0};
    wg_boundary *first = tectonics->boundaries.items;
    for (size_t index = 0; index < tectonics->boundaries.count; index++) {
        uint8_t plate = tectonics->plate[first[index].cell];
        wg_vec3 turn = wg_vec3_cross(wg_sketch_at(sketch, first[index].cell), first[index].normal);
        torque[plate] =
            wg_vec3_add(torque[plate], wg_vec3_scale(turn, edge_pull(tectonics, &first[index])));
        length[plate]++;
    }
    wg_random random = wg_random_from(wg_seed_name(sketch->seed, "speeds"));
    for (int index = 0; index < tectonics->count; index++) {
        wg_plate *plate = &tectonics->plates[index];
        double speed = wg_random_real(&random, 0.75, 1.25);
        speed *= plate->continental ? CONTINENTAL_SPEED : OCEANIC_SPEED;
        wg_vec3 drift = wg_vec3_scale(plate->spin, plate->continental ? 0.12 : 0.06);
        wg_vec3 pull = wg_vec3_scale(torque[index], 1 / (length[index] + 1));
        plate->spin = wg_vec3_scale(wg_vec3_unit(wg_vec3_add(drift, pull)), speed);
    }
    for (size_t index = 0; index < tectonics->boundaries.count; index++) {
        wg_vec3 spin = wg_vec3_sub(tectonics->plates[tectonics->plate[first[index].cell]].spin,
                                   tectonics->plates[first[index].other].spin);
        first[index].closing = (float)wg_vec3_dot(
            wg_vec3_cross(spin, wg_sketch_at(sketch, first[index].cell)), first[index].normal);
    }
    return true;
}
