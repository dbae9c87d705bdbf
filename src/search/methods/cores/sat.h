/* A small solver for clauses and parities, by conflict-driven clause learning.
 *
 * It guesses variables one at a time and follows what each guess forces. From a contradiction it
 * learns a clause that rules its cause out, and takes the guesses back. It has no randomness and
 * counts its work, so it takes the same path on every machine. */
#ifndef DOUSE_SEARCH_METHODS_CORES_SAT_H
#define DOUSE_SEARCH_METHODS_CORES_SAT_H

#include "search/method.h"
#include "search/methods/common/literal.h"

typedef struct Sat Sat;

/* It lives in the search's scratch arena, and fails where it would outgrow the job's memory. */
Status sat_new(Search *search, Sat **sat);
/* Variables are numbered from 0 as they are made. */
Status sat_add_variable(Sat *sat, Literal *literal);
/* At least one of these literals, whose variables differ, is true. */
Status sat_add_clause(Sat *sat, const Literal *literals, size_t count);
/* On a new solver: a variable for each switch of a two-state puzzle, and a parity for each light.
 */
Status sat_add_parities(Sat *sat, const Matrix *matrix, const Vector *target);

typedef enum SatAnswer { SAT_UNKNOWN, SAT_SATISFIED, SAT_REFUTED } SatAnswer;

/* Whether all can hold with every one of the `denied` literals false. If not, *core becomes some of
 * those that are already too many; none, if nothing can hold anyway. It gives up at the first guess
 * after so many conflicts. */
Status sat_solve(Sat *sat, const LiteralList *denied, uint64_t conflicts, SatAnswer *answer,
                 LiteralList *core);
/* Its value in the last solution. */
bool sat_was_true(const Sat *sat, Literal literal);
/* The work so far, counted and never timed. */
double sat_nanoseconds(const Sat *sat);

#endif
