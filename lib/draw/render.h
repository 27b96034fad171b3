/* What the formats of wgen-render share with each other, and with the tool. */
#ifndef WG_DRAW_RENDER_H
#define WG_DRAW_RENDER_H

#include "draw/ansi/ansi.h"
#include "draw/contact.h"
#include "world/definition.h"

typedef struct wg_render_params {
    wg_picture_params picture;
    wg_maybe_int style;
    wg_maybe_pair pixel, position; /* for probe */
    bool guide;
    wg_screen screen; /* for ansi; only the tool sets it, from a real terminal */
} wg_render_params;

/* The rows of an option table, for any struct that starts with a wg_render_params. */
#define WG_PICTURE_OPTION(name, kind, field) WG_OPTION(name, kind, wg_render_params, picture.field)
#define WG_PICTURE_OPTIONAL(name, kind, field)                                                     \
    WG_OPTIONAL(name, kind, wg_render_params, picture.field)

/* clang-format off */
#define WG_WIDTH_OPTION(unit, help)                                                                \
    {WG_PICTURE_OPTIONAL("width", INT, width), unit, help, 1, WG_MAX_WINDOWED, .basic = true}

/* What is shown. */
#define WG_VIEW_OPTIONS                                                                            \
    {WG_PICTURE_OPTION("layer", TEXT, layer), "NAME", "show this layer, with a key"},              \
    {WG_PICTURE_OPTION("projection", CHOICE, projection), NULL, "how a planet is laid flat",       \
     .choices = wg_projection_names, .usual = "equirectangular", .basic = true},                   \
    {WG_PICTURE_OPTIONAL("at", PAIR, at), "LON,LAT",                                               \
     "the centre of a planet's picture; by default 0,0, or a globe's side with most land",         \
     -360, 360},                                                                                   \
    {WG_PICTURE_OPTIONAL("span", NUMBER, span), "KM", "a close-up of the globe, this wide",        \
     0.1, 1000000},                                                                                \
    {WG_PICTURE_OPTION("bare", FLAG, bare), NULL, "draw the ground alone, with no places or marks"}

/* Which part of it. */
#define WG_WINDOW_OPTIONS                                                                          \
    {WG_PICTURE_OPTIONAL("window", SIZE, window), "WxH",                                           \
     "draw only this many pixels of the picture, with no legend, key or title",                    \
     1, WG_MAX_PICTURE},                                                                           \
    {WG_PICTURE_OPTION("corner", PAIR, corner), "X,Y", "the window's top left pixel",              \
     -WG_MAX_WINDOWED, WG_MAX_WINDOWED, .usual = "0,0", .needs = "window"}

#define WG_GUIDE_OPTION                                                                            \
    {WG_OPTION("guide", FLAG, wg_render_params, guide), NULL,                                      \
     "also write NAME.json: where each thing lies on the picture, and its legend"}

#define WG_PROBE_OPTIONS                                                                           \
    {WG_OPTIONAL("pixel", PAIR, wg_render_params, pixel), "X,Y",                                   \
     "the pixel that a probe reads; by default the middle", -WG_MAX_WINDOWED, WG_MAX_WINDOWED},    \
    {WG_OPTIONAL("position", PAIR, wg_render_params, position), "X,Y",                             \
     "the position in the world that a probe reads", -1e9, 1e9, .excludes = "pixel"}

/* How it is painted. */
#define WG_PAINT_OPTIONS                                                                           \
    {WG_OPTIONAL("style", CHOICE, wg_render_params, style), NULL,                                  \
     "the look of the map; by default natural if it has a climate, else relief",                   \
     .choices = wg_style_names, .basic = true},                                                    \
    {WG_PICTURE_OPTIONAL("sign-scale", NUMBER, sign_scale), "FACTOR",                                 \
     "the size of signs and names, where 1 suits a screen; by default it follows the picture's",   \
     0.1, 16},                                                                                     \
    {WG_PICTURE_OPTION("graticule", FLAG, graticule), NULL, "draw meridians and parallels, or a numbered grid"},       \
    {WG_PICTURE_OPTION("joints", FLAG, joints), NULL, "show a level's joints and boxes"},          \
    {WG_PICTURE_OPTIONAL("roofs", CHOICE, roofs), NULL,                                            \
     "whether a town's buildings have their roofs on; by default they do",                         \
     .choices = WG_WORDS("no", "yes")},                                                            \
    {WG_PICTURE_OPTION("no-labels", FLAG, no_labels), NULL, "leave out names, legend and key"},    \
    {WG_PICTURE_OPTION("palette", FILE, palette), "FILE", "colours to lay over the usual ones",    \
     .folder = "palettes"},                                                                        \
    {WG_PICTURE_OPTION("looks", FILE, looks), "FILE",                                              \
     "textures and sprites to lay over a level's own", .folder = "looks"}
/* clang-format on */

/* A contact sheet's picture options, in any format of wgen-render. Fails for one that has none. */
bool wg_sheet_params(wg_context *context, const wg_export *format, const wg_render_params *params,
                     wg_picture_params *picture);
bool wg_write_sheet(wg_sink *sink, const wg_export *format, const wg_render_params *params,
                    const wg_contact_sheet *sheet);

#endif
