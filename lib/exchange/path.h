/* Paths of the files that maps refer to. Results are in scratch memory, or NULL on failure. */
#ifndef WG_EXCHANGE_PATH_H
#define WG_EXCHANGE_PATH_H

#include "base/context.h"

const char *wg_base_name(const char *path);
/* The base name without its extension. */
char *wg_path_stem(wg_context *context, const char *path);
/* Users' text as part of a file's name or a kit's: letters, digits and dashes, and not too long. */
char *wg_safe_name(wg_context *context, const char *text);
/* The folder that holds a file: "." if the path names none. */
char *wg_path_folder(wg_context *context, const char *path);
/* Where `path` leads from `folder`, with no needless "." or "..". */
char *wg_path_join(wg_context *context, const char *folder, const char *path);
/* The way from one absolute, joined path to another. */
char *wg_path_between(wg_context *context, const char *folder, const char *path);

#endif
