/* The constants of the climate model. None says anything of a particular map. */
#ifndef WG_PLANET_CLIMATE_PHYSICS_H
#define WG_PLANET_CLIMATE_PHYSICS_H

typedef struct wg_physics {
    /* Temperature at sea level. Sunshine is counted in hundreds of watts a square metre, from its
     * mean. */
    float mean_heat;      /* degrees, under the mean sunshine */
    float sun_heat;       /* degrees for each unit of the year's sunshine */
    float polar_summer;   /* share more that summer gives for each unit that the year lacks */
    float open_sea_chill; /* degrees, where no land turns the sea from circling a pole */
    float land_summer;    /* degrees for each unit of the season's extra sunshine */
    float land_winter;    /* degrees for each unit that it lacks */
    float sea_season;     /* the same for the sea */
    float snow_chill;     /* degrees lost to snow's glare, for each degree of frost */
    float dry_heat;       /* degrees gained by sunny land that has no water to evaporate */
    float lapse;          /* degrees a kilometre */
    float air_reach;      /* megametres that air goes, for each metre a second, to match the land */
    float air_mixing;     /* square megametres */

    /* Pressure, in hectopascals, and wind. Latitudes and widths are degrees. */
    float belt_swing;       /* how far the belts follow the sun over the sea */
    float land_swing;       /* and how much further over land */
    float high_latitude;    /* of the subtropical highs */
    float monsoon;          /* pressure lost for each unit of sunshine on land */
    float monsoon_reach;    /* megametres over which it spreads */
    float monsoon_latitude; /* beyond which it fades */
    float plateau_heat;     /* share more for each kilometre of height */
    float friction;         /* as the sine of the latitude where it equals the Coriolis force */
    float jet;              /* metres a second that the westerlies aloft add */

    /* The sea. */
    float sea_memory;  /* megametres that water keeps its heat, for each metre a second */
    float overturning; /* metres a second at which deep sinking draws water poleward */
    float upwelling;   /* degrees lost where the wind drives water off a coast */

    /* Vapour and rain. */
    float rainfall;      /* millimetres a month from saturated air at 15 degrees, with no lift */
    float vapour_growth; /* share more that air holds for each degree */
    float thinning;      /* share of the cold of height that wrings vapour out */
    float evaporation;   /* how fast the sea fills the air, beside the rate of rain */
    float vapour_reach;  /* megametres that vapour goes, for each metre a second, before it falls */
    float vapour_mixing; /* square megametres */
    float recycling;     /* share of the rain on land that returns to the air */
    float forest_recycling; /* share more near the equator, where forests give back the most */
    float lingering;        /* share of the equinox's rain that lasts into each solstice */

    /* What lifts air, as the logarithm of the rain that it multiplies. */
    float tropical_lift;    /* under the tropical rain belt */
    float tropical_width;   /* of that belt */
    float sinking;          /* under the subtropical highs */
    float sinking_latitude; /* of the driest air */
    float summer_sinking;   /* share more of it for each unit of the season's sunshine */
    float sinking_width;    /* of that belt */
    float storm_lift;       /* along the storm tracks */
    float storm_latitude;   /* from which storms prevail */
    float inland_sinking;   /* in middle latitudes far from the sea, where storms have died */
    float east_coast_lift;  /* on a continent's subtropical east side, and against it on the west */
    float island_lift;      /* the share of the sinking that sea breezes undo over a small land */
    float plateau_lift;  /* in summer on the equator's side of high ground, and against it behind */
    float poleward_lift; /* for each metre a second that the monsoon blows poleward */
    float summer_lift;   /* for each unit of the season's sunshine on land */
    float warm_sea_lift; /* for each degree that the sea nearby is warmer than its latitude */
    float slope_lift;    /* for each kilometre a megametre of slope and metre a second of wind */
    float ridge_lift;    /* for each kilometre above the land just upwind */
    float height_lift;   /* for each kilometre above the land around */
} wg_physics;

extern const wg_physics wg_earth_physics;

#endif
