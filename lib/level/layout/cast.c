/* Chooses each part's piece. A room draws from its own seed and the pieces' identities, so that its
 * piece changes only if its doors or its berth do, or what is left for it.
 *
 * A part is laid out as its piece, with no berth, if the piece is required, or if its role has
 * hardly any that would be sure to fit one. */
#include "level/layout/cast.h"

#include "level/layout/berth.h"

#include <string.h>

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
    wg_form form;                       /* of a drawing; it has no piece until it is needed */
    wg_berth_sizes sizes[WG_SIDES + 1]; /* by doors */
    unsigned known_sizes;
} stock;

/* What a part wants of its piece. */
typedef struct request {
    uint32_t part;
    const char *role, *name; /* `name` is that of the group or piece demanded, or NULL */
    bool boss, exact;        /* `exact`: it cannot be split, so the piece needs all its sides */
    const wg_berth *berth;   /* NULL until it is laid out */
    wg_imprint *print;       /* in place of the berth's */
} request;

typedef struct role {
    const char *name;
    const uint8_t *misfits; /* by piece */
} role;

struct wg_caster {
    wg_context *context;
    wg_casting casting;
    wg_kit *kit;
    wg_plan_parts *parts;
    wg_cast_manner manner;
    WG_ARRAY(role) roles;   /* that have been asked for */
    const uint8_t *misfits; /* of the role in hand */
    size_t own_pieces;      /* before the plain rooms */
    stock *stock;
    int *group_uses;
    bool *unfit; /* by piece, while one part is cast */
    int *faults; /* likewise */
    bool has_required, goal_is_boss;
};

static const wg_group *group_of(const wg_caster *job, size_t piece)
{
    return &job->kit->groups.items[job->kit->pieces.items[piece].group];
}

static bool take_stock(wg_caster *job)
{
    const wg_kit *kit = job->kit;
    wg_context *context = job->context;
    job->stock = WG_NEW(context, stock, kit->pieces.count);
    job->unfit = WG_NEW(context, bool, kit->pieces.count);
    job->faults = WG_NEW(context, int, kit->pieces.count);
    job->group_uses = WG_NEW(context, int, kit->groups.count);
    for (size_t i = 0; !wg_failed(context) && i < kit->pieces.count; i++) {
        const wg_piece *piece = &kit->pieces.items[i];
        const wg_group *group = group_of(job, i);
        wg_form form = {piece, piece->shape};
        stock *own = &job->stock[i];
        own->roles = piece->roles ? piece->roles : group->roles;
        own->weight = piece->weight * (own->roles ? 1 : group->weight);
        if (group->footing == WG_ON_WATER ||
            (group->only && !wg_list_has(group->only, job->casting.palette)))
            own->weight = 0;
        job->has_required |= piece->min || group->min;
        if (wg_is_polygon(piece))
            continue;
        wg_form_sockets(kit, &(wg_random){0}, &form);
        own->sides = piece->shape.cells ? wg_form_side_count(&form) : piece->recipe.sockets.high;
    }
    return !wg_failed(context);
}

/* A room of the kit's own floor and wall, for a part that none of its pieces can be. The arrays
 * are copied first, since other levels share them. */
