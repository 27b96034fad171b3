/* A world's strings in bulk, for those who make or write a million. */
#ifndef WG_WORLD_TEXTS_H
#define WG_WORLD_TEXTS_H

#include "world/world.h"

/* A string, with what it takes to find it. Any thread may work that out. */
typedef struct wg_text_key {
    const char *text;
    uint32_t length, hash;
} wg_text_key;

/* The text must be UTF-8, of at most WG_MAX_TEXT bytes. */
wg_text_key wg_key_of_text(const char *text, size_t length);
/* As wg_intern_all(). */
bool wg_intern_keys(wg_context *context, wg_world *world, const wg_text_key *keys, size_t count,
                    wg_str *strings);
/* Makes room for that many more at once, which spares the index its growing. */
bool wg_texts_reserve(wg_context *context, wg_world *world, size_t more);
/* Gives the world all the donor's strings, in time that follows the number of its own, which keep
 * their numbers. The donor's keep theirs but for the swaps that it tells of, and it is left fit
 * only to be freed. */
bool wg_texts_absorb(wg_context *context, wg_world *world, wg_world *donor,
                     void (*swapped)(void *user, wg_str one, wg_str other), void *user);
/* By wg_str; valid until a string is added. */
const uint16_t *wg_text_lengths(const wg_world *world);

#endif
