/* Any bytes as a file of looks give an error, or textures and sprites. */
#include "draw/level/sprite.h"
#include "draw/level/texture.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const wg_colour colours[WG_LOOK_COLOURS] = {{200, 100, 50, 255}};
    wg_context context = {.jobs = 1};
    wg_source source = fuzz_source(&context, data, size);
    wg_looks looks = {0};
    int pixels = 2 + (int)(size % 7), tiles = 1 + (int)(size % 2);
    wg_weave weave = {tiles, pixels, tiles * pixels, 16};
    bool read = wg_looks_add(&context, &looks, &source);
    for (size_t i = 0; read && i < looks.count; i++) {
        const wg_look *look = &looks.items[i];
        wg_sprite sprite;
        wg_fabric fabric;
        bool made = look->kind == WG_LOOK_THING
                        ? wg_sprite_make(&context, look, colours, pixels, (int)(size % 32), &sprite)
                        : wg_fabric_new(&context, &weave, look, &fabric) &&
                              wg_fabric_fill(&context, &weave, look, &fabric);
        if (!made)
            abort();
    }
    wg_context_close(&context);
    return 0;
}
