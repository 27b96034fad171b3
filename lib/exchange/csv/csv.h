/* What the writer of CSV shares with its readers. */
#ifndef WG_EXCHANGE_CSV_H
#define WG_EXCHANGE_CSV_H

#include <stdbool.h>

/* Whether a spreadsheet would run the text, but for any apostrophes before it. Such text is written
 * with one apostrophe more, and read with one fewer. */
bool wg_needs_guard(const char *text);

#endif
