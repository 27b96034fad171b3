#include "planet/rivers/lists.h"

#include "base/parallel.h"

#include <string.h>

typedef struct gathering {
    wg_lister *lister;
    void *argument;
    size_t grain;
    wg_number_list *lists; /* whose items are shared blocks, and so outlive the workers */
} gathering;

static bool fill_list(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const gathering *job = argument;
    wg_number_list list = {0};
    if (!job->lister(worker, job->argument, begin, end, &list))
        return false;
    list.items = wg_share_from(&worker->scratch, list.items);
    job->lists[begin / job->grain] = list;
    return true;
}

static bool join_lists(wg_context *context, const wg_number_list *lists, wg_joined_lists *joined)
{
    if (!joined->first && !(joined->first = WG_NEW(context, size_t, joined->lists + 1)))
        return false;
    for (size_t i = 0; i < joined->lists; i++)
        joined->first[i + 1] = joined->first[i] + lists[i].count;
    if (!joined->items &&
        !(joined->items = WG_NEW(context, uint32_t, joined->first[joined->lists])))
        return false;
    for (size_t i = 0; i < joined->lists; i++)
        if (lists[i].count > 0)
            memcpy(joined->items + joined->first[i], lists[i].items,
                   lists[i].count * sizeof *joined->items);
    return true;
}

bool wg_gather_lists(wg_context *context, size_t count, size_t grain, wg_lister *lister,
                     void *argument, wg_joined_lists *joined)
{
    joined->lists = (count + grain - 1) / grain;
    gathering job = {lister, argument, grain, WG_NEW(context, wg_number_list, joined->lists)};
    bool done = job.lists && wg_parallel(context, count, grain, fill_list, &job) &&
                join_lists(context, job.lists, joined);
    for (size_t i = 0; job.lists && i < joined->lists; i++)
        wg_share_release(job.lists[i].items);
    wg_release(context, job.lists);
    return done;
}
