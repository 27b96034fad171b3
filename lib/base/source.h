/* The files that a stage reads, already in memory: a user's own, or one from share/. */
#ifndef WG_BASE_SOURCE_H
#define WG_BASE_SOURCE_H

#include "base/context.h"

typedef struct wg_source {
    const char *name;  /* a user's path, or a built-in file's name without folder or extension */
    const char *bytes; /* followed by a zero; NULL for no file */
    size_t size;
    bool built_in;
} wg_source;

/* The compiled-in files: everything under share/ but pictures/ and examples/, in order of path.
 * The last entry is zeroed. */
typedef struct wg_shared_file {
    const char *folder;
    wg_source source;
} wg_shared_file;
extern const wg_shared_file wg_shared_files[];

/* wg_shared("kits", "crypt") is share/kits/crypt.kit. `bytes` is NULL if there is none. */
wg_source wg_shared(const char *folder, const char *name);

typedef struct wg_sources {
    wg_source *items;
    size_t count, capacity;
} wg_sources;

/* A user's file, from the host, in scratch memory. NAME@HASH, as history has it, is the file NAME,
 * provided that it has not changed. */
bool wg_load_file(wg_context *context, const char *path, wg_source *source);
/* The absolute path of a file or folder, in scratch memory; NULL, with no error, if absent. */
const char *wg_locate_file(wg_context *context, const char *path);
/* A built-in file's name, or a user's as NAME@HASH, in scratch memory. */
const char *wg_source_label(wg_context *context, const wg_source *source);

/* For those who write a wg_files. */
enum { WG_MAX_FILE_GIB = 2 };
/* Gives up to `size` bytes, and sets *got to 0 only at the end. */
typedef bool wg_fill(wg_context *context, void *user, void *bytes, size_t size, size_t *got);
/* Gives the source all that `fill` has, which is about `expected` bytes, or 0 if unknown. */
bool wg_fill_source(wg_context *context, wg_fill *fill, void *user, uint64_t expected,
                    wg_source *source);
/* The default `read`. */
bool wg_read_from_disk(wg_context *context, void *user, wg_source *source);
/* The absolute path, where the working folder is the root. */
const char *wg_rooted_path(wg_context *context, const char *path);

/* A text file's lines, in scratch memory, without their ends (LF, CRLF or CR) or a byte-order
 * mark. line[0] is line 1. */
typedef struct wg_lines {
    char **line;
    size_t count;
} wg_lines;

/* Refuses, naming the line, what is not UTF-8 text. */
bool wg_lines_read(wg_context *context, const wg_source *source, wg_lines *lines);

#define wg_fail_at(context, source, line, ...)                                                     \
    (wg_set_error(context, WG_BAD_INPUT, __VA_ARGS__),                                             \
     wg_prefix_error(context, "%s:%zu", (source)->name, (size_t)(line)), false)

/* Cuts the next word, between blanks or tabs, off *rest, in place. NULL at the end. */
char *wg_next_word(char **rest);
/* Strips blanks and tabs from both ends, in place. */
char *wg_trim(char *text);
/* For ASCII letters alone, whatever the locale. */
static inline char wg_lower(char character)
{
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

/* Equal but for the case of ASCII letters. */
bool wg_same_word(const char *a, const char *b);
#define WG_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
/* The word's place in a list that ends with NULL, in any case; -1 if it is not there. */
int wg_find_word(const char *const *words, const char *word);
bool wg_is_utf8(const char *text, size_t size);
/* A copy in scratch memory. */
char *wg_copy_text(wg_context *context, const char *text);
char *wg_format_text(wg_context *context, const char *format, ...) WG_PRINTF(2, 3);

#endif
