#include "base/context.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static wg_isa widest_isa(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
        !__builtin_cpu_supports("pclmul"))
        return WG_ISA_BASE;
    bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return wide ? WG_ISA_AVX512 : WG_ISA_AVX2;
#else
    return WG_ISA_BASE;
#endif
}

static wg_isa allowed_isa(void)
{
    const char *limit = getenv("WGEN_SIMD");
    if (limit && strcmp(limit, "none") == 0)
        return WG_ISA_BASE;
    return limit && strcmp(limit, "avx2") == 0 ? WG_ISA_AVX2 : WG_ISA_AVX512;
}

wg_context wg_context_open(void)
{
    wg_isa widest = widest_isa(), allowed = allowed_isa();
    return (wg_context){.jobs = wg_processor_count(), .isa = WG_MIN(widest, allowed)};
}

wg_context wg_context_child(const wg_context *parent)
{
    return (wg_context){.jobs = 1, .isa = parent->isa, .observer = parent->observer};
}

void wg_context_close(wg_context *context)
{
    wg_pool_clear(&context->scratch);
}

void wg_set_error(wg_context *context, wg_status status, const char *format, ...)
{
    if (wg_failed(context))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->message, sizeof context->message, format, arguments);
    va_end(arguments);
    context->status = status;
}

void wg_prefix_error(wg_context *context, const char *format, ...)
{
    char prefix[WG_MESSAGE_SIZE / 2], joined[2 * WG_MESSAGE_SIZE] = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    snprintf(joined, sizeof joined, "%s: %s", prefix, context->message);
    memcpy(context->message, joined, sizeof context->message - 1);
}

void wg_clear_error(wg_context *context)
{
    context->status = WG_OK;
    context->exhausted = false;
    context->message[0] = '\0';
}

void wg_warn(const wg_context *context, const char *format, ...)
{
    if (!context->observer.warn)
        return;
    char message[WG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    context->observer.warn(context->observer.user, message);
}

void wg_progress(const wg_context *context, const char *activity, uint64_t done, uint64_t total)
{
    if (context->observer.progress)
        context->observer.progress(context->observer.user, activity, done, total);
}
