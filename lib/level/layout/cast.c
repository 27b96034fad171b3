/* Chooses each part's piece. A room draws from its own seed and the pieces' identities, so that its
 * piece changes only if its doors do, or what is left for it. */
#include "level/layout/parts.h"

#include "base/sort.h"

#define ANNEX_ROLE "annex" /* of the parts that a room has beside its main one */
#define EXIT_ROLE "exit"   /* of a room that holds the stairs to another node */
#define USUAL_ROLE "fight" /* stands in for a role that the kit does not know */

/* One for each side's neighbour to have, and one more. */
static const char *const plain_names[] = {"plain-room-1", "plain-room-2", "plain-room-3",
                                          "plain-room-4", "plain-room-5"};

/* Less is better, and each outweighs all those before it. */
enum {
    NO_ROLES = 1,
    USUAL = 2,
    OTHER_ROLE = 3,
    CORRIDOR = 4,
    PER_MISSING_SIDE = 8,
    PER_BROKEN_LIMIT = 64,
    NEXT_TO_ITSELF = 256,
    BARRED = 1024
};

typedef struct stock {
    int sides, uses; /* no sides if it cannot be a room */
    double weight;
    const char *roles;
} stock;

/* What a part wants of its piece. */
typedef struct request {
    uint32_t part;
    const char *role, *name; /* `name` is that of the group or piece demanded, or NULL */
    bool boss, exact;        /* `exact`: it cannot be split, so the piece needs all its sides */
} request;

typedef struct caster {
    wg_plan_parts *parts;
    const wg_casting *casting;
    wg_kit *kit;
    size_t own_pieces; /* before the plain rooms */
    stock *stock;
    int *group_uses;
    bool *unfit; /* by piece, while one part is cast */
} caster;

static const wg_group *group_of(const caster *job, size_t piece)
{
    return &job->kit->groups.items[job->kit->pieces.items[piece].group];
}

static bool take_stock(caster *job)
{
    const wg_kit *kit = job->kit;
    wg_context *context = job->parts->context;
    job->stock = WG_NEW(context, stock, kit->pieces.count);
    job->unfit = WG_NEW(context, bool, kit->pieces.count);
    job->group_uses = WG_NEW(context, int, kit->groups.count);
    for (size_t i = 0; !wg_failed(context) && i < kit->pieces.count; i++) {
        const wg_piece *piece = &kit->pieces.items[i];
        const wg_group *group = group_of(job, i);
        wg_form form = {piece, piece->shape};
        stock *own = &job->stock[i];
        own->roles = piece->roles ? piece->roles : group->roles;
        own->weight = piece->weight * (own->roles ? 1 : group->weight);
        if (group->footing == WG_ON_WATER ||
            (group->only && !wg_list_has(group->only, job->casting->palette)))
            own->weight = 0;
        if (wg_is_polygon(piece))
            continue;
        wg_form_sockets(kit, &(wg_random){0}, &form);
        own->sides = piece->shape.cells ? wg_form_side_count(&form) : piece->recipe.sockets.high;
    }
    return !wg_failed(context);
}

/* A room of the kit's own floor and wall, for a part that none of its pieces can be. The arrays
 * are copied first, since other levels share them. */
static bool add_plain_rooms(caster *job)
{
    wg_context *context = job->parts->context;
    wg_kit *kit = job->kit;
    const wg_piece *pieces = kit->pieces.items;
    const wg_group *groups = kit->groups.items;
    job->own_pieces = kit->pieces.count;
    kit->pieces.items = WG_NEW(context, wg_piece, kit->pieces.count + WG_COUNT(plain_names));
    kit->groups.items = WG_NEW(context, wg_group, kit->groups.count + 1);
    if (!kit->pieces.items || !kit->groups.items)
        return false;
    memcpy(kit->pieces.items, pieces, kit->pieces.count * sizeof *pieces);
    memcpy(kit->groups.items, groups, kit->groups.count * sizeof *groups);
    int width = kit->passage.width;
    wg_piece plain = {.group = (int)kit->groups.count,
                      .mirror = true,
                      .recipe = {.kind = WG_RECIPE_HALL,
                                 .size = {width + 4, width + 8},
                                 .sockets = {WG_SIDES, WG_SIDES},
                                 .socket_width = width,
                                 .floor = kit->first_floor,
                                 .wall = kit->passage.wall ? kit->passage.wall : kit->filler}};
    if (kit->tiles[plain.recipe.wall].tile_class != WG_BLOCKED)
        plain.recipe.wall = kit->filler;
    plain.recipe.socket_type = WG_KIT_MAX_TYPES;
    kit->types[WG_KIT_MAX_TYPES] = (wg_socket_type){.name = "plain"};
    kit->groups.items[kit->groups.count++] = (wg_group){.name = "plain-room"};
    for (size_t i = 0; i < WG_COUNT(plain_names); i++) {
        plain.name = plain_names[i];
        kit->pieces.items[kit->pieces.count++] = plain;
    }
    return true;
}

