/* Looks: the recipes for a level's textures and sprites, as wgen-looks(5) specifies them. */
#ifndef WG_DRAW_LEVEL_LOOKS_H
#define WG_DRAW_LEVEL_LOOKS_H

#include "base/memory.h"
#include "base/source.h"
#include "draw/image/colour.h"

/* In the order of painting. */
typedef enum wg_look_kind {
    WG_LOOK_WATER,
    WG_LOOK_PIT,
    WG_LOOK_GROUND,
    WG_LOOK_WALL,
    WG_LOOK_THING
} wg_look_kind;

typedef enum wg_trait {
    WG_TRAIT_SQUARE,
    WG_TRAIT_WOBBLE,
    WG_TRAIT_BLUR,
    WG_TRAIT_RIM,
    WG_TRAIT_DROP,
    WG_TRAIT_PATCHES,
    WG_TRAIT_DEPTH,
    WG_TRAIT_HEIGHT,
    WG_TRAIT_SHINE,
    WG_TRAIT_SHIFT,
    WG_TRAIT_GROW,
    WG_TRAIT_TINT,
    WG_TRAIT_OUTLINE,
    WG_TRAIT_AFLOAT,
    WG_TRAIT_FLAT,
    WG_TRAIT_DECK,
    WG_TRAITS
} wg_trait;

typedef enum wg_step_kind {
    /* Of a texture. */
    WG_STEP_CLOUDS,
    WG_STEP_VEINS,
    WG_STEP_CELLS,
    WG_STEP_BRICKS,
    WG_STEP_CHECKS,
    WG_STEP_SPECKS,
    WG_STEP_FACE,
    WG_STEP_SCATTER,
    /* Of a thing. */
    WG_STEP_OR,
    WG_STEP_IF,
    WG_STEP_SHADOW,
    WG_STEP_GLOW,
    WG_STEP_DISC,
    WG_STEP_BALL,
    WG_STEP_TUFT,
    WG_STEP_STONE,
    WG_STEP_FRONDS,
    WG_STEP_BOX,
    WG_STEP_LINE,
    WG_STEP_POLYGON,
    WG_STEP_KINDS
} wg_step_kind;

enum { WG_STEP_NUMBERS = 32, WG_MOST_STEPS = 256, WG_LOOK_COLOURS = 4 };

/* The sides on which a thing joins its neighbours, and which way it then runs. */
enum {
    WG_JOINS_NORTH = 1,
    WG_JOINS_EAST = 2,
    WG_JOINS_SOUTH = 4,
    WG_JOINS_WEST = 8,
    WG_JOINS_ACROSS = 16
};

typedef struct wg_step {
    wg_step_kind kind;
    int swatch; /* which of the tile's colours, from 1; or 0 for `colour` */
    wg_colour colour;
    float light;
    bool plain;                   /* it has no outline */
    uint8_t with, without;        /* of `if`: the joins that must hold, and that must not */
    const char *thing;            /* of `scatter` */
    int count;                    /* of numbers */
    float value[WG_STEP_NUMBERS]; /* in tiles or shares: the file's numbers over 100 */
} wg_step;

typedef struct wg_look {
    const char *name;
    wg_look_kind kind;
    float trait[WG_TRAITS];
    WG_ARRAY(wg_step) steps;
} wg_look;

/* In scratch memory. Zeroed, it is empty. */
typedef WG_ARRAY(wg_look) wg_looks;

/* A look replaces an earlier one of its name, in its place. */
bool wg_looks_add(wg_context *context, wg_looks *looks, const wg_source *source);
/* NULL if there is none. */
const wg_look *wg_look_find(const wg_looks *looks, const char *name);

#endif
