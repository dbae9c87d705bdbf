/* Cutting planes, for sparse wirings of two states. They take turns with cores, since each settles
 * in moments some puzzles on which the other would never end. */
#ifndef DOUSE_SEARCH_METHODS_PLANES_PLANES_H
#define DOUSE_SEARCH_METHODS_PLANES_PLANES_H

#include "search/method.h"

/* It starts as zeros but for the arena, which the caller closes. */
typedef struct PlaneTurns {
    Arena arena;
    struct PlaneSearch *planes;
    double owed, spent; /* nanoseconds */
} PlaneTurns;

/* The other method has worked for `nanoseconds` more. This does its share, where it applies. */
Status planes_take_turn(Search *search, PlaneTurns *turns, double nanoseconds);

#endif
