/* The three dynamic programmes over partial sums of the lights. */
#ifndef DOUSE_SEARCH_METHODS_TRELLIS_TRELLIS_H
#define DOUSE_SEARCH_METHODS_TRELLIS_TRELLIS_H

#include "search/method.h"

/* Every sum of presses leaves a light at a multiple of this divisor of the modulus. It is above 1
 * where a light of few states was scaled up. */
uint32_t light_step(const Matrix *matrix, size_t light);

/* How many passes over a table of distances a switch takes. */
double moves_of_switch(const Puzzle *reduced);

/* Few lights: one table with the distance of every board. Each estimate leaves its output alone
 * where it does not apply, and each solver fills in `presses`, which is all zeros. */
Status table_estimate(Search *search, double to_beat, Estimate *estimate);
Status table_solve(Search *search, Vector *presses);

/* Flat puzzles: such a table for the few lights that are open, as the switches go by. */
Status front_estimate(Search *search, double to_beat, Estimate *estimate);
Status front_solve(Search *search, Vector *presses);

/* Thin puzzles: small tables, joined along a tree. */
Status tree_estimate(Search *search, double to_beat, Estimate *estimate);
Status tree_solve(Search *search, Vector *presses);

typedef struct TrellisKind {
    Status (*estimate)(Search *search, double to_beat, Estimate *estimate);
    Status (*solve)(Search *search, Vector *presses);
} TrellisKind;

enum { TRELLIS_KINDS = 3 };
extern const TrellisKind trellis_kinds[TRELLIS_KINDS];

#endif
