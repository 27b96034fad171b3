/* What a map, tileset, tile, layer or object holds beyond what wgen acts on: the user's properties,
 * and every other field of Tiled's JSON, known to us or not. They go out as they came in. */
#ifndef WG_EXCHANGE_TILED_DETAILS_H
#define WG_EXCHANGE_TILED_DETAILS_H

#include "base/memory.h"

typedef enum wg_detail_kind {
    WG_DETAIL_TEXT,
    WG_DETAIL_NUMBER,
    WG_DETAIL_TRUTH,
    WG_DETAIL_PATH,
    WG_DETAIL_RECORD,
    WG_DETAIL_LIST
} wg_detail_kind;
extern const char *const wg_field_kind_names[]; /* ends with NULL */

/* The members of a record or list follow it, one deeper. Those of a list have no name. */
typedef struct wg_detail_field {
    const char *name, *value;
    wg_detail_kind kind;
    uint8_t depth;
} wg_detail_field;
typedef WG_ARRAY(wg_detail_field) wg_fields;

/* Takes the first field off *rest, and gives its members. NULL at the end. */
const wg_detail_field *wg_next_field(wg_fields *rest, wg_fields *members);
/* NULL if there is none. `members` may be NULL. */
const wg_detail_field *wg_find_field(wg_fields fields, const char *name, wg_fields *members);
/* Empty, or `otherwise`, if there is no such field. */
wg_fields wg_field_members(wg_fields fields, const char *name);
const char *wg_field_text(wg_fields fields, const char *name);
double wg_field_number(wg_fields fields, const char *name, double otherwise);
/* Adds an outermost field. */
bool wg_add_field(wg_context *context, wg_fields *fields, const char *name, wg_detail_kind kind,
                  const char *value);

typedef struct wg_property {
    const char *name, *type, *value;
    const char *custom; /* the name of the user's own type, or NULL */
    wg_fields members;  /* of one whose type is "class" */
} wg_property;

typedef struct wg_details {
    WG_ARRAY(wg_property) properties;
    wg_fields fields;
} wg_details;

/* The value of the last property of that name, in any case; NULL if there is none. */
const char *wg_property_of(const wg_details *details, const char *name);
/* Replaces one of just that name. NULL as the value is a failure that has already been set. */
bool wg_set_property(wg_context *context, wg_details *details, const char *name, const char *type,
                     const char *value);
void wg_drop_property(wg_details *details, const char *name);
/* Gives `details` lists of its own, so that it can be changed while the original is not. */
bool wg_unshare_details(wg_context *context, wg_details *details);

/* The same whichever way round the properties are, and wherever the named files lie. */
uint64_t wg_details_digest(uint64_t digest, const wg_details *details);

#endif
