#include "base/context.h"

#include "base/format.h"
#include "base/memory.h"

#include <float.h>
#include <string.h>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__) ||             \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "wgen gives the same bytes everywhere only with exact arithmetic; add -fno-fast-math"
#endif
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "wgen needs arithmetic without excess precision; on x86 add -msse2 -mfpmath=sse"
#endif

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

wg_context wg_context_open(void)
{
    return (wg_context){.jobs = 1, .isa = widest_isa()};
}

wg_context wg_context_child(const wg_context *parent)
{
    return (wg_context){.jobs = 1, .isa = parent->isa, .host = parent->host};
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
    wg_print_list(context->message, sizeof context->message, format, arguments);
    va_end(arguments);
    context->status = status;
}

void wg_prefix_error(wg_context *context, const char *format, ...)
{
    char prefix[WG_MESSAGE_SIZE / 2], joined[2 * WG_MESSAGE_SIZE] = {0};
    va_list arguments;
    va_start(arguments, format);
    wg_print_list(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    wg_print(joined, sizeof joined, "%s: %s", prefix, context->message);
    memcpy(context->message, joined, sizeof context->message - 1);
}

bool wg_pass_error(wg_context *context, const wg_context *child)
{
    wg_set_error(context, wg_failed(child) ? child->status : WG_BAD_INPUT, "%s", child->message);
    return false;
}

void wg_clear_error(wg_context *context)
{
    if (wg_must_stop(context))
        return;
    context->status = WG_OK;
    context->message[0] = '\0';
}

WG_PRINTF(3, 0)
static void tell(const wg_observer *observer, bool warning, const char *format, va_list arguments)
{
    char message[WG_MESSAGE_SIZE];
    if (!observer->tell)
        return;
    wg_print_list(message, sizeof message, format, arguments);
    observer->tell(observer->user, warning, message);
}

void wg_warn(const wg_context *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(&context->host.observer, true, format, arguments);
    va_end(arguments);
}

void wg_note(const wg_context *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(&context->host.observer, false, format, arguments);
    va_end(arguments);
}

bool wg_progress(wg_context *context, const char *activity, uint64_t done, uint64_t total)
{
    const wg_host *host = &context->host;
    bool stop = host->cancelled && *host->cancelled;
    if (!stop && host->observer.progress)
        stop = !host->observer.progress(host->observer.user, activity, done, total);
    if (!stop)
        return true;
    if (host->cancelled)
        *host->cancelled = true;
    wg_set_error(context, WG_CANCELLED, "cancelled");
    return false;
}
