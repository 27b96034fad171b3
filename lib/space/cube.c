#include "space/cube_kernels.h"

/* A cell's solid angle is in proportion to this, taken at its centre. */
static double stretch(double u, double v)
{
    double length_squared = 1 + u * u + v * v;
    return (1 + u * u) * (1 + v * v) / (length_squared * sqrt(length_squared));
}

/* Works out an eighth of the face, and mirrors it. */
static void fill_areas(size_t size, const float *tangent, float *area)
{
    size_t half = (size + 1) / 2;
    double total = 0;
    for (size_t j = 0; j < half; j++) {
        float *row = area + j * size;
        double sum = 0;
        for (size_t i = 0; i < half; i++) {
            row[i] = i < j ? area[i * size + j] : (float)stretch(tangent[i], tangent[j]);
            sum += 2 * i + 1 == size ? row[i] : 2 * row[i];
        }
        total += 2 * j + 1 == size ? sum : 2 * sum;
    }
    double scale = 1 / (WG_FACES * total);
    for (size_t j = 0; j < half; j++) {
        float *row = area + j * size, *mirror = area + (size - 1 - j) * size;
        for (size_t i = 0; i < half; i++)
            row[i] = row[size - 1 - i] = mirror[i] = mirror[size - 1 - i] = (float)(row[i] * scale);
    }
}

bool wg_cube_open(wg_context *context, int size, wg_cube *cube)
{
    uint32_t face_cells = (uint32_t)size * (uint32_t)size;
    float *tangent = WG_NEW(context, float, (size_t)size + WG_MAX_LANES);
    float *area = WG_NEW(context, float, face_cells);
    if (!tangent || !area)
        return false;
    for (int i = 0; i < size / 2; i++) {
        tangent[i] = (float)wg_tan(WG_PI / 2 * ((i + 0.5) / size - 0.5));
        tangent[size - 1 - i] = -tangent[i];
    }
    fill_areas((size_t)size, tangent, area);
    *cube = (wg_cube){size, face_cells, WG_FACES * face_cells, tangent, area};
    return true;
}

void wg_cube_directions(const wg_context *context, const wg_cube *cube, size_t first, size_t count,
                        float *x, float *y, float *z)
{
    size_t size = (size_t)cube->size;
    for (size_t done = 0; done < count;) {
        size_t row = (first + done) / size, column = (first + done) % size;
        size_t run = WG_MIN(count - done, size - column);
        WG_DISPATCH(context, wg_cube_row_directions)
        (cube, row, column, run, x + done, y + done, z + done);
        done += run;
    }
}

uint32_t wg_cube_cell_at(const wg_cube *cube, wg_vec3 direction)
{
    int size = cube->size;
    wg_cube_spot spot = wg_cube_spot_base(size, direction);
    return (uint32_t)((spot.face * size + WG_MIN((int)spot.row, size - 1)) * size +
                      WG_MIN((int)spot.column, size - 1));
}

void wg_cube_cells_at(const wg_cube *cube, const wg_vec3 directions[WG_FEW_PLACES],
                      uint32_t cells[WG_FEW_PLACES])
{
    wg_cube_few_cells_base(cube->size, directions, cells);
}

enum { LOW_I, HIGH_I, LOW_J, HIGH_J, RIMS };

/* What lies past each rim of an even face and of an odd one: the face so many on, which of its rims
 * is met, and whether that runs the other way. */
static const struct crossing {
    uint8_t faces_on, rim;
    bool reversed;
} crossings[2][RIMS] = {
    {{4, HIGH_J, true}, {1, LOW_I, false}, {5, HIGH_J, false}, {2, LOW_I, true}},
    {{5, HIGH_I, false}, {2, LOW_J, true}, {4, HIGH_I, true}, {1, LOW_J, false}}};

uint32_t wg_cube_cell(const wg_cube *cube, int face, int i, int j)
{
    int size = cube->size;
    bool past_i = i < 0 || i >= size, past_j = j < 0 || j >= size;
    if (past_i && past_j)
        return WG_NONE;
    if (past_i || past_j) {
        int past = past_i ? i : j, along = past_i ? j : i;
        int depth = past < 0 ? -1 - past : past - size;
        struct crossing way = crossings[face & 1][(past_i ? LOW_I : LOW_J) + (past >= 0)];
        along = way.reversed ? size - 1 - along : along;
        depth = way.rim == HIGH_I || way.rim == HIGH_J ? size - 1 - depth : depth;
        face += face + way.faces_on < WG_FACES ? way.faces_on : way.faces_on - WG_FACES;
        i = way.rim < LOW_J ? depth : along;
        j = way.rim < LOW_J ? along : depth;
    }
    return (uint32_t)((face * size + j) * size + i);
}

int wg_cube_rim_neighbours(const wg_cube *cube, uint32_t cell, int wanted, uint32_t *around)
{
    static const int8_t steps[8][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                       {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    int size = cube->size, row = (int)cell / size, count = 0;
    int face = row / size, i = (int)cell % size, j = row % size;
    for (int way = 0; way < wanted; way++) {
        uint32_t next = wg_cube_cell(cube, face, i + steps[way][0], j + steps[way][1]);
        if (next != WG_NONE)
            around[count++] = next;
    }
    return count;
}
