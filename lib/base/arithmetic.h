/* A host may round another way, or flush small numbers to zero, so each of its threads works under
 * the standard rules while it is in the library. */
#ifndef WG_BASE_ARITHMETIC_H
#define WG_BASE_ARITHMETIC_H

#include <fenv.h>
#include <stdbool.h>

typedef struct wg_arithmetic {
    fenv_t environment;
    unsigned vector_control;
} wg_arithmetic;

/* Gives the rules that held before. */
wg_arithmetic wg_standard_arithmetic(void);
void wg_restore_arithmetic(const wg_arithmetic *before);

/* Whether the compiler has fused products with sums. Clang's -ffp-contract=fast does so on ARM
 * whatever the source says, and defines no macro by which to refuse it. */
bool wg_fuses_products(void);

#endif
