/* Noise is bounded and smooth, and the same from every form and vector width. */
#include "space/noise.h"
#include "base/maths.h"
#include "base/random.h"
#include "test.h"

enum { COUNT = 50003 };

int main(void)
{
    static float x[COUNT], y[COUNT], z[COUNT], values[COUNT];
    wg_random random = wg_random_from(1);
    for (int index = 0; index < COUNT; index++) {
        x[index] = (float)wg_random_real(&random, -90, 90);
        y[index] = (float)wg_random_real(&random, -90, 90);
        z[index] = (float)wg_random_real(&random, -90, 90);
    }
    wg_context context = wg_context_open();
    wg_fractal fractal = {7, 3, 0.5f, 0.6f};
    for (int isa = (int)context.isa; isa >= 0; isa--) {
        context.isa = (wg_isa)isa;
        wg_fractal_many(&context, &fractal, x, y, z, COUNT, values);
        for (int index = 0; index < COUNT; index++)
            EXPECT(values[index] == wg_fractal_at(&fractal, x[index], y[index], z[index]));
    }
    wg_noise_many(&context, 7, x, y, z, COUNT, values);
    double sum = 0, squares = 0, agreement = 0;
    for (int index = 0; index < COUNT; index++) {
        EXPECT(fabsf(values[index]) <= 1);
        EXPECT(fabsf(wg_noise(7, x[index] + 0.001f, y[index], z[index]) - values[index]) < 0.006f);
        sum += values[index];
        squares += values[index] * values[index];
        agreement += values[index] * wg_noise(8, x[index], y[index], z[index]);
    }
    EXPECT(fabs(sum / COUNT) < 0.01 && fabs(agreement / squares) < 0.03);
    EXPECT(fabs(sqrt(squares / COUNT) - 0.225) < 0.005);
    wg_context_close(&context);
    return 0;
}
