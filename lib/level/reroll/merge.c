/* Writes a reroll into the level's tables. What stays keeps its id; new pieces take those that came
 * free, and then new ones. */
#include "base/sort.h"
#include "level/reroll/reroll.h"
#include "world/level.h"

typedef struct merger {
    const wg_reroll *job;
    wg_build *build;
    wg_context *context;
    uint32_t *ids;  /* by place among the build's pieces */
    uint32_t *rows; /* room for the rows of any table */
} merger;

static bool number_pieces(merger *self)
{
    const wg_original *was = self->job->was;
    wg_build *build = self->build;
    uint32_t last_id = 0, last_structure = 0, freed = 0;
    for (size_t i = 0; i < was->piece_count; i++)
        last_id = WG_MAX(last_id, self->ids[i] = was->former[i].id);
    for (size_t i = 0; i < was->structure_ids.count; i++)
        last_structure = WG_MAX(last_structure, was->structure_ids.items[i]);
    if (WG_MAX(last_id, last_structure) >= WG_NONE - build->placed.count)
        return wg_fail_limit(self->context, "the pieces' ids leave no room for more; lower them");
    for (size_t i = was->piece_count; i < build->placed.count; i++) {
        while (freed < was->piece_count && self->job->former[freed].fate != WG_REMOVED)
            freed++;
        self->ids[i] = freed < was->piece_count ? self->ids[freed++] : ++last_id;
    }
    size_t old = was->structure_ids.count;
    for (size_t i = 0; i < build->placed.count + build->marks.count; i++) {
        uint32_t *number = i < build->placed.count
                               ? &build->placed.items[i].structure
                               : &build->marks.items[i - build->placed.count].team;
        if (*number)
            *number = *number <= old ? was->structure_ids.items[*number - 1]
                                     : last_structure + (uint32_t)(*number - old);
    }
    return true;
}

static void rewrite_piece(const merger *self, const wg_table *table, size_t row)
{
    const wg_placed *placed = &self->build->placed.items[row];
    wg_world *world = self->build->world;
    ((wg_str *)wg_cells(table, "name", WG_STR))[row] =
        wg_intern(self->context, world, placed->piece->name);
    ((wg_str *)wg_cells(table, "group", WG_STR))[row] =
        wg_intern(self->context, world, wg_group_of(self->build, placed->piece)->name);
    if (self->job->town)
        return;
    ((wg_fix *)wg_cells(table, "x", WG_FIX))[row] = wg_fix_from_double(placed->pose.at.x);
    ((wg_fix *)wg_cells(table, "y", WG_FIX))[row] = wg_fix_from_double(placed->pose.at.y);
    ((wg_fix *)wg_cells(table, "turn", WG_FIX))[row] = wg_fix_from_double(placed->pose.turn);
    ((uint8_t *)wg_cells(table, "mirror", WG_U8))[row] = placed->pose.mirror;
}

static bool merge_pieces(const merger *self)
{
    wg_table *table = wg_table_find(self->build->world, "piece");
    size_t old = self->job->was->piece_count, count = 0;
    uint64_t *keys = WG_NEW(self->context, uint64_t, self->build->placed.count);
    for (uint32_t i = 0; keys && i < self->build->placed.count; i++) {
        wg_fate fate = i < old ? self->job->former[i].fate : WG_STAYS;
        if (fate == WG_RECAST)
            rewrite_piece(self, table, i);
        if (i >= old && !wg_append_piece(self->build, table, i, self->ids[i]))
            return false;
        if (fate != WG_REMOVED)
            keys[count] = self->ids[i], self->rows[count++] = i;
    }
    return keys && wg_sort(self->context, keys, self->rows, count) &&
           wg_table_select(self->context, table, self->rows, count);
}

static bool merge_outlines(const merger *self)
{
    const wg_original *was = self->job->was;
    wg_world *world = self->build->world;
    wg_table *table = wg_table_find(world, "outline");
    if (!table && !self->build->corners.count)
        return true;
    if (!table && !(table = wg_table_new(self->context, world, "outline", WG_OUTLINE_SCHEMA, 0)))
        return false;
    const uint32_t *piece = wg_cells(table, "piece", WG_U32);
    wg_map gone = {0};
    size_t count = 0;
    for (size_t i = 0; i < was->piece_count; i++)
        if (self->job->former[i].fate >= WG_RECAST)
            wg_map_put(self->context, &gone, self->ids[i], 0);
    for (uint32_t row = 0; row < table->rows; row++)
        if (wg_map_get(&gone, piece[row]) == WG_NONE)
            self->rows[count++] = row;
    bool going =
        !wg_failed(self->context) && wg_table_select(self->context, table, self->rows, count);
    for (uint32_t i = (uint32_t)was->piece_count; going && i < self->build->placed.count; i++)
        going = wg_append_outline(self->build, table, i, self->ids[i]);
    return going;
}

