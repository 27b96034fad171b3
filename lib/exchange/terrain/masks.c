/* A mask for each class of a layer. A pixel shares its white among the four cells round it, so
 * that painted ground blends where biomes meet. */
#include "base/source.h"
#include "draw/png/png.h"
#include "exchange/cells.h"
#include "exchange/path.h"
#include "exchange/terrain/terrain.h"

#include <string.h>

enum { CLASSES = 256, WHITE = 255, WIDEN = 257 /* takes 8 bits to 16 */ };

typedef struct blend {
    uint8_t class[4], share[4];
} blend;

typedef struct mask_job {
    const wg_terrain_params *params;
    const uint8_t *cells;
    wg_sampler sampler;
    size_t count;
    blend *blends;
    uint16_t *samples;
} mask_job;

bool wg_is_class_layer(const wg_world *world, const char *name)
{
    const wg_column *layer = name ? wg_layer_find(world, name) : NULL;
    if (!layer || wg_type_size(layer->type) != 1)
        return false;
    return layer->type == WG_GLYPH || wg_table_find(world, name) || !strcmp(name, "continent");
}

static void blend_batch(const wg_context *worker, void *argument, size_t pixel,
                        const wg_stencils *stencils)
{
    (void)worker;
    const mask_job *job = argument;
    for (size_t i = 0; i < stencils->count; i++) {
        blend *mix = &job->blends[pixel + i];
        float total = 0;
        for (int corner = 0, given = 0; corner < 4; corner++) {
            total += stencils->weight[corner][i];
            int reached = corner == 3 ? WHITE : WG_MAX(wg_channel(total * WHITE), given);
            mix->class[corner] = job->cells[stencils->cell[corner][i]];
            mix->share[corner] = (uint8_t)(reached - given);
            given = reached;
        }
        job->samples[pixel + i] = job->cells[stencils->nearest[i]];
    }
}

static uint8_t share_of(const blend *mix, int class)
{
    int share = 0;
    for (int corner = 0; corner < 4; corner++)
        share += mix->class[corner] == class ? mix->share[corner] : 0;
    return (uint8_t)share;
}

/* A PNG mask has 8 bits, as engines' weight maps do. */
static bool put_mask(wg_sink *sink, const mask_job *job, int class)
{
    uint8_t *bytes = (uint8_t *)job->samples;
    if (job->params->raw) {
        for (size_t i = 0; i < job->count; i++)
            job->samples[i] = (uint16_t)(share_of(&job->blends[i], class) * WIDEN);
        return wg_put_samples(sink, &job->sampler, job->params, job->samples, NULL);
    }
    for (size_t i = 0; i < job->count; i++)
        bytes[i] = share_of(&job->blends[i], class);
    return wg_write_png(sink, WG_PNG_GREY8, job->sampler.width, job->sampler.height, bytes);
}

/* The class's name where the layer's table gives one that no other class has, else its number. */
static void name_classes(wg_context *context, const wg_world *world, const char *layer,
                         const char *names[CLASSES])
{
    const wg_table *table = wg_table_find(world, layer);
    const wg_column *ids = wg_column_find(table, "id");
    const wg_str *texts = wg_cells(table, "name", WG_STR);
    for (size_t row = 0; ids && texts && row < table->rows; row++) {
        double id = wg_cell_number(ids, row);
        const char *name = wg_safe_name(context, wg_text(world, texts[row]));
        bool usable = name && id >= 0 && id < CLASSES && (*name < '0' || *name > '9') && *name;
        for (int other = 0; usable && other < CLASSES; other++)
            usable = !names[other] || !wg_same_word(names[other], name);
        if (usable)
            names[(int)id] = name;
    }
    for (int class = 0; class < CLASSES; class ++)
        if (!names[class])
            names[class] = wg_format_text(context, "%d", class);
}

void wg_flag_classes(const wg_world *world, const char *name, bool present[CLASSES])
{
    const uint8_t *classes = wg_layer_find(world, name)->cells;
    for (size_t cell = 0, cells = wg_cell_count(world); cell < cells; cell++)
        present[classes[cell]] = true;
}

bool wg_write_masks(wg_sink *sink, const wg_world *world, const wg_terrain_params *params,
                    const wg_folder *folder, const char *stem, const char *extension,
                    wg_terrain_notes *notes)
{
    wg_context *context = sink->context;
    mask_job job = {params, wg_layer_find(world, params->layer)->cells};
    if (!wg_terrain_sampler(context, world, params, &job.sampler))
        return false;
    job.count = (size_t)job.sampler.width * job.sampler.height;
    job.blends = WG_NEW(context, blend, job.count);
    job.samples = WG_NEW(context, uint16_t, job.count);
    const char *names[CLASSES] = {0};
    name_classes(context, world, params->layer, names);
    notes->header = wg_terrain_header(context, &job.sampler, params, 1, 0);
    if (wg_failed(context) || !job.blends || !job.samples ||
        !wg_each_stencil(context, &job.sampler, 0, job.sampler.height, blend_batch, &job) ||
        !wg_put_samples(sink, &job.sampler, params, job.samples, notes->header))
        return false;
    bool present[CLASSES];
    memcpy(present, params->in_chunks, sizeof present);
    wg_flag_classes(world, params->layer, present);
    int written = 0;
    for (int class = 0; class < CLASSES && !wg_failed(context); class ++) {
        if (!present[class])
            continue;
        wg_scope scope = wg_scope_open(context);
        wg_sink mask = wg_sink_to_memory(context);
        const char *name = wg_format_text(context, "%s-%s%s", stem, names[class], extension);
        if (name && put_mask(&mask, &job, class))
            written += folder->put(context, folder->user, name, mask.bytes, mask.size);
        wg_scope_close(context, scope);
    }
    notes->advice = wg_format_text(context, "%d masks of %dx%d, named %s-NAME%s", written,
                                   job.sampler.width, job.sampler.height, stem, extension);
    return !wg_failed(context);
}
