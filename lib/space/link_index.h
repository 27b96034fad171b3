/* Links between sites, indexed by where they run. Links can be added at any time.
 *
 * A link is filed under the leaf of its lower site, and each branch of the sites' tree has a
 * second box, its reach, that holds all its sites and links. Any thread may ask questions. */
#ifndef WG_SPACE_LINK_INDEX_H
#define WG_SPACE_LINK_INDEX_H

#include "space/tree.h"

typedef struct wg_indexed_link {
    uint32_t a, b; /* sites, the lower first */
    uint32_t next; /* in the same leaf, or WG_NONE */
} wg_indexed_link;

typedef struct wg_link_index {
    const wg_sites *sites;
    wg_box *reach;  /* by branch */
    uint32_t *head; /* by branch: a leaf's newest link, or WG_NONE */
    WG_ARRAY(wg_indexed_link) links;
} wg_link_index;

bool wg_link_index_open(wg_context *context, const wg_sites *sites, size_t expected_links,
                        wg_link_index *link_index);
bool wg_link_index_add(wg_context *context, wg_link_index *link_index, uint32_t a, uint32_t b);
/* An index of a world's links, but for those of the kind `sea`. If `rows` is not NULL, it gets each
 * one's row in the table. */
bool wg_link_index_of_links(wg_context *context, const wg_network *network, const wg_sites *sites,
                            wg_link_index *link_index, uint32_t **rows);
/* An index with a link for each row of the table `territory`, which must have some. */
bool wg_link_index_of_territories(wg_context *context, const wg_table *table, wg_sites *corners,
                                  wg_link_index *link_index);

/* A visit to all that may meet a link. */
typedef struct wg_link_query {
    const wg_link_index *link_index;
    wg_vec3 from, normal;
    wg_box box;
    uint32_t link;
    size_t depth;
    uint32_t stack[WG_TREE_DEPTH];
} wg_link_query;

/* The two points may be the same. */
void wg_link_query_start(wg_link_query *query, const wg_link_index *link_index, wg_vec3 from,
                         wg_vec3 to);
/* The same for all that may meet a box. */
void wg_link_query_box(wg_link_query *query, const wg_link_index *link_index, wg_box box);
/* The next link that may meet it, or WG_NONE. */
uint32_t wg_link_query_next(wg_link_query *query);

/* A link, by its sites; a site alone is given twice. */
typedef struct wg_obstacle {
    uint32_t a, b;
} wg_obstacle;

/* Whether a site lies on the link, or another link crosses it. Either end may be a site of this
 * index, which is then no obstacle, or WG_NONE. */
bool wg_link_index_blocks(const wg_link_index *link_index, wg_vec3 from, wg_vec3 to,
                          wg_obstacle ends, wg_obstacle *obstacle);
/* Whether two sites are antipodes, so that what a link between them meets cannot be told. With no
 * third site, any arc will do. */
bool wg_has_no_arc(const wg_sites *sites, uint32_t a, uint32_t b);
/* Whether a link between two sites would be blocked, is there already, or has no arc. */
bool wg_link_index_refuses(const wg_link_index *link_index, uint32_t a, uint32_t b,
                           wg_obstacle *obstacle);

/* The discs round sites that links should keep out of. */
typedef struct wg_discs {
    double radius; /* in the points' units */
    double share;  /* if not 0, each reaches this share of the way to its site's nearest instead */
} wg_discs;

/* Reads the setting `radius`. Without it the discs are empty. */
bool wg_discs_of(wg_context *context, const wg_world *world, wg_discs *discs);
/* The points' units in one of the world's: a plane's own unit, a tile or a kilometre. */
bool wg_unit_of(wg_context *context, const wg_world *world, double *unit);
/* A third site whose disc the link enters, or WG_NONE. */
uint32_t wg_grazed_site(const wg_sites *sites, wg_discs discs, uint32_t a, uint32_t b);

#endif