static bool is_beside(const caster *job, uint32_t index, size_t piece)
{
    const wg_plan_parts *parts = job->parts;
    const wg_part *part = &parts->part[index];
    for (uint32_t i = 0, dart = part->dart; i < part->degree; i++, dart = parts->next[dart])
        if (parts->part[wg_head(parts, dart)].form.piece == &job->kit->pieces.items[piece])
            return true;
    return part->partner != WG_NONE &&
           parts->part[part->partner].form.piece == &job->kit->pieces.items[piece] &&
           piece < job->own_pieces;
}

static bool is_named(const caster *job, size_t piece, const char *name)
{
    return wg_same_word(job->kit->pieces.items[piece].name, name) ||
           wg_same_word(group_of(job, piece)->name, name);
}

static int misfit_of_role(const caster *job, size_t piece, const char *role)
{
    const char *roles = job->stock[piece].roles;
    if (roles && wg_list_has(roles, role))
        return 0;
    if (group_of(job, piece)->through)
        return CORRIDOR;
    return !roles ? NO_ROLES : wg_list_has(roles, USUAL_ROLE) ? USUAL : OTHER_ROLE;
}

static bool is_spent(const caster *job, size_t index)
{
    const wg_piece *piece = &job->kit->pieces.items[index];
    const wg_group *group = group_of(job, index);
    return (piece->max && job->stock[index].uses >= piece->max) ||
           (group->max && job->group_uses[piece->group] >= group->max);
}

static int misfit(const caster *job, const request *wanted, size_t index)
{
    const stock *own = &job->stock[index];
    const wg_group *group = group_of(job, index);
    int missing =
        WG_MAX((int)WG_MIN(job->parts->part[wanted->part].degree, WG_SIDES) - own->sides, 0);
    bool spent = is_spent(job, index);
    if (!own->sides || job->unfit[index] || (missing && wanted->exact))
        return BARRED;
    if (wanted->name ? !is_named(job, index, wanted->name)
                     : spent || own->weight <= 0 || wanted->boss != (group->kind == WG_GROUP_BOSS))
        return BARRED;
    return misfit_of_role(job, index, wanted->role) + missing * PER_MISSING_SIDE +
           (spent + (own->weight <= 0)) * PER_BROKEN_LIMIT;
}

static uint64_t seed_of(const caster *job, uint32_t index)
{
    const wg_plan_parts *parts = job->parts;
    uint64_t seed =
        wg_seed_item(job->casting->seed, parts->plan->rooms[parts->part[index].room].id);
    return index < parts->plan->room_count ? seed : wg_seed_item(seed, index);
}

/* The time at which the piece arrives in a race that is won in proportion to weight. Loops close
 * more easily through pieces with sides to spare, and dead ends leave those to them. */
