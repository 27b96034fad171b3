#include "level/layout/lattice.h"

#include <string.h>

enum { STANCES = 24, SPARE_MARGIN = 6 /* cells, so that the window seldom moves */ };

static void list_stances(uint8_t sides[STANCES][WG_SIDES])
{
    for (unsigned code = 0, count = 0; count < STANCES; code++) {
        unsigned used = 0;
        for (int n = 0; n < WG_SIDES; n++)
            used |= 1U << (sides[count][n] = code >> 2 * n & 3);
        count += used == (1U << WG_SIDES) - 1;
    }
}

static bool is_clockwise(const uint8_t *sides, uint32_t degree)
{
    uint32_t wraps = 0;
    for (uint32_t n = 0; n < degree; n++)
        wraps += sides[(n + 1) % degree] < sides[n];
    return wraps <= 1;
}

/* A part in no loop may have its darts in any order. */
static wg_seat blank_seat(const wg_part *part, uint8_t sides[STANCES][WG_SIDES])
{
    unsigned served = 0; /* a bit for each set of sides that some pose has sockets on */
    for (int pose = 0; pose < WG_POSES; pose++) {
        unsigned has = wg_form_takes_pose(&part->form, pose) ? wg_form_sides(&part->form, pose) : 0;
        for (unsigned some = has; some; some = (some - 1) & has)
            served |= 1U << some;
    }
    wg_seat seat = {.waiting = (uint8_t)((1U << part->degree) - 1)};
    for (int stance = 0; stance < STANCES; stance++) {
        unsigned used = 0;
        for (uint32_t n = 0; n < part->degree; n++)
            used |= 1U << sides[stance][n];
        if (served >> used & 1 && (!part->in_loop || is_clockwise(sides[stance], part->degree)))
            seat.stances |= 1U << stance;
    }
    return seat;
}

bool wg_lattice_rules_open(const wg_plan_parts *parts, wg_lattice_rules *rules)
{
    uint8_t sides[STANCES][WG_SIDES];
    list_stances(sides);
    *rules = (wg_lattice_rules){0};
    rules->slot = WG_NEW(parts->context, uint8_t, 2 * (size_t)parts->link_count);
    rules->darts =
        (uint32_t(*)[WG_SIDES])WG_NEW(parts->context, uint32_t, WG_SIDES * (size_t)parts->count);
    rules->blank = WG_NEW(parts->context, wg_seat, parts->count);
    if (!rules->slot || !rules->darts || !rules->blank)
        return false;
    for (int stance = 0; stance < STANCES; stance++)
        for (int n = 0; n < WG_SIDES; n++)
            rules->with[n][sides[stance][n]] |= 1U << stance;
    for (uint32_t i = 0; i < parts->count; i++) {
        const wg_part *part = &parts->part[i];
        for (uint32_t n = 0, dart = part->dart; n < part->degree; n++, dart = parts->next[dart])
            rules->slot[dart] = (uint8_t)n, rules->darts[i][n] = dart;
        rules->blank[i] = blank_seat(part, sides);
    }
    return true;
}

bool wg_part_lattice_open(wg_part_lattice *lattice, const wg_plan_parts *parts,
                          const wg_lattice_rules *rules)
{
    enum { ORIGIN = 1 << 20 }; /* keeps every coordinate above 0 */
    wg_context *context = parts->context;
    *lattice = (wg_part_lattice){.context = context,
                                 .parts = parts,
                                 .rules = rules,
                                 .stale = true,
                                 .low = {ORIGIN, ORIGIN},
                                 .high = {ORIGIN, ORIGIN}};
    lattice->seats = WG_NEW(context, wg_seat, parts->count);
    lattice->courses = WG_NEW(context, wg_course, parts->link_count);
    lattice->side = WG_NEW(context, uint8_t, 2 * (size_t)parts->link_count);
    if (!lattice->seats || !lattice->courses || !lattice->side)
        return false;
    memcpy(lattice->seats, rules->blank, parts->count * sizeof *lattice->seats);
    for (uint32_t i = 0; i < parts->link_count; i++)
        lattice->courses[i].dart = WG_NONE;
    return true;
}

static int side_towards(wg_spot from, wg_spot to)
{
    return to.x > from.x ? 0 : to.y > from.y ? 1 : to.x < from.x ? 2 : 3;
}

static void draw_part(wg_part_lattice *lattice, uint32_t part)
{
    *wg_lattice_cell(lattice, lattice->seats[part].at) |=
        WG_CELL_TAKEN | WG_CELL_PART | (part + 1) << WG_CELL_SHIFT;
}

static void draw_link(wg_part_lattice *lattice, const wg_course *course)
{
    wg_spot at = lattice->seats[lattice->parts->tail[course->dart]].at;
    for (uint32_t i = 0; i <= course->bend_count; i++) {
        wg_spot to = i < course->bend_count
                         ? lattice->bends.items[course->first_bend + i]
                         : lattice->seats[wg_head(lattice->parts, course->dart)].at;
        for (int side = side_towards(at, to); at.x != to.x || at.y != to.y;) {
            *wg_lattice_cell(lattice, at) |= 1U << side;
            at = wg_beside(at, side);
            *wg_lattice_cell(lattice, at) |= WG_CELL_TAKEN | 1U << wg_opposite(side);
        }
    }
}

