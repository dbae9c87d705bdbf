/* Random numbers and hashes that are the same on every machine (SplitMix64). Seeds are part of
 * the product, so the sequence must never change. */
#ifndef DOUSE_BASE_RANDOM_H
#define DOUSE_BASE_RANDOM_H

#include <stdint.h>

typedef struct Random {
    uint64_t state; /* the seed, at first */
} Random;

static inline uint64_t scramble(uint64_t word) {
    word = (word ^ (word >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ (word >> 27)) * UINT64_C(0x94d049bb133111eb);
    return word ^ (word >> 31);
}

static inline uint64_t random_next(Random *random) {
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return scramble(random->state);
}

/* `bound` is not 0. The bias is below bound / 2^64. */
static inline uint64_t random_below(Random *random, uint64_t bound) {
    return random_next(random) % bound;
}

/* From 0 to below 1. */
static inline double random_share(Random *random) {
    return (double)(random_next(random) >> 11) / (double)(UINT64_C(1) << 53);
}

static inline uint64_t hash_add(uint64_t hash, uint64_t word) {
    Random mixer = {hash ^ word};
    return random_next(&mixer);
}

#endif
