/* The inner loop of the simplex method (search/methods/planes/simplex.c). */
#ifndef DOUSE_ARCH_REALS_H
#define DOUSE_ARCH_REALS_H

#include "arch/isa.h"

/* Each count is a multiple of this. */
enum { REALS_STEP = 16 };

typedef struct RealKernels {
    /* to += times * from */
    void (*add)(double *to, const double *from, double times, size_t count);
    double (*dot)(const double *a, const double *b, size_t count);
} RealKernels;

DECLARE_KERNELS(RealKernels, real_kernels);

#endif
