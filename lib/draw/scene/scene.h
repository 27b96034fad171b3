/* What a picture is drawn from, and what each kind of picture must supply. */
#ifndef WG_DRAW_SCENE_SCENE_H
#define WG_DRAW_SCENE_SCENE_H

#include "base/maybe.h"
#include "draw/canvas/text.h"
#include "draw/image/palette.h"
#include "draw/scene/view.h"
#include "world/world.h"

typedef enum wg_style {
    WG_BEST_STYLE = -1,
    WG_RELIEF,
    WG_NATURAL,
    WG_CHART,
    WG_POLITICAL
} wg_style;
extern const char *const wg_style_names[]; /* ends with NULL */
/* The first of them, which colour the ground alone. */
extern const char *const wg_ground_style_names[];

typedef struct wg_picture_params {
    wg_maybe_int width;       /* pixels */
    const char *width_option; /* what a message calls that, if not --width */
    const char *layer;        /* show this layer, with a key; or NULL */
    wg_source palette;        /* laid over the built-in colours; may be no file */
    wg_source looks; /* laid over the built-in textures and sprites of levels; may be no file */
    wg_style style;
    wg_projection projection;
    wg_maybe_pair at;     /* longitude and latitude of the centre */
    wg_maybe_number span; /* kilometres across a close-up of the globe */
    wg_maybe_size window; /* draw only this much of the picture, */
    wg_pair corner;       /* from this pixel of it */
    wg_maybe_number sign_scale;
    wg_maybe_int roofs; /* 0 to look inside a town's buildings */
    bool graticule;
    bool joints;    /* show a level's joints and boxes */
    bool no_labels; /* no names, legend, key or other lettering */
    bool bare;      /* the ground alone: no lettering, marks, places or links */
} wg_picture_params;

enum { WG_MAX_WINDOWED = 1 << 20 }; /* pixels across a picture that is seen through a window */

/* Asks for what suits the world. */
static inline wg_picture_params wg_picture_defaults(void)
{
    return (wg_picture_params){.style = WG_BEST_STYLE};
}

/* The layer of that name, or an error that lists the others. */
const wg_column *wg_layer_to_show(wg_context *context, const wg_world *world, const char *name);

/* All that a picture is drawn from. It is in scratch memory, and borrows the world. */
typedef struct wg_scene {
    const wg_world *world;
    wg_picture_params params; /* less what does not apply to this world */
    wg_style style;
    wg_pair centre;     /* of a planet */
    wg_view view;       /* the picture's size, and where things fall on it */
    wg_palette palette; /* the kind's own, then the world's `set palette`, then the user's */
    const struct wg_painter *painter;
    void *prepared;         /* by its `frame`, for its `draw` */
    struct wg_guide *guide; /* learns where things are drawn; may be NULL */
} wg_scene;

/* One kind of picture. */
typedef struct wg_painter {
    const char *palette; /* in share/palettes */
    /* Sets scene->view, of the whole picture, whose width must be params.width if that is given.
     * The rest is ready. */
    bool (*frame)(wg_context *context, wg_scene *scene);
    /* Covers the whole canvas, which has the view's size. Runs inside a scope. */
    bool (*draw)(wg_context *context, const wg_scene *scene, wg_canvas *canvas);
} wg_painter;

#endif
