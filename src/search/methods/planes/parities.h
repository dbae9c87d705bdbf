/* The equations of a two-state puzzle, as a source of cuts and of solutions near a point. */
#ifndef DOUSE_SEARCH_METHODS_PLANES_PARITIES_H
#define DOUSE_SEARCH_METHODS_PLANES_PARITIES_H

#include "base/random.h"
#include "search/methods/planes/simplex.h"

/* A row has a bit for each switch, in the order of their ranking, and then what those must add up
 * to. Switches that cost nothing come last, and are no variables of the programme. */
typedef struct Parities {
    Simplex *simplex;
    /* The first few are solved for such free switches, and the rest have none of them. */
    Vector **rows;
    size_t solved, count;
    Vector **sums, **placed; /* of the rest: each in its row's place, and as they were pivoted */
    uint32_t *pivots;        /* of the solved rows, and then of the placed sums */
    Ranked *ranking;         /* room to sort variables or sums */
    Vector *nearest;         /* the point, rounded, with a 1 after it */
    Vector *presses;
    LiteralList cut;
    Random random;
} Parities;

Status parities_open(Parities *parities, Simplex *simplex, const Matrix *matrix);
/* Adds cuts that the point of the programme breaks, and offers a solution near it if there is one.
 * If every variable is fixed and that is a solution, it offers that one. */
Status parities_separate(Parities *parities);

/* How far a variable is from 0 and 1. */
static inline double doubt_of(const Simplex *simplex, size_t variable) {
    return MIN(simplex->point[variable], 1 - simplex->point[variable]);
}

#endif