static bool add_plain_rooms(wg_caster *job)
{
    wg_context *context = job->context;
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

static bool is_beside(const wg_caster *job, uint32_t index, size_t piece)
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

static bool is_named(const wg_caster *job, size_t piece, const char *name)
{
    return wg_same_word(job->kit->pieces.items[piece].name, name) ||
           wg_same_word(group_of(job, piece)->name, name);
}

static int misfit_of_role(const wg_caster *job, size_t piece, const char *name)
{
    const char *roles = job->stock[piece].roles;
    if (roles && wg_list_has(roles, name))
        return 0;
    if (group_of(job, piece)->through)
        return CORRIDOR;
    return !roles ? NO_ROLES : wg_list_has(roles, USUAL_ROLE) ? USUAL : OTHER_ROLE;
}

static bool take_up_role(wg_caster *job, const char *name)
{
    for (size_t i = 0; i < job->roles.count; i++)
        if (!strcmp(job->roles.items[i].name, name)) {
            job->misfits = job->roles.items[i].misfits;
            return true;
        }
    uint8_t *misfits = WG_NEW(job->context, uint8_t, job->own_pieces);
    for (size_t i = 0; misfits && i < job->own_pieces; i++)
        misfits[i] = (uint8_t)misfit_of_role(job, i, name);
    job->misfits = misfits;
    return misfits && WG_PUSH(job->context, job->roles, (role){name, misfits});
}

static bool is_spent(const wg_caster *job, size_t index)
{
    const wg_piece *piece = &job->kit->pieces.items[index];
    const wg_group *group = group_of(job, index);
    return (piece->max && job->stock[index].uses >= piece->max) ||
           (group->max && job->group_uses[piece->group] >= group->max);
}

static int misfit(const wg_caster *job, const request *wanted, size_t index)
{
    const stock *own = &job->stock[index];
    const wg_group *group = group_of(job, index);
    int missing =
        WG_MAX((int)WG_MIN(job->parts->part[wanted->part].degree, WG_SIDES) - own->sides, 0);
    bool spent = is_spent(job, index);
    if (!own->sides || job->unfit[index] || (missing && (wanted->exact || wanted->berth)))
        return BARRED;
    if (wanted->name ? !is_named(job, index, wanted->name)
                     : spent || own->weight <= 0 || wanted->boss != (group->kind == WG_GROUP_BOSS))
        return BARRED;
    return job->misfits[index] + missing * PER_MISSING_SIDE +
           (spent + (own->weight <= 0)) * PER_BROKEN_LIMIT;
}

static uint64_t seed_of(const wg_caster *job, uint32_t index)
{
    const wg_plan_parts *parts = job->parts;
    uint64_t seed = wg_seed_item(job->casting.seed, parts->plan->rooms[parts->part[index].room].id);
    return index < parts->plan->room_count ? seed : wg_seed_item(seed, index);
}

/* The time at which the piece arrives in a race that is won in proportion to weight. Loops close
 * more easily through pieces with sides to spare, and dead ends leave those to them. */
static double arrival(const wg_caster *job, uint32_t index, size_t piece, uint64_t seed)
{
    const double per_use = 1000, per_recipe_use = 100, stiff = 8;
    const wg_part *part = &job->parts->part[index];
    const wg_piece *kind = &job->kit->pieces.items[piece];
    const stock *own = &job->stock[piece];
    double time = -wg_log(1 - wg_unit_from_bits(wg_mix(seed ^ kind->identity)));
    time /= own->weight > 0 ? own->weight : 1;
    if (!part->is_berthed && part->in_loop && own->sides < WG_SIDES)
        time *= own->sides == WG_SIDES - 1 ? 2 : stiff;
    if (part->degree == 1)
        time *= own->sides;
    if (job->manner == WG_SMALL) {
        double area = kind->shape.cells ? kind->shape.width * kind->shape.height
                                        : kind->recipe.size.low * kind->recipe.size.low;
        return time * area * area * area * area * (1 + own->uses);
    }
    /* A recipe is never the same twice, so it may come round sooner. */
    return time * (1 + own->uses * own->uses * (kind->shape.cells ? per_use : per_recipe_use));
}

/* NULL on an error. A recipe's has only its piece. */
static const wg_form *stock_form(wg_caster *job, size_t index)
{
    const wg_piece *piece = &job->kit->pieces.items[index];
    wg_form *form = &job->stock[index].form;
    wg_random random = wg_random_from(wg_seed_item(job->casting.seed, piece->identity));
    if (!form->piece && piece->shape.cells &&
        !wg_form_make(job->context, job->kit, job->casting.travel, piece, false, NULL, &random,
                      form))
        return NULL;
    form->piece = piece;
    return form;
}

/* What a piece's time is multiplied by, for the slack that it leaves; infinity if it cannot fit.
 * A recipe fits nearly anywhere, and would crowd the drawings out. */
static double looseness(wg_caster *job, const wg_berth *berth, size_t index)
{
    const double per_slack = 5, recipe_handicap = 20;
    const wg_piece *piece = &job->kit->pieces.items[index];
    const wg_form *form = stock_form(job, index);
    wg_imprint print;
    wg_measure measure;
    int slack = !form                ? -1
                : piece->shape.cells ? wg_berth_fit(berth, form, &print)
                                     : wg_berth_measure(berth, &piece->recipe, &measure);
    return slack < 0
               ? INFINITY
               : (piece->shape.cells ? 1 : recipe_handicap) + per_slack * slack * slack * slack;
}

/* SIZE_MAX if none will do. */
static size_t best_piece(wg_caster *job, const request *wanted)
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
        if (wanted->berth && (fault < least || time < soonest))
            time *= looseness(job, wanted->berth, i);
        if (time < (fault < least ? INFINITY : soonest))
            best = i, least = fault, soonest = time;
    }
    return best;
}

