/* The verbs of wgen-edit(1). Each takes the rest of the line in hand, changes the world and leaves
 * its pins. None looks to the promises: that is done once, after the last line. */
#ifndef WG_EDIT_VERBS_VERBS_H
#define WG_EDIT_VERBS_VERBS_H

#include "edit/script/editor.h"

bool wg_edit_set(wg_editor *editor);
bool wg_edit_reseed(wg_editor *editor);
bool wg_edit_add(wg_editor *editor);
bool wg_edit_remove(wg_editor *editor);
bool wg_edit_move(wg_editor *editor);
bool wg_edit_unpin(wg_editor *editor);
bool wg_edit_paint(wg_editor *editor);
bool wg_edit_stamp(wg_editor *editor);
bool wg_edit_reroll(wg_editor *editor);
bool wg_edit_raise(wg_editor *editor);
bool wg_edit_lower(wg_editor *editor);
bool wg_edit_flood(wg_editor *editor);

/* Carries out the editor's line. */
bool wg_edit_obey(wg_editor *editor);

/* Warns if the level behind the node with that key has lines that go by position. */
bool wg_warn_of_shifting_level(wg_editor *editor, const char *node);

/* Sets a cell, with all that follows from that column, and pins it. */
bool wg_set_cell(wg_editor *editor, const wg_target *target, const char *column, const char *value);
/* Writes a pinned value. A key, or the start, is taken from the node that had it. */
bool wg_write_pinned(wg_context *context, const wg_target *target, const wg_column *column,
                     const char *value);
bool wg_add_column(wg_editor *editor);

/* Puts a node there, in the environment of that spot, and pins it with that verb. */
bool wg_place_node(wg_editor *editor, const wg_target *node, const char *verb, wg_fix x, wg_fix y);
bool wg_add_node(wg_editor *editor, wg_target *node);
bool wg_add_link(wg_editor *editor, wg_target *link);
/* Removes the links or doors that end at that id, with their pins. */
bool wg_remove_ends(wg_editor *editor, const char *table, uint32_t id);

/* Reads a kit, built in or from a file. With `attach`, the file goes into the world. */
const struct wg_kit *wg_edit_kit(wg_editor *editor, const char *name, bool attach);
/* For a line that is kept for later: attaches the kit that it names. */
bool wg_attach_named_kit(wg_editor *editor);
/* The name of the level's own kit; NULL, and an error, if the line must give it. */
const char *wg_level_kit(const wg_editor *editor);
bool wg_need_tiles(const wg_editor *editor);

/* Shapes the heights as a pin of the table `ground` says. */
bool wg_shape_ground(wg_context *context, wg_world *world, wg_pin pin);

#endif
