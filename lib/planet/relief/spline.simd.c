#include "planet/relief/spline.h"

#include "base/lanes.h"

enum { GROUP = 4 };

WG_INLINE wg_four blend(const float *line, const wg_knot *knot)
{
    const float *from = line + knot->first * WG_MOST_FIELDS;
    return knot->weight[0] * wg_load_four(from) +
           knot->weight[1] * wg_load_four(from + WG_MOST_FIELDS) +
           knot->weight[2] * wg_load_four(from + 2 * WG_MOST_FIELDS) +
           knot->weight[3] * wg_load_four(from + 3 * WG_MOST_FIELDS);
}

void WG_KERNEL(wg_stretch_fields)(const float *line, int fields, const wg_knot *knots, size_t size,
                                  size_t stride, float *restrict result)
{
    for (int field = 0; field < fields; field += GROUP)
        for (size_t i = 0; i < size; i += GROUP) {
            const float *from = line + field;
            const wg_four columns[GROUP] = {blend(from, knots + i), blend(from, knots + i + 1),
                                            blend(from, knots + i + 2), blend(from, knots + i + 3)};
            wg_store_turned(result + (size_t)field * stride + i, stride, columns);
        }
}
