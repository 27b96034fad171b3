/* usage: noise ours|peer. Prints the seconds for 33 million points of noise on one thread. */
#include "space/noise.h"
#include "clock.h"

#include <stdio.h>
#include <string.h>

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

enum { ROW = 4096, ROWS = 8192 };

int main(int argc, char **argv)
{
    static float x[ROW], y[ROW], z[ROW], values[ROW];
    wg_context context = wg_context_open();
    bool ours = argc > 1 && strcmp(argv[1], "ours") == 0;
    double sum = 0, start = seconds_now();
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; i < ROW; i++) {
            x[i] = (float)i * 0.013F;
            y[i] = (float)row * 0.017F;
            z[i] = (float)(i + row) * 0.007F;
        }
        if (ours)
            wg_noise_many(&context, 1, x, y, z, ROW, values);
        else
            for (int i = 0; i < ROW; i++)
                values[i] = stb_perlin_noise3(x[i], y[i], z[i], 0, 0, 0);
        sum += values[row % ROW];
    }
    printf("%f %f\n", seconds_now() - start, sum);
    return 0;
}
