/* The columns of a table of points, beyond their positions. */
#ifndef WG_EXCHANGE_POINTS_COLUMNS_H
#define WG_EXCHANGE_POINTS_COLUMNS_H

#include "base/csv.h"
#include "world/world.h"

typedef struct wg_points_job {
    wg_context *context;
    wg_csv csv;
    wg_table *nodes;
    int x, y, id, env; /* columns of the file, or -1 */
    bool round;
} wg_points_job;

/* Gives the nodes their environments, their names and every other column of the file. */
bool wg_points_keep_columns(const wg_points_job *job);

#endif
