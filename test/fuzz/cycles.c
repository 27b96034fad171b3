/* Any bytes as a plan's rules give an error, or a plan that can be won. */
#include "check/check.h"
#include "import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_source input;
    wg_context context = {.jobs = 1, .host = {.files = {fuzz_read, NULL, &input}}};
    input = fuzz_source(&context, data, size);
    wg_world *plan = wg_run_stage(&context, &wg_plan_stage,
                                  WG_WORDS("seed", "7", "rooms", "12", "rules", "fuzz"), NULL);
    wg_sink report = wg_sink_to_memory(&context);
    size_t broken = 0;
    if (plan ? !wg_check_world(&context, plan, NULL, NULL, &report, &broken) || broken
             : !wg_failed(&context))
        abort();
    wg_world_free(plan);
    wg_context_close(&context);
    return 0;
}
