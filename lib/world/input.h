/* The bytes of a stream: buffered, unzipped where need be, and summed for the binary form. */
#ifndef WG_WORLD_INPUT_H
#define WG_WORLD_INPUT_H

#include "world/stream.h"

struct wg_reader {
    wg_pool pool;
    const char *name;
    wg_fill *fill;
    void *user;
    char *buffer;
    size_t start, end, capacity; /* unread bytes are start to end - 1 */
    size_t line, worlds;         /* how many have been read */
    bool summing;                /* in a binary world */
    uint32_t checksum;
};

/* Points *bytes at the next `size` bytes, or as many as *got says there are, leaving them unread.
 */
bool wg_input_peek(wg_context *context, wg_reader *reader, size_t size, const char **bytes,
                   size_t *got);
/* The next line without its end, valid until the next call; NULL on failure, as at the end. */
char *wg_input_line(wg_context *context, wg_reader *reader);
bool wg_input_bytes(wg_context *context, wg_reader *reader, void *bytes, size_t size);
/* Has the system hand over the fresh pages of a block that is about to be filled. */
void wg_touch_pages(char *bytes, size_t size);
/* Puts an unzipper between the reader and its source. What the reader holds starts the file. */
bool wg_start_unzipping(wg_context *context, wg_reader *reader);
/* Sets the error for a stream that ends too soon. */
bool wg_input_cut_off(wg_context *context);

/* The bodies of tables and layers, in each form. */
bool wg_read_text_row(wg_context *context, wg_table *table, char *fields);
bool wg_read_text_layer(wg_context *context, wg_reader *reader, wg_world *world, const char *name,
                        wg_type type);
bool wg_read_binary_table(wg_context *context, wg_reader *reader, wg_table *table);
bool wg_read_binary_layer(wg_context *context, wg_reader *reader, wg_world *world, const char *name,
                          wg_type type);
/* A word of the text form as a string of the world. */
bool wg_read_string(wg_context *context, wg_world *world, char *word, wg_str *string);

/* The bytes in each of a binary column's places in a list of `count` strings. */
static inline size_t wg_place_size(size_t count)
{
    return count <= 0x100 ? 1 : count <= 0x10000 ? 2 : 4;
}

#endif
