/* Vector kernels, written once.
 *
 * A file named *.simd.c is compiled for each instruction set. It defines its entry points as
 * WG_KERNEL(name); a header declares them with WG_DECLARE_KERNEL, and a caller picks one with
 * WG_DISPATCH(context, name)(arguments). A lane's result must not depend on WG_LANES, so never
 * sum across lanes. Plain loops in such a file are vectorised for each set too. */
#ifndef WG_BASE_SIMD_H
#define WG_BASE_SIMD_H

#include "base/context.h"

#define WG_MAX_LANES 16

#if defined(__x86_64__) && !defined(WG_ONE_KERNEL)
#define WG_DECLARE_KERNEL(result, name, parameters)                                                \
    result name##_base parameters;                                                                 \
    result name##_avx2 parameters;                                                                 \
    result name##_avx512 parameters
#define WG_DISPATCH(context, name)                                                                 \
    ((context)->isa == WG_ISA_AVX512 ? name##_avx512                                               \
     : (context)->isa == WG_ISA_AVX2 ? name##_avx2                                                 \
                                     : name##_base)
#else
#define WG_DECLARE_KERNEL(result, name, parameters) result name##_base parameters
#define WG_DISPATCH(context, name) ((void)(context), name##_base)
#endif

#if defined(WG_FOR_AVX512)
#define WG_KERNEL(name) name##_avx512
#define WG_LANES 16
#elif defined(WG_FOR_AVX2)
#define WG_KERNEL(name) name##_avx2
#define WG_LANES 8
#else
#define WG_KERNEL(name) name##_base
#define WG_LANES 4
#endif

#endif
