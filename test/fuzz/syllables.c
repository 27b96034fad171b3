/* Reads a table of syllables, and coins names of every kind from it. */
#include "fuzz.h"

#include "graph/syllables.h"

enum { NAMES = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = wg_context_open();
    wg_source source = fuzz_source(&context, data, size);
    wg_syllables *table = wg_syllables_read(&context, &source, size);
    for (uint32_t index = 0; table && index < NAMES; index++) {
        uint32_t style = wg_style_matching(table, "dark forest");
        if (style == WG_NONE || index % 2)
            style = wg_spare_style(table, index);
        if (!wg_ready_style(&context, table, style))
            break;
        char name[WG_LONGEST_NAME + 1];
        wg_word_list *patterns = wg_name_patterns(table, style, index % WG_NAME_KINDS);
        size_t length = patterns && index % 3
                            ? wg_coin_name(table, patterns, name)
                            : wg_coin_long_name(table, style, size, index, index / 3, name);
        if (length == 0 || length != strlen(name) || !wg_is_utf8(name, length))
            abort();
        wg_name_was_free(patterns, false);
    }
    wg_context_close(&context);
    return 0;
}
