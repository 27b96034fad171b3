/* Puts another piece on the ground of an old one. The old doorways stay, and a straight passage
 * leads in from each: to a socket of a drawing, or through the wall of a recipe, which is made to
 * measure. The new piece keeps all the old one's zone, so rolling it again finds the same room. */
#include "base/sort.h"
#include "level/layout/form.h"
#include "level/reroll/reroll.h"

#include <stdlib.h>

enum { LEAST_COVER = 45 /* percent of the old piece's ground */, LONGEST_WAY_IN = 7 /* tiles */ };
enum { RECIPE_TRIES = 12, RECIPE_SLACK = 5 /* tiles beyond its sizes */, MOST_DOORWAYS = 16 };
enum { SHRINKAGE = 2 /* tiles: how much of its size a cavern may leave as rock */ };
enum { MOST_PLACES = 1 << 12 /* that a pose of a drawing is tried in */ };
enum { ALIKE, OTHER_RECIPE, SAME_DRAWING, UNFIT };

typedef struct recaster {
    wg_reroll *job;
    wg_build *build;
    uint32_t index;
    const wg_placed *old;
    const char *role, *demanded; /* by the plan; or empty */
    wg_doorways ways;
    const wg_piece *piece;
    const wg_shape *shape;
    wg_pose pose;
} recaster;

static bool is_own(const recaster *self, int x, int y)
{
    return wg_on_level(self->build, x, y) &&
           self->job->was->zone[wg_cell(self->build, x, y)] == self->index + 1;
}

static uint8_t drawn_at(const recaster *self, wg_spot at)
{
    const wg_stamp *stamp = &self->build->stamp;
    const wg_shape tiles = {stamp->bounds.width, stamp->bounds.height, stamp->cells.items};
    return wg_shape_at(&tiles, at.x - stamp->bounds.left, at.y - stamp->bounds.top);
}

static void put(const recaster *self, int x, int y, uint8_t glyph)
{
    if (is_own(self, x, y) && self->job->is_open[wg_cell(self->build, x, y)])
        self->build->tile[wg_cell(self->build, x, y)] = glyph;
}

static wg_spot way_in(const wg_socket *doorway, int lane, int depth)
{
    wg_spot at = wg_socket_tile(doorway, lane);
    int side = (int)doorway->facing / 90;
    return (wg_spot){at.x - wg_side_x[side] * depth, at.y - wg_side_y[side] * depth};
}

/* The drawing's socket that lies straight in from the doorway, or -1. */
static int facing_socket(const recaster *self, const wg_socket *doorway)
{
    int side = (int)doorway->facing / 90;
    for (size_t i = 0; i < self->shape->socket_count; i++) {
        wg_socket own = wg_pose_socket(&self->pose, self->shape->sockets[i]);
        wg_pair gap = {doorway->at.x - own.at.x, doorway->at.y - own.at.y};
        double depth = gap.x * wg_side_x[side] + gap.y * wg_side_y[side];
        double aside = fabs(side % 2 ? gap.x : gap.y);
        if (own.facing == doorway->facing && depth >= 0 && depth <= LONGEST_WAY_IN &&
            2 * aside <= abs(own.width - doorway->width))
            return (int)i;
    }
    return -1;
}

/* A socket of a drawing is opened as wide as the doorway that leads to it, or else capped. */
static bool open_sockets(recaster *self)
{
    wg_build *build = self->build;
    size_t first = build->ports.count;
    for (uint32_t i = 0; i < self->shape->socket_count; i++)
        if (!WG_PUSH(
                build->context, build->ports,
                (wg_port){wg_pose_socket(&self->pose, self->shape->sockets[i]), self->index, i}))
            return false;
    for (wg_doorway *way = self->ways.items; way < self->ways.items + self->ways.count; way++) {
        way->number = (uint32_t)WG_MAX(facing_socket(self, &way->socket), 0);
        if (self->shape->socket_count)
            wg_open_port(build, (uint32_t)first + way->number, way->socket.at, way->socket.width,
                         false);
    }
    wg_cap_ports(build);
    build->ports.count = first;
    build->placed.items[self->index].entrance = WG_NONE;
    return true;
}