static double arrival(const caster *job, uint32_t index, size_t piece, uint64_t seed)
{
    const double per_use = 1000, per_recipe_use = 6, stiff = 8;
    const wg_part *part = &job->parts->part[index];
    const wg_piece *kind = &job->kit->pieces.items[piece];
    const stock *own = &job->stock[piece];
    double time = -wg_log(1 - wg_unit_from_bits(wg_mix(seed ^ kind->identity)));
    time /= own->weight > 0 ? own->weight : 1;
    if (part->in_loop && own->sides < WG_SIDES)
        time *= own->sides == WG_SIDES - 1 ? 2 : stiff;
    if (part->degree == 1)
        time *= own->sides;
    if (job->casting->small) {
        double area = kind->shape.cells ? kind->shape.width * kind->shape.height
                                        : kind->recipe.size.low * kind->recipe.size.low;
        return time * area * area * area * area * (1 + own->uses);
    }
    /* A recipe is never the same twice, so it may come round sooner. */
    return time * (1 + own->uses * own->uses * (kind->shape.cells ? per_use : per_recipe_use));
}

/* SIZE_MAX if none will do. */
static size_t best_piece(const caster *job, const request *wanted)
{
    uint64_t seed = seed_of(job, wanted->part);
    size_t best = SIZE_MAX;
    int least = BARRED - 1;
    double soonest = INFINITY;
    for (size_t i = 0; i < job->own_pieces; i++) {
        int fault = misfit(job, wanted, i);
        if (fault <= least && is_beside(job, wanted->part, i))
            fault +=
                wanted->name || !job->kit->pieces.items[i].shape.cells ? NEXT_TO_ITSELF : BARRED;
        if (fault > least)
            continue;
        double time = arrival(job, wanted->part, i, seed);
        if (fault < least || time < soonest)
            best = i, least = fault, soonest = time;
    }
    return best;
}

/* A recipe's shape may come out with fewer sides than it was asked for, so it gets a few tries. */
static bool try_piece(caster *job, const request *wanted, size_t index)
{
    enum { TRIES = 4 };
    const wg_casting *casting = job->casting;
    wg_context *context = job->parts->context;
    wg_part *part = &job->parts->part[wanted->part];
    const wg_piece *piece = &job->kit->pieces.items[index];
    wg_random random = wg_random_from(wg_seed_name(seed_of(job, wanted->part), "shape"));
    int needed = WG_CLAMP((int)part->degree, 1, job->stock[index].sides);
    for (int i = 0; i < TRIES; i++) {
        wg_form form;
        if (!wg_form_make(context, job->kit, casting->travel, piece, casting->small, &random,
                          &form))
            return false;
        if (wg_form_side_count(&form) >= needed &&
            ((part->stairs == WG_NONE && !part->has_landing) ||
             wg_form_site_stairs(context, job->kit, casting->travel, &form))) {
            part->form = form, part->seed = seed_of(job, wanted->part);
            job->parts->keeps_limits &= !is_spent(job, index);
            job->stock[index].uses++, job->group_uses[piece->group]++;
            return true;
        }
    }
    return false;
}

/* False if no piece of the kit will do, or on an error. */
static bool cast(caster *job, const request *wanted)
{
    memset(job->unfit, 0, job->own_pieces * sizeof *job->unfit);
    for (size_t piece;
         !wg_failed(job->parts->context) && (piece = best_piece(job, wanted)) != SIZE_MAX;) {
        if (try_piece(job, wanted, piece))
            return true;
        job->unfit[piece] = true;
    }
    return false;
}

static bool cast_freely(caster *job, uint32_t part)
{
    const wg_plan *plan = job->parts->plan;
    bool annex = part >= plan->room_count;
    bool is_exit = job->parts->part[part].has_landing && part != plan->start;
    request wanted = {part,
                      annex     ? ANNEX_ROLE
                      : is_exit ? EXIT_ROLE
                                : plan->rooms[part].role,
                      .exact = annex};
    if (cast(job, &wanted))
        return true;
    size_t plain = job->own_pieces;
    while (plain + 1 < job->kit->pieces.count && is_beside(job, part, plain))
        plain++;
    return !wg_failed(job->parts->context) && try_piece(job, &wanted, plain);
}

static bool cast_named_rooms(caster *job)
{
    wg_context *context = job->parts->context;
    const wg_plan *plan = job->parts->plan;
    for (uint32_t i = 0; i < plan->room_count; i++) {
        const wg_plan_room *room = &plan->rooms[i];
        if (room->group[0] && !cast(job, &(request){i, room->role, room->group}))
            return wg_fail(context,
                           "room %s is to be drawn from '%.60s', but kit %s has no group or piece "
                           "of that name that can be such a room; --list names its groups",
                           wg_plan_room_label(context, room), room->group, job->kit->name);
    }
    return true;
}

