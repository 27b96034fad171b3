/* A parameter that may be unset. Zeroed, it is. */
#ifndef WG_BASE_MAYBE_H
#define WG_BASE_MAYBE_H

#include "base/number.h"

#define WG_MAYBE(type)                                                                             \
    struct {                                                                                       \
        __typeof__(type) value;                                                                    \
        bool given;                                                                                \
    }

typedef WG_MAYBE(int) wg_maybe_int; /* a choice too */
typedef WG_MAYBE(double) wg_maybe_number;
typedef WG_MAYBE(wg_range) wg_maybe_range;
typedef WG_MAYBE(wg_size) wg_maybe_size;
typedef WG_MAYBE(wg_pair) wg_maybe_pair;

#define WG_OR(maybe, otherwise) ((maybe).given ? (maybe).value : (otherwise))

#endif
