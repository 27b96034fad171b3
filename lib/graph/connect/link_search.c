/* The search goes down a tree, nearest branch first, and tries each target that would be the best
 * so far. A link found in the way casts a shadow, and branches wholly in the shadows are passed
 * over. So a site behind a wall learns that at once, and a site ringed by links soon stops. */
#include "graph/connect/link_search.h"

enum { MOST_SHADOWS = 64, MOST_CORNERS = 8, LEAST_PATIENCE = 32, SHARED_PATIENCE = 1 << 18 };

#define NARROW_DISCS 0.4 /* of their radius */
#define SLIVER_DEGREES 24.0

const unsigned wg_tiers[WG_TIERS] = {WG_ALL_RULES,
                                     WG_ALL_RULES - WG_RULE_GROUND,
                                     WG_RULE_ANGLE | WG_RULE_CLEARANCE | WG_RULE_NARROW,
                                     WG_RULE_CLEARANCE | WG_RULE_NARROW,
                                     WG_RULE_ANGLE | WG_RULE_NARROW,
                                     WG_RULE_NARROW,
                                     WG_RULE_ANGLE,
                                     0};

size_t wg_patience(const wg_linker *linker, size_t searchers)
{
    size_t shared = SHARED_PATIENCE + linker->graph->sites.count;
    return WG_MAX(LEAST_PATIENCE, shared / WG_MAX(searchers, 1));
}

bool wg_is_new_tier(const wg_linker *linker, int tier)
{
    for (int earlier = 0; earlier < tier; earlier++)
        if (((wg_tiers[earlier] ^ wg_tiers[tier]) & linker->rules) == 0)
            return false;
    return true;
}

static bool suits_end(const wg_linker *linker, uint32_t site, uint32_t other, unsigned rules)
{
    const wg_sites *sites = linker->link_index.sites;
    wg_vec3 at = sites->point[site];
    wg_link_query query;
    wg_link_query_start(&query, &linker->link_index, at, at);
    int degree = 1;
    double least = rules & WG_RULE_ANGLE ? linker->limits.min_angle - WG_ANGLE_SLACK : 0;
    least = rules & WG_RULE_NO_SLIVER ? WG_MAX(least, SLIVER_DEGREES) : least;
    for (uint32_t link; (link = wg_link_query_next(&query)) != WG_NONE;) {
        const wg_indexed_link *ends = &linker->link_index.links.items[link];
        if (ends->a != site && ends->b != site)
            continue;
        if ((rules & WG_RULE_DEGREE) && ++degree > linker->limits.max_degree)
            return false;
        wg_vec3 tip = sites->point[ends->a == site ? ends->b : ends->a];
        if (least > 0 && wg_corner(at, tip, sites->point[other], sites->round) < least)
            return false;
    }
    return true;
}

static bool keeps_rules(const wg_linker *linker, uint32_t a, uint32_t b, unsigned rules)
{
    const wg_graph *graph = linker->graph;
    rules &= linker->rules | WG_RULE_NO_SLIVER;
    if (wg_graph_is_cut(graph, a, b) ||
        ((rules & WG_RULE_GROUND) && linker->lair &&
         linker->lair[graph->sites.row[a]] != linker->lair[graph->sites.row[b]]))
        return false;
    if ((rules & (WG_RULE_DEGREE | WG_RULE_ANGLE | WG_RULE_NO_SLIVER)) &&
        !(suits_end(linker, a, b, rules) && suits_end(linker, b, a, rules)))
        return false;
    wg_discs discs = graph->discs;
    discs.share *= rules & WG_RULE_CLEARANCE ? 1 : NARROW_DISCS;
    if ((rules & (WG_RULE_CLEARANCE | WG_RULE_NARROW)) &&
        wg_grazed_site(&graph->sites, discs, a, b) != WG_NONE)
        return false;
    return !(rules & WG_RULE_GROUND) || wg_graph_keeps_ground(graph, a, b);
}

bool wg_link_is_allowed(const wg_linker *linker, uint32_t a, uint32_t b, unsigned rules)
{
    wg_obstacle obstacle;
    return !wg_link_index_refuses(&linker->link_index, a, b, &obstacle) &&
           keeps_rules(linker, a, b, rules);
}

/* Shadows. */

/* Seen from the source, it turns positively from its first end to its last. */
typedef struct shadow {
    wg_vec3 first, last;
    double square; /* of its distance, roughly */
} shadow;

typedef struct searcher {
    const wg_linker *linker;
    const wg_link_search *search;
    uint32_t source, own;
    wg_vec3 eye;
    wg_found_link best;
    double again; /* the least squared distance of what the limit kept out */
    size_t tries, shadow_count;
    shadow shadows[MOST_SHADOWS];
} searcher;

