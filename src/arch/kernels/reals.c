#include "arch/reals.h"

#include "arch/kernels/lanes.h"

DEFINE_LANES(Reals, reals, double)

static void add(double *to, const double *from, double times, size_t count) {
    for (size_t at = 0; at < count; at += LANES_64)
        store_reals(to + at, load_reals(to + at) + times * load_reals(from + at));
}

/* Every width keeps the same partial sums, and so rounds alike. */
static double dot(const double *a, const double *b, size_t count) {
    Reals sums[REALS_STEP / LANES_64] = {{0}};
    for (size_t at = 0; at < count; at += REALS_STEP)
        _Pragma("GCC unroll 8") for (size_t i = 0; i < COUNT_OF(sums); i++) sums[i] +=
            load_reals(a + at + i * LANES_64) * load_reals(b + at + i * LANES_64);
    double parts[REALS_STEP], total = 0;
    memcpy(parts, sums, sizeof parts);
    for (size_t i = 0; i < REALS_STEP; i += 4)
        total += (parts[i] + parts[i + 1]) + (parts[i + 2] + parts[i + 3]);
    return total;
}

const RealKernels KERNELS(real_kernels) = {add, dot};
