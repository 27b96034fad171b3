/* The ground's colours in each finish. Light comes from the upper left.
 *
 * The numbers here were chosen for how Earth looks with them. They are in the units of ground.h:
 * warmth in degrees, wetness about 1 at the edge of steppe, and levels in which 32 is 1000 m. */
#include "draw/image/colour_lanes.h"
#include "draw/terrain/ground/texture_lanes.h"
#include "space/cube_lanes.h"

/* A field at some pixels, and its rise to the next pixel right and down. */
typedef struct field {
    wg_floats value, right, down;
    wg_floats from_zero; /* signed pixels, where that is near */
} field;

/* What every finish needs to know of some pixels. */
typedef struct patch {
    wg_floats level;
    wg_floats inland;    /* signed pixels from the coast, where that is near */
    wg_floats in_lake;   /* the same from a lake's shore */
    wg_floats depth;     /* of a lake, 0 to 1 */
    wg_floats light;     /* 0 on the level, down to -1 facing away */
    wg_floats steepness; /* 0 to 1 */
} patch;

/* The values between which an effect grows from none to full. */
typedef struct onset {
    float none, full;
} onset;

/* How far each noise, and the lie of the land, move a value. */
typedef struct sway {
    float mottle, grain, speckle, ridge, steepness, light;
} sway;

#define NO_EDGE 1000.0f /* pixels */

WG_INLINE wg_floats effect(onset range, wg_floats value)
{
    return wg_ease_between(range.none, range.full, value);
}

WG_INLINE wg_tints unpack(wg_ints packed)
{
    return (wg_tints){wg_to_floats(packed & 255), wg_to_floats(packed >> 8 & 255),
                      wg_to_floats(packed >> 16 & 255)};
}

WG_INLINE wg_ints pack(wg_tints colour)
{
    return wg_to_ints(wg_within(colour.red + 0.5f, 0, 255)) |
           wg_to_ints(wg_within(colour.green + 0.5f, 0, 255)) << 8 |
           wg_to_ints(wg_within(colour.blue + 0.5f, 0, 255)) << 16 | ~0xffffff;
}

/* Lays a colour on, as far as its own opacity allows. */
WG_INLINE wg_tints wash(wg_tints under, wg_colour colour, wg_floats share)
{
    return wg_tints_mix(under, wg_tints_of(colour), share * ((float)colour.alpha / 255));
}

WG_INLINE wg_tints look_up(const wg_shades *shades, wg_floats value, float top)
{
    wg_floats place = wg_within(value * (WG_SHADES / 2 / top) + WG_SHADES / 2, 0, WG_SHADES - 1);
    return unpack((wg_ints)wg_gather(shades->packed, wg_to_ints(place)));
}

/* Sunlit slopes turn warm and shaded ones cool, as under a blue sky. */
WG_INLINE wg_tints lit(wg_tints colour, wg_floats light)
{
    const float green_gain = 0.9f, blue_gain = 0.74f;
    return (wg_tints){colour.red * (1 + light), colour.green * (1 + green_gain * light),
                      colour.blue * (1 + blue_gain * light)};
}

/* How much of a pixel lies within an edge that is `inside` pixels away. */
WG_INLINE wg_floats cover(wg_floats inside)
{
    return wg_within(inside + 0.5f, 0, 1);
}

WG_INLINE wg_floats line_cover(wg_floats distance, float width)
{
    return wg_within(width / 2 + 0.5f - wg_abs(distance), 0, WG_MIN(width, 1));
}

/* A field that only comes near zero, as over a shoal, has no edge there: it must get
 * there within `reach` pixels along a row or a column. */