static void cast_shadow(searcher *self, wg_obstacle wall)
{
    wg_vec3 a = self->linker->link_index.sites->point[wall.a],
            b = self->linker->link_index.sites->point[wall.b];
    int side = wg_side(self->eye, a, b);
    double square = wg_square_to_link(a, b, self->eye, self->linker->link_index.sites->round);
    if (side && self->shadow_count < MOST_SHADOWS)
        self->shadows[self->shadow_count++] =
            side > 0 ? (shadow){a, b, square} : (shadow){b, a, square};
}

static bool spans(const searcher *self, const shadow *wall, wg_vec3 point)
{
    return wg_side(self->eye, wall->first, point) >= 0 &&
           wg_side(self->eye, wall->last, point) <= 0;
}

static bool are_behind(const shadow *wall, const wg_vec3 *points, int count)
{
    for (int i = 0; i < count; i++)
        if (wg_side(wall->first, wall->last, points[i]) >= 0)
            return false;
    return true;
}

/* Whether walls that all the points are behind fill the view from `ray` round to `last`. */
static bool are_hidden(const searcher *self, const wg_vec3 *points, int count, wg_vec3 ray,
                       wg_vec3 last)
{
    double square = wg_square(self->eye, points[0]);
    for (size_t i = 0; i < self->shadow_count;) {
        const shadow *wall = &self->shadows[i++];
        if (wall->square > square || !spans(self, wall, ray) || !are_behind(wall, points, count))
            continue;
        if (spans(self, wall, last))
            return true;
        if (wg_side(self->eye, ray, wall->last) > 0) {
            ray = wall->last;
            i = 0;
        }
    }
    return false;
}

static bool is_box_hidden(const searcher *self, const wg_box *box)
{
    bool round = self->linker->link_index.sites->round;
    int count = round ? MOST_CORNERS : MOST_CORNERS / 2;
    wg_vec3 corners[MOST_CORNERS], first = box->low, last = box->low;
    for (int i = 0; i < count; i++) {
        corners[i] = (wg_vec3){i & 1 ? box->high.x : box->low.x, i & 2 ? box->high.y : box->low.y,
                               i & 4 ? box->high.z : box->low.z};
        first = i && wg_side(self->eye, first, corners[i]) < 0 ? corners[i] : first;
        last = i && wg_side(self->eye, last, corners[i]) > 0 ? corners[i] : last;
    }
    /* On a globe a box can lie all round the eye's axis without holding the eye. */
    for (int i = 0; round && i < count; i++)
        if (wg_side(self->eye, first, last) <= 0 || wg_side(self->eye, first, corners[i]) < 0 ||
            wg_side(self->eye, last, corners[i]) > 0)
            return false;
    return are_hidden(self, corners, count, first, last);
}

/* The search. */

static bool is_own(const searcher *self, uint32_t site)
{
    return self->search->sets && wg_sets_find(self->search->sets, site) == self->own;
}

static bool beats(const searcher *self, uint32_t site, double square)
{
    const wg_graph *graph = self->linker->graph;
    return self->best.target == WG_NONE || square < self->best.square ||
           (square == self->best.square &&
            wg_graph_id(graph, site) < wg_graph_id(graph, self->best.target));
}

static bool is_reachable(searcher *self, uint32_t site)
{
    wg_vec3 point = self->linker->link_index.sites->point[site];
    wg_obstacle obstacle;
    if (are_hidden(self, &point, 1, point, point))
        return false;
    self->tries++;
    if (wg_link_index_refuses(&self->linker->link_index, self->source, site, &obstacle)) {
        cast_shadow(self, obstacle);
        return false;
    }
    bool kept = keeps_rules(self->linker, self->source, site, self->search->rules);
    self->best.fussy |= !kept;
    return kept;
}

static void search_leaf(searcher *self, const wg_branch *leaf)
{
    const wg_link_search *search = self->search;
    uint32_t sites[WG_LEAF];
    double squares[WG_LEAF];
    size_t count = 0;
    for (uint32_t member = leaf->first; member < leaf->end; member++) {
        uint32_t site = wg_tree_site(search->tree, member);
        double square = wg_square(self->eye, self->linker->link_index.sites->point[site]);
        if (square > WG_MIN(self->best.square, self->again) || is_own(self, site))
            continue;
        if (square > search->limit) {
            self->again = square;
            continue;
        }
        size_t place = count++;
        for (; place > 0 && squares[place - 1] > square; place--) {
            sites[place] = sites[place - 1];
            squares[place] = squares[place - 1];
        }
        sites[place] = site;
        squares[place] = square;
    }
    for (size_t i = 0; i < count; i++)
        if (beats(self, sites[i], squares[i]) &&
            (!search->patience || is_reachable(self, sites[i]))) {
            self->best.target = sites[i];
            self->best.square = squares[i];
        }
}

static bool is_all_own(const searcher *self, uint32_t branch)
{
    const wg_link_search *search = self->search;
    return search->sets && search->label[branch] != WG_NONE && is_own(self, search->label[branch]);
}

