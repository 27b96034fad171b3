/* A picture that wgen made of a planet has a blend of four cells in each pixel, and blending the
 * pixels again would wear down every peak and coast. So the cells are moved until they give those
 * pixels back, a pixel at a time, which is Kaczmarz's method. */
#include "exchange/heightmap/steps.h"
#include "exchange/sampling.h"

#include <string.h>

enum { SWEEPS = 6 };
/* Pixels and rows are taken far apart, since neighbours would pull the same cells to and fro. */
enum { STRIDE = 5, SKIP = 2 };
enum { UNDER_SEA = 1, UNDER_LAND = 2, PAINTED = 4 }; /* what is known of a cell */
#define PAINTED_METRES 100.0F /* a pixel that stays so far from its cells was never their blend */

typedef struct fitter {
    const float *pixels;
    float *cells;
    uint8_t *signs;
} fitter;

static float misfit(const fitter *job, size_t pixel, const wg_stencils *stencils, size_t i)
{
    float left = job->pixels[pixel + i];
    for (int corner = 0; corner < 4; corner++)
        left -= stencils->weight[corner][i] * job->cells[stencils->cell[corner][i]];
    return left;
}

static void fit_batch(const wg_context *worker, void *argument, size_t pixel,
                      const wg_stencils *stencils)
{
    const fitter *job = argument;
    (void)worker;
    for (size_t first = 0; first < STRIDE; first++)
        for (size_t i = first * SKIP % STRIDE; i < stencils->count; i += STRIDE) {
            float norm = 0;
            for (int corner = 0; corner < 4; corner++)
                norm += stencils->weight[corner][i] * stencils->weight[corner][i];
            float step = misfit(job, pixel, stencils, i) * (1 / norm);
            for (int corner = 0; corner < 4; corner++)
                job->cells[stencils->cell[corner][i]] += step * stencils->weight[corner][i];
        }
}

static void judge_batch(const wg_context *worker, void *argument, size_t pixel,
                        const wg_stencils *stencils)
{
    const fitter *job = argument;
    (void)worker;
    for (size_t i = 0; i < stencils->count; i++) {
        int signs = (job->pixels[pixel + i] > 0 ? UNDER_LAND : UNDER_SEA) |
                    (fabsf(misfit(job, pixel, stencils, i)) > PAINTED_METRES ? PAINTED : 0);
        for (int corner = 0; corner < 4; corner++)
            job->signs[stencils->cell[corner][i]] |= (uint8_t)signs;
    }
}

/* On one thread, since each pixel starts from what the one before it left. */
static bool sweep(wg_context *context, const wg_sampler *sampler, fitter job,
                  wg_stencil_visit *visit)
{
    for (int first = 0; first < STRIDE; first++)
        for (int row = first * SKIP % STRIDE; row < sampler->height; row += STRIDE) {
            wg_visit_row(context, sampler, row, (size_t)row * sampler->width, visit, &job);
            if (!wg_progress(context, "fitting", 0, 0))
                return false;
        }
    return true;
}

bool wg_refit_heights(wg_context *context, const wg_band *heights, const wg_world *world,
                      float *cells)
{
    size_t count = wg_cell_count(world);
    wg_size size = {heights->header.width, heights->header.height};
    fitter job = {heights->samples, WG_NEW(context, float, count), WG_NEW(context, uint8_t, count)};
    wg_sampler sampler;
    if (!job.cells || !job.signs || !wg_sampler_open(context, world, size, false, &sampler))
        return false;
    memcpy(job.cells, cells, count * sizeof *cells);
    for (int done = 0; done <= SWEEPS; done++)
        if (!sweep(context, &sampler, job, done < SWEEPS ? fit_batch : judge_batch))
            return false;
    /* A painter's hard edges make the fit ring, which must not show as ripples or as islands. */
    for (size_t cell = 0; cell < count; cell++) {
        int side = job.cells[cell] > 0 ? UNDER_LAND : UNDER_SEA;
        if ((job.signs[cell] & side) && !(job.signs[cell] & PAINTED))
            cells[cell] = job.cells[cell];
    }
    return true;
}
