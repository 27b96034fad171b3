/* Deflate for filtered pictures: Huffman codes for single bytes, and runs of zeros.
 *
 * What a filter leaves of a picture is small noise, or nothing, and a search for repeated strings
 * gains little on either. Without it, this runs several times faster than zlib's quickest
 * setting, and its bytes do not depend on a library's version. Bytes are taken eight at a time,
 * and a run is one or more such words that are all zero. */
#include "draw/png/deflate.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/sort.h"

enum {
    WORD = 8,
    END_OF_BLOCK = 256,
    SYMBOLS = 286,
    LONGEST_CODE = 14, /* bits, so that four codes and a part of a byte fit in a word */
    SHORTEST_MATCH = 3,
    LONGEST_MATCH = 258
};

typedef struct bit_writer {
    uint8_t *next;
    uint64_t bits;
    unsigned count;
} bit_writer;

typedef struct code_book {
    uint64_t code[SYMBOLS]; /* first bit lowest */
    uint8_t length[SYMBOLS];
} code_book;

typedef struct match {
    unsigned length, symbol, extra_bits, extra;
} match;

static inline void add_bits(bit_writer *writer, uint64_t bits, unsigned count)
{
    writer->bits |= bits << writer->count;
    writer->count += count;
}

/* Stores a whole word, and moves on by the bytes of it that are complete. */
static inline void flush_bits(bit_writer *writer)
{
    uint64_t little = writer->bits;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    little = __builtin_bswap64(little);
#endif
    memcpy(writer->next, &little, WORD);
    writer->next += writer->count / 8;
    writer->bits >>= writer->count & ~7U;
    writer->count %= 8;
}

static inline void put_bits(bit_writer *writer, uint64_t bits, unsigned count)
{
    add_bits(writer, bits, count);
    flush_bits(writer);
}

static inline bool is_zero_word(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, WORD);
    return word == 0;
}

/* The length of the run that starts with the zero word at `at`. */
static inline size_t run_length(const uint8_t *bytes, size_t at, size_t size)
{
    size_t end = at + WORD;
    while (end + WORD <= size && is_zero_word(bytes + end))
        end += WORD;
    return end - at;
}

/* The next match of a run, which leaves nothing too short to match. */
static inline match next_match(size_t left)
{
    if (left == LONGEST_MATCH || left >= LONGEST_MATCH + SHORTEST_MATCH)
        return (match){LONGEST_MATCH, SYMBOLS - 1, 0, 0};
    unsigned length = (unsigned)(left < LONGEST_MATCH ? left : left - SHORTEST_MATCH);
    unsigned beyond = length - SHORTEST_MATCH;
    unsigned extra_bits = beyond < 8 ? 0 : 29 - (unsigned)__builtin_clz(beyond);
    return (match){length, END_OF_BLOCK + 1 + 4 * extra_bits + (beyond >> extra_bits), extra_bits,
                   beyond & ((1U << extra_bits) - 1)};
}

/* Those of a part of the bytes. There is a tally for each place in the word, or equal bytes would
 * wait for one another. */
static void tally_symbols(const uint8_t *bytes, size_t size, uint32_t (*tally)[SYMBOLS])
{
    size_t at = 0;
    while (at + WORD <= size) {
        if (is_zero_word(bytes + at)) {
            size_t run = run_length(bytes, at, size);
            tally[0][0]++;
            for (size_t left = run - 1; left > 0; left -= next_match(left).length)
                tally[0][next_match(left).symbol]++;
            at += run;
            continue;
        }
#pragma GCC unroll 8
        for (size_t place = 0; place < WORD; place++)
            tally[place][bytes[at + place]]++;
        at += WORD;
    }
    for (; at < size; at++)
        tally[0][bytes[at]]++;
}

/* A long strip is judged by samples, and then every symbol needs a code. */
static void count_symbols(const uint8_t *bytes, size_t size, uint32_t counts[SYMBOLS])
{
    enum { SAMPLED_FROM = 1 << 17, SAMPLE = 125 * WORD, ONE_IN = 7 };
    uint32_t tally[WORD][SYMBOLS] = {{0}};
    bool sampled = size >= SAMPLED_FROM;
    for (size_t at = 0; at < size; at += sampled ? SAMPLE * ONE_IN : size)
        tally_symbols(bytes + at, sampled ? WG_MIN(size - at, (size_t)SAMPLE) : size, tally);
    for (size_t symbol = 0; symbol < SYMBOLS; symbol++) {
        counts[symbol] = sampled || symbol == END_OF_BLOCK;
        for (size_t place = 0; place < WORD; place++)
            counts[symbol] += tally[place][symbol] * (sampled ? ONE_IN : 1);
    }
}

