/* The weather's solver and blur against what they are meant to compute. */
#include "base/random.h"
#include "planet/climate/field.h"
#include "test.h"

enum { COLUMNS = WG_FIELD_COLUMNS, TURN = 37 };

static int turned(int cell, int columns)
{
    return cell - cell % COLUMNS + (cell + columns) % COLUMNS;
}

static void fill(wg_transport *transport, int columns)
{
    wg_random random = wg_random_from(1);
    for (int i = 0; i < WG_FIELD_CELLS; i++) {
        int cell = turned(i, columns);
        transport->flow.east[cell] = (float)wg_random_real(&random, -1, 3);
        transport->flow.north[cell] = (float)wg_random_real(&random, -1, 1);
        transport->mixing[cell] = (float)wg_random_real(&random, 0, 0.2);
        transport->loss[cell] = (float)wg_random_real(&random, 0.5, 2);
        transport->gain[cell] = transport->loss[cell] * (float)wg_random_real(&random, 1, 9);
    }
}

/* The answer is a mean of the gains over the losses, and no longitude is special. */
static void test_solver(wg_transport *transport, float *plain, float *other)
{
    fill(transport, 0);
    wg_transport_solve(transport, 30, plain);
    fill(transport, TURN);
    wg_transport_solve(transport, 30, other);
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        EXPECT(plain[cell] > 1 && plain[cell] < 9);
        EXPECT(fabsf(plain[cell] - other[turned(cell, TURN)]) < 0.01f);
    }
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++)
        transport->gain[cell] = 7 * transport->loss[cell];
    wg_transport_solve(transport, 30, plain);
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++)
        EXPECT(fabsf(plain[cell] - 7) < 0.01f);
}

/* A spike on the date line spreads alike to both sides, and keeps its sum. */
static void test_blur(float *field)
{
    int spike = WG_FIELD_CELLS / 2;
    float sum = 0;
    field[spike] = 1000;
    wg_field_blur(field, 1, 0, field);
    for (int x = 0; x < COLUMNS; x++) {
        EXPECT(fabsf(field[spike + x] - field[turned(spike, COLUMNS - x)]) < 0.001f);
        sum += field[spike + x];
    }
    EXPECT(field[spike] < 200 && fabsf(sum - 1000) < 0.1f);
}

int main(void)
{
    wg_context context = wg_context_open();
    wg_transport *transport = WG_NEW(&context, wg_transport, 1);
    wg_coarse_field *fields = WG_NEW(&context, wg_coarse_field, 3);
    EXPECT(transport && fields);
    test_solver(transport, fields[0], fields[1]);
    test_blur(fields[2]);
    wg_context_close(&context);
    return 0;
}