WG_INLINE field read_field(const float *above, const float *row, const float *below, size_t at,
                           float reach)
{
    const float least_square = 1e-12f; /* so that level ground has a rise to divide by */
    wg_floats value = wg_load(row + at),
              no_edge = wg_select(value > 0, wg_splat(NO_EDGE), wg_splat(-NO_EDGE));
    if (!above)
        return (field){value, .from_zero = no_edge};
    wg_floats left = wg_load(row + at - 1), right = wg_load(row + at + 1);
    wg_floats up = wg_load(above + at), down = wg_load(below + at);
    field here = {value, 0.5f * (right - left), 0.5f * (down - up)};
    wg_floats least = wg_min(wg_min(left, right), wg_min(up, down));
    wg_floats most = wg_max(wg_max(left, right), wg_max(up, down));
    wg_ints near = (value + reach * (least - value) < 0) & (value + reach * (most - value) > 0);
    here.from_zero = no_edge;
    if (wg_any(near)) {
        wg_floats rise = wg_sqrt(here.right * here.right + here.down * here.down + least_square);
        here.from_zero = wg_select(near, value / rise, no_edge);
    }
    return here;
}

WG_INLINE patch read_patch(const wg_ground *ground, const wg_strip *above, const wg_strip *strip,
                           const wg_strip *below, size_t at)
{
    const float thin_reach = 1.4f, pen_margin = 0.7f, pen_reach = 0.85f; /* pixels */
    const float fine_share = 0.85f; /* of the slope, where a broad one is added */
    const float sun_left = 0.62f, sun_up = 0.72f, steep_shade = 0.3f;
    const onset fine_relief = {0, 7}, broad_relief = {0, 12}; /* levels */
    float reach =
        ground->finish == WG_FINISH_CHART ? pen_margin + pen_reach * ground->unit : thin_reach;
    field level = read_field(above ? above->level : NULL, strip->level, above ? below->level : NULL,
                             at, reach);
    patch here = {level.value, level.from_zero, wg_splat(-NO_EDGE)};
    if (ground->lake) {
        here.depth = wg_ease_between(WG_SHALLOW_LAKE, WG_DEEP_LAKE, wg_load(strip->lake + at));
        here.in_lake = read_field(above ? above->lake : NULL, strip->lake,
                                  above ? below->lake : NULL, at, reach)
                           .from_zero;
    }
    /* A true slope is twice the level times its rise. Growing more slowly than that shows the
     * lowlands' shapes without blackening the mountains. */
    wg_floats gain =
        ground->relief * wg_sqrt(wg_abs(level.value)) * effect(fine_relief, wg_abs(level.value));
    wg_floats right = level.right * gain, down = level.down * gain;
    if (ground->broad && above) {
        field broad = read_field(above->broad, strip->broad, below->broad, at, reach);
        gain =
            ground->broad_relief * wg_sqrt(wg_abs(broad.value)) * effect(broad_relief, level.value);
        right = fine_share * right + broad.right * gain;
        down = fine_share * down + broad.down * gain;
    }
    wg_floats upright = 1 / wg_sqrt(1 + right * right + down * down);
    here.light = (sun_left * right + sun_up * down) * upright - steep_shade * (1 - upright);
    here.steepness = 1 - upright;
    return here;
}

/* Only one side of the coast is looked up; the other has its colour at sea level. */
WG_INLINE void find_sides(const wg_ground *ground, patch here, wg_tints *land, wg_tints *sea)
{
    wg_tints own = look_up(&ground->heights, here.level, WG_TOP_LEVEL);
    wg_floats dry = wg_select(here.level >= 0, wg_splat(1), wg_splat(0));
    *land = wg_tints_mix(wg_tints_of(ground->shore), own, dry);
    *sea = wg_tints_mix(own, wg_tints_of(ground->shallows), dry);
}

WG_INLINE wg_tints with_coasts(const wg_ground *ground, patch here, wg_tints colour, float width)
{
    const float lake_share = 0.8f; /* of the width */
    wg_floats lake = line_cover(here.in_lake, lake_share * width) * cover(here.inland);
    return wash(colour, ground->coast, wg_max(line_cover(here.inland, width), lake));
}

WG_INLINE wg_tints lake_water(const wg_ground *ground, patch here)
{
    const float shallow_light = 0.15f, deep_shade = 0.4f;
    return lit(wg_tints_of(ground->lake_colour), shallow_light - deep_shade * here.depth);
}

