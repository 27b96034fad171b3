/* Reads a table of languages, and coins names in a language and its daughter. */
#include "fuzz.h"

#include "graph/realms/speech/language.h"

enum { NAMES = 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = wg_context_open();
    wg_source source = fuzz_source(&context, data, size);
    wg_speech speech;
    bool read = wg_speech_open(&context, &source, size, &speech) &&
                wg_speech_add_language(&speech, WG_NONE) && wg_speech_add_language(&speech, 0);
    for (uint32_t index = 0; read && index < NAMES; index++) {
        wg_name_request request = {index % 2, index, .ending = "land"};
        request.setting = index % 3 ? "ford" : NULL;
        const char *name = wg_coin_word(&speech, request).name;
        if (!*name || !wg_is_utf8(name, strlen(name)))
            abort();
    }
    wg_context_close(&context);
    return 0;
}
