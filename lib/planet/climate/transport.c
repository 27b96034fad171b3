/* Upwind differences make each cell a weighted mean of its four neighbours, plus its gain. A sweep
 * solves one whole row after another, exactly, so that no longitude is special.
 *
 * A row is a ring. With its first cell held at 0 the rest is tridiagonal; `echo` is what one unit
 * in that first cell adds to each of the others, and `closing` then gives the first cell. */
#include "planet/climate/field.h"

enum { COLUMNS = WG_FIELD_COLUMNS, ROWS = WG_FIELD_ROWS, LAST = COLUMNS - 1 };
enum { ROWS_AT_ONCE = 4 };   /* each cell waits for the last in its row, but not for other rows */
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
static void factor_rows(wg_transport *transport, int top)
{
    float *west = transport->west, *east = transport->east;
    float *pivot = transport->pivot, *echo = transport->echo;
    int first = top * COLUMNS, end = first + ROWS_AT_ONCE * COLUMNS;
    for (int cell = first; cell < end; cell += COLUMNS)
        echo[cell] = 1;
    for (int x = 1; x < COLUMNS; x++)
        for (int cell = first + x; cell < end; cell += COLUMNS) {
            pivot[cell] = 1 / (pivot[cell] - (x > 1 ? west[cell] * east[cell - 1] : 0));
            west[cell] *= pivot[cell];
            east[cell] *= pivot[cell];
            echo[cell] = echo[cell - 1] > FAINTEST_ECHO ? west[cell] * echo[cell - 1] : 0;
        }
    for (int cell = first + LAST; cell < end; cell += COLUMNS)
        echo[cell] += east[cell];
    for (int x = LAST - 1; x > 0; x--)
        for (int cell = first + x; cell < end; cell += COLUMNS)
            echo[cell] += echo[cell + 1] > FAINTEST_ECHO ? east[cell] * echo[cell + 1] : 0;
    for (int cell = first; cell < end; cell += COLUMNS)
        transport->closing[cell / COLUMNS] =
            1 / (pivot[cell] - west[cell] * echo[cell + LAST] - east[cell] * echo[cell + 1]);
}

/* A row's gain, with what the rows to either side give it. */
static void gather_row(const wg_transport *transport, int y, const wg_coarse_field quantity,
                       float *restrict value)
{
    int first = y * COLUMNS;
    const float *south = quantity + WG_MAX(y - 1, 0) * COLUMNS;
    const float *north = quantity + WG_MIN(y + 1, ROWS - 1) * COLUMNS;
    for (int x = 0; x < COLUMNS; x++)
        value[x] = transport->gain[first + x] + transport->south[first + x] * south[x] +
                   transport->north[first + x] * north[x];
}

static void close_ring(const wg_transport *transport, int y, float *value, float *restrict row)
{
    int first = y * COLUMNS;
    float start =
        (value[0] + transport->west[first] * value[LAST] + transport->east[first] * value[1]) *
        transport->closing[y];
    value[0] = 0;
    for (int x = 0; x < COLUMNS; x++)
        row[x] = value[x] + start * transport->echo[first + x];
}

/* A row and its mirror image in the other hemisphere, so that neither is favoured. */
static void solve_rows(const wg_transport *transport, int y, wg_coarse_field quantity)
{
    const float *west = transport->west, *east = transport->east, *pivot = transport->pivot;
    int mirror = ROWS - 1 - y, one = y * COLUMNS, two = mirror * COLUMNS;
    float value[2][COLUMNS], carried[2] = {0};
    gather_row(transport, y, quantity, value[0]);
    gather_row(transport, mirror, quantity, value[1]);
    for (int x = 1; x < COLUMNS; x++) {
        value[0][x] = carried[0] = value[0][x] * pivot[one + x] + west[one + x] * carried[0];
        value[1][x] = carried[1] = value[1][x] * pivot[two + x] + west[two + x] * carried[1];
    }
    for (int x = LAST - 1; x > 0; x--) {
        value[0][x] = carried[0] = value[0][x] + east[one + x] * carried[0];
        value[1][x] = carried[1] = value[1][x] + east[two + x] * carried[1];
    }
    close_ring(transport, y, value[0], quantity + one);
    close_ring(transport, mirror, value[1], quantity + two);
}

void wg_transport_solve(wg_transport *transport, int sweeps, wg_coarse_field quantity)
{
    for (int y = 0; y < ROWS; y++)
        weigh_row(transport, y);
    for (int y = 0; y < ROWS; y += ROWS_AT_ONCE)
        factor_rows(transport, y);
    for (int sweep = 0; sweep < 2 * sweeps; sweep++)
        for (int i = 0; i < ROWS / 2; i++)
            solve_rows(transport, sweep % 2 ? ROWS / 2 - 1 - i : i, quantity);
}
