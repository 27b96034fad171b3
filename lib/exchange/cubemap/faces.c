#include "exchange/cubemap/faces.h"

#include "exchange/sampling.h"

wg_vec3 wg_cubemap_direction(int face, double right, double down)
{
    const wg_vec3 directions[WG_FACES] = {{1, -down, -right}, {-1, -down, right},
                                          {right, 1, down},   {right, -1, -down},
                                          {right, -down, 1},  {-right, -down, -1}};
    return wg_from_engine(directions[face]);
}

wg_pair wg_cubemap_place(wg_vec3 direction, int size)
{
    int face = 0;
    double ahead = 0;
    for (int other = 0; other < WG_FACES; other++) {
        double along = wg_vec3_dot(direction, wg_cubemap_direction(other, 0, 0));
        face = along > ahead ? other : face;
        ahead = WG_MAX(along, ahead);
    }
    /* An edge's middle is the face's middle and one step along it, so these run from 0 to 2. */
    double right = wg_vec3_dot(direction, wg_cubemap_direction(face, 1, 0)) / ahead;
    double down = wg_vec3_dot(direction, wg_cubemap_direction(face, 0, 1)) / ahead;
    return (wg_pair){face * size + WG_CLAMP(right * size / 2, 0.5, size - 0.5),
                     WG_CLAMP(down * size / 2, 0.5, size - 0.5)};
}