/* The free room that suits a required piece best, or WG_NONE. */
static uint32_t room_for(const caster *job, size_t piece)
{
    const wg_plan_parts *parts = job->parts;
    const wg_plan *plan = parts->plan;
    bool boss = group_of(job, piece)->kind == WG_GROUP_BOSS;
    uint32_t best = WG_NONE;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < plan->room_count; i++) {
        request wanted = {i, plan->rooms[i].role, job->kit->pieces.items[piece].name};
        int fault = misfit(job, &wanted, piece) + is_beside(job, i, piece) * NEXT_TO_ITSELF +
                    (i == plan->start) * PER_BROKEN_LIMIT + (boss != (i == plan->goal)) * BARRED;
        uint64_t key = (uint64_t)fault << 32 |
                       wg_mix(seed_of(job, i) ^ job->kit->pieces.items[piece].identity) >> 32;
        if (!parts->part[i].form.piece && key < least)
            least = key, best = i;
    }
    return best;
}

static bool cast_required(caster *job, size_t piece, const char *name)
{
    uint32_t room = room_for(job, piece);
    if (room == WG_NONE)
        return wg_fail_unmet(
            job->parts->context,
            "the plan has too few rooms for what kit %s requires of %s; add rooms, or "
            "lower its min",
            job->kit->name, name);
    return cast(job, &(request){room, job->parts->plan->rooms[room].role, name}) ||
           wg_fail_unmet(
               job->parts->context,
               "kit %s requires %s, which cannot be a plan's room; it must be a drawing or a "
               "recipe, with a socket",
               job->kit->name, name);
}

static bool cast_required_pieces(caster *job)
{
    for (size_t i = 0; i < job->own_pieces; i++)
        while (job->stock[i].uses < job->kit->pieces.items[i].min)
            if (!cast_required(job, i, job->kit->pieces.items[i].name))
                return false;
    for (size_t i = 0; i < job->own_pieces; i++)
        for (int left = group_of(job, i)->min - job->group_uses[job->kit->pieces.items[i].group];
             left > 0; left--)
            if (!cast_required(job, i, group_of(job, i)->name))
                return false;
    return true;
}

/* Rooms with most doors have fewest pieces to choose from, so they choose first. */
static bool cast_other_rooms(caster *job)
{
    wg_plan_parts *parts = job->parts;
    const wg_plan *plan = parts->plan;
    const wg_form *goal = &parts->part[plan->goal].form;
    if (job->casting->boss && !goal->piece)
        cast(job, &(request){plan->goal, plan->rooms[plan->goal].role, .boss = true});
    if (job->casting->needs_boss &&
        (!goal->piece || job->kit->groups.items[goal->piece->group].kind != WG_GROUP_BOSS))
        return wg_fail_unmet(parts->context,
                             "the goal is to be a boss zone, but kit %s has none that can be that "
                             "room; add a drawing or a recipe to a boss group",
                             job->kit->name);
    for (int sides = WG_SIDES; sides >= 0; sides--)
        for (uint32_t i = 0; i < plan->room_count; i++)
            if (!parts->part[i].form.piece && (int)parts->part[i].degree >= sides &&
                !cast_freely(job, i))
                return false;
    return !wg_failed(parts->context);
}

bool wg_cast_parts(wg_plan_parts *parts, const wg_casting *casting)
{
    caster job = {parts, casting, casting->kit};
    uint32_t rooms = parts->plan->room_count;
    parts->keeps_limits = true;
    if (!add_plain_rooms(&job) || !take_stock(&job) || !cast_named_rooms(&job) ||
        !cast_required_pieces(&job) || !cast_other_rooms(&job))
        return false;
    for (uint32_t i = 0; i < rooms; i++)
        wg_split_part(parts, i);
    for (uint32_t i = rooms; i < parts->count; i++)
        if (!cast_freely(&job, i))
            return false;
    return true;
}
