#include "planet/climate/field.h"

#include <string.h>

enum { COLUMNS = WG_FIELD_COLUMNS, ROWS = WG_FIELD_ROWS, BLUR_ROUNDS = 2 };
#define NARROWEST_COLUMN 0.1 /* as a share of one on the equator */

float wg_field_column_step(int row)
{
    return WG_FIELD_STEP *
           (float)fmax(wg_cos(wg_field_latitude(row) * WG_DEGREE), NARROWEST_COLUMN);
}

static void slope_east(const float *row, float step, float *slope)
{
    float scale = 0.5f / step;
    slope[0] = (row[1] - row[COLUMNS - 1]) * scale;
    for (int x = 1; x < COLUMNS - 1; x++)
        slope[x] = (row[x + 1] - row[x - 1]) * scale;
    slope[COLUMNS - 1] = (row[0] - row[COLUMNS - 2]) * scale;
}

void wg_field_gradient(const wg_coarse_field field, wg_flow *gradient)
{
    for (int y = 0; y < ROWS; y++) {
        slope_east(field + y * COLUMNS, wg_field_column_step(y), gradient->east + y * COLUMNS);
        const float *south = field + WG_MAX(y - 1, 0) * COLUMNS;
        const float *north = field + WG_MIN(y + 1, ROWS - 1) * COLUMNS;
        for (int x = 0; x < COLUMNS; x++)
            gradient->north[y * COLUMNS + x] = (north[x] - south[x]) * (0.5f / WG_FIELD_STEP);
    }
}

void wg_field_divergence(const wg_flow *flow, wg_coarse_field divergence)
{
    for (int y = 0; y < ROWS; y++) {
        int south = WG_MAX(y - 1, 0), north = WG_MIN(y + 1, ROWS - 1);
        float step = wg_field_column_step(y), scale = 0.5f / (WG_FIELD_STEP * step);
        float entering = wg_field_column_step(south), leaving = wg_field_column_step(north);
        slope_east(flow->east + y * COLUMNS, step, divergence + y * COLUMNS);
        for (int x = 0; x < COLUMNS; x++)
            divergence[y * COLUMNS + x] += scale * (flow->north[north * COLUMNS + x] * leaving -
                                                    flow->north[south * COLUMNS + x] * entering);
    }
}

/* A running mean of each row, eastward (1) or westward (-1). The first lap only finds the value
 * to start from, which closes the circle exactly. */
static void smear_rows(wg_coarse_field field, const float keep[ROWS], int way)
{
    float mean[ROWS] = {0}, left[ROWS];
    int first = way > 0 ? 0 : COLUMNS - 1;
    for (int y = 0; y < ROWS; y++)
        left[y] = (float)wg_pow(keep[y], COLUMNS);
    for (int i = 0, x = first; i < COLUMNS; i++, x += way)
        for (int y = 0; y < ROWS; y++)
            mean[y] = wg_lerp(field[y * COLUMNS + x], mean[y], keep[y]);
    for (int y = 0; y < ROWS; y++)
        mean[y] /= 1 - left[y];
    for (int i = 0, x = first; i < COLUMNS; i++, x += way)
        for (int y = 0; y < ROWS; y++)
            field[y * COLUMNS + x] = mean[y] = wg_lerp(field[y * COLUMNS + x], mean[y], keep[y]);
}

static void smear_columns(wg_coarse_field field, float keep)
{
    for (int cell = COLUMNS; cell < WG_FIELD_CELLS; cell++)
        field[cell] = wg_lerp(field[cell], field[cell - COLUMNS], keep);
    for (int cell = WG_FIELD_CELLS - COLUMNS - 1; cell >= 0; cell--)
        field[cell] = wg_lerp(field[cell], field[cell + COLUMNS], keep);
}

void wg_field_blur(const wg_coarse_field field, float across, float along, wg_coarse_field blurred)
{
    float keep[ROWS];
    for (int y = 0; y < ROWS; y++)
        keep[y] = across / (across + BLUR_ROUNDS * wg_field_column_step(y));
    memmove(blurred, field, sizeof(wg_coarse_field));
    for (int round = 0; round < BLUR_ROUNDS; round++) {
        smear_rows(blurred, keep, 1);
        smear_rows(blurred, keep, -1);
        smear_columns(blurred, along / (along + BLUR_ROUNDS * WG_FIELD_STEP));
    }
}

void wg_field_zonal_means(const wg_coarse_field field, float mean[WG_FIELD_ROWS])
{
    for (int y = 0; y < ROWS; y++) {
        float sum = 0;
        for (int x = 0; x < COLUMNS; x++)
            sum += field[y * COLUMNS + x];
        mean[y] = sum / COLUMNS;
    }
}
