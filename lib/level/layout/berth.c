#include "level/layout/berth.h"

#include <stdlib.h>

enum {
    LEAST_FLANK = 3,  /* tiles from a lane to a corner */
    FLOOR_SHARE = 50, /* percent of a berth that is likely to be floor */
    SKEWED = 75,      /* percent of the berths that a cave could have */
    MOST_SKEW = 6,    /* a lane lies within one part in this many of the middle */
    LEAST_SHARE = 60, /* percent of the greatest size: no smaller piece makes the berths smaller */
    NARROWING = 2,    /* tiles: the steps in which a berth is less high than wide */
    NO_SIZE = 4 * WG_KIT_MAX_SIDE
};

static const wg_piece any_piece = {.mirror = true};

/* A lane can be in the middle only of a side that is odd or even as it is. */
static int centring(int side, int corridor_width)
{
    return side + (side + corridor_width) % 2;
}

/* The side of the least square, with its lanes in the middle, that holds the imprint by those of
 * its doors. */
static int square_round(const wg_imprint *print, unsigned doors, int corridor_width)
{
    int side = WG_MAX(print->size[0], print->size[1]);
    for (int door = 0; door < WG_SIDES; door++) {
        if (!(doors >> door & 1))
            continue;
        int lane = print->lane[door], rest = print->size[1 - door % 2] - lane - corridor_width;
        if (doors >> wg_opposite(door) & 1 && print->lane[wg_opposite(door)] != lane)
            return NO_SIZE;
        side = WG_MAX(side, 2 * WG_MAX(lane, rest) + corridor_width);
    }
    return centring(side, corridor_width);
}

static unsigned sides_as_drawn(int pose, unsigned sides)
{
    unsigned drawn = 0;
    for (int side = 0; side < WG_SIDES; side++)
        drawn |= (sides >> side & 1) << wg_side_as_drawn(pose, side);
    return drawn;
}

static wg_berth_sizes sizes_of_drawing(const wg_form *form, int doors, int corridor_width)
{
    unsigned has = wg_form_sides(form, 0);
    int square[1 << WG_SIDES], easiest = NO_SIZE, hardest = 0;
    wg_imprint print = {0};
    wg_size_imprint(form, has, corridor_width, &print);
    for (unsigned sides = 0; sides < WG_COUNT(square); sides++)
        square[sides] = sides & ~has || __builtin_popcount(sides) != doors
                            ? NO_SIZE
                            : square_round(&print, sides, corridor_width);
    for (unsigned sides = 0; sides < WG_COUNT(square); sides++) {
        if (__builtin_popcount(sides) != doors)
            continue;
        int least = NO_SIZE;
        for (int pose = 0; pose < WG_POSES; pose++)
            if (wg_form_takes_pose(form, pose))
                least = WG_MIN(least, square[sides_as_drawn(pose, sides)]);
        easiest = WG_MIN(easiest, least), hardest = WG_MAX(hardest, least);
    }
    return (wg_berth_sizes){
        .least = hardest % NO_SIZE, .greatest = easiest % NO_SIZE, .choice = hardest < NO_SIZE};
}

/* Its floor may lie on its edge, so it needs a tile of wall all round. */
static int moat_of(const wg_recipe *recipe)
{
    return recipe->kind == WG_RECIPE_RUIN;
}

wg_berth_sizes wg_berth_sizes_of(const wg_form *form, int doors, int corridor_width)
{
    const wg_recipe *recipe = &form->piece->recipe;
    if (recipe->kind == WG_NO_RECIPE)
        return sizes_of_drawing(form, doors, corridor_width);
    int least = centring(recipe->size.low + 2 * moat_of(recipe), corridor_width);
    return (wg_berth_sizes){.least = least,
                            .greatest = recipe->size.high + 2 * moat_of(recipe),
                            .least_cave = recipe->kind == WG_RECIPE_CAVERN ? least : 0,
                            .choice = 2};
}

static int least_given(int a, int b)
{
    return a && b ? WG_MIN(a, b) : a + b;
}

void wg_berth_sizes_add(wg_berth_sizes *all, wg_berth_sizes more)
{
    if (all->least && more.least)
        all->second = least_given(all->second, WG_MAX(all->least, more.least));
    all->least = least_given(all->least, more.least);
    all->least_cave = least_given(all->least_cave, more.least_cave);
    all->greatest = WG_MAX(all->greatest, more.greatest);
    all->choice += more.choice;
}

