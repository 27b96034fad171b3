/* Words and characters within the names that users give to things. */
#ifndef WG_BASE_WORDS_H
#define WG_BASE_WORDS_H

#include <stdbool.h>
#include <stdint.h>

/* Whether a word of `text` starts with `stem`, in any case: "Dark-Forests" has "forest". Words
 * are runs of letters. A stem after a * ends the word instead, but for an s: "Blackfens" has
 * "*fen". */
bool wg_has_word(const char *text, const char *stem);

/* In place. Gives the text, which may be NULL. */
char *wg_lower_text(char *text);
/* Cuts what comes before the next separator off *rest, which is NULL after the last item. */
char *wg_next_item(char **rest, char separator);

enum { WG_UNKNOWN_CHARACTER = 0xfffd };

/* Takes one UTF-8 character off *text, which must not be empty. */
uint32_t wg_next_character(const char **text);

#endif
