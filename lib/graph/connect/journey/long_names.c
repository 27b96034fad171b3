/* A long name follows from its node's id and the number of its attempt, so any thread can spell it.
 * Only one may add strings to the world, and it takes in each wave of names while the others spell
 * the next. Of two nodes that draw alike, the earlier attempt wins, and then the earlier ticket. */
#include "graph/connect/journey/long_names.h"

#include "base/parallel.h"
#include "world/names.h"
#include "world/texts.h"

enum { SHEET = 1024 /* names that one task spells */, WAVE = 32 * SHEET };

typedef struct wave {
    const wg_name_ticket *tickets;
    size_t count;
    wg_text_key *keys;
    uint32_t *checks;
    char *text; /* each sheet's names run on from the start of its own room */
} wave;

typedef struct serving {
    wg_name_queue *queue;
    uint32_t attempt;
    size_t refused;
    wave spelt, next;
} serving;

static void spell_sheet(const serving *job, size_t first)
{
    const wg_name_queue *queue = job->queue;
    const wave *next = &job->next;
    size_t end = WG_MIN(first + SHEET, next->count);
    char *text = next->text + first * (WG_LONGEST_NAME + 1);
    for (size_t i = first; i < end; i++) {
        wg_name_ticket ticket = next->tickets[i];
        size_t length = wg_coin_long_name(queue->table, ticket.style, queue->seed,
                                          queue->id[ticket.node], job->attempt, text);
        next->keys[i] = (wg_text_key){text, (uint32_t)length};
        text += length + 1;
    }
    /* Apart, since a processor is slow to read what it has just written in pieces. */
    for (size_t i = first; i < end; i++) {
        next->keys[i] = wg_key_of_text(next->keys[i].text, next->keys[i].length);
        next->checks[i] = wg_name_check(next->keys[i].text, next->keys[i].length);
    }
}

/* The tickets that are refused move to the front of the queue. */
static bool take_in(wg_context *worker, serving *job)
{
    wg_name_queue *queue = job->queue;
    size_t refused = job->refused;
    for (size_t first = 0; first < job->spelt.count; first += SHEET) {
        wg_str names[SHEET];
        size_t count = WG_MIN((size_t)SHEET, job->spelt.count - first);
        if (!wg_intern_keys(worker, queue->world, job->spelt.keys + first, count, names))
            return false;
        for (size_t i = 0; i < count; i++) {
            wg_name_ticket ticket = job->spelt.tickets[first + i];
            if (!queue->offer(queue->user, ticket.node, names[i], job->spelt.checks[first + i]))
                queue->tickets.items[refused++] = ticket;
        }
    }
    job->refused = refused;
    return true;
}

static bool serve_share(wg_context *worker, void *argument, size_t task, size_t end)
{
    (void)end;
    if (task == 0)
        return take_in(worker, argument);
    spell_sheet(argument, (task - 1) * SHEET);
    return true;
}

static bool serve_once(wg_context *context, serving *job)
{
    wg_name_queue *queue = job->queue;
    size_t first = 0;
    job->refused = 0;
    do {
        job->next.tickets = queue->tickets.items + first;
        job->next.count = WG_MIN((size_t)WAVE, queue->tickets.count - first);
        first += job->next.count;
        if (!wg_parallel(context, 1 + (job->next.count + SHEET - 1) / SHEET, 1, serve_share, job))
            return false;
        wave taken = job->spelt;
        job->spelt = job->next;
        job->next = taken;
    } while (job->spelt.count);
    queue->tickets.count = job->refused;
    return true;
}

static wave new_wave(wg_context *context, size_t names)
{
    return (wave){.keys = WG_NEW(context, wg_text_key, names),
                  .checks = WG_NEW(context, uint32_t, names),
                  .text = WG_NEW(context, char, (WG_LONGEST_NAME + 1) * names)};
}

bool wg_serve_long_names(wg_context *context, wg_name_queue *queue)
{
    size_t room = WG_MIN((size_t)WAVE, queue->tickets.count);
    if (!room)
        return true;
    wg_scope scope = wg_scope_open(context);
    serving job = {queue, .spelt = new_wave(context, room), .next = new_wave(context, room)};
    while (!wg_failed(context) && queue->tickets.count && serve_once(context, &job))
        job.attempt++;
    wg_scope_close(context, scope);
    return !wg_failed(context);
}
