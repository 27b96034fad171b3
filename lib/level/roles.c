#include "level/roles.h"

#include <string.h>

enum { CENSUS_TILES = 1 << 13 };

static const struct role {
    const char *setting, *name;
    wg_class tile_class;
    uint8_t glyph; /* if it is free */
    bool borrows;  /* the commonest tile of its class will do */
} defaults[WG_TILE_ROLES] = {
    [WG_TILE_PASSAGE] = {"tile.passage", "path", WG_FLOOR, '.', true},
    [WG_TILE_BRIDGE] = {"tile.bridge", "bridge", WG_FLOOR, '=', false},
    [WG_TILE_SANDBAR] = {"tile.sandbar", "sandbar", WG_SHALLOW, ';', false},
    [WG_TILE_GROUND] = {"tile.ground", "grass", WG_FLOOR, '"', true},
    [WG_TILE_BEACH] = {"tile.beach", "sand", WG_FLOOR, ':', false},
    [WG_TILE_THICKET] = {"tile.thicket", "tree", WG_BLOCKED, 'T', false},
    [WG_TILE_BOULDER] = {"tile.boulder", "boulder", WG_BLOCKED, 'o', false},
    [WG_TILE_SHALLOW] = {"tile.shallow", "shallows", WG_SHALLOW, '~', true},
    [WG_TILE_DEEP] = {"tile.deep", "sea", WG_DEEP, 'W', true},
    [WG_TILE_DOCK] = {"tile.dock", "dock", WG_FLOOR, '_', false},
    [WG_TILE_STREAM] = {"tile.stream", "ford", WG_SHALLOW, '-', false},
};

void wg_roles_open(wg_roles *roles, wg_world *world, wg_tilemap *map)
{
    *roles = (wg_roles){.world = world, .map = map};
    size_t cells = wg_cell_count(world), step = cells / CENSUS_TILES | 1;
    for (size_t cell = 0; cell < cells; cell += step)
        roles->census[map->tile[cell]] += !map->zone || !map->zone[cell];
}

const char *wg_role_name(const wg_world *world, wg_tile_role role)
{
    const char *name = wg_get(world, defaults[role].setting);
    return name && *name ? name : defaults[role].name;
}

/* The commonest tile of the class with that name, or with any if it is NULL; else 0. */
static uint8_t commonest(const wg_roles *roles, wg_class tile_class, const char *name)
{
    const wg_tilemap *map = roles->map;
    int best = 0;
    for (int glyph = '!'; glyph <= '~'; glyph++)
        if (map->name_of[glyph] && map->class_of[glyph] == tile_class &&
            (!name || !strcmp(map->name_of[glyph], name)) &&
            (!best || roles->census[glyph] > roles->census[best]))
            best = glyph;
    return (uint8_t)best;
}

static uint8_t free_glyph(const wg_tilemap *map, uint8_t wanted)
{
    for (int glyph = '~'; map->name_of[wanted]; glyph--) {
        if (glyph < '!')
            return 0;
        wanted = (uint8_t)glyph;
    }
    return wanted;
}

static uint8_t choose_glyph(wg_context *context, wg_roles *roles, wg_tile_role role)
{
    wg_class tile_class = defaults[role].tile_class;
    const char *name = wg_role_name(roles->world, role);
    uint8_t named = commonest(roles, tile_class, name);
    if (named)
        return named;

    uint8_t usual = commonest(roles, tile_class, NULL);
    uint8_t glyph = free_glyph(roles->map, defaults[role].glyph);
    bool asked_for = wg_get(roles->world, defaults[role].setting);
    if (usual && defaults[role].borrows && !asked_for && roles->census[usual])
        return usual;
    if (usual && !glyph) /* the setting tells wgen-check which tile stood in */
        return wg_set(context, roles->world, defaults[role].setting, roles->map->name_of[usual])
                   ? usual
                   : 0;
    if (!glyph) {
        wg_set_error(context, WG_BAD_INPUT,
                     "the legend has no %s tile and no free glyph for one; remove a row from it",
                     wg_class_names[tile_class]);
        return 0;
    }
    char text[] = {(char)glyph, 0};
    wg_table *legend = wg_table_find(roles->world, "legend");
    size_t row = legend->rows;
    if (!wg_table_resize(context, legend, row + 1))
        return 0;
    const char *const columns[] = {"glyph", "name", "class"};
    const char *const values[] = {text, name, wg_class_names[tile_class]};
    for (size_t i = 0; i < WG_COUNT(columns); i++) {
        wg_str *cells = wg_cells_need(context, legend, columns[i], WG_STR);
        if (cells)
            cells[row] = wg_intern(context, roles->world, values[i]);
    }
    return !wg_failed(context) && wg_tilemap_open(context, roles->world, roles->map) ? glyph : 0;
}

uint8_t wg_role_glyph(wg_context *context, wg_roles *roles, wg_tile_role role)
{
    if (!roles->glyph[role])
        roles->glyph[role] = choose_glyph(context, roles, role);
    return roles->glyph[role];
}
