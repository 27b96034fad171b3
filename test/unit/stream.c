/* The two forms hold the same world, and damage to either is noticed. */
#include "world/stream.h"
#include "base/source.h"
#include "test.h"

#include <string.h>

static const char text[] =
    "wgen 1\nseed moon%20rise\nhistory wgen-nodes --count 3\nspace plane -1.5 0 100 100\n"
    "table node id:u32 x:fix y:fix env:str weight:f32\n"
    "node 7 12.5 30.25 forest 0.1\nnode 1 40 18.000125 - -0\nnode 2 71 64 %2D 1.00000002e+30\n"
    "table link a:u32 b:u32 kind:str\nlink 7 1 local\ntable none a:str\nend more\n"
    "wgen 1\nseed 7\nspace grid 3 2\nset travel swim\n"
    "table odd a:u8 b:u16 c:i32\nodd 255 65535 -2147483648\n"
    "layer picture glyph\nend\n#-%\nlayer word str\na b a\n%25 - \xc3\xa9\nend\n";

/* Copies a stream into a form; false if the reader refuses it. */
static bool convert(wg_context *context, wg_source source, wg_stream_form form, wg_sink *sink)
{
    wg_clear_error(context);
    *sink = wg_sink_to_memory(context);
    wg_reader *reader = wg_reader_open(context, "test", wg_fill_from_source, &source);
    wg_reading reading = {.more = reader != NULL};
    for (; reading.more && wg_read_world(context, reader, &reading); wg_world_free(reading.world))
        EXPECT(wg_write_world(sink, reading.world, form, reading.more));
    wg_reader_close(reader);
    return !wg_failed(context);
}

static bool accepts(const char *bytes, size_t size)
{
    wg_context context = wg_context_open();
    wg_sink sink;
    bool read = convert(&context, (wg_source){"test", bytes, size}, WG_TEXT, &sink);
    wg_context_close(&context);
    return read;
}

int main(void)
{
    wg_context context = wg_context_open();
    wg_sink binary, back;
    EXPECT(convert(&context, (wg_source){"text", text, strlen(text)}, WG_BINARY, &binary));
    EXPECT(convert(&context, (wg_source){"binary", binary.bytes, binary.size}, WG_TEXT, &back));
    EXPECT(back.size == strlen(text) && memcmp(back.bytes, text, back.size) == 0);

    for (size_t cut = 0; cut < strlen(text); cut++)
        EXPECT(!accepts(text, cut));
    for (size_t cut = 0; cut < binary.size; cut++)
        EXPECT(!accepts(binary.bytes, cut));
    uint8_t *bytes = (uint8_t *)binary.bytes;
    for (size_t bit = 0; bit < 8 * binary.size; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        EXPECT(!accepts(binary.bytes, binary.size));
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    EXPECT(accepts(binary.bytes, binary.size));
    wg_context_close(&context);
    return 0;
}