/* Most are near the least, as most drawings are; less so for caves, which are made to any size. */
static int draw_berth_side(wg_random *random, int least, int greatest, bool for_caves)
{
    double unit = wg_random_unit(random), other = wg_random_unit(random);
    unit = for_caves ? fmin(unit, other) : unit * other;
    return least + 2 * (int)(unit * ((greatest - least) / 2 + 1));
}

bool wg_berth_open(wg_context *context, wg_berth_sizes sizes, const wg_passage *passage,
                   wg_part *part)
{
    int corridor_width = passage->width;
    bool suits_caves = sizes.least_cave && passage->style == WG_WORN;
    wg_random random = wg_random_from(wg_seed_name(part->seed, "berth"));
    int least = WG_MAX(WG_MAX(sizes.least, sizes.second), corridor_width + 2 * LEAST_FLANK);
    least = centring(WG_MAX(least, sizes.greatest * LEAST_SHARE / 100), corridor_width);
    int width = draw_berth_side(&random, least, WG_MAX(sizes.greatest, least), suits_caves);
    int narrowing = NARROWING * wg_random_between(&random, -1, 2);
    int height = WG_CLAMP(width - narrowing, least, width);
    bool is_skewed = wg_random_chance(&random, SKEWED) && suits_caves && height >= sizes.least_cave;
    wg_socket *sockets = WG_NEW(context, wg_socket, WG_SIDES);
    uint8_t *blank = WG_NEW(context, uint8_t, (size_t)width * (size_t)height);
    if (!sockets || !blank)
        return false;
    part->is_berthed = true, part->least_berth = least;
    part->form =
        (wg_form){.piece = &any_piece,
                  .shape = {width, height, blank, .sockets = sockets, .socket_count = WG_SIDES},
                  .walled = true,
                  .floor_tiles = width * height * FLOOR_SHARE / 100,
                  .stairs = {width / 2, height / 2}};
    for (int side = 0; side < WG_SIDES; side++) {
        int span = side % 2 ? width : height, lane = (span - corridor_width) / 2;
        int skew = is_skewed ? WG_MIN(span / MOST_SKEW, lane - LEAST_FLANK) : 0;
        int edge = side == 0 ? width - 1 : side == 1 ? height - 1 : 0;
        lane += wg_random_between(&random, -skew, skew);
        sockets[side] = (wg_socket){.width = corridor_width, .type = WG_KIT_MAX_TYPES};
        wg_socket_place(&sockets[side], side % 2 ? lane : edge, side % 2 ? edge : lane, side);
        part->form.socket[side] = side;
    }
    return true;
}

wg_berth wg_berth_of(const wg_plan_parts *parts, const wg_imprints *prints, uint32_t index)
{
    const wg_part *part = &parts->part[index];
    return (wg_berth){.print = prints->items[index],
                      .used = wg_sides_in_use(parts, prints, index),
                      .front =
                          part->entrance == WG_NONE ? WG_NO_SOCKET : prints->side[part->entrance],
                      .corridor_width = prints->corridor_width,
                      .least = part->least_berth,
                      .has_stairs = part->stairs != WG_NONE,
                      .seed = wg_seed_name(part->seed, "pose")};
}

static bool has_door(const wg_berth *berth, int side)
{
    return berth->used >> side & 1;
}

/* Along an axis on which no lane fixes it, a piece draws up to its door, unless it must stay
 * under stairs. */
static int free_offset(const wg_berth *berth, int axis, int spare)
{
    bool ahead = has_door(berth, axis), behind = has_door(berth, wg_opposite(axis));
    int offset = ahead == behind || berth->has_stairs ? spare / 2 : ahead ? spare : 0;
    return WG_MAX(WG_MIN(offset, spare + berth->print.leeway[axis]),
                  -berth->print.leeway[wg_opposite(axis)]);
}

/* The corridor that is added, and a quarter of what the piece falls short of the berth by. A piece
 * that is smaller than any berth is excused most of the difference, or it would never be used. */
static int slack_of(const wg_berth *berth, const int offset[2], const int size[2])
{
    const int *whole = berth->print.size, longer = WG_MAX(size[0], size[1]);
    int doors = __builtin_popcount(berth->used), excused = WG_MAX(berth->least - longer, 0);
    int slack = WG_MAX(WG_MAX(whole[0], whole[1]) - longer - excused, 0) / 4;
    slack -= doors > 1 ? doors * excused / 3 : 0;
    for (int axis = 0; axis < 2; axis++)
        slack += has_door(berth, axis) * (whole[axis] - size[axis] - offset[axis]) +
                 has_door(berth, wg_opposite(axis)) * offset[axis];
    return WG_MAX(slack, 0);
}

