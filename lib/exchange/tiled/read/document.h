/* Tiled's files as trees. XML is reshaped into the tree that the same file has as JSON, so that
 * one reader serves both; its numbers stay strings, which the accessors allow for. */
#ifndef WG_EXCHANGE_TILED_READ_DOCUMENT_H
#define WG_EXCHANGE_TILED_READ_DOCUMENT_H

#include "base/source.h"

#include <jansson.h>

/* The caller frees the tree with json_decref(). */
json_t *wg_document_read(wg_context *context, const wg_source *source);
json_t *wg_document_from_xml(wg_context *context, const wg_source *source);

/* Empty if the field is absent or is no string. It lives as long as the tree. */
const char *wg_field_text(const json_t *object, const char *name);
/* `otherwise` if the field is absent. A failure sets the error, and gives `low`. */
double wg_field_number(wg_context *context, const json_t *object, const char *name, double low,
                       double high, double otherwise);
/* A string, number or truth value as text, in scratch memory; empty for anything else. */
const char *wg_value_text(wg_context *context, const json_t *value);

/* The `count` gids in the "data" of a layer or chunk, encoded as `layer` says. */
uint32_t *wg_decode_gids(wg_context *context, const json_t *layer, const json_t *data,
                         size_t count);

#endif
