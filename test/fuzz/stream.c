/* Any bytes as a stream give an error, or worlds that both forms carry unchanged. */
#include "world/stream.h"
#include "fuzz.h"

static void survive(wg_context *context, const wg_world *world, wg_stream_form form)
{
    wg_sink sink = wg_sink_to_memory(context);
    uint64_t before = 0, after = 0;
    if (!wg_write_world(&sink, world, form, false))
        abort();
    wg_source written = {"written", sink.bytes, sink.size, false};
    wg_reader *reader = wg_reader_open(context, "written", wg_fill_from_source, &written);
    wg_reading reading;
    if (!reader || !wg_read_world(context, reader, &reading) ||
        !wg_world_hash(context, world, &before) || !wg_world_hash(context, reading.world, &after) ||
        before != after)
        abort();
    wg_put_pipeline(&sink, world);
    wg_world_free(reading.world);
    wg_reader_close(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = {.jobs = 1};
    wg_source source = fuzz_source(&context, data, size);
    wg_reader *reader = wg_reader_open(&context, "fuzz", wg_fill_from_source, &source);
    for (wg_reading reading = {.more = reader != NULL};
         reading.more && wg_read_world(&context, reader, &reading); wg_world_free(reading.world)) {
        survive(&context, reading.world, WG_TEXT);
        survive(&context, reading.world, WG_BINARY);
    }
    wg_reader_close(reader);
    wg_context_close(&context);
    return 0;
}
