/* Trees and rocks stand at spots, one to a cell of a lattice on the cube. A coarser lattice's cell
 * takes the spot of one of its four, so a closer look keeps those that there were, and adds more.
 */
#include "planet/crop/cropping.h"

#define CLOSEST_SPOTS 4.0 /* metres */
#define SPOT_CELLS 4.0    /* samples between spots, at the least */
#define WIDEST_CELL 100.0 /* metres; a coarser grid has none */

enum { RUN = 8 }; /* cells of the lattice that are passed over together */

typedef struct thing {
    wg_pair at;
    float height, size, turn;
    wg_str kind;
} thing;

typedef struct scattering {
    const wg_crop_grid *grid;
    uint64_t seed;
    int level, finest;
    wg_str plant[WG_MOST_COVER_RULES], rock;
    WG_ARRAY(thing) things;
} scattering;

static double spot_spacing(const wg_landscape *landscape, int level)
{
    return ldexp(landscape->spacing, -level);
}

static float height_at(const wg_crop_grid *grid, wg_pair at)
{
    int columns = grid->frame.columns, rows = grid->frame.rows;
    double x = WG_CLAMP(at.x, 0, columns - 1), y = WG_CLAMP(at.y, 0, rows - 1);
    const float *above = grid->height + (size_t)y * (size_t)columns + (size_t)x;
    const float *below = above + (y < rows - 1 ? columns : 0);
    int next = x < columns - 1;
    float across = (float)(x - floor(x));
    return wg_lerp(wg_lerp(above[0], above[next], across), wg_lerp(below[0], below[next], across),
                   (float)(y - floor(y)));
}

static bool try_spot(wg_context *context, scattering *job, int face, int64_t column, int64_t row)
{
    const wg_crop_grid *grid = job->grid;
    for (int level = job->level; level < job->finest; level++) {
        uint64_t choice = wg_mix((job->seed + (uint64_t)(level * WG_FACES + face)) ^
                                 ((uint64_t)row << 32 | (uint64_t)column) * WG_GOLDEN_STEP);
        column = 2 * column + (int64_t)(choice & 1);
        row = 2 * row + (int64_t)(choice >> 1 & 1);
    }
    uint64_t seed = wg_lattice_seed(job->seed, face, column, row);
    double size = (double)((int64_t)grid->cropping->landscape.cube.size << job->finest);
    wg_face_place place = {face, ((double)column + 0.1 + 0.8 * wg_luck(seed, 0)) / size,
                           ((double)row + 0.1 + 0.8 * wg_luck(seed, 1)) / size};
    wg_pair at = wg_frame_point(&grid->frame, wg_vec3_unit(wg_face_place_point(place)));
    if (!wg_grid_owns(grid, at))
        return true;
    int id = grid->cover[(size_t)(at.y + 0.5) * (size_t)grid->frame.columns + (size_t)(at.x + 0.5)];
    const wg_cover *cover = &grid->cropping->covers->cover[id];
    float luck = wg_luck(seed, 2);
    return luck >= cover->plants + cover->rocks ||
           WG_PUSH(
               context, job->things,
               (thing){at, height_at(grid, at), 0.6f + 0.4f * (wg_luck(seed, 3) + wg_luck(seed, 4)),
                       360 * wg_luck(seed, 5), luck < cover->plants ? job->plant[id] : job->rock});
}

/* Whether any spot of a run of cells along a row may lie in the area. */
static bool is_run_near(const scattering *job, const wg_area *area, int face, int64_t first,
                        int64_t row)
{
    const wg_landscape *landscape = &job->grid->cropping->landscape;
    double size = (double)((int64_t)landscape->cube.size << job->level);
    wg_face_place middle = {face, WG_MIN(((double)first + RUN / 2.0) / size, 1),
                            ((double)row + 0.5) / size};
    return wg_area_near(area, wg_on_surface(landscape, wg_face_place_point(middle)),
                        (RUN / 2.0 + 1) * WG_PI / 2 * landscape->radius / size);
}

static bool find_things(wg_context *context, scattering *job)
{
    const wg_frame *frame = &job->grid->frame;
    const wg_landscape *landscape = &job->grid->cropping->landscape;
    wg_area area =
        wg_frame_area(frame, landscape->radius, (wg_tile_part){0, 0, frame->columns, frame->rows});
    for (int face = 0; face < WG_FACES; face++) {
        wg_face_cells cells = wg_area_cells(&area, landscape->radius, 0, face,
                                            (int64_t)landscape->cube.size << job->level);
        for (int64_t row = cells.top; row <= cells.bottom; row++) {
            for (int64_t first = cells.left; first <= cells.right; first += RUN) {
                if (!is_run_near(job, &area, face, first, row))
                    continue;
                for (int64_t column = first; column < first + RUN && column <= cells.right;
                     column++)
                    if (!try_spot(context, job, face, column, row))
                        return false;
            }
            if (!wg_progress(context, NULL, 0, 0))
                return false;
        }
    }
    return true;
}

static bool write_things(wg_context *context, const scattering *job)
{
    wg_table *table =
        wg_table_new(context, job->grid->world, "scatter",
                     "x:fix y:fix height:f32 kind:str size:f32 turn:f32", job->things.count);
    if (!table)
        return false;
    wg_fix *x = wg_cells(table, "x", WG_FIX), *y = wg_cells(table, "y", WG_FIX);
    float *height = wg_cells(table, "height", WG_F32), *size = wg_cells(table, "size", WG_F32);
    float *turn = wg_cells(table, "turn", WG_F32);
    wg_str *kind = wg_cells(table, "kind", WG_STR);
    for (size_t row = 0; row < job->things.count; row++) {
        const thing *one = &job->things.items[row];
        x[row] = wg_fix_from_double(one->at.x + 0.5);
        y[row] = wg_fix_from_double(one->at.y + 0.5);
        height[row] = one->height;
        kind[row] = one->kind;
        size[row] = one->size;
        turn[row] = one->turn;
    }
    return true;
}

bool wg_scatter_things(wg_context *context, const wg_crop_grid *grid)
{
    const wg_landscape *landscape = &grid->cropping->landscape;
    const wg_covers *covers = grid->cropping->covers;
    if (landscape->cell > WIDEST_CELL || SPOT_CELLS * landscape->cell > landscape->spacing)
        return true;
    scattering job = {grid, wg_seed_name(landscape->seed, "scatter"),
                      .rock = wg_intern(context, grid->world, "rock")};
    for (int id = 0; id < covers->count; id++)
        job.plant[id] = wg_intern(context, grid->world, covers->cover[id].plant);
    for (; spot_spacing(landscape, job.finest + 1) >= CLOSEST_SPOTS; job.finest++)
        job.level += spot_spacing(landscape, job.finest + 1) >= SPOT_CELLS * landscape->cell;
    return find_things(context, &job) && write_things(context, &job) &&
           wg_set_number(context, grid->world, "scatter-metres",
                         spot_spacing(landscape, job.level));
}
