/* Languages, from a table in the form that wgen-realms(1) gives, and names in them. A language has
 * a word for each of the table's meanings. A daughter has its parent's, with a few sounds changed
 * and a few words replaced. All is in scratch memory. */
#ifndef WG_GRAPH_REALMS_SPEECH_LANGUAGE_H
#define WG_GRAPH_REALMS_SPEECH_LANGUAGE_H

#include "base/random.h"
#include "base/sets.h"
#include "base/source.h"

enum { WG_LONGEST_WORD = 47, WG_GIVEN_NAMES = 32 /* men's, then as many women's */, WG_SHIFTS = 4 };

typedef struct wg_word {
    char text[WG_LONGEST_WORD + 1];
} wg_word;

typedef WG_ARRAY(const char *) wg_vocabulary;

typedef struct wg_language {
    const char *family;
    uint32_t parent;               /* WG_NONE for a family's first */
    const char *shifts[WG_SHIFTS]; /* from the parent's sounds, as "k>ch" */
    wg_word *words;                /* by meaning, then the given names */
} wg_language;

typedef struct wg_speech {
    wg_context *context;
    uint64_t seed;
    wg_map index; /* from a family and a part to a list */
    WG_ARRAY(wg_vocabulary) lists;
    wg_vocabulary families, meanings;
    wg_map meaning_index;
    wg_map real;                  /* whole words that mean something else */
    WG_ARRAY(const char *) maker; /* by meaning: the part that its words come from */
    WG_ARRAY(wg_language) languages;
    size_t hearths;  /* languages without a parent */
    size_t numbered; /* names so far */
    wg_map taken;    /* names */
} wg_speech;

/* Without a file, reads the built-in table. */
bool wg_speech_open(wg_context *context, const wg_source *source, uint64_t seed, wg_speech *speech);
/* A family's list, or else that of the family *, or else NULL. */
const wg_vocabulary *wg_speech_list(const wg_speech *speech, const char *family, const char *part);
/* Adds a daughter of that language, or for WG_NONE the first of another family. */
bool wg_speech_add_language(wg_speech *speech, uint32_t parent);

static inline const char *wg_pick_word(const wg_vocabulary *list, wg_random *random)
{
    return list->items[wg_random_below(random, (uint32_t)list->count)];
}

const char *wg_word_for(const wg_speech *speech, uint32_t language, const char *meaning);
/* With its capital. The first half are men's. */
wg_word wg_given_name(const wg_speech *speech, uint32_t language, uint32_t index);
/* A new word from one of the family's parts, with the language's sounds. */
wg_word wg_draw_word(const wg_speech *speech, uint32_t language, const char *part,
                     wg_random *random);

/* sounds.c */
/* Eases the joint, with the vowel `link` if need be. */
wg_word wg_join_words(const char *left, const char *right, const char *link);
wg_word wg_shift_sounds(wg_word word, const char *shift);
wg_word wg_capitalise(wg_word word);
/* Whether it is easy to say, has none of the table's sequences to avoid, and is no real word. */
bool wg_is_sayable(const wg_speech *speech, const char *word);

/* coin.c */
typedef struct wg_coinage {
    const char *name; /* empty after a failure, as are the rest */
    const char *stem; /* the part that is not its common noun or ending */
    const char *meaning;
} wg_coinage;

/* A name is a stem with a noun or an ending. The stem is the one given if that makes a good name,
 * or else a trait, a person's name or a new word. */
typedef struct wg_name_request {
    uint32_t language;
    uint64_t luck;
    const char *stem, *stem_means; /* "kal" and "the Kalelv"; may be NULL */
    const char *setting; /* picks the parts trait.SETTING and noun.SETTING; or NULL, and */
    const char *ending;  /* the part that its ending comes from */
    bool apt;            /* it always tries the traits of its own setting first */
    uint32_t claimant;   /* see wg_reserve_name() */
} wg_name_request;

/* The name is like no other that was coined or reserved. */
wg_coinage wg_coin_word(wg_speech *speech, wg_name_request request);
/* Holds a user's name against all but one claimant, a number from 1. So the node that they have
 * pinned to its own name still draws that name, and nothing that is made from it changes. */
bool wg_hold_name(wg_speech *speech, const char *name, uint32_t claimant);
/* Takes a name, in any case, for that claimant or for 0. False if it is not free, or on failure. */
bool wg_reserve_name(wg_speech *speech, const char *name, uint32_t claimant);

#endif
