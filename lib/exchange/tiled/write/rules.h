/* The rules of a --tileset file, whose syntax is in wgen-tiled(7). */
#ifndef WG_EXCHANGE_TILED_WRITE_RULES_H
#define WG_EXCHANGE_TILED_WRITE_RULES_H

#include "exchange/tiled/write/draft.h"

typedef struct wg_tile_choice {
    uint32_t gid, weight;
} wg_tile_choice;

/* The tiles for `name` where other things lie on all of `sides`. */
typedef struct wg_tile_rule {
    const char *name;
    uint8_t sides;
    uint32_t total_weight;
    WG_ARRAY(wg_tile_choice) variants;
} wg_tile_rule;

typedef struct wg_tile_relation {
    const char *name, *other;
    bool is_under; /* else the two are alike, with no edge between them */
    size_t line;
} wg_tile_relation;

typedef struct wg_tile_rules {
    wg_map_draft *draft;
    const wg_source *source;
    size_t line;
    char *rest;
    WG_ARRAY(wg_tile_rule) rules;
    WG_ARRAY(wg_tile_relation) relations;
} wg_tile_rules;

#define WG_RULE_FAULT(file, ...)                                                                   \
    wg_fail_at((file)->draft->context, (file)->source, (file)->line, __VA_ARGS__)

/* Set `draft` and `source` first. The images that it names become the draft's tilesets. */
bool wg_read_tile_rules(wg_tile_rules *file);

#endif
