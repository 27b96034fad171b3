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
    return (wg_tints){colour.red * (1 + light), colour.green * (1 + 0.9f * light),
                      colour.blue * (1 + 0.74f * light)};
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
    const float far = 1000;
    wg_floats value = wg_load(row + at),
              no_edge = wg_select(value > 0, wg_splat(far), wg_splat(-far));
    if (!above)
        return (field){value, .from_zero = no_edge};
    wg_floats left = wg_load(row + at - 1), right = wg_load(row + at + 1);
    wg_floats up = wg_load(above + at), down = wg_load(below + at);
    field here = {value, 0.5f * (right - left), 0.5f * (down - up)};
    wg_floats rise = wg_sqrt(here.right * here.right + here.down * here.down + 1e-12f);
    wg_floats least = wg_min(wg_min(left, right), wg_min(up, down));
    wg_floats most = wg_max(wg_max(left, right), wg_max(up, down));
    wg_ints near = (value + reach * (least - value) < 0) & (value + reach * (most - value) > 0);
    here.from_zero = wg_select(near, value / rise, no_edge);
    return here;
}

WG_INLINE patch read_patch(const wg_ground *ground, const wg_strip *above, const wg_strip *strip,
                           const wg_strip *below, size_t at)
{
    float reach = ground->finish == WG_FINISH_CHART ? 0.7f + 0.85f * ground->unit : 1.4f;
    field level = read_field(above ? above->level : NULL, strip->level, above ? below->level : NULL,
                             at, reach);
    patch here = {level.value, level.from_zero, wg_splat(-1000)};
    if (ground->lake) {
        here.depth = wg_ease_between(WG_SHALLOW_LAKE, WG_DEEP_LAKE, wg_load(strip->lake + at));
        here.in_lake = read_field(above ? above->lake : NULL, strip->lake,
                                  above ? below->lake : NULL, at, reach)
                           .from_zero;
    }
    /* A true slope is twice the level times its rise. Growing more slowly than that shows the
     * lowlands' shapes without blackening the mountains. */
    wg_floats gain =
        ground->relief * wg_sqrt(wg_abs(level.value)) * wg_ease_between(0, 7, wg_abs(level.value));
    wg_floats right = level.right * gain, down = level.down * gain;
    if (ground->broad && above) {
        field broad = read_field(above->broad, strip->broad, below->broad, at, reach);
        gain = ground->broad_relief * wg_sqrt(wg_abs(broad.value)) *
               wg_ease_between(0, 12, level.value);
        right = 0.85f * right + broad.right * gain;
        down = 0.85f * down + broad.down * gain;
    }
    wg_floats upright = 1 / wg_sqrt(1 + right * right + down * down);
    here.light = (0.62f * right + 0.72f * down) * upright - 0.3f * (1 - upright);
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
    wg_floats lake = line_cover(here.in_lake, 0.8f * width) * cover(here.inland);
    return wash(colour, ground->coast, wg_max(line_cover(here.inland, width), lake));
}

WG_INLINE wg_tints lake_water(const wg_ground *ground, patch here)
{
    return lit(wg_tints_of(ground->lake_colour), 0.15f - 0.4f * here.depth);
}

WG_INLINE wg_tints relief_colour(const wg_ground *ground, patch here)
{
    wg_tints land, sea;
    find_sides(ground, here, &land, &sea);
    land =
        wg_tints_mix(lit(land, 0.58f * here.light), lake_water(ground, here), cover(here.in_lake));
    return with_coasts(ground, here,
                       wg_tints_mix(lit(sea, 0.26f * here.light), land, cover(here.inland)), 0.9f);
}

WG_INLINE wg_tints overlay_colour(const wg_ground *ground, patch here, wg_tints colour)
{
    return with_coasts(ground, here, lit(colour, 0.25f * here.light * cover(here.inland)), 1);
}

/* How much of the sea bed shows through the water, which it does only from close to. */
WG_INLINE wg_floats shoal(const wg_ground *ground, wg_floats level)
{
    return ground->closeness * wg_ease_between(-9, 0, level);
}

/* The climate at some pixels, and noises, each finer than the last, that break up its bands. */
typedef struct weather {
    wg_floats warmth, wetness, ice, mottle, grain, speckle;
    wg_floats ridge; /* from -1 in a gorge to 1 on a crest */
} weather;