static bool make_form(wg_caster *job, const request *wanted, size_t index, wg_random *random,
                      wg_form *form)
{
    const wg_piece *piece = &job->kit->pieces.items[index];
    wg_recipe recipe = piece->recipe;
    wg_measure measure;
    if (wanted->berth && piece->shape.cells) {
        *form = job->stock[index].form;
        return true;
    }
    if (index >= job->own_pieces) /* a plain room fits any berth */
        recipe.size.high = INT32_MAX;
    return (!wanted->berth || wg_berth_measure(wanted->berth, &recipe, &measure) >= 0) &&
           wg_form_make(job->context, job->kit, job->casting.travel, piece, job->manner == WG_SMALL,
                        wanted->berth ? &measure : NULL, random, form);
}

/* A recipe's shape may come out with fewer sides than it was asked for, so it gets a few tries. */
static bool try_piece(wg_caster *job, const request *wanted, size_t index)
{
    enum { TRIES = 4 };
    wg_context *context = job->context;
    wg_part *part = &job->parts->part[wanted->part];
    wg_random random = wg_random_from(wg_seed_name(seed_of(job, wanted->part), "shape"));
    int needed = WG_CLAMP((int)part->degree, 1, job->stock[index].sides);
    wg_form form;
    for (int i = 0; i < TRIES && make_form(job, wanted, index, &random, &form); i++) {
        if ((part->stairs != WG_NONE || part->has_landing) &&
            !wg_form_site_stairs(context, job->kit, job->casting.travel, &form))
            continue;
        if (wanted->berth ? !wg_berth_take(context, job->kit, job->casting.travel, wanted->berth,
                                           &form, wanted->print)
                          : wg_form_side_count(&form) < needed)
            continue;
        part->form = form, part->seed = seed_of(job, wanted->part), part->is_berthed = false;
        job->parts->keeps_limits &= !is_spent(job, index);
        job->stock[index].uses++, job->group_uses[form.piece->group]++;
        return true;
    }
    return false;
}

/* Of the pieces that suit the part best. */
static wg_berth_sizes sizes_for(wg_caster *job, const request *wanted)
{
    int doors = (int)WG_MIN(job->parts->part[wanted->part].degree, WG_SIDES), least = BARRED - 1;
    wg_berth_sizes sizes = {0};
    for (size_t i = 0; i < job->own_pieces; i++) {
        job->faults[i] = misfit(job, wanted, i);
        least = WG_MIN(least, job->faults[i]);
    }
    for (size_t i = 0; i < job->own_pieces; i++) {
        stock *own = &job->stock[i];
        if (job->faults[i] > least || own->sides < doors || !stock_form(job, i))
            continue;
        if (!(own->known_sizes >> doors & 1))
            own->sizes[doors] = wg_berth_sizes_of(&own->form, doors, job->kit->passage.width);
        own->known_sizes |= 1U << doors;
        wg_berth_sizes_add(&sizes, own->sizes[doors]);
    }
    return sizes;
}

