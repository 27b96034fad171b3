/* A world as plain text. */
#ifndef WG_DRAW_ASCII_ASCII_H
#define WG_DRAW_ASCII_ASCII_H

#include "base/sink.h"
#include "draw/scene/scene.h"

/* The width counts characters. Without one, a tile map has a character for each tile. */
bool wg_write_ascii(wg_sink *sink, const wg_world *world, const wg_picture_params *params);

#endif
