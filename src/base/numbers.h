/* Arithmetic on small whole numbers. Every modulus is below 2^31, and arguments are reduced. */
#ifndef DOUSE_BASE_NUMBERS_H
#define DOUSE_BASE_NUMBERS_H

#include <stddef.h>
#include <stdint.h>

#include "common/macros.h"

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline uint32_t mod_add(uint32_t a, uint32_t b, uint32_t modulus) {
    const uint32_t sum = a + b;
    return sum >= modulus ? sum - modulus : sum;
}

static inline uint32_t mod_subtract(uint32_t a, uint32_t b, uint32_t modulus) {
    return a >= b ? a - b : a + modulus - b;
}

static inline uint32_t mod_multiply(uint32_t a, uint32_t b, uint32_t modulus) {
    return (uint32_t)((uint64_t)a * b % modulus);
}

static inline uint32_t mod_reduce(int64_t value, uint32_t modulus) {
    const int64_t rest = value % (int64_t)modulus;
    return (uint32_t)(rest < 0 ? rest + (int64_t)modulus : rest);
}

uint32_t greatest_common_divisor(uint32_t a, uint32_t b);
/* `unit` shares no factor with `modulus`. */
uint32_t mod_inverse(uint32_t unit, uint32_t modulus);

typedef struct PrimePower {
    uint32_t prime;
    uint32_t exponent;
    uint32_t power;
} PrimePower;

/* The product of the first ten primes is past 2^31. */
enum { MAX_PRIME_POWERS = 9 };

/* Fills `parts` in order of their primes, and returns how many there are. */
size_t split_into_prime_powers(uint32_t number, PrimePower parts[MAX_PRIME_POWERS]);

#endif