static void search_branch(searcher *self, uint32_t top)
{
    const wg_link_search *search = self->search;
    wg_box from = wg_box_at(self->eye);
    wg_descent descent;
    wg_descent_start(&descent, top);
    descent.square[0] = wg_box_square(&search->tree->box[top], &from);
    while (descent.depth && self->tries <= search->patience) {
        uint32_t index = descent.branch[--descent.depth];
        double square = descent.square[descent.depth];
        if (square > WG_MIN(self->best.square, self->again) || is_all_own(self, index) ||
            (self->shadow_count && square > 0 && is_box_hidden(self, &search->tree->box[index])))
            continue;
        if (square > search->limit)
            self->again = square;
        else if (search->tree->branch[index].second)
            wg_descend(&descent, search->tree, index, &from);
        else
            search_leaf(self, &search->tree->branch[index]);
    }
}

/* The squared distance from a box to the outside of one that holds it. */
static double depth_within(const wg_box *outer, const wg_box *inner, bool round)
{
    wg_vec3 low = wg_vec3_sub(inner->low, outer->low), high = wg_vec3_sub(outer->high, inner->high);
    wg_vec3 least = {WG_MIN(low.x, high.x), WG_MIN(low.y, high.y), WG_MIN(low.z, high.z)};
    double depth = WG_MIN(least.x, least.y);
    depth = round ? WG_MIN(depth, least.z) : depth;
    return depth * depth;
}

wg_found_link wg_search_link(const wg_linker *linker, const wg_link_search *search, uint32_t source)
{
    const wg_tree *tree = search->tree;
    searcher self; /* not cleared, since the shadows are large and seldom used */
    self.linker = linker;
    self.search = search;
    self.source = source;
    self.own = search->sets ? wg_sets_find(search->sets, source) : WG_NONE;
    self.eye = linker->link_index.sites->point[source];
    self.best = (wg_found_link){WG_NONE, INFINITY};
    self.again = INFINITY;
    self.tries = self.shadow_count = 0;

    wg_box from = wg_box_at(self.eye);
    search_branch(&self, search->start);
    for (uint32_t branch = search->start;
         tree->branch[branch].parent != WG_NONE &&
         depth_within(&tree->box[branch], &from, linker->link_index.sites->round) <=
             WG_MIN(self.best.square, self.again);
         branch = tree->branch[branch].parent)
        search_branch(&self, wg_sibling(tree, branch));
    self.best.tired = self.tries > search->patience;
    if (self.best.target == WG_NONE)
        self.best.square = self.best.tired ? INFINITY : self.again;
    return self.best;
}

static double nearest_stranger(const wg_linker *linker, const wg_link_search *search,
                               const wg_branch *leaf, const wg_box *from, uint32_t own,
                               double least)
{
    for (uint32_t member = leaf->first; member < leaf->end; member++) {
        uint32_t site = wg_tree_site(search->tree, member);
        wg_box at = wg_box_at(linker->link_index.sites->point[site]);
        double square = wg_box_square(&at, from);
        if (square < least && wg_sets_find(search->sets, site) != own)
            least = square;
    }
    return least;
}

double wg_search_from_branch(const wg_linker *linker, const wg_link_search *search, uint32_t branch)
{
    const wg_tree *tree = search->tree;
    const wg_box *from = &tree->box[branch];
    uint32_t own = search->label[branch];
    double least = INFINITY;
    for (; tree->branch[branch].parent != WG_NONE && least > search->limit &&
           depth_within(&tree->box[branch], from, linker->link_index.sites->round) < least;
         branch = tree->branch[branch].parent) {
        wg_descent descent;
        wg_descent_start(&descent, wg_sibling(tree, branch));
        descent.square[0] = wg_box_square(&tree->box[descent.branch[0]], from);
        while (descent.depth && least > search->limit) {
            uint32_t index = descent.branch[--descent.depth];
            const wg_branch *other = &tree->branch[index];
            double square = descent.square[descent.depth];
            if (square >= least || search->label[index] == own)
                continue;
            if (square > search->limit)
                least = square;
            else if (other->second)
                wg_descend(&descent, tree, index, from);
            else
                least = nearest_stranger(linker, search, other, from, own, least);
        }
    }
    return least > search->limit ? least : 0;
}

void wg_label_branches(const wg_tree *tree, uint32_t *sets, uint32_t *label)
{
    for (size_t i = tree->count; i-- > 0;) {
        const wg_branch *branch = &tree->branch[i];
        if (branch->second) {
            label[i] = label[i + 1] == label[branch->second] ? label[i + 1] : WG_NONE;
            continue;
        }
        label[i] = wg_sets_find(sets, wg_tree_site(tree, branch->first));
        for (uint32_t member = branch->first + 1; member < branch->end; member++)
            if (wg_sets_find(sets, wg_tree_site(tree, member)) != label[i]) {
                label[i] = WG_NONE;
                break;
            }
    }
}
