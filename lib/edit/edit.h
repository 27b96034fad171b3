/* wgen-edit: carries out a user's lines, pins what they decide, and fits the world round that. */
#ifndef WG_EDIT_EDIT_H
#define WG_EDIT_EDIT_H

#include "edit/script/script.h"

/* Runs other stages again, with the options in the world's history. */
typedef bool wg_renewal(wg_context *context, wg_world *world);

typedef struct wg_edit_params {
    wg_script script;
    wg_renewal *renew_ground; /* the climate and the rivers that it has */
    wg_renewal *renew_realms;
    /* For lines that an overworld has kept for a level: that world, which has their files, and the
     * node's own kit. Otherwise NULL. */
    const wg_world *overworld;
    const char *kit;
} wg_edit_params;

/* Refuses, naming it, a line whose verb is unknown or that is too short for it. */
bool wg_edit_admit(wg_context *context, const wg_script *script);
/* Afterwards every promise holds that held before. A failure names the line at fault. */
bool wg_edit_run(wg_context *context, wg_world *world, const wg_edit_params *params);

#define WG_PIN_PARTS "table:pin layer:" WG_PAINTED_LAYER

/* Before another stage runs: makes the pins follow what has been changed by hand. */
bool wg_pins_refresh(wg_context *context, wg_world *world);
/* After it: puts back what is pinned, and fails, naming the edit, if that cannot hold.
 * `before` excuses promises that were broken already, and may be NULL. */
bool wg_pins_keep(wg_context *context, wg_world *world, const wg_world *before,
                  bool heights_are_new);

/* The edits that an overworld holds for a level that has just been made from it. */
typedef struct wg_level_edits {
    wg_edit_params of_plan, of_tiles;
} wg_level_edits;

/* Whether an admitted line that starts with `level` is about rooms or doors. */
bool wg_is_of_plan(const wg_edit_line *line);
bool wg_level_edits_open(wg_context *context, const wg_world *overworld, const wg_world *level,
                         wg_level_edits *edits);
/* Gives `blank`, from which the level will be made again, the level's plan as edited. */
bool wg_edit_level_plan(wg_context *context, const wg_level_edits *edits, const wg_world *level,
                        wg_world *blank);

#endif
