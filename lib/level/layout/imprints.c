#include "level/layout/imprints.h"

enum { MISFIT_GAP = 2 /* tiles between sockets whose types do not fit */ };

/* Any pose with sockets on the sides in use; for choice one that is entered from its front. */
static int draw_pose(wg_part_lattice *lattice, uint32_t index, unsigned used)
{
    const wg_part *part = &lattice->parts->part[index];
    uint32_t equals = 0;
    int drawn = 0;
    bool found_front = false;
    for (int pose = 0; pose < WG_POSES; pose++) {
        if (!wg_form_takes_pose(&part->form, pose) || used & ~wg_form_sides(&part->form, pose))
            continue;
        bool front = part->entrance != WG_NONE &&
                     wg_side_as_drawn(pose, lattice->side[part->entrance]) == WG_FRONT;
        if (front < found_front)
            continue;
        equals = front > found_front ? 1 : equals + 1;
        found_front = front;
        if (!wg_random_below(&lattice->random, equals))
            drawn = pose;
    }
    return drawn;
}

void wg_size_imprint(const wg_form *form, unsigned used, int corridor_width, wg_imprint *print)
{
    wg_pose pose = wg_numbered_pose(print->pose);
    wg_rect bounds = wg_pose_bounds(&pose, &form->shape);
    int moat = !form->walled, face[WG_SIDES] = {0};
    int low[2] = {bounds.left - moat, bounds.top - moat};
    int high[2] = {bounds.left + bounds.width + moat, bounds.top + bounds.height + moat};
    for (int side = 0; side < WG_SIDES; side++) {
        if (!(used >> side & 1))
            continue;
        int across = 1 - side % 2;
        wg_socket socket = wg_pose_socket(
            &pose, form->shape.sockets[form->socket[wg_side_as_drawn(print->pose, side)]]);
        print->lane[side] = wg_first_lane(&socket, corridor_width);
        face[side] = (int)(side % 2 ? socket.at.y : socket.at.x);
        low[across] = WG_MIN(low[across], print->lane[side] - 1);
        high[across] = WG_MAX(high[across], print->lane[side] + corridor_width + 1);
    }
    for (int side = 0; side < WG_SIDES; side++) {
        print->lane[side] -= low[1 - side % 2];
        print->depth[side] = side < 2 ? high[side] - face[side] : face[side] - low[side % 2];
    }
    wg_pair stairs = wg_pose_point(&pose, (wg_pair){form->stairs.x + 0.5, form->stairs.y + 0.5});
    print->size[0] = high[0] - low[0], print->size[1] = high[1] - low[1];
    print->origin = (wg_spot){-low[0], -low[1]};
    print->stairs = (wg_spot){(int)floor(stairs.x) - low[0], (int)floor(stairs.y) - low[1]};
}

static wg_imprint imprint_at(const wg_part_lattice *lattice, uint32_t floor, wg_spot at)
{
    return (wg_imprint){floor, {at.x - lattice->low.x, at.y - lattice->low.y}};
}

static void add_leg(wg_imprints *prints, uint32_t a, uint32_t b, uint32_t link)
{
    int axis = prints->items[a].line[0] == prints->items[b].line[0];
    bool forward = prints->items[a].line[axis] < prints->items[b].line[axis];
    prints->legs[prints->leg_count++] = (wg_leg){forward ? a : b, forward ? b : a, link, axis};
}

static int type_of(const wg_plan_parts *parts, const wg_imprints *prints, uint32_t dart)
{
    return parts->part[parts->tail[dart]]
        .form.shape.sockets[wg_socket_of(parts, prints, dart)]
        .type;
}

/* Whether some two sockets that corridors may start from would not fit. */
static bool has_misfits(const wg_kit *kit)
{
    for (int a = 0; a < (int)kit->type_count; a++)
        for (int b = 0; b <= a; b++)
            if (!kit->types[a].inner && !kit->types[b].inner && !wg_types_fit(kit, a, b))
                return true;
    return false;
}

static void add_link(const wg_part_lattice *lattice, const wg_kit *kit, uint32_t link,
                     wg_imprints *prints)
{
    const wg_plan_parts *parts = lattice->parts;
    const wg_course *course = &lattice->courses[link];
    uint32_t from = parts->tail[course->dart];
    for (uint32_t i = 0; i < course->bend_count; i++) {
        wg_imprint *bend = &prints->items[prints->count];
        *bend = imprint_at(lattice, prints->items[from].floor,
                           lattice->bends.items[course->first_bend + i]);
        bend->size[0] = bend->size[1] = prints->corridor_width + 2;
        for (int side = 0; side < WG_SIDES; side++)
            bend->lane[side] = 1, bend->depth[side] = prints->corridor_width + 1;
        add_leg(prints, from, prints->count, link);
        from = prints->count++;
    }
    add_leg(prints, from, wg_head(parts, course->dart), link);
    int a = type_of(parts, prints, 2 * link), b = type_of(parts, prints, 2 * link + 1);
    bool is_unknown = parts->part[parts->tail[2 * link]].is_berthed ||
                      parts->part[wg_head(parts, 2 * link)].is_berthed;
    if (!course->bend_count &&
        (is_unknown ? has_misfits(kit)
                    : WG_MAX(a, b) < WG_KIT_MAX_TYPES && !wg_types_fit(kit, a, b)))
        prints->legs[prints->leg_count - 1].least_gap = MISFIT_GAP;
}

unsigned wg_sides_in_use(const wg_plan_parts *parts, const wg_imprints *prints, uint32_t part)
{
    unsigned used = 0;
    for (uint32_t i = 0, dart = parts->part[part].dart; i < parts->part[part].degree;
         i++, dart = parts->next[dart])
        used |= 1U << prints->side[dart];
    return used;
}

bool wg_imprints_open(wg_part_lattice *lattice, const wg_kit *kit, wg_imprints *prints)
{
    const wg_plan_parts *parts = lattice->parts;
    *prints = (wg_imprints){
        .count = parts->count, .side = lattice->side, .corridor_width = kit->passage.width};
    prints->items = WG_NEW(lattice->context, wg_imprint, parts->count + lattice->bends.count);
    prints->legs = WG_NEW(lattice->context, wg_leg, parts->link_count + lattice->bends.count);
    if (!prints->items || !prints->legs)
        return false;
    for (uint32_t i = 0; i < parts->count; i++) {
        unsigned used = wg_sides_in_use(parts, prints, i);
        prints->items[i] = imprint_at(lattice, parts->part[i].floor, lattice->seats[i].at);
        prints->items[i].pose = draw_pose(lattice, i, used);
        wg_size_imprint(&parts->part[i].form, used, prints->corridor_width, &prints->items[i]);
    }
    for (uint32_t link = 0; link < parts->link_count; link++)
        add_link(lattice, kit, link, prints);
    return true;
}

wg_rect wg_leg_floor(const wg_imprints *prints, const wg_leg *leg)
{
    const wg_imprint *from = &prints->items[leg->from], *to = &prints->items[leg->to];
    int axis = leg->axis, lane = from->at[1 - axis] + from->lane[axis];
    int start = from->at[axis] + from->size[axis] - from->depth[axis];
    int length = to->at[axis] + to->depth[wg_opposite(axis)] - start;
    return axis ? (wg_rect){lane, start, prints->corridor_width, length}
                : (wg_rect){start, lane, length, prints->corridor_width};
}