/* With no choice, neighbours could not differ. What is demanded by name must be known before the
 * required pieces and the boss are counted. */
static bool give_berth(wg_caster *job, const request *wanted)
{
    wg_part *part = &job->parts->part[wanted->part];
    bool is_counted = job->has_required || wanted->part == job->parts->plan->goal;
    if (wanted->berth || job->manner != WG_INTO_BERTHS || (wanted->name && is_counted))
        return false;
    wg_berth_sizes sizes = sizes_for(job, wanted);
    part->seed = seed_of(job, wanted->part);
    return sizes.choice > 1 && wg_berth_open(job->context, sizes, &job->kit->passage, part);
}

/* False if no piece of the kit will do, or on an error. */
static bool cast(wg_caster *job, const request *wanted)
{
    memset(job->unfit, 0, job->own_pieces * sizeof *job->unfit);
    if (!take_up_role(job, wanted->role))
        return false;
    if (give_berth(job, wanted))
        return true;
    for (size_t piece; !wg_failed(job->context) && (piece = best_piece(job, wanted)) != SIZE_MAX;) {
        if (try_piece(job, wanted, piece))
            return true;
        job->unfit[piece] = true;
    }
    return false;
}

static bool cast_freely(wg_caster *job, request wanted)
{
    uint32_t part = wanted.part;
    const wg_plan *plan = job->parts->plan;
    bool annex = part >= plan->room_count;
    bool is_exit = job->parts->part[part].has_landing && part != plan->start;
    wanted.role = annex ? ANNEX_ROLE : is_exit ? EXIT_ROLE : plan->rooms[part].role;
    wanted.exact = annex;
    if (cast(job, &wanted))
        return true;
    size_t plain = job->own_pieces;
    while (plain + 1 < job->kit->pieces.count && is_beside(job, part, plain))
        plain++;
    return !wg_failed(job->context) && try_piece(job, &wanted, plain);
}

