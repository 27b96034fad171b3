#include "draw/level/shade.h"

#include "base/lanes.h"
#include "draw/image/colour_lanes.h"

#define CAST_SHADOW 0.40f /* how much of the light a wall's shadow takes */
#define NEAR_SHADOW 0.30f /* and how much the corner at its foot */

WG_INLINE wg_floats read_slice(const wg_slice *slice, int x)
{
    return wg_load(slice->row[0] + x) * slice->weight[0] +
           wg_load(slice->row[1] + x) * slice->weight[1] +
           wg_load(slice->row[2] + x) * slice->weight[2];
}

WG_INLINE wg_tints lighten(wg_tints colour, wg_floats light)
{
    return (wg_tints){colour.red * light, colour.green * light, colour.blue * light};
}

/* Shade is a little blue, as under a sky. */
WG_INLINE wg_tints darken(wg_tints colour, wg_floats shade)
{
    return (wg_tints){colour.red * (1 - shade * 1.08f), colour.green * (1 - shade),
                      colour.blue * (1 - shade * 0.8f)};
}

WG_INLINE wg_tints read_line(const wg_scanline *line, int x)
{
    return (wg_tints){wg_load(line->red + x), wg_load(line->green + x), wg_load(line->blue + x)};
}

WG_INLINE void write_line(const wg_scanline *line, int x, wg_tints colour)
{
    wg_store(line->red + x, colour.red);
    wg_store(line->green + x, colour.green);
    wg_store(line->blue + x, colour.blue);
}

/* A look's colours and traits, where stores cannot be taken to change them. */
typedef struct finish {
    wg_tints first, second, inner, front;
    float wobble, rim, drop, patches, per_depth;
} finish;

WG_INLINE finish finish_of(const wg_material *material)
{
    const float *trait = material->look->trait;
    return (finish){wg_tints_of(material->colours[0]),
                    wg_tints_of(material->colours[1]),
                    wg_tints_of(material->colours[2]),
                    wg_tints_of(material->colours[3]),
                    trait[WG_TRAIT_WOBBLE],
                    trait[WG_TRAIT_RIM],
                    trait[WG_TRAIT_DROP],
                    trait[WG_TRAIT_PATCHES],
                    trait[WG_TRAIT_DEPTH] > 0 ? 1 / trait[WG_TRAIT_DEPTH] : 0};
}

/* The texture's colour, which fades to the inner one away from open ground. */
WG_INLINE wg_tints surface(const wg_scanline *line, const wg_coat *coat, const finish *look, int x,
                           wg_floats light)
{
    wg_floats patches = read_slice(&line->patches, x) * look->patches;
    wg_floats mix = wg_load(coat->mix + x) + patches;
    wg_tints colour = wg_tints_mix(look->first, look->second, wg_unit_clamp(mix + 0.5f));
    if (look->per_depth > 0) {
        wg_floats gone =
            wg_unit_clamp((read_slice(&coat->depth, x) - 0.7f + mix * 0.7f) * look->per_depth);
        colour = wg_tints_mix(colour, lighten(look->inner, 1 - patches * 0.45f - mix * 0.2f),
                              gone * (2 - gone));
    }
    return lighten(colour, light + wg_load(coat->light + x));
}

void WG_KERNEL(wg_shade_ground)(const wg_scanline *shared_line, const wg_coat *shared_coat)
{
    const wg_scanline line = *shared_line;
    const wg_coat coat = *shared_coat;
    const finish look = finish_of(coat.material);
    for (int x = 0; x < line.count; x += WG_LANES) {
        wg_floats wobble = wg_load(line.wobble + x) * look.wobble;
        wg_floats body = read_slice(&coat.body, x), raised = read_slice(&coat.raised, x);
        /* Noise must not make holes or islands where the field is settled. */
        body += wobble * wg_unit_clamp(2 - 2 * wg_abs(body));
        wg_floats edge = wg_unit_clamp(1 - body * 1.6f);
        wg_tints own = surface(&line, &coat, &look, x, 1 + edge * edge * look.rim);
        wg_tints under =
            darken(read_line(&line, x), wg_ease((raised + wobble) * 2 + 0.6f) * look.drop);
        wg_floats cover = wg_unit_clamp(body * coat.sharpness + 0.5f);
        write_line(&line, x, wg_tints_mix(under, own, cover));
    }
}

void WG_KERNEL(wg_shade_wall)(const wg_scanline *shared_line, const wg_coat *shared_coat)
{
    const wg_scanline line = *shared_line;
    const wg_coat coat = *shared_coat;
    const finish look = finish_of(coat.material);
    for (int x = 0; x < line.count; x += WG_LANES) {
        wg_floats body = read_slice(&coat.body, x) + wg_load(line.wobble + x) * look.wobble;
        wg_floats support =
            read_slice(&coat.support, x) + wg_load(coat.lower_wobble + x) * look.wobble;
        wg_floats top = wg_min(body, support);
        wg_tints cap =
            surface(&line, &coat, &look, x, 1 + wg_unit_clamp(1 - top * 1.5f) * look.rim);
        wg_floats rise = wg_unit_clamp(read_slice(&coat.footing, x) * 1.4f);
        wg_tints front = lighten(look.front, (1 + wg_load(coat.face + x)) * (0.68f + 0.42f * rise));
        wg_tints own = wg_tints_mix(front, cap, wg_unit_clamp(support * coat.sharpness + 0.5f));
        wg_floats inside = body * coat.sharpness;
        wg_tints under = darken(read_line(&line, x), wg_unit_clamp(inside + 1.5f) * look.drop);
        write_line(&line, x, wg_tints_mix(under, own, wg_unit_clamp(inside + 0.5f)));
    }
}