/* Packed. Most pixels are far from any shore, and need only their own colour. */
WG_INLINE wg_ints relief_pixels(const wg_ground *ground, patch here)
{
    const float land_contrast = 0.58f, sea_contrast = 0.34f, coast_pixels = 0.9f;
    wg_tints own = look_up(&ground->heights, here.level, WG_TOP_LEVEL), land, sea;
    wg_floats contrast = wg_select(here.level > 0, wg_splat(land_contrast), wg_splat(sea_contrast));
    wg_ints open = pack(lit(own, contrast * here.light));
    wg_ints by_water = (wg_abs(here.inland) != NO_EDGE) | (here.in_lake != -NO_EDGE);
    if (!wg_any(by_water))
        return open;
    find_sides(ground, here, &land, &sea);
    land = wg_tints_mix(lit(land, land_contrast * here.light), lake_water(ground, here),
                        cover(here.in_lake));
    wg_tints mixed = wg_tints_mix(lit(sea, sea_contrast * here.light), land, cover(here.inland));
    return wg_select_ints(by_water, pack(with_coasts(ground, here, mixed, coast_pixels)), open);
}

WG_INLINE wg_tints overlay_colour(const wg_ground *ground, patch here, wg_tints colour)
{
    const float contrast = 0.25f;
    return with_coasts(ground, here, lit(colour, contrast * here.light * cover(here.inland)), 1);
}

/* How much of the sea bed shows through the water, which it does only from close to. */
WG_INLINE wg_floats shoal(const wg_ground *ground, wg_floats level)
{
    const onset shallow = {-9, 0};
    return ground->closeness * effect(shallow, level);
}

/* The climate at some pixels, and noises, each finer than the last, that break up its bands. */
typedef struct weather {
    wg_floats warmth, wetness, ice, mottle, grain, speckle;
    wg_floats ridge; /* from -1 in a gorge to 1 on a crest */
} weather;

WG_INLINE weather read_weather(const wg_ground *ground, patch shape, const wg_strip *strip,
                               size_t at)
{
    const onset upland = {3, 25};
    const float ridge_softness = 0.3f, grain_gain = 0.6f;
    const int first_grain_octave = 3;
    wg_taps taps = wg_strip_taps(strip, at);
    int stride = ground->lattice.stride;
    weather here = {wg_read_linear(ground->warmth, stride, taps),
                    wg_read_linear(ground->wetness, stride, taps),
                    wg_read_linear(ground->ice, stride, taps)};
    if (!wg_any((shape.inland > -0.5f) | (here.ice > 0) | (shoal(ground, shape.level) > 0)))
        return here;
    if (ground->ridge) {
        wg_floats ridge = wg_read_linear(ground->ridge, stride, taps) * ground->texel_relief *
                          wg_sqrt(wg_abs(shape.level)) * effect(upland, shape.level);
        here.ridge = ridge / wg_sqrt(ridge_softness + ridge * ridge);
    }
    wg_points place =
        wg_points_scale(wg_points_load(strip->x + at, strip->y + at, strip->z + at, WG_LANES),
                        ground->mottle.frequency);
    float strength = 1;
    for (int octave = 0; octave < ground->mottle.octaves; octave++) {
        wg_floats noise = wg_noise_lanes(ground->mottle.seed + (uint32_t)octave, place);
        here.speckle = noise;
        here.mottle += strength * noise;
        if (octave >= first_grain_octave)
            here.grain += grain_gain * noise;
        place = wg_next_octave(place);
        strength *= ground->mottle.gain;
    }
    return here;
}