WG_INLINE weather read_weather(const wg_ground *ground, patch shape, const wg_strip *strip,
                               size_t at)
{
    wg_taps taps = wg_strip_taps(strip, at);
    int stride = ground->lattice.stride;
    weather here = {wg_read_linear(ground->warmth, stride, taps),
                    wg_read_linear(ground->wetness, stride, taps),
                    wg_read_linear(ground->ice, stride, taps)};
    if (!wg_any((shape.inland > -0.5f) | (here.ice > 0) | (shoal(ground, shape.level) > 0)))
        return here;
    if (ground->ridge) {
        wg_floats ridge = wg_read_linear(ground->ridge, stride, taps) * ground->texel_relief *
                          wg_sqrt(wg_abs(shape.level)) * wg_ease_between(3, 25, shape.level);
        here.ridge = ridge / wg_sqrt(0.3f + ridge * ridge);
    }
    wg_points place =
        wg_points_scale(wg_points_load(strip->x + at, strip->y + at, strip->z + at, WG_LANES),
                        ground->mottle.frequency);
    float strength = 1;
    for (int octave = 0; octave < ground->mottle.octaves; octave++) {
        wg_floats noise = wg_noise_lanes(ground->mottle.seed + (uint32_t)octave, place);
        here.speckle = noise;
        here.mottle += strength * noise;
        if (octave >= 3)
            here.grain += 0.6f * noise;
        place = wg_next_octave(place);
        strength *= ground->mottle.gain;
    }
    return here;
}

/* Bare soil, with seas of sand where it is hot, dry and level, and grass where it rains. */
WG_INLINE wg_tints open_country(const wg_ground *ground, patch here, weather sky,
                                wg_floats moisture)
{
    wg_floats level = 1 - wg_ease_between(0, 0.08f, here.steepness + 0.05f * sky.mottle);
    wg_floats dunes = level * wg_ease_between(0.75f, 0.3f, moisture) *
                      wg_ease_between(10, 24, sky.warmth) *
                      wg_ease_between(0.5f, -0.35f, sky.mottle);
    wg_tints soil =
        look_up(&ground->barren, sky.warmth + 9 * sky.mottle + 4 * sky.grain, WG_TOP_WARMTH);
    return wg_tints_mix(wash(soil, ground->sand, dunes),
                        look_up(&ground->grass, sky.warmth, WG_TOP_WARMTH),
                        wg_ease_between(0.5f, 1.1f, moisture));
}

/* From far off woods thin out evenly. Close to, they have edges, and their crowns show. */
WG_INLINE wg_tints with_woods(const wg_ground *ground, patch here, weather sky, wg_floats moisture,
                              wg_tints colour)
{
    wg_floats below_tree_line = wg_ease_between(8, 13, sky.warmth + 3 * sky.grain - 2 * sky.ridge);
    wg_floats woods =
        wg_ease_between(0.95f, 1.85f, moisture + 0.3f * here.steepness) * below_tree_line;
    wg_floats shelter = 0.7f * sky.mottle - 0.2f * sky.grain - 0.2f * sky.ridge + here.steepness;
    wg_floats stands =
        wg_ease_between(1.3f, 1.42f, wg_min(sky.wetness, wg_splat(1.65f)) + shelter) *
        wg_ease_between(0, 0.15f, woods);
    wg_tints crowns = lit(look_up(&ground->forest, sky.warmth, WG_TOP_WARMTH),
                          ground->closeness * (0.14f + 0.3f * sky.speckle));
    return wg_tints_mix(colour, crowns, woods + 0.5f * ground->closeness * (stands - woods));
}

/* Rock shows on cold heights and on cliffs. */
WG_INLINE wg_floats rock_cover(patch here, weather sky)
{
    wg_floats high = wg_ease_between(32, 60, here.level + 15 * here.steepness + 10 * sky.ridge);
    return wg_max(high * wg_ease_between(28, 10, sky.warmth),
                  0.6f * wg_ease_between(0.15f, 0.6f, here.steepness + 0.15f * sky.ridge));
}

/* Snow lies longest where the year is cold and on high crests, and slides off the steeps. An ice
 * sheet is too cold for any of that to matter. */
WG_INLINE wg_floats snow_cover(patch here, weather sky)
{
    wg_floats alpine = wg_ease_between(36, 60, here.level) * wg_ease_between(-14, -2, sky.warmth);
    wg_floats exposure =
        5 + 9 * sky.speckle - 12 * sky.ridge + 8 * wg_ease_between(0.25f, 0.6f, here.steepness);
    return wg_ease_between(6, -3,
                           sky.warmth - WG_ICE_CHILL * sky.ice + 4 * sky.grain + alpine * exposure);
}

