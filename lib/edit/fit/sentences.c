/* The sentences of a history take the new names of realms, cultures and features. Places need no
 * such help, since the table `toponym` says what the sentences call them. */
#include "edit/fit/fit.h"
#include "world/mentions.h"
#include "world/network.h"
#include "world/realms.h"

typedef struct renaming {
    wg_context *context;
    wg_world *world;
    wg_name_finder old; /* gives the new name, or 0 for one that stays */
    bool any;
} renaming;

/* Those that stay are listed too, since one may hold another, as a gulf holds its port's. */
static bool list_names(renaming *work, const wg_world *before, const char *name)
{
    const wg_table *was = wg_table_find(before, name), *now = wg_table_find(work->world, name);
    const wg_str *old = wg_cells(was, "name", WG_STR), *given = wg_cells(now, "name", WG_STR);
    const uint32_t *id = given && wg_cells(now, "id", WG_U32) ? wg_cells(was, "id", WG_U32) : NULL;
    wg_id_index index;
    if (id && !wg_id_index_build(work->context, now, &index))
        return false;
    for (size_t row = 0; old && row < was->rows && wg_keep_going(work->context, row); row++) {
        const char *text = wg_text(before, old[row]);
        uint32_t same = id ? wg_id_row(&index, id[row]) : WG_NONE;
        bool renamed = same != WG_NONE && !wg_same_text(text, wg_text(work->world, given[same]));
        work->any |= renamed;
        wg_name_finder_add(work->context, &work->old, text, renamed ? given[same] : 0);
    }
    return !wg_failed(work->context);
}

static bool reword_cell(const renaming *work, wg_str *cell)
{
    wg_context *context = work->context;
    wg_scope scope = wg_scope_open(context);
    wg_sink reworded = wg_sink_to_memory(context);
    const char *sentence = wg_text(work->world, *cell);
    size_t size;
    for (const char *at = sentence; *at; at += size) {
        uint32_t name = wg_name_at(&work->old, sentence, at, &size);
        if (name && name != WG_NONE)
            wg_put_text(&reworded, wg_text(work->world, name));
        else
            wg_put_format(&reworded, "%.*s", (int)size, at);
    }
    const char *text = wg_sink_text(&reworded);
    *cell = text ? wg_intern(context, work->world, text) : *cell;
    wg_scope_close(context, scope);
    return !wg_failed(context);
}

static bool reword_column(const renaming *work, const char *name, const char *column)
{
    const wg_table *table = wg_table_find(work->world, name);
    wg_str *cells = wg_cells(table, column, WG_STR);
    for (size_t row = 0; cells && row < table->rows; row++)
        if (!wg_keep_going(work->context, row) || !reword_cell(work, &cells[row]))
            return false;
    return true;
}

bool wg_fit_sentences(wg_context *context, wg_world *world, const wg_world *before)
{
    renaming work = {context, world};
    if (!wg_get(world, WG_REALMS_COLUMNS))
        return true;
    for (const char *const *table = WG_WORDS("toponym", "fallen", "realm", "culture", "feature");
         *table; table++)
        if (!list_names(&work, before, *table))
            return false;
    return !work.any ||
           (wg_own_parts(context, world, "table:event table:toponym") &&
            reword_column(&work, "event", "text") && reword_column(&work, "toponym", "meaning"));
}
