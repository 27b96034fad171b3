/* usage: distance mask LEVEL, or distance THREADS MASK.
 * Writes a level's land as a byte a tile, or prints the seconds of such a mask's distance field. */
#include "../unit/test.h"
#include "base/parallel.h"
#include "base/source.h"
#include "clock.h"
#include "space/grid.h"
#include "world/stream.h"
#include "world/tilemap.h"

#include <string.h>

enum { SIDE = 4096, CELLS = SIDE * SIDE };

static bool read_file(wg_context *context, void *file, void *bytes, size_t size, size_t *got)
{
    (void)context;
    *got = fread(bytes, 1, size, file);
    return true;
}

static void write_land(wg_context *context, FILE *file)
{
    wg_reader *reader = wg_reader_open(context, "level", read_file, file);
    wg_reading reading;
    wg_tilemap map;
    EXPECT(reader && wg_read_world(context, reader, &reading));
    EXPECT(wg_tilemap_open(context, reading.world, &map) && wg_cell_count(reading.world) == CELLS);
    for (size_t cell = 0; cell < CELLS; cell++)
        putchar(map.class_of[map.tile[cell]] <= WG_BLOCKED);
}

int main(int argc, char **argv)
{
    wg_context context = wg_context_open();
    FILE *file = argc == 3 ? fopen(argv[2], "rb") : NULL;
    EXPECT(file);
    if (!wg_parse_int(argv[1], 1, 64, &context.jobs)) {
        write_land(&context, file);
        return fclose(file);
    }
    uint8_t *land = WG_NEW(&context, uint8_t, CELLS);
    EXPECT(context.jobs == 1 || wg_threads_open(&context, context.jobs));
    EXPECT(land && fread(land, 1, CELLS, file) == CELLS);
    double start = seconds_now();
    uint32_t *squared = WG_NEW(&context, uint32_t, CELLS);
    EXPECT(squared &&
           wg_distance_field(&context, (wg_mask){.cell = land, .width = SIDE, .height = SIDE},
                             WG_NO_LIMIT, squared));
    printf("%f\n", seconds_now() - start);
    wg_threads_close(&context);
    return fclose(file);
}
