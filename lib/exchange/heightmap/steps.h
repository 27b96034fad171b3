/* The steps from a band of samples to a world's layer. */
#ifndef WG_EXCHANGE_HEIGHTMAP_STEPS_H
#define WG_EXCHANGE_HEIGHTMAP_STEPS_H

#include "exchange/raster/raster.h"
#include "world/definition.h"

/* The space that a picture becomes. With neither `flat` nor `globe`, the picture decides. */
typedef struct wg_picture_space {
    wg_maybe_size size;
    bool flat, globe;
} wg_picture_space;

#define WG_GLOBE_OPTION(type)                                                                      \
    WG_OPTION("globe", FLAG, type, space.globe), NULL,                                             \
        "stretch a picture of any shape over a planet", .excludes = "flat"

typedef enum wg_voids { WG_FILL_VOIDS, WG_FLOOD_VOIDS, WG_JUDGE_VOIDS } wg_voids;

/* Gives the world a cube or a grid, with its radius, or its span and latitude, if the header has
 * them. For a cube, leaves the header in degrees. */
bool wg_place_picture(wg_context *context, const wg_source *source, wg_picture_space wanted,
                      wg_raster_header *header, wg_world *world);
/* The ground that a pixel covers, in metres; 0 if that is not known. */
wg_pair wg_pixel_metres(const wg_raster_header *header);

/* Gives a height to each sample that has none, with a warning. */
bool wg_fill_voids(wg_context *context, const wg_source *source, wg_voids voids, wg_band *heights);

/* Fills the cells of the space with heights that are above 0 where the band's are. */
bool wg_resample_heights(wg_context *context, const wg_band *heights, wg_space space, float *cells);
/* Improves those of a planet, if the band is a picture that wgen-export made of one of its size. */
bool wg_refit_heights(wg_context *context, const wg_band *heights, const wg_world *world,
                      float *cells);
/* Fills the cells with how much of each is above 0 in the band, from 0 to 255. */
bool wg_resample_land(wg_context *context, const wg_band *land, wg_space space, uint8_t *cells);

#endif