/* Moves a sized imprint into the berth. */
static int moor(const wg_berth *berth, wg_imprint *print)
{
    int offset[2];
    for (int axis = 0; axis < 2; axis++) {
        int spare = berth->print.size[axis] - print->size[axis];
        bool is_fixed = false;
        offset[axis] = free_offset(berth, axis, spare);
        for (int side = 1 - axis; side < WG_SIDES; side += 2) {
            int lined_up = berth->print.lane[side] - print->lane[side];
            if (!has_door(berth, side))
                continue;
            if (is_fixed && lined_up != offset[axis])
                return -1;
            offset[axis] = lined_up, is_fixed = true;
        }
        if (offset[axis] < -berth->print.leeway[wg_opposite(axis)] ||
            offset[axis] > spare + berth->print.leeway[axis])
            return -1;
        print->at[axis] += offset[axis];
    }
    return slack_of(berth, offset, print->size);
}

int wg_berth_fit(const wg_berth *berth, const wg_form *form, wg_imprint *print)
{
    enum { BACKWARDS = 4 /* tiles of slack that it is worth to be entered from the front */ };
    const int *leeway = berth->print.leeway, own[] = {form->shape.width, form->shape.height};
    const int whole[] = {berth->print.size[0] + leeway[0] + leeway[2],
                         berth->print.size[1] + leeway[1] + leeway[3]};
    int slack = -1;
    uint64_t least = UINT64_MAX;
    for (int pose = 0; pose < (form->piece->shape.cells ? WG_POSES : 1); pose++) {
        if (own[pose % 2] > whole[0] || own[1 - pose % 2] > whole[1] ||
            berth->used & ~wg_form_sides(form, pose) ||
            (form->piece->shape.cells && !wg_form_takes_pose(form, pose)))
            continue;
        wg_imprint posed = berth->print;
        posed.pose = pose;
        wg_size_imprint(form, berth->used, berth->corridor_width, &posed);
        int left = moor(berth, &posed);
        bool is_backwards =
            berth->front != WG_NO_SOCKET && wg_side_as_drawn(pose, berth->front) != WG_FRONT;
        uint64_t key = (uint64_t)(left + is_backwards * BACKWARDS) << 32 |
                       wg_seed_item(berth->seed, (uint64_t)pose) >> 32;
        if (left >= 0 && key < least)
            least = key, slack = left, *print = posed;
    }
    return slack;
}

bool wg_berth_take(wg_context *context, const wg_kit *kit, wg_travel travel, const wg_berth *berth,
                   wg_form *form, wg_imprint *print)
{
    if (wg_berth_fit(berth, form, print) < 0)
        return false;
    if (!berth->has_stairs)
        return true;
    const wg_imprint *whole = &berth->print;
    wg_pose pose = wg_numbered_pose(print->pose);
    wg_pair across = wg_pose_point(&pose, (wg_pair){1, 0}),
            down = wg_pose_point(&pose, (wg_pair){0, 1});
    print->stairs = (wg_spot){whole->at[0] + whole->stairs.x - print->at[0],
                              whole->at[1] + whole->stairs.y - print->at[1]};
    wg_pair at = {print->stairs.x - print->origin.x + 0.5, print->stairs.y - print->origin.y + 0.5};
    form->stairs = (wg_spot){(int)floor(at.x * across.x + at.y * across.y),
                             (int)floor(at.x * down.x + at.y * down.y)};
    return wg_form_bears_stairs(context, kit, travel, form);
}

int wg_berth_measure(const wg_berth *berth, const wg_recipe *recipe, wg_measure *measure)
{
    int size[2], offset[2], moat = moat_of(recipe),
                            excess = berth->corridor_width - recipe->socket_width;
    for (int axis = 0; axis < 2; axis++) {
        int whole = berth->print.size[axis];
        size[axis] = WG_MIN(whole - 2 * moat, recipe->size.high);
        size[axis] -= (whole - size[axis]) % 2 && size[axis] > recipe->size.low;
        offset[axis] = (whole - size[axis]) / 2;
        if (size[axis] < recipe->size.low)
            return -1;
    }
    *measure = (wg_measure){.size = {size[0], size[1]}};
    for (int side = 0; side < WG_SIDES; side++) {
        if (!has_door(berth, side))
            continue;
        int lane = berth->print.lane[side] - offset[1 - side % 2] + (excess + (excess > 0)) / 2;
        int rest = size[1 - side % 2] - lane - recipe->socket_width;
        if (WG_MIN(lane, rest) < (abs(lane - rest) > 1 ? LEAST_FLANK : LEAST_FLANK - 1))
            return -1;
        measure->lane[side] = lane;
    }
    return slack_of(berth, offset, size);
}
