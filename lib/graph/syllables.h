/* Names from a table of syllables, in the form that wgen-connect(1) gives. */
#ifndef WG_GRAPH_SYLLABLES_H
#define WG_GRAPH_SYLLABLES_H

#include "base/source.h"
#include "world/world.h"

/* What is being named. The last three hold longer names, for when the others run out. */
typedef enum wg_name_kind {
    WG_NAME_PLACE,
    WG_NAME_PORT,
    WG_NAME_LAIR,
    WG_NAME_BOSS,
    WG_NAME_LAND,
    WG_NAME_MORE,
    WG_NAME_MOST,
    WG_NAME_GRANDER, /* for a boss */
    WG_NAME_KINDS
} wg_name_kind;

enum { WG_LONGEST_NAME = 255 }; /* bytes */

typedef struct wg_syllables wg_syllables;
typedef struct wg_word_list wg_word_list;

/* In scratch memory. Without a file, reads the built-in table. */
wg_syllables *wg_syllables_read(wg_context *context, const wg_source *source, uint64_t seed);

/* Must come before any name in a style that is no site. Of the built-in table, which has no fault
 * to report, a world uses too few styles to ready them all. */
bool wg_ready_style(wg_context *context, wg_syllables *table, uint32_t style);

/* The style that is named for the environment, or WG_NONE. */
uint32_t wg_style_matching(const wg_syllables *table, const char *env);
/* Styles that match nothing serve all other environments; a table without any lends them all. */
uint32_t wg_spare_style_count(const wg_syllables *table);
uint32_t wg_spare_style(const wg_syllables *table, uint64_t index);
/* Which of the spare styles an environment asks for first. */
uint32_t wg_spare_style_index(const wg_syllables *table, const char *env);

/* A site is a style that names a kind of lair, and the places of its bosses. */
const char *wg_site_name(const wg_syllables *table, uint32_t site);
/* The site of that name, or WG_NONE. */
uint32_t wg_site_called(const wg_syllables *table, const char *name);
/* Picks a site that haunts a country, which is any text, and has been picked least. WG_NONE if
 * there is none. */
uint32_t wg_pick_site(wg_syllables *table, const char *country, uint64_t luck);

/* The patterns that a style has for a kind of name, or the nearest thing. NULL once its short
 * names are spent. */
wg_word_list *wg_name_patterns(const wg_syllables *table, uint32_t style, wg_name_kind kind);

/* Writes a name, and gives its length. A word comes again, in any style, only after all its like
 * have. */
size_t wg_coin_name(wg_syllables *table, wg_word_list *patterns, char name[WG_LONGEST_NAME + 1]);

/* Says whether a name from these patterns was free. After too many that were not, they are spent.
 * NULL is allowed. */
void wg_name_was_free(wg_word_list *patterns, bool was_free);

/* The same for a style that is spent, by a rule that any thread may follow. Each attempt for an
 * item draws from more names than the last, and in the end they are numbered, and never run out. */
size_t wg_coin_long_name(const wg_syllables *table, uint32_t style, uint64_t seed, uint32_t item,
                         uint32_t attempt, char name[WG_LONGEST_NAME + 1]);

#endif