static bool merge_joints(const merger *self)
{
    const wg_reroll *job = self->job;
    wg_table *table = wg_table_find(self->build->world, "joint");
    uint32_t *numbers[] = {wg_cells(table, "socket_a", WG_U32),
                           wg_cells(table, "socket_b", WG_U32)};
    size_t count = 0;
    for (uint32_t row = 0; row < job->was->joint_count; row++) {
        const wg_former_joint *joint = &job->was->joints[row];
        bool stays = true;
        for (int end = 0; end < 2; end++) {
            wg_fate fate = job->former[joint->piece[end]].fate;
            const wg_doorway *way =
                fate == WG_RECAST
                    ? wg_nearest_doorway(&job->reopened, joint->piece[end], joint->at[end])
                    : NULL;
            numbers[end][row] = way ? way->number : numbers[end][row];
            stays &= fate != WG_REMOVED;
        }
        if (stays)
            self->rows[count++] = row;
    }
    return wg_table_select(self->context, table, self->rows, count) &&
           wg_append_joints(self->build, table, self->ids);
}

static bool merge_marks(const merger *self)
{
    const wg_original *was = self->job->was;
    wg_table *table = wg_table_find(self->build->world, "mark");
    size_t count = 0;
    for (uint32_t row = 0; row < was->mark_count; row++)
        if (!wg_mark_goes(self->job, &was->marks[row]))
            self->rows[count++] = row;
    return wg_table_select(self->context, table, self->rows, count) &&
           wg_append_marks(self->build, table);
}

static void merge_boxes(const merger *self)
{
    const wg_build *build = self->build;
    const wg_table *table = wg_table_find(build->world, "box");
    const int32_t *x = wg_cells(table, "x", WG_I32), *y = wg_cells(table, "y", WG_I32);
    wg_str *state = wg_cells(table, "state", WG_STR);
    int side = build->growth.box;
    for (size_t row = 0; x && y && state && row < table->rows; row++) {
        if (!wg_on_level(build, x[row], y[row]))
            continue;
        bool is_filled =
            build->boxes[y[row] / side * build->box_columns + x[row] / side] == WG_BOX_FILLED;
        if (is_filled != !strcmp(wg_text(build->world, state[row]), "filled"))
            state[row] = wg_intern(self->context, build->world, is_filled ? "filled" : "empty");
    }
}

/* The kit may have gained a group since the level was made. */
static bool merge_groups(const merger *self)
{
    const wg_build *build = self->build;
    wg_table *table = wg_table_find(build->world, "group");
    for (size_t i = 0; table && i < build->kit->groups.count; i++) {
        const wg_group *group = &build->kit->groups.items[i];
        const wg_str *name = wg_cells(table, "name", WG_STR);
        size_t row = 0;
        while (name && row < table->rows &&
               strcmp(wg_text(build->world, name[row]), group->name) != 0)
            row++;
        if (row == table->rows && build->group_count[i] &&
            !(wg_begins_as(self->context, table, "name:str max:u32 kind:str") &&
              wg_table_append(self->context, table, 3, group->name, group->max,
                              wg_group_kind_names[group->kind])))
            return false;
    }
    return true;
}

bool wg_merge_reroll(const wg_reroll *job)
{
    wg_build *build = job->build;
    const wg_original *was = job->was;
    const wg_table *outlines = wg_table_find(build->world, "outline");
    size_t rows =
        build->placed.count + was->joint_count + was->mark_count + (outlines ? outlines->rows : 0);
    merger self = {job, build, job->context, WG_NEW(job->context, uint32_t, build->placed.count),
                   WG_NEW(job->context, uint32_t, rows)};
    if (!self.ids || !self.rows || !wg_bind_marks(build) || !wg_record_houses(job) ||
        !number_pieces(&self))
        return false;
    uint32_t *zone = wg_layer(build->world, "zone", WG_U32);
    WG_EACH_TILE (was->area, x, y) {
        size_t cell = wg_cell(build, x, y);
        zone[cell] = build->zone[cell] ? self.ids[build->zone[cell] - 1] : 0;
    }
    merge_boxes(&self);
    return merge_pieces(&self) && merge_outlines(&self) && merge_joints(&self) &&
           merge_marks(&self) && merge_groups(&self);
}