/* Bare soil, with seas of sand where it is hot, dry and level, and grass where it rains. */
WG_INLINE wg_tints open_country(const wg_ground *ground, patch here, weather sky,
                                wg_floats moisture)
{
    const onset sloping = {0, 0.08f}, dry = {0.75f, 0.3f}, hot = {10, 24}, sandy = {0.5f, -0.35f},
                grassy = {0.5f, 1.1f};
    const sway slope = {.mottle = 0.05f}, hue = {.mottle = 9, .grain = 4};
    wg_floats level = 1 - effect(sloping, here.steepness + slope.mottle * sky.mottle);
    wg_floats dunes =
        level * effect(dry, moisture) * effect(hot, sky.warmth) * effect(sandy, sky.mottle);
    wg_tints soil =
        look_up(&ground->barren, sky.warmth + hue.mottle * sky.mottle + hue.grain * sky.grain,
                WG_TOP_WARMTH);
    return wg_tints_mix(wash(soil, ground->sand, dunes),
                        look_up(&ground->grass, sky.warmth, WG_TOP_WARMTH),
                        effect(grassy, moisture));
}

/* From far off woods thin out evenly. Close to, they have edges, and their crowns show. */
WG_INLINE wg_tints with_woods(const wg_ground *ground, patch here, weather sky, wg_floats moisture,
                              wg_tints colour)
{
    const onset mild = {8, 13}, wooded = {0.95f, 1.85f}, stand_edge = {1.3f, 1.42f},
                any_woods = {0, 0.15f};
    const sway tree_line = {.grain = 3, .ridge = -2}, damp = {.steepness = 0.3f},
               lee = {.mottle = 0.7f, .grain = -0.2f, .ridge = -0.2f}, crown = {.speckle = 0.3f};
    const float most_wetness = 1.65f, crown_light = 0.14f, stands_share = 0.5f;
    wg_floats below_tree_line =
        effect(mild, sky.warmth + tree_line.grain * sky.grain + tree_line.ridge * sky.ridge);
    wg_floats woods = effect(wooded, moisture + damp.steepness * here.steepness) * below_tree_line;
    wg_floats shelter =
        lee.mottle * sky.mottle + lee.grain * sky.grain + lee.ridge * sky.ridge + here.steepness;
    wg_floats stands = effect(stand_edge, wg_min(sky.wetness, wg_splat(most_wetness)) + shelter) *
                       effect(any_woods, woods);
    wg_tints crowns = lit(look_up(&ground->forest, sky.warmth, WG_TOP_WARMTH),
                          ground->closeness * (crown_light + crown.speckle * sky.speckle));
    return wg_tints_mix(colour, crowns,
                        woods + stands_share * ground->closeness * (stands - woods));
}

/* Rock shows on cold heights and on cliffs. */
WG_INLINE wg_floats rock_cover(patch here, weather sky)
{
    const onset heights = {32, 60}, cold = {28, 10}, cliffs = {0.15f, 0.6f};
    const sway level = {.ridge = 10, .steepness = 15}, slope = {.ridge = 0.15f};
    const float cliff_share = 0.6f;
    wg_floats high =
        effect(heights, here.level + level.steepness * here.steepness + level.ridge * sky.ridge);
    return wg_max(high * effect(cold, sky.warmth),
                  cliff_share * effect(cliffs, here.steepness + slope.ridge * sky.ridge));
}

/* Snow lies longest where the year is cold and on high crests, and slides off the steeps. An ice
 * sheet is too cold for any of that to matter. */
WG_INLINE wg_floats snow_cover(patch here, weather sky)
{
    const onset heights = {36, 60}, thawing = {-14, -2}, steep = {0.25f, 0.6f}, snowy = {6, -3};
    const sway melt = {.grain = 4, .speckle = 9, .ridge = -12, .steepness = 8}; /* degrees */
    const float alpine_melt = 5;
    wg_floats alpine = effect(heights, here.level) * effect(thawing, sky.warmth);
    wg_floats exposure = alpine_melt + melt.speckle * sky.speckle + melt.ridge * sky.ridge +
                         melt.steepness * effect(steep, here.steepness);
    return effect(snowy,
                  sky.warmth - WG_ICE_CHILL * sky.ice + melt.grain * sky.grain + alpine * exposure);
}

