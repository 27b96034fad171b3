/* What the parts of the kit reader share: the line being read, and words parsed by table. */
#ifndef WG_KIT_SYNTAX_H
#define WG_KIT_SYNTAX_H

#include "kit/kit.h"

typedef struct wg_kit_reader {
    wg_context *context;
    wg_kit *kit;
    wg_lines lines;
    size_t line;                 /* counted from 1 */
    char *rest;                  /* of that line */
    wg_piece *piece;             /* the one being described, or NULL */
    char initial[WG_KIT_GLYPHS]; /* by glyph: the first letter of its tile's name */
} wg_kit_reader;

#define wg_kit_fail(reader, ...)                                                                   \
    wg_fail_at((reader)->context, &(reader)->kit->source, (reader)->line, __VA_ARGS__)

typedef enum wg_field_kind {
    WG_FIELD_FLAG,    /* bool, with no value */
    WG_FIELD_KEYWORD, /* an enum, set to `low`, with no value */
    WG_FIELD_YES_NO,  /* bool */
    WG_FIELD_INT,
    WG_FIELD_NUMBER, /* double */
    WG_FIELD_RANGE,
    WG_FIELD_SIZE,
    WG_FIELD_POINT,     /* wg_pair, from two words */
    WG_FIELD_CHOICE,    /* an enum */
    WG_FIELD_WORD,      /* const char * */
    WG_FIELD_GLYPH,     /* uint8_t */
    WG_FIELD_TILE,      /* uint8_t, from a declared tile's glyph or name */
    WG_FIELD_TILES,     /* wg_glyph_set */
    WG_FIELD_TILE_LIST, /* wg_tile_list */
    WG_FIELD_TYPE,      /* int: a socket type, declared by its first use */
    WG_FIELD_GROUP      /* int: a group, likewise */
} wg_field_kind;

typedef struct wg_field {
    const char *name; /* NULL ends a table */
    wg_field_kind kind;
    size_t offset;
    double low, high;
    const char *const *choices;
} wg_field;

#define WG_FIELD(word, field_kind, type, member)                                                   \
    .name = (word), .kind = WG_FIELD_##field_kind, .offset = offsetof(type, member)

const wg_field *wg_field_find(const wg_field *fields, const char *name);
/* Takes the field's value from the line, and stores it in `record`. */
bool wg_read_field(wg_kit_reader *reader, const wg_field *field, void *record);
/* Takes the rest of the line as fields, each after its name. */
bool wg_read_fields(wg_kit_reader *reader, const wg_field *fields, void *record);
/* The next word, or NULL and an error which says that `what` is missing. */
char *wg_read_word(wg_kit_reader *reader, const char *what);
bool wg_read_tile(wg_kit_reader *reader, uint8_t *glyph);

bool wg_kit_note(wg_context *context, wg_kit *kit, size_t line, bool fatal, const char *message);
int wg_kit_type(wg_kit_reader *reader, const char *name);  /* -1 on failure */
int wg_kit_group(wg_kit_reader *reader, const char *name); /* likewise */

/* The lines that describe a piece. */
bool wg_read_piece(wg_kit_reader *reader);
bool wg_read_drawing(wg_kit_reader *reader);
bool wg_read_polygon(wg_kit_reader *reader);
bool wg_read_part(wg_kit_reader *reader);
bool wg_read_recipe(wg_kit_reader *reader);
bool wg_read_socket(wg_kit_reader *reader);
bool wg_read_slot(wg_kit_reader *reader);

/* The lines of a town. `known` says whether the word starts one. */
bool wg_read_layout(wg_kit_reader *reader);
bool wg_read_town_line(wg_kit_reader *reader, const char *word, bool *known);
bool wg_finish_town(wg_kit_reader *reader);

/* Fails unless the tile, which plays that part, is of the class. */
bool wg_need_class(wg_kit_reader *reader, uint8_t glyph, wg_class wanted, const char *part);
/* Fails if the piece already has a shape. */
bool wg_claim_shape(wg_kit_reader *reader);
bool wg_add_socket(wg_kit_reader *reader, wg_shape *shape, wg_socket socket);
/* Adds a drawing's socket, whose top or left tile is x, y. `side` counts quarters from east. */
bool wg_add_tile_socket(wg_kit_reader *reader, wg_shape *shape, int x, int y, int side,
                        wg_socket socket);
/* Once every tile is known: finds the drawing's sockets, and refuses unknown glyphs. */
bool wg_finish_drawing(wg_kit_reader *reader, wg_piece *piece);
/* Fills in all that the kit has left to its defaults. */
bool wg_finish_kit(wg_kit_reader *reader);

#endif
