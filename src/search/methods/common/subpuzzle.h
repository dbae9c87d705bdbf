/* Some of a reduced puzzle's switches as a puzzle of their own, to be searched while the others
 * stay as they are. */
#ifndef DOUSE_SEARCH_METHODS_COMMON_SUBPUZZLE_H
#define DOUSE_SEARCH_METHODS_COMMON_SUBPUZZLE_H

#include "search/method.h"

typedef struct Subpuzzle {
    const uint32_t *switches; /* of the whole, in rising order */
    size_t count;
    uint32_t modulus; /* a divisor of the whole's, or 0 for the same */
    Puzzle *reduced;
    Factor *factor;
    SearchCache *cache;
} Subpuzzle;

/* Builds and factors a subpuzzle whose switches are set. It has `lights` lights, and `light_of`
 * numbers those that it moves (NULL: as in the whole). subpuzzle_close() is safe after a failure
 * too, and leaves the subpuzzle ready to be opened again. */
Status subpuzzle_open(Job *job, const Puzzle *whole, size_t lights, const uint32_t *light_of,
                      Subpuzzle *subpuzzle);
void subpuzzle_close(Subpuzzle *subpuzzle);

/* The subpuzzle's share of presses of the whole, and what that share does to its lights. */
Status subpuzzle_take(const Subpuzzle *subpuzzle, const Vector *whole, Arena *arena,
                      Vector **presses, Vector **target);
void subpuzzle_put(const Subpuzzle *subpuzzle, const Vector *presses, Vector *whole);

#endif