WG_INLINE wg_tints natural_land(const wg_ground *ground, patch here, weather sky)
{
    const onset strand = {1.5f, 0.7f}; /* pixels inland */
    /* Valleys and shaded slopes are moister. */
    const sway damp = {.mottle = 0.2f, .grain = 0.2f, .ridge = -0.22f, .light = -0.1f};
    const sway warmth = {.mottle = 2}, bare = {.grain = 0.1f, .ridge = 0.09f, .light = 0.72f},
               white = {.light = 0.42f};
    const float soaked = 1.35f, soaked_gain = 0.35f, beach_share = 0.8f, snow_shade = 0.03f;
    sky.warmth += warmth.mottle * sky.mottle;
    wg_floats moisture = wg_min(sky.wetness, soaked + soaked_gain * sky.wetness) *
                         (1 + damp.mottle * sky.mottle + damp.grain * sky.grain +
                          damp.ridge * sky.ridge + damp.light * here.light);
    wg_floats beach = beach_share * ground->closeness * effect(strand, here.inland);
    wg_floats snow = snow_cover(here, sky);
    wg_tints colour =
        with_woods(ground, here, sky, moisture, open_country(ground, here, sky, moisture));
    colour = wash(wash(colour, ground->sand, beach), ground->rock, rock_cover(here, sky));
    colour = wash(lit(colour, bare.grain * sky.grain), ground->snow, snow);
    return lit(colour, wg_between(bare.light * here.light + bare.ridge * sky.ridge,
                                  white.light * here.light - snow_shade, snow));
}

WG_INLINE wg_tints open_water(const wg_ground *ground, patch here, weather sky)
{
    const onset lagoon = {-11, -1}, awash = {-2.2f, 0.4f}; /* levels */
    const sway bank = {.grain = 0.3f};
    const float shallowest = -0.2f, bank_levels = 0.9f, sand_share = 0.3f, contrast = 0.2f,
                bank_light = 0.07f;
    wg_tints sea =
        look_up(&ground->heights, wg_min(here.level, wg_splat(shallowest)), WG_TOP_LEVEL);
    sea = wash(sea, ground->lagoon,
               effect(lagoon, here.level) *
                   wg_ease_between(WG_LAGOON_COOL, WG_LAGOON_WARM, sky.warmth));
    wg_floats bed = shoal(ground, here.level), banks = sky.mottle + bank.grain * sky.grain;
    sea =
        wash(sea, ground->sand, sand_share * bed * effect(awash, here.level + bank_levels * banks));
    return lit(sea, contrast * here.light + bank_light * bed * banks);
}

/* Towards its edge the pack thins, turns blue and breaks into floes. */
WG_INLINE wg_tints with_sea_ice(const wg_ground *ground, weather sky, wg_tints sea)
{
    const onset ragged = {0, 0.4f}, slush = {0.33f, 0.8f}, floes = {0.6f, 0.72f},
                thick = {0.55f, 1}, cracked = {1.15f, 0.7f}, near_zero = {0.07f, 0};
    const sway extent = {.mottle = 0.09f}, broken = {.grain = 0.16f, .speckle = 0.2f},
               crack = {.grain = 0.5f}, whiteness = {.mottle = 0.2f, .grain = 0.08f};
    const float slush_share = 0.8f, thin_floe = 0.45f, thick_floe = 0.8f, lead_share = 0.55f;
    wg_floats pack_ice = sky.ice + extent.mottle * sky.mottle * effect(ragged, sky.ice);
    wg_floats floe =
        effect(floes, pack_ice + broken.grain * sky.grain + broken.speckle * sky.speckle) *
        effect(ragged, sky.ice);
    /* Leads of open water run where the noise is zero. */
    wg_floats lead =
        effect(near_zero, wg_abs(crack.grain * sky.grain + sky.mottle)) * effect(cracked, sky.ice);
    wg_floats white = thin_floe + (thick_floe - thin_floe) * effect(thick, pack_ice) +
                      whiteness.mottle * sky.mottle + whiteness.grain * sky.grain;
    sea = wash(sea, ground->thin_ice, wg_max(slush_share * effect(slush, pack_ice), floe));
    return wash(sea, ground->floe, floe * white * (1 - lead_share * lead));
}

