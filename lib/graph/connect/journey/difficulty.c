/* Difficulty follows the player's progress. A chapter is all that one more key opens: it begins
 * where the hardest of the last one ended, and within it progress is depth. A lair counts as
 * further on than it is, and its boss as further still. */
#include "graph/connect/journey/passes.h"

enum { LAIR_SHARE = 8 }; /* each such step is this part of the greatest depth */

static const int steps_up[WG_ROLE_COUNT] = {[WG_LAIR] = 1, [WG_BOSS] = 2};

typedef struct chapter {
    int64_t least, most; /* of its nodes' stepped depths */
    int64_t shift;       /* from those to progress */
} chapter;

typedef struct grader {
    const wg_journey *journey;
    uint32_t *lair_depth; /* by lair: its greatest */
    chapter *chapters;
    int64_t step, hardest;
} grader;

static chapter *chapter_of(const grader *self, uint32_t node)
{
    return &self->chapters[self->journey->keys_needed ? self->journey->keys_needed[node] : 0];
}

static int64_t depth_of(const grader *self, uint32_t node)
{
    const wg_journey *journey = self->journey;
    return journey->role[node] == WG_BOSS ? self->lair_depth[journey->lair[node]]
                                          : journey->depth[node];
}

static void measure_chapters(grader *self, size_t count)
{
    const wg_journey *journey = self->journey;
    for (size_t index = 0; index < count; index++)
        self->chapters[index].least = INT64_MAX;
    for (uint32_t node = 0; node < journey->network.node_count; node++) {
        chapter *own = chapter_of(self, node);
        int64_t depth = depth_of(self, node) + self->step * steps_up[journey->role[node]];
        own->least = WG_MIN(own->least, depth);
        own->most = WG_MAX(own->most, depth);
    }
    int64_t next = 0;
    for (chapter *own = self->chapters; own < self->chapters + count; own++) {
        own->shift = next - own->least;
        next = own->most + own->shift + 1;
    }
    self->hardest = WG_MAX(next - 1, 1);
}

/* From 0 to `span`. In doubles, since the product may not fit 64 bits. */
static int64_t scaled(const grader *self, int64_t progress, int64_t span)
{
    return progress == self->hardest
               ? span
               : (int64_t)((double)span * (double)progress / (double)self->hardest);
}

bool wg_grade_difficulty(wg_context *context, const wg_journey *journey)
{
    size_t count = journey->network.node_count, chapters = (size_t)journey->params->locks + 1;
    grader self = {journey, WG_NEW(context, uint32_t, journey->lair_count + 1),
                   WG_NEW(context, chapter, chapters),
                   journey->depth[journey->by_depth[count - 1]] / LAIR_SHARE + 1};
    if (!self.lair_depth || !self.chapters)
        return false;
    for (size_t node = 0; node < count; node++)
        if (journey->lair[node])
            self.lair_depth[journey->lair[node]] =
                WG_MAX(self.lair_depth[journey->lair[node]], journey->depth[node]);
    measure_chapters(&self, chapters);

    uint32_t *difficulty = wg_cells(journey->network.nodes, "difficulty", WG_U32);
    wg_range range = journey->params->difficulty;
    int64_t span = range.high - range.low, least = 0, most = 0;
    const chapter *current = self.chapters;
    for (uint32_t rank = 0; rank < count; rank++) {
        uint32_t node = journey->by_keys ? journey->by_keys[rank] : rank;
        least = chapter_of(&self, node) == current ? least : most;
        current = chapter_of(&self, node);
        int64_t progress = depth_of(&self, node) + current->shift;
        int64_t grade = scaled(&self, progress, span);
        grade = WG_MAX(grade, least);
        for (int up = 1; up <= steps_up[journey->role[node]]; up++) {
            int64_t raised = scaled(&self, progress + self.step * up, span);
            grade = WG_MIN(span, WG_MAX(raised, grade + 1));
        }
        most = WG_MAX(most, grade);
        difficulty[node] = (uint32_t)(range.low + grade);
    }
    return true;
}
