/* Upwind differences make each cell a weighted mean of its four neighbours, plus its gain. A sweep
 * solves one whole row after another, exactly, so that no longitude is special.
 *
 * A row is a ring. With its first cell held at 0 the rest is tridiagonal; `echo` is what one unit
 * in that first cell adds to each of the others, and `closing` then gives the first cell. */
#include "planet/climate/field.h"

enum { COLUMNS = WG_FIELD_COLUMNS, ROWS = WG_FIELD_ROWS, LAST = COLUMNS - 1 };
#define FAINTEST_ECHO 1e-12f /* dropped, since denormal numbers are slow */

/* Leaves the sum of all weights in `pivot`. */
static void weigh_row(wg_transport *transport, int y)
{
    float step = wg_field_column_step(y), across = 1 / step, along = 1 / WG_FIELD_STEP;
    float edge = 0.5f * across * along * along;
    float to_south = y > 0 ? edge * (step + wg_field_column_step(y - 1)) : 0;
    float to_north = y < ROWS - 1 ? edge * (step + wg_field_column_step(y + 1)) : 0;
    for (int cell = y * COLUMNS; cell < (y + 1) * COLUMNS; cell++) {
        float east = transport->flow.east[cell] * across, mixing = transport->mixing[cell];
        float north = transport->flow.north[cell] * along;
        transport->west[cell] = mixing * across * across + WG_MAX(east, 0);
        transport->east[cell] = mixing * across * across + WG_MAX(-east, 0);
        transport->south[cell] = mixing * to_south + (y > 0 ? WG_MAX(north, 0) : 0);
        transport->north[cell] = mixing * to_north + (y < ROWS - 1 ? WG_MAX(-north, 0) : 0);
        transport->pivot[cell] = transport->west[cell] + transport->east[cell] +
                                 transport->south[cell] + transport->north[cell] +
                                 transport->loss[cell];
    }
}

/* Past the first column, `pivot` becomes the pivots' inverses, and scales `west` and `east`. */
static void factor_row(wg_transport *transport, int y)
{
    float *west = transport->west + y * COLUMNS, *east = transport->east + y * COLUMNS;
    float *pivot = transport->pivot + y * COLUMNS, *echo = transport->echo + y * COLUMNS;
    echo[0] = 1;
    for (int x = 1; x < COLUMNS; x++) {
        pivot[x] = 1 / (pivot[x] - (x > 1 ? west[x] * east[x - 1] : 0));
        west[x] *= pivot[x];
        east[x] *= pivot[x];
        echo[x] = echo[x - 1] > FAINTEST_ECHO ? west[x] * echo[x - 1] : 0;
    }
    echo[LAST] += east[LAST];
    for (int x = LAST - 1; x > 0; x--)
        echo[x] += echo[x + 1] > FAINTEST_ECHO ? east[x] * echo[x + 1] : 0;
    transport->closing[y] = 1 / (pivot[0] - west[0] * echo[LAST] - east[0] * echo[1]);
}

static void solve_row(const wg_transport *transport, int y, wg_coarse_field quantity)
{
    int first = y * COLUMNS;
    const float *south = quantity + WG_MAX(y - 1, 0) * COLUMNS;
    const float *north = quantity + WG_MIN(y + 1, ROWS - 1) * COLUMNS;
    const float *west = transport->west + first, *east = transport->east + first;
    float value[COLUMNS], carried = 0;
    for (int x = 0; x < COLUMNS; x++)
        value[x] = transport->gain[first + x] + transport->south[first + x] * south[x] +
                   transport->north[first + x] * north[x];
    for (int x = 1; x < COLUMNS; x++)
        value[x] = carried = value[x] * transport->pivot[first + x] + west[x] * carried;
    for (int x = LAST - 1; x > 0; x--)
        value[x] = carried = value[x] + east[x] * carried;
    float start = (value[0] + west[0] * value[LAST] + east[0] * value[1]) * transport->closing[y];
    value[0] = 0;
    for (int x = 0; x < COLUMNS; x++)
        quantity[first + x] = value[x] + start * transport->echo[first + x];
}

void wg_transport_solve(wg_transport *transport, int sweeps, wg_coarse_field quantity)
{
    for (int y = 0; y < ROWS; y++) {
        weigh_row(transport, y);
        factor_row(transport, y);
    }
    /* The hemispheres are swept in mirror image, so that neither is favoured. */
    for (int sweep = 0; sweep < 2 * sweeps; sweep++)
        for (int i = 0; i < ROWS / 2; i++) {
            int y = sweep % 2 ? ROWS / 2 - 1 - i : i;
            solve_row(transport, y, quantity);
            solve_row(transport, ROWS - 1 - y, quantity);
        }
}