static void dig_in(const recaster *self, const wg_socket *doorway)
{
    wg_build *build = self->build;
    const wg_passage *passage = &build->kit->passage;
    bool is_drawn = self->piece->recipe.kind == WG_NO_RECIPE;
    uint8_t floor = is_drawn ? passage->floor : self->piece->recipe.floor;
    uint8_t wall = is_drawn ? passage->wall : self->piece->recipe.wall;
    for (int depth = 0, arrived = false; depth <= LONGEST_WAY_IN && !arrived; depth++) {
        for (int lane = 0; lane < doorway->width; lane++) {
            wg_spot at = way_in(doorway, lane, depth);
            uint8_t drawn = drawn_at(self, at);
            if (!is_own(self, at.x, at.y))
                return;
            arrived |= is_drawn ? drawn != 0 : depth && build->passable[drawn];
            if (!(is_drawn && drawn) && !build->passable[drawn])
                put(self, at.x, at.y, floor);
            build->flags[wg_cell(build, at.x, at.y)] |= WG_KEPT;
        }
        for (int end = 0; end < 2 && wall && !self->job->was->is_outdoors; end++) {
            wg_spot at = way_in(doorway, end ? doorway->width : -1, depth);
            if (is_own(self, at.x, at.y) &&
                build->tile[wg_cell(build, at.x, at.y)] == build->kit->background)
                put(self, at.x, at.y, wall);
        }
    }
}

static bool is_on_rim(const recaster *self, int x, int y)
{
    for (int i = 0; i < 8; i++)
        if (!is_own(self, x + wg_heading_x[i], y + wg_heading_y[i]))
            return true;
    return false;
}

static void lay_stamp(const recaster *self)
{
    const wg_kit *kit = self->build->kit;
    bool is_outdoors = self->job->was->is_outdoors;
    bool is_clipped = self->piece->recipe.kind != WG_NO_RECIPE && !is_outdoors;
    uint8_t blank =
        is_outdoors || !self->build->passable[kit->background] ? kit->background : kit->filler;
    WG_EACH_TILE (self->old->bounds, x, y) {
        uint8_t drawn = drawn_at(self, (wg_spot){x, y});
        if (drawn && is_clipped && is_on_rim(self, x, y))
            drawn = self->piece->recipe.wall;
        put(self, x, y, drawn ? drawn : blank);
    }
}

/* Lays the stamp, and takes it up again unless it will serve. */
static bool try_stamp(recaster *self)
{
    wg_reroll *job = self->job;
    wg_build *build = self->build;
    lay_stamp(self);
    if (!open_sockets(self))
        return false;
    for (size_t i = 0; i < self->ways.count; i++)
        dig_in(self, &self->ways.items[i].socket);
    WG_EACH_TILE (self->old->bounds, x, y)
        if (is_own(self, x, y) && !job->is_open[wg_cell(build, x, y)])
            build->tile[wg_cell(build, x, y)] = job->was->tile[wg_cell(build, x, y)];
    if (wg_keeps_its_ways(job, self->index, &self->ways,
                          self->piece->recipe.wall ? self->piece->recipe.wall : build->kit->filler))
        return true;
    wg_restore_piece(job, self->index);
    return false;
}

static bool stamp_at(recaster *self, wg_pair at)
{
    self->pose.at = at;
    return wg_stamp_shape(self->build->context, self->piece, self->shape, &self->pose,
                          &self->build->stamp);
}

/* It lies on the old piece's ground, covers enough of it, and has floor under what must stay. */
static bool stamp_suits(const recaster *self)
{
    const wg_build *build = self->build;
    uint64_t covered = 0;
    WG_EACH_TILE (build->stamp.bounds, x, y) {
        uint8_t drawn = drawn_at(self, (wg_spot){x, y});
        if (drawn && (!is_own(self, x, y) ||
                      (self->job->was->is_anchor[wg_cell(build, x, y)] && !build->passable[drawn])))
            return false;
        covered += drawn != 0;
    }
    return self->piece == self->old->piece ||
           100 * covered >= LEAST_COVER * (uint64_t)self->old->area;
}

static bool try_pose(recaster *self)
{
    wg_rect own = wg_pose_bounds(&self->pose, self->shape), room = self->old->bounds;
    int columns = room.width - own.width + 1, rows = room.height - own.height + 1;
    int places = columns > 0 && rows > 0 ? columns * rows : 0;
    int first = places ? (int)wg_random_below(&self->build->random, (uint32_t)places) : 0;
    for (int i = 0; i < WG_MIN(places, MOST_PLACES) && !wg_failed(self->build->context); i++) {
        int column = (first + i) % places % columns, row = (first + i) % places / columns;
        size_t met = 0;
        self->pose.at = (wg_pair){room.left - own.left + column, room.top - own.top + row};
        while (met < self->ways.count && facing_socket(self, &self->ways.items[met].socket) >= 0)
            met++;
        if (met == self->ways.count && stamp_at(self, self->pose.at) && stamp_suits(self) &&
            try_stamp(self))
            return true;
    }
    return false;
}