void WG_KERNEL(wg_shade_brink)(const wg_scanline *line, const wg_coat *coat)
{
    const finish look = finish_of(coat->material);
    for (int x = 0; x < line->count; x += WG_LANES) {
        wg_floats streak = wg_load(coat->face + x);
        wg_floats upper = wg_ease(read_slice(&coat->footing, x) * 1.5f + 0.5f + streak);
        wg_floats lower = wg_ease(read_slice(&coat->support, x) * 1.5f + 0.5f + streak);
        wg_floats within = wg_unit_clamp(read_slice(&coat->body, x) * 4 + 2.5f);
        wg_tints side = lighten(look.front, 1 + streak);
        write_line(line, x, wg_tints_mix(read_line(line, x), side, (upper + lower) * within / 2));
    }
}

void WG_KERNEL(wg_shade_shine)(const wg_scanline *line, const wg_coat *coat)
{
    wg_tints glow = wg_tints_of(coat->material->colours[0]);
    float strength = coat->material->look->trait[WG_TRAIT_SHINE];
    for (int x = 0; x < line->count; x += WG_LANES) {
        wg_floats body = read_slice(&coat->body, x);
        wg_floats share = wg_unit_clamp(body + 1) * wg_unit_clamp(1 - body * 3) * strength;
        write_line(line, x, wg_tints_mix(read_line(line, x), glow, share));
    }
}

void WG_KERNEL(wg_shade_foam)(const wg_scanline *line, const wg_slice *land, const wg_slice *depth,
                              wg_colour foam, float tile_pixels)
{
    float sharpness = WG_MIN(tile_pixels / 2, 12), strength = (float)foam.alpha / 255;
    for (int x = 0; x < line->count; x += WG_LANES) {
        wg_floats wobble = wg_load(line->wobble + x), patches = read_slice(&line->patches, x);
        wg_floats shore = read_slice(land, x) + wobble * 0.12f;
        wg_floats surf =
            wg_unit_clamp((shore + 0.27f + patches * 0.22f - wobble * 0.12f) * sharpness + 0.5f);
        wg_floats wash = wg_unit_clamp(shore + 0.95f) * 0.3f;
        wg_floats off = wg_abs(read_slice(depth, x) - 1.25f + wobble * 0.2f + patches * 0.5f);
        wg_floats wave =
            wg_unit_clamp(1.25f - off * sharpness * 1.5f) * wg_unit_clamp(0.2f + wobble * 0.4f);
        wg_floats cover = wg_max(wg_max(surf, wash), wave) * strength;
        write_line(line, x, wg_tints_mix(read_line(line, x), wg_tints_of(foam), cover));
    }
}

void WG_KERNEL(wg_shade_cast)(const wg_scanline *line, const wg_slice *wall, float sharpness)
{
    for (int x = 0; x < line->count; x += WG_LANES) {
        wg_floats shadow = wg_ease(read_slice(wall, x) * sharpness + 0.5f);
        wg_store(line->shadow + x, wg_max(wg_load(line->shadow + x), shadow));
    }
}

void WG_KERNEL(wg_shade_darken)(const wg_scanline *line, const wg_slice *walls)
{
    for (int x = 0; x < line->count; x += WG_LANES) {
        wg_floats near = wg_unit_clamp(read_slice(walls, x) + 1) * NEAR_SHADOW;
        wg_floats cast = wg_load(line->shadow + x) * CAST_SHADOW;
        write_line(line, x, darken(read_line(line, x), near + cast - near * cast * 2));
        wg_store(line->shadow + x, wg_splat(0));
    }
}

WG_INLINE wg_uints to_byte(wg_floats value, int place)
{
    int shift = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 8 * place : 24 - 8 * place;
    return (wg_uints)wg_to_ints(wg_min(wg_max(value, wg_splat(0)), wg_splat(255)) + 0.5f) << shift;
}

void WG_KERNEL(wg_shade_store)(const wg_scanline *line, int count, wg_colour *pixels)
{
    for (int x = 0; x < count; x += WG_LANES) {
        wg_tints colour = read_line(line, x);
        wg_uints packed = to_byte(colour.red, 0) | to_byte(colour.green, 1) |
                          to_byte(colour.blue, 2) | to_byte(wg_splat(255), 3);
        if (x + WG_LANES <= count)
            memcpy(pixels + x, &packed, sizeof packed);
        else
            memcpy(pixels + x, &packed, (size_t)(count - x) * sizeof *pixels);
    }
}
