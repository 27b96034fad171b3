/* Tiled's files as trees. XML is reshaped into the tree that the same file has as JSON, so that
 * one reader serves both. */
#ifndef WG_EXCHANGE_TILED_READ_DOCUMENT_H
#define WG_EXCHANGE_TILED_READ_DOCUMENT_H

#include "base/source.h"
#include "exchange/tiled/details.h"

#include <jansson.h>

enum { WG_DEEPEST_TREE = 64 };

/* The caller frees the tree with json_decref(). */
json_t *wg_document_read(wg_context *context, const wg_source *source);
json_t *wg_document_from_xml(wg_context *context, const wg_source *source);
/* Makes the paths in the tree of a file in `folder` start where that folder's own path does. */
bool wg_document_move(wg_context *context, json_t *tree, const char *folder);

/* Empty if the member is absent or is no string. It lives as long as the tree. */
const char *wg_member_text(const json_t *object, const char *name);
/* `otherwise` if the member is absent. A failure sets the error, and gives `low`. */
double wg_member_number(wg_context *context, const json_t *object, const char *name, double low,
                        double high, double otherwise);
/* A string, number or truth value as text, in scratch memory; empty for anything else. */
const char *wg_value_text(wg_context *context, const json_t *value);
/* Whether that member of the object names a file. */
bool wg_is_path_member(const json_t *object, const char *name);

/* In scratch memory. Tiled has called the class "type", "class" and "type" again. */
const char *wg_read_class(wg_context *context, const json_t *holder);
/* Adds the holder's properties, and as fields all its members but those that are `taken` or only
 * say what is usual. The list ends with NULL. */
bool wg_read_details(wg_context *context, const json_t *holder, const char *const *taken,
                     wg_details *details);

/* The `count` gids in the "data" of a layer or chunk, encoded as `layer` says. */
uint32_t *wg_decode_gids(wg_context *context, const json_t *layer, const json_t *data,
                         size_t count);

#endif