static bool try_drawing(recaster *self)
{
    uint32_t poses[WG_POSES] = {0, 1, 2, 3, 4, 5, 6, 7};
    wg_random_shuffle(&self->build->random, poses, WG_POSES);
    self->shape = &self->piece->shape;
    for (size_t i = 0; i < (size_t)2 * WG_POSES; i++) { /* the pose that it had comes last */
        uint32_t pose = poses[i % WG_POSES];
        self->pose = wg_pose_turned(pose % WG_SIDES * 90, pose >= WG_SIDES);
        bool is_old = self->piece == self->old->piece && self->pose.turn == self->old->pose.turn &&
                      self->pose.mirror == self->old->pose.mirror;
        if (is_old == (i >= WG_POSES) && wg_form_takes_pose(&(wg_form){self->piece}, (int)pose) &&
            try_pose(self))
            return true;
    }
    return false;
}

/* A cavern leaves much of its bounds as rock, so indoors it is made larger, and then clipped. */
static bool try_recipe(recaster *self)
{
    wg_build *build = self->build;
    wg_rect room = self->old->bounds;
    bool swells = self->piece->recipe.kind == WG_RECIPE_CAVERN && !self->job->was->is_outdoors;
    self->pose = wg_pose_turned(0, false);
    for (int i = 0; i < RECIPE_TRIES; i++) {
        int more = swells ? (i + 2) / 4 : 0, least = self->piece->recipe.size.low;
        wg_size size = {WG_CLAMP(room.width + 2 * more, least, WG_KIT_MAX_SIDE),
                        WG_CLAMP(room.height + 2 * more, least, WG_KIT_MAX_SIDE)};
        self->shape = wg_recipe_shape(build->context, &self->piece->recipe, &(wg_measure){size},
                                      &build->random, &build->workshop);
        if (!self->shape || !stamp_at(self, (wg_pair){room.left - more, room.top - more}))
            return false;
        if (try_stamp(self))
            return true;
    }
    return false;
}

static const char *roles_of(const wg_build *build, const wg_piece *piece)
{
    const char *roles = piece->roles ? piece->roles : wg_group_of(build, piece)->roles;
    return roles ? roles : "";
}

/* The counts are those without the old piece. */
static bool keeps_limits(const recaster *self, const wg_piece *piece)
{
    const wg_build *build = self->build;
    const wg_piece *old = self->old->piece, *pieces = build->kit->pieces.items;
    const wg_group *group = wg_group_of(build, piece);
    bool is_known = old != &self->job->was->unknown;
    if (is_known && (build->piece_count[old - pieces] < old->min ||
                     (old->group != piece->group &&
                      build->group_count[old->group] < wg_group_of(build, old)->min)))
        return false;
    return (!piece->max || build->piece_count[piece - pieces] < piece->max) &&
           (!group->max || build->group_count[piece->group] < group->max);
}

static bool is_next_door(const recaster *self, const wg_piece *piece)
{
    const wg_original *was = self->job->was;
    for (size_t i = 0; piece->shape.cells && i < 2 * was->joint_count; i++)
        if (was->joints[i / 2].piece[i % 2] == self->index &&
            self->build->placed.items[was->joints[i / 2].piece[!(i % 2)]].piece == piece)
            return true;
    return false;
}

static int rank_of(const recaster *self, const wg_piece *piece)
{
    const wg_build *build = self->build;
    const wg_piece *old = self->old->piece;
    const wg_group *group = wg_group_of(build, piece), *former = wg_group_of(build, old);
    wg_rect room = self->old->bounds;
    bool is_planned = self->job->was->room, is_recipe = piece->recipe.kind != WG_NO_RECIPE;
    if (wg_is_polygon(piece) ||
        (is_recipe &&
         WG_MIN(room.width, room.height) < piece->recipe.size.low - (piece == old ? SHRINKAGE : 0)))
        return UNFIT;
    if (piece == old)
        return is_recipe ? ALIKE : SAME_DRAWING;
    if (piece->weight <= 0 || (!is_planned && group->weight <= 0) ||
        (group->only && !wg_list_has(group->only, build->palette)) ||
        (group->kind == WG_GROUP_BOSS) != (former->kind == WG_GROUP_BOSS) ||
        (!is_planned && group->kind != former->kind) ||
        (group->footing != former->footing && group->footing != WG_ON_ANY) ||
        (is_recipe && WG_MAX(room.width, room.height) > piece->recipe.size.high + RECIPE_SLACK) ||
        (self->demanded[0] && !wg_same_word(piece->name, self->demanded) &&
         !wg_same_word(group->name, self->demanded)) ||
        !keeps_limits(self, piece) || is_next_door(self, piece))
        return UNFIT;
    if (group == former || (is_planned ? wg_list_has(roles_of(build, piece), self->role)
                                       : group->through == former->through))
        return ALIKE;
    return is_recipe && group->kind != WG_GROUP_OPTIONAL ? OTHER_RECIPE : UNFIT;
}

