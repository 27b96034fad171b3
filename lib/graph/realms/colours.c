/* Each realm has a colour of its own luck, so that it tends to keep it from year to year. It takes
 * another while an older neighbour has one like it, or an older realm has it and some are spare. */
#include "graph/realms/realms.h"

#include "base/csv.h"

static uint32_t free_colour(const wg_history *history, uint32_t id, uint32_t count, uint64_t used)
{
    const wg_realm_state *realm = &history->realms[id];
    uint64_t taken = 0;
    for (size_t index = 0; index < realm->towns.count; index++)
        WG_EACH_APPROACH (way, history->provinces, realm->towns.items[index]) {
            uint32_t other = history->towns[way->to].realm;
            if (other && other < id)
                taken |= UINT64_C(1) << history->realms[other].colour;
        }
    uint64_t alike = taken | taken << 1 | taken >> 1 | taken << (count - 1) | taken >> (count - 1);
    uint32_t own = (uint32_t)(realm->luck % count);
    const uint64_t shunned[] = {used | alike, alike, taken};
    for (uint32_t step = 0; step < WG_COUNT(shunned) * count; step++)
        if (!(shunned[step / count] >> (own + step) % count & 1))
            return (own + step) % count;
    return own;
}

const char **wg_colour_realms(wg_history *history, size_t *count)
{
    wg_source source = wg_shared("realms", "colours");
    wg_csv csv;
    if (!wg_csv_read(history->context, &source, "colour", &csv))
        return NULL;
    uint64_t used = 0;
    for (size_t index = 0; index < history->living.count; index++) {
        uint32_t id = history->living.items[index];
        history->realms[id].colour = free_colour(history, id, (uint32_t)csv.rows, used);
        used |= UINT64_C(1) << history->realms[id].colour;
    }
    *count = csv.rows;
    return csv.cells;
}
