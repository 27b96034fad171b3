/* The one list: each line names a value, such as wg_rivers_stage, wg_points_import, wg_json_export
 * or wg_png_render. Whoever includes this defines the macros it wants. A stage's products can be
 * made stale only by importers, and by the stages above it. */
#ifndef STAGE
#define STAGE(name)
#endif
#ifndef IMPORT
#define IMPORT(name)
#endif
#ifndef EXPORT
#define EXPORT(name)
#endif
#ifndef RENDER
#define RENDER(name)
#endif

STAGE(sphere)
STAGE(plates)
STAGE(climate)
STAGE(rivers)
STAGE(crop)
STAGE(plan)
STAGE(tiles)
STAGE(coast)
STAGE(nodes)
STAGE(prune)
STAGE(connect)
STAGE(realms)
STAGE(edit)

IMPORT(ascii)
IMPORT(heightmap)
IMPORT(mask)
IMPORT(points)

#ifdef WG_WITH_TILED
IMPORT(kit)
IMPORT(tiled)
#endif

#ifdef WG_WITH_DOT
IMPORT(dot)
#endif

EXPORT(csv)
EXPORT(cubemap)
EXPORT(dot)
EXPORT(geojson)
EXPORT(geotiff)
EXPORT(glb)
EXPORT(json)
EXPORT(markdown)
EXPORT(png16)
EXPORT(raw)
EXPORT(raw16)
EXPORT(tiled)

RENDER(png)
RENDER(ppm)
RENDER(rgba)
RENDER(svg)
RENDER(ascii)
RENDER(ansi)
RENDER(probe)

#undef STAGE
#undef IMPORT
#undef EXPORT
#undef RENDER