static void find_role(recaster *self)
{
    const wg_original *was = self->job->was;
    const wg_table *rooms = wg_table_find(self->build->world, "room");
    const uint32_t *id = wg_cells(rooms, "id", WG_U32);
    const wg_str *role = wg_cells(rooms, "role", WG_STR), *group = wg_cells(rooms, "group", WG_STR);
    uint32_t room = 0;
    WG_EACH_TILE (self->old->bounds, x, y)
        if (was->room && !room && is_own(self, x, y))
            room = was->room[wg_cell(self->build, x, y)];
    for (size_t row = 0; room && id && row < rooms->rows; row++)
        if (id[row] == room) {
            self->role = role ? wg_text(rooms->world, role[row]) : "";
            self->demanded = group ? wg_text(rooms->world, group[row]) : "";
        }
}

/* By rank, and within one as in a race. A drawing that the level has already runs slower. */
static size_t line_up(recaster *self, uint64_t *keys, uint32_t *order)
{
    enum { TIME_BITS = 48, TICKS = 1 << 20, PER_USE = 20 };
    wg_build *build = self->build;
    uint64_t seed = wg_random_bits(&build->random);
    size_t count = 0;
    for (uint32_t i = 0; i < build->kit->pieces.count; i++) {
        const wg_piece *piece = &build->kit->pieces.items[i];
        int rank = rank_of(self, piece);
        if (rank == UNFIT)
            continue;
        double time = -wg_log(1 - wg_unit_from_bits(wg_mix(seed ^ piece->identity))) /
                      (piece->weight > 0 ? piece->weight : 1);
        time *= piece->shape.cells ? 1 + PER_USE * (double)build->piece_count[i] : PER_USE / 2.0;
        keys[count] = (uint64_t)rank << TIME_BITS | (uint64_t)(fmin(time, TICKS) * TICKS);
        order[count++] = i;
    }
    return wg_sort(build->context, keys, order, count) ? count : 0;
}

static bool try_pieces(recaster *self)
{
    wg_build *build = self->build;
    uint64_t *keys = WG_NEW(build->context, uint64_t, build->kit->pieces.count);
    uint32_t *order = WG_NEW(build->context, uint32_t, build->kit->pieces.count);
    size_t count = keys && order ? line_up(self, keys, order) : 0;
    bool done = false;
    for (size_t i = 0; i < count && !done && !wg_failed(build->context); i++) {
        self->piece = &build->kit->pieces.items[order[i]];
        done = self->piece->shape.cells ? try_drawing(self) : try_recipe(self);
    }
    wg_release(build->context, keys);
    wg_release(build->context, order);
    return done;
}

bool wg_recast_piece(wg_reroll *job, uint32_t piece)
{
    wg_build *build = job->build;
    recaster self = {job, build, piece, &job->was->placed[piece], "", ""};
    wg_placed *placed = &build->placed.items[piece];
    if (!wg_find_doorways(job, piece, &self.ways))
        return false;
    find_role(&self);
    build->random = wg_random_from(placed->identity);
    wg_tally_piece(job, placed->piece, -1);
    if (!wg_is_polygon(placed->piece) && self.ways.count <= MOST_DOORWAYS && try_pieces(&self)) {
        placed->piece = self.piece, placed->pose = self.pose;
        for (size_t i = 0; i < self.ways.count; i++)
            (void)WG_PUSH(job->context, job->reopened, self.ways.items[i]);
    } else {
        job->former[piece].fate = WG_REFILLED;
    }
    wg_tally_piece(job, placed->piece, 1);
    wg_release(job->context, self.ways.items);
    return !wg_failed(job->context);
}
