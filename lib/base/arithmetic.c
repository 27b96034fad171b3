#include "base/arithmetic.h"

enum { STANDARD_VECTOR_CONTROL = 0x1F80 };

/* MinGW's fesetenv() passes over this register, which rules all sums on x86-64. */
static unsigned swap_vector_control(unsigned control)
{
#ifdef __x86_64__
    unsigned before = __builtin_ia32_stmxcsr();
    __builtin_ia32_ldmxcsr(control);
    return before;
#else
    return control;
#endif
}

wg_arithmetic wg_standard_arithmetic(void)
{
    wg_arithmetic before = {.vector_control = swap_vector_control(STANDARD_VECTOR_CONTROL)};
    fegetenv(&before.environment);
    fesetenv(FE_DFL_ENV);
    return before;
}

void wg_restore_arithmetic(const wg_arithmetic *before)
{
    fesetenv(&before->environment);
    swap_vector_control(before->vector_control);
}

/* The square's last bit is lost unless it is fused. */
bool wg_fuses_products(void)
{
    volatile float root = 1 + 0x1p-12F, rounded_square = 1 + 0x1p-11F;
    return root * root - rounded_square != 0;
}