static bool cast_named_rooms(wg_caster *job)
{
    wg_context *context = job->context;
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
static uint32_t room_for(wg_caster *job, size_t piece)
{
    const wg_plan_parts *parts = job->parts;
    const wg_plan *plan = parts->plan;
    bool boss = group_of(job, piece)->kind == WG_GROUP_BOSS;
    uint32_t best = WG_NONE;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < plan->room_count && take_up_role(job, plan->rooms[i].role); i++) {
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

static bool cast_required(wg_caster *job, size_t piece, const char *name)
{
    uint32_t room = room_for(job, piece);
    if (room == WG_NONE)
        return wg_fail_unmet(
            job->context,
            "the plan has too few rooms for what kit %s requires of %s; add rooms, or "
            "lower its min",
            job->kit->name, name);
    return cast(job, &(request){room, job->parts->plan->rooms[room].role, name}) ||
           wg_fail_unmet(
               job->context,
               "kit %s requires %s, which cannot be a plan's room; it must be a drawing or a "
               "recipe, with a socket",
               job->kit->name, name);
}

static bool cast_required_pieces(wg_caster *job)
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

static bool is_boss_zone(const wg_caster *job, uint32_t index)
{
    const wg_part *part = &job->parts->part[index];
    return part->form.piece && !part->is_berthed &&
           job->kit->groups.items[part->form.piece->group].kind == WG_GROUP_BOSS;
}

/* Rooms with most doors have fewest pieces to choose from, so they choose first. */
static bool cast_other_rooms(wg_caster *job)
{
    wg_plan_parts *parts = job->parts;
    const wg_plan *plan = parts->plan;
    const wg_form *goal = &parts->part[plan->goal].form;
    job->goal_is_boss =
        job->casting.boss && !goal->piece &&
        cast(job, &(request){plan->goal, plan->rooms[plan->goal].role, .boss = true});
    if (job->casting.needs_boss && !job->goal_is_boss && !is_boss_zone(job, plan->goal))
        return wg_fail_unmet(parts->context,
                             "the goal is to be a boss zone, but kit %s has none that can be that "
                             "room; add a drawing or a recipe to a boss group",
                             job->kit->name);
    for (int sides = WG_SIDES; sides >= 0; sides--)
        for (uint32_t i = 0; i < plan->room_count; i++)
            if (!parts->part[i].form.piece && (int)parts->part[i].degree >= sides &&
                !cast_freely(job, (request){i}))
                return false;
    return !wg_failed(parts->context);
}

wg_caster *wg_caster_new(wg_context *context, const wg_casting *casting)
{
    wg_caster *job = WG_NEW(context, wg_caster, 1);
    if (!job)
        return NULL;
    *job = (wg_caster){context, *casting, casting->kit};
    return add_plain_rooms(job) && take_stock(job) ? job : NULL;
}

/* Turns to these parts, and counts the pieces that they have. */
static void count_uses(wg_caster *job, wg_plan_parts *parts)
{
    job->parts = parts;
    memset(job->group_uses, 0, job->kit->groups.count * sizeof *job->group_uses);
    for (size_t i = 0; i < job->kit->pieces.count; i++)
        job->stock[i].uses = 0;
    for (const wg_part *part = parts->part; part < parts->part + parts->count; part++)
        if (part->form.piece && !part->is_berthed)
            job->stock[part->form.piece - job->kit->pieces.items].uses++,
                job->group_uses[part->form.piece->group]++;
}

bool wg_cast_parts(wg_caster *job, wg_plan_parts *parts, wg_cast_manner manner)
{
    uint32_t rooms = parts->plan->room_count;
    count_uses(job, parts);
    job->manner = manner, parts->keeps_limits = true;
    if (!cast_named_rooms(job) || !cast_required_pieces(job) || !cast_other_rooms(job))
        return false;
    for (uint32_t i = 0; i < rooms; i++)
        wg_split_part(parts, i);
    for (uint32_t i = rooms; i < parts->count; i++)
        if (!cast_freely(job, (request){i}))
            return false;
    return true;
}

/* The name of the group or piece that the plan demands for the part, or NULL. */
static const char *demand_of(const wg_caster *job, uint32_t part)
{
    const wg_plan *plan = job->parts->plan;
    return part < plan->room_count && plan->rooms[part].group[0] ? plan->rooms[part].group : NULL;
}

static bool fill_berth(wg_caster *job, wg_imprints *prints, uint32_t part)
{
    const wg_plan *plan = job->parts->plan;
    wg_berth berth = wg_berth_of(job->parts, prints, part);
    request wanted = {part,
                      plan->rooms[job->parts->part[part].room].role,
                      demand_of(job, part),
                      .boss = part == plan->goal && job->goal_is_boss,
                      .berth = &berth,
                      .print = &prints->items[part]};
    return wg_progress(job->context, NULL, 0, 0) &&
           (wanted.name || wanted.boss ? cast(job, &wanted) : cast_freely(job, wanted));
}

/* In the order of casting: what the plan demands, and then by the number of doors. */
bool wg_fill_berths(wg_caster *job, wg_plan_parts *parts, wg_imprints *prints)
{
    count_uses(job, parts);
    job->manner = WG_INTO_BERTHS;
    for (uint32_t doors = WG_SIDES + 2; doors-- > 0;)
        for (uint32_t i = 0; i < parts->count; i++)
            if (parts->part[i].is_berthed &&
                (parts->part[i].degree >= doors || demand_of(job, i)) &&
                !fill_berth(job, prints, i))
                return false;
    return true;
}
