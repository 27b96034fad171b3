/* Guarantees and statistics, worked out afresh from a world's tables and layers.
 *
 * Each file lib/check/NAME_family.c defines wg_NAME_family, and the build lists them. */
#ifndef WG_CHECK_CHECK_H
#define WG_CHECK_CHECK_H

#include "base/sets.h"
#include "base/sink.h"
#include "space/overworld_index.h"

/* An overworld, and what its levels have shown so far, for the next to agree with. Chunks
 * have one too, with no overworld. */
typedef struct wg_levels_seen {
    const wg_overworld *overworld;
    wg_context *keeper; /* its scratch memory lasts as long as the overworld */
    size_t count;
    int travel;
    wg_map sides; /* of each exit, by its node and the one that it leads to; or chunks' edges */
} wg_levels_seen;

typedef struct wg_subject {
    const wg_world *world;
    const char *value;             /* of the promise; "yes" from a bare --require NAME */
    const wg_overworld *overworld; /* for a node's level, the stream's last with links; or NULL */
    char *detail;                  /* WG_MESSAGE_SIZE bytes, for a few words on what held */
    wg_levels_seen *seen;          /* NULL if the world is checked alone */
} wg_subject;

/* `return wg_broken(context, "links 3-4 and 5-9 cross at 12,40");` A plain failure, such as a
 * missing layer, counts as broken too. */
#define wg_broken(context, ...) (wg_set_error(context, WG_BROKEN, __VA_ARGS__), false)

/* `return wg_held(subject, "%zu links", count);` */
bool wg_held(const wg_subject *subject, const char *format, ...) WG_PRINTF(2, 3);
/* The promise's value, which must be a number in that range. */
bool wg_promised_number(wg_context *context, const wg_subject *subject, double low, double high,
                        double *value);

typedef struct wg_check {
    const char *name; /* verified if the world has `set promise.NAME`, or by --require NAME */
    const char *summary;
    bool (*verify)(wg_context *context, const wg_subject *subject);
} wg_check;

/* The statistics that wgen-info prints, as text or as one flat JSON object. Keys are in
 * snake_case, and unique over all families. */
typedef struct wg_facts {
    wg_sink *sink;
    bool json;
    bool earth; /* --earth */
} wg_facts;

void wg_fact_integer(wg_facts *facts, const char *key, int64_t value);
/* Rounded to `places`, at most 6. */
void wg_fact_number(wg_facts *facts, const char *key, double value, int places);
void wg_fact_text(wg_facts *facts, const char *key, const char *value);
/* Words after the last fact, in the text form only. */
void wg_fact_remark(wg_facts *facts, const char *format, ...) WG_PRINTF(2, 3);

typedef struct wg_family {
    const wg_check *checks; /* ends with a NULL name; may be NULL */
    /* Adds nothing for a world of another kind. May be NULL. */
    bool (*describe)(wg_context *context, const wg_world *world, wg_facts *facts);
} wg_family;

extern const wg_family *const wg_families[]; /* ends with NULL */

/* NULL if no promise has that name. */
const wg_check *wg_check_find(const char *name);
/* Refuses a list for `require` that names an unknown promise. */
bool wg_check_requirements(wg_context *context, const char *require);
/* Verifies the world's promises, and those in `require` ("NAME,NAME=VALUE", or NULL). Writes a
 * line for each to `report`, and counts the broken ones. */
bool wg_check_world(wg_context *context, const wg_world *world, wg_levels_seen *seen,
                    const char *require, wg_sink *report, size_t *broken);
/* Writes the world's summary, but for its newline and, in JSON, its closing brace. */
bool wg_describe_world(wg_context *context, const wg_world *world, wg_facts *facts);

#endif
