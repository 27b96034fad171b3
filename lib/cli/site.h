/* A set of files that replaces the last such set in a folder, all or nothing, and touches no other.
 *
 * The new files wait in a hidden folder, which also lists the last set with their digests. So a
 * file that the user has added or edited is known as theirs. A process has one site at a time. */
#ifndef WG_CLI_SITE_H
#define WG_CLI_SITE_H

#include "base/sink.h"

typedef struct wg_site wg_site;

/* In scratch memory. `tool` names the hidden folder. `page` is the file that a reader starts from:
 * it is missing while the others move, so that even a crash shows no mixture. `most` bounds the
 * number of files. Follow it with wg_site_close(), unless it gives NULL. */
wg_site *wg_site_open(wg_context *context, const char *folder, const char *tool, const char *page,
                      size_t most);
/* Several threads may put files at once. */
wg_folder wg_site_folder(wg_site *site);
/* Puts the files in place, or if the context has failed removes them. */
bool wg_site_close(wg_context *context, wg_site *site);

#endif
