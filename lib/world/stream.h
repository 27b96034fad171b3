/* The one reader and writer of the stream that wgen(5) specifies. */
#ifndef WG_WORLD_STREAM_H
#define WG_WORLD_STREAM_H

#include "base/sink.h"
#include "base/source.h"
#include "world/world.h"

enum { WG_FORMAT_VERSION = 1 };

typedef enum wg_stream_form { WG_TEXT, WG_BINARY } wg_stream_form;

/* Gives the bytes of a wg_source, and takes them off it. */
wg_fill wg_fill_from_source;

typedef struct wg_reader wg_reader;

/* `name` is for messages, and must outlive the reader. */
wg_reader *wg_reader_open(wg_context *context, const char *name, wg_fill *fill, void *user);
void wg_reader_close(wg_reader *reader);

typedef struct wg_reading {
    wg_world *world; /* the caller's to free */
    wg_stream_form form;
    bool more; /* another world follows */
} wg_reading;

/* Reads and validates the next world. Call it first, and again while `more` is set. */
bool wg_read_world(wg_context *context, wg_reader *reader, wg_reading *reading);
/* `more` says that another world will follow. Flushes the sink. */
bool wg_write_world(wg_sink *sink, const wg_world *world, wg_stream_form form, bool more);
/* A digest of the tables and layers alone, the same for either form. */
bool wg_world_hash(wg_context *context, const wg_world *world, uint64_t *hash);
/* As in the text form: "grid 8 3", and a cell of any type but str. */
void wg_put_space(wg_sink *sink, const wg_space *space);
void wg_put_number_cell(wg_sink *sink, const wg_column *column, size_t index);
/* One word of a history line. There a lone dash is itself, and the empty word is two quotes. */
void wg_put_argument(wg_sink *sink, const char *text);
/* Makes the first line of history name the world's seed, before the world takes another. */
bool wg_history_pin_seed(wg_context *context, wg_world *world, const char *seed);
/* Writes the shell pipeline that remakes the world, with no newline. */
void wg_put_pipeline(wg_sink *sink, const wg_world *world);

#endif