/* Huffman's code lengths, with every count raised to `least`. Gives the longest, 0 on failure. */
static unsigned huffman_lengths(wg_context *context, const uint32_t counts[SYMBOLS], uint32_t least,
                                code_book *book)
{
    wg_heap heap = {0};
    uint32_t parent[2 * SYMBOLS] = {0}, nodes = SYMBOLS;
    for (uint32_t symbol = 0; symbol < SYMBOLS; symbol++)
        if (counts[symbol] && !wg_heap_push(context, &heap, WG_MAX(counts[symbol], least), symbol))
            return 0;
    while (heap.count > 1) {
        wg_heap_entry first = wg_heap_pop(&heap);
        wg_heap_entry second = wg_heap_pop(&heap);
        parent[first.item] = parent[second.item] = nodes;
        if (!wg_heap_push(context, &heap, first.key + second.key, nodes++))
            return 0;
    }
    uint8_t depth[2 * SYMBOLS] = {0};
    unsigned longest = 0;
    for (uint32_t node = nodes; node-- > 0;) {
        depth[node] = parent[node] ? (uint8_t)(depth[parent[node]] + 1) : 0;
        longest = WG_MAX(longest, depth[node]);
    }
    memcpy(book->length, depth, SYMBOLS);
    return longest;
}

static uint16_t reversed(unsigned code, unsigned length)
{
    unsigned result = 0;
    for (unsigned bit = 0; bit < length; bit++)
        result |= (code >> bit & 1) << (length - 1 - bit);
    return (uint16_t)result;
}

static bool make_book(wg_context *context, const uint8_t *bytes, size_t size, code_book *book)
{
    uint32_t counts[SYMBOLS] = {0};
    count_symbols(bytes, size, counts);
    /* Treating rare symbols as commoner flattens the tree until it is shallow enough. */
    unsigned longest = LONGEST_CODE + 1;
    for (uint32_t least = (uint32_t)(size >> LONGEST_CODE) + 1; longest > LONGEST_CODE; least *= 2)
        longest = huffman_lengths(context, counts, least, book);
    unsigned code = 0;
    for (unsigned length = 1; length <= longest; length++, code *= 2)
        for (size_t symbol = 0; symbol < SYMBOLS; symbol++)
            if (book->length[symbol] == length)
                book->code[symbol] = reversed(code++, length);
    return longest > 0;
}

/* Lengths go as plain four-bit numbers, and there are two distance codes of one bit. */
static void put_header(bit_writer *writer, const code_book *book)
{
    enum { OWN_CODES = 2, DISTANCES = 2, LENGTH_CODES = 19, REPEAT_CODES = 3, PLAIN_BITS = 4 };
    put_bits(writer, OWN_CODES << 1, 3);
    put_bits(writer, SYMBOLS - 257, 5);
    put_bits(writer, DISTANCES - 1, 5);
    put_bits(writer, LENGTH_CODES - 4, 4);
    for (int code = 0; code < LENGTH_CODES; code++)
        put_bits(writer, code < REPEAT_CODES ? 0 : PLAIN_BITS, 3);
    for (size_t symbol = 0; symbol < SYMBOLS + DISTANCES; symbol++)
        put_bits(writer, reversed(symbol < SYMBOLS ? book->length[symbol] : 1, PLAIN_BITS),
                 PLAIN_BITS);
}

static inline void add_symbol(bit_writer *writer, const code_book *book, unsigned symbol)
{
    add_bits(writer, book->code[symbol], book->length[symbol]);
}

static inline void put_four(bit_writer *writer, const code_book *book, const uint8_t *bytes)
{
    bit_writer four = {0};
#pragma GCC unroll 4
    for (int place = 3; place >= 0; place--) {
        unsigned length = book->length[bytes[place]];
        four.bits = four.bits << length | book->code[bytes[place]];
        four.count += length;
    }
    put_bits(writer, four.bits, four.count);
}

static bit_writer put_symbols(bit_writer writer, const code_book *book, const uint8_t *bytes,
                              size_t size)
{
    size_t at = 0;
    while (at + WORD <= size) {
        if (!is_zero_word(bytes + at)) {
            put_four(&writer, book, bytes + at);
            put_four(&writer, book, bytes + at + 4);
            at += WORD;
            continue;
        }
        size_t run = run_length(bytes, at, size);
        add_symbol(&writer, book, 0);
        for (size_t left = run - 1; left > 0;) {
            match next = next_match(left);
            add_symbol(&writer, book, next.symbol);
            put_bits(&writer, next.extra, next.extra_bits + 1); /* and a 0 for a distance of 1 */
            left -= next.length;
        }
        at += run;
    }
    for (; at <= size; at++) {
        add_symbol(&writer, book, at < size ? bytes[at] : END_OF_BLOCK);
        flush_bits(&writer);
    }
    return writer;
}

size_t wg_deflate_strip(wg_context *context, const uint8_t *bytes, size_t size, bool last,
                        uint8_t *packed)
{
    code_book book = {{0}, {0}};
    if (!make_book(context, bytes, size, &book))
        return 0;
    bit_writer writer = {packed, 0, 0};
    put_header(&writer, &book);
    writer = put_symbols(writer, &book, bytes, size);
    /* An empty stored block brings the strip to a whole byte. */
    put_bits(&writer, last, 3);
    put_bits(&writer, 0, (8 - writer.count) % 8);
    put_bits(&writer, 0xffff0000, 32);
    return (size_t)(writer.next - packed);
}