WG_INLINE wg_tints natural_land(const wg_ground *ground, patch here, weather sky)
{
    sky.warmth += 2 * sky.mottle;
    /* Valleys and shaded slopes are moister. */
    wg_floats moisture =
        wg_min(sky.wetness, 1.35f + 0.35f * sky.wetness) *
        (1 + 0.2f * sky.mottle + 0.2f * sky.grain - 0.22f * sky.ridge - 0.1f * here.light);
    wg_floats beach = 0.8f * ground->closeness * wg_ease_between(1.5f, 0.7f, here.inland);
    wg_floats snow = snow_cover(here, sky);
    wg_tints colour =
        with_woods(ground, here, sky, moisture, open_country(ground, here, sky, moisture));
    colour = wash(wash(colour, ground->sand, beach), ground->rock, rock_cover(here, sky));
    colour = wash(lit(colour, 0.1f * sky.grain), ground->snow, snow);
    return lit(colour, wg_between(0.72f * here.light + 0.09f * sky.ridge,
                                  0.42f * here.light - 0.03f, snow));
}

WG_INLINE wg_tints natural_sea(const wg_ground *ground, patch here, weather sky)
{
    wg_tints sea = look_up(&ground->heights, wg_min(here.level, wg_splat(-0.2f)), WG_TOP_LEVEL);
    sea = wash(sea, ground->lagoon,
               wg_ease_between(-11, -1, here.level) *
                   wg_ease_between(WG_LAGOON_COOL, WG_LAGOON_WARM, sky.warmth));
    wg_floats bed = shoal(ground, here.level), banks = sky.mottle + 0.3f * sky.grain;
    sea = wash(sea, ground->sand,
               0.3f * bed * wg_ease_between(-2.2f, 0.4f, here.level + 0.9f * banks));
    sea = lit(sea, 0.2f * here.light + 0.07f * bed * banks);
    wg_floats pack_ice =
        sky.ice + (0.17f * sky.mottle + 0.09f * sky.grain) * wg_ease_between(0, 0.4f, sky.ice);
    sea = wash(sea, ground->thin_ice,
               0.25f * wg_ease_between(0.2f, 0.6f, pack_ice) +
                   0.75f * wg_ease_between(0.56f, 0.59f, pack_ice));
    /* Leads of open water run where the noise is zero. */
    wg_floats lead = wg_ease_between(0.04f, 0, wg_abs(0.4f * sky.grain + sky.mottle)) *
                     wg_ease_between(1.1f, 0.6f, sky.ice);
    return wash(sea, ground->floe,
                wg_ease_between(0.5f, 0.72f, pack_ice) *
                    (0.84f - 0.4f * lead + 0.1f * sky.mottle + 0.05f * sky.grain));
}

WG_INLINE wg_tints natural_colour(const wg_ground *ground, patch here, weather sky)
{
    wg_tints sea = natural_sea(ground, here, sky);
    wg_tints lake = wash(lake_water(ground, here), ground->floe, wg_ease_between(5, 1, sky.warmth));
    wg_tints land = wg_tints_mix(natural_land(ground, here, sky), lake, cover(here.in_lake));
    /* Without a line, snow and sea ice would run together. */
    return wash(wg_tints_mix(sea, land, cover(here.inland)), ground->coast,
                line_cover(here.inland, 1.2f) * wg_ease_between(0.3f, 0.7f, sky.ice));
}

WG_INLINE wg_tints chart_colour(const wg_ground *ground, patch here, weather sky)
{
    wg_tints land, sea;
    find_sides(ground, here, &land, &sea);
    land = wg_tints_mix(look_up(&ground->barren, sky.warmth, WG_TOP_WARMTH), land,
                        wg_ease_between(0.5f, 1, sky.wetness) * wg_ease_between(0, 8, sky.warmth));
    land = wg_tints_mix(land, look_up(&ground->forest, sky.warmth, WG_TOP_WARMTH),
                        wg_ease_between(1, 1.9f, sky.wetness + 0.4f * sky.mottle));
    land = wg_tints_mix(lit(land, 0.05f * here.light), wg_tints_of(ground->lake_colour),
                        cover(here.in_lake));
    return with_coasts(ground, here, wg_tints_mix(sea, land, cover(here.inland)),
                       1.25f * ground->unit);
}

WG_INLINE void colour_strip(const wg_ground *ground, wg_finish finish, const wg_strip *above,
                            const wg_strip *strip, const wg_strip *below,
                            wg_colour *restrict pixels)
{
    size_t margin = above != NULL, count = strip->count - 2 * margin;
    for (size_t done = 0; done < count; done += WG_LANES) {
        patch here = read_patch(ground, above, strip, below, done + margin);
        size_t bytes = (count - done) * sizeof *pixels;
        wg_ints packed = {0};
        if (finish == WG_FINISH_OVERLAY) {
            memcpy(&packed, pixels + done, WG_MIN(bytes, sizeof packed));
            packed = pack(overlay_colour(ground, here, unpack(packed)));
        } else if (finish == WG_FINISH_RELIEF) {
            packed = pack(relief_colour(ground, here));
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