WG_INLINE wg_tints natural_colour(const wg_ground *ground, patch here, weather sky)
{
    const onset frozen = {5, 1}, icebound = {0.3f, 0.7f};
    const float coast_pixels = 1.2f;
    wg_tints sea = with_sea_ice(ground, sky, open_water(ground, here, sky));
    wg_tints lake = wash(lake_water(ground, here), ground->floe, effect(frozen, sky.warmth));
    wg_tints land = wg_tints_mix(natural_land(ground, here, sky), lake, cover(here.in_lake));
    /* Without a line, snow and sea ice would run together. */
    return wash(wg_tints_mix(sea, land, cover(here.inland)), ground->coast,
                line_cover(here.inland, coast_pixels) * effect(icebound, sky.ice));
}

WG_INLINE wg_tints chart_colour(const wg_ground *ground, patch here, weather sky)
{
    const onset watered = {0.5f, 1}, thawed = {0, 8}, wooded = {1, 1.9f};
    const sway damp = {.mottle = 0.4f};
    const float contrast = 0.05f, coast_units = 1.25f;
    wg_tints land, sea;
    find_sides(ground, here, &land, &sea);
    land = wg_tints_mix(look_up(&ground->barren, sky.warmth, WG_TOP_WARMTH), land,
                        effect(watered, sky.wetness) * effect(thawed, sky.warmth));
    land = wg_tints_mix(land, look_up(&ground->forest, sky.warmth, WG_TOP_WARMTH),
                        effect(wooded, sky.wetness + damp.mottle * sky.mottle));
    land = wg_tints_mix(lit(land, contrast * here.light), wg_tints_of(ground->lake_colour),
                        cover(here.in_lake));
    return with_coasts(ground, here, wg_tints_mix(sea, land, cover(here.inland)),
                       coast_units * ground->unit);
}

WG_INLINE void colour_strip(const wg_ground *ground, wg_finish finish, const wg_strip *above,
                            const wg_strip *strip, const wg_strip *below,
                            wg_colour *restrict pixels)
{
    enum { RUN = 128 / WG_LANES }; /* vectors; two short loops overlap better than a long one */
    size_t margin = above != NULL, count = strip->count - 2 * margin;
    patch patches[RUN];
    for (size_t done = 0; done < count; done += WG_LANES) {
        size_t index = done / WG_LANES % RUN;
        for (size_t i = 0; index == 0 && i < RUN && done + i * WG_LANES < count; i++)
            patches[i] = read_patch(ground, above, strip, below, done + i * WG_LANES + margin);
        patch here = patches[index];
        size_t bytes = (count - done) * sizeof *pixels;
        wg_ints packed = {0};
        if (finish == WG_FINISH_OVERLAY) {
            memcpy(&packed, pixels + done, WG_MIN(bytes, sizeof packed));
            packed = pack(overlay_colour(ground, here, unpack(packed)));
        } else if (finish == WG_FINISH_RELIEF) {
            packed = relief_pixels(ground, here);
        } else {
            weather sky = read_weather(ground, here, strip, done + margin);
            packed = pack(finish == WG_FINISH_CHART ? chart_colour(ground, here, sky)
                                                    : natural_colour(ground, here, sky));
        }
        if (bytes >= sizeof packed)
            memcpy(pixels + done, &packed, sizeof packed);
        else
            memcpy(pixels + done, &packed, bytes);
    }
}

void WG_KERNEL(wg_strip_colour)(const wg_ground *ground, const wg_strip *above,
                                const wg_strip *strip, const wg_strip *below, wg_colour *pixels)
{
    /* The commonest finish gets a loop of its own. */
    if (ground->finish == WG_FINISH_RELIEF && above)
        colour_strip(ground, WG_FINISH_RELIEF, above, strip, below, pixels);
    else
        colour_strip(ground, ground->finish, above, strip, below, pixels);
}