static bool window_holds(const wg_part_lattice *lattice, int margin)
{
    wg_rect window = lattice->window;
    return lattice->low.x - margin >= window.left && lattice->low.y - margin >= window.top &&
           lattice->high.x + margin < window.left + window.width &&
           lattice->high.y + margin < window.top + window.height;
}

bool wg_lattice_draw(wg_part_lattice *lattice, int margin)
{
    const wg_plan_parts *parts = lattice->parts;
    if (!lattice->stale && window_holds(lattice, margin))
        return true;
    margin += SPARE_MARGIN;
    lattice->window = (wg_rect){lattice->low.x - margin, lattice->low.y - margin,
                                lattice->high.x - lattice->low.x + 1 + 2 * margin,
                                lattice->high.y - lattice->low.y + 1 + 2 * margin};
    lattice->cells.count = (size_t)lattice->window.width * (size_t)lattice->window.height;
    if (!WG_RESERVE(lattice->context, lattice->cells, lattice->cells.count))
        return false;
    memset(lattice->cells.items, 0, lattice->cells.count * sizeof *lattice->cells.items);
    for (uint32_t i = 0; i < parts->count; i++)
        if (lattice->seats[i].placed && parts->part[i].floor == lattice->floor)
            draw_part(lattice, i);
    for (uint32_t i = 0; i < parts->link_count; i++)
        if (lattice->courses[i].dart != WG_NONE &&
            parts->part[parts->tail[2 * i]].floor == lattice->floor)
            draw_link(lattice, &lattice->courses[i]);
    lattice->stale = false;
    return true;
}

static void move_past(wg_spot *at, bool row, int after)
{
    int *line = row ? &at->y : &at->x;
    *line += *line > after;
}

void wg_lattice_stretch(wg_part_lattice *lattice, bool row, int after)
{
    for (uint32_t i = 0; i < lattice->parts->count; i++)
        move_past(&lattice->seats[i].at, row, after);
    for (size_t i = 0; i < lattice->bends.count; i++)
        move_past(&lattice->bends.items[i], row, after);
    move_past(&lattice->low, row, after);
    move_past(&lattice->high, row, after);
    lattice->stale = true;
}

/* Stairs that shared a line could be tied to each other at two distances, one on each floor. */
bool wg_may_stand(const wg_part_lattice *lattice, uint32_t part, wg_spot at)
{
    for (size_t i = 0; lattice->parts->part[part].stairs != WG_NONE && i < lattice->stairs.count;
         i++) {
        wg_spot other = lattice->seats[lattice->stairs.items[i]].at;
        if (other.x == at.x || other.y == at.y)
            return false;
    }
    return true;
}

static void take_in(wg_part_lattice *lattice, wg_spot at)
{
    lattice->low = (wg_spot){WG_MIN(lattice->low.x, at.x), WG_MIN(lattice->low.y, at.y)};
    lattice->high = (wg_spot){WG_MAX(lattice->high.x, at.x), WG_MAX(lattice->high.y, at.y)};
    lattice->stale |= !window_holds(lattice, 0);
}

bool wg_place_part(wg_part_lattice *lattice, uint32_t part, wg_spot at)
{
    lattice->seats[part].at = at, lattice->seats[part].placed = true;
    take_in(lattice, at);
    if (!lattice->stale)
        draw_part(lattice, part);
    return lattice->parts->part[part].stairs == WG_NONE ||
           WG_PUSH(lattice->context, lattice->stairs, part);
}

bool wg_lay_link(wg_part_lattice *lattice, uint32_t dart, const wg_spot *through, size_t count)
{
    wg_course *course = &lattice->courses[dart / 2];
    uint32_t head = wg_head(lattice->parts, dart);
    int heading = side_towards(lattice->seats[lattice->parts->tail[dart]].at, through[0]);
    *course = (wg_course){dart, (uint32_t)lattice->bends.count};
    lattice->side[dart] = (uint8_t)heading;
    for (size_t i = 0; i + 1 < count; i++) {
        int onward = side_towards(through[i], through[i + 1]);
        take_in(lattice, through[i]);
        if (onward != heading && !WG_PUSH(lattice->context, lattice->bends, through[i]))
            return false;
        heading = onward;
    }
    course->bend_count = (uint32_t)lattice->bends.count - course->first_bend;
    lattice->side[dart ^ 1] = (uint8_t)wg_opposite(heading);
    wg_take_side(lattice, dart, lattice->side[dart]);
    wg_take_side(lattice, dart ^ 1, lattice->side[dart ^ 1]);
    if (!lattice->seats[head].placed && !wg_place_part(lattice, head, through[count - 1]))
        return false;
    if (!lattice->stale)
        draw_link(lattice, course);
    return true;
}
